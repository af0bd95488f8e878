"""Test sets whose scores would mislead."""

import pandas as pd
import pytest

import psn_widgets as psn
from psn_widgets.scoring import score_network
from tests.plates import TRUTH, plate, readouts


def score(test):
    return score_network(TRUTH, psn.Study(psn.read_experiment(plate()), test=psn.read_experiment(test, scale="raw")))


def test_rounded_copies_of_training_samples_are_not_scored():
    assert score(pd.concat([plate(seed=1), plate().iloc[:5]]).round()).samples == len(plate())
    with pytest.raises(psn.InputError, match="training data itself"):
        score(plate().round())


@pytest.mark.parametrize(("factor", "warned"), [(1, False), (1.2, False), (0.004, True), (1000, True)])
def test_a_test_set_in_another_range_is_named_in_the_note(factor, warned):
    test = plate(seed=1)
    test[readouts(test)] *= factor
    assert ("far outside" in score(test).note) == warned
