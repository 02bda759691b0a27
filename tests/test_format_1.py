"""Files and codes as the first release saved them. They are never to be saved again."""

import tomllib

import pytest
from helpers import ROOT
from layouts import SAMPLES, layout, recorded

import seedscape as ss
from seedscape.recipes.loading import to_table


def holds(whole, part):
    """A later release may add fields, but must keep every value that was saved."""
    if isinstance(part, dict):
        return all(holds(whole[key], value) for key, value in part.items())
    if isinstance(part, list):
        return len(whole) == len(part) and all(map(holds, whole, part))
    return whole == part


@pytest.mark.parametrize("kind", ["tree", "flower", "bed", "site", "world"])
def test_a_saved_recipe_and_its_code_open_whole(kind):
    path = ROOT / f"tests/format-1/{kind}.toml"
    saved, recipe = tomllib.loads(path.read_text(encoding="utf-8")), ss.load(path)
    assert saved.pop("format") == 1 and holds(to_table(recipe), saved)
    assert ss.load(path.with_suffix(".code").read_text(encoding="utf-8")) == recipe


@pytest.mark.filterwarnings("ignore::seedscape.SeedscapeWarning")
@pytest.mark.parametrize("sample", SAMPLES)
def test_a_saved_recipe_keeps_its_layout(sample):
    assert layout(sample) == recorded()[sample]
