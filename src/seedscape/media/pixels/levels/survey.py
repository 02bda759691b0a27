"""A site, sampled at its level's cells. Places and lines are in tiles."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
from msgspec import structs

from seedscape.basics.arrays import Flags, Floats, blend, sine
from seedscape.basics.chance import Seed
from seedscape.basics.curves import resample, sideways
from seedscape.basics.errors import SeedscapeError
from seedscape.growth.assets.instances import Origin
from seedscape.growth.land.grids import far_corner, sample_at
from seedscape.growth.plants.beds import in_polygon
from seedscape.growth.sites.sites import GrownSite
from seedscape.media.pixels.levels.cells import (
    along_line,
    cells_at,
    draws_for,
    grown,
    opened,
    patches,
    steps_from,
    tidied,
    without_specks,
)
from seedscape.options import PaintOptions

FEWEST_TILES, MOST_TILES = 8, 1024  # along a side
MOST_PIXELS = 160_000_000  # of all frames together
LEAST_POND, LEAST_ISLET, LEAST_STREAM_WIDTH = 18, 10, 3
SPRING_RADIUS, LEAST_LAKE_RADIUS = 4.2, 3.0
POOL_STRETCH, POOL_WOBBLE = 1.25, 0.45  # from west to east; of its outline
BANK_SWELL, WIDEST_STREAM = 1.8, 7  # cells
MEANDER, HEADWATER_BERTH = (27, 2.2), 4  # its length and its swing; the room that it needs
CAY_BERTH, CAY_GAP, CAY_RADII, CAY_CHANCE = 10, 20, (2.4, 4.4), 0.012
SOUTHWARD = 0.45  # of a stream's heading, for it to fall
TOWN_REACH = 4  # cells past its trodden ground


@dataclass(frozen=True)
class Survey:
    site: GrownSite  # with summer's ground, so that no season moves anything
    metres: int
    shape: tuple[int, int]

    @property
    def seed(self) -> Seed:
        return self.site.seed

    @cached_property
    def middles(self) -> Floats:
        """(rows, columns, 2), in metres."""
        return (np.moveaxis(np.indices(self.shape)[::-1], 0, -1) + 0.5) * self.metres

    def of(self, grid: Floats) -> Floats:
        """One of the site's grids, at the cells."""
        return self.site.at(grid, self.middles)

    def line(self, metres: Floats, width: int = 1) -> Flags:
        return along_line(np.asarray(metres, float) / self.metres, self.shape, width)

    def nearest_edge(self, place: Floats) -> Floats:
        """The place on the map's border that is nearest, in metres."""
        corner = np.array(self.shape[::-1]) * self.metres
        side = np.append(place, corner - place).argmin()
        return np.where(np.arange(2) == side % 2, corner * (side > 1), place)

    def is_at_edge(self, place: Floats) -> bool:
        return bool(np.abs(self.nearest_edge(place) - place).max() <= self.metres)

    def inland(self, margin: int) -> Flags:
        """All but so many cells at the map's edge."""
        cells = np.zeros(self.shape, bool)
        cells[margin:-margin, margin:-margin] = True
        return cells

    def pool(self, place: Floats, tiles: float) -> Flags:
        """An uneven oval of about this radius."""
        east, south = np.moveaxis(self.middles - place, -1, 0) / self.metres / tiles
        return east * east / POOL_STRETCH + south * south * POOL_STRETCH < self._wobble

    @cached_property
    def _wobble(self) -> Floats:
        return 1 + patches(self.seed, "pools", self.shape, 6) * POOL_WOBBLE

    def polygon(self, corners: Floats) -> Flags:
        cells, corners = np.zeros(self.shape, bool), np.asarray(corners, float)
        (left, top), (right, bottom) = (
            (each // self.metres).astype(int).clip(0) for each in (corners.min(0), corners.max(0))
        )
        window = np.s_[top : bottom + 1, left : right + 1]
        places = self.middles[window]
        cells[window] = in_polygon(places.reshape(-1, 2), corners).reshape(places.shape[:2])
        return cells

    @cached_property
    def courses(self) -> list[Floats]:
        """The rivers' lines in metres. Each runs in from the map's edge, if the way is clear."""
        in_the_way, courses = self._asked_for | self.site.is_wet(self.middles), []
        for river in self.site.rivers:
            points, source = river.points, river.points[0]
            is_own = self.pool(source, SPRING_RADIUS * 2)
            shunned = grown(in_the_way, HEADWATER_BERTH) & ~is_own
            edge = self.nearest_edge(source)
            ends = [np.array([source[0] + east * source[1], 0]) for east in (0, -0.4, 0.4)]
            is_near = np.abs(edge - source).max() < SPRING_RADIUS * 2 * self.metres
            for end in [edge] if is_near else [*ends, edge]:
                line = _meander(end, source + 0.01, self.metres)
                if is_near or not (self.line(line) & shunned).any():
                    points = np.vstack([line, points])
                    in_the_way |= self.line(line)
                    break
            courses.append(points)
        return courses

    @cached_property
    def runs_south(self) -> Flags:
        """The water of streams that do."""
        south, other = np.zeros((2, *self.shape), bool)
        for course in self.courses:
            # One that leaves the map northward is taken to run the other way, as the land leans.
            is_turned = course[-1, 1] < course[0, 1] and self.is_at_edge(course[-1])
            points = resample(course[::-1] if is_turned else course, self.metres) / self.metres
            rows, columns = cells_at(points, self.shape)
            ahead = np.pad(points[:, 1], 3, "edge")
            is_southward = ahead[6:] - ahead[:-6] > 6 * SOUTHWARD
            south[rows[is_southward], columns[is_southward]] = True
            other[rows[~is_southward], columns[~is_southward]] = True
        return self.is_stream & (steps_from(south) < steps_from(other).clip(0, WIDEST_STREAM))

    @cached_property
    def is_stream(self) -> Flags:
        return self.water & ~opened(self.water, WIDEST_STREAM + 1)

    @cached_property
    def water(self) -> Flags:
        """Every stream is wide enough to show between its banks. Ponds have no spikes."""
        wet, streams = self.site.is_wet(self.middles), np.zeros(self.shape, bool)
        for course in self.courses:
            streams |= self.line(course, LEAST_STREAM_WIDTH)
            if not self.is_at_edge(course[0]):
                wet |= self.pool(course[0], SPRING_RADIUS)
        swell = patches(self.seed, "banks", self.shape, 7) * BANK_SWELL
        wet |= steps_from(streams) < 0.9 + swell
        for lake in self.site.lakes:
            wet |= self.pool(np.array(lake.at), LEAST_LAKE_RADIUS)
        wet = tidied(wet | streams, LEAST_ISLET)
        wet = without_specks(opened(wet, 3) | (wet & streams), LEAST_POND)
        return opened(~without_specks(~wet | self._cays(wet), LEAST_ISLET), 2)

    def _cays(self, wet: Flags) -> Flags:
        """Sandy islets, to break up a wide sea."""
        cays = np.zeros_like(wet)
        room = (steps_from(~wet | self._asked_for) > CAY_BERTH) & self.inland(CAY_BERTH // 2)
        room &= self.site.has_open_sea & (steps_from(~wet) < CAY_BERTH * 3)
        draws = draws_for(self.seed, "cays", self.shape)
        for cell in np.argwhere(room & (draws < CAY_CHANCE)).tolist():
            if room[*cell]:
                radius = blend(*CAY_RADII, draws[*cell] / CAY_CHANCE)
                cays |= self.pool(self.middles[*cell], float(radius))
                room[max(cell[0] - CAY_GAP, 0) : cell[0] + CAY_GAP, max(cell[1] - CAY_GAP, 0) : cell[1] + CAY_GAP] = False
        return opened(cays, 2)

    @cached_property
    def _asked_for(self) -> Flags:
        """Where the recipe or its towns have put things."""
        table, cells = self.site.instances, self.town_ground[1].copy()
        places = table.at[table.origin <= Origin.GROUP, ::2]
        cells[cells_at(places / self.metres, self.shape)] = True
        return cells

    @cached_property
    def sea(self) -> Flags:
        """The open sea, which stops short at a river's mouth."""
        site = self.site
        if not site.has_open_sea:
            return np.zeros(self.shape, bool)
        is_level = self.water & (self.of(site.level) <= site.sea_level + 0.01)
        return grown(without_specks(opened(is_level, 7), 60), 3) & self.water

    @cached_property
    def town_ground(self) -> tuple[Flags, Flags]:
        """Paving, and trodden earth."""
        covers = np.zeros((2, *self.shape), bool)
        for town in self.site.towns:
            origin, *grids = town.wear
            places = self.middles - origin
            is_inside = ((places >= 0) & (places <= far_corner(grids[0], 1.0))).all(-1)
            for cover, gaps in zip(covers, grids, strict=True):
                cover |= is_inside & (sample_at(gaps, places, 1.0) < self.metres * 0.3)
        return tidied(covers[0], 8), tidied(covers[0] | covers[1], 8)

    @cached_property
    def in_town(self) -> Flags:
        return grown(self.town_ground[1], TOWN_REACH)


def _meander(start: Floats, end: Floats, metres: int) -> Floats:
    line = resample(np.array([start, end]), metres)
    cells = np.arange(len(line))[::-1]
    swing = sine(cells * 360 / MEANDER[0]) * np.minimum(cells, cells[::-1]).clip(0, 6) / 6
    return line + sideways(line) * (swing * MEANDER[1] * metres)[:, None]


def survey_of(site: GrownSite, options: PaintOptions) -> Survey:
    """It refuses a level that is past the limits."""
    columns, rows = (
        np.rint(far_corner(site.height, site.cell) / options.metres).astype(int).tolist()
    )
    if not FEWEST_TILES <= min(rows, columns) <= max(rows, columns) <= MOST_TILES:
        raise SeedscapeError(
            f"At {options.metres} metres to a tile, the level would be {columns:,} by {rows:,}"
            f" tiles. Each side must be from {FEWEST_TILES} to {MOST_TILES:,}: change metres, or"
            " land.size."
        )
    pixels = rows * columns * options.tile**2 * options.frames
    if pixels > MOST_PIXELS:
        raise SeedscapeError(
            f"The level's frames would hold {pixels:,} pixels, and the limit is {MOST_PIXELS:,}."
            " Ask for more metres to a tile, a smaller tile, or fewer frames."
        )
    summer = replace(site, recipe=structs.replace(site.recipe, season="summer"))
    return Survey(summer, options.metres, (rows, columns))
