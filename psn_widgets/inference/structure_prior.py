"""How much evidence each arc needs."""

import numpy as np
from numpy.typing import NDArray
from scipy.special import softmax

from .states import States

_SMALLEST_FAMILY = 3
_FAMILY_ODDS = 1.5
_CELL_LINE_COST = 3
# Even a good prior has many arcs that one study leaves idle.
_ENOUGH_SUPPORT = 0.2
_SHARES = np.linspace(0.005, 0.995, 100)


def arc_log_odds(prior: NDArray[np.bool_], support: float) -> NDArray[np.float64]:
    """Nodes × nodes log odds of each arc before its own evidence is seen.

    The odds are shared among the rivals for one protein, so that chance alone seldom lets any of them in: 1 to 2 for
    an arc of the prior (less at a hub), and 1 to four times the nodes for a new one. With too little `support`, the
    prior's arcs soon fall to the odds of new ones.
    """
    trust = min(1.0, support / _ENOUGH_SUPPORT) ** 2
    known = np.log(trust * _FAMILY_ODDS / prior.sum(axis=0).clip(_SMALLEST_FAMILY))
    return np.where(prior, known.clip(_new_arc(len(prior))), _new_arc(len(prior)))


def prior_support(states: States, prior: NDArray[np.bool_], samples: int) -> float:
    """The share of the prior's arcs whose ends go together in data worth this many samples (its posterior mean).

    So a prior that does not fit the data, or data that show nothing, give its arcs no head start.
    """
    correlation = (states.unit_activity.T @ states.unit_phospho)[prior[:, : len(states.proteins)]].astype(float)
    log_bayes_factor = -(samples * np.log1p(-(correlation**2).clip(max=0.999)) + np.log(samples)) / 2
    likelihood = np.logaddexp(np.log(_SHARES)[:, None] + log_bayes_factor, np.log1p(-_SHARES)[:, None]).sum(axis=1)
    return round(float(softmax(likelihood) @ _SHARES), 3)


def cell_line_log_odds(nodes: int) -> float:
    """The cell line may explain a protein only where its effect is plain, since real differences run through edges."""
    return _CELL_LINE_COST * _new_arc(nodes)


def _new_arc(nodes: int) -> float:
    return -np.log(4 * nodes)
