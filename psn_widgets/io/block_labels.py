"""A condition typed only on the first row of its block. The rows below it would pass for controls."""

import numpy as np

from .headers import TREATMENT_ROLES, header_role, header_word, names_sample
from .labels import is_no_treatment
from .tables import Column, Mask, Table


def check_block_labels(table: Table) -> None:
    columns = table.columns()
    labels = [column for column in columns if names_sample(column.header) and header_word(column.header) != "dose"]
    for column in columns:
        if header_word(column.header) and header_role(column.header) in (*TREATMENT_ROLES, "time"):
            filled = column.filled()
            has_steps = filled[0] and not (filled & np.r_[filled[1:], True]).any()
            if not has_steps or len(set(column.texts()[filled])) < 2:
                continue
            if _spells_none(column, filled) or any(_restarts(label, filled) for label in labels):
                raise column.error(
                    ~filled, "this blank could mean none, or the same as above. Fill in the column on every row."
                )


def _spells_none(column: Column, filled: Mask) -> bool:
    """Whether the column has a word for no treatment, so that a blank would be a second one."""
    return header_role(column.header) != "time" and len(set(map(is_no_treatment, column.texts()[filled]))) == 2


def _restarts(label: Column, filled: Mask) -> bool:
    """Whether replicates are counted anew from each filled cell."""
    names = label.texts()
    return bool((names[filled] == names[0]).all() and (names[np.flatnonzero(filled) + 1] != names[0]).all())
