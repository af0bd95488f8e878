from dataclasses import replace
from io import BytesIO

import networkx as nx
import pytest
from PIL import Image

import psn_widgets as psn
from psn_widgets import plots
from psn_widgets.plots.drawing import MOST_EDGES
from psn_widgets.plots.palette import EDGE_MARKS, NODE_MARKS, PALETTES
from psn_widgets.plots.scene import Focus
from psn_widgets.plots.thumbnail import thumbnail


@pytest.fixture(scope="module")
def analysis(dream4):
    return psn.analyze(dream4, chains=4, resamples=20)


def arcs(drawing, *kinds):
    return {edge.arc for edge in drawing.edges if edge.kind in kinds}


def test_kept_new_dropped_and_added_edges_are_told_apart(analysis):
    drawings = plots.draw_analysis(analysis.with_settings(threshold=0.0, min_teams=1))
    found, prior = set(analysis.inference.network(0).edges), set(analysis.prior.edges)
    assert arcs(drawings["network"], "kept") == found & prior
    assert arcs(drawings["network"], "new") == found - prior
    assert arcs(drawings["network"], "dropped") == prior - found
    assert (len(arcs(drawings["composite"], "kept")), len(arcs(drawings["composite"], "added"))) == (25, 18)
    assert drawings["network"].layout is drawings["composite"].layout


def test_no_meaning_rests_on_colour_alone():
    assert len({(mark.shape, mark.dashed) for mark in NODE_MARKS.values()}) == len(NODE_MARKS)
    for together in (("kept", "new", "dropped", "edited"), ("kept", "added"), ("shared", "first", "second")):
        assert len({EDGE_MARKS[kind].dashes for kind in together}) == len(together)


def test_a_large_prior_is_shown_in_part_around_the_experiment_or_a_focus(simulated):
    prior = nx.compose(nx.relabel_nodes(nx.gnm_random_graph(300, 900, 1, directed=True), "H{}".format), simulated.prior)
    prior.add_edges_from([("K1", "H0"), ("H1", "K2")])
    study = replace(simulated, prior=prior)
    overview = plots.Scene.of(study).prior()
    assert {"K1", "H0"} <= overview.roles.keys()
    assert f"of {len(prior)} nodes" in overview.note
    close_up = plots.Scene.of(study, focus=Focus("H7")).prior()
    assert close_up.roles.keys() == {"H7", *nx.all_neighbors(prior, "H7")}


def test_a_network_can_be_drawn_on_the_layout_of_a_focus(simulated):
    layout = plots.Scene.of(simulated, focus=Focus("K1")).layout
    drawing = plots.draw(simulated.truth, layout=layout)
    assert drawing.roles.keys() == layout.boxes.keys()
    assert f"of {len(simulated.truth)} nodes" in drawing.note
    assert plots.plot_networks(drawing)


def test_an_inhibiting_edge_stops_behind_the_arrowheads_where_there_is_room():
    network = nx.DiGraph([("A", "C", {"sign": 1}), ("B", "C", {"sign": -1})])
    layout = plots.draw(network).layout.moved({"A": (0, 0), "B": (40, 0), "C": (20, 200)})
    apart, touching = (plots.draw(network, layout=each) for each in (layout, layout.moved({"C": (40, 25)})))
    assert [apart.standoff(edge) > 0 for edge in apart.edges] == [False, True]
    assert not any(map(touching.standoff, touching.edges))


def test_a_hairball_is_cut_and_says_so():
    drawing = plots.draw(nx.relabel_nodes(nx.complete_graph(30, nx.DiGraph), str))
    assert len(drawing.edges) == MOST_EDGES
    assert "870" in drawing.note


@pytest.mark.parametrize("theme", PALETTES)
def test_figures_take_the_theme(analysis, theme):
    drawings = plots.draw_analysis(analysis).values()
    for figure in (
        plots.plot_networks(*drawings, theme=theme),
        plots.plot_convergence(analysis.inference, theme=theme),
    ):
        picture = Image.open(BytesIO(plots.figure_bytes(figure, dpi=40))).convert("RGB")
        assert "#" + bytes(picture.getpixel((0, 0))).hex() == PALETTES[theme].background


def test_names_stay_text_in_pictures():
    drawing = plots.draw(nx.DiGraph([("$\\bad{$", "PKCα/β")]))
    assert "PKCα/β".encode() in plots.figure_bytes(plots.plot_networks(drawing), "svg")
    assert len(Image.open(BytesIO(thumbnail([drawing]))).getcolors(10_000)) > 10
