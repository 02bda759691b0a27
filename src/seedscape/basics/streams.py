"""Saving to an open file, where there is no name to go by."""

import io
import os
from collections.abc import Sequence
from pathlib import Path
from typing import IO

from seedscape.basics.errors import SeedscapeError, quote
from seedscape.basics.files import Destination, FileName


def names_and_streams(
    destinations: Sequence[Destination], format: str | None
) -> tuple[list[FileName], list[tuple[IO[bytes], Path]]]:
    """The names among these; and the open files, each with a name whose extension is its format."""
    if not destinations:
        raise SeedscapeError("save needs the name of a file, or an open file.")
    names, streams = list[FileName](), []
    for each in destinations:
        if isinstance(each, str | os.PathLike):
            names.append(each)
        else:
            streams.append((each, _name_of(each, format)))
    if format and names:
        raise SeedscapeError("format is for an open file. A name's extension picks its format.")
    return names, streams


def _name_of(stream: IO[bytes], format: str | None) -> Path:
    if not hasattr(stream, "write") or isinstance(stream, io.TextIOBase):
        raise SeedscapeError(f'{quote(stream)} is neither a name nor a file opened with "wb".')
    name = getattr(stream, "name", None)
    path = Path(name if isinstance(name, str) and name else "result")
    if format:
        return Path(f"{path.stem}.{format.removeprefix('.')}")
    if not path.suffix:
        raise SeedscapeError('This open file has no extension. Name one, as in format=".png".')
    return path
