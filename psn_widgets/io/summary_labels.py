"""Rows whose label says that they sum up samples: `Mean`, `Std. Deviation`, `EGF average`."""

import re
from functools import partial

import numpy as np
import pandas as pd

from .cells import to_text
from .headers import SPREAD_WORDS, TREATMENT_ROLES, header_role, names_sample
from .tables import Column, Mask, Table

_MEAN_WORDS = {"mean", "means", "average", "averages", "ave", "avg", "geomean"}
_STATISTIC = re.compile(
    rf"{SPREAD_WORDS.replace(' ', '|')}|se|std|median|m(in|ax)(imum)?|(grand|sub)?totals?|sum|count|variance"
    r"|(standard|std|st)(dev(iation)?[sp]?|err(or)?(of(the)?mean)?)|coefficientofvariation"
)
_BRACKETS = re.compile(r"[(\[]\s*n\s*=.*", re.IGNORECASE)
_CONDITION_ROLES = (*TREATMENT_ROLES, "cell line", "time")
_REASON = "of means, errors or totals"


def names_statistic(label: str) -> bool:
    words = _words(label)
    return "".join(words) in _MEAN_WORDS or _STATISTIC.fullmatch("".join(words)) is not None


def without_labelled_summaries(table: Table) -> Table:
    """Means and their errors go where there are samples too. Where there are none, the means are the samples.

    With no row of means, a label such as `SD` or `Max` is a name like any other.
    """
    columns = [column for place, column in enumerate(table.columns()) if _may_label(column, place)]
    for centres in (_MEAN_WORDS, {"median"}):
        if labelled := [(column, rows) for column in columns if (rows := _centres(column, centres)).any()]:
            break
    else:
        return table
    means = np.any([rows for _, rows in labelled], axis=0)
    names = {_subject(label, centres) for column, rows in labelled for label in column.texts()[rows]}
    others = np.any([_statistics(column, names) for column in columns], axis=0) & ~means
    for column in columns:
        others |= _counts(column, means | others)
    samples = ~(means | others)
    if samples.sum() == means.sum() > 1:
        raise labelled[0][0].error(samples, "beside each mean, this could be a sample or a statistic. Delete one kind.")
    return table.without(others | (means & _have_samples(table, means, samples, labelled)), _REASON)


def _may_label(column: Column, place: int) -> bool:
    role = header_role(column.header)
    if column.is_numeric or role in ("protein name", "measurement", "value"):
        return False
    if place == 0 or role in _CONDITION_ROLES or names_sample(column.header):
        return True
    return all(names_statistic(label) or label.lower() in ("", "n") for label in map(to_text, column.distinct()[1]))


def _words(label: str) -> list[str]:
    return re.findall(r"[^\W_]+", _BRACKETS.sub("", label).lower())


def _subject(label: str, centres: set[str]) -> tuple[str, ...] | None:
    """What a label gives the mean of: `egf` for `EGF mean`, and nothing for `Mean`. None for any other label."""
    words = _words(label)
    if centres.isdisjoint(words[:1] + words[-1:]) or (len(words) > 1 and names_statistic(label)):
        return None
    return tuple(word for word in words if word not in centres)


def _centres(column: Column, centres: set[str]) -> Mask:
    return column.map(lambda cell: _subject(to_text(cell), centres) is not None, bool)


def _statistics(column: Column, names: set[tuple[str, ...] | None]) -> Mask:
    return column.map(partial(_is_statistic, names=names), bool)


def _is_statistic(cell: object, names: set[tuple[str, ...] | None]) -> bool:
    """`EGF SD` is one only beside `EGF mean`, since `SD 208` is a drug."""
    words = _words(to_text(cell))
    splits = [(words[:cut], words[cut:]) for cut in range(len(words) + 1)]
    return any(
        names_statistic(" ".join(statistic)) and (not name or tuple(name) in names)
        for parts in splits
        for name, statistic in (parts, parts[::-1])
    )


def _counts(column: Column, summaries: Mask) -> Mask:
    """`n` is a count where it always comes right below a statistic. Elsewhere it may mean no, or normal."""
    rows = column.map(lambda cell: to_text(cell).lower() == "n", bool)
    return rows & np.r_[False, summaries[:-1]][rows].all()


def _have_samples(table: Table, means: Mask, samples: Mask, labelled: list[tuple[Column, Mask]]) -> Mask:
    """The rows that samples stand for. A mean whose condition has no sample is all that there is of it."""
    if samples.sum() < means.sum():
        return np.zeros_like(means)
    conditions = [column for column in table.columns() if header_role(column.header) in _CONDITION_ROLES]
    if not conditions or any(header_role(column.header) in _CONDITION_ROLES for column, _ in labelled):
        return np.ones_like(means)
    cells = pd.MultiIndex.from_arrays([column.texts() for column in conditions])
    is_partial = np.any([~column.filled() & column.filled()[samples].all() for column in conditions], axis=0)
    is_blank = ~np.any([column.filled() for column in conditions], axis=0)
    return cells.isin(cells[samples]) | is_partial | is_blank
