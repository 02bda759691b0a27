"""Water as moving blob sets: its banks and shallows, its deeps, and the sea's surf."""

from functools import partial

import numpy as np

from seedscape.basics.arrays import Flags, Floats, Integers
from seedscape.basics.chance import Stream
from seedscape.formats.levels import BLOB_MASKS, SURROUNDED
from seedscape.media.pixels.framebuffer import EMPTY
from seedscape.media.pixels.levels.blobs import (
    ROUNDINGS,
    USUAL_TILE,
    Insets,
    blobs,
    boxes_over,
    inner_line,
    wavy,
)
from seedscape.media.pixels.levels.cells import shifted
from seedscape.media.pixels.levels.marks import glyph_steps
from seedscape.media.pixels.levels.sheet import FRAMES, TileSheet
from seedscape.media.pixels.levels.tones import BASE, DARK, DIM, INK, LIGHT, PALE

EDGE_VARIANTS, RIPPLED_VARIANTS, CALM = 2, 10, 0.55
# How far the water laps out from its edge in each frame, and how long a ripple is.
LAPPING, RIPPLE_LENGTHS = (0, 0.7, 1.4, 0.7), (5, 6, 8, 6)
BANK_HEIGHT, BANK_SHADOW, ICE_SHELF, SHALLOWS = 5, 2.5, 3.5, 4.0  # pixels
SHORE_INSET = 2.6
# Streaks of the deep: how thickly they lie in a channel, and from each inset on.
STREAKED, STREAKED_VARIANTS = 0.11, 8
LENS_PITCH, LENS_SLIMNESS = 4, 4  # pixels between streaks; their length to their depth
# How thickly they lie down the sea's slope. Picked by chance, such a tile would be a dark square.
SLOPES, SLOPE_VARIANTS = (0.18, 0.27, 0.38, 0.5, 0.62, 0.74), 3
DEEPENING = ((0.5, 0.3), (4, 0.5), (9, 0.75), (14, 1.0))
WAVE_SIZES, SWELLING = ((2, 4), (1, 3), (2, 3), (1, 2)), (0.6, 0.8, 1.0, 0.75)
# The stones of the bed, which show through the shallows. It repeats with the tile.
BED = (
    "..111.....11.... .11111...1111... ..111.....11...1 1......11......1"
    " 1.....1111..11.. .......11..1111. ..11........11.. .1111..........."
)


def add_water(sheet: TileSheet, is_icy: bool = False, inset: float = SHORE_INSET) -> None:
    """It lies below its bank, which shows on the north side. It needs "bank" and "foam"."""
    side, unit = sheet.side, sheet.unit
    water, bank, foam = (sheet.shades[each] for each in ("water", "bank", "foam"))
    is_stone = np.tile(glyph_steps(BED) > 0, (2, 1)).repeat(unit, 0).repeat(unit, 1)
    for variant, rounding in enumerate(ROUNDINGS):
        stream, shaped = Stream(variant, "water"), partial(blobs, side=side, roundness=rounding)
        lip = shaped(wavy(inset, inset * 0.9, 1.8, side, Stream(variant, "edge")))
        smooth = wavy(inset, inset * 0.9, 0, side, Stream(variant, "edge"))
        waterline = smooth.plus(BANK_HEIGHT * unit + 1, unit + 1.5, 2, unit + 1.5)
        surface = shaped(waterline) & ~inner_line(lip) & lip
        earth = np.array([3, 3, 2, 3, 4, 4, 2, 1])[stream.integers(8, side // 2).repeat(2)]
        still = np.where(surface, water[BASE], bank[earth])
        still[~surface & (~shifted(lip, 0, 1 + unit) | shifted(surface, 0, -1))] = bank[DARK]
        still[inner_line(lip)] = bank[INK]
        bed = wavy(SHALLOWS, 1.5, 1.5, side, Stream(variant, "bed"))
        still[surface & is_stone & ~shaped(_widened(waterline.plus(0, *bed[1:]), 3 * unit))] = (
            water[PALE]
        )
        still[surface & ~shaped(waterline.plus(0, *bed[1:]))] = water[PALE]
        shaded = surface & ~shaped(waterline.plus(BANK_SHADOW * unit, 0, 0, unit))
        still[shaded] = water[DARK]
        frames = np.repeat(still[:, None], FRAMES, 1)
        if is_icy:
            ice = surface & ~shaped(_widened(waterline, ICE_SHELF * unit))
            shelf = np.select([inner_line(ice), shaded], [foam[PALE], foam[DARK]], foam[DIM])
            frames = np.where(ice[:, None], shelf[:, None], frames)
        for frame, lap in enumerate(() if is_icy else LAPPING):
            ring = shaped(_widened(waterline, (lap + 0.8) * unit).plus(unit * 1.5, 0, 0, 0))
            frames[:, frame][surface & inner_line(~ring)] = water[LIGHT]
            frames[:, frame][surface & inner_line(~ring) & ~is_stone] = foam[DIM]
        _add_edges(
            sheet, "water", np.where(lip[:, None], frames, EMPTY), lip, has_twins=not variant
        )
    _add_open_water(sheet, "water", water, blocks=True)


def add_surf(sheet: TileSheet, name: str = "surf", water: str = "water") -> None:
    """It is painted over water, and hides the bank with wet sand and waves. It needs "sand"."""
    side, unit = sheet.side, sheet.unit
    sea, sand, foam = (sheet.shades[each] for each in (water, "sand", "foam"))
    for variant in range(EDGE_VARIANTS):
        edge = wavy(0, 0, 0, side, Stream(variant, name))
        wet, swell = blobs(edge, side), wavy(3, 2.2, 0, side, Stream(variant, name))
        frames = np.full((len(BLOB_MASKS), FRAMES, side, side), EMPTY)
        for frame, lap in enumerate(LAPPING):
            shown, wash = frames[:, frame], _widened(swell, lap * unit * 1.4)
            shown[wet] = sand[DIM]
            shown[blobs(wash, side)] = foam[PALE]
            shown[blobs(_widened(wash, (2.2 - lap * 0.7) * unit), side)] = sea[LIGHT]
            shown[blobs(_widened(swell, 5 * unit), side)] = sea[PALE]
            shown[blobs(_widened(swell, 8 * unit), side)] = EMPTY
        _add_edges(sheet, name, frames)
    sheet.add_to_terrain(name, SURROUNDED, np.full((side, side), EMPTY), 1.0)


def add_channel(sheet: TileSheet) -> Integers:
    """Halfway to deep water, whose colour streaks it. In a palette, only the streaks show.

    It gives the ever darker tiles of the sea's slope: (steps, variants).
    """
    side, own, deep = sheet.side, sheet.shades["channel"], sheet.shades["deep-water"]
    for variant in range(EDGE_VARIANTS):
        shapes, is_streak = _frayed(sheet, "channel", variant), _streaks(sheet, variant) < STREAKED
        is_streak = is_streak & blobs(Insets(*[9 * sheet.unit] * 4), side, ROUNDINGS[1])
        _add_edges(sheet, "channel", np.select([is_streak, shapes], [deep[BASE], own[BASE]], EMPTY))

    def add_middle(variant: int, cover: float, chance: float) -> int:
        tile = np.where(_streaks(sheet, variant) < cover, deep[BASE], own[BASE])
        return sheet.add_to_terrain("channel", SURROUNDED, tile, chance)

    for variant in range(STREAKED_VARIANTS):
        add_middle(variant, STREAKED, 1 / STREAKED_VARIANTS)
    variants = range(SLOPE_VARIANTS)
    return np.array([[add_middle(each, cover, 0) for each in variants] for cover in SLOPES])


def add_deep_water(sheet: TileSheet) -> None:
    """It is painted over water, which does the blocking. Its streaks thicken across a tile."""
    side, deep = sheet.side, sheet.shades["deep-water"]
    y, x = np.indices((side, side))
    is_border = (np.minimum(x, y) == 0) | (np.maximum(x, y) == side - 1)
    for variant in range(EDGE_VARIANTS):
        streaks, rounding = _streaks(sheet, variant), ROUNDINGS[variant + 1]
        bands = [
            blobs(Insets(*[inset * sheet.unit] * 4), side, rounding) & (streaks < cover)
            for inset, cover in DEEPENING
        ]
        shapes = np.where(
            is_border, blobs(Insets(*[side / 2 - 1] * 4), side), np.any(bands, axis=0)
        )
        _add_edges(sheet, "deep-water", np.where(shapes, deep[BASE], EMPTY))
    _add_open_water(sheet, "deep-water", deep, blocks=False)


def _streaks(sheet: TileSheet, variant: int) -> Floats:
    """Values of 0..1, evenly spread. The low ones lie in level lenses, which swell and merge."""
    y, x = (np.indices((sheet.side, sheet.side)) + 0.5) / sheet.unit
    stream, gaps = Stream(variant, "streaks"), np.full(y.shape, np.inf)
    for number, row in enumerate(range(1, USUAL_TILE + LENS_PITCH, LENS_PITCH)):
        middle = number % 2 * USUAL_TILE / 2 + variant * 5 + stream.between(-2, 2)
        across = (x - middle) % USUAL_TILE - USUAL_TILE / 2
        down = (y - row - 0.75) * LENS_SLIMNESS
        gaps = np.minimum(gaps, across * across + down * down + stream.between(0, 16))
    ranks = gaps.ravel().argsort(kind="stable").argsort(kind="stable")
    return ranks.reshape(gaps.shape) / gaps.size


def _frayed(sheet: TileSheet, name: str, variant: int) -> Flags:
    """Shapes whose edge breaks into streaks, as the bed would through ripples."""
    side = sheet.side
    edge = wavy(5, 2.2, 0, side, Stream(variant, name))
    streaks = np.array([0, 3, -1, 4, -3, 2, -2, 0])[np.arange(side) * 8 // side] * sheet.unit
    shapes = blobs(edge.plus(0, streaks, 0, streaks[::-1]), side, ROUNDINGS[variant + 1])
    outer, inner = (blobs(_widened(edge, each * sheet.unit), side) for each in (-5, 4))
    y, x = np.indices((side, side)) // sheet.unit
    is_dash = ((x + y * 3 + variant * 4) % 8 < 7) & (x % 15 > 0) & (y % 15 > 0)
    return np.select([is_dash & (y % 2 == 1), is_dash], [outer, inner], shapes)


def add_waves(sheet: TileSheet) -> list[Integers]:
    """Crests that span a few tiles. Each rises, breaks and sinks. It gives each one's tiles."""
    water, foam, unit, waves = sheet.shades["water"], sheet.shades["foam"], sheet.unit, []
    for number, size in enumerate(WAVE_SIZES):
        y, x = np.mgrid[: size[0] * sheet.side, : size[1] * sheet.side]
        stream = Stream(number, "wave")
        frames = np.full((FRAMES, *y.shape), EMPTY)
        for crest in range(size[0] + 1):
            middle = stream.between(0.35, 0.65) * x.shape[1]
            row = (crest + stream.between(0.3, 0.6)) / (size[0] + 1) * (len(y) - 3 * unit)
            scallop = np.abs((x // unit + crest * 3) % 10 - 4.5) // 2.4 * unit
            for frame, shown in enumerate(frames):
                rise = SWELLING[(frame + crest + number) % FRAMES]
                reach = np.abs(x - middle) / (x.shape[1] * 0.35 * rise)
                depth = (y - int(row) - scallop) // unit
                shown[(depth == 1) & (reach < 0.7)] = sheet.shades["deep-water"][DIM]
                shown[(depth == 0) & (reach < 1)] = water[PALE]
                shown[(depth == 0) & (reach < rise - 0.4)] = foam[PALE]
        waves.append(sheet.add_block("wave", frames))
    return waves


def _widened(insets: Insets, pixels: float) -> Insets:
    return insets.plus(pixels, pixels, pixels, pixels)


def _add_edges(
    sheet: TileSheet,
    name: str,
    tiles: Integers,
    blocks: Flags | None = None,
    has_twins: bool = False,
) -> None:
    for index, mask in enumerate(BLOB_MASKS[:-1]):
        boxes = () if blocks is None else boxes_over(blocks[index], 0.4)
        sheet.add_to_terrain(name, mask, tiles[index], 1.0, boxes)
        if has_twins:
            sheet.add_to_terrain(name, mask, tiles[index], 0)


def _add_open_water(sheet: TileSheet, name: str, shades: Integers, blocks: bool) -> None:
    side, boxes = sheet.side, sheet.whole if blocks else ()
    calm = np.full((side, side), shades[BASE])
    sheet.add_to_terrain(name, SURROUNDED, calm, CALM, boxes)
    if blocks:
        sheet.add_to_terrain(name, SURROUNDED, calm, 0)
    for variant in range(RIPPLED_VARIANTS):
        frames, stream = np.repeat(calm[None], FRAMES, 0), Stream(variant, "ripples")
        count = (1 + variant % 2) * sheet.unit
        for number in range(count):
            x = int((0.25 + (variant * 0.37 + number * 0.6) % 0.55) * side)
            y = 2 + int((number + stream.between(0, 0.6)) / count * (side - 5))
            for frame, shown in enumerate(frames):
                length = RIPPLE_LENGTHS[(frame + variant + number) % FRAMES] * (sheet.unit + 1) // 2
                left, right = x - length // 2, x - length // 2 + length
                shown[y + 1, left:right] = shades[PALE if variant < 7 else DIM]
                shown[y + 1, left + 2 : right - 2] = shades[DIM if variant < 7 else BASE]
                shown[y, left + 2 : right - 2] = shades[LIGHT if variant < 4 else PALE]
        chance = round((1 - CALM) / RIPPLED_VARIANTS, 3)
        sheet.add_to_terrain(name, SURROUNDED, frames, chance, boxes)
