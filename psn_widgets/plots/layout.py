"""Where a network's nodes go, and how its edges bend around them. Units are pixels, and y grows downwards."""

import math
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from statistics import fmean

import networkx as nx
import numpy as np

from ..core import Arc
from ..core.names import protein_of
from .placement import Floats, improve

FONT_SIZE = 11

_WIDTH, _HEIGHT = 350, 490
_ROW_PITCH, _LEAST_GAP = 44, 7
_LINE_LETTERS = 10
_MOST_ARCS_PER_NODE = 3
_MOST_NODES_TO_IMPROVE = 70
_BENDS = np.array([0, 16, -16, 32, -32, 52, -52, 76, -76, 104, -104])


@dataclass(frozen=True)
class Box:
    """A node's centre, its size, and the text inside it."""

    x: float
    y: float
    width: float
    height: float
    caption: str


@dataclass(frozen=True, eq=False)
class Layout:
    """A box for each node. Networks drawn on one layout can be compared at a glance."""

    boxes: Mapping[str, Box]
    _bends: dict[tuple[Arc, bool], int] = field(default_factory=dict, init=False, repr=False)

    @cached_property
    def extent(self) -> tuple[float, float, float, float]:
        """The left, top, right and bottom of all the boxes."""
        boxes = list(self.boxes.values()) or [Box(0, 0, 0, 0, "")]
        xs = [box.x + side * box.width / 2 for box in boxes for side in (-1, 1)]
        ys = [box.y + side * box.height / 2 for box in boxes for side in (-1, 1)]
        return min(xs), min(ys), max(xs), max(ys)

    def moved(self, positions: Mapping[str, tuple[float, float]]) -> Layout:
        """This layout with some of its nodes elsewhere."""
        moved = {name: replace(self.boxes[name], x=x, y=y) for name, (x, y) in positions.items() if name in self.boxes}
        return Layout({**self.boxes, **moved})

    def widened(self, factor: float) -> Layout:
        return self.moved({name: (factor * box.x, box.y) for name, box in self.boxes.items()})

    def bend(self, arc: Arc, *, two_way: bool = False) -> int:
        """The offset of the control point (see `curve`) that best keeps the edge clear of other nodes."""
        if (arc, two_way) not in self._bends:
            # Opposite edges keep to their own side, so that neither hides the other.
            costs = np.where(two_way & (_BENDS <= 0), np.inf, self._detour_costs(arc))
            self._bends[arc, two_way] = int(_BENDS[costs.argmin()])
        return self._bends[arc, two_way]

    @cached_property
    def _padded(self) -> Floats:
        return np.array([(box.x, box.y, box.width / 2 + 3, box.height / 2 + 3) for box in self.boxes.values()])

    def _detour_costs(self, arc: Arc) -> Floats:
        source, target = (self.boxes[name] for name in arc)
        points = curve(source, target, _BENDS, np.linspace(0.06, 0.94, 32))
        x, y, half_width, half_height = self._padded[[name not in arc for name in self.boxes]].T[:, :, None, None]
        # For each node and bend, how near the edge comes: 0 at the node's centre, and 1 at its border.
        nearness = np.maximum(abs(points[..., 0] - x) / half_width, abs(points[..., 1] - y) / half_height).min(axis=2)
        left, _, right, _ = self.extent
        off_the_page = (abs(points[..., 0] - (left + right) / 2) > max(right - left, _WIDTH) / 2 + 3).any(axis=1)
        # cytoscape.js leaves out a curve whose control point lies in one of its ends.
        x, y, half_width, half_height = self._padded[[name in arc for name in self.boxes]].T[:, :, None]
        across, down = _control_points(source, target, _BENDS).T
        undrawn = ((abs(across - x) < half_width) & (abs(down - y) < half_height)).any(axis=0) & (_BENDS != 0)
        crossings = np.where(nearness < 1, 2.5 - 2 * nearness, 0).sum(axis=0)
        return crossings + abs(_BENDS) / 90 + 9 * off_the_page + 99 * undrawn


def curve(source: Box, target: Box, bends: Sequence[float] | np.ndarray, steps: Floats) -> Floats:
    """Bends × steps × (x, y): quadratic Béziers whose control points lie `bends` aside from the straight line."""
    start, end = np.array([source.x, source.y]), np.array([target.x, target.y])
    t = steps[:, None]
    return (1 - t) ** 2 * start + 2 * t * (1 - t) * _control_points(source, target, bends)[:, None] + t**2 * end


def _control_points(source: Box, target: Box, bends: Sequence[float] | np.ndarray) -> Floats:
    start, end = np.array([source.x, source.y]), np.array([target.x, target.y])
    dx, dy = (end - start) / max(math.dist(start, end), 1)
    return (start + end) / 2 + np.multiply.outer(bends, [-dy, dx])


def layered_layout(network: nx.DiGraph, stimuli: Iterable[str] = ()) -> Layout:
    """Rows of nodes with the stimuli on top. The order in which nodes and edges were added does not matter."""
    top = set(stimuli) & set(network)
    depth = _depths(network)
    names = sorted(network, key=lambda name: (name not in top, not network.degree(name), depth[name], name))
    if not names:
        return Layout({})
    boxes = _boxes(names)
    width = float(np.quantile([box.width for box in boxes.values()], 0.95))
    slots, top_slots = _grid(len(top), len(names) - len(top), max(depth.values()) + 1, width)
    taken = np.r_[_spread(len(top), top_slots), top_slots + _spread(len(names) - len(top), len(slots) - top_slots)]
    arcs = _guiding_arcs(network, names, depth)
    if len(names) <= _MOST_NODES_TO_IMPROVE:
        start = np.r_[taken, np.setdiff1d(np.arange(len(slots)), taken)]
        preference = _preferences(network, names, len(top), slots, top_slots)
        taken = improve(start, arcs, slots, preference, (width / 2 - 4, 10))
    xs = slots[taken, 0]
    xs = (xs * np.clip((_WIDTH - width - 8) / max(np.ptp(xs), 1), 1, 1.5)).round().tolist()
    ys = _row_heights(slots[taken, 1], arcs, [box.height for box in boxes.values()])
    return Layout(boxes).moved(dict(zip(names, zip(xs, ys, strict=True), strict=True)))


def _depths(network: nx.DiGraph) -> dict[str, int]:
    """The length of the longest path to each node, with the edges that lead back round a cycle reversed."""
    roots = [node for node, parents in network.in_degree if not parents]
    distances = [nx.single_source_shortest_path_length(network, root) for root in roots]
    rank = {node: (fmean([steps[node] for steps in distances if node in steps] or [0]), node) for node in network}
    cycle = {node: number for number, nodes in enumerate(nx.strongly_connected_components(network)) for node in nodes}
    forward = nx.create_empty_copy(network)
    forward.add_edges_from(
        (a, b) if cycle[a] != cycle[b] or rank[a] < rank[b] else (b, a) for a, b in network.edges if a != b
    )
    return {node: depth for depth, layer in enumerate(nx.topological_generations(forward)) for node in layer}


def _boxes(names: Sequence[str]) -> dict[str, Box]:
    sites = Counter(map(protein_of, names))
    boxes = {}
    for name in names:
        protein = protein_of(name)
        # The site is named only where it tells two nodes apart.
        lines = _wrap(protein) if sites[protein] == 1 else [*_wrap(protein), *_wrap(name[len(protein) + 1 :])]
        width = max(36, round(max(map(_text_width, lines), default=0)) + 10)
        boxes[name] = Box(0, 0, width, 8 + 11 * len(lines), "\n".join(lines))
    return boxes


def _wrap(text: str) -> list[str]:
    """At most two lines, broken after punctuation where there is some."""
    if len(text) <= _LINE_LETTERS:
        return [text] if text else []
    breaks = [at + 1 for at, letter in enumerate(text[:_LINE_LETTERS]) if at > 1 and letter in " -_/,;"]
    cut = min(breaks, key=lambda at: abs(at - len(text) / 2), default=_LINE_LETTERS - 1)
    rest = text[cut:]
    return [text[:cut].rstrip(), rest if len(rest) <= _LINE_LETTERS else rest[: _LINE_LETTERS - 1] + "…"]


def _text_width(text: str) -> float:
    return FONT_SIZE * sum(0.33 if letter in "fijlrtI-/,. " else 0.7 if letter.isupper() else 0.58 for letter in text)


def _grid(stimuli: int, proteins: int, depth: int, box_width: float) -> tuple[Floats, int]:
    """Slots laid like bricks, so that edges can pass between nodes, and how many of them are for stimuli."""
    columns = max(min(int(_WIDTH // (box_width + 9)), 3 + proteins // 8), math.ceil(math.sqrt(proteins * 0.7)))
    counts: list[int] = []
    while sum(counts) < stimuli:
        counts.append(columns - len(counts) % 2)
    top_slots = sum(counts)
    while sum(counts) - top_slots < 1.25 * proteins or len(counts) < min(depth, 12):
        counts.append(columns - len(counts) % 2)
    half_pitch = round(max(_WIDTH / columns, box_width + 9) / 2)
    slots = [((2 * at + row % 2) * half_pitch, row * _ROW_PITCH) for row, n in enumerate(counts) for at in range(n)]
    return np.array(slots, dtype=float), top_slots


def _row_heights(ys: Floats, arcs: np.ndarray, heights: Sequence[float]) -> list[float]:
    """Each node's y, with the spare height shared out among the gaps between rows by how many edges cross them."""
    levels, row = np.unique(ys, return_inverse=True)
    tallest = np.array([np.max(heights, where=row == at, initial=0) for at in range(len(levels))])
    least = (tallest[:-1] + tallest[1:]) / 2 + _LEAST_GAP
    gaps, ends = np.arange(len(levels) - 1), np.sort(row[arcs])
    need = 1 + np.sqrt(((ends[:, :1] <= gaps) & (gaps < ends[:, 1:])).sum(axis=0))
    spare = max(min(_HEIGHT, 110 * len(gaps)) - least.sum(), 11 * len(gaps))
    return np.r_[0, (least + spare * need / need.sum()).cumsum()].round()[row].tolist()


def _spread(count: int, slots: int) -> np.ndarray:
    return np.arange(count) * slots // max(count, 1)


def _guiding_arcs(network: nx.DiGraph, names: Sequence[str], depth: Mapping[str, int]) -> np.ndarray:
    """The edges as pairs of numbers, feedback turned round. Of a hairball, those between the least connected nodes."""
    number = {name: at for at, name in enumerate(names)}
    downwards = {(a, b) if depth[a] < depth[b] else (b, a) for a, b in network.edges if a != b}
    arcs = sorted((network.degree(a) + network.degree(b), number[a], number[b]) for a, b in downwards)
    return np.array(arcs[: _MOST_ARCS_PER_NODE * len(names)], dtype=np.intp).reshape(-1, 3)[:, 1:]


def _preferences(network: nx.DiGraph, names: Sequence[str], stimuli: int, slots: Floats, top_slots: int) -> Floats:
    """Only stimuli go in the top rows. Other sources rise, unconnected nodes sink, and all lean to the middle."""
    x, y = slots.T
    parents, children = (
        np.array([degrees[name] for name in names]) for degrees in (network.in_degree, network.out_degree)
    )
    lift = np.where(parents > 0, 0, np.where(children > 0, 0.5 * children**2, -0.3))
    misplaced = (np.arange(len(names)) < stimuli)[:, None] != (np.arange(len(slots)) < top_slots)
    return np.round(lift[:, None] * y + 0.04 * abs(x - x.mean())) + 100_000 * misplaced
