"""What a user of the studio does and sees, for its browser tests."""

from contextlib import contextmanager

import numpy as np
import pytest
from helpers import pixels_of
from studios import open_tab, press, settled

import seedscape as ss

BARE_SITE = 'kind = "site"\nlife.on = false\nland = { form = "plain", cells = 97, size = 200 }\n'
SMALL_WORLD = 'base = "archipelago"\nland.cells = 96\nports.first_wave = 4\n'
# The page's new seeds are 101, 102 and so on, so that a reroll grows the same thing in every run.
COUNTED_SEEDS = "let seeds = 100; crypto.getRandomValues = (numbers) => numbers.fill(++seeds);"


@contextmanager
def new_user(browser, studio, script="", width=1000, height=640, **options):
    """A page with an empty store. `script` runs before the page's own, at each load."""
    size = {"width": width, "height": height}
    context = browser.new_context(viewport=size, reduced_motion="reduce", **options)
    try:
        # Presets' pictures are slow to paint, and these tests look at none.
        context.route("**/jobs/thumbnail", lambda route: route.fulfill(json={"content": ""}))
        # Software WebGL takes seconds over a first frame, and these tests read none.
        context.add_init_script(f"window.requestAnimationFrame = () => 0; {script}")
        context.add_init_script(COUNTED_SEEDS)
        page = open_tab(context, studio.address)
        yield page
        # A request to a stopped server is logged as an error.
        faults = [each for each in page.faults if "net::ERR" not in each]
        assert not faults, faults
    finally:
        context.close()


def downloaded(page, button, path):
    with page.expect_download() as download:
        button.click()
    download.value.save_as(path)
    return path


def product(page, title):
    """The export dialog's options for it. The dialog is opened if need be."""
    if not page.locator("dialog").count():
        press(page, "Export")
    return press(page, title).locator(".order")


def exported(page, path):
    return downloaded(page, page.get_by_role("button", name="Download"), path)


def saved(page, tmp_path):
    return ss.load(downloaded(page, page.get_by_role("button", name="Save"), tmp_path / "now.toml"))


def opened(page, path, text):
    path.write_text(text)
    return dropped(page, path)


def dropped(page, *paths):
    page.set_input_files("input[type=file]", paths)
    return settled(page)


def hills(path, columns, rows=24):
    """A heightmap that is told from others by its width."""
    y, x = np.indices((rows, columns))
    path.parent.mkdir(exist_ok=True)
    np.save(path, 20 + np.sin(x / 5) * 3 + y / 4)
    return path


def wood_and_its_parts(folder):
    """A recipe, then the files that it names as its base, biome and design."""
    texts = {
        "wood.toml": 'base = "plain.toml"\nbiome = "dry.toml"\n'
        'plants = [{ design = "elm.toml", at = [9, 9] }]',
        "plain.toml": BARE_SITE,
        "dry.toml": "ground.dryness = 0.9\nstands = []\nlife.on = false",
        "elm.toml": 'base = "oak"\nheight = 23',
    }
    for name, text in texts.items():
        (folder / name).write_text(text)
    return [folder / name for name in texts]


def field(page, name):
    """With the sections round it open."""
    found = page.locator(f'[id="{name}"]')
    found.evaluate("at => { while ((at = at.parentElement.closest('details'))) at.open = true }")
    return found


def value_of(page, name):
    return page.locator(f'[id="{name}"]').input_value()


def enter(page, name, text):
    field(page, name).fill(str(text))
    page.keyboard.press("Enter")


def type_in(page, name, text):
    enter(page, name, text)
    return settled(page)


def message(page):
    return page.locator("#notice").text_content()


def remarks(page):
    return page.locator(".remarks").text_content()


def reloaded(page):
    page.reload()
    return settled(page)


def reopened(page, studio):
    """At the address of a server that has been started again."""
    with page.expect_response("**/start"):
        page.goto(studio.address)
    return settled(page)


@contextmanager
def held(page, job):
    """Within it, the server seems to be slow at this job."""
    routes, pattern = [], f"**/jobs/{job}"
    is_held = True
    page.route(pattern, lambda route: routes.append(route) if is_held else route.continue_())
    yield
    is_held = False
    for route in routes:
        route.continue_()
    settled(page)


def in_viewer(page, code, argument=None):
    """`code` is an expression of `viewer` and `argument`."""
    script = f"async argument => {{ const viewer = await seedscape; return {code} }}"
    return page.evaluate(script, argument)


def land_columns(page):
    return in_viewer(page, "viewer.stage.terrain.columns")


def is_wet(page, x, y):
    depth = (
        "viewer.stage.terrain.surfaceAt(...argument) - viewer.stage.terrain.groundAt(...argument)"
    )
    return in_viewer(page, depth, [x, y]) > 0.05


SPOT_OF_PLACE = """async ([x, y]) => {
    const viewer = await seedscape, { terrain } = viewer.stage, { width, depth } = terrain;
    const sheet = document.querySelector(".board .sheet")?.getBoundingClientRect();
    if (sheet) return [sheet.x + sheet.width * x / width, sheet.y + sheet.height * y / depth];
    const target = [width / 2, 0, depth / 2], eye = [width / 2, width * 1.6, depth * 1.3];
    viewer.look({ eye, target, fov: 40 });
    const seen = viewer.camera.position.clone().set(x, terrain.surfaceAt(x, y), y);
    const box = viewer.canvas.getBoundingClientRect();
    seen.project(viewer.aimed());
    return [box.x + box.width * (1 + seen.x) / 2, box.y + box.height * (1 - seen.y) / 2];
}"""


def on_land(page, x, y):
    """Where a place is on the screen. The 3D view is first set to show all the land."""
    return tuple(page.evaluate(SPOT_OF_PLACE, [x, y]))


def tap(page, *places):
    for place in places:
        page.mouse.click(*on_land(page, *place))
    return settled(page)


def drag(page, *places, button="left"):
    start, *spots = (on_land(page, *place) for place in places)
    page.mouse.move(*start)
    page.mouse.down(button=button)
    for spot in spots:
        page.mouse.move(*spot, steps=12 // len(spots))
    page.mouse.up(button=button)
    return page


def near(*places):
    """To a pixel or two."""
    return pytest.approx(np.array(places), abs=2)


def eye_of(page):
    return np.array(in_viewer(page, "viewer.view.eye"))


def touch(page, *frames):
    """Real touch events. Each frame has the spot of every finger that is down."""
    screen, down = page.context.new_cdp_session(page), 0
    for spots in (*frames, ()):
        kind = "touchStart" if len(spots) > down else "touchMove" if spots else "touchEnd"
        fingers = [{"x": x, "y": y, "id": index} for index, (x, y) in enumerate(spots)]
        screen.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": fingers})
        down = len(spots)
    return page


def swipe(start, end, steps=6):
    """Frames of one finger."""
    return [[tuple(spot)] for spot in np.linspace(start, end, steps).tolist()]


def sprite_colours(page):
    sprite = pixels_of(page.locator(".sprite img").get_attribute("src"))
    return len(np.unique(sprite[sprite[..., 3] > 0], axis=0))
