"""From the user's files to a running analysis."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path

import traitlets
from ipywidgets import Button, Widget

from ..analysis import analyze
from ..core import InputError, Study
from ..core.summary import listed
from ..export import open_analysis
from ..io import File
from ..loading.draft import Draft, Heading, Slot
from .assets import render
from .card import box, set_class
from .corrections_form import CorrectionsForm
from .file_slot import FileSlot
from .folder_files import folder_files
from .markup import Markup
from .panel import Panel

_TABLES = (".csv", ".tsv", ".txt", ".xlsx")
_SLOTS: dict[Slot, tuple[str, str, Sequence[str]]] = {
    "data": ("Measurements", "wide, long or MIDAS", _TABLES),
    "prior": ("Prior network", "optional", (".sif", ".graphml", ".xml", ".cyjs", ".json", *_TABLES)),
    "test": ("Test set", "optional", _TABLES),
}


class LoadPanel(Panel):
    """Reads files as they are chosen and corrected, and runs them in its Explorer or, alone, into `analysis`.

    Attributes:
        study: what the files and corrections give; None while they give an error.
    """

    study = traitlets.Instance(Study, allow_none=True)
    follows = ()

    def build(self) -> Sequence[Widget]:
        self.draft = Draft()
        self._read: Draft | None = None
        self._headings: tuple[object, list[Heading]] = (None, [])
        self._slots = {
            slot: FileSlot(*about, partial(self.choose, slot), partial(self._choose_sheet, slot))
            for slot, about in _SLOTS.items()
        }
        self._saved = FileSlot("Saved analysis", "in place of the above", (".psn",), self.reopen)
        self._summary, self._form, self._status = Markup(), CorrectionsForm(self.correct), Markup()
        self.button = Button(description="Run", button_style="primary")
        self.button.on_click(lambda _: self.start())
        self._footer = box([self.button, self._status], "psn-row", "psn-hidden")
        self.observe(self._offer_files, "visible")
        self.message.observe(self._reveal_error, "html")
        self._offer_files()
        slots = box([*self._slots.values(), self._saved], "psn-slots")
        return [slots, self._footer, self.message, box([self._summary, self._form], "psn-reading")]

    def choose(self, slot: Slot, file: File | Path | None) -> None:
        """Take a file as the `data`, the `prior` or the `test` set. None empties the slot."""
        if file and file.name.lower().endswith(".psn"):
            self.reopen(file)
        else:
            self._saved.show(None)
            self._slots[slot].show(file)
            self.correct(lambda draft: draft.with_file(slot, file))

    def correct(self, change: Callable[[Draft], Draft]) -> None:
        self.draft = change(self.draft)
        self.run(partial(self._read_draft, self.draft))

    def start(self) -> None:
        self.run(partial(self._start, self.draft))

    def reopen(self, file: File | Path | None) -> None:
        """Carry on from a saved analysis."""
        self._saved.show(None)
        if file:
            self.run(partial(self._open, file))

    def _choose_sheet(self, slot: Slot, sheet: str | None) -> None:
        self.correct(lambda draft: draft.with_sheet(slot, sheet))

    def _offer_files(self, _change: object = None) -> None:
        if self.visible:
            paths = folder_files()
            for slot in (*self._slots.values(), self._saved):
                slot.offer(paths)

    def _open(self, file: File | Path) -> None:
        analysis = open_analysis(file)
        self._saved.show(file)
        if self.host:
            self.host.load(analysis)
        else:
            self.analysis = analysis

    def _start(self, draft: Draft) -> None:
        # A file in the folder may have been edited since it was read.
        is_fixed = all(isinstance(file, File) for file in draft.files.values())
        if not (self.study and is_fixed and self._read is draft):
            self._read_draft(draft)
        if self.study and self.host:
            before = self.host.settings.edits if self.host.study.name == self.study.name else {}
            self.host.resume(self.study)
            lost = listed([" → ".join(arc) for arc in before if arc not in self.host.settings.edits])
            self._say("The result appears above." + f" These edits no longer fit the data: {lost}." * bool(lost))
        elif self.study:
            self._say("Inferring…")
            try:
                self.analysis = analyze(self.study, progress=self._acting.checkpoint)
            finally:
                self._say("")

    def _read_draft(self, draft: Draft) -> None:
        study, has_data = None, "data" in draft.files
        set_class(self._footer, "psn-hidden", not has_data)
        self._say("Reading…")
        try:
            self._show_sheets(draft)
            study = draft.study() if has_data else None
        finally:
            self.study, self._read = study, draft
            self._summary.html = study.experiment.summary_html(study.prior) if study else ""
            self._form.show(draft, self._headings_of(draft), study)
            self._say("Check what was understood, then run." if study else "Mend the error below, then run.")

    def _show_sheets(self, draft: Draft) -> None:
        for slot, widget in self._slots.items():
            widget.show(draft.files.get(slot), draft.sheets(slot), draft.sheet(slot))

    def _headings_of(self, draft: Draft) -> list[Heading]:
        """Kept while the file stays the same. The study's error says why a file has none."""
        file = draft.files.get("data")
        key = file, draft.sheet("data"), isinstance(file, Path) and file.exists() and file.stat().st_mtime_ns
        if key != self._headings[0]:
            self._headings = key, []
            with suppress(InputError):
                self._headings = key, draft.headings() if file else []
        return self._headings[1]

    def _reveal_error(self, _change: object) -> None:
        if self.message.error:
            self.message.reveal()

    def _say(self, status: str) -> None:
        self._status.html = render("load_status.html", status=status)
