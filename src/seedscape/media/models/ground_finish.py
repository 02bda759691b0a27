"""What the shaders of a site's ground and grass are given: see ground.glsl and lawn.glsl."""

from typing import NamedTuple

import numpy as np

from seedscape.basics.arrays import Bytes, Floats, Integers, blend, smoothstep
from seedscape.basics.colour import encode, linear, ramp, to_bytes
from seedscape.basics.looks import SNOW
from seedscape.formats.scene import Texture
from seedscape.growth.land.grids import blurred, far_corner, resized, sample
from seedscape.growth.sites.cover import (
    BARE_LIGHT,
    Cover,
    ground_colours,
    ground_cover,
    speck_colours,
)
from seedscape.growth.sites.ranges import far_snow_height
from seedscape.growth.sites.sites import GrownSite
from seedscape.media.models.margins import Margins, margins_of
from seedscape.media.models.rendering import LINEAR_OF_BYTE
from seedscape.media.models.scree import scree_of

TEXELS_PER_CELL, LARGEST_TEXTURE = 2, 2049
# Metres from water over which grass comes in; and straw, on sand and snow.
TURF_FROM, STRAW_FROM = (0.2, 1.0), (2.0, 6.0)
STRAW_TURF = 0.25  # the trace of turf that lawn.glsl takes to mean straw
REEDS = {"spring": "#689a4a", "summer": "#57894a", "autumn": "#9c904e", "winter": "#7a8c50"}
FROZEN_REEDS = "#bf9f6c"
SHINGLE_SHARE = 0.4  # of the sand, along a tide line
# The ground is darker by these fractions under reeds, under sedge, and along a tide line.
MARGIN_DARKENINGS = ((0.34, 0.3, 0.26), (0.12, 0.06, 0.03), (0.06, 0.07, 0.08))
STRAW = "#a88f62"
SAMPLES = np.s_[::8, ::8]  # of the map, for its mean colour
# Sand is darker by this fraction where it is wet, and dries over these metres from the water.
WET_DARKENING, DRIES_OVER = (0.17, 0.2, 0.19), (1.2, 2.6)
# A bank's earth shows within these metres of the water, so strongly, and this far along its ramp.
BANK_FADES, BANK_BARENESS, BANK_LIGHT = (0.5, 1.3), 0.85, 0.24
# Sand is drawn this far toward its mean colour, which is taken from one texel in so many.
SAND_EVENING, SAND_STRIDE = 0.6, 64
# The ground is darker by this fraction under what is over so many metres high, for so many across.
FOOT_DARKENING, LOWEST_SHADING, WIDEST_FOOT = (0.3, 0.28, 0.2), 0.4, 2.5

SCREE_FROM = (0.3, 0.7)  # over which it hides the soil

Texels = tuple[Integers, ...]  # their rows and columns


class GroundFinish(NamedTuple):
    cover: Cover  # on the grid of the colours
    colour_map: Texture
    cover_map: Texture  # turf, gravel, and sand or snow
    reed_map: Texture
    # Linear colours, by the names of their uniforms.
    rock_colours: dict[str, list[float]]
    lawn_colours: dict[str, list[float]]
    snow_height: float  # on the far mountains
    sea_level: float | None  # of open sea only, since no other water leaves weed and salt on rocks
    scree: Floats  # by cell

    @property
    def maps(self) -> dict[str, Texture]:
        return {
            "land_colours": self.colour_map,
            "land_covers": self.cover_map,
            "land_reeds": self.reed_map,
        }


def ground_finish(site: GrownSite) -> GroundFinish:
    zoom = min(TEXELS_PER_CELL, (LARGEST_TEXTURE - 1) / (max(site.height.shape) - 1))
    cover = ground_cover(
        site, tuple(max(round((each - 1) * zoom), 1) + 1 for each in site.height.shape)
    )
    margins = margins_of(site, resized(cover.sand, site.height.shape))
    lined, shares = _lined_texels(site, cover, margins)
    _replace([cover.mud, cover.gravel], cover.grass, lined, shares.sedge)
    _replace([cover.sand], cover.gravel, lined, shares.shingle * SHINGLE_SHARE)
    colours, look = ground_colours(site, cover), site.recipe.ground
    _even_the_sand(site, cover, colours)
    _wet_the_shore(site, cover, colours)
    # Under marram, darker sand would look stained.
    _shade_the_margins(
        colours, lined, shares._replace(reeds=shares.reeds * (1 - cover.sand[lined]))
    )
    scree = scree_of(site)
    if scree.any() and not site.has_snow:
        _strew(site, cover, colours, scree)
    _shade_the_feet(site, colours)
    is_soil = cover.grass[SAMPLES] + cover.sand[SAMPLES] > 0.5
    cap = LINEAR_OF_BYTE[colours[SAMPLES][is_soil]].mean(0) if is_soil.any() else linear(look.sand)
    first, second = map(linear, speck_colours(site) or ("#000000", "#000000"))
    return GroundFinish(
        cover,
        Texture("ground", colours, lossy=True),
        _cover_map(site, cover),
        _reed_map(cover, margins),
        _listed(
            stone_colour=ramp(look.rock, BARE_LIGHT),
            cap_colour=cap,
            snow_colour=linear(SNOW),
        ),
        _listed(
            straw_colour=linear(STRAW),
            reed_colour=linear(_reed_colour(site)),
            first_bloom=first,
            second_bloom=second,
        ),
        far_snow_height(site),
        float(site.sea_level) if site.has_open_sea else None,
        scree,
    )


def _reed_colour(site: GrownSite) -> str:
    """They never wither in a climate that has no snow."""
    if site.has_snow:
        return FROZEN_REEDS
    return REEDS[site.season if site.recipe.ground.snow else "spring"]


def _lined_texels(site: GrownSite, cover: Cover, margins: Margins) -> tuple[Texels, Margins]:
    """Those that any margin shows on, and how much of each it has. None shows through snow."""
    showing = (margins.reeds + margins.sedge + margins.shingle) * (not site.has_snow)
    row, column = lined = np.nonzero(resized(showing, cover.sand.shape) > 0)
    down, across = (np.array(site.height.shape) - 1) / (np.array(cover.sand.shape) - 1)
    return lined, Margins(*(sample(each, column * across, row * down) for each in margins))


def _replace(olds: list[Floats], new: Floats, there: Texels, share: Floats) -> None:
    """One cover takes this share of each of the others."""
    for old in olds:
        taken = old[there] * share
        new[there] += taken
        old[there] -= taken


def _even_the_sand(site: GrownSite, cover: Cover, colours: Bytes) -> None:
    """Its mottling would look like stains under the shader's ripples."""
    is_sand = (cover.sand > 0.9) & (resized(site.shore, cover.sand.shape) > 0)
    if is_sand.any():
        own = colours[is_sand]
        colours[is_sand] = own + (own[::SAND_STRIDE].mean(0) - own) * SAND_EVENING


def _wet_the_shore(site: GrownSite, cover: Cover, colours: Bytes) -> None:
    shore = resized(site.shore, cover.sand.shape)
    near = np.nonzero(np.abs(shore) < DRIES_OVER[1])
    wetness = (
        smoothstep(*DRIES_OVER[::-1], np.abs(shore[near]))
        * (cover.sand + cover.mud + cover.gravel / 2)[near]
    )
    colours[near] = colours[near] * (1 - wetness[:, None] * WET_DARKENING)
    if not site.has_snow:  # Turf that ran down into the water would look flooded.
        bared = smoothstep(*BANK_FADES[::-1], shore[near]) * cover.grass[near] * BANK_BARENESS
        earth = encode(ramp(site.recipe.ground.mud, BANK_LIGHT)) * 255
        colours[near] = blend(colours[near].astype(np.float32), earth, bared[:, None])


def _shade_the_margins(colours: Bytes, lined: Texels, shares: Margins) -> None:
    light = np.prod(1 - np.array(shares)[..., None] * np.array(MARGIN_DARKENINGS)[:, None], 0)
    colours[lined] = colours[lined] * light


def _strew(site: GrownSite, cover: Cover, colours: Bytes, scree: Floats) -> None:
    """Under the fallen stones, gravel of the same rock takes the place of grass and sand."""
    scree = resized(scree, cover.sand.shape)
    there = np.nonzero(scree > SCREE_FROM[0])
    share = smoothstep(*SCREE_FROM, scree[there]) * (1 - cover.snow[there])
    rock = encode(ramp(site.recipe.ground.rock, BARE_LIGHT)) * 255
    colours[there] = blend(colours[there].astype(np.float32), rock, share[:, None])
    _replace([cover.grass, cover.sand], cover.gravel, there, share)


def _shade_the_feet(site: GrownSite, colours: Bytes) -> None:
    """Less of the sky reaches the ground round a rock or a bush, which sets that down on it."""
    things = site.instances.select(lambda asset: asset.layer == "plants" or asset.is_rock)
    things = things.select(lambda asset: asset.height > LOWEST_SHADING and not asset.floats)
    widths = np.minimum(things.per_instance(lambda asset: asset.width) * things.scale, WIDEST_FOOT)
    last = np.array(colours.shape[1::-1]) - 1
    texels = last / far_corner(site.height, site.cell)
    column, row = np.rint(things.at[:, ::2] * texels).astype(np.intp).clip(0, last).T
    shade: Floats = np.zeros(colours.shape[:2], np.float32)
    np.add.at(shade, (row, column), np.square(widths) * texels.prod())
    shade = blurred(shade, 2)
    there = np.nonzero(shade)
    colours[there] = colours[there] * (1 - np.minimum(shade[there], 1)[:, None] * FOOT_DARKENING)


def _coarse_shape(cover: Cover) -> tuple[int, ...]:
    return tuple(each // TEXELS_PER_CELL + 1 for each in cover.grass.shape)


def _cover_map(site: GrownSite, cover: Cover) -> Texture:
    shape = _coarse_shape(cover)
    grass, gravel, sand, snow, shore = (
        resized(each, shape)
        for each in (cover.grass, cover.gravel, cover.sand, cover.snow, site.shore)
    )
    loose = sand + snow + grass * site.has_snow
    turf = grass * (not site.has_snow) * smoothstep(*TURF_FROM, shore)
    turf += (loose - snow) * STRAW_TURF * smoothstep(*STRAW_FROM, shore)
    return Texture("covers", to_bytes(np.dstack([turf, gravel, loose])), lossy=True)


def _reed_map(cover: Cover, margins: Margins) -> Texture:
    reeds = to_bytes(resized(margins.reeds, _coarse_shape(cover)))
    return Texture("reeds", np.dstack([reeds] * 3), lossy=True)


def _listed(**colours: Floats) -> dict[str, list[float]]:
    return {name: colour.round(4).tolist() for name, colour in colours.items()}
