import json

import numpy as np
import pytest
from helpers import command, pixels_of
from largest_town import LARGEST_TOWN

import seedscape as ss

MOST_CALLS, MOST_TRIANGLES = 150, {"light": 400_000, "rich": 1_500_000}
STRAIGHT_RIVER = {
    "land": {"form": "plain", "size": 64, "cells": 65, "relief": 1},
    "rivers": [{"points": [[32, 0], [32, 64]], "width": 16, "wander": 0}],
    **{key: [] for key in ("stands", "lakes", "groves", "plants", "beds", "hedges")},
    "life.on": False,
    "crossings": 0,
}


def open_model(page, model, folder):
    model.save(folder / "page.html")
    page.goto((folder / "page.html").as_uri())
    page.evaluate(
        "async () => { window.viewer = await seedscape; viewer.renderer.setAnimationLoop(null) }"
    )


def frame(page, seconds):
    return pixels_of(page.evaluate("seconds => viewer.still(256, 256, seconds)", seconds))[
        ..., :3
    ].astype(int)


def assert_within_budgets(page, quality, views):
    page.evaluate(f"viewer.settings.quality = '{quality}'")
    for view in views:
        page.evaluate(f"viewer.look({view}); viewer.still(64, 48, 0)")
        # The second frame draws no shadows, so the count is the main pass's alone.
        drawn = page.evaluate("viewer.still(64, 48, 0), viewer.renderer.info.render")
        assert (
            drawn["calls"] <= MOST_CALLS and 80_000 < drawn["triangles"] <= MOST_TRIANGLES[quality]
        )


def test_an_oak_shows_and_sways_while_its_foot_stays(page, tmp_path):
    open_model(page, ss.model("oak", season="autumn"), tmp_path)
    first, later = frame(page, 0), frame(page, 1.2)
    crown = first[70:110, 100:156].mean((0, 1))
    assert crown[0] > crown[1] > crown[2]
    moved = np.abs(first - later).sum(-1) > 60
    assert moved[:150].mean() > 0.01
    assert moved[200:215, 122:134].mean() < 0.06


def test_water_lies_in_its_channel_and_flows_downstream(page, tmp_path):
    open_model(page, ss.model("valley", set=STRAIGHT_RIVER), tmp_path)
    page.evaluate("viewer.look({eye: [32, 80, 32.01], target: [32, 0, 32], fov: 40})")
    first, later = frame(page, 0), frame(page, 1)
    channel, bank = first[:, 118:138].mean((0, 1)), first[:, 20:60].mean((0, 1))
    assert channel[2] > channel[0] + 20 and bank[1] > bank[2] + 20

    def mismatch(rows):
        return np.abs(np.roll(first, rows, 0) - later)[30:-30, 116:140].mean()

    # The plain falls to the south, which is down the picture.
    assert min(range(-20, 21), key=mismatch) > 2


def test_ten_thousand_trees_keep_to_the_frame_budgets(page, tmp_path):
    groves = [
        {"design": name, "at": [x, y], "radius": 480, "count": 3200}
        for name, x in (("oak", 500), ("pine", 1500))
        for y in (500, 1500)
    ]
    land = {
        "land.size": 2000,
        "land.cells": 257,
        "rivers.0.points": [[1000, 0], [1000, 2000]],
        "groves": groves,
    }
    site = ss.grow("valley", set=STRAIGHT_RIVER | land)
    assert len(site.instances.layer("plants").at) >= 10_000
    open_model(page, ss.model(site), tmp_path)
    in_the_wood = {
        "eye": [300, site.height_at(300, 700) + 25, 700],
        "target": [600, site.height_at(600, 700), 700],
        "fov": 60,
    }
    for quality in MOST_TRIANGLES:
        assert_within_budgets(page, quality, ["viewer.views.above", json.dumps(in_the_wood)])


COUNT_DRAWN_AT = """(places) => [...viewer.stage.groups.values()]
    .filter(({ matrices }) =>
        places.some(([x, y]) => Math.hypot(matrices[12] - x, matrices[14] - y) < 0.01))
    .flatMap(({ lods }) => lods)
    .reduce((sum, [mesh]) => sum + (mesh?.count ?? 0), 0)"""


def test_the_largest_town_keeps_to_the_budgets_and_loses_no_house(page, tmp_path):
    site = ss.grow(LARGEST_TOWN)
    open_model(page, ss.model(site), tmp_path)
    for quality in MOST_TRIANGLES:
        assert_within_budgets(page, quality, ["viewer.views.scene", "viewer.views.above"])
        assert page.evaluate(COUNT_DRAWN_AT, site.towns[0].houses.plots.middle.tolist()) == 200


def test_the_device_picks_the_tier_and_the_user_overrides_it(page, tmp_path):
    page.add_init_script("Object.defineProperty(navigator, 'hardwareConcurrency', {value: 2})")
    open_model(page, ss.model("valley", set=STRAIGHT_RIVER), tmp_path)
    page.get_by_role("button", name="bank").click()
    light = frame(page, 0)
    assert page.evaluate("viewer.settings.quality") == "light"
    page.get_by_role("button", name="rich").click()
    rich = frame(page, 0)
    page.get_by_role("button", name="rain").click()
    assert np.abs(light - rich).max() > 15 and np.abs(frame(page, 0) - rich).max() > 15


def eye_of(page):
    return np.array(page.evaluate("viewer.view.eye"))


def test_the_camera_keeps_above_the_sea_and_near_the_land(page, tmp_path):
    island = {"kind": "site", "land": {"form": "island", "size": 200, "cells": 65}}
    page.set_viewport_size({"width": 400, "height": 300})
    open_model(page, ss.model(island | {"life": {"on": False}}), tmp_path)
    page.evaluate("viewer.look({eye: [100, 60, 330], target: [100, 0, 199], fov: 40})")
    page.mouse.move(200, 220)
    page.mouse.down()
    page.mouse.move(200, 60, steps=4)
    page.mouse.up()
    assert 0.3 < eye_of(page)[1] < 2
    for _ in range(3):
        page.mouse.wheel(0, 5000)
    page.wait_for_function("Math.hypot(...viewer.view.eye) > 500", polling=20)
    assert np.linalg.norm(eye_of(page)) < 900


def test_a_walker_crosses_a_bridge_and_is_stopped_by_a_wall(page, tmp_path):
    built = {"bridges": [{"at": [32, 32]}], "buildings": [{"at": [56, 32], "facing": 0}]}
    site = ss.grow("valley", set=STRAIGHT_RIVER | built)
    open_model(page, ss.model(site), tmp_path)
    x, y = site.bridges[0].at
    page.evaluate(f"viewer.look({{eye: [18, 3, {y}], target: [40, 3, {y}], fov: 40}})")
    page.get_by_role("button", name="walk").click()
    assert eye_of(page)[1] == pytest.approx(site.height_at(18, y) + 1.7, abs=0.05)
    page.evaluate("window.eyes = []; viewer.watchers.add(() => eyes.push(viewer.view.eye))")
    page.keyboard.down("Shift")
    page.keyboard.down("w")
    page.wait_for_function("eyes.length > 9 && eyes.at(-1)[0] == eyes.at(-9)[0]", polling=20)
    eyes = np.array(page.evaluate("eyes"))
    assert np.interp(x, eyes[:, 0], eyes[:, 1]) > site.water_at(x, y) + 2.7
    assert 48 < eyes[-1, 0] < 55
    page.keyboard.press("Escape")
    assert eye_of(page) == pytest.approx([18, 3, y])

    # From above the house, a walk starts outside it.
    page.evaluate("viewer.look({eye: [56, 80, 32.1], target: [56, 0, 32], fov: 40})")
    page.get_by_role("button", name="walk").click()
    assert site.buildings[0].footprint.distances(eye_of(page)[::2]) > 0


def test_in_a_frame_it_leaves_scrolling_to_the_page_until_it_is_clicked(page, tmp_path):
    ss.model("daisy").save(tmp_path / "daisy.html")
    outer = '<body style="height: 3000px"><iframe src="daisy.html" height="400"></iframe>'
    (tmp_path / "outer.html").write_text(outer)
    page.add_init_script("window.requestAnimationFrame = () => 0")
    page.goto((tmp_path / "outer.html").as_uri())
    inner = page.frames[1]
    eye = inner.evaluate("async () => (window.viewer = await seedscape).view.eye")
    page.mouse.move(100, 200)
    page.mouse.wheel(0, 50)
    page.wait_for_function("scrollY == 50", polling=20)
    assert inner.evaluate("viewer.view.eye") == eye
    page.mouse.click(100, 200)
    page.mouse.wheel(0, 50)
    inner.wait_for_function(f"viewer.view.eye[2] > {eye[2]} * 1.01", polling=20)
    assert page.evaluate("scrollY") == 50


def test_a_name_stays_text(page, tmp_path):
    name = '</title><script>throw 1</script> $scene "&'
    open_model(page, ss.model("daisy", name=name), tmp_path)
    assert page.title() == name


def test_a_still_is_taken_from_the_command_line(tmp_path):
    ran = command("model", "pine", "-o", "pine.png", cwd=tmp_path)
    assert (ran.returncode, ran.stderr) == (0, "")
    picture = pixels_of((tmp_path / "pine.png").read_bytes()).astype(int)
    assert picture.shape == (1024, 1024, 4)
    assert picture[400:600, 480:544, :3].mean() < picture[:100, :100, :3].mean() - 60


def test_a_missing_browser_is_explained(tmp_path):
    ran = command(
        "model", "oak", "-o", "a.png", cwd=tmp_path, SEEDSCAPE_BROWSER=str(tmp_path / "no")
    )
    assert ran.returncode == 2 and "playwright install chromium" in ran.stderr
    assert list(tmp_path.iterdir()) == []


def test_no_grass_hangs_in_the_sky_at_the_lands_edge(page, tmp_path):
    land = {"form": "canyon", "size": 220}
    bare = {"stands": [], "features": [], "life": {"on": False}}
    model = ss.model({"kind": "site", "seed": 1190000, "biome": "temperate", "land": land} | bare)
    open_model(page, model, tmp_path)
    top = float(model.site_model.site.height.max())
    for x, z in ((110, 0), (110, 220), (0, 110), (220, 110)):
        eye = [110 + (x - 110) * 0.85, top + 0.7, 110 + (z - 110) * 0.85]
        page.evaluate(f"viewer.look({{eye: {eye}, target: {[x, top + 0.7, z]}, fov: 30}})")
        skies = []
        for has_grass in ("true", "false"):
            page.evaluate(f"viewer.settings.life = {has_grass}")
            skies.append(frame(page, 0)[:126])
        assert np.abs(skies[0] - skies[1]).max() < 20
