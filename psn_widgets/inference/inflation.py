"""How much more the samples share than a sparse network explains."""

import numpy as np
from numpy.typing import NDArray

from .states import States

_EXPLAINERS = 4
_CHI_SQUARED_MEDIAN = 0.455
_TINY = 1e-4


def inflation(states: States, sources: States | None = None) -> float:
    """How many times stronger than chance the typical leftover association is; at least 1.

    Each P is regressed on the few activities that explain it best. In a sparse network of independent samples the
    rest are then unrelated to it, and n·r² has the median of χ² with one degree of freedom. Shared batches, time
    courses and unmeasured causes raise that median. The ratio is genomic control's λ (Devlin and Roeder, 1999).
    The activities can be those of other `sources`.
    """
    activity, phospho = (sources or states).unit_activity, states.unit_phospho
    leftover, by_chance = leftover_association(activity.T @ activity, activity.T @ phospho, len(phospho))
    return max(1.0, round(leftover / by_chance, 1))


def leftover_association(among: np.ndarray, with_children: np.ndarray, samples: int) -> tuple[float, float]:
    """The median squared correlation that a child's best few parents leave to the others, and that median by chance.

    The arguments are correlations: among the possible parents, and of those with the children, numbered alike.
    """
    varying = np.flatnonzero(with_children.any(axis=0)).tolist()
    leftovers = np.concatenate([[], *(_leftover(among, with_children[:, child], child) for child in varying)])
    return float(np.median(leftovers)) if len(leftovers) else 0.0, _CHI_SQUARED_MEDIAN / samples


def _leftover(among: np.ndarray, correlation: np.ndarray, child: int) -> NDArray[np.float64]:
    """The squared partial correlations of the activities that forward selection leaves out."""
    correlation, variance = correlation.astype(float), among.diagonal().astype(float)
    variance[child] = 0
    unexplained, chosen = 1.0, np.zeros((_EXPLAINERS, len(among)))
    for step in range(_EXPLAINERS):
        best = np.argmax((variance > _TINY) * correlation**2 / variance.clip(_TINY))
        if variance[best] <= _TINY:
            break
        chosen[step] = (among[best] - chosen[:, best] @ chosen) / np.sqrt(variance[best])
        gain = correlation[best] / np.sqrt(variance[best])
        correlation -= gain * chosen[step]
        variance -= chosen[step] ** 2
        unexplained -= gain**2
    rest = variance > _TINY
    return correlation[rest] ** 2 / variance[rest] / max(unexplained, _TINY)
