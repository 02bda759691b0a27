"""A survey file never makes GDAL open another file."""

import os
import re
import subprocess
from contextlib import contextmanager

import numpy as np
import pytest
import rasterio
from helpers import ground_of
from rasterio.crs import CRS
from survey_samples import METRES, mercator, write

import seedscape as ss


@contextmanager
def never_opened(path):
    """A named pipe, whose writer can go on only once something has opened it to read."""
    os.mkfifo(path)
    script = 'while :; do { echo opened >&2; } > "$0"; done'
    writer = subprocess.Popen(["sh", "-c", script, path], stderr=subprocess.PIPE)
    try:
        yield path
    finally:
        writer.kill()
        _, opens = writer.communicate()
    assert not opens


def test_the_pipe_tells_when_it_is_opened(tmp_path):
    with pytest.raises(AssertionError), never_opened(tmp_path / "other") as other:
        other.read_bytes()


def virtual(target):
    return f"""<VRTDataset rasterXSize="32" rasterYSize="24">
    <Metadata><MDI key="INTERNAL_MASK_FLAGS_1">2</MDI></Metadata>
    <VRTRasterBand dataType="Byte" band="1"><SimpleSource>
    <SourceFilename>{target}</SourceFilename></SimpleSource></VRTRasterBand></VRTDataset>"""


@pytest.mark.parametrize("name", ["a.tif", "a.png", "a.asc", "a.hgt", "a.vrt"])
@pytest.mark.parametrize("start", ["", "II"])
def test_a_virtual_raster_is_refused_under_any_name(name, start, tmp_path):
    with never_opened(tmp_path / "other.tif") as other, pytest.raises(ss.SeedscapeError):
        (tmp_path / name).write_text(start + virtual(other))
        ground_of(tmp_path / name)


@pytest.mark.parametrize("side", ["a.tif.ovr", "a.tif.msk", "a.tif.aux.xml", "a.aux", "a.prj"])
def test_no_side_file_leads_to_another_file(side, tmp_path):
    path, other = write(tmp_path / "a.tif", crs=None), tmp_path / "other.tif"
    texts = {
        "a.tif.aux.xml": '<PAMDataset><Metadata domain="OVERVIEWS">'
        f'<MDI key="OVERVIEW_FILE">{other}</MDI></Metadata></PAMDataset>',
        "a.prj": CRS.from_epsg(32633).to_wkt()[:-1]
        + f',EXTENSION["PROJ4","+init={other}:1 +proj=utm +zone=33 +nadgrids={other}"]]',
    }
    (tmp_path / side).write_text(texts.get(side, virtual(other)))
    with never_opened(other):
        if side.endswith(".msk"):
            with pytest.raises(ss.SeedscapeError, match="is not a TIFF"):
                ground_of(path)
        else:
            assert np.array_equal(ground_of(path)[0], METRES)


def test_no_tag_leads_to_another_file(tmp_path):
    with rasterio.open(write(tmp_path / "a.tif"), "r+") as file:
        file.update_tags(ns="OVERVIEWS", OVERVIEW_FILE=str(tmp_path / "other.tif"))
    with never_opened(tmp_path / "other.tif"), pytest.raises(ss.SeedscapeError, match="another"):
        ground_of(tmp_path / "a.tif")


def test_no_coordinate_system_leads_to_another_file(tmp_path):
    other = tmp_path / "other.gsb"
    crs = f"+proj=merc +a=6378137 +b=6378137 +lon_0=3 +nadgrids={other} +units=m +wktext"
    path = write(tmp_path / "a.tif", crs=crs, geotiff_keys_flavor="ESRI_PE")
    assert other.name.encode() in path.read_bytes()
    with never_opened(other):
        assert np.array_equal(ground_of(path, cell_unit="metres")[0], METRES)


@pytest.mark.parametrize("start", [b"ESRI PE String = ", b"esri pe string = "])
@pytest.mark.parametrize(
    "text", ["{}", "ESRI::{}", "+init={}:1", 'GEOGCS["a",EXTENSION["PROJ4","+init={}:1"]]']
)
@pytest.mark.parametrize("pad", [b" ", b"\0"])
def test_no_citation_leads_to_another_file(start, text, pad, tmp_path):
    crs, grid = mercator(60)
    path = write(tmp_path / "a.tif", crs=crs, transform=grid, geotiff_keys_flavor="ESRI_PE")
    content, other = path.read_bytes(), tmp_path / "other"
    own = re.search(rb"ESRI PE String = [^|]*", content)[0]
    path.write_bytes(
        content.replace(own, (start + text.format(other).encode()).ljust(len(own), pad))
    )
    with never_opened(other):
        assert np.array_equal(ground_of(path, cell_unit="metres")[0], METRES)


def test_a_name_is_only_ever_a_file_on_the_disk(tmp_path):
    path = write(tmp_path / "a.tif")
    for name in (f"/vsisubfile/0,{path}", f"GTIFF_DIR:1:{path}", f"vrt://{path}"):
        with pytest.raises(ss.SeedscapeError, match="no such file"):
            ground_of(name)
