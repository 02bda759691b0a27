"""The one door to GDAL.

It is handed bytes in a folder in memory, and one driver. So it never sees a user's path or what
lies beside it, and no file can lead it to another file or address.
"""

import math
import re
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Any
from uuid import uuid4

from seedscape.basics.errors import SeedscapeError
from seedscape.basics.files import read_text
from seedscape.formats.rasters.georeferencing import System

SETTINGS = {
    "GDAL_PAM_ENABLED": False,
    "GDAL_DISABLE_READDIR_ON_OPEN": False,
    "GDAL_GEOREF_SOURCES": "INTERNAL,WORLDFILE",
    "GTIFF_REPORT_COMPD_CS": True,  # The unit of heights is in the compound system.
    "GTIFF_POINT_GEO_IGNORE": True,  # Half a cell's shift changes no size.
}
ONE_CELL = b"ncols 1\nnrows 1\nxllcorner 0\nyllcorner 0\ncellsize 1\n0\n"
# Through these parts of a WKT, or any PROJ parameter in it, PROJ opens a file as it parses.
FILE_NODE = re.compile(
    rb',\s*(EXTENSION|REMARK|PARAMETERFILE)\s*[\[(]("[^"]*"|[^\])"]){0,999}+[\])]', re.IGNORECASE
)
WKT_IN_A_TIFF = re.compile(rb"(ESRI PE String = )([^\0]*)")
WKT_START = re.compile(r"\w+\s*[\[(]")
HEIGHTS_IN_FEET = re.compile(r"^\s*zunits\s+feet", re.IGNORECASE | re.MULTILINE)


@contextmanager
def opened_tiff(content: bytes, world_file: str) -> Iterator[Any]:
    content = WKT_IN_A_TIFF.sub(lambda found: found[1] + _without_files(found[2]), content)
    with _opened("GTiff", {"a.tif": content, "a.tfw": world_file.encode()}) as tiff:
        # GDAL would open it, with any driver, as soon as the mask was asked for.
        if tiff.get_tag_item("OVERVIEW_FILE", "OVERVIEWS"):
            raise SeedscapeError("it names another file as its overview, which it may not.")
        yield tiff


def _without_files(wkt: bytes) -> bytes:
    """Of the same length, so that it can be put back in a TIFF."""
    return FILE_NODE.sub(lambda node: b" " * len(node[0]), wkt).replace(b"=", b" ")


@contextmanager
def _opened(driver: str, files: Mapping[str, bytes]) -> Iterator[Any]:
    """The dataset of the first file, with the rest beside it. Damage is a ValueError."""
    import rasterio
    from rasterio._err import CPLE_BaseError  # Not every call wraps these.

    folder = uuid4().hex
    try:
        with rasterio.Env(**SETTINGS), ExitStack() as stack:
            first, *_ = [
                stack.enter_context(rasterio.MemoryFile(content, dirname=folder, filename=name))
                for name, content in files.items()
            ]
            with first.open(driver=driver) as dataset:
                yield dataset
    except (rasterio.errors.RasterioError, CPLE_BaseError) as error:
        raise ValueError from error


def system_of(crs: Any) -> System | None:
    if not crs:
        return None
    name, factor = crs.units_factor
    if crs.is_geographic:
        return System(True, round(math.degrees(factor), 9), crs.to_dict())
    if name == "unknown" and not crs.is_projected:
        return None
    return System(False, factor, crs.to_dict())


def read_projection(path: Path) -> System | None:
    """A .prj is WKT, or ArcInfo's older keywords, which GDAL reads only beside a grid."""
    import rasterio

    text = _without_files(read_text(path, 1, "projection file").encode()).decode().strip()
    if WKT_START.match(text):
        with rasterio.Env():
            return system_of(rasterio.CRS.from_wkt(text))
    with _opened("AAIGrid", {"a.asc": ONE_CELL, "a.prj": text.encode() + b"\n"}) as grid:
        system = system_of(grid.crs)
    if system and HEIGHTS_IN_FEET.search(text):
        return system._replace(projection=system.projection | {"vunits": "ft"})
    return system
