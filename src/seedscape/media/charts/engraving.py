"""The sea chart's parchment, coast ripples, and little drawn mountains and woods."""

import numpy as np

from seedscape.basics.arrays import Bytes, Flags, Floats, midpoints, smoothstep
from seedscape.basics.chance import Stream
from seedscape.basics.colour import srgb, to_bytes
from seedscape.basics.noise import fractal
from seedscape.growth.land.grids import blurred, softened
from seedscape.growth.worlds.travel import spaced
from seedscape.media.charts.drawing import element, group, link
from seedscape.media.charts.projection import Projection
from seedscape.recipes.goods import BIOMES

SEPIA, PARCHMENT, LAND_TINT = "#4a3523", "#ecdcb4", "#f4e8c6"
SEA_TINT, SHORE_TINT, STAIN = "#e7dcb9", "#bfc9b0", "#b8975c"
RIPPLES = ((3.2, 0.6), (6.6, 0.4), (11, 0.24), (17, 0.12))  # distances offshore, and opacities
STAIN_WAVES, STAIN_STRENGTH, EDGE_STAIN = 7, 0.2, 0.36
WASH_WIDTH, WASH_STRENGTH = 26, 0.75
# Hills and peaks are drawn above these quantiles of the land, and these fractions of the relief.
HILL_QUANTILE, PEAK_QUANTILE, LOWEST_HILL, LOWEST_PEAK = 0.72, 0.88, 0.1, 0.18
HILL_CHANCE, WOOD_WIDTH, WOOD_THRESHOLD = 0.12, 55, 0.04
# Each glyph's half-width. A peak's grows with its height.
TREE_SIZE, HILL_SIZE, PEAK_SIZE, PEAK_GROWTH, HIGHEST_GROWN = 2.7, 4.6, 5, 14, 0.7
PEAK_ROOM, GLYPH_ROOM = 1.15, 2.0  # in half-widths
CANDIDATES = 30_000
# Each stands on its origin, one unit to either side.
GLYPHS = {
    "peak": (
        f'<path d="M-1 0-.45-.75-.25-.7 0-1.25.3-.8.5-.72 1 0" fill="{LAND_TINT}"/>'
        '<path d="M0-1.25-.06-.75.14-.45.05 0H1L.5-.72.3-.8Z" fill="#a88a5c" stroke="none"/>'
        '<path d="M-1 0-.45-.75-.25-.7 0-1.25.3-.8.5-.72 1 0M0-1.25-.06-.75.14-.45" fill="none"/>'
    ),
    "hill": '<path d="M-1 0Q-.1-1.3 1 0M.3-.42.22-.1M.58-.28.5-.02" fill="none"/>',
    "tree": '<path d="M0 0V-.7"/><circle cy="-1.25" r=".72" fill="#c3c48f"/>',
    "fir": '<path d="M0 0V-.4M-.7-.4 0-2.1.7-.4Z" fill="#b3b98f"/>',
}
LINE_WEIGHTS = {"peak": 0.1, "hill": 0.14, "tree": 0.22, "fir": 0.22}


def parchment(projection: Projection) -> Bytes:
    """The sea, washed darker along its shores and stained toward the edges."""
    rows, columns = projection.offshore.shape
    x, y = midpoints(columns)[None], midpoints(rows)[:, None]
    age = fractal(0, "parchment", x * STAIN_WAVES, y * STAIN_WAVES, 5, roughness=0.7)
    from_edge = np.minimum(np.minimum(x, 1 - x), np.minimum(y, 1 - y))
    age = age * STAIN_STRENGTH + smoothstep(0.22, -0.1, from_edge) * EDGE_STAIN
    wash = smoothstep(WASH_WIDTH, 0, projection.offshore)[..., None] * WASH_STRENGTH
    colours = srgb(SEA_TINT) + (srgb(SHORE_TINT) - srgb(SEA_TINT)) * wash
    return to_bytes(colours + (srgb(STAIN) - colours) * age[..., None])


def ripples(projection: Projection) -> str:
    distance = blurred(projection.offshore, 2)
    lines = (
        element("path", d=projection.traced(distance, out), stroke_opacity=strength)
        for out, strength in RIPPLES
    )
    return group(lines, fill="none", stroke=SEPIA, stroke_width=0.55)


def glyphs(projection: Projection, taken: Flags) -> str:
    """Mountains, hills and woods, clear of the coast and of what is `taken`, by dart throwing."""
    world, (rows, columns) = projection.world, projection.land.shape
    chance = Stream(world.recipe.seed, "glyphs")
    x, y = chance.integers(columns, CANDIDATES), chance.integers(rows, CANDIDATES)
    rise = softened(projection.fitted(world.height), 4)[y, x] / world.relief
    cells = (
        (y / projection.scale).astype(int).clip(0, len(world.biome) - 1),
        (x / projection.scale).astype(int).clip(0, world.biome.shape[1] - 1),
    )
    biome = np.array(BIOMES)[world.biome[cells]]
    wooded = fractal(world.recipe.seed, "woods", x / WOOD_WIDTH, y / WOOD_WIDTH, 2) > WOOD_THRESHOLD
    on_land = np.append(rise[projection.land[y, x]], 0)
    hills, peaks = np.quantile(on_land, [HILL_QUANTILE, PEAK_QUANTILE])
    rules = [
        rise > max(peaks, LOWEST_PEAK),
        (rise > max(hills, LOWEST_HILL)) & (chance.uniform(CANDIDATES) < HILL_CHANCE),
        wooded & (biome == "taiga"),
        wooded & ((biome == "forest") | (biome == "jungle")),
    ]
    kind = np.select(rules, ["peak", "hill", "fir", "tree"], "")
    peak_size = PEAK_SIZE + np.minimum(rise, HIGHEST_GROWN) * PEAK_GROWTH
    size: Floats = np.select(rules[:2], [peak_size, HILL_SIZE], TREE_SIZE)
    size *= 0.88 + 0.24 * chance.uniform(CANDIDATES)

    is_inland = softened(projection.dryness, 5) > 0.96
    clear = is_inland & (softened(taken.astype(np.float32), 4) < 0.04)
    top = np.maximum(y - size * 0.7, 0).astype(int)
    fit = np.flatnonzero((kind != "") & clear[y, x] & clear[top, x])
    fit = fit[np.argsort(-size[fit].round(), kind="stable")]
    room = size[fit] * np.where(kind[fit] == "peak", PEAK_ROOM, GLYPH_ROOM)
    kept = fit[spaced(projection.land.shape, np.stack([x[fit], y[fit]], 1), room, 0, 0, False)]
    uses = (
        element(
            "use",
            **link(f"#{kind[at]}"),
            transform=f"translate({x[at]} {y[at]})scale({size[at]:.1f})",
        )
        for at in kept[np.argsort(y[kept], kind="stable")].tolist()
    )
    drawings = (
        group([drawing], id=name, stroke=SEPIA, stroke_width=LINE_WEIGHTS[name])
        for name, drawing in GLYPHS.items()
    )
    return element("defs", "".join(drawings)) + "".join(uses)
