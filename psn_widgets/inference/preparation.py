"""Choosing the samples, states and prior that a method works on."""

from collections.abc import Iterable
from dataclasses import dataclass

import networkx as nx
import numpy as np
import pandas as pd
from numpy.typing import NDArray

from ..core import Experiment, InputError, observable_prior
from ..core.arguments import check_choice
from ..core.copies import distinct_rows, without_copies
from ..core.failures import usable
from ..core.groups import number_rows
from ..core.memo import remembered
from ..core.summary import counted, listed
from .cuts import CUTS, comparable_values, cut_grades
from .discretization import find_changes
from .hidden_factors import without_hidden_factors
from .idle_drugs import idle_drugs
from .initial_networks import INITIAL_NETWORKS
from .methods import Method
from .smoothing import smoothed
from .states import States
from .steady import steady_targets

_FEWEST_SAMPLES = 3


@dataclass(frozen=True, eq=False)
class Prepared:
    """The samples that a method uses, as frames under the experiment's labels and as `states`.

    `rows` gives the row that stands for each of the user's samples, since copies share one.
    `prior` is compressed to the experiment's nodes. It is `guiding` unless it is empty or set aside.
    """

    rows: pd.Series
    experiment: Experiment
    prior: nx.DiGraph
    guiding: bool
    phospho: pd.DataFrame
    stimulated: pd.DataFrame
    states: States
    notes: tuple[str, ...]


def prepare(experiment: Experiment, prior: nx.DiGraph | None, method: Method, initial: str, alpha: float) -> Prepared:
    if not isinstance(experiment, Experiment):
        kind = type(experiment).__name__
        raise InputError(f"Expected an Experiment, not a {kind}. Use read_experiment, or a study's .experiment.")
    given, rows, distinct = experiment, distinct_rows(experiment), without_copies(experiment)
    experiment = usable(distinct) if method.directional else distinct
    if len(experiment) < _FEWEST_SAMPLES:
        raise InputError(f"Inference needs at least {_FEWEST_SAMPLES} samples, and has {len(experiment)}. Add samples.")
    check_choice("initial", initial, INITIAL_NETWORKS)
    known = nx.DiGraph() if prior is None else observable_prior(prior, experiment)
    guiding = bool(known.edges) and initial in ("auto", "K_Net")
    changes = find_changes(experiment, alpha, clear_only=method.directional)
    notes = [*changes.notes, *known.graph.get("notes", ())]
    if copies := len(rows) - len(experiment):
        notes.append(f"A time-0 sample that is repeated, value for value, counts once (repeats: {copies}).")
    if failed := int((experiment.values.count(axis=1) < distinct.values.count(axis=1)).sum()):
        notes.append(
            f"Left out as failed, since nearly every protein reads next to nothing: {counted(failed, 'sample')}."
        )
    if prior is not None and not known.edges:
        notes.append("The prior joins no two of the data's names, so it is unused. Check them, or give aliases.")
    stimulated = experiment.stimulated
    if method.directional:
        phospho = _higher(changes.direction)
        grades, steady, treated = _grades(given)
        phospho[steady] = phospho[steady] * 0 + 1
        notes += treated
        states = States.from_frames(
            phospho, experiment.inhibited, stimulated, experiment.context, experiment.inhibitors, *grades
        )
    else:
        used = _published_samples(experiment)
        experiment, phospho = experiment.select(used), changes.direction.abs()[used]
        rows = pd.Series(np.cumsum(used)[rows] - 1, rows.index)[used[rows]]
        stimulated = stimulated.loc[used, [stimulus for stimulus in stimulated if stimulus in known]]
        states = States.from_frames(phospho, experiment.inhibited, stimulated)
    notes += [*_caveats(experiment, phospho), *_doubted_drugs(given, known)]
    return Prepared(rows, experiment, known, guiding, phospho, stimulated, states, tuple(notes))


@remembered
def _grades(experiment: Experiment) -> tuple[list[pd.DataFrame], list[str], list[str]]:
    """The grades of the usable readings, then of any smoothed ones; the targets that are always on; and notes."""
    if experiment.scale == "states":
        return [], [], []
    experiment, notes = usable(experiment), []
    values, factors = without_hidden_factors(experiment, comparable_values(experiment))
    if factors:
        notes.append(
            f"Among replicates, many proteins rise and fall together, as with uneven loading. That was taken out "
            f"({counted(factors, 'hidden factor')})."
        )
    if steady := steady_targets(experiment):
        notes.append(f"Nothing moves {listed(steady)}, so only an inhibitor is taken to stop its activity.")
    grades = [cut_grades(experiment, each) for each in (values, smoothed(experiment, values)) if each is not None]
    if len(grades) > 1:
        notes.append("Replicates differ partly by noise, so activities come from readings drawn towards their mean.")
    for frame in grades:
        frame[steady] = CUTS
    return [frame.astype(np.uint8) for frame in grades], steady, notes


def _published_samples(experiment: Experiment) -> NDArray[np.bool_]:
    """The paper drops the controls that it has compared with. Where hardly anything else is left, they stay."""
    treated = ~experiment.controls.to_numpy()
    return treated | (experiment.scale == "states" or treated.sum() < _FEWEST_SAMPLES)


def _higher(direction: pd.DataFrame) -> pd.DataFrame:
    """1 for the higher state: "raised" for a protein that mostly rises, "not lowered" for one that mostly falls."""
    falls = direction.sum() < 0
    return pd.DataFrame((direction + falls).to_numpy().clip(0, 1), direction.index, direction.columns)


def _caveats(experiment: Experiment, phospho: pd.DataFrame) -> Iterable[str]:
    if (flat := phospho.columns[~(phospho.max() > phospho.min())]).size:
        yield f"The test against the controls finds no change in {listed(flat)}."
    given = experiment.stimulated.T
    for _, together in given[given.any(axis=1)].groupby(number_rows(given[given.any(axis=1)].to_numpy(bool))):
        if len(together) > 1:
            yield f"{listed(together.index)} are always given together, so their edges cannot be told apart."
    if not experiment.inhibited.any(axis=None):
        yield "No sample has an inhibitor with a known target, so the directions of new edges are uncertain."


def _doubted_drugs(experiment: Experiment, prior: nx.DiGraph) -> Iterable[str]:
    drivers = {source for source, target in prior.edges if target in experiment.values}
    expected = [drug for drug in experiment.inhibitors if drivers.intersection(experiment.targets.get(drug, ()))]
    if idle := idle_drugs(experiment, tuple(expected)):
        yield (
            f"No protein responds to {listed(idle)}, which counts against the target's edges in the prior. "
            "If the drug did not work, leave out its samples."
        )
