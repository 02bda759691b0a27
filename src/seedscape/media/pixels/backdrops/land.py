"""The ground: where each pixel meets it, and how it is lit."""

from functools import cached_property

import numpy as np

from seedscape.basics.arrays import (
    Flags,
    Floats,
    Integers,
    blend,
    clamp,
    dot,
    smoothstep,
    unit,
    vectors,
)
from seedscape.basics.noise import fractal
from seedscape.growth.land.grids import blurred, far_corner, gradients, sample
from seedscape.growth.sites.cover import SEASON_TURN, WINTER_SNOW, ground_cover, ground_tones
from seedscape.growth.sites.ground import sea_level
from seedscape.media.pixels.backdrops.board import SUN, Board
from seedscape.media.pixels.backdrops.sight import Field, Sight, geometric_steps
from seedscape.media.pixels.backdrops.textures import paint_grass, paint_gravel, rock_facets
from seedscape.media.pixels.dabs import steps
from seedscape.media.pixels.ramps import Material

GRASS, ROCK, GRAVEL, MUD, SAND, DRY_GRASS = range(6)
HALVINGS = 9  # A column is sampled at 2 ** HALVINGS depths.
APRON_REACH = 0.07  # As a fraction of its layer's nearest depth.
GRAIN_CELLS, GRAIN_STEP = 192, 6
MOST_SHADOW_CLUMPS = 40


class Land:
    """The grids that every layer reads."""

    def __init__(self, sight: Sight, casts_shadow: Flags) -> None:
        self._casts_shadow = casts_shadow
        self.sight, site = sight, sight.site
        self.cover = ground_cover(site, site.height.shape)
        self.tones = ground_tones(site, site.height.shape)
        self.sun = sight.right * SUN[0] + vectors(0.0, SUN[1], 0.0) + sight.ahead * SUN[2]
        south, east = gradients(site.height, site.cell)
        # Slopes are exaggerated, or a meadow would be one flat colour.
        self.sunlight = dot(unit(vectors(-east * 1.7, 1.0, -south * 1.7)), self.sun) - SUN[1]
        look, season = site.recipe.ground, site.recipe.season
        self.is_snowy = season == "winter" and look.snow
        grass, dry = Material(look.grass, (SEASON_TURN[season], 0)), Material(look.dry_grass)
        if self.is_snowy:
            grass = dry = Material(WINTER_SNOW)
        self.materials = [grass, *map(Material, (look.rock, look.gravel, look.mud, look.sand)), dry]
        y, x = np.indices((GRAIN_CELLS + 1,) * 2) / GRAIN_STEP
        self._grain = fractal(site.recipe.seed, "brushwork", x, y, 2)

    def grain(self, metres: float) -> Field:
        """Noise that folds back on itself, so that it costs the same however far it runs."""

        def field(places: Floats) -> Floats:
            folded = np.abs(places * (GRAIN_STEP / metres) % (GRAIN_CELLS * 2) - GRAIN_CELLS)
            return sample(self._grain, folded[..., 0], folded[..., 1])

        return field

    @cached_property
    def shadows(self) -> Floats:
        """How many crowns deep the shade is."""
        site, planting = self.sight.site, self.sight.site.planting
        (rows, columns), total = site.height.shape, np.zeros(site.height.size)
        for index, plant in enumerate(planting.siblings):
            every = len(plant.clumps.limb) // MOST_SHADOW_CLUMPS + 1
            spots = (
                plant.clumps.centre[::every]
                if len(plant.clumps.limb)
                else plant.limbs.points[:MOST_SHADOW_CLUMPS, -1]
            )
            if plant.height < 1.2 or not len(spots):
                continue
            own = (planting.sibling == index) & self._casts_shadow
            cast = (spots - self.sun * (spots[:, 1:2] / self.sun[1] * 0.8))[:, ::2]
            places = planting.at[own, None, ::2] + cast * planting.scale[own, None, None]
            column, row = np.rint(places.reshape(-1, 2) / site.cell).astype(np.intp).T
            counts = np.bincount(
                row.clip(0, rows - 1) * columns + column.clip(0, columns - 1), minlength=total.size
            )
            total += counts * (
                plant.width * plant.width / len(spots) * (0.9 if len(plant.clumps.limb) else 0.4)
            )
        return blurred(total.reshape(rows, columns) / (site.cell * site.cell), 2)


def paint_land(board: Board, land: Land) -> None:
    """Water is only marked here: it is painted last, when there is something to mirror."""
    sight = board.sight
    _cast(board)
    y, x = np.nonzero(board.depth < np.inf)
    depth = board.depth[y, x].astype(float)
    is_wet = sight.read(sight.site.depth, x + 0.5, depth) > 0
    is_wet |= sight.read(sight.ground, x + 0.5, depth) <= sea_level(sight.site.recipe)
    board.is_water[y, x], board.shade[y, x] = is_wet, 0
    x, y, depth = x[~is_wet], y[~is_wet], depth[~is_wet]
    if not len(x):
        return

    def read(field: Field | Floats) -> Floats:
        return sight.read(field, x + 0.5, depth)

    fine, broad = read(land.grain(1.1)), read(land.grain(4.5))
    fraying = read(land.grain(14)) * 0.9 + broad * 0.5 if sight.tiles else 0.0
    shares = np.stack([sight.read(share, x + 0.5, depth, fraying) for share in land.cover])
    shares[GRASS] += fine * 0.45
    kind = shares.argmax(0)
    kind[(kind == GRASS) & (read(land.tones.dryness) + broad * 0.45 + fine * 0.25 > 0.55)] = (
        DRY_GRASS
    )
    is_grass = (kind == GRASS) | (kind == DRY_GRASS)
    # The trees of nearer layers cast no shadows on this one.
    shade = read(land.shadows) * smoothstep(0.7, 0.95, depth / max(board.near, 1)) + fine * 0.4
    light = (
        0.6
        + read(land.sunlight) * 0.3
        + (broad * 0.1 + fine * 0.07) * np.where(is_grass & (not land.is_snowy), 1.3, 2.2)
    )
    light += (read(land.tones.light) - 0.57) * is_grass
    light -= (shade > 0.42) * (0.1 if board.paints.hour == "overcast" else 0.24)
    light -= smoothstep(-0.14, -0.04, read(sight.site.depth)) * (read(sight.site.shore) < 1.5) * 0.2
    light -= _behind_crests(board, x, y, depth) * 0.15
    rock = np.flatnonzero(kind == ROCK)
    light[rock] += rock_facets(sight, x[rock], y[rock], depth[rock]) - 0.06
    band = board.band(depth * (1 + broad * 0.2))
    first = board.paints.banded(land.materials, kind, band)
    board.shade[y, x] = first + steps(clamp(light, 0.08, 0.82))

    stony = kind == GRAVEL
    paint_gravel(board, x[stony], y[stony], depth[stony], light[stony], broad[stony])
    if not land.is_snowy:
        paint_grass(board, x[is_grass], y[is_grass], depth[is_grass], fine[is_grass])


def _cast(board: Board) -> None:
    """Walks each column outward; a pixel takes the first depth whose ground rises over it."""
    sight, site = board.sight, board.sight.site
    near = max(board.near * APRON_REACH, 1.0)
    reach = far_corner(site.height, site.cell).sum() * (
        1 if sea_level(site.recipe) == -np.inf else 12
    )
    depths = geometric_steps(near, max(min(board.far, reach), near * 1.01), HALVINGS)
    columns = np.arange(sight.width)[:, None] + 0.5
    rows = sight.row(sight.read(sight.ground, columns, depths[None]), depths)
    rows = np.maximum(rows, board.apron(columns, depths))
    highest = np.minimum.accumulate(rows, 1)
    for x in range(sight.width):
        y = np.arange(
            np.clip(np.ceil(highest[x, -1] - 0.5), 0, sight.height), sight.height, dtype=int
        )
        hit = np.searchsorted(-highest[x], -(y + 0.5))
        before = np.maximum(hit - 1, 0)
        share = (rows[x, before] - y - 0.5) / np.maximum(rows[x, before] - rows[x, hit], 1e-9)
        board.depth[y, x] = blend(depths[before], depths[hit], clamp(share))


def _behind_crests(board: Board, x: Integers, y: Integers, depth: Floats) -> np.ndarray:
    lower = np.minimum(y + max(board.sight.height // 120, 1), board.sight.height - 1)
    return board.depth[lower, x] < depth * 0.72
