"""Every file that an analysis can give, by name."""

import os
from collections.abc import Iterable
from io import BytesIO
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

from ..analysis import Analysis
from ..core import InputError, Study
from ..core.progress import Progress, reporter
from ..core.summary import listed
from ..io import NETWORK_FORMATS, File, network_bytes, table_bytes, write_atomically
from ..io.files import Destination
from ..io.network_writers import sif_attributes_bytes
from .code import script
from .figures import FIGURE_FORMATS, figure_content
from .names import file_name
from .networks import annotated
from .report import report_html
from .saving import analysis_bytes
from .subject import VIEWS, Screen, Subject
from .tables import TABLES, labelled_table

SIF_TABLE = "sif.edges.csv"


def write_results(
    source: Analysis | Screen, folder: Destination, *, overwrite: bool = False, progress: Progress | bool | None = None
) -> list[Path]:
    """Write the report, the saved analysis, the code, the tables, the networks and their figure into a folder.

    The composite is among them once it has been computed. If a file is there already, nothing is written, unless
    `overwrite` is true; the study's own files are never replaced. Other files in the folder are left alone.
    """
    subject, folder = Subject.of(source), Path(folder).expanduser()
    names = usual_names(subject.views)
    check_results_folder(folder, subject.analysis.study, names, overwrite, "pass overwrite=True")
    files: list[File] = []
    with reporter(progress) as report:
        for name in names:
            report(f"Making {name}", len(files) / len(names))
            files.append(result_file(subject, name))
    for file in files:
        write_atomically(folder / file.name, file.content)
    return [folder / file.name for file in files]


def usual_names(views: Iterable[str]) -> list[str]:
    networks = [f"{view}.{format}" for view in views for format in NETWORK_FORMATS]
    sif_tables = [f"{view}.{SIF_TABLE}" for view in views if view != "prior"]
    figures = [f"networks.{format}" for format in FIGURE_FORMATS]
    tables = [f"{table}.csv" for table in TABLES]
    return ["report.html", "analysis.psn", "analysis.py", *tables, *networks, *sif_tables, *figures]


def check_results_folder(folder: Path, study: Study, results: Iterable[str], overwrite: bool, remedy: str) -> None:
    """As `check_room`, and never write over an input."""
    names = [file_name(study, name) for name in results]
    inputs = list(filter(Path.exists, study.files))
    for path in (folder / name for name in names):
        if path.exists() and any(map(path.samefile, inputs)):
            raise InputError(f"A result would replace your input {path}. Choose another folder for the results.")
    check_room(folder, names, overwrite, remedy)


def check_room(folder: Path, names: Iterable[str], overwrite: bool, remedy: str) -> None:
    """Refuse a folder in which writing these files would fail or destroy something."""
    if (nearest := next(path for path in (folder, *folder.absolute().parents) if path.exists())).is_file():
        raise InputError(f"{nearest} is a file. Choose a folder for the results.")
    if not os.access(nearest, os.W_OK):
        raise InputError(f"You may not write in {nearest}. Choose another folder for the results.")
    if not overwrite and (taken := [name for name in names if (folder / name).exists()]):
        raise InputError(f"{folder} holds {listed(taken, most=3)} already. Choose another folder, or {remedy}.")


def result_file(subject: Subject, name: str) -> File:
    """A file such as `network.graphml`, `networks.pdf`, `scores.xlsx`, `report.html` or `results.zip`."""
    return File(file_name(subject.analysis.study, name), _content(subject, name))


def _content(subject: Subject, name: str) -> bytes:
    match name.split(".", 1):
        case ["report", "html"]:
            return report_html(subject).encode()
        case ["analysis", "psn"]:
            return analysis_bytes(subject)
        case ["analysis", "py"]:
            return script(subject).encode()
        case ["results", "zip"]:
            return _zipped(result_file(subject, name) for name in usual_names(subject.views))
        case [table, format] if table in TABLES:
            return table_bytes(labelled_table(subject, table), format)
        case [figure, format] if format in FIGURE_FORMATS:
            return figure_content(subject, figure, format)
        case [view, format] if view in VIEWS:
            graph = annotated(subject, view)
            if format == SIF_TABLE:
                return sif_attributes_bytes(graph) or network_bytes(graph, "csv")
            return network_bytes(graph, format)
    raise InputError(f"There is no result called {name!r}.")


def _zipped(files: Iterable[File]) -> bytes:
    content = BytesIO()
    with ZipFile(content, "w", ZIP_DEFLATED, compresslevel=1) as archive:
        for file in files:
            archive.writestr(file.name, file.content)
    return content.getvalue()
