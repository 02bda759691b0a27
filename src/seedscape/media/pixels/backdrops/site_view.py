"""A site seen through a backdrop's camera: what lies under each column, at each depth.

Depth is metres ahead of the eye. A parallax layer must tile from left to right, so near each side
the land is cross-faded with the land that lies just beyond the other side.
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from seedscape.basics.arrays import Amount, Flags, Floats, blend, clamp, sine, smoothstep
from seedscape.basics.notices import listed, notify
from seedscape.growth.assets.instances import InstanceTable, Origin
from seedscape.growth.land.compass import span
from seedscape.growth.land.grids import far_corner
from seedscape.growth.sites.scattering import random_at
from seedscape.growth.sites.sightlines import outer_surface
from seedscape.growth.sites.sites import GrownSite
from seedscape.growth.sites.viewpoints import near_views
from seedscape.media.pixels.camera import NEAR_CLIP, Camera
from seedscape.media.pixels.framebuffer import Framebuffer

# A grid over the site, or a function of (..., 2) places on the map.
SiteMap = Floats | Callable[[Floats], Floats]

# The depths at which one band of haze meets the next. A site larger than USUAL_SIZE stretches them.
BAND_EDGES = np.array([55.0, 100, 170, 270])
USUAL_SIZE = 400  # metres
TOWN_DEPTH = 62.0  # So does a town that is seen from farther than this, to keep its colours.
MOST_TOWN_STRETCH = 3.0
# The cross-fade reaches in from each side by this fraction of the picture's width.
FADE_WIDTH = 0.16
DEEPEST_MIRROR = 0.14  # of the site: how much of it is mirrored past its edge
SWAY_DEGREES, WIDEST_SWAY = 130, 1.1  # to each fold; in depths of the mirror
COVES, COAST_HEIGHT = {23.0: 1.3, 8.3: 0.55}, 5.0  # metres: each length, with its reach
POND_REACH = 14  # metres
AT_THE_SEAM = "on a shore that moves where the layers' two sides are joined"


@dataclass(frozen=True)
class SiteView:
    site: GrownSite
    camera: Camera
    width: int
    height: int
    tiles: bool  # whether the picture repeats from left to right
    band_edges: Floats

    @property
    def focal(self) -> float:
        """Pixels to a metre, at a depth of one metre."""
        return self.camera.scale

    @property
    def horizon(self) -> float:
        """Its row."""
        return self.camera.centre[1]

    @property
    def eye(self) -> Floats:
        assert self.camera.eye is not None
        return self.camera.eye

    @property
    def is_tidied(self) -> bool:
        """The land has only its own features, which a painter may simplify or leave out."""
        return self.site.recipe.has_room_for_features

    @cached_property
    def is_wild(self) -> bool:
        """Nothing was placed on it that a moved shore could sink, or a raised rim could hide."""
        recipe = self.site.recipe
        is_planted = not are_scattered(
            self.site.instances.select(lambda each: not each.is_structure)
        ).all()
        return recipe.land.seeded_form is not None and not (recipe.is_laid_out or is_planted)

    def framebuffer(self) -> Framebuffer:
        return Framebuffer.blank(self.width, self.height, wraps=self.tiles)

    def project(self, points: Floats) -> tuple[Floats, Floats, Floats]:
        """Columns, rows and depths."""
        projected = self.camera.project(points)
        return projected[..., 0], projected[..., 1], -projected[..., 2]

    def row(self, height: Amount, depth: Floats) -> Floats:
        return self.horizon - (height - self.eye[1]) * self.focal / depth

    def places(self, x: Floats, depth: Floats) -> Floats:
        """Unprojects columns and depths to (..., 2) places on the map."""
        east, south = self.camera.facing
        aside = ((x - self.width / 2) / self.focal)[..., None] * (-south, east)
        return self.eye[::2] + (aside + (east, south)) * depth[..., None]

    def surface_height(self, places: Floats) -> Floats:
        """Of ground or water. Past the site's edge the land falls away, and the sea runs on."""
        edge = self.site.at(self._surface, self._folded(places))
        return outer_surface(edge, self.site.past_edge(places), self.site.sea_level)

    def surface_row(self, x: Floats, depth: Floats) -> Floats:
        return self.row(self.sample(self.surface_height, x, depth), depth)

    def sample(self, source: SiteMap, x: Floats, depth: Floats, jitter: Amount = 0.0) -> Floats:
        """A map's values under these columns, at these depths, with the cross-fade.

        `jitter` is noise that shifts the fade, so that two kinds of ground never meet in a line.
        """

        def under(x: Floats, depth: Floats) -> Floats:
            places = self.places(x, depth)
            return (
                source(places) if callable(source) else self.site.at(source, self._folded(places))
            )

        values = under(x, depth)
        if self.tiles:
            x, depth = np.broadcast_arrays(x, depth)
            fading = self._own_weight(x) < 1
            x, depth = x[fading], depth[fading]
            across, own = np.where(x < self.width / 2, 1, -1), self._own_weight(x)
            own += np.broadcast_to(jitter, fading.shape)[fading] * across * own * (1 - own) * 4
            beyond = under(x + across * self.width, depth)
            values[fading] = blend(beyond, values[fading], clamp(own))
        return values

    def sampler(self, x: Floats, depth: Floats) -> Callable[[SiteMap, Amount], Floats]:
        """`sample` for many maps under the same pixels, whose places are then found only once."""
        if self.tiles:
            return lambda source, jitter: self.sample(source, x, depth, jitter)
        places = self.places(x, depth)
        folded = self._folded(places)
        return lambda source, _: (
            source(places) if callable(source) else self.site.at(source, folded)
        )

    def admit(self, at: Floats, is_scattered: Flags) -> tuple[Flags, Floats]:
        """Which instances at these points are in the picture, and how far each must be lifted to
        stand on the cross-faded land.

        Scattered ones thin out as their land fades. Any other is in its own place, or left out.
        """
        x, _, depth = self.project(at)
        if not self.tiles:
            return depth > NEAR_CLIP, np.zeros(len(at))
        site, places, column = self.site, at[:, ::2], x % self.width
        is_present = np.where(is_scattered, random_at(places, 0) < self._own_weight(x), x == column)
        was_wet = site.at(site.depth, places) > 0
        is_wet = self.sample(site.depth, column, depth) > 0
        lift = self.sample(self.surface_height, column, depth) - site.at(self._surface, places)
        return (depth > NEAR_CLIP) & is_present & (is_wet == was_wet), lift

    def with_coves(self, places: Floats) -> Floats:
        """The smooth shore of a sea or a pond is bent by a domain warp, which fades inland."""
        site = self.site
        if not self.is_wild or (site.rivers and not (self.is_tidied and site.has_open_sea)):
            return places
        across = places[..., ::-1] + places * 0.4
        warp = sum(sine(across * (360 / length)) * reach for length, reach in COVES.items())
        return places + warp * site.at(self._coastal, places)[..., None]

    @cached_property
    def _coastal(self) -> Floats:
        if not self.site.has_open_sea:
            return smoothstep(POND_REACH, POND_REACH / 2, self.site.shore)
        return smoothstep(COAST_HEIGHT, COAST_HEIGHT / 2, self.site.height - self.site.sea_level)

    def _folded(self, places: Floats) -> Floats:
        """Past its edge a strip of the site is mirrored to and fro, in ever longer folds.

        It sways along the edge too, or coasts would run to the horizon as straight as a ruler.
        """
        places, corner = self.with_coves(places), far_corner(self.site.height, self.site.cell)
        folded = clamp(places, 0, corner)
        is_out = (folded[..., 0] != places[..., 0]) | (folded[..., 1] != places[..., 1])
        beyond, strip = places[is_out] - folded[is_out], corner * DEEPEST_MIRROR
        folds = np.sqrt(1 + 2 * np.abs(beyond) / strip) - 1
        inward = (1 - np.abs(folds % 2 - 1)) * -np.sign(beyond)
        sway = sine(folds * SWAY_DEGREES) * np.minimum(folds * folds, WIDEST_SWAY)
        folded[is_out] += (inward + sway[:, ::-1]) * strip
        return folded

    @cached_property
    def _surface(self) -> Floats:
        return self.site.height + np.maximum(self.site.depth, 0)

    def _own_weight(self, x: Floats) -> Floats:
        """A column's own land's weight in the cross-fade. It is a half at the picture's sides."""
        reach = self.width * FADE_WIDTH
        return smoothstep(-reach, reach, np.minimum(x, self.width - x))


def are_scattered(table: InstanceTable) -> Flags:
    """Those that were asked for by density, of which no one would be missed."""
    return np.isin(table.origin, (Origin.SCATTERED, Origin.BANK))


def usual_band_edges(site: GrownSite) -> Floats:
    least = 1.0
    if site.towns:
        eye, market = near_views(site)["scene"].eye[::2], site.towns[0].market.middle[0]
        least = min(max(float(span(eye - market)) / TOWN_DEPTH, 1), MOST_TOWN_STRETCH)
    return BAND_EDGES * max(far_corner(site.height, site.cell).max() / USUAL_SIZE, least)


def geometric_steps(first: float, last: float, halvings: int) -> Floats:
    """2 ** halvings steps of one ratio. Square roots, unlike powers, agree on every machine."""
    ratio = last / first
    for _ in range(halvings):
        ratio = np.sqrt(ratio)
    return np.cumprod(np.append(first, np.full(2**halvings, ratio)))


def report_left_out(names: list[str], where: str) -> None:
    if names:
        notify(f"The backdrop leaves out what stands {where}: {listed(names)}.")
