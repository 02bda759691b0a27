from contextlib import ExitStack
from unittest.mock import patch

import pytest
from studio_user import new_user
from studios import running_studio

from seedscape.outputs import stills

THRIFTY_FLAGS = (
    # Drawing a page through an emulated graphics card is slow. WebGL still has one.
    "--disable-gpu-compositing",
    "--disable-gpu-rasterization",
    "--disable-accelerated-2d-canvas",
    # Each new window would load the pages of an address bar that nobody sees.
    "--disable-features=WebUIOmniboxPopup,WebUIOmniboxAimPopup,InitialWebUI,WebUIReloadButton",
)


@pytest.fixture(scope="module")
def browser():
    with ExitStack() as stack:
        with patch.object(stills, "BROWSER_FLAGS", (*stills.BROWSER_FLAGS, *THRIFTY_FLAGS)):
            started = stack.enter_context(stills.chromium())
        yield started


@pytest.fixture(scope="session")
def studio():
    with running_studio() as running:
        yield running


@pytest.fixture
def page(browser, studio):
    with new_user(browser, studio, permissions=["clipboard-read", "clipboard-write"]) as fresh:
        yield fresh
