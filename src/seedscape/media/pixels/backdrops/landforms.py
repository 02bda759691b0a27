"""The kinds of mountain that may stand beyond a site. Its seed picks one that suits its climate."""

from typing import NamedTuple

import numpy as np

from seedscape.basics.chance import Stream
from seedscape.growth.sites.climate import is_arid
from seedscape.growth.sites.sites import GrownSite
from seedscape.media.pixels.backdrops.silhouettes import BUTTE, CONE, FELL, MESA, TOWER, Profile


class Landform(NamedTuple):
    """The first four numbers multiply those of the range."""

    profile: Profile | None = None  # With none, it is a heap of faceted peaks.
    stature: float = 1
    slope: float = 1
    crowding: float = 1
    lesser: float = 0.72  # the height of the summits beside the one that rules a flat picture
    has_shoulders: bool = True
    has_strata: bool = False
    haze: float = 0  # more than usual
    # These are fractions of the range's height.
    snow_line: float = 0.62  # in summer
    tree_line: float = 0.6  # where no snow lies


HORN = Landform()
SIERRA = Landform(stature=0.95, slope=0.9, crowding=1.7, lesser=1.2, snow_line=0.55)
VOLCANO = Landform(CONE, stature=1.05, lesser=0.3, has_shoulders=False, snow_line=0.72)
FELLS = Landform(FELL, stature=0.8, crowding=1.3, lesser=0.95, haze=0.14, snow_line=np.inf, tree_line=0.9)
KARST = Landform(TOWER, stature=1.15, crowding=2.6, lesser=1.0, haze=0.1, tree_line=np.inf)
MESAS = Landform(MESA, has_strata=True)
BUTTES = Landform(BUTTE, stature=0.9, lesser=0.95, has_shoulders=False, has_strata=True)

COLD = HORN, HORN, SIERRA, SIERRA, VOLCANO, FELLS
ARID = MESAS, MESAS, BUTTES, BUTTES, VOLCANO, SIERRA
HUMID = HORN, VOLCANO, KARST, KARST


def landform_of(site: GrownSite) -> Landform:
    recipe = site.recipe
    if recipe.land.seeded_form == "mountains":  # They carry on the site's own.
        return SIERRA
    choices = COLD if recipe.ground.snow else ARID if is_arid(recipe) else HUMID
    suited = [each for each in choices if not (each.has_strata and site.has_open_sea)]
    return suited[int(Stream(site.seed, "far land").between(0, len(suited)))]
