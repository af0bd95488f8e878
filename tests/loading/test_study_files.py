from pathlib import Path

import pandas as pd
import pytest

import psn_widgets as psn
from psn_widgets.cli import main

DATA = pd.DataFrame({"Stimulus": ["None", "EGF", "EGF"], "Akt": [100, 900, 950]})


@pytest.fixture(autouse=True)
def files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    DATA.to_csv("data.csv", index=False)
    with pd.ExcelWriter("book.xlsx") as book:
        DATA.to_excel(book, sheet_name="Data", index=False)
        DATA.assign(Akt=[90, 800, 850]).to_excel(book, sheet_name="Test", index=False)
        pd.DataFrame({"source": ["EGF"], "target": ["Akt"]}).to_excel(book, sheet_name="Prior", index=False)


@pytest.mark.parametrize(
    ("data", "test", "fix"),
    [("data.csv", "data.csv", "held-out"), ("book.xlsx", "data.csv", "held-out"), (*["book.xlsx"] * 2, "--test-sheet")],
)
def test_the_training_data_is_no_test_set(data, test, fix, capsys):
    with pytest.raises(psn.InputError, match="training data itself"):
        psn.read_study(data, test=test)
    assert main(["infer", data, "--test", test, "--out", "out"]) == 1
    assert fix in capsys.readouterr().err


def test_sheets_without_files_are_in_the_datas_workbook():
    study = psn.read_study("book.xlsx", prior_sheet="Prior", test_sheet="Test")
    with Path("book.xlsx").open("rb") as book:
        opened = psn.read_study(book, prior_sheet="Prior", test_sheet="Test")
    for each in (study, opened, eval(f"psn.{study.loader}")):
        assert (list(each.prior.edges), each.test.values["Akt"].tolist()) == ([("EGF", "Akt")], [90, 800, 850])


def test_test_samples_that_repeat_training_samples_are_not_scored(simulated):
    def table(experiment):
        return experiment.conditions.join(experiment.values)

    table(simulated.experiment).to_csv("training.csv", index=False)
    table(simulated.test).to_csv("clean.csv", index=False)
    seen = table(simulated.experiment).sample(30, random_state=0)
    pd.concat([seen, table(simulated.test)]).to_csv("mixed.csv", index=False)
    seen.to_csv("seen.csv", index=False)
    clean, mixed = (
        psn.scoring.score_network(simulated.truth, psn.read_study("training.csv", test=test))
        for test in ("clean.csv", "mixed.csv")
    )
    assert mixed.prediction_score == pytest.approx(clean.prediction_score)
    assert "copies of training data: 30 samples" in mixed.note
    with pytest.raises(psn.InputError, match="training data itself"):
        psn.read_study("training.csv", test="seen.csv")


def test_the_assays_noise_is_kept_and_written_as_code(capsys):
    study = psn.read_study("data.csv", noise=psn.NoiseModel(300, 0.08))
    assert study.experiment.noise == eval(f"psn.{study.loader}").experiment.noise == psn.NoiseModel(300, 0.08)
    assert main(["infer", "data.csv", "--noise", "300", "0.08", "--out", "out"]) == 0
    assert "noise model" in capsys.readouterr().out
    assert main(["infer", "data.csv", "--noise", "nan", "0", "--out", "other"]) == 1
