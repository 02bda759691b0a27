"""Tiles, thatch, planks and stone as one grey texture, which vertex colours tint.

Each finish has a strip of it, so a whole building is one draw call. The texture repeats along U by
itself. Up V a strip holds a few periods, and a panel is shifted by whole periods to fit in it.
Patterns are brightness, from 0 to 1, and lengths are metres.
"""

from collections.abc import Callable
from functools import cache
from typing import NamedTuple

import numpy as np

from seedscape.basics.arrays import Floats, Integers, blend, midpoints, smoothstep
from seedscape.basics.colour import decode, to_bytes
from seedscape.basics.noise import lattice
from seedscape.formats.scene import Texture
from seedscape.growth.assets.panels import UNITS, Finish

WIDTH, PERIOD, PERIODS, PIXELS_PER_METRE = 3.0, 1.5, 3, 64
MARGIN = 0.15  # at each end of a strip, so that mipmaps do not take in the next
STRIP = PERIOD * PERIODS
TALLEST_PANEL = STRIP - PERIOD - 2 * MARGIN
GREYS = 48  # With few, its file is small.
U = midpoints(int(WIDTH * PIXELS_PER_METRE))[None] * WIDTH
V = midpoints(int(PERIOD * PIXELS_PER_METRE))[:, None] * PERIOD


class Units(NamedTuple):
    """Where each texel lies in its stone, tile or plank."""

    along: Floats  # 0..1
    up: Floats
    to_end: Floats  # metres to the nearer one
    to_bed: Floats  # and to its top or bottom
    draw: Floats  # its own number, in 0..1


def _units(finish: Finish, stagger: float = 0.5, waver: float = 0.0) -> Units:
    long, high = UNITS[finish]
    course, up = np.divmod((V + _noise(1, 12, 3) * waver) % PERIOD / high, 1)
    shift = stagger * (course + lattice(2, course.astype(np.intp)) * 0.6)
    unit, along = np.divmod(((U + _noise(3, 6, 9) * waver) / long + shift) % (WIDTH / long), 1)
    to_end, to_bed = np.minimum(along, 1 - along) * long, np.minimum(up, 1 - up) * high
    return Units(
        along, up, to_end, to_bed, lattice(4, unit.astype(np.intp), course.astype(np.intp))
    )


def _noise(state: int, across: int, up: int) -> Floats:
    """Value noise in -1..1 that tiles, with so many cells each way."""
    (column, x), (row, y) = np.divmod(U / WIDTH * across, 1), np.divmod(V / PERIOD * up, 1)
    corners = [
        [
            lattice(
                state, (column + right).astype(np.intp) % across, (row + above).astype(np.intp) % up
            )
            for right in (0, 1)
        ]
        for above in (0, 1)
    ]
    lower, upper = (blend(left, right, smoothstep(0, 1, x)) for left, right in corners)
    return blend(lower, upper, smoothstep(0, 1, y)) * 2 - 1


def _line(distance: Floats, half_width: float) -> Floats:
    return smoothstep(half_width * 1.6, half_width * 0.4, distance)


def _plain() -> Floats:
    return np.ones_like(U * V)


def _plaster() -> Floats:
    return 0.975 + 0.013 * _noise(5, 7, 4) + 0.012 * _noise(6, 22, 13)


def _planks() -> Floats:
    plank = _units(Finish.PLANKS, 0.37)
    joints = np.maximum(_line(plank.to_bed, 0.014), _line(plank.to_end, 0.01))
    return (0.85 + 0.11 * plank.draw + 0.04 * _noise(7, 4, 40)) * (1 - 0.36 * joints)


def _boards() -> Floats:
    board = _units(Finish.BOARDS, 0)
    return (0.83 + 0.13 * board.draw + 0.04 * _noise(8, 80, 2)) * (
        1 - 0.4 * _line(board.to_end, 0.016)
    )


def _logs() -> Floats:
    log = _units(Finish.LOGS, 0, 0.008)
    girth = np.sqrt(4 * log.up * (1 - log.up))
    return (0.42 + 0.44 * girth + 0.12 * log.up) * (
        0.92 + 0.08 * log.draw + 0.05 * _noise(9, 5, 36)
    )


def _masonry(finish: Finish, joint: float, waver: float) -> Floats:
    stone = _units(finish, waver=waver)
    face = 0.8 + 0.15 * stone.draw + 0.04 * stone.up + 0.025 * _noise(10, 20, 12)
    return blend(face, 0.62, np.maximum(_line(stone.to_end, joint), _line(stone.to_bed, joint)))


def _brick() -> Floats:
    brick = _units(Finish.BRICK)
    mortar = np.maximum(_line(brick.to_end, 0.009), _line(brick.to_bed, 0.009))
    return blend(0.72 + 0.2 * brick.draw, 1.0, mortar)


def _tiles() -> Floats:
    tile = _units(Finish.TILES, 0)
    barrel = np.sqrt(4 * tile.along * (1 - tile.along))
    lap = smoothstep(0.8, 0.97, tile.up + (barrel - 1) * -0.12 - 0.03)
    return (0.36 + 0.64 * barrel) * (0.87 + 0.13 * tile.draw) * (1 - 0.24 * lap)


def _slates() -> Floats:
    slate = _units(Finish.SLATES)
    lap = smoothstep(0.7, 0.95, slate.up + (slate.draw - 0.5) * 0.1)
    return (0.82 + 0.18 * slate.draw) * (1 - 0.32 * np.maximum(lap, _line(slate.to_end, 0.012)))


def _thatch() -> Floats:
    """Each course hangs raggedly over the next, and shades it."""
    up = (V / UNITS[Finish.THATCH][1] + 0.09 * _noise(11, 44, 2) + 0.07 * _noise(12, 7, 2)) % 1
    straws = 0.07 * _noise(13, 90, 4) + 0.05 * _noise(14, 26, 2)
    return (0.91 + straws) * (1 - 0.1 * up - 0.2 * smoothstep(0.68, 1, up))


def _turf() -> Floats:
    tufts = smoothstep(0.15, 0.6, _noise(15, 40, 12) * 0.6 + _noise(16, 11, 6) * 0.6)
    return 0.89 + 0.06 * _noise(17, 5, 3) + 0.05 * _noise(18, 64, 16) - 0.17 * tufts


def _cloth() -> Floats:
    cloth = _units(Finish.CLOTH, 0)
    return 0.97 + 0.03 * cloth.draw - 0.13 * _line(cloth.to_end, 0.015)


def _lattice() -> Floats:
    hole = _units(Finish.LATTICE, 0)
    return 1 - 0.72 * smoothstep(0.06, 0.08, hole.to_end + hole.to_bed)


PATTERNS: dict[Finish, Callable[[], Floats]] = {
    Finish.PLAIN: _plain,
    Finish.PLASTER: _plaster,
    Finish.PLANKS: _planks,
    Finish.BOARDS: _boards,
    Finish.LOGS: _logs,
    Finish.STONE: lambda: _masonry(Finish.STONE, 0.016, 0.025),
    Finish.BRICK: _brick,
    Finish.TILES: _tiles,
    Finish.SLATES: _slates,
    Finish.THATCH: _thatch,
    Finish.TURF: _turf,
    Finish.CLOTH: _cloth,
    Finish.PAVING: lambda: _masonry(Finish.PAVING, 0.018, 0.04),
    Finish.LATTICE: _lattice,
}


class FinishAtlas(NamedTuple):
    texture: Texture
    means: Floats  # of each finish, in linear light


@cache
def finish_atlas() -> FinishAtlas:
    tiles = np.rint(np.stack([PATTERNS[each]() for each in Finish]).clip(0, 1) * GREYS) / GREYS
    # V runs down a picture, so the patterns are upside down in it.
    grey = to_bytes(np.tile(tiles, (1, PERIODS, 1))).reshape(-1, U.size, 1)
    return FinishAtlas(
        Texture("finishes", grey.repeat(3, 2), repeats=True), decode(tiles).mean((1, 2))
    )


def atlas_uv(uv: Floats, finish: Integers) -> Floats:
    """From panels' own (panels, 4, 2). The pattern is stretched on one too tall for its strip."""
    u, v = uv[..., 0], uv[..., 1]
    lowest = v.min(1, keepdims=True)
    start, rise = (lowest - MARGIN) % PERIOD + MARGIN, v - lowest
    rise *= np.minimum((STRIP - MARGIN - start) / (rise.max(1, keepdims=True) + 1e-9), 1)
    return np.stack([u / WIDTH, ((start + rise) / STRIP + finish[:, None]) / len(Finish)], 2)
