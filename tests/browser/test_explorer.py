"""The Explorer, used as a biologist would use it, against the plain Python calls."""

import pytest
from playwright.sync_api import expect

import psn_widgets as psn
from psn_widgets import scoring
from tests.browser.notebook import PATIENCE_MS, canvas

pytestmark = pytest.mark.browser
expect.set_options(timeout=PATIENCE_MS)

VIEWS = ("prior", "network", "composite")


def explore(lab, study, **options):
    notebook = lab.open(f"import psn_widgets as psn\nexplorer = psn.Explorer({study})\nexplorer", **options)
    notebook.settle()
    assert notebook.value("repr(explorer.error)") == "None"
    return notebook


def outside_requests(notebook, lab):
    return [url for url in notebook.requests if not url.removeprefix("blob:").startswith((lab.url, "data:"))]


def tile(notebook, name):
    return notebook.page.locator(f"[data-score={name}]")


def positions(notebook, view):
    pairs = f"{canvas(view)}.nodes().map((node) => [node.data('label'), [node.position('x'), node.position('y')]])"
    return dict(notebook.page.evaluate(pairs))


def expect_lit(notebook, view, nodes):
    lit = f"{canvas(view)}.nodes().filter((n) => n.style('underlay-opacity') > 0).map((n) => n.data('label'))"
    notebook.page.wait_for_function(f"(nodes) => {lit}.sort().join() === nodes.sort().join()", arg=list(nodes))


def expect_scores(notebook, network, study, cost=None):
    score = scoring.score_network(network, study, cost_per_edge=cost)
    expect(tile(notebook, "prediction").locator("strong")).to_have_text(f"{score.prediction_score:.2f}")
    expect(tile(notebook, "overall").locator("strong")).to_have_text(f"{score.overall_score:.2f}")
    expect(notebook.page.locator(".psn-yours")).to_contain_text(f"{score.overall_score:.2f}")
    return score


@pytest.mark.parametrize("name", ["dream4", "hill"])
def test_each_slider_gives_what_the_plain_calls_give(lab, name, request):
    study = request.getfixturevalue(name)
    notebook = explore(lab, f"psn.{study.loader}")
    before = {view: positions(notebook, view) for view in VIEWS}
    notebook.expect_edges("prior", psn.core.align_prior(study.prior, study.experiment).edges)
    options, threshold = {}, 0.5

    for slider, value in [(None, None), ("threshold", 0.15), ("alpha", 0.01), ("iterations", 40)]:
        if slider:
            notebook.slide(slider, value)
            notebook.settle()
        if slider == "threshold":
            threshold = value
        else:
            options |= {slider: value} if slider else {}
            inference = psn.infer(study.experiment, study.prior, **options)
        network = inference.network(threshold)
        notebook.expect_edges("network", network.edges)
        expect_scores(notebook, network, study)

    notebook.slide("cost_per_edge", 0.25)
    score = expect_scores(notebook, network, study, 0.25)
    notebook.slide("min_teams", 4)
    notebook.expect_edges("composite", psn.composite(study.teams or psn.method_networks(study), min_teams=4).edges)

    if study.teams:
        validated = psn.cross_validate(study, network, cost_per_edge=0.25)
        expect(tile(notebook, "overall")).to_contain_text(f"cross-validated {validated.overall_score:.2f}")
        chosen = psn.fit_predictor(study.experiment, prior=study.prior, time=30).network
        entries = {"yours": score, "chosen": scoring.score_network(chosen, study)}
        rank = scoring.leaderboard(entries, study.teams, cost_per_edge=0.25).set_index("team").at["yours", "rank"]
        expect(notebook.page.locator(".psn-yours > :first-child")).to_have_text(str(rank))
        expect(notebook.page.locator(".psn-published")).to_have_count(12)
    else:
        auroc = psn.descendant_auroc(inference, study)
        expect(tile(notebook, "auroc")).to_contain_text([f"{auroc.auroc:.2f} prior alone{auroc.prior_alone:.2f}"])
    expect(tile(notebook, "agreement")).to_contain_text(inference.agreement.summary)
    assert {view: positions(notebook, view) for view in VIEWS} == before
    assert min(notebook.page.evaluate(f"11 * {canvas(view)}.zoom()") for view in VIEWS) >= 10, "labels are too small"
    assert notebook.errors == []
    assert outside_requests(notebook, lab) == []


def test_a_selection_is_shared_by_the_views_the_inspector_and_the_table(lab, dream4):
    notebook = explore(lab, "psn.datasets.dream4()")
    page, inspector = notebook.page, notebook.page.locator(".psn-inspector")
    notebook.open_tab("Edges")

    notebook.click("composite", "IKK", "Ikb")
    for view in VIEWS:
        expect_lit(notebook, view, ["IKK", "Ikb"])
    expect(inspector).to_contain_text("Samples in which Ikb is high")
    expect(inspector).to_contain_text("of 12")
    expect(page.locator(".psn-edge-table tr[aria-selected=true]")).to_contain_text("IKKIkb")

    page.get_by_label("Search the edges").fill("igf1 pi3k")
    page.locator(".psn-edge-table tbody tr").click()
    expect_lit(notebook, "prior", ["IGF1", "IGFR", "IRS1", "PI3K"])
    expect(inspector).to_contain_text("IGF1 → IGFR → IRS1 → PI3K")
    page.get_by_label("Search the edges").fill("")
    page.get_by_role("button", name="Target").click()
    expect(page.locator(".psn-edge-table tbody td:nth-child(2)").first).to_have_text("AKT")

    notebook.click("network", "IKK")
    expect_lit(notebook, "prior", ["IKK"])
    page.locator(".psn-network .psn-stage").press("ArrowDown")
    notebook.until("isinstance(explorer.selection, str) and explorer.selection != 'IKK'")
    page.keyboard.press("Escape")
    expect(inspector).to_contain_text("Why this edge?")

    x, y = notebook.point("network", "AKT")
    page.mouse.move(x, y)
    page.mouse.down()
    page.mouse.move(x + 30, y + 25, steps=5)
    page.mouse.up()
    dropped = positions(notebook, "network")["AKT"]
    notebook.until(f"explorer.drawings()['composite'].layout.boxes['AKT'].x == {dropped[0]}")
    notebook.settle()
    assert positions(notebook, "composite")["AKT"] == dropped


def test_a_network_is_built_by_hand_edited_and_undone(lab, dream4):
    notebook = explore(lab, "psn.datasets.dream4()")
    page, inspector, inferred = notebook.page, notebook.page.locator(".psn-inspector"), notebook.edges("network")
    page.get_by_label("Start from").select_option("empty")
    expect(page.locator(".psn-network .psn-empty")).to_be_visible()

    notebook.click("network", "IL1a")
    inspector.get_by_label("Add an edge to").select_option("JNK12")
    inspector.get_by_role("button", name="Add", exact=True).click()
    notebook.expect_edges("network", [("IL1a", "JNK12")])
    notebook.click("network", "IGF1")
    page.keyboard.down("Shift")
    notebook.click("network", "AKT")
    page.keyboard.up("Shift")
    built = psn.read_network(b"IL1a\t1\tJNK12\nIGF1\t1\tAKT", name="built.sif")
    notebook.expect_edges("network", built.edges)
    expect_scores(notebook, built, dream4)

    for _ in range(3):
        page.get_by_role("button", name="Undo").click()
        notebook.settle()
    notebook.expect_edges("network", inferred)

    notebook.click("network", "IKK", "Ikb")
    inspector.get_by_role("button", name="Remove").click()
    notebook.expect_edges("network", inferred - {("IKK", "Ikb")})
    inspector.get_by_role("button", name="Forbid").click()
    notebook.until("explorer.analysis.settings.forbidden")
    forbidden = psn.infer(dream4.experiment, dream4.prior, forbidden=[("IKK", "Ikb")])
    notebook.expect_edges("network", forbidden.network().edges)
    inspector.get_by_role("button", name="Require").click()
    expect(inspector).to_contain_text("1.00")


def test_the_menus_change_the_study_and_the_initial_network(lab, dream4):
    notebook = explore(lab, "")
    expect(notebook.page.locator(".psn-header")).to_contain_text("Simulated data")
    notebook.page.get_by_label("Study").select_option(dream4.name)
    notebook.until("explorer.study.teams")
    notebook.page.get_by_label("Initial network").select_option("Data (D_Net)")
    notebook.until("explorer.settings.initial == 'D_Net'")
    notebook.settle()
    network = psn.infer(dream4.experiment, dream4.prior, initial="D_Net").network()
    notebook.expect_edges("network", network.edges)
    notebook.page.get_by_role("button", name="Compressed").click()
    notebook.expect_edges("prior", psn.core.observable_prior(dream4.prior, dream4.experiment).edges)
    notebook.page.get_by_label("Focus").fill("ikb")
    near = {"IKK", "Ikb", *network.pred["Ikb"], *network.succ["Ikb"]}
    notebook.expect_edges("network", network.subgraph(near).edges)
    expect(notebook.page.locator(".psn-network")).to_contain_text(f"Showing {len(near)} of 13 nodes")
    assert notebook.errors == []


def test_the_theme_and_the_width_are_followed(lab):
    notebook = explore(lab, "", theme="dark")
    page, label_colour = notebook.page, f"{canvas('network')}.nodes()[0].style('color')"
    notebook.open_tab("Scores", "Convergence")
    page.wait_for_function(f"{label_colour} === 'rgb(232,236,241)'")
    expect(page.locator(".psn-network")).to_have_css("background-color", "rgb(22, 25, 30)")
    dark_plot = page.locator(".psn-figure:visible").get_attribute("src")
    page.emulate_media(color_scheme="light")
    page.wait_for_function(f"{label_colour} === 'rgb(28,36,48)'")
    expect(page.locator(".psn-figure:visible")).not_to_have_attribute("src", dark_plot)

    for width in (1024, 1920):
        page.set_viewport_size({"width": width, "height": 1400})
        for view in VIEWS:
            box = f"{canvas(view)}.nodes().renderedBoundingBox()"
            margin = f"{canvas(view)}.container().clientWidth - {box}.x2"
            page.wait_for_function(f"{box}.x1 >= 0 && {margin} >= 0 && Math.abs({box}.x1 - ({margin})) < 8")
        assert page.locator(".psn-explorer").evaluate("(root) => root.scrollWidth <= root.clientWidth")


def test_names_stay_text(lab):
    names = ["<img src=x onerror=window.hacked=1>", "PKCα/β", 'A,B "$x$"']
    code = f"""
import dataclasses, networkx, psn_widgets as psn
study, names = psn.datasets.simulated(), dict(zip(["K2", "K3", "K4"], {names!r}))
experiment = dataclasses.replace(study.experiment, values=study.experiment.values.rename(columns=names))
explorer = psn.Explorer(psn.Study(experiment, networkx.relabel_nodes(study.prior, names), name={names[0]!r}))
explorer"""
    notebook = lab.open(code)
    notebook.settle()
    for name in names:
        notebook.click("network", name)
        expect(notebook.page.locator(".psn-inspector h4")).to_contain_text(name)
        expect_lit(notebook, "prior", [name])
        notebook.page.mouse.move(*notebook.point("prior", name), steps=2)
        expect(notebook.page.locator(".psn-prior .psn-hint")).to_have_text(name)
    for tab in (("Scores", "Details"), ("Edges",)):
        notebook.open_tab(*tab)
        expect(notebook.page.locator(".psn-tabs .psn-panel:visible")).to_contain_text(names[0])
    assert notebook.page.locator(".psn-explorer img[src=x]").count() == 0
    assert notebook.page.evaluate("window.hacked") is None


def test_an_explorer_can_start_off_screen_be_shown_again_and_be_closed(lab, simulated):
    notebook = lab.open("import psn_widgets as psn\nexplorer = psn.Explorer()", "explorer", *["\n" * 40] * 6)
    notebook.until("'explorer' in dir() and explorer.analysis")
    notebook.page.evaluate("jupyterapp.shell.currentWidget.content.scrollToItem(1)")
    notebook.settle()
    notebook.expect_edges("network", psn.infer(simulated.experiment, simulated.prior).network().edges)
    notebook.page.locator(".psn-explorer").evaluate("(root) => root.classList.add('first')")
    notebook.page.locator(".jp-InputArea-editor").nth(1).click()
    notebook.command("notebook:run-cell")
    notebook.page.locator(".psn-explorer:not(.first) .psn-network canvas").first.wait_for()
    for initial in ("D_Net", "rand_Net"):
        notebook.run(f"explorer.change(initial={initial!r}, threshold=0)")
        inference = psn.infer(simulated.experiment, simulated.prior, initial=initial)
        notebook.expect_edges("network", inference.network(0).edges)
    notebook.run("explorer.close()")
    expect(notebook.page.locator(".psn")).to_have_count(0)
    assert notebook.value("len(__import__('ipywidgets').Widget.get_manager_state()['state'])") == 0


@pytest.mark.parametrize("app", ["notebook", "voila"])
def test_other_front_ends(lab, app, simulated):
    notebook = lab.open("import psn_widgets as psn\nexplorer = psn.Explorer()\nexplorer", app=app)
    inference = psn.infer(simulated.experiment, simulated.prior)
    notebook.expect_edges("network", inference.network().edges)
    notebook.page.locator(".psn-threshold .noUi-target").evaluate("(slider) => slider.noUiSlider.set(0.05)")
    notebook.expect_edges("network", inference.network(0.05).edges)
    expect_scores(notebook, inference.network(0.05), simulated)
    notebook.click("network", "K1")
    expect(notebook.page.locator(".psn-inspector h4")).to_contain_text("K1")
    # Voilà's own page asks for these two.
    assert all("fontawesome" in url or "mathjax" in url for url in outside_requests(notebook, lab))


CHANGE_AS_THE_PAGE_LOADS = """
import ipywidgets
import psn_widgets as psn

explorer = psn.Explorer(threshold=0.99)
explorer.wait()
send_states = ipywidgets.Widget._handle_control_comm_msg

def send_states_and_change(message):
    send_states(message)
    explorer.change(threshold=0.05)

ipywidgets.Widget._handle_control_comm_msg = send_states_and_change
explorer
"""


def test_a_page_catches_up_with_what_changed_while_it_loaded(lab, simulated):
    notebook = lab.open(CHANGE_AS_THE_PAGE_LOADS, app="voila")
    network = psn.infer(simulated.experiment, simulated.prior).network(0.05)
    notebook.expect_edges("network", network.edges)
    expect_scores(notebook, network, simulated)
    expect(notebook.page.locator(".psn-threshold .widget-readout")).to_have_text("0.05")


def test_notebook_7_does_not_fold_a_tall_explorer_into_a_small_box(lab):
    notebook = explore(lab, "", app="notebook", width=800)
    cell = notebook.page.locator(".jp-CodeCell").first
    # Notebook 7 does this to an output of 100 lines, if it has been drawn by the time that the cell ends.
    cell.evaluate("(cell) => cell.classList.add('jp-mod-outputsScrolled')")
    assert cell.bounding_box()["height"] > notebook.page.locator(".psn-explorer").bounding_box()["height"]


@pytest.mark.parametrize(
    "study", ["psn.datasets.dream4(), threshold=0.3", "psn.Study(psn.datasets.hill2017().experiment)"]
)
def test_every_edge_is_drawn_and_bends_as_the_layout_says(lab, study, dream4):
    notebook = explore(lab, study)
    drawing = "explorer.drawings()['network']"
    bends = notebook.value(f"[[*edge.arc, bend != 0] for edge, bend in zip({drawing}.edges, {drawing}.bends())]")
    drawn = f"""{canvas("network")}.edges().filter((edge) => edge.visible() && isFinite(edge.sourceEndpoint().x))
        .map((edge) => [...[edge.source(), edge.target()].map((node) => node.data("label")),
            edge.style("curve-style") !== "straight"])"""
    notebook.page.wait_for_function(f"(count) => {drawn}.length === count", arg=len(bends))
    assert any(bent for *_, bent in bends)
    assert sorted(notebook.page.evaluate(drawn)) == sorted(bends)
