"""Reading a user's file, within a limit."""

import os
from pathlib import Path
from typing import IO

from seedscape.basics.errors import SeedscapeError

FileName = str | os.PathLike[str]
Destination = FileName | IO[bytes]  # what a result or a recipe is saved to
MEGABYTE = 2**20


def read_limited(path: Path, megabytes: int, what: str) -> bytes:
    """The file's bytes; a refusal if it cannot be read or is past the limit."""
    try:
        with path.open("rb") as file:
            content = file.read(megabytes * MEGABYTE + 1)
    except (OSError, ValueError) as error:
        raise SeedscapeError(f"{path}: cannot read this {what}: {reason_of(error)}.") from None
    if len(content) > megabytes * MEGABYTE:
        raise SeedscapeError(f"{path}: a {what} may be at most {megabytes} MB.")
    return content


def read_text(path: Path, megabytes: int, what: str) -> str:
    try:
        return read_limited(path, megabytes, what).decode("utf-8-sig")
    except UnicodeDecodeError:
        raise SeedscapeError(
            f"{path}: this {what} is not UTF-8 text. It may be UTF-16 (which Windows calls Unicode)"
            " or ANSI. Save it as UTF-8."
        ) from None


def reason_of(error: Exception) -> str:
    return str(getattr(error, "strerror", None) or error).lower()
