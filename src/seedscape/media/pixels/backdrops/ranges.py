"""Where the ranges beyond the site stand, and their shapes: mountains, and hills before those.

Heights are in focal lengths, so they are about the same as angles in radians.
"""

from typing import NamedTuple

import numpy as np
from scipy.ndimage import uniform_filter1d

from seedscape.basics.arrays import Flags, Floats, blend, clamp, runs_of, smoothstep
from seedscape.basics.chance import Stream, derive
from seedscape.basics.noise import gradient_noise
from seedscape.growth.sites.climate import has_drifting_dunes, is_arid
from seedscape.media.pixels.backdrops.clouds import headroom
from seedscape.media.pixels.backdrops.landforms import HORN, landform_of
from seedscape.media.pixels.backdrops.peaks import (
    Facets,
    Peak,
    facets_of,
    gullies,
    with_shoulders,
    with_spurs,
)
from seedscape.media.pixels.backdrops.silhouettes import (
    HILL,
    silhouettes,
    with_dunes,
    with_strata,
    with_woods,
)
from seedscape.media.pixels.backdrops.site_view import SiteView, usual_band_edges


class Range(NamedTuple):
    height: float
    peaks: float  # to a focal length of the picture's width
    slope: float
    drop: float  # of its foot, below the mountains'
    tree_size: float  # beside those on the site's own mountains


# From back to front. The first is the mountains, of the site's rock, and the rest are wooded.
RANGES = (
    Range(height=0.22, peaks=2.0, slope=0.66, drop=0, tree_size=0.5),
    Range(height=0.085, peaks=1.6, slope=0.34, drop=0, tree_size=0.45),
    Range(height=0.055, peaks=1.8, slope=0.24, drop=0.012, tree_size=0.7),
    Range(height=0.055, peaks=2.4, slope=0.22, drop=0.05, tree_size=1.0),
    Range(height=0.07, peaks=2.6, slope=0.22, drop=0.115, tree_size=1.15),
)
MOUNTAINS, SPURS = 0, 5  # on each of their peaks
STATURES = (0.85, 1.25)  # The seed picks what multiplies all their heights.
SUMMIT_STATURES, SADDLE = (0.42, 1.05), 0.66  # of a range's height; every second is lower still
# One summit rules a flat picture, over the widest dip in the land.
RULING, DIP_WIDTH, DIP_MARGIN = 1.15, 0.25, 0.18
LOWEST_TREE, NEAREST_TREE, CONE_SLOPE = 5, 20, 2.0  # The first two are metres.
LEAST_STATURE = 0.2  # A lower one would be a speck on the sea.
MOST_OF_THE_SKY = 0.72  # that it takes up
# They stand where this fraction of the land's outline is above them: in the open, and among walls.
OUTLINE_ABOVE, WALLED_FORMS = (0.62, 0.9), ("canyon", "mountains", "plateau")
LOW_GROUND, LOW_ROLLS = 0.3, 5  # of a range's height; how often it rises across the picture
CLEARED, ALL_WOODED = -0.22, -2.0  # the noise under which a hill has no trees
GULLY_ABOVE = 0.62  # the relief at which a rib turns to the other light

# Ranges have their full height where the land toward them is this many metres above the sea.
INLAND_HEIGHT, SEAWARD_RUN = 2, 0.6
# In parallax layers, they are lifted by the least of these that lets enough of them show.
LIFTS = np.arange(15) * 0.02
ENOUGH_SHOWN = 0.04  # of the picture
GROWTH_BY_LIFT = 2.2  # Their peaks grow by this fraction for each unit of lift.
# In parallax layers, open sea has an island: these fractions of the width, and of their height.
ISLAND_WIDTH, ISLAND_HEIGHT = 0.6, 0.6
LEAST_SEA, FAR_ISLAND_HEIGHT = 0.2, 0.5  # the same, in a flat picture


class Ranges:
    """`is_open` is where all else leaves room for them, and `is_ground` where bare land is."""

    def __init__(self, view: SiteView, is_open: Flags, is_ground: Flags) -> None:
        self.view, self.landform = view, landform_of(view.site)
        self.presence, self.lift, self.stature, self.foot = _inland(view), 0.0, 1.0, view.horizon
        self._ruling_column: float | None = None
        if view.tiles:
            self.presence = _never_absent(view, self.presence, is_open)
            self._lift_into_sight(is_open)
            return
        outline = _outline(view, is_ground)
        # Raised, bare hills would be a shelf in the sky between the site's own mountains.
        is_level = are_barren(view) and view.site.recipe.land.seeded_form == "mountains"
        if not (view.site.has_open_sea or is_level):
            is_walled = view.site.recipe.land.seeded_form in WALLED_FORMS
            self.foot = float(np.sort(outline)[int(view.width * OUTLINE_ABOVE[is_walled])])
        room = max(self.foot, 1) * MOST_OF_THE_SKY / view.focal / RANGES[MOUNTAINS].height / RULING
        stature = Stream(view.site.seed, "ridges").between(*STATURES) * headroom(view)
        self.stature = min(stature * self.landform.stature, room)
        self.presence = _with_an_island(view, self.presence, outline)
        self._ruling_column = _widest_dip(outline, self.presence)

    def is_rocky(self, index: int) -> bool:
        return index == MOUNTAINS and not self.landform.is_wooded

    def foot_of(self, index: int) -> float:
        """Its row."""
        return self.foot + RANGES[index].drop * self.view.focal

    def rise(self, index: int, y: Floats) -> Floats:
        """How far up a range these rows are, as a fraction of its height."""
        height = (RANGES[index].height + self.lift) * self.stature
        return (self.foot_of(index) - y) / self.view.focal / height

    def facets(self, index: int, is_open: Flags | bool = True) -> Facets:
        """Detail is left out where they are not open to view."""
        chance = Stream(self.view.site.seed, "range", index)
        if self.is_rocky(index):
            facets = self._mountains(chance, is_open)
        else:
            facets = self._hills(index, chance, is_open)
        facets.is_lit[~facets.is_covered] = True
        facets.is_covered[max(int(self.foot_of(index)) + 1, 0) :] = True
        return facets

    def _mountains(self, chance: Stream, is_open: Flags | bool) -> Facets:
        view, form, peaks = self.view, self.landform, self._summits(MOUNTAINS)
        if form.has_shoulders:
            peaks = with_shoulders(peaks, chance)
        if form.profile:
            facets = silhouettes(peaks, form.profile, view, chance)
        else:
            peaks = with_spurs(peaks, round(SPURS / form.crowding), chance)
            facets = facets_of(peaks, (view.height, view.width), view.tiles, chance)
        if form.has_strata:
            return with_strata(facets, view)
        _cut_gullies(view, facets, is_open)
        return facets

    def _hills(self, index: int, chance: Stream, is_open: Flags | bool) -> Facets:
        view, site = self.view, self.view.site
        facets = silhouettes(self._summits(index), HILL, view, chance)
        if not site.has_open_sea:
            self._add_low_ground(facets, index)
        if are_barren(view):
            return with_dunes(facets, view, RANGES[index].tree_size, chance)
        cleared = ALL_WOODED if site.has_snow or is_arid(site.recipe) or index > 1 else CLEARED
        return with_woods(facets, view, RANGES[index].tree_size, cleared, is_open)

    def _add_low_ground(self, facets: Facets, index: int) -> None:
        """It rolls between the hills, where their foot would be a ruled line."""
        view, y = self.view, np.arange(self.view.height)[:, None]
        across = np.arange(view.width) * LOW_ROLLS / view.width
        roll = gradient_noise(derive(view.site.seed, "low", index), across, across * 0, LOW_ROLLS)
        is_low = self.rise(index, y + 0.0) < LOW_GROUND * (1 + roll * 1.6)
        facets.is_lit[is_low & ~facets.is_covered] = True
        facets.is_covered[is_low] = True

    def _summits(self, index: int) -> list[Peak]:
        """One in each of equal strips of the width, and low ones between them."""
        view, own, growth = self.view, RANGES[index], 1 + self.lift * GROWTH_BY_LIFT
        form = self.landform if index == MOUNTAINS else HORN
        count = max(round(own.peaks * form.crowding / growth * view.width / view.focal), 1) * 2
        place, stature, steepness = Stream(view.site.seed, "summits", index).uniform(3, count)
        columns = (np.arange(count) + place) / count * view.width
        statures = blend(*SUMMIT_STATURES, stature) * np.where(np.arange(count) % 2, SADDLE, 1)
        if index == MOUNTAINS and self._ruling_column is not None:
            ruling = np.abs(columns - self._ruling_column).argmin()
            statures *= form.lesser
            columns[ruling], statures[ruling] = self._ruling_column, RULING
        # The farthest is lifted most, so that each still shows above the next.
        heights = (statures * own.height * growth + self.lift * max(1 - index / 3, 0)) * view.focal
        heights *= self.presence[columns.astype(np.intp)] * self.stature
        slopes, foot = own.slope * form.slope * blend(0.8, 1.2, steepness), self.foot_of(index)
        rows = zip(columns.tolist(), heights.tolist(), slopes.tolist(), strict=True)
        least = max(own.height * view.focal * LEAST_STATURE * self.stature, 2)
        return [Peak(x, foot - tall, tall, slope) for x, tall, slope in rows if tall > least]

    def _lift_into_sight(self, is_open: Flags) -> None:
        """Until they show through the other layers, at rest and scrolled."""
        for self.lift in LIFTS.tolist():
            is_range = self.facets(MOUNTAINS, is_open=False).is_covered
            mean_when_scrolled = (is_range.sum(1) * is_open.sum(1)).sum() / self.view.width
            if min((is_range & is_open).sum(), mean_when_scrolled) >= ENOUGH_SHOWN * is_open.size:
                break


def are_barren(view: SiteView) -> bool:
    """The far hills."""
    return view.site.recipe.ground.bare > 0.5 or has_drifting_dunes(view.site.recipe)


def _outline(view: SiteView, is_ground: Flags) -> Floats:
    """The top row of the land and its trees. These count as cones, the same in every season."""
    outline = np.minimum(np.cumprod(~is_ground, 0).sum(0), view.horizon)
    trees = view.site.instances.select(lambda asset: asset.is_woody and asset.height > LOWEST_TREE)
    x, y, depth = view.project(trees.at)
    heights = trees.per_instance(lambda asset: asset.height) * trees.scale * view.focal / depth
    shows = (depth > NEAREST_TREE) & (x >= 0) & (x < view.width)
    tops = np.full(view.width, view.horizon)
    np.minimum.at(tops, x[shows].astype(np.intp), (y - heights)[shows])
    return np.minimum(outline, _eroded(tops, CONE_SLOPE)).clip(0)


def _eroded(values: Floats, slope: float) -> Floats:
    """The highest line under them that is nowhere steeper."""
    run = np.arange(len(values)) * slope
    from_left = np.minimum.accumulate(values - run) + run
    return np.minimum(from_left, np.minimum.accumulate((values + run)[::-1])[::-1] - run)


def _widest_dip(outline: Floats, presence: Floats) -> float:
    """Its column."""
    depth = uniform_filter1d(outline * presence, round(len(outline) * DIP_WIDTH) + 1).round(3)
    margin = int(len(outline) * DIP_MARGIN)
    return float(depth[margin : len(outline) - margin].argmax() + margin)


def _cut_gullies(view: SiteView, facets: Facets, is_open: Flags | bool) -> None:
    y, x = np.nonzero(facets.is_covered & is_open)
    own = facets.at(y, x)
    facets.is_lit[y, x] = gullies(own, x, y, view) > np.where(own.is_lit, -GULLY_ABOVE, GULLY_ABOVE)


def _with_an_island(view: SiteView, presence: Floats, outline: Floats) -> Floats:
    """In the widest stretch of empty sea, if that is wide enough."""
    is_empty = (outline > view.horizon - 2) & (presence < 0.1)
    first, after = max(runs_of(is_empty).tolist(), key=lambda run: run[1] - run[0], default=(0, 0))
    if after - first < view.width * LEAST_SEA:
        return presence
    from_middle = np.abs(np.arange(view.width) - (first + after) / 2) / (after - first) * 2
    return np.maximum(presence, smoothstep(1, 0.4, from_middle) * FAR_ISLAND_HEIGHT)


def _inland(view: SiteView) -> Floats:
    """For each column, 1 if it looks inland, falling to 0 where the horizon is open sea."""
    site = view.site
    if not site.has_open_sea:
        return np.ones(view.width)
    far_off = np.full(view.width, usual_band_edges(site)[-1] * 2)
    land = view.sample(site.ground, np.arange(view.width) + 0.5, far_off)
    presence = smoothstep(0, INLAND_HEIGHT, land - site.sea_level)
    # A range runs down to the sea no more steeply than this, from either side.
    return _eroded(presence, 1 / (view.focal * SEAWARD_RUN))


def _never_absent(view: SiteView, presence: Floats, is_open: Flags) -> Floats:
    """A parallax layer must show something, even toward the sea."""
    if not is_open[int(clamp(view.horizon - 2, 0, view.height - 1))].any():
        return np.ones(view.width)  # Land hides the whole horizon.
    if presence.mean() >= ISLAND_WIDTH / 2:
        return presence
    from_middle = np.abs((np.arange(view.width) + 0.5) / view.width - 0.5)
    island = smoothstep(1, 0.2, from_middle / (ISLAND_WIDTH / 2)) * ISLAND_HEIGHT
    return np.maximum(presence, island)
