"""What must hold of any world's ports and rivers."""

from itertools import pairwise

import numpy as np
from scipy.sparse.csgraph import connected_components

from seedscape.growth.worlds.networks import graph_of
from seedscape.growth.worlds.seas import find_seas


def steps_between(first, second, world):
    """Columns and rows, the short way round if the world wraps."""
    gaps = np.abs(np.asarray(first) - second)
    if world.recipe.wrap:
        gaps[..., 0] = np.minimum(gaps[..., 0], world.sea.shape[1] - gaps[..., 0])
    return gaps


def assert_ports_are_sound(world):
    cells = np.array([port.cell for port in world.ports])
    seas = find_seas(np.where(world.sea, -1, 1), world.recipe.wrap)
    assert seas.coast[cells[:, 1], cells[:, 0]].all()
    apart = steps_between(cells[:, None], cells, world).sum(-1)
    assert apart[~np.eye(len(cells), dtype=bool)].min() > world.zone >= (0 if world.pins else 1)
    assert connected_components(graph_of(world.routes, len(cells)), directed=False)[0] == 1
    for start, end, route, _ in world.routes:
        assert world.sea[route[:, 1], route[:, 0]].all()
        assert steps_between(route[1:], route[:-1], world).max(initial=1) == 1
        assert steps_between(route[[0, -1]], cells[[start, end]], world).max() == 1
    names = [each.name for listed in (world.ports, world.towns, world.factions) for each in listed]
    assert len(set(names)) == len(names)


def assert_rivers_are_sound(world):
    (rows, columns), surface = world.sea.shape, np.fmax(world.height, world.water)
    flows = world.downstream >= 0
    assert (surface.flat[world.downstream[flows]] <= surface[flows]).all()
    on_a_river = {tuple(cell) for river in world.rivers for cell in river.cells[:-1].tolist()}
    assert len(on_a_river) == sum(len(river.cells) - 1 for river in world.rivers)
    # Two steps that cross have the same middle.
    middles = [
        (frozenset((start[0], end[0])), start[1] + end[1])
        for river in world.rivers
        for start, end in pairwise(river.cells.tolist())
        if start[0] != end[0] and start[1] != end[1]
    ]
    assert len(set(middles)) == len(middles)
    for river in world.rivers:
        column, row = river.cells.T
        below = world.downstream[row[:-1], column[:-1]]
        assert ((below == (row * columns + column)[1:]) | (below < 0)).all()
        assert (np.diff(surface[row, column]) <= 0).all() and (np.diff(river.flow) >= 0).all()
        at_the_edge = row[-1] in (0, rows - 1) or (
            column[-1] in (0, columns - 1) and not world.recipe.wrap
        )
        assert (
            at_the_edge
            or not np.isnan(world.water[row[-1], column[-1]])
            or (column[-1], row[-1]) in on_a_river
        )
    for lake in world.lakes:
        assert (
            world.water[lake.outlet[::-1]] == lake.level
            and world.downstream[lake.outlet[::-1]] >= 0
        )
