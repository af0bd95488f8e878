"""Legends, summaries and sums that stand to the right of a table of measurements."""

from dataclasses import replace

import numpy as np

from ..core.summary import listed
from .cells import to_number
from .headers import SETTINGS_HEADER, header_role, header_words, may_be_readout
from .summary_labels import names_statistic
from .tables import Column, Mask, Table, is_unnamed

# `Total Akt` and `Cell count` are readouts.
_READOUT_WORDS = {"total", "count"}
_SIDE_WORDS = {"fold", "ratio", "background", "blank", "standard"}


def without_side_tables(table: Table) -> Table:
    """Past an empty column, a block is another table if it repeats a header and ends early, or is a short legend."""
    end = len(table.header)
    for gap in reversed(list(filter(table.is_empty, range(end)))):
        if (block := table.columns(gap, end)) and not _stands_apart(block, table.columns(0, gap)):
            break
        end = gap
    if not (aside := listed((column.header for column in table.columns(end)), most=10)):
        return table
    note = f"Set aside what stands beside the table: {aside}. Delete the empty column to read it."
    cells = table.cells.iloc[_filled_rows(table.columns(0, end)), :end]
    return replace(table, header=table.header[:end], cells=cells, notes=(*table.notes, note))


def _stands_apart(block: list[Column], rest: list[Column]) -> bool:
    own, others = ({column.header for column in columns} for columns in (block, rest))
    if SETTINGS_HEADER in own or not any(map(may_be_readout, others)):
        return False
    share = _filled_rows(block)[_filled_rows(rest)]
    # Each readout can have its own `SD`.
    if any(header_role(header) != "annotation" for header in own & others) and not share.all():
        return True
    if 2 * share.sum() > len(share):
        return False
    at_top = bool(share[: share.sum()].all())
    filled = [column for column in block if column.filled().any()]
    return not (filled and all(_describes_samples(column, at_top) for column in filled))


def _describes_samples(column: Column, at_top: bool) -> bool:
    """A readout with gaps, or conditions that are not packed under their header as a legend's are."""
    if not may_be_readout(column.header):
        return not (at_top or is_unnamed(column.header))
    has_numbers = any(to_number(cell, column.decimal) is not None for cell in column.texts()[column.filled()])
    words = set(header_words(column.header)) - _READOUT_WORDS
    return has_numbers and _SIDE_WORDS.isdisjoint(words) and not any(map(names_statistic, words))


def _filled_rows(columns: list[Column]) -> Mask:
    return np.logical_or.reduce([column.filled() for column in columns])
