"""A live challenge: submissions come in, and a leaderboard and a composite come out."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Literal, get_args

import networkx as nx
import pandas as pd

from ..core import InputError, Study, observable_prior
from ..core.arguments import check_choice
from ..core.names import match_names
from ..core.summary import listed
from ..io import File, Submission, read_source, read_submission
from ..io.files import Source
from ..prediction import fit_predictor, observable_network
from ..scoring import Score, calibrate_cost, leaderboard, score_predictions, scored_time
from ..scoring.answers import answers_of
from ..scoring.score import checked_study
from .significance import edge_significance
from .voting import composite

Weighting = Literal["vote", "prediction_score", "overall_score"]
WEIGHTINGS: tuple[Weighting, ...] = get_args(Weighting)

_UNNAMED = "Unnamed file"
_HOW_TO_SUBMIT = "Hand in the .json file from the Submit tab, under Files in the Explorer, or from write_submission."
# The team that sets the cost has an Overall Score of 0, give or take rounding.
_NO_SCORE = 1e-9


def make_submission(team: str, network: nx.DiGraph, study: Study) -> Submission:
    """The network, with its predictions for the study's test conditions. It holds none of the test's measurements."""
    if (test := checked_study(study).test) is None:
        raise InputError("A submission predicts a test set, and this study has none. Give Study(..., test=...) one.")
    predictor = fit_predictor(study.experiment, network, time=scored_time(study))
    proteins = answers_of(study).measured.columns
    values = pd.DataFrame(predictor.predict_values(test, proteins), test.values.index, proteins)
    return Submission(team, replace(test, values=values), predictor.network)


@dataclass(frozen=True, eq=False)
class Entry:
    """A submission that passed its checks. `source` is the name of its file, or else of its team."""

    team: str
    network: nx.DiGraph
    score: Score
    source: str


@dataclass(frozen=True, eq=False)
class Challenge:
    """The state of a challenge on a study with a test set. Every change gives a new value.

    Attributes:
        rejected: the reason for each submission that was turned down, by the name of its file or team.
        off: the teams that are left out of the cost, the leaderboard and the composite.
    """

    study: Study
    entries: Mapping[str, Entry] = field(default_factory=dict)
    rejected: Mapping[str, str] = field(default_factory=dict)
    off: frozenset[str] = frozenset()

    def __post_init__(self) -> None:
        if checked_study(self.study).test is None:
            raise InputError("A challenge needs a study with a test set, such as datasets.simulated() or dream4().")

    def submit(self, source: Submission | Source, *, name: str | None = None) -> Challenge:
        """Check and score a submission, which replaces any earlier one of its team.

        A bad one goes to `rejected` and changes nothing else.
        """
        label = name or _label(source)
        try:
            entry = self._enter(source if isinstance(source, Submission) else _read(read_source(source, name)), label)
        except InputError as error:
            return replace(self, rejected={**self.rejected, label: str(error)})
        return replace(self, entries={**self.entries, entry.team: entry}, rejected=_without(self.rejected, label))

    def spelling(self, team: str) -> str:
        """A team's name as it was first entered. Letter case and spacing do not make another team."""
        return next((known for known in self.entries if _team_key(known) == _team_key(team)), team.strip())

    def withdraw(self, name: str) -> Challenge:
        """Forget a team or a file, accepted or not."""
        gone = self.spelling(name)
        entries = {team: entry for team, entry in self.entries.items() if team != gone and entry.source != name}
        return replace(
            self, entries=entries, rejected=_without(self.rejected, name), off=self.off.intersection(entries)
        )

    def switch(self, team: str, on: bool) -> Challenge:
        if (team := self.spelling(team)) not in self.entries:
            raise InputError(f"There is no team {team!r}. The teams are: {listed(self.entries) or 'none yet'}.")
        return replace(self, off=self.off - {team} if on else self.off | {team})

    @property
    def active(self) -> dict[str, Entry]:
        return {team: entry for team, entry in sorted(self.entries.items()) if team not in self.off}

    @property
    def cost_per_edge(self) -> float:
        """Calibrated on the active teams: see `calibrate_cost`."""
        scores = [entry.score for entry in self.active.values()]
        return calibrate_cost([score.prediction_score for score in scores], [score.edges for score in scores])

    def leaderboard(self, cost_per_edge: float | None = None) -> pd.DataFrame:
        cost = self.cost_per_edge if cost_per_edge is None else cost_per_edge
        return leaderboard({team: entry.score for team, entry in self.active.items()}, cost_per_edge=cost)

    def composite(
        self,
        weight_by: Weighting = "vote",
        min_teams: int | Literal["majority"] = 1,
        cost_per_edge: float | None = None,
    ) -> nx.DiGraph:
        """The active teams' composite. While no team scores above 0, each has one vote."""
        check_choice("weight_by", weight_by, WEIGHTINGS)
        scores = {} if weight_by == "vote" else dict(self.leaderboard(cost_per_edge)[["team", weight_by]].to_numpy())
        weights = scores if any(score > _NO_SCORE for score in scores.values()) else None
        return composite(self._networks, weights=weights, min_teams=min_teams)

    def significance(self) -> pd.DataFrame:
        return edge_significance(self._networks, stimuli=self.study.experiment.stimuli.columns)

    @property
    def _networks(self) -> dict[str, nx.DiGraph]:
        return {team: entry.network for team, entry in self.active.items()}

    def _enter(self, submission: Submission, label: str) -> Entry:
        if submission.network is None:
            raise InputError(
                f"{label} is not a whole submission: it has no network with its predictions. {_HOW_TO_SUBMIT}"
            )
        self._check_study(submission, label)
        experiment = self.study.experiment
        network = observable_network(submission.network, experiment)
        if self.study.prior is not None:
            prior = observable_prior(self.study.prior, experiment)
            nx.set_edge_attributes(network, {arc: prior.has_edge(*arc) for arc in network.edges}, "in_prior")
        score = score_predictions(submission, self.study, edges=network.number_of_edges())
        return Entry(self.spelling(submission.team), network, score, label)

    def _check_study(self, submission: Submission, label: str) -> None:
        """A submission does not name its study, but one with other proteins in place of ours is for another."""
        answers, given = answers_of(self.study), list(submission.predictions.values)
        matches = match_names(given, answers.measured.columns, answers.samples.aliases)
        missing = set(answers.measured.columns).difference(*matches.values())
        if missing and (foreign := [name for name in given if name not in matches]):
            raise InputError(
                f"{label} seems to be for another study: it predicts {listed(foreign, 3)}, where this one "
                f"needs {listed(sorted(missing), 3)}. Choose {self.study.name} in the Explorer, and submit again."
            )


def _read(file: File) -> Submission:
    if file.suffix == "psn":
        raise InputError(
            f"{file.name} is a saved analysis, not a submission. Open it in the Load tab. {_HOW_TO_SUBMIT}"
        )
    try:
        return read_submission(file)
    except InputError as reason:
        if file.suffix == "json":
            raise
        # Mending it as a table would not help, since a table cannot enter.
        raise InputError(f"{file.name} is not a submission. {_HOW_TO_SUBMIT}") from reason


def _team_key(team: str) -> list[str]:
    return team.casefold().split()


def _label(source: Submission | Source) -> str:
    if isinstance(source, Submission):
        return source.team
    path = source if isinstance(source, str | Path) else getattr(source, "name", _UNNAMED)
    return Path(str(path)).name


def _without(rejected: Mapping[str, str], name: str) -> dict[str, str]:
    return {label: reason for label, reason in rejected.items() if label != name}
