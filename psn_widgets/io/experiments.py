"""Reading measurements from wide tables, long tables and MIDAS files."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import replace

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from ..core import ColumnRole, Experiment, InputError, NoiseModel
from ..core.experiment import sample_mask
from ..core.names import match_names, name_key
from ..core.scale import Scale, guess_scale, large_among_ratios
from ..core.summary import counted, listed
from .block_labels import check_block_labels
from .cells import one_line
from .conditions import read_context, read_doses, read_treatments, rows_matching
from .files import Source
from .headers import header_role, header_word
from .headings import check_headings
from .margins import without_margins
from .roles import MEASUREMENTS, Roles, assign_roles, layout_fault
from .samples import Samples, long_samples, wide_samples
from .side_tables import without_side_tables
from .sources import read_table
from .summary_rows import without_summaries
from .table_settings import TableSettings, check_names, saved_settings
from .tables import Column, Mask, Table
from .targets import Targets, resolve_targets, targets_in_table
from .time_units import with_column_of_units

Controls = ArrayLike | Mapping[str, object] | None

_DATE = re.compile(r"\d{4}-\d\d-\d\d 00:00:00")


def read_experiment(
    source: Source | pd.DataFrame,
    *,
    targets: Targets | None = None,
    roles: Mapping[str, ColumnRole] | None = None,
    controls: Controls = None,
    scale: Scale | None = None,
    aliases: Mapping[str, str] | None = None,
    noise: NoiseModel | None = None,
    sheet: str | None = None,
    name: str | None = None,
) -> Experiment:
    """Measurements from a wide table, a long table or MIDAS. Display the result to see what was understood.

    Args:
        source: a path, an open file, bytes (CSV, TSV or xlsx) or a DataFrame.
        targets: the proteins that inhibitors block, as in `{"AZD8055": "mTOR"}`. A name like `MEKi` needs no entry.
        roles: corrections by column, as in `{"Drug": "inhibitor", "Viability": "annotation"}`.
        controls: the baseline samples, as a mask or by column, as in `{"Inhibitor": "DMSO", "Time": 0}`.
        scale: `"raw"`, `"log"` or `"states"`, where the guess is wrong.
        aliases: the data's names for the prior's, as in `{"MAPK1": "ERK"}`.
        noise: the assay's measurement error.
        sheet: the sheet of a workbook.
        name: the file's name, where `source` has none.
    """
    check_names("roles", roles)
    table = _read(source, name, sheet)
    columns = table.columns()
    settings = saved_settings(columns).corrected(targets, aliases, scale, noise)
    assigned = assign_roles(columns, roles or {}, settings.targets)
    if fault := layout_fault(table, assigned, roles or {}):
        raise InputError(f"{table.file} {fault}")
    labels = table.cells.index if isinstance(source, pd.DataFrame) and table.cells.index.is_unique else None
    return _assemble(table, assigned, settings, controls, labels)


def guess_roles(
    source: Source | pd.DataFrame, *, sheet: str | None = None, name: str | None = None
) -> dict[str, ColumnRole]:
    """The role of each column before any correction, even if its cells cannot be read in that role."""
    columns = _read(source, name, sheet).columns()
    return {column.header: role for column, role in assign_roles(columns, {}, ()).items()}


def _read(source: Source | pd.DataFrame, name: str | None, sheet: str | None) -> Table:
    table = read_table(source, MEASUREMENTS, name, sheet)
    if table.cells.empty:
        raise InputError(f"{table.file} has no rows of data under its header. Export it again.")
    table = replace(table, header=tuple(map(one_line, table.header)))
    if not isinstance(source, pd.DataFrame):
        table = without_margins(without_side_tables(table))
        check_headings(table)
    table = without_summaries(table)
    check_block_labels(table)
    return with_column_of_units(table)


def _assemble(
    table: Table, roles: Roles, settings: TableSettings, controls: Controls, labels: pd.Index | None
) -> Experiment:
    by_role: dict[str, list[Column]] = defaultdict(list)
    for column, role in roles.items():
        by_role[role].append(column)
    notes = [*table.notes, *_unread(by_role["annotation"])]
    stimuli, inhibitors = read_treatments(by_role, settings.targets, notes)
    context = read_context(by_role["cell line"], len(table.cells), notes)
    if by_role["value"]:
        samples = long_samples(by_role, [context, *stimuli.values(), *inhibitors.values()], notes)
    else:
        samples = wide_samples(by_role, notes)
    keeps_rows = labels is not None and np.array_equal(samples.rows, np.arange(len(labels)))
    index = labels if keeps_rows else pd.RangeIndex(len(samples.rows))
    values = _finite_values(samples, index, table.file, notes)
    stimuli = _apart_from_readouts(stimuli, samples.proteins, notes)
    stated = {**_listed_targets(by_role["annotation"], inhibitors, notes), **settings.targets}
    experiment = Experiment(
        values,
        _by_sample(stimuli, samples, index),
        _by_sample(inhibitors, samples, index),
        time=pd.Series(samples.time, index),
        context=pd.Series(context[samples.rows], index),
        targets=resolve_targets(list(inhibitors), samples.proteins, list(stimuli), stated, settings.aliases),
        scale=guess_scale(values) if settings.scale is None else settings.scale,
        noise=settings.noise,
        marked_controls=_controls(controls, roles, samples, index),
        aliases=settings.aliases,
        simulated=settings.simulated,
        column_roles={column.header: role for column, role in roles.items()},
    )
    if experiment.scale == "states" and guess_scale(values) != "states":
        raise InputError(f"{table.file} has values other than 0 and 1, so its scale is 'raw' or 'log', not 'states'.")
    return replace(experiment, notes=(*notes, *_doubts(experiment)))


def _unread(annotations: list[Column]) -> list[str]:
    """The note for columns that may be treatments, or measurements written as text."""
    headers = [column.header for column in annotations if not header_role(column.header) and not column.is_numeric]
    return [f"Set aside columns of text: {listed(headers, most=10)}. `roles` can give them a use."] if headers else []


def _finite_values(samples: Samples, index: pd.Index, file: str, notes: list[str]) -> pd.DataFrame:
    values = samples.values
    if (infinite := np.isinf(values)).any():
        values = np.where(infinite, np.nan, values)
        notes.append(f"Took {counted(int(infinite.sum()), 'infinite value')}, such as the log of 0, for missing.")
    if np.isnan(values).all():
        raise InputError(f"{file} has no measurements: every value of {listed(samples.proteins, most=8)} is missing.")
    return pd.DataFrame(values, index, samples.proteins, copy=False)


def _apart_from_readouts(stimuli: dict[str, Mask], proteins: list[str], notes: list[str]) -> dict[str, Mask]:
    """A cytokine can be both added and measured, and is then two nodes."""
    measured = set(map(name_key, proteins))
    renamed = {name: f"{name} (stimulus)" for name in stimuli if name_key(name) in measured}
    notes += [f"{name} is also measured, so the stimulus is called {new}." for name, new in renamed.items()]
    return {renamed.get(name, name): rows for name, rows in stimuli.items()}


def _listed_targets(annotations: list[Column], inhibitors: dict[str, Mask], notes: list[str]) -> Targets:
    column = next((column for column in annotations if header_word(column.header) == "target"), None)
    if column is None or not inhibitors:
        return {}
    notes.append(f"Took the inhibitors' targets from the column {column.header!r}.")
    return targets_in_table(column, inhibitors)


def _by_sample(treatments: dict[str, Mask], samples: Samples, index: pd.Index) -> pd.DataFrame:
    return pd.DataFrame({name: rows[samples.rows] for name, rows in treatments.items()}, index, dtype=bool)


def _controls(controls: Controls, roles: Roles, samples: Samples, index: pd.Index) -> pd.Series | None:
    columns = list(roles)
    if isinstance(controls, Mapping):
        marked = rows_matching(columns, controls)[samples.rows]
        if not marked.any():
            raise InputError(f"{columns[0].file} has no row with {dict(controls)}. Correct `controls`.")
    elif controls is not None:
        marked = sample_mask(controls, index)
    elif marks := [read_doses(column) > 0 for column in columns if roles[column] == "control"]:
        marked = np.any(marks, axis=0)[samples.rows]
    else:
        return None
    return pd.Series(marked, index)


def _doubts(experiment: Experiment) -> Iterator[str]:
    """Notes of what was read, but looks like a slip."""
    if experiment.scale == "log" and (odd := large_among_ratios(experiment.values)):
        yield f"Beside log ratios, the values of {listed(odd)} are large. `roles` can set aside what is no protein."
    if dates := list(filter(_DATE.match, experiment.values)):
        yield f"Some proteins' names are dates, as Excel makes of SEPT2 or Oct-4: {listed(dates)}."
    matched = match_names(experiment.aliases.values(), experiment.roles)
    if idle := [name for name in experiment.aliases.values() if name not in matched]:
        yield f"`aliases` maps to {listed(idle)}, which the data lack. Its keys are the prior's names."
