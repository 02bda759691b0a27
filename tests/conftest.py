import importlib
import pkgutil
from pathlib import Path

import pytest
from hypothesis import HealthCheck, Phase, settings

import seedscape
from seedscape.outputs.stills import chromium

# Hypothesis draws numbers from the modules that are loaded. With all of them, its examples do not
# depend on which tests ran first.
for module in pkgutil.walk_packages(seedscape.__path__, "seedscape."):
    if not module.name.endswith("__main__"):
        importlib.import_module(module.name)

# So that a failure in these shows its values, as one in a test does.
pytest.register_assert_rewrite(
    *(path.stem for path in Path(__file__).parent.glob("*.py") if not path.match("*test*"))
)

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    phases=[Phase.generate],  # Shrinking a whole design takes minutes.
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


@pytest.fixture(scope="module")
def browser():
    with chromium() as started:
        yield started


@pytest.fixture
def page(browser):
    """A page that has no network, and fails its test if it logs an error."""
    context = browser.new_context(viewport={"width": 480, "height": 360}, offline=True)
    opened, errors = context.new_page(), []
    opened.on("pageerror", lambda error: errors.append(str(error)))
    opened.on("console", lambda line: errors.append(line.text) if line.type == "error" else None)
    opened.set_default_timeout(120_000)
    yield opened
    context.close()
    assert errors == []
