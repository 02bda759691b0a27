"""A thing that is drawn pixel by pixel, and not painted from an asset."""

from typing import NamedTuple

import numpy as np
from scipy import ndimage

from seedscape.basics.arrays import Integers
from seedscape.basics.noise import lattice
from seedscape.media.pixels.fragments import LEAVES, Fragments
from seedscape.media.pixels.framebuffer import EMPTY
from seedscape.media.pixels.painter import Painting
from seedscape.media.pixels.ramps import PixelMaterial
from seedscape.media.pixels.shading import STEPS
from seedscape.media.pixels.top_down.stance import INK, SMALL_TILE, Figure, centred, in_whole_tiles

SHADOW_REACH, FOAM_REACH = 2, 5  # pixels, at the smallest tile


class Drawing(NamedTuple):
    """It stands in the middle of its width, on ground that reaches to its last row."""

    shades: Integers  # colour * STEPS + step, or EMPTY
    colours: tuple[str, ...]
    ground: tuple[int, int]  # the width and depth of that, which are 0 if it casts no shadow
    blocks: bool = True
    ink: str = INK
    is_square: bool = False  # its ground, which is otherwise oval
    tile: int = SMALL_TILE  # that it is drawn for
    roles: tuple[str, ...] = ()  # of its first colours, in a level that has a palette

    def figure(self, tile: int) -> Figure:
        times, reach = tile // self.tile, SHADOW_REACH * tile // SMALL_TILE
        shades, (width, depth) = (
            enlarged(self.shades, times),
            np.multiply(self.ground, times).tolist(),
        )
        (rows, columns), (y, x) = shades.shape, np.nonzero(shades != EMPTY)
        material, step = np.divmod(shades[y, x], STEPS)
        above = rows - depth // 2
        fragments = Fragments.of(x - columns // 2, y - above, 0.0, material, step, LEAVES)
        painting = Painting(fragments, tuple(map(PixelMaterial, self.colours)))
        if not width:
            frame = in_whole_tiles(columns / 2, rows, 1, tile)
            return Figure(painting, frame, (), None, ink=self.ink)
        shadow = centred(width + reach * 2 + width // 8, depth + reach * 2, reach, reach // 2)
        if self.is_square:
            shadow = centred(width, depth, reach + 1, reach + 1)
        half_width = max(columns / 2 + 2, shadow.left + shadow.width)
        frame = in_whole_tiles(half_width, above + 1, shadow.top + shadow.height, tile)
        block = centred(width - reach, depth) if self.blocks else None
        return Figure(painting, frame, (shadow,), block, is_square=self.is_square, ink=self.ink)


def beside(plane: np.ndarray, east: int, south: int, beyond: float = EMPTY) -> np.ndarray:
    """For each pixel, the one that is so far from it."""
    (rows, columns), reach = plane.shape, max(abs(east), abs(south))
    padded = np.full((rows + reach * 2, columns + reach * 2), beyond, plane.dtype)
    padded[reach : reach + rows, reach : reach + columns] = plane
    return padded[reach + south :, reach + east :][:rows, :columns]


def enlarged(shades: Integers, times: int) -> Integers:
    """By Scale2x's rule, which rounds off each corner that two like neighbours enclose."""
    large = shades.repeat(times, 0).repeat(times, 1)
    for east, south in ((-1, -1), (-1, 1), (1, -1), (1, 1)) if times > 1 else ():
        across, along = beside(shades, east, 0), beside(shades, 0, south)
        is_cut = (across == along) & (across != beside(shades, 0, -south))
        is_cut &= along != beside(shades, -east, 0)
        corners = large[(south > 0) * (times - 1) :: times, (east > 0) * (times - 1) :: times]
        corners[is_cut] = across[is_cut]
    return large


def capped(drawing: Drawing, colour: str) -> Drawing:
    """With snow of this colour along each broad edge that faces up."""
    is_body = drawing.shades != EMPTY
    is_top = is_body & ~beside(is_body, 0, -1, False)
    is_top &= beside(is_body, -1, 0, False) | beside(is_body, 1, 0, False)
    first = len(drawing.colours) * STEPS
    shades = np.where(is_body & beside(is_top, 0, -1, False), first + 3, drawing.shades)
    return drawing._replace(
        shades=np.where(is_top, first + 5, shades), colours=(*drawing.colours, colour)
    )


def awash(drawing: Drawing, foam: str) -> Drawing:
    """In water, which breaks round its foot."""
    reach = FOAM_REACH * drawing.tile // SMALL_TILE
    shades = np.pad(drawing.shades, reach, constant_values=EMPTY)
    is_body = shades != EMPTY
    y, x = np.mgrid[: len(shades), : shades.shape[1]]
    away = ndimage.distance_transform_edt(~is_body)
    is_foam = (away < reach - lattice(0, x // 3, y // 2) * 2) & (
        y > len(shades) - reach - drawing.ground[1]
    )
    shades = np.where(is_foam & ~is_body, len(drawing.colours) * STEPS + 4, shades)
    shades[away == 1] = 0
    return drawing._replace(shades=shades, colours=(*drawing.colours, foam), ink="")


def glyph_steps(glyph: str) -> Integers:
    """Its rows are parted by spaces. A digit is a step, and a dot is clear, which gives -1."""
    rows = glyph.split()
    width = max(map(len, rows))
    return np.array(
        [[-1 if each == "." else int(each) for each in row.ljust(width, ".")] for row in rows]
    )
