"""In every biome and season, inland and by the sea, what lies side by side can be told apart."""

from functools import cache
from itertools import combinations, product

import numpy as np
import pytest
from helpers import DB32

import seedscape as ss
from seedscape.basics.chance import Stream
from seedscape.basics.colour import to_hex, to_oklch
from seedscape.basics.looks import SNOW
from seedscape.formats.levels import SURROUNDED
from seedscape.growth.plants.planting import grow_siblings
from seedscape.media.pixels.levels.cells import without_blocks
from seedscape.media.pixels.levels.climates import base_of
from seedscape.media.pixels.levels.covers import BLOCK
from seedscape.media.pixels.levels.level import BACKDROPS, backdrops_of
from seedscape.media.pixels.levels.marks import matted
from seedscape.media.pixels.levels.paints import paints_of
from seedscape.media.pixels.levels.plans import places_file
from seedscape.media.pixels.levels.plant_stuffs import as_crown, plant_stuffs
from seedscape.media.pixels.levels.props import GRASS, HEATH_LEAVES, RUST
from seedscape.media.pixels.levels.setting import LOOSE_STONES, Setting
from seedscape.media.pixels.levels.sheet import COLUMNS
from seedscape.media.pixels.levels.stamps import BUILDS, Kinds
from seedscape.media.pixels.levels.stuffs import Stuff, as_stuff, as_wall
from seedscape.media.pixels.levels.thing_ramps import off_turf, thing_ramp
from seedscape.media.pixels.levels.tileset import tiles_for
from seedscape.media.pixels.levels.tones import BASE, DARK, DIM, LIGHT, PALE, paint_ramps
from seedscape.media.pixels.levels.variants import variant_of
from seedscape.media.pixels.palettes import UNITS, whole_oklab
from seedscape.media.pixels.ramps import PixelMaterial
from seedscape.media.pixels.shading import STEPS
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
PALETTES = {"db32": tuple(DB32), "resurrect": tuple(RESURRECT)}
BIOMES = "temperate savanna alpine desert boreal swamp tropical tundra riverbank".split()  # noqa: SIM905
SEASONS, FORMS = ("spring", "summer", "autumn", "winter"), ("hills", "island", "marsh")
APART = 0.08  # in OKLab
# By the base: what a path may run over.
CROSSED = {
    "grass": ("grass", "dry-grass", "undergrowth", "sand", "mud"),
    "dry-grass": ("dry-grass", "grass", "undergrowth", "clay"),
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
        # A savanna's beach is fringed by its darker grass, and never meets its straw.
        inland = "undergrowth" if base == "dry-grass" else base
        land = {base} if is_snowy else {inland, "sand", "field"}
        for first, second in combinations(sorted({*land, "water", "paving"}), 2):
            assert gap(ramps[first][BASE], ramps[second][BASE]) > APART, (site, first, second)


def test_a_path_differs_from_every_ground_that_it_crosses(palette):
    for site, base, _, ramps in every_site(palette):
        for name in (*CROSSED[base], "water"):
            assert gap(ramps["path"][BASE], ramps[name][BASE]) > APART, (site, name)


def test_shade_is_darker_than_its_ground_and_is_not_the_colour_of_water(palette):
    for site, base, _, ramps in every_site(palette):
        for name in {*CROSSED[base], "sand"}:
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


def test_a_path_shows_on_every_terrace_with_or_without_a_palette(palette):
    for biome, season in product(BIOMES, SEASONS):
        paints = paints_of(ss.load({"kind": "site", "biome": biome, "season": season}))
        for options in (PaintOptions(), PaintOptions(palette=PALETTES[palette])):
            bases = dict(zip(paints, paint_ramps(paints, options)[:, BASE], strict=True))
            for name in ("ledge", "upland", "highland"):
                assert gap(bases["path"], bases[name]) > APART, (biome, season, name)


def dry_sites(palette):
    return [each for each in every_site(palette) if each[1] != "grass"]


def stuff_of(colour, role):
    return Stuff(PixelMaterial(colour), role)


def on_site(stuff, palette, base, ramps, backdrops=()):
    options = PaintOptions(palette=PALETTES[palette])
    behind = [ramps[each][BASE] for each in backdrops or BACKDROPS[base]]
    if base == "sand":
        return thing_ramp(stuff, options, behind)
    return off_turf(stuff, options, ramps[base], behind)


def test_a_dry_lands_paths_are_lighter_than_its_cliffs(palette):
    for site, _, _, ramps in dry_sites(palette):
        assert lch(ramps["path"][BASE])[0] > lch(ramps["rock"][BASE])[0] + APART, site


def test_a_mud_wall_stands_out_from_cliff_yard_and_ground(palette):
    walls = places_file().houses["adobe"].wall_colour, "#c88050"
    for (site, base, _, ramps), colour in product(dry_sites(palette), walls):
        wall = on_site(as_wall(PixelMaterial(colour), False), palette, base, ramps)[BASE]
        for name in ("rock", "path", base):
            assert gap(wall, ramps[name][BASE]) > APART, (site, name)


def test_thatch_and_fur_are_of_one_tan_on_dry_land(palette):
    for (site, base, _, ramps), colour in product(dry_sites(palette), ("#d0a858", "#cf9452")):
        ramp = on_site(as_stuff(PixelMaterial(colour)), palette, base, ramps)
        assert all(lch(each)[2] < 80 for each in ramp[DARK : PALE + 1]), site
        assert lch(ramp[BASE])[0] > 0.7 and gap(ramp[BASE], ramp[PALE]) < 0.15, site


def test_straw_has_no_glaring_flecks_or_lip(palette):
    base, _, ramps = grounds(palette, "savanna", "summer", "hills")
    assert gap(ramps[base][LIGHT], ramps[base][BASE]) < 0.13


def test_a_khaki_crown_is_green_throughout(palette):
    for form, colour in product(FORMS[:2], ("#84904a", "#959655")):
        base, _, ramps = grounds(palette, "savanna", "winter", form)
        crown = on_site(Stuff(PixelMaterial(colour)), palette, base, ramps)
        assert all(102 < lch(each)[2] < 195 for each in crown[DIM : PALE + 1]), (form, colour)


@pytest.mark.parametrize("season", ["autumn", "winter"])
def test_reeds_stay_green(season, palette):
    kinds = Kinds(
        PaintOptions(view="top-down", palette=PALETTES[palette]),
        Setting("desert", season, False, LOOSE_STONES["desert"]),
    )
    reed = grow_siblings({"reed": ss.load("reed")}, season, [("reed", 0)])[0][0]
    thing = kinds.painted[kinds.number_of("reed", reed)].thing
    counts = np.bincount(thing.shades[thing.shades >= 0] // STEPS)[: len(thing.materials) - 2]
    assert 120 < to_oklch(thing.materials[counts.argmax()].colour)[2] < 160


def test_on_snow_shade_is_not_water_and_roofs_walls_and_furrows_show(palette):
    _, _, ramps = grounds(palette, "temperate", "winter", "hills")
    options, snow = PaintOptions(palette=PALETTES[palette]), ramps["grass"]
    assert all(lch(each)[1] < 0.06 for each in snow[DARK:])
    roof = thing_ramp(as_stuff(PixelMaterial(SNOW)), options, [])
    wall = thing_ramp(as_wall(PixelMaterial("#f8f7f2"), True), options, [])
    assert all(gap(each[BASE], snow[BASE]) > APART for each in (roof, wall))
    assert gap(ramps["field"][DARK], snow[BASE]) > APART * 2


def test_a_woods_floor_is_not_so_dark_as_to_hide_its_trees(palette):
    for site, base, _, ramps in every_site(palette):
        # A moor's is under its heath, not its woods, and a jungle's crowns are lit.
        if base == "grass" and site[0] not in ("tundra", "tropical"):
            assert lch(ramps["undergrowth"][BASE])[0] > lch(ramps[base][BASE])[0] - 0.15, site


def test_a_path_on_turf_is_not_orange(palette):
    for site, base, _, ramps in every_site(palette):
        assert base != "grass" or lch(ramps["path"][BASE])[1] < 0.12, site


@pytest.mark.parametrize("form", FORMS[:2])
@pytest.mark.parametrize("season", SEASONS)
def test_a_savanna_is_tan_with_greener_banks(season, form, palette):
    base, _, ramps = grounds(palette, "savanna", season, form)
    assert 60 < lch(ramps[base][BASE])[2] < 90 and lch(ramps["grass"][BASE])[2] > 105
    assert (ramps["clay"] == ramps[base]).all()
    assert gap(ramps["path"][BASE], ramps["sand"][BASE]) > APART


def test_autumns_heath_is_rust_with_highlights_and_never_scarlet(palette):
    base, _, ramps = grounds(palette, "tundra", "autumn", "hills")
    ramp = on_site(stuff_of(*RUST), palette, base, ramps)
    assert all(lch(each)[1] < 0.15 or lch(each)[2] > 45 for each in ramp)
    assert lch(ramp[BASE])[0] > 0.55
    assert lch(ramp[PALE])[0] > lch(ramp[BASE])[0] + APART


@pytest.mark.parametrize("colour", ["#78b345", "#96c24c", "#8cc850", "#a0cc58"])
def test_a_spring_crown_does_not_pale_to_yellow_or_peach(colour, palette):
    base, _, ramps = grounds(palette, "riverbank", "spring", "hills")
    crown = on_site(Stuff(PixelMaterial(colour)), palette, base, ramps)
    assert 112 < lch(crown[BASE])[2] < 195 and gap(crown[BASE], ramps[base][BASE]) > APART


@pytest.mark.parametrize("season", SEASONS[:2])
def test_tall_grass_is_darker_than_the_turf_at_its_roots_and_lighter_at_its_tips(season, palette):
    base, _, ramps = grounds(palette, "temperate", season, "hills")
    ramp = on_site(stuff_of(*GRASS[SEASONS.index(season)]), palette, base, ramps)
    assert lch(ramp[DARK])[0] + APART < lch(ramps[base][BASE])[0] < lch(ramp[PALE])[0]


def in_a_jungle_winter(name, palette):
    options = PaintOptions(view="top-down", palette=PALETTES[palette])
    kinds = Kinds(options, Setting("jungle", "winter", False, "#9a9aa4"))
    return kinds.painted[kinds.prop(name)]


def test_a_tree_keeps_its_leaves_in_a_winter_with_no_snow(palette):
    thing = in_a_jungle_winter("jacaranda", palette).thing
    counts = np.bincount(thing.shades[thing.shades >= 0] // STEPS)[: len(thing.materials) - 2]
    assert counts[2:].sum() > counts[:2].sum()


def test_bamboo_is_paler_than_the_turf(palette):
    base, _, ramps = grounds(palette, "tropical", "winter", "hills")
    cane = on_site(in_a_jungle_winter("bamboo", palette).stuffs[0], palette, base, ramps)
    assert lch(cane[BASE])[0] > lch(ramps[base][BASE])[0] + APART


def test_a_small_square_patch_is_dropped_and_a_ragged_one_kept(palette):
    cells = np.zeros((10, 24), bool)
    cells[2:8, 1:7] = True
    ragged = np.zeros_like(cells)
    ragged[1:9, 12:20] = np.tri(8, dtype=bool)
    assert (without_blocks(cells | ragged, *BLOCK) == ragged).all()


def test_snow_has_no_green_marks_and_its_cliffs_and_fields_are_muted_and_filled(palette):
    for site, base, is_snowy, ramps in every_site(palette):
        if is_snowy:
            for _, chroma, hue in map(lch, ramps[base][DARK:]):
                assert chroma < 0.01 or 200 < hue < 300, site
            assert lch(ramps["rock"][BASE])[1] < 0.1, site
            assert gap(ramps["rock"][BASE], ramps["path"][BASE]) > APART, site
            assert gap(ramps["field"][BASE], ramps[base][BASE]) > APART * 2, site


@pytest.mark.parametrize("name", ["oak", "birch"])
def test_a_bare_trees_twigs_fill_its_crown(name, palette):
    options = PaintOptions(view="top-down", palette=PALETTES[palette])

    def span(season):
        kinds = Kinds(options, Setting("temperate", season, season == "winter", "#9a9aa4"))
        thing = kinds.painted[kinds.prop(name)].thing
        is_drawn = (thing.shades >= 0) & (thing.shades // STEPS < len(thing.materials) - 1)
        return is_drawn[: len(is_drawn) // 2].any(0).sum()

    assert span("winter") > span("summer") * 0.75


@pytest.mark.parametrize("season", SEASONS[:3])
def test_a_moor_is_olive_with_no_stains_a_warm_beach_and_dark_heath(season, palette):
    base, _, ramps = grounds(palette, "tundra", season, "island")
    turf, leaves = ramps[base][BASE], stuff_of(*HEATH_LEAVES)
    assert 100 < lch(turf)[2] < 125
    assert lch(ramps["dry-grass"][BASE])[0] > lch(turf)[0] - APART
    assert 55 < lch(ramps["sand"][BASE])[2] < 90
    assert lch(on_site(leaves, palette, base, ramps)[PALE])[0] < lch(turf)[0] - APART


def test_no_turf_is_a_loud_jade(palette):
    for site, base, _, ramps in every_site(palette):
        _, chroma, hue = lch(ramps[base][BASE])
        assert not (hue > 150 and chroma > 0.14), site


def test_a_flat_roof_is_not_the_colour_of_sand_and_an_awning_is_not_grey(palette):
    base, _, ramps = grounds(palette, "desert", "summer", "island")
    adobe = places_file().houses["adobe"]
    wall = on_site(as_wall(PixelMaterial(adobe.wall_colour), False), palette, base, ramps)
    assert gap(wall[DIM], ramps[base][BASE]) > APART
    cloth = on_site(as_stuff(PixelMaterial(adobe.door_colour)), palette, base, ramps)
    assert all(lch(each)[1] > 0.05 for each in cloth[DARK:])


def kinds_of(palette, climate="temperate", season="summer"):
    options = PaintOptions(view="top-down", palette=PALETTES[palette])
    return Kinds(options, Setting(climate, season, False, "#9a9aa4"))


def crowns(name, biome, season, palette, form="hills"):
    """The turf's ramp, and one for each of a tree's leaves in each of its tints."""
    base, _, ramps = grounds(palette, biome, season, form)
    tree = grow_siblings({name: ss.load(name)}, season, [(name, 0)])[0][0]
    colours = ss.load(name).leaves.colours(season) or ss.load(name).leaves.colours("summer")
    leaves = [PixelMaterial(colour, tint) for colour in colours for _, tint in BUILDS]
    stuffs = plant_stuffs(tree, [*leaves[:2], *leaves])[2:]  # The first two stand for its wood.
    backdrops = backdrops_of(ss.load({"kind": "site", "biome": biome, "season": season}))
    return ramps, [on_site(each, palette, base, ramps, backdrops) for each in stuffs]


@pytest.mark.parametrize("season", SEASONS)
@pytest.mark.parametrize("name", ["palm", "jacaranda"])
def test_a_jungles_crowns_are_green_and_lit_in_another_colour_than_its_ground(
    name, season, palette
):
    ramps, own = crowns(name, "tropical", season, palette)
    for crown, ground in product(own, ("grass", "undergrowth")):
        assert all(gap(each, ramps[ground][BASE]) > APART for each in crown[BASE : PALE + 1])
        assert all(112 < lch(each)[2] < 195 for each in crown[DIM:])
        assert len(np.unique(crown[DARK:], axis=0)) >= 4


@pytest.mark.parametrize("season", SEASONS[:3])
@pytest.mark.parametrize("name", ["willow", "scrub-willow", "red-alder"])
def test_a_marshs_crowns_are_neither_acid_green_nor_its_olive(name, season, palette):
    ramps, own = crowns(name, "swamp", season, palette, "marsh")
    for crown in own:
        lightness, chroma, _ = lch(crown[BASE])
        assert season == "autumn" or lightness < 0.78 or chroma < 0.18
        assert gap(crown[BASE], ramps["grass"][BASE]) > APART


def test_no_tree_turns_gold_on_gold_ground(palette):
    for name in ("scrub-willow", "baobab", "acacia"):
        for crown in crowns(name, "savanna", "autumn", palette)[1]:
            assert 112 < lch(crown[BASE])[2] < 195, name


@pytest.mark.parametrize("form", ["hills", "marsh"])
def test_a_jungles_floor_is_darker_than_its_turf_and_unlike_its_water(form, palette):
    _, _, ramps = grounds(palette, "tropical", "spring", form)
    floor = ramps["undergrowth"][BASE]
    assert lch(ramps["grass"][BASE])[0] - lch(floor)[0] > 0.1
    assert all(gap(floor, ramps[each][BASE]) > APART for each in ("water", "deep-water"))


@pytest.mark.parametrize("biome", ["temperate", "riverbank"])
def test_a_summers_turf_is_lighter_than_its_conifers(biome, palette):
    base, _, ramps = grounds(palette, biome, "summer", "hills")
    for crown in crowns("pine", biome, "summer", palette)[1]:
        assert lch(crown[BASE])[0] < lch(ramps[base][BASE])[0] - APART


def test_deep_water_keeps_the_hue_of_its_shallows(palette):
    for site, _, _, ramps in every_site(palette):
        shallow, deep = (lch(ramps[each][BASE])[2] for each in ("water", "deep-water"))
        assert abs(deep - shallow) < 30, site


def middles_of(name, biome, season, palette):
    """The colours of a terrain's inner tiles: (tiles, rows, columns, 3)."""
    site = ss.load({"kind": "site", "biome": biome, "season": season, "land": {"form": "hills"}})
    sheet, ramps = tiles_for(site, 16, True).sheet, grounds(palette, biome, season, "hills")[2]
    tiles = sheet.picture().reshape(-1, 16, COLUMNS, 16).swapaxes(1, 2).reshape(-1, 16, 16)
    inner = tiles[[each.tile for each in sheet.terrains[name] if each.mask == SURROUNDED]]
    return np.array([*ramps.values()]).reshape(-1, 3)[inner]


@pytest.mark.parametrize("biome", ["temperate", "desert"])
def test_sand_is_calm(biome, palette):
    sand = middles_of("sand", biome, "summer", palette)
    assert (sand == np.median(sand, (0, 1, 2))).all(-1).mean() > 0.85


def test_a_grain_on_snow_is_faint(palette):
    for name in ("dry-grass", "undergrowth", "sand"):
        snow = middles_of(name, "temperate", "winter", palette)
        assert 0.97 < lch(snow.mean((0, 1, 2)))[0] < 0.999


def test_a_grain_runs_on_from_any_tile_to_any_other(palette):
    bar, stream = "4444", Stream(0, "test")
    row = np.hstack([matted((bar,), 2)(16, variant, stream) for variant in range(6)]) == PALE
    assert row[:, 15:17].all(1).any()
    for line in row:
        runs = "".join(" #"[each] for each in line.astype(int)).strip("#").split()
        assert all(len(each) % len(bar) == 0 for each in runs)  # Two may touch, but none is cut.


def house_ramps(name, sibling, palette, biome):
    """Of its roof and of its walls, and the grounds'."""
    base, _, ramps = grounds(palette, biome, "autumn", "hills")
    kinds, design = kinds_of(palette), variant_of(places_file().houses[name], sibling)
    kind = kinds.painted[kinds.prop(name, sibling)]
    pairs = zip(kind.thing.materials, kind.stuffs, strict=True)
    stuffs = {material.colour: stuff for material, stuff in pairs if not stuff.is_darker}
    own = (stuffs[design.roof_colour], stuffs[design.wall_colour])
    return *(on_site(each, palette, base, ramps) for each in own), ramps


@pytest.mark.parametrize(
    ("name", "sibling"),
    [("stave-church", 1), ("log-cabin", 1), ("log-hut", 1), ("chapel", 0), ("stilt-house", 0)],
)
def test_a_roof_does_not_merge_with_its_walls(name, sibling, palette):
    roof, wall, _ = house_ramps(name, sibling, palette, "temperate")
    assert all(gap(roof[step], wall[step]) > APART for step in (BASE, PALE))


def test_a_savanna_huts_thatch_is_darker_than_its_ground(palette):
    roof, _, ramps = house_ramps("round-hut", 0, palette, "savanna")
    assert lch(roof[PALE])[0] < lch(ramps["dry-grass"][BASE])[0] - APART
    assert gap(roof[BASE], ramps["path"][BASE]) > APART


@pytest.mark.parametrize("name", ["hibiscus", "dogwood"])
def test_a_shrubs_flowers_are_few_and_well_apart(name, palette):
    kinds = kinds_of(palette)
    thing = kinds.painted[kinds.prop(name)].thing
    petals = [
        n for n, each in enumerate(thing.materials) if each.colour in ss.load(name).blossom.colours
    ]
    is_petal = np.isin(thing.shades // STEPS, petals)
    assert 0 < is_petal.sum() < (thing.shades >= 0).sum() * 0.13


def test_at_dusk_a_crown_is_matched_by_its_own_colour(palette):
    options = PaintOptions(palette=PALETTES[palette], hour="dusk")
    turf, leaf = (
        grounds(palette, "tropical", "summer", "hills")[2]["grass"],
        PixelMaterial("#347c3b"),
    )
    assert (off_turf(as_crown(leaf), options, turf) == off_turf(Stuff(leaf), options, turf)).all()


@pytest.mark.parametrize("biome", ["tundra", "savanna", "temperate"])
def test_tall_grass_is_not_the_colour_of_its_ground(biome, palette):
    base, _, ramps = grounds(palette, biome, "autumn", "hills")
    grass = on_site(stuff_of("#d0a034", "tussocks"), palette, base, ramps)
    grows_on = {"tundra": (base, "undergrowth"), "savanna": ("undergrowth",)}.get(biome, (base,))
    assert all(gap(grass[PALE], ramps[each][BASE]) > APART for each in grows_on)


@pytest.mark.parametrize("biome", ["tundra", "savanna", "tropical"])
def test_undergrowth_has_a_colour_and_an_outline_of_its_own(biome, palette):
    base, _, ramps = grounds(palette, biome, "summer", "hills")
    own = ramps["undergrowth"]
    assert gap(own[BASE], ramps[base][BASE]) > APART
    assert all(gap(own[DARK], each) > APART for each in (own[BASE], ramps[base][BASE]))


def test_an_acacia_is_not_mint_and_shows_on_both_of_a_savannas_grounds(palette):
    ramps, own = crowns("acacia", "savanna", "summer", palette)
    for crown in own:
        assert not any(hue > 150 and light > 0.65 for light, _, hue in map(lch, crown))
        assert all(gap(crown[BASE], ramps[each][BASE]) > APART for each in BACKDROPS["dry-grass"])


def test_a_path_in_snow_is_not_the_colour_of_shade(palette):
    base, _, ramps = grounds(palette, "boreal", "winter", "hills")
    assert (ramps["path"][BASE] != ramps[base][DARK]).any()
