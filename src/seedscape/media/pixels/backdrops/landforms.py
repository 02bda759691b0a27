"""The kinds of mountain that may stand beyond a site. Its seed picks one that suits its climate."""

from typing import NamedTuple

import numpy as np

from seedscape.basics.chance import Stream
from seedscape.growth.sites.climate import is_arid, is_swampy
from seedscape.growth.sites.sites import GrownSite
from seedscape.media.pixels.backdrops.silhouettes import BUTTE, CONE, HILL, MESA, TOWER, Profile


class Landform(NamedTuple):
    """The first four numbers multiply those of the range."""

    profile: Profile | None = None  # With none, it is a heap of faceted peaks.
    stature: float = 1
    slope: float = 1
    crowding: float = 1
    lesser: float = 0.72  # the height of the summits beside the one that rules a flat picture
    has_shoulders: bool = True
    has_strata: bool = False
    is_wooded: bool = False  # It is then drawn as the hills before it are.
    # These are fractions of the range's height.
    snow_line: float = 0.62  # in summer
    tree_line: float = 0.6  # where no snow lies
    scars_above: float = np.inf  # the relief at which rock shows through those trees


HORN = Landform()
SIERRA = Landform(slope=0.9, crowding=1.5, lesser=0.92, snow_line=0.55)
VOLCANO = Landform(CONE, stature=1.05, lesser=0.3, has_shoulders=False, snow_line=0.72)
SEA_VOLCANO = VOLCANO._replace(slope=1.4)  # With no hills before it, its flank would be a ramp.
KARST = Landform(TOWER, stature=1.15, crowding=2.6, lesser=0.9, tree_line=np.inf, scars_above=-0.2)
MESAS = Landform(MESA, has_strata=True)
BUTTES = Landform(BUTTE, stature=0.9, lesser=0.95, has_shoulders=False, has_strata=True)
WOODED_HILLS = Landform(
    HILL, stature=0.62, slope=0.6, crowding=1.3, lesser=0.85, has_shoulders=False, is_wooded=True
)

COLD = HORN, HORN, SIERRA, VOLCANO
ARID = MESAS, MESAS, BUTTES, BUTTES, VOLCANO, SIERRA
HUMID = HORN, VOLCANO, KARST


def landform_of(site: GrownSite) -> Landform:
    recipe = site.recipe
    if recipe.land.seeded_form == "mountains":  # It is one with the site's own.
        return HORN
    if is_swampy(recipe):
        return WOODED_HILLS
    choices = COLD if recipe.ground.snow else ARID if is_arid(recipe) else HUMID
    suited = [each for each in choices if not (each.has_strata and site.has_open_sea)]
    landform = suited[int(Stream(site.seed, "far land").between(0, len(suited)))]
    return SEA_VOLCANO if landform is VOLCANO and site.has_open_sea else landform
