"""Compressing priors, from a curated pathway to a database."""

from itertools import product

import networkx as nx
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

import psn_widgets as psn
from psn_widgets.core.networks import compress_prior


def database(pathway, seed=0):
    """The pathway, lost among 5,000 random edges on 1,000 nodes."""
    names = [*(node for node in pathway if pathway.in_degree(node)), *(f"X{number}" for number in range(1000))]
    return nx.compose(nx.relabel_nodes(nx.gnm_random_graph(1000, 5000, seed, True), names.__getitem__), pathway)


def test_compress_keeps_numbered_nodes():
    assert list(psn.compress(nx.DiGraph([(1, 2), (2, 3)]), [1, 3]).edges) == [(1, 3)]


def test_compress_refuses_one_name_for_a_list():
    with pytest.raises(psn.InputError, match="list of names"):
        psn.compress(nx.DiGraph([("A", "K")]), "AKT")


@given(st.integers(0, 999), st.integers(20, 200))
def test_a_prior_keeps_all_paths_up_to_some_length_and_no_other(seed, edges):
    prior = nx.relabel_nodes(nx.gnm_random_graph(40, edges, seed, True), str)
    nx.set_edge_attributes(prior, 1, "sign")
    kept = list(prior)[:10]
    whole, short = psn.compress(prior, kept), compress_prior(prior, kept)
    longest = max((len(path) for *_, path in short.edges(data="path")), default=0)
    assert set(short.edges) == {arc for arc, edge in whole.edges.items() if len(edge["path"]) <= longest}
    assert ("notes" in short.graph) == (short.size() < whole.size())


def test_a_pathway_through_a_hub_is_kept_whole():
    ligands, readouts = [f"L{number}" for number in range(10)], [f"R{number}" for number in range(15)]
    prior = nx.DiGraph([*product(ligands, ["hub"]), *product(["hub"], readouts), ("R0", "R1")])
    nx.set_edge_attributes(prior, 1, "sign")
    assert compress_prior(prior, ligands + readouts).size() == 151


def test_a_database_guides_inference_nearly_as_well_as_the_pathway_in_it():
    study = psn.datasets.simulated(1, proteins=20, replicates=3)
    found = [psn.infer(study.experiment, prior, resamples=64) for prior in (study.truth, database(study.truth))]
    alone, buried = (psn.compare_networks(each.network(), study.truth).loc["arc", "f1"] for each in found)
    assert buried > alone - 0.1
    assert any("Only its paths of at most" in note for note in found[1].notes)


def test_a_network_that_is_scored_keeps_its_detours():
    proteins = [f"P{number}" for number in range(8)]
    experiment = psn.read_experiment(pd.DataFrame(dict.fromkeys(proteins, (1.5, 2.5))).assign(Stimulus=["", "EGF"]))
    network = nx.DiGraph([*product(proteins, ["hub"]), *product(["hub"], proteins), ("P0", "P1")])
    assert psn.fit_predictor(experiment, network).edges == 8 * 7


def test_a_detour_in_a_database_does_not_put_a_teams_edge_in_the_prior():
    pathway = psn.datasets.simulated(1, proteins=20).truth
    everything = nx.complete_graph(pathway, nx.DiGraph)
    edges = psn.crowd.edge_significance({"one": everything}, prior=database(pathway)).query("in_prior")
    assert set(pathway.edges) <= set(zip(edges["source"], edges["target"], strict=True))
    assert len(edges) < everything.size() / 4
