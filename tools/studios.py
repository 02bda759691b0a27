"""Starting a studio and a page on it, for the tests, the benchmark and the docs' pictures."""

import json
import subprocess
import sys
from contextlib import ExitStack, contextmanager
from http.client import HTTPConnection
from unittest.mock import patch
from urllib.parse import urlsplit

from seedscape.outputs import stills

THRIFTY_FLAGS = (
    # Drawing a page through an emulated graphics card is slow. WebGL still has one.
    "--disable-gpu-compositing",
    "--disable-gpu-rasterization",
    "--disable-accelerated-2d-canvas",
    # Each new window would load the pages of an address bar that nobody sees.
    "--disable-features=WebUIOmniboxPopup,WebUIOmniboxAimPopup,InitialWebUI,WebUIReloadButton",
)


class Running:
    def __init__(self, process):
        self.process, self.address = process, process.stdout.readline().strip()
        parts = urlsplit(self.address)
        self.port, self.token = parts.port, parts.fragment

    def post(self, path, body, **headers):
        connection = HTTPConnection("127.0.0.1", self.port)
        connection.request("POST", path, body, {"X-Token": self.token} | headers)
        with connection.getresponse() as response:
            reply = response.status, response.read()
        connection.close()
        return reply

    def ask(self, job, **request):
        return json.loads(self.post(f"/jobs/{job}", json.dumps(request))[1])

    def give(self, *paths):
        """The files as a request names them."""
        replies = [json.loads(self.post("/files", path.read_bytes())[1]) for path in paths]
        return {path.name: reply["digest"] for path, reply in zip(paths, replies, strict=True)}


@contextmanager
def running_studio(*words, port=0):
    command = [
        sys.executable,
        "-m",
        "seedscape",
        "studio",
        *map(str, words),
        "--no-open",
        f"--port={port}",
    ]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        try:
            yield Running(process)
        finally:
            process.terminate()


@contextmanager
def thrifty_chromium():
    with ExitStack() as stack:
        with patch.object(stills, "BROWSER_FLAGS", (*stills.BROWSER_FLAGS, *THRIFTY_FLAGS)):
            browser = stack.enter_context(stills.chromium())
        yield browser


def open_page(browser, address, width, height, **options):
    """With motion reduced, software WebGL draws only when something changes."""
    size = {"width": width, "height": height}
    context = browser.new_context(viewport=size, reduced_motion="reduce", **options)
    return open_tab(context, address)


def open_tab(context, address):
    page = context.new_page()
    page.set_default_timeout(90_000)
    page.faults = []
    page.on("pageerror", lambda error: page.faults.append(str(error)))
    page.on("console", lambda line: line.type == "error" and page.faults.append(line.text))
    page.goto(address)
    return settled(page)


def settled(page):
    page.wait_for_selector("body[aria-busy=false] .stage")
    return page


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()
    return settled(page)


def with_thumbnails(page):
    """Once every preset's card that is in sight has its picture."""
    page.wait_for_function(
        """() => [...document.querySelectorAll(".gallery .card img:not([src])")].every((img) => {
            const { x, y, width, height } = img.getBoundingClientRect();
            return document.elementFromPoint(x + width / 2, y + height / 2) !== img;
        })"""
    )
    return page
