"""Marks on the ground, which shrink with distance: blades, pebbles and facets."""

import numpy as np

from seedscape.basics.arrays import Floats, Integers, clamp, runs, smoothstep
from seedscape.basics.noise import lattice
from seedscape.media.pixels.backdrops.board import Board
from seedscape.media.pixels.backdrops.sight import Sight
from seedscape.media.pixels.dabs import STEPS, steps
from seedscape.media.pixels.ramps import Material

BLADE, PEBBLE, FACET = 0.3, 0.13, 2.4  # metres


def paint_grass(board: Board, x: Integers, y: Integers, depth: Floats, lushness: Floats) -> None:
    """Each blade carries its foot's colour upward, which frays every edge in the meadow."""
    tall = BLADE * board.sight.focal / depth
    chosen = np.flatnonzero((lattice(1, x, y) * (tall + 3) < 1.1 + lushness) & (tall > 1.2))
    x, y, depth, lushness = x[chosen], y[chosen], depth[chosen], lushness[chosen]
    lengths = np.ceil(tall[chosen] * (0.35 + lattice(2, x, y) * (0.6 + lushness))).astype(np.intp)
    blade, up = runs(np.maximum(lengths, 1))
    lean = (lattice(3, x, y) - 0.42)[blade] * up * up / np.maximum(lengths[blade], 1)
    shade, luck = board.shade[y, x], lattice(4, x, y) + lushness * 0.5
    change = (luck > 0.92).astype(int) - (luck < 0.02)
    shade = shade // STEPS * STEPS + (shade % STEPS + change).clip(0, STEPS - 1)
    board.draw(
        x[blade] + np.rint(lean).astype(np.intp), y[blade] - up, depth[blade] - 0.05, shade[blade]
    )


def paint_gravel(
    board: Board, x: Integers, y: Integers, depth: Floats, light: Floats, drifts: Floats
) -> None:
    """Mostly small stones and a few large, in drifts, each with a lit top and a dark foot."""
    sight, look = board.sight, board.sight.site.recipe.ground
    size = lattice(5, x, y)
    usual = PEBBLE * sight.focal / depth
    density = 0.05 + smoothstep(-0.3, 0.4, drifts) * 0.3
    chosen = np.flatnonzero(
        (lattice(6, x, y) * (usual * usual * 0.6 + 3) < density * 1.5) & (usual > 0.45)
    )
    x, y, depth, light = x[chosen], y[chosen], depth[chosen], light[chosen]
    radius = np.maximum(usual * (0.4 + size * size * size * size * 1.3), 1.0)[chosen]
    reach = np.ceil(radius).astype(np.intp)
    stone, place = runs((reach * 2 + 1) * (reach + 2))
    down, right = np.divmod(place, reach[stone] * 2 + 1)
    down, right = down - reach[stone], right - reach[stone]
    across = (right + 0.5) / radius[stone]
    below = down / (radius * (0.5 + lattice(7, x, y) * 0.25))[stone] + 0.4
    is_stone = across * across + below * below < 1.05
    is_foot = (
        ~is_stone
        & (below > 0)
        & ((across - 0.25) * (across - 0.25) + (below - 0.6) * (below - 0.6) < 1.0)
    )
    tone = light[stone] + np.where(
        is_stone,
        (lattice(8, x, y)[stone] - 0.4) * 0.3 - clamp(below + across * 0.5, -1, 1) * 0.15,
        -0.26,
    )
    kind = (lattice(9, x, y) * 1.3 > 1)[stone] & is_stone
    first = board.paints.banded(
        [Material(look.gravel), Material(look.rock)], kind, board.band(depth)[stone]
    )
    shown = is_stone | (is_foot & (radius[stone] > 1.3))
    board.draw(
        (x[stone] + right)[shown],
        (y[stone] + down)[shown],
        (depth[stone] * (0.96 - is_stone * 0.02))[shown],
        (first + steps(tone))[shown],
    )


def rock_facets(sight: Sight, x: Integers, y: Integers, depth: Floats) -> Floats:
    """Changes of light that break a cliff into flat blocks with dark joints."""
    # Blocks are laid out on the picture, in sizes that double, so that they never smear.
    size = np.maximum(np.ldexp(1.0, np.frexp(FACET * sight.focal / depth)[1] - 1), 4)
    count = np.maximum(np.rint(sight.width / size), 1).astype(np.intp)
    across, down = (x + 0.5) * count / sight.width, y / size * 0.8
    best, second, light = np.full((3, len(x)), 9.0)
    for right, below in np.ndindex(3, 3):
        column, row = across.astype(np.intp) + right - 1, down.astype(np.intp) + below - 1
        east, south, luck = (lattice(salt, column % count, row) for salt in (10, 11, 12))
        east, south = across - column - east, down - row - south
        gap = np.abs(east + south * 0.2) + np.abs(south - east * 0.2)
        light = np.where(gap < best, (luck - 0.5) * 0.26 - (east + south) * 0.13, light)
        best, second = np.minimum(best, gap), np.minimum(second, np.maximum(best, gap))
    return light - ((second - best) * size < 1.1) * (light < 0.03) * 0.2
