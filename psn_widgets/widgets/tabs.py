"""Panels behind a bar of tabs."""

from collections.abc import Callable

import traitlets

from .. import widgets
from ..core import InputError, Study
from .assets import render
from .card import Card, box, set_class
from .markup import Markup
from .panel import Panel
from .tab_list import TABS, Tab


class Tabs(Card):
    """Shows one tab of `TABS` at a time. `adopt` builds its panel from its class, the first time."""

    title = traitlets.Unicode()

    def __init__(self, adopt: Callable[[type[Panel]], Panel]) -> None:
        super().__init__("psn-tabs")
        self.panels: dict[str, Panel] = {}
        self._adopt = adopt
        self._offered: list[Tab] = []
        self._current = TABS[0]
        self._last_in_group: dict[str, str] = {}
        self._bar = Markup(on_action=lambda _, title: self.show(title))
        self._body = box([], "psn-column")
        self.arrange(self._bar, self._body)

    def offer(self, study: Study) -> None:
        self._offered = [tab for tab in TABS if tab.suits(study)]
        self.show((self._current if self._current in self._offered else self._offered[0]).title)

    def show(self, title: str) -> Panel:
        offered = {tab.title: tab for tab in self._offered}
        if title not in offered:
            raise InputError(f"There is no tab {title!r}. The tabs are {', '.join(offered)}.")
        tab = self._current = offered[title]
        self._last_in_group[tab.group] = title
        if title not in self.panels:
            self.panels[title] = self._adopt(getattr(widgets, tab.panel))
            self._body.children = tuple(self.panels.values())
        for name, panel in self.panels.items():
            set_class(panel, "psn-hidden", name != title)
            panel.visible = name == title
        self._bar.html = render("tabs.html", groups=self._groups(), tabs=self._offered, current=tab)
        self.title = title
        return self.panels[title]

    def reveal(self, title: str) -> None:
        """Show a tab and scroll to it, for a control that is far from the tabs."""
        self.show(title)
        self._bar.reveal("start")

    def _groups(self) -> dict[str, str]:
        """The tab that each group opens: the one that it showed last, or else its first."""
        groups: dict[str, str] = {}
        for tab in self._offered:
            if tab.group not in groups or self._last_in_group.get(tab.group) == tab.title:
                groups[tab.group] = tab.title
        return groups
