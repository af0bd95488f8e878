"""Rows whose label says that they sum up samples: `Mean`, `Std. Deviation`, `EGF average`."""

import re
from collections import Counter
from collections.abc import Callable, Iterable

import numpy as np
import pandas as pd

from .cells import is_missing, is_number, to_text
from .headers import SPREAD_WORDS, TREATMENT_ROLES, header_role, header_word, names_sample
from .tables import Column, Mask, Table, is_unnamed

REMARKS = ("note", "comment", "remark")

_MEAN_WORDS = ("mean", "means", "average", "averages", "ave", "avg", "geomean")
_MEAN = re.compile("|".join(_MEAN_WORDS), re.IGNORECASE)
_SPREAD = re.compile(
    rf"{SPREAD_WORDS.replace(' ', '|')}|se|std|variance|coefficientofvariation"
    r"|(standard|std|st)(dev(iation)?[sp]?|err(or)?(of(the)?mean)?)"
)
_STATISTIC = re.compile(rf"{_MEAN.pattern}|{_SPREAD.pattern}|median|m(in|ax)(imum)?|(grand|sub)?totals?|sum|count")
_OF_ALL = {"", "all", "grand", "overall", "ofall", "ofreplicates"}
_BRACKETS = re.compile(r"[(\[]\s*n\s*=.*", re.IGNORECASE)
_CONDITION_ROLES = (*TREATMENT_ROLES, "cell line", "time")


def names_statistic(label: str) -> bool:
    return _STATISTIC.fullmatch("".join(_words(label))) is not None


def without_labelled_summaries(table: Table) -> Table:
    """Means and their errors go where there are samples too. Where there are none, the means are the samples.

    With no row of means, a label such as `SD` or `Max` is a name like any other.
    """
    columns = [column for place, column in enumerate(table.columns()) if _may_label(column, place)]
    if not (labelled := {column: rows for column in columns if (rows := _means(column)).any()}):
        return table
    summaries = means = np.any([*labelled.values()], axis=0)
    for column in labelled:
        summaries = summaries | _beside_means(column, labelled[column])
    for column in columns:
        summaries = summaries | _below(summaries, column)
    samples = ~summaries
    for column in labelled:
        names = set(column.texts()[samples])
        if samples.sum() == means.sum() > 1 and len(names) == 1 and _words(*names) and not is_number(*names):
            raise column.error(samples, "beside each mean, this could be a sample or a statistic. Delete one kind.")
    return table.without(summaries & ~_only_of_their_kind(table, means, samples), "of means, errors or totals")


def _may_label(column: Column, place: int) -> bool:
    role = header_role(column.header)
    is_remark = header_word(column.header) in (*REMARKS, "unit")
    if column.is_numeric or is_remark or role in ("protein name", "measurement", "value"):
        return False
    labels = {to_text(cell).lower() for cell in column.distinct()[1]}
    if labels >= {"low", "high"} and labels <= {"low", "high", "average", "median", ""}:
        return False
    says_what_it_is = place == 0 or role in _CONDITION_ROLES or names_sample(column.header)
    if is_unnamed(column.header) or column.header.lower().startswith("stat"):
        labels.discard("")
    return says_what_it_is or all(map(names_statistic, labels - {"n"}))


def _words(label: str) -> list[str]:
    return re.findall(r"[^\W_]+", _BRACKETS.sub("", label).lower())


def _means(column: Column) -> Mask:
    """Where there are no means, medians count if errors come with them."""
    labels = set(map(to_text, column.distinct()[1]))
    found = _statistics(filter(_MEAN.search, labels), labels, lambda name: name in _MEAN_WORDS)
    if not found and (found := {label for label in labels if label.lower() == "median"}):
        found = found if any(_SPREAD.fullmatch("".join(_words(label))) for label in labels) else set()
    return _rows_of(column, found)


def _beside_means(column: Column, means: Mask) -> Mask:
    """The other statistics in a column of means. `SEM` is also a cell line, and `SD` a strain, with more rows."""
    counts = Counter(column.texts())
    labels = _statistics(counts, set(counts), names_statistic)
    is_line = header_role(column.header) == "cell line"
    return _rows_of(column, {label for label in labels if counts[label] <= means.sum() and not is_line})


def _below(summaries: Mask, column: Column) -> Mask:
    """A doubtful label, such as `n`, counts if it always comes right below a statistic."""
    found, labels = np.zeros_like(summaries), column.texts()
    for label in dict.fromkeys(map(to_text, column.distinct()[1])):
        if label.lower() == "n" or names_statistic(label):
            rows = labels == label
            found |= rows & np.r_[False, (summaries | found)[:-1]][rows].all()
    return found


def _statistics(labels: Iterable[str], samples: set[str], is_statistic: Callable[[str], bool]) -> set[str]:
    """The labels that are a statistic, alone or with a sample's name: `EGF SD`, but not the drug `SD 208`."""
    if not (words := {label: _words(label) for label in labels}):
        return set()
    names = {"".join(_words(label)) for label in samples} | _OF_ALL
    return {
        label
        for label, parts in words.items()
        for cut in range(len(parts))
        for statistic, name in ((parts[cut:], parts[:cut]), (parts[: cut + 1], parts[cut + 1 :]))
        if "".join(name) in names and is_statistic("".join(statistic))
    }


def _rows_of(column: Column, labels: set[str]) -> Mask:
    return column.map(lambda cell: to_text(cell) in labels, bool)


def _only_of_their_kind(table: Table, means: Mask, samples: Mask) -> Mask:
    """The means that are all that there is of their conditions."""
    if samples.sum() < means.sum():
        return means
    if not (conditions := [column for column in table.columns() if header_role(column.header) in _CONDITION_ROLES]):
        return np.zeros_like(means)
    cells = pd.MultiIndex.from_arrays([column.texts() for column in conditions])
    are_named = np.all([column.map(_names_condition, bool) for column in conditions], axis=0)
    return means & are_named & ~cells.isin(cells[samples]) & ~np.r_[False, samples[:-1]]


def _names_condition(cell: object) -> bool:
    text = to_text(cell)
    return not is_missing(text) and "".join(_words(text)) not in _OF_ALL and not _MEAN.search(text)
