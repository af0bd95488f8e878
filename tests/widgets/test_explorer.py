import base64
import gc
import weakref
from dataclasses import replace

import networkx as nx
import numpy as np
import pytest
from ipywidgets.widgets.widget import _instances as live_widgets

import psn_widgets as psn
from psn_widgets import widgets
from psn_widgets.widgets import session
from psn_widgets.widgets.controls import Controls
from psn_widgets.widgets.focus_box import FocusBox
from psn_widgets.widgets.tab_list import TABS

QUICK = {"chains": 4, "resamples": 20}


@pytest.fixture
def explorer(simulated):
    explorer = psn.Explorer(simulated, **QUICK)
    explorer.wait()
    yield explorer
    explorer.close()


def drawn(explorer, view="network"):
    return {edge.arc for edge in explorer.drawings()[view].edges if edge.kind != "dropped"}


def text_of(widget):
    return getattr(widget, "html", "") + "".join(map(text_of, getattr(widget, "children", ())))


def test_the_default_study_is_labelled_as_simulated():
    explorer = psn.Explorer(**QUICK)
    assert "Simulated data" in text_of(explorer)
    explorer.close()


def test_traits_lead_to_what_the_plain_calls_give(explorer, simulated):
    explorer.alpha, explorer.iterations, explorer.threshold, explorer.min_teams = 0.01, np.int64(20), 0.2, 3
    explorer.wait()
    network = psn.infer(simulated.experiment, simulated.prior, alpha=0.01, iterations=20, **QUICK).network(0.2)
    assert drawn(explorer) == set(network.edges) == set(explorer.result.network(0.2).edges)
    assert drawn(explorer, "composite") == set(psn.composite(psn.method_networks(simulated), min_teams=3).edges)
    assert f"{explorer.analysis.cross_validated_score.overall_score:.2f}" in explorer.scoreboard.tiles.html
    assert explorer.controls.inputs["threshold"].value == 0.2


def test_bad_arguments_are_refused_and_leave_no_widget(simulated):
    before = set(live_widgets)
    with pytest.raises(TypeError, match="treshold"):
        psn.Explorer(simulated, treshold=0.3)
    with pytest.raises(psn.InputError, match="Study"):
        psn.Explorer(simulated.experiment)
    assert set(live_widgets) <= before


def test_a_bad_trait_value_is_refused_and_changes_nothing(explorer):
    with pytest.raises(psn.InputError, match="threshold"):
        explorer.threshold = 2
    assert explorer.threshold == explorer.settings.threshold == 0.5


def test_an_old_result_is_marked_and_still_follows_the_threshold_while_inference_runs(explorer, gate):
    first = explorer.result
    explorer.alpha, explorer.alpha, explorer.threshold = 0.02, 0.03, 0.9
    assert "Out of date" in text_of(explorer.status)
    assert explorer.analysis.inference is first
    assert (explorer.analysis.settings.alpha, explorer.analysis.settings.threshold) == (0.05, 0.9)
    gate.set()
    explorer.wait()
    assert explorer.analysis.settings == explorer.settings
    assert "Up to date" in text_of(explorer.status)


def test_cancelling_keeps_the_old_result_and_the_run_can_be_started_again(explorer, gate):
    first = explorer.result
    explorer.iterations = 30
    explorer.status.button.click()
    gate.set()
    with pytest.raises(psn.InputError, match="Press Run"):
        explorer.wait()
    assert explorer.analysis.inference is first
    assert "Out of date" in text_of(explorer.status) and "Cancelled" in text_of(explorer.status)
    explorer.status.button.click()
    explorer.wait()
    assert len(explorer.result.log_joint) == 30


def test_a_study_that_fails_shows_its_error_and_leaves_the_last_result(explorer, simulated):
    layout = explorer.scene.layout
    first, edges = explorer.result, drawn(explorer)
    explorer.load(psn.Study(simulated.experiment.select([False] * len(simulated.experiment)), name="Nothing"))
    for read in (explorer.wait, lambda: explorer.result):
        with pytest.raises(psn.InputError, match="at least 3 samples"):
            read()
    assert isinstance(explorer.error, psn.InputError) and "psn-error" in text_of(explorer)
    assert (explorer.study, explorer.analysis.inference, drawn(explorer)) == (simulated, first, edges)
    assert explorer.scene.layout is layout
    explorer.threshold = 0.6
    assert (explorer.result, explorer.error) == (first, None)


def test_the_result_is_never_that_of_earlier_settings(explorer):
    explorer.iterations = 30
    assert len(explorer.result.log_joint) == 30


def test_the_reason_for_a_failed_run_outlasts_a_move_of_the_threshold(explorer, monkeypatch):
    monkeypatch.setattr(session, "analyze", lambda *_, **__: 1 / 0)
    explorer.alpha = 0.01
    explorer.wait(check=False)
    explorer.threshold = 0.7
    assert "Failed" in text_of(explorer.status) and "ZeroDivisionError" in explorer.message.html


def test_an_empty_network_says_why(explorer):
    explorer.threshold = 1
    explorer.wait()
    assert "Lower the threshold" in text_of(explorer.board.views["network"])


def test_edits_are_undone_in_turn_and_sliders_are_not(explorer):
    original = drawn(explorer)
    explorer.change(start="empty")
    explorer.edit(("K1", "K2"), "added")
    explorer.cost_per_edge = 0.2
    explorer.wait()
    assert drawn(explorer) == {("K1", "K2")}
    explorer.undo()
    explorer.undo()
    explorer.wait()
    assert (drawn(explorer), explorer.cost_per_edge) == (original, 0.2)


def test_each_study_in_the_menu_keeps_its_edits_and_their_undo(explorer, simulated):
    explorer.change(start="empty", cost_per_edge=0.2)
    explorer.edit(("K1", "K2"), "added")
    explorer.load(replace(simulated, name="Other"))
    explorer.threshold = 0.7
    explorer.edit(("K2", "K3"), "added")
    for name, edge in [(simulated.name, ("K1", "K2")), ("Other", ("K2", "K3")), (simulated.name, ("K1", "K2"))]:
        explorer._menu.value = name
        explorer.wait()
        assert explorer.settings.added == (edge,)
    assert (drawn(explorer), explorer.cost_per_edge, explorer.threshold) == ({("K1", "K2")}, 0.2, 0.7)
    explorer.undo()
    assert (explorer.settings.added, explorer.settings.start) == ((), "empty")


def test_a_study_that_fails_costs_the_last_one_no_undo(explorer, simulated):
    explorer.edit(("K1", "K2"), "added")
    explorer.resume(replace(simulated, experiment=simulated.experiment.select([False] * len(simulated.experiment))))
    explorer.wait(check=False)
    assert explorer.study is simulated and explorer.settings.added
    explorer.undo()
    assert not explorer.settings.added


def test_a_study_that_was_left_with_impossible_edits_opens_again(explorer, simulated):
    explorer.change(required=[("K1", "K2"), ("K2", "K1")])
    for study in (replace(simulated, name="Other"), simulated):
        explorer.resume(study)
        explorer.wait(check=False)
    assert explorer.study is simulated and "cycle" in str(explorer.error)
    explorer.undo()
    explorer.wait()


def test_an_analysis_is_shown_without_a_new_inference(explorer, gate):
    saved = explorer.analysis.with_settings(threshold=0.25)
    reopened = psn.Explorer(saved)
    reopened.wait()
    assert (reopened.result, reopened.threshold) == (saved.inference, 0.25)
    reopened.close()


def test_a_study_without_a_prior_is_laid_out_once(explorer, simulated):
    explorer.load(replace(simulated, prior=None))
    explorer.wait()
    layout = explorer.scene.layout
    explorer.alpha = 0.01
    explorer.wait()
    assert explorer.error is None and drawn(explorer)
    assert explorer.scene.layout is layout


def test_selecting_off_the_screen_moves_the_focus(explorer):
    explorer.board.focus_box.name.value = "k1"
    explorer.wait()
    outside = next(node for node in explorer.result.nodes if node not in explorer.scene.layout.boxes)
    explorer.selection = outside
    explorer.wait()
    assert outside in explorer.drawings()["network"].roles


@pytest.mark.parametrize(
    ("typed", "node"),
    [("mTOR", "mTOR_pS2448"), ("akt", "Akt_pS473"), ("Akt pT308", "Akt_pT308"), ("S6", "S6"), ("mTO", None)],
)
def test_the_focus_takes_the_name_that_a_node_is_drawn_with(typed, node):
    box = FocusBox()
    box.offer(["mTOR_pS2448", "Akt_pS473", "Akt_pT308", "S6_pS235", "S6"])
    box.name.value = typed
    assert (box.chosen and box.chosen.node) == node
    box.close()


def test_each_study_keeps_its_dragged_nodes(explorer, simulated):
    explorer.board.views["network"]._dragged("K1", 12, 34)
    for study in (replace(simulated, name="Another"), simulated):
        explorer.wait()
        explorer.resume(study)
    explorer.wait()
    box = explorer.drawings()["network"].layout.boxes["K1"]
    assert (box.x, box.y) == (12, 34)


def test_a_view_of_a_part_counts_the_edges_of_the_whole(explorer):
    explorer.board.focus_box.name.value = "K1"
    explorer.wait()
    analysis = explorer.analysis
    for view, whole in {"prior": analysis.prior, "network": analysis.network, "composite": analysis.composite}.items():
        assert f"{len(drawn(explorer, view))}/{whole.number_of_edges()} edges" in text_of(explorer.board.views[view])


def test_the_difference_follows_the_focus(explorer):
    compare = explorer.open_tab("Compare")
    compare.pin()
    for typed in ("K1", ""):
        explorer.wait()
        explorer.board.focus_box.name.value = typed
        explorer.wait()
        assert compare.view.drawing.layout is explorer.scene.layout


def test_a_negative_overall_score_is_explained(explorer):
    assert "cost more" not in text_of(explorer.scoreboard)
    explorer.cost_per_edge = 1
    explorer.wait()
    assert "cost more" in text_of(explorer.scoreboard)


def test_slider_moves_make_no_widgets(explorer):
    before = set(live_widgets)
    for step in range(1, 20):
        explorer.threshold, explorer.min_teams, explorer.cost_per_edge = step / 20, 1 + step % 4, step / 100
        explorer._director.wait_for_drawing()
    explorer.wait()
    assert set(live_widgets) <= before


def test_a_slider_move_frees_the_last_analysis_without_the_garbage_collector(explorer):
    gc.disable()
    try:
        analyses = []
        for explorer.threshold in (0.3, 0.4, 0.6, 0.7):
            explorer.wait()
            analyses.append(weakref.ref(explorer.analysis))
        assert analyses[0]() is None
    finally:
        gc.enable()


def test_every_tab_opens_and_closing_leaves_no_widget(simulated):
    before = set(live_widgets)
    explorer = psn.Explorer(simulated, **QUICK)
    for tab in filter(lambda tab: tab.suits(simulated), TABS):
        panel = explorer.open_tab(tab.title)
        explorer.wait(timeout=300)
        assert panel.message.error is None, tab
    explorer.load(psn.datasets.simulated(1))
    explorer.close()
    explorer.wait(check=False)
    assert [live_widgets[key] for key in set(live_widgets) - before] == []


def test_a_hidden_panel_waits_until_it_is_seen(explorer):
    details = explorer.open_tab("Details")
    explorer.wait()
    explorer.open_tab("Edges")
    seen, explorer.threshold = details.tables.html, 1
    explorer.wait()
    assert details.tables.html == seen
    explorer.open_tab("Details")
    explorer.wait()
    assert details.tables.html != seen


@pytest.mark.parametrize("name", ["Scoreboard", "ScorePanel", "LeaderboardPanel", "EdgePanel", "ConvergencePanel"])
def test_panels_work_alone(name, simulated):
    panel = getattr(widgets, name)(psn.analyze(simulated, **QUICK))
    panel.change(threshold=0.3)
    panel.wait()
    assert (panel.message.error, panel.analysis.settings.threshold) == (None, 0.3)
    panel.close()


def test_a_saved_notebook_gets_a_picture(explorer):
    view = widgets.NetworkView(nx.DiGraph(["AB"]))
    for widget in (explorer, view):
        assert base64.b64decode(widget._repr_mimebundle_()["image/png"]).startswith(b"\x89PNG")
    view.close()


@pytest.mark.parametrize(("method", "state"), [({}, "high"), ({"method": "published"}, "changed")])
def test_the_inspector_names_a_state_as_the_method_means_it(method, state, simulated):
    inspector = widgets.Inspector(psn.analyze(simulated, **QUICK, **method))
    for inspector.selection, words in [(("L1", "K1"), f"K1 is {state}"), ("K1", f"<dt>{state.capitalize()}")]:
        inspector.wait()
        assert words in inspector.page.html
    inspector.close()


def test_the_scoreboard_shows_what_the_run_assumed_and_why_scores_differ_in_size(explorer):
    inference = replace(explorer.result, notes=("A <b> is flat.", "Two.", "Three.", "Four."))
    explorer.load(replace(explorer.analysis, inference=inference))
    explorer.wait()
    for words in ("A &lt;b&gt; is flat.", "has 1 more", "grow with the number of samples"):
        assert words in explorer.scoreboard.tiles.html


def test_a_new_tab_starts_in_the_explorers_theme(explorer):
    explorer.theme = "dark"
    assert explorer.open_tab("Convergence").theme == "dark"


def test_a_study_that_cannot_be_downloaded_lists_its_files_line_by_line(explorer):
    def offline():
        raise psn.InputError("Save these files:\n  <a>\n  b")

    first = explorer.analysis
    explorer._session.fetch(offline)
    explorer.wait(check=False)
    assert ">  &lt;a&gt;\n  b</pre>" in explorer.message.html
    assert explorer.analysis is first


def test_a_slider_hears_of_a_wider_range_before_the_value_that_needs_it(simulated, monkeypatch):
    controls, sent = Controls(lambda **_: None), []
    controls.show(simulated, psn.Settings())
    monkeypatch.setattr(controls.inputs["threshold"], "_send", lambda message, **_: sent.append(message["state"]))
    controls.show(simulated, psn.Settings(threshold=0))
    controls.close()
    assert list(sent[0].items()) == [("min", 0), ("max", 1), ("value", 0)]


def test_undo_leads_from_an_opened_analysis_back_to_the_edits_that_it_replaced(explorer):
    saved = explorer.analysis
    explorer.edit(("K12", "K1"), "added")
    explorer.edit(("K11", "K1"), "added")
    explorer.load(saved)
    explorer.load(saved)
    assert not explorer.settings.edits
    explorer.undo()
    assert explorer.settings.edits == {("K12", "K1"): "added", ("K11", "K1"): "added"}
