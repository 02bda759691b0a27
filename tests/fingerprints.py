"""Hashes of decoded results, and measures of meshes.

Run it with --write after a change that is meant to alter them.
"""

import hashlib
import json
import sys
from itertools import product
from pathlib import Path

import numpy as np
from helpers import BEDS, PLANTS, pixels_of

import seedscape as ss
from seedscape.media.models.styles import STYLES

STORED = Path(__file__).with_name("fingerprints.json")
# Metres by which a mesh may differ between machines.
TOLERANCE = 0.001
# As fractions of the way through a surface's vertices.
SAMPLED_VERTICES = (0.13, 0.52, 0.89)


def digest(*arrays):
    content = b"".join(np.asarray(array, np.float64).tobytes() for array in arrays)
    return hashlib.sha256(content).hexdigest()[:12]


def measures(mesh):
    """For each surface: its mean distances from the axes' planes, and a few of its vertices.

    A hash of rounded positions would change whenever one lay at a rounding edge. None of these
    numbers can move further than some vertex has.
    """
    rows = []
    for surface in mesh.surfaces:
        positions = surface.positions.astype(np.float64)
        sampled = np.multiply(SAMPLED_VERTICES, len(positions))
        rows += [np.abs(positions).mean(0), *positions[sampled.astype(int)]]
    return (np.round(rows, 4) + 0.0).ravel().tolist()


def differences(found, stored):
    """The names of the fingerprints that disagree."""

    def agree(one, other):
        if isinstance(one, list) and isinstance(other, list) and len(one) == len(other):
            return np.abs(np.subtract(one, other)).max() <= TOLERANCE
        return one == other

    return [name for name in found | stored if not agree(found.get(name), stored.get(name))]


def as_text(found):
    lines = (f" {json.dumps(name)}: {json.dumps(value)}" for name, value in found.items())
    return "{\n" + ",\n".join(lines) + "\n}\n"


def fingerprints():
    found = {}
    for name in PLANTS:
        plant = ss.grow(name, seed=11)
        found[f"grown {name}"] = digest(*plant.limbs, *plant.clumps, *plant.blades, *plant.beads)
    for name in PLANTS + BEDS:
        found[f"sprite {name}"] = digest(pixels_of(ss.paint(name, seed=11).encode(".png")))
        meshes = [
            ss.model(name, seed=11, detail=detail).nodes[0].mesh for detail in ("high", "low")
        ]
        found[f"faces {name}"] = digest(
            *(part.triangles for mesh in meshes for part in mesh.surfaces)
        )
        found[f"positions {name}"] = [number for mesh in meshes for number in measures(mesh)]
    for name, style in product(("oak", "palm", "rose"), list(STYLES)[1:]):
        mesh = ss.model(name, seed=11, style=style).nodes[0].mesh
        found[f"positions {name} {style}"] = measures(mesh)
    site = ss.grow("valley", seed=11, set={"land.cells": 129})
    found["site"] = digest(
        site.height, np.nan_to_num(site.water), site.instances.layer("plants").at
    )
    for node in ss.model(site, detail="low").nodes:
        if node.name in ("ground", "water"):
            found[f"positions site {node.name}"] = measures(node.mesh)
    world = ss.grow("classic", seed=11)
    found["world"] = digest(world.height, world.tracks, [port.cell for port in world.ports])
    world = ss.grow("archipelago", seed=11, set={"land.cells": 128})
    found["survey"] = digest(world.biome, world.realm, [port.cell for port in world.ports])
    found["backdrop"] = digest(ss.paint(site, height=90).pixels)
    found["harbour"] = digest(ss.paint(ss.visit(world, world.ports[0].name), height=90).pixels)
    found["level"] = digest(ss.paint("farm", seed=11, view="top-down").pixels)
    return found


if __name__ == "__main__":
    text = as_text(fingerprints())
    STORED.write_text(text) if "--write" in sys.argv else print(text)
