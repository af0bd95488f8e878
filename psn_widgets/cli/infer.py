"""Infer a network from your files, and write a report, figures and tables.

examples:
  psn-widgets infer data.csv --prior prior.sif --out results
  psn-widgets infer plate.xlsx --role Drug=inhibitor --target AZD8055=mTOR --out results
"""

import sys
from argparse import ArgumentParser, Namespace
from pathlib import Path
from typing import TYPE_CHECKING, Any

from .study_options import add_study_options, in_option_words, study_from

if TYPE_CHECKING:
    from ..analysis import Analysis
    from ..core import Study

_SETTINGS: dict[str, tuple[type, str, str]] = {
    "threshold": (float, "P", "keep the edges whose probability is above this (default: 0.5)"),
    "seed": (int, "N", "one seed gives one result (default: 0)"),
    "method": (str, "NAME", "pooled (the default), published, A_as_P, A-P, P_only or I-P"),
    "initial": (str, "NAME", "InferA's network: auto (the default), K_Net, D_Net or rand_Net"),
    "alpha": (float, "P", "the p-value of the test against the controls, which one chain in four uses"),
    "iterations": (int, "N", "of each InferA chain"),
    "chains": (int, "N", "InferA chains to pool"),
    "resamples": (int, "N", "bootstrap searches, shared among the chains"),
    "min_teams": (int, "N", "keep the composite's edges that this many methods chose (default: 2)"),
    "cost_per_edge": (float, "X", "the Overall Score's penalty (default: DREAM4's)"),
}
_KNOWLEDGE = {"require": "required", "forbid": "forbidden"}


def add_arguments(parser: ArgumentParser) -> None:
    parser.usage = "%(prog)s DATA [--prior FILE] --out DIR [options]"
    parser.add_argument("data", metavar="DATA", help="measurements: a wide or long table (CSV, TSV, xlsx), or MIDAS")
    parser.add_argument("--out", metavar="DIR", type=Path, required=True, help="the folder for the results")
    parser.add_argument("--overwrite", action="store_true", help="replace earlier results in that folder")
    parser.add_argument("--composite", action="store_true", help="also run the other methods and merge their networks")
    parser.add_argument("--quiet", action="store_true", help="print nothing but errors")
    add_study_options(parser)
    group = parser.add_argument_group("settings")
    for name, (kind, metavar, help) in _SETTINGS.items():
        group.add_argument(f"--{name.replace('_', '-')}", type=kind, metavar=metavar, help=help)
    for option, name in _KNOWLEDGE.items():
        about = {"metavar": ("SOURCE", "TARGET"), "help": f"an edge that is {name}"}
        group.add_argument(f"--{option}", dest=name, nargs=2, action="append", **about)  # type: ignore[arg-type]


def run(arguments: Namespace) -> None:
    from ..analysis import Settings, analyze
    from ..export import write_results

    settings = Settings(**_given_settings(arguments))
    study = study_from(arguments)
    _check_folder(arguments, study)
    if not arguments.quiet:
        print(in_option_words(study.experiment.summary(study.prior)), end="\n\n", flush=True)
    progress = not arguments.quiet
    analysis = analyze(study, progress=progress, **vars(settings))
    if arguments.composite:
        analysis.gather_crowd(progress)
    paths = write_results(analysis, arguments.out, overwrite=arguments.overwrite, progress=progress)
    if not arguments.quiet:
        print(_outcome(analysis))
        print(f"\nWrote {len(paths)} files. Start with {paths[0]}")
        if not arguments.composite and any(paths[0].parent.glob("*composite.graphml")):
            print("The composite in that folder is from an earlier run. Add --composite to replace it.")
    elif analysis.why_empty:
        print(f"The network is empty. {analysis.why_empty}", file=sys.stderr)


def _given_settings(arguments: Namespace) -> dict[str, Any]:
    names = (*_SETTINGS, *_KNOWLEDGE.values())
    return {name: value for name in names if (value := getattr(arguments, name)) is not None}


def _check_folder(arguments: Namespace, study: "Study") -> None:
    """Refuse before the inference."""
    from ..export.results import check_results_folder, usual_names

    views = ["network", *["prior"] * bool(study.prior), *["composite"] * arguments.composite]
    check_results_folder(arguments.out.expanduser(), study, usual_names(views), arguments.overwrite, "add --overwrite")


def _outcome(analysis: "Analysis") -> str:
    from ..core.summary import counted
    from ..export.tables import score_table
    from .printing import as_text

    scores = score_table(analysis)
    headline = scores[(scores["of"] == "") & scores["quantity"].str.endswith("Score")].drop(columns="of")
    size = f"{counted(analysis.network.number_of_edges(), 'edge')} above {analysis.settings.threshold:g}"
    lines = [
        f"Inferred {size}{' from simulated data' * analysis.study.experiment.simulated}.",
        analysis.why_empty or analysis.inference.agreement.summary,
        *analysis.inference.notes,
        "\n" + as_text(headline) if analysis.score else f"There is no score. {analysis.why_unscored}",
    ]
    return in_option_words("\n".join(lines))
