"""The options that read a study from files, which `infer` and `score` share."""

import re
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from collections.abc import Iterable
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from ..core import Study

_PAIRS = {
    "role": ("COLUMN=ROLE", "measurement, stimulus, inhibitor, time, 'cell line', annotation (ignored) and so on"),
    "target": ("DRUG=PROTEIN", "what an inhibitor blocks, such as BEZ235=PI3K,mTOR; a name like MEKi needs none"),
    "control": ("COLUMN=VALUE", "what the baseline samples have, such as Time=0 and Inhibitor=DMSO"),
    "alias": ("IN_PRIOR=IN_DATA", "the data's name for one of the prior's, such as MAPK1=ERK"),
}
_OPTIONS = {
    "roles": "role",
    "targets": "target",
    "controls": "control",
    "aliases": "alias",
    "sheet": "sheet",
    "test_sheet": "test-sheet",
    "edges": "edges",
}


def add_study_options(parser: ArgumentParser) -> None:
    parser.add_argument("--prior", metavar="FILE", help="known edges: SIF, an edge table, GraphML or Cytoscape JSON")
    parser.add_argument(
        "--test", metavar="FILE", help="held-out measurements; without them, scores are cross-validated"
    )
    group = parser.add_argument_group("corrections to what is read", "Repeat an option to give several pairs.")
    for name, (metavar, help) in _PAIRS.items():
        group.add_argument(f"--{name}", metavar=metavar, help=help, type=_pair, action="append", default=[])
    group.add_argument("--scale", choices=("raw", "log", "states"), help="the measurements' scale")
    group.add_argument(
        "--noise", metavar=("FLOOR", "CV"), nargs=2, type=float, help="the assay's error, such as 300 0.08 for Luminex"
    )
    for option, whose in (("--sheet", "data's"), ("--prior-sheet", "prior's"), ("--test-sheet", "test set's")):
        group.add_argument(option, metavar="NAME", help=f"the sheet of the {whose} workbook")


def has_study_options(arguments: Namespace) -> bool:
    names = ("prior", "test", *_PAIRS, "scale", "noise", "sheet", "prior_sheet", "test_sheet")
    return any(getattr(arguments, name) for name in names)


def study_from(arguments: Namespace) -> "Study":
    from ..core import NoiseModel
    from ..loading import read_study

    return read_study(
        arguments.data,
        arguments.prior,
        test=arguments.test,
        roles=dict(arguments.role),
        targets=_grouped(arguments.target),
        controls=_grouped(arguments.control) or None,
        scale=arguments.scale,
        aliases=dict(arguments.alias),
        noise=NoiseModel(*arguments.noise) if arguments.noise else None,
        sheet=arguments.sheet,
        prior_sheet=arguments.prior_sheet,
        test_sheet=arguments.test_sheet,
    )


def in_option_words(message: str) -> str:
    """A message of the library, naming our options in place of its keywords."""
    return re.sub(f"`({'|'.join(_OPTIONS)})`", lambda keyword: f"--{_OPTIONS[keyword[1]]}", message)


def _pair(text: str) -> tuple[str, str]:
    if not (match := re.fullmatch("(.+?)=(.*)", text)):
        raise ArgumentTypeError(f"expected NAME=VALUE, not {text!r}")
    return match[1], match[2]


def _grouped(pairs: Iterable[tuple[str, str]]) -> dict[str, list[str]]:
    grouped: dict[str, list[str]] = {}
    for name, value in pairs:
        grouped.setdefault(name, []).append(value)
    return grouped
