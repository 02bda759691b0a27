"""Which terrain covers each cell, and the colours of them all in each season."""

import numpy as np

from seedscape.basics.arrays import Flags
from seedscape.basics.colour import encode, from_oklch, mixed, to_hex, to_oklch
from seedscape.basics.looks import SNOW, WATER
from seedscape.growth.sites.climate import above_snow_line, is_snowy_winter
from seedscape.media.pixels.families import TURF_LIGHTNESS
from seedscape.media.pixels.levels.cells import grown, opened, patches, shifted, steps_from, tidied
from seedscape.media.pixels.levels.cliffs import FACE_ROWS
from seedscape.media.pixels.levels.survey import Survey
from seedscape.media.pixels.levels.terraces import Terraces
from seedscape.media.pixels.levels.tones import Paint
from seedscape.recipes.site import Site

LEAST_PATCH, STRAND = 26, 3.0  # cells
DESERT_BARENESS, OASIS, BEACH = 0.5, 5.0, 4.0  # the last two in cells
SHADE_REACH = 1.5  # cells from a cliff
THAW = 0.07  # of the relief: the stony ground below the snow line
DEEP_FROM = 2.6  # cells from the shore
# Each season's turn of the greens' hue in degrees, and their shifts of lightness and of chroma.
SEASONS = {
    "spring": (3, 0.03, 1.08),
    "summer": (0, 0.0, 1.0),
    "autumn": (-15, 0.015, 0.82),
    "winter": (-16, 0.0, 0.7),
}
MARSH_TURN = -26  # of its water's hue
# What to look for in a palette, which has pure blues, few teals, and loud oranges.
SOUGHT = {
    "water": "#5096e6",
    "deep-water": "#4a74d0",
    "field": "#7a4238",
    "rock": "#9a6c5c",
    "timber": "#8c6850",
    "stone": "#94949e",
}
SOUGHT_WITHOUT_SNOW = {"sand": "#f2c880", "path": "#c8a070", "paving": "#a4a4a8"}
SOUGHT_IN_SNOW = {"path": "#aca090"}
SOUGHT_IN_DESERT = {"sand": "#f0d0a8", "gravel": "#a89c90", "dry-grass": "#a8b070"}
TURFS = ("grass", "dry-grass", "undergrowth")
BOLDNESS = 1.18  # A game's ground is this much more colourful than a landscape's.
# The specks that are strewn on grass: flowers, fallen leaves, and then dead stalks.
BLOSSOMS = {
    "spring": ("#fdf6f0", "#f5a8c8"),
    "summer": ("#fdf6f0", "#f7d84e"),
    "autumn": ("#e8923a", "#c8503a"),
    "winter": ("#b89a72", "#96785a"),
}
TIMBER, STONE, SOIL = "#b07f4c", "#aaa59c", "#7d5637"


def base_of(site: Site) -> str:
    """The terrain that lies under all the rest."""
    if site.ground.bare >= DESERT_BARENESS or site.land.seeded_form == "dunes":
        return "sand"
    return "dry-grass" if site.ground.dryness > 0.62 else "grass"


def beach_of(survey: Survey) -> Flags:
    return steps_from(survey.sea) < BEACH + patches(survey.seed, "bays", survey.shape, 14) * 4


def covers_of(survey: Survey, terraces: Terraces, woods: Flags) -> dict[str, Flags]:
    """The natural ones, from the bottom up. They may overlap."""
    site, shape, water = survey.site, survey.shape, terraces.water
    ground, base, sea = site.recipe.ground, base_of(site.recipe), survey.sea

    def noise(name: str, width: float) -> np.ndarray:
        return patches(survey.seed, name, shape, width)

    fresh, ragged = steps_from(water & ~sea), noise("ragged", 7)
    damp = np.maximum(1 - fresh / OASIS / 2, 0)
    parched = noise("meadows", 17) + ragged * 0.25 - damp * 0.6 + ground.dryness * 0.9 - 0.55
    bare = noise("sand", 19) + ragged * 0.3 - damp + ground.bare * 1.4 - 0.7
    beach = beach_of(survey)
    strand = (fresh < STRAND + ragged) & (noise("strand", 15) > 0.1)
    is_still = survey.of(site.waters.speed) < 0.3
    is_steep = survey.of(site.slope) + ragged * 0.5 > 1.05
    snowiness = survey.of(above_snow_line(site.recipe, site)) + ragged * 0.09
    covers = {
        "dry-grass": (bare < 0.25) | (fresh < OASIS + 2 + ragged * 4)
        if base == "sand"
        else parched > 0,
        "grass": fresh < OASIS - 1.5 + ragged * 4 if base == "sand" else parched < 0,
        "undergrowth": woods & (base == "grass"),
        "sand": beach | ((bare > 0) & (ground.bare > 0)),
        "gravel": (strand & ~is_still & ~beach)
        | (is_steep & (base != "sand") & (noise("scree", 13) > 0.25))
        | (snowiness > -THAW),
        "mud": strand & is_still & ~beach & (base != "sand"),
        "snow": snowiness > 0,
    }
    del covers[base]
    # A cliff's lip and shadow are of the base.
    clear = ~grown(terraces.cliffs)
    covers = {
        name: tidied(cells & clear, LEAST_PATCH, 2) & ~terraces.cliffs
        for name, cells in covers.items()
    }
    scree = _scree(terraces)
    covers = {"shade": _shade(terraces, scree)} | covers | {"scree": scree}
    if "sand" in covers:
        covers["sand"] |= grown(sea, 2)
    return covers


def _scree(terraces: Terraces) -> Flags:
    """Every cliff, and one cell more beyond its sides and back."""
    cells = terraces.cliffs
    for top in terraces.tops:
        rock = grown(top, 0, south=FACE_ROWS)
        cells |= (shifted(top, 1, 0) | shifted(top, -1, 0) | shifted(top, 0, -1)) & ~rock
    return cells


def _shade(terraces: Terraces, scree: Flags) -> Flags:
    """The ground at the foot of every cliff, which shows at a glance which side is the lower."""
    shade = np.zeros_like(terraces.water)
    for top in terraces.tops:
        rock = grown(top, 0, south=FACE_ROWS)
        shade |= ((steps_from(rock | scree & grown(top)) < SHADE_REACH) & ~top) | (
            top & terraces.is_rim & grown(~top)
        )
    return shade


def deep_water(survey: Survey, terraces: Terraces) -> Flags:
    offshore = steps_from(~terraces.water | terraces.cliffs)
    ragged = patches(survey.seed, "deeps", survey.shape, 8)
    return opened(
        tidied(offshore > DEEP_FROM + survey.sea + ragged * 2, LEAST_PATCH) & (offshore > 1.5), 2
    )


def paints_of(site: Site) -> dict[str, Paint]:
    """In the order of their claim on a palette."""
    ground, (turn, lift, strength) = site.ground, SEASONS[site.season]
    murk = MARSH_TURN * (site.land.seeded_form == "marsh")
    base, grass = base_of(site), _changed(ground.grass, turn, lift, strength * BOLDNESS)
    colours = {
        "grass": grass,
        "water": _changed(mixed(WATER.deep, WATER.churned, 0.42), 6 + murk, 0.01, 1.2),
        "path": _changed(mixed(ground.mud, ground.sand, 0.4), -8, 0.025, 1.4),
        "sand": _changed(ground.sand, 0, 0, BOLDNESS),
        "deep-water": _changed(WATER.deep, 12 + murk, 0.025, 1.25),
        "snow": SNOW,
        "dry-grass": _changed(
            mixed(ground.dry_grass, ground.grass, 0.25 if base == "sand" else 0.4),
            turn * 0.7,
            lift - 0.01,
            strength * BOLDNESS,
        ),
        "undergrowth": _changed(grass, 7, -0.075, 0.95),
        "field": SOIL,
        "paving": mixed(STONE, ground.sand, 0.2),
        "gravel": mixed(ground.gravel, ground.mud, 0.3),
        "mud": _changed(mixed(ground.mud, "#a08054", 0.6), 0, 0, 1.1),
    }
    if base == "sand":
        colours["path"] = _changed(ground.mud, 0, 0.02, 1.25)
    if is_snowy_winter(site):
        colours |= _under_snow(colours)
    # A walker must tell water and paths from all else. Snow may hide the rest.
    ways = ("water", "deep-water", "path")
    paints = {
        name: Paint(
            colours[name],
            rivals=ways[:2] if is_snowy_winter(site) and name not in ways else (*ways, base),
        )
        for name in (base, *colours)
    }
    petals = BLOSSOMS["winter" if base == "sand" else site.season]
    paints |= {f"petal-{index}": Paint(each, rivals=()) for index, each in enumerate(petals)}
    paints |= {
        "bank": Paint(mixed(SOIL, ground.mud, 0.35), is_ground=False),
        "foam": Paint("#e4f2fa", rivals=("water",)),
        "rock": Paint(
            _changed(mixed(ground.rock, "#a5683e", 0.55), -4, -0.035, 1.15), is_ground=False
        ),
        "hollow": Paint("#1f1a24", rivals=()),
        "timber": Paint(TIMBER, is_ground=False),
        "fence": Paint(site.fences[0].colour if site.fences else TIMBER, is_ground=False),
        "stone": Paint(mixed(STONE, ground.mud, 0.25), is_ground=False),
    }
    return _for_a_palette(paints, base, is_snowy_winter(site))


def _for_a_palette(paints: dict[str, Paint], base: str, is_snowy: bool) -> dict[str, Paint]:
    sought = SOUGHT | (SOUGHT_IN_SNOW if is_snowy else SOUGHT_WITHOUT_SNOW)
    if base != "sand":
        # The darker greens are left to the trees.
        lift = max(TURF_LIGHTNESS - to_oklch(paints[base].colour)[0], 0)
        sought |= {name: _changed(paints[name].colour, 0, lift, 1) for name in TURFS}
    elif not is_snowy:
        sought |= SOUGHT_IN_DESERT
    return {
        name: paint._replace(
            sought=sought.get(name, ""),
            patch_of=base if name in TURFS and base not in (name, "sand") else "",
            shade_shuns=("path",) if name == base else (),
            glints=name in ("water", "deep-water", "foam"),
        )
        for name, paint in paints.items()
    }


def _under_snow(colours: dict[str, str]) -> dict[str, str]:
    return {
        "grass": "#e4eefc",
        "snow": "#f4f8fd",
        "dry-grass": "#dce8fa",
        "undergrowth": "#ccdcf4",
        "water": "#5b9bd0",
        "deep-water": "#4380bc",
        "path": "#cdc4c4",
        "sand": mixed(colours["sand"], SNOW, 0.6),
        "field": mixed(colours["field"], "#b9c2d6", 0.6),
        "gravel": mixed(colours["gravel"], "#c4cad8", 0.8),
        "paving": mixed(colours["paving"], "#b9c8e0", 0.5),
        "mud": mixed(colours["mud"], "#c4cad8", 0.8),
    }


def _changed(colour: str, turn: float, lift: float, strength: float) -> str:
    lightness, chroma, hue = to_oklch(colour)
    return to_hex(encode(from_oklch(lightness + lift, chroma * strength, hue + turn)))
