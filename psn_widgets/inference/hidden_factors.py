"""Taking out what moves many readings together, such as loading, blotting and batch. It would look like edges.

Replicates had the same treatments, so their scatter shows such factors apart from the treatments' effects.
"""

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from ..core import Experiment
from ..core.groups import number_replicates, standardized
from .inflation import leftover_association

_FEWEST_PROTEINS = 10
_FEWEST_REPEATS = 30
# Samples without a replicate show no scatter, and would keep their factors while the others lose them.
_LEAST_REPLICATED = 0.75
# Scatter that passes down edges is evidence for them. It leaves less than this squared correlation beyond chance.
_LEAST_LEFTOVER = 0.003
_BEYOND_CHANCE = 1.5


def without_hidden_factors(experiment: Experiment, values: NDArray[np.float64]) -> tuple[NDArray[np.float64], int]:
    """`comparable_values` less their expected share of the factors (probabilistic PCA), and how many there are."""
    read = np.isfinite(values).any(axis=1)
    groups = number_replicates(experiment.conditions)
    sizes = np.bincount(groups, read)[groups[read]]
    repeats = len(sizes) - len(np.unique(groups[read]))
    if repeats < _FEWEST_REPEATS or np.mean(sizes > 1) < _LEAST_REPLICATED:
        return values, 0
    means = np.nan_to_num(pd.DataFrame(values).groupby(groups).transform("mean").to_numpy())
    scatter = np.nan_to_num(values - means)
    length = np.linalg.norm(scatter, axis=0)
    varying = length > 1e-6
    scatter, means = scatter[:, varying] / length[varying], means[:, varying] / length[varying]
    loadings, noise = _factors(scatter.T @ scatter, repeats)
    if not loadings.size:
        return values, 0
    shared, own = loadings @ loadings.T, noise * np.eye(len(loadings))
    # A mean of few replicates keeps some of their factors too: this much of the scatter's sum of squares.
    kept = (1 / sizes).sum() / repeats
    factors = scatter @ np.linalg.solve(shared + own, shared)
    # With a batch for each replicate they cancel from the means. Adding them here keeps that from overshooting.
    factors += means @ np.linalg.solve(means.T @ means + kept * (shared + own), kept * shared)
    cleaned = values.copy()
    cleaned[:, varying] -= factors * length[varying]
    cleaned = np.where(np.isnan(values), np.nan, standardized(cleaned, experiment.context.to_numpy()).round(9))
    return cleaned, loadings.shape[1]


def _factors(correlation: NDArray[np.float64], repeats: int) -> tuple[NDArray[np.float64], float]:
    """Proteins × factors, and the variance that they leave. There are none where a sparse network would do as well."""
    proteins = len(correlation)
    if proteins < _FEWEST_PROTEINS:
        return np.empty((proteins, 0)), 1.0
    leftover, by_chance = leftover_association(correlation, correlation, repeats)
    if leftover < max(by_chance + _LEAST_LEFTOVER, _BEYOND_CHANCE * by_chance):
        return np.empty((proteins, 0)), 1.0
    variances, directions = np.linalg.eigh(correlation)
    # Independent readings give no eigenvalue above this (Marchenko and Pastur).
    count = min(np.sum(variances > (1 + np.sqrt(proteins / repeats)) ** 2), proteins // 3)
    rest = proteins - count
    noise = max(float(variances[:rest].mean()), 1e-6)
    return directions[:, rest:] * np.sqrt(variances[rest:] - noise), noise
