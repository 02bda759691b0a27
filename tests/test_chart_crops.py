"""A part of a map, drawn afresh: it must agree with the whole, and be as sharp."""

import re

import numpy as np
import pytest
from map_measures import PLAIN, detail, furthest_apart, in_cells, marks_of, round_a_river_mouth

import seedscape as ss
from seedscape.media.charts.drawing import Fill, Text, text
from seedscape.media.charts.labels import Lettering
from seedscape.media.charts.margins import _column_lefts
from seedscape.media.charts.writers.raster import covered

SMALL = {"land.cells": 256, "ports.first_wave": 6}


@pytest.fixture(scope="module")
def world():
    return ss.grow("continents", seed=52, set=SMALL)


@pytest.fixture(scope="module")
def wrapped():
    return ss.grow("classic", seed=9)


@pytest.mark.parametrize("over_the_seam", [False, True])
def test_a_crop_agrees_with_the_whole_on_coasts_rivers_and_ports(over_the_seam, world, wrapped):
    world = wrapped if over_the_seam else world
    box = (216, 90, 40, 170) if over_the_seam else round_a_river_mouth(world, 64)
    whole, crop = ss.chart(world), ss.chart(world, crop=box)
    assert furthest_apart(whole, crop, world, "coast") < 0.5
    assert furthest_apart(whole, crop, world, "rivers") < 0.5

    columns, rows = np.arange(box[0], box[2] + 256 * over_the_seam) % 256, np.arange(box[1], box[3])
    # Fifteen samples to a cell, so that one is at its middle.
    land = covered([Fill(marks_of(crop, "coast")[0].lines, "")], (0, 0, 1200, 1200), 80 / len(rows))
    assert (land[7::15, 7::15] == np.isnan(world.water[np.ix_(rows, columns)])).all()

    ports = [port.cell for port in world.ports if port.cell[0] in columns and port.cell[1] in rows]
    assert ports and in_cells(crop, world, marks_of(crop, "ports")[0].at) == pytest.approx(
        np.array(ports)
    )


def test_a_crop_at_eight_times_the_scale_is_as_sharp_as_the_whole(world):
    box = round_a_river_mouth(world, 32)
    whole, crop = (ss.chart(world, hide=PLAIN, crop=each) for each in (None, box))
    same_ground = np.array(box) * 1200 / 256

    assert detail(crop.png(), crop) > 0.9 * detail(whole.png(), whole, same_ground)

    def longest_step(chart):
        rings = marks_of(chart, "coast")[0].lines
        return np.quantile(np.hypot(*np.vstack([np.diff(each, axis=0) for each in rings]).T), 0.9)

    assert longest_step(crop) < longest_step(whole) * 1.1


@pytest.mark.parametrize("side", [256, 40])
def test_the_scale_bar_is_true(side, world):
    legend = marks_of(ss.chart(world, crop=(0, 0, side, side)), "legend")
    (words,) = (
        each.text for each in legend if isinstance(each, Text) and each.text.endswith(" km")
    )
    quarter = np.ptp(next(each for each in legend if isinstance(each, Fill)).lines[0][:, 0])
    metres = quarter * 4 / 1200 * side * world.cell
    assert metres == pytest.approx(float(re.sub("[^0-9.]", "", words)) * 1000)


def test_a_hex_keeps_its_number_in_a_crop(world):
    def numbers(crop):
        chart = ss.chart(world, hex_columns=16, crop=crop)
        texts = marks_of(chart, "hexes")[1:]
        middles = in_cells(chart, world, [(each.x + each.width / 2, each.y) for each in texts])
        return {each.text: middle for each, middle in zip(texts, middles, strict=True)}

    whole, part = numbers(None), numbers((100, 60, 180, 140))
    assert whole["0101"][0] == pytest.approx(7.5) and whole["1601"][0] == pytest.approx(247.5)
    assert whole["0201"][1] - whole["0101"][1] == pytest.approx(16 / 3**0.5)
    assert len(part) >= 20
    assert all(np.abs(whole[number] - middle).max() < 3 for number, middle in part.items())


def test_the_usual_number_of_hexes_shows_them_too(world):
    assert ss.chart(world, hex_columns=32).svg == ss.chart(world, show="hexes").svg


def test_a_plan_s_crop_is_in_metres_and_holds_only_what_stands_there():
    plants = [{"design": "oak", "at": at} for at in ([110, 130], [300, 300])]
    bare = {"land.cells": 65, "stands": [], "groves": [], "life.on": False, "plants": plants}
    *_, drawn = marks_of(ss.chart("savanna", set=bare, crop="100,100,160,140"), "plants")
    assert drawn.at.tolist() == [pytest.approx([200, 600], abs=1)]


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"crop": (1, 2, 3)}, "four numbers"),
        ({"crop": 5}, "four numbers"),
        ({"crop": "0,0,nan,9"}, "'nan', which is not a number"),
        ({"crop": (-1, 0, 9, 9)}, "0 or more"),
        ({"crop": (90, 0, 10, 50)}, "at least 4 more"),
        ({"crop": (0, 0, 257, 50)}, "ends at 256,256 cells"),
        ({"width": 16_385}, "256 to 16,384"),
        ({"width": 16_384, "crop": (0, 0, 20, 200)}, "a map this tall"),
        ({"hex_columns": 8, "hide": "hexes"}, "hidden"),
        ({"title": "Ys", "hide": "legend"}, "hidden"),
        ({"title": "two\nlines"}, "one line"),
        ({"title": "W" * 81}, "at most 80"),
    ],
)
def test_what_cannot_be_drawn_is_refused(options, words, world):
    with pytest.raises(ss.SeedscapeError, match=words):
        ss.chart(world, **options)


def test_a_closed_contour_has_its_height_written_on_it():
    y, x = np.indices((65, 65)) / 32 - 1
    bare = {"kind": "site", "land": {"size": 400}, "stands": [], "life": {"on": False}}
    cone = ss.grow(bare, heights=np.maximum(1 - np.hypot(x, y), 0) * 50)
    chart = ss.chart(cone)
    (label,), (_, bold) = marks_of(chart, "heights"), marks_of(chart, "contours")
    (middle,), _ = label.along(np.array([label.width / 2]))
    assert label.text == "25"
    assert np.hypot(*(np.vstack(bold.lines) - middle).T).min() < label.size


def test_a_region_s_legend_counts_only_its_own_ports(world):
    legend = marks_of(ss.chart(world, crop=(0, 0, 128, 256)), "legend")
    words = " ".join(each.text for each in legend if isinstance(each, Text))
    within = sum(port.cell[0] < 128 for port in world.ports)
    assert 0 < sum(map(int, re.findall(r"(\d+) port", words))) == within < len(world.ports)


def test_a_legend_leaves_no_key_alone_on_a_row():
    assert len(_column_lefts([130.0] * 8, 1200)) == 8
    assert len(_column_lefts([160.0] * 8, 1200)) == 4


def test_a_name_stands_clear_of_a_road():
    land, road = np.ones((100, 200), bool), np.zeros((100, 200), bool)
    road[48:52, 100:] = True
    name = text("Gullhaven", 100, 50, 12)
    assert Lettering(land).beside(name, 5).x > 100 > Lettering(land, road).beside(name, 5).x
