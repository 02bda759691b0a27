"""What the page is told at the start. Its menus and its export dialog are built from this.

All of it is read from the declarations of recipes, options and exporters, so a new field, style or
file format needs no edit in the studio.
"""

from typing import Any

from seedscape import api
from seedscape.formats import heightmaps
from seedscape.media.charts.options import ALL_PLAN_LAYERS
from seedscape.media.pixels.options import NOT_TOP_DOWN, ONLY_TOP_DOWN
from seedscape.options import (
    EXTRA_MAP_LAYERS,
    LANDS,
    MAP_LAYERS,
    PLAN_LAYERS,
    SPECIMENS,
    Declared,
)
from seedscape.outputs.model import SCENE_STILL_SIZE, STILL_SIZE
from seedscape.recipes.catalogue import preset_summary, preset_table
from seedscape.recipes.origins import RECIPE_SUFFIXES
from seedscape.studio.exports import PIXELS_PER_CENTIMETRE
from seedscape.studio.products import EXPORT_KINDS, page_options, products_for

# Files that say more of the heightmap whose name they share, as its note does.
SIDE_SUFFIXES = (".prj", ".tfw", ".tifw", ".tiffw", ".msk", ".aux.xml")
CROPS = ("wheat", "maize", "pumpkin", "sunflower", "lavender")


def page_facts() -> dict[str, Any]:
    presets = api.presets()
    cultures = [name for name, kind in presets.items() if kind == "culture"]
    prefixes = tuple(f"{name}-" for name in cultures)
    return {
        "schema": api.schema()["$defs"],
        "presets": [
            {"name": name, "kind": kind, "group": _group(name), "summary": preset_summary(name)}
            # Plain buildings come before each culture's own.
            for name, kind in sorted(presets.items(), key=lambda each: each[0].startswith(prefixes))
            if kind != "culture"  # It has no picture of its own.
        ],
        "cultures": cultures,
        "kinds": {"plants": SPECIMENS, "sites": ["site"], "worlds": ["world"]},
        "options": {
            verb: {name: _described(each) for name, each in page_options(verb).items()}
            for verb in EXPORT_KINDS
        },
        "products": {kind: products_for(kind) for kind in (*SPECIMENS, *LANDS)},
        "onlyTopDown": ONLY_TOP_DOWN,
        "notTopDown": list(NOT_TOP_DOWN),
        "planLayers": ALL_PLAN_LAYERS,
        "usualPlanLayers": PLAN_LAYERS,
        "layers": (*MAP_LAYERS, *EXTRA_MAP_LAYERS),
        "usualLayers": MAP_LAYERS,
        "recipeSuffixes": RECIPE_SUFFIXES,
        "heightmapSuffixes": list(heightmaps.READERS),
        "sideSuffixes": SIDE_SUFFIXES,
        "pixelsPerCentimetre": PIXELS_PER_CENTIMETRE,
        "stillSizes": {"scene": SCENE_STILL_SIZE, "other": STILL_SIZE},
        "fileMegabytes": heightmaps.MEGABYTES,
    }


def _described(each: Declared) -> dict[str, Any]:
    least, most = each.option.limits
    # A default outside the limits, such as a height of 0, stands for one that the verb works out.
    is_worked_out = each.type is int and not least <= each.default <= most
    return {
        "help": each.option.help,
        "choices": each.choices or each.option.only,
        "default": None if is_worked_out else each.default,
    }


def _group(preset: str) -> str:
    """Its heading in the gallery."""
    if preset in CROPS:
        return "crops"
    table = preset_table(preset)
    return "ships" if table.get("form") == "ship" else f"{table['kind']}s"
