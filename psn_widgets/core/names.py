"""Matching the names that data, drugs and priors give to one protein."""

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from functools import lru_cache

# ß is how many keyboards spell β.
_GREEK_LETTERS = str.maketrans(
    {"α": "a", "β": "b", "ß": "b", "γ": "g", "δ": "d", "ε": "e", "ζ": "z", "κ": "k"}
    | {"η": "eta", "θ": "theta", "ι": "iota", "λ": "lambda", "μ": "mu", "σ": "sigma", "τ": "tau", "ω": "omega"}
)
_GREEK_WORDS = re.compile("alpha|beta|gamma|delta|epsilon|zeta|kappa")
# A decimal point and a final sign are no separators: `EGF 1.0` is not `EGF 10`, nor is `CD4-` `CD4`.
_SEPARATORS = re.compile(r"[\s_/,:;'’()\[\]]|[-‐‑–−](?!$)|(?<!\d)\.|\.(?!\d)")

# These families are numbered past nine, so that `MAPK1/3` is not `MAPK13`, nor `CDK1/2` `CDK12`.
_PAIR_IN_LARGE_FAMILY = re.compile(r"((?:mapk|map3k|cdk|dusp|ptpn|casp(?:ase)?|mmp|fgf|\bil)[- ]?1)/(?=\d)")

DOSE_UNIT = r"(?:[pnuµμm]M|[pnuµμm]g/m?[lL])"
_LEADING_DOSE = re.compile(rf"^([\d.]{{1,8}} ?{DOSE_UNIT})[ _](.+)")
_RESIDUE = r"(?:ser|thr|tyr|[sty])"
# After a space or a hyphen, one digit alone is part of the name: `p70 S6`, `Cyclin-T1`.
_SITES = re.compile(
    rf"(?:[_(\[:;|]p?{_RESIDUE}\d|[ .-](?:p\.?{_RESIDUE}|{_RESIDUE}\d)\d|(?-i:p[STY])\d\d)\d*"
    rf"(?:[_/,; .+-]+p?{_RESIDUE}?\d+){{0,9}}(?:[)\]];?|;|-p)?$",
    re.I,
)
# A unit, a dose or a statistic after a name: `pAkt (MFI)`, `EGF 10 ng/ml`, `pAkt mean`.
_QUANTITY = re.compile(
    rf"[ _](?:[(\[]?(?:[\d.]{{1,8}} ?)?{DOSE_UNIT}[)\]]?|[(\[]?(?i:mfi|mean|intensity|a\.u\.)[)\]]?)$"
)
_PHOSPHO_PREFIX = re.compile(r"^(?:[Pp]hospho[-_ ]?|p[-_ ](?=\D)|p(?=[A-Z]|p\d))")


@lru_cache(maxsize=2**16)
def name_key(name: str) -> str:
    """What is left of a name without its letter case, spacing, punctuation and Greek spelling."""
    if name.strip() == "PERK":
        return "PERK"  # a kinase of its own, which only letter case tells from phosphorylated ERK
    folded = unicodedata.normalize("NFKC", name).lower().translate(_GREEK_LETTERS).strip()
    folded = _PAIR_IN_LARGE_FAMILY.sub(r"\1&", folded)
    return _SEPARATORS.sub("", _GREEK_WORDS.sub(lambda word: word[0][0], folded)) or folded


def dose_last(name: str) -> str:
    """`EGF 10 ng/ml` for `10 ng/ml EGF`."""
    return _LEADING_DOSE.sub(r"\2 \1", name)


def protein_of(site: str) -> str:
    """`Akt` for `Akt_pS473`, `p-Akt` and `phospho-Akt (Ser473)`."""
    return _PHOSPHO_PREFIX.sub("", _SITES.sub("", _QUANTITY.sub("", dose_last(site)))).strip() or site


def usual_spellings(names: Iterable[str]) -> dict[str, str]:
    """For each spelling, the commonest one of the same name. Ties go to the first in alphabetical order."""
    counts = Counter(names)
    usual: dict[str, str] = {}
    for name in sorted(counts, key=lambda name: (-counts[name], name)):
        usual.setdefault(name_key(name), name)
    return {name: usual[name_key(name)] for name in counts}


def match_names(
    names: Iterable[str], known: Iterable[str], aliases: Mapping[str, str] | None = None
) -> dict[str, tuple[str, ...]]:
    """The known names that each name stands for: itself, or all of its sites. Unmatched names are left out."""
    index = _NameIndex(known)
    renamed = {name_key(alias): name for alias, name in (aliases or {}).items()}
    matches = {}
    for name in names:
        alias = None if name in index.names else renamed.get(name_key(name))
        if found := (alias and index.find(alias)) or index.find(name):
            matches[name] = found
    return matches


def _residues(name: str) -> tuple[str, ...]:
    """The positions, and any dose, that a name gives: `("202", "204")` for `ERK_pT202_Y204`."""
    name = dose_last(name)
    bare = _SITES.sub("", _QUANTITY.sub("", name))
    return tuple(re.findall(r"\d+", name[len(bare) :]))


class _NameIndex:
    def __init__(self, names: Iterable[str]) -> None:
        self.names = dict.fromkeys(names)
        self._by_key, self._by_protein = defaultdict(list), defaultdict(list)
        for name in self.names:
            self._by_key[name_key(name)].append(name)
            self._by_protein[name_key(protein_of(name))].append(name)

    def find(self, name: str) -> tuple[str, ...]:
        if name in self.names:
            return (name,)
        if respelled := self._by_key.get(name_key(name)):
            # Where the known names tell two spellings apart, a third could mean either.
            return tuple(respelled) if len(respelled) == 1 else ()
        forms = self._by_protein.get(name_key(name)) or self._by_protein.get(name_key(protein_of(name)), [])
        if not forms or not (residues := _residues(name)):
            return tuple(forms)
        same_site = tuple(form for form in forms if _residues(form) == residues)
        return same_site or tuple(form for form in forms if not _residues(form))
