"""Drugs that change nothing. Their targets then seem to drive nothing, which is wrong if the drug did not work."""

import numpy as np
from scipy.special import stdtr

from ..core import Experiment
from ..core.failures import usable
from ..core.groups import number_replicates, number_rows, standardized
from ..core.memo import remembered
from ..core.scale import doubling

_CHANCE = 0.01
_FEWEST_COMPARED = 6


@remembered
def idle_drugs(experiment: Experiment, drugs: tuple[str, ...]) -> list[str]:
    """Those of the drugs that move no protein twofold under any condition, nor any beyond chance over all of them."""
    experiment = usable(experiment)
    return [drug for drug in drugs if _is_idle(experiment, drug)]


def _is_idle(experiment: Experiment, drug: str) -> bool:
    given, others = experiment.inhibitors[drug], experiment.inhibitors.drop(columns=drug).to_numpy(bool)
    alike = number_replicates(experiment.conditions.assign(Inhibitor=number_rows(others)))
    compared = (given.groupby(alike).transform("nunique") == 2).to_numpy()
    logs, given, alike = experiment.log_values[compared], given.to_numpy(bool)[compared], alike[compared]
    if (freedom := len(alike) - len(np.unique(alike)) - 1) < _FEWEST_COMPARED:
        return False
    changes = logs[given].groupby(alike[given]).mean() - logs[~given].groupby(alike[~given]).mean()
    if (changes.abs() >= doubling(logs, experiment.scale)).any(axis=None):
        return False
    share = min(((standardized(given[:, None], alike).T @ standardized(logs.to_numpy(), alike)) ** 2).max(), 1 - 1e-12)
    return bool(2 * stdtr(freedom, -np.sqrt(freedom * share / (1 - share))) * logs.shape[1] > _CHANCE)
