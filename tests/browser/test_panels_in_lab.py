import pytest

pytestmark = pytest.mark.browser

EXPLORER = "import psn_widgets as psn\nexplorer = psn.Explorer(chains=4, resamples=20)\nexplorer"
BOARD = "board = psn.widgets.ChallengeBoard(explorer.study, 'handed in')\nboard"


def test_a_class_explores_submits_and_is_ranked(lab, tmp_path):
    notebook = lab.open(EXPLORER, "import psn_widgets.widgets\n" + BOARD)
    page = notebook.page
    notebook.settle()

    notebook.open_tab("Data", "Activity")
    page.get_by_role("combobox", name="Protein", exact=True).select_option("K5")
    notebook.until("explorer.selection == 'K5'")

    notebook.open_tab("Predict", "What next")
    page.get_by_role("button", name="What if?").first.click()
    best = "explorer.tabs.panels['What next'].ranking.iloc[0]"
    notebook.until(f"tuple(explorer.tabs.panels['What if'].stimuli or ()) == {best}.stimuli")
    notebook.settle()
    was_on = notebook.value(f"'K6i' in {best}.inhibitors")
    page.get_by_role("group", name="Inhibitors").get_by_role("button", name="K6i").press("Space")
    notebook.until(f"('K6' in explorer.drawings()['network'].colouring.blocked) != {was_on}")

    notebook.open_tab("Compare")
    notebook.until("explorer.drawings()['network'].colouring is None")
    page.get_by_role("button", name="Pin the current run").click()
    notebook.until("explorer.tabs.panels['Compare'].pinned")
    notebook.run("explorer.edit(('K12', 'K1'), 'added')")
    page.locator(".psn-beside").get_by_role("button", name="K12 → K1").click()
    notebook.until("explorer.selection == ('K12', 'K1')")

    notebook.open_tab("Files", "Submit")
    page.locator(".psn-submit input").fill("<b>Owls")
    notebook.until("explorer.tabs.panels['Submit'].team == '<b>Owls'")
    with page.expect_download() as download:
        page.get_by_role("button", name="Download submission").click()
    download.value.save_as(tmp_path / "owls.json")
    (tmp_path / "broken.json").write_text("{")

    board = page.locator(".psn-challenge")
    board.locator(".psn-upload input").set_input_files([tmp_path / "broken.json", tmp_path / "owls.json"])
    board.locator(".psn-leaderboard").get_by_text("<b>Owls").wait_for()
    board.get_by_role("button", name="Dismiss broken.json").wait_for()
    assert notebook.value("board.challenge.entries['<b>Owls'].score.prediction_score") == pytest.approx(
        notebook.value("explorer.analysis.score.prediction_score")
    )
    board.get_by_role("combobox", name="Weight by").select_option("overall_score")
    board.get_by_role("button", name="<b>Owls", exact=True).click()
    notebook.until("board.weight_by == 'overall_score' and board.challenge.off == {'<b>Owls'}")

    first = notebook.value("[explorer.model_id, board.model_id]")
    notebook.command("notebook:run-all-cells")
    notebook.until(f"board.model_id not in {first}")
    board.locator(".psn-leaderboard").get_by_text("<b>Owls").wait_for()
    assert notebook.value(f"__import__('ipywidgets').widgets.widget._instances.keys().isdisjoint({first})")
    assert not notebook.errors


def test_a_double_click_withdraws_one_team(lab):
    notebook = lab.open("""import psn_widgets as psn
study = psn.datasets.simulated()
board = psn.widgets.ChallengeBoard(study, "withdrawn")
for team in "abc":
    psn.io.write_submission(psn.crowd.make_submission(team, study.prior, study), f"withdrawn/{team}.json")
board""")
    notebook.until("'board' in globals() and len(board.challenge.entries) == 3")
    button = notebook.page.get_by_role("button", name="Withdraw a")
    button.click()
    button.wait_for(state="detached")
    notebook.page.mouse.down(click_count=2)
    notebook.page.mouse.up(click_count=2)
    notebook.page.get_by_role("button", name="Withdraw c").click()
    notebook.until("'c' not in board.challenge.entries")
    assert notebook.value("list(board.challenge.entries)") == ["b"]
