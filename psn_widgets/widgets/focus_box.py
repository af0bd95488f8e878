"""The neighbourhood filter."""

from collections.abc import Iterable

import traitlets
from ipywidgets import Combobox, Dropdown

from ..core.names import name_key, protein_of
from ..plots.scene import Focus
from .card import Card, set_class

_MOST_SUGGESTIONS = 3000


class FocusBox(Card):
    """`chosen` is the node whose name has been typed, with the number of steps around it, or None."""

    chosen = traitlets.Instance(Focus, allow_none=True)

    def __init__(self) -> None:
        super().__init__("psn-focus")
        self._nodes: dict[str, str] = {}
        self.name = Combobox(description="Focus", placeholder="on a protein", tooltip="Show only a node's neighbours")
        self.steps = Dropdown(options={"1 step": 1, "2 steps": 2, "3 steps": 3}, description="within")
        self.arrange(self.name, self.steps)
        for control in (self.name, self.steps):
            control.observe(self._changed, "value")
        self._changed()

    def offer(self, nodes: Iterable[str]) -> None:
        names = list(dict.fromkeys(nodes))
        # A node is drawn under its protein's name, which therefore stands for that protein's first site.
        proteins = {name_key(protein_of(name)): name for name in reversed(names)}
        self._nodes = proteins | {name_key(name): name for name in names} | {name: name for name in names}
        self.name.options, self.name.value = sorted(names[:_MOST_SUGGESTIONS]), ""

    def _changed(self, _change: object = None) -> None:
        node = self._nodes.get(self.name.value) or self._nodes.get(name_key(self.name.value))
        self.chosen = Focus(node, self.steps.value) if node else None
        set_class(self.steps, "psn-hidden", not node)
