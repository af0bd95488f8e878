"""Building a signed DiGraph from edges, whatever format they came in."""

import re
from collections.abc import Iterable, Iterator, Mapping
from itertools import product
from typing import Any

import networkx as nx
import pandas as pd

from ..core.limits import MAX_EDGES, check_limit
from ..core.names import name_key
from ..core.summary import counted, listed
from .edge_attributes import edge_values, plain_values
from .relations import read_relations
from .signs import points_backwards, to_sign
from .tables import Column

Edge = tuple[str, str, object, Mapping[str, Any]]
"""Source, target, relation (a sign, or a word for one), and other attributes."""

AND_GATE = re.compile(r"and\d+", re.IGNORECASE)


def build_network(file: str, edges: Iterable[Edge], nodes: Iterable[Any] = (), notes: Iterable[str] = ()) -> nx.DiGraph:
    """A network with a `sign` on every edge, which is 0 where an edge is given with both."""
    graph = nx.DiGraph()
    graph.add_nodes_from(nodes)
    unknown: dict[str, None] = {}
    disputed = set()
    for count, (source, target, relation, attributes) in enumerate(edges, start=1):
        if count > MAX_EDGES:
            check_limit(count, MAX_EDGES, "edges", file)
        if points_backwards(relation):
            source, target = target, source
        if (sign := to_sign(relation)) is None:
            unknown[str(relation)], sign = None, 0
        if graph.has_edge(source, target):
            earlier = graph[source][target]["sign"]
            if earlier * sign < 0:
                disputed.add((source, target))
            sign = 0 if (source, target) in disputed else sign or earlier
        graph.add_edge(source, target, **{**attributes, "sign": sign})
    add_notes(graph, *notes)
    if unknown:
        add_notes(graph, f"Edges with the relation {listed(map(repr, unknown), most=8)} have no known sign.")
    if disputed:
        add_notes(graph, f"The sign is unknown for {counted(len(disputed), 'edge')} given with both signs.")
    return graph


def add_notes(graph: nx.DiGraph, *notes: str) -> None:
    if notes:
        graph.graph["notes"] = (*graph.graph.get("notes", ()), *notes)


def without_gates(graph: nx.DiGraph, file: str) -> nx.DiGraph:
    """Join each input of CellNOpt's AND gates straight to the gate's outputs."""
    gates = [node for node in graph if AND_GATE.fullmatch(node)]
    for gate in gates:
        check_limit(graph.in_degree(gate) * graph.out_degree(gate), MAX_EDGES, "edges", file)
        for (source, into), (target, out) in list(product(graph.pred[gate].items(), graph.succ[gate].items())):
            sign = into["sign"] * out["sign"]
            agrees = graph.get_edge_data(source, target, {"sign": sign})["sign"] == sign
            graph.add_edge(source, target, sign=sign if agrees else 0)
        graph.remove_node(gate)
    if gates:
        add_notes(graph, f"Joined the inputs of the AND gates {listed(gates, most=8)} to their outputs.")
    return graph


def from_networkx(graph: nx.Graph, file: str, names: Mapping[Any, str] | None = None) -> nx.DiGraph:
    """A copy with text for names, plain values for attributes, and an undirected edge as two arcs."""
    names = names or {node: str(node) for node in graph}
    directed = graph if graph.is_directed() else graph.to_directed(as_view=True)
    nodes = ((names[node], plain_values(attributes)) for node, attributes in graph.nodes(data=True))
    earlier = graph.graph.get("notes", ())
    notes = list(earlier) if isinstance(earlier, tuple) else []
    if not graph.is_directed():
        notes.append("The network is undirected, so each edge counts in both directions.")
    others = _other_relations(directed, file, notes)
    edges = (
        (names[source], names[target], values["sign"] if "sign" in values else next(others), edge_values(values))
        for source, target, values in directed.edges(data=True)
    )
    return build_network(file, edges, nodes, notes)


def _other_relations(graph: nx.Graph, file: str, notes: list[str]) -> Iterator[object]:
    """The relations of the edges that have no `sign`, from the attributes that give them in a table."""
    rows = pd.DataFrame([attributes for *_, attributes in graph.edges(data=True) if "sign" not in attributes])
    columns = {name_key(str(key)): Column(str(key), cells, file, ".") for key, cells in rows.items()}
    return iter(read_relations(columns, len(rows), notes))
