"""Chains that believe only what the treatments show.

Samples that had the same treatment also differ in loading, blotting and batch. That moves many readings together,
which looks like edges, and like evidence for their directions. It mostly averages out of a treatment's effect.
"""

from dataclasses import replace

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from ..core.groups import standardized
from .states import States

_GROUP_SHIFT = 44


def sceptical_share(states: States, inflation: float) -> float:
    """The share of chains that are sceptical. It is the share of the leftover association that is beyond chance.

    It is no more than the share of the correlation that such a chain can still see. Where that is under half, as in
    data with few treatments, it would lose too many real edges, and no chain is sceptical.
    """
    visible = _share_from_treatments(states) if inflation > 1 else 0.0
    return min(1 - 1 / inflation, visible) if visible >= 0.5 else 0.0


def is_sceptical(number: int, share: float) -> bool:
    """They are spread evenly, so that any run of numbers has its share."""
    return int((number + 1) * share) > int(number * share)


def shuffled_within_groups(states: States, rng: np.random.Generator) -> States:
    """Shuffle each protein's P, apart from the others, among the samples of each treatment group."""
    # One sort does it: a key is the group, then random bits, then a bit each for P and for a gap.
    keys = rng.integers(1 << (_GROUP_SHIFT - 2), size=states.phospho.T.shape) << 2
    keys |= states.group << _GROUP_SHIFT
    keys |= (states.phospho.view(np.uint8) * 2 + states.missing).T
    keys.sort()
    dealt = np.empty(keys.shape, np.uint8)
    dealt[:, np.argsort(states.group, kind="stable")] = keys
    return replace(states, phospho=dealt.T & 2 > 0, missing=dealt.T & 1 > 0)


def untested_directions(states: States) -> NDArray[np.bool_]:
    """Nodes × nodes: the arcs that no treatment tests, since neither end is a stimulus or a drug's target."""
    untreated = np.arange(len(states.nodes)) < len(states.proteins)
    untreated[states.drugged] = False
    return np.outer(untreated, untreated)


def _share_from_treatments(states: States) -> float:
    """How much of the correlation between proteins, within cell lines, runs between the means of treatment groups."""
    values = standardized(states.likely_phospho, states.cell_line.sum(axis=1))
    between = pd.DataFrame(values).groupby(states.group).transform("mean").to_numpy()
    apart = ~np.eye(values.shape[1], dtype=bool)
    total, treated = (values.T @ values)[apart], (between.T @ between)[apart]
    return round(float(np.clip(total @ treated / max(total @ total, 1e-18), 0, 1)), 2)
