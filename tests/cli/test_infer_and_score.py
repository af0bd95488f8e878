import re
import subprocess
import sys
from dataclasses import replace

import pandas as pd
import pytest

import psn_widgets as psn
from psn_widgets.cli import main
from psn_widgets.crowd import make_submission
from psn_widgets.export import open_analysis
from psn_widgets.io import write_experiment, write_submission
from psn_widgets.loading import read_study
from psn_widgets.scoring import score_network
from tests.export.equality import assert_same
from tests.export.samples import table_and_prior, write_files

TABLE, PRIOR, PROTEINS = table_and_prior()


@pytest.fixture(autouse=True)
def files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return write_files(tmp_path, TABLE, PRIOR)


def printed(name, text):
    return float(re.search(rf"{name} +(\S+)", text)[1])


@pytest.mark.parametrize("command", ["", "infer", "score", "lab", "prepare", "reproduce"])
def test_help_loads_no_library(command):
    words = [sys.executable, "-X", "importtime", "-m", "psn_widgets.cli", *command.split(), "--help"]
    done = subprocess.run(words, capture_output=True, text=True, check=True)
    assert done.stdout.startswith(f"usage: psn-widgets {command}")
    assert not re.search("numpy|pandas|jupyter", done.stderr)


def test_infer_gives_what_python_does(files, tmp_path, capsys):
    drug, (first, second) = TABLE["Inhibitor"].iloc[-1], PROTEINS[:2]
    corrections = f"--role {PROTEINS[-1]}=annotation --target {drug}={first} --target {drug}={second} --scale log"
    settings = f"--seed 4 --threshold 0.3 --forbid {first} {second} --composite"
    assert main(f"infer data.csv --prior pkn.graphml --out out {corrections} {settings}".split()) == 0
    study = read_study(*files, roles={PROTEINS[-1]: "annotation"}, targets={drug: [first, second]}, scale="log")
    assert_same(
        open_analysis("out/analysis.psn"), psn.analyze(study, seed=4, threshold=0.3, forbidden=[(first, second)])
    )
    assert (tmp_path / "out" / "composite.sif").exists()
    out, err = capsys.readouterr()
    assert "Overall Score" in out and "%|" in err


def test_a_sheet_without_a_file_is_in_the_datas_workbook():
    with pd.ExcelWriter("all.xlsx") as book:
        TABLE.to_excel(book, sheet_name="Data", index=False)
        TABLE.head(4).assign(**{PROTEINS[0]: [1, 2, 3, 4]}).to_excel(book, sheet_name="Test", index=False)
        pd.DataFrame([PROTEINS[:2]], columns=["source", "target"]).to_excel(book, sheet_name="Prior", index=False)
    assert main(["infer", "all.xlsx", "--prior-sheet", "Prior", "--test-sheet", "Test", "--out", "out"]) == 0
    study = open_analysis("out/analysis.psn").study
    assert (list(study.prior.edges), len(study.test)) == ([tuple(PROTEINS[:2])], 4)


def test_targets_can_be_listed_with_commas():
    drug = TABLE["Inhibitor"].iloc[-1]
    assert main(["infer", "data.csv", "--target", f"{drug}=Raf, MEK1,2,ERK (T202, Y204)", "--out", "out"]) == 0
    assert open_analysis("out/analysis.psn").study.experiment.targets[drug] == ("Raf", "MEK1,2", "ERK (T202, Y204)")


def test_infer_destroys_nothing_unasked(tmp_path, capsys):
    (tmp_path / "report.html").write_text("mine")
    assert main(["infer", "data.csv", "--out", "."]) == 1
    assert "--overwrite" in capsys.readouterr().err and (tmp_path / "report.html").read_text() == "mine"
    assert main(["infer", "data.csv", "--out", ".", "--overwrite", "--quiet"]) == 0
    assert capsys.readouterr() == ("", "") and (tmp_path / "report.html").read_text("utf-8") != "mine"


def test_infer_never_replaces_its_input(tmp_path, capsys):
    content = (tmp_path / "pkn.graphml").rename("prior.graphml").read_bytes()
    assert main(["infer", "data.csv", "--prior", "prior.graphml", "--out", ".", "--overwrite"]) == 1
    assert (
        "your input prior.graphml" in capsys.readouterr().err and (tmp_path / "prior.graphml").read_bytes() == content
    )


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("infer absent.csv --out out", "Cannot read absent.csv"),
        ("infer data.csv --out data.csv", "is a file"),
        ("infer data.csv --out out --threshold 2", "threshold must be"),
        ("infer data.csv --out out --method best", "pooled"),
        ("infer data.csv --out out --control Foo=1", "--control names 'Foo'"),
        ("score data.csv --study simulated", "--edges"),
        ("score pkn.graphml --study simulated --edges 3", "Leave --edges out"),
        ("score pkn.graphml --study simulated --test data.csv", "go with --data"),
        ("reproduce --out .", "--overwrite"),
    ],
)
def test_errors_are_plain(words, message, capsys):
    assert main(words.split()) == 1
    error = capsys.readouterr().err
    assert message in error and "Traceback" not in error and "unexpected" not in error


def test_a_fault_of_ours_shows_its_traceback_only_on_request(monkeypatch, capsys):
    monkeypatch.setattr("psn_widgets.cli.infer.study_from", lambda _: 1 / 0)
    assert main(["infer", "data.csv", "--out", "out"]) == 1
    assert "--traceback" in capsys.readouterr().err
    with pytest.raises(ZeroDivisionError):
        main(["infer", "data.csv", "--out", "out", "--traceback"])


@pytest.mark.parametrize("name", ["true.sif", "true.csv", "true.json", "team.json"])
def test_score_takes_a_network_or_a_submission(name, simulated, capsys):
    if name == "team.json":
        write_submission(make_submission("team", simulated.truth, simulated), name)
    else:
        psn.write_network(simulated.truth, name)
    assert main(["score", name, "--study", "simulated"]) == 0
    out = capsys.readouterr().out
    assert printed("Overall Score", out) == pytest.approx(
        score_network(simulated.truth, simulated).overall_score, abs=1e-4
    )
    assert "simulated data" in out and printed("arc", out) == 1
    folded = psn.cross_validate(simulated, simulated.truth)
    assert printed("Cross-validated", out) == pytest.approx(folded.prediction_score, abs=1e-4)


def test_score_takes_a_table_of_predictions(dream4, capsys):
    guess = pd.DataFrame(dream4.experiment.values.mean().to_dict(), dream4.test.values.index)
    write_experiment(replace(dream4.test, values=guess), "guess.csv")
    assert main(["score", "guess.csv", "--study", "dream4", "--edges", "10"]) == 0
    out = capsys.readouterr().out
    assert printed("Overall Score", out) == pytest.approx(
        psn.score_predictions(guess, dream4, edges=10).overall_score, abs=1e-4
    )
    assert "of 13" in out


def test_score_gives_the_auroc_of_the_inference(hill, capsys):
    inference = psn.infer(hill.experiment, hill.prior, resamples=4, iterations=5)
    psn.write_network(inference.network(0), "found.sif")
    assert main(["score", "found.sif", "--study", "hill2017"]) == 0
    auroc = psn.descendant_auroc(inference, hill).auroc
    assert printed("AUROC", capsys.readouterr().out) == pytest.approx(auroc, abs=1e-4)


def test_score_cross_validates_on_own_files(files, capsys):
    assert main(["score", "pkn.graphml", "--data", "data.csv", "--cost-per-edge", "0.5"]) == 0
    expected = score_network(PRIOR, read_study(files[0]), cost_per_edge=0.5)
    assert printed("Overall Score", capsys.readouterr().out) == pytest.approx(expected.overall_score, abs=1e-4)


def test_the_table_of_edges_scores_as_the_inferred_network(capsys):
    assert main(["infer", "data.csv", "--prior", "pkn.graphml", "--threshold", "0.2", "--out", "out", "--quiet"]) == 0
    outs = []
    for name in ("network", "edges"):
        assert main(["score", f"out/{name}.csv", "--data", "data.csv"]) == 0
        outs.append(capsys.readouterr().out)
    assert printed("Overall Score", outs[0]) == printed("Overall Score", outs[1])
    assert f"the network's {len(psn.read_network('out/network.csv').edges)} edges" in outs[1]


def test_required_and_forbidden_edges_ignore_letter_case(capsys):
    assert main(["infer", "data.csv", "--require", "l1", "k2", "--forbid", "k1", "k-3", "--out", "out"]) == 0
    assert open_analysis("out/analysis.psn").settings.edits == {("L1", "K2"): "required", ("K1", "K3"): "forbidden"}
    assert main(["infer", "data.csv", "--require", "l1", "k99", "--out", "other"]) == 1
    assert "k99 is not a node" in capsys.readouterr().err
