"""The base of every widget that shows something about an analysis."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import TYPE_CHECKING, Any, ClassVar

import traitlets
from ipywidgets import Widget

from ..analysis import Analysis
from ..core import InputError
from .card import Card, box, set_class
from .message import Message
from .worker import Worker

if TYPE_CHECKING:
    from .explorer import Explorer

_SETTLING_SECONDS = 0.25


class Panel(Card):
    """Works alone when given an analysis, and follows an Explorer when it is one of its parts.

    A subclass makes its widgets in `build` and fills them in `refresh`, which runs off the main thread and only
    while the panel can be seen. Errors appear inside the panel.

    Attributes:
        selection: a node's name, an edge as (source, target), or None. Setting it selects that everywhere.
        host: the Explorer, if there is one.
        follows: the traits whose changes call for a refresh.
        shows_crowd: whether to refresh again when the Explorer has gathered the crowd.
    """

    analysis = traitlets.Instance(Analysis, allow_none=True)
    selection = traitlets.Any(None)
    visible = traitlets.Bool(True)
    follows: ClassVar[tuple[str, ...]] = ("analysis", "theme")
    shows_crowd: ClassVar[bool] = False

    def __init__(self, analysis: Analysis | None = None, *, host: "Explorer | None" = None) -> None:
        super().__init__("psn-panel")
        self.host = host
        if host:  # The browser would report the theme only after the first drawing.
            self._page.theme = host.theme
        self.message = Message()
        self._refreshing, self._refining, self._acting = (Worker(self.message.show) for _ in range(3))
        self._out_of_date = False
        self._marker = box([], "psn-hidden")
        parts = self.build()
        self.arrange(self._marker, *(parts if self.message in parts else [self.message, *parts]))
        for name in self.follows:
            self.observe(self.request_refresh, name)
        self.observe(self._catch_up, "visible")
        self.analysis = analysis

    def build(self) -> Sequence[Widget]:
        """Make the panel's widgets, once. Errors appear above them, unless `self.message` is among them."""
        raise NotImplementedError

    def refresh(self, analysis: Analysis) -> None:
        """Bring the widgets up to date. Pass `self.checkpoint` as `progress` to anything slow."""

    def refine(self, analysis: Analysis) -> None:
        """Add what is too slow to follow a slider. It runs once the sliders rest, and never holds up `refresh`."""

    def request_refresh(self, _change: object = None) -> None:
        self._out_of_date = True
        self._catch_up()

    def checkpoint(self, stage: str = "", fraction: float = 0.0) -> None:
        """End a `refresh` that a newer one has replaced."""
        self._refreshing.checkpoint()

    def run(self, action: Callable[[], None]) -> None:
        """Do what a button asks for off the main thread, and show any error."""
        self.message.clear()
        self._acting.submit(action)

    def change(self, **settings: Any) -> None:
        """Change settings in the Explorer, or in this panel's own analysis."""
        if self.host:
            self.host.change(**settings)
        elif analysis := self.analysis:
            self.run(lambda: self.set_trait("analysis", analysis.with_settings(**settings)))

    @property
    def workers(self) -> list[Worker]:
        return [self._acting, self._refreshing, self._refining]

    def wait(self, timeout: float | None = None) -> None:
        """Block until the panel is up to date."""
        for worker in self.workers:
            worker.wait(timeout)

    def awaited(self) -> Analysis:
        """The analysis that was asked for, which `analysis` may be older than. This blocks until it is there."""
        if self.host:
            return self.host.awaited()
        self._acting.wait()
        if self.analysis is None:
            raise InputError("There is no result yet. Give this panel an analysis.")
        return self.analysis

    def close(self) -> None:
        for worker in getattr(self, "workers", ()):
            worker.close()
        super().close()

    def _catch_up(self, _change: object = None) -> None:
        if self._out_of_date and self.visible and self.analysis:
            self._out_of_date = False
            self._refining.cancel()
            self._refreshing.submit(partial(self._refresh, self.analysis))

    def _refresh(self, analysis: Analysis) -> None:
        self.message.clear()
        set_class(self._marker, "psn-busy", True)
        try:
            self.refresh(analysis)
        finally:
            set_class(self._marker, "psn-busy", False)
        self.checkpoint()
        self._refining.submit(partial(self._refine, analysis))

    def _refine(self, analysis: Analysis) -> None:
        if type(self).refine is not Panel.refine:
            self._refining.pause(_SETTLING_SECONDS)
            self.refine(analysis)
