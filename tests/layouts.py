"""The layout that each format 1 sample grows, part by part, as digests.

People build games on these, so only a fault's fix may move one: see DEVELOPERS.md. After such a
fix, `python tests/layouts.py SAMPLE PART...` records those parts anew, and no others.
"""

import hashlib
import json
import sys
from pathlib import Path

import numpy as np

import seedscape as ss

FOLDER = Path(__file__).with_name("format-1")
RECORDED = FOLDER / "layouts.json"
SAMPLES = json.loads((FOLDER / "codes.json").read_text()) | {
    path.stem: path for path in sorted(FOLDER.glob("*.toml"))
}


def digest(*values):
    """Of plain data, with numbers to the nearest thousandth."""

    def plain(value):
        if isinstance(value, dict):
            return {key: plain(each) for key, each in value.items()}
        if isinstance(value, list | tuple):
            return [plain(each) for each in value]
        if isinstance(value, str):
            return value
        return (np.round(np.asarray(value, float), 3) + 0.0).tolist()

    return hashlib.sha256(json.dumps(plain(values)).encode()).hexdigest()[:12]


def columns(records, *keys):
    return digest([[record[key] for key in keys] for record in records])


def plant_layout(plant):
    return {
        "skeleton": digest(plant.limbs.points, plant.limbs.radii, plant.limbs.parent),
        "leaves": digest(plant.clumps.centre, plant.clumps.radius, plant.blades.spine),
        "fruit": digest(plant.beads.centre),
    }


def bed_layout(bed):
    plants = bed.instances
    return {
        "plants": digest(plants.at, plants.turn, plants.scale, plants.asset),
        "skeletons": digest([plant.limbs.points for plant in plants.assets]),
    }


def site_layout(site):
    records = json.loads(site.encode(".json"))
    return {
        "heights": digest(site.height, site.cell),
        "water": digest(site.water),
        "rivers": digest(records["rivers"], records["lakes"], records["waterfalls"]),
        "bridges": digest(records["bridges"]),
        "buildings": columns(records["buildings"], "form", "at", "facing"),
        "building levels": columns(records["buildings"], "level"),
        "plants": columns(records["plants"], "design", "seed", "at", "turn", "scale"),
        "plant levels": columns(records["plants"], "level"),
        "animals": digest(records["animals"]),
        "stones": columns(records["stones"], "at", "turn", "scale"),
        "stone levels": columns(records["stones"], "level"),
    }


def world_layout(world):
    records = json.loads(world.encode(".json"))
    return {
        "heights": digest(world.height, world.cell),
        "coasts": digest(world.sea),
        "rivers": columns(records["rivers"], "cells"),
        "ports": columns(records["ports"], "cell", "faction", "wave"),
        "people and goods": columns(records["ports"], "population", "goods"),
        "towns": columns(records["towns"], "cell", "faction"),
        # In full, so that a change shows which names it touched.
        "names": " ".join([world.name, *(each.name for each in world.factions)]),
        "port names": " ".join(port.name for port in world.ports),
        "town names": " ".join(town.name for town in world.towns),
    }


def layout(sample):
    grown = ss.grow(SAMPLES[sample])
    by_kind = {"bed": bed_layout, "site": site_layout, "world": world_layout}
    return by_kind.get(grown.recipe.kind, plant_layout)(grown)


def recorded():
    return json.loads(RECORDED.read_text(encoding="utf-8"))


if __name__ == "__main__":
    sample, *parts = sys.argv[1:]
    layouts, grown = recorded(), layout(sample)
    layouts[sample] = layouts.get(sample, grown) | {part: grown[part] for part in parts}
    RECORDED.write_text(json.dumps(layouts, indent=1, ensure_ascii=False) + "\n", encoding="utf-8")
