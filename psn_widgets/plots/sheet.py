"""Drawings with their titles and legends, as plain lines, shapes and text that any library can paint."""

import textwrap
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from .drawing import Drawing, Edge
from .layout import FONT_SIZE, Box, curve
from .palette import EDGE_MARKS, NODE_MARKS, SIGN_MEANINGS, NodeMark, Palette
from .placement import Floats

_MARGIN, _TITLE_HEIGHT, _LINE_HEIGHT, _LEAST_WIDTH, _LEGEND_COLUMN = 16, 34, 17, 330, 165
_ARROW = 7
# The font that matplotlib ships is wider than a browser's.
_CAPTION_SIZE = FONT_SIZE - 1.5


@dataclass(frozen=True, eq=False)
class Path:
    """A line, or a closed shape if it has a `fill`."""

    points: Floats
    colour: str
    width: float
    dashes: tuple[float, ...] = ()
    fill: str | None = None


@dataclass(frozen=True)
class Text:
    x: float
    y: float
    text: str
    colour: str
    size: float = 9
    centred: bool = False


class Sheet:
    """The drawings side by side. `paths` go on first, in order, and then `texts`."""

    def __init__(self, drawings: Sequence[Drawing], palette: Palette) -> None:
        self.palette = palette
        self.paths: list[Path] = []
        self.texts: list[Text] = []
        self.width = 0.0
        tallest = max(bottom - top for _, top, _, bottom in (drawing.layout.extent for drawing in drawings))
        for drawing in drawings:
            left, top, right, _ = drawing.layout.extent
            width = max(right - left, _LEAST_WIDTH) + 2 * _MARGIN
            self.texts.append(Text(self.width + _MARGIN, _MARGIN, drawing.heading, palette.text, 13))
            self._network(drawing, np.array([self.width + (width - left - right) / 2, _TITLE_HEIGHT - top]))
            self._legend(drawing, self.width + _MARGIN, _TITLE_HEIGHT + tallest + 2 * _MARGIN)
            self.width += width
        self.height = max(text.y for text in self.texts) + _MARGIN

    def _network(self, drawing: Drawing, offset: Floats) -> None:
        boxes = drawing.layout.boxes
        # The faintest edges come last in a drawing, and go underneath.
        for edge, bend in reversed(list(zip(drawing.edges, drawing.bends(), strict=True))):
            points = curve(boxes[edge.source], boxes[edge.target], [bend], np.linspace(0, 1, 200))[0]
            gap = 1.5 + drawing.standoff(edge)
            outside = points[~_inside(points, boxes[edge.source], -4) & ~_inside(points, boxes[edge.target], gap)]
            if len(outside) > 1:
                self._edge(outside + offset, edge)
        for node, role in drawing.roles.items():
            box = boxes[node]
            x, y = offset + np.array([box.x, box.y])
            self._node(Box(x, y, box.width, box.height, ""), NODE_MARKS[role], drawing.fill(node, self.palette))
            self.texts.append(Text(x, y + 0.5, drawing.caption(node), self.palette.text, _CAPTION_SIZE, centred=True))

    def _legend(self, drawing: Drawing, left: float, top: float) -> None:
        for row, role in enumerate(drawing.legend_roles):
            mark, y = NODE_MARKS[role], top + row * _LINE_HEIGHT
            self._node(Box(left + 12, y, 24, 12, ""), mark, self.palette.tint(mark.hue))
            self.texts.append(Text(left + 30, y, mark.meaning, self.palette.text))
        samples = [(Edge("", "", kind), False, words) for kind, words in drawing.legend_kinds.items()]
        samples += [(Edge("", "", "prior", sign), True, SIGN_MEANINGS[sign]) for sign in drawing.legend_signs]
        for row, (edge, head, words) in enumerate(samples):
            x, y = left + _LEGEND_COLUMN, top + row * _LINE_HEIGHT
            self._edge(np.linspace((x, y), (x + 24, y), 25), edge, head=head)
            self.texts.append(Text(x + 30, y, words, self.palette.text))
        remarks = [
            f"Width: {drawing.width_meaning}" if drawing.width_meaning else "",
            f"Fill: {drawing.colouring.meaning}" if drawing.colouring else "",
            drawing.note,
        ]
        lines = [line for remark in remarks for line in textwrap.wrap(remark, 66)]
        for row, line in enumerate(lines, start=max(len(samples), len(drawing.legend_roles))):
            self.texts.append(Text(left, top + row * _LINE_HEIGHT, line, self.palette.muted))

    def _node(self, box: Box, mark: NodeMark, fill: str) -> None:
        self.paths.append(Path(_outline(box, mark), self.palette.hues[mark.hue], 1.2, (3, 2) * mark.dashed, fill))

    def _edge(self, points: Floats, edge: Edge, *, head: bool = True) -> None:
        mark = EDGE_MARKS[edge.kind]
        colour, tip, size = self.palette.hues[mark.hue], points[-1], _ARROW + edge.width / 2
        along = (tip - points[-2]) / np.linalg.norm(tip - points[-2])
        across, base = np.array([-along[1], along[0]]) * size / 2, tip - along * size
        if head and edge.sign == 1:
            self.paths.append(Path(np.array([tip, base + across, base - across, tip]), colour, 0.5, fill=colour))
            points = np.vstack([points[np.linalg.norm(points - tip, axis=1) > size], base + along])
        elif head:
            corners = [tip + 1.2 * across, tip - 1.2 * across] if edge.sign else [base + across, tip, base - across]
            self.paths.append(Path(np.array(corners), colour, 2 if edge.sign else 1.2))
        self.paths.append(Path(np.vstack([points[:-1:5], points[-1]]), colour, edge.width, mark.dashes))


def _inside(points: Floats, box: Box, margin: float) -> np.ndarray:
    xs, ys = points.T
    return (abs(xs - box.x) < box.width / 2 + margin) & (abs(ys - box.y) < box.height / 2 + margin)


def _outline(box: Box, mark: NodeMark) -> Floats:
    """Four corners, each a quarter of an ellipse; a cut corner is one drawn with two points."""
    half, cut = np.array([box.width, box.height]) / 2, mark.shape == "cut-rectangle"
    radius = half if mark.shape == "ellipse" else min(box.height / 3, 6 if cut else 4)
    angles = np.linspace(0, np.pi / 2, 2 if cut else 10) + np.arange(4)[:, None] * np.pi / 2
    corners = np.array([(1, 1), (-1, 1), (-1, -1), (1, -1)]) * (half - radius)
    outline = (corners[:, None] + radius * np.stack([np.cos(angles), np.sin(angles)], axis=-1)).reshape(-1, 2)
    return np.vstack([outline, outline[0]]) + np.array([box.x, box.y])
