"""One protein as InferA sees it: phosphorylation (P), activity (A) and the drug that comes between them (V)."""

from collections.abc import Mapping
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.figure import Figure
from matplotlib.patches import Circle, FancyBboxPatch

from ..analysis import Analysis, node_evidence, state_words
from ..core.summary import listed
from .page import WIDTH, Page, shortened
from .palette import Theme
from .pav_counts import most_parted_first, pav_table

PHOSPHO_HUE, ACTIVITY_HUE = "blue", "green"

_MOST_NEIGHBOURS = 6
_BOX_WIDTH, _BOX_HEIGHT, _STEP = 190, 20, 25
_RADIUS = 22
_P_X, _A_X, _MIDDLE = 295, 415, 128


def plot_pav(analysis: Analysis, protein: str | None = None, *, theme: Theme = "light") -> Figure:
    """The protein's P, A and V between its parents and children, and how often each P and V goes with activity.

    The default is the protein whose drug parts P and A most often.
    """
    protein = most_parted_first(analysis.inference)[0] if protein is None else protein
    table, node = pav_table(analysis.inference, protein), node_evidence(analysis, protein)
    sheet = Page(f"{protein}: from phosphorylation to activity", theme, simulated=analysis.inference.simulated)
    roles, edges = analysis.study.experiment.roles, analysis.network.edges

    parents = {
        name if roles[name] == "stimulus" else f"A: {name}": (probability, edges[name, protein]["sign"])
        for name, probability in node.parents.items()
    }
    children = {f"P: {name}": (chance, edges[protein, name]["sign"]) for name, chance in node.children.items()}
    _neighbours(sheet, parents, incoming=True)
    _neighbours(sheet, children, incoming=False)

    measured = protein in analysis.inference.states
    _variable(
        sheet, _P_X, "P", "phosphorylation\n" + ("measured" if measured else "not measured"), PHOSPHO_HUE, measured
    )
    _variable(sheet, _A_X, "A", "activity\ninferred", ACTIVITY_HUE, observed=False)
    _arrow(sheet, (_P_X + _RADIUS, _MIDDLE), (_A_X - _RADIUS - 2, _MIDDLE), 1, 1)
    _drug(sheet, node.inhibitors)
    return sheet.finish(_table(sheet, table, state_words(analysis), 222))


def _variable(sheet: Page, x: float, letter: str, meaning: str, hue: str, observed: bool) -> None:
    palette = sheet.palette
    style = {"facecolor": palette.tint(hue), "edgecolor": palette.hues[hue], "linestyle": "-" if observed else "--"}
    sheet.axes.add_patch(Circle((x, _MIDDLE), _RADIUS, linewidth=1.4, **style))
    sheet.text(x, _MIDDLE, letter, size=18, ha="center", weight="bold")
    sheet.text(x, _MIDDLE + _RADIUS + 6, meaning, size=10.5, ha="center", va="top", color=palette.muted)


def _drug(sheet: Page, inhibitors: tuple[str, ...]) -> None:
    y = _MIDDLE - 68
    if inhibitors:
        _box(sheet, _A_X - 15, y, 30, "orange")
        sheet.text(_A_X, y, "V", size=13, ha="center", weight="bold")
        sheet.text(_A_X - 22, y, shortened(listed(inhibitors), 190), ha="right")
        _arrow(sheet, (_A_X, y + _BOX_HEIGHT / 2), (_A_X, _MIDDLE - _RADIUS - 4), -1, 1)
    else:
        sheet.text(WIDTH / 2, y, "No drug targets it, so it has no V.", ha="center", color=sheet.palette.muted)


def _neighbours(sheet: Page, edges: Mapping[str, tuple[float, int]], *, incoming: bool) -> None:
    """A column of boxes, likeliest first. `edges` has the probability and the sign for each label."""
    left, muted = 2 if incoming else WIDTH - _BOX_WIDTH - 2, sheet.palette.muted
    shown = list(edges.items())[:_MOST_NEIGHBOURS]
    heading = "Parents" if incoming else "Children"
    count = f" ({len(shown)} of {len(edges)})" if len(edges) > len(shown) else ""
    sheet.text(left, 42, heading + count, color=muted)
    sheet.text(left + _BOX_WIDTH, 42, "probability" * bool(edges), size=9.5, ha="right", color=muted)
    if not edges:
        sheet.text(left, _MIDDLE, "none in this network", color=muted, style="italic")
    for row, (label, (probability, sign)) in enumerate(shown):
        offset = row - (len(shown) - 1) / 2
        y, spread = _MIDDLE + _STEP * offset, 0.28 * offset
        _box(sheet, left, y, _BOX_WIDTH, ACTIVITY_HUE if incoming else PHOSPHO_HUE)
        sheet.text(left + 6, y, shortened(label, _BOX_WIDTH - 40, 10.5), size=10.5)
        sheet.text(left + _BOX_WIDTH - 5, y, f"{probability:.2f}", size=9.5, ha="right", color=muted)
        across, down = (_RADIUS + 3 * incoming) * np.array([np.cos(spread), np.sin(spread)])
        if incoming:
            _arrow(sheet, (left + _BOX_WIDTH, y), (_P_X - across, _MIDDLE + down), sign, probability)
        else:
            _arrow(sheet, (_A_X + across, _MIDDLE + down), (left - 3, y), sign, probability)


def _box(sheet: Page, left: float, y: float, width: float, hue: str) -> None:
    style: dict[str, Any] = {
        "facecolor": sheet.palette.tint(hue, 0.12),
        "edgecolor": sheet.palette.hues[hue],
        "linewidth": 0.8,
    }
    corner = (left, y - _BOX_HEIGHT / 2)
    sheet.axes.add_patch(FancyBboxPatch(corner, width, _BOX_HEIGHT, "round,pad=0,rounding_size=4", **style))


def _arrow(sheet: Page, start: tuple[float, float], end: tuple[float, float], sign: int, probability: float) -> None:
    head = {1: "-|>", -1: "|-|,widthA=0,widthB=0.4", 0: "->"}[sign]
    style = {"arrowstyle": head, "color": sheet.palette.hues["slate"], "linewidth": 0.5 + probability**2}
    sheet.axes.annotate("", end, start, size=9, arrowprops={**style, "shrinkA": 0, "shrinkB": 0})


def _table(sheet: Page, table: pd.DataFrame, words: tuple[str, str], top: float) -> float:
    """P down the side and V across the top, with a bar for the share that is active."""
    palette, bar = sheet.palette, 90
    names = [f"P {word}" for word in (*words, "not measured")]
    states = [names[int(state)] for state in table["phosphorylation"].fillna(2)]
    rows = [name for name in names if name in states]
    lefts = {False: 180, True: 445}
    sheet.lines([[(2, top - 12), (WIDTH - 2, top - 12)]], palette.grid, 0.8)
    sheet.text(2, top + 4, "How often it is active", weight="bold")
    for inhibited in table["inhibited"].unique():
        sheet.text(lefts[inhibited], top + 4, "with the drug (V = 1)" if inhibited else "no drug", color=palette.muted)
    for row, name in enumerate(rows, start=1):
        sheet.text(2, top + 4 + 21 * row, name)
    for name, cell in zip(states, table.itertuples(), strict=True):
        left, y = lefts[cell.inhibited], top + 4 + 21 * (rows.index(name) + 1)
        parted = cell.inhibited and cell.phosphorylation == 1 and cell.active < 0.5
        sheet.rectangles(left, y - 5, [bar, bar * cell.active], 10, [palette.grid, palette.hues[ACTIVITY_HUE]])
        share = f"{cell.active:.0%} of {cell.samples:,}" + "  × blocked" * parted
        colour, weight = (palette.hues["red"], "bold") if parted else (palette.text, "normal")
        sheet.text(left + bar + 8, y, share, color=colour, weight=weight)
    return top + 14 + 21 * len(rows)
