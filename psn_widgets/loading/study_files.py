"""A study from the user's files, which remembers the call that read it."""

from collections.abc import Mapping
from dataclasses import replace
from os import PathLike
from pathlib import Path, PurePath

from ..core import ColumnRole, Experiment, InputError, NoiseModel, Study
from ..core.copies import copied_from
from ..core.names import name_key
from ..core.scale import Scale
from ..io import guess_roles, read_experiment, read_network, read_source
from ..io.files import Source
from ..io.targets import Targets
from .calls import call, source_name


def read_study(
    data: Source,
    prior: Source | None = None,
    *,
    test: Source | None = None,
    roles: Mapping[str, ColumnRole] | None = None,
    targets: Targets | None = None,
    controls: Mapping[str, object] | None = None,
    scale: Scale | None = None,
    aliases: Mapping[str, str] | None = None,
    noise: NoiseModel | None = None,
    sheet: str | None = None,
    prior_sheet: str | None = None,
    test_sheet: str | None = None,
) -> Study:
    """Read measurements, a prior and a held-out test set. The corrections are those of `read_experiment`.

    Without `prior` or `test`, `prior_sheet` and `test_sheet` name sheets of the data's workbook.
    """
    file = read_source(data)
    experiment = read_experiment(
        file, roles=roles, targets=targets, controls=controls, scale=scale, aliases=aliases, noise=noise, sheet=sheet
    )
    paths = [source_name(source) for source in (data, prior, test) if source is not None]
    keywords = {"test": source_name(test), "roles": roles, "targets": targets, "controls": controls, "scale": scale}
    keywords |= {"aliases": aliases, "sheet": sheet, "prior_sheet": prior_sheet, "test_sheet": test_sheet}
    given = {keyword: value for keyword, value in keywords.items() if value is not None and len(value)}
    if noise:
        given["noise"] = call("psn.NoiseModel", noise.floor, noise.cv)
    repeatable = all(paths) and isinstance(controls, Mapping | None)
    loader = call("read_study", *paths[: 1 if prior is None else 2], **given) if repeatable else ""
    prior = file if prior is None and prior_sheet else prior
    test = file if test is None and test_sheet else test
    return Study(
        experiment,
        None if prior is None else read_network(prior, sheet=prior_sheet),
        test=None if test is None else _read_like(experiment, test, test_sheet),
        name=PurePath(file.name).stem,
    ).loaded_by(loader, [Path(each) for each in (data, prior, test) if isinstance(each, str | PathLike)])


def _read_like(training: Experiment, source: Source, sheet: str | None) -> Experiment:
    """A test set takes the training data's corrections, for the columns and inhibitors that they share."""
    file = read_source(source)
    headers = set(map(name_key, guess_roles(file, sheet=sheet)))
    roles = {header: role for header, role in training.column_roles.items() if name_key(header) in headers}
    test = read_experiment(file, roles=roles, scale=training.scale, aliases=training.aliases, sheet=sheet)
    if copied_from(test, training).all():
        other = "Choose its sheet with `test_sheet`" if file.is_workbook else "Give held-out measurements"
        raise InputError(
            f"The test set in {file.name} is the training data itself. {other}, or leave it out to cross-validate."
        )
    return replace(test, targets={drug: training.targets.get(drug, own) for drug, own in test.targets.items()})
