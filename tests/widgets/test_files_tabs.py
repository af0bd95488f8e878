"""The Load and Export tabs, driven through the fields and buttons that they draw."""

from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import networkx as nx
import pandas as pd
import pytest
from bs4 import BeautifulSoup
from ipywidgets.widgets.widget import _instances

import psn_widgets as psn
from psn_widgets.export import open_analysis, save_analysis
from psn_widgets.io import File
from psn_widgets.loading import read_study
from psn_widgets.widgets import ExportPanel, LoadPanel, session
from tests.export.equality import assert_same
from tests.export.samples import HOSTILE, hostile_files, table_and_prior, write_files

TABLE, PRIOR, PROTEINS = table_and_prior()
DRUG = TABLE["Inhibitor"].iloc[-1]


@pytest.fixture(autouse=True)
def in_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def panel():
    yield (panel := LoadPanel())
    panel.close()


@pytest.fixture
def explorer():
    explorer = psn.Explorer(psn.datasets.simulated(proteins=8, replicates=2))
    explorer.wait()
    yield explorer
    explorer.close()


def upload(panel, table, name="data.csv"):
    panel.choose("data", File(name, table.to_csv(index=False).encode()))
    panel.wait()


def fill(panel, markup, label, words):
    """Type into a field, or choose one of its options."""
    field = BeautifulSoup(markup.html, "html.parser").find(attrs={"aria-label": label})
    value = field.find("option", string=words).get("value", words) if field.name == "select" else words
    markup._handle_custom_msg({"action": field["data-action"], "value": value}, [])
    panel.wait()


def test_every_correction_reaches_the_study(panel, tmp_path):
    files = write_files(tmp_path, TABLE, nx.relabel_nodes(PRIOR, {PROTEINS[0]: "MAPK1"}))
    for slot, file in zip(("data", "prior"), files, strict=True):
        panel.choose(slot, file)
    panel.wait()
    assert "Not in the prior" in panel._summary.html
    fill(panel, panel._form, f"Role of {PROTEINS[-1]}", "annotation")
    fill(panel, panel._form, f"Targets of {DRUG}", f"{PROTEINS[1]}, mTOR")
    fill(panel, panel._form, "Stimulus of the controls", "None")
    fill(panel, panel._form, f"The prior's name for {PROTEINS[0]}", "MAPK1")
    fill(panel, panel._form, "Scale", "Logged or normalized")
    corrections = {"roles": {PROTEINS[-1]: "annotation"}, "targets": {DRUG: [PROTEINS[1], "mTOR"]}, "scale": "log"}
    expected = read_study(*files, **corrections, controls={"Stimulus": "None"}, aliases={"MAPK1": PROTEINS[0]})
    panel.button.click()
    panel.wait()
    assert_same(panel.analysis, psn.analyze(expected))


def test_a_file_that_fails_can_be_corrected_without_editing_it(panel):
    upload(panel, TABLE.assign(Viability=["see notes", *range(1, len(TABLE))]))
    assert panel.study is None and "Viability" in str(panel.message.error)
    fill(panel, panel._form, "Role of Viability", "annotation")
    assert list(panel.study.experiment.values) == PROTEINS and not panel.message.error


def test_corrections_stay_with_a_mended_file_and_go_with_another(panel):
    upload(panel, TABLE)
    fill(panel, panel._form, f"Role of {PROTEINS[0]}", "annotation")
    upload(panel, TABLE.head(40))
    assert PROTEINS[0] not in panel.study.experiment.values
    upload(panel, TABLE, "other.csv")
    assert PROTEINS[0] in panel.study.experiment.values


def test_any_column_of_a_wide_file_can_be_corrected(panel):
    upload(panel, pd.concat([TABLE, *(TABLE[PROTEINS[0]].rename(f"P{n}") for n in range(80))], axis=1))
    assert "Role of P79" not in panel._form.html
    fill(panel, panel._form, "Correct another column", "P79")
    fill(panel, panel._form, "Role of P79", "annotation")
    assert "P79" not in panel.study.experiment.values


def test_a_sheet_of_a_workbook_in_the_folder_is_picked(panel):
    Path("plates").mkdir()
    with pd.ExcelWriter("plates/book.xlsx") as book:
        TABLE.to_excel(book, sheet_name="All", index=False)
        TABLE.head(20).to_excel(book, sheet_name="Few", index=False)
    panel.visible = False
    panel.visible = True
    choice = panel._slots["data"]._choice
    fill(panel, choice, "Measurements: pick a file", str(Path("plates/book.xlsx")))
    fill(panel, choice, "Measurements: sheet", "Few")
    assert len(panel.study.experiment) == 20
    assert panel.study.loader == "read_study('plates/book.xlsx', sheet='Few')"


def test_names_stay_text(panel, tmp_path):
    data, prior = hostile_files(tmp_path)
    panel.choose("data", File(f"{HOSTILE[0]}.csv", data.read_bytes()))
    panel.choose("prior", prior)
    panel.wait()
    page = BeautifulSoup(panel._form.html + panel._summary.html + panel._slots["data"]._choice.html, "html.parser")
    assert not page.select("img") and all(name in page.get_text() for name in HOSTILE)


def test_an_error_leaves_the_previous_result(explorer):
    before, load = explorer.analysis, explorer.open_tab("Load")
    for file in (File("cut.csv", b"Stimulus,Akt\n"), File("cut.psn", b"PK\x03\x04")):
        load.choose("data", file)
        explorer.wait()
        assert file.name in str(load.message.error)
        load.button.click()
        explorer.wait()
        assert explorer.analysis is before


def test_every_button_gives_a_file_and_closing_leaves_no_widget(explorer):
    before = set(_instances)
    panels = ExportPanel(explorer.analysis), LoadPanel()
    panels[0].wait()
    buttons = BeautifulSoup(panels[0].downloads.html, "html.parser").select("[data-download]")
    assert len(buttons) > 30
    for name in (button["data-download"] for button in buttons):
        file = panels[0].file(name)
        assert file.name == f"simulated-{name}" and file.content
    for each in panels:
        each.close()
    assert set(_instances) <= before


def test_what_is_on_screen_is_copied_saved_and_reopened(explorer):
    export = explorer.open_tab("Export")
    explorer.edit((PROTEINS[-1], PROTEINS[0]), "added")
    explorer.threshold = 0.8
    explorer.wait()
    explorer.board._dragged("network", PROTEINS[0], 12, 34)
    explorer.wait()
    boxes = explorer.scene.layout.boxes
    exec(export.code.code, copied := {})
    assert_same(copied["analysis"], explorer.analysis)
    assert copied["scene"].layout.boxes == boxes and boxes[PROTEINS[0]].x == 12

    explorer.board.focus_box.name.value = PROTEINS[3]
    save_analysis(explorer, "mine.psn")
    again = psn.Explorer(open_analysis("mine.psn"))
    again.wait()
    assert_same(again.analysis, explorer.analysis)
    assert again.scene.layout.boxes == boxes
    again.close()


def test_a_download_waits_for_the_run(explorer, gate):
    export, explorer.alpha = explorer.open_tab("Export"), 0.01
    with ThreadPoolExecutor() as pool:
        saving = pool.submit(export.file, "analysis.psn")
        explorer.alpha = 0.02
        gate.set()
        assert open_analysis(saving.result()).settings.alpha == 0.02


@pytest.mark.parametrize("ending", ["cancelled", "failed"])
def test_an_unfinished_run_gives_no_file(explorer, gate, monkeypatch, ending):
    export, submit = explorer.open_tab("Export"), explorer.open_tab("Submit")
    submit.team = "Owls"
    if ending == "failed":
        monkeypatch.setattr(session, "analyze", lambda *_, **__: 1 / 0)
        explorer.alpha = 0.01
    else:
        explorer.load(psn.datasets.simulated(1))
        explorer.cancel()
    gate.set()
    for press in (lambda: export.file("report.html"), submit.file):
        with pytest.raises(psn.InputError, match=f"No file was made, because the run.* {ending}"):
            press()


def test_the_study_that_a_failed_one_gave_way_to_can_be_saved(explorer):
    study = explorer.study
    explorer.load(psn.Study(study.experiment.select([False] * len(study.experiment))))
    explorer.wait(check=False)
    assert open_analysis(explorer.open_tab("Export").file("analysis.psn")).study.name == study.name


def test_running_the_files_again_keeps_the_edits_that_still_fit(explorer):
    load, kept, lost = explorer.open_tab("Load"), (PROTEINS[1], PROTEINS[0]), (PROTEINS[-1], PROTEINS[0])

    def run():
        load.button.click()
        explorer.wait()
        return set(explorer.analysis.settings.added), explorer.cost_per_edge

    upload(load, TABLE)
    run()
    explorer.change(added=[kept, lost], cost_per_edge=0.2)
    explorer.change(start="empty")
    assert run() == ({kept, lost}, 0.2)
    fill(load, load._form, f"Role of {PROTEINS[-1]}", "annotation")
    assert run() == ({kept}, 0.2) and " → ".join(lost) in load._status.html
    explorer.undo()
    assert (explorer.settings.start, explorer.settings.added) == ("inferred", (kept,))


def test_edges_that_the_legend_hides_stay_out_of_figures_and_code(explorer):
    export = explorer.open_tab("Export")
    explorer.wait()
    assert b"kept" in export.file("network.svg").content
    explorer.board.views["network"].hidden_kinds = frozenset({"kept"})
    explorer.wait()
    assert b"kept" not in export.file("network.svg").content
    assert 'scene.network(analysis).without("kept")' in export.code.code.replace("'", '"')
    exec(export.code.code, {})
