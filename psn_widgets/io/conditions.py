"""What was done to each row of a table: treatments, cell line and time."""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from functools import partial

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from ..core.names import name_key, usual_spellings
from ..core.summary import counted, listed
from .cells import one_line, to_dose, to_minutes, to_text
from .doses import Treatment, without_zero_doses
from .headers import TREATMENT_ROLES, header_word, is_midas, subject_of, time_unit, treatment_of
from .labels import is_no_treatment, named_treatments
from .roles import is_binary
from .tables import Column, Mask, no_such_column
from .targets import looks_like_drug

ColumnsByRole = Mapping[str, Sequence[Column]]

_YES_AND_NO = {"", "0", "1", "true", "false", "yes", "no", "+", "-"}


def read_treatments(
    columns: ColumnsByRole, known_inhibitors: Collection[str], notes: list[str]
) -> tuple[dict[str, Mask], dict[str, Mask]]:
    """The rows that had each stimulus, and each inhibitor."""
    inhibitor_keys = set(map(name_key, known_inhibitors))
    treatments = []
    for role in TREATMENT_ROLES:
        mixed = role == "treatment"
        for column in columns[role]:
            for name, rows in named_treatments(column, mixed) if _holds_names(column) else _dosed(column, notes):
                guess = "inhibitor" if name_key(name) in inhibitor_keys or looks_like_drug(name) else "stimulus"
                treatments.append(Treatment(name, guess if mixed else role, rows, column.header, mixed))
    treatments = without_zero_doses(treatments, columns["annotation"], notes)
    return _merged(treatments, "stimulus", notes), _merged(treatments, "inhibitor", notes)


def read_context(columns: Sequence[Column], size: int, notes: list[str]) -> NDArray[np.object_]:
    """Each row's cell line, from columns of names or from MIDAS's column for each line."""
    switches = [column for column in columns if _marks_one_line(column)]
    parts = [read_names(column, "cell line", notes) for column in columns if column not in switches]
    if switches:
        marks = np.column_stack([read_doses(column) > 0 for column in switches])
        if (several := marks.sum(axis=1) > 1).any():
            raise switches[0].error(several, "more than one cell line is marked. Put 1 under only one of them.")
        if unmarked := int((~marks.any(axis=1)).sum()):
            notes.append(f"No cell line is marked in {counted(unmarked, 'row')}, which are kept apart from the rest.")
        names = np.array([*(subject_of(column.header) for column in switches), ""], dtype=object)
        parts.append(names[np.where(marks.any(axis=1), marks.argmax(axis=1), -1)])
    return np.array([" / ".join(names) for names in zip(*parts, strict=True)] if parts else [""] * size, dtype=object)


def read_names(column: Column, thing: str, notes: list[str]) -> NDArray[np.object_]:
    """A name for every row, under its usual spelling."""
    names = column.texts()
    if (blank := names == "").any() and not (blank.all() and thing == "cell line"):
        raise column.error(blank, f"the {thing} is missing. Fill it in on every row.")
    spelling = _spellings(names, notes)
    return pd.Series(names).map({name: one_line(usual) for name, usual in spelling.items()}).to_numpy(dtype=object)


def read_minutes(column: Column) -> NDArray[np.float64]:
    unit = time_unit(column.header) or 1.0
    return column.parse(partial(to_minutes, unit=unit), "a time", "Write it as 30, 30min or 2hr.")


def read_doses(column: Column) -> NDArray[np.float64]:
    return column.parse(to_dose, "0, 1 or a dose", "Put 1 where it applies, and 0 or nothing elsewhere.")


def rows_matching(columns: Sequence[Column], wanted: Mapping[str, object]) -> Mask:
    """The rows that have one of the wanted values in each named column."""
    by_key = {name_key(column.header): column for column in columns}
    rows = np.ones(len(columns[0].cells), dtype=bool)
    for header, values in wanted.items():
        if (column := by_key.get(name_key(header))) is None:
            raise no_such_column("controls", header, columns)
        choices = values if isinstance(values, list | tuple | set) else [values]
        meaning = partial(_meaning, column=column)
        rows &= pd.Series(column.map(meaning), dtype=object).isin(map(meaning, choices)).to_numpy()
    return rows


def _meaning(cell: object, column: Column) -> object:
    """What makes `30` the same as `30 min`, and `DMSO` the same as `None`."""
    text = to_text(cell)
    if is_no_treatment(text):
        return 0.0
    number = to_minutes(cell, column.decimal, time_unit(column.header) or 1.0)
    return name_key(text) if number is None else number


def _marks_one_line(column: Column) -> bool:
    """Whether a column is named for one cell line, and marks its rows."""
    is_named = is_midas(column.header) and bool(subject_of(column.header))
    return header_word(column.header) is None and (is_named or is_binary(column))


def _holds_names(column: Column) -> bool:
    """Whether cells name treatments. Otherwise the header names one, and the cells say where it was given."""
    cells = {to_text(cell).lower() for cell in column.distinct()[1]}
    if header_word(column.header):
        return cells == {""} or not cells <= _YES_AND_NO
    # One stray letter among a column's ones is a slip, not a name.
    doses = [to_dose(cell, column.decimal) for cell in column.distinct()[1]]
    return "1" not in cells and doses.count(None) >= max(1, sum(map(bool, doses)))


def _dosed(column: Column, notes: list[str]) -> Iterator[tuple[str, Mask]]:
    name, doses = treatment_of(column.header), read_doses(column)
    if is_no_treatment(name):
        notes.append(f"{column.header} means no treatment.")
        return
    if len(levels := np.unique(doses[doses > 0])) > 1:
        notes.append(f"Every dose of {name} counts as given: {listed((f'{dose:g}' for dose in levels), most=10)}.")
    yield name, doses > 0


def _merged(treatments: list[Treatment], kind: str, notes: list[str]) -> dict[str, Mask]:
    """One entry for all the spellings of each treatment of this kind."""
    named = [(each.name, each.rows) for each in treatments if each.kind == kind]
    spelling = _spellings((name for name, rows in named for _ in range(1 + rows.sum())), notes)
    merged: dict[str, Mask] = {}
    for name, rows in named:
        merged[spelling[name]] = merged.get(spelling[name], False) | rows
    return merged


def _spellings(names: Iterable[str], notes: list[str]) -> dict[str, str]:
    spelling = usual_spellings(names)
    if changed := [f"{name} as {usual}" for name, usual in spelling.items() if name != usual]:
        notes.append(f"Read {listed(changed, most=10)}.")
    return spelling
