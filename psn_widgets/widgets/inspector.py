"""Why an edge is there, and what to do about it."""

from collections.abc import Sequence
from typing import Any

from ipywidgets import Widget

from ..analysis import Analysis, edge_evidence, node_evidence, state_words
from ..plots.palette import ARROWS, NODE_MARKS, SIGN_MEANINGS
from .assets import render
from .markup import Markup
from .panel import Panel


class Inspector(Panel):
    """The evidence for the selected edge or node, with buttons that edit the network."""

    follows = ("analysis", "selection")
    shows_crowd = True

    def build(self) -> Sequence[Widget]:
        self.add_class("psn-inspector")
        self.page = Markup(render("inspector_help.html"), on_action=self._do)
        return [self.page]

    def refresh(self, analysis: Analysis) -> None:
        selection, roles = self.selection, analysis.study.experiment.roles
        _, state = state_words(analysis)
        shared = {"roles": roles, "state": state, "arrows": ARROWS, "signs": SIGN_MEANINGS, "marks": NODE_MARKS}
        if selection is None:
            self.page.html = render("inspector_help.html")
        elif isinstance(selection, str):
            self.page.html = render("inspector_node.html", node=node_evidence(analysis, selection), **shared)
        else:
            self.page.html = render("inspector_edge.html", edge=edge_evidence(analysis, selection), **shared)

    def _do(self, action: str, value: Any) -> None:
        if action == "node":
            self.selection = value
        elif action == "parent":
            self.selection = (value, self.selection)
        elif action == "child":
            self.selection = (self.selection, value)
        elif value or action != "connect":
            if action == "connect":
                self.selection, value = (self.selection, value), "added"
            if edited := self.host or self.analysis:
                self.change(**vars(edited.settings.edited(self.selection, value or None)))
