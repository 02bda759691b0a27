"""What the shaders of a site's ground and grass are given: see ground.glsl and lawn.glsl."""

from typing import NamedTuple

import numpy as np

from seedscape.basics.arrays import Floats, smoothstep
from seedscape.basics.colour import linear, ramp, to_bytes
from seedscape.basics.looks import SNOW
from seedscape.formats.scene import Texture
from seedscape.growth.land.grids import resized
from seedscape.growth.sites.cover import (
    BARE_LIGHT,
    MOST_SPECKLED_DRYNESS,
    Cover,
    ground_colours,
    ground_cover,
    speck_colours,
)
from seedscape.growth.sites.outland import far_snow_height
from seedscape.growth.sites.sites import GrownSite

TEXELS_PER_CELL, LARGEST_TEXTURE = 2, 2049
# Metres from water over which grass comes in; and straw, on sand and snow.
TURF_FROM, STRAW_FROM = (0.0, 0.6), (2.0, 6.0)
STRAW_TURF = 0.25  # the trace of turf that lawn.glsl takes to mean straw
STRAW, MOSS_LIGHT = "#bfa265", 0.5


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
    colour_map = Texture("ground", ground_colours(site, cover), lossy=True)
    look = site.recipe.ground
    moss = ramp(look.dry_grass if look.dryness > MOST_SPECKLED_DRYNESS else look.grass, MOSS_LIGHT)
    first, second = map(linear, speck_colours(site) or ("#000000", "#000000"))
    return GroundFinish(
        cover,
        colour_map,
        _cover_map(site, cover),
        _listed(
            stone_colour=ramp(look.rock, BARE_LIGHT),
            cap_colour=linear(SNOW) if site.has_snow else moss,
            snow_colour=linear(SNOW),
        ),
        _listed(straw_colour=linear(STRAW), first_bloom=first, second_bloom=second),
        far_snow_height(site),
    )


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
