"""The sea chart's parchment, coast ripples, and little drawn mountains and woods."""

import numpy as np

from seedscape.basics.arrays import Bytes, Flags, Floats, even_steps, smoothstep
from seedscape.basics.chance import Stream
from seedscape.basics.colour import srgb, to_bytes
from seedscape.basics.noise import fractal
from seedscape.growth.land.grids import blurred, softened
from seedscape.growth.worlds.travel import spaced
from seedscape.media.charts.drawing import element, group, link
from seedscape.media.charts.projection import Sheet
from seedscape.recipes.goods import BIOMES

SEPIA, PARCHMENT, LAND_TINT = "#4a3523", "#ecdcb4", "#f4e8c6"
SEA_TINT, SHORE_TINT, STAIN = "#e7dcb9", "#bfc9b0", "#b8975c"
RIPPLES = ((3.2, 0.6), (6.6, 0.4), (11, 0.24), (17, 0.12))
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


def parchment(sheet: Sheet) -> Bytes:
    """The sea, washed darker along its shores and stained toward the edges."""
    rows, columns = sheet.offshore.shape
    x, y = even_steps(columns)[None], even_steps(rows)[:, None]
    age = fractal(0, "parchment", x * 7, y * 7, 5, roughness=0.7) * 0.2
    age += smoothstep(0.22, -0.1, np.minimum(np.minimum(x, 1 - x), np.minimum(y, 1 - y))) * 0.36
    wash = smoothstep(26, 0, sheet.offshore)[..., None] * 0.75
    colours = srgb(SEA_TINT) + (srgb(SHORE_TINT) - srgb(SEA_TINT)) * wash
    return to_bytes(colours + (srgb(STAIN) - colours) * age[..., None])


def ripples(sheet: Sheet) -> str:
    distance = blurred(sheet.offshore, 2)
    lines = (
        element("path", d=sheet.traced(distance, out), stroke_opacity=strength)
        for out, strength in RIPPLES
    )
    return group(lines, fill="none", stroke=SEPIA, stroke_width=0.55)


def glyphs(sheet: Sheet, taken: Flags) -> str:
    """Mountains, hills and woods, clear of the coast and of what is `taken`."""
    world, (rows, columns) = sheet.world, sheet.land.shape
    chance = Stream(world.recipe.seed, "glyphs")
    x, y = chance.picks(columns, CANDIDATES), chance.picks(rows, CANDIDATES)
    rise = softened(sheet.fitted(world.height), 4)[y, x] / world.recipe.land.relief
    cells = (
        (y / sheet.scale).astype(int).clip(0, len(world.biome) - 1),
        (x / sheet.scale).astype(int).clip(0, world.biome.shape[1] - 1),
    )
    biome = np.array(BIOMES)[world.biome[cells]]
    wooded = fractal(world.recipe.seed, "woods", x / 55, y / 55, 2) > 0.04
    low, high = np.quantile(np.append(rise[sheet.land[y, x]], 0), [0.72, 0.88])
    rules = [
        rise > max(high, 0.18),
        (rise > max(low, 0.1)) & (chance.shares(CANDIDATES) < 0.12),
        wooded & (biome == "taiga"),
        wooded & ((biome == "forest") | (biome == "jungle")),
    ]
    kind = np.select(rules, ["peak", "hill", "fir", "tree"], "")
    size: Floats = np.select(rules[:2], [5 + np.minimum(rise, 0.7) * 14, 4.6], 2.7) * (
        0.88 + 0.24 * chance.shares(CANDIDATES)
    )
    clear = (softened(sheet.dryness, 5) > 0.96) & (softened(taken.astype(np.float32), 4) < 0.04)
    fit = np.flatnonzero(
        (kind != "") & clear[y, x] & clear[np.maximum(y - size * 0.7, 0).astype(int), x]
    )
    fit = fit[np.argsort(-size[fit].round(), kind="stable")]
    kept = fit[
        spaced(
            sheet.land.shape,
            np.stack([x[fit], y[fit]], 1),
            size[fit] * np.where(kind[fit] == "peak", 1.15, 2.0),
            0,
            0,
            False,
        )
    ]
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
