"""Finding repeated samples.

Files repeat time 0 under every stimulus, and as replicates those copies would hide the noise. A test sample that
repeats a training sample would flatter every score.
"""

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from pandas.util import hash_pandas_object

from .experiment import Experiment
from .memo import remembered
from .names import match_names

_CHANCE = 0.01
_MOST_DECIMALS = 12


@remembered
def _originals(experiment: Experiment) -> NDArray[np.intp]:
    """For each sample, the position of the one that it repeats, or else its own.

    A copy has the cell line, inhibitors and every value of another at time 0. Where one is a control, that is the
    original. With no later time, stimuli have acted already, and nothing is a copy.
    """
    positions, start = np.arange(len(experiment)), np.flatnonzero(experiment.time == 0)
    if experiment.scale != "states" and len(start) and (experiment.time > 0).any():
        start = start[np.argsort(~experiment.controls.to_numpy()[start], kind="stable")]
        parts = experiment.context, experiment.inhibitors, experiment.values
        _, first, same = np.unique(
            _hashes(*(part.iloc[start] for part in parts)), return_index=True, return_inverse=True
        )
        positions[start] = start[first[same]]
    return positions


def without_copies(experiment: Experiment) -> Experiment:
    distinct = _originals(experiment) == np.arange(len(experiment))
    return experiment if distinct.all() else experiment.select(distinct)


def distinct_rows(experiment: Experiment) -> pd.Series:
    """For each sample, the row of `without_copies(experiment)` that stands for it."""
    return pd.Series(np.unique(_originals(experiment), return_inverse=True)[1], experiment.values.index)


def with_copies(frame: pd.DataFrame, rows: pd.Series) -> pd.DataFrame:
    """A frame about the distinct samples, with a row for each sample in `rows`."""
    return frame.iloc[rows.to_numpy()].set_axis(rows.index)


def copied_from(test: Experiment, training: Experiment) -> NDArray[np.bool_]:
    """The test samples that have a training sample's value of every protein that both measure, and not by chance.

    Coarse values often agree, as training's own replicates show. So do those at the ends of the assay's range.
    """
    matches = match_names(test.values, training.values, training.aliases)
    if not (names := {name: found[0] for name, found in matches.items() if len(found) == 1}):
        return np.zeros(len(test), bool)
    own, known = test.values[list(names)].astype(float), training.values[list(names.values())].astype(float)
    digits = min(map(_decimals, (own, known)))  # A spreadsheet saves numbers as it shows them.
    own, known = own.round(digits) + 0, known.round(digits) + 0  # -0.0 has a hash of its own.
    if np.array_equal(np.sort(_hashes(test.conditions, own)), np.sort(_hashes(training.conditions, known))):
        return np.ones(len(test), bool)
    agreeing = 1 - known.groupby(_hashes(training.conditions)).nunique().sum() / (known.count() + 1)
    inside = (own > known.min().to_numpy()) & (own < known.max().to_numpy())
    chance = np.where(inside, agreeing, 1).prod(axis=1)
    return np.isin(_hashes(own), _hashes(known)) & (chance * len(test) < _CHANCE)


def _decimals(values: pd.DataFrame) -> int:
    numbers = values.fillna(0).to_numpy()
    enough = (digits for digits in range(_MOST_DECIMALS) if (numbers.round(digits) == numbers).all())
    return next(enough, _MOST_DECIMALS)


def _hashes(*parts: pd.DataFrame | pd.Series) -> NDArray[np.uint64]:
    """One for each row of these parts, side by side."""
    return hash_pandas_object(pd.concat(parts, axis=1, ignore_index=True), index=False).to_numpy()
