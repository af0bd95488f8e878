"""What an Explorer has been asked for, and how far the work has got."""

import threading
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

import traitlets

from ..analysis import Analysis, Settings, analyze
from ..analysis.settings import EDITS
from ..core import InputError, Study
from ..inference import Inference
from .worker import Worker

_UNDOABLE = ("start", *EDITS)


@dataclass(frozen=True)
class Step:
    """The stage that is running, and the share of the whole job that is done."""

    stage: str
    fraction: float = 0.0


class Session(traitlets.HasTraits):
    """Keeps `analysis` in step with `study` and `settings`, inferring in the background when it has to.

    Attributes:
        analysis: the last complete inference, under the latest of the settings that come after inference.
        preview: a provisional analysis, while the search is running.
        step: None when nothing is running.
    """

    study = traitlets.Instance(Study)
    settings = traitlets.Instance(Settings, ())
    analysis = traitlets.Instance(Analysis, allow_none=True)
    preview = traitlets.Instance(Analysis, allow_none=True)
    step = traitlets.Instance(Step, allow_none=True)
    error = traitlets.Instance(Exception, allow_none=True)

    def __init__(self, before_inference: Callable[[], None]) -> None:
        super().__init__()
        self.worker = Worker(self._fail)
        self._before_inference = before_inference
        self._lock = threading.RLock()
        self._history: list[Settings] = []
        self._left: dict[str, tuple[Settings, list[Settings]]] = {}  # By a study's name, as the menu lists them.

    @property
    def is_current(self) -> bool:
        done = self.analysis
        return bool(
            done and done.study is self.study and done.settings.inference_options == self.settings.inference_options
        )

    @property
    def can_undo(self) -> bool:
        return bool(self._history)

    def finished(self) -> Analysis:
        """The analysis that was asked for, so that a script never takes an older one for it."""
        with self._lock:
            if self.error:
                raise self.error
            if not (self.analysis and self.is_current):
                raise InputError("The run did not finish. Press Run in the Explorer.")
            return self.analysis

    def awaited(self) -> Analysis:
        """The same for a button, which waits through any number of runs, and leaves the error's words to the banner."""
        # A study that failed has given way to the last good one, which can be saved if it was asked for since.
        was_running = self.step is not None
        while True:
            self.worker.wait()
            with self._lock:
                if self.worker.busy:
                    continue
                if self.error and (was_running or not self.is_current):
                    raise InputError("No file was made, because the run failed. The reason is at the Explorer's top.")
                if not (self.analysis and self.is_current):
                    raise InputError("No file was made, because the run was cancelled. Press Run, then try again.")
                return self.analysis

    def open(
        self, study: Study, settings: Settings, analysis: Analysis | None = None, history: Sequence[Settings] = ()
    ) -> None:
        with self._lock:
            if self.trait_has_value("study"):
                self._left[self.study.name] = self.settings, self._history
            self._history = list(history)
            with self.hold_trait_notifications():
                self.study, self.settings, self.analysis = study, settings, analysis or self.analysis
                self.preview = None
            self.run()

    def reopen(self, analysis: Analysis) -> None:
        """Open an analysis. Undo leads back to the edits that the last study of its name had."""
        with self._lock:
            study, settings = analysis.study, analysis.settings.matched_to(analysis.study)
            earlier, history = self._last_of(study)
            is_lost = _undoable(earlier) not in (_undoable(settings), _undoable(Settings()))
            self.open(study, settings, analysis, [step.fitted_to(study) for step in history + [earlier] * is_lost])

    def resume(self, study: Study) -> None:
        """Open a study with the edits, and their Undo, that the last study of its name had."""
        with self._lock:
            earlier, history = self._last_of(study)
            settings = self.settings.for_another_study(earlier).fitted_to(study)
            self.open(study, settings, history=[step.fitted_to(study) for step in history])

    def fetch(self, load: Callable[[], Study]) -> None:
        """Resume a study that may have to be downloaded first."""

        def job() -> None:
            study = load()
            with self._lock:
                self.worker.checkpoint()
                self.resume(study)

        with self._lock:
            self.error, self.step = None, Step("Loading the study")
            self.worker.submit(job)

    def change(self, **changes: Any) -> None:
        with self._lock:
            settings = self.settings.changed(**changes).matched_to(self.study)
            if _undoable(settings) != _undoable(self.settings):
                self._history.append(self.settings)
            self._adopt(settings)

    def undo(self) -> None:
        with self._lock:
            if self._history:
                self._adopt(self.settings.changed(**_undoable(self._history.pop())))

    def run(self) -> None:
        """Start whatever inference the study and the settings call for, in place of any that is running."""
        with self._lock:
            self.worker.cancel()
            self.error, self.preview = None, None
            self._follow_settings()
            self.step = None if self.is_current else Step("Starting")
            if self.step:
                self.worker.submit(partial(self._infer, self.study, self.settings))

    def cancel(self) -> None:
        with self._lock:
            self.worker.cancel()
            self.preview, self.step = None, None

    def _last_of(self, study: Study) -> tuple[Settings, list[Settings]]:
        known = self._left | {self.study.name: (self.settings, self._history)}
        return known.get(study.name, (Settings(), []))

    def _adopt(self, settings: Settings) -> None:
        must_infer = settings.inference_options != self.settings.inference_options
        self.settings = settings
        if must_infer:
            self.run()
        else:
            self._follow_settings()
            if self.is_current:
                self.error = None

    def _follow_settings(self) -> None:
        for name in ("analysis", "preview"):
            old = getattr(self, name)
            if old and old.study is self.study and (new := self.settings.after(old.settings)) != old.settings:
                setattr(self, name, Analysis(old.study, new, old.inference))

    def _infer(self, study: Study, settings: Settings) -> None:
        self._before_inference()
        done = analyze(study, progress=self._report, preview=self._show_preview, **vars(settings))
        with self._lock:
            self.worker.checkpoint()
            with self.hold_trait_notifications():
                self.analysis, self.preview = Analysis(study, self.settings, done.inference), None
            self.step = None

    def _report(self, stage: str, fraction: float) -> None:
        with self._lock:
            self.worker.checkpoint()
            # Coarse steps keep the messages to the browser few.
            self.step = Step(stage, round(fraction * 20) / 20)

    def _show_preview(self, inference: Inference) -> None:
        with self._lock:
            self.worker.checkpoint()
            self.preview = Analysis(self.study, self.settings, inference)

    def _fail(self, error: Exception) -> None:
        """A study that cannot be analysed gives way to the last one that could."""
        with self._lock:
            # Required edges may be the cause, and can be undone only while their study is open.
            if (last := self.analysis) and last.study is not self.study and not self.settings.required:
                _, history = self._left[last.study.name]
                self.open(last.study, last.settings, history=history)
            with self.hold_trait_notifications():
                self.preview, self.error, self.step = None, error, None


def _undoable(settings: Settings) -> dict[str, Any]:
    return {name: getattr(settings, name) for name in _UNDOABLE}
