"""One interactive network, with its title and legend."""

import threading
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from typing import Any

import networkx as nx
import traitlets
from ipywidgets import CallbackDispatcher, Widget

from ..core import Arc, Role
from ..plots.drawing import Drawing, draw
from ..plots.palette import EDGE_MARKS, NODE_MARKS, PALETTES, SIGN_MEANINGS
from .assets import render
from .canvas import Canvas
from .card import Card, box, close_widget, styled
from .markup import Markup
from .navigator import Navigator
from .snapshot import with_picture


class NetworkView(Card):
    """Shows a networkx graph or a `plots.Drawing`. Nodes can be dragged, and nodes and edges selected.

    Attributes:
        drawing: what is shown. It follows the nodes as they are dragged.
        selection: a node's name, an edge as (source, target), or None.
        hidden_kinds: the kinds of edge that are switched off in the legend.
    """

    drawing = traitlets.Instance(Drawing, allow_none=True)
    selection = traitlets.Any(None)
    hidden_kinds = traitlets.Any(frozenset())

    def __init__(
        self,
        network: nx.DiGraph | Drawing | None = None,
        roles: Mapping[str, Role] | None = None,
        *,
        tools: Sequence[Widget] = (),
    ) -> None:
        super().__init__("psn-view")
        self.canvas: Canvas | None = None
        self._lock = threading.RLock()
        self._drag_handlers, self._connect_handlers = CallbackDispatcher(), CallbackDispatcher()
        self._navigator = styled(Navigator(), "psn-navigator")
        self._navigator.on_msg(self._navigated)
        self._stage = box([self._navigator], "psn-stage")
        self._frame = styled(Markup(on_action=self._toggle_kind), "psn-frame")
        self.arrange(self._frame, box(tools, "psn-tools"), self._stage)
        self.observe(self._paint, ["drawing", "selection", "theme", "hidden_kinds"])
        self.drawing = draw(network, roles) if isinstance(network, nx.DiGraph) else network

    @property
    def shown(self) -> Drawing | None:
        """The drawing, less the kinds of edge that are switched off."""
        drawing = self.drawing
        return drawing and drawing.without(*self.hidden_kinds)

    def on_drag(self, handler: Callable[[str, float, float], None]) -> None:
        """Call `handler(node, x, y)` when a node is dropped."""
        self._drag_handlers.register_callback(handler)

    def on_connect(self, handler: Callable[[Arc], None]) -> None:
        """Call `handler((selected node, clicked node))` on a click with Shift."""
        self._connect_handlers.register_callback(handler)

    def reserve(self, arcs: Sequence[Arc]) -> None:
        """Prepare edges that later drawings are likely to have."""
        with self._lock:
            if self.canvas and self.comm:
                self.canvas.reserve(arcs)

    def close(self) -> None:
        with getattr(self, "_lock", threading.Lock()):
            super().close()

    def _repr_mimebundle_(self, **options: Any) -> dict[str, Any]:
        return with_picture(super()._repr_mimebundle_(**options), [self.shown])

    def _paint(self, _change: object = None) -> None:
        with self._lock:
            if self.comm and (drawing := self.shown):
                canvas = self._paint_canvas(drawing)
                with self._navigator.hold_sync():
                    self._navigator.selected = self.selection if isinstance(self.selection, str) else ""
                    self._navigator.hints = {canvas.ids[edge.arc]: edge.hint for edge in drawing.edges}
                state = {"drawing": self.drawing, "hidden": self.hidden_kinds}
                self._frame.html = render(
                    "frame.html", **state, nodes=NODE_MARKS, edges=EDGE_MARKS, signs=SIGN_MEANINGS
                )

    def _paint_canvas(self, drawing: Drawing) -> Canvas:
        old = self.canvas
        canvas = old if old and old.suits(drawing) else Canvas(drawing, self._select, self._dragged)
        canvas.show(drawing, PALETTES[self.theme], self.selection)
        with self._navigator.hold_sync():
            self._navigator.graph_id = canvas.graph.model_id
            self._navigator.extent = dict(zip(("left", "top", "right", "bottom"), drawing.layout.extent, strict=True))
        self.canvas, self._stage.children = canvas, (canvas, self._navigator)
        if old and old is not canvas:
            close_widget(old)
        return canvas

    def _select(self, selection: object) -> None:
        self.selection = selection

    def _dragged(self, node: str, x: float, y: float) -> None:
        if drawing := self.drawing:
            self.drawing = replace(drawing, layout=drawing.layout.moved({node: (x, y)}))
        self._drag_handlers(node, x, y)

    def _toggle_kind(self, _action: str, kind: str) -> None:
        self.hidden_kinds ^= {kind}

    def _navigated(self, _widget: object, message: dict[str, Any], _buffers: object) -> None:
        if message["action"] == "clear":
            self.selection = None
        elif isinstance(self.selection, str) and self.selection != message["node"]:
            self._connect_handlers((self.selection, message["node"]))
