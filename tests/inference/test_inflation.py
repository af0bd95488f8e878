import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from psn_widgets.inference.inflation import inflation
from psn_widgets.inference.states import States


def states_of(phospho):
    frame = pd.DataFrame(phospho).add_prefix("p")
    return States.from_frames(frame, frame[[]], frame[[]])


def slow_inflation(phospho):
    def residual(column, given):
        design = np.column_stack([np.ones(len(phospho)), phospho[:, given]])
        return phospho[:, column] - design @ np.linalg.lstsq(design, phospho[:, column])[0]

    statistics = []
    for child in range(phospho.shape[1]):
        given, rest = [], [column for column in range(phospho.shape[1]) if column != child]
        for _ in range(4):
            given.append(min(rest, key=lambda column: residual(child, [*given, column]).var()))
            rest.remove(given[-1])
        statistics += [np.corrcoef(residual(child, given), residual(column, given))[0, 1] ** 2 for column in rest]
    return max(1, np.median(statistics) * len(phospho) / 0.455)


@given(st.integers(0, 10**6))
def test_agrees_with_least_squares(seed):
    rng = np.random.default_rng(seed)
    phospho = (rng.normal(size=(400, 8)) + rng.normal(size=(400, 1)) > 0).astype(float)
    assert inflation(states_of(phospho)) == pytest.approx(slow_inflation(phospho), abs=0.06)


@pytest.mark.parametrize("copies", [1, 5])
def test_copied_samples_are_worth_no_more_than_the_originals(copies):
    phospho = np.random.default_rng(0).integers(2, size=(300, 60)).repeat(copies, axis=0)
    assert inflation(states_of(phospho)) == pytest.approx(copies, rel=0.2)
