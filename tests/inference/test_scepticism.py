from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

import psn_widgets as psn
from psn_widgets.inference import METHODS
from psn_widgets.inference.scepticism import is_sceptical, sceptical_share, shuffled_within_groups
from psn_widgets.inference.states import States

TRUSTING = replace(METHODS["pooled"], sceptical=False)


@pytest.fixture(scope="module")
def blotted():
    """Ligands drive a cascade, and sample loading moves eight bystanders together."""
    rng = np.random.default_rng(0)
    ligand = rng.integers(8, size=800)
    level = (ligand < 4) * 2.0
    cascade = {f"K{number}": level + rng.normal(0, 0.7, 800) for number in range(20)}
    loading = rng.normal(size=800)
    bystanders = {f"B{number}": loading + rng.normal(0, 0.7, 800) for number in range(8)}
    table = pd.DataFrame(cascade | bystanders).assign(Stimulus=[f"L{number}" for number in ligand], Time=30)
    return psn.read_experiment(table, scale="log")


@given(st.integers(0, 2**32))
def test_a_shuffle_keeps_each_groups_states_and_gaps(seed):
    rng = np.random.default_rng(seed)
    phospho = pd.DataFrame(rng.choice([0, 1, np.nan], (60, 4)), columns=list("abcd"))
    given = pd.DataFrame(rng.random((60, 3)) < 0.4, columns=["a", "L1", "L2"])
    states = States.from_frames(phospho, given[["a"]], given[["L1", "L2"]], pd.Series(rng.choice(["x", "y"], 60)))
    mixed = shuffled_within_groups(states, rng)
    conditions = list(np.hstack([states.cell_line, states.inhibited, states.stimulated]).T)
    for part in ("phospho", "missing"):
        before, after = (pd.DataFrame(getattr(one, part)) for one in (states, mixed))
        assert before.groupby(conditions).sum().equals(after.groupby(conditions).sum())
        assert not before.equals(after)
    assert not (mixed.phospho & mixed.missing).any()


@given(st.floats(0, 0.999), st.integers(1, 200))
def test_any_run_of_chains_has_its_share_and_starts_with_a_trusting_one(share, chains):
    assert not is_sceptical(0, share)
    assert abs(sum(is_sceptical(chain, share) for chain in range(chains)) - share * chains) < 1


def test_no_chain_is_sceptical_where_the_model_fits_or_treatments_show_little():
    cause = np.random.default_rng(0).random(400) < 0.5
    phospho = pd.DataFrame({"a": cause, "b": cause}, dtype=float)
    treated = States.from_frames(phospho, phospho[[]], pd.DataFrame({"L": cause}))
    observed = States.from_frames(phospho, phospho[[]], phospho[[]])
    assert sceptical_share(treated, inflation=4.0) == 0.75
    assert sceptical_share(treated, inflation=1.0) == 0
    assert sceptical_share(observed, inflation=4.0) == 0


def test_proteins_that_only_share_the_loading_are_not_joined(blotted):
    def among_bystanders(**options):
        return [arc for arc in psn.infer(blotted, **options).network(0.4).edges if arc[0][0] == arc[1][0] == "B"]

    assert among_bystanders(method=TRUSTING)
    assert not among_bystanders()


def test_without_a_prior_only_a_treatment_settles_a_direction(hill):
    forbidden = [("S6_pS235_S236", "p70S6K_pT389")]
    inference = psn.infer(hill.experiment, forbidden=forbidden)
    network = inference.network()
    assert {("EGFR_pY1068", "HER2_pY1248"), ("HER2_pY1248", "EGFR_pY1068")} <= set(network.edges)
    assert network.has_edge("MEK1_pS217_S221", "MAPK_pT202_Y204")
    assert not network.has_edge("MAPK_pT202_Y204", "MEK1_pS217_S221")
    assert not inference.network(0).has_edge(*forbidden[0])
    assert inference.edges["probability"].max() <= 1
    assert "both ways" in repr(inference)


def test_activity_still_belongs_to_each_sample(hill):
    inference = psn.infer(hill.experiment, hill.prior, resamples=64)
    free = ~inference.inhibited
    assert ((inference.activity > 0.5) == (inference.states == 1))[free].mean(axis=None) > 0.95
