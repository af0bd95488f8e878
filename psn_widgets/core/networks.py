"""Bringing a prior network to the names and nodes of an experiment."""

import math
from collections.abc import Collection, Container, Iterable, Mapping
from itertools import product

import networkx as nx

from .errors import InputError
from .experiment import Experiment
from .names import match_names, usual_spellings
from .summary import counted

Arc = tuple[str, str]
Signed = tuple[str, int]

_MOST_EDGES_PER_NODE = 3


def checked_network(network: nx.DiGraph, name: str) -> nx.DiGraph:
    """A user's own network with text for names, or a refusal if it needs `read_network` first."""
    if not isinstance(network, nx.DiGraph):
        raise InputError(f"{name} must be a networkx.DiGraph, not {type(network).__name__}. Read it with read_network.")
    for source, target, sign in network.edges(data="sign", default=0):
        if sign not in (1, -1, 0):
            raise InputError(
                f"{name} gives {source} → {target} the sign {sign!r}, not 1, -1 or 0. Read it with read_network."
            )
    return network if all(isinstance(node, str) for node in network) else nx.relabel_nodes(network, str)


def align_prior(prior: nx.DiGraph, experiment: Experiment) -> nx.DiGraph:
    """The whole prior under the experiment's names, a protein split into its measured sites."""
    return align(prior, experiment.roles, experiment.aliases)


def align(prior: nx.DiGraph, names: Collection[str], aliases: Mapping[str, str] | None = None) -> nx.DiGraph:
    """The whole prior, with every node that matches some of the `names` spelled as they are."""
    prior = checked_network(prior, "The prior")
    return _rename(prior, match_names(prior, names, aliases))


def observable_prior(prior: nx.DiGraph, experiment: Experiment) -> nx.DiGraph:
    """The prior compressed to the experiment's stimuli, readouts and drug targets, less any idle detours."""
    return compress_prior(align_prior(prior, experiment), experiment.roles)


def compress(prior: nx.DiGraph, keep: Iterable[str]) -> nx.DiGraph:
    """Join two kept nodes wherever a path runs between them through dropped nodes only.

    Nodes are spelled as in `keep`. Each edge has a `path`, the shortest that it stands for, and a `sign`,
    which is 0 where its paths disagree.
    """
    if isinstance(keep, str) or not isinstance(keep, Iterable):
        raise InputError(f"keep must be a list of names, not {keep!r}.")
    kept = {str(node): node for node in keep}
    return nx.relabel_nodes(_joined(align(prior, kept), kept), kept)


def compress_prior(aligned: nx.DiGraph, kept: Collection[str]) -> nx.DiGraph:
    """Compress a prior that has the kept nodes' names. A tangled one counts only its shortest paths, with a note.

    In a database, some detour joins nearly any two proteins, both ways. Those paths say nothing, and would drown the
    ones that do.
    """
    # Three steps show most tangles, without a search of the whole database from every node.
    for steps in (3, math.inf):
        compressed = _joined(aligned, kept, steps)
        lengths = sorted(len(path) - 1 for *_, path in compressed.edges(data="path"))
        two_way = sum(compressed.has_edge(target, source) for source, target in compressed.edges)
        if two_way > (most := _MOST_EDGES_PER_NODE * len(compressed)) and lengths[0] < lengths[-1]:
            longest = max(lengths[0], lengths[most] - 1)
            compressed = _joined(aligned, kept, longest)
            compressed.graph["notes"] = (
                "The prior joins many of the data's names both ways, through others. Only its paths of at most "
                f"{counted(longest, 'step')} count.",
            )
            break
    return compressed


def _joined(graph: nx.DiGraph, kept: Collection[str], longest: float = math.inf) -> nx.DiGraph:
    children = {node: sorted((child, edge["sign"]) for child, edge in out.items()) for node, out in graph.adjacency()}
    compressed = nx.DiGraph()
    compressed.add_nodes_from(node for node in kept if node in graph)
    for source in list(compressed):
        for (target, sign), path in _signed_paths(children, source, kept, longest).items():
            if target in kept and target != source:
                _add_signed_edge(compressed, source, target, sign, path=path)
    return compressed


def _signed_paths(
    children: Mapping[str, list[Signed]], source: str, kept: Container[str], longest: float
) -> dict[Signed, tuple[str, ...]]:
    """The shortest path to each (node, product of signs), never continuing past a kept node."""
    paths: dict[Signed, tuple[str, ...]] = {(source, 1): (source,)}
    queue = list(paths)
    for node, sign in queue:
        path = paths[node, sign]
        for child, step in children[node]:
            if (reached := (child, sign * step)) not in paths:
                paths[reached] = (*path, child)
                if child not in kept and len(path) < longest:
                    queue.append(reached)
    return paths


def _rename(graph: nx.DiGraph, matches: Mapping[str, tuple[str, ...]]) -> nx.DiGraph:
    spellings = usual_spellings(graph)
    names = {node: matches.get(node, (spellings[node],)) for node in graph}
    renamed = nx.DiGraph(**graph.graph)
    for node, attributes in graph.nodes(data=True):
        renamed.add_nodes_from(names[node], **attributes)
    for source, target, sign in graph.edges(data="sign", default=0):
        for arc in product(names[source], names[target]):
            _add_signed_edge(renamed, *arc, sign)
    return renamed


def _add_signed_edge(graph: nx.DiGraph, source: str, target: str, sign: int, **attributes: object) -> None:
    if not graph.has_edge(source, target):
        graph.add_edge(source, target, sign=sign, **attributes)
    elif graph[source][target]["sign"] != sign:
        graph[source][target]["sign"] = 0
