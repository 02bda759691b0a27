import pickle
from itertools import combinations

import numpy as np
import pytest
import shapely
from scipy.ndimage import gaussian_filter
from scipy.sparse.csgraph import dijkstra

import seedscape as ss
from seedscape.basics.chance import Stream
from seedscape.growth.worlds.sailing import Pilot

pytestmark = pytest.mark.filterwarnings("ignore::seedscape.SeedscapeWarning")


@pytest.fixture(scope="module")
def world():
    return ss.grow("classic", seed=5)


def land_of(sea, laps):
    """Each cell of land as a square, a hair too wide so that no ship slips between two corners."""
    rows, columns = np.nonzero(~sea)
    columns, rows = np.add.outer(np.multiply(laps, sea.shape[1]), columns), rows[None]
    half = 0.5 + 1e-6
    squares = shapely.box(columns - half, rows - half, columns + half, rows + half)
    land = shapely.union_all(squares).simplify(1e-7)
    shapely.prepare(land)
    return land


def exact_distances(sea, wrap, cells):
    """Between each pair of cells, on the whole visibility graph as GEOS sees it."""
    laps = (0, -1, 1) if wrap else (0,)
    land, (rows, columns) = land_of(sea, laps), sea.shape
    corners = shapely.get_coordinates(land.buffer(1e-5, join_style="mitre"))
    corners = corners[((corners > -0.501) & (corners < (columns - 0.499, rows - 0.501))).all(1)]
    corners = corners[
        (corners[:, 1] > -0.499) & (wrap | (abs(corners[:, 0] * 2 + 1 - columns) < columns))
    ]
    points = np.vstack([cells, np.unique(corners, axis=0)])
    first, second = np.triu_indices(len(points), 1)
    lengths = np.full((len(points),) * 2, np.inf)
    for lap in laps:
        ends = points[second] + (lap * columns, 0)
        lines = shapely.linestrings(np.stack([points[first], ends], 1))
        clear = np.where(shapely.intersects(land, lines), np.inf, shapely.length(lines))
        lengths[first, second] = np.minimum(lengths[first, second], clear)
    return dijkstra(lengths, False, range(len(cells)))[:, : len(cells)]


def assert_is_afloat(course, sea, wrap):
    cells, steps = course.cells, np.abs(np.diff(course.cells, axis=0))
    assert cells.min() >= 0 and len(np.unique(cells, axis=0)) == len(cells)
    if wrap:
        steps[:, 0] = np.minimum(steps[:, 0], sea.shape[1] - steps[:, 0])
    assert (steps.max(1, initial=0) == 1).all()
    assert sea[cells[:, 1], cells[:, 0]].all()
    assert (sea[cells[1:, 1], cells[:-1, 0]] & sea[cells[:-1, 1], cells[1:, 0]]).all()
    assert (course.points[[0, -1]] % sea.shape[::-1] == cells[[0, -1]]).all()


@pytest.mark.parametrize(
    ("seed", "shape", "blur", "land", "wrap"),
    [
        (0, (40, 90), 4, 0.3, False),
        (1, (40, 70), 3, 0.4, True),
        (2, (16, 33), 0, 0.3, True),
        (3, (24, 32), 0.7, 0.45, False),
        (4, (90, 130), 12, 0.1, True),
    ],
)
def test_a_course_is_near_the_exact_shortest_and_touches_no_land(seed, shape, blur, land, wrap):
    chance = Stream(seed, "sea")
    noise = gaussian_filter(chance.uniform(*shape), blur, mode="wrap")
    sea = noise > np.quantile(noise, land)
    cells = np.argwhere(sea)[chance.uniform(sea.sum()).argsort()[:24], ::-1]
    pilot, exact, shore = (
        Pilot(sea, wrap, 1.0),
        exact_distances(sea, wrap, cells),
        land_of(sea, (-1, 0, 1)),
    )
    for start, end in combinations(range(len(cells)), 2):
        course = pilot.course(cells[[start]], cells[[end]])
        assert (course is None) == np.isinf(exact[start, end])
        if course:
            line = shapely.LineString(course.points)
            assert course.metres == pytest.approx(line.length) and not shore.intersects(line)
            assert 1 - 1e-4 < course.metres / exact[start, end] < 1.03
            assert (course.cells[[0, -1]] == cells[[start, end]]).all()
            assert_is_afloat(course, sea, wrap)


def test_a_ship_follows_a_straight_canal_that_misses_the_lattice():
    sea = np.zeros((64, 200), bool)
    sea[5], sea[5:, 197] = True, True
    course = Pilot(sea, False, 1.0).course(np.array([[0, 5]]), np.array([[197, 63]]))
    assert course.metres == pytest.approx(196.5 + 57.5, abs=0.1)


def test_ports_are_joined_by_open_water_and_across_the_wrap(world):
    crossings = 0
    for start, end in zip(world.ports, world.ports[37:], strict=False):
        course = world.sail(start.name.upper(), end)
        assert_is_afloat(course, world.sea, True)
        assert course.metres < world.voyage(start, end).metres
        for cell, port in zip(course.cells[[0, -1]], (start, end), strict=True):
            assert set(np.abs(cell - port.cell)) <= {0, 1, world.sea.shape[1] - 1}
        crossings += np.abs(np.diff(course.cells[:, 0])).max(initial=0) > 1
    assert crossings > 10
    middle = course.cells[len(course.cells) // 2]
    halves = world.sail(start.cell, middle).metres + world.sail(middle, end).metres
    assert halves == pytest.approx(course.metres, rel=0.03)
    assert world.sail(start, start).metres == 0 and len(world.sail(middle, middle).cells) == 1
    assert pickle.loads(pickle.dumps(world)).sail(start, end).metres == course.metres


def test_a_voyage_that_no_ship_can_make_is_refused(world):
    port = world.ports[0]
    for end, message in [
        (world.towns[0].cell, "No ship can reach .* The nearest sea is"),
        ((3, -1), "off the map"),
        ((3.5, 1), "two whole numbers"),
        (None, "two whole numbers"),
        ("Atlantis", "no port, town or place 'Atlantis'"),
    ]:
        with pytest.raises(ss.SeedscapeError, match=message):
            world.sail(port, end)
    heights = np.tile(np.where(np.abs(np.arange(64) - 20) < 8, 50.0, -9.0), (64, 1))
    settings = {"land.cells": 64, "ports.factions": 1, "ports.first_wave": 1}
    with pytest.raises(ss.SeedscapeError, match=r"from \[0, 0\] to \[63, 0\]: land parts"):
        ss.grow("continents", heights=heights, set=settings).sail((0, 0), (63, 0))


def test_a_cell_tells_its_biome_realm_and_nearest_port(world):
    for port in world.ports:
        column, row = port.cell
        assert world.nearest_port((column + 256, row + 1)) == port
        assert world.realm_at(port.cell) == world.factions[port.faction]
        assert world.biome_at(port.cell) == world.biomes[world.biome[row, column]] != "sea"
    afloat = np.argwhere(world.sea)[0, ::-1]
    assert (world.biome_at(afloat), world.realm_at(afloat)) == ("sea", None)
    cells = np.array([port.cell for port in world.ports])
    for row in range(0, 256, 8):
        gaps = [np.hypot(*(cells - (column, row)).T) for column in (0, 256)]
        assert world.nearest_port((0, row)) == world.ports[np.min(gaps, 0).argmin()]


def test_a_port_changes_hands_with_its_own_land_and_nothing_else(world):
    town = world.towns[0]
    index = world.holder[town.cell[::-1]]
    port, before = world.ports[index], world.encode(".json")
    owner = (port.faction + 1) % len(world.factions)
    after = world.with_owner(port, world.factions[owner].name)
    assert world.encode(".json") == before
    assert set(after.ports) ^ set(world.ports) == {port, port._replace(faction=owner)}
    moved = after.realm != world.realm
    assert (moved == (world.holder == index)).all() and (after.realm[moved] == owner).all()
    assert after.towns[0] == town._replace(faction=owner)
    assert after.factions[owner].ports == world.factions[owner].ports + 1
    assert after.with_owner(port, port.faction).encode(".json") == before
    with pytest.raises(ss.SeedscapeError, match=r"faction is 7, but must be .* from 0 to 6"):
        world.with_owner(port, 7)


def test_the_recipe_of_a_conquered_world_grows_it_again(world):
    """Among the ports taken are one renamed, one moved, one ousted, one added and a namesake."""
    ports = world.ports
    afloat = world.sail(ports[9], ports[60]).cells[0]
    free = next(
        cell.tolist()
        for cell in afloat + np.argwhere(np.ones((3, 3))) - 1
        if world.realm_at(cell) and tuple(cell) != ports[9].cell
    )
    pins = [
        {"cell": list(ports[0].cell), "name": ports[1].name},
        {"cell": list(ports[2].cell), "replaces": ports[3].name},
        {"cell": free},
    ]
    taken = ss.grow(world.recipe, set={"ports.pinned": pins})
    for index in (0, 1, 2, 3, 4, -1, 4):
        taken = taken.with_owner(taken.ports[index], (taken.ports[index].faction + 1) % 7)
    again = ss.grow(taken.recipe)
    assert again.encode(".json") == taken.encode(".json") and again.pins == taken.pins
    assert (again.realm == taken.realm).all()
