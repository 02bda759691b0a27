"""Lines along the middles of shapes, for names to follow. Points are columns and rows."""

import numpy as np
from scipy.ndimage import distance_transform_edt

from seedscape.basics.arrays import Flags, Floats, Integers, interpolate, sine_cosine
from seedscape.growth.land.grids import sample
from seedscape.growth.worlds.networks import nearest_sources
from seedscape.growth.worlds.travel import make_way

POINTS, EASINGS = 17, 6  # of a spine; and how many times its bends are eased
EDGE_COST = 6.0  # what a cell at a shape's edge costs beyond the 1 of its deepest
# A sea's line runs on while it has this fraction of the room at its middle, and at most so many
# times that room. Of the slants that are tried, in degrees, an upright one counts so much less.
SEA_ROOM, SEA_REACH, SLANTS, UPRIGHT_LOSS = 0.4, 3.5, np.arange(-75.0, 91, 15), 0.6


def depths_in(shape: Flags) -> Floats:
    """How many cells each is from the outside, which the grid's edge counts as."""
    return distance_transform_edt(np.pad(shape, 1))[1:-1, 1:-1]


def spine_of(shape: Flags) -> tuple[Floats, float]:
    """Between the two cells that are furthest apart within a shape that is joined by sides, keeping
    to its middle; and the shape's breadth."""
    depths, width = depths_in(shape), shape.shape[1]
    ends = [int(depths.argmax())]
    for _ in range(2):
        source = np.array([divmod(ends[-1], width)[::-1]])
        spent = nearest_sources(shape.astype(np.float32), source, False)[0]
        ends.append(int(np.where(shape, spent, -1).argmax()))
    costs = ((1 + (1 - depths / depths.max()) * EDGE_COST) * shape).astype(np.float32)
    spent, came_from = np.full(shape.size, np.inf, np.float32), np.zeros(shape.size, np.int32)
    way = make_way(costs, ends[1], ends[2], False, spent, came_from)
    cells = np.stack([way % width, way // width], 1)
    return eased(cells), float(depths.max() * 2)


def eased(cells: Integers) -> Floats:
    """A few points along the cells, with their bends smoothed."""
    line = np.vstack([cells, cells[-1]]).astype(float)
    line = interpolate(
        np.linspace(0, len(cells) - 1, POINTS), np.arange(len(line), dtype=float), line
    )
    for _ in range(EASINGS):
        line[1:-1] = (line[:-2] + line[1:-1] * 2 + line[2:]) / 4
    return line


def chord_of(room: Floats, cell: tuple[int, int]) -> Floats:
    """A straight line through the cell along open water, level unless the water lies otherwise.
    `room` is each cell's distance from the shore."""
    here = max(float(room[cell[::-1]]), 1.0)
    steps = np.arange(1, int(here * SEA_REACH) + 1)
    south, east = sine_cosine(SLANTS)
    ahead = np.stack([east, south], 1)
    places = cell + ahead[:, None, None] * np.stack([-steps, steps])[..., None]
    is_open = sample(room, places[..., 0], places[..., 1]) > here * SEA_ROOM
    is_open &= ((places >= 0) & (places <= np.array(room.shape[::-1]) - 1)).all(-1)
    reaches = np.cumprod(is_open, -1).sum(-1)
    best = int((reaches.sum(1) * (1 - np.abs(south) * UPRIGHT_LOSS)).argmax())
    back, forth = np.maximum(reaches[best], 0.25)
    return cell + ahead[best] * np.linspace(-back, forth, POINTS)[:, None]
