"""Hashes of decoded results. Run it with --write after a change that is meant to alter them."""

import hashlib
import json
import sys
from pathlib import Path

import numpy as np
from helpers import BEDS, PLANTS, pixels_of

import seedscape as ss

STORED = Path(__file__).with_name("fingerprints.json")


def digest(*arrays):
    content = b"".join(np.asarray(array, np.float64).tobytes() for array in arrays)
    return hashlib.sha256(content).hexdigest()[:12]


def fingerprints():
    found = {}
    for name in PLANTS:
        plant = ss.grow(name, seed=11)
        found[f"grown {name}"] = digest(*plant.limbs, *plant.clumps, *plant.blades, *plant.beads)
    for name in PLANTS + BEDS:
        found[f"sprite {name}"] = digest(pixels_of(ss.paint(name, seed=11).encode(".png")))
        meshes = (
            ss.model(name, seed=11, detail=detail).nodes[0].mesh for detail in ("high", "low")
        )
        found[f"faces {name}"] = digest(
            *(part.triangles for mesh in meshes for part in mesh.surfaces)
        )
    site = ss.grow("valley", seed=11, set={"land.cells": 129})
    found["site"] = digest(site.height, np.nan_to_num(site.water), site.planting.at)
    world = ss.grow("classic", seed=11)
    found["world"] = digest(world.height, world.tracks, [port.cell for port in world.ports])
    world = ss.grow("archipelago", seed=11, set={"land.cells": 128})
    found["survey"] = digest(world.biome, world.realm, [port.cell for port in world.ports])
    found["backdrop"] = digest(ss.paint(site, height=90).pixels)
    found["harbour"] = digest(ss.paint(ss.visit(world, world.ports[0].name), height=90).pixels)
    return found


if __name__ == "__main__":
    text = json.dumps(fingerprints(), indent=1) + "\n"
    STORED.write_text(text) if "--write" in sys.argv else print(text)
