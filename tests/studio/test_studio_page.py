"""Each job as a new user would do it."""

from helpers import command
from studio_user import (
    SMALL_WORLD,
    exported,
    opened,
    product,
    reopened,
    saved,
    sprite_colours,
    type_in,
)
from studios import open_page, press, running_studio, settled

import seedscape as ss


def test_designing_a_tree_and_exporting_it(page, tmp_path):
    press(page, "Maple")
    before = page.locator(".sprite img").get_attribute("src")
    type_in(page, "plants.crown.width", "1.5")
    assert page.locator(".sprite img").get_attribute("src") != before

    type_in(page, "plants.height", "-4")
    assert "height is -4" in page.inner_text("#notice")
    mine = saved(page, tmp_path)
    assert mine == ss.load("maple", set={"crown.width": 1.5})

    mine.save(tmp_path / "maple.toml")
    for title, verb, suffix in (("Sprite", "paint", ".png"), ("3D model", "model", ".glb")):
        product(page, title)
        file = exported(page, tmp_path / f"a{suffix}")
        command(verb, "maple.toml", cwd=tmp_path)
        assert file.read_bytes() == (tmp_path / f"maple{suffix}").read_bytes()


def test_a_port_picked_on_the_map_is_renamed_and_moved_and_outlasts_a_reroll(page, tmp_path):
    opened(page, tmp_path / "isles.toml", SMALL_WORLD)
    page.get_by_label("Find").select_option(index=3)
    ring = page.locator(".ring").bounding_box()
    middle = ring["x"] + ring["width"] / 2, ring["y"] + ring["height"] / 2
    page.get_by_label("Find").select_option(index=0)
    page.mouse.click(*middle)
    page.locator(".port").get_by_label("Name").fill("<b>Home</b>")
    page.keyboard.press("Enter")
    (pin,) = saved(settled(page), tmp_path).ports.pinned

    with page.expect_response("**/chart"):
        press(page, "Move").mouse.click(middle[0] + 30, middle[1] + 30)
    rerolled = saved(press(settled(page), "Reroll ports"), tmp_path)
    assert rerolled.ports.seed == 101
    world = ss.grow(rerolled)
    assert pin.name == "<b>Home</b>" and world.port(pin.name).cell != pin.cell


def test_sharing_a_code_and_opening_it_again(page, tmp_path):
    mine = saved(press(page, "Surprise flower"), tmp_path)
    press(page, "Share").wait_for_function("() => document.querySelector('textarea').value")
    code = page.get_by_label("This recipe's code").input_value()
    press(press(press(page, "Close"), "Pine"), "Share").get_by_label("A code to open").fill(code)
    press(page, "Open code").wait_for_selector("dialog", state="detached")
    assert saved(page, tmp_path) == mine == ss.load(code)


def test_work_outlasts_a_reload_and_a_stopped_server(browser, tmp_path):
    with running_studio("acacia") as first:
        page = open_page(browser, first.address, 390, 844, has_touch=True)
        page.get_by_text("Crown", exact=True).tap()
        assert page.locator('[id="plants.crown.width"]').is_visible()
        opened(type_in(page, "plants.height", "21"), tmp_path / "two.hex", "102030\nf0e0d0\n")
        page.reload()
        assert saved(settled(page), tmp_path).height == 21
        page.locator(".gallery .card:last-child").scroll_into_view_if_needed()
        page.wait_for_selector(".gallery .card:last-child img[src]")
        assert page.evaluate("document.documentElement.scrollWidth") == 390 and page.faults == []
    assert "has stopped" in type_in(page, "plants.height", "22").inner_text("#notice")

    with running_studio("acacia", port=first.port) as second:
        assert saved(reopened(page, second), tmp_path) == ss.load("acacia", set={"height": 22})
        assert sprite_colours(page) == 2
        assert saved(press(page, "Undo"), tmp_path).height == 21
        page.context.close()
