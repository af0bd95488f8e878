"""Legends, summaries and sums that stand to the right of a table of measurements."""

from dataclasses import replace

import numpy as np

from ..core.summary import listed
from .headers import SETTINGS_HEADER
from .roles import may_be_readout
from .tables import Column, Mask, Table, unnamed


def without_side_tables(table: Table) -> Table:
    """Past an empty column, a block is another table if it fills few rows, or repeats a header and ends early."""
    if all(table.header):
        return table
    columns = [
        Column(header, table.cells.iloc[:, place], table.file, table.decimal)
        for place, header in enumerate(table.header)
    ]
    end = len(columns)
    for gap in reversed(
        [place for place, column in enumerate(columns) if not (column.header or column.filled().any())]
    ):
        if not _stands_apart(columns[gap:end], columns[:gap]):
            break
        end = gap
    aside = [
        column.header or unnamed(place)
        for place, column in enumerate(columns[end:], start=end)
        if column.header or column.filled().any()
    ]
    if not aside:
        return table
    note = f"Set aside what stands beside the table: {listed(aside, most=10)}. Delete the empty column to read it."
    cells = table.cells.iloc[_filled_rows(columns[:end]), :end]
    return replace(table, header=table.header[:end], cells=cells, notes=(*table.notes, note))


def _stands_apart(block: list[Column], rest: list[Column]) -> bool:
    own, others = ({column.header for column in columns} - {""} for columns in (block, rest))
    if SETTINGS_HEADER in own or not any(map(may_be_readout, others)):
        return False
    share = _filled_rows(block)[_filled_rows(rest)]
    return 2 * share.sum() <= len(share) or (not own.isdisjoint(others) and not share.all())


def _filled_rows(columns: list[Column]) -> Mask:
    return np.logical_or.reduce([column.filled() for column in columns])
