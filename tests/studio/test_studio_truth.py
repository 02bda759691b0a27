"""Typing is never lost, and the page says only what is so."""

import zipfile

import numpy as np
import pytest
from helpers import code_of, command, pixels_of
from studio_user import (
    BARE_SITE,
    SMALL_WORLD,
    drag,
    dropped,
    exported,
    field,
    held,
    message,
    new_user,
    opened,
    product,
    reloaded,
    remarks,
    saved,
    type_in,
    value_of,
)
from studios import press, settled

import seedscape as ss

NINE_KILOMETRES = "ncols 34\nnrows 34\nxllcorner 400000\nyllcorner 5000000\ncellsize 300\n"


def type_over(page, found, text):
    """Key by key, and not finished."""
    found.click()
    page.keyboard.press("Control+a")
    page.keyboard.type(text)


def test_typing_goes_on_from_field_to_field(page, tmp_path):
    seed, height, width = (
        field(page, f"plants.{name}") for name in ("seed", "height", "crown.width")
    )
    type_over(page, seed, "8")
    page.keyboard.press("Tab")
    assert page.evaluate("document.activeElement.id") == "plants.season"
    with held(page, "check"):
        type_over(page, height, "17")
        type_over(page, width, "1.")
    # The server's answer came in the middle of that number.
    page.keyboard.type("25")
    with page.expect_download() as download:
        page.keyboard.press("Control+s")
    download.value.save_as(tmp_path / "a.toml")
    assert ss.load(tmp_path / "a.toml") == ss.load(
        "oak", seed=8, set={"height": 17, "crown.width": 1.25}
    )
    assert page.evaluate("document.activeElement.id") == "plants.crown.width"

    type_over(page, height, "19")
    assert value_of(press(page, "Undo"), "plants.height") == "17"
    assert value_of(press(page, "Redo"), "plants.height") == "19"


def test_numbers_and_seeds_are_taken_as_typed(page, tmp_path):
    lean = value_of(type_in(page, "plants.trunk.lean", 0.2), "plants.trunk.lean")
    for text, cause in (("", "empty"), (" ", "empty"), ("0,3", "comma"), ("0x1", "not a number")):
        assert value_of(type_in(page, "plants.trunk.lean", text), "plants.trunk.lean") == lean
        assert cause in message(page)

    def siblings():
        return page.locator(".siblings button").all_inner_texts()[:2]

    type_in(page, "plants.seed", 7)
    assert siblings() == ["Seed 8", "Seed 9"]
    opened(page, tmp_path / "long.toml", 'base = "daisy"\nseed = 12345678901234567')
    assert saved(type_in(page, "plants.height", 0.3), tmp_path).seed == 12345678901234567
    page.locator(".siblings button").nth(1).click()
    assert saved(page, tmp_path).seed == 12345678901234569


def test_undo_in_a_dialog_leaves_the_recipe_alone(page):
    frames = product(type_in(page, "plants.height", 17), "Sprite sheet").get_by_label("frames")
    type_over(page, frames, "4")
    page.keyboard.press("Control+z")
    assert frames.input_value() == "1"
    page.get_by_role("button", name="Close").focus()
    page.keyboard.press("Control+z")
    assert value_of(settled(page), "plants.height") == "17"


def test_a_port_s_buttons_act_on_the_name_just_typed(page, tmp_path):
    before = ss.grow(saved(opened(page, tmp_path / "isles.toml", SMALL_WORLD), tmp_path))
    page.route("**/jobs/model", lambda route: route.fulfill(json={"refusal": "Not drawn."}))
    port, name = before.ports[5], page.locator(".port").get_by_label("Name")
    page.get_by_label("Find").select_option(port.name)
    type_over(page, name, "Home")
    assert [pin.name for pin in saved(press(page, "Pin"), tmp_path).ports.pinned] == ["Home"]

    ring = page.locator(".ring").bounding_box()
    type_over(page, name, "Haven")
    press(page, "Move").mouse.click(ring["x"] + ring["width"] * 1.3, ring["y"] + ring["height"])
    moved = ss.grow(saved(settled(page), tmp_path))
    assert moved.recipe.ports.pinned[0].replaces == port.name
    assert moved.ports[5].name == "Haven" and moved.ports[5].cell != port.cell
    assert [each[:3] for each in moved.ports if each.name != "Haven"] == [
        each[:3] for each in before.ports if each != port
    ]

    type_over(page, name, "Hythe")
    site = saved(press(page, "Visit"), tmp_path)
    assert site == ss.visit(saved(press(page, "Worlds"), tmp_path), "Hythe")


def test_a_finger_scrolls_past_a_slider_or_slides_it(browser, studio):
    with new_user(browser, studio, width=390, height=700, has_touch=True, is_mobile=True) as page:
        screen, slider = page.context.new_cdp_session(page), field(page, "plants.height.slider")

        def swipe(right, down):
            slider.evaluate("slider => slider.scrollIntoView({ block: 'center' })")
            box = slider.bounding_box()
            x, y = box["x"] + box["width"] * 0.6, box["y"] + box["height"] / 2
            for step in range(9):
                finger = {"x": x + right * step / 8, "y": y + down * step / 8}
                kind = "touchMove" if step else "touchStart"
                screen.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [finger]})
            page.wait_for_timeout(200)  # A moving finger would fling the page, and spoil the next.
            screen.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
            return value_of(settled(page), "plants.height"), slider.bounding_box()["y"] - box["y"]

        before = value_of(page, "plants.height")
        height, scrolled = swipe(5, 160)
        assert height == before and scrolled > 50
        assert page.get_by_role("button", name="Undo").is_disabled()
        height, _ = swipe(-40, 0)
        assert height != before and value_of(press(page, "Undo"), "plants.height") == before


def test_notices_are_shown_for_as_long_as_they_are_true(page, tmp_path):
    things = "lakes = [{ at = [140, 140], radius = 40 }]\nbuildings = [{ at = [40, 40] }]"
    assert remarks(opened(page, tmp_path / "plain.toml", BARE_SITE + things)) == ""
    settled(drag(page, (140, 140), (50, 50)))
    type_in(press(page, "Done"), "sites.crossings", 1)
    with ss.notices() as expected:
        ss.grow(saved(settled(page), tmp_path))
    assert len(expected) == 2 and page.locator(".notices li").all_inner_texts() == expected
    page.get_by_label("Plant detail").select_option("low")
    assert settled(page).locator(".notices li").all_inner_texts() == expected
    assert remarks(press(press(page, "Undo"), "Undo")) == ""

    code = code_of({"format": 1, "base": "daisy", "height": -3, "<b>odd</b>": 1})
    press(page, "Share").get_by_label("A code to open").fill(code)
    assert "<b>odd</b>" in remarks(press(page, "Open code")) and "was cleaned" in remarks(page)
    assert remarks(type_in(page, "plants.height", 0.3)) == ""

    world = SMALL_WORLD + 'goods = [{ name = "tea", price = 2 }, { name = "tea", price = 3 }]'
    with ss.notices() as expected:
        ss.grow(saved(opened(page, tmp_path / "isles.toml", world), tmp_path))
    assert expected and page.locator(".notices li").all_inner_texts() == expected


@pytest.mark.parametrize(
    "recipe",
    [BARE_SITE.replace("size = 200", "size = 200, relief = 9"), SMALL_WORLD],
    ids=["site", "world"],
)
def test_a_dropped_survey_keeps_its_own_size_and_relief(page, tmp_path, recipe):
    y, x = np.indices((34, 34))
    heights = 900 - np.hypot(x - 16, y - 16) * 70
    np.savetxt(tmp_path / "isle.asc", heights, "%.1f", header=NINE_KILOMETRES.strip(), comments="")
    dropped(opened(page, tmp_path / "mine.toml", recipe), tmp_path / "isle.asc")
    with ss.notices():
        grown = ss.grow(saved(page, tmp_path))
    assert grown.cell * grown.height.shape[1] == pytest.approx(10_000, rel=0.03)
    assert grown.height.max() == pytest.approx(900, rel=0.05)


def test_the_3d_picture_is_the_command_line_s(page, tmp_path):
    page.get_by_label("Hour").select_option("dusk")
    page.get_by_label("3D style").select_option("leafy")
    group = product(settled(page), "3D picture")
    group.get_by_label("Detail").first.select_option("low")
    picture = exported(page, tmp_path / "a.png")
    command("model", "oak", "--style", "leafy", "--detail", "low", "-o", "b.png", cwd=tmp_path)
    assert np.array_equal(*(pixels_of(each.read_bytes()) for each in (picture, tmp_path / "b.png")))


def test_an_export_is_given_only_the_options_that_it_can_hold(page, tmp_path):
    group = product(page, "Sprite")
    group.get_by_text("More options").click()
    group.get_by_label("Layers").check()
    assert "oak/oak-wood.png" in zipfile.ZipFile(exported(page, tmp_path / "a.zip")).namelist()
    assert product(page, "Wind loop").get_by_label("Layers").count() == 0
    assert exported(page, tmp_path / "a.gif").read_bytes().startswith(b"GIF")
    assert settled(page).locator(".order > p").text_content() == "Downloaded oak.gif."


def test_the_page_offers_the_styles_options_and_formats_that_the_server_declares(page, tmp_path):
    def with_more(route):
        facts = route.fetch().json()
        for verb in ("model", "paint", "chart"):
            facts["options"][verb]["style"]["choices"].append(f"new-{verb}")
        facts["options"]["paint"]["gloss"] = {"help": "", "choices": [], "default": 7}
        new = {"title": "New", "verb": "paint", "formats": {".new": ["gloss"]}}
        facts["products"]["tree"].append(facts["products"]["tree"][0] | new)
        route.fulfill(json=facts)

    page.route("**/jobs/start", with_more)
    reloaded(page)
    assert "New model" in page.get_by_label("3D style").inner_text()
    assert "New paint" in page.get_by_label("Pixel style").inner_text()
    group = product(page, "New")
    assert group.get_by_label("gloss").input_value() == "7"
    with page.expect_request("**/export") as request:
        group.get_by_role("button", name="Download .new").click()
    sent = request.value.post_data_json
    assert (sent["file"], sent["options"]) == ("oak.new", {"gloss": 7})
    opened(press(page, "Close"), tmp_path / "isles.toml", SMALL_WORLD)
    assert "New chart" in page.get_by_label("Look").inner_text()


def test_a_view_from_above_is_painted_from_the_ground(page, tmp_path):
    press(press(opened(page, tmp_path / "plain.toml", BARE_SITE), "Above"), "Paint this view")
    assert "brought down" in page.inner_text("dialog")
    shown = pixels_of(page.locator(".backdrop").get_attribute("src"))
    site = saved(press(page, "Close"), tmp_path)
    assert site.viewpoint.height < 10 and np.array_equal(shown, ss.paint(site).pixels[0])
    red, green, blue = shown[-120:, :, :3].mean((0, 1))
    assert green > blue + 40 and green > red


def test_with_the_server_stopped_share_copies_nothing(page):
    press(press(page, "Share"), "Copy")
    code = page.evaluate("navigator.clipboard.readText()")
    assert ss.load(code) == ss.load("oak")
    page.route("**/jobs/*", lambda route: route.abort())
    press(press(page, "Close"), "Share")
    assert "has stopped" in page.inner_text("dialog")
    assert page.get_by_role("button", name="Copy", exact=True).count() == 0
    assert page.evaluate("navigator.clipboard.readText()") == code
