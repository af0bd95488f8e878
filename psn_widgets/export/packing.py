"""The package's values as JSON and arrays, from which only the listed classes can be rebuilt."""

import math
from collections.abc import Callable, Mapping
from dataclasses import fields
from typing import Any

import networkx as nx
import numpy as np
import pandas as pd

from ..analysis import Settings
from ..core import Descendants, Experiment, NoiseModel, OfficialScoring, Study, Teams
from ..inference import Agreement, Inference
from .arrangement import Arrangement

_CLASSES = (Study, Experiment, NoiseModel, Descendants, OfficialScoring, Teams, Settings, Inference, Agreement)
_RECORDS = {kind.__name__: kind for kind in (*_CLASSES, Arrangement)}


def pack(value: Any, store: Callable[[np.ndarray], str]) -> Any:
    """Plain JSON stays as it is, and anything else becomes `{kind: parts}`. `store` names an array of numbers."""
    if isinstance(value, np.number | np.bool_):
        value = value.item()
    if value is None or isinstance(value, str | int) or (isinstance(value, float) and math.isfinite(value)):
        return value
    if isinstance(value, list):
        return [pack(item, store) for item in value]
    if isinstance(value, np.ndarray) and not value.dtype.hasobject:
        return {"array": store(value)}
    if type(value) in _RECORDS.values():
        # A study's loader may hold the user's paths, and is of no use elsewhere.
        names = [field.name for field in fields(value) if field.init]
        return {type(value).__name__: {name: pack(getattr(value, name), store) for name in names}}
    kind, parts = _parts(value)
    return {kind: pack(parts, store)}


def unpack(packed: Any, fetch: Callable[[str], np.ndarray]) -> Any:
    if isinstance(packed, list):
        return [unpack(item, fetch) for item in packed]
    if not isinstance(packed, dict):
        return packed
    [(kind, parts)] = packed.items()
    if kind == "array":
        return fetch(parts)
    if kind in _RECORDS:
        return _RECORDS[kind](**{name: unpack(part, fetch) for name, part in parts.items()})
    return _BUILDERS[kind](*unpack(parts, fetch))


def _parts(value: Any) -> tuple[str, list[Any]]:
    """A key of `_BUILDERS`, and that builder's arguments."""
    match value:
        case float():
            return "float", [str(value)]
        case tuple() | set() | frozenset() | np.ndarray():
            return "tuple", list(value)
        case Mapping():
            return "dict", [list(pair) for pair in value.items()]
        case nx.Graph():
            nodes, edges = list(map(list, value.nodes(data=True))), list(map(list, value.edges(data=True)))
            return "graph", [value.graph, nodes, edges]
        case pd.DataFrame() if value.dtypes.nunique() == 1 and _is_numeric(value.dtypes.iloc[0]):
            return "matrix", [value.to_numpy(), value.index, value.columns]
        case pd.DataFrame():
            return "table", [[_cells(column) for _, column in value.items()], value.index, value.columns]
        case pd.Series():
            return "series", [_cells(value), value.index, value.name]
        case pd.RangeIndex():
            return "range", [value.start, value.stop, value.step, value.name]
        case pd.MultiIndex():
            return "levels", [value.get_level_values(level) for level in range(value.nlevels)]
        case pd.Index():
            return "index", [_cells(value), value.name]
    # Only labels and the attributes of a user's graph can be of other types.
    return "text", [None if value is pd.NA or value is pd.NaT else str(value)]


def _is_numeric(dtype: Any) -> bool:
    return isinstance(dtype, np.dtype) and not dtype.hasobject


def _cells(column: pd.Series | pd.Index) -> list[Any]:
    return [column.to_numpy() if _is_numeric(column.dtype) else column.tolist(), str(column.dtype)]


def _series(cells: list[Any], index: pd.Index | None = None, name: Any = None) -> pd.Series:
    return pd.Series(cells[0], index, dtype=cells[1], name=name)


def _table(cells: list[Any], index: pd.Index, columns: pd.Index) -> pd.DataFrame:
    table = pd.DataFrame(dict(enumerate(map(_series, cells))), pd.RangeIndex(len(index)))
    return table.set_axis(index).set_axis(columns, axis=1)


def _graph(attributes: dict[str, Any], nodes: list[Any], edges: list[Any]) -> nx.DiGraph:
    graph = nx.DiGraph()
    graph.graph.update(attributes)
    graph.add_nodes_from(map(tuple, nodes))
    graph.add_edges_from(edges)
    return graph


_BUILDERS: dict[str, Callable[..., Any]] = {
    "float": float,
    "text": lambda text: text,
    "tuple": lambda *items: items,
    "dict": lambda *pairs: dict(pairs),
    "graph": _graph,
    "matrix": lambda values, index, columns: pd.DataFrame(values, index, columns, copy=False),
    "table": _table,
    "series": _series,
    "range": lambda start, stop, step, name: pd.RangeIndex(start, stop, step, name=name),
    "levels": lambda *levels: pd.MultiIndex.from_arrays(levels),
    "index": lambda cells, name: pd.Index(cells[0], dtype=cells[1], name=name, tupleize_cols=False),
}
