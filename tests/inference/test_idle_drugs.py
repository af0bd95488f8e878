import pytest

import psn_widgets as psn
from psn_widgets.inference.idle_drugs import idle_drugs
from tests.plates import TRUTH, plate


def with_idle_drug(**design):
    """The wells that say MEKi had no drug."""
    table, untreated = plate(**design), plate(seed=1, **design)
    rows = untreated[untreated["Inhibitor"] == "None"].assign(Inhibitor="MEKi")
    table.loc[table["Inhibitor"] == "MEKi"] = rows.to_numpy()
    return psn.read_experiment(table)


@pytest.mark.parametrize("fold", [1.8, 6])
def test_only_the_drug_that_changes_nothing_is_idle(fold):
    experiment = with_idle_drug(fold=fold, replicates=12)
    assert idle_drugs(experiment, tuple(experiment.inhibitors)) == ["MEKi"]


def test_the_result_names_it():
    notes = psn.infer(with_idle_drug(), TRUTH, chains=2, resamples=2).notes
    assert "No protein responds to MEKi," in " ".join(notes)


def test_a_drug_that_acts_under_one_stimulus_of_an_unreplicated_plate_is_not_idle(dream4):
    assert idle_drugs(dream4.experiment, tuple(dream4.experiment.inhibitors)) == []
