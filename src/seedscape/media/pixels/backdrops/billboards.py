"""The plants of a site's instance table as billboards: sprites, painted at the size they appear."""

import numpy as np
from scipy.ndimage import maximum_filter

from seedscape.basics.arrays import Flags, Floats, Integers, blend
from seedscape.growth.assets.instances import InstanceTable, Origin
from seedscape.growth.sites.climate import is_arid
from seedscape.growth.sites.scattering import random_at
from seedscape.growth.sites.stacks import SEA_STACK
from seedscape.media.pixels.backdrops.billboard_shadows import BillboardShadows
from seedscape.media.pixels.backdrops.billboard_sprites import (
    TINTS,
    Billboard,
    BillboardSprites,
    Standing,
)
from seedscape.media.pixels.backdrops.collisions import Boxes, are_stacked, are_tangled
from seedscape.media.pixels.backdrops.daylight import in_foreground, under_cliff, under_cloud
from seedscape.media.pixels.backdrops.falls import curtains_in
from seedscape.media.pixels.backdrops.ground_maps import GroundMaps
from seedscape.media.pixels.backdrops.layer import BackdropLayer
from seedscape.media.pixels.backdrops.site_view import (
    AT_THE_SEAM,
    SiteView,
    are_scattered,
    report_left_out,
)
from seedscape.media.pixels.backdrops.thinning import thinned
from seedscape.media.pixels.backdrops.weeding import are_weeds
from seedscape.media.pixels.camera import NEAR_CLIP
from seedscape.media.pixels.framebuffer import Framebuffer

# Sizes are a plant's longer side. A small one takes the nearest of these, in pixels, and reuses its
# sprite. One over OWN_SPRITE_ABOVE is painted by itself, as it is turned.
CACHED_SIZES = np.array([2.0, 4, 6, 8, 11, 15, 19, 24, 30, 37, 45, 54, 64])
OWN_SPRITE_ABOVE = CACHED_SIZES[-1] * 1.1
STATURES = (0.76, 1.16)
LEAST_SIZE, LYING = 1.5, 2.5

# A plant would hide the view, and is left out, if its size is over this many picture heights.
MOST_SIZE = 1.5
# The limits are lower in the middle of the picture, and lower again close by, but not for a plant
# that was placed singly.
MOST_SIZE_IN_THE_MIDDLE, MOST_SIZE_CLOSE_BY = 0.9, 0.3
MOST_SIZE_IN_SHADE = 0.17  # A larger plant would be a blot there.
MIDDLE = 0.2  # of the width, to either side
CLOSE_BY = 16.0  # metres

# A wild plant is a scrap if less of it shows than this: a large one, and one behind a cliff's rim.
LEAST_SHOWN, LEAST_SHOWN_ON_RIM = 0.16, 0.85
POOL = 0.5  # of a fall's height; so much round its foot is kept clear too
RIM_ROOM = 0.07  # of the picture's height
LARGE, TANGLED_SIZE, BY_WATER = 0.11, 0.07, 0.028  # likewise
LOWEST_TREE = 3  # metres
STEEPEST, SAME_DEPTH, FALL_HIDDEN = 1.0, 0.15, 0.3  # a slope; fractions of a depth and of a fall
# A billboard is drawn at this fraction of its foot's depth, less these metres, to clear the ground.
DEPTH_FACTOR, DEPTH_OFFSET = 0.97, 0.3
# It is taken to be hidden if all is nearer within this fraction of its width to either side.
OCCLUSION_HALF_WIDTH = 0.4
# Where a crown is tested for nearer rock, as fractions of its width aside and its height up.
CROWN_PROBES = ((0, 0.5), (-0.35, 0.6), (0.35, 0.6), (0, 0.9))

# A plant that rises this fraction of the picture above the horizon hides the layers behind its own.
SCREENING_HEIGHT = 0.07
# Plants broader than this fraction of all that a layer may block are the first to be thinned out.
BROADEST = 0.75
# A layer's apron bears plants as near as this fraction of the depth of its front edge.
PLANTED_APRON = 0.4


class Billboards:
    """Every plant's place and size in the picture."""

    def __init__(self, view: SiteView, sprites: BillboardSprites) -> None:
        self.view, self.sprites = view, sprites
        self.table = table = view.site.instances.select(lambda asset: asset.has_plant_parts)
        self.is_scattered = are_scattered(table)
        self.is_standing = np.ones(len(table), bool)

        admitted, lift = view.admit(table.at, self.is_scattered)
        self.x, _, self.depth = view.project(table.at)
        self.y = view.row(table.at[:, 1] + lift, self.depth)
        pixels_per_metre = table.scale * view.focal / self.depth
        if view.is_tidied:  # Or a row of one design would be as level as a hedge.
            stature = blend(*STATURES, random_at(table.at[:, ::2], 4))
            pixels_per_metre *= np.where(self.is_scattered, stature, 1)
        self.height = table.per_instance(lambda asset: asset.height) * pixels_per_metre
        self.width = table.per_instance(lambda asset: asset.width) * pixels_per_metre
        self.size = np.maximum(self.height, self.width)

        aside = np.abs(self.x - view.width / 2)
        is_too_near = self._would_hide_the_view(aside)
        is_visible = (self.size > LEAST_SIZE) & (self.y - self.height < view.height)
        self.shown = admitted & is_visible & ~is_too_near
        self.shown &= view.tiles | (aside < view.width / 2 + self.width / 2)
        self.shown &= ~(
            self.is_scattered & are_weeds(view, table, self.x, self.y, pixels_per_metre)
        )
        self.shown &= table.per_instance(lambda asset: asset.name != SEA_STACK).astype(bool)
        # What is left out for its size casts no shadow.
        self.is_standing &= self.shown | (self.size < OWN_SPRITE_ABOVE) | (self.depth < 0)
        expected = ~self.is_scattered & is_visible & (aside < view.width / 2) & (self.depth > 0.01)
        self._report(expected & is_too_near, "so near the viewpoint that it would hide the view")
        self._report(expected & ~admitted & ~is_too_near, AT_THE_SEAM)

    def standing(self) -> InstanceTable:
        """Those that cast shadows."""
        return self.table.rows(self.is_standing)

    def thin(self, layer: BackdropLayer, most_blocked: float) -> None:
        """Removes scattered plants from one layer, until the layers behind it show."""
        view = self.view
        above_horizon = np.minimum(self.y, view.horizon) - (self.y - self.height)
        is_screen = self.shown & (above_horizon > view.height * SCREENING_HEIGHT)
        screens = np.flatnonzero(is_screen & layer.holds(self.depth))
        ranks = random_at(self.table.at[screens, ::2], 1)
        # Several trees make a better wood than one that takes all the room.
        ranks[self.width[screens] > view.width * most_blocked * BROADEST] += 1
        ranks[~self.is_scattered[screens]] = -1
        self.is_standing[screens] = thinned(
            self.x[screens], self.width[screens], ranks, view.width, most_blocked
        )

    def paint(self, layer: BackdropLayer, maps: GroundMaps) -> None:
        """Front to back, so that a plant that is wholly hidden is never painted."""
        chosen, rows = self._in_layer(layer)
        chosen = chosen[~(self.is_scattered & self._is_in_the_way(layer, rows))[chosen]]
        shadows = BillboardShadows(layer, layer.buffer.depth.copy())
        bands, is_shaded = layer.haze_band(self.depth).tolist(), np.zeros(len(rows), bool)
        columns, depths = self.x[chosen], self.depth[chosen]
        if not (self.view.site.has_snow or maps.is_dry):
            is_shaded[chosen] = in_foreground(self.view, maps, columns, rows[chosen], depths)
            is_shaded[chosen] |= under_cloud(self.view, maps, columns, depths)
            is_shaded[chosen] |= under_cliff(self.view, maps, columns, depths)
            # Sand is not shaded, and on it a shaded rock would be a hole.
            is_shaded[chosen] &= self.view.sample(maps.cover.sand, columns, depths) < 0.5
        is_shaded &= self.size < self.view.height * MOST_SIZE_IN_SHADE
        midpoints = (CACHED_SIZES[1:] + CACHED_SIZES[:-1]) / 2
        has_solids = self.table.per_instance(lambda asset: bool(asset.solids))
        has_own_sprite = (self.size > OWN_SPRITE_ABOVE) | has_solids
        sizes = np.where(has_own_sprite, self.size, CACHED_SIZES[midpoints.searchsorted(self.size)])
        is_log = (self.width > self.height * LYING) & ~has_solids  # It would not read end on.
        turns = np.where(has_own_sprite & ~is_log, self.table.turn, 0.0)
        is_varied = self.is_scattered & (layer.ramps.palette is None)
        tints = (random_at(self.table.at[:, ::2], 3) * len(TINTS) * is_varied).astype(int).tolist()
        for index in chosen[np.argsort(self.depth[chosen], kind="stable")].tolist():
            column, row = round(self.x[index]), round(rows[index]) + 1
            if self.view.tiles:
                column %= self.view.width
            depth = self.depth[index] * DEPTH_FACTOR - DEPTH_OFFSET
            if self._is_occluded(layer.buffer, index, column, row, depth):
                continue
            asset = self.table.assets[self.table.asset[index]]
            billboard = self.sprites.of(asset, sizes[index], turns[index])
            if self.view.is_tidied and self.is_scattered[index] and billboard.is_edge_on:
                continue
            at = Standing(column, row, depth, bands[index], bool(is_shaded[index]), tints[index])
            is_on_rim = layer.is_cliff[
                min(max(row, 0), self.view.height - 1), column % self.view.width
            ]
            least = max(LEAST_SHOWN * has_own_sprite[index], LEAST_SHOWN_ON_RIM * is_on_rim)
            if not (
                least
                and self.is_scattered[index]
                and self._shown(layer.buffer, billboard, at) < least
            ):
                self.sprites.stamp(layer, billboard, at)
                shadows.cast(billboard, at, self.depth[index])
        shadows.paint()

    def _is_in_the_way(self, layer: BackdropLayer, rows: Floats) -> Flags:
        """`rows` are their feet's."""
        return self._is_perched(layer, rows) | self._collides(rows) | self._hides_water(layer, rows)

    def _pixels(self, rows: Floats, up: float, aside: float = 0) -> tuple[Integers, Integers]:
        """The row and the column at these fractions of each one's height and width."""
        y = (rows - self.height * up).clip(0, self.view.height - 1)
        return y.astype(np.intp), (self.x + self.width * aside).astype(np.intp) % self.view.width

    def _is_perched(self, layer: BackdropLayer, rows: Floats) -> Flags:
        """Those that would seem to stand on a rim or a sea stack, or to hang on a cliff."""
        view, reach = self.view, round(self.view.height * RIM_ROOM) | 1
        foot, middle, top = (self._pixels(rows, up) for up in (0, 0.5, 1))
        cliffs = np.where(layer.is_cliff, layer.buffer.depth, 0)
        # One may stay if it is well behind all the rock under its foot, and no pillar hides it.
        under = maximum_filter(cliffs, reach)[self._pixels(rows + reach // 2, 0)]
        is_perched = under > (0 if view.is_tidied else self.depth * (1 - SAME_DEPTH))
        is_perched &= (self.table.at[:, 1] > view.eye[1]) | layer.is_cliff[foot]
        is_perched |= layer.is_cliff[foot] & layer.is_cliff[top]
        for aside, up in CROWN_PROBES:  # Before one pillar and behind the next, it would be sliced.
            at = self._pixels(rows, up, aside)
            is_perched |= layer.is_cliff[middle] & layer.is_cliff[at] & (cliffs[at] < self.depth)
        if layer.is_stack.any():
            is_perched |= maximum_filter(layer.is_stack, reach)[foot]
        return is_perched | (view.site.at(view.site.slope, self.table.at[:, ::2]) > STEEPEST)

    def _hides_water(self, layer: BackdropLayer, rows: Floats) -> Flags:
        """A stream or a waterfall."""
        view, hides = self.view, np.zeros(len(rows), bool)
        if view.site.rivers and view.is_tidied:
            belongs = self.table.per_instance(lambda asset: asset.floats or asset.is_rock)
            hides = layer.is_water[self._pixels(rows, 0.5)]
            if not view.site.has_open_sea:  # A large plant can cut a thin stream at any height.
                is_water = maximum_filter(layer.is_water, (round(view.height * BY_WATER) | 1, 1))
                cuts = np.any([is_water[self._pixels(rows, up)] for up in (0.3, 0.5, 0.7)], 0)
                hides |= cuts & (self.height > view.height * LARGE)
            hides &= ~belongs.astype(bool)
            hides &= self.height < view.height * MOST_SIZE_CLOSE_BY
        for _, columns, ends, depths in curtains_in(layer):
            pool = np.ptp(ends) * POOL
            covers = np.abs(self.x - columns.mean()) < (self.width + np.ptp(columns) + pool) / 2
            covers &= (rows - self.height < ends[1] + pool) & (self.depth < depths[0] * 1.8)
            hides |= covers & (self.height > np.ptp(ends) * FALL_HIDDEN)
        return hides

    def _collides(self, rows: Floats) -> Flags:
        view, table, collides = self.view, self.table, np.zeros(len(rows), bool)
        if view.tiles:
            return collides
        boxes = Boxes(self.x, rows, self.width, self.height, self.depth)
        large = np.flatnonzero(self.shown & (self.height > view.height * LARGE))
        collides[large] = are_stacked(boxes.rows(large))
        if view.is_tidied:
            metres = table.per_instance(lambda asset: asset.height * (not asset.is_rock))
            is_tree = (metres > LOWEST_TREE) & (self.height > view.height * TANGLED_SIZE)
            trees = np.flatnonzero(self.shown & is_tree)
            names = np.array([each.name for each in table.assets])[table.asset[trees]]
            is_airy = table.per_instance(lambda asset: asset.has_fronds).astype(bool)[trees]
            is_airy |= is_arid(view.site.recipe)
            collides[trees] |= are_tangled(boxes.rows(trees), names, is_airy)
        return collides

    def _shown(self, buffer: Framebuffer, billboard: Billboard, at: Standing) -> float:
        """The fraction of it that nothing hides."""
        x, y = billboard.x + at.column, billboard.y + at.row
        is_within = (y >= 0) & (y < self.view.height)
        is_within &= self.view.tiles | (x >= 0) & (x < self.view.width)
        shows = buffer.depth[y[is_within], x[is_within] % self.view.width] > at.depth
        return float(shows.sum() / max(len(x), 1))

    def _would_hide_the_view(self, aside: Floats) -> Flags:
        in_middle = aside - self.width / 2 < self.view.width * MIDDLE
        in_middle &= self.table.origin != Origin.SINGLE
        middle_limit = np.where(self.depth < CLOSE_BY, MOST_SIZE_CLOSE_BY, MOST_SIZE_IN_THE_MIDDLE)
        limit = self.view.height * np.where(in_middle, middle_limit, MOST_SIZE)
        return (self.size > limit) | (self.depth <= NEAR_CLIP)

    def _report(self, missing: Flags, where: str) -> None:
        rows = self.table.rows(missing)
        places = zip(rows.asset, rows.at, strict=True)
        names = [f"{rows.assets[asset].name} at [{x:g}, {y:g}]" for asset, (x, _, y) in places]
        report_left_out(names, where)

    def _in_layer(self, layer: BackdropLayer) -> tuple[Integers, Floats]:
        """The plants that a layer shows, and the row of every plant's foot on its ground."""
        own = self.is_standing & layer.holds(self.depth)
        rows = np.maximum(self.y, layer.apron_top(self.x, self.depth))
        # Nearer plants clothe the slopes of the apron, if they add nothing to the layer's outline.
        is_low = rows - self.height > layer.apron_top(self.x, np.array(layer.near))
        on_apron = (self.depth < layer.near) & (self.depth > layer.near * PLANTED_APRON)
        return np.flatnonzero(self.shown & (own | (self.is_scattered & on_apron & is_low))), rows

    def _is_occluded(
        self, buffer: Framebuffer, index: int, column: int, row: int, depth: float
    ) -> bool:
        half = int(self.width[index] * OCCLUSION_HALF_WIDTH) + 1
        top = max(row - int(self.height[index]) - 1, 0)
        window = buffer.depth[top : max(row, 0), max(column - half, 0) : column + half]
        return bool(window.size and window.max() < depth)
