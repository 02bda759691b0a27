"""The export dialog, the design panels and the map's tools, by mouse and by touch."""

import zipfile
from xml.etree import ElementTree

import pytest
from helpers import command
from pypdfium2 import PdfDocument
from studio_user import (
    BARE_SITE,
    SMALL_WORLD,
    exported,
    field,
    message,
    new_user,
    opened,
    product,
    reloaded,
    remarks,
    saved,
    swipe,
    touch,
    type_in,
    value_of,
)
from studios import press, settled

import seedscape as ss


@pytest.fixture
def world(page, tmp_path):
    return ss.grow(saved(opened(page, tmp_path / "isles.toml", SMALL_WORLD), tmp_path))


def on_map(page, column, row):
    """Where a cell's corner is on the screen."""
    box = page.locator(".sheet").bounding_box()
    zoom = box["width"] / page.locator(".sheet").evaluate("sheet => sheet.offsetWidth")
    return tuple(
        box[axis] + (30 + at * 1200 / 96) * zoom
        for axis, at in zip("xy", (column, row), strict=True)
    )


def click_cell(page, cell):
    page.mouse.click(*on_map(page, cell[0] + 0.5, cell[1] + 0.5))
    return settled(page)


def lonely_cell(world, where):
    """The cell of a mask that is farthest from every port and town."""
    cells = [(column, row) for row, column in zip(*where.nonzero(), strict=True)]
    settled_cells = [complex(*each.cell) for each in (*world.ports, *world.towns)]
    best = max(cells, key=lambda cell: min(abs(complex(*cell) - each) for each in settled_cells))
    return int(best[0]), int(best[1])


def test_a_sheet_is_the_command_line_s_and_its_settings_are_remembered(page, tmp_path):
    order = product(page, "Sprite sheet")
    order.get_by_label("height (px)").fill("32")
    for word in ("Winter", "Spring", "Young", "Stump"):
        order.get_by_role("button", name=word).click()
    order.get_by_label("frames").fill("")
    page.keyboard.press("Enter")
    assert "cannot be empty" in message(page)
    product(reloaded(page), "Sprite sheet")
    archive = zipfile.ZipFile(exported(page, tmp_path / "a.zip"))
    words = "sheet oak --height 32 --season spring --season winter --age 0.3 --state stump"
    command(*words.split(), "-o", "oak.json", cwd=tmp_path)
    for name in ("oak.json", "oak.png"):
        assert archive.read(f"oak/{name}") == (tmp_path / name).read_bytes()


def test_a_site_goes_to_godot_and_tiled(page, tmp_path):
    opened(page, tmp_path / "farm.toml", BARE_SITE.replace("200", "64"))
    product(page, "3D scene")
    names = zipfile.ZipFile(exported(page, tmp_path / "a.zip")).namelist()
    assert {"farm/farm.tscn", "farm/project.godot"} <= {*names}
    assert "project of its own" in page.inner_text(".order")
    page.get_by_label("Playable").uncheck()
    assert "anywhere in your Godot 4 project" in page.inner_text(".order")
    order = product(page, "Tile map")
    order.get_by_label("Tile size").select_option("32")
    order.get_by_role("button", name="All").click()
    assert settled(page).inner_text("figcaption") == "32 by 32 tiles of 32 px"
    names = zipfile.ZipFile(exported(page, tmp_path / "a.zip")).namelist()
    assert {"farm/farm.tmj", "farm/farm-tiles-spring.png", "farm/farm-tiles-winter.png"} <= {*names}


def test_a_dragged_region_is_printed_on_pages(page, world, tmp_path):
    press(page, "Print a region").mouse.move(*on_map(page, 20, 30))
    page.mouse.down()
    page.mouse.move(*on_map(page, 60, 38), steps=3)
    page.mouse.up()
    press(page, "Print this region").get_by_label("width (cm)").fill("30")
    file = exported(page, tmp_path / "a.pdf").read_bytes()
    assert file == ss.chart(world, crop=(20, 30, 60, 38), paper="a4", width=3543).encode(".pdf")
    pages = len(PdfDocument(file))
    assert settled(page).locator(".picture i").count() == pages > 1


def test_a_port_s_region_is_printed_under_its_name(page, world, tmp_path):
    page.get_by_label("Find").select_option(world.ports[0].name)
    page.get_by_label("Name", exact=True).fill("Gull Haven")
    assert press(page, "Print its region").inner_text("dialog h2") == "Export Gull Haven"
    assert "Left (km)" in page.inner_text(".edges")
    text = PdfDocument(exported(page, tmp_path / "a.pdf"))[0].get_textpage().get_text_range()
    assert "GULLHAVEN" in text.replace(" ", "") and f"A region of {world.name}" in text
    assert "Downloaded gull-haven.pdf" in settled(page).inner_text(".order")


def test_places_are_added_named_moved_hidden_and_removed(page, world, tmp_path):
    cell, sea = lonely_cell(world, world.realm >= 0), lonely_cell(world, world.sea)
    click_cell(press(page, "Add a place"), world.towns[0].cell)
    page.keyboard.type("Keep\n")
    press(page, "Move").keyboard.press("Escape")
    click_cell(page, sea).get_by_label("Sea name").fill("Glass Sea")
    click_cell(press(click_cell(page, world.towns[0].cell), "Move"), cell)
    page.locator(".port").get_by_label("Secret").check()
    keep, named = saved(page, tmp_path).places
    assert (keep.name, keep.cell, keep.secret) == ("Keep", cell, True)
    assert (named.name, named.sign) == ("Glass Sea", "sea")
    assert page.inner_text(".mark.secret") == "Keep"

    page.locator(".port").get_by_role("button", name="Remove").click()
    page.get_by_label("Realm name").fill("The March")
    page.get_by_label("Faction 2 culture").select_option("greek")
    grown = ss.grow(saved(page, tmp_path))
    assert not grown.places and "The March" in [each.realm for each in grown.factions]
    assert [each.culture for each in grown.factions[:2]] == [world.factions[0].culture, "greek"]


def test_a_pin_is_marked_and_follows_the_coast_of_a_new_seed(page, world, tmp_path):
    port = world.ports[0]
    page.get_by_label("Find").select_option(port.name)
    frame, ring = page.locator(".map").bounding_box(), page.locator(".ring").bounding_box()
    assert ring["x"] + ring["width"] / 2 == pytest.approx(frame["x"] + frame["width"] / 2, abs=2)
    good = next(each for each in port.prices if each not in port.goods)
    page.get_by_label("Another good").select_option(good)
    assert settled(page).locator(".mark.pin").count() == 1
    assert "Moved to the nearest coast" in remarks(type_in(page, "worlds.seed", 99))
    with ss.notices():  # A town of the new land may have had the port's name.
        moved = ss.grow(saved(page, tmp_path))
    assert moved.recipe.seed == 99 and good in moved.port(port.name).goods
    assert page.locator('[id="worlds.goods"] > details').count() == len(world.goods)


def test_fingers_pinch_the_map_and_draw_a_region_and_cannot_lose_it(browser, studio, tmp_path):
    with new_user(browser, studio, width=390, height=844, has_touch=True, is_mobile=True) as page:
        opened(page, tmp_path / "isles.toml", SMALL_WORLD)
        press(page, "Print a region")
        touch(page, *swipe(on_map(page, 10, 10), on_map(page, 50, 40)))
        region, sheet = (page.locator(each).bounding_box() for each in (".region", ".sheet"))
        assert region["width"] / region["height"] == pytest.approx(4 / 3, 0.01)
        x, y = on_map(page, 48, 30)
        touch(page, *([(x - gap, y), (x + gap, y)] for gap in (30, 45, 60)))
        width = page.locator(".sheet").bounding_box()["width"]
        assert width == pytest.approx(sheet["width"] * 2, 0.02)
        for _ in range(3):
            touch(page, *swipe((30, y), (360, y), 3))
        assert page.locator(".sheet").bounding_box()["x"] == pytest.approx(195, abs=2)


def test_a_ship_s_masts_and_a_bed_s_points_are_edited_and_idle_fields_put_away(page, tmp_path):
    page.get_by_label("Search the presets").fill("norse ship")
    press(page, "Norse ship")
    assert page.locator(".gallery .card").count() < 4
    assert page.locator('[id="plants.blocks"]').count() == 0
    field(page, "plants.ship.masts.0.at")
    page.locator('[id="plants.ship.masts.0"]').get_by_role("button", name="Remove").click()
    assert saved(page, tmp_path).ship.masts == ()
    assert len(saved(press(press(page, "Add to masts"), "Add to masts"), tmp_path).ship.masts) == 2

    press(press(page, "Beds"), "Hedge")
    assert page.locator('[id="plants.width"]').count() == 0
    type_in(press(page, "Add a point"), "plants.points.1.0", 2.5)
    assert saved(page, tmp_path).points[1][0] == 2.5


def test_a_strip_sets_the_age_and_arrow_keys_make_one_step(page, tmp_path):
    assert page.locator('[id="plants.season"] option').all_inner_texts()[0] == "Spring"
    press(press(page, "Ages"), "Young")
    field(page, "plants.snow.slider").focus()
    page.keyboard.press("End")
    for _ in range(2):
        page.keyboard.press("ArrowLeft")
    mine = saved(page, tmp_path)
    assert (mine.age, mine.snow) == (0.3, 0.98)
    assert value_of(press(page, "Undo"), "plants.snow") == "0"


def test_a_click_on_a_port_s_name_selects_the_port(page, world):
    names = {port.name for port in world.ports}
    texts = ElementTree.fromstring(ss.chart(world).encode(".svg")).iterfind(".//{*}text")
    label = max((each for each in texts if each.text in names), key=lambda each: len(each.text))
    x, y, width = (float(label.get(name)) for name in ("x", "y", "textLength"))
    for along in (0.05, 0.95):
        page.keyboard.press("Escape")
        page.mouse.click(
            *on_map(page, *((at - 30) * 96 / 1200 for at in (x + width * along, y - 3)))
        )
        assert settled(page).get_by_label("Name", exact=True).input_value() == label.text
