"""The sliders, and the choice of initial network."""

from collections.abc import Callable
from functools import partial
from typing import Any

from ipywidgets import Dropdown, FloatSlider, IntSlider

from ..analysis import Settings
from ..core import Study
from ..crowd.methods import method_names
from .card import Card, box, set_class

LOWEST_THRESHOLD = 0.05

_INITIAL_NETWORKS = {
    "Automatic": "auto",
    "Prior (K_Net)": "K_Net",
    "Data (D_Net)": "D_Net",
    "Random (rand_Net)": "rand_Net",
}


class Controls(Card):
    """Shows settings, in the order of their stages, and calls `on_change(name=value)` when one is moved."""

    def __init__(self, on_change: Callable[..., None]) -> None:
        super().__init__("psn-controls")
        self._on_change = on_change
        self._values: dict[str, Any] = {}
        self.inputs = {
            "initial": Dropdown(
                options=_INITIAL_NETWORKS,
                description="Initial network",
                tooltip="The network along which InferA samples the hidden activities",
            ),
            "alpha": FloatSlider(
                min=0.001,
                max=0.2,
                step=0.001,
                readout_format=".3f",
                description="Discretization p",
                tooltip="The p-value for a change from the controls. It sets the states shown, and one chain in four",
            ),
            "iterations": IntSlider(
                min=10, max=1000, step=10, description="InferA iterations", tooltip="How long each chain runs"
            ),
            "threshold": FloatSlider(
                min=LOWEST_THRESHOLD,
                max=1,
                step=0.01,
                description="Edge threshold",
                tooltip="Keep the edges more probable than this",
            ),
            "cost_per_edge": FloatSlider(
                max=0.3,
                step=0.0001,
                readout_format=".4f",
                description="Cost per edge",
                tooltip="What each edge takes off the Overall Score",
            ),
            "min_teams": IntSlider(
                min=1, description="Minimum teams", tooltip="The composite keeps the edges that this many teams chose"
            ),
        }
        for name, control in self.inputs.items():
            control.add_class(f"psn-{name.replace('_', '-')}")
            control.observe(partial(self._moved, name), "value")
        self.arrange(box(self.inputs.values(), "psn-control-grid"))

    def show(self, study: Study, settings: Settings) -> None:
        self._values = {name: settings.resolved(study, name) for name in self.inputs}
        teams = len(study.teams.scores) if study.teams else len(method_names(study))
        for name, control in self.inputs.items():
            value = self._values[name]
            with control.hold_sync(), control.hold_trait_notifications():
                if not self._shows(name, control.value):
                    control.value = value
                if name != "initial":
                    top = max(teams if name == "min_teams" else control.max, value)
                    _set_range(control, min(control.min, value), top)
        set_class(self.inputs["threshold"], "psn-idle", settings.start != "inferred")

    def _shows(self, name: str, value: Any) -> bool:
        """Whether a control's value stands for the setting. A slider rounds what it is given to its step."""
        setting = self._values[name]
        return value == setting or (name != "initial" and abs(value - setting) < 0.501 * self.inputs[name].step)

    def _moved(self, name: str, change: dict[str, Any]) -> None:
        if not self._shows(name, new := change["new"]):
            self._on_change(**{name: round(new, 6) if isinstance(new, float) else new})


def _set_range(slider: FloatSlider | IntSlider, least: float, most: float) -> None:
    """A browser answers a new range with the value that it has, so both go in one message, the range first."""
    if (slider.min, slider.max) != (least, most):
        slider.min, slider.max = least, most
        slider.send_state(["min", "max", "value"])
