"""Palette files as colours: GIMP `.gpl`, `.hex`, JASC `.pal`, Paint.NET `.txt` and PNG strips."""

import io
import re
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path

import numpy as np
from PIL import Image

from seedscape.basics.arrays import Bytes
from seedscape.basics.errors import SeedscapeError, quote
from seedscape.basics.files import read_limited

MOST_COLOURS = 256
MEGABYTES, MOST_PIXELS = 1, 2**22

Lines = list[tuple[int, str]]
Rgba = tuple[int, ...]

NUMBERS = re.compile(
    r"(\d{1,3})[\s,]+(\d{1,3})[\s,]+(\d{1,3})(?:[\s,]+(\d{1,3}))?(?:\s.*)?", re.ASCII
)
HEX = re.compile(r"(?:#|0x)?([0-9a-f]{2})?([0-9a-f]{6})\s*(?:;.*)?")
GIMP_HEADING = re.compile(r"#|(name|columns|channels)\s*:")


def read_palette(path: Path) -> Bytes:
    """(colours, 3) distinct opaque colours."""
    suffix = path.suffix.lower()
    if suffix not in (*TEXT_FORMATS, ".png"):
        raise SeedscapeError(f"{path}: a palette is a {', '.join(TEXT_FORMATS)} or .png file.")
    content = read_limited(path, MEGABYTES, "palette")
    try:
        if suffix == ".png":
            return _distinct(_png(content))
        # Names and comments may be in any encoding; only the numbers matter.
        text = content.decode("utf-8-sig", "replace").lower()
        lines = [(at, line.strip()) for at, line in enumerate(text.splitlines(), 1) if line.strip()]
        return _distinct(TEXT_FORMATS[suffix](lines))
    except SeedscapeError as error:
        raise SeedscapeError(f"{path} is no palette: {error}") from None


def parse_palette(colours: Iterable[str]) -> Bytes:
    """From colours such as "#4f8f35"."""
    try:
        return _distinct(
            _hex([(at, str(each).strip().lower()) for at, each in enumerate(colours, 1)])
        )
    except SeedscapeError as error:
        raise SeedscapeError(f"palette: {error}") from None


def _distinct(colours: Iterable[Rgba]) -> Bytes:
    opaque = sorted({colour[:3] for colour in colours if colour[3]})
    if not 2 <= len(opaque) <= MOST_COLOURS:
        raise SeedscapeError(f"it has {len(opaque)} colours, and needs from 2 to {MOST_COLOURS}.")
    return np.array(opaque, np.uint8)


def _numbers(at: int, line: str, has_alpha: bool) -> Rgba:
    found = NUMBERS.fullmatch(line)
    if not found or max(map(int, found.groups()[:3])) > 255:
        raise SeedscapeError(f"line {at}, {quote(line)}, is not three numbers from 0 to 255.")
    return *map(int, found.groups()[:3]), int(found[4] or 255) if has_alpha else 255


def _gimp(lines: Lines) -> Iterator[Rgba]:
    if not lines or lines[0][1].split() != ["gimp", "palette"]:
        raise SeedscapeError('its first line must be "GIMP Palette", in UTF-8.')
    # Without this heading a fourth number is the colour's name.
    has_alpha = any(re.fullmatch(r"channels\s*:\s*rgba", line) for _, line in lines)
    return (_numbers(at, line, has_alpha) for at, line in lines[1:] if not GIMP_HEADING.match(line))


def _jasc(lines: Lines) -> Iterator[Rgba]:
    if len(lines) < 3 or lines[0][1] != "jasc-pal":
        raise SeedscapeError('its first line must be "JASC-PAL", in UTF-8.')
    if lines[2][1].lstrip("0") != str(len(lines) - 3):
        raise SeedscapeError(f"it says {quote(lines[2][1])} colours, and has {len(lines) - 3}.")
    return (_numbers(at, line, True) for at, line in lines[3:])


def _hex(lines: Lines, alpha_first: bool = False) -> Iterator[Rgba]:
    for at, line in lines:
        found = HEX.fullmatch(line)
        if found and (alpha_first or not found[1]):
            yield *bytes.fromhex(found[2]), int(found[1] or "ff", 16)
        elif not line.startswith((";", "//", "# ")):
            form = "AARRGGBB" if alpha_first else "RRGGBB"
            raise SeedscapeError(f"line {at}, {quote(line)}, is not a colour in the form {form}.")


def _png(content: bytes) -> list[Rgba]:
    try:
        with Image.open(io.BytesIO(content), formats=["PNG"]) as image:
            fits = image.width * image.height <= MOST_PIXELS
            counted = image.convert("RGBA").getcolors(MOST_COLOURS * 2) if fits else None
    except (OSError, ValueError, SyntaxError, Image.DecompressionBombError):
        raise SeedscapeError("it is not a whole PNG.") from None
    if counted is None:
        raise SeedscapeError(f"it is a picture, not a strip of at most {MOST_COLOURS} colours.")
    return [colour for _, colour in counted]  # type: ignore[misc]


TEXT_FORMATS: dict[str, Callable[[Lines], Iterator[Rgba]]] = {
    ".gpl": _gimp,
    ".hex": _hex,
    ".pal": _jasc,
    ".txt": lambda lines: _hex(lines, alpha_first=True),
}
