"""Every score of one file, whether it holds a network or predictions."""

from dataclasses import dataclass

import networkx as nx
import pandas as pd

from ..core import InputError, Study
from ..core.names import match_names
from ..io import Submission, read_network, read_source, read_submission
from ..io.files import Destination
from ..prediction.predictor import observable_network
from .descendants import DescendantAuroc, descendant_auroc
from .score import Score, score_predictions
from .standings import leaderboard
from .structure import compare_networks
from .validation import cross_validate, score_network

_NETWORK_SUFFIXES = ("sif", "graphml", "xml", "cyjs")


@dataclass(frozen=True, eq=False)
class Verdict:
    """What the study cannot judge is None. `rank` is the place among a challenge's teams, and the number of places.

    `notes` say what was set aside or assumed in reading a network.
    """

    score: Score
    cross_validated: Score | None
    rank: tuple[int, int] | None
    auroc: DescendantAuroc | None
    recovery: pd.DataFrame | None
    notes: tuple[str, ...] = ()


def judge(path: Destination, study: Study, *, edges: int | None = None, cost_per_edge: float | None = None) -> Verdict:
    """Score a network, a submission, or a table of predictions from a network of `edges` edges."""
    entry = _read_entry(path, study, is_table=edges is not None)
    given = entry.network if isinstance(entry, Submission) else entry
    if given is None and edges is None:
        raise InputError(f"{path} has predictions but no network. Give the number of its edges with `edges`.")
    if given is not None and edges is not None:
        raise InputError(f"{path} has a network, whose edges are counted. Leave `edges` out.")
    network = None if given is None else observable_network(given, study.experiment)
    if isinstance(entry, Submission):
        size = edges if network is None else network.number_of_edges()
        score = score_predictions(entry, study, edges=size or 0, cost_per_edge=cost_per_edge)
    else:
        score = score_network(entry, study, cost_per_edge=cost_per_edge)
    return Verdict(
        score,
        None if network is None or study.test is None else _cross_validated(network, study, score.cost_per_edge),
        _rank(score, study),
        _auroc(network, study) if network is not None and study.descendants else None,
        compare_networks(network, study.truth) if network is not None and study.truth else None,
        () if given is None else given.graph.get("notes", ()),
    )


def _read_entry(path: Destination, study: Study, *, is_table: bool) -> Submission | nx.DiGraph:
    """CSV and JSON can hold either. Predictions are of the study's proteins."""
    file = read_source(path)
    if file.suffix in _NETWORK_SUFFIXES:
        return read_network(path)
    try:
        submission = read_submission(file)
    except InputError as as_submission:
        if is_table:
            raise
        try:
            return read_network(file)
        except InputError as as_network:
            raise InputError(f"As predictions: {as_submission}\nAs a network: {as_network}") from as_network
    predicts = match_names(submission.predictions.values, study.experiment.values, study.experiment.aliases)
    return submission if predicts or is_table or submission.network is not None else read_network(file)


def _cross_validated(network: nx.DiGraph, study: Study, cost_per_edge: float) -> Score | None:
    """None for a design in which no condition can be held out."""
    try:
        return cross_validate(study, network, cost_per_edge=cost_per_edge)
    except InputError:
        return None


def _rank(score: Score, study: Study) -> tuple[int, int] | None:
    if not study.teams:
        return None
    board = leaderboard({"": score}, study.teams, cost_per_edge=score.cost_per_edge)
    return int(board.loc[~board["published"], "rank"].iloc[0]), len(board)


def _auroc(network: nx.DiGraph, study: Study) -> DescendantAuroc:
    """An edge without a probability counts as certain."""
    from ..inference import descendant_scores

    assert study.descendants
    edges = pd.DataFrame(network.edges(data="probability", default=1.0), columns=["source", "target", "probability"])
    scores = descendant_scores(edges, tuple(study.experiment.roles), study.descendants.sources)
    return descendant_auroc(scores, study)
