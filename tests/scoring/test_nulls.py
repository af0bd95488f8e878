from itertools import product

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats

import psn_widgets as psn
from psn_widgets.scoring.answers import answers_of
from psn_widgets.scoring.nulls import official_null, resampling_null


def null_of(terms):
    rows, atoms = terms.shape
    return resampling_null(terms, np.full(atoms, 1 / atoms), np.ones(rows, dtype=int))


def convolved_log_p(terms, nrss, bins=2000):
    """The slow way: convolve on a fine grid from 0 to the NRSS."""
    masses = np.ones(1)
    for row in np.rint(terms / nrss * bins).astype(int):
        masses = np.convolve(masses, np.bincount(row[row <= bins], minlength=1) / len(row))[: bins + 1]
    return np.log(masses.sum())


@given(st.integers(0, 999), st.integers(1, 4))
def test_small_nulls_are_exact(seed, rows):
    terms = np.random.default_rng(seed).integers(0, 9, (rows, 5)) / 7
    sums, null = np.array([sum(draw) for draw in product(*terms)]), null_of(terms)
    for nrss in np.unique(sums):
        assert np.exp(null(nrss)) == pytest.approx((sums <= nrss + 1e-12).mean())


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("share", [0.01, 0.03, 0.1, 0.5, 1.0, 1.5])
def test_the_saddlepoint_agrees_with_convolution_far_into_the_tail(seed, share):
    rng = np.random.default_rng(seed)
    guesses, measured = rng.lognormal(8, 1, 55), rng.lognormal(8, 0.7, (20, 1))
    terms = (guesses - measured) ** 2 / (300**2 + (0.08 * measured) ** 2)
    nrss = share * terms.mean(axis=1).sum()
    assert null_of(terms)(nrss) == pytest.approx(convolved_log_p(terms, nrss), abs=0.3, rel=0.03)


@pytest.mark.parametrize("chance", np.linspace(0.1, 0.9, 17).round(2))
def test_a_very_large_study_keeps_its_precision_near_the_mean(chance):
    samples = 100_000
    null = resampling_null(np.array([[0.0, 1.0]]), np.array([1 - chance, chance]), np.array([samples]))
    for errors in stats.binom.ppf([0.001, 0.15, 0.4, 0.85], samples, chance):
        assert null(errors + 0.5) == pytest.approx(stats.binom.logcdf(errors, samples, chance), abs=0.05)


def test_a_long_run_of_states_agrees_with_the_binomial():
    null = resampling_null(np.array([[0.0, 1.0]]), np.array([0.5, 0.5]), np.array([5000]))
    for errors in (10, 500, 2400):
        exact = np.logaddexp.reduce(stats.binom.logpmf(np.arange(errors + 1), 5000, 0.5))
        assert null(errors) == pytest.approx(exact, rel=0.02)


@given(st.integers(0, 999), st.integers(1, 40), st.integers(1, 40))
def test_p_is_never_zero_and_never_falls_as_the_error_grows(seed, rows, atoms):
    null = null_of(np.random.default_rng(seed).lognormal(0, 3, (rows, atoms)))
    log_p = np.array([null(nrss) for nrss in (0, *np.geomspace(1e-6, 1e9, 60), np.inf)])
    assert np.isfinite(log_p).all()
    assert (log_p <= 0).all()
    assert (np.diff(log_p) >= -1e-9).all()


def test_a_studys_null_agrees_with_drawing_training_values(simulated):
    answers, rng = answers_of(simulated), np.random.default_rng(0)
    for column, (protein, measured) in enumerate(answers.measured.items()):
        guesses = rng.choice(simulated.experiment.values[protein], (20_000, len(measured)))
        draws = ((guesses - measured.to_numpy()) ** 2 / answers.variance[:, column]).sum(axis=1)
        for p in (0.01, 0.1, 0.5):
            assert answers.nulls[protein](np.quantile(draws, p)) == pytest.approx(np.log(p), abs=0.4)


def test_a_perfect_prediction_has_a_finite_score(dream4, simulated):
    assert all(np.isfinite(official_null(density)(0.0)) for density in dream4.official.nulls.values())
    assert np.isfinite(psn.score_predictions(simulated.test.values, simulated, edges=0).prediction_score)
