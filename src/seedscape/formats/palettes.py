"""Palette files as colours. A file's content tells its format, whatever it is called."""

import codecs
import io
import os
import re
from collections.abc import Iterable, Iterator
from pathlib import Path

import numpy as np
from PIL import Image

from seedscape.basics.arrays import Bytes
from seedscape.basics.errors import SeedscapeError, blaming, quote
from seedscape.basics.files import FileName, read_limited, read_text
from seedscape.formats import swatches
from seedscape.formats.swatches import TABLE_BYTES, Rgba

MOST_COLOURS = 256
MEGABYTES, MOST_PIXELS = 1, 2**22
KNOWN = ".gpl, .hex, .txt, .pal, .act, .aco, .ase or .aseprite file, or a PNG, GIF or BMP strip"

Lines = list[tuple[int, str]]

NUMBERS = re.compile(
    r"(\d{1,3})[\s,;]+(\d{1,3})[\s,;]+(\d{1,3})(?:[\s,;]+(\d{1,3}))?(?:[\s,;].*)?", re.ASCII
)
HEX = re.compile(r"(#|0x|)([0-9a-f]{6}|[0-9a-f]{8})|(#)([0-9a-f]{3})")
# What lies between colours, in a column of a spreadsheet or a list in code.
BETWEEN = re.compile(r"""[\s,;"'\[\]]+""")
COMMENT = re.compile(r"(;(?!#?[0-9a-f]{6}([0-9a-f]{2})?\b)|^;|//|#+(\s|$)).*")
GIMP_HEADING = re.compile(r"#|(name|columns|channels)\s*:")
NOT_TEXT = re.compile(rb"[\x00-\x08\x0e-\x1f]")
PICTURE = re.compile(rb"\x89PNG|GIF8[79]a|BM....\0\0\0\0", re.DOTALL)


def given_palette(given: FileName | Iterable[str]) -> tuple[list[str], list[Path]]:
    """From a file or some colours: the colours as "#4f8f35", and the file if there is one."""
    if isinstance(given, str | os.PathLike):
        colours, files = read_palette(Path(given)), [Path(given)]
    else:
        colours, files = parse_palette(given), []
    return ["#" + bytes(each).hex() for each in colours], files


def read_palette(path: Path) -> Bytes:
    """(colours, 3) distinct opaque colours."""
    content, suffix = read_limited(path, MEGABYTES, "palette"), path.suffix.lower()
    if content.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)) and suffix != ".act":
        read_text(path, MEGABYTES, "palette")  # It refuses the encoding by name.
    try:
        return _distinct(_colours(content, suffix))
    except SeedscapeError as error:
        raise SeedscapeError(f"{path} is no palette: {error}") from None


def parse_palette(colours: Iterable[str]) -> Bytes:
    """From colours such as "#4f8f35"."""
    if not isinstance(colours, Iterable):
        raise SeedscapeError(f"palette is {quote(colours)}, but must be a file or some colours.")
    with blaming("palette"):
        return _distinct(
            _hex([(at, str(each).strip().lower()) for at, each in enumerate(colours, 1)])
        )


def _distinct(colours: Iterable[Rgba]) -> Bytes:
    opaque = sorted({colour[:3] for colour in colours if colour[3]})
    if not 2 <= len(opaque) <= MOST_COLOURS:
        raise SeedscapeError(f"it has {len(opaque)} colours, and needs from 2 to {MOST_COLOURS}.")
    return np.array(opaque, np.uint8)


def _colours(content: bytes, suffix: str) -> Iterable[Rgba]:
    if PICTURE.match(content):
        return _strip(content)
    if content.startswith(b"RIFF") and content[8:12] == b"PAL ":
        return swatches.riff(content)
    if content.startswith(b"ASEF"):
        return swatches.swatch_exchange(content)
    if content[4:6] == b"\xe0\xa5" and content[132:134] == b"\xfa\xf1":
        return swatches.aseprite(content)
    # A colour table has no header, only its length. There alone, the extension breaks a tie.
    is_binary = NOT_TEXT.search(content) is not None
    has_table_length = len(content) in (TABLE_BYTES, TABLE_BYTES + 4)
    if has_table_length and (suffix == ".act" or (is_binary and suffix != ".aco")):
        return swatches.colour_table(content, may_be_vga=suffix != ".act")
    if is_binary and suffix == ".act":
        raise SeedscapeError(f"a colour table has 768 or 772 bytes, and it has {len(content):,}.")
    if content.startswith((b"\0\1", b"\0\2")):
        return swatches.photoshop_swatches(content)
    if is_binary:
        raise SeedscapeError(f"it is neither UTF-8 text nor a form that is read. Give a {KNOWN}.")
    # Names and comments may be in any encoding; only the numbers matter.
    return _text(content.decode("utf-8-sig", "replace").lower())


def _text(text: str) -> Iterable[Rgba]:
    lines = [(at, line.strip()) for at, line in enumerate(text.splitlines(), 1) if line.strip()]
    header = lines[0][1].split() if lines else []
    if header == ["gimp", "palette"]:
        return _gimp(lines[1:])
    if header == ["jasc-pal"]:
        return _jasc(lines[1:])
    entries = [(at, line) for at, line in lines if not COMMENT.match(line)]
    # A spreadsheet may quote every cell, and saves an empty row as its separators.
    rows = [(at, line.replace('"', "")) for at, line in entries if not BETWEEN.fullmatch(line)]
    if rows and NUMBERS.fullmatch(rows[0][1]):
        return (_numbers(at, line, has_alpha=True) for at, line in rows)
    return _hex(entries, is_paint_net="paint.net" in text)


def _numbers(at: int, line: str, has_alpha: bool) -> Rgba:
    found = NUMBERS.fullmatch(line)
    if not found or max(map(int, found.groups()[:3])) > 255:
        raise SeedscapeError(f"line {at}, {quote(line)}, is not three numbers from 0 to 255.")
    return *map(int, found.groups()[:3]), int(found[4] or 255) if has_alpha else 255


def _gimp(lines: Lines) -> Iterator[Rgba]:
    # Without this heading a fourth number is the colour's name.
    has_alpha = any(re.fullmatch(r"channels\s*:\s*rgba", line) for _, line in lines)
    return (_numbers(at, line, has_alpha) for at, line in lines if not GIMP_HEADING.match(line))


def _jasc(lines: Lines) -> Iterator[Rgba]:
    """A version, a count, and the colours."""
    count, entries = lines[1][1] if len(lines) > 1 else "", lines[2:]
    if count.lstrip("0") != str(len(entries)):
        raise SeedscapeError(f"it says {quote(count)} colours, and has {len(entries)}.")
    return (_numbers(at, line, has_alpha=True) for at, line in entries)


def _hex(lines: Lines, is_paint_net: bool = False) -> Iterator[Rgba]:
    codes, has_hash = [], False
    for at, line in lines:
        for word in filter(None, BETWEEN.split(COMMENT.sub("", line))):
            found = HEX.fullmatch(word)
            if not found:
                raise SeedscapeError(
                    f"line {at}, {quote(line)}, is not a colour in the form RRGGBB."
                )
            codes.append(bytes.fromhex(found[2] or "".join(digit * 2 for digit in found[4])))
            has_hash |= word.startswith("#")
    is_alpha_first = _is_alpha_first(codes, has_hash, is_paint_net)
    for code in codes:
        if len(code) == 3:
            yield *code, 255
        else:
            yield (*code[1:], code[0]) if is_alpha_first else tuple(code)


def _is_alpha_first(codes: list[bytes], has_hash: bool, is_paint_net: bool) -> bool:
    """Paint.NET writes AARRGGBB, CSS #RRGGBBAA, and other programs either with either mark."""
    long = [code for code in codes if len(code) == 4]
    if is_paint_net and not has_hash:
        return True
    if has_hash and len(long) < len(codes):
        return False
    # An opacity is nearly always all or nothing, and a colour's red or blue seldom is.
    fits_first, fits_last = (all(code[end] in (0, 255) for code in long) for end in (0, -1))
    if fits_first != fits_last:
        return fits_first
    if not has_hash and long and not any(code[0] == 255 for code in long):
        raise SeedscapeError(
            f"{long[0].hex()} may be AARRGGBB or RRGGBBAA. Write RRGGBB, or #RRGGBBAA."
        )
    return not has_hash


def _strip(content: bytes) -> list[Rgba]:
    try:
        with Image.open(io.BytesIO(content), formats=["PNG", "GIF", "BMP"]) as image:
            fits = image.width * image.height <= MOST_PIXELS
            counted = image.convert("RGBA").getcolors(MOST_COLOURS * 2) if fits else None
    except (OSError, ValueError, SyntaxError, Image.DecompressionBombError):
        raise SeedscapeError("it is not a whole picture.") from None
    if counted is None:
        raise SeedscapeError(f"it is a picture, not a strip of at most {MOST_COLOURS} colours.")
    return [colour for _, colour in counted]  # type: ignore[misc]
