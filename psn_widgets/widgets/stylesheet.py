"""A drawing as a cytoscape.js stylesheet, which is the one quick way to change what ipycytoscape shows."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from itertools import chain, pairwise
from typing import Any

from ..core import Arc
from ..plots.drawing import Drawing
from ..plots.layout import FONT_SIZE
from ..plots.palette import EDGE_MARKS, NODE_MARKS, Palette

Element = str | Arc
Selection = Element | None
Style = dict[str, Any]

_ARROW_SHAPES = {1: "triangle", -1: "tee", 0: "chevron"}
_ARROW_SCALES = {1: 0.95, -1: 1.1, 0: 0.8}
_CURVE = {"curve-style": "unbundled-bezier", "edge-distances": "node-position"}


def stylesheet(drawing: Drawing, ids: Mapping[Element, str], palette: Palette, selection: Selection) -> list[Style]:
    """Edges that the drawing lacks stay hidden. Elements that share a look share a rule, which keeps it short."""
    node = {
        "label": "data(caption)",
        "width": "data(width)",
        "height": "data(height)",
        "color": palette.text,
        "font-family": "Helvetica, Arial, sans-serif",
        "font-size": FONT_SIZE,
        "text-valign": "center",
        "text-wrap": "wrap",
        "text-margin-y": 0.5,
        "border-width": 1.25,
    }
    selectors = defaultdict(list)
    for element, style in chain(_node_styles(drawing, palette), _edge_styles(drawing, palette)):
        selectors[tuple(style.items())].append(f"#{ids[element]}")
    rules = [("node", node), ("edge", {"display": "none"}), ("core", {"active-bg-opacity": 0})]
    rules += [(",".join(group), dict(style)) for style, group in selectors.items()]
    rules += _selection_rules(drawing, ids, palette, selection)
    return [{"selector": selector, "style": style} for selector, style in rules if selector]


def _node_styles(drawing: Drawing, palette: Palette) -> Iterable[tuple[Element, Style]]:
    for node, role in drawing.roles.items():
        mark = NODE_MARKS[role]
        border = {"border-color": palette.hues[mark.hue], "border-style": "dashed" if mark.dashed else "solid"}
        yield node, {"shape": mark.shape, "background-color": drawing.fill(node, palette), **border}
        if drawing.colouring:
            yield node, {"label": drawing.caption(node)}


def _edge_styles(drawing: Drawing, palette: Palette) -> Iterable[tuple[Element, Style]]:
    for edge, bend in zip(drawing.edges, drawing.bends(), strict=True):
        mark = EDGE_MARKS[edge.kind]
        style = {
            "display": "element",
            "line-color": palette.hues[mark.hue],
            "target-arrow-color": palette.hues[mark.hue],
            "target-arrow-shape": _ARROW_SHAPES[edge.sign],
            "z-index": int(edge.kind != "dropped"),
        }
        dashes = {"line-style": "dashed", "line-dash-pattern": mark.dashes} if mark.dashes else {}
        yield edge.arc, style | dashes
        arrow = 0.6 if edge.kind == "dropped" else _ARROW_SCALES[edge.sign]
        yield edge.arc, {"width": edge.width, "arrow-scale": arrow}
        if standoff := drawing.standoff(edge):
            yield edge.arc, {"target-distance-from-node": standoff}
        # Rules stand in the order of first use, so no two of an edge's may set the same property.
        yield edge.arc, {**_CURVE, "control-point-distances": bend} if bend else {"curve-style": "straight"}


def _selection_rules(
    drawing: Drawing, ids: Mapping[Element, str], palette: Palette, selection: Selection
) -> list[tuple[str, Style]]:
    """A halo on what is selected: a node, or an edge with the path that it stands for."""
    lit: list[Selection]
    near: list[Selection]
    drawn = {edge.arc for edge in drawing.edges}
    if isinstance(selection, tuple):
        path = selection if selection in drawn else drawing.routes.get(selection, selection)
        arcs = [arc for arc in pairwise(path) if arc in drawn]
        lit, near = [*path, *arcs], []
    else:
        arcs = [edge.arc for edge in drawing.edges if selection in edge.arc]
        lit, near = [selection], [*arcs, *(node for arc in arcs for node in arc)]
    halo, clear = (",".join(f"#{ids[each]}" for each in group if each and each in ids) for group in (lit, lit + near))
    if not halo:
        return []
    # An edge's halo stands out by itself, whereas a node's edges do so only if the others fade.
    faded = [("node", {"opacity": 1 if drawing.colouring else 0.6}), ("edge", {"opacity": 0.3})]
    return [
        *(faded if isinstance(selection, str) else []),
        (clear, {"opacity": 1, "z-index": 2}),
        (halo, {"underlay-color": palette.highlight, "underlay-opacity": 0.6, "underlay-padding": 4}),
    ]
