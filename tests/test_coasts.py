"""One rule for what is sea, in sites and in worlds."""

import numpy as np
import pytest
from PIL import Image
from scipy.ndimage import label

import seedscape as ss
from seedscape.basics.noise import fractal
from seedscape.growth.land.grids import resized
from seedscape.growth.worlds.lands import world_land
from seedscape.recipes.land import SiteLand, WorldLand
from seedscape.recipes.site import Life, Site, Stroke
from seedscape.recipes.world import Ports, World

ROW, COLUMN = np.indices((64, 64))
OUT = np.hypot(ROW - 30.2, COLUMN - 33.1)
ISLAND = 200 - OUT * 10


def site(path="", strokes=(), **land):
    land = SiteLand(heightmap=str(path), **land)
    return ss.grow(Site(land=land, strokes=strokes, life=Life(on=False)))


def world(path, **land):
    return world_land(World(land=WorldLand(heightmap=str(path), **land)))


def saved(folder, values):
    if values.dtype.kind == "u":
        Image.fromarray(values).save(folder / "a.png")
        return folder / "a.png"
    np.save(folder / "a.npy", values)
    return folder / "a.npy"


GREY = np.clip(ISLAND, 0, None).astype(np.uint8) + (ISLAND > 0)
SEAS = {
    "sloping": ISLAND,
    "whole metres": np.ceil(ISLAND).astype(np.int16),
    "zero": np.maximum(ISLAND, 0),
    "no data": np.where(ISLAND > 0, ISLAND, np.nan),
    "marked": np.where(ISLAND > 0, ISLAND, -9999),
    "black": GREY,
    "deep black": GREY * np.uint16(257),
    "cliffs": (ISLAND > 0) * np.uint8(120),
    "transparent": np.dstack([np.full_like(GREY, 200) - GREY // 2, (ISLAND > 0) * np.uint8(255)]),
}


@pytest.mark.parametrize("name", SEAS)
def test_sites_and_worlds_have_the_files_own_sea(name, tmp_path):
    path = saved(tmp_path, SEAS[name])
    assert np.array_equal(world(path, cells=64)[1] <= 0, ISLAND <= 0)
    for relief in (0, 100):
        assert np.array_equal(site(path, sea=True, relief=relief).wet, ISLAND <= 0)
    for cells in (32, 190):
        for sea in (world(path, cells=cells)[1] <= 0, site(path, sea=True, cells=cells).wet):
            assert (
                np.abs(resized(ISLAND, sea.shape)[sea != (resized(ISLAND, sea.shape) <= 0)]).max(
                    initial=0
                )
                < 7
            )


@pytest.mark.parametrize("level", [-30, 0, 55])
def test_relief_scales_metres_about_the_seas_level(level, tmp_path):
    grown = site(saved(tmp_path, ISLAND), sea=True, sea_level=level, relief=100)
    assert np.array_equal(grown.wet, level >= ISLAND) and np.nanmax(grown.water) == level
    assert np.ptp(grown.height) == pytest.approx(100)


@pytest.mark.parametrize("level", [0, 1, 10, 60, 119])
@pytest.mark.parametrize("cells", [64, 256, 600])
def test_a_painted_strait_and_islet_last_at_any_size(level, cells, tmp_path):
    painted = np.zeros((256, 256), np.uint8)
    painted[60:200, 30:120] = painted[60:200, 126:220] = painted[20:25, 20:25] = 120
    land = world(saved(tmp_path, painted), cells=cells, sea_level=level)[1] > 0
    assert label(land)[1] == 3 and land.mean() == pytest.approx((painted > 0).mean(), abs=0.015)


@pytest.mark.parametrize("seed", range(6))
def test_smoothing_moves_no_cell_across_the_coast(seed, tmp_path):
    greys = 51 + fractal(seed, "land", ROW / 20, COLUMN / 20, 4) * [6, 25, 50][seed % 3]
    greys = greys.astype(np.uint8)
    heights = world(saved(tmp_path, greys), cells=64, sea_level=51)[1]
    assert np.array_equal(heights <= 0, greys <= 51)


@pytest.mark.parametrize("name", ["cliffs", "black"])
@pytest.mark.parametrize("quality", [60, 75, 90])
def test_the_ripples_of_a_jpeg_are_not_islets(name, quality, tmp_path):
    Image.fromarray(SEAS[name]).save(tmp_path / "a.jpg", quality=quality)
    land = world(tmp_path / "a.jpg", cells=64)[1] > 0
    assert label(land)[1] == 1 and np.abs(ISLAND[land != (ISLAND > 0)]).max(initial=0) < 25


def test_a_hole_in_the_hills_and_a_collar_round_a_coast_are_not_sea(tmp_path):
    holed = np.where((ISLAND <= 0) | (OUT < 3), np.nan, ISLAND)
    assert np.array_equal(site(saved(tmp_path, holed), sea=True).wet, ISLAND <= 0)
    slope = COLUMN * 3.0 - 70
    collared = np.where((ROW < 4) | (COLUMN > 60), np.nan, slope)
    assert np.array_equal(site(saved(tmp_path, collared), sea=True).wet, slope <= 0)


def test_a_sea_with_no_depth_shelves(tmp_path):
    depth = site(saved(tmp_path, SEAS["zero"]), sea=True).depth[30, :14]
    assert (np.diff(depth) < 0).all() and depth[-1] > 0.2 and 3 < depth[0] < 12


def test_a_sea_that_leaves_no_coast_is_told_with_a_level_that_would():
    with pytest.warns(ss.SeedscapeWarning, match="no sea.*land.sea_level = ") as told:
        site(cells=33, sea=True)
    level = float(str(told[0].message).split(" = ")[1].split()[0])
    assert 0.15 < site(cells=33, sea=True, sea_level=level).wet.mean() < 0.35
    with pytest.warns(ss.SeedscapeWarning, match="no dry land"):
        site(cells=33, sea=True, sea_level=900)
    with pytest.warns(ss.SeedscapeWarning, match="Set land.sea to true"):
        site(cells=33, sea_level=20)
    dug = Stroke("lower", ((200, 200),), radius=150, height=90)
    assert site(cells=33, sea=True, strokes=(dug,)).wet.any()


def test_a_world_with_no_coast_tells_of_a_level_that_would(tmp_path):
    with pytest.warns(ss.SeedscapeWarning, match=r"all land.*land\.sea_level = 8"):
        world(saved(tmp_path, ISLAND + 1000), cells=64)
    assert world(saved(tmp_path, ISLAND + 1000), cells=64, sea=0)[1].min() > 0


def test_a_world_of_no_sea_is_told_only_if_its_heightmap_has_one(tmp_path):
    land = {"heightmap": str(saved(tmp_path, ISLAND)), "sea": 0}
    with ss.notices() as told:
        ss.load({"kind": "world", "land": land})
    assert told == []
    with pytest.warns(ss.SeedscapeWarning, match="your heights have a sea"):
        world(land["heightmap"], cells=64, sea=0)


def test_a_world_takes_a_surveys_size_and_metres_and_shrinks_it(tmp_path):
    header = "ncols 64\nnrows 64\nxllcorner 0\nyllcorner 0\ncellsize 500"
    np.savetxt(path := tmp_path / "a.asc", ISLAND, header=header, comments="")
    recipe, heights = world(path, cells=64, size=0, relief=0)
    assert recipe.land.size == 32_000 and np.allclose(heights, ISLAND, atol=1e-4)
    assert recipe.land.relief == ISLAND.max()
    grown = ss.grow(World(land=WorldLand(heightmap=str(path), cells=64), ports=Ports(first_wave=1)))
    assert grown.cell == 500 and grown.height.max() == pytest.approx(ISLAND.max())
    recipe, heights = world(path, cells=32, size=0, relief=0)
    assert heights.shape == (32, 32) and recipe.land.size / 32 == pytest.approx(31_500 / 31)
    recipe, heights = world(path, cells=64, size=4e6, relief=4000)
    assert recipe.land.size == 4e6 and heights.max() == 4000


@pytest.mark.parametrize("seed", [1, 2])
def test_rivers_wander_over_painted_flats(seed, tmp_path):
    out = np.hypot(*np.indices((192, 192)) - 95.0)
    painted = np.select([out < 15, out < 35, out < 85], [255, 120, 40]).astype(np.uint8)
    land = WorldLand(heightmap=str(saved(tmp_path, painted)), cells=192, sea_level=10)
    grown = ss.grow(World(seed, towns=0, land=land, ports=Ports(factions=2, first_wave=2)))
    runs = []
    for river in grown.rivers:
        steps = np.diff(river.cells, axis=0)
        turns = np.flatnonzero((steps[1:] != steps[:-1]).any(1)) + 1
        runs += np.diff([0, *turns, len(steps)]).tolist()
    assert sum(runs) > 800 and sum(run for run in runs if run >= 10) < sum(runs) * 0.05
    assert np.array_equal(grown.sea, painted == 0) and not grown.lakes
    assert np.abs(grown.height - (painted - 10.0) / 245 * 4000).max() < 400


def test_a_stroke_that_touches_no_cell_is_told():
    strokes = [((900, 40),), ((100, 100),), ((-30, -30),), ((-10, 50),), ((-99, 9), (999, 9))]
    with pytest.warns(ss.SeedscapeWarning, match=r": strokes\.0, strokes\.2\. .*\[512, 512\]"):
        site(cells=33, strokes=tuple(Stroke("raise", points, radius=35) for points in strokes))
