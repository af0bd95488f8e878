import numpy as np
import pandas as pd
import pytest
from matplotlib.text import Text

import psn_widgets as psn
from psn_widgets import crowd, plots
from psn_widgets.plots.conditions import MOST_CONDITIONS, Columns


@pytest.fixture(scope="module")
def analysis(simulated):
    return psn.analyze(simulated, chains=4, resamples=20)


def words(figure):
    return " ".join(text.get_text() for text in figure.findobj(Text))


def one_team(analysis):
    submission = crowd.make_submission(r"$\frac$", analysis.network, analysis.study)
    return plots.plot_challenge(crowd.Challenge(analysis.study).submit(submission))


@pytest.mark.parametrize(
    "plot",
    [
        plots.plot_pav,
        plots.plot_activity,
        plots.plot_predictions,
        plots.plot_thresholds,
        plots.plot_next_experiments,
        lambda analysis: plots.plot_measurements(analysis.study.experiment),
        lambda analysis: plots.plot_what_if(analysis, "L1", "K1i"),
        lambda analysis: plots.plot_difference(analysis, analysis.with_settings(threshold=0.9)),
        lambda analysis: plots.plot_convergence(analysis.inference),
        one_team,
    ],
)
def test_simulated_data_is_labelled(plot, analysis):
    figure = plot(analysis)
    assert "(simulated)" in words(figure)
    assert plots.figure_bytes(figure, dpi=30).startswith(b"\x89PNG")


def test_cells_are_the_means_of_their_samples(simulated):
    experiment = simulated.experiment
    columns, late = Columns.of(experiment), (experiment.time > 0).to_numpy()
    means = columns.means(experiment.values, late.astype(int))
    for column, label in columns.labels.iterrows():
        rows = (experiment.conditions[label.index] == label).all(axis=1)
        np.testing.assert_allclose(means[:, column, 0], experiment.values[rows & ~late].mean())
        np.testing.assert_allclose(means[:, column, 1], experiment.values[rows & late].mean())


def test_the_table_shows_a_drug_parting_activity_from_phosphorylation(analysis):
    table = plots.pav_table(analysis.inference, "K1").set_index(["inhibited", "phosphorylation"])
    assert table["samples"].sum() == len(analysis.study.experiment)
    assert table.at[(True, 1), "active"] < 0.2 < 0.8 < table.at[(False, 1), "active"]
    assert "× blocked" in words(plots.plot_pav(analysis, "K1"))
    assert "× blocked" not in words(plots.plot_pav(analysis, "K2"))


def test_the_marked_point_is_the_current_score(analysis):
    edited = analysis.with_settings(threshold=0.33, cost_per_edge=0.2, added=[("K12", "K1")])
    mark = plots.plot_thresholds(edited).axes[0].lines[-1]
    assert mark.get_xydata().tolist() == [[0.33, edited.score.overall_score]]


def test_a_large_experiment_is_shown_in_part():
    rng = np.random.default_rng(0)
    table = pd.DataFrame(rng.normal(size=(600, 100))).add_prefix("P")
    table = table.assign(Stimulus=[f"S{n % 70}" for n in table.index], Time=rng.integers(0, 30, len(table)))
    experiment = psn.read_experiment(table)
    assert f"40 of 100 proteins and {MOST_CONDITIONS} of 70 conditions" in words(plots.plot_measurements(experiment))
    assert "14 of 70 conditions" in words(plots.plot_measurements(experiment, "P99", page=1))


def test_each_drug_of_a_screen_is_named_in_full():
    drugs = [f"Compound{letter}" for letter in "ABCDEFGHIJKLMNOP"]
    rows = [(stimulus, drug) for stimulus in ("None", "EGF", "IGF1") for drug in ("None", *drugs)]
    table = pd.DataFrame(rows, columns=["Stimulus", "Inhibitor"]).assign(AKT=np.linspace(1, 2, len(rows)))
    written = words(plots.plot_measurements(psn.read_experiment(table)))
    assert all(drug in written for drug in drugs)


def test_pages_keep_an_inhibitors_conditions_together():
    table = pd.DataFrame(
        [(f"S{n % 11}", f"D{n // 11}i", n + 0.5) for n in range(99)], columns=["Stimulus", "Inhibitor", "P"]
    )
    assert Columns.of(psn.read_experiment(table)).pages == [range(55), range(55, 99)]


@pytest.mark.parametrize(
    ("options", "reason"),
    [({"proteins": "K99"}, "no values for K99"), ({"context": "HeLa"}, "no cell line"), ({"page": 3}, "page must")],
)
def test_bad_choices_are_refused(options, reason, analysis):
    with pytest.raises(psn.InputError, match=reason):
        plots.plot_activity(analysis, **options)


@pytest.mark.parametrize("method", ["pooled", "published"])
def test_activities_are_drawn_where_the_inference_sets_samples_aside(shared, method):
    study = psn.Study(psn.read_experiment(shared / "data" / "wild" / "MD-ToyMMB.csv"))
    assert "Phosphorylation" in words(plots.plot_activity(psn.analyze(study, method=method, resamples=8)))
