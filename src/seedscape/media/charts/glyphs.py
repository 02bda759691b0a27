"""The sea chart's little drawn mountains, hills, woods and dunes, placed by dart throwing."""

from functools import cache

import numpy as np
from scipy.ndimage import minimum_filter

from seedscape.basics.arrays import Flags, Floats, blend
from seedscape.basics.chance import Stream
from seedscape.basics.noise import fractal
from seedscape.growth.land.grids import blurred, softened
from seedscape.growth.worlds.travel import spaced
from seedscape.media.charts.drawing import Fill, Stamps, Stroke, Symbol, stamps
from seedscape.media.charts.engraving import SEPIA
from seedscape.media.charts.projection import Projection
from seedscape.media.charts.signs import sign
from seedscape.recipes.goods import BIOMES

CANDIDATES_PER_UNIT = 0.05
# Hills and peaks are drawn above these quantiles of the land, and these fractions of the relief.
HILL_QUANTILE, PEAK_QUANTILE, LOWEST_HILL, LOWEST_PEAK = 0.74, 0.87, 0.1, 0.18
RIDGE_WIDTH = 14  # the sheet's units; a peak stands above the ground that is this near
# A peak's half-width grows with its height, and with how far it stands above that ground.
PEAK_SIZE, PEAK_GROWTH, HIGHEST_GROWN, RIDGE_GROWTH, PEAK_ROOM = 4.4, 6.5, 0.7, 4, 1.05
KNOT_WIDTH, KNOT_STRENGTH = 46, 0.9
PEAKS, HATCHES = 8, 7  # drawings of a peak, and strokes on each one's shaded side
LIT, SHADED = "#f6ebcd", "#c9ad7c"
WOOD_WIDTH = 60
# By the name of its drawing: its half-width, the room round it in half-widths, the biomes that it
# stands on, and the least that the noise of woods must be there.
COVER = {
    "fir": (2.7, 1.45, ("taiga",), -0.12),
    "tree": (2.8, 1.5, ("forest",), -0.1),
    "palm": (3.0, 1.7, ("jungle",), -0.14),
    "dune": (5.0, 4.4, ("desert",), 0.02),
    "tuft": (2.5, 9.0, ("grassland", "savanna", "tundra"), 0.0),
}
HILL_SIZE, HILL_ROOM = 5.2, 2.7


def glyphs(projection: Projection, taken: Flags) -> Stamps:
    """They keep clear of the coast, and of what is `taken`."""
    world, (rows, columns) = projection.world, projection.land.shape
    chance, count = Stream(world.recipe.seed, "glyphs"), int(rows * columns * CANDIDATES_PER_UNIT)
    x, y = chance.integers(columns, count), chance.integers(rows, count)
    clear = minimum_filter(projection.land & ~taken, 3)
    x, y = x[clear[y, x]], y[clear[y, x]]

    height = projection.at(world.height, np.arange(0, columns, 2), np.arange(0, rows, 2)[:, None])
    height = blurred(np.pad(np.maximum(height / world.relief, 0), ((0, 1), (0, 1)), "edge"), 3)
    ridges = (height - softened(height, RIDGE_WIDTH / 2 * projection.enlargement**0.7))[
        y // 2, x // 2
    ]
    ridge = ridges / (np.abs(ridges).sum() / max(len(ridges), 1) * 3 + 1e-9)
    # A broad range is broken into knots and passes, or it would be wallpaper.
    ridge += fractal(projection.seed, "knots", x / KNOT_WIDTH, y / KNOT_WIDTH, 2) * KNOT_STRENGTH
    rise, ashore = height[y // 2, x // 2], world.height[::4, ::4][projection.dry[::4, ::4]]
    hills, peaks = np.quantile(np.append(ashore, 0) / world.relief, [HILL_QUANTILE, PEAK_QUANTILE])
    is_peak = (rise > max(peaks, LOWEST_PEAK)) & (ridge > 0)
    is_hill = (rise > max(hills, LOWEST_HILL)) & (ridge > 0.35)

    biome = projection.at(world.biome, x, y)
    woods = fractal(world.recipe.seed, "woods", x / WOOD_WIDTH, y / WOOD_WIDTH, 2)
    rules = [is_peak, is_hill]
    for _, _, biomes, least in COVER.values():
        rules.append(np.isin(biome, [BIOMES.index(each) for each in biomes]) & (woods > least))
    peak_size = PEAK_SIZE + np.minimum(rise, HIGHEST_GROWN) * PEAK_GROWTH
    peak_size += ridge.clip(0, 1) * RIDGE_GROWTH
    which = np.select(
        rules, [chance.integers(PEAKS, len(x)), *range(PEAKS, PEAKS + 1 + len(COVER))], -1
    )
    size = np.select(rules, [peak_size, HILL_SIZE, *(each[0] for each in COVER.values())], 1.0)
    size *= blend(0.86, 1.14, chance.uniform(len(x))) * projection.growth
    room = size * np.select(rules, [PEAK_ROOM, HILL_ROOM, *(each[1] for each in COVER.values())])

    fits = which >= 0
    for east, up in ((-0.8, 0), (0.8, 0), (0, 1.2), (0, 0.6), (-0.45, 0.5), (0.45, 0.5)):
        across, down = (x + east * size).astype(int), (y - up * size).astype(int)
        fits &= clear[down.clip(0, rows - 1), across.clip(0, columns - 1)]
    # Peaks first, and the sparsest cover last, so that it only fills what is left.
    fit = np.flatnonzero(fits)
    fit = fit[np.lexsort((-size[fit].round() * is_peak[fit], np.maximum(which[fit], PEAKS - 1)))]
    middles = np.stack([x, (y - size * 0.4).clip(0).astype(int)], 1)
    kept = fit[spaced((rows, columns), middles[fit], room[fit], 0, 0, False)]
    kept = kept[np.argsort(y[kept], kind="stable")]
    symbols = [*map(_peak, range(PEAKS)), *(sign(name, SEPIA, LIT) for name in ("hill", *COVER))]
    return stamps(symbols, which[kept], np.stack([x[kept], y[kept]], 1), size[kept])


@cache
def _peak(number: int) -> Symbol:
    """It stands on its origin, one unit to either side, and is lit from the west."""
    chance = Stream(number, "peak")
    summit = np.array([chance.between(-0.18, 0.12), -chance.between(1.1, 1.45)])

    def slope(foot: tuple[float, float], wobble: float) -> Floats:
        along = np.array([0, 0.2, 0.38, 0.52, 0.74, 1])
        line = blend(summit, np.array(foot), np.stack([along**1.12, along], 1))
        line[1:-1] += (chance.uniform(8).reshape(4, 2) - 0.5) * wobble
        return line

    west, east, spur = slope((-1.05, 0), 0.2), slope((1.05, 0), 0.2), slope((0.14, 0.16), 0.24)
    skyline = np.vstack([west[::-1], east[1:]])
    along = np.linspace(0.7, 4.4, HATCHES)
    tops, feet = (
        np.stack([np.interp(along + lead, range(6), axis) for axis in line.T], 1)
        for line, lead in ((east, 0), (spur, 0.9))
    )
    hatches = list(np.stack([tops, blend(tops, feet, 0.72)], 1))
    return [
        Fill([np.vstack([skyline, spur[-1]])], LIT),
        Fill([np.vstack([east, spur[::-1]])], SHADED),
        Stroke(hatches, SEPIA, 0.032, 0.85),
        Stroke([spur[:-1]], SEPIA, 0.05),
        Stroke([skyline], SEPIA, 0.078),
    ]
