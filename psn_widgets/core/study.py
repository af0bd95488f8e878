"""Everything that an analysis needs, in one value."""

from collections.abc import Iterable, Mapping
from dataclasses import KW_ONLY, dataclass, field, replace
from pathlib import Path

import networkx as nx
import pandas as pd

from .errors import InputError
from .experiment import Experiment
from .networks import checked_network


@dataclass(frozen=True, eq=False)
class Descendants:
    """What a held-out drug changed: `changed` is protein × context, true where blocking `sources` moved it."""

    sources: tuple[str, ...]
    changed: pd.DataFrame


@dataclass(frozen=True, eq=False)
class OfficialScoring:
    """A challenge's own scoring, which makes our scores comparable with its teams'.

    Attributes:
        time: the only time point that is scored.
        bridge: protein × (`slope`, `intercept`), the line from log10(training + 1) to log10(test + 1).
        nulls: for each protein, the null density of NRSS, indexed by NRSS.
    """

    time: float
    bridge: pd.DataFrame
    nulls: Mapping[str, pd.Series]


@dataclass(frozen=True, eq=False)
class Teams:
    """A challenge's published results.

    Attributes:
        scores: a row for each team, with `overall_score`, `edges`, `prediction_score` and each protein's p-value.
        edges: `source`, `target`, how many `teams` chose the edge, and whether it is `in_prior`.
    """

    scores: pd.DataFrame
    edges: pd.DataFrame


@dataclass(frozen=True, eq=False)
class Study:
    """Training data, a prior, and whatever a result can be scored on.

    Attributes:
        test: measurements under held-out conditions.
        truth: the true network, where it is known.
        credit: who measured the data.
        loader: the call after `psn.` that gives this study, if one does.
        files: those that it was read from, which no result may replace.
    """

    experiment: Experiment
    prior: nx.DiGraph | None = None
    _: KW_ONLY
    test: Experiment | None = None
    truth: nx.DiGraph | None = None
    descendants: Descendants | None = None
    official: OfficialScoring | None = None
    teams: Teams | None = None
    name: str = "Your data"
    credit: str = ""
    loader: str = field(default="", init=False)
    files: tuple[Path, ...] = field(default=(), init=False)

    def __post_init__(self) -> None:
        for part, kind in (("experiment", Experiment), ("test", Experiment | None)):
            if not isinstance(value := getattr(self, part), kind):
                raise InputError(
                    f"A study's {part} must be an Experiment, not {type(value).__name__}. Read it with read_experiment."
                )
        for part in ("prior", "truth"):
            if (network := getattr(self, part)) is not None:
                object.__setattr__(self, part, checked_network(network, f"A study's {part}"))

    def loaded_by(self, call: str, files: Iterable[Path] = ()) -> Study:
        """This study, marked with the call that gives it. `dataclasses.replace` drops the mark."""
        marked = replace(self)
        object.__setattr__(marked, "loader", call)
        object.__setattr__(marked, "files", tuple(path.expanduser().absolute() for path in files))
        return marked
