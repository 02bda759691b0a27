"""Work is never lost."""

import json

import numpy as np
from PIL import Image
from studio_user import (
    BARE_SITE,
    SMALL_WORLD,
    dropped,
    enter,
    held,
    hills,
    land_columns,
    message,
    new_user,
    on_land,
    opened,
    reloaded,
    remarks,
    saved,
    sprite_colours,
    type_in,
    value_of,
    wood_and_its_parts,
)
from studios import open_tab, press, settled

import seedscape as ss
from seedscape.recipes.loading import to_table

FULL_STORAGE = """
const put = IDBObjectStore.prototype.put;
IDBObjectStore.prototype.put = function (...words) {
  if (window.isFull) throw new DOMException("", "QuotaExceededError");
  return put.apply(this, words);
};"""
NO_STORAGE = """
for (const name of ["localStorage", "indexedDB"]) {
  Object.defineProperty(window, name, { get() { throw new DOMException("", "SecurityError") } });
}"""
FIRST_STORE = """async ([items, files]) => {
  for (const key in items) localStorage.setItem(`seedscape-${key}`, JSON.stringify(items[key]));
  const cache = await caches.open("seedscape-files");
  for (const name in files) {
    await cache.put(`files/${name}`, new Response(new Uint8Array(files[name])));
  }
  indexedDB.deleteDatabase("seedscape");
}"""


def test_a_refusal_takes_back_only_its_own_edit(page, tmp_path):
    opened(page, tmp_path / "isles.toml", SMALL_WORLD)
    with held(page, "check"):
        enter(page, "worlds.ports.factions", 40)
        enter(page, "worlds.towns", 3)
        enter(page, "worlds.ports.factions", 4)
    assert "factions is 40" in message(page)

    def both():
        return value_of(page, "worlds.ports.factions"), value_of(page, "worlds.towns")

    assert both() == ("4", "3")
    press(page, "Undo")
    assert both() == ("7", "3")
    press(page, "Redo")
    assert both() == ("4", "3")
    # This Undo was meant for the 50, and must not take the 4.
    with held(page, "check"):
        enter(page, "worlds.ports.factions", 50)
        page.keyboard.press("Control+z")
    assert both() == ("4", "3")


def test_selected_text_is_typed_over_though_a_refusal_has_replaced_it(page):
    type_in(page, "plants.height", 1)
    with held(page, "check"):
        enter(page, "plants.height", 999)
        page.keyboard.press("Control+a")
    assert value_of(page, "plants.height") == "1"
    page.keyboard.type("2")
    page.keyboard.press("Enter")
    assert value_of(settled(page), "plants.height") == "2"


def test_redo_outlasts_a_reload_and_a_refusal(page):
    for height in range(11, 16):
        enter(page, "plants.height", height)
    for _ in range(3):
        page.keyboard.press("Control+z")
    type_in(reloaded(settled(page)), "plants.height", -4)
    heights = [value_of(press(page, "Redo"), "plants.height") for _ in range(3)]
    assert heights == ["13", "14", "15"]
    assert page.get_by_role("button", name="Redo").is_disabled()


def test_a_broken_palette_spares_its_namesake(page, tmp_path):
    opened(page, tmp_path / "mine.hex", "102030\nf0e0d0\n")
    assert "no palette" in message(opened(page, tmp_path / "mine.hex", "not colours"))
    assert sprite_colours(type_in(page, "plants.seed", 5)) == 2
    assert sprite_colours(reloaded(page)) == 2


def test_edits_made_while_the_server_works_are_kept(page, tmp_path):
    press(opened(page, tmp_path / "plain.toml", BARE_SITE), "Lake")
    with held(page, "paint"):
        with page.expect_request("**/paint"):
            page.get_by_text("Paint this view").click()
        with page.expect_response("**/check"):
            page.mouse.click(*on_land(page, 140, 140))
    press(press(page, "Close"), "Hedge")
    with held(page, "probe"):
        for east in (20, 40, 60):
            page.mouse.click(*on_land(page, east, 40))
        page.keyboard.press("Enter")
    site = saved(page, tmp_path)
    assert len(site.lakes) == 1 and site.viewpoint.at != site.viewpoint.toward
    assert [len(hedge.points) for hedge in site.hedges] == [3]


def test_two_tabs_keep_each_other_s_edits(browser, studio):
    # The first tab is deaf to the second, as one that the browser has put to sleep.
    deaf = "BroadcastChannel.prototype.postMessage = () => {}"
    with new_user(browser, studio, deaf) as first:
        second = type_in(open_tab(first.context, studio.address), "plants.height", 17)
        second.get_by_label("Hour").select_option("dusk")
        first.get_by_label("Pixel style").select_option("crisp")
        type_in(settled(first), "plants.seed", 9)
        for page in (first, reloaded(second)):
            assert (value_of(page, "plants.height"), value_of(page, "plants.seed")) == ("17", "9")
        looks = [second.get_by_label(name).input_value() for name in ("Hour", "Pixel style")]
        assert looks == ["dusk", "crisp"]


def test_a_second_visit_finds_the_edits_of_the_first(page, tmp_path):
    opened(page, tmp_path / "isles.toml", SMALL_WORLD).get_by_label("Find").select_option(index=2)
    # Its 3D view is slow to draw, and beside the point.
    page.route("**/jobs/model", lambda route: route.fulfill(json={"refusal": "Not drawn."}))
    type_in(press(page, "Visit"), "sites.ground.dryness", 0.77)
    opened(page, tmp_path / "plain.toml", BARE_SITE)
    assert "Undo brings them back" in message(page)
    press(press(page, "Worlds"), "Visit")
    assert value_of(page, "sites.ground.dryness") == "0.77" and "as you left it" in message(page)


def test_a_saved_site_waits_for_its_heightmap(page, tmp_path):
    Image.fromarray(np.arange(900, dtype=np.uint16).reshape(30, 30)).save(tmp_path / "hills.png")
    recipe = (
        'kind = "site"\nseed = 44\nlife.on = false\nland = { heightmap = "Hills.png", size = 90 }'
    )
    assert "Drop Hills.png" in remarks(opened(page, tmp_path / "farm.toml", recipe))
    dropped(reloaded(page), tmp_path / "hills.png")
    assert remarks(page) == "" and land_columns(page) == 30
    assert page.get_by_label("Palette").inner_text() == "Choose a file"
    site = saved(page, tmp_path)
    assert (site.seed, site.land.size) == (44, 90)


def test_recipes_that_another_names_are_opened_only_as_its_parts(page, tmp_path):
    wood, *parts = wood_and_its_parts(tmp_path)
    assert "plain.toml" in message(dropped(page, wood))
    assert message(dropped(page, wood, *parts)) == ""
    assert saved(page, tmp_path) == ss.load(wood)
    assert saved(press(page, "Designs"), tmp_path) == ss.load("oak")


def test_a_heightmap_too_small_for_a_river_says_so_and_can_be_undone(page, tmp_path):
    hills(tmp_path / "a.npy", 30, 30)
    rivers = "rivers = [{ points = [[20, 5], [20, 95]] }, { points = [[70, 2], [70, 20]] }]"
    recipe = (
        f'kind = "site"\nlife.on = false\nland = {{ heightmap = "a.npy", size = 100 }}\n{rivers}'
    )
    (tmp_path / "farm.toml").write_text(recipe)
    type_in(dropped(page, tmp_path / "farm.toml", tmp_path / "a.npy"), "sites.seed", 2)
    dropped(page, hills(tmp_path / "a.npy", 90, 30))
    assert "rivers (1)" in remarks(page) and len(saved(page, tmp_path).rivers) == 1
    assert land_columns(press(page, "Undo")) == 30 and len(saved(page, tmp_path).rivers) == 2
    assert "removed" not in remarks(page) and land_columns(press(page, "Redo")) == 90


def test_what_the_first_release_stored_is_taken_over(page, tmp_path):
    def step(name, **fields):
        return {"name": name, "recipe": to_table(ss.load("daisy")) | fields}

    site = {"kind": "site", "life": {"on": False}, "land": {"heightmap": "a.npy", "size": 50}}
    items = {
        "plants": [step("mine", seed=seed) for seed in (5, 6, 7)],
        "sites": [{"name": "farm", "recipe": site}],
        "look": {"palette": "two.hex", "hour": "dusk"},
    }
    files = {"a.npy": hills(tmp_path / "a.npy", 31).read_bytes(), "two.hex": b"102030\nf0e0d0\n"}
    page.evaluate(FIRST_STORE, [items, {name: list(each) for name, each in files.items()}])
    reloaded(reloaded(page))
    assert sprite_colours(page) == 2 and page.get_by_label("Hour").input_value() == "dusk"
    assert [value_of(press(page, name), "plants.seed") for name in ("Undo", "Undo")] == ["6", "5"]
    assert page.get_by_role("button", name="Undo").is_disabled()
    assert land_columns(press(page, "Sites")) == 31
    assert json.loads(page.evaluate("JSON.stringify(localStorage)")).get("seedscape-plants") is None


def test_full_storage_is_told_and_made_good(browser, studio):
    with new_user(browser, studio, FULL_STORAGE) as page:
        page.evaluate("window.isFull = true")
        type_in(type_in(page, "plants.seed", 2), "plants.seed", 3)
        assert "storage is full" in remarks(page)
        assert value_of(press(page, "Undo"), "plants.seed") == "2"
        page.evaluate("window.isFull = false")
        assert remarks(type_in(page, "plants.height", 9)) == ""
        assert press(reloaded(page), "History").locator(".steps li").count() == 4

        press(press(page, "Clear history…"), "Delete all but the present step, for good")
        assert press(reloaded(page), "History").locator(".steps li").count() == 1
        assert (value_of(page, "plants.seed"), value_of(page, "plants.height")) == ("2", "9")


def test_with_no_storage_it_says_so_and_works(browser, studio, tmp_path):
    with new_user(browser, studio, NO_STORAGE) as page:
        assert "cannot be used" in remarks(page)
        opened(type_in(page, "plants.seed", 2), tmp_path / "two.hex", "102030\nf0e0d0\n")
        assert sprite_colours(press(page, "Undo")) == 2
        assert saved(press(page, "Redo"), tmp_path).seed == 2
