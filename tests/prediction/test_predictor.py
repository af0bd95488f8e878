import gc
import weakref
from dataclasses import replace
from itertools import product

import networkx as nx
import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

import psn_widgets as psn
from psn_widgets.prediction import METHODS
from psn_widgets.prediction.design import Conditions
from psn_widgets.prediction.noise import Noise
from psn_widgets.prediction.ridge import solve_ridge
from psn_widgets.prediction.scaling import relative_precision
from psn_widgets.prediction.table import Table
from psn_widgets.prediction.wiring import Paths, Wiring
from tests.prediction.designs import CASCADE, NODES, PROTEINS, STIMULI, TARGETS, cascade, grid, subsets

EVERYTHING = cascade(grid(3, 3), noise=0)
networks = st.lists(st.tuples(*[st.sampled_from([*NODES, "hidden"])] * 2), min_size=1, max_size=14).map(nx.DiGraph)


def has_path(network, sources, protein):
    children = {child for source in sources if source in network for child in network[source]}
    return protein in network and any(nx.has_path(network, child, protein) for child in children)


@given(networks, st.sampled_from(METHODS), st.sampled_from([(1, 0), (1, 1), (2, 2)]), st.integers(0, 99))
def test_no_path_no_effect(network, method, sizes, seed):
    training = cascade(grid(*sizes), scale="raw", noise=1.0, seed=seed)
    network.add_nodes_from(NODES)
    predictions = psn.fit_predictor(training, network, method=method).predict(EVERYTHING)
    given_to = EVERYTHING.stimuli.join(EVERYTHING.inhibitors)
    entries = {stimulus: (stimulus,) for stimulus in STIMULI} | TARGETS
    assert np.isfinite(predictions).all(axis=None)
    for protein in PROTEINS:
        reaching = [given_to[name] for name, nodes in entries.items() if has_path(network, nodes, protein)]
        assert predictions[protein].groupby([EVERYTHING.time, *reaching]).nunique().eq(1).all()


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize("scale", ["raw", "log", "states"])
def test_unseen_combinations_are_predicted(scale, method):
    design = {"scale": scale, "times": (0, 30), "lines": ("X", "Y")}
    training, test = cascade(grid() * 2, **design), cascade(grid(3, 3), noise=0, **design)
    predictor = psn.fit_predictor(training, CASCADE, method=method)
    errors = replace(test, values=predictor.predict(test)).log_values - test.log_values
    assert errors.abs().max(axis=None) < 0.2 * np.ptp(test.log_values.to_numpy())


def test_a_drug_that_cuts_every_path_blocks_a_stimulus_that_it_never_met():
    training = cascade((grid(1, 0) + grid(0, 1)) * 3)
    blocked = psn.fit_predictor(training, CASCADE).what_if("S1", "Ai")["change"]
    bypassed = psn.fit_predictor(training, nx.DiGraph([*CASCADE.edges, ("S1", "B")])).what_if("S1", "Ai")["change"]
    assert blocked[["A", "B"]].tolist() == pytest.approx([1, 0], abs=0.15)
    assert bypassed["B"] == pytest.approx(1, abs=0.15)


PARALLEL = nx.DiGraph([*CASCADE.edges, ("S1", "H"), ("A", "D"), ("H", "D")])


def test_drugs_on_parallel_paths_block_a_stimulus_only_together():
    training = cascade(grid() * 3)
    training.values["D"] += training.stimuli.S1
    training.values["C"] += training.stimuli.S1 & ~training.inhibitors.Hi
    training.values["D"] += training.stimuli.S2 & ~training.inhibitors.Ai
    training.values["D"] += training.stimuli.S3 & ~training.inhibitors.Hi
    predictor = psn.fit_predictor(training, PARALLEL)
    drugs = ["Ai", "Hi", ["Ai", "Xi"], ["Ai", "Hi"], ["Ai", "Hi", "Xi"]]
    changes = [predictor.what_if("S1", given)["change"]["D"] for given in drugs]
    assert changes == pytest.approx([1, 1, 1, 0, 0], abs=0.15)


def test_a_pair_of_drugs_seen_in_training_overrules_the_network():
    training = cascade(grid(1, 2) * 3)
    training.values["D"] += training.stimuli.S1
    change = psn.fit_predictor(training, PARALLEL).what_if("S1", ["Ai", "Hi"])["change"]["D"]
    assert change == pytest.approx(1, abs=0.15)


@given(networks)
def test_joint_cuts_match_deleting_the_blocked_edges(network):
    network.add_nodes_from(NODES)
    network = network.subgraph(NODES)
    wiring = Wiring.of(EVERYTHING)
    conditions = list(product(range(len(STIMULI)), subsets(TARGETS, 3)))
    given_drugs = np.array([[drug in drugs for drug in TARGETS] for _, drugs in conditions])
    cuts = Paths(wiring, wiring.adjacency(network)).joint_cuts(np.array([s for s, _ in conditions]), given_drugs)

    def reaches(stimulus, drugs, protein):
        blocked = list(network.out_edges([target for drug in drugs for target in TARGETS[drug]]))
        return has_path(nx.restricted_view(network, [], blocked), [STIMULI[stimulus]], protein)

    for (stimulus, drugs), row in zip(conditions, cuts, strict=True):
        for protein, cut in zip(PROTEINS, row, strict=True):
            passes_each = all(reaches(stimulus, alone, protein) for alone in subsets(drugs, 1))
            assert cut == (passes_each and not reaches(stimulus, drugs, protein))


def test_a_synergy_seen_in_training_is_learnt():
    training = cascade(grid(2, 0) * 3)
    training.values["D"] += training.stimuli.S1 & training.stimuli.S3
    predictor = psn.fit_predictor(training, nx.DiGraph([("S1", "D"), ("S3", "D")]))
    changes = [predictor.what_if(stimuli)["change"]["D"] for stimuli in ("S1", "S3", ("S1", "S3"))]
    assert changes == pytest.approx([0, 0, 1], abs=0.2)


def test_spellings_and_hidden_nodes_change_nothing():
    training = cascade(grid())
    typed = nx.DiGraph([("s1", "ras"), ("ras", "a"), ("S2", "a"), ("a", "b"), ("s3", "h"), ("h", "C")])
    predictor = psn.fit_predictor(training, typed)
    assert set(predictor.network.edges) == set(CASCADE.edges)
    assert predictor.predict(EVERYTHING).equals(psn.fit_predictor(training, CASCADE).predict(EVERYTHING))


def test_predictions_ignore_the_values_and_keep_the_labels():
    predictor = psn.fit_predictor(cascade(grid()), CASCADE)
    test = EVERYTHING.select(EVERYTHING.stimuli.S1)
    blank = replace(test, values=test.values[["C", "A"]] * np.nan)
    assert predictor.predict(blank).equals(predictor.predict(test)[["C", "A"]])
    assert predictor.predict(test).index.equals(test.values.index)


def test_the_order_of_rows_and_columns_changes_nothing(simulated):
    experiment = simulated.experiment
    parts = {part: getattr(experiment, part).iloc[::-1, ::-1] for part in ("values", "stimuli", "inhibitors")}
    turned = replace(experiment, **parts, time=experiment.time[::-1], context=experiment.context[::-1])
    first, second = (psn.fit_predictor(data, prior=simulated.prior) for data in (experiment, turned))
    assert set(first.network.edges) == set(second.network.edges)
    pd.testing.assert_frame_equal(first.predict(simulated.test), second.predict(simulated.test), rtol=1e-4)


def test_each_time_is_predicted_from_its_own_samples_or_the_nearest():
    predictor = psn.fit_predictor(cascade(grid(), times=(0, 30)), CASCADE, time=30)
    changes = [predictor.what_if("S1", time=time)["change"]["A"] for time in (0, 5, 30, 90)]
    assert changes == pytest.approx([0, 1, 1, 1], abs=0.15)


def test_missing_values_are_skipped_and_an_unmeasured_protein_stays_unknown():
    training = cascade(grid() * 2)
    values = training.values.mask(np.random.default_rng(0).random(training.values.shape) < 0.2).assign(D=np.nan)
    predictions = psn.fit_predictor(replace(training, values=values)).predict(EVERYTHING)
    assert predictions["D"].isna().all()
    assert (predictions - EVERYTHING.values).abs().max(axis=None) < 0.3


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize("samples", [1, 2, 3])
@pytest.mark.parametrize("scale", ["raw", "log", "states"])
def test_very_few_samples_give_finite_predictions(samples, scale, method):
    training = cascade(grid(1, 0)[:samples], scale=scale, times=(np.nan,))
    training = replace(training, inhibitors=training.inhibitors[[]], targets={})
    assert np.isfinite(psn.fit_predictor(training, method=method).predict(training)).all(axis=None)


def test_crowded_designs_are_fitted():
    rng = np.random.default_rng(0)
    stimuli = pd.DataFrame(rng.random((300, 16)) < 0.5).add_prefix("S")
    values = pd.DataFrame({"A": 1.0 * stimuli.S1 - stimuli.S2 + stimuli.S3 + rng.normal(0, 0.1, 300)})
    experiment = psn.Experiment(values, stimuli, stimuli[[]], values.A * 0 + 5, pd.Series([""] * 300), {}, "log")
    predictor = psn.fit_predictor(experiment)
    assert set(predictor.network.edges(data="sign")) == {("S1", "A", 1), ("S2", "A", -1), ("S3", "A", 1)}
    assert (predictor.predict(experiment) - values).A.std() < 0.12


def test_what_if_takes_none_for_no_treatment():
    predictor = psn.fit_predictor(cascade(grid()), CASCADE)
    assert predictor.what_if("S1", None).equals(predictor.what_if("S1"))


def test_what_if_gives_fold_changes_for_raw_data():
    outcome = psn.fit_predictor(cascade(grid() * 3, scale="raw"), CASCADE).what_if(["s1", "S3"], "Hi")
    assert outcome["change"].tolist() == pytest.approx([3, 3, 0, 0], abs=0.3)
    assert outcome["change"].tolist() == pytest.approx(np.log2(outcome["predicted"] / outcome["untreated"]).tolist())
    assert outcome["response"].between(-1, 1).all()


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda data: psn.fit_predictor(data, time=7), "No sample has time 7"),
        (lambda data: psn.fit_predictor(data, method="magic"), "method must be"),
        (lambda data: psn.fit_predictor(data, [("A", "B")]), "DiGraph"),
        (lambda data: psn.fit_predictor(data.values), "needs an Experiment"),
        (lambda data: psn.fit_predictor(data, nx.DiGraph([("P", "Q")])), "shares no name"),
        (lambda data: psn.fit_predictor(replace(data, values=data.values * np.nan)), "no measurements"),
        (lambda data: psn.fit_predictor(data, CASCADE).what_if("EGF"), "no stimulus 'EGF'"),
        (lambda data: psn.fit_predictor(data, CASCADE).what_if(context="Z"), "no cell line 'Z'"),
        (lambda data: psn.fit_predictor(data, CASCADE).what_if(time=-1), "minutes"),
    ],
)
def test_bad_arguments_are_named(call, message):
    with pytest.raises(psn.InputError, match=message):
        call(cascade(grid(), lines=("X", "Y")))


def test_the_cache_lets_go_of_an_experiment():
    experiment = cascade(grid())
    psn.cross_validate(psn.Study(experiment), CASCADE)
    psn.fit_predictor(experiment).predict(EVERYTHING)
    alive = weakref.ref(experiment)
    del experiment
    gc.collect()
    assert alive() is None


@given(st.integers(0, 999))
def test_ridge_matches_a_direct_solve(seed):
    rng = np.random.default_rng(seed)
    samples = Conditions(rng.integers(0, 2, 30), rng.random((30, 4)) < 0.4, stimuli=2)
    table = Table.of_samples(samples, rng.normal(size=(30, 3)), np.zeros(2, dtype=int))
    matrix = table.matrix.toarray()
    variances = rng.uniform(0.1, 2, (matrix.shape[1], 3)) * (rng.random((matrix.shape[1], 3)) < 0.7)
    effects = solve_ridge(table, table.levels, table.counts, variances)
    for column in range(3):
        kernel = (matrix * variances[:, column]) @ matrix.T + np.diag(1 / table.counts[:, column])
        exact = variances[:, column] * (matrix.T @ np.linalg.solve(kernel, table.levels[:, column]))
        assert effects[:, column] == pytest.approx(exact, abs=1e-3)


@pytest.mark.parametrize("time", [None, 30])
def test_time_0_stands_in_where_every_later_sample_is_stimulated(time):
    experiment = cascade([(("S1",), ()), (("S2",), ())] * 3, times=(0, 30))
    assert psn.fit_predictor(experiment, time=time).what_if("S1")["change"]["A"] == pytest.approx(1, abs=0.15)


def combining(**effects):
    """What is predicted for D, where each treatment alone moves it by this much."""
    training = cascade(grid() * 3, noise=0.01)
    given = training.stimuli.join(training.inhibitors)
    training.values["D"] += given[list(effects)] @ pd.Series(effects)
    predictor = psn.fit_predictor(training, nx.DiGraph((node, "D") for node in (*STIMULI, "A", "H")))
    return lambda *treatments: predictor.what_if(*treatments)["change"]["D"]


def test_weaker_stimuli_count_in_part_and_a_slight_opposite_move_hardly_at_all():
    change = combining(S1=4, S2=2, S3=-1, Ai=-2)
    assert change(["S1", "S2"], "Ai") - change("S1", "Ai") == pytest.approx(0.5, abs=0.1)
    assert change(["S1", "S3"]) == pytest.approx(change("S1"), abs=0.1)


@pytest.mark.parametrize(("first", "second", "together"), [(-2, -1, -3), (2, 1, 1.5), (2, 0, 1)])
def test_the_falls_of_two_drugs_add_and_their_rises_are_averaged(first, second, together):
    change = combining(S1=4, S2=8, Ai=first, Hi=second)
    assert change("S1", ["Ai", "Hi"]) - change("S1") == pytest.approx(together, abs=0.1)
    assert change("S1", ["Ai", "Xi"]) - change("S1") == pytest.approx(first, abs=0.1)


def test_a_weak_stimulus_takes_nothing_from_a_strong_one_where_no_later_sample_is_unstimulated():
    levels = {"L1": 8.0, "L2": 7.0, "L3": 6.0, "L4": 1.0}
    rows = [("", 0, 0.0), *((ligand, 30, level) for ligand, level in levels.items())] * 3
    table = pd.DataFrame(rows, columns=["Stimulus", "Time", "P"])
    table["P"] += np.random.default_rng(0).normal(0, 0.05, len(table))
    predictor = psn.fit_predictor(psn.read_experiment(table, scale="log"), time=30)
    assert predictor.what_if(["L2", "L4"])["predicted"]["P"] == pytest.approx(7.25, abs=0.3)


def test_faint_readings_count_for_less_on_a_scale_that_stretches_them():
    noise = Noise(np.array([300.0]), np.array([0.08]))
    scale, values = Noise(np.array([3.0]), np.array([0.08])), np.array([[30.0], [3e3], [3e5]])
    faint, middling, bright = relative_precision(noise, scale, scale.stabilize(values))[:, 0]
    assert faint < middling < bright == pytest.approx(1, abs=0.01)
    assert relative_precision(noise, noise, noise.stabilize(values)) == pytest.approx(1)
