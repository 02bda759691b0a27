"""Writing all files or none: each is staged under a temporary name, and renamed once all are."""

import os
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from hashlib import blake2s
from pathlib import Path
from typing import NamedTuple

from seedscape.basics.errors import SeedscapeError
from seedscape.basics.files import reason_of


class Starter(bytes):
    """The content of a file that is written only where there is none. The first offered wins."""


class Staged(NamedTuple):
    temporary: str
    path: str
    replaces: bool


class Transaction:
    """It holds only a token, so that other processes can stage files for it too."""

    def __init__(self) -> None:
        self._token = os.urandom(6).hex()

    def stage(self, path: Path, content: bytes) -> Staged:
        with _refusing(path):
            if path.is_dir():
                raise SeedscapeError(f"{path} is a folder. Name a file to write.")
            # Names that are one file on any disk share a temporary name, which is made only once.
            identity = os.fsencode(os.path.realpath(path).casefold())
            replaces = not isinstance(content, Starter)
            if not replaces:
                identity += os.urandom(8)
            name = f".{self._token}-{blake2s(identity, digest_size=8).hexdigest()}.part"
            temporary = _nearest_folder(path) / name
            try:
                with temporary.open("xb") as file:
                    file.write(content)
            except FileExistsError:
                raise SeedscapeError(
                    f"{path} would be written twice, by two outputs or their side files."
                    " Give them names that differ in more than case."
                ) from None
        return Staged(str(temporary), str(path), replaces)

    def commit(self, files: Sequence[Staged]) -> None:
        _make_folders(Path(file.path) for file in files)
        for temporary, path, replaces in files:
            with _refusing(path):
                if replaces or not os.path.lexists(path):
                    Path(temporary).replace(path)
                else:
                    Path(temporary).unlink()

    def clear_away(self, paths: Iterable[Path]) -> None:
        """Removes what is still staged for these paths, and for any files beside them."""
        for folder in {_nearest_folder(path) for path in paths}:
            with suppress(OSError, ValueError):  # Nothing could be staged there.
                for temporary in folder.glob(f".{self._token}-*.part"):
                    temporary.unlink()


def write_files(contents: Mapping[Path, bytes] | Sequence[tuple[Path, bytes]]) -> None:
    files = list(contents.items()) if isinstance(contents, Mapping) else contents
    transaction = Transaction()
    try:
        transaction.commit([transaction.stage(path, each) for path, each in files])
    except BaseException:
        transaction.clear_away(path for path, _ in files)
        raise


def _nearest_folder(path: Path) -> Path:
    """The nearest that exists. No folder is made before the commit."""
    return next(folder for folder in path.absolute().parents if os.path.lexists(folder))


def _make_folders(paths: Iterable[Path]) -> None:
    """For all the paths, or for none. A name that the disk cannot hold is found here too."""
    made: list[Path] = []
    try:
        for path in paths:
            with _refusing(path):
                for folder in reversed(path.parents):
                    if not folder.is_dir():
                        folder.mkdir(exist_ok=True)
                        made.append(folder)
                with suppress(FileNotFoundError):
                    path.lstat()
    except SeedscapeError:
        for folder in reversed(made):
            with suppress(OSError):  # Someone else has used it since.
                folder.rmdir()
        raise


@contextmanager
def _refusing(path: object) -> Iterator[None]:
    try:
        yield
    except (OSError, ValueError) as error:
        raise SeedscapeError(f"{path}: cannot write this file: {reason_of(error)}.") from None
