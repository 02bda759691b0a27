"""A sheet as PDF: vector lines and real text over its pictures, on one page or several."""

import io
import zlib
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from pydyf import PDF, Array, Dictionary, Object, Stream, String

from seedscape.basics.arrays import Bytes
from seedscape.basics.colour import srgb
from seedscape.formats.images import to_jpeg
from seedscape.media.charts.drawing import (
    INK,
    Box,
    Disc,
    Fill,
    Layer,
    Lines,
    Picture,
    Shape,
    Sheet,
    Stamps,
    Stroke,
    Symbol,
    Text,
    overlap,
    text,
)
from seedscape.media.charts.writers.letters import report_missing_letters, without_text
from seedscape.media.charts.writers.pages import PASTING_STRIP, POINTS_PER_PIXEL, Page, pages_of
from seedscape.media.charts.writers.pdf_text import Typesetter
from seedscape.media.charts.writers.tiles import SYMBOL_DECIMALS, decimals_at, path_text, tiles_of

EVERYWHERE = (-1e4, -1e4, 1e4, 1e4)
ROUND_PEN = "1 J 1 j"
KAPPA = 0.5523  # how far a Bézier curve's handles reach, for a quarter of a unit circle
QUARTER = np.array([1 + KAPPA * 1j, KAPPA + 1j, 1j])
CAPTION_SIZE, CAPTION_DROP, TICK = 8, 12, (3, 10)  # points


class Piece(NamedTuple):
    """Operators, for each page that shows any of their box."""

    box: Box
    operators: str


def sheet_pdf(sheet: Sheet, paper: str) -> bytes:
    report_missing_letters(sheet)
    document = _Document(sheet.zoom)
    pieces = [piece for layer in sheet.layers for piece in document.pieces_of(layer)]
    for page in pages_of(sheet, paper):
        document.add_page(page, pieces)
    return document.finished(sheet.title)


class _Document:
    def __init__(self, zoom: float) -> None:
        self.pdf, self.zoom, self.typesetter = PDF(), zoom, Typesetter()
        self.objects, self.states = Dictionary(), Dictionary()
        self.resources = Dictionary({"XObject": self.objects, "ExtGState": self.states})
        self.add(self.resources)
        self.form_resources = self.add(Dictionary({"ExtGState": self.states}))

    def add(self, item: Object) -> bytes:
        self.pdf.add_object(item)
        return item.reference

    def pieces_of(self, layer: Layer) -> Iterator[Piece]:
        clip = (
            "" if layer.clip is None else _path(layer.clip, decimals_at(self.zoom)) or "0 0 0 0 re"
        )
        yield Piece(EVERYWHERE, f"q {clip} W n" if clip else "q")
        for mark in without_text(layer.marks, self.zoom, keep=True):
            if isinstance(mark, Text):
                yield Piece(mark.box, self._text(mark))
            elif isinstance(mark, Picture):
                yield from (self._image(*tile) for tile in tiles_of(mark, self.zoom))
            elif isinstance(mark, Stamps):
                yield from self._stamps(mark)
            else:  # As a form, it is held once however many pages show it.
                yield Piece(EVERYWHERE, self._form([mark], decimals_at(self.zoom), EVERYWHERE))
        yield Piece(EVERYWHERE, "Q")

    def add_page(self, page: Page, pieces: list[Piece]) -> None:
        scale, (left, top, right, bottom) = self.zoom * POINTS_PER_PIXEL, page.shows
        operators = [
            f"1 0 0 -1 {page.left:.4f} {page.height - page.top:.4f} cm {ROUND_PEN}",
            *self._joining_marks(page, (right - left) * scale, (bottom - top) * scale),
            f"{scale:.7f} 0 0 {scale:.7f} {-left * scale:.4f} {-top * scale:.4f} cm",
            f"{left:.3f} {top:.3f} {right - left:.3f} {bottom - top:.3f} re W n",
            *(piece.operators for piece in pieces if overlap(piece.box, page.shows)),
        ]
        entries = {
            "Type": "/Page",
            "Parent": self.pdf.pages.reference,
            "MediaBox": Array([0, 0, page.width, page.height]),
            "Resources": self.resources.reference,
            "Contents": self.add(_stream("\n".join(operators).encode())),
        }
        self.pdf.add_page(Dictionary(entries))

    def finished(self, title: str) -> bytes:
        self.resources["Font"] = Dictionary(self.typesetter.fonts(self.add))
        self.pdf.info.update(Title=String(title), Producer=String("Seedscape"))
        file = io.BytesIO()
        self.pdf.write(file)
        return file.getvalue()

    def _joining_marks(self, page: Page, width: float, height: float) -> Iterator[str]:
        """Its place among the pages, and ticks where the edges of the next ones go."""
        if not page.caption:
            return
        near, far = TICK
        x, y = (side - 2 * page.left - PASTING_STRIP for side in (page.width, page.height))
        ticks = [[(x, -near), (x, -far)], [(x, height + near), (x, height + far)]] * (x < width)
        ticks += [[(-near, y), (-far, y)], [(width + near, y), (width + far, y)]] * (y < height)
        yield f"q {self._shape(Stroke([np.array(each) for each in ticks], INK, 0.4), 2)} Q"
        yield self._text(text(page.caption, 0, height + CAPTION_DROP, CAPTION_SIZE))

    def _text(self, words: Text) -> str:
        return f"{_colour(words.colour)} rg {self.typesetter.operators(words)}"

    def _shape(self, shape: Shape, decimals: int) -> str:
        state, colour = f"A{shape.opacity * 1000:.0f}", _colour(shape.colour)
        self.states[state] = Dictionary({"ca": shape.opacity, "CA": shape.opacity})
        if isinstance(shape, Disc):
            return f"/{state} gs {colour} rg {_circle(shape)} f"
        if not (path := _path(shape.lines, decimals)):
            return ""
        if isinstance(shape, Fill):
            return f"/{state} gs {colour} rg {path} f"
        dashes = " ".join(f"{each:.3f}" for each in shape.dashes)
        return f"/{state} gs {colour} RG {ROUND_PEN} {shape.width:.4f} w [{dashes}] 0 d {path} S"

    def _form(self, symbol: Symbol, decimals: int, box: Box) -> str:
        content = "\n".join(self._shape(shape, decimals) for shape in symbol).encode()
        entries = {"BBox": Array(list(map(float, box))), "Resources": self.form_resources}
        return self._object(_stream(content, Type="/XObject", Subtype="/Form", **entries))

    def _object(self, stream: Stream) -> str:
        name = f"X{len(self.objects)}"
        self.objects[name] = self.add(stream)
        return f"/{name} Do"

    def _stamps(self, stamps: Stamps) -> Iterator[Piece]:
        forms = {}
        for index in sorted(set(stamps.which.tolist())):
            reach = max(map(_reach, stamps.symbols[index]), default=0.0)
            box = -reach, -reach, reach, reach
            forms[index] = self._form(stamps.symbols[index], SYMBOL_DECIMALS, box), reach
        turns = stamps.scale * np.exp(1j * np.radians(stamps.turn))
        rows = zip(stamps.which.tolist(), stamps.at.tolist(), turns.tolist(), strict=True)
        for index, (x, y), turn in rows:
            form, reach = forms[index][0], forms[index][1] * abs(turn)
            matrix = f"{turn.real:.4f} {turn.imag:.4f} {-turn.imag:.4f} {turn.real:.4f}"
            if reach:
                box = x - reach, y - reach, x + reach, y + reach
                yield Piece(box, f"q {matrix} {x:.2f} {y:.2f} cm {form} Q")

    def _image(self, box: Box, pixels: Bytes) -> Piece:
        (rows, columns, channels), (left, top, right, bottom) = pixels.shape, box
        common = {"Type": "/XObject", "Subtype": "/Image", "Width": columns, "Height": rows}
        common |= {"BitsPerComponent": 8, "Interpolate": "true", "ColorSpace": "/DeviceRGB"}
        if channels == 3:
            image = Stream([to_jpeg(pixels)], common | {"Filter": "/DCTDecode"})
        else:
            mask = _stream(pixels[..., 3].tobytes(), **common | {"ColorSpace": "/DeviceGray"})
            image = _stream(pixels[..., :3].tobytes(), **common, SMask=self.add(mask))
        matrix = f"{right - left:.4f} 0 0 {top - bottom:.4f} {left:.4f} {bottom:.4f}"
        return Piece(box, f"q {matrix} cm {self._object(image)} Q")


def _stream(content: bytes, **entries: object) -> Stream:
    return Stream([zlib.compress(content, 4)], entries | {"Filter": "/FlateDecode"})


def _path(lines: Lines, decimals: int) -> str:
    return path_text(lines, decimals, "{} m\n", "{} l\n")


def _colour(colour: str) -> str:
    return " ".join(f"{each:.4f}" for each in srgb(colour))


def _circle(disc: Disc) -> str:
    quarters = complex(disc.x, disc.y) + disc.radius * np.outer([1, 1j, -1, -1j], QUARTER)
    curves = (" ".join(f"{at.real:.3f} {at.imag:.3f}" for at in each) + " c" for each in quarters)
    return f"{disc.x + disc.radius:.3f} {disc.y:.3f} m {' '.join(curves)}"


def _reach(shape: Shape) -> float:
    """No part of it is further from the origin."""
    if isinstance(shape, Disc):
        return abs(complex(shape.x, shape.y)) + shape.radius
    furthest = max((float(np.hypot(*line.T).max()) for line in shape.lines), default=0.0)
    return furthest + (shape.width if isinstance(shape, Stroke) and furthest else 0)
