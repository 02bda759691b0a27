"""A level in a user's palette: materials keep their family of hues, and the ground stays calm."""

import numpy as np
import pytest
from helpers import DB32

import seedscape as ss
from seedscape.basics.colour import srgb, to_bytes, to_hex, to_oklch
from seedscape.media.pixels.families import fit_material
from seedscape.media.pixels.levels.climates import base_of
from seedscape.media.pixels.levels.paints import paints_of
from seedscape.media.pixels.levels.stuffs import LIMESTONE, Stuff, as_stuff
from seedscape.media.pixels.levels.thing_ramps import off_turf, thing_ramp
from seedscape.media.pixels.levels.tones import BASE, DARK, DIM, PALE, paint_ramps
from seedscape.media.pixels.ramps import PixelMaterial, material_ramp
from seedscape.options import PaintOptions

# Its olives and mint are nearer to straw and plaster than its oranges are.
OLIVES = (  # noqa: SIM905
    "#2e222f #4c3e24 #676633 #a2a947 #b2ba90 #c7dcd0 #ffffff #9e4539 #cd683d #e6904e #fbb954"
    " #fdcbb0 #ab947a #165a4c #239063 #91db69 #4d65b4 #4d9be6 #9babb2"
).split()
PALETTES = pytest.mark.parametrize("palette", [DB32, OLIVES], ids=["db32", "olives"])


def lch(colours):
    return np.array([to_oklch(to_hex(each / 255)) for each in colours])


def fitted(colour, palette):
    """The distinct colours of a ramp, less its lines."""
    offered = to_bytes(np.array([srgb(each) for each in palette]))
    ramp = fit_material(material_ramp(PixelMaterial(colour), "noon", 0), offered)
    steps = lch(np.unique(ramp, axis=0))
    return steps[steps[:, 0] > 0.36]


def are_green(steps):
    lightness, chroma, hue = steps.T
    return (chroma > 0.02) & (hue > np.where(lightness > 0.9, 112, 102)) & (hue < 195)


@PALETTES
@pytest.mark.parametrize("colour", ["#b89a58", "#ece4d0", "#b07f4c", "#d0a83c"])
def test_thatch_plaster_timber_and_autumn_leaves_are_never_green(colour, palette):
    assert not are_green(fitted(colour, palette)).any()


@PALETTES
@pytest.mark.parametrize("colour", ["#2f6654", "#478e40", "#93bb70"])
def test_leaves_keep_three_greens(colour, palette):
    assert are_green(fitted(colour, palette)).sum() >= 3


@PALETTES
@pytest.mark.parametrize("season", ["summer", "autumn", "winter"])
@pytest.mark.parametrize("biome", ["temperate", "boreal", "desert", "savanna", "swamp"])
def test_the_ground_is_calm_and_its_paths_and_shadows_show(biome, season, palette):
    site = ss.load({"kind": "site", "biome": biome, "season": season})
    paints, base = paints_of(site), base_of(site)
    ramps = dict(zip(paints, paint_ramps(paints, PaintOptions(palette=palette)), strict=True))
    ground = lch(ramps[base])[:, 0]
    assert ground[DARK] <= ground[DIM] <= ground[BASE] <= ground[PALE] < ground[BASE] + 0.17
    assert ground[DARK] < ground[BASE]
    assert ramps["path"][BASE].tolist() != ramps[base][BASE].tolist()
    assert lch([ramps["path"][BASE]])[0, 1] < 0.14
    if base == "grass":
        meadow, woods = lch([ramps[each][BASE] for each in ("dry-grass", "undergrowth")])[:, 0]
        assert woods <= ground[BASE] <= meadow < ground[BASE] + 0.14


@pytest.mark.parametrize(("colour", "behind"), [("#f4f8fd", "#ffffff"), ("#e8c9a0", "#eec39a")])
def test_a_thing_is_not_filled_with_the_colour_of_the_ground(colour, behind):
    ground, options = to_bytes(srgb(behind)), PaintOptions(palette=DB32)
    plain, apart = (
        thing_ramp(Stuff(PixelMaterial(colour)), options, each) for each in ([], [ground])
    )
    assert ground.tolist() in plain.tolist() and ground.tolist() not in apart.tolist()


def test_sand_is_gold_rather_than_peach_and_an_odd_colour_is_kept():
    def ground(**fields):
        site = ss.load({"kind": "site", **fields})
        options = PaintOptions(palette=[*OLIVES, "#905ea9", "#6b3e75"])
        return to_hex(paint_ramps(paints_of(site), options)[0, BASE] / 255)

    assert ground(biome="desert") == "#fbb954"
    assert ground(ground={"grass": "#8a5aa8"}) == "#905ea9"


def grounds(palette, **fields):
    paints = paints_of(ss.load({"kind": "site", **fields}))
    return dict(zip(paints, paint_ramps(paints, PaintOptions(palette=palette)), strict=True))


def name_of(colour):
    return to_hex(colour / 255)


def test_spring_summer_and_autumn_have_a_turf_each():
    seasons = ("spring", "summer", "autumn")
    turfs = [grounds(OLIVES, biome="temperate", season=each)["grass"][BASE] for each in seasons]
    assert [*map(name_of, turfs)] == ["#91db69", "#239063", "#a2a947"]


@PALETTES
def test_a_savanna_is_gold_and_its_damp_ground_is_green(palette):
    ramps = grounds(palette, biome="savanna")
    gold, damp = lch([ramps[each][BASE] for each in ("dry-grass", "grass")])
    assert 60 < gold[2] < 100 and gold[0] > 0.72 and are_green(damp)


def test_a_path_is_brown_rather_than_orange_or_gold():
    palette = "#1b1724 #6b4630 #8f6a45 #e8873a #f2c14e #2f6b3c #4f9a45 #2f6f9f #ffffff"
    assert name_of(grounds(palette.split(), biome="temperate")["path"][BASE]) == "#8f6a45"


@PALETTES
def test_a_beach_in_snow_is_white_and_the_path_over_it_shows(palette):
    ramps = grounds(palette, biome="boreal", season="winter")
    assert name_of(ramps["sand"][BASE]) == "#ffffff" != name_of(ramps["path"][BASE])


def test_snow_is_shaded_in_grey_rather_than_the_blue_of_shallows():
    snow = grounds([*OLIVES, "#8fd3ff"], biome="boreal", season="winter")["grass"]
    assert (name_of(snow[DIM]), name_of(snow[DARK])) == ("#9babb2", "#9babb2")


def test_deep_water_is_never_lighter_than_the_shallows():
    ramps = grounds(["#667581", "#6d9590", "#98a682", "#d3ad7f", "#dbd1b4"], biome="temperate")
    deep, shallow = lch([ramps[each][BASE] for each in ("deep-water", "water")])[:, 0]
    assert deep <= shallow


@pytest.mark.parametrize("season", ["spring", "summer", "autumn"])
@pytest.mark.parametrize("colour", ["#478e40", "#6aa83e", "#93bb70"])
def test_a_crown_keeps_its_form_and_stands_out_from_the_turf(colour, season):
    turf = grounds(DB32, biome="temperate", season=season)["grass"]
    crown = off_turf(Stuff(PixelMaterial(colour)), PaintOptions(palette=DB32), turf)
    assert name_of(crown[BASE]) != name_of(turf[BASE])
    assert len(np.unique(crown[DARK:], axis=0)) >= 3


@PALETTES
@pytest.mark.parametrize("biome", ["tundra", "temperate"])
def test_a_ruin_is_lighter_than_the_cliffs(biome, palette):
    ruin = thing_ramp(as_stuff(PixelMaterial(LIMESTONE)), PaintOptions(palette=palette), [])
    wall, cliff = lch([ruin[BASE], grounds(palette, biome=biome)["rock"][BASE]])[:, 0]
    assert wall > cliff + 0.15


def test_water_deepens_by_steps_in_a_palette():
    tileset = ss.paint("farm", view="top-down", palette=DB32).level.tileset
    middles = {
        terrain.name: tileset.tiles[[each.tile for each in terrain.tiles if each.mask == 255]]
        for terrain in tileset.terrains
    }
    deep = np.bincount(middles["deep-water"].ravel()).argmax()
    assert (middles["water"] == deep).mean() < 0.05 < (middles["channel"] == deep).mean() < 0.4


def test_the_darker_straws_of_a_thatch_on_gold_sand_are_not_black():
    straws, sand = as_stuff(PixelMaterial("#d0a858", (0, -0.04))), to_bytes(srgb("#fbb954"))
    ramp = thing_ramp(straws, PaintOptions(palette=OLIVES), [sand])
    assert sand.tolist() not in ramp.tolist() and lch(ramp[BASE:])[:, 0].min() > 0.6
