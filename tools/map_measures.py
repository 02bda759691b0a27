"""How well two drawings of one map agree. The tests and the benchmark both measure with these."""

import io

import numpy as np
from PIL import Image
from scipy.ndimage import binary_erosion, laplace
from scipy.spatial import KDTree

from seedscape.basics.curves import resample
from seedscape.media.charts.drawing import MARGIN, SHEET, Fill
from seedscape.media.charts.writers.raster import covered

PLAIN = ("grid", "realms", "rivers", "roads", "routes", "towns", "ports", "names", "compass")
WRONG = 64  # of 255: a pixel that differs by more is a different mark, and not just its soft edge


def rgb(png):
    return np.asarray(Image.open(io.BytesIO(png)).convert("RGB"))


def marks_of(chart, layer):
    return next(each.marks for each in chart._sheet.layers if each.name == layer)


def in_cells(chart, world, points):
    """From the sheet to columns and rows, in which a cell's middle is a whole number."""
    left, top, right, bottom = chart.options.crop or (0, 0, *world.height.shape[::-1])
    columns = world.height.shape[1]
    scale = SHEET / max(right - left + columns * (right < left), bottom - top)
    cells = np.asarray(points) / scale + (left - 0.5, top - 0.5)
    if world.recipe.wrap:
        cells[:, 0] = (cells[:, 0] + 0.5) % columns - 0.5
    return cells


def furthest_apart(whole, crop, world, layer):
    """The Hausdorff distance in cells between a layer's lines on two maps, within the crop."""
    left, top, right, bottom = crop.options.crop
    columns = world.height.shape[1]
    span = (right - left) % columns

    def points(chart):
        lines = [resample(line, 0.2) for mark in marks_of(chart, layer) for line in mark.lines]
        frame = marks_of(chart, "frame")[1].lines[0][2]
        found = np.vstack(lines)
        return in_cells(chart, world, found[((found >= 0) & (found <= frame)).all(1)])

    def inside(cells):
        east = (cells[:, 0] - left) % columns
        return cells[
            (east > 1)
            & (east < span - 2)
            & (abs(cells[:, 1] - (top + bottom - 1) / 2) < (bottom - top) / 2 - 2)
        ]

    one, other = points(whole), points(crop)
    return max(KDTree(a).query(inside(b))[0].max() for a, b in ((one, other), (other, one)))


def detail(png, chart, part=None):
    """The mean size of the Laplacian on land, in grey levels: what a blurred picture lacks.

    `part` is the box of the sheet to measure in, if not all of it.
    """
    zoom, (width, height) = chart._sheet.zoom, chart.size
    paper = -MARGIN, -MARGIN, width / zoom - MARGIN, height / zoom - MARGIN
    land = covered([Fill(marks_of(chart, "coast")[0].lines, "")], paper, 1 / zoom)[:height, :width]
    within = covered([Fill(marks_of(chart, "frame")[1].lines[:1], "")], paper, 1 / zoom)
    land &= within[:height, :width]
    if part is not None:
        left, top, right, bottom = ((np.array(part) + MARGIN) * zoom).astype(int)
        land[:top] = land[bottom:] = land[:, :left] = land[:, right:] = False
    return np.abs(laplace(rgb(png).mean(2)))[binary_erosion(land, iterations=4)].mean()


def difference(one, other):
    """The mean difference in levels of 255, and the fraction of pixels that are wrong.

    Both are halved first, since readers place a line's edge up to half a pixel apart.
    """
    rows, columns = np.minimum(one.shape, other.shape)[:2] // 2 * 2
    assert np.abs(np.subtract(one.shape, other.shape)).max() <= 1
    halves = [np.asarray(Image.fromarray(each[:rows, :columns]).reduce(2)) for each in (one, other)]
    gaps = np.maximum(*halves) - np.minimum(*halves)
    return gaps.mean(), (gaps.max(2) > WRONG).mean()


def round_a_river_mouth(world, side):
    mouths = (river.cells[-1] for river in world.rivers if world.sea[tuple(river.cells[-1][::-1])])
    left, top = np.clip(next(mouths) - side // 2, 0, len(world.sea) - side).tolist()
    return left, top, left + side, top + side
