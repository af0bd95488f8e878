"""The headline figures, each beside what it should be judged against."""

from collections.abc import Sequence

from ipywidgets import Widget

from ..analysis import Analysis
from ..analysis.analysis import Stage
from .assets import render
from .markup import Markup
from .panel import Panel


class Scoreboard(Panel):
    """A tile for each score that the study allows, and one for the agreement between chains."""

    follows = ("analysis",)

    def build(self) -> Sequence[Widget]:
        self.add_class("psn-scoreboard")
        self.tiles = Markup(render("scoreboard.html", analysis=None))
        return [self.tiles]

    def refresh(self, analysis: Analysis) -> None:
        self.tiles.html = render("scoreboard.html", analysis=analysis, pending=_pending(analysis))

    def refine(self, analysis: Analysis) -> None:
        if pending := _pending(analysis):
            for stage in pending:
                getattr(analysis, stage)
            self.request_refresh()


def _pending(analysis: Analysis) -> list[Stage]:
    """The scores beside the main one that have yet to be computed."""
    stages: list[Stage] = ["empty_score"] if analysis.study.test is None else ["empty_score", "cross_validated_score"]
    return [stage for stage in stages if not analysis.has(stage)]
