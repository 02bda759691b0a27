"""Maps and plans as other programs read them."""

import base64
import re
from pathlib import Path
from xml.etree import ElementTree

import pytest

import seedscape as ss
from seedscape.media.charts.drawing import text
from seedscape.media.charts.fonts import FONT_FILES, text_width
from seedscape.media.charts.writers.markup import text_element

SVG, XLINK = "{http://www.w3.org/2000/svg}", "{http://www.w3.org/1999/xlink}"
INKSCAPE = "{http://www.inkscape.org/namespaces/inkscape}"
MEASURE = """async () => {
    await Promise.all([...document.fonts].map((font) => font.load()));
    return [...document.querySelectorAll("#names text[textLength]")].map((text) => {
        const held = text.getBBox().width, room = text.textLength.baseVal.value;
        text.removeAttribute("textLength");
        const isSpaced = text.getAttribute("lengthAdjust") === "spacing";
        return [room, held, isSpaced ? room : text.getComputedTextLength()];
    });
}"""


@pytest.fixture(scope="module")
def charts():
    world = ss.grow("archipelago", set={"land.cells": 128, "name": "Is\ufffeles"})
    return {
        "atlas": ss.chart(world, show="tracks"),
        "sea-chart": ss.chart(world, style="sea-chart"),
        "plan": ss.chart("savanna", set={"land.cells": 65}),
    }


@pytest.mark.parametrize("name", ["atlas", "sea-chart", "plan"])
def test_links_are_in_the_older_form_and_all_is_on_inkscape_layers(name, charts):
    root = ElementTree.fromstring(charts[name].encode(".svg"))
    ids = [each.get("id") for each in root.iter() if each.get("id")]
    links = [
        each.attrib[f"{XLINK}href"] for tag in ("use", "image") for each in root.iter(SVG + tag)
    ]
    assert links and len(ids) == len(set(ids))
    assert all(link.startswith("data:image/") or link[1:] in ids for link in links)
    for layer in root[1:]:
        assert layer.get(f"{INKSCAPE}groupmode") == "layer"
        assert layer.get(f"{INKSCAPE}label") == layer.get("id")


def test_only_the_faces_in_use_are_embedded_and_each_is_unmodified(charts):
    def embedded(chart):
        return list(map(base64.b64decode, re.findall(r"font/ttf;base64,([^)]*)", chart.svg)))

    files = [Path(each).read_bytes() for each in FONT_FILES]
    assert embedded(charts["atlas"]) == files and embedded(charts["plan"]) == files[:2]


def test_a_browser_gives_each_name_the_room_that_was_kept_for_it(charts, page, tmp_path):
    charts["atlas"].save(tmp_path / "a.svg")
    page.goto((tmp_path / "a.svg").as_uri())
    widths = page.evaluate(MEASURE)
    assert page.evaluate("[...document.fonts].map((font) => font.status)") == ["loaded"] * 3
    assert len(widths) == sum(not each.bend for each in charts["atlas"].labels) > 30
    for room, held, natural in widths:
        assert held == pytest.approx(room, abs=2.5) and natural == pytest.approx(room, rel=0.08)


def test_no_character_that_xml_forbids_is_written(charts):
    assert ">ISLES<" in charts["atlas"].svg
    odd = "".join(map(chr, [*range(32), 0xD800, 0xDFFF, 0xFFFE, 0xFFFF]))
    assert (
        ElementTree.fromstring(text_element(text(f"<a{odd}&>", 0, 0, 10)).encode()).text == "<a &>"
    )


def test_letters_that_the_font_lacks_get_room_and_are_not_squeezed():
    assert text_width("東京港", 10) == 30
    assert "textLength" not in text_element(text("東京 Bay", 0, 0, 10))
    assert "textLength" in text_element(text("Århus Жук", 0, 0, 10))
