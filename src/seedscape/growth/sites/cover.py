"""What covers the ground, and its colours: the same in 3D, on a plan and in pixels.

Each cover claims a fraction of what those before it left. Noise makes every edge ragged.
Lengths are metres. A pair of numbers is the range over which something fades in.
"""

from typing import NamedTuple

import numpy as np

from seedscape.basics.arrays import Amount, Bytes, Floats, blend, clamp, smoothstep
from seedscape.basics.colour import encode, ramp, to_bytes
from seedscape.basics.curves import fractions_along
from seedscape.basics.looks import SNOW
from seedscape.basics.noise import fractal
from seedscape.growth.land.grids import blurred, far_corner, resized, softened
from seedscape.growth.land.lines import near_line
from seedscape.growth.plants.beds import in_polygon
from seedscape.growth.sites.climate import (
    TREE_LINE,
    above_snow_line,
    has_drifting_dunes,
)
from seedscape.growth.sites.paths import BRIDGE_NEARBY, path_line
from seedscape.growth.sites.sites import GrownSite

NOISE_CELLS, RAMP_STEPS = 385, 64
# The wavelengths of noise: for edges, for patches of sand and meadow, and for grain.
EDGE_NOISE, SAND_NOISE, MEADOW_NOISE, GRAIN_NOISE = 14, 70, 55, 5
# Grass is turned this many degrees of hue by season.
SEASON_TURN = {"spring": 4.0, "summer": 0.0, "autumn": -13.0, "winter": -17.0}
# Specks of flowers, or of fallen leaves: two colours for each season that has them.
SPECKS = {
    "spring": ("#f7f2e4", "#f2cf3c"),
    "summer": ("#f5d548", "#f7f2e4"),
    "autumn": ("#d9772c", "#e6b83a"),
}
MOST_SPECKLED_DRYNESS = 0.55

ROCK_SLOPES, SNOW_SLIDES = (0.74, 0.86), (1.75, 1.5)  # Snow lies on steeper ground than soil.
TRODDEN_SNOW = "#a8b0c4"
MELT_PATCHES = 0.14  # of the relief: the band about the snow line in which snow lies in patches
# A beach reaches this far up from the sea, and counts as higher from so far inland.
BEACH_HEIGHTS, BEACH_WIDTH = (1.5, 1.1), 6
BEACH_BAYS, BEACH_FADE = (
    30,
    0.18,
)  # how far noise moves that; the height that a metre more counts as
WINTER_BEACH = 1.5  # Snow lies on all that the waves do not reach.
OASIS = (3, 14)  # Sand keeps from fresh water.
MARRAM = 0.5  # how much drier the grass is on their slopes
DUNE_STRAND = 2.5  # Among dunes that plants have bound, it shows only in coves.
STRAND_WIDTH, BAR_HEIGHT = 0.2, 0.62  # of the bare edge of any water; of a bar above it
# Noise widens that to a spit here, and lets grass down to the water there. Snow hides most of it.
STRAND_SWELL, WINTER_SWELL = 7.5, 2.5
MUDDY_SPEEDS = (0.45, 0.15)  # metres a second; faster water has gravel for a strand
WORN_EDGE, YARD, FIELD_MARGIN = 0.3, 0.6, 0.5  # how soft it is; beyond a building's clearing
TOWN_RAGGEDNESS = 0.8

# Places on a colour's ramp: of grass, of one band of brushwork, under trees, and of all else.
GRASS_LIGHT, BAND_LIGHT, CANOPY_SHADE, BARE_LIGHT = 0.57, 0.05, 0.14, 0.58
BROW_WIDTH, DAMP_REACH = 9, 26  # the ground that a brow stands above; lush grass, from water
CLIFF_SLOPES = (1.5, 2.2)
LOWEST_CANOPY, CANOPY_BLUR, CROWN_AREA = 1.2, 5, 0.6  # the last is of the square of its width


class Cover(NamedTuple):
    """Fractions, 0..1, that sum to one in each cell."""

    grass: Floats
    rock: Floats
    gravel: Floats
    mud: Floats
    sand: Floats
    snow: Floats  # above the snow line; winter's lies on the grass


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
    ragged, slope = _noise(site, "cover", EDGE_NOISE, 3, shape), resized(site.slope, shape)
    shore = resized(blurred(site.shore), shape)
    rise, bars = resized(site.height - blurred(site.level, 2), shape), site.waters.bar_width
    spits = ragged * (WINTER_SWELL if site.has_snow else STRAND_SWELL)
    strand = smoothstep(0.25, -0.25, shore - site.cell * 0.4 - STRAND_WIDTH - spits)
    if site.has_snow:  # It lies right up to the ice.
        strand *= 1 - resized(site.ice, shape)
    bar = smoothstep(0.06, -0.06, rise - BAR_HEIGHT - ragged * 0.4) * (bars > 0)
    bar *= smoothstep(bars + 4, bars, shore)
    is_still = smoothstep(*MUDDY_SPEEDS, resized(site.waters.speed, shape)) * (not site.has_snow)
    paved, trodden = _town_ground(site, shape, ragged)
    worn = np.maximum(_worn(site, shape, ragged), np.maximum(paved, trodden))
    sand = _sand(site, shore, rise, ragged) * (1 - worn)
    shingle = sand * site.has_snow  # A cold beach is no sand.
    claims = {
        "snow": _snow(site, shape, slope, ragged) * (1 - worn),
        "rock": _rock(site, slope, ragged),
        "sand": sand - shingle,
        "mud": np.maximum(strand * is_still * (1 - bar), worn) * (1 - paved),
        "gravel": np.maximum(np.maximum(strand, bar), np.maximum(shingle, paved)),
    }
    fractions: dict[str, Floats] = {}
    left: Floats = np.ones(shape, np.float32)
    for name, claim in claims.items():
        fractions[name] = left * claim
        left = left - fractions[name]
    return Cover(grass=left, **fractions)


def _is_dunes(site: GrownSite) -> bool:
    return site.recipe.land.seeded_form == "dunes"


def _rock(site: GrownSite, slope: Floats, ragged: Floats) -> Amount:
    if _is_dunes(site):
        return 0.0
    if site.recipe.land.seeded_form == "mountains":  # No turf holds above the trees.
        rise = resized(site.height, slope.shape) / site.height.max()
        slope = slope + smoothstep(TREE_LINE * 0.6, TREE_LINE, rise)
    return smoothstep(*ROCK_SLOPES, slope + ragged * 0.25)


def _snow(site: GrownSite, shape: tuple[int, ...], slope: Floats, ragged: Floats) -> Amount:
    if site.snow_height == np.inf:
        return 0.0
    above = resized(above_snow_line(site.recipe, site), shape) + ragged * MELT_PATCHES
    return smoothstep(-0.004, 0.004, above) * smoothstep(*SNOW_SLIDES, slope + ragged * 1.3)


def _sand(site: GrownSite, shore: Floats, rise: Floats, ragged: Floats) -> Floats:
    """The sea's beach, and bare ground."""
    shape, bareness = shore.shape, site.recipe.ground.bare
    if _is_dunes(site) and not site.has_snow:
        if has_drifting_dunes(site.recipe):  # Grass keeps to the water.
            return smoothstep(-0.5, 0.5, shore - OASIS[1] * (0.6 + ragged * 1.6))
        return smoothstep(0.3, -0.3, shore + 1 - DUNE_STRAND * ragged * 9)
    is_bare = bareness and not site.has_snow
    if not (is_bare or site.has_open_sea):
        return np.zeros(shape, np.float32)
    is_sea = resized((site.level == np.float32(site.sea_level)).astype(np.float32), shape)
    bays = _noise(site, "sand", SAND_NOISE, 3, shape)
    inland = np.maximum(shore - np.maximum(BEACH_WIDTH + bays * BEACH_BAYS, 0), 0) * BEACH_FADE
    if site.has_snow:
        is_sea *= smoothstep(WINTER_BEACH + 0.5, WINTER_BEACH, shore + ragged * WINTER_BEACH * 3)
    beach = is_sea * site.has_open_sea * smoothstep(*BEACH_HEIGHTS, rise + ragged * 0.9 + inland)
    if not is_bare:
        return beach
    patches = bays + ragged * 0.45 + _brows(site, shape) * 0.25
    patches += _noise(site, "tussocks", GRAIN_NOISE / 2, 1, shape) * 0.3
    oasis = smoothstep(OASIS[1], OASIS[0], shore) * (1 - is_sea * site.has_open_sea)
    return np.maximum(beach, smoothstep(-0.03, 0.03, patches + bareness * 1.4 - 0.7 - oasis * 1.3))


def _town_ground(site: GrownSite, shape: tuple[int, ...], ragged: Floats) -> Floats:
    """Two grids: paving, and trodden earth."""
    covers = np.zeros((2, *shape), np.float32)
    step = site.cell * (site.height.shape[1] - 1) / (shape[1] - 1)
    for town in site.towns:
        window, *distances = town.wear.on_grid(shape, step)
        for cover, gaps in zip(covers, distances, strict=True):
            own = smoothstep(WORN_EDGE, -WORN_EDGE, gaps + ragged[window] * TOWN_RAGGEDNESS)
            cover[window] = np.maximum(cover[window], own)
    return covers


def _worn(site: GrownSite, shape: tuple[int, ...], ragged: Floats) -> Floats:
    """Bare earth: on paths and fields, up to each bridge, and round each building."""
    worn = np.zeros(shape, np.float32)
    step = site.cell * (site.height.shape[1] - 1) / (shape[1] - 1)

    def wear(line: Floats, half_widths: Floats, raggedness: float) -> None:
        window, gaps, _ = near_line(shape, step, line, half_widths, 2.0)
        edge = np.minimum(gaps, 2) + ragged[window] * raggedness
        worn[window] = np.maximum(worn[window], smoothstep(WORN_EDGE, -WORN_EDGE, edge))

    lines = [path_line(path) for path in site.footpaths]
    for bridge in site.bridges:
        if any(np.abs(line - bridge.at).max(1).min() < BRIDGE_NEARBY for line in lines):
            continue  # That path is the way up to it.
        along = fractions_along(len(bridge.approach))
        wear(bridge.approach[:, :2], np.minimum(np.minimum(along, along[::-1]) * 7, 1.0), 1)
    for x, y, radius in (each.clearing for each in site.buildings):
        wear(np.array([(x, y), (x + 0.1, y)]), np.full(2, radius + YARD), 2)
    for path, line in zip(site.footpaths, lines, strict=True):
        wear(line, np.full(len(line), max(path.width, step) / 2), 0.6)
    for field in site.recipe.fields:
        corners = np.array([*field.points, field.points[0]])
        wear(corners, np.full(len(corners), FIELD_MARGIN), 0.3)
        (left, top), (right, bottom) = (corners.min(0) // step, corners.max(0) // step + 1)
        within = worn[int(top) : int(bottom), int(left) : int(right)]
        places = (np.indices(within.shape)[::-1].reshape(2, -1).T + np.array([left, top])) * step
        within[in_polygon(places, corners).reshape(within.shape)] = 1
    return worn


def _brows(site: GrownSite, shape: tuple[int, ...]) -> Floats:
    """From -1 in a hollow to 1 on a brow."""
    above = site.height - softened(site.height, BROW_WIDTH / site.cell)
    return resized(clamp(above * 0.9, -1, 1), shape)


def speck_colours(site: GrownSite) -> tuple[str, ...]:
    """Of what dots its grass, if anything does."""
    is_parched = site.recipe.ground.dryness > MOST_SPECKLED_DRYNESS
    return () if is_parched else SPECKS.get(site.season, ())


def ground_tones(site: GrownSite, shape: tuple[int, ...]) -> Tones:
    meadows = _noise(site, "meadows", MEADOW_NOISE, 4, shape)
    grain, brow = _noise(site, "grain", GRAIN_NOISE, 2, shape), _brows(site, shape)
    # Hollows and the waterside are lush and dark; brows are dry and pale.
    damp, shade = smoothstep(DAMP_REACH, 0, resized(site.shore, shape)), _canopy(site, shape)
    parched = meadows + brow * 0.25 - damp * 0.35 + grain * 0.14 + site.recipe.ground.dryness * 1.5
    parched += MARRAM * _is_dunes(site) * smoothstep(0.15, 0.4, resized(site.slope, shape))
    # Light in a few soft bands reads as brushwork; smooth noise would read as stains.
    band, within = np.divmod(meadows * 2.2 + grain * 0.5 + brow * 0.7, 1)
    light = GRASS_LIGHT + (band + smoothstep(0.3, 0.7, within)) * BAND_LIGHT - shade * CANOPY_SHADE
    depth = resized(clamp((site.level - site.height) * 0.9 + 0.25) * (site.shore < 2), shape)
    is_cliff = resized(smoothstep(*CLIFF_SLOPES, site.slope), shape)
    # Any grain on a cliff would be drawn out into streaks down it.
    bare = BARE_LIGHT + grain * 0.13 * (1 - is_cliff) + brow * 0.08 - depth * 0.22
    return Tones(light, smoothstep(0.32, 0.97, parched) * (1 - shade), bare)


def ground_colours(site: GrownSite, cover: Cover) -> Bytes:
    """sRGB, on the cover's grid, with no sunlight in it."""
    look = site.recipe.ground
    light, dryness, bare = ground_tones(site, cover.grass.shape)

    def paint(colour: str, fractions: Floats, turn: float = 0.0) -> Floats:
        table = encode(ramp(colour, fractions_along(RAMP_STEPS), turn)).astype(np.float32)
        return table.take((clamp(fractions) * (RAMP_STEPS - 1)).astype(np.intp), 0)

    if site.has_snow:
        grass = paint(SNOW, light + BAND_LIGHT)
    else:
        lush = paint(look.grass, light, SEASON_TURN[site.season])
        grass = blend(lush, paint(look.dry_grass, light), dryness[..., None])
    colours = grass * cover.grass[..., None]
    mud = TRODDEN_SNOW if site.has_snow and not site.towns else look.mud
    others = look.rock, look.gravel, mud, look.sand, SNOW
    for colour, fraction in zip(others, cover[1:], strict=True):
        there = np.flatnonzero(fraction)
        tones = light.flat[there] + BAND_LIGHT if fraction is cover.snow else bare.flat[there]
        colours.reshape(-1, 3)[there] += paint(colour, tones) * fraction.flat[there][:, None]
    return to_bytes(colours)


def _canopy(site: GrownSite, shape: tuple[int, ...]) -> Floats:
    """0..1: how much of the sky the trees take from each place."""
    plants, cover = site.instances.layer("plants"), np.zeros(site.height.shape, np.float32)
    areas = plants.per_instance(
        lambda plant: plant.width**2 * CROWN_AREA * (plant.height > LOWEST_CANOPY)
    )
    np.add.at(cover, site.cells_of(plants.at[:, ::2]), areas)
    return resized(clamp(softened(cover, CANOPY_BLUR / site.cell) / site.cell**2), shape)
