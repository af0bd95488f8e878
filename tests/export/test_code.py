"""Generated code is run, and must give what it was generated from."""

import ast
from dataclasses import replace

import networkx as nx
import numpy as np
from hypothesis import given
from hypothesis import strategies as st

import psn_widgets as psn
from psn_widgets.export import as_python, save_analysis
from psn_widgets.export.code import script
from psn_widgets.export.subject import Subject
from psn_widgets.loading import read_study
from psn_widgets.loading.calls import literal
from psn_widgets.plots.scene import Focus, Scene
from tests.export.equality import assert_same
from tests.export.samples import table_and_prior, write_files


def run(code):
    exec(code, names := {})
    return names


def test_a_built_in_study_with_settings_and_edits(analysis):
    (first, second, third), readouts = list(analysis.network.edges)[:3], list(analysis.study.experiment.values)
    edits = {"required": [first], "forbidden": [second], "removed": [third], "added": [(readouts[-1], readouts[0])]}
    edited = analysis.with_settings(alpha=0.01, iterations=20, cost_per_edge=0.0, **edits)
    assert_same(run(as_python(edited))["analysis"], edited)


def test_files_with_their_corrections(tmp_path):
    table, prior, proteins = table_and_prior()
    drug = table["Inhibitor"].iloc[-1]
    data, pkn = write_files(tmp_path, table, nx.relabel_nodes(prior, {proteins[0]: "it's\\"}))
    corrections = {
        "roles": {proteins[-1]: "annotation"},
        "targets": {drug: [proteins[1], "=1+1"]},
        "controls": {"Stimulus": "None"},
        "scale": "log",
        "aliases": {"it's\\": proteins[0]},
    }
    table.assign(**{proteins[0]: table[proteins[0]] + 1}).to_csv(test := tmp_path / "test.csv", index=False)
    analysis = psn.analyze(read_study(data, pkn, test=test, **corrections))
    assert analysis.study.test.targets[drug] == (proteins[1], "=1+1") and proteins[-1] not in analysis.study.test.values
    assert_same(run(as_python(analysis))["analysis"], analysis)


def test_names_stay_text(hostile):
    names = list(hostile.study.experiment.values)
    edited = hostile.with_settings(added=list(zip(names[-4:], names[-5:], strict=False)))
    assert_same(run(as_python(edited))["analysis"], edited)


def test_a_study_made_in_python_comes_from_the_saved_analysis(simulated, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    analysis = psn.analyze(psn.Study(simulated.experiment))
    save_analysis(analysis, "simulated-analysis.psn")
    assert_same(run(as_python(analysis))["analysis"], analysis)


def test_the_layout_with_its_focus_and_dragged_nodes(analysis):
    node = next(iter(analysis.study.experiment.values))
    scene = Scene.of(analysis.study, analysis.composite, Focus(node, 2)).moved(node, np.float64(3.5), -8)
    assert run(script(Subject(analysis, scene)))["scene"].layout.boxes == scene.layout.boxes


@given(st.dictionaries(st.text(), st.lists(st.text(min_size=20)) | st.text() | st.integers()))
def test_any_text_is_a_literal(value):
    assert ast.literal_eval(literal(value)) == value


def test_a_changed_built_in_study_is_not_passed_off_as_the_original(simulated):
    assert "datasets" not in as_python(psn.analyze(replace(simulated, prior=None), resamples=2))


def test_the_report_names_files_without_their_folders(tmp_path):
    data, prior = tmp_path / "assay.csv", tmp_path / "prior.sif"
    data.write_text("Stimulus,Akt,ERK\nNone,100,200\nNone,110,190\nEGF,900,800\nEGF,950,700\n")
    prior.write_text("EGF 1 Akt\n")
    (test := tmp_path / "test.csv").write_text("Stimulus,Akt,ERK\nNone,105,195\nEGF,920,750\n")
    analysis = psn.analyze(read_study(data, prior, test=test, scale="raw"), iterations=10, resamples=2)
    psn.write_report(analysis, tmp_path / "report.html")
    report = (tmp_path / "report.html").read_text()
    assert "assay.csv" in report
    assert tmp_path.name not in report
