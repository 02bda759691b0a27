"""What a user of the studio does and sees, for its browser tests."""

from contextlib import contextmanager

import numpy as np
from helpers import pixels_of
from studios import open_tab, settled

import seedscape as ss

BARE_SITE = 'kind = "site"\nlife.on = false\nland = { form = "plain", cells = 97, size = 200 }\n'
SMALL_WORLD = 'base = "archipelago"\nland.cells = 96\nports.first_wave = 4\n'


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


def plan_width(page):
    return page.locator(".plan canvas").first.evaluate("canvas => canvas.width")


def plan_of(page):
    return pixels_of(page.locator(".plan canvas").first.evaluate("canvas => canvas.toDataURL()"))


def on_plan(page, east, south):
    box = page.locator(".plan").bounding_box()
    return box["x"] + box["width"] * east, box["y"] + box["height"] * south


def drag(page, start, end):
    page.mouse.move(*on_plan(page, *start))
    page.mouse.down()
    page.mouse.move(*on_plan(page, *end), steps=12)
    page.mouse.up()
