"""The calls that reproduce an analysis."""

import ast
from collections.abc import Iterator
from pathlib import PurePath
from typing import cast

import networkx as nx

from ..analysis import Analysis
from ..core import __version__
from ..core.memo import remember
from ..loading.calls import Name, call, literal
from ..plots.scene import Scene
from .arrangement import SAVED, Arrangement
from .names import file_name
from .subject import Screen, Subject


def as_python(source: Analysis | Screen) -> str:
    """Code that gives the same `study`, `analysis` and `figure`: files, corrections, settings, edits and layout."""
    return script(Subject.of(source))


def script(subject: Subject) -> str:
    figure = "\n".join(_figure(subject))
    imports = "import networkx as nx\n" * ("nx.DiGraph" in figure) + "import psn_widgets as psn"
    return f"{imports}  # Written by version {__version__}.\n\n{analysis_code(subject)}\n\n{figure}\n"


def analysis_code(subject: Subject, *, for_others: bool = False) -> str:
    """The lines that make `study` and `analysis`. For others to read, files are named without their folders."""
    analysis = subject.analysis
    loader = analysis.study.loader
    remarks = ["# Simulated data: no cells were measured."] * subject.simulated
    if not loader:
        remarks.append(
            "# This study was made in Python. Save the analysis under this name, or put your own study here."
        )
        loader = call("open_analysis", file_name(subject.analysis.study, "analysis.psn")) + ".study"
    elif for_others and loader.startswith("read_study"):
        remarks.append("# Put these files in the working folder.")
        loader = _without_folders(loader)
    elif not loader.startswith("datasets."):
        remarks.append("# Paths start at the working folder. Put a copy of any uploaded file there.")
    settings = {name: value for name, value in vars(analysis.settings).items() if value not in (None, ())}
    return "\n".join(
        [*remarks, f"study = psn.{loader}", "analysis = " + call("psn.analyze", Name("study"), **settings)]
    )


def _without_folders(loader: str) -> str:
    reading = cast(ast.Call, ast.parse(loader, mode="eval").body)
    keywords = {str(keyword.arg): Name(ast.unparse(keyword.value)) for keyword in reading.keywords}
    if "test" in keywords:
        keywords["test"] = Name(literal(PurePath(ast.literal_eval(keywords["test"])).name))
    return call("read_study", *(PurePath(ast.literal_eval(path)).name for path in reading.args), **keywords)


def _figure(subject: Subject) -> Iterator[str]:
    scene = subject.scene
    yield "scene = " + call("psn.plots.Scene.of", Name("study"), **_scene_keywords(subject))
    if subject.shown_scene or scene.study in SAVED:
        yield from _drags(scene)
    drawings = {
        "prior": "scene.prior()" if subject.shows_full_prior else "scene.prior(full=False)",
        "network": "scene.network(analysis)",
        "composite": "scene.composite(analysis.composite)",
    }
    for view in drawings:
        if hidden := subject.hidden_kinds(view):
            drawings[view] += call(".without", *hidden)
    yield "figure = " + call("psn.plots.plot_networks", *(Name(drawings[view]) for view in subject.views))


def _drags(scene: Scene) -> Iterator[str]:
    shown, fresh = Arrangement.of(scene), _undragged(scene)
    layouts = [(shown.positions, fresh.positions, {}), (shown.prior_positions, fresh.prior_positions, {"full": True})]
    for positions, usual, keywords in layouts:
        for node, place in positions.items():
            if place != usual.get(node):
                yield "scene = " + call("scene.moved", node, *place, **keywords)


def _scene_keywords(subject: Subject) -> dict[str, Name]:
    guide, focus = subject.scene.guide, subject.scene.focus
    keywords = {}
    if guide is not None:
        is_own = list(guide.edges) == list(subject.analysis.network.edges)
        keywords["guide"] = Name("analysis.network") if is_own else call("nx.DiGraph", list(guide.edges))
    if focus:
        keywords["focus"] = call("psn.plots.Focus", focus.node, focus.steps)
    return keywords


def _undragged(scene: Scene) -> Arrangement:
    edges = None if scene.guide is None else tuple(scene.guide.edges)
    guide = None if edges is None else nx.DiGraph(list(edges))
    return remember(
        scene.study,
        "undragged",
        (edges, scene.focus),
        lambda: Arrangement.of(Scene.of(scene.study, guide, scene.focus)),
    )
