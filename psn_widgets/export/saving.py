"""An analysis as one file: a zip of `analysis.json` and the arrays that it names. Nothing in it is ever executed."""

import json
from io import BytesIO
from typing import Any
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

import numpy as np

from ..analysis import Analysis
from ..core import InputError, __version__
from ..core.limits import check_limit
from ..core.memo import remember
from ..io import File, read_source, write_atomically
from ..io.files import Destination, Source, parsing
from ..loading.calls import call, source_name
from .arrangement import SAVED, Arrangement
from .packing import pack, unpack
from .subject import Screen, Subject

_FORMAT, _VERSION, _MANIFEST = "psn_widgets analysis", 1, "analysis.json"
# Above the largest study that can be read, with its states and activities.
_MOST_UNPACKED_BYTES = 8_000_000_000


def save_analysis(source: Analysis | Screen, path: Destination) -> None:
    """Save the study, the settings, the inference and an Explorer's node positions, usually as a `.psn` file."""
    write_atomically(path, analysis_bytes(Subject.of(source)))


def open_analysis(source: Source, *, name: str | None = None) -> Analysis:
    """What `save_analysis` saved, without inferring again. `Explorer(open_analysis(path))` carries on from it."""
    file = read_source(source, name)
    if not file.content.startswith(b"PK"):
        raise _foreign(file)
    with parsing(file, "a saved analysis"), ZipFile(BytesIO(file.content)) as archive:
        manifest = _manifest(archive, file)
        try:
            parts = {
                part: unpack(packed, lambda member: np.load(BytesIO(archive.read(member)), allow_pickle=False))
                for part, packed in manifest["parts"].items()
            }
            return _assemble(parts, call("open_analysis", source_name(source) or file.name) + ".study")
        except InputError as reason:
            raise InputError(f"{file.name} is damaged: {reason} Save the analysis again.") from reason


def analysis_bytes(subject: Subject) -> bytes:
    content = BytesIO()
    with ZipFile(content, "w") as archive:

        def store(array: np.ndarray) -> str:
            member, npy = f"arrays/{len(archive.filelist)}.npy", BytesIO()
            np.save(npy, array, allow_pickle=False)
            _add(archive, member, npy.getvalue())
            return member

        parts = {part: pack(value, store) for part, value in _parts(subject).items()}
        about = {"format": _FORMAT, "version": _VERSION, "saved_by": __version__, "simulated": subject.simulated}
        _add(archive, _MANIFEST, json.dumps({**about, "parts": parts}, allow_nan=False).encode())
    return content.getvalue()


def _add(archive: ZipFile, member: str, content: bytes) -> None:
    """Without a date, so that one analysis gives one file."""
    archive.writestr(ZipInfo(member), content, ZIP_DEFLATED, compresslevel=1)


def _parts(subject: Subject) -> dict[str, Any]:
    analysis, study = subject.analysis, subject.analysis.study
    needs_choice = analysis.has("chosen_network") or analysis.settings.start == "cross-validated"
    return {
        "study": study,
        "settings": analysis.settings,
        "inference": analysis.inference,
        "crowd": analysis.crowd if analysis.has("crowd") and not study.teams else None,
        "chosen_network": analysis.chosen_network if needs_choice else None,
        "arrangement": Arrangement.of(subject.overview) if subject.overview else SAVED.get(study),
    }


def _assemble(parts: dict[str, Any], loader: str) -> Analysis:
    study, settings = parts["study"].loaded_by(loader), parts["settings"]
    if parts["crowd"] is not None:
        remember(study, "crowd", settings.seed, lambda: parts["crowd"])
    if parts["chosen_network"] is not None:
        remember(study, "chosen_network", None, lambda: parts["chosen_network"])
    if parts["arrangement"] is not None:
        SAVED[study] = parts["arrangement"]
    analysis = Analysis(study, settings, parts["inference"])
    if not analysis.network.nodes <= study.experiment.roles.keys():
        raise InputError("its network is not of its data.")
    return analysis


def _manifest(archive: ZipFile, file: File) -> dict[str, Any]:
    if _MANIFEST not in archive.namelist():
        raise _foreign(file)
    check_limit(sum(member.file_size for member in archive.filelist), _MOST_UNPACKED_BYTES, "bytes", file.name)
    manifest = json.loads(archive.read(_MANIFEST))
    if not isinstance(manifest, dict) or manifest.get("format") != _FORMAT:
        raise _foreign(file)
    if manifest["version"] > _VERSION:
        raise InputError(
            f"{file.name} was saved by a newer psn_widgets (file version {manifest['version']}; this one reads up to "
            f"{_VERSION}). Upgrade psn-widgets to open it."
        )
    return manifest


def _foreign(file: File) -> InputError:
    return InputError(f"{file.name} is not a saved analysis. Choose a .psn file from the Export tab or save_analysis.")
