"""Closing the widgets that a notebook leaves behind when a cell is run again."""

from functools import cache
from weakref import WeakSet

from IPython.core.getipython import get_ipython
from IPython.core.interactiveshell import ExecutionResult, InteractiveShell
from ipywidgets import Box, Widget

from .free_memory import free_memory
from .reach import out_of_reach


def tie_to_cell(widget: Widget) -> None:
    """Note that the running cell, if there is one, has made or shown one of our widgets."""
    if shell := get_ipython():
        cells = _cells_of(shell)
        cells.ours.add(widget)
        cells.running.add(widget)


class _Cells:
    """ipywidgets keeps a widget for good. This closes one that no cell's last run has, and no variable leads to."""

    def __init__(self, shell: InteractiveShell) -> None:
        self.ours: WeakSet[Widget] = WeakSet()
        self.running: WeakSet[Widget] = WeakSet()
        self._shell = shell
        self._last_runs: dict[str, WeakSet[Widget]] = {}  # By a cell's id.
        self._superseded: WeakSet[Widget] = WeakSet()
        self._boxes: WeakSet[Widget] = WeakSet()  # The user's own, from runs that are superseded.
        shell.events.register("pre_run_cell", self._start)
        shell.events.register("post_run_cell", self._finish)
        # A user's box can put one of ours on screen. IPython has no event for that, but asks each output for a PDF.
        if formatter := shell.display_formatter:
            formatter.formatters["application/pdf"].for_type(Widget, lambda widget: self.running.add(widget))

    def _start(self, _info: object) -> None:
        self.running = WeakSet()

    def _finish(self, result: ExecutionResult | None) -> None:
        if not (result and result.info and (cell := result.info.cell_id)):
            return
        earlier = self._last_runs.get(cell, WeakSet())
        self._last_runs[cell], self.running = self.running, WeakSet()
        if not result.success:  # A slip of the keys must not cost the user's edits.
            self._last_runs[cell] |= earlier
        elif earlier:
            self._superseded |= earlier & self.ours
            self._boxes |= earlier - self.ours
            if self._close_abandoned():
                free_memory()

    def _close_abandoned(self) -> bool:
        abandoned = out_of_reach(self._superseded, self._in_use())
        for box in list(self._boxes) if abandoned else ():
            _take_out(abandoned, box)
        for widget in abandoned:
            self._superseded.discard(widget)
            widget.close()
            self._drop_from_history(widget)
        return bool(abandoned)

    def _in_use(self) -> list[object]:
        names, ipythons_own = self._shell.user_ns, self._shell.user_ns_hidden
        variables = [value for name, value in names.items() if ipythons_own.get(name) is not value]
        return [*variables, *(widget for run in self._last_runs.values() for widget in run)]

    def _drop_from_history(self, widget: Widget) -> None:
        outputs = self._shell.user_ns.get("_oh", {})
        for name in [f"_{number}" for number, value in outputs.items() if value is widget]:
            if self._shell.user_ns.get(name) is widget:
                self._shell.del_var(name)


def _take_out(widgets: list[Widget], box: Widget) -> None:
    """A page cannot load any widget while an open box holds a closed one."""
    if isinstance(box, Box) and box not in widgets:
        box.children = tuple(child for child in box.children if child not in widgets)
        for child in box.children:
            _take_out(widgets, child)


_cells_of = cache(_Cells)
