"""Changes each option in turn, for each kind of recipe and each format.

The files must change, or something must be said.
"""

import inspect
from pathlib import Path
from typing import get_type_hints

import pytest
from click.testing import CliRunner

import seedscape as ss
from seedscape.cli.main import app
from seedscape.options import OPTIONS_OF, declared
from seedscape.outputs.exporters import EXPORTERS

SITE = {"land.cells": 49, "stands": [], "life.growth": [], "groves": [], "beds": [], "hedges": []}
RECIPES = {
    "tree": ("dogwood", {}),
    "flower": ("daisy", {}),
    "bed": ("flower-bed", {"length": 1.0, "width": 0.8}),
    "site": ("valley", SITE | {"plants": [{"design": "daisy", "at": [60, 60]}]}),
    "world": ("classic", {"land.cells": 48, "ports.first_wave": 2}),
}
KINDS_OF = {
    "model": ("tree", "flower", "bed", "site"),
    "paint": ("tree", "flower", "bed", "site"),
    "chart": ("site", "world"),
    "grow": ("site", "world"),
}
USUAL = {"paint": {"height": 40}}
VALUES = {
    "detail": "impostor",
    "height": 48,
    "width": 256,
    "tile": 32,
    "metres": 1,
    "frames": 2,
    "headings": 8,
    "band": 2,
    "crop": (4, 4, 30, 30),
    "lettering": 80,
    "hex_columns": 6,
    "title": "Gullhaven",
    "palette": ["#203020", "#80a060", "#f0f0d0"],
}


def other_value(name, each, kind):
    if name in ("show", "hide"):  # A plan shows all its layers, and a map only its usual ones.
        return {"show": "zones", "hide": "contours" if kind == "site" else "relief"}[name]
    if each.choices and name not in VALUES:
        return next(word for word in each.choices if word != each.default)
    return True if each.type is bool else VALUES[name]


def files_of(result, suffix):
    # These are slow, and only pictures of another format.
    pictures = {("model", ".png"): ".html", ("chart", ".png"): ".svg"}
    return result.files(Path("a" + pictures.get((result.VERB, suffix), suffix)))


@pytest.mark.parametrize(
    ("verb", "kind"), [(verb, kind) for verb, kinds in KINDS_OF.items() for kind in kinds]
)
def test_each_option_does_something_or_says_that_it_does_not(verb, kind):
    preset, settings = RECIPES[kind]
    with ss.notices():
        grown = ss.grow(preset, set=settings)
    make, usual = getattr(ss, verb), USUAL.get(verb, {})
    suffixes = [
        each for each in EXPORTERS[verb] if kind == "world" or each not in (".geojson", ".tmj")
    ]
    plain = make(grown, **usual)
    before = {suffix: files_of(plain, suffix) for suffix in suffixes}
    silent = []
    for name, each in declared(OPTIONS_OF[verb]).items():
        try:
            with ss.notices() as said:
                result = make(grown, **usual | {name: other_value(name, each, kind)})
        except ss.SeedscapeError as refusal:
            assert name in str(refusal) or "layer" in str(refusal)
            continue
        for suffix in suffixes:
            is_told = any(name in line for line in [*said, *result.unused_options({suffix})])
            if not is_told and files_of(result, suffix) == before[suffix]:
                silent.append((name, suffix))
    assert silent == []


@pytest.mark.parametrize("verb", OPTIONS_OF)
def test_python_and_the_command_line_take_the_declared_options_and_no_others(verb):
    general = {"source", "seed", "season", "set", "name", "heights"}
    keywords = inspect.signature(getattr(ss, verb)).parameters.keys() - general
    assert keywords == declared(OPTIONS_OF[verb]).keys()
    hints = get_type_hints(getattr(ss, verb))
    for name, option in declared(OPTIONS_OF[verb]).items():
        assert not option.choices or hints[name] in (option.type, option.type | None)
    page = CliRunner().invoke(app, [verb, "--help"]).output
    assert all(f"--{name.replace('_', '-')}" in page for name in keywords)


@pytest.mark.parametrize(
    ("verb", "source", "options"),
    [
        ("model", "oak", {"view": "nonsense"}),
        ("model", "valley", {"view": "nonsense"}),
        ("model", "oak", {"lods": "no"}),
        ("paint", "oak", {"palette": 5}),
        ("chart", "classic", {"show": "zones", "hide": "zones"}),
    ],
)
def test_nonsense_is_refused(verb, source, options):
    with pytest.raises(ss.SeedscapeError, match=next(iter(options))):
        getattr(ss, verb)(source, **options)


def test_detail_beside_lods_is_reported_for_a_glb_and_shown_in_the_viewer(tmp_path):
    model = ss.model("daisy", lods=True, detail="low")
    with pytest.warns(ss.SeedscapeWarning, match="detail is left out"):
        model.save(tmp_path / "a.glb")
    assert len(model.encode(".html")) < len(ss.model("daisy", lods=True).encode(".html"))
