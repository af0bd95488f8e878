"""The prior, the user's network and the composite, side by side."""

from collections.abc import Callable, Hashable
from dataclasses import replace
from functools import partial

import traitlets

from ..analysis import Analysis, full_prior, reduced_prior
from ..core import Study
from ..export.arrangement import saved_scene
from ..plots.drawing import MOST_EDGES, Colouring, Drawing
from ..plots.scene import Scene
from .assets import render
from .card import Card, set_class, styled
from .controls import LOWEST_THRESHOLD
from .focus_box import FocusBox
from .markup import Markup
from .network_view import NetworkView

_ENLARGEMENT = 2.25


class Board(Card):
    """Three views with one selection. A node that is dragged in one moves in all that share its layout.

    `draw` does the work. When the user changes how things are shown, the board calls `on_change`, which should
    lead to another `draw`.

    Attributes:
        scene: where the nodes on screen are.
        overview: the scene to return to from a focus, or from a study that failed.
        enlarged: the view that takes the whole width, if any.
    """

    scene = traitlets.Instance(Scene, allow_none=True)
    selection = traitlets.Any(None)
    colouring = traitlets.Instance(Colouring, allow_none=True)
    shows_full_prior = traitlets.Bool(True)
    enlarged = traitlets.Unicode()

    def __init__(self, on_change: Callable[[], None]) -> None:
        super().__init__("psn-board")
        self.overview: Scene | None = None
        self._overviews: dict[str, Scene] = {}  # By a study's name, as the menu lists them.
        self.focus_box = FocusBox()
        self._on_change = on_change
        self._untidy = False
        self._drawn_from: dict[str, Hashable] = {}
        self._tools = {name: Markup(on_action=self._use_tool) for name in ("prior", "network", "composite")}
        self.views = {name: styled(NetworkView(tools=[tools]), f"psn-{name}") for name, tools in self._tools.items()}
        for name, view in self.views.items():
            view.on_drag(partial(self._dragged, name))
            traitlets.link((self, "selection"), (view, "selection"))
        self.arrange(*self.views.values())
        self.observe(lambda _: on_change(), ["colouring", "shows_full_prior", "enlarged"])
        self.observe(self._bring_into_view, "selection")
        self.focus_box.observe(lambda _: on_change(), "chosen")

    def draw(self, study: Study, analysis: Analysis | None, *, crowd_note: str) -> None:
        """Redraw the views whose inputs have changed. `analysis` is None until this study has one."""
        scene, full = self._scene(study, analysis), self.shows_full_prior
        self._update("prior", (scene, full), lambda: scene.prior(full=full))
        if analysis:
            edges = tuple(analysis.network.edges), tuple(analysis.settings.edits.items()), analysis.why_empty
            inputs = (scene, analysis.inference, analysis.settings.start, edges, self.colouring)
            self._update("network", inputs, lambda: replace(scene.network(analysis), colouring=self.colouring))
        else:
            self._update("network", scene, lambda: scene.blank("Inferred network", "No network has been inferred yet."))
        if analysis and (study.teams or analysis.has("crowd")):
            votes = (scene, analysis.votes, analysis.settings.min_teams)
            self._update("composite", votes, lambda: scene.composite(analysis.composite))
        else:
            self._update("composite", (scene, crowd_note), lambda: scene.blank("Composite", crowd_note))

    def reserve(self, analysis: Analysis) -> None:
        """Prepare the edges that the sliders can reveal, so that moving them makes no widgets."""
        edges = analysis.inference.edges
        likeliest = edges[edges["probability"] > LOWEST_THRESHOLD].head(MOST_EDGES)
        self.views["network"].reserve(list(zip(likeliest["source"], likeliest["target"], strict=True)))
        if analysis.has("crowd"):
            self.views["composite"].reserve(list(analysis.votes.edges)[:MOST_EDGES])

    def tidy(self) -> None:
        """Lay the nodes out afresh, to suit the network that is on screen as well as the prior."""
        self._untidy = True
        self._on_change()

    def _scene(self, study: Study, analysis: Analysis | None) -> Scene:
        if not self.scene or self.scene.study is not study:
            self.scene = self._turn_to(study)
        scene, network = self.scene, analysis.network if analysis else None
        if focus := self.focus_box.chosen:
            if scene.focus != focus or (network and not scene.covers(network)) or self._untidy:
                scene = Scene.of(study, network, focus)
        elif scene.focus:
            scene = self._whole(study)
        # Without a prior, it falls to the first network to place the nodes.
        unguided = scene.guide is None and not reduced_prior(study).number_of_edges()
        if network and not focus:
            scene = Scene.of(study, network) if self._untidy or unguided else scene
            self.overview = self._overviews[study.name] = scene
        self.scene, self._untidy = scene, False
        return scene

    def _turn_to(self, study: Study) -> Scene:
        self.selection, self.colouring = None, None
        self.focus_box.offer([*study.experiment.roles, *full_prior(study)])
        return self._whole(study)

    def _whole(self, study: Study) -> Scene:
        if (known := self._overviews.get(study.name)) and known.study is study:
            return known
        return saved_scene(study) or Scene.of(study)

    def _update(self, name: str, inputs: Hashable, draw: Callable[[], Drawing]) -> None:
        enlarged = name == self.enlarged
        if self._drawn_from.get(name) != (inputs, enlarged):
            drawing = draw()
            if enlarged:
                drawing = replace(drawing, layout=drawing.layout.widened(_ENLARGEMENT))
            self.views[name].drawing, self._drawn_from[name] = drawing, (inputs, enlarged)
            self._tools[name].html = render("view_tools.html", view=name, board=self)
            set_class(self.views[name], "psn-enlarged", enlarged)

    def _use_tool(self, action: str, view: str) -> None:
        if action == "tidy":
            self.tidy()
        elif action == "enlarge":
            self.enlarged = "" if self.enlarged == view else view
        else:
            self.shows_full_prior = action == "full"

    def _dragged(self, view: str, node: str, x: float, y: float) -> None:
        if self.scene:
            x /= _ENLARGEMENT if view == self.enlarged else 1
            self.scene = self.scene.moved(node, x, y, full=view == "prior" and self.shows_full_prior)
            self._on_change()

    def _bring_into_view(self, _change: object) -> None:
        """Show the full prior for a hidden node, and move the focus to a selection that has no place."""
        nodes = [self.selection] if isinstance(self.selection, str) else list(self.selection or ())
        if not (nodes and (scene := self.scene)):
            return
        observable = scene.study.experiment.roles.keys() >= set(nodes)
        self.shows_full_prior |= not observable
        layouts = [scene.layout, scene.full_layout] if self.shows_full_prior else [scene.layout]
        if not any(layout and layout.boxes.keys() >= set(nodes) for layout in layouts):
            self.focus_box.name.value = nodes[-1]
