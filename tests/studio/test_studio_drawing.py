"""Drawing by hand on a site, turning its view, and what stands in the way of a tap or a walk."""

import numpy as np
import pytest
from studio_user import (
    BARE_SITE,
    drag,
    eye_of,
    in_viewer,
    message,
    near,
    new_user,
    on_land,
    opened,
    saved,
    swipe,
    tap,
    touch,
)
from studios import press, settled

import seedscape as ss

WOOD = 'stands = [{ design = "poplar", density = 4, cover = 1 }]'


def azimuth_of(page):
    return in_viewer(page, "viewer.orbit.azimuth")


def test_a_drag_draws_the_thing_in_hand_and_leaves_the_camera_alone(page, tmp_path):
    on_land(opened(page, tmp_path / "plain.toml", BARE_SITE), 0, 0)
    eye = eye_of(page)
    ring = [(20, 20), (80, 20), (80, 80), (20, 80), (20, 22)]
    strokes = {
        "River": [(150, -30), (150, 100), (180, 196)],
        "Path": [(10, 120), (110, 120)],
        "Fence": ring,
        "Field": [(30, 30), (70, 70)],
        "Hedge": [(10, 150), (70, 150), (70, 190)],
        "Rock": [(120, 20), (110, 60)],
    }
    for tool, places in strokes.items():
        drag(press(page, tool), *places)
        assert np.allclose(eye_of(page), eye), tool
    site = saved(settled(page), tmp_path)
    (river,) = site.rivers
    assert river.points[0][1] == 0 and river.points[-1:] == near((180, 200))
    assert site.paths[0].points == near(*strokes["Path"])
    assert site.hedges[0].points == near(*strokes["Hedge"])
    assert site.fences[0].points == near(*ring[:4], ring[0])
    assert site.fences[0].points[0] == site.fences[0].points[-1]
    assert site.fields[0].points == near((30, 30), (70, 30), (70, 70), (30, 70))
    assert [site.plants[0].at] == near((110, 60))

    drag(press(page, "River"), (50, 100), (120, 100), button="right")
    assert abs(azimuth_of(page)) > 0.3
    needle = page.locator(".compass svg").evaluate("svg => parseFloat(svg.style.rotate)")
    assert needle == pytest.approx(azimuth_of(page), abs=0.01)
    assert azimuth_of(press(page, "Face north")) == pytest.approx(0, abs=1e-6)
    assert len(saved(page, tmp_path).rivers) == 1


def test_a_finger_draws_and_two_turn_the_view_and_every_tool_is_in_sight(browser, studio, tmp_path):
    with new_user(browser, studio, width=390, height=844, has_touch=True) as page:
        press(opened(page, tmp_path / "plain.toml", BARE_SITE), "Path")
        for tool in page.locator(".toolbox button").all():
            box = tool.bounding_box()
            assert box["x"] + box["width"] <= 390 and box["y"] + box["height"] <= 844
        settled(touch(page, [on_land(page, 20, 20)]))
        x, y = on_land(page, 100, 100)
        arms = [60 * np.exp(1j * turn) for turn in np.linspace(0, 1, 9)]
        twist = [[(x + arm.real, y + arm.imag), (x - arm.real, y - arm.imag)] for arm in arms]
        assert azimuth_of(touch(page, twist[0][:1], *twist)) == pytest.approx(0.8, abs=0.15)
        # The point that was tapped before the twist is still there.
        touch(page, *swipe(on_land(page, 40, 150), on_land(page, 160, 150)))
        (path,) = saved(settled(page), tmp_path).paths
        assert path.points == near((20, 20), (40, 150), (160, 150))


def test_bare_land_is_first_seen_whole_with_north_up(page, tmp_path):
    opened(page, tmp_path / "plain.toml", BARE_SITE)
    corners = """[0, 200].flatMap((x) => [0, 200].flatMap((z) => viewer.camera.position.clone()
        .set(x, viewer.stage.terrain.groundAt(x, z), z).project(viewer.aimed(1.2)).toArray()))"""
    assert np.abs(in_viewer(page, corners)).max() < 1 and abs(azimuth_of(page)) < 1e-6


def test_a_picker_leads_with_what_its_tool_is_for(page, tmp_path):
    opened(page, tmp_path / "plain.toml", BARE_SITE)
    cards = page.locator("dialog .card")
    press(press(page, "Building"), "Design")
    assert cards.all_inner_texts()[:2] == ["House", "Barn"]
    assert page.locator("dialog").evaluate("box => box.scrollWidth <= box.clientWidth")
    press(press(press(page, "Close"), "Field"), "Design")
    leading = cards.all_inner_texts()[:5]
    page.locator("dialog").get_by_label("Search the presets").fill("crop")
    assert leading[0] == "Wheat" and cards.all_inner_texts()[:5] == leading


def test_a_tree_is_picked_by_its_crown_and_a_wild_one_is_erased_alone(page, tmp_path):
    oak = 'plants = [{ design = "oak", at = [100, 100] }]\n'
    before = ss.grow(saved(opened(page, tmp_path / "wood.toml", BARE_SITE + oak + WOOD), tmp_path))
    in_viewer(page, "viewer.look({ eye: [100, 70, 100.1], target: [100, 0, 100], fov: 40 })")
    box = page.locator(".board").bounding_box()
    page.mouse.click(box["x"] + box["width"] / 2 + 22, box["y"] + box["height"] / 2 + 22)
    assert "Plant 1" in settled(page).get_by_label("Selection").inner_text()

    feet = {*map(tuple, before.instances.at[:, ::2].tolist())}
    wild = max(feet, key=lambda foot: foot[1])  # Nothing stands in front of it.
    after = ss.grow(saved(tap(press(page, "Erase"), (wild[0], wild[1] - 3)), tmp_path))
    assert {*map(tuple, after.instances.at[:, ::2].tolist())} == feet - {wild}
    assert "nothing" in message(tap(page, (100, 230)))


def test_a_trunk_stops_a_walker(page, tmp_path):
    oak = 'plants = [{ design = "oak", at = [100, 100] }]'
    opened(page, tmp_path / "plain.toml", BARE_SITE + oak)
    walk = """(() => {
        const height = viewer.stage.terrain.groundAt(100, 103) + 2;
        viewer.look({ eye: [100, height, 103], target: [100, height, 0], fov: 40 });
        viewer.toggleWalk();
        const step = viewer.camera.position.clone().set(0, 0, -0.1);
        for (let stride = 0; stride < 60; stride++) viewer.walk.walker.advance(step);
        viewer.walk.walker.stand();
    })()"""
    in_viewer(page, walk)
    assert 100.5 < eye_of(page)[2] < 102
