"""How far the chains can be trusted."""

from collections.abc import Sequence

from ipywidgets import Widget
from markupsafe import escape

from .. import plots
from ..analysis import Analysis
from .card import styled
from .figure_view import FigureView
from .markup import Markup
from .panel import Panel


class ConvergencePanel(Panel):
    """The log joint of each chain, and their agreement in plain words."""

    def build(self) -> Sequence[Widget]:
        self._plotted: object = None
        self.figure = FigureView("Each chain's log joint probability against the iteration, and their mean")
        self._words = styled(Markup(), "psn-note")
        return [self.figure, self._words]

    def refresh(self, analysis: Analysis) -> None:
        inference = analysis.inference
        if self._plotted != (inference, self.theme):
            self._plotted = (inference, self.theme)
            self.figure.show(plots.plot_convergence, inference, theme=self.theme)
            self._words.html = escape(
                "Chains use different cut-offs for high, so their levels differ. Add iterations if the mean "
                f"still climbs steeply at the right. {inference.agreement.summary}"
            )
