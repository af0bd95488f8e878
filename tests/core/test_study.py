"""Studies and compression with users' own objects."""

import networkx as nx
import pandas as pd
import pytest

import psn_widgets as psn

TABLE = pd.DataFrame({"Stimulus": ["None", "EGF"], "5594": [100.0, 900.0]})


@pytest.mark.parametrize(
    ("parts", "message"),
    [
        ({"experiment": TABLE}, "experiment must be an Experiment.*read_experiment"),
        ({"test": "test.csv"}, "test must be an Experiment"),
        ({"prior": "prior.sif"}, "prior must be a networkx.DiGraph.*read_network"),
        ({"truth": nx.Graph()}, "truth must be a networkx.DiGraph"),
        ({"prior": nx.DiGraph([("EGF", "ERK", {"sign": "+"})])}, "EGF → ERK the sign"),
    ],
)
def test_a_part_of_the_wrong_kind_is_refused(parts, message):
    with pytest.raises(psn.InputError, match=message):
        psn.Study(**{"experiment": psn.read_experiment(TABLE), **parts})


def test_numbered_nodes_become_names():
    study = psn.Study(psn.read_experiment(TABLE), nx.DiGraph([("EGF", 5594)]))
    assert list(study.prior.edges) == [("EGF", "5594")]
