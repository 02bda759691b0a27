"""The tiles of terraces: a thin rim all round, and the rock faces that hang from its south.

A terrace's middle is clear, so any ground may lie on it. A face is drawn as one tall strip, from
the rim's tile down, and then cut into tiles.
"""

from typing import NamedTuple

import numpy as np

from seedscape.basics.arrays import Flags, Integers
from seedscape.basics.chance import Stream
from seedscape.formats.levels import BLOB_MASKS, NO_TILE, SURROUNDED
from seedscape.media.pixels.framebuffer import EMPTY
from seedscape.media.pixels.levels.blobs import Insets, blobs, boxes_over, inner_line, wavy
from seedscape.media.pixels.levels.cells import shifted
from seedscape.media.pixels.levels.rock import Look, Rock, rock_of
from seedscape.media.pixels.levels.sheet import TileSheet
from seedscape.media.pixels.levels.terraces import DROPS, STRAIGHT
from seedscape.media.pixels.levels.tones import BASE, DARK, DIM, INK, LIGHT, PALE

REPEAT, RIM_VARIANTS = 7, 3  # The rock repeats after so many tiles.
RIM = Insets(13, 13, 6, 13)  # the rock that shows round a terrace's top
FALL = 8  # pixels of a rim, to each step that it darkens
CAVE_ROWS = 2
SLOPES = (0, 1, -1)  # of each way that a face runs
BULGES = ("1100000000011111", "1122333322221111", "1000001112222221")  # its outline's insets


class CliffTiles(NamedTuple):
    faces: Integers  # [drop, way, column, row], where the brink's row is 0
    ends: Integers  # [is it to the east, part]: a face's side, its foot, and where it meets a rim
    cave: Integers  # [row, column]


def top_shapes(side: int, variant: int) -> Flags:
    """The ground of a terrace's 47 tiles, which hangs over the rock in teeth."""
    rim = Insets(*(each * side / 16 for each in RIM))
    return blobs(
        rim.plus(*(-each for each in wavy(0, 2.4, 3.0, side, Stream(variant, "rim")))), side, 0
    )


def add_cliffs(sheet: TileSheet, look: Look) -> CliffTiles:
    """The terrain "terrace" and its faces, in the paints "rock" and "ledge"."""
    side = sheet.side
    rocks = [rock_of(look, side * DROPS[-1], side * REPEAT, sheet.unit, each) for each in SLOPES]
    for variant in range(RIM_VARIANTS):
        _add_rims(sheet, rocks[STRAIGHT], variant)
    sheet.add_to_terrain("terrace", SURROUNDED, np.full((side, side), EMPTY), 1.0)
    faces = np.full((DROPS[-1] + 1, 3, REPEAT, DROPS[-1] + 1), NO_TILE)
    for way, rock in enumerate(rocks):
        for drop in DROPS:
            faces[drop, way, :, : drop + 1] = _faces(sheet, rock, way, drop)
    return CliffTiles(faces, _ends(sheet), _cave(sheet))


def depths_of(side: int, way: int, rows: int) -> Integers:
    """For a strip of so many tiles: each pixel's depth below the lip."""
    x = np.arange(side)
    lip = (np.full(side, side), x + 1, side - x)[way] - int(RIM.south) * side // 16 - (way > 0)
    return np.arange(side * rows)[:, None] - lip


def _add_rims(sheet: TileSheet, crags: Rock, variant: int) -> None:
    """Rock that is lit on a terrace's west side. Its south side is in the lip's shadow."""
    side, unit, rock = sheet.side, sheet.unit, sheet.shades["rock"]
    top, rim = top_shapes(side, variant), Insets(*(each * unit for each in RIM))
    bulges = np.array([int(each) for each in BULGES[variant]]).repeat(unit) * unit
    outer = blobs(Insets(bulges, bulges, 0, bulges), side, 0) | top
    steps = np.broadcast_to(
        crags.steps[side : side * 2, side * variant * 2 :][:, :side], top.shape
    ).copy()
    steps -= ~blobs(Insets(0, rim.east + unit, 0, 0), side, 0) & (steps > DARK)
    is_under = ~blobs(Insets(0, 0, rim.south + 3 * unit, 0), side, 0)
    is_under &= np.any([shifted(top, 0, row) for row in range(0, 12 * unit, unit)], axis=0)
    # It darkens as it falls away. With a line on both sides, it would be a low wall.
    away, reached = np.zeros(top.shape, int), top
    for _ in range(FALL * 2 * unit):
        away += ~reached
        reached = reached | inner_line(~reached)
    steps = np.where(away > FALL * unit, np.maximum(steps - away // (FALL * unit), DARK), steps)
    steps[inner_line(outer)] = INK
    steps[is_under] = DARK
    steps[is_under & shifted(top, 0, unit)] = INK
    rims = np.where(outer & ~top, rock[steps], EMPTY)
    for index, mask in enumerate(BLOB_MASKS[:-1]):
        boxes = boxes_over(outer[index] & ~top[index], 0.1)
        sheet.add_to_terrain("terrace", mask, rims[index], 1.0, boxes)
        if not variant:
            sheet.add_to_terrain("terrace", mask, np.full((side, side), EMPTY), 0)


def _faces(sheet: TileSheet, rock: Rock, way: int, drop: int) -> list[list[int]]:
    """[column, row]. It shows the rock from the foot up, lit if it looks west."""
    side, unit, height = sheet.side, sheet.unit, sheet.side * drop
    depth = np.tile(depths_of(side, way, drop + 1), REPEAT)
    at = (depth - height).clip(-len(rock.steps), -1), np.arange(side * REPEAT)
    own, is_ledge = rock.steps[at], rock.is_ledge[at] & (depth > 12 * unit)
    lit = own + (0, 0, -1)[way] * (own > DARK) + (way == 1) * (own == DIM)
    lit -= (depth < (10 + at[1] // (3 * unit) % 3) * unit) & (lit > DARK)
    is_face = (depth >= 0) & (depth < height)
    shades = np.where(is_ledge, sheet.shades["ledge"][own], sheet.shades["rock"][lit])
    shades = np.where(is_face & (own >= 0), shades, EMPTY)
    tiles = shades.reshape(drop + 1, side, REPEAT, side).transpose(2, 0, 1, 3)
    boxes = [boxes_over(each, 0.3) for each in is_face[:, :side].reshape(-1, side, side)]
    return [[sheet.add("cliff", *each) for each in zip(row, boxes, strict=True)] for row in tiles]


def _ends(sheet: TileSheet) -> Integers:
    """A few pixels of rock, for the cell beside a face that stops short."""
    side, unit = sheet.side, sheet.unit
    y, x = np.indices((side, side))
    reach = np.array([1, 2, 3, 3, 3, 2, 2, 1, 1, 2, 2, 3, 3, 2, 2, 1])[y // unit] * unit
    ends = []
    for gap, step in ((side - 1 - x, BASE), (x, DARK)):
        shades = sheet.shades["rock"][np.where(gap == reach - 1, INK, step)]
        filler = np.where(gap < 4 * unit, sheet.shades["rock"][INK], EMPTY)
        ends.append(
            [
                sheet.add("cliff-end", np.where((gap < reach) & (y < rows), shades, EMPTY))
                for rows in (side, side // 2)
            ]
            + [sheet.add("cliff-end", filler)]
        )
    return np.array(ends)


def _cave(sheet: TileSheet) -> Integers:
    """A round arch, to lay over two cells of a straight face."""
    side, unit, rock = sheet.side, sheet.unit, sheet.shades["rock"]
    y, x = (np.indices((side * CAVE_ROWS, side * 2)) + 0.5) / unit
    across, up = x - 16, np.maximum(15 - y, 0)
    out = np.sqrt(across * across + up * up) + (y // 5 + x // 7) % 2 * 0.8
    is_joint = (y + np.abs(across) // 4 * (up > 4) * 2) % 6 < 1
    arch = np.where(is_joint, DARK, np.where(across < 3, LIGHT, PALE))
    is_sill = y > 16 * CAVE_ROWS - RIM.south - 1
    shades = np.select(
        [is_sill & (out < 12), is_sill, out < 11, out < 12, out < 15, out < 16],
        [
            sheet.shades["path"][DARK],
            EMPTY,
            sheet.shades["hollow"][BASE],
            rock[DARK],
            rock[arch],
            rock[INK],
        ],
        EMPTY,
    )
    return sheet.add_block("cave", shades)
