"""Which terrain covers each cell."""

import numpy as np

from seedscape.basics.arrays import Flags, Floats
from seedscape.growth.sites.climate import above_snow_line
from seedscape.media.pixels.levels.cells import (
    bold,
    grown,
    opened,
    patches,
    steps_from,
    tidied,
    without_blocks,
    without_specks,
)
from seedscape.media.pixels.levels.climates import base_of, has_ferns, has_rank_ground
from seedscape.media.pixels.levels.survey import Survey
from seedscape.media.pixels.levels.terraces import DROPS, Terraces
from seedscape.media.pixels.levels.undergrowth import ferns_of, peat_of, rank_of

BARE = ("sand", "gravel", "mud", "clay")
LEAST_PATCH, LEAST_MUD, LEAST_WOOD, STRAND = 20, 45, 110, 3.2  # cells
BLOCK = 80, 0.7  # A patch looks square if it fills this much of bounds of up to so many cells.
PANS_ABOVE, CLAY_BERTH = 0.17, 2.5  # of their noise; the least cells from a path
MEADOW_BERTH = 1.5  # the least cells from a path
OASIS, BEACH, TAPER = 5.0, 5.5, 8  # cells; the last is from a cliff
LEAST_SNOW = 0.12  # of the highest terrace, for it to be capped


def tiers_of(survey: Survey, terraces: Terraces) -> list[str]:
    """The ground of each terrace. Snow covers a whole one, so that it ends at a cliff."""
    site, tops = survey.site, terraces.tops
    tiers = [("upland", "highland")[number % 2] for number in range(len(tops))]
    is_snowy = survey.of(above_snow_line(site.recipe, site)) > 0
    for number, top in enumerate(tops):
        if is_snowy[top].mean() > (LEAST_SNOW if top is tops[-1] else 0.6):
            tiers[number:] = ["snowcap"] * (len(tops) - number)
    return tiers


def snow_of(survey: Survey, terraces: Terraces) -> Flags:
    """Where it lies all year."""
    tiers = tiers_of(survey, terraces)
    if "snowcap" in tiers:
        return terraces.tops[tiers.index("snowcap")]
    return np.zeros(survey.shape, bool)


def beach_of(survey: Survey) -> Flags:
    return steps_from(survey.sea) < BEACH + patches(survey.seed, "bays", survey.shape, 14) * 4


def covers_of(survey: Survey, terraces: Terraces, woods: Flags, worked: Flags) -> dict[str, Flags]:
    """The natural ones, from the bottom up. They may overlap."""
    site, shape, water = survey.site, survey.shape, terraces.water
    ground, base, sea = site.recipe.ground, base_of(site.recipe), survey.sea

    def noise(name: str, width: float) -> np.ndarray:
        return patches(survey.seed, name, shape, width)

    fresh, ragged = steps_from(water & ~sea), noise("ragged", 5)
    damp = np.maximum(1 - fresh / OASIS / 2, 0)
    parched = noise("meadows", 11) + ragged * 0.4 - damp * 0.6 + ground.dryness * 0.7 - 0.45
    bare = noise("sand", 19) + ragged * 0.3 - damp + ground.bare * 1.4 - 0.7
    beach = beach_of(survey)
    strand = (fresh < STRAND + ragged) & (noise("strand", 15) > 0.2) & ~beach
    is_still = ~grown(survey.is_stream, 4)
    # Clay keeps well clear of paths, and is never thin, or it would be taken for one.
    baking = (
        noise("pans", 16)
        + ragged * 0.2
        - damp
        - np.maximum(1 - steps_from(worked | terraces.cliffs | beach) / 6, 0)
    )
    pans = tidied(opened(baking > PANS_ABOVE, 3), 0, 3)
    # A wood is cleared along straight lines, which its floor must not show.
    is_deep = steps_from(~without_specks(opened(woods, 4), LEAST_WOOD)) > (1 + ragged * 5).clip(0)
    covers = {
        "undergrowth": is_deep & (base == "grass"),
        "clay": (steps_from(pans) < 1.3 + ragged * 4) & (base != "grass"),
        # A terrace is as light as a meadow, of which only the outline would show.
        "dry-grass": (parched > 0) & (np.sum(terraces.tops, axis=0) == 0) & (base == "grass"),
        "grass": _banks_of(fresh - ragged * 4, terraces.cliffs, worked) & (base != "grass"),
        "sand": (beach | ((bare > 0) & (ground.bare > 0))) & (base != "sand"),
        "mud": without_specks(strand & is_still & ~water, LEAST_MUD) & (base == "grass"),
    }
    # A cliff's lip and shadow are of its terrace's ground.
    snow = snow_of(survey, terraces)
    clear = (steps_from(terraces.cliffs) > np.maximum(1.5 + ragged * 3, 1.2)) & ~snow
    covers = {name: tidied(cells & clear, LEAST_PATCH, 1) & clear for name, cells in covers.items()}
    covers = {name: without_blocks(cells, *BLOCK) for name, cells in covers.items()}
    if has_ferns(site.recipe):
        covers["undergrowth"] = ferns_of(survey, terraces, woods, worked | beach | snow)
    elif base == "dry-grass":
        rank = rank_of(survey, terraces, woods | covers["grass"] | beach, worked)
        covers["undergrowth"] = rank & ~grown(snow, 0, south=DROPS[-1]) | covers["grass"]
    elif has_rank_ground(site.recipe):  # A conifer would be lost on peat.
        covers["undergrowth"] = peat_of(
            survey, worked | beach | snow | woods | water | terraces.cliffs
        )
    # A small or thin patch of a like colour would be a smear.
    is_free = clear & ~grown(covers["undergrowth"] | covers["sand"])
    for name, berth in (("dry-grass", MEADOW_BERTH), ("clay", CLAY_BERTH)):
        covers[name] = bold(covers[name] & is_free & (steps_from(worked) > berth))
    covers["mud"] |= grown(covers["mud"]) & water
    covers["sand"] |= grown(sea, 2) & (base != "sand")
    return covers


def _banks_of(fresh: Floats, cliffs: Flags, worked: Flags) -> Flags:
    """Turf by the water. It tapers toward a fall, and leaves no sliver beyond a road."""
    turf = fresh < (OASIS - 1) * np.sqrt(np.minimum(steps_from(cliffs) / TAPER, 1))
    return turf & grown(opened(turf & ~worked, 3))
