"""Phosphorylation against inferred activity, for many proteins at once."""

from collections.abc import Iterable

import numpy as np
from matplotlib.colors import to_rgb
from matplotlib.figure import Figure

from ..analysis import Analysis, state_words
from .conditions import Columns, chosen_proteins
from .grid import Grid, left_out
from .page import Page
from .palette import Theme
from .pav import ACTIVITY_HUE, PHOSPHO_HUE
from .pav_counts import most_parted_first

_ROW_HEIGHT, _STRIP = 27, 10.5
_PARTED = 0.5


def plot_activity(
    analysis: Analysis,
    proteins: str | Iterable[str] | None = None,
    *,
    context: str | None = None,
    page: int = 0,
    highlight: str | None = None,
    theme: Theme = "light",
) -> Figure:
    """A heat map with two strips for each protein, P over A, and a cross wherever a drug parts them.

    Args:
        proteins: by default, drug targets first.
        context: a cell line; by default all are pooled.
        page: which of the conditions to show, where there are more than a figure holds.
    """
    experiment, inference = analysis.study.experiment, analysis.inference
    names = chosen_proteins(proteins, most_parted_first(inference))
    columns = Columns.of(experiment, context, page)
    phospho, active = (
        columns.means(frame.reindex(experiment.values.index, columns=names))[..., 0]
        for frame in (inference.states, inference.activity)
    )

    title = "Phosphorylation (P) against activity (A)" + f" in {context}" * bool(context)
    sheet = Page(title, theme, simulated=experiment.simulated)
    grid = Grid(sheet, experiment, names, columns, _ROW_HEIGHT)
    _strips(sheet, grid, phospho, grid.ys + 3, "P", PHOSPHO_HUE)
    _strips(sheet, grid, active, grid.ys + 3 + _STRIP, "A", ACTIVITY_HUE)
    rows, parted = np.nonzero(grid.blocked & (phospho - active >= _PARTED))
    _crosses(sheet, grid.xs[parted] + grid.width / 2, grid.ys[rows] + 3 + 1.5 * _STRIP)
    if highlight in names:
        grid.highlight(names.index(highlight))
    note = "A blank is not measured." + left_out(len(names), inference.activity.shape[1], columns)
    if grid.blocked.any():
        crosses = "phosphorylated but inactive, with P at least 50 points above A"
        note = f"Boxes: a drug blocks that protein. Crosses: {crosses}. {note}"
    return sheet.finish(sheet.note(_key(sheet, state_words(analysis)[1], grid.bottom + 10), note))


def _strips(sheet: Page, grid: Grid, shares: np.ndarray, tops: np.ndarray, letter: str, hue: str) -> None:
    rows, columns = np.nonzero(np.isfinite(shares))
    fills = _shades(sheet, shares[rows, columns], hue)
    sheet.rectangles(grid.xs[columns] + 0.25, tops[rows], grid.width - 0.5, _STRIP - 0.5, fills)
    for top in tops:
        sheet.text(grid.right + 5, top + _STRIP / 2, letter, size=9, color=sheet.palette.hues[hue], weight="bold")


def _shades(sheet: Page, shares: np.ndarray, hue: str) -> np.ndarray:
    empty, full = np.array(to_rgb(sheet.palette.tint("grey", 0.17))), np.array(to_rgb(sheet.palette.hues[hue]))
    return empty + shares.clip(0, 1)[:, None] * (full - empty)


def _crosses(sheet: Page, xs: np.ndarray, ys: np.ndarray) -> None:
    sheet.axes.plot(xs, ys, "x", color=sheet.palette.hues["red"], markersize=4, markeredgewidth=1.3)


def _key(sheet: Page, state: str, top: float) -> float:
    shares = np.linspace(0, 1, 5)
    meanings = {PHOSPHO_HUE: f"P: {state} in 0 to 100% of samples", ACTIVITY_HUE: "A: active in 0 to 100% of samples"}
    for left, (hue, meaning) in zip((2, 290), meanings.items(), strict=True):
        sheet.rectangles(left + 44 * shares, top, 11, _STRIP, _shades(sheet, shares, hue))
        sheet.text(left + 62, top + _STRIP / 2, meaning, size=10.5, color=sheet.palette.muted)
    return top + _STRIP + 5
