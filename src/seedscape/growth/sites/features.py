"""The stream, pond, pools and trail that seeded land sites for itself, as entries for its recipe.

They are planned on a coarse grid. The stream is the main stem of the land's drainage, the pond lies
where that is flattest, pools fill the low ground that is left, and the trail is a least-cost path
(Dijkstra's) across the land.
"""

import numpy as np
from msgspec.structs import replace
from scipy.sparse import coo_array
from scipy.sparse.csgraph import dijkstra

from seedscape.basics.arrays import Flags, Floats, length, runs_of, sine_cosine
from seedscape.basics.chance import Stream, derive
from seedscape.basics.curves import resample, sideways
from seedscape.basics.noise import fractal
from seedscape.growth.land.drainage import beside, route
from seedscape.growth.land.grids import blurred, far_corner, sample_at, slopes
from seedscape.growth.sites.ground import Heightfield
from seedscape.growth.sites.paths import impasses, path_line
from seedscape.growth.sites.terrain import Terrain
from seedscape.recipes.fields import Place
from seedscape.recipes.site import Footpath, Lake, River, Site

PLANNED_CELLS = 64  # along the longer side
SHORTEST = 6  # cells; a shorter stream or trail is not made
# Lengths from here are metres.
PLANTED_ROOM = 16  # kept round each plant, grove, bed and corner of a hedge
STREAM_WIDTHS, STREAM_DEPTH, STREAM_STEP = (6, 10), 0.8, 64
LEAST_CATCHMENT = 0.015  # The stream rises where this much of the largest catchment drains to it.
HIGHEST_SOURCE = 0.6  # of a mountain's relief
STEPPED_FORMS, STEEPEST_HILLSIDE = ("valley", "plateau"), 0.3  # The first have falls.
POND_RADII, POND_DEPTH, POND_MARGIN = (28, 44), 2.0, 0.2  # the last is of the land's size
# A pond is so much smaller where it must fit between dunes or walls, and where a stream feeds it.
POND_SIZES, FED_SIZES = {"dunes": 0.7, "canyon": 0.55}, (0.5, 1.0)
TARN_OUT = {"mountains": 0.28, "dunes": 0.2}  # of the land's size, from its middle
POOL_RADII, POOL_DEPTH, MOST_POOLS, POOL_AREA = (19.0, 8.0), 0.7, 24, 4400  # square metres to each
POOL_BANK, POOL_FALL = 5.0, 2.2  # from other water; the most that land falls across one's radius
TRAIL_WIDTH, TRAIL_STEP, TRAIL_WINDING, STEEPEST_TRAIL = 2.8, 22, 5.0, 0.55
# What a cell costs a trail, beside 1 for level ground: by its slope squared, by noise, and if wet.
SLOPE_COST, NOISE_COST, WATER_COST = 40, 1.4, 12
BRIDGEHEAD = 16  # It runs straight for so far to either side of the stream.
NOISE_CELLS, WATER_ROOM, ABOVE_THE_BEACH = 7, 11, 1.2


def with_features(site: Site, land: Heightfield) -> Site:
    """The recipe, with its `features` as rivers, lakes and paths."""
    if not (site.features and site.has_room_for_features):
        return site
    has_pond = site.has_pond  # Once it has a stream, the recipe counts as laid out.
    plan, chance = Plan(site, land), Stream(site.seed, "features")
    width, radius = chance.between(*STREAM_WIDTHS), chance.between(*POND_RADII)
    radius *= POND_SIZES.get(site.land.form, 1)
    course, is_wet = plan.places[:0], plan.is_sea.ravel().copy()
    if "stream" in site.features and site.land.form != "dunes":
        course = plan.main_stem()
    if len(course):
        points = _points(resample(course, STREAM_STEP))
        site = replace(site, rivers=(River(points, width, STREAM_DEPTH, wander=0.9),))
        is_wet |= plan.gaps_to(course) < width + WATER_ROOM
        radius *= chance.between(*FED_SIZES)
    lakes = []
    if has_pond and "pond" in site.features and len(pond := plan.hollow(course, radius)):
        lakes.append(Lake(_points(pond)[0], radius, POND_DEPTH))
        is_wet |= plan.gaps_to(pond) < radius + WATER_ROOM
    if has_pond and "pools" in site.features:
        for pool in plan.pools(course, width, lakes):
            lakes.append(pool)
            is_wet |= plan.gaps_to(np.array([pool.at])) < pool.radius + POOL_BANK
    site = replace(site, lakes=tuple(lakes))
    if "trail" in site.features and len(way := plan.easiest_way(is_wet)):
        way = resample(way, TRAIL_STEP)
        swings = chance.uniform(len(way)) * (np.arange(len(way)) % 2 * 2 - 1)
        way += sideways(way) * swings[:, None] * TRAIL_WINDING
        way = _crossing_squarely(way, course, width / 2 + BRIDGEHEAD) if len(course) else way
        site = replace(site, paths=(Footpath(_points(way.clip(0, plan.corner)), TRAIL_WIDTH),))
    return site


def with_walkable_trail(site: Site, terrain: Terrain) -> Site:
    """The trail is planned before the water is cut, so it may end in that, or not get across."""
    trails = (_walkable_part(trail, terrain) for trail in site.paths)
    return replace(site, paths=tuple(trail for trail in trails if len(trail.points) > 1))


def _walkable_part(trail: Footpath, terrain: Terrain) -> Footpath:
    while len(trail.points) > 1:
        line, points = path_line(trail), np.array(trail.points)
        first = _points_before_a_bank(line, points, terrain)
        after = len(points) - _points_before_a_bank(line[::-1], points[::-1], terrain)
        trail = replace(trail, points=trail.points[first:after])
        if len(trail.points) < 2 or (reach := next(impasses(trail, terrain), None)) is None:
            break
        cut = int(np.square(points[first:after] - reach[len(reach) // 2]).sum(1).argmin())
        trail = replace(trail, points=max(trail.points[:cut], trail.points[cut + 1 :], key=len))
    return trail


def _points_before_a_bank(line: Floats, points: Floats, terrain: Terrain) -> int:
    """It is 0, unless the line meets water before any ground that could bear a bridge."""
    starts_wet = terrain.is_wet(line[: terrain.is_inland(line).argmax()]).any()
    return int(terrain.is_inland(points).argmax()) if starts_wet else 0


def _crossing_squarely(way: Floats, course: Floats, reach: float) -> Floats:
    """The trail, led straight over the stream where it first crosses that."""
    nearest = np.square(way[:, None] - course).sum(2).argmin(1)
    normals = sideways(course)[nearest]
    sides = ((way - course[nearest]) * normals).sum(1)
    is_beside = (nearest > 0) & (nearest < len(course) - 1)
    crossings = np.flatnonzero((sides[:-1] * sides[1:] < 0) & is_beside[:-1] & is_beside[1:])
    if not len(crossings):
        return way
    before = int(crossings[0])
    middle = (nearest[before] + nearest[before + 1]) // 2
    out = sideways(course)[middle] * np.sign(sides[before]) * reach
    heads = course[middle] + out * np.array([[1.0], [-1.0]])
    return np.vstack([way[:before], heads, way[before + 2 :]])


def _points(line: Floats) -> tuple[Place, ...]:
    return tuple((x, y) for x, y in np.floor(line).tolist())


class Plan:
    """The land at every so many cells. Each array but `heights` is flat."""

    def __init__(self, site: Site, land: Heightfield) -> None:
        self.site, self.corner = site, far_corner(land.heights, land.cell)
        counts = np.maximum(np.rint(self.corner / self.corner.max() * PLANNED_CELLS), 4)
        x, y = np.meshgrid(*map(np.linspace, (0, 0), self.corner, counts.astype(int) + 1))
        self.places: Floats = np.stack([x.ravel(), y.ravel()], 1)
        self.heights = sample_at(land.heights, self.places, land.cell).reshape(x.shape)
        self.slope = slopes(self.heights, float(x[0, 1])).ravel()
        self.is_sea, self.sea_level = self.heights <= land.sea_level, land.sea_level
        circles = [(*each.at, each.radius) for each in site.groves]
        circles += [(*each.at, 0) for each in site.plants]
        circles += [(*each.at, 0) for each in site.beds]
        circles += [(*place, 0) for each in site.hedges for place in each.points]
        self.room = np.full(len(self.places), np.inf)  # metres to what was planted
        for east, south, radius in np.unique(np.rint(np.reshape(circles, (-1, 3)) / 8) * 8, axis=0):
            gaps = self.gaps_to(np.array([[east, south]])) - radius - PLANTED_ROOM
            self.room = np.minimum(self.room, gaps)

    def gaps_to(self, places: Floats) -> Floats:
        """From each cell to the nearest of these."""
        east, south = (self.places[:, None, axis] - places[:, axis] for axis in (0, 1))
        return np.sqrt((east * east + south * south).min(1))

    def main_stem(self) -> Floats:
        """Up from the busiest outlet, always by the larger branch. Its source comes first."""
        has_sea = self.is_sea.any()
        drainage = route(blurred(self.heights), self.is_sea if has_sea else None)
        area, downstream = drainage.area.ravel(), drainage.downstream.ravel()
        cells = [int((area * beside(self.is_sea).ravel() if has_sea else area).argmax())]
        if has_sea:  # Its mouth is out in the water.
            is_offshore = ~beside(~self.is_sea).ravel()
            gaps = self.gaps_to(self.places[cells]) + ~is_offshore * self.corner.max()
            cells.insert(0, int(gaps.argmin()))
        while area[cells[-1]] > max(area.max() * LEAST_CATCHMENT, 1):
            cells.append(int((area * (downstream == cells[-1])).argmax()))
        if self.site.land.form not in STEPPED_FORMS:  # It rises at the foot of any hillside.
            runs = length(np.insert(np.diff(self.places[cells], axis=0), 1, 0, 1))
            rises = np.diff(np.maximum(self.heights.flat[cells], self.sea_level))
            is_steep = np.append(rises > runs * STEEPEST_HILLSIDE, True)
            cells = cells[: max(int(is_steep.argmax()) + 1, SHORTEST)]
        is_low = self.heights < self.heights.min() + np.ptp(self.heights) * HIGHEST_SOURCE
        if self.site.land.form != "mountains":
            is_low[:] = True
        return self._longest_run(cells[::-1], is_low.ravel())

    def hollow(self, course: Floats, radius: float) -> Floats:
        """One place or none: the flattest on the stream, or with no stream the flattest low one."""
        around = blurred(self.slope.reshape(self.heights.shape), 12).ravel()
        costs = around + (self.heights.ravel() - self.heights.min()) / self.corner.max() * 2
        margin = np.maximum(self.corner * POND_MARGIN, radius)
        suits = ((self.places > margin) & (self.places < self.corner - margin)).all(1)
        if self.site.land.form in TARN_OUT:  # Out on the floor, where it can mirror the peaks.
            floor = (
                0.5 + sine_cosine(self.site.land.facing) * (1, -1) * TARN_OUT[self.site.land.form]
            )
            costs += self.gaps_to((floor * self.corner)[None]) / self.corner.max()
        elif len(course):
            costs += self.gaps_to(course) > radius / 4
        order = np.argsort(costs, kind="stable")
        return self.places[order[(suits & (self.room > radius * 1.5))[order]][:1]]

    def pools(self, course: Floats, width: float, ponds: list[Lake]) -> list[Lake]:
        """From large to small, each on the lowest level ground that has room for it."""
        room = np.minimum(self.room, np.minimum(self.places, self.corner - self.places).min(1))
        if len(course):
            room = np.minimum(room, self.gaps_to(course) - width)
        for pond in ponds:
            room = np.minimum(room, self.gaps_to(np.array([pond.at])) - pond.radius)
        slope = blurred(self.slope.reshape(self.heights.shape), 2).ravel()
        order, pools = np.argsort(self.heights.ravel(), kind="stable"), []
        count = min(int(self.corner.prod() / POOL_AREA), MOST_POOLS)
        for radius in np.rint(np.linspace(*POOL_RADII, count)).tolist():
            suits = (room > radius + POOL_BANK) & (slope * radius < POOL_FALL)
            if len(place := self.places[order[suits[order]][:1]]):
                pools.append(Lake(_points(place)[0], radius, POOL_DEPTH))
                room = np.minimum(room, self.gaps_to(place) - radius)
        return pools

    def easiest_way(self, is_wet: Flags) -> Floats:
        """From one side of the land's foot to the other side of its head, or along a shore."""
        rows, columns, seed = len(self.heights), len(self.heights[0]), self.site.seed
        y, x = np.indices((rows, columns)) / NOISE_CELLS
        noise = np.abs(fractal(seed, "trail", x, y, 2)).ravel()
        costs = 1 + self.slope * self.slope * SLOPE_COST + noise * NOISE_COST
        is_beach = self.heights.ravel() < self.sea_level + ABOVE_THE_BEACH
        costs += (is_wet | is_beach | (self.room < 0)) * WATER_COST
        index = np.arange(rows * columns).reshape(rows, columns)
        pairs = [(index[:, :-1], index[:, 1:]), (index[:-1], index[1:])]
        pairs += [(index[:-1, :-1], index[1:, 1:]), (index[:-1, 1:], index[1:, :-1])]
        one, other = (np.concatenate([pair[end].ravel() for pair in pairs]) for end in (0, 1))
        steps = length(np.insert(self.places[one] - self.places[other], 1, 0, 1))
        graph = coo_array((steps * (costs[one] + costs[other]), (one, other)), (index.size,) * 2)

        is_odd = (seed if isinstance(seed, int) else derive(seed, "trail's side")) % 2
        turn = Stream(seed, "trail").between(15, 50) * (1 if is_odd else -1)
        way = sine_cosine(self.site.land.facing + (90 if is_beach.any() else turn)) * (1, -1)
        ends = (0.5 + np.array([[1], [-1]]) * way / np.abs(way).max() / 2) * self.corner
        first, last = (int(self.gaps_to(end[None]).argmin()) for end in ends)
        before = dijkstra(graph.tocsr(), False, [first], return_predecessors=True)[1][0]
        cells = [last]
        while cells[-1] != first:
            cells.append(int(before[cells[-1]]))
        return self._longest_run(cells, (self.slope < STEEPEST_TRAIL) & ~self.is_sea.ravel())

    def _longest_run(self, cells: list[int], suits: Flags) -> Floats:
        """The longest part of a line that suits and is clear of what was planted, smoothed."""
        is_clear = (suits & (self.room > 0))[cells]
        runs = runs_of(is_clear)
        first, after = max(runs.tolist(), key=lambda run: run[1] - run[0], default=(0, 0))
        line = self.places[cells[first:after]]
        if len(line) < SHORTEST:
            return line[:0]
        line[1:-1] = np.stack([blurred(axis, 2) for axis in line.T], 1)[1:-1]
        return line
