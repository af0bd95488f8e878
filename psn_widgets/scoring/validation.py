"""Scoring a network, on a test set or on conditions held out of the training data."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

import networkx as nx
import numpy as np
import pandas as pd

from ..core import Experiment, InputError, Study
from ..core.arguments import check_whole
from ..core.failures import usable
from ..core.limits import MAX_SAMPLES
from ..core.memo import remembered
from ..core.progress import Progress, reporter
from ..core.summary import counted
from ..prediction import Predictor, fit_predictor
from ..prediction.folds import held_out_folds
from ..prediction.training import Layout, Method, samples_at
from .answers import Answers, answers_of, scored_time
from .cost import default_cost
from .score import Score, checked_study, score_against, score_test_set

if TYPE_CHECKING:  # Scoring a file should not load the inference kernels.
    from ..inference import Inference

_THRESHOLDS = np.arange(1, 20) / 20
_CHOSEN_IN_FOLDS = " Each fold chose its own network, and the edges are their mean."
_GIVEN = " If the network was chosen from all of these data, the score is somewhat optimistic."


@dataclass(frozen=True, eq=False)
class _Fold:
    """`rows` marks the held-out samples among those of all folds."""

    training: Experiment
    held_out: Experiment
    rows: np.ndarray


def score_network(network: nx.DiGraph, study: Study, *, cost_per_edge: float | None = None) -> Score:
    """Fit a predictor along the network, and score it on the study's test set or, without one, by cross-validation."""
    if checked_study(study).test is None:
        return cross_validate(study, network, cost_per_edge=cost_per_edge)
    return score_predictor(fit_predictor(study.experiment, network, time=scored_time(study)), study, cost_per_edge)


def score_predictor(predictor: Predictor, study: Study, cost_per_edge: float | None = None) -> Score:
    """Score a fitted predictor on the study's test set."""
    answers = answers_of(study)
    values = predictor.predict_values(answers.samples, answers.measured.columns)
    return score_test_set(values, study, predictor.edges, cost_per_edge)


def cross_validate(
    study: Study,
    network: nx.DiGraph | None = None,
    *,
    method: Method = "network",
    folds: int = 5,
    cost_per_edge: float | None = None,
) -> Score:
    """Predict each combination of treatments from a fit that never saw it, and score those predictions together.

    A combination is held out with all of its replicates, in every cell line and at every time. Without a network,
    each fold chooses its own from its own training samples and the study's prior. The test set is not used.
    """
    cost, time = default_cost(checked_study(study), cost_per_edge), scored_time(study)
    check_whole("folds", folds, 2, MAX_SAMPLES)
    splits, answers = _split(study.experiment, time, folds)
    prior = study.prior if network is None else None
    values, edges = np.empty(answers.measured.shape), []
    for fold in splits:
        predictor = fit_predictor(fold.training, network, prior=prior, time=time, method=method)
        values[fold.rows] = predictor.predict_values(fold.held_out, answers.measured.columns)
        edges.append(predictor.edges)
    note = f"Scored on {counted(len(values), 'sample')}, in {counted(len(splits), 'fold')} of held-out conditions."
    note += _CHOSEN_IN_FOLDS if network is None else _GIVEN
    return score_against(answers, values, round(np.mean(edges)), cost, "cross-validation", note)


def score_thresholds(
    inference: "Inference",
    study: Study,
    *,
    thresholds: Sequence[float] | None = None,
    cost_per_edge: float | None = None,
    progress: Progress | bool | None = None,
) -> pd.DataFrame:
    """`edges`, `prediction_score` and `overall_score` of the inferred network at each `threshold`."""
    levels = _THRESHOLDS if thresholds is None else thresholds
    scores: dict[int, Score] = {}  # The networks are nested, so their sizes tell them apart.
    rows = []
    with reporter(progress) as report:
        for done, threshold in enumerate(levels):
            report("Scoring thresholds", done / len(levels))
            network = inference.network(threshold)
            if (size := network.number_of_edges()) not in scores:
                scores[size] = score_network(network, study, cost_per_edge=cost_per_edge)
            rows.append((threshold, scores[size].edges, scores[size].prediction_score, scores[size].overall_score))
    return pd.DataFrame(rows, columns=["threshold", "edges", "prediction_score", "overall_score"])


@remembered
def _split(experiment: Experiment, time: float | None, count: int) -> tuple[list[_Fold], Answers]:
    experiment = usable(experiment)
    samples = samples_at(experiment, time)
    masks = held_out_folds(Layout.of(samples).encode(samples), count) if len(samples) else []
    if not masks:
        raise InputError(
            "No condition can be held out, because no treatment appears in two conditions of one cell line and time. "
            "Cross-validation needs combinations, such as each stimulus with and without an inhibitor."
        )
    scored, seen = np.any(masks, axis=0), samples.values.notna().to_numpy()
    # A reading cannot be predicted by a fold that has none of that protein.
    unpredictable = np.any([mask[:, None] & ~seen[~mask].any(axis=0) for mask in masks], axis=0)
    answers = Answers.resampled(replace(samples, values=samples.values.mask(unpredictable)).select(scored), experiment)
    return [_Fold(samples.select(~mask), samples.select(mask), mask[scored]) for mask in masks], answers
