"""Where a protein's own values divide into low and high, whatever the controls say."""

from dataclasses import replace

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from ..core import Experiment
from ..core.groups import number_rows

CUTS = 9
# A good cut leaves at most this many times the variance that the best one leaves.
_SLACK = 1.25
# The share of values at each end that is drawn in, so that a few failed wells do not become a group of their own.
_STRAY_SHARE = 0.01
# A cut that shows the stimuli's effects this many times as well as the good cuts do is taken instead, if it
# explains as much as this many samples' variance.
_FAR_BETTER = 5
_BEYOND_CHANCE = 30
_FEWEST_IN_A_GROUP = 3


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
    good = left <= _SLACK * left.min(axis=0) + 1e-9
    # A response to one stimulus among dozens has less variance than the noise, so the best split would halve the noise.
    shown = _stimulus_effect_shown(experiment, centred)
    usual, chance = np.average(shown, axis=0, weights=good), _BEYOND_CHANCE * pd.DataFrame(centred).var().to_numpy()
    rare = shown.max(axis=0) > np.maximum(_FAR_BETTER * usual, chance) + 1e-9
    good = np.cumsum(np.where(rare, shown == shown.max(axis=0), good), axis=0)
    positions = [np.argmax(good > share * good[-1], axis=0) for share in (np.arange(CUTS) + 0.5) / CUTS]
    grades = sum(centred > cut for cut in np.take_along_axis(ordered, np.array(positions), axis=0))
    return pd.DataFrame(grades, values.index, values.columns)


def upper_group(values: NDArray[np.float64]) -> NDArray[np.bool_]:
    """Split each column in two where that leaves the least variance within the groups (Otsu, 1979)."""
    ordered = np.sort(values, axis=0)
    return values > np.take_along_axis(ordered, _variance_left(ordered).argmin(axis=0)[None], axis=0)


def _stimulus_effect_shown(experiment: Experiment, values: NDArray[np.float64]) -> NDArray[np.float64]:
    """For a cut after each of the sorted values, how much it explains of the means under each set of stimuli."""
    groups = number_rows(experiment.stimulated.to_numpy(bool))
    means = np.where(np.isnan(values), np.nan, pd.DataFrame(values).groupby(groups).transform("mean"))
    left = _variance_left(np.take_along_axis(means, np.lexsort((means, values), axis=0), axis=0))
    below = np.arange(1, len(values) + 1)[:, None]
    return (left[-1] - left) * (np.minimum(below, np.isfinite(values).sum(axis=0) - below) >= _FEWEST_IN_A_GROUP)


def _variance_left(ordered: NDArray[np.float64]) -> NDArray[np.float64]:
    """The sum of squares within two groups, for a cut after each row of these columns. Gaps come last."""
    count = np.isfinite(ordered).sum(axis=0)
    below = np.arange(1, len(ordered) + 1)[:, None]
    centred = np.nan_to_num(ordered - np.nansum(ordered, axis=0) / count.clip(1))
    explained = count * centred.cumsum(axis=0) ** 2 / (below * (count - below).clip(1))
    return (centred**2).sum(axis=0) - explained
