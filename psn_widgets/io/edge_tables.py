"""Networks as tables with a row for each edge, OmniPath's exports among them."""

from dataclasses import replace
from functools import partial
from itertools import product
from typing import Any

import networkx as nx
import numpy as np
import pandas as pd
from numpy.typing import NDArray

from ..core import InputError
from ..core.limits import MAX_EDGES, check_limit
from ..core.names import name_key
from ..core.summary import counted, listed
from .cells import to_number, to_text
from .edge_attributes import EDGE_ATTRIBUTES, from_cell
from .graphs import add_notes, arcs_between, build_network
from .relations import SIGN_HEADERS, read_relations, read_undirected
from .signs import to_sign
from .tables import Column, Layout, Row, Table, first_of

# The headers of sources and of targets, best first: OmniPath's gene symbols come before its accession numbers.
_HEADERS = (
    "sourcegenesymbol enzymegenesymbol source sourcenode sourcename sourcegene sourceprotein from regulator upstream "
    "parent kinase enzyme entitya participanta interactora node1 protein1 gene1 nodea proteina genea preferrednamea "
    "src tf",
    "targetgenesymbol substrategenesymbol target targetnode targetname targetgene targetprotein to downstream child "
    "substrate entityb participantb interactorb node2 protein2 gene2 nodeb proteinb geneb preferrednameb tgt",
)
_KNOWN = {word for words in (*_HEADERS, SIGN_HEADERS) for word in words.split()}
_COMPLEX = "COMPLEX:"
_NOT_IN_NETWORK = ("left out", "dropped", "removed", "forbidden")
# The header for a count of columns, and the places of those that hold signs.
_POSITIONS: dict[tuple[int, tuple[int, ...]], tuple[str, ...]] = {
    (2, ()): ("source", "target"),
    (3, (1,)): ("source", "sign", "target"),
    (3, (2,)): ("source", "target", "sign"),
}


def is_edge_header(header: str) -> bool:
    return _key(header) in _KNOWN


def _check_size(_: Row, rows: int, file: str) -> None:
    check_limit(rows, MAX_EDGES, "edges", file)


EDGES = Layout(is_edge_header, lambda header: True, lambda row: sum(map(is_edge_header, row)) > 1, _check_size)


def read_edge_table(table: Table) -> nx.DiGraph:
    columns = _without_references({_key(column.header): column for column in reversed(table.columns())})
    source, target = _ends(columns)
    if source is None or target is None:
        return read_edge_table(_with_header(table))
    source_ids, target_ids = columns.get("source", source).texts(), columns.get("target", target).texts()
    # OmniPath's accession number stands in where a gene symbol is blank.
    sources, targets = source.texts(), target.texts()
    sources, targets = np.where(sources == "", source_ids, sources), np.where(targets == "", target_ids, targets)
    notes = list(table.notes)
    relations = read_relations(columns, len(sources), notes)
    if (headless := (sources == "") & (targets != "")).any():
        raise source.error(headless, "the edge has no source. Fill it in, or delete the row.")
    if (cut := (sources != "") & (targets == "") & (relations != "") & (relations != 0)).any():
        raise target.error(cut, "the edge has no target. Fill it in, or delete the row.")
    tails, heads = _members(sources, source_ids, notes), _members(targets, target_ids, notes)
    undirected = read_undirected(columns, relations, notes)
    edges = (
        (*arc, relations[row], attributes)
        for row, attributes in enumerate(_attributes(columns, len(sources)))
        for tail, head in product(tails[row], filter(None, heads[row]))
        for arc in arcs_between(tail, head, undirected[row])
    )
    graph = build_network(table.file, edges, notes=dict.fromkeys(notes))
    graph.add_nodes_from(filter(None, sources[targets == ""]))
    if {"probability", "status"} <= columns.keys():
        _remove_candidates(graph)
    return graph


def _remove_candidates(graph: nx.DiGraph) -> None:
    """An analysis's table of edges also lists those that its network lacks."""
    if arcs := [(source, target) for source, target, status in graph.edges(data="status") if status in _NOT_IN_NETWORK]:
        graph.remove_edges_from(arcs)
        kept = counted(graph.number_of_edges(), "edge")
        add_notes(graph, f"Read the network's {kept}, and not the {len(arcs)} whose status says that it lacks them.")


def _key(header: str) -> str:
    return name_key(header.lstrip("#"))


def _without_references(columns: dict[str, Column]) -> dict[str, Column]:
    """Beside other headers for both ends, as in `Kinase,Substrate,Source`, `Source` says where an edge was found."""
    others = {key: column for key, column in columns.items() if key != "source"}
    sender, receiver = (first_of(words, others) for words in _HEADERS)
    if "source" not in columns or not sender or not receiver or _key(sender.header).startswith("source"):
        return columns
    places = [_key(column.header) for column in reversed(columns.values())]
    # `Source,Target,Kinase` is an edge with a remark, and `Source,Regulator,Target` one with a reference.
    source, other, end = (places.index(key) for key in ("source", _key(sender.header), _key(receiver.header)))
    return columns if places[end].startswith("target") and source < end and not source < other < end else others


def _ends(columns: dict[str, Column]) -> tuple[Column | None, Column | None]:
    """Cytoscape's table has them in names such as `EGFR (activates) Ras`, and at most their numbers in columns."""
    source, target, name = (first_of(words, columns) for words in (*_HEADERS, "sharedname name"))
    is_numbered = source and "suid" in columns and all(map(str.isdigit, source.texts()))
    if (source and target and not is_numbered) or not name or "interaction" not in columns:
        return source, target
    pairs = zip(name.texts(), columns["interaction"].texts(), strict=True)
    ends = pd.DataFrame([text.partition(f" ({relation}) ")[::2] for text, relation in pairs], name.cells.index, [0, 1])
    if (unsplit := (ends[1] == "").to_numpy()).any():
        raise name.error(unsplit, "this is not `source (interaction) target`. Export the network as SIF or GraphML.")
    return replace(name, cells=ends[0]), replace(name, cells=ends[1])


def _with_header(table: Table) -> Table:
    """A table whose header is unknown or absent, read by position if its signs or names show how."""
    first, body = list(table.header), table.cells.map(to_text)
    signed = tuple(place for place in body.columns[1:3] if None not in map(to_sign, body[place].unique()))
    header = _POSITIONS.get((len(first), signed))
    if header and not table.notes:
        is_edge = any(to_number(first[place]) is not None for place in signed)
        if is_edge or (body.isin(first).to_numpy().any() and not any(map(is_edge_header, first))):
            return replace(table, header=header, cells=pd.concat([pd.DataFrame([first], index=[1]), body]))
        if signed and is_edge_header(first[signed[0]]):
            return replace(table, header=header, notes=(f"Read the columns {listed(first)} as {listed(header)}.",))
    raise InputError(
        f"{table.file} has no columns of sources and targets among {listed(map(repr, first), most=8)}. "
        "Give it a row for each edge, under the header `source,target` or `source,target,sign`."
    )


def _attributes(columns: dict[str, Column], size: int) -> list[dict[str, Any]]:
    attributes: list[dict[str, Any]] = [{} for _ in range(size)]
    for name in EDGE_ATTRIBUTES:
        if (column := columns.get(_key(name))) is not None:
            values = column.map(partial(from_cell, name, decimal=column.decimal))
            if name in ("probability", "weight") and any(words := [isinstance(value, str) for value in values]):
                raise column.error(np.array(words), "this is not a number. Correct it, or leave it empty.")
            for row, value in zip(attributes, values, strict=True):
                if value is not None:
                    row[name] = value
    return attributes


def _members(names: NDArray[np.object_], identifiers: NDArray[np.object_], notes: list[str]) -> list[list[str]]:
    """Each name alone, or a complex's members. OmniPath marks a complex in its identifier, not always its symbol."""
    complexes = [_COMPLEX in name + identifier for name, identifier in zip(names, identifiers, strict=True)]
    if any(complexes):
        notes.append("An edge of a complex counts for each of its members.")
    return [
        list(filter(None, name.removeprefix(_COMPLEX).split("_"))) if is_complex else [name]
        for name, is_complex in zip(names, complexes, strict=True)
    ]
