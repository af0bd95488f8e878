"""The whole job in one widget."""

import threading
from typing import Any

import traitlets

from .. import datasets
from ..analysis import Analysis, Edit, Settings, full_prior
from ..core import Arc, InputError, Study
from ..inference import Inference
from ..plots.drawing import Colouring, Drawing
from ..plots.scene import Scene
from .assets import render
from .card import Card, box, set_class, styled
from .controls import Controls
from .director import Director
from .edit_bar import EditBar
from .inspector import Inspector
from .markup import Markup
from .message import Message
from .panel import Panel
from .scoreboard import Scoreboard
from .snapshot import with_picture
from .status_bar import StatusBar
from .study_menu import StudyMenu
from .tabs import Tabs

_SLIDERS = ("threshold", "alpha", "iterations", "cost_per_edge", "min_teams")
_SECONDS_TO_WAIT_FOR_THE_PRIOR = 2


class Explorer(Card):
    """Infers, scores and merges a study's networks in the background, and follows its sliders.

    Args:
        study: a `Study`, or an `Analysis` to carry on from. The default is a simulated study.
        settings: any fields of `Settings`.

    Attributes:
        threshold, alpha, iterations, cost_per_edge, min_teams: the sliders; see `Settings`.
        selection: a node's name, an edge as (source, target), or None.
    """

    threshold = traitlets.Any()
    alpha = traitlets.Any()
    iterations = traitlets.Any()
    cost_per_edge = traitlets.Any()
    min_teams = traitlets.Any()
    selection = traitlets.Any(None)

    def __init__(self, study: Study | Analysis | None = None, **settings: Any) -> None:
        study = datasets.simulated() if study is None else study
        opening = _opening(study, Settings(), settings)
        super().__init__("psn-explorer")
        self._mirroring = threading.local()
        self._refused: Arc | None = None
        self.message = Message()
        self._director = Director(self.message.show)
        self._session, self.board = self._director.session, self._director.board
        self._menu = StudyMenu(self._session.fetch, lambda: self.tabs.reveal("Load"))
        self._about = styled(Markup(), "psn-row")
        self.controls, self.status = Controls(self.change), StatusBar(self._session)
        self.scoreboard, self.inspector, self.tabs = self._adopt(Scoreboard), self._adopt(Inspector), Tabs(self._adopt)
        header = box([self._menu, self._about, self.board.focus_box, self.status], "psn-header")
        side = box([EditBar(self._session), self.inspector], "psn-side")
        self.arrange(
            header, self.message, self.controls, self.scoreboard, box([self.board, side, self.tabs], "psn-grid")
        )
        self._connect()
        self._session.open(*opening)

    @property
    def study(self) -> Study:
        return self._session.study

    @property
    def settings(self) -> Settings:
        """What has been asked for, which the analysis may not have caught up with."""
        return self._session.settings

    @property
    def analysis(self) -> Analysis | None:
        """The last complete analysis, which is the one on screen; None before the first. Call `wait` first."""
        return self._session.analysis

    @property
    def result(self) -> Inference:
        """The inference for the current study and settings. This waits for it, and raises what `wait` would."""
        self._session.worker.wait()
        return self._session.finished().inference

    @property
    def error(self) -> Exception | None:
        """The error that is on show, if any."""
        return self.message.error

    @property
    def scene(self) -> Scene | None:
        return self.board.scene

    @property
    def overview(self) -> Scene | None:
        """The scene as it is without a focus."""
        return self.board.overview

    def wait(self, timeout: float | None = None, *, check: bool = True) -> None:
        """Block until everything in view is up to date. With `check`, a run that failed or was cancelled raises."""
        self._director.wait(timeout)
        if check:
            self._session.finished()

    def awaited(self) -> Analysis:
        """What a download button saves. It waits for the run and its drawing, but not for the crowd or the tabs."""
        analysis = self._session.awaited()
        self._director.wait_for_drawing()
        return analysis

    def cancel(self) -> None:
        self._session.cancel()

    def load(self, study: Study | Analysis) -> None:
        """Turn to another study, with the same sliders, or to an analysis, with its own."""
        if isinstance(study, Analysis):
            self._session.reopen(study)
        else:
            self._session.open(*_opening(study, self.settings.for_another_study(), {}))

    def resume(self, study: Study) -> None:
        """Turn to a study as the menu does: with the edits that still apply from the last study of its name."""
        self._session.resume(study)

    def change(self, **settings: Any) -> None:
        """Change any fields of `Settings`."""
        self._session.change(**settings)

    def edit(self, arc: Arc, edit: Edit | None) -> None:
        """Mark an edge as `required`, `forbidden`, `added` or `removed`. None takes its edit back."""
        self.change(**vars(self.settings.edited(arc, edit)))

    def undo(self) -> None:
        self._session.undo()

    def open_tab(self, title: str) -> Panel:
        return self.tabs.show(title)

    def colour_nodes(self, colouring: Colouring | None) -> None:
        """Fill the nodes of the user's network by value, or by role again."""
        self.board.colouring = colouring

    def drawings(self) -> dict[str, Drawing]:
        """The `prior`, `network` and `composite` as they are on screen, for `plots.plot_networks`."""
        return {name: drawing for name, view in self.board.views.items() if (drawing := view.shown)}

    def close(self) -> None:
        if hasattr(self, "_director"):
            self._director.close()
        super().close()

    def __repr__(self) -> str:
        return f"<Explorer of {self.study.name}>"

    def _repr_mimebundle_(self, **options: Any) -> dict[str, Any]:
        self._director.wait_for_drawing(_SECONDS_TO_WAIT_FOR_THE_PRIOR)
        drawings = self.drawings()
        ready = [drawing for name, drawing in drawings.items() if drawing.edges or name == "prior"]
        return with_picture(super()._repr_mimebundle_(**options), ready)

    def _connect(self) -> None:
        session = self._session
        session.observe(self._show_study, ["study", "error"])
        session.observe(self._show_settings, ["study", "settings"])
        session.observe(self._show_state, ["step", "analysis", "preview"])
        traitlets.link((self, "selection"), (self.board, "selection"))
        self.observe(self._slid, _SLIDERS)
        self.board.observe(self._forget_refusal, ["selection", "enlarged", "shows_full_prior"])
        self.tabs.observe(self._forget_refusal, "title")
        for view in self.board.views.values():
            view.on_connect(self._connect_nodes)
            view.observe(self._forget_refusal, "hidden_kinds")

    def _adopt(self, kind: type[Panel]) -> Panel:
        panel = kind(host=self)
        traitlets.link((self, "selection"), (panel, "selection"))
        self._director.add(panel)
        return panel

    def _show_study(self, _change: object) -> None:
        self._menu.show(self.study)
        self._about.html = render("study.html", study=self.study)
        self.tabs.offer(self.study)
        self._show_error()

    def _show_error(self) -> None:
        self._refused = None
        if error := self._session.error:
            self.message.show(error)
        else:
            self.message.clear()

    def _show_settings(self, _change: object) -> None:
        self.controls.show(self.study, self.settings)
        self._show_error()
        self._mirroring.active = True
        for name in _SLIDERS:
            setattr(self, name, self.settings.resolved(self.study, name))
        self._mirroring.active = False

    def _show_state(self, _change: object) -> None:
        set_class(self, "psn-stale", not self._session.is_current)
        if not self._session.step:
            self._menu.show(self.study)

    @traitlets.validate(*_SLIDERS)
    def _check_slider(self, proposal: dict[str, Any]) -> object:
        name = proposal["trait"].name
        return self.settings.changed(**{name: proposal["value"]}).resolved(self.study, name)

    def _slid(self, change: dict[str, Any]) -> None:
        if not getattr(self._mirroring, "active", False):
            self.change(**{change["name"]: change["new"]})

    @traitlets.validate("selection")
    def _check_selection(self, proposal: dict[str, Any]) -> object:
        value = proposal["value"]
        if value is None:
            return None
        is_edge = isinstance(value, tuple | list) and len(value) == 2
        # The panels show the last study until the next one is analysed.
        studies = [self.study, *([self.analysis.study] if self.analysis else [])]
        for name in value if is_edge else [value]:
            if not any(str(name) in study.experiment.roles or name in full_prior(study) for study in studies):
                raise InputError(f"{name!r} is no node. A selection is a node's name, (source, target) or None.")
        return tuple(value) if is_edge else value

    def _connect_nodes(self, arc: Arc) -> None:
        try:
            self.edit(arc, "added")
        except InputError as error:
            self._refused = arc
            self.message.show(error)

    def _forget_refusal(self, change: dict[str, Any]) -> None:
        # The click that was refused goes on to select its node.
        if self._refused and change["new"] != self._refused[1]:
            self._show_error()


def _opening(
    source: Study | Analysis, settings: Settings, changes: dict[str, Any]
) -> tuple[Study, Settings, Analysis | None]:
    """The arguments of `Session.open`, checked before any widget is made."""
    opening = (source.study, source.settings, source) if isinstance(source, Analysis) else (source, settings, None)
    study, settings = opening[0], opening[1].changed(**changes)
    return study, settings.matched_to(study), opening[2]
