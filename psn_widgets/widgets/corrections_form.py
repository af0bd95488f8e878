"""Where a user corrects what was understood of their file."""

from collections.abc import Callable, Mapping, Sequence

from ..core import COLUMN_ROLES, Study
from ..io.targets import listed_names
from ..loading.draft import Draft, Heading
from .assets import asset, render
from .markup import Markup

_MOST_COLUMNS, _MOST_NAMES, _MOST_SUGGESTIONS = 40, 200, 3000
_SCALES = {"": "As guessed", "raw": "Raw intensities", "log": "Logged or normalized", "states": "0/1 states"}


class CorrectionsForm(Markup):
    """Roles, controls, targets, aliases and the scale. `on_change` gets a function that corrects a draft."""

    _css = asset("files.css")

    def __init__(self, on_change: Callable[[Callable[[Draft], Draft]], None]) -> None:
        super().__init__(on_action=lambda action, value: on_change(lambda draft: self._apply(draft, action, value)))
        self._headings: Sequence[Heading] = ()
        self._revealed: set[str] = set()
        self._targets: Mapping[str, Sequence[str]] = {}
        self._aliases: Mapping[str, Sequence[str]] = {}

    def show(self, draft: Draft, headings: Sequence[Heading], study: Study | None) -> None:
        """Without a study, the targets and aliases of the last one stay, since one of them may be the mistake."""
        if headings is not self._headings:
            self._headings, self._revealed, self._targets, self._aliases = headings, set(), {}, {}
        if study:
            self._targets = {drug: study.experiment.targets.get(drug, ()) for drug in study.experiment.inhibitors}
            self._aliases = dict(list(draft.aliases(study).items())[:_MOST_NAMES])
        self._targets = {**self._targets, **draft.corrections.get("targets", {})}
        self.html = render(
            "corrections.html",
            draft=draft,
            headings=headings,
            shown=self._shown(draft),
            targets=self._targets,
            aliases=self._aliases,
            proteins=list(study.experiment.values)[:_MOST_SUGGESTIONS] if study else [],
            prior_names=sorted(study.prior or ())[:_MOST_SUGGESTIONS] if study and self._aliases else [],
            all_roles=COLUMN_ROLES,
            scales=_SCALES,
            form=self.model_id,
        )

    def _shown(self, draft: Draft) -> set[str]:
        """The columns that get a row. In a wide file most readouts do not, until they are asked for."""
        ranked = sorted(self._headings, key=lambda heading: (heading.guess == "measurement", heading.guess == "time"))
        return {*(each.header for each in ranked[:_MOST_COLUMNS]), *self._revealed, *draft.corrections.get("roles", ())}

    def _apply(self, draft: Draft, action: str, value: str) -> Draft:
        """A field's action ends in its row's number, since names do not all survive a trip through HTML."""
        names = listed_names(value)
        match action.split():
            case ["role", row]:
                return draft.with_role(self._headings[int(row)], value)
            case ["control", row]:
                heading = self._headings[int(row)]
                return draft.with_entry("controls", heading.header, heading.values[int(value)] if value else None)
            case ["target", row]:
                return draft.with_entry("targets", list(self._targets)[int(row)], names)
            case ["alias", row]:
                return draft.with_aliases(list(self._aliases)[int(row)], names)
            case ["scale"]:
                return draft.corrected("scale", value)
            case ["reveal"]:
                self._revealed.add(self._headings[int(value)].header)
                return draft
        return draft.uncorrected()
