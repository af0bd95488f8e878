"""Getting bytes from a path, an open file or an upload, and putting them on disk safely."""

import os
import shutil
import uuid
from collections.abc import Collection, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import IO, Any

from ..core import InputError
from ..core.limits import MAX_FILE_BYTES, check_limit
from ..core.summary import listed

Destination = str | os.PathLike[str]


@dataclass(frozen=True)
class File:
    """A file's content, and the name that messages give it."""

    name: str
    content: bytes = field(repr=False)

    @property
    def suffix(self) -> str:
        return suffix_of(self.name)

    @property
    def is_workbook(self) -> bool:
        return self.content.startswith(b"PK\x03\x04")

    @property
    def text(self) -> str:
        """The content as UTF-8 or, as Excel also saves it, UTF-16 or Windows-1252, with `\\n` for every line end."""
        from bs4 import UnicodeDammit

        text = UnicodeDammit(self.content or b" ", user_encodings=["utf-8", "windows-1252"]).unicode_markup or ""
        if "\0" in text:
            raise InputError(f"{self.name} is not a text file or an .xlsx workbook. Save it as CSV UTF-8 or .xlsx.")
        if not text or text.isspace():
            raise InputError(f"{self.name} is empty. Save or export it again.")
        return text.replace("\r\n", "\n").replace("\r", "\n")


Source = Destination | IO[Any] | bytes | memoryview | File


def read_source(source: Source, name: str | None = None) -> File:
    """The content of a path, an open file or bytes."""
    if isinstance(source, File):
        return source
    if isinstance(source, str | os.PathLike):
        return File(name or Path(source).name, _read_path(Path(source)))
    if isinstance(source, bytes | bytearray | memoryview):
        content = bytes(source)
    elif hasattr(source, "read"):
        own_name = getattr(source, "name", None)
        name = name or (Path(own_name).name if isinstance(own_name, str) else None)
        content = _read_open_file(source, name or "The file")
    else:
        raise InputError(f"Cannot read a value of type {type(source).__name__}. Give a path, an open file or bytes.")
    check_limit(len(content), MAX_FILE_BYTES, "bytes", name or "The file")
    return File(name or "The file", content)


def write_atomically(path: Destination, content: bytes | str) -> None:
    """Write a file in one step, so that a failure leaves whatever was there before."""
    target = Path(path).expanduser().resolve()
    draft = target.with_name(f".{uuid.uuid4().hex}.tmp")
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        with draft.open("xb") as file:
            with suppress(OSError):  # A private file stays private.
                shutil.copymode(target, draft)
            file.write(content.encode() if isinstance(content, str) else content)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(target)
    except OSError as error:
        raise InputError(f"Cannot write {path}: {error.strerror}. Choose another place, or close the file.") from error
    finally:
        with suppress(OSError):
            draft.unlink()


def suffix_of(path: Destination) -> str:
    """`csv` for `Data.CSV`."""
    return Path(path).suffix.lower().removeprefix(".")


def check_format(format: str, formats: Collection[str], thing: str) -> None:
    if format not in formats:
        raise InputError(f"Cannot write {thing} as {format!r}. Use one of {listed(f'.{name}' for name in formats)}.")


@contextmanager
def parsing(file: File, format: str) -> Iterator[None]:
    """Report whatever a library's parser raises on a damaged file as bad input."""
    try:
        yield
    except (InputError, MemoryError):
        raise
    except Exception as error:
        cause = f"{type(error).__name__}: {str(error)[:200]}"
        raise InputError(f"{file.name} is damaged, cut short or not {format} ({cause}). Export it again.") from error


def _read_path(path: Path) -> bytes:
    try:
        size = path.expanduser().stat().st_size
        content = path.expanduser().read_bytes() if size <= MAX_FILE_BYTES else b""
    except (OSError, ValueError, RuntimeError) as error:
        cause = getattr(error, "strerror", error)
        raise InputError(f"Cannot read {str(path)[:300]}: {cause}. Check the path.") from error
    check_limit(size, MAX_FILE_BYTES, "bytes", path.name)
    return content


def _read_open_file(file: IO[Any], name: str) -> bytes:
    try:
        content = file.read()
        return content.encode() if isinstance(content, str) else content
    except (OSError, ValueError) as error:
        raise InputError(f"Cannot read {name}: {error}. Give its path instead.") from error
