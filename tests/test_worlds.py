import numpy as np
import pytest
from helpers import presets_of
from hypothesis import given, settings, strategies
from PIL import Image
from scipy.sparse.csgraph import dijkstra
from scipy.spatial import KDTree
from world_rules import assert_ports_are_sound, assert_rivers_are_sound

import seedscape as ss
from seedscape.growth.land.drainage import Drainage
from seedscape.growth.worlds.climate import _rain_from_west
from seedscape.growth.worlds.networks import graph_of
from seedscape.growth.worlds.rivers import _uncrossed
from seedscape.growth.worlds.seas import find_seas
from seedscape.recipes.goods import BIOMES

WORLDS = presets_of("world")
SMALL = {"land.cells": 256}


@pytest.fixture(scope="module")
def world():
    return ss.grow("continents", set=SMALL)


@pytest.mark.filterwarnings("ignore:ports. the drifting")
@settings(max_examples=30)
@given(
    strategies.sampled_from(WORLDS),
    strategies.integers(0, 9999),
    strategies.sampled_from([96, 150, 256]),
    strategies.sampled_from([0.7, 1.0, 2.0]),
    strategies.booleans(),
)
def test_every_world_keeps_its_rules(name, seed, cells, aspect, wrap):
    world = ss.grow(
        name,
        seed=seed,
        set={"land.cells": cells, "land.aspect": aspect, "wrap": wrap, "ports.first_wave": 6},
    )
    assert_ports_are_sound(world)
    assert_rivers_are_sound(world)
    assert all(world.realm[port.cell[::-1]] == port.faction for port in world.ports)
    assert all(
        np.isnan(world.water[road.cells[:, 1], road.cells[:, 0]]).all() for road in world.roads
    )
    assert name == "classic" or {faction.ports for faction in world.factions} == {10}


def test_rivers_that_would_cross_join():
    assert_rivers_are_sound(ss.grow("inland-sea", seed=2, set=SMALL))


@pytest.mark.parametrize(("lesser_level", "turned"), [(8, {1: 4}), (6, {0: 3})])
def test_a_river_turns_into_the_one_it_meets_unless_that_is_uphill(lesser_level, turned):
    # Cell 0 runs to 4 with most water, and 1 to 3.
    level = np.float32([[9, lesser_level, 0], [5, 7, 0]])
    rain = np.float32([[50, 20, 0], [0, 0, 0]])
    below = np.int32([[4, 3, -1], [-1, -1, -1]])
    area = np.float32([[50, 20, 0], [20, 50, 0]])
    drained = Drainage(level, below, area, np.int32([2, 3, 4, 5, 0, 1]))
    dry = np.zeros(level.shape, bool)
    downstream, rivers = _uncrossed(drained, rain, dry, dry, False)
    assert downstream.ravel().tolist() == [turned.get(*each) for each in enumerate(below.flat)]
    assert max(river.flow[-1] for river in rivers) == 70


@pytest.mark.parametrize(
    ("name", "seed", "settings"),
    [
        (
            "continents",
            11,
            {
                "land": {"cells": 384, "size": 3e5, "sea": 0.2, "aspect": 1.4, "relief": 2500},
                "climate": {"north": 52, "south": 50},
                "ports": {"factions": 3, "first_wave": 1},
                "towns": 14,
            },
        ),
        ("continents", 8, {"land.cells": 128, "land.sea": 0.2, "ports.first_wave": 4}),
        ("inland-sea", 9, {"land.cells": 128, "ports.factions": 2, "ports.first_wave": 1}),
    ],
)
def test_towns_spread_over_land_that_few_ports_do_not_reach(name, seed, settings):
    world = ss.grow(name, seed=seed, set=settings)
    land, towns = np.argwhere(np.isnan(world.water))[:, ::-1], [town.cell for town in world.towns]
    assert len(towns) == world.recipe.towns
    assert np.percentile(KDTree(towns).query(land)[0], 85) < np.sqrt(len(land) / len(towns))
    assert all(world.realm[town.cell[::-1]] == town.faction >= 0 for town in world.towns)
    assert len({town.faction for town in world.towns}) > 1 and len(world.roads) > 5
    assert_ports_are_sound(world)


def test_towns_crowd_in_until_there_is_no_room_and_then_you_are_told():
    tiny = {"land.cells": 48, "ports.first_wave": 4}
    assert len(ss.grow("archipelago", set=tiny | {"towns": 20}).towns) == 20
    with pytest.warns(ss.SeedscapeWarning, match="2,000 are asked for") as told:
        world = ss.grow("archipelago", set=tiny | {"towns": 2000})
    assert f"room inland for {len(world.towns)}." in str(told[0].message)


def test_a_boat_that_runs_out_of_room_says_so():
    with pytest.warns(ss.SeedscapeWarning, match="of 1,225 ports") as told:
        world = ss.grow("classic", set={"land.cells": 96, "ports.first_wave": 100})
    assert f"founded {len(world.ports)} of" in str(told[0].message)
    assert "none for faction" in str(told[0].message)


def test_a_river_from_a_lake_by_the_shore_ends_in_the_sea():
    shape = {"land.cells": 256, "land.aspect": 0.7, "wrap": False}
    assert_rivers_are_sound(ss.grow("classic", seed=126, set=shape))


@pytest.mark.parametrize("method", ["drift", "survey"])
def test_factions_settle_in_three_waves(method):
    world = ss.grow("classic", seed=3, set={"ports.method": method, "ports.zone": 3})
    waves = [port.wave for port in world.ports]
    assert waves == sorted(waves)
    assert [
        max(
            sum(port.wave == wave and port.faction == each for port in world.ports)
            for each in range(7)
        )
        for wave in range(3)
    ] == [15, 7, 3]
    assert (
        world.tracks.max() > 3
        and not world.tracks[~find_seas(world.height, True).coast & ~world.sea].any()
    )


def test_the_survey_spreads_ports_further_than_the_drift(world):
    spacings = [
        np.median(KDTree(cells).query(cells, 2)[0][:, 1])
        for each in (world, ss.grow(world, set={"ports.method": "drift"}))
        for cells in [[port.cell for port in each.ports]]
    ]
    assert spacings[0] > 1.5 * spacings[1]


def test_a_pond_is_not_navigable_but_a_sea_across_the_seam_is():
    height = np.array([[-1, 1, -1, 1, -1, -1]] * 2)
    assert find_seas(height, wrap=True).ocean[0].tolist() == [1, 0, 0, 0, 1, 1]
    assert find_seas(height, wrap=False).ocean[0].tolist() == [0, 0, 0, 0, 1, 1]


@pytest.mark.parametrize("cells", [256, 600])
def test_a_wrapped_world_has_no_seam(cells):
    worlds = [ss.grow("classic", seed=seed, set={"land.cells": cells}) for seed in range(3)]
    for name in ("height", "temperature", "rain"):
        grid = np.vstack([getattr(world, name) for world in worlds])
        jumps = np.abs(grid - np.roll(grid, 1, 1)).mean(0)
        assert jumps[0] < 1.5 * jumps[[-2, -1, 1, 2]].max()


def test_rivers_favour_no_direction_of_the_grid():
    rivers = [
        river.cells
        for seed in (1, 2)
        for river in ss.grow("continents", seed=seed, set={"land.cells": 512}).rivers
    ]
    reaches = np.vstack([cells[8:] - cells[:-8] for cells in rivers if len(cells) > 8])
    off_grid = np.abs((np.degrees(np.arctan2(*reaches.T)) + 22.5) % 45 - 22.5)
    assert (off_grid < 4).mean() < 0.33  # An even spread would have 0.18 this near a grid line.


def test_climate_follows_latitude_and_leaves_rain_shadows(world):
    assert world.temperature[:20].mean() < world.temperature[-20:].mean() - 20
    assert len(np.unique(world.biome)) >= 9 and np.array_equal(
        world.biome == BIOMES.index("sea"), world.sea
    )
    ridge = np.maximum(1 - np.abs(np.arange(100.0) - 60) / 8, 0)[None] * 0.8
    rain = _rain_from_west(ridge, np.arange(100)[None] < 40)[0]
    assert rain[55] > rain[45] > rain[75] * 2


def test_goods_suit_their_ports_and_cost_more_far_away(world):
    assert len(world.recipe.goods) >= 60 and all(2 <= len(port.goods) <= 4 for port in world.ports)
    good = world.ports[0].goods[0]
    sources = [index for index, port in enumerate(world.ports) if good in port.goods]
    distances = dijkstra(graph_of(world.routes, len(world.ports)), False, sources, min_only=True)
    prices = np.array([port.prices[good] for port in world.ports])[distances.argsort()]
    assert (np.diff(prices) >= 0).all() and prices[-1] > prices[0] * 1.5
    own = ss.grow(
        world,
        set={"goods": [{"name": "ice", "biomes": ["ice", "tundra"]}, {"name": "hats"}], "towns": 0},
    )
    icy = np.array(["ice" in port.goods for port in own.ports])
    rows = np.array([port.cell[1] for port in own.ports])
    assert rows[icy].mean() < rows[~icy].mean() and own.towns == own.roads == ()


def test_a_heightmap_keeps_its_coast(tmp_path):
    y, x = np.indices((60, 90))
    cone = np.clip(200 - np.hypot(x - 30, y - 30) * 6, 0, 255).astype(np.uint8)
    Image.fromarray(cone).save(tmp_path / "isle.png")
    land = {"heightmap": tmp_path / "isle.png", "cells": 90, "sea_level": 80.5}
    world = ss.grow("continents", set={"land": land, "ports.first_wave": 2})
    assert (world.sea != (cone <= 80)).mean() < 0.002
    assert_ports_are_sound(world)
    with pytest.raises(ss.SeedscapeError, match=r"all sea.*runs from"):
        ss.grow(world, set={"land.sea_level": 300})


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"land.sea": 0, "ports.pinned": [{"cell": [9, 9]}]}, "has no sea"),
        ({"land.sea": 1}, "all sea"),
        ({"ports.first_wave": 5000}, "limit is 10,000"),
        ({"ports.zone": 40}, r"175 are asked for, and this coast fits \d+"),
        ({"ports.pinned": [{"cell": [0, 0]}]}, r"The nearest is \["),
        ({"land.cells": 4096, "land.aspect": 0.5}, "8,192 rows"),
    ],
)
def test_an_impossible_world_is_refused(changes, message):
    with pytest.raises(ss.SeedscapeError, match=message):
        ss.grow("continents", set=SMALL | changes)


def test_progress_is_reported():
    shares = []
    with ss.watching(lambda stage, share: shares.append(share)):
        ss.chart("classic", set={"land.cells": 64, "ports.first_wave": 2})
    assert len(shares) > 4 and shares == sorted(shares)
