"""Where a protein's own values divide into low and high, whatever the controls say."""

from dataclasses import replace

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from ..core import Experiment

CUTS = 9
# A good cut leaves at most this many times the variance that the best one leaves.
_SLACK = 1.25
# The share of values at each end that is drawn in, so that a few failed wells do not become a group of their own.
_STRAY_SHARE = 0.01


def cut_grades(experiment: Experiment) -> pd.DataFrame:
    """For each value, how many of its protein's `CUTS` good cuts lie below it. The cuts are evenly spaced by rank.

    A switch has all of its cuts between its two levels. A bell curve has them over its middle half.
    """
    if experiment.noise and experiment.scale == "raw":
        # A logarithm would spread out the readings that the assay cannot tell from nothing.
        experiment = replace(experiment, values=experiment.values.clip(lower=experiment.noise.floor))
    values = experiment.log_values
    centred = (values - values.groupby(experiment.context.to_numpy()).transform("mean")).round(9).to_numpy()
    ordered = np.sort(centred, axis=0)
    count = np.isfinite(ordered).sum(axis=0)
    strays = np.round(_STRAY_SHARE * count).astype(int)
    left = _variance_left(ordered.clip(*np.take_along_axis(ordered, np.array([strays, count - 1 - strays]), axis=0)))
    good = np.cumsum(left <= _SLACK * left.min(axis=0) + 1e-9, axis=0)
    positions = [np.argmax(good > share * good[-1], axis=0) for share in (np.arange(CUTS) + 0.5) / CUTS]
    grades = sum(centred > cut for cut in np.take_along_axis(ordered, np.array(positions), axis=0))
    return pd.DataFrame(grades, values.index, values.columns)


def upper_group(values: NDArray[np.float64]) -> NDArray[np.bool_]:
    """Split each column in two where that leaves the least variance within the groups (Otsu, 1979)."""
    ordered = np.sort(values, axis=0)
    return values > np.take_along_axis(ordered, _variance_left(ordered).argmin(axis=0)[None], axis=0)


def _variance_left(ordered: NDArray[np.float64]) -> NDArray[np.float64]:
    """The sum of squares within two groups, for a cut after each value of these sorted columns. Gaps come last."""
    count = np.isfinite(ordered).sum(axis=0)
    below = np.arange(1, len(ordered) + 1)[:, None]
    centred = np.nan_to_num(ordered - np.nansum(ordered, axis=0) / count.clip(1))
    explained = count * centred.cumsum(axis=0) ** 2 / (below * (count - below).clip(1))
    return (centred**2).sum(axis=0) - explained
