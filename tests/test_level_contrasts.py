"""In every biome and season, inland and by the sea, what lies side by side can be told apart."""

from functools import cache
from itertools import combinations, product

import numpy as np
import pytest
from helpers import DB32

import seedscape as ss
from seedscape.basics.colour import to_hex, to_oklch
from seedscape.media.pixels.levels.covers import base_of
from seedscape.media.pixels.levels.level import BACKDROPS
from seedscape.media.pixels.levels.paints import paints_of
from seedscape.media.pixels.levels.setting import LOOSE_STONES
from seedscape.media.pixels.levels.stuffs import as_stuff, off_turf
from seedscape.media.pixels.levels.tones import BASE, DARK, PALE, paint_ramps
from seedscape.media.pixels.palettes import UNITS, whole_oklab
from seedscape.media.pixels.ramps import PixelMaterial
from seedscape.options import PaintOptions

# Kerrie Lake's Resurrect 64.
RESURRECT = (  # noqa: SIM905
    "#2e222f #3e3546 #625565 #966c6c #ab947a #694f62 #7f708a #9babb2 #c7dcd0 #ffffff #6e2727"
    " #b33831 #ea4f36 #f57d4a #ae2334 #e83b3b #fb6b1d #f79617 #f9c22b #7a3045 #9e4539 #cd683d"
    " #e6904e #fbb954 #4c3e24 #676633 #a2a947 #d5e04b #fbff86 #165a4c #239063 #1ebc73 #91db69"
    " #cddf6c #313638 #374e4a #547e64 #92a984 #b2ba90 #0b5e65 #0b8a8f #0eaf9b #30e1b9 #8ff8e2"
    " #323353 #484a77 #4d65b4 #4d9be6 #8fd3ff #45293f #6b3e75 #905ea9 #a884f3 #eaaded #753c54"
    " #a24b6f #cf657f #ed8099 #831c5d #c32454 #f04f78 #f68181 #fca790 #fdcbb0"
).split()
PALETTES = {"db32": DB32, "resurrect": RESURRECT}
BIOMES = "temperate savanna alpine desert boreal swamp tropical tundra riverbank".split()  # noqa: SIM905
SEASONS, FORMS = ("spring", "summer", "autumn", "winter"), ("hills", "island", "marsh")
APART = 0.08  # in OKLab
# By the base: what a path may run over.
CROSSED = {
    "grass": ("grass", "dry-grass", "undergrowth", "sand", "mud"),
    "dry-grass": ("dry-grass", "grass", "undergrowth", "sand", "clay"),
    "sand": ("sand", "grass"),
}
pytestmark = pytest.mark.parametrize("palette", PALETTES)


@cache
def grounds(palette, biome, season, form):
    site = ss.load({"kind": "site", "biome": biome, "season": season, "land": {"form": form}})
    paints = paints_of(site)
    ramps = paint_ramps(paints, PaintOptions(palette=PALETTES[palette]))
    return base_of(site), paints["grass"].role == "snow", dict(zip(paints, ramps, strict=True))


def every_site(palette):
    return [(each, *grounds(palette, *each)) for each in product(BIOMES, SEASONS, FORMS)]


def gap(first, second):
    return np.linalg.norm(np.subtract(*whole_oklab(np.array([first, second])))) / UNITS


def lch(colour):
    return to_oklch(to_hex(colour / 255))


def test_neighbouring_grounds_stay_apart(palette):
    for site, base, is_snowy, ramps in every_site(palette):
        land = {base} if is_snowy else {base, "sand", "field"}
        for first, second in combinations(sorted({*land, "water", "paving"}), 2):
            assert gap(ramps[first][BASE], ramps[second][BASE]) > APART, (site, first, second)


def test_a_path_differs_from_every_ground_that_it_crosses(palette):
    for site, base, _, ramps in every_site(palette):
        for name in (*CROSSED[base], "water"):
            assert gap(ramps["path"][BASE], ramps[name][BASE]) > APART, (site, name)


def test_shade_is_darker_than_its_ground_and_is_not_the_colour_of_water(palette):
    for site, base, _, ramps in every_site(palette):
        for name in CROSSED[base]:
            shade, lit = ramps[name][[DARK, BASE]]
            assert lch(shade)[0] < lch(lit)[0] - 0.06, (site, name)
            for water in ("water", "deep-water"):
                assert (shade != ramps[water][BASE]).any(), (site, name)
        # Beside a yellower turf, a bright blue-green is taken for a pond.
        _, _, own = lch(ramps[base][BASE])
        for each in (ramps[base][DARK], ramps["undergrowth"][BASE]):
            _, chroma, hue = lch(each)
            assert not (own < 145 and 155 < hue < 220 and chroma > 0.08), site


@pytest.mark.parametrize("form", FORMS[:2])
def test_a_savannas_roofs_and_boulders_stand_out_from_its_grass_and_its_beach(form, palette):
    base, _, ramps = grounds(palette, "savanna", "autumn", form)
    behind = [ramps[each][BASE] for each in BACKDROPS[base]]

    def painted(colour):
        options = PaintOptions(palette=PALETTES[palette])
        return off_turf(as_stuff(PixelMaterial(colour)), options, ramps[base], behind)

    for thatch, ground in product(("#d0a858", "#c09854", "#b88c4d"), behind):
        assert gap(painted(thatch)[BASE], ground) > APART
    for stone in painted(LOOSE_STONES["savanna"])[BASE : PALE + 1]:
        assert gap(stone, ramps["sand"][BASE]) > APART
