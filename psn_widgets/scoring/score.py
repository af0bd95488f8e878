"""The DREAM4 scores of a set of predictions (Prill et al., Science Signaling 4:mr7, 2011)."""

from dataclasses import dataclass, replace
from numbers import Real
from typing import Literal

import numpy as np
import pandas as pd

from ..core import InputError, Study
from ..core.names import name_key
from ..core.summary import counted, listed
from ..io import Submission, read_experiment, read_source, read_submission
from ..io.files import Source
from .answers import Answers, answers_of
from .cost import checked_cost, default_cost
from .matching import by_condition, by_label

Basis = Literal["test set", "cross-validation"]


@dataclass(frozen=True, eq=False, repr=False)
class Score:
    """How well a network predicts, and what its edges cost.

    Attributes:
        nrss: for each protein, Σ (prediction − measurement)² / variance of the measurement.
        log10_p: for each protein, the log of the chance that guessing among its training values does as well.
        note: what was scored, in plain words.
        predictions, measured: the scored samples, both on the measurements' scale.
    """

    nrss: pd.Series
    log10_p: pd.Series
    edges: int
    cost_per_edge: float
    basis: Basis
    note: str
    predictions: pd.DataFrame
    measured: pd.DataFrame

    @property
    def samples(self) -> int:
        """How many samples were scored."""
        return _with_readings(self.measured)

    @property
    def p_values(self) -> pd.Series:
        """Never 0: one too small for a float shows as the smallest float, and counts in full in the scores."""
        return (10**self.log10_p).clip(lower=np.finfo(float).tiny).rename("p_value")

    @property
    def prediction_score(self) -> float:
        """−mean(log10 p)."""
        return abs(float(self.log10_p.mean()))

    @property
    def overall_score(self) -> float:
        """Prediction Score − edges × cost per edge."""
        return self.prediction_score - self.edges * self.cost_per_edge

    @property
    def table(self) -> pd.DataFrame:
        return pd.concat([self.nrss, self.p_values], axis=1)

    def at_cost(self, cost_per_edge: float) -> Score:
        return replace(self, cost_per_edge=checked_cost(cost_per_edge))

    def __repr__(self) -> str:
        return (
            f"<Score by {self.basis}: prediction {self.prediction_score:.2f}, overall {self.overall_score:.2f} "
            f"({counted(self.edges, 'edge')} at {self.cost_per_edge:.4g})>"
        )


def score_predictions(
    predictions: pd.DataFrame | Submission | Source, study: Study, *, edges: int, cost_per_edge: float | None = None
) -> Score:
    """Score predictions of the study's test set.

    Args:
        predictions: a frame labelled like `study.test.values`; or a submission, its file, or a frame with `Stimulus`
            and `Inhibitor` columns, whose rows are matched by condition. They are on the training data's scale.
        edges: the size of the network behind them.
        cost_per_edge: by default, calibrated on the study's teams, or else on DREAM4's.
    """
    answers = answers_of(checked_study(study))
    assert study.test is not None
    if isinstance(predictions, pd.DataFrame):
        if {"stimulus", "inhibitor"} & {name_key(str(header)) for header in predictions}:
            values = by_condition(read_experiment(predictions), answers, "The table of predictions")
        else:
            values = by_label(predictions, answers, study.test)
    elif isinstance(predictions, Submission):
        values = by_condition(predictions.predictions, answers, f"The submission of {predictions.team}")
    else:
        file = read_source(predictions)
        values = by_condition(read_submission(file).predictions, answers, file.name)
    return score_test_set(values, study, edges, cost_per_edge)


def score_test_set(values: np.ndarray, study: Study, edges: int, cost_per_edge: float | None) -> Score:
    """Score predictions that are lined up with the study's answers."""
    answers = answers_of(study)
    assert study.test is not None
    scored = _with_readings(answers.samples.values)
    note = f"Scored on {counted(scored, 'test sample')}"
    note += "." if study.official is None else f" at {study.official.time:g} min, against the challenge's own guesses."
    if study.official is None and (left_out := _with_readings(study.test.values) - scored):
        note += f" Left out, as failed wells or copies of training data: {counted(left_out, 'sample')}."
    if answers.far_off:
        note += (
            " Most test readings lie far outside the training data's range, so the score says little about the network."
            " Check for failed wells, other units or another batch."
        )
    if unscored := [protein for protein in answers.samples.values if protein not in answers.measured]:
        note += f" Not scored, for lack of training or test readings: {listed(unscored)}."
    return score_against(answers, values, edges, default_cost(study, cost_per_edge), "test set", note)


def _with_readings(values: pd.DataFrame) -> int:
    return int(values.notna().to_numpy().any(axis=1).sum())


def score_against(answers: Answers, values: np.ndarray, edges: int, cost: float, basis: Basis, note: str) -> Score:
    if isinstance(edges, bool) or not isinstance(edges, Real) or not (edges >= 0 and float(edges).is_integer()):
        raise InputError(f"edges must be the number of edges in the network, 0 or more, not {edges!r}.")
    measured = answers.measured
    with np.errstate(over="ignore"):  # An absurd prediction gets p = 1.
        values = answers.to_answers_scale(values)
        nrss = np.nansum((values - measured.to_numpy()) ** 2 / answers.variance, axis=0)
    proteins = measured.columns.rename("protein")
    log_p = np.array([answers.nulls[protein](total) for protein, total in zip(proteins, nrss, strict=True)])
    return Score(
        nrss=pd.Series(nrss, proteins, name="nrss"),
        log10_p=pd.Series(log_p / np.log(10), proteins, name="log10_p"),
        edges=int(edges),
        cost_per_edge=cost,
        basis=basis,
        note=note,
        predictions=pd.DataFrame(values, measured.index, measured.columns),
        measured=measured.copy(),
    )


def checked_study(study: Study) -> Study:
    if not isinstance(study, Study):
        raise InputError(f"Scoring needs a Study, such as Study(experiment, prior), not {type(study).__name__}.")
    return study
