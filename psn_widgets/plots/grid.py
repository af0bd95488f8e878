"""The frame of a figure with a row for each protein and a column for each condition."""

from collections.abc import Iterator, Sequence
from itertools import groupby

import numpy as np

from ..core import Experiment
from .conditions import UNTREATED, Columns
from .page import WIDTH, Page, shortened, text_width

_GAP = 5
_WIDEST_COLUMN, _WIDEST_NAME, _TALLEST_LABEL = 60, 150, 150
_RIGHT_MARGIN = 34
_LEAST_COLUMNS_PER_GROUP = 3
_LEAST_HEADING = 70


class Grid:
    """Writes the labels, and boxes the cells in which a drug blocks the row's protein.

    Attributes:
        xs, ys: the left of each column, and the top of each row.
        blocked: proteins × columns.
    """

    def __init__(
        self, page: Page, experiment: Experiment, proteins: Sequence[str], columns: Columns, height: float
    ) -> None:
        self._page, self._labels, self.height = page, columns.labels, height
        groups = columns.labels["Inhibitor"].factorize()[0]
        grouped = not experiment.inhibitors.empty and len(columns) >= _LEAST_COLUMNS_PER_GROUP * (groups[-1] + 1)
        gaps = _GAP * groups * grouped
        self.left = min(max(map(text_width, proteins)), _WIDEST_NAME) + 14
        self.width = min((WIDTH - self.left - _RIGHT_MARGIN - gaps[-1]) / len(columns), _WIDEST_COLUMN)
        self.xs = self.left + self.width * np.arange(len(columns)) + gaps
        headed = grouped and all(room >= min(text_width(name), _LEAST_HEADING) for name, _, room in self._groups())
        top = self._name_columns(self._name_groups(), alone=True) if headed else self._name_columns(26, alone=False)
        self.ys = top + height * np.arange(len(proteins))
        self.right, self.bottom = self.xs[-1] + self.width, self.ys[-1] + height
        self.blocked = columns.means(experiment.inhibited.reindex(columns=proteins, fill_value=False))[..., 0] > 0.5
        for y, protein in zip(self.ys, proteins, strict=True):
            page.text(self.left - 6, y + height / 2, shortened(protein, _WIDEST_NAME), ha="right")
        self._box_targets()

    def highlight(self, row: int) -> None:
        colour = self._page.palette.highlight
        self._page.rectangles(0, self.ys[row] + 1, self.left - 2, self.height - 2, colour, alpha=0.35)

    def _groups(self) -> Iterator[tuple[str, float, float]]:
        """Each inhibitor's name, and the left and the width of its columns."""
        for name, run in groupby(enumerate(self._labels["Inhibitor"]), key=lambda item: item[1]):
            xs = self.xs[[column for column, _ in run]]
            yield "no inhibitor" if name == UNTREATED else name, xs[0], xs[-1] + self.width - xs[0]

    def _name_groups(self) -> float:
        page = self._page
        for name, left, width in self._groups():
            page.text(left + width / 2, 34, shortened(name, width, 10.5), size=10.5, ha="center")
            page.lines([[(left, 43), (left + width, 43)]], page.palette.hues["silver"], 0.9)
        return 46

    def _name_columns(self, top: float, *, alone: bool) -> float:
        """By their stimulus `alone`, or with their inhibitor."""
        rows = self._labels[["Stimulus"] if alone else ["Stimulus", "Inhibitor"]].to_numpy()
        names = [" + ".join(name for name in row if name != UNTREATED) or "none" for row in rows]
        size = min(10, self.width)
        longest = min(max(text_width(name, size) for name in names), _TALLEST_LABEL)
        level = longest < self.width - 4
        bottom = top + (12 if level else longest + 4)
        style = {"rotation": 0 if level else 90, "ha": "center", "va": "bottom", "color": self._page.palette.muted}
        for x, name in zip(self.xs, names, strict=True):
            self._page.text(x + self.width / 2, bottom, shortened(name, _TALLEST_LABEL, size), size=size, **style)
        return bottom + 4

    def _box_targets(self) -> None:
        steps = np.diff(self.blocked.astype(int), prepend=0, append=0)
        (rows, first), (_, after) = np.nonzero(steps == 1), np.nonzero(steps == -1)
        widths = self.xs[after - 1] + self.width - self.xs[first]
        style = {"edgecolors": self._page.palette.text, "linewidths": 1, "zorder": 2.5}
        self._page.rectangles(self.xs[first], self.ys[rows] + 1, widths, self.height - 2, "none", **style)


def left_out(proteins: int, all_proteins: int, columns: Columns) -> str:
    """A sentence on what a grid does not show, if anything."""
    counts = [(proteins, all_proteins, "proteins"), (len(columns), columns.total, "conditions")]
    parts = [f"{shown} of {total:,} {things}" for shown, total, things in counts if shown < total]
    return f" Showing {' and '.join(parts)}." if parts else ""
