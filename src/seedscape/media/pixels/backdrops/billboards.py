"""The plants of a site's instance table as billboards: sprites, painted at the size they appear."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from seedscape.basics.arrays import Flags, Floats, Integers
from seedscape.growth.assets.asset import Asset
from seedscape.growth.assets.instances import InstanceTable, Origin
from seedscape.growth.sites.scattering import random_at
from seedscape.media.pixels.backdrops.bare_crowns import is_massed, massed_crown
from seedscape.media.pixels.backdrops.daylight import in_foreground, under_cloud
from seedscape.media.pixels.backdrops.ground_maps import GroundMaps
from seedscape.media.pixels.backdrops.layer import BackdropLayer
from seedscape.media.pixels.backdrops.site_view import (
    AT_THE_SEAM,
    SiteView,
    are_scattered,
    report_left_out,
)
from seedscape.media.pixels.backdrops.swaying import LEAST_HEIGHT, swaying_plant
from seedscape.media.pixels.backdrops.thinning import thinned
from seedscape.media.pixels.camera import NEAR_CLIP
from seedscape.media.pixels.cleanup import without_orphans, without_specks
from seedscape.media.pixels.draw_call import DrawCall
from seedscape.media.pixels.fragments import Rect
from seedscape.media.pixels.framebuffer import EMPTY, Framebuffer
from seedscape.media.pixels.framing import plant_camera
from seedscape.media.pixels.painter import paint_plant_parts
from seedscape.media.pixels.ramps import PixelMaterial
from seedscape.media.pixels.shading import STEPS
from seedscape.options import PixelStyle

# Sizes are a plant's longer side. A small one takes the nearest of these, in pixels, and reuses its
# sprite. One over OWN_SPRITE_ABOVE is painted by itself, as it is turned.
CACHED_SIZES = np.array([2.0, 4, 6, 8, 11, 15, 19, 24, 30, 37, 45, 54, 64])
SNOW_DEPTH = 2.0  # metres; lower undergrowth is not drawn in winter
# A plant this many pixels large has a shadow at its foot: so wide, and so far to the right, in its
# own widths.
LEAST_GROUNDED, CONTACT_WIDTH, CONTACT_SHIFT = 9, 0.52, 0.14
CONTACT_SQUASH = 1.7  # A round shadow would seem to lie below it.
OWN_SPRITE_ABOVE = CACHED_SIZES[-1] * 1.1
LEAST_SIZE = 1.5
LEAST_UNDERGROWTH = (4.5, 12.0)  # Smaller, it would only speckle the ground: bare, and under snow.

# A plant would hide the view, and is left out, if its size is over this many picture heights.
MOST_SIZE = 1.5
# The limits are lower in the middle of the picture, and lower again close by, but not for a plant
# that was placed singly.
MOST_SIZE_IN_THE_MIDDLE, MOST_SIZE_CLOSE_BY = 0.9, 0.3
MIDDLE = 0.2  # of the width, to either side
CLOSE_BY = 16.0  # metres

# A scattered plant whose middle is further out of the picture than this fraction of its size would
# show only as a scrap.
SCRAP = 0.15
SLICED = 0.15  # So would one with this fraction of its height under the picture's foot.
# A billboard is drawn at this fraction of its foot's depth, less these metres, to clear the ground.
DEPTH_FACTOR, DEPTH_OFFSET = 0.97, 0.3
# It is taken to be hidden if all is nearer within this fraction of its width to either side.
OCCLUSION_HALF_WIDTH = 0.4

# A plant that rises this fraction of the picture above the horizon hides the layers behind its own.
SCREENING_HEIGHT = 0.07
# Plants broader than this fraction of all that a layer may block are the first to be thinned out.
BROADEST = 0.75
# A layer's apron bears plants as near as this fraction of the depth of its front edge.
PLANTED_APRON = 0.4


class Billboard(NamedTuple):
    """One row for each pixel, counted from the foot."""

    x: Integers
    y: Integers
    material: Integers
    step: Integers
    materials: tuple[PixelMaterial, ...]


class Billboards:
    """Every plant's place and size in the picture, and a cache of sprites for all the layers."""

    def __init__(self, view: SiteView, style: PixelStyle, is_animated: bool) -> None:
        self.view, self.style, self.is_animated = view, style, is_animated
        self.table = table = view.site.instances.select(lambda asset: asset.has_plant_parts)
        self._cache: dict[tuple[int, float, float], Billboard] = {}
        self.is_scattered = are_scattered(table)
        self.is_standing = np.ones(len(table), bool)

        admitted, lift = view.admit(table.at, self.is_scattered)
        self.x, _, self.depth = view.project(table.at)
        self.y = view.row(table.at[:, 1] + lift, self.depth)
        pixels_per_metre = table.scale * view.focal / self.depth
        self.height = table.per_instance(lambda asset: asset.height) * pixels_per_metre
        self.width = table.per_instance(lambda asset: asset.width) * pixels_per_metre
        self.size = np.maximum(self.height, self.width)

        aside = np.abs(self.x - view.width / 2)
        is_too_near = self._would_hide_the_view(aside)
        is_undergrowth = self.is_scattered & table.per_instance(_is_undergrowth)
        least_size = np.where(is_undergrowth, LEAST_UNDERGROWTH[view.site.has_snow], LEAST_SIZE)
        if view.site.has_snow:
            least_size[is_undergrowth & (self.height < SNOW_DEPTH * view.focal / self.depth)] = (
                np.inf
            )
        is_visible = (self.size > least_size) & (self.y - self.height < view.height)
        self.shown = admitted & is_visible & ~is_too_near
        if not view.tiles:
            self.shown &= aside < view.width / 2 + self.width * np.where(
                self.is_scattered, SCRAP, 0.5
            )
        self.shown &= ~self.is_scattered | (self.y - self.height * SLICED < view.height)
        expected = ~self.is_scattered & is_visible & (aside < view.width / 2) & (self.depth > 0.01)
        self._report(expected & is_too_near, "so near the viewpoint that it would hide the view")
        self._report(expected & ~admitted & ~is_too_near, AT_THE_SEAM)

    def standing(self) -> InstanceTable:
        """All but those that were thinned out."""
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
        self._shade_feet(layer, chosen[self.size[chosen] > LEAST_GROUNDED], rows)
        bands, is_shaded = layer.haze_band(self.depth).tolist(), np.zeros(len(rows), bool)
        columns, depths = self.x[chosen], self.depth[chosen]
        is_shaded[chosen] = in_foreground(self.view, maps, columns, rows[chosen], depths)
        if not self.view.site.has_snow:
            is_shaded[chosen] |= under_cloud(self.view, maps, columns, depths)
        if self.view.site.season == "autumn":  # A large crown of its colours would turn to mud.
            is_shaded &= self.size < self.view.height * MOST_SIZE_CLOSE_BY
        midpoints = (CACHED_SIZES[1:] + CACHED_SIZES[:-1]) / 2
        has_solids = self.table.per_instance(lambda asset: bool(asset.solids))
        has_own_sprite = (self.size > OWN_SPRITE_ABOVE) | has_solids
        sizes = np.where(has_own_sprite, self.size, CACHED_SIZES[midpoints.searchsorted(self.size)])
        turns = np.where(has_own_sprite, self.table.turn, 0.0)
        for index in chosen[np.argsort(self.depth[chosen], kind="stable")].tolist():
            column, row = round(self.x[index]), round(rows[index]) + 1
            if self.view.tiles:
                column %= self.view.width
            depth = self.depth[index] * DEPTH_FACTOR - DEPTH_OFFSET
            if self._is_occluded(layer.buffer, index, column, row, depth):
                continue
            key = int(self.table.asset[index]), sizes[index], turns[index]
            if key not in self._cache:
                self._cache[key] = _billboard(self._draw_call(*key))
            x, y, material, step, materials = self._cache[key]
            light = bands[index], bool(is_shaded[index])
            first = np.array([layer.ramps.first_shade(each, *light) for each in materials])
            asset, shade = self.table.assets[key[0]], first[material] + step
            if self.is_animated and asset.sway and self.height[index] > LEAST_HEIGHT:
                foot = column / self.view.width, row
                layer.swaying.append(swaying_plant(asset, x + column, y + row, foot, depth, shade))
            else:
                layer.buffer.draw(x + column, y + row, depth, shade)

    def _shade_feet(self, layer: BackdropLayer, chosen: Integers, rows: Floats) -> None:
        """Darkens the dry ground within an ellipse round each, by one step."""
        buffer, is_shaded = layer.buffer, np.zeros(layer.buffer.shade.shape, bool)
        for index in chosen.tolist():
            half = min(self.width[index], self.height[index] * 2) * CONTACT_WIDTH
            middle, row, depth = (
                self.x[index] + half * CONTACT_SHIFT * 2,
                rows[index],
                self.depth[index],
            )
            if self.view.tiles:
                middle %= self.view.width
            x = np.arange(max(int(middle - half), 0), min(int(middle + half) + 1, self.view.width))
            y = np.arange(
                max(int(row - half / 2), 0), min(int(row + half / 2) + 2, self.view.height)
            )
            ahead = (buffer.depth[y[:, None], x] - depth) * self.view.focal / depth
            is_shaded[y[:, None], x] |= (
                np.square(x - middle) + np.square(ahead * CONTACT_SQUASH) < half * half
            )
        buffer.shade[is_shaded & ~layer.is_water & (buffer.shade % STEPS > 1)] -= 1

    def _draw_call(self, asset_index: int, size: float, turn: float) -> DrawCall:
        asset = self.table.assets[asset_index]
        camera = plant_camera(asset).scaled(size / max(asset.height, asset.width))
        if asset.solids:  # They are drawn as meshes, and its other parts must line up with them.
            camera = replace(camera, facing=self.view.camera.facing)
        return DrawCall(asset, camera.seeing_turn(turn), self.style, is_tinted=False)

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


def _is_undergrowth(asset: Asset) -> bool:
    """A bush that is bare under snow counts too, as it would show only as a tangle."""
    is_bare_bush = asset.snow and asset.is_woody and not len(asset.clumps.centre)
    return bool(is_bare_bush and asset.width > asset.height) or not asset.blocks


def _billboard(call: DrawCall) -> Billboard:
    fragments, materials = paint_plant_parts(call)
    if not len(fragments.x):
        return Billboard(fragments.x, fragments.y, fragments.material, fragments.step, materials)
    rect = Rect.around(fragments.x, fragments.y)
    shade = Framebuffer.resolved(fragments, rect).shade
    if is_massed(call):
        shade, materials = massed_crown(call.asset, shade, materials)
    if call.style == "crisp":
        shade = without_orphans(without_specks(shade))
    y, x = np.nonzero(shade != EMPTY)
    material, step = np.divmod(shade[y, x], STEPS)
    return Billboard(x + rect.left, y + rect.top, material, step, materials)
