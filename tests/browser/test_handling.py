"""The keyboard, the focus and scrolling, on a laptop's screen."""

import pytest
from playwright.sync_api import expect

from psn_widgets.export import open_analysis
from tests.browser.notebook import PATIENCE_MS
from tests.browser.test_files import download, slot
from tests.export.samples import table_and_prior, write_files

pytestmark = pytest.mark.browser
expect.set_options(timeout=PATIENCE_MS)

EXPLORER = "import psn_widgets as psn\nexplorer = psn.Explorer(chains=4, resamples=20)\nexplorer"
BOARD = "import psn_widgets.widgets\nboard = psn.widgets.ChallengeBoard(explorer.study)\nboard"
NOTEBOOK = "jupyterapp.shell.currentWidget.content"
HOLD_INFERENCE = """
import threading
from psn_widgets.widgets import session
gate = threading.Event()
session.analyze = lambda *arguments, **options: gate.wait() and psn.analyze(*arguments, **options)
"""


def on_a_laptop(lab, *cells):
    notebook = lab.open(EXPLORER, *cells, width=1366, height=768)
    notebook.settle()
    return notebook


def test_keys_in_a_control_are_no_shortcuts_but_shift_enter_runs_the_cell(lab):
    notebook = lab.open(EXPLORER, BOARD, height=2400)
    page = notebook.page
    notebook.settle()
    controls = [
        ".psn-initial select",
        ".psn-threshold .noUi-handle",
        ".psn-edit-bar select",
        ".psn-tab-groups button",
        ".psn-network .psn-stage",
        ".psn-challenge select",
        ".psn-challenge .psn-upload button",
        ".psn-study select",
    ]
    for control in controls:
        page.locator(control).first.focus()
        page.keyboard.type("xb")  # Cut the cell, and add one.
        assert page.evaluate(f"{NOTEBOOK}.widgets.map((cell) => cell.model.sharedModel.source)") == [EXPLORER, BOARD]
    page.get_by_label("Initial network").press("ArrowDown")
    notebook.until("explorer.settings.initial == 'K_Net'")
    page.get_by_label("Start from").press("Shift+Enter")
    page.wait_for_function(f"{NOTEBOOK}.widgets[0].model.executionCount === 3")


def test_a_click_gives_a_view_the_keyboard_and_a_refusal_goes_with_the_next_action(lab):
    notebook = on_a_laptop(lab, "\n" * 20)
    page, banner = notebook.page, notebook.page.locator(".psn-explorer > .psn-markup .psn-error")
    place = notebook.point("network", "K1")
    top = page.locator(".psn-explorer").bounding_box()["y"]
    page.mouse.click(*place)
    notebook.until("explorer.selection == 'K1'")
    expect(page.locator(".psn-network .psn-stage")).to_be_focused()
    page.keyboard.press("ArrowDown")
    notebook.until("explorer.selection != 'K1'")
    assert page.locator(".psn-explorer").bounding_box()["y"] == top

    page.keyboard.down("Shift")
    notebook.click("network", "L1")
    page.keyboard.up("Shift")
    notebook.until("explorer.selection == 'L1'")
    notebook.settle()
    expect(banner).to_contain_text("cannot end in a stimulus")
    page.keyboard.press("Escape")
    expect(banner).to_have_count(0)


def test_the_load_tab_and_its_errors_come_into_view(lab, tmp_path):
    data, _ = write_files(tmp_path, *table_and_prior()[:2])
    notebook = on_a_laptop(lab)
    page = notebook.page
    page.locator(".psn-study select").select_option("Your own files…")
    expect(slot(page, "Saved analysis")).to_be_in_viewport(ratio=1)
    slot(page, "Measurements").locator("input").set_input_files(data)
    scale = page.get_by_label("Scale")
    scale.evaluate("(menu) => menu.scrollIntoView()")
    scale.select_option("states")
    expect(page.locator(".psn-tabs .psn-error:visible")).to_be_in_viewport(ratio=0.9)
    expect(scale).to_be_in_viewport()


def test_a_download_waits_for_the_run_which_can_still_be_cancelled(lab, tmp_path):
    notebook = on_a_laptop(lab)
    page, save = notebook.page, "[data-download='analysis.psn']"
    notebook.open_tab("Files", "Export")
    notebook.run(HOLD_INFERENCE + "explorer.alpha = 0.01")
    page.locator(save).click()
    expect(page.get_by_role("button", name="Copy as Python")).to_be_hidden()
    page.get_by_role("button", name="Cancel").click()
    expect(page.locator(".psn-status")).to_contain_text("Cancelled")
    notebook.run("gate.set()")
    expect(page.locator(".psn-downloads [role=alert]")).to_contain_text("the run was cancelled")
    page.locator(".psn-status").get_by_role("button", name="Run").click()
    assert open_analysis(download(page, save, tmp_path)).settings.alpha == 0.01


def test_the_views_stay_side_by_side_with_the_file_browser_open(lab):
    page = on_a_laptop(lab).page
    page.evaluate("jupyterapp.shell.expandLeft()")
    page.wait_for_function("document.querySelector('.psn-explorer').offsetWidth < 1000")
    assert page.locator(".psn-prior").bounding_box()["y"] == page.locator(".psn-composite").bounding_box()["y"]


def test_old_scores_fade_while_the_new_ones_are_computed(lab):
    notebook = on_a_laptop(lab)
    notebook.run(HOLD_INFERENCE + "explorer.scoreboard.refresh = lambda _: gate.wait()\nexplorer.threshold = 0.9")
    tiles = notebook.page.locator(".psn-scoreboard > :has(.psn-tiles)")
    expect(tiles).to_have_css("opacity", "0.45")
    notebook.run("gate.set()")
    expect(tiles).to_have_css("opacity", "1")


def test_the_inspector_stands_beside_the_views_on_a_laptop(lab):
    page = on_a_laptop(lab).page
    assert page.locator(".psn-side").bounding_box()["y"] == page.locator(".psn-network").bounding_box()["y"]


def test_an_explorer_without_its_kernel_is_not_up_to_date(lab):
    notebook = on_a_laptop(lab)
    expect(notebook.page.locator(".psn-status")).to_be_visible()
    notebook.page.evaluate("jupyterapp.shell.currentWidget.sessionContext.restartKernel()")
    expect(notebook.page.locator(".psn-status")).to_be_hidden()
    expect(notebook.page.locator(".psn-explorer")).to_have_css("opacity", "0.5")
