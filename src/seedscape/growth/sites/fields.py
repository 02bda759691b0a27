"""Fields: a crop in straight rows along the longest side of a polygon. Lengths are metres."""

from collections.abc import Iterator

import numpy as np

from seedscape.basics.arrays import Floats
from seedscape.basics.chance import Stream
from seedscape.basics.errors import SeedscapeError
from seedscape.basics.notices import notify
from seedscape.growth.land.compass import left_of, span
from seedscape.growth.plants.beds import in_polygon
from seedscape.growth.plants.habits import habit_of
from seedscape.growth.sites.groups import Group, plant_design
from seedscape.growth.sites.habitats import fates_at
from seedscape.growth.sites.paths import lines_on_land
from seedscape.growth.sites.placed import Placed, circles
from seedscape.growth.sites.terrain import Terrain
from seedscape.recipes.site import MOST_PLANTS, Site

# From plant to plant, in widths of the crown that each keeps to itself, and the least.
PLANT_GAP, LEAST_GAP = 1.1, 0.35
GAP_BY_HEIGHT = 0.3  # A tall, thin crop needs at least this fraction of its height.
TREE_GAP, ROW_GAP = 1.7, 2.5  # the same in an orchard; between rows of soft plants, in gaps
JITTER = 0.08  # of a gap
CLEARING_GRID, MOST_CLEARINGS = 2.0, 40_000  # Circles on this grid keep wild things out.
MOST_GRID_PLACES = MOST_PLANTS * 10  # the grid may be far larger than a thin polygon


def clear_fields(site: Site, terrain: Terrain, _earlier: Placed) -> Placed:
    lines_on_land("fields", [field.points for field in site.fields], terrain, np.inf)
    clearings: list[Floats] = [np.zeros((0, 3))]
    for field in site.fields:
        corners = np.array(field.points)
        gap = max(
            CLEARING_GRID,
            float(np.ptp(corners, axis=0).max()) * np.sqrt(len(site.fields) / MOST_CLEARINGS),
        )
        places = _rows(corners, gap, gap)
        clearings.append(circles(places, gap * 0.75))
    return Placed(clearings=np.vstack(clearings))


def field_groups(site: Site, terrain: Terrain) -> Iterator[Group]:
    total = 0
    for entry, field in enumerate(site.fields):
        design = plant_design(site, field.design)
        habit = habit_of(design)
        gap = max(
            habit.crown * 2 * (TREE_GAP if habit.is_woody else PLANT_GAP),
            LEAST_GAP,
            habit.height * GAP_BY_HEIGHT,
        )
        row_gap = field.spacing or gap * (1 if habit.is_woody else ROW_GAP)
        places = _rows(np.array(field.points), gap, row_gap)
        if (total := total + len(places)) > MOST_PLANTS:
            raise _too_large()
        if not len(places):
            notify(f"fields.{entry}: it is too small for a row of {field.design}.")
        places += (
            Stream(site.seed, f"field at {field.points}").signed(len(places), 2) * gap * JITTER
        )
        fates = fates_at(habit, terrain, places)
        yield Group("fields", entry, field.design, design, places, fates, terrain.is_dry(places))


def _rows(corners: Floats, gap: float, row_gap: float) -> Floats:
    sides = np.roll(corners, -1, 0) - corners
    lengths = span(sides)
    ahead = sides[lengths.argmax()] / lengths.max()
    aside = -left_of(ahead)
    along, across = ((corners * axis).sum(1) for axis in (ahead, aside))
    if (np.ptp(along) / gap + 1) * (np.ptp(across) / row_gap + 1) > MOST_GRID_PLACES:
        raise _too_large()
    steps = np.arange(along.min() + gap / 2, along.max(), gap)
    rows = np.arange(across.min() + row_gap / 2, across.max(), row_gap)
    places = (steps[:, None] * ahead + rows[:, None, None] * aside).reshape(-1, 2)
    return places[in_polygon(places, corners)]


def _too_large() -> SeedscapeError:
    return SeedscapeError(
        f"fields: they would pass the limit of {MOST_PLANTS:,} plants. Make them smaller, or raise"
        " their spacing."
    )
