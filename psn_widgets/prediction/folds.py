"""Holding out whole conditions."""

import numpy as np

from ..core.groups import membership, number_rows
from .design import Conditions


def held_out_folds(conditions: Conditions, count: int) -> list[np.ndarray]:
    """Up to `count` masks that share no row. A combination of treatments is in one of them, at every time.

    Folds run diagonally through the stimulus × inhibitor grid, so that each takes little from any one treatment.
    The untreated condition is never held out, nor one with a treatment that the rest of its block would lack.
    """
    stimuli, inhibitors = map(number_rows, conditions.kinds)
    fold = (stimuli + inhibitors) % count
    blocks = membership(conditions.block, conditions.block.max() + 1)
    folds = []
    for number in range(count):
        chosen = (fold == number) & conditions.given.any(axis=1)
        left = blocks @ (conditions.given & ~chosen[:, None]).astype(float)
        folds.append(chosen & (conditions.given <= left[conditions.block]).all(axis=1))
    return [rows for rows in folds if rows.any()]
