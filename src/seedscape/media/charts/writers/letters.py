"""Text as shapes, for pixels and for halos in a PDF."""

import io
from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from itertools import groupby

import numpy as np
from PIL import Image

from seedscape.basics.arrays import Bytes, Floats
from seedscape.basics.errors import quote
from seedscape.basics.notices import listed, notify
from seedscape.media.charts.drawing import (
    HALO_OPACITY,
    HALO_WIDTH,
    Fill,
    Mark,
    Picture,
    Sheet,
    Stamps,
    Stroke,
    Symbol,
    Text,
    overlap,
    stamps,
    text,
)
from seedscape.media.charts.fonts import FONT_FILES, REGULAR, covers, outline
from seedscape.media.charts.writers.markup import root_element, text_element

# The steps to each curve of a letter, and of one that is taller than so many pixels.
STEPS, FINE_STEPS, LARGE_LETTER = 2, 6, 60
UNASSIGNED, MOST_TRIED, CELL = "\u0378", 500, 32  # the last is pixels, for trying one letter


def without_text(marks: Iterable[Mark], zoom: float, keep: bool = False) -> Iterator[Mark]:
    """Each run of text becomes its halos and then its letters, or else itself if it is to `keep`.

    Words that our typeface cannot set become a picture, in the machine's own fonts.
    """
    for is_text, grouped in groupby(marks, lambda mark: isinstance(mark, Text)):
        run = list(grouped)
        if not is_text:
            yield from run
            continue
        texts = [each for each in run if isinstance(each, Text) and each.text]
        own = [each for each in texts if covers(each.text, each.face)]
        if haloed := [each for each in own if each.halo]:
            yield _letters(haloed, zoom, are_halos=True)
        if foreign := [each for each in texts if not covers(each.text, each.face)]:
            boxes = np.array([each.box for each in foreign])
            yield Picture(
                partial(_shaped, foreign, zoom), (*boxes[:, :2].min(0), *boxes[:, 2:].max(0))
            )
        if keep:
            yield from texts
        elif own:
            yield _letters(own, zoom, are_halos=False)


def _letters(texts: Sequence[Text], zoom: float, are_halos: bool) -> Stamps:
    numbers: dict[tuple[str, int, int, str], int] = {}
    which = []
    for each in texts:
        steps = FINE_STEPS if each.size * zoom > LARGE_LETTER else STEPS
        look = each.face, steps, each.halo if are_halos else each.colour
        which += [numbers.setdefault((letter, *look), len(numbers)) for letter in each.text]
    symbols: list[Symbol] = [
        [Stroke(rings, colour, HALO_WIDTH, HALO_OPACITY) if are_halos else Fill(rings, colour)]
        for letter, face, steps, colour in numbers
        for rings in [outline(letter, face, steps)]
    ]
    origins, turns = zip(*(each.letters() for each in texts), strict=True)
    sizes = np.repeat([each.size for each in texts], [len(each.text) for each in texts])
    return stamps(symbols, which, np.concatenate(origins), sizes, np.concatenate(turns))


def report_missing_letters(sheet: Sheet) -> None:
    """One that no font on this machine has is drawn as the same box as an unassigned code."""
    texts = (mark for layer in sheet.layers for mark in layer.marks if isinstance(mark, Text))
    foreign = {each.text for each in texts if not covers(each.text, each.face)}
    letters = sorted({letter for words in foreign for letter in words if letter.isalpha()})
    letters = [letter for letter in letters if not covers(letter, REGULAR)][:MOST_TRIED]
    if not letters:
        return
    column = [
        text(letter, 0, (row + 0.75) * CELL, CELL / 2)
        for row, letter in enumerate([UNASSIGNED, *letters])
    ]
    column = [each._replace(x=(CELL - each.width) / 2) for each in column]
    pixels = _shaped(column, 1, np.arange(CELL) + 0.5, np.arange(CELL * len(column)) + 0.5)
    box, *drawn = pixels[..., 3].reshape(len(column), -1).astype(int)
    missing = {
        letter for letter, each in zip(letters, drawn, strict=True) if np.abs(each - box).max() < 64
    }
    if names := [quote(words) for words in sorted(foreign) if missing & set(words)]:
        notify(
            f"No font on this machine has all the letters of {listed(names)}. They show as boxes."
        )


def _shaped(texts: Sequence[Text], zoom: float, x: Floats, y: Floats) -> Bytes:
    """resvg finds fonts for them, and joins and orders their letters as each script needs."""
    from resvg_py import svg_to_bytes

    half_x, half_y = (np.diff(each[:2]).sum() / 2 or 0.5 / zoom for each in (x, y))
    box = x[0] - half_x, y[0] - half_y, x[-1] + half_x, y[-1] + half_y
    if not (elements := [text_element(each) for each in texts if overlap(each.box, box)]):
        return np.zeros((len(y), len(x), 4), np.uint8)
    svg = root_element("".join(elements), box, len(x), len(y), preserveAspectRatio="none")
    png = svg_to_bytes(svg, font_files=FONT_FILES)
    return np.asarray(Image.open(io.BytesIO(png)).convert("RGBA"))
