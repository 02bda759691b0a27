"""A scene or resource, and every file that it uses."""

import re
from pathlib import Path

from seedscape.basics.errors import SeedscapeError
from seedscape.basics.threads import in_threads
from seedscape.formats.godot.binary import to_binary
from seedscape.formats.godot.records import Resource, SceneNode, SourceFile, resources_in
from seedscape.formats.godot.text import to_text
from seedscape.formats.signatures import signed_for_godot

# Godot takes a colon for the end of `res:`, and a backslash for a slash. It skips a folder whose
# name starts with a dot, and trims spaces. Surrogates stand for bytes that are not UTF-8.
UNREADABLE_NAME = re.compile(r"^[.\s]|[:\\\x00-\x1f\ud800-\udfff]")
COMMENT_MARKS = {".tscn": ";", ".tres": ";", ".res": ";", ".gd": "#", ".gdshader": "//"}


def godot_files(path: Path, root: SceneNode | Resource) -> dict[Path, bytes]:
    """The root at `path`, such as a.tscn, and all that it uses in the folder a/ beside it.

    They name one another by relative paths, so the two can be moved together.
    """
    check_name(path)
    used: dict[Path, Resource | SourceFile] = {}
    _, waiting = resources_in(root if isinstance(root, SceneNode) else root.properties)
    while waiting:
        each = waiting.pop(0)
        place = path.parent / path.stem / each.file
        if place not in used:
            used[place] = each
            waiting += [] if isinstance(each, SourceFile) else resources_in(each.properties)[1]

    def content_at(place: Path) -> bytes:
        each = used[place]
        if isinstance(each, SourceFile):
            return _signed(place, each.content)
        return _signed(place, to_binary(each) if place.suffix == ".res" else to_text(each, ""))

    files = dict(zip(used, in_threads(content_at, used), strict=True))
    return {path: _signed(path, to_text(root, f"{path.stem}/"))} | files


def check_name(path: Path) -> None:
    if UNREADABLE_NAME.search(path.stem):
        raise SeedscapeError(
            f"{path}: Godot cannot open this. Its name must be plain text with no colon or"
            " backslash, and must not start with a dot or a space."
        )


def _signed(path: Path, content: bytes) -> bytes:
    mark = COMMENT_MARKS.get(path.suffix.lower())
    return signed_for_godot(content, mark) if mark else content
