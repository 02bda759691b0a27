"""Survey files as GDAL writes them."""

import numpy as np
import pytest
import rasterio
from helpers import ground_of
from hypothesis import given, settings, strategies
from PIL import Image
from rasterio.crs import CRS
from rasterio.transform import Affine
from survey_samples import COLUMN, METRES, ROW, UTM, mercator, write

import seedscape as ss
from seedscape.formats.heightmaps import heightmap_files
from seedscape.growth.land.importing import import_land
from seedscape.recipes.land import SiteLand
from seedscape.recipes.site import Site

US_FOOT = 1200 / 3937


def composed(outer, inner):
    return Affine(
        *(np.reshape(outer[:9], (3, 3)) @ np.reshape(inner[:9], (3, 3))).flat[:6].tolist()
    )


def degrees(latitude):
    south = 10 / 111_320
    east = south / np.cos(np.radians(latitude))
    return "EPSG:4326", Affine(east, 0, 7, 0, -south, latitude + 12 * south)


# Each has cells of 10 m on the ground.
PLACES = [
    ("EPSG:32633", UTM),
    (None, UTM),
    ("EPSG:2227", Affine(10 / US_FOOT, 0, 6e6, 0, -10 / US_FOOT, 2e6)),
    ("+proj=utm +zone=33 +datum=WGS84 +units=km", Affine(0.01, 0, 500, 0, -0.01, 4000)),
    ("+proj=eqc +lat_ts=60 +datum=WGS84", Affine(5, 0, 0, 0, -10, 120)),
    mercator(60),
    mercator(-35),
    degrees(46),
    degrees(-70),
]


@settings(max_examples=200)
@given(
    dtype=strategies.sampled_from(
        ["int16", "uint16", "int32", "uint32", "int64", "float32", "float64"]
    ),
    order=strategies.sampled_from(["LITTLE", "BIG"]),
    compress=strategies.sampled_from(
        ["none", "lzw", "deflate", "zstd", "packbits", "lerc", "lzma"]
    ),
    layout=strategies.sampled_from(
        [{}, {"bigtiff": "yes"}, {"count": 2}, {"tiled": True, "blockxsize": 16, "blockysize": 16}]
    ),
    unit=strategies.sampled_from(
        [("m", 1), ("metre", 1), ("ft", 0.3048), ("US survey foot", US_FOOT)]
    ),
    scale=strategies.sampled_from([(0.1, 0), (0.025, 50), (0.25, -1000)]),
    place=strategies.sampled_from(PLACES),
    flips=strategies.tuples(*[strategies.booleans()] * 3),
    turn=strategies.sampled_from([0, 0, 2, -3]),
    predictor=strategies.booleans(),
)
def test_one_grid_gives_one_site_however_it_is_written(
    tmp_path_factory, dtype, order, compress, layout, unit, scale, place, flips, turn, predictor
):
    (crs, grid), values, (rows, columns) = (
        place,
        (METRES / unit[1] - scale[1]) / scale[0],
        ROW.shape,
    )
    if dtype == "int64" and compress == "lerc":  # LERC has no such type.
        compress = "none"
    if grid.a == -grid.e:
        grid = composed(grid, Affine.rotation(turn))
    if flips[0]:
        values, grid = values[::-1], composed(grid, Affine(1, 0, 0, 0, -1, rows))
    if flips[1]:
        values, grid = values[:, ::-1], composed(grid, Affine(-1, 0, columns, 0, 1, 0))
    if flips[2]:
        values, grid = values.T, composed(grid, Affine(0, 1, 0, 1, 0, 0))
    if predictor and compress in ("lzw", "deflate", "zstd"):
        layout = layout | {"predictor": 2}
    path = write(
        tmp_path_factory.getbasetemp() / "grid.tif",
        values if dtype.startswith("float") else np.rint(values),
        details={"scales": scale[0], "offsets": scale[1], "units": unit[0]},
        **{"dtype": dtype, "endianness": order, "compress": compress, **layout},
        **{"crs": crs, "transform": grid},
    )
    heights, cell = ground_of(path)
    assert cell == pytest.approx(10, rel=2e-3) and heights.shape == METRES.shape
    assert np.abs(heights - METRES).max() < 0.04


@pytest.mark.parametrize("dtype", ["uint8", "int16", "uint16", "float64"])
def test_a_placed_grid_with_no_unit_is_in_metres(dtype, tmp_path):
    site = ss.grow(Site(land=SiteLand(heightmap=str(write(tmp_path / "a.tif", dtype=dtype)))))
    assert site.cell == 10 and np.abs(site.height - METRES).max() <= 0.5 * (dtype == "uint8")


def test_oblong_cells_become_square(tmp_path):
    heights, cell = ground_of(
        write(tmp_path / "a.tif", transform=composed(UTM, Affine.scale(1, 2)))
    )
    assert cell == 10 and heights.shape == (47, 32) and np.allclose(heights[::2], METRES)


def test_a_turn_that_stays_is_told(tmp_path):
    with pytest.warns(ss.SeedscapeWarning, match="turned 30 degrees"):
        assert (
            ground_of(write(tmp_path / "a.tif", transform=composed(UTM, Affine.rotation(30))))[1]
            == 10
        )


def test_heights_in_feet_are_found_or_asked_about(tmp_path):
    write(tmp_path / "told.tif", crs="EPSG:2227+6360")
    assert np.allclose(ground_of(tmp_path / "told.tif")[0], METRES * US_FOOT)
    path = write(tmp_path / "untold.tif", crs="EPSG:2227")
    with pytest.warns(ss.SeedscapeWarning, match="land.height_unit"):
        heights, cell = ground_of(path)
    assert np.array_equal(heights, METRES) and cell == pytest.approx(3.048, abs=1e-4)
    assert np.allclose(ground_of(path, height_unit="feet")[0], METRES * 0.3048)


HOLE = (abs(ROW - 9) < 2) & (abs(COLUMN - 9) < 3)
VOIDS = {
    "tagged": {"values": np.where(HOLE, 7, METRES), "nodata": 7},
    "nan": {"values": np.where(HOLE, np.nan, METRES)},
    "masked": {"values": np.where(HOLE, 0, METRES), "mask": ~HOLE},
    "scaled": {"values": np.where(HOLE, -9999, METRES * 10), "details": {"scales": 0.1}},
} | {
    f"untagged {marker}": {"values": np.where(HOLE, marker, METRES)}
    for marker in (-9999, -999, -32768, 32767, 65535, -3.4e38)
}


@pytest.mark.parametrize("name", VOIDS)
@pytest.mark.parametrize("inside", [True, False])
def test_no_data_is_filled_from_around(name, inside, tmp_path):
    with rasterio.Env(GDAL_TIFF_INTERNAL_MASK=inside):
        heights, _ = ground_of(write(tmp_path / "a.tif", **VOIDS[name]))
    assert np.allclose(heights[~HOLE], METRES[~HOLE]) and np.abs(heights - METRES).max() < 12


def test_a_trench_is_not_taken_for_no_data(tmp_path):
    depths = METRES - 10_150
    assert -9999 in depths and np.array_equal(
        ground_of(write(tmp_path / "a.tif", depths))[0], depths
    )


def test_a_world_file_places_a_plain_tiff(tmp_path):
    Image.fromarray(METRES[::-1].astype(np.float32)).save(path := tmp_path / "a.tif")
    (tmp_path / "A.TFW").write_text("\ufeff25,0\r\n0\r\n0\r\n25,0\r\n500000\r\n4000000", "utf-8")
    heights, cell = ground_of(path)
    assert cell == 25 and np.array_equal(heights, METRES)
    assert heightmap_files(path) == [path, tmp_path / "A.TFW"]


@pytest.mark.parametrize(("crs", "grid"), [PLACES[0], PLACES[2], PLACES[5], PLACES[7]])
@pytest.mark.parametrize("name", ["a.prj", "A.PRJ"])
def test_an_esri_grid_takes_its_unit_from_its_projection_file(crs, grid, name, tmp_path):
    path = write(tmp_path / "a.asc", driver="AAIGrid", crs=crs, transform=grid)
    text = (tmp_path / "a.prj").read_text()
    (tmp_path / "a.prj").unlink()
    (tmp_path / name).write_text("\ufeff" + text + "\r\n", "utf-8")
    heights, cell = ground_of(path, height_unit="metres")
    assert cell == pytest.approx(10, rel=2e-3) and np.allclose(heights, METRES)
    assert heightmap_files(path) == [path, tmp_path / name]


def esri(folder, cell, x, y, projection=None, rise=100):
    (folder / "a.asc").write_text(
        f"ncols 3\nnrows 2\nxllcorner {x}\nyllcorner {y}\ncellsize {cell}\n{rise} 2,5 2\n2 2 2\n"
    )
    if projection:
        (folder / "a.prj").write_text(projection)
    return folder / "a.asc"


@pytest.mark.parametrize(
    ("projection", "cell", "highest"),
    [
        (
            "Projection UTM\r\nZone 33\r\nDatum WGS84\r\nZunits FEET\r\nUnits METERS\r\n",
            0.04,
            30.48,
        ),
        ("Projection GEOGRAPHIC\nDatum WGS84\nZunits NO\nUnits DD\nParameters\n", 2226, 100),
        (CRS.from_string("EPSG:2227+6360").to_wkt(version="WKT1_ESRI"), 0.0122, 30.48),
        (CRS.from_epsg(4326).to_wkt(version="WKT2_2019"), 2226, 100),
        (CRS.from_epsg(3857).to_wkt(), 0.04, 100),
    ],
    ids=["ArcInfo", "ArcInfo degrees", "ESRI compound", "WKT 2", "WKT 1"],
)
def test_each_kind_of_projection_file_is_read(projection, cell, highest, tmp_path):
    land = SiteLand(heightmap=str(esri(tmp_path, 0.04, 5, 60, projection)), size=9)
    found = import_land(land, 0, 200)
    assert found.heights.max() == pytest.approx(highest, rel=1e-4)
    assert found.size / 2 == pytest.approx(cell, rel=0.005)


def test_a_cell_that_could_be_metres_or_degrees_is_told(tmp_path):
    assert ground_of(esri(tmp_path, 0.5, 0, 0))[1] == 0.5
    assert ground_of(esri(tmp_path, 0.5, 500_000, 60))[1] == 0.5
    for cell, x, y, rise, unit in [
        (0.04, 0, 0, 2.1, "metres"),
        (0.04, 5, 60, 2.1, "degrees"),
        (0.5, 5, 60, 2.1, "metres"),
        (0.5, 5, 60, 900, "degrees"),
    ]:
        path = esri(tmp_path, cell, x, y, rise=rise)
        path.write_text(path.read_text().replace("2,5", "2"))
        with pytest.warns(ss.SeedscapeWarning, match=f"taken as {unit}. Set land.cell_unit"):
            ground_of(path, size=9)
    assert ground_of(path, cell_unit="metres")[1] == 0.5
    with pytest.warns(ss.SeedscapeWarning, match="a.prj holds no coordinate system"):
        assert ground_of(esri(tmp_path, 10, 0, 0, "nonsense"))[1] == 10


def test_an_srtm_tile_lies_where_its_name_says(tmp_path):
    row, column = np.indices((1201, 1201))
    metres = 2000 - row + column // 4
    grid = Affine(1 / 1200, 0, 7 - 1 / 2400, 0, -1 / 1200, -46 + 1 / 2400)
    path = write(
        tmp_path / "S47E007.hgt",
        np.where((row == 600) & (column < 9), -32768, metres),
        **{"driver": "SRTMHGT", "dtype": "int16", "crs": "EPSG:4326", "transform": grid},
    )
    heights, cell = ground_of(path.rename(tmp_path / "s47e007 (1).HGT"), cells=101)
    assert cell * 100 == pytest.approx(76_630, rel=1e-3) and heights.shape == (146, 101)
    assert np.allclose([heights[0, 0], heights.min(), heights.max()], [2000, 800, 2300], atol=2)
    with pytest.warns(ss.SeedscapeWarning, match="no latitude"):
        ground_of((tmp_path / "s47e007 (1).HGT").rename(tmp_path / "alps.hgt"), cells=16)


def test_a_file_whose_square_cells_would_be_too_many_is_fitted(tmp_path):
    heights, cell = ground_of(
        write(tmp_path / "a.tif", transform=composed(UTM, Affine.scale(1, 400)))
    )
    assert heights.shape[1] == 14 and len(heights) <= 4097 and cell * 13 == pytest.approx(310)


def test_a_vast_tiff_is_refused_before_it_is_decoded(tmp_path):
    profile = {"count": 1, "dtype": "float64", "transform": UTM, "tiled": True, "sparse_ok": True}
    rasterio.open(tmp_path / "a.tif", "w", "GTiff", 100_000, 100_000, **profile).close()
    with pytest.raises(ss.SeedscapeError, match="100000 x 100000, which is too large"):
        ground_of(tmp_path / "a.tif", cells=64)


def test_web_mercator_is_known_as_esri_writes_it(tmp_path):
    crs, grid = mercator(60)
    path = write(tmp_path / "a.tif", crs=crs, transform=grid, geotiff_keys_flavor="ESRI_PE")
    assert b"ESRI PE String" in path.read_bytes() and ground_of(path)[1] == pytest.approx(
        10, rel=1e-3
    )
