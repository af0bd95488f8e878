"""The simple interaction format: `source relation target [target …]`."""

import re
from collections.abc import Iterator
from itertools import repeat, takewhile

import networkx as nx

from ..core import InputError
from ..core.limits import MAX_EDGES, check_limit
from .cells import COMMENT_MARKS, to_number, to_text
from .edge_tables import is_edge_header
from .files import File
from .graphs import AND_GATE, Edge, build_network, without_gates
from .signs import is_verb, points_backwards, to_sign
from .tables import set_aside

_COMMA_EDGE = re.compile(r"[,;]-?1[,;]")
_GENE_NUMBER = re.compile(r"\d{2,}")
_FILLED_LINE = re.compile(r"\S.*")

Line = tuple[int, list[str]]


def read_sif(file: File) -> nx.DiGraph:
    lines, skipped = _lines(file)
    lone_nodes = [fields[0] for _, fields in lines if len(fields) == 1]
    notes = set_aside(skipped, "of headers or comments")
    if _has_scores(lines):
        lines = [(number, fields[:3]) for number, fields in lines]
        notes += ("Set aside the fourth column, which holds scores and not targets.",)
    graph = build_network(file.name, _edges(file, lines), notes=notes)
    graph.add_nodes_from(lone_nodes)
    if not graph.edges and any(_COMMA_EDGE.search(node) for node in graph):
        raise InputError(f"{file.name} has no edge, since SIF's fields are split by tabs or spaces. Rename it to .csv.")
    return without_gates(graph, file.name)


def looks_like_sif(text: str) -> bool:
    """Whether the first lines have a known relation in second place, and no header of a wider table."""
    rows = [line.split("\t" if "\t" in line else None) for line in text[:5000].split("\n")[:20]]
    is_wide = "\t" in text.partition("\n")[0] and len(rows[0]) > 3
    if is_wide and sum(map(is_edge_header, rows[0])) > 1 and not to_sign(rows[0][1]):  # SRC and TF are genes too.
        return False
    seconds = [row[1] for row in rows if len(row) > 2]
    relations = [word for word in seconds if word and to_sign(word) is not None and not _GENE_NUMBER.fullmatch(word)]
    return 2 * len(relations) > len(seconds)


def sif_bytes(graph: nx.DiGraph) -> bytes:
    for node in graph:
        if not node or node != node.strip() or "\t" in node or len(node.splitlines()) > 1 or AND_GATE.fullmatch(node):
            raise InputError(f"SIF cannot hold a node called {node!r}. Rename it, or save the network as .graphml.")
    # Cytoscape takes the separator from the first line, so edges come first; a tab keeps a lone name in one piece.
    edges = [f"{source}\t{sign}\t{target}\n" for source, target, sign in graph.edges(data="sign")]
    lone_nodes = [f"{node}\t\n" if " " in node else f"{node}\n" for node in nx.isolates(graph)]
    return "".join(f" {line}" if line.startswith(COMMENT_MARKS) else line for line in edges + lone_nodes).encode()


def _lines(file: File) -> tuple[list[Line], list[int]]:
    """The fields of each line, and the numbers of the lines that hold no part of the network."""
    text = file.text
    check_limit(sum(1 for _ in _FILLED_LINE.finditer(text)), MAX_EDGES, "edges", file.name)
    rows = text.split("\n")
    tabbed = "\t" in text
    by_hand = tabbed and any("\t" not in line and _is_spaced_edge(line) for line in rows)
    lines: list[Line] = []
    skipped = []
    for number, line in enumerate(rows, start=1):
        spaced = not tabbed or (by_hand and "\t" not in line.strip() and _is_spaced_edge(line))
        fields = [to_text(field) for field in (_words(line) if spaced else line.strip().split("\t"))]
        if not any(fields):
            continue
        is_header = not lines and len(fields) == 3 and all(map(is_edge_header, fields))
        if is_header or line.startswith(COMMENT_MARKS):
            skipped.append(number)
        else:
            fields = [field for field in fields if field]
            lines.append((number, [*fields[:3], *takewhile(lambda field: field[0] != "#", fields[3:])]))
    return lines, skipped


def _words(line: str) -> list[str]:
    """The words of a line, with `inhibited by` as one, and only the names of a list such as `ERK1, ERK2 and RSK`."""
    words = line.split()
    if len(words) > 3 and points_backwards(relation := " ".join(words[1:3])):
        words[1:3] = [relation]
    if len(words) > 3:
        words[2:-1] = [word.rstrip(",;") for word in words[2:-1] if word.lower() not in ("and", "&")]
    return words


def _is_spaced_edge(line: str) -> bool:
    """Whether a line is an edge that was typed with spaces, and not a name such as `CDK inhibitor 1A`."""
    words = _words(line)
    return len(words) > 2 and (words[1] in ("1", "-1", "+1") or is_verb(words[1]))


def _has_scores(lines: list[Line]) -> bool:
    """Whether every edge ends in a score. A decimal point tells scores from numeric gene identifiers."""
    ends = [fields[3] if len(fields) == 4 else "" for _, fields in lines if len(fields) > 1]
    return all(end and to_number(end) is not None for end in ends) and any("." in end for end in ends)


def _edges(file: File, lines: list[Line]) -> Iterator[Edge]:
    for number, (source, *rest) in lines:
        if len(rest) == 1 or (len(rest) == 2 and to_sign(rest[0]) is None and rest[1] in ("1", "-1")):
            raise InputError(
                f"{file.name}, row {number}: {' '.join([source, *rest])[:80]!r} is not `source relation target`, as in "
                "`EGFR 1 Ras`. Complete the line or, for a table of edges, save it as .csv under `source,target,sign`."
            )
        relations, targets = rest[::2], rest[1::2]
        if len(relations) == len(targets) > 1 and all(map(is_verb, relations)):  # EGF -> EGFR -> MEK
            yield from zip([source, *targets], targets, relations, repeat({}))
        else:
            yield from ((source, target, rest[0], {}) for target in rest[1:])
