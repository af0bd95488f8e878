"""Rows of means, errors and totals are set aside, and samples that resemble them are not."""

import numpy as np
import pandas as pd
import pytest

from psn_widgets import InputError, read_experiment
from tests.io.sheets import CONDITIONS, HEADER, READINGS, read
from tests.plates import plate, readouts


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


@pytest.mark.parametrize(
    "footer",
    [
        ",,,490,600",
        "\n,,180,1960,2400",
        ",,,490,600\n,,,445.0,801.0\n,,,100,150\nMeasured in May,,,,",
        "Mean,,,490,600\n,,,445.05,801.04",
        ",,,#DIV/0!,801.040989379861",
    ],
)
def test_unlabelled_averages_and_sums_are_set_aside(footer, plain, assert_same):
    experiment = read(HEADER, CONDITIONS, [*READINGS[:3], f"{READINGS[3]}\n{footer}"])
    assert_same(experiment, plain)
    assert "totals of the rows above" in experiment.summary()


@pytest.mark.parametrize(
    ("header", "rows", "readings"),
    [
        (HEADER, [*CONDITIONS, ",,"], [*READINGS, "490,250"]),
        (HEADER, [*CONDITIONS, "None,,"], [*READINGS, "490,600"]),
        ("Stimulus,Akt,ERK", ["EGF", "TNF", ""], ["100,1000", "300,3000", "200,2000"]),
        ("Stimulus,Akt,ERK", ["EGF", "TNF", ""], ["913.5,1802.5", "10.25,10.25", "10.25,10.25"]),
        ("Stimulus,Akt,ERK", ["EGF", "TNF", ""], ["2.51,-3.27", "-2.51,3.27", "0,0"]),
        ("EGF,TNF,Akt,ERK", ["0,0", "1,0", "0,1", "1,1"], ["0,0", "1.2345,2.5", "2.1111,0.25", "3.3456,2.75"]),
    ],
)
def test_a_last_sample_that_only_resembles_a_summary_is_kept(header, rows, readings):
    assert len(read(header, rows, readings)) == len(rows)


def replicates_in_blocks(statistics):
    """Triplicates whose controls have no label either, each block followed by these statistics."""
    table = plate().sort_values(["Stimulus", "Inhibitor"]).drop(columns="Time").replace("None", "")
    parts = []
    for _, block in table.groupby(["Stimulus", "Inhibitor"], sort=False):
        parts += [block, block[readouts(table)].agg(statistics).round(1)]
    return table, pd.concat(parts)


@pytest.mark.parametrize("statistics", [["mean"], ["mean", "std"], ["sum", "count", "sem", "max"]])
@pytest.mark.parametrize("grand_mean", [False, True])
def test_unlabelled_averages_below_each_block_are_set_aside(statistics, grand_mean, assert_same):
    clean, typed = replicates_in_blocks(statistics)
    if grand_mean:
        typed = pd.concat([typed, clean[readouts(clean)].agg(["mean"]).round(1)])
    assert_same(*(read_experiment(table.to_csv(index=False).encode()) for table in (typed, clean)))


def test_a_deleted_outlier_does_not_turn_averages_into_samples():
    clean, typed = replicates_in_blocks(["mean", "std"])
    typed.iloc[0, -1] = np.nan
    assert len(read_experiment(typed.to_csv(index=False).encode())) == len(clean)


@pytest.mark.parametrize("proteins", [1, 2, 5])
def test_many_unlabelled_controls_are_no_averages(proteins):
    for seed in range(10):
        rng = np.random.default_rng(seed)
        table = pd.DataFrame(rng.normal(500, 30, (300, proteins)).round()).add_prefix("Protein ")
        table.insert(0, "Stimulus", rng.choice(["", "EGF"], len(table), p=[0.8, 0.2]))
        assert len(read_experiment(table.to_csv(index=False).encode())) == len(table)


def test_a_remark_is_no_label_of_a_row_of_averages():
    readings = [f"{values}," for values in READINGS] + ["490,600,all plates"]
    assert len(read(f"{HEADER},Notes", [*CONDITIONS, ",,"], readings)) == 4


def typed_blocks(below, labels=lambda stimulus, number: [stimulus, number], header="Stimulus,Replicate", top=()):
    """Triplicates of six proteins under four stimuli, with the rows that `below` gives for each block."""
    rng, rows = np.random.default_rng(0), [*top]
    for stimulus in ("None", "EGF", "IGF1", "TNF"):
        block = (rng.uniform(500, 9000, 6) * rng.normal(1, 0.1, (3, 6))).round(1)
        rows += [[*labels(stimulus, number), *values] for number, values in enumerate(block, 1)]
        rows += [[*label, *np.round(values, 2)] for label, values in below(stimulus, block)]
    return read_experiment("\n".join([f"{header},A,B,C,D,E,F", *(",".join(map(str, row)) for row in rows)]).encode())


def nothing(stimulus, block):
    return []


def sd(block):
    return block.std(axis=0, ddof=1)


@pytest.mark.parametrize(
    "below",
    [
        lambda name, block: [([name, "Mean (n=3)"], block.mean(0)), ([name, "Std. Deviation"], sd(block))],
        lambda name, block: [([name, "Ave"], block.mean(0)), ([name, "CV (%)"], sd(block)), ([name, "n"], [3] * 6)],
        lambda name, block: [([name, "Median"], block[1]), ([name, "STDEV.S"], sd(block))],
        lambda name, block: [([f"{name} mean", ""], block.mean(0)), ([f"{name} SD", ""], sd(block))],
        lambda name, block: [(["Mean", ""], block.mean(0)), (["", "SD"], sd(block))],
        lambda name, block: [([name, ""], block.mean(0)), ([name, ""], sd(block))],
        lambda name, block: [(["", ""], block.mean(0)), (["", ""], 100 * sd(block) / block.mean(0))],
        lambda name, block: [(["", ""], block.mean(0)), (["", ""], block.std(0))],
        lambda name, block: [] if name == "None" else [(["", ""], block.mean(0))],
    ],
)
def test_statistics_as_people_type_them_are_set_aside(below, assert_same):
    assert_same(typed_blocks(below), typed_blocks(nothing))


def test_each_block_is_judged_on_its_own(assert_same):
    top = [["LPS", 1, 51, 48, 60, 44, 39, 70]]
    typed = typed_blocks(lambda name, block: [(["", ""], block.mean(0))], top=top)
    assert_same(typed, typed_blocks(nothing, top=top))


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


@pytest.mark.parametrize("level", [0, 1])
def test_normalized_controls_below_a_mean_stay(level):
    block = np.random.default_rng(0).normal(level + 0.3, 0.4, (3, 6)).round(3)
    readings = [",".join(map(str, row)) for row in (*block, block.mean(0).round(4), *[[level] * 6] * 3)]
    assert read("Stimulus,A,B,C,D,E,F", ["EGF"] * 3 + [""] * 4, readings).controls.sum() == 3


@pytest.mark.parametrize(
    ("header", "labels"),
    [
        ("Inhibitor", ["None", "AVE-1642"]),
        ("Sample", ["Left lobe 1", "Median lobe 1"]),
        ("Group", ["Low", "Average", "High"]),
        ("Normalization", ["median", "total"]),
        ("Notes", ["", "average"]),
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
