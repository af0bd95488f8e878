"""Files into and out of JupyterLab."""

import os
import re
import socket
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

import numpy as np
import pytest
from playwright.sync_api import expect

import psn_widgets as psn
from psn_widgets.export import open_analysis
from psn_widgets.loading import read_study
from tests.browser.notebook import PATIENCE_MS, Notebook
from tests.export.equality import assert_same
from tests.export.samples import HOSTILE, hostile_files, table_and_prior, write_files

pytestmark = pytest.mark.browser
expect.set_options(timeout=PATIENCE_MS)

EXPLORER = "import psn_widgets as psn\nexplorer = psn.Explorer()\nexplorer"
TRANSFER = """
from psn_widgets.widgets import DownloadButton, Upload
from psn_widgets.widgets.card import Card
files, card = [], Card()
card.arrange(Upload(files.extend, multiple=True, limit=30_000_000), DownloadButton(lambda: files[-1]))
card
"""


def slot(page, title):
    return page.locator(".psn-slot", has_text=title)


def download(page, selector, folder):
    with page.expect_download() as started:
        page.locator(selector).click()
    started.value.save_as(path := folder / started.value.suggested_filename)
    return path


def test_a_large_file_goes_in_and_results_come_out(lab, tmp_path, monkeypatch):
    table, prior, proteins = table_and_prior()
    table = table.loc[table.index.repeat(8)].assign(Notes="a long remark " * 1500)
    table["Viability"] = ["see notes", *np.linspace(0.5, 1, len(table) - 1)]
    data, pkn = write_files(tmp_path, table, prior)
    assert data.stat().st_size > 12_000_000
    notebook = lab.open(EXPLORER)
    page = notebook.page
    notebook.settle()
    page.locator(".psn-study select").select_option("Your own files…")

    slot(page, "Measurements").locator("input").set_input_files(data)
    expect(page.locator(".psn-tabs .psn-error:visible")).to_contain_text("'see notes' is not a number")
    assert notebook.value("explorer.analysis.study.name") == "Simulated pathway"
    page.get_by_label("Role of Viability").select_option("annotation")
    slot(page, "Prior network").locator("input").set_input_files(pkn)
    expect(page.locator(".psn-summary")).to_contain_text("Prior")
    drug = table["Inhibitor"].iloc[-1]
    page.get_by_label(f"Targets of {drug}").fill(proteins[1])
    page.locator(".psn-tabs").get_by_role("button", name="Run").click()
    notebook.until("explorer.analysis.study.name == 'data'")
    expected = psn.analyze(read_study(data, pkn, roles={"Viability": "annotation"}, targets={drug: proteins[1]}))
    notebook.expect_edges("network", expected.network.edges)

    notebook.settle()
    x, y = notebook.point("network", proteins[0])
    page.mouse.move(x, y)
    page.mouse.down()
    page.mouse.move(x + 40, y + 15, steps=4)
    page.mouse.up()
    notebook.open_tab("Files", "Export")
    expect(page.locator(".psn-code pre")).to_contain_text("scene.moved")
    network = psn.read_network(download(page, "[data-download='network.graphml']", tmp_path))
    assert list(network.edges(data="probability")) == list(expected.network.edges(data="probability"))
    saved = download(page, "[data-download='analysis.psn']", tmp_path)
    assert_same(open_analysis(saved), expected)

    page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    page.get_by_role("button", name="Copy as Python").click()
    expect(page.locator(".psn-code")).to_contain_text("Copied")
    monkeypatch.chdir(tmp_path)
    exec(page.evaluate("navigator.clipboard.readText()"), copied := {})
    assert_same(copied["analysis"], expected)
    place = f"explorer.scene.layout.boxes[{proteins[0]!r}].x"
    assert notebook.value(place) == (dragged := copied["scene"].layout.boxes[proteins[0]].x)

    notebook.run("explorer.load(psn.datasets.simulated(1))")
    notebook.open_tab("Files", "Load")
    slot(page, "Saved analysis").locator("input").set_input_files(saved)
    notebook.until("explorer.study.name == 'data'")
    notebook.settle()
    assert notebook.value(place) == dragged
    assert not notebook.errors


def test_files_travel_whole_or_are_refused_before_they_are_sent(lab, tmp_path):
    contents = {
        "empty.bin": b"",
        "over.bin": bytes(30_000_001),
        "large.bin": np.random.default_rng(0).bytes(13_000_000),
    }
    for name, content in contents.items():
        (tmp_path / name).write_bytes(content)
    notebook = lab.open(TRANSFER)
    page = notebook.page
    page.locator(".psn-upload input").set_input_files(tmp_path / "over.bin")
    expect(page.locator(".psn-upload [role=alert]")).to_contain_text("over the upload limit of 30 MB")
    assert notebook.value("card.children[1]._batch") == ""
    page.locator(".psn-upload input").set_input_files([tmp_path / "empty.bin", tmp_path / "large.bin"])
    notebook.until("[len(file.content) for file in files] == [0, 13_000_000]")
    assert download(page, "[data-download]", tmp_path / "back").read_bytes() == contents["large.bin"]
    dropped = page.evaluate_handle("t = new DataTransfer(), t.items.add(new File(['abc'], 'dropped.csv')), t")
    page.locator(".psn-upload button").dispatch_event("drop", {"dataTransfer": dropped})
    notebook.until("files[-1].content == b'abc'")


def test_the_report_shows_names_as_text_and_asks_for_nothing(lab, tmp_path):
    psn.export.write_report(psn.analyze(read_study(*hostile_files(tmp_path))), report := tmp_path / "report.html")
    with lab._browser.new_page() as page:
        reader = Notebook(page, report)
        page.goto(report.as_uri())
        assert all(name in page.inner_text("body") for name in HOSTILE)
        assert reader.requests == [report.as_uri()] and page.locator("svg:visible").count() == 2


@contextmanager
def lab_command(folder):
    """The address that `psn-widgets lab` prints, run from outside its environment."""
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    options = ["--no-browser", "--ip=127.0.0.1", f"--port={port}", "--LabApp.expose_app_in_browser=True"]
    options += ["--LabApp.news_url=None", "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate"]
    environment = {name: value for name, value in os.environ.items() if name != "VIRTUAL_ENV"}
    environment |= {"PATH": os.defpath, "HOME": str(folder)}
    command = [Path(sys.executable).with_name("psn-widgets"), "lab", "--", *options]
    with subprocess.Popen(command, cwd=folder, env=environment, stderr=subprocess.PIPE, text=True) as server:
        try:
            yield next(found[0] for line in server.stderr if (found := re.search(r"http://\S+token=\w+", line)))
        finally:
            server.terminate()
            server.communicate()


def test_the_lab_command_opens_a_notebook_with_a_working_explorer(lab, tmp_path):
    rival = tmp_path / ".local/share/jupyter/kernels/python3/kernel.json"
    rival.parent.mkdir(parents=True)
    rival.write_text('{"argv": ["false"], "display_name": "Another Python", "language": "python"}')
    with lab_command(tmp_path) as address, lab._browser.new_page() as page:
        notebook = Notebook(page, min((tmp_path / "psn-notebooks").glob("*.ipynb")))
        page.goto(address, wait_until="commit")
        notebook.await_kernel()
        assert page.evaluate("jupyterapp.shell.currentWidget.context.path") == notebook.path.name
        notebook.command("notebook:run-all-cells")
        page.locator(".psn-explorer [data-score=overall]").first.wait_for(state="attached")
        assert notebook.value("__import__('sys').prefix") == sys.prefix
