"""Files and corrections that have yet to become a study."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, Literal

from ..core import ColumnRole, Experiment, Study
from ..core.summary import unmatched_names
from ..io import File, guess_roles, read_source, sheet_names
from ..io.cells import to_text
from ..io.headers import SETTINGS_HEADER
from ..io.roles import MEASUREMENTS
from ..io.sources import read_table
from .study_files import read_study

Slot = Literal["data", "prior", "test"]

_SHEET_KEYWORDS: dict[Slot, str] = {"data": "sheet", "prior": "prior_sheet", "test": "test_sheet"}
_MOST_VALUES = 60


@dataclass(frozen=True)
class Heading:
    """A column of the measurements' file: its guessed role, and its first distinct values."""

    header: str
    guess: ColumnRole
    values: tuple[str, ...]

    @property
    def has_few_values(self) -> bool:
        return len(self.values) <= _MOST_VALUES


@dataclass(frozen=True, eq=False)
class Draft:
    """`corrections` holds keywords of `read_study`. Every change gives a new draft."""

    files: Mapping[Slot, File | Path] = field(default_factory=dict)
    corrections: Mapping[str, Any] = field(default_factory=dict)

    def with_file(self, slot: Slot, file: File | Path | None) -> Draft:
        """A file that comes again under its name has been mended, and keeps its corrections."""
        files = {other: kept for other, kept in self.files.items() if other != slot} | ({slot: file} if file else {})
        draft = replace(self, files=files)
        if file and slot in self.files and file.name == self.files[slot].name:
            return draft
        draft = draft.with_sheet(slot, None)
        return draft.corrected("aliases", None) if slot == "prior" else draft

    def with_sheet(self, slot: Slot, sheet: str | None) -> Draft:
        return (self.uncorrected() if slot == "data" else self).corrected(_SHEET_KEYWORDS[slot], sheet)

    def corrected(self, keyword: str, value: object) -> Draft:
        """With a value for a keyword; an empty one takes the correction back."""
        changed = {**self.corrections, keyword: value}
        return replace(self, corrections={name: kept for name, kept in changed.items() if kept})

    def with_entry(self, keyword: str, name: str, value: object) -> Draft:
        """With one entry of `roles`, `targets` or `controls` changed; None takes it back."""
        entries = {**self.corrections.get(keyword, {}), name: value}
        return self.corrected(keyword, {key: kept for key, kept in entries.items() if kept is not None})

    def with_role(self, heading: Heading, role: str) -> Draft:
        return self.with_entry("roles", heading.header, None if role == heading.guess else role)

    def with_aliases(self, name: str, in_prior: list[str]) -> Draft:
        """With what the prior calls one of the data's names."""
        others = {alias: own for alias, own in self.corrections.get("aliases", {}).items() if own != name}
        return self.corrected("aliases", others | dict.fromkeys(in_prior, name))

    def uncorrected(self) -> Draft:
        sheets = {name: sheet for name, sheet in self.corrections.items() if name in _SHEET_KEYWORDS.values()}
        return replace(self, corrections=sheets)

    @property
    def is_corrected(self) -> bool:
        return self.corrections != self.uncorrected().corrections

    def sheet(self, slot: Slot) -> str | None:
        return self.corrections.get(_SHEET_KEYWORDS[slot])

    def sheets(self, slot: Slot) -> list[str]:
        return sheet_names(self.files[slot]) if slot in self.files else []

    def headings(self) -> list[Heading]:
        """The measurements' columns, even if they cannot be read in their present roles."""
        file, sheet = read_source(self.files["data"]), self.sheet("data")
        guesses = guess_roles(file, sheet=sheet)
        columns = {column.header: column for column in read_table(file, MEASUREMENTS, None, sheet).columns()}
        return [
            Heading(header, guesses[header], tuple(map(to_text, column.distinct()[1][: _MOST_VALUES + 1])))
            for header, column in columns.items()
            if header != SETTINGS_HEADER
        ]

    def study(self) -> Study:
        files = self.files
        return read_study(files["data"], files.get("prior"), test=files.get("test"), **self.corrections)

    def aliases(self, study: Study) -> dict[str, list[str]]:
        """What the prior is said to call each name that it would otherwise lack."""
        given, experiment = self.corrections.get("aliases", {}), study.experiment
        lacking = [] if study.prior is None else unmatched_names(_without_aliases(experiment, given), study.prior)
        return {name: [alias for alias, own in given.items() if own == name] for name in lacking}


def _without_aliases(experiment: Experiment, unwanted: Mapping[str, str]) -> Experiment:
    return replace(
        experiment, aliases={alias: own for alias, own in experiment.aliases.items() if alias not in unwanted}
    )
