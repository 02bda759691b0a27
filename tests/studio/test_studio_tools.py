"""A site's tools, used in its 3D view and on its plan: by mouse, by keys and by touch."""

import numpy as np
import pytest
from helpers import pixels_of
from studio_user import (
    BARE_SITE,
    drag,
    eye_of,
    held,
    hills,
    in_viewer,
    is_wet,
    land_columns,
    message,
    near,
    new_user,
    on_land,
    opened,
    reloaded,
    saved,
    swipe,
    tap,
    touch,
    type_in,
)
from studios import press, settled

import seedscape as ss
from seedscape.basics.chance import Stream

RIVER = "rivers = [{ points = [[100, 10], [100, 100], [100, 190]], wander = 0 }]\n"


def ground_at(page, *place):
    return in_viewer(page, "viewer.stage.terrain.groundAt(...argument)", place)


def test_a_river_is_cut_as_it_is_drawn_and_follows_a_drag(page, tmp_path):
    press(opened(page, tmp_path / "plain.toml", BARE_SITE), "River")
    tap(page, (100, 10), (100, 100), (20, 20))
    page.keyboard.press("Backspace")
    tap(page, (100, 190))
    assert is_wet(page, 100, 100) and in_viewer(page, "viewer.stage.isDraft")
    assert not in_viewer(press(page, "Finish"), "viewer.stage.isDraft")

    # The first reply is held back for the whole drag, so that all moves but the last go stale.
    asked, start, end = [], on_land(press(page, "Select"), 100, 100), on_land(page, 160, 100)
    page.on("request", lambda request: request.url.endswith("terrain") and asked.append(request))
    with held(page, "site_terrain"):
        page.mouse.move(*start)
        page.mouse.down()
        page.mouse.move(*end, steps=12)
    assert len(asked) == 2 and is_wet(page, 160, 100) and not is_wet(page, 100, 100)
    page.keyboard.press("Escape")
    page.mouse.up()
    assert is_wet(settled(page), 100, 100) and not in_viewer(page, "viewer.stage.isDraft")

    settled(drag(page, (100, 100), (160, 100)))
    settled(drag(page, (130, 55), (150, 40)))  # from the gap between two points
    page.mouse.dblclick(*on_land(page, 160, 100))
    (river,) = saved(settled(page), tmp_path).rivers
    assert river.points == near((100, 10), (150, 40), (100, 190))


def test_each_tool_adds_its_own_kind_of_thing(page, tmp_path):
    opened(page, tmp_path / "plain.toml", BARE_SITE + RIVER)
    taps = {
        "Stream": [(190, 20), (150, 30)],
        "Lake": [(160, 160)],
        "Bridge": [(100, 60)],
        "Plant": [(10, 10)],
        "Rock": [(30, 10)],
        "Grove": [(30, 170)],
        "Bed": [(50, 10)],
        "Field": [(10, 40), (30, 40), (30, 55)],
        "Hedge": [(50, 40), (70, 40)],
        "Fence": [(10, 70), (30, 70), (30, 90), (10, 70)],
        "Path": [(10, 120), (70, 120)],
        "Building": [(60, 80)],
        "Town": [(150, 90)],
    }
    with held(page, "site_scene"):  # Nothing here needs the finished ground.
        for tool, places in taps.items():  # Picking the next tool finishes a line.
            page.get_by_role("button", name=tool, exact=True).click()
            for place in places:
                page.mouse.click(*on_land(page, *place))
    site = saved(page, tmp_path)
    assert [each.design for each in site.plants] == ["oak", "boulder"]
    singles = *site.lakes, *site.bridges, *site.plants, *site.groves, *site.beds
    places = [each.at for each in (*singles, *site.buildings, *site.towns)]
    assert places == near(*(own[0] for own in taps.values() if len(own) == 1))
    lines = site.rivers[1], *site.fields, *site.hedges, *site.fences, *site.paths
    for line, wanted in zip(lines, (own for own in taps.values() if len(own) > 1), strict=True):
        assert line.points == near(*wanted)


def test_the_brushes_shape_the_ground_and_leave_the_camera_alone(page, tmp_path):
    before = ground_at(opened(page, tmp_path / "plain.toml", BARE_SITE), 100, 60)
    on_land(page, 0, 0)
    eye = eye_of(page)
    raised = ground_at(settled(drag(press(page, "Raise"), (60, 60), (140, 60))), 100, 60)
    assert raised > before + 2 and np.array_equal(eye_of(page), eye)
    assert ground_at(tap(press(page, "Lower"), (100, 60)), 100, 60) < raised - 2
    settled(drag(press(page, "Flatten"), (60, 150), (120, 150)))
    assert ground_at(page, 120, 150) == pytest.approx(ground_at(page, 62, 150), abs=0.2)
    strokes = saved(tap(press(page, "Smooth"), (100, 60)), tmp_path).strokes
    assert [each.tool for each in strokes] == ["raise", "lower", "flatten", "smooth"]

    press(page, "Paint this view")
    shown = pixels_of(page.locator(".backdrop").get_attribute("src"))
    assert np.array_equal(shown, ss.paint(saved(press(page, "Close"), tmp_path)).pixels[0])


def test_a_ghost_turns_red_where_its_thing_cannot_go(page, tmp_path):
    ghost = "viewer.stage.scene.getObjectByName('ghost')"
    is_red = f"{ghost}.visible && {ghost}.children[0].material.emissive.g < 0.02"
    press(opened(page, tmp_path / "plain.toml", BARE_SITE + RIVER), "Building")
    page.mouse.move(*on_land(page, 40, 40))
    assert in_viewer(settled(page), f"{ghost}.visible") and not in_viewer(page, is_red)
    page.keyboard.press("r")
    page.mouse.dblclick(*on_land(page, 40, 40))
    page.mouse.click(*on_land(page, 40, 140), button="right")
    for place, why in (((100, 100), "water"), ((42, 42), "where a building")):
        assert why in message(tap(page, place)) and in_viewer(page, is_red)
    assert "river" in message(tap(press(page, "Bridge"), (20, 180)))
    assert "water" in message(settled(drag(press(page, "Select"), (40, 40), (100, 100))))
    settled(drag(page, (40, 40), (46, 40)))
    site = saved(page, tmp_path)
    (house,) = site.buildings
    assert [house.at] == near((46, 40)) and house.facing == 195 and not site.bridges


@pytest.mark.parametrize("view", ["3D", "Plan"])
def test_a_tap_selects_or_erases_just_that_thing(page, tmp_path, view):
    lake = "lakes = [{ at = [104, 150], radius = 30 }]\ncrossings = 1"
    press(opened(page, tmp_path / "plain.toml", BARE_SITE + RIVER + lake), view)
    assert "Lake 1" in tap(page, (120, 150)).get_by_label("Selection").inner_text()
    assert page.get_by_role("button", name="Redo").is_disabled()
    type_in(page, "sites.lakes.0.depth", 5)
    (lake,) = saved(settled(drag(page, (134, 150), (144, 150))), tmp_path).lakes
    assert (lake.depth, lake.radius) == (5, pytest.approx(40, abs=2))

    site = saved(tap(press(page, "Erase"), (125, 150)), tmp_path)
    assert (len(site.rivers), len(site.lakes)) == (1, 0)
    site = saved(tap(page, ss.grow(site).bridges[0].at), tmp_path)
    assert len(site.rivers) == 1 and not ss.grow(site).bridges
    tap(press(page, "Select"), (100, 10)).keyboard.press("Delete")
    assert not saved(settled(page), tmp_path).rivers


def test_what_the_land_sited_by_itself_is_removed_one_by_one(page, tmp_path):
    recipe = BARE_SITE + 'features = ["stream", "pond", "trail"]'
    grown = ss.grow(saved(opened(page, tmp_path / "plain.toml", recipe), tmp_path))
    assert grown.rivers and grown.footpaths and not grown.recipe.rivers
    after = ss.grow(saved(tap(press(page, "Erase"), grown.footpaths[0].points[1]), tmp_path))
    assert not after.footpaths and np.allclose(after.rivers[0].points, grown.rivers[0].points)


def test_a_design_from_among_the_plants_is_planted_on_a_blank_site(page, tmp_path):
    mine = saved(type_in(page, "plants.height", 5), tmp_path)
    press(press(opened(page, tmp_path / "plain.toml", BARE_SITE), "Blank site"), "Designs")
    tap(press(page, "Place in the site"), (50, 50))
    press(press(page, "Design"), "Baobab").locator(".board").focus()
    height = eye_of(page)[1]
    for key in ("+", "ArrowUp", "ArrowLeft", "Space"):
        page.keyboard.press(key)
    assert eye_of(page)[1] < height
    site = saved(settled(page), tmp_path)
    assert [each.design for each in site.plants] == ["my-oak", "baobab"]
    assert site.designs["my-oak"] == mine and site.plants[0].seed == mine.seed
    assert not site.stands and not ss.grow(site).wet.any()

    with page.expect_file_chooser() as chooser:
        page.get_by_role("button", name="Heightmap").click()
    with page.expect_response("**/use_heightmap"):
        chooser.value.set_files(hills(tmp_path / "a.npy", 30))
    assert land_columns(settled(page)) == 30 and not saved(page, tmp_path).plants


SCENE_AS_TEXT = """viewer.stage.scene.children
    .filter((each) => each.isInstancedMesh)
    .map(({ geometry }) => geometry.attributes.position.array.reduce((sum, each) => sum + each))
    .sort()
    .concat([...viewer.stage.groups].map(([key, { matrices }]) => `${key} ${matrices}`).sort())
    .concat(viewer.stage.library.names.sort())"""


def test_after_seeded_edits_the_page_holds_just_what_a_fresh_one_does(page, tmp_path):
    stones = 'stands = [{ design = "boulder", cover = 1 }]'
    opened(page, tmp_path / "plain.toml", BARE_SITE + RIVER + stones)
    chance, tools = Stream(1, "edits"), ["Raise", "Lake", "Rock", "Undo", "Lower", "Building"]
    for tool in tools:  # Each comes before the last has been drawn.
        page.get_by_role("button", name=tool, exact=True).click()
        start, end = ((chance.between(20, 180), chance.between(20, 180)) for _ in range(2))
        if tool != "Undo":
            drag(page, start, end if tool in ("Raise", "Lower") else start)
    patched = in_viewer(settled(page), SCENE_AS_TEXT)
    assert len(saved(page, tmp_path).strokes) == 2
    assert len(patched) > 20 and patched == in_viewer(reloaded(page), SCENE_AS_TEXT)


def test_fingers_draw_drag_sculpt_pinch_and_walk(browser, studio, tmp_path):
    with new_user(browser, studio, width=390, height=844, has_touch=True) as page:
        press(opened(page, tmp_path / "plain.toml", BARE_SITE), "River")
        for place in ((100, 10), (100, 100), (100, 190)):
            touch(page, [on_land(page, *place)])
        press(press(page, "Finish"), "Raise")
        touch(page, *swipe(on_land(page, 30, 40), on_land(page, 30, 160)))
        settled(touch(press(settled(page), "Plant"), [on_land(page, 180, 30)]))
        settled(touch(press(page, "Select"), [on_land(page, 100, 50)]))
        touch(page, *swipe(on_land(page, 100, 100), on_land(page, 150, 100)))

        # A pinch moves the view, even with a brush in hand.
        x, y = on_land(press(press(settled(page), "Done"), "Lower"), 100, 100)
        pinch = [[(x - gap, y), (x + gap, y)] for gap in (30, 45, 60)]
        height = eye_of(page)[1]
        assert eye_of(touch(page, pinch[0][:1], *pinch))[1] == pytest.approx(height / 2, 0.1)
        width = press(page, "Plan").locator(".sheet").bounding_box()["width"]
        zoomed = touch(page, pinch[0][:1], *pinch).locator(".sheet").bounding_box()["width"]
        assert zoomed == pytest.approx(width * 2, 0.05)

        start = eye_of(press(press(page, "3D"), "Walk"))
        stick = page.locator(".stick").bounding_box()
        x, y = stick["x"] + stick["width"] / 2, stick["y"] + stick["height"] / 2
        walked = eye_of(touch(page, *swipe((x, y), (x, y - 50), steps=12)))
        assert walked[2] < start[2] and walked[1] - ground_at(page, *walked[::2]) < 1.8

        site = saved(settled(page), tmp_path)
        assert site.rivers[0].points[1] == pytest.approx((150, 100), abs=3)
        assert [each.tool for each in site.strokes] == ["raise"] and len(site.plants) == 1


def test_a_drag_sizes_a_grove_and_all_its_plants_fit(page, tmp_path):
    opened(page, tmp_path / "plain.toml", BARE_SITE)
    settled(drag(press(press(page, "Plan"), "Grove"), (60, 60), (120, 140)))
    (grove,) = saved(page, tmp_path).groves
    assert [grove.at] == near((90, 100)) and grove.radius == pytest.approx(50, abs=2)
    assert grove.count > 20 and not page.locator(".notices").count()


def test_a_notice_is_dismissed_and_export_follows_the_view(page, tmp_path):
    crowded = 'groves = [{ design = "oak", at = [30, 30], radius = 5 }]\n'
    opened(page, tmp_path / "plain.toml", crowded + BARE_SITE.replace("200", "64"))
    assert not press(page, "Dismiss").locator(".notices").count()
    press(press(page, "Pixel art"), "Export")
    assert page.inner_text(".order h3") == "Top-down level"
    assert page.get_by_label("File name").input_value() == "plain-level"
