"""Fungi: a dome on each stalk, or shelves up a dead trunk. Lengths are in plant heights."""

import numpy as np

from seedscape.basics.arrays import (
    GOLDEN_ANGLE,
    UP,
    Floats,
    blend,
    heading,
    interpolate,
    midpoints,
    sine,
    unit,
)
from seedscape.basics.chance import Stream
from seedscape.basics.curves import fractions_along
from seedscape.basics.rows import joined
from seedscape.growth.assets.parts import LIMB_POINTS, NO_BEADS, Beads, Limbs, ranks
from seedscape.growth.assets.shells import (
    COLUMNS,
    DEGREES,
    RIDGES,
    ROW,
    ROWS,
    Shells,
    lathed,
    profile,
    shells_of,
    swept,
)
from seedscape.growth.plants.colouring import Palette
from seedscape.recipes.flower import Flower

MOST_CAPS = 12
# From the stalk along the gills to the rim, and over the top. Heights are in depths of the cap.
DOME = profile(
    (0.25, 0), (0.1, 0.6), (0, 0.96), (0.12, 1), (0.42, 0.9),
    (0.7, 0.7), (0.88, 0.46), (0.97, 0.22), (1, 0)
)  # fmt: skip
SHELF = profile(
    (-0.7, 0), (-0.2, 0.7), (0, 0.97), (0.2, 1), (0.42, 0.9),
    (0.55, 0.74), (0.7, 0.55), (0.85, 0.3), (1, 0)
)  # fmt: skip
GILL_ROWS, RIM_ROWS = 5, 8  # the rows below these have the stalk's colour: of a dome, of a shelf
STALK_GIRTHS = profile((0, 1.35), (0, 1.25), (0, 0.98), (0, 0.9), (0, 0.85))[1]
BUTTON_WIDTH, BUTTON_DEPTH = 0.55, 1.7  # of a young cap, beside an open one
SPOT_SIZE, SPOT_ROWS = 0.11, (7.5, 15)
GILL_TONE, BAND_TONE, SHELF_WAVES, SHELF_WAVINESS = 0.07, 0.12, 5, 0.07
SHELF_LEVELS, SHELF_ARC, SHELF_SIZES = (0.14, 0.8), 75, (1.05, 0.6)  # foot to top; degrees each way
TRUNK_COLOUR, BROKEN_TOP, BARK_TONE = "#6b5340", 0.13, 0.1


def caps(flower: Flower, stalks: Limbs, palette: Palette) -> tuple[Shells, Beads]:
    """They take the stalks' place."""
    points, chance = stalks.points[:MOST_CAPS], Stream(flower.seed, "caps")
    spines = interpolate(fractions_along(ROWS), fractions_along(LIMB_POINTS), points.swapaxes(0, 1))
    grow = _domes if flower.cap.shape == "dome" else _shelves
    return grow(flower, spines.swapaxes(0, 1), palette, chance)


def _domes(
    flower: Flower, spines: Floats, palette: Palette, chance: Stream
) -> tuple[Shells, Beads]:
    design, count = flower.cap, len(spines)
    top, pale = palette.add(design.colour), palette.add(design.stalk_colour)
    # A shorter one is younger, and its cap is still a button.
    tallness = spines[:, -1, 1] / spines[:, -1, 1].max()
    opening = (tallness * flower.age)[:, None]
    radius = design.size / 2 * np.sqrt(tallness)[:, None] * blend(BUTTON_WIDTH, 1, opening)
    depth = radius * 2 * design.depth * blend(BUTTON_DEPTH, 1, opening)
    girths = flower.stems.girth / 2 * np.sqrt(tallness)[:, None, None] * STALK_GIRTHS[:, None]
    stalks = swept(spines, np.tile(UP, (count, 1, 1)), girths * np.ones(COLUMNS))
    axes = unit(spines[:, -1] - spines[:, -3] + UP * 0.1)
    feet = spines[:, -1] - axes * depth * 0.35
    domes = lathed(feet, axes, DOME[0] * depth, (DOME[1] * radius)[..., None] * np.ones(COLUMNS))
    is_gill = ROW < GILL_ROWS
    tone = np.where(is_gill, RIDGES * GILL_TONE - 0.1, DOME[0][:, None] * 0.12 - 0.06)
    shells = (
        shells_of(stalks, pale, 0.08 - ROW / ROWS * 0.14),
        shells_of(domes, np.where(is_gill, pale, top), tone),
    )

    cap, spot = np.divmod(np.arange(count * design.spots), max(design.spots, 1))
    row = blend(SPOT_ROWS[1], SPOT_ROWS[0], np.sqrt(midpoints(design.spots)))[spot].astype(np.intp)
    column = ((spot * GOLDEN_ANGLE + cap * 50 + chance.state % 360) % 360 / 15).astype(np.intp)
    at, size = domes[cap, row, column], radius[cap, 0] * SPOT_SIZE * (0.7 + 0.6 * ranks(len(cap)))
    outward = unit(at - feet[cap] + axes[cap] * radius[cap])
    spots = Beads(at, outward, size, size * 0.45, np.full(len(cap), pale), ranks(len(cap)))
    return joined(shells), spots


def _shelves(
    flower: Flower, spines: Floats, palette: Palette, chance: Stream
) -> tuple[Shells, Beads]:
    design, radius = flower.cap, flower.stems.girth / 2
    top, pale, wood = (
        palette.add(each) for each in (design.colour, design.stalk_colour, TRUNK_COLOUR)
    )
    girths = radius * STALK_GIRTHS[:, None] * (1 + RIDGES * 0.04)
    girths[-1] = 0  # Its top is broken, and hollow.
    trunks = swept(spines, np.tile(UP, (len(spines), 1, 1)), girths[None])
    splinters = chance.uniform(len(spines), COLUMNS) * BROKEN_TOP
    splinters[:, -1] = splinters[:, 0]
    trunks[:, -3:-1, :, 1] += splinters[:, None]
    trunks[:, -1, :, 1] -= BROKEN_TOP

    level = midpoints(design.count)
    trunk, (turn, lift) = np.arange(design.count) % len(spines), chance.signed(2, design.count)
    side = np.where(np.arange(design.count) % 2, 1, -1) * (0.62 + 0.38 * turn)
    row = (blend(*SHELF_LEVELS, level + lift * 0.03) * (ROWS - 1)).astype(np.intp)
    feet = spines[trunk, row] + heading(90 + side * SHELF_ARC, 90.0) * radius * 0.95
    size = (design.size / 2 * blend(*SHELF_SIZES, level) * blend(BUTTON_WIDTH, 1, flower.age))[
        :, None
    ]
    waves = 1 + SHELF_WAVINESS * sine(DEGREES * SHELF_WAVES + turn[:, None, None] * 180)
    axes = np.tile(UP, (design.count, 1))
    shelves = lathed(
        feet, axes, SHELF[0] * size * design.depth * 1.2, (SHELF[1] * size)[..., None] * waves
    )
    bands = np.where(ROW < RIM_ROWS, 0.05, np.where(ROW % 3 == 0, -BAND_TONE * 1.5, BAND_TONE / 2))
    parts = (
        shells_of(trunks, wood, RIDGES * BARK_TONE),
        shells_of(shelves, np.where(ROW < RIM_ROWS, pale, top), bands),
    )
    return joined(parts), NO_BEADS
