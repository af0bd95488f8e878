"""HTML whose buttons and menus call Python."""

from collections.abc import Callable
from typing import Any, Literal

from anywidget import AnyWidget
from traitlets import Unicode

from .assets import asset


class Markup(AnyWidget):
    """Shows `html`, which must be escaped already, and keeps the keyboard's focus when that changes.

    Using an element that has a `data-action` calls `on_action` with that action and the element's `value`.
    """

    _esm = asset("markup.js")
    html = Unicode().tag(sync=True)

    def __init__(self, html: str = "", on_action: Callable[[str, str], object] | None = None) -> None:
        super().__init__(html=html)
        self._on_action = on_action
        self.add_class("psn-markup")
        self.on_msg(self._act)

    def reveal(self, block: Literal["start", "nearest"] = "nearest") -> None:
        """Scroll the page until this is at its top, or only as far as it takes to see it."""
        self.send({"block": block})

    def _act(self, _widget: object, message: dict[str, Any], _buffers: object) -> None:
        if self._on_action:
            self._on_action(message["action"], message["value"])
