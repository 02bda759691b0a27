"""What covers the ground, and its colours: the same in 3D, on a plan and in pixels."""

from typing import NamedTuple

import numpy as np

from seedscape.basics.arrays import Bytes, Floats, blend, clamp, smoothstep
from seedscape.basics.colour import encode, ramp, to_bytes
from seedscape.basics.curves import fractions_along
from seedscape.basics.noise import fractal
from seedscape.growth.land.grids import blurred, far_corner, resized, softened
from seedscape.growth.land.lines import near_line
from seedscape.growth.sites.sites import GrownSite

NOISE_CELLS, RAMP_STEPS = 385, 64
WINTER_SNOW = "#e3eaf2"
# Grass is turned this many degrees of hue by season.
SEASON_TURN = {"spring": 4.0, "summer": 0.0, "autumn": -20.0, "winter": -34.0}


class Cover(NamedTuple):
    """Fractions, 0..1, that sum to one in each cell."""

    grass: Floats
    rock: Floats
    gravel: Floats
    mud: Floats
    sand: Floats


class Tones(NamedTuple):
    light: Floats  # where grass is on its ramp
    dryness: Floats
    bare: Floats  # where all else is on its ramp


def _noise(
    site: GrownSite, name: str, metres: float, octaves: int, shape: tuple[int, ...]
) -> Floats:
    east, south = np.minimum(far_corner(site.height, site.cell) / metres, NOISE_CELLS / 2**octaves)
    x, y = fractions_along(NOISE_CELLS)[None] * east, fractions_along(NOISE_CELLS)[:, None] * south
    return resized(
        fractal(site.recipe.seed, name, x, y, octaves, roughness=0.62).astype(np.float32), shape
    )


def ground_cover(site: GrownSite, shape: tuple[int, ...]) -> Cover:
    """On a grid of any shape from corner to corner."""
    ragged = _noise(site, "cover", 14, 3, shape)
    shore, rise = (
        resized(grid, shape) for grid in (blurred(site.shore), site.height - blurred(site.level, 2))
    )
    bars = site.waters.bar_width
    is_sea = resized((site.level == np.float32(site.sea_level)).astype(np.float32), shape)

    rock = smoothstep(0.74, 0.86, resized(site.slope, shape) + ragged * 0.25)
    sand = is_sea * smoothstep(1.5, 1.1, rise + ragged * 0.9 + np.maximum(shore - 25, 0) * 0.05)
    strand = smoothstep(0.25, -0.25, shore - site.cell * 0.4 - 1.0 - ragged * 3.2)
    bar = (
        smoothstep(0.06, -0.06, rise - 0.62 - ragged * 0.4)
        * smoothstep(bars + 4, bars, shore)
        * (bars > 0)
    )
    mud = np.maximum(
        strand * smoothstep(0.45, 0.15, resized(site.waters.speed, shape)) * (1 - bar),
        _paths(site, shape, ragged),
    )
    fractions = []
    left: Floats = np.ones(shape, np.float32)
    for claim in (rock, sand, mud, np.maximum(strand, bar)):
        fractions.append(left * claim)
        left = left - fractions[-1]
    return Cover(left, fractions[0], fractions[3], fractions[2], fractions[1])


def _paths(site: GrownSite, shape: tuple[int, ...], ragged: Floats) -> Floats:
    worn = np.zeros(shape, np.float32)
    step = site.cell * (site.height.shape[1] - 1) / (shape[1] - 1)
    for bridge in site.bridges:
        line = bridge.approach[:, :2]
        ends = np.minimum(fractions_along(len(line)), fractions_along(len(line))[::-1])
        window, gaps, _ = near_line(shape, step, line, np.minimum(ends * 7, 1.0), 2.0)
        worn[window] = np.maximum(
            worn[window], smoothstep(0.3, -0.3, np.minimum(gaps, 2) + ragged[window])
        )
    for x, y, radius in (each.clearing for each in site.buildings):
        window, gaps, _ = near_line(
            shape, step, np.array([(x, y), (x + 0.1, y)]), np.full(2, radius + 0.6), 2.0
        )
        worn[window] = np.maximum(
            worn[window], smoothstep(0.3, -0.3, np.minimum(gaps, 2) + ragged[window] * 2)
        )
    return worn


def ground_tones(site: GrownSite, shape: tuple[int, ...]) -> Tones:
    look = site.recipe.ground
    meadows, grain = _noise(site, "meadows", 55, 4, shape), _noise(site, "grain", 5, 2, shape)
    # Hollows and the waterside are lush and dark; brows are dry and pale.
    brow = resized(clamp((site.height - softened(site.height, 9 / site.cell)) * 0.9, -1, 1), shape)
    damp = smoothstep(26, 0, resized(site.shore, shape))
    dryness = smoothstep(
        -0.1, 0.55, meadows + brow * 0.25 - damp * 0.35 + grain * 0.14 + look.dryness * 1.5 - 0.42
    )
    shade = _canopy(site, shape)
    # Light in a few soft bands reads as brushwork; smooth noise would read as stains.
    tone = meadows * 2.2 + grain * 0.5 + brow * 0.7
    light = (
        0.57 + (np.floor(tone) + smoothstep(0.3, 0.7, tone - np.floor(tone))) * 0.05 - shade * 0.14
    )
    depth = resized(clamp((site.level - site.height) * 0.9 + 0.25) * (site.shore < 2), shape)
    bare = 0.58 + grain * 0.13 + brow * 0.08 - depth * 0.22
    return Tones(light, dryness * (1 - shade), bare)


def ground_colours(site: GrownSite, cover: Cover) -> Bytes:
    """sRGB, on the cover's grid, with no sunlight in it."""
    look, season = site.recipe.ground, site.recipe.season
    light, dryness, bare = ground_tones(site, cover.grass.shape)

    def paint(colour: str, fractions: Floats, turn: float = 0.0) -> Floats:
        table = encode(ramp(colour, fractions_along(RAMP_STEPS), turn)).astype(np.float32)
        return table.take((clamp(fractions) * (RAMP_STEPS - 1)).astype(np.intp), 0)

    if season == "winter" and look.snow:
        grass = paint(WINTER_SNOW, light + 0.05)
    else:
        grass = blend(
            paint(look.grass, light, SEASON_TURN[season]),
            paint(look.dry_grass, light),
            dryness[..., None],
        )
    colours = grass * cover.grass[..., None]
    for name in ("rock", "gravel", "mud", "sand"):
        fraction = getattr(cover, name)
        there = np.flatnonzero(fraction)
        colours.reshape(-1, 3)[there] += (
            paint(getattr(look, name), bare.flat[there]) * fraction.flat[there][:, None]
        )
    return to_bytes(colours)


def _canopy(site: GrownSite, shape: tuple[int, ...]) -> Floats:
    """0..1: how much of the sky the trees take from each place."""
    plants, cover = site.instances.layer("plants"), np.zeros(site.height.shape, np.float32)
    areas = plants.per_instance(lambda plant: plant.width**2 * 0.6 * (plant.height > 1.2))
    column, row = np.rint(plants.at[:, ::2] / site.cell).astype(np.intp).T
    rows, columns = site.height.shape
    np.add.at(cover, (row.clip(0, rows - 1), column.clip(0, columns - 1)), areas)
    return resized(clamp(softened(cover, 5 / site.cell) / (site.cell * site.cell)), shape)
