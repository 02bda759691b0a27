"""Text in a PDF, which can be searched and copied: embedded TrueType, addressed by CID."""

import math
import unicodedata
from collections.abc import Callable
from pathlib import Path

from pydyf import Array, Dictionary, Object, Stream, String

from seedscape.media.charts.drawing import Text
from seedscape.media.charts.fonts import (
    FONT_FILES,
    ITALIC,
    UNITS_PER_EM,
    advances,
    covers,
    font_file,
    glyph_numbers,
)

VISIBLE, INVISIBLE = 0, 3  # rendering modes
SYMBOLIC = 4  # a font descriptor's flag
CMAP_BLOCK = 100  # the most entries that one may have
CMAP = """/CIDInit /ProcSet findresource begin 12 dict begin begincmap
/CIDSystemInfo <</Registry (Adobe) /Ordering (UCS) /Supplement 0>> def
/CMapName /Adobe-Identity-UCS def /CMapType 2 def
1 begincodespacerange <0000> <FFFF> endcodespacerange
{}endcmap CMapName currentdict /CMap defineresource pop end end"""


class Typesetter:
    """Numbers each face's letters as they are first used."""

    def __init__(self) -> None:
        self._codes: dict[int, dict[str, int]] = {}

    def operators(self, text: Text) -> str:
        """Words that the face cannot set are drawn as a picture, and lie unseen over it."""
        if any(unicodedata.bidirectional(letter) in ("R", "AL") for letter in text.text):
            text = text._replace(text=text.text[::-1])  # A PDF holds letters from left to right.
        codes = self._codes.setdefault(text.face, {})
        letters = [f"<{codes.setdefault(letter, len(codes) + 1):04x}>" for letter in text.text]
        mode = VISIBLE if covers(text.text, text.face) else INVISIBLE
        if text.bend:
            origins, turns = text.letters()
            shown = " ".join(
                f"{_matrix(x, y, turn)} {letter} Tj"
                for letter, (x, y), turn in zip(letters, origins, turns, strict=True)
            )
        else:
            steps = advances(text.text, text.face) + text.spacing / text.size
            kerned = (
                f"{code}{(_width(letter, text.face) - step) * UNITS_PER_EM:.0f}"
                for letter, code, step in zip(text.text, letters, steps, strict=True)
            )
            shown = f"{_matrix(text.x, text.y, text.turn)} [{''.join(kerned)}] TJ"
        if text.bend or text.spacing:  # A reader would take its letters for words.
            shown = f"/Span <</ActualText <feff{_utf16(text.text)}>>> BDC {shown} EMC"
        return f"BT /F{text.face} {text.size:.3f} Tf {mode} Tr {shown} ET"

    def fonts(self, add: Callable[[Object], bytes]) -> dict[str, bytes]:
        """`add` puts an object in the file, and gives a reference to it."""
        return {f"F{face}": _font(face, list(codes), add) for face, codes in self._codes.items()}


def _matrix(x: float, y: float, turn: float) -> str:
    """The sheet's y runs down, and a font's up."""
    cosine, sine = math.cos(math.radians(turn)), math.sin(math.radians(turn))
    return f"{cosine:.4f} {sine:.4f} {sine:.4f} {-cosine:.4f} {x:.2f} {y:.2f} Tm"


def _width(letter: str, face: int) -> float:
    return float(advances(letter, face)[0])


def _utf16(words: str) -> str:
    return words.encode("utf-16-be").hex()


def _font(face: int, letters: list[str], add: Callable[[Object], bytes]) -> bytes:
    name, file, glyphs = "/" + Path(FONT_FILES[face]).stem, font_file(face), glyph_numbers(face)
    descriptor = {
        "Type": "/FontDescriptor",
        "FontName": name,
        "Flags": SYMBOLIC,
        "FontBBox": Array([-200, -335, 1250, 975]),
        "ItalicAngle": -12 if face == ITALIC else 0,
        "Ascent": 918,
        "Descent": -335,
        "CapHeight": 670,
        "StemV": 80,
        "FontFile2": add(Stream([file], {"Length1": len(file)}, compress=True)),
    }
    table = b"".join(glyphs.get(letter, glyphs[" "]).to_bytes(2) for letter in [" ", *letters])
    system = {"Registry": String("Adobe"), "Ordering": String("Identity"), "Supplement": 0}
    descendant = {
        "Type": "/Font",
        "Subtype": "/CIDFontType2",
        "BaseFont": name,
        "CIDSystemInfo": Dictionary(system),
        "FontDescriptor": add(Dictionary(descriptor)),
        "CIDToGIDMap": add(Stream([table], compress=True)),
        "W": Array([1, Array([round(_width(each, face) * UNITS_PER_EM) for each in letters])]),
    }
    entries = [f"<{code:04x}> <{_utf16(letter)}>\n" for code, letter in enumerate(letters, 1)]
    blocks = (entries[at : at + CMAP_BLOCK] for at in range(0, len(entries), CMAP_BLOCK))
    meanings = "".join(f"{len(each)} beginbfchar\n{''.join(each)}endbfchar\n" for each in blocks)
    font = {
        "Type": "/Font",
        "Subtype": "/Type0",
        "BaseFont": name,
        "Encoding": "/Identity-H",
        "DescendantFonts": Array([add(Dictionary(descendant))]),
        "ToUnicode": add(Stream([CMAP.format(meanings)], compress=True)),
    }
    return add(Dictionary(font))
