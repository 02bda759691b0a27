"""The banded sky and its clouds."""

import numpy as np

from seedscape.basics.arrays import Bytes, blend, even_steps
from seedscape.basics.chance import Stream
from seedscape.basics.colour import srgb, to_bytes
from seedscape.basics.curves import shares_along
from seedscape.basics.looks import HOURS
from seedscape.media.pixels.backdrops.board import Board
from seedscape.media.pixels.dabs import STEPS
from seedscape.media.pixels.palettes import fit_gradient

SKY_BANDS, PUFFS = 12, 44
# In a palette, one colour gives way to the next over this many bands, in an ordered dither.
HANDOVER, DITHER = 1.5, np.array([[0, 4, 1, 5], [6, 2, 7, 3], [1, 5, 0, 4], [7, 3, 6, 2]]) // 2 / 4


def paint_sky(board: Board) -> Bytes:
    """Gives the colours of its bands, from the horizon up."""
    sight = board.sight
    light = HOURS[board.paints.hour]
    low, middle, high = map(srgb, (light.horizon, light.middle, light.zenith))
    shaded, lit = srgb(light.cloud_shade), srgb(light.cloud_light)
    shares = shares_along(SKY_BANDS)[:, None] * 2
    ramp = np.where(shares < 1, blend(low, middle, shares), blend(middle, high, shares - 1))
    y, x = np.indices(board.shade.shape, sparse=True)
    rise = np.maximum(sight.horizon - y, 0) / (sight.focal * 0.46) * SKY_BANDS
    # Two rows of checker hand one band over to the next.
    checker = (x + y) % 2 * SKY_BANDS * 2.5 / (sight.focal * 0.46)
    colours = to_bytes(ramp)
    if board.paints.palette is not None:
        colours = fit_gradient(colours, board.paints.palette)
        checker = (DITHER[y % 4, x % 4] - 0.4) * HANDOVER
    bands = (rise + checker).clip(0, SKY_BANDS - 1).astype(np.int32)
    board.shade[:] = board.paints.add(colours.repeat(STEPS, 0)) + bands * STEPS

    chance = Stream(sight.site.recipe.seed, "clouds")
    cloud = blend(shaded, lit, shares_along(STEPS)[:, None])
    count = max(
        round(sight.width / sight.focal * (9 if board.paints.hour == "overcast" else 5.5)), 1
    )
    columns = (np.argsort(chance.shares(count), kind="stable") + chance.shares(count)) / count
    # Far clouds are low, small and pale, and are painted first.
    for column, nearness in zip(columns.tolist(), even_steps(count).tolist(), strict=True):
        first = board.paints.add(to_bytes(blend(low, cloud, 0.7 if nearness < 0.4 else 1)))
        base = sight.horizon - sight.focal * (0.1 + nearness * 0.25)
        size = sight.focal * (0.06 + nearness * nearness * 0.115) * chance.between(0.7, 1.25)
        _paint_cloud(board, column * sight.width, base, size, first, chance)
    return colours


def _paint_cloud(
    board: Board, column: float, base: float, size: float, first: int, chance: Stream
) -> None:
    """Round puffs heaped on a flat base; the lower stand in front, each lit from the upper left."""
    y, x = np.mgrid[-int(size * 1.3) - 1 : 1, -int(size * 1.5) : int(size * 1.5) + 1]
    step, peak = np.full(x.shape, -1), chance.between(-0.35, 0.35)
    # A long low bank ties the puffs together.
    step[np.abs(x / size) / 1.45 - y / size / 0.2 < 1] = 2
    for index, (across, luck) in enumerate(chance.shares(PUFFS, 2).tolist()):
        up = (1 - index / PUFFS) * (1 - index / PUFFS)
        aside = blend(across * 2 - 1, peak + across * 0.4 - 0.2, up)
        radius = (0.07 + luck * luck * 0.19) * (1.2 - abs(aside) * 0.65)
        east = (x / size - aside) / radius / 1.3
        north = (-y / size - up * 0.52 - radius * 0.3) / radius
        out = east * east + north * north
        shine = (east + 0.3) * (east + 0.3) + (north - 0.4) * (north - 0.4)
        light = (
            3.3
            + (shine < 1.0) * 1.6
            + min(up * 9 + luck * 0.8 - 1.1, 0.6)
            + np.minimum(north + 0.1, 0) * 1.6
        )
        step = np.where(out < 1, light.astype(int).clip(1, STEPS - 1), step)
    x, y = x + round(column), y + round(base)
    x = x % board.sight.width if board.sight.tiles else x
    shown = (step >= 0) & (x >= 0) & (x < board.sight.width) & (y >= 0) & (y < board.sight.height)
    board.shade[y[shown], x[shown]] = first + step[shown]
