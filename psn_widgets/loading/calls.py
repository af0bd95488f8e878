"""Calls written as Python, in which users' text is only ever a string literal."""

import os
from collections.abc import Mapping
from pathlib import PurePath
from textwrap import indent

from ..io import File

_WIDTH = 64


class Name(str):
    """Code, such as a variable's name, to be written as it is."""


def call(function: str, /, *arguments: object, **keywords: object) -> Name:
    """`function(arguments)`, on one line if that fits."""
    parts = [*map(literal, arguments), *(f"{name}={literal(value)}" for name, value in keywords.items())]
    return Name(function + _enclosed("(", parts, ")"))


def literal(value: object) -> str:
    if isinstance(value, Name):
        return value
    if isinstance(value, Mapping):
        return _enclosed("{", [f"{literal(key)}: {literal(item)}" for key, item in value.items()], "}")
    if isinstance(value, tuple) and len(value) == 2:
        return _enclosed("(", list(map(literal, value)), ")")
    if isinstance(value, list | tuple | set):
        return _enclosed("[", list(map(literal, value)), "]")
    if value is None or isinstance(value, bool):
        return repr(value)
    # numpy's scalars have a repr that needs numpy.
    return repr(str(value) if isinstance(value, str) else getattr(value, "item", lambda: value)())


def source_name(source: object) -> str | None:
    """The path by which code can read a file again: for an upload, its bare name."""
    if isinstance(source, str | os.PathLike):
        return PurePath(source).as_posix()
    return source.name if isinstance(source, File) else None


def _enclosed(opening: str, parts: list[str], closing: str) -> str:
    line = ", ".join(parts)
    if len(parts) < 2 or (len(line) <= _WIDTH and "\n" not in line):
        return opening + line + closing
    lines = "".join(f"{part},\n" for part in parts)
    return f"{opening}\n{indent(lines, '    ')}{closing}"
