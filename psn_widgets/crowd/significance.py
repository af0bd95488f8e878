"""Whether more teams chose an edge than chance would explain."""

from collections.abc import Iterable
from functools import reduce

import networkx as nx
import numpy as np
import pandas as pd

from ..core import Teams
from ..core.names import match_names
from ..core.networks import align, compress_prior
from .voting import Networks, composite

_LEVEL = 0.05


def edge_significance(
    networks: Networks | Teams, *, stimuli: Iterable[str] | None = None, prior: nx.DiGraph | None = None
) -> pd.DataFrame:
    """`source`, `target`, `teams`, `in_prior`, `p_value`, `adjusted_p` and `significant` for every composite edge.

    Under the null each team, on its own, draws as many edges as it chose from all possible ones, so an edge's count
    is Poisson-binomial. Holm's correction runs over all possible edges, chosen or not. `attrs["null"]` says this in
    words. Teams that share data or a prior also share errors: the test shows agreement, not truth.

    Args:
        stimuli: nodes that no edge can enter. By default, those that no team's edge enters.
        prior: decides `in_prior`, which is otherwise as the teams' edges have it.
    """
    graph = composite(networks)
    possible = _possible_edges(graph, stimuli)
    sizes = networks.scores["edges"] if isinstance(networks, Teams) else [*map(nx.number_of_edges, networks.values())]
    chances = np.minimum(np.asarray(sizes) / max(possible, 1), 1)
    counts = reduce(np.convolve, [(1 - chance, chance) for chance in chances], np.ones(1))
    at_least = np.clip(np.cumsum(counts[::-1])[::-1], np.finfo(float).tiny, 1)
    known = None if prior is None else compress_prior(align(prior, graph), graph)
    rows = [
        (*arc, edge["teams"], edge.get("in_prior", False) if known is None else known.has_edge(*arc))
        for arc, edge in graph.edges.items()
    ]
    edges = pd.DataFrame(rows, columns=["source", "target", "teams", "in_prior"]).astype(
        {"teams": int, "in_prior": bool}
    )
    edges = edges.sort_values(["teams", "source", "target"], ascending=[False, True, True], ignore_index=True)
    edges["p_value"] = at_least[edges["teams"].to_numpy()]
    edges["adjusted_p"] = (edges["p_value"] * (possible - np.arange(len(edges)))).cummax().clip(upper=1)
    edges["significant"] = edges["adjusted_p"] < _LEVEL
    edges.attrs["null"] = (
        f"Null: each of the {len(chances)} teams draws its own number of edges at random, and independently, from the "
        f"{possible:,} possible ones. Holm's correction covers all {possible:,}; significant means below {_LEVEL}."
    )
    return edges


def _possible_edges(graph: nx.DiGraph, stimuli: Iterable[str] | None) -> int:
    closed = {node for node, entering in graph.in_degree if not entering}
    if stimuli is not None:
        closed &= {node for found in match_names(stimuli, graph).values() for node in found}
    sources = len(graph) if nx.number_of_selfloops(graph) else len(graph) - 1
    return (len(graph) - len(closed)) * sources
