"""Pictures of 3D scenes, taken by the viewer itself in headless Chromium."""

import base64
import os
import shutil
import threading
from collections.abc import Iterator
from concurrent.futures import Future
from contextlib import contextmanager
from functools import cache
from queue import SimpleQueue
from typing import TYPE_CHECKING, Any

from seedscape.basics.errors import SeedscapeError, choose, whole_number
from seedscape.outputs.viewer import SceneData, as_json, viewer_page

if TYPE_CHECKING:
    from playwright.sync_api import Browser

BROWSER_SETTING = "SEEDSCAPE_BROWSER"
BROWSER_NAMES = ("chromium", "chromium-browser", "google-chrome", "chrome", "msedge")
# Software WebGL needs no graphics card, and draws alike everywhere.
BROWSER_FLAGS = ("--use-angle=swiftshader", "--enable-unsafe-swiftshader", "--disable-quic")
LARGEST_STILL = 4096
TAKE_STILL = """async ([scene, width, height, view]) => {
    const viewer = await window.seedscape;
    if (scene) await viewer.show(JSON.parse(scene));
    viewer.settings.quality = "rich";
    viewer.look(viewer.views[view]);
    return viewer.still(width, height, 0);
}"""

Requests = SimpleQueue[tuple[list[Any], Future[str]]]


@contextmanager
def chromium() -> Iterator["Browser"]:
    """The browser named in the setting, else one on PATH, else Playwright's own."""
    try:
        from playwright.sync_api import Error, sync_playwright
    except ImportError:
        raise SeedscapeError(
            "A .png of a model needs Playwright and Chromium:"
            " run `pip install playwright`, then `playwright install chromium`."
        ) from None
    found = os.environ.get(BROWSER_SETTING) or next(
        filter(None, map(shutil.which, BROWSER_NAMES)), None
    )
    with sync_playwright() as playwright:
        try:
            browser = playwright.chromium.launch(executable_path=found, args=BROWSER_FLAGS)
        except Error as error:
            raise SeedscapeError(
                f"Chromium did not start ({error.message.splitlines()[0]}). Install it, or run"
                f" `playwright install chromium`, or set {BROWSER_SETTING} to its path."
            ) from None
        try:
            yield browser
        except Error as error:
            raise SeedscapeError(f"Chromium failed: {error.message}") from error


def take_still(scene: SceneData, width: int, height: int, view: str) -> bytes:
    size = [whole_number("A still's side", side, 16, LARGEST_STILL) for side in (width, height)]
    picture: Future[str] = Future()
    _photographer().put(([scene, *size, choose("view", view, scene["views"])], picture))
    return base64.b64decode(picture.result().partition(",")[2])


@cache
def _photographer() -> Requests:
    """One thread keeps the browser open between stills, and clear of a notebook's event loop."""
    requests: Requests = SimpleQueue()
    threading.Thread(target=_serve, args=(requests,), daemon=True).start()
    return requests


def _serve(requests: Requests) -> None:
    while True:
        arguments, picture = requests.get()
        try:
            with chromium() as browser:
                page = browser.new_page()
                page.set_content(viewer_page("", None))
                shown = None
                while True:
                    scene, *rest = arguments
                    text, shown = None if scene is shown else as_json(scene), scene
                    picture.set_result(page.evaluate(TAKE_STILL, [text, *rest]))
                    arguments, picture = requests.get()
        except Exception as error:  # The caller raises it; the next still gets a new browser.
            picture.set_exception(error)
