from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from sklearn.decomposition import PCA

import psn_widgets as psn
from psn_widgets.inference.cuts import comparable_values
from psn_widgets.inference.hidden_factors import _factors, without_hidden_factors
from psn_widgets.reproduce.flaws import flawed


def cleaned(experiment):
    return without_hidden_factors(experiment, comparable_values(experiment))


def pathway(flaw=None, seed=0, proteins=30, replicates=3):
    study = psn.datasets.simulated(seed, proteins=proteins, replicates=replicates)
    return flawed(study, flaw, seed) if flaw else study


@pytest.mark.parametrize("seed", range(3))
def test_the_factors_are_those_of_probabilistic_pca(seed):
    rng = np.random.default_rng(seed)
    scatter = rng.normal(size=(400, 5)) @ rng.normal(size=(5, 40)) + rng.normal(size=(400, 40))
    scatter /= scatter.std(axis=0, ddof=1)
    loadings, noise = _factors(np.corrcoef(scatter.T), 399)
    assert loadings.shape == (40, 5)
    np.testing.assert_allclose(loadings @ loadings.T + noise * np.eye(40), PCA(5).fit(scatter).get_covariance())


def test_readings_come_closer_to_those_without_the_factors_and_gaps_stay():
    truth, experiment = comparable_values(pathway().experiment), pathway("hidden factors").experiment
    gaps = np.random.default_rng(0).random(truth.shape) < 0.03
    gaps[:, 5] = True
    experiment = replace(experiment, values=experiment.values.mask(gaps))
    values, factors = cleaned(experiment)
    assert 6 <= factors <= 10
    assert np.array_equal(np.isnan(values), gaps)
    assert np.nanmean((values - truth) ** 2) < 0.5 * np.nanmean((comparable_values(experiment) - truth) ** 2)


@pytest.mark.parametrize("flaw", [None, "noisy readings"])
@pytest.mark.parametrize(("proteins", "replicates"), [(12, 2), (12, 10), (40, 2), (40, 10)])
def test_noise_and_scatter_that_passes_down_edges_are_no_factors(flaw, proteins, replicates):
    assert [cleaned(pathway(flaw, seed, proteins, replicates).experiment)[1] for seed in range(3)] == [0, 0, 0]


def test_nothing_is_taken_out_where_half_of_the_samples_have_no_replicate():
    experiment = pathway("hidden factors", replicates=6).experiment
    own_times = pd.Series(np.arange(len(experiment)) + 100.0).where(experiment.time.index % 2 == 0, experiment.time)
    assert cleaned(experiment)[1] > 0
    assert cleaned(replace(experiment, time=own_times))[1] == 0


def test_the_order_of_columns_changes_nothing():
    experiment = pathway("hidden factors").experiment
    turned = replace(experiment, values=experiment.values.iloc[:, ::-1])
    np.testing.assert_allclose(cleaned(turned)[0][:, ::-1], cleaned(experiment)[0], atol=1e-8)


def test_hidden_factors_give_a_better_network_than_the_prior_and_a_note():
    gains = []
    for seed in range(3):
        study = pathway("hidden factors", seed, replicates=5)
        inference = psn.infer(study.experiment, study.prior, chains=16, resamples=64)
        found, prior = (psn.scoring.compare_networks(each, study.truth) for each in (inference.network(), study.prior))
        gains.append(found.loc["arc", "f1"] - prior.loc["arc", "f1"])
        assert "hidden factors" in " ".join(inference.notes)
    assert np.mean(gains) > 0.04


def test_a_batch_for_each_replicate_is_taken_out_without_overshooting():
    clean = pathway(replicates=4).experiment
    batch = clean.conditions.groupby(list(clean.conditions)).cumcount().to_numpy() % 4
    offsets = np.random.default_rng(0).normal(0, 2, (4, 30))
    values, factors = cleaned(replace(clean, values=clean.values * np.exp2(offsets[batch])))
    assert factors
    assert (values * comparable_values(clean)).sum(axis=0).mean() > 0.9
