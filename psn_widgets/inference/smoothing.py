"""Seeing a kinase's state through the noise of its reading.

A noisy reading of a parent leaves part of the child unexplained, and the search fills that gap with grandparents and
stimuli. Replicates show the parent better together than each does alone. But where they really differ, the differences
pass down the edges, and are the best evidence that there is.
"""

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from ..core import Experiment
from ..core.groups import number_replicates, standardized

_LEAST_OWN_SHARE = 0.2
# From this correlation on, a sample's own reading counts in full.
_PASSED_ON = 0.2
_FEWEST_REPEATS = 5
# A protein that the conditions hardly move lives in its scatter, as the cell cycle does in single cells.
_LEAST_EXPLAINED = 0.3


def smoothed(experiment: Experiment, values: NDArray[np.float64]) -> NDArray[np.float64] | None:
    """Values drawn towards the mean of their replicates, or None where that is not called for."""
    groups, lines = number_replicates(experiment.conditions), experiment.context.to_numpy()
    if len(values) - len(np.unique(groups)) < _FEWEST_REPEATS:
        return None
    means = np.where(np.isnan(values), np.nan, pd.DataFrame(values).groupby(groups).transform("mean"))
    passed_on = scatter_passed_on(standardized(values, groups), standardized(means, lines))
    own_share = round(np.interp(passed_on, [0, _PASSED_ON], [_LEAST_OWN_SHARE, 1]), 2)
    shares = np.where(np.nansum(means**2, axis=0) < _LEAST_EXPLAINED * np.nansum(values**2, axis=0), 1, own_share)
    return (means + shares * (values - means)).round(9) if (shares < 1).any() else None


def scatter_passed_on(scatter: NDArray[np.float64], means: NDArray[np.float64]) -> float:
    """How well the average protein's scatter follows that of a partner, one whose means go with its own.

    Chance and hidden factors agree with the means as often as they disagree, so the worst disagreement is taken off the
    best agreement.
    """
    between = means.T @ means
    agreement = (scatter.T @ scatter) * between * np.abs(between)
    np.fill_diagonal(agreement, 0)
    return float(np.mean(agreement.max(axis=0) + agreement.min(axis=0)))
