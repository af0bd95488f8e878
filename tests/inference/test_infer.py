from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import networkx as nx
import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

import psn_widgets as psn
from psn_widgets.inference import METHODS, descendant_scores
from psn_widgets.reproduce.infera_runs import shuffled

QUICK = {"chains": 8, "resamples": 24}


@pytest.fixture(scope="module")
def hidden():
    return psn.datasets.simulated_states()


@pytest.fixture(scope="module")
def result(simulated):
    return psn.infer(simulated.experiment, simulated.prior)


def arc_f1(network, study):
    return psn.compare_networks(network, study.truth).loc["arc", "f1"]


def test_improves_on_the_prior_and_signs_true_edges_rightly(simulated, result):
    network = result.network()
    assert arc_f1(network, simulated) > arc_f1(simulated.prior, simulated) + 0.05
    for arc in network.edges & simulated.truth.edges:
        assert network.edges[arc]["sign"] == simulated.truth.edges[arc]["sign"]
        assert network.edges[arc]["in_prior"] == simulated.prior.has_edge(*arc)
    assert result.agreement.jaccard > 0.85
    assert "simulated" in repr(result)


def test_an_inhibited_protein_is_phosphorylated_yet_inactive(result):
    parted = result.inhibited[result.states.columns] & (result.states == 1)
    assert parted.sum(axis=None) > 50
    assert result.activity[parted].mean(axis=None) < 0.05


def test_rejects_false_prior_arcs_that_the_published_method_confirms(hidden):
    false = hidden.prior.edges - hidden.truth.edges
    pooled = psn.infer(hidden.experiment, hidden.prior).network()
    published = psn.infer(hidden.experiment, hidden.prior, method="published").network()
    assert not false & pooled.edges
    assert false & published.edges
    assert arc_f1(pooled, hidden) > 0.93


def test_shuffled_values_give_no_network(hidden):
    noise = replace(hidden.experiment, values=shuffled(hidden.experiment.values, np.random.default_rng(0)))
    inference = psn.infer(noise, hidden.prior)
    assert inference.network().size() == 0
    assert "threshold" in inference.why_empty()


def test_beats_the_prior_alone_on_hill_and_keeps_its_feedback(hill):
    inference = psn.infer(hill.experiment, hill.prior)
    score = psn.descendant_auroc(inference, hill)
    assert score.auroc > score.prior_alone + 0.02
    assert not all(map(nx.is_directed_acyclic_graph, inference.resampled_networks(50)))


def test_reaches_through_unmeasured_targets_on_dream4(dream4):
    edges = psn.infer(dream4.experiment, dream4.prior).network().edges
    assert {("IL1a", "IKK"), ("IKK", "Ikb"), ("IGF1", "PI3K"), ("PI3K", "AKT")} <= set(edges)


def test_a_drug_that_lowers_resting_activity_gives_an_activating_edge():
    rng = np.random.default_rng(0)
    drugged = np.arange(200) >= 100
    table = pd.DataFrame({"Inhibitor": np.where(drugged, "MEKi", "DMSO"), "Time": np.where(np.arange(200) < 20, 0, 30)})
    table["MEK"] = rng.normal(10, 0.2, 200)
    table["ERK"] = rng.normal(10, 0.2, 200) - 3 * drugged
    network = psn.infer(psn.read_experiment(table, scale="log"), **QUICK).network()
    assert list(network.edges(data="sign")) == [("MEK", "ERK", 1)]


@pytest.mark.parametrize("method", METHODS)
def test_one_seed_gives_one_result_whatever_the_order_or_threads(simulated, method):
    experiment, rng = simulated.experiment, np.random.default_rng(0)
    rows = rng.permutation(len(experiment))
    parts = {name: getattr(experiment, name).iloc[rows] for name in ("time", "context")}
    parts |= {name: getattr(experiment, name).iloc[rows, ::-1] for name in ("values", "stimuli", "inhibitors")}
    prior = nx.DiGraph(list(simulated.prior.edges(data=True))[::-1])
    options = {"method": method, "iterations": 20, **QUICK}
    first = psn.infer(experiment, simulated.prior, **options)
    with ThreadPoolExecutor(1) as one_thread:
        second = psn.infer(replace(experiment, **parts), prior, executor=one_thread, **options)
    pd.testing.assert_frame_equal(first.edges, second.edges)
    assert not first.edges.equals(psn.infer(experiment, simulated.prior, seed=1, **options).edges)


def test_a_cell_lines_letter_case_changes_nothing(simulated):
    def edges(lines):
        context = pd.Series(np.resize(lines, len(simulated.experiment)), simulated.experiment.context.index)
        return psn.infer(replace(simulated.experiment, context=context), simulated.prior, **QUICK).edges

    pd.testing.assert_frame_equal(edges(["BT20", "MCF7", "T47D"]), edges(["bt20", "MCF7", "T47D"]))


@pytest.mark.parametrize("method", METHODS)
def test_required_and_forbidden_edges_hold_in_every_resample(simulated, method):
    options = {"required": [("k12", "k2")], "forbidden": [("K3", "K5")], "iterations": 10, **QUICK}
    edges = psn.infer(simulated.experiment, simulated.prior, method=method, **options).network(0).edges
    assert edges["K12", "K2"]["probability"] == 1
    assert ("K3", "K5") not in edges


def test_probabilities_are_the_frequencies_in_the_resampled_networks(simulated):
    inference = psn.infer(simulated.experiment, simulated.prior, **QUICK)
    networks = inference.resampled_networks(100)
    assert len(networks) == 24
    for source, target, probability in inference.network(0).edges(data="probability"):
        assert probability == pytest.approx(np.mean([network.has_edge(source, target) for network in networks]))


def test_previews_come_first_and_progress_can_cancel(simulated):
    previews, fractions = [], []
    options = {"preview": previews.append, "progress": lambda stage, fraction: fractions.append(fraction), **QUICK}
    assert not psn.infer(simulated.experiment, **options).provisional
    assert previews and all(preview.provisional for preview in previews)
    assert fractions == sorted(fractions) and fractions[-1] == 1

    def cancel(stage, fraction):
        if stage.startswith("Sampling"):
            raise TimeoutError

    with pytest.raises(TimeoutError):
        psn.infer(simulated.experiment, iterations=100_000, progress=cancel)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"method": "best"}, "method must be one of"),
        ({"initial": "K_Net"}, "needs a prior"),
        ({"iterations": 0}, "iterations"),
        ({"iterations": 10**9}, "iterations"),
        ({"chains": 8, "resamples": 4}, "needs a resample"),
        ({"seed": -1}, "seed"),
        ({"prior": "prior.sif"}, "read_network"),
        ({"required": [("K1", "nothing")]}, "'nothing'"),
        ({"required": [("K1", "L1")]}, "cannot be required"),
        ({"required": [("K1", "K2"), ("K2", "K1")]}, "cycle"),
        ({"required": [("K1", "K2")], "forbidden": [("K1", "K2")]}, "both"),
        ({"forbidden": ("K1", "K2")}, "pair"),
    ],
)
def test_bad_arguments_are_refused(simulated, options, message):
    with pytest.raises(psn.InputError, match=message):
        psn.infer(simulated.experiment, **options)


@given(st.integers(0, 10**6))
def test_descendant_scores_are_the_highest_threshold_with_a_path(seed):
    rng = np.random.default_rng(seed)
    names = list("abcdefg")
    edges = pd.DataFrame(rng.choice(names, (12, 2)), columns=["source", "target"]).assign(probability=rng.random(12))
    expected = dict.fromkeys(names[1:], 0.0)
    for threshold in sorted(edges["probability"]):
        graph = nx.from_pandas_edgelist(edges[edges["probability"] >= threshold], create_using=nx.DiGraph)
        graph.add_node("a")
        expected |= dict.fromkeys(nx.descendants(graph, "a"), threshold)
    assert descendant_scores(edges, names, "a").to_dict() == expected


def test_a_table_with_no_conditions_is_split_into_low_and_high(simulated):
    experiment = psn.read_experiment(simulated.experiment.values)
    states = psn.infer(experiment, simulated.prior, method="published", iterations=10, **QUICK).states
    assert (states["K1"] == (simulated.experiment.stimuli["L1"])).mean() > 0.9


def test_a_false_loop_in_the_prior_does_not_mirror_a_true_edge():
    rng = np.random.default_rng(0)
    states = pd.DataFrame(rng.integers(2, size=(600, 3)), columns=["a", "b", "c"])
    states["b"] = states["a"] ^ (rng.random(600) < 0.1)
    loop = nx.DiGraph([("a", "b"), ("b", "c"), ("c", "a")])
    edges = psn.infer(psn.read_experiment(states), loop).network(0.2).edges
    assert list(edges) == [("a", "b")]


@pytest.mark.parametrize("method", ["pooled", "published"])
def test_time_zero_samples_copied_under_each_stimulus_count_once(simulated, method):
    clean = simulated.experiment
    table = clean.conditions.join(clean.values)
    copied = [table[table["Time"] == 0].assign(Stimulus=ligand) for ligand in clean.stimuli]
    saved = psn.read_experiment(pd.concat([table, *copied], ignore_index=True), targets=clean.targets, scale="raw")
    first, second = (psn.infer(one, simulated.prior, method=method, iterations=20, **QUICK) for one in (clean, saved))
    pd.testing.assert_frame_equal(first.edges, second.edges)
    assert "repeats: 48" in repr(second)
    assert second.activity.index.equals(saved.values.index[~saved.controls if method == "published" else slice(None)])
    states = psn.discretize(saved).to_numpy()
    assert np.array_equal(states[: len(clean)], psn.discretize(clean))
    assert np.array_equal(states[-12:], states[:12])
