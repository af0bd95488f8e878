"""Rows of means, errors and totals are set aside, and samples that resemble them are not."""

import numpy as np
import pandas as pd
import pytest

from psn_widgets import read_experiment
from tests.io.sheets import CONDITIONS, HEADER, READINGS, nothing, read, sd, typed_blocks
from tests.plates import plate, readouts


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


@pytest.mark.parametrize("level", [0, 1])
def test_normalized_controls_below_a_mean_stay(level):
    block = np.random.default_rng(0).normal(level + 0.3, 0.4, (3, 6)).round(3)
    readings = [",".join(map(str, row)) for row in (*block, block.mean(0).round(4), *[[level] * 6] * 3)]
    assert read("Stimulus,A,B,C,D,E,F", ["EGF"] * 3 + [""] * 4, readings).controls.sum() == 3
