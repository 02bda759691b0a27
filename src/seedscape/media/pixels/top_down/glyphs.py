"""People, beasts and goods, which are too small to paint from a model. glyphs.toml has them."""

from functools import cache
from pathlib import Path

import msgspec
import numpy as np

from seedscape.basics.looks import SNOW
from seedscape.media.pixels.framebuffer import EMPTY
from seedscape.media.pixels.shading import STEPS
from seedscape.media.pixels.top_down.drawing import Drawing, capped
from seedscape.recipes.fields import Record


class Ink(Record, frozen=True):
    letters: str  # for each step of its ramp, or a dot
    colours: tuple[str, ...]  # Each sibling takes the next.


class Glyph(Record, frozen=True):
    rows: str
    ground: tuple[int, int]
    blocks: bool = True
    lives: bool = False  # It may face either way, and no snow lies on it.


class GlyphFile(Record, frozen=True):
    inks: dict[str, Ink]
    glyphs: dict[str, Glyph]


@cache
def glyph_file() -> GlyphFile:
    return msgspec.toml.decode(Path(__file__).with_suffix(".toml").read_bytes(), type=GlyphFile)


def glyph(name: str, sibling: int, is_snowy: bool) -> Drawing:
    inks, own = glyph_file().inks.values(), glyph_file().glyphs[name]
    letters, rows = "".join(each.letters for each in inks), own.rows.split()
    width = max(map(len, rows))
    shades = np.array([[letters.index(each) for each in row.ljust(width, ".")] for row in rows])
    shades[shades == letters.index(".")] = EMPTY
    assert len(letters) == len(inks) * STEPS
    colours = tuple(each.colours[sibling % len(each.colours)] for each in inks)
    facing = -1 if own.lives and sibling % 2 else 1
    drawing = Drawing(shades[:, ::facing], colours, own.ground, own.blocks and not own.lives)
    return capped(drawing, SNOW) if is_snowy and not own.lives else drawing
