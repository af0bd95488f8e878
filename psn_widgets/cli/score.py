"""Score a network or a submission, against a built-in study or your own files.

examples:
  psn-widgets score network.sif --study dream4
  psn-widgets score team.json --study simulated
  psn-widgets score predictions.csv --edges 18 --study dream4
  psn-widgets score network.graphml --data training.csv --test held_out.csv
"""

from argparse import ArgumentParser, Namespace
from typing import TYPE_CHECKING

from .study_options import add_study_options, has_study_options, study_from

if TYPE_CHECKING:
    from ..core import Study

_STUDIES = {
    "dream4": ("dream4", {}),
    "hill2017": ("hill2017", {"hold_out": "mTOR"}),
    "hill2017-akt": ("hill2017", {"hold_out": "AKT"}),
    "simulated": ("simulated", {}),
}


def add_arguments(parser: ArgumentParser) -> None:
    parser.usage = "%(prog)s FILE (--study NAME | --data FILE [--test FILE]) [options]"
    parser.add_argument("file", metavar="FILE", help="a network, a submission (.json), or a table of predictions")
    against = parser.add_mutually_exclusive_group(required=True)
    against.add_argument("--study", metavar="NAME", choices=_STUDIES, help=", ".join(_STUDIES))
    against.add_argument("--data", metavar="FILE", help="your own training measurements")
    parser.add_argument("--edges", type=int, metavar="N", help="the size of the network behind a table of predictions")
    parser.add_argument(
        "--cost-per-edge", type=float, metavar="X", help="the Overall Score's penalty (default: DREAM4's)"
    )
    add_study_options(parser)


def run(arguments: Namespace) -> None:
    from ..scoring.judging import judge
    from .printing import as_text

    study = _study(arguments)
    verdict = judge(arguments.file, study, edges=arguments.edges, cost_per_edge=arguments.cost_per_edge)
    score = verdict.score
    print(f"{arguments.file} against {study.name}{' (simulated data)' * study.experiment.simulated}")
    print(*verdict.notes, score.note, sep="\n", end="\n\n")
    print(as_text(score.table.reset_index()), end="\n\n")
    print(f"Prediction Score  {score.prediction_score:.4f}")
    print(f"Overall Score     {score.overall_score:.4f}  (edges: {score.edges}, at {score.cost_per_edge:.4f} each)")
    if folded := verdict.cross_validated:
        print(f"Cross-validated   {folded.prediction_score:.4f}  (overall {folded.overall_score:.4f}, on this network)")
    if verdict.rank:
        print(f"Rank              {verdict.rank[0]} of {verdict.rank[1]}, with the challenge's teams")
    if verdict.auroc is not None:
        print(f"Descendant AUROC  {verdict.auroc.auroc:.4f}  (the prior alone gives {verdict.auroc.prior_alone:.4f})")
    if verdict.recovery is not None:
        print("\n" + as_text(verdict.recovery.rename_axis("true network").reset_index()))


def _study(arguments: Namespace) -> "Study":
    from .. import datasets
    from ..core import InputError

    if arguments.data:
        return study_from(arguments)
    if has_study_options(arguments):
        raise InputError("--prior, --test and the corrections go with --data. A built-in study has its own.")
    loader, keywords = _STUDIES[arguments.study]
    return getattr(datasets, loader)(**keywords)
