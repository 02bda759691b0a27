import pytest
from studio_user import new_user
from studios import running_studio, thrifty_chromium


@pytest.fixture(scope="module")
def browser():
    with thrifty_chromium() as started:
        yield started


@pytest.fixture(scope="session")
def studio():
    with running_studio() as running:
        yield running


@pytest.fixture
def page(browser, studio):
    with new_user(browser, studio, permissions=["clipboard-read", "clipboard-write"]) as fresh:
        yield fresh
