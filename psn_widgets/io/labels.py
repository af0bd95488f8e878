"""The treatments that the cells of a column name: `EGF+MEKi`, `EGF_DMSO`, `-EGF`."""

import re
from collections import defaultdict
from collections.abc import Iterator

import numpy as np

from ..core.limits import MAX_CONDITION_NAMES, check_limit
from ..core.names import DOSE_UNIT, name_key
from .cells import is_missing, one_line, to_dose, to_text
from .tables import Column, Mask
from .targets import looks_like_drug

_NO_TREATMENT = re.compile(
    # Its words can be run together, with a share before or after them: `0.1% DMSO`, `Vehicle control (DMSO)`.
    r"0|(?:[\d.]+%)?(?:dmso|vehicle|veh|control|ctrl|mock|basal|medi(?:a|um)|serumfree|(?:serum)?starved"
    r"|(?:un|non)(?:treated|stim(?:ulated)?|inhibited)"
    r"|no(?:cyto(?:kine)?|inh(?:ib(?:itor)?)?|stim(?:ul(?:us|ation))?|drug|lig(?:and)?|treatment)){1,3}(?:only|[\d.]+%)?"
)
_ZERO = rf"\(?0(?:[.,]0+)? ?{DOSE_UNIT}\)?"
_ONE_NAME = r"[^\s_,;&|]+(?: inh\w*)?"
_ZERO_DOSE = re.compile(rf"{_ONE_NAME}[ _]{_ZERO}|{_ZERO}(?:[ _]{_ONE_NAME})?")
_VEHICLES = {"dmso", "vehicle", "veh", "none"}
# The last + of `Ca2+` joins nothing.
_PLUS = re.compile(r"\+(?=\s*[^\s+)])")
_SIGNED = re.compile(rf"{_PLUS.pattern}| (?=[-−–][^\W\d])")
_OTHER_JOINS = re.compile(r"\s?[,;&/|]\s?| and ")
# A column for both kinds of treatment often holds labels such as `EGF_MEKi`.
_LABEL_JOINS = re.compile(rf"{_OTHER_JOINS.pattern}|[_ ]")
_WITHOUT = re.compile(r"^(?:\(?[-−–]\)? ?|(?:[Nn]o|w/o|[Ww]ithout) )| ?\(?[-−–]\)?$")
_WITH = re.compile(r"^(?:\(\+\) ?|[Ww]ith )| ?\(?\+\)?$")


def is_no_treatment(name: str) -> bool:
    # NO, in capitals, is nitric oxide.
    is_blank = is_missing(name) or name in ("no", "No")
    return is_blank or bool(_NO_TREATMENT.fullmatch(name_key(name)) or _ZERO_DOSE.fullmatch(name))


def is_plain(name: str) -> bool:
    """Whether a cell with this name is read as it stands, whatever other names its column has."""
    is_marked = "+" in name or any(mark.search(name) for mark in (_OTHER_JOINS, _WITHOUT, _WITH))
    return not is_marked and _split_combination(name) == [name] and to_dose(name) is None


def _split_combination(cell: str) -> list[str]:
    """The names in `EGF+MEKi`, or in `+EGF -MEKi`, where each has its sign."""
    names = (_SIGNED if cell.startswith(("+", "-", "−", "–")) else _PLUS).split(one_line(cell))
    return [name for name in map(str.strip, names) if not is_no_treatment(name)]


def named_treatments(column: Column, holds_both_kinds: bool) -> Iterator[tuple[str, Mask]]:
    """Each treatment that the column names, and its rows."""
    codes, cells = column.distinct()
    combinations = _without_signs([_split_combination(to_text(cell)) for cell in cells])
    joins = _LABEL_JOINS if holds_both_kinds else _OTHER_JOINS
    parts = {name: joins.split(name) for names in combinations for name in names}
    beside_vehicle = [split for split in parts.values() if len(split) == 2 and name_key(split[1]) in _VEHICLES]
    known = {name_key(name) for names in (parts, *beside_vehicle) for name in names}
    codes_of = defaultdict(list)
    for code, names in enumerate(combinations):
        for name in names:
            for part in parts[name] if _is_combination(parts[name], known) else [name]:
                if not is_no_treatment(part):
                    codes_of[part].append(code)
    check_limit(len(codes_of), MAX_CONDITION_NAMES, "treatments", f"{column.file}, column {column.header!r},")
    return ((name, np.isin(codes, having)) for name, having in codes_of.items())


def _is_combination(parts: list[str], known: set[str]) -> bool:
    """`EGF, TNFa` is one where both are given elsewhere too, and `EGF_MEKi` where EGF is. `1,25-D3` is a name."""
    strangers = [part for part in parts if name_key(part) not in known]
    return all(map(looks_like_drug, strangers)) and not (strangers and all(map(looks_like_drug, parts)))


def _without_signs(combinations: list[list[str]]) -> list[list[str]]:
    """Beside `EGF` or `EGF+`, `-EGF` and `no EGF` say that it was left out. Alone, `-glucose` is a treatment."""
    names = {name for combination in combinations for name in combination}
    negated = {name: name_key(_WITHOUT.sub("", name)) for name in names if _WITHOUT.search(name)}
    bare = {name: _WITH.sub("", name) for name in names - negated.keys()}
    paired = set(negated.values()) & set(map(name_key, bare.values()))
    renamed = {name: plain for name, plain in bare.items() if name_key(plain) in paired}
    return [[renamed.get(name, name) for name in names if negated.get(name) not in paired] for names in combinations]
