"""Numbering equal rows, and summing and centring over the groups that they form."""

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from scipy.sparse import csr_array


def rank_rows(table: NDArray[np.uint8]) -> NDArray[np.intp]:
    """The rank of each row among the distinct rows."""
    # The extra column gives a row of no columns something to be compared by.
    packed = np.ascontiguousarray(np.c_[table, np.zeros(len(table), np.uint8)])
    return np.unique(packed.view(f"V{packed.shape[1]}")[:, 0], return_inverse=True)[1]


def number_rows(flags: np.ndarray) -> NDArray[np.intp]:
    """The rank of each row of a boolean matrix among its distinct rows."""
    return rank_rows(np.packbits(flags, axis=1))


def membership(groups: np.ndarray, count: int) -> csr_array:
    """Groups × items, so that `membership @ values` sums the rows of each group."""
    return csr_array((np.ones(len(groups)), (groups, np.arange(len(groups)))), shape=(count, len(groups)))


def number_replicates(conditions: pd.DataFrame) -> NDArray[np.intp]:
    """A number for each row, shared by the rows with equal `conditions`."""
    return conditions.groupby(list(conditions), dropna=False).ngroup().to_numpy()


def replicate_scatter(values: pd.DataFrame, conditions: pd.DataFrame) -> tuple[pd.Series, pd.Series]:
    """Each column's sum of squares about the means of rows with equal `conditions`, and its degrees of freedom."""
    replicates = values.groupby(number_replicates(conditions))
    return ((values - replicates.transform("mean")) ** 2).sum(), (replicates.count() - 1).clip(lower=0).sum()


def standardized(values: np.ndarray, groups: np.ndarray) -> NDArray[np.float64]:
    """Columns centred within each group and of length 1, with 0 for gaps."""
    frame = pd.DataFrame(values, dtype=float)
    centred = np.nan_to_num((frame - frame.groupby(groups).transform("mean")).to_numpy())
    return centred / np.linalg.norm(centred, axis=0).clip(1e-9)
