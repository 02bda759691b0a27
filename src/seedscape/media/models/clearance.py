"""Keeps what only the drawing adds to a site, such as crags and reeds, out of people's way."""

import numpy as np
from scipy.spatial import KDTree

from seedscape.basics.arrays import Flags, Floats
from seedscape.growth.assets.instances import Origin
from seedscape.growth.sites.paths import path_line
from seedscape.growth.sites.sites import GrownSite


def places_in_use(site: GrownSite) -> Floats:
    """Along paths and the ways to bridges, and under all that was put in a place."""
    places = [site.instances.at[site.instances.origin < Origin.SCATTERED, ::2]]
    places += [path_line(path) for path in site.footpaths]
    places += [bridge.approach[:, :2] for bridge in site.bridges]
    return np.vstack(places)


def is_unclaimed(site: GrownSite, places: Floats, room: float) -> Flags:
    """On the land, and so many metres clear of the places in use and of the recipe's clearings."""
    is_wild = site.holds(places) & (gaps_to(places_in_use(site), places) > room)
    for clearing in site.recipe.clearings:
        is_wild &= np.square(places - clearing.at).sum(1) > np.square(clearing.radius + room)
    return is_wild


def gaps_to(others: Floats, places: Floats) -> Floats:
    """From each place to the nearest of the others."""
    if not len(others):
        return np.full(len(places), np.inf)
    return np.asarray(KDTree(others).query(places)[0])
