"""Rows without a label that sum up the samples above them, and are known by their numbers."""

from functools import partial

import numpy as np
from numpy.typing import NDArray

from .cells import is_number, to_number, to_text
from .headers import header_word, may_be_readout, names_sample
from .summary_labels import REMARKS, without_labelled_summaries
from .tables import Column, Mask, Table

# A plate's worth. Past that many rows, or misses, only the table's last rows are tried.
_LONGEST_BLOCK = 400
_MOST_STATISTICS = 8
_RARELY = 1e-3
_MOST_COLUMNS = 0.75

Numbers = NDArray[np.float64]


def without_summaries(table: Table) -> Table:
    table = without_labelled_summaries(table)
    for reason in ("of the rows above", "of the columns"):  # A grand total can follow the last block's means.
        if not (rows := _unlabelled_summaries(table)).any():
            break
        table = table.without(rows, f"with the means, errors or totals {reason}")
    return table


def _unlabelled_summaries(table: Table) -> Mask:
    """Rows without a label that repeat statistics of a block of rows above them, too closely for chance."""
    columns = [column for column in table.columns() if header_word(column.header) not in REMARKS]
    unlabelled, found = _without_label(columns, len(table.cells)), np.zeros(len(table.cells), bool)
    if not unlabelled.any():
        return found
    numbers, runs = np.column_stack([_numbers(column) for column in columns]), _run_starts(columns, len(found))
    # Merged cells give a row of means the dose and the time of its block.
    readings = np.where([may_be_readout(column.header) for column in columns], numbers, np.nan)
    coarsest = np.maximum(_last_digits(numbers[:_LONGEST_BLOCK]).min(axis=0), 1)
    start, tried, block, shown = 0, 0, readings[:0], 0.0
    for row in map(int, np.flatnonzero(unlabelled)):
        follows = row == start > 0
        firsts = sorted({start, max(start, runs[row - 1])})
        if row < len(numbers) - _MOST_STATISTICS:
            firsts = [at for at in firsts if max(row - at, tried) <= _LONGEST_BLOCK]
        blocks = [readings[at:row] for at in firsts if at + 2 <= row]
        if not (follows or blocks):
            continue
        # A spreadsheet saves a CSV's numbers as it shows them, so each may be off in its last digit.
        steps = np.minimum(_last_digits(readings[row]), coarsest)
        for above in [block] if follows else blocks:
            tried += 1
            # A row like the last one needs less proof, but is held to as many digits: controls can all read 1.
            expected = 0 < len(block) <= len(above)
            if _chance(readings[row], above, steps, follows) <= _RARELY / tried or (
                expected and _chance(readings[row], above, np.minimum(steps, 10 * shown), follows) <= 1
            ):
                found[row], start, tried, block = True, row + 1, 0, above
                shown = float(np.median(steps[~np.isnan(readings[row])]))
                break
    return found


def _run_starts(columns: list[Column], size: int) -> NDArray[np.intp]:
    """For each row, the first of the rows up to it that have its conditions."""
    changes = np.zeros(size, bool)
    for column in columns:
        if not may_be_readout(column.header) and header_word(column.header) and not names_sample(column.header):
            codes = column.distinct()[0]
            changes[1:] |= codes[1:] != codes[:-1]
    return np.maximum.accumulate(np.arange(size) * changes)


def _without_label(columns: list[Column], size: int) -> Mask:
    """Rows with a gap, and nothing but numbers and errors such as #DIV/0!.

    One that lacks its replicate's label may also repeat the words above it, as under merged cells.
    """
    wordless, gaps, nameless = np.ones(size, bool), np.zeros(size, bool), np.zeros(size, bool)
    for column in filter(lambda column: names_sample(column.header), columns):
        nameless |= ~column.filled() & column.filled().any()
    for column in columns:
        if column.is_numeric:
            gaps |= ~column.filled()
            continue
        blank = column.map(lambda cell: to_text(cell)[:1] in ("", "#"), bool)
        gaps |= blank
        repeated = nameless & (np.diff(column.distinct()[0], prepend=-1) == 0) if nameless.any() else False
        wordless &= blank | repeated | column.map(lambda cell: is_number(to_text(cell)), bool)
        if not wordless.any():
            break
    return wordless & gaps


def _numbers(column: Column) -> Numbers:
    numbers = column.numbers() if column.is_numeric else column.map(partial(to_number, decimal=column.decimal), float)
    return np.where(np.isfinite(numbers), numbers, np.nan)


@np.errstate(all="ignore")
def _chance(row: Numbers, block: Numbers, steps: Numbers, follows: bool) -> float:
    """That a sample would be as close to one statistic of the block. Infinite if the row is not."""
    filled = ~np.isnan(row)
    row, block, steps = row[filled], block[:, filled], steps[filled]
    count, total = (~np.isnan(block)).sum(axis=0), np.nansum(block, axis=0)
    mean = total / count
    std = np.sqrt(np.nansum((block - mean) ** 2, axis=0) / (count - 1))
    errors = [row - mean, (row - total) / len(block) ** 0.5, row - std, row - std / np.sqrt(count)]
    # A sample can well be the lowest in every column, so these count only below one of the others.
    if follows and count.all():
        errors += [row - count, row - std * np.sqrt(1 - 1 / count), row - std / mean, row - 100 * std / mean]
        errors += list(row - np.nanquantile(block, [0, 0.5, 1], axis=0))
    close = max(np.abs(errors) <= steps, key=np.count_nonzero)
    chance = float(np.prod(steps / std, where=close & (std > 10 * steps)))
    if close.all() and close.any():
        return chance if len(row) > 1 else min(100 * chance, 1)
    # An outlier may have been left out of a mean, or deleted since.
    return chance if close.sum() >= _MOST_COLUMNS * len(row) and chance < _RARELY**2 else np.inf


@np.errstate(all="ignore")
def _last_digits(numbers: Numbers) -> Numbers:
    """What each number's last digit counts for: 0.01 in 1.25, and 100 in 1200."""
    steps = np.full(numbers.shape, 1e-8)
    for digits in range(7, -7, -1):
        steps[np.isnan(numbers) | (numbers.round(digits) == numbers)] = 10.0**-digits
    return steps
