"""What the shaders of a site's ground and grass are given: see ground.glsl and lawn.glsl."""

from typing import NamedTuple

import numpy as np

from seedscape.basics.arrays import Bytes, Floats, smoothstep
from seedscape.basics.colour import linear, ramp, to_bytes
from seedscape.basics.looks import SNOW
from seedscape.formats.scene import Texture
from seedscape.growth.land.grids import resized
from seedscape.growth.sites.cover import (
    BARE_LIGHT,
    Cover,
    ground_colours,
    ground_cover,
    speck_colours,
)
from seedscape.growth.sites.ranges import far_snow_height
from seedscape.growth.sites.sites import GrownSite
from seedscape.media.models.rendering import LINEAR_OF_BYTE

TEXELS_PER_CELL, LARGEST_TEXTURE = 2, 2049
# Metres from water over which grass comes in; and straw, on sand and snow.
TURF_FROM, STRAW_FROM = (0.0, 0.6), (2.0, 6.0)
STRAW_TURF = 0.25  # the trace of turf that lawn.glsl takes to mean straw
STRAW = "#a88f62"
SAMPLES = np.s_[::8, ::8]  # of the map, for its mean colour
# Sand is darker by this fraction where it is wet, and dries over these metres from the water.
WET_DARKENING, DRIES_OVER = (0.17, 0.2, 0.19), (1.2, 2.6)


class GroundFinish(NamedTuple):
    cover: Cover  # on the grid of the colours
    colour_map: Texture
    cover_map: Texture  # turf, gravel, and sand or snow
    # Linear colours, by the names of their uniforms.
    rock_colours: dict[str, list[float]]
    lawn_colours: dict[str, list[float]]
    snow_height: float  # on the far mountains

    @property
    def maps(self) -> dict[str, Texture]:
        return {"land_colours": self.colour_map, "land_covers": self.cover_map}


def ground_finish(site: GrownSite) -> GroundFinish:
    zoom = min(TEXELS_PER_CELL, (LARGEST_TEXTURE - 1) / (max(site.height.shape) - 1))
    cover = ground_cover(
        site, tuple(max(round((each - 1) * zoom), 1) + 1 for each in site.height.shape)
    )
    colours, look = ground_colours(site, cover), site.recipe.ground
    _wet_the_shore(site, cover, colours)
    is_grass = cover.grass[SAMPLES] > 0.5
    cap = (
        LINEAR_OF_BYTE[colours[SAMPLES][is_grass]].mean(0) if is_grass.any() else linear(look.sand)
    )
    first, second = map(linear, speck_colours(site) or ("#000000", "#000000"))
    return GroundFinish(
        cover,
        Texture("ground", colours, lossy=True),
        _cover_map(site, cover),
        _listed(
            stone_colour=ramp(look.rock, BARE_LIGHT),
            cap_colour=cap,
            snow_colour=linear(SNOW),
        ),
        _listed(straw_colour=linear(STRAW), first_bloom=first, second_bloom=second),
        far_snow_height(site),
    )


def _wet_the_shore(site: GrownSite, cover: Cover, colours: Bytes) -> None:
    shore = resized(site.shore, cover.sand.shape)
    near = np.nonzero(np.abs(shore) < DRIES_OVER[1])
    wetness = smoothstep(*DRIES_OVER[::-1], np.abs(shore[near])) * (cover.sand + cover.mud)[near]
    colours[near] = colours[near] * (1 - wetness[:, None] * WET_DARKENING)


def _cover_map(site: GrownSite, cover: Cover) -> Texture:
    shape = tuple(each // TEXELS_PER_CELL + 1 for each in cover.grass.shape)
    grass, gravel, sand, snow, shore = (
        resized(each, shape)
        for each in (cover.grass, cover.gravel, cover.sand, cover.snow, site.shore)
    )
    loose = sand + snow + grass * site.has_snow
    turf = grass * (not site.has_snow) * smoothstep(*TURF_FROM, shore)
    turf += (loose - snow) * STRAW_TURF * smoothstep(*STRAW_FROM, shore)
    return Texture("covers", to_bytes(np.dstack([turf, gravel, loose])), lossy=True)


def _listed(**colours: Floats) -> dict[str, list[float]]:
    return {name: colour.round(4).tolist() for name, colour in colours.items()}
