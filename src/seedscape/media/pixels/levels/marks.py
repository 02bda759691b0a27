"""The small marks that break up calm ground. Tiles join, whichever variants they are."""

from collections.abc import Callable

import numpy as np

from seedscape.basics.arrays import Floats, Integers
from seedscape.basics.chance import Stream
from seedscape.basics.curves import resample
from seedscape.media.pixels.levels.blobs import USUAL_TILE
from seedscape.media.pixels.levels.tones import BASE, DARK, DIM, LIGHT, PALE

# A glyph's rows are parted by spaces. A digit is a step of the ground's ramp, and a dot is clear.
TUFTS = (
    "2...2 .2.2. .2.2.",
    "..2.. 2.2.2 .222.",
    "4..4 .44. .22.",
    "..4.. 4.4.4 2.2.2",
    ".4..4 4.4.4 .2.2.",
    "2.2.2 .2.2.",
)
TALL_TUFTS = (
    "...5... .5.4.5. .4.4.4. 2.242.2 .22222.",
    "..5..5 5.4.4. .4.24. .2222.",
    "5...5 .4.4. .4.4. 2.2.2 .222.",
    "..5... 5.4..5 .4.4.4 .2.22.",
)
BLADES = ("4.. 4.4 .4.", "..4 4.4 4..", ".5. .4. 4.4", "4.4 4.4", "5.. 4.5 2.4")
STALKS = ("..5.. 5.2.5 2.2.2 .222.", "5.. 2.5 2.2 .22", "..2 2.2 2.2 22.", "5..5 2.2. .22.")
SHOOTS = ("2.2 .2.", "2...2 .2.2.", ".2. 2.2", "2.. 2.2 .22", "..2 2.2 22.")
LEAVES = (".44. 4444 .11.", "44. 144 .11", ".5. 4.4 1.1", "1.1 .1.", "2..2 .22.", ".22 22.")
BLOSSOMS = (".5. 545 .5. .1.", "55 54 .1", "5 1", ".5. 5.5 .1.", "55 11")
SPECKS = ("22", "44", "222 .22", "44 22", ".22 22.", "444")
PEBBLES = (".55. 5442 .11.", "54 11", "554 111", ".55.. 54442 44421 .111.", "44 22", ".54 542 11.")
STONES = (".000. 05540 04420 .000.", ".00. 0540 .00.", ".0000. 055440 044220 .0000.")
COBBLES = (".444. 44444 .222.", "444 444 .22", ".44 444 22.", ".4444. 444444 22..22")
FOOTPRINTS = ("22... 22... 44... ...22 ...22 ...44", "222.... 444.... ....222 ....444")
RIPPLES = (
    "..4444.. 44.22.44 .22..22.",
    ".4444.. 422224. 2....22",
    "22....22 ..2222..",
    "4444. .2222",
)
PUDDLES = (".2222. 222222 .4444.", "222 .44", "11", ".11. 1221 .44.")

FERNS = ("4.4.4 .444.", "4...4 44.44 .444.", "5.5 555 .5.", "..4 4.4 444", "5.. 5.5 555")
LONG_GRASS = (
    "2.2.2 .222.",
    "2...2 .2.2. .2.2.",
    "..2.. 2.2.2 .222.",
    "..4.. 2.2.2 .222.",
    "2.2 2.2 .2.",
)
SWARD = ("4.4 .4.", "4.. 4.4", "..4 4.4", "4 4", "5 4")
FLURRIES = ("444", "44", ".444 4...", "4444", "4")
_ROUND = np.array([(0, 0, 0, 1, -1), (0, 1, -1, 0, 0)])[..., None]  # a pixel and those beside it

Texture = Callable[[int, int, Stream], Integers]  # from a tile's side and a variant's number


def scattered(*variants: tuple[tuple[str, ...], int]) -> Texture:
    """Each variant is so many glyphs of one kind, in the usual tile."""

    def texture(side: int, variant: int, stream: Stream) -> Integers:
        steps = np.full((side, side), BASE)
        glyphs, count = variants[variant % len(variants)]
        for pick in stream.integers(len(glyphs), count * side // USUAL_TILE).tolist():
            set_down(steps, enlarged(glyph_steps(glyphs[pick]), side), stream.uniform(8, 2))
        return steps

    return texture


def tufted(glyphs: tuple[str, ...], fullness: float) -> Texture:
    """A grain of small glyphs, set as bricks are. So many scattered would show the tiles' grid."""

    def texture(side: int, variant: int, stream: Stream) -> Integers:
        steps, count = np.full((side, side), BASE), 1 + side // USUAL_TILE
        pitch = side // count
        for row, column in np.ndindex(count, count):
            pick, chance, down = stream.uniform(3)
            glyph = enlarged(glyph_steps(glyphs[int(pick * len(glyphs))]), side)
            height, width = glyph.shape
            top = row * pitch + int(down * (pitch - height + 1))
            left = column * pitch + row % 2 * (pitch - width)
            if chance < fullness:
                np.copyto(steps[top:, left:][:height, :width], glyph, where=glyph >= 0)
        return steps

    return texture


def matted(glyphs: tuple[str, ...], pitch: float) -> Texture:
    """Glyphs so close that they make a half tone. One is tried in each square of about this side.

    Those that lie across a tile's border are the same in every variant.
    """

    def texture(side: int, variant: int, stream: Stream) -> Integers:
        steps, is_taken = np.full((side, side), BASE), np.zeros((side, side), bool)
        marks = [enlarged(glyph_steps(each), side) for each in glyphs]
        count = round(side / pitch * 2 / (1 + side / USUAL_TILE))
        squares = np.indices((count, count)).reshape(2, -1).T
        for is_shared, chance in ((True, Stream(0, glyphs[0])), (False, stream)):
            places = ((squares + chance.uniform(len(squares), 2)) * side / count).astype(int)
            picks = chance.integers(len(marks), len(squares)).tolist()
            for (y, x), mark in zip(places.tolist(), (marks[each] for each in picks), strict=True):
                if is_shared == (y + len(mark) > side or x + mark.shape[1] > side):
                    rows, columns = np.nonzero(mark >= 0)
                    at = (rows + y) % side, (columns + x) % side
                    if not is_taken[at].any():
                        steps[at] = mark[rows, columns]
                        is_taken[(at[0] + _ROUND[0]) % side, (at[1] + _ROUND[1]) % side] = True
        return steps

    return texture


def layered(under: Texture, over: Texture) -> Texture:
    def texture(side: int, variant: int, stream: Stream) -> Integers:
        marks = over(side, variant, stream)
        return np.where(marks == BASE, under(side, variant, stream), marks)

    return texture


def glyph_steps(glyph: str) -> Integers:
    """With -1 where it is clear."""
    rows = glyph.split()
    width = max(map(len, rows))
    return np.array(
        [[-1 if each == "." else int(each) for each in row.ljust(width, ".")] for row in rows]
    )


def enlarged(glyph: Integers, side: int) -> Integers:
    """Marks grow more slowly than tiles, so that a large tile has finer work."""
    factor = (1 + side / USUAL_TILE) / 2
    rows, columns = ((np.arange(int(size * factor)) / factor).astype(int) for size in glyph.shape)
    return glyph[rows][:, columns]


def set_down(steps: Integers, glyph: Integers, places: Floats) -> None:
    """At the first of these places, which are in 0..1, that is clear of other marks."""
    height, width = glyph.shape
    for top, left in (places * (np.subtract(steps.shape, glyph.shape) - 1)).astype(int):
        around = steps[top : top + height + 2, left : left + width + 2]
        if (around == BASE).all():
            np.copyto(around[1:-1, 1:-1], glyph, where=glyph >= 0)
            return


def furrows(side: int, variant: int, stream: Stream) -> Integers:
    """Two ridges to a tile, from west to east."""
    ridge = np.array([2, 1, 2, 4, 3, 3, 3, 3])
    steps = np.tile(ridge[np.arange(side) * 16 // side % 8, None], side)
    clods = scattered((SPECKS, 6))(side, variant, stream)
    return np.where((clods != BASE) & (steps != 1), clods, np.where(clods == BASE, steps, 2))


def snowy_furrows(side: int, variant: int, stream: Stream) -> Integers:
    """Ridges of soil, with broken lines of snow between. With more, it would be a striped rug."""
    y, x = np.indices((side, side)) * USUAL_TILE // side
    furrow, down = np.divmod(y, USUAL_TILE // 2)
    depths = np.array([0, 0, 1, 2, 2, 3])[stream.integers(6, 2 * 6)].reshape(2, 6)
    depths[:, [0, -1]] = 1  # at the tile's sides
    depth = depths[furrow, (x + 1) // 3]
    is_snow = (down >= 1) & (down <= depth)
    return np.select([is_snow & (down == 1), is_snow, down < 2], [PALE, LIGHT, DARK], BASE)


def flagstones(side: int, variant: int, stream: Stream) -> Integers:
    """Courses of stones, each half a stone along from the last."""
    length, depth = side // 2, side // 4 if side > USUAL_TILE else side // 3 + 1
    row, y = np.divmod(np.arange(side)[:, None] * (side // depth + (side % depth > 0)), side)
    column, x = np.divmod(np.arange(side) + row % 2 * length // 2, length)
    faces = np.array([BASE] * 8 + [4, 2])[stream.integers(10, 16)][row * 3 + column]
    is_cut = (row % 2 == 1) & (column != 1)  # Its other half is in the next tile.
    is_joint = (x == length - 1) | (y + row.max() + 1 >= side)
    return np.where(is_joint, 2, np.where(is_cut | (variant == 0), BASE, faces))


def cracks(side: int, variant: int, stream: Stream) -> Integers:
    """Dried mud. Crooked cracks run from a point on each side to two forks; some are missing."""
    steps, ends = np.full((side, side), BASE), np.array([(0, 0.35), (0.6, 0), (1, 0.35), (0.6, 1)])
    forks = np.array([(0.3, 0.3), (0.7, 0.65)] if variant % 2 else [(0.7, 0.25), (0.35, 0.7)])
    forks += stream.signed(2, 2) * 0.14
    owners = (0, 0, 1, 1) if variant % 2 else (1, 0, 0, 1)
    for first, last in zip([forks[0], *ends], forks[[1, *owners]], strict=True):
        kink = (first + last) / 2 + stream.signed(2) * 0.12
        line = resample(np.array([first, kink, last]) * side, 1).astype(int).clip(0, side - 1)
        if stream.between(0, 1) < 0.8:
            steps[np.minimum(line[:, 1] + 1, side - 1), line[:, 0]] = PALE
            steps[line[:, 1], line[:, 0]] = DIM
    return steps
