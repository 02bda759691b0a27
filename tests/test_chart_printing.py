"""The three formats of a map show the same, as PDFium and resvg read them."""

import io
import math
import zlib
from typing import get_args

import numpy as np
import png
import pypdfium2
import pytest
from map_measures import difference, marks_of, rgb
from PIL import Image
from resvg_py import svg_to_bytes

import seedscape as ss
from seedscape.formats.png_strips import png_in_strips
from seedscape.growth.worlds.records import LandmarkKind
from seedscape.media.charts.drawing import MARGIN, Disc, Fill, Layer, Sheet, Stroke, rectangle
from seedscape.media.charts.fonts import FONT_FILES
from seedscape.media.charts.writers.raster import strip_painter
from seedscape.recipes.world import Sign

SMALL = {"land.cells": 160, "ports.first_wave": 4}
SIGNS = [each for each in get_args(Sign) if each not in (*get_args(LandmarkKind), "realm")]
PIXELS_PER_POINT, MM = 300 / 72, 300 / 25.4


def grown(places=()):
    return ss.grow("continents", seed=31, set=SMALL | {"places": list(places)})


@pytest.fixture(scope="module")
def plain():
    return grown()


@pytest.fixture(scope="module")
def world(plain):
    ashore = np.argwhere(np.isnan(plain.water))[::601, ::-1].tolist()
    pairs = zip(SIGNS, ashore, strict=False)
    return grown({"cell": cell, "name": f"(Old) {sign}", "sign": sign} for sign, cell in pairs)


@pytest.fixture(scope="module")
def charts(world):
    town = ss.visit(world, world.ports[0])
    return {
        "atlas": ss.chart(world, width=2300, show="tracks,zones,rulers"),  # It has four tiles.
        "sea-chart": ss.chart(world, style="sea-chart", show="hexes", crop=(30, 40, 130, 110)),
        "plan": ss.chart(town, set={"land.cells": 129}, crop=(150, 150, 400, 400)),
    }


def pages_of(chart):
    return list(pypdfium2.PdfDocument(chart.encode(".pdf")))


def picture_of(page):
    return np.asarray(page.render(PIXELS_PER_POINT * (1 - 1e-6)).to_pil().convert("RGB"))


@pytest.mark.parametrize("name", ["atlas", "sea-chart", "plan"])
def test_the_pdf_and_the_svg_match_the_png(name, charts):
    chart = charts[name]
    (page,), pixels = pages_of(chart), rgb(chart.encode(".png"))
    assert pixels.shape[1::-1] == chart.size
    svg = svg_to_bytes(
        chart.svg, width=chart.size[0], font_files=FONT_FILES, skip_system_fonts=True
    )
    for other in (picture_of(page), rgb(svg)):
        mean, wrong = difference(pixels, other)
        assert mean < 3 and wrong < 0.001


def test_every_name_can_be_found_in_the_pdf_once(charts, world):
    chart = charts["atlas"]
    words = " ".join(pages_of(chart)[0].get_textpage().get_text_range().split())
    assert any(each.bend for each in chart.labels)
    assert [each.text for each in chart.labels if each.text not in words] == []
    assert [words.count(place.name) for place in world.places] == [1] * len(SIGNS)


@pytest.mark.parametrize(("paper", "millimetres"), [("a4", (210, 297)), ("letter", (215.9, 279.4))])
def test_pages_join_into_the_whole_map(paper, millimetres, plain):
    chart = ss.chart(plain, width=3600, paper=paper, crop=(0, 40, 160, 130))
    pages, pixels = pages_of(chart), rgb(chart.png())
    assert len(pages) == 2 and "column 2 of 2" in pages[1].get_textpage().get_text_range()
    for index, page in enumerate(pages):
        assert np.array(page.get_size()) * 25.4 / 72 == pytest.approx(millimetres, abs=0.01)
        border, left = round(10 * MM), round(index * (millimetres[0] - 28) * MM)
        part = pixels[:, left : left + round((millimetres[0] - 20) * MM)]
        shown = picture_of(page)[border : border + len(part), border : border + part.shape[1]]
        assert difference(part, shown)[1] < 0.01  # PDFium stretches a page to whole pixels.


def test_a_paper_alone_is_filled_by_one_page(plain):
    chart = ss.chart(plain, paper="a4", crop=(0, 40, 160, 130))
    (page,) = pages_of(chart)
    assert page.get_width() > page.get_height() and 0 <= 277 * MM - chart.size[0] < 2
    assert Image.open(io.BytesIO(chart.png())).info["dpi"] == pytest.approx((300, 300), abs=0.01)


@pytest.mark.parametrize("style", ["atlas", "sea-chart"])
def test_a_secret_leaves_no_trace_unless_it_is_shown(style, plain):
    river = next(each for each in plain.landmarks if each.kind == "river")
    secrets = [
        {"cell": plain.towns[0].cell, "name": "Hoard", "sign": "treasure", "secret": True},
        {"cell": river.cell, "name": "Styx", "sign": "river", "secret": True},
    ]
    world = grown(secrets)
    without, hidden = (ss.chart(each, style=style, width=400) for each in (plain, world))
    assert all(hidden.encode(each) == without.encode(each) for each in (".png", ".svg", ".pdf"))
    shown = ss.chart(world, style=style, show="secrets")
    names = {each.text for each in shown.labels}
    assert {"Hoard", "Styx"} <= names and river.name not in names
    assert len(marks_of(shown, "secrets")[0].at) == 1


def test_a_name_in_another_script_can_be_copied_and_a_letter_with_no_font_is_reported():
    rare = "\U00017000"  # Tangut
    chart = ss.chart(
        "classic", width=400, set={"land.cells": 64, "ports.first_wave": 2, "name": f"東{rare}"}
    )
    with ss.notices() as said:
        (page,) = pages_of(chart)
    assert "東" in page.get_textpage().get_text_range() and "No font" in said[0]


@pytest.mark.parametrize(
    ("shape", "area"),
    [
        (Fill([np.array([(3.3, 1.2), (31.7, 9.9), (8.1, 25.4)])], "#000000"), 322.76),
        (Fill([rectangle(0.5, 0.5, 20, 20), rectangle(5, 5, 9.5, 9)[::-1]], "#000000"), 362.25),
        (Disc(14.2, 15.7, 9, "#000000", 0.5), math.pi * 81 / 2),
        (Stroke([np.array([(0, 0), (30, 40), (0, 0)])], "#000000", 3), 150 + math.pi * 2.25),
        (
            Stroke([np.array([(0, y), (38, y)]) for y in (2.5, 9.5)], "#000000", 0.4, 1, (7, 3)),
            0.8 * (28 + 4),
        ),
    ],
)
def test_a_shape_inks_its_own_area_however_the_strips_fall(shape, area):
    paint = strip_painter(Sheet("", 50 + MARGIN, 50 + MARGIN, 1.0, [Layer("", [shape])]))
    whole = paint(0, 80)
    assert (255 - whole[..., 0]).sum() / 255 == pytest.approx(area, rel=0.02)
    assert (np.vstack([paint(0, 37), paint(37, 80)]) == whole).all()


def test_a_png_of_many_strips_is_one_sound_stream():
    pixels = (np.arange(500 * 4200 * 3) * 7919 % 251).astype(np.uint8).reshape(500, 4200, 3)
    content = png_in_strips(4200, 500, lambda top, bottom: pixels[top:bottom], 300)
    packed = b"".join(body for kind, body in png.Reader(bytes=content).chunks() if kind == b"IDAT")
    assert len(zlib.decompress(packed)) == pixels.size + 500 and (rgb(content) == pixels).all()
