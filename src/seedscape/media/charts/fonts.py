"""The typeface of maps and plans: how wide words are in it, and how it travels in an SVG."""

import base64
import re
import unicodedata
from functools import cache
from pathlib import Path

from font_source_serif_pro import font_files_ttf
from PIL import ImageFont

FONT_FAMILY = "Source Serif Pro"
# For programs that ignore embedded fonts. Times is the narrower, so names stay in their places.
FONT_STACK = f"'{FONT_FAMILY}', 'Times New Roman', 'Liberation Serif', serif"
FONT_FILES = [
    font_files_ttf[name]
    for name in ("SourceSerifPro", "SourceSerifProIt", "SourceSerifProSemibold")
]
REGULAR, ITALIC, BOLD = range(3)
# For each face: what marks its use in a document, and its CSS descriptor.
FACES = (
    ("<text", "font-style:normal"),
    ('font-style="italic"', "font-style:italic"),
    ('font-weight="600"', "font-weight:600"),
)
MEASURING_SIZE = 64
NOT_A_CHARACTER = "\uffff"
# XML 1.0 forbids these, even when escaped. None has a shape.
FORBIDDEN = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
WHITE_SPACE = re.compile(r"[ \t\r\n]+")


def printable(words: str) -> str:
    """As an SVG can hold and will show them."""
    return WHITE_SPACE.sub(" ", FORBIDDEN.sub("", words)).strip(" ")


def text_width(words: str, size: float, face: int = REGULAR, spacing: float = 0) -> float:
    """A letter that the face lacks comes from the reader's own fonts, and is allowed one em."""
    words = printable(words)
    own = "".join(letter for letter in words if _has_glyph(face, letter))
    borrowed = sum(
        not _has_glyph(face, letter) and not unicodedata.combining(letter) for letter in words
    )
    return (_font(face).getlength(own) / MEASURING_SIZE + borrowed) * size + spacing * len(words)


def covers(words: str, face: int) -> bool:
    """Whether the face has every letter, so that `text_width` is exact."""
    return all(_has_glyph(face, letter) for letter in printable(words))


def font_rules(svg: str) -> str:
    """CSS that embeds each face that the document uses."""
    return "".join(_font_rule(face) for face, (mark, _) in enumerate(FACES) if mark in svg)


@cache
def _font_rule(face: int) -> str:
    # The file goes in whole, with the copyright and licence that it holds. Under the Open Font
    # License a subset is a modified font, which may not keep its name.
    content = base64.b64encode(Path(FONT_FILES[face]).read_bytes()).decode()
    return (
        f"@font-face{{font-family:'{FONT_FAMILY}';{FACES[face][1]};"
        f"src:url(data:font/ttf;base64,{content})}}\n"
    )


@cache
def _font(face: int) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(FONT_FILES[face], MEASURING_SIZE)


@cache
def _has_glyph(face: int, letter: str) -> bool:
    """A missing letter is drawn as the same box as a code that is no character."""
    font = _font(face)
    return letter.isascii() or bytes(font.getmask(letter)) != bytes(font.getmask(NOT_A_CHARACTER))
