import csv
from io import BytesIO
from xml.etree import ElementTree
from zipfile import ZipFile

import networkx as nx
import openpyxl
import pandas as pd
import pytest
from bs4 import BeautifulSoup

import psn_widgets as psn
from psn_widgets.export import exported_network, exported_table, write_figure, write_report, write_results
from psn_widgets.export.results import result_file
from psn_widgets.export.subject import Subject
from psn_widgets.io import NETWORK_FORMATS
from psn_widgets.scoring import cross_validate, score_network
from tests.export.samples import HOSTILE
from tests.plates import plate


@pytest.fixture(scope="module")
def folder(analysis, tmp_path_factory):
    return write_results(analysis, tmp_path_factory.mktemp("results"))[0].parent


def report(analysis, folder):
    write_report(analysis, folder / "report.html")
    return BeautifulSoup((folder / "report.html").read_bytes(), "html.parser")


@pytest.mark.parametrize("format", NETWORK_FORMATS)
@pytest.mark.parametrize("which", ["network", "composite"])
def test_networks_read_back_with_probabilities_signs_and_votes(analysis, folder, which, format):
    read, graph = psn.read_network(folder / f"simulated-{which}.{format}"), getattr(analysis, which)
    assert set(read) == set(graph) and set(read.edges) == set(graph.edges) != set()
    for *arc, attributes in graph.edges(data=True):
        assert attributes.items() <= read.edges[arc].items()
        assert read.edges[arc]["teams"] == analysis.votes.get_edge_data(*arc, {"teams": 0})["teams"]


def test_exporting_leaves_the_analysis_alone(analysis):
    exported_network(analysis)
    assert all(edge.keys() == {"probability", "sign", "in_prior"} for edge in analysis.network.edges.values())


def test_every_file_of_simulated_data_says_so(folder):
    for path in folder.iterdir():
        assert path.name.startswith("simulated-")
        if path.suffix not in (".sif", ".png", ".pdf", ".psn"):
            assert "simulated" in path.read_text("utf-8").lower(), path.name


def test_scores_are_those_of_the_plain_calls(analysis):
    study, table = analysis.study, exported_table(analysis, "scores").set_index(["quantity", "basis", "of"])
    for basis, score in (
        ("test set", lambda graph: score_network(graph, study)),
        ("cross-validation", lambda graph: cross_validate(study, graph)),
    ):
        row = table.loc["Overall Score", basis, ""]
        assert row["value"] == pytest.approx(score(analysis.network).overall_score)
        assert row["prior_alone"] == pytest.approx(score(analysis.prior).overall_score)
        assert row["no_edges"] == pytest.approx(score(nx.DiGraph()).prediction_score)
    assert table.at[("Arc F1", "true network", ""), "value"] == analysis.recovery.at["arc", "f1"]


def test_activities_stand_beside_their_conditions(analysis, folder):
    table = pd.read_csv(folder / "simulated-activities.csv", keep_default_na=False)
    assert table["Inhibitor"].tolist() == analysis.study.experiment.conditions["Inhibitor"].tolist()
    assert table[analysis.inference.activity.columns].to_numpy() == pytest.approx(
        analysis.inference.activity.to_numpy()
    )


def test_nothing_is_replaced_unasked(analysis, tmp_path):
    (tmp_path / "simulated-edges.csv").write_text("mine")
    (tmp_path / "notes.txt").write_text("mine")
    with pytest.raises(psn.InputError, match=r"simulated-edges\.csv already.*overwrite"):
        write_results(analysis, tmp_path)
    assert [path.read_text() for path in tmp_path.iterdir()] == ["mine", "mine"]
    with pytest.raises(psn.InputError, match="is a file"):
        write_results(analysis, tmp_path / "notes.txt" / "below", overwrite=True)
    write_results(analysis, tmp_path, overwrite=True)
    assert (tmp_path / "notes.txt").read_text() == "mine" != (tmp_path / "simulated-edges.csv").read_text()


def test_the_studys_own_files_are_never_replaced(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    plate().to_csv("data.csv", index=False)
    (tmp_path / "prior.sif").write_text(prior := "# curated\nEGF activates MEK\n")
    analysis = psn.analyze(psn.read_study("data.csv", "prior.sif"), chains=2, resamples=2)
    monkeypatch.chdir(tmp_path.parent)
    with pytest.raises(psn.InputError, match="replace your input"):
        write_results(analysis, tmp_path, overwrite=True)
    assert (tmp_path / "prior.sif").read_text() == prior


def test_the_zip_holds_what_the_folder_does(analysis, folder):
    with ZipFile(BytesIO(result_file(Subject(analysis), "results.zip").content)) as archive:
        assert sorted(archive.namelist()) == sorted(path.name for path in folder.iterdir())


def test_the_report_is_complete_and_self_contained(analysis, tmp_path):
    page = report(analysis, tmp_path)
    text = " ".join(page.get_text().split())
    scores = (analysis.score.overall_score, analysis.cross_validated_score.overall_score)
    wanted = ("Simulated data", "seed 3", "threshold 0.4", f"psn-widgets {psn.__version__}", "BMC Bioinformatics")
    for words in (*wanted, *(f"{score:,.2f}" for score in scores), analysis.inference.agreement.summary):
        assert words in text
    assert len(page.select("svg.light")) == len(page.select("svg.dark")) == 3
    assert not page.select("script, link, [src]") and "url(" not in str(page)


def test_the_report_gives_the_auroc_with_its_baseline_and_the_credit(hill, tmp_path):
    analysis = psn.analyze(hill, resamples=4, iterations=5)
    text = " ".join(report(analysis, tmp_path).get_text(" ").split())
    assert f"Descendant AUROC held-out drug {analysis.auroc.auroc:.2f} {analysis.auroc.prior_alone:.2f}" in text
    assert hill.credit in text and "imulated" not in text


def test_names_stay_text_in_the_report(hostile, tmp_path):
    page = report(hostile, tmp_path)
    assert not page.select("img")
    assert all(name in page.get_text() for name in HOSTILE)


def test_names_stay_text_in_figures(hostile, tmp_path):
    write_figure(hostile, tmp_path / "figure.svg", "network")
    texts = [text.text for text in ElementTree.parse(tmp_path / "figure.svg").iterfind(".//{*}text")]
    assert {"=1+1", "PKCα/β"} <= set(texts) and any("$x^$" in text for text in texts)


@pytest.mark.parametrize("table", ["edges", "activities", "scores"])
def test_names_stay_text_in_spreadsheets(hostile, table):
    book = openpyxl.load_workbook(BytesIO(result_file(Subject(hostile), f"{table}.xlsx").content))
    assert {cell.data_type for row in book.active for cell in row if cell.value == "=1+1"} == {"s"}
    rows = csv.reader(result_file(Subject(hostile), f"{table}.csv").content.decode("utf-8-sig").splitlines())
    cells = [cell for row in rows for cell in row]
    assert "PKCα/β" in cells and not any(cell.startswith("=") for cell in cells)


@pytest.mark.parametrize(("format", "start"), [("pdf", b"%PDF"), ("png", b"\x89PNG"), ("svg", b"<?xml")])
def test_figures_have_their_format(analysis, tmp_path, format, start):
    write_figure(analysis, tmp_path / f"figure.{format}", "convergence")
    content = (tmp_path / f"figure.{format}").read_bytes()
    assert content.startswith(start) and b"/Type3" not in content


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda analysis, path: write_figure(analysis, path / "a.gif"), r"\.svg, \.pdf, \.png"),
        (lambda analysis, path: write_figure(analysis, path / "a.svg", "other"), "figure must be one of"),
        (lambda analysis, path: exported_network(analysis, "study"), "network must be one of"),
        (lambda analysis, path: exported_table(analysis, "other"), "table must be one of"),
        (lambda analysis, path: write_report(analysis.inference, path / "a.html"), r"analyze\(study\)"),
    ],
)
def test_bad_arguments_are_refused(analysis, tmp_path, call, message):
    with pytest.raises(psn.InputError, match=message):
        call(analysis, tmp_path)
