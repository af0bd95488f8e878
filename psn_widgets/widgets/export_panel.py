"""Everything that can be taken away from an analysis."""

from collections.abc import Sequence

from ipywidgets import Widget

from ..analysis import Analysis
from ..export.code import script
from ..export.figures import FIGURE_FORMATS
from ..export.results import SIF_TABLE, result_file
from ..export.subject import Subject
from ..io import File
from .assets import render
from .card import box
from .code_view import CodeView
from .downloads import Downloads
from .panel import Panel


class ExportPanel(Panel):
    """Download buttons for the report, the saved analysis, networks, figures and tables, and the code for them."""

    follows = ("analysis",)

    def build(self) -> Sequence[Widget]:
        self.downloads, self.code = Downloads(self.file), CodeView()
        for view in self.host.board.views.values() if self.host else ():
            view.observe(self.request_refresh, ["drawing", "hidden_kinds"])
        return [box([self.downloads, self.code], "psn-export")]

    def refresh(self, analysis: Analysis) -> None:
        self.downloads.html = render("export.html", study=analysis.study, figures=FIGURE_FORMATS, sif_table=SIF_TABLE)
        self.code.code = script(Subject.on(self.host, analysis))

    def file(self, name: str) -> File:
        """What a button downloads, such as `network.graphml` or `networks.pdf`. It waits for the run."""
        return result_file(Subject.on(self.host, self.awaited()), name)
