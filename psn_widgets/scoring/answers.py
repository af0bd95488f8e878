"""The measurements that predictions are scored against, with their errors and nulls."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np
import pandas as pd

from ..core import Experiment, InputError, Study
from ..core.copies import copied_from
from ..core.failures import blanked, failed_samples, usable
from ..core.memo import remembered
from ..core.names import match_names
from ..core.summary import listed
from ..prediction.noise import Noise, estimate_noise
from .nulls import Null, official_null, resampling_null

# Beyond this many distinct values, close ones are merged in the null.
_MOST_MEASUREMENTS = 128
_MOST_TERMS = 128 * 128
# In units of the noise.
_FAR_OFF = 2.0


@dataclass(frozen=True, eq=False)
class Answers:
    """The samples and proteins that are scored.

    Attributes:
        measured: the values of `samples`, for the proteins that training also measures.
        bridge: protein × (`slope`, `intercept`), where the answers come from another batch than the training data.
        far_off: most readings lie far outside the range of the training data, which no prediction leaves.
    """

    samples: Experiment
    measured: pd.DataFrame
    variance: np.ndarray
    nulls: Mapping[str, Null]
    bridge: pd.DataFrame | None = None
    far_off: bool = False

    @classmethod
    def resampled(cls, samples: Experiment, training: Experiment) -> Answers:
        """Under the null that each prediction is drawn at random from that protein's training values."""
        measured, guesses, noise = _comparable(samples, training)
        answers = measured.to_numpy().T
        nulls = {name: _null(answers[at], guesses[at], noise[np.array([at])]) for at, name in enumerate(measured)}
        return cls(samples, measured, noise.variance(answers.T), nulls, far_off=_far_off(answers, guesses, noise))

    def to_answers_scale(self, predictions: np.ndarray) -> np.ndarray:
        """Cross the bridge, if there is one: log10(test + 1) = intercept + slope · log10(training + 1)."""
        if self.bridge is None:
            return predictions
        slope, intercept = self.bridge["slope"].to_numpy(), self.bridge["intercept"].to_numpy()
        return 10 ** (intercept + slope * np.log10(np.maximum(predictions, 0) + 1)) - 1


def scored_time(study: Study) -> float | None:
    """The only time point that a study is scored at, if it has one."""
    return None if study.official is None else float(study.official.time)


@remembered
def answers_of(study: Study) -> Answers:
    """The study's test set, under its challenge's own scoring if it has one."""
    if study.test is None:
        raise InputError("This study has no test set. Give Study(..., test=...) one, or use cross_validate(study).")
    if study.official is None:
        if (copied := copied_from(study.test, study.experiment)).all() and len(copied):
            raise InputError("The test set is the training data itself. Leave it out to cross-validate.")
        samples = blanked(study.test, copied | failed_samples(study.test, study.experiment))
        return Answers.resampled(samples, usable(study.experiment))
    samples = study.test.select(study.test.time == study.official.time)
    measured, _, noise = _comparable(samples, study.experiment)
    nulls = {protein: official_null(study.official.nulls[protein]) for protein in measured}
    bridge = study.official.bridge.loc[measured.columns]
    return Answers(samples, measured, noise.variance(measured.to_numpy()), nulls, bridge)


def _comparable(samples: Experiment, training: Experiment) -> tuple[pd.DataFrame, np.ndarray, Noise]:
    """For the proteins that have readings on both sides: the answers, each one's training values, and the noise."""
    trained = training.values.columns[training.values.notna().any()]
    answered = samples.values.columns[samples.values.notna().any()]
    matches = match_names(answered, trained, training.aliases)
    names = {name: found[0] for name, found in matches.items() if len(found) == 1}
    if not names:
        raise InputError(
            f"There is nothing to score: the test set has readings of {listed(answered) or 'no protein'}, "
            f"and the training data of {listed(trained) or 'none'}. Give both the same proteins."
        )
    measured = samples.values[list(names)].astype(float)
    columns = training.values.columns.get_indexer(pd.Index(names.values()))
    noise = estimate_noise(training)[columns] if samples.noise is None else Noise.of(samples.noise, measured)
    return measured, training.values.to_numpy(float).T[columns], noise


def _far_off(answers: np.ndarray, guesses: np.ndarray, noise: Noise) -> bool:
    nearest = answers.T.clip(np.nanmin(guesses, axis=1), np.nanmax(guesses, axis=1))
    errors = np.abs(noise.stabilize(answers.T) - noise.stabilize(nearest))
    return bool(np.nanmedian(errors) > _FAR_OFF)


def _null(answers: np.ndarray, guesses: np.ndarray, noise: Noise) -> Null:
    measured, repeats = _merge(answers, noise, _MOST_MEASUREMENTS)
    guessed, counts = _merge(guesses, noise, _MOST_TERMS // len(measured))
    terms = (guessed - measured[:, None]) ** 2 / noise.variance(measured)[:, None]
    return resampling_null(terms, counts / counts.sum(), repeats)


def _merge(values: np.ndarray, noise: Noise, most: int) -> tuple[np.ndarray, np.ndarray]:
    """Distinct values and their counts. Too many are replaced by the means of bins of equal width in noise units."""
    values = values[np.isfinite(values)]
    distinct, counts = np.unique(values, return_counts=True)
    if len(distinct) <= most:
        return distinct, counts
    levels = noise.stabilize(values)
    # A few outliers must not stretch the bins, so they get bins of their own.
    width = np.ptp(np.quantile(noise.stabilize(distinct), [0.01, 0.99])) / most
    _, bins, counts = np.unique(np.floor(levels / width), return_inverse=True, return_counts=True)
    return np.bincount(bins, values) / counts, counts
