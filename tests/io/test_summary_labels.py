"""Rows that are labelled as statistics, and names that only resemble such labels."""

import pandas as pd
import pytest

from psn_widgets import InputError, read_experiment
from tests.io.sheets import CONDITIONS, HEADER, READINGS, read, sd, typed_blocks


def test_means_and_errors_among_the_replicates_are_set_aside():
    rows = [f"{stimulus},{label}" for stimulus in ("None", "EGF") for label in (1, 2, "Mean", "SD")]
    experiment = read("Stimulus,Replicate,Akt", rows, [1, 3, 2, 1.4, 5, 7, 6, 1.4])
    assert experiment.values["Akt"].tolist() == [1, 3, 5, 7]
    assert "row 4, 5, 8, 9" in experiment.notes[0]


def test_means_are_the_samples_where_there_is_nothing_else():
    experiment = read("Stimulus,Replicate,Akt,ERK", ["None,Mean", "None,SD", "EGF,Mean", "EGF,SD"])
    assert experiment.values["Akt"].tolist() == [100, 850]


def test_a_data_frame_loses_its_means_and_keeps_its_labels():
    frame = pd.DataFrame({"Replicate": [1, 2, "Mean", "SD"], "Akt": [1, 3, 2, 1.4]}, index=list("abcd"))
    assert read_experiment(frame).values["Akt"].to_dict() == {"a": 1, "b": 3}


@pytest.mark.parametrize("labels", [["Mean", "SD", "Min", "Max"], ["Minimum", "Maximum"], ["Average", "Count"]])
def test_extremes_are_no_stimuli(labels, plain, assert_same):
    footer = "".join(f"\n{label},,,5,6" for label in labels)
    assert_same(read(HEADER, CONDITIONS, [*READINGS[:3], READINGS[3] + footer]), plain)


def test_the_protein_max_is_no_summary():
    assert list(read("Protein,Time,Value", ["MYC,5", "MAX,5"], [1, 2]).values) == ["MYC", "MAX"]


@pytest.mark.parametrize("header", ["", "ID", "Group", "CellLine"])
def test_a_mean_can_be_labelled_in_the_first_column(header):
    typed = typed_blocks(
        lambda name, block: [(["Mean", ""], block.mean(0)), (["SD", ""], sd(block))],
        lambda name, number: ["MCF7", name],
        f"{header},Stimulus",
    )
    assert (len(typed), len(typed.contexts)) == (12, 1)


@pytest.mark.parametrize("header", ["Replicate", "Statistic"])
@pytest.mark.parametrize("others", [["SD", "n"], ["Standard deviation"]])
def test_a_table_of_statistics_gives_its_means(header, others):
    rows = [f"{stimulus},{label}" for stimulus in ("None", "EGF") for label in ("Mean", *others)]
    values = [value for mean in (100, 900) for value in (mean, 7, 3)[: len(others) + 1]]
    assert read(f"Stimulus,{header},Akt", rows, values).values["Akt"].tolist() == [100, 900]


def test_a_mean_stays_where_its_condition_has_no_sample():
    rows = ["None,1", "None,2", "None,3", "None,Mean", "EGF,Mean"]
    assert read("Stimulus,Replicate,Akt", rows, [1, 2, 6, 3, 50]).values["Akt"].tolist() == [1, 2, 6, 50]


def test_one_unknown_row_beside_each_mean_is_refused():
    with pytest.raises(InputError, match=r"row 3.*a sample or a statistic"):
        read("Stimulus,Replicate,Akt,ERK", ["None,Mean", "None,Spread", "EGF,Mean", "EGF,Spread"])


def test_names_that_only_resemble_statistics_stay():
    rows = ["T,SD 208", "T,SD 208", "Mean,", "N,None", "N,None", "Mean,"]
    experiment = read("Group,Inhibitor,Akt", rows, [1, 3, 2, 5, 7, 6])
    assert experiment.values["Akt"].tolist() == [1, 3, 5, 7]


@pytest.mark.parametrize(
    ("header", "labels"),
    [
        ("Inhibitor", ["None", "AVE-1642"]),
        ("Sample", ["Left lobe 1", "Median lobe 1"]),
        ("Group", ["Low", "Average", "High"]),
        ("Normalization", ["median", "total"]),
        ("Notes", ["", "average"]),
        ("Donor,Summarised by", ["a,", "b,mean"]),
    ],
)
def test_a_name_with_a_word_for_a_mean_is_no_mean(header, labels):
    rows = [f"{label},EGF" for label in labels for _ in range(2)]
    assert len(read(f"{header},Stimulus,Akt", rows, [3**row for row in range(len(rows))])) == len(rows)


@pytest.mark.parametrize(("header", "cell"), [("Time unit", "min"), ("Operator", "SD"), ("CellLine", "SEM")])
def test_a_mean_turns_no_other_columns_word_into_a_statistic(header, cell):
    rows = [f"{label},30,{cell}" for label in ("1,None", "2,None", "Mean,None", "1,EGF", "2,EGF")]
    assert len(read(f"Replicate,Stimulus,Time,{header},Akt", rows, [1, 3, 2, 5, 9])) == 4


@pytest.mark.parametrize("condition", ["-", "NA", "All", ""])
def test_a_mean_without_a_condition_is_no_sample(condition):
    rows = ["1,TNF", "2,TNF", f"Mean,{condition}", f"Grand mean,{condition}", "1,EGF", "2,EGF"]
    assert read("Replicate,Stimulus,Akt", rows, [1, 3, 2, 4, 5, 9]).values["Akt"].tolist() == [1, 3, 5, 9]
