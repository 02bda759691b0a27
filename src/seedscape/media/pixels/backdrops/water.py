"""Water: the rest of the picture mirrored and broken by ripples, with cycling glints and foam."""

import numpy as np

from seedscape.basics.arrays import Floats, Integers, blend, clamp, sine
from seedscape.basics.colour import mixed, to_bytes
from seedscape.basics.looks import WATER
from seedscape.basics.noise import lattice
from seedscape.basics.raster import frontmost
from seedscape.media.pixels.backdrops.board import Board, Paints
from seedscape.media.pixels.backdrops.land import Land
from seedscape.media.pixels.canvas import EMPTY
from seedscape.media.pixels.dabs import STEPS, steps
from seedscape.media.pixels.ramps import Material

DEEP, SHALLOW, FALLING = Material(WATER.deep), Material(WATER.shallow), Material(WATER.churned)
# A ramp goes lighter than its own colour, so foam's starts short of white.
FOAM = Material(mixed(WATER.foam, WATER.churned, 0.33))
# Which step each step is mirrored as: the lights are dimmed, and near shades become one.
DIMMED = [1, 1, 2, 2, 4, 4]
TINT = 0.44
# A palette has no faint blues, and would answer them with greys.
VIVID, VIVID_TINT = Material("#2f8ff0"), 0.62


def mirror_of(whole: Board) -> Integers:
    """The shade that still water would mirror at each pixel."""
    sight, (height, width) = whole.sight, whole.shade.shape
    y, x = np.nonzero(whole.is_water)
    levels = sight.view.eye[1] - (y + 0.5 - sight.horizon) * whole.depth[y, x] / sight.focal
    level = float(np.sort(levels)[len(levels) // 2]) if len(levels) else 0.0
    y, x = np.nonzero(~whole.is_water)
    depth = np.minimum(whole.depth[y, x].astype(float), 1e6)
    waterline = sight.row(level, depth)
    row = np.floor(2 * waterline - y - 0.5).astype(np.intp)
    kept = np.flatnonzero((row >= waterline - 1) & (row >= 0) & (row < height))
    kept = kept[depth[kept] > whole.depth[row[kept], x[kept]] * 0.9]
    kept = kept[frontmost(row[kept] * width + x[kept], -depth[kept], whole.shade.size)]
    mirror = np.full(whole.shade.shape, EMPTY)
    mirror[row[kept], x[kept]] = whole.shade[y[kept], x[kept]]
    # What the eye cannot see has no mirror image: the gap takes the image above it, or the sky.
    above = np.maximum.accumulate(np.arange(height)[:, None] * (mirror != EMPTY), 0)
    return np.maximum(np.take_along_axis(mirror, above, 0), 0)


def mirrored_ramps(paints: Paints) -> int:
    """Adds every ramp again as water mirrors it. Gives what to add to a shade to mirror it."""
    water, tint = (DEEP, TINT) if paints.palette is None else (VIVID, VIVID_TINT)
    deep = paints.ramp(water, 0.0)[2] / 255
    return paints.add(to_bytes(blend(np.array(paints.ramps)[:, DIMMED] / 255, deep, tint)))


def water_frames(board: Board, land: Land, mirror: Integers, frames: int) -> Integers:
    """The board's shades, at each moment of the loop."""
    sight, shades = board.sight, np.repeat(board.shade[None], frames, 0)
    y, x = np.nonzero(board.is_water)
    depth = board.depth[y, x].astype(float)
    zoom, band = sight.focal / depth, board.band(depth)
    shallow, falling, foam = (
        board.paints.banded([each], 0, band) for each in (SHALLOW, FALLING, FOAM)
    )
    flow = sight.site.waters.flow
    water, broken, grain = (
        sight.read(field, x + 0.5, depth)
        for field in (sight.site.depth, flow[..., 2], land.grain(1.6))
    )
    # A fall belongs to its own layer, and is not seen again on the aprons behind.
    broken = broken * (depth > board.near * 0.95)
    is_past_edge = ~sight.site.holds(sight.places(x + 0.5, depth))
    water = np.where(is_past_edge & (water <= 0), 9, water)

    # Each row is cut into dashes, longer toward the viewer, and each dash has its own luck.
    nearness = clamp((y - sight.horizon) / (sight.height - sight.horizon + 1e-9))
    row = (y / (1 + sight.height // 720)).astype(np.intp)
    count = np.maximum(np.rint(sight.width / (sight.focal * (0.014 + nearness * 0.06))), 1).astype(
        np.intp
    )
    along = (x + 0.5) * count / sight.width + lattice(1, row)
    dash = along.astype(np.intp) % count
    luck, start, inside = lattice(2, dash, row), lattice(3, dash, row), np.abs(along % 1 - 0.5) * 2
    streak = (x + 0.5) // np.maximum(np.rint(zoom * 0.09), 1)
    fall_luck, fall_start = lattice(4, streak), lattice(5, streak)
    sheets = lattice(6, (streak + fall_start * 3) // 6) * 0.38
    for frame, picture in enumerate(shades):
        moment = frame / frames
        wave = sine((start + moment) * 360)
        sway = np.rint(sine(row * 67.0 + moment * 360) * (0.7 + nearness * 2.2) * sight.focal / 420)
        jump = np.rint((luck - 0.5 + wave * 0.15) * (2 + nearness * 9) * sight.focal / 420)
        shade = mirror[
            (y + jump.astype(np.intp)).clip(0, sight.height - 1),
            (x + sway.astype(np.intp)) % sight.width,
        ]

        is_shallow = water + (luck - 0.5) * 0.14 + grain * 0.1 < 0.2
        shade = np.where(is_shallow, shallow + 2 + (water + grain * 0.08 < 0.09), shade)
        is_glint = (luck + grain * 0.16 > 0.975) & (inside < 0.45 + wave * 0.5)
        shade = np.where(is_glint, foam + 1 + (wave > 0.5) + 2 * (wave > 0.93), shade)
        shade = np.where((water * zoom < 0.45 + wave * 0.2) & (grain > -0.15), foam + 3, shade)

        drop = (y / (zoom * (2.2 + fall_luck * 3)) + fall_start - moment) % 1
        white: Floats = np.where(
            broken > 0.6,
            0.1 + fall_luck * 0.25 + sheets + drop * 0.4,
            broken * 1.1 + (1 - inside) * 0.25 + wave * 0.12 + grain * 0.5,
        )
        shade = np.where(broken > 0.6, falling + 3 + (white > 0.33), shade)
        picture[y, x] = np.where(
            (broken > 0.05) & (white > 0.45), foam + np.maximum(steps(white), STEPS - 4), shade
        )
    return shades
