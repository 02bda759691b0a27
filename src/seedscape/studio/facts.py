"""What the page is told at the start. Its menus and its export dialog are built from this.

All of it is read from the declarations of recipes, options and exporters, so a new field, style or
file format needs no edit in the studio.
"""

from collections.abc import Collection
from typing import Any

from seedscape import api
from seedscape.formats import heightmaps
from seedscape.options import (
    EXTRA_MAP_LAYERS,
    KINDS_OF,
    LANDS,
    MAP_LAYERS,
    OPTIONS_OF,
    SPECIMENS,
    Declared,
    declared,
)
from seedscape.outputs.exporters import EXPORTERS, carriers
from seedscape.outputs.model import STILL_SIZE
from seedscape.recipes.catalogue import preset_summary
from seedscape.recipes.origins import RECIPE_SUFFIXES

# Files that say more of the heightmap whose name they share, as its note does.
SIDE_SUFFIXES = (".prj", ".tfw", ".tifw", ".tiffw", ".msk", ".aux.xml")


def page_facts() -> dict[str, Any]:
    return {
        "schema": api.schema()["$defs"],
        "presets": [
            {"name": name, "kind": kind, "summary": preset_summary(name)}
            for name, kind in api.presets().items()
            if kind != "culture"  # It has no picture of its own.
        ],
        "cultures": [name for name, kind in api.presets().items() if kind == "culture"],
        "kinds": {"plants": SPECIMENS, "sites": ["site"], "worlds": ["world"]},
        "options": {
            verb: {name: _described(each) for name, each in page_options(verb).items()}
            for verb in KINDS_OF
        },
        "exports": {
            kind: {verb: _formats(kind, verb) for verb in KINDS_OF if kind in KINDS_OF[verb]}
            for kind in (*SPECIMENS, *LANDS)
        },
        "layers": (*MAP_LAYERS, *EXTRA_MAP_LAYERS),
        "usualLayers": MAP_LAYERS,
        "recipeSuffixes": RECIPE_SUFFIXES,
        "heightmapSuffixes": list(heightmaps.READERS),
        "sideSuffixes": SIDE_SUFFIXES,
        "stillSize": STILL_SIZE,
        "fileMegabytes": heightmaps.MEGABYTES,
    }


def page_options(verb: str) -> dict[str, Declared]:
    """The options that the page may set. None names a file, since that could be any on the disk."""
    options = declared(OPTIONS_OF[verb])
    return {name: each for name, each in options.items() if each.option.metavar != "FILE"}


def _described(each: Declared) -> dict[str, Any]:
    least, most = each.option.limits
    # A default outside the limits, such as a height of 0, stands for one that the verb works out.
    is_worked_out = each.type is int and not least <= each.default <= most
    return {
        "help": each.option.help,
        "choices": each.choices,
        "default": None if is_worked_out else each.default,
    }


def _formats(kind: str, verb: str) -> dict[str, list[str]]:
    """For each format that this kind of recipe can be saved in, the options that have an effect."""
    names = [name for name, each in page_options(verb).items() if _allows(each.option.kinds, kind)]
    return {
        suffix: [name for name in names if _allows(carriers(verb, name), suffix)]
        for suffix, exporter in EXPORTERS[verb].items()
        if _allows(exporter.kinds, kind)
    }


def _allows(allowed: Collection[str], word: str) -> bool:
    """An empty list allows all."""
    return not allowed or word in allowed
