"""Awkward files, from reading to the report: each gives a result with its reasons, or an InputError with its cause."""

from itertools import permutations

import networkx as nx
import numpy as np
import pandas as pd
import pytest

import psn_widgets as psn
from psn_widgets.analysis import standings
from psn_widgets.cli import main
from tests.export.samples import table_and_prior, write_files

TABLE, PRIOR, PROTEINS = table_and_prior()
IS_CONTROL = (TABLE["Stimulus"] == "None") & (TABLE["Inhibitor"] == "None")
CSV = TABLE.to_csv(index=False).encode()
STAGES = ("predictor", "cross_validated_score", "chosen_network", "chosen_score", "composite", "significance")


def with_noise(count):
    noise = np.random.default_rng(0).lognormal(7, 0.5, (len(TABLE), count))
    return pd.concat([TABLE, pd.DataFrame(noise).add_prefix("Up")], axis=1)


def with_cell(value):
    table = TABLE.astype(object)
    table.loc[4, PROTEINS[1]] = value
    return table


WORKING = {
    "no controls": lambda: (TABLE[~IS_CONTROL], PRIOR),
    "one control": lambda: (pd.concat([TABLE[IS_CONTROL].head(1), TABLE[~IS_CONTROL]]), PRIOR),
    "no inhibitors": lambda: (TABLE[TABLE["Inhibitor"] == "None"].drop(columns="Inhibitor"), PRIOR),
    "no conditions": lambda: (TABLE[PROTEINS], PRIOR),
    "no prior": lambda: (TABLE, None),
    "constant column": lambda: (TABLE.assign(**{PROTEINS[0]: 5.0}), PRIOR),
    "every column constant": lambda: (TABLE.assign(**dict.fromkeys(PROTEINS, 5.0)), PRIOR),
    "empty column": lambda: (TABLE.assign(**{PROTEINS[0]: np.nan}), PRIOR),
    "zeros and negatives": lambda: (
        TABLE.assign(**{p: (TABLE[p] - TABLE[p].quantile(0.1)).round(-1) for p in PROTEINS}),
        PRIOR,
    ),
    "one protein": lambda: (TABLE.drop(columns=PROTEINS[1:]), PRIOR),
    "one protein and no conditions": lambda: (TABLE[PROTEINS[:1]], None),
    "three samples": lambda: (TABLE.iloc[[0, len(TABLE) // 2, -1]], PRIOR),
    "a hub with 60 parents": lambda: (with_noise(60), nx.DiGraph([(f"Up{n}", PROTEINS[0]) for n in range(60)])),
    "thousands of cycles": lambda: (
        with_noise(8),
        nx.DiGraph(permutations([*PROTEINS, *(f"Up{n}" for n in range(8))], 2)),
    ),
    "a prior that shares no name": lambda: (TABLE, nx.DiGraph([("Foo", "Bar"), ("Bar", "Baz")])),
}
REFUSED = {
    "text in a number column": (lambda: (with_cell("see notes"), PRIOR), f"row 6, column '{PROTEINS[1]}'.*see notes"),
    "duplicate columns": (lambda: (pd.concat([TABLE, 2 * TABLE[PROTEINS[0]]], axis=1), PRIOR), PROTEINS[0]),
    "cut inside a row": (lambda: (CSV[: CSV.index(b"\n", len(CSV) // 2) + 40], PRIOR), "data.csv"),
    "cut after the header": (lambda: (CSV[: CSV.index(b"\n")], PRIOR), "data.csv has no rows"),
    "cut to nothing": (lambda: (b"", PRIOR), "data.csv is empty"),
}


def command(data, prior):
    return main(["infer", str(data), "--out", str(data.parent / "out"), *(["--prior", str(prior)] if prior else [])])


@pytest.mark.parametrize("case", WORKING)
def test_gives_a_network_or_says_why_not(case, tmp_path, capsys):
    assert command(*write_files(tmp_path, *WORKING[case]())) == 0
    analysis = psn.open_analysis(tmp_path / "out" / "analysis.psn")
    assert analysis.network.number_of_edges() or analysis.why_empty
    assert np.isfinite(analysis.score.overall_score) if analysis.score else analysis.why_unscored
    for stage in STAGES:
        getattr(analysis, stage)
    assert len(standings(analysis)) or not analysis.score
    assert analysis.why_empty in capsys.readouterr().out
    assert set(psn.read_network(tmp_path / "out" / "network.graphml").edges) == set(analysis.network.edges)
    assert ("The network is empty" in (tmp_path / "out" / "report.html").read_text("utf-8")) == bool(analysis.why_empty)


@pytest.mark.parametrize("case", REFUSED)
def test_is_refused_with_its_cause(case, tmp_path, capsys):
    make, cause = REFUSED[case]
    files = write_files(tmp_path, *make())
    with pytest.raises(psn.InputError, match=cause):
        psn.analyze(psn.read_study(*files))

    assert command(*files) == 1
    error = capsys.readouterr().err
    assert "psn-widgets infer: " in error and "unexpected" not in error
    assert not (tmp_path / "out").exists()
