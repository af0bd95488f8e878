"""InferA: sampling hidden activities, given phosphorylation, inhibitors and an initial network."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal

import numpy as np
from numpy.typing import NDArray

from .gibbs import Chain, Model, start_chain, sweep
from .states import States

Start = Literal["copy", "random"]

MOST_PARENTS = 10
_DRAWS_PER_SLICE = 10_000_000
# The cells of an A table (bits: A, P, V) in which A = P and not V, and those in which A differs from P without a drug.
_EXPECTED_CELLS = np.array([1, 0, 0, 1, 1, 0, 1, 0])
_SLIPPED_CELLS = np.array([0, 1, 1, 0, 0, 0, 0, 0])


@dataclass(frozen=True)
class Sampling:
    """How a chain runs.

    Attributes:
        anchor: pseudo-counts, in each row of a P→A table, for "A = P and not V".
        slip: the share of uninhibited samples in which those pseudo-counts expect A to differ from P.
    """

    iterations: int
    start: Start = "copy"
    anchor: int = 0
    slip: float = 0.0


@dataclass(frozen=True, eq=False)
class Activities:
    """A chain's outcome: A and P (gaps filled) as samples × proteins, and the log joint at each iteration."""

    activity: NDArray[np.bool_]
    phospho: NDArray[np.bool_]
    log_joint: NDArray[np.float64]


def sample_activities(
    states: States,
    arcs: NDArray[np.bool_],
    sampling: Sampling,
    rng: np.random.Generator,
    check: Callable[[], None] | None = None,
) -> Activities:
    """Run one chain on the nodes × nodes matrix `arcs`. `check` is called between short slices, and may raise."""
    model, chain = _lay_out(states, arcs, sampling, rng)
    log_joint = np.empty(sampling.iterations)
    stride = max(1, _DRAWS_PER_SLICE // states.phospho.size)
    for done in range(0, sampling.iterations, stride):
        if check:
            check()
        sweep(model, chain, log_joint[done : done + stride])
    phospho, activity = np.hsplit(chain.values[: 2 * len(states.proteins)].T.view(bool), 2)
    return Activities(_oriented(activity, phospho & ~states.inhibited), phospho, log_joint)


def _lay_out(
    states: States, arcs: NDArray[np.bool_], sampling: Sampling, rng: np.random.Generator
) -> tuple[Model, Chain]:
    """The variables are every P, every A, the stimuli, then every V; so node i acts through variable `proteins + i`."""
    proteins = len(states.proteins)
    phospho = _starting_phospho(states, arcs)
    activity = phospho & ~states.inhibited if sampling.start == "copy" else rng.random(phospho.shape) < 0.5
    observed = np.hstack([states.stimulated, states.inhibited[:, states.drugged]])
    values = np.vstack([phospho.T, activity.T, observed.T])
    # Where slips would far outnumber real changes, A would only echo its children. It is held to P instead.
    share = activity.mean(axis=0)
    sampled = (np.minimum(share, 1 - share) >= sampling.slip / 4) | states.unmeasured
    hidden = np.vstack([states.missing.T, np.broadcast_to(sampled, activity.shape).T, np.zeros_like(observed.T)])

    v_of = {int(protein): [proteins + len(arcs) + k] for k, protein in enumerate(states.drugged)}
    p_parents = [[proteins + node for node in _parents(states, arcs, child, rng)] for child in range(proteins)]
    a_parents = [[protein, *v_of.get(protein, [])] for protein in range(proteins)]
    parents = p_parents + a_parents + [[] for _ in observed.T]
    flat = np.ones(2 << MOST_PARENTS, np.int64)
    pseudo_counts = [flat[: 2 << len(family)] for family in parents]
    anchored = 1 + sampling.anchor * _EXPECTED_CELLS + round(sampling.anchor * sampling.slip) * _SLIPPED_CELLS
    for protein in range(proteins):
        pseudo_counts[proteins + protein] = anchored[: 2 << len(a_parents[protein])]
    return start_chain(values.view(np.uint8), hidden, parents, pseudo_counts, rng)


def _starting_phospho(states: States, arcs: NDArray[np.bool_]) -> NDArray[np.bool_]:
    """An unmeasured protein starts phosphorylated wherever one of its parents seems active."""
    phospho = states.likely_phospho.copy(order="F")
    for protein in np.flatnonzero(states.unmeasured):
        if arcs[:, protein].any():
            phospho[:, protein] = states.apparent_activity[:, arcs[:, protein]].any(axis=1)
    return phospho


def _parents(states: States, arcs: NDArray[np.bool_], child: int, rng: np.random.Generator) -> list[int]:
    """A hub's table would be too large to estimate, so each chain draws some parents, favouring the associated ones."""
    parents = np.flatnonzero(arcs[:, child])
    if len(parents) > MOST_PARENTS:
        activity, phospho = states.apparent_activity[:, parents], states.likely_phospho[:, child]
        share = activity.mean(axis=0)
        covariance = activity[phospho].sum(axis=0) / len(phospho) - share * phospho.mean()
        weight = covariance**2 / (share * (1 - share) + 1e-9) + 1e-9
        parents = rng.choice(parents, MOST_PARENTS, replace=False, p=weight / weight.sum())
    return parents.tolist()


def _oriented(activity: NDArray[np.bool_], expected: NDArray[np.bool_]) -> NDArray[np.bool_]:
    """The model is the same with an A's states swapped. Choose the labels under which 1 goes with `expected`."""
    together, active, usual = (matrix.sum(axis=0) for matrix in (activity & expected, activity, expected))
    association = together * len(activity) - active * usual
    agreement = 2 * (activity == expected).sum(axis=0) - len(activity)
    return activity ^ (np.where(association == 0, agreement, association) < 0)
