"""The typeface of maps and plans: which letters it has, their widths and their outlines."""

import io
import re
import unicodedata
from functools import cache, lru_cache
from pathlib import Path
from threading import Lock

import numpy as np
from font_source_serif_pro import font_files_ttf
from fontTools.ttLib import TTFont
from PIL import ImageFont

from seedscape.basics.arrays import Floats
from seedscape.media.charts.outlines import FlatteningPen

FONT_FAMILY = "Source Serif Pro"
# For programs that ignore embedded fonts. Times is the narrower, so names stay in their places.
FONT_STACK = f"'{FONT_FAMILY}', 'Times New Roman', 'Liberation Serif', serif"
FONT_FILES = [
    font_files_ttf[name]
    for name in ("SourceSerifPro", "SourceSerifProIt", "SourceSerifProSemibold")
]
REGULAR, ITALIC, BOLD = range(3)
UNITS_PER_EM = 1000
BORROWED_WIDTH = 0.62  # ems, allowed for a letter from another font unless it is a square one
# XML 1.0 forbids these, even when escaped. None has a shape.
FORBIDDEN = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
WHITE_SPACE = re.compile(r"[ \t\r\n]+")
# fontTools reads a table or a glyph when it is first asked for, which two threads must not do.
_READING = Lock()


def printable(words: str) -> str:
    """As every format can hold and will show them."""
    words = WHITE_SPACE.sub(" ", FORBIDDEN.sub("", words)).strip(" ")
    return unicodedata.normalize("NFC", words)


def covers(words: str, face: int) -> bool:
    """Whether the face can set them letter by letter. Other words need the machine's own fonts."""
    glyphs = glyph_numbers(face)
    return all(letter in glyphs and not unicodedata.combining(letter) for letter in words)


def face_for(words: str, face: int) -> int:
    """The italic has no Greek or Cyrillic."""
    return face if covers(words, face) else REGULAR


def text_width(words: str, size: float, face: int = REGULAR, spacing: float = 0) -> float:
    return float(advances(words, face).sum()) * size + spacing * max(len(words) - 1, 0)


@lru_cache(maxsize=4096)
def advances(words: str, face: int) -> Floats:
    """Ems from each letter to the next, kerned."""
    return np.array([_advance(words[at : at + 2], face) for at in range(len(words))])


@lru_cache(maxsize=16384)
def _advance(pair: str, face: int) -> float:
    if not covers(pair[0], face):
        is_wide = unicodedata.east_asian_width(pair[0]) in "WF"
        return 0.0 if unicodedata.combining(pair[0]) else 1.0 if is_wide else BORROWED_WIDTH
    pair, measure = pair if covers(pair, face) else pair[0], _metrics(face).getlength
    return (measure(pair) - measure(pair[1:])) / UNITS_PER_EM


@cache
def glyph_numbers(face: int) -> dict[str, int]:
    with _READING:
        font = _font(face)
        return {chr(code): font.getGlyphID(name) for code, name in font.getBestCmap().items()}


@cache
def outline(letter: str, face: int, steps: int) -> list[Floats]:
    """Its rings, in ems from its origin, with so many steps to each curve."""
    with _READING:
        font = _font(face)
        glyphs = font.getGlyphSet()
        pen = FlatteningPen(steps, glyphs)
        glyphs[font.getBestCmap()[ord(letter)]].draw(pen)
    return [line * (1, -1) / UNITS_PER_EM for line in pen.lines]


@cache
def font_file(face: int) -> bytes:
    """It is embedded whole, with the copyright and licence that it holds. Under the Open Font
    License a subset is a modified font, which may not keep its name."""
    return Path(FONT_FILES[face]).read_bytes()


@cache
def _font(face: int) -> TTFont:
    return TTFont(io.BytesIO(font_file(face)))


@cache
def _metrics(face: int) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(FONT_FILES[face], UNITS_PER_EM)
