"""The first and last rows of a spreadsheet: a second header, units, totals and remarks."""

from dataclasses import replace

import numpy as np

from .cells import is_missing, is_number, minutes_per, to_text
from .headers import TREATMENT_ROLES, header_role
from .summary_labels import names_statistic
from .tables import Table, joined_header
from .time_units import in_minutes

_LABEL_ROLES = (*TREATMENT_ROLES, "cell line", "protein name")
_MOST_FOOTER_ROWS = 20


def without_margins(table: Table) -> Table:
    first = _row(table, 0)
    if len(table.cells) > 1 and not _has_number(first) and (header := joined_header(table.header, first)):
        table = replace(table, header=tuple(header), cells=table.cells.iloc[1:])
    elif len(table.cells) > 1 and _holds_units(table, first, _row(table, 1)):
        table = replace(table, header=_without_group_labels(table.header, first))
    if len(table.cells) > 1 and _holds_units(table, units := _row(table, 0), _row(table, 1)):
        table = table.without(np.arange(len(table.cells)) == 0, "of units or names")
        for place, unit in enumerate(units):
            table = in_minutes(table, place, [unit] * len(table.cells)) if minutes_per(unit) else table
    size = end = len(table.cells)
    while end > max(1, size - _MOST_FOOTER_ROWS) and _is_footer(table, _row(table, end - 1)):
        end -= 1
    return table.without(np.arange(size) >= end, "of totals or remarks")


def _without_group_labels(header: tuple[str, ...], below: list[str]) -> tuple[str, ...]:
    """Where a label such as `Signal` spans columns that have names of their own below it, those are the headers."""
    spanned = {place for place, name in enumerate(below) if place and name and not header[place]}
    places = spanned | {place - 1 for place in spanned if below[place - 1]}
    if len({below[place] for place in places}) < len(places):
        return header
    return tuple(below[place] if place in places else name for place, name in enumerate(header))


def _row(table: Table, place: int) -> list[str]:
    return [to_text(cell) for cell in table.cells.iloc[place]]


def _holds_units(table: Table, row: list[str], next_row: list[str]) -> bool:
    """No number and no treatment, above a row with numbers."""
    labels, words = _labels(table, row), [cell for cell in row if not is_missing(cell)]
    is_unlabelled = set(labels) <= {"", "-"} if labels else len(words) > 1
    return is_unlabelled and not _has_number(row) and _has_number(next_row)


def _is_footer(table: Table, row: list[str]) -> bool:
    filled = [cell for cell in row if cell]
    if len(filled) == 1 and len(row) > 2 and not is_missing(filled[0]) and not _has_number(row):
        return True
    if any(cell.lower() == "max" for cell in _labels(table, row, ("protein name",))):  # MAX is a protein too.
        return False
    names = {label for label in _labels(table, row) if label and not is_number(label)}
    return bool(filled) and names_statistic(filled[0]) and names <= {filled[0]}


def _labels(table: Table, row: list[str], roles: tuple[str, ...] = _LABEL_ROLES) -> list[str]:
    """The cells that say what a sample is."""
    return [cell for header, cell in zip(table.header, row, strict=True) if header_role(header) in roles]


def _has_number(row: list[str]) -> bool:
    return any(map(is_number, row))
