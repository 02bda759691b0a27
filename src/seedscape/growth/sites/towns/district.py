"""The square of land that a town may use, as grids with a cell to the metre."""

from collections.abc import Iterable

import numpy as np
from contourpy import contour_generator

from seedscape.basics.arrays import Flags, Floats
from seedscape.growth.land.compass import direction
from seedscape.growth.land.grids import far_corner, places_in, sample_at
from seedscape.growth.land.lines import near_line
from seedscape.growth.sites.footprints import Footprint
from seedscape.growth.sites.terrain import Terrain

FAR = 6.0  # Distances are not worked out beyond this many metres.
EDGE_MARGIN = 2.0


class District:
    def __init__(self, terrain: Terrain, centre: Floats, radius: float) -> None:
        corner = far_corner(terrain.height, terrain.cell)
        self.origin = np.floor(np.maximum(centre - radius, 0))
        columns, rows = (np.minimum(centre + radius, corner) - self.origin).astype(int) + 1
        self.shape = int(rows), int(columns)
        self.places = places_in(np.s_[0:rows, 0:columns], 1.0) + self.origin
        self.shore = terrain.at(terrain.shore, self.places)

    def at(self, grid: Floats, places: Floats) -> Floats:
        return sample_at(grid, places - self.origin, 1.0)

    def holds(self, places: Floats) -> Flags:
        inside = places - self.origin
        return (
            (inside > EDGE_MARGIN) & (inside < np.array(self.shape[::-1]) - 1 - EDGE_MARGIN)
        ).all(-1)

    def uphill(self, grid: Floats, places: Floats) -> Floats:
        """Unit vectors along the grid's gradient."""
        probes = places[..., None, :] + np.array([(2, 0), (0, 2), (-2, 0), (0, -2)])
        values = self.at(grid, probes)
        return direction(values[..., :2] - values[..., 2:])

    def contours(self, grid: Floats, levels: Iterable[float]) -> list[list[Floats]]:
        """The lines at each level. They are rounded, so that every machine has the same ones."""
        tracer = contour_generator(z=grid[::2, ::2], line_type="Separate")
        return [
            [(np.asarray(line) * 2 + self.origin).round(3) for line in tracer.lines(level)]
            for level in levels
        ]

    def blank(self) -> Floats:
        """A grid of distances from nothing yet, for the methods that mark things."""
        return np.full(self.shape, FAR)

    def mark_line(self, distances: Floats, line: Floats, half_width: float) -> None:
        halves = np.full(len(line), half_width)
        window, gaps, _ = near_line(self.shape, 1.0, line - self.origin, halves, FAR)
        np.minimum(distances[window], gaps, out=distances[window])

    def mark_places(self, distances: Floats, places: Floats) -> None:
        """Only the cells within about two metres of each."""
        columns, rows = (places[self.holds(places)] - self.origin).astype(np.intp).T
        for down, across in np.ndindex(4, 4):
            distances[rows + down - 1, columns + across - 1] = -1

    def mark_footprint(self, distances: Floats, footprint: Footprint) -> None:
        """Inside it, the distance is less than 0."""
        reach = footprint.span + FAR
        left, top = np.maximum(footprint.middle - reach - self.origin, 0).astype(int)
        right, bottom = np.maximum(footprint.middle + reach - self.origin, 0).astype(int)
        window = np.s_[top:bottom, left:right]
        gaps = footprint.distances(self.places[window])
        np.minimum(distances[window], np.where(gaps > 0, gaps, -0.5), out=distances[window])
