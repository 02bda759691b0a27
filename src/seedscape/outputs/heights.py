"""Heights as an engine's terrain takes them, with their note, masks and records."""

import json
from pathlib import Path
from typing import Any

import numpy as np

from seedscape.basics.arrays import Floats
from seedscape.basics.colour import to_bytes
from seedscape.basics.errors import SeedscapeError
from seedscape.formats.heightmaps import note_path, quantised
from seedscape.formats.images import to_png
from seedscape.formats.signatures import signed_png
from seedscape.growth.land.grids import resized
from seedscape.options import Engine
from seedscape.outputs.data import Data, json_bytes
from seedscape.outputs.exporters import Files
from seedscape.recipes.parsing import holds_recipe

# The square sizes that each engine's terrain takes. Terrain3D takes any size.
ENGINE_SIDES: dict[Engine, tuple[int, ...]] = {
    "unity": tuple(2**power + 1 for power in range(5, 13)),
    "unreal": (127, 253, 505, 1009, 2017, 4033),
    "terrain3d": (),
}
# A grid is shrunk to a size this near its own, rather than nearly doubled.
LEAST_SHRINK = 0.97
# Unreal's heights span this many of its units at a scale of 1, and its unit is the centimetre.
UNREAL_SPAN, CENTIMETRES = 512, 100


def height_files(land: Data[Any], path: Path) -> Files:
    engine, is_png = land.options.engine, path.suffix.lower() == ".png"
    # Unity's Z runs north, and it reads the first row into Z = 0.
    south_first = engine == "unity"
    steps, note = quantised(*_fitted(land.height, land.cell, engine), south_first)
    files = {
        path: to_png(steps) if is_png else steps.tobytes(),
        note_path(path): json.dumps(note | _settings(note, engine), indent=1).encode(),
    }
    for name, mask in (land.masks() if land.options.masks else {}).items():
        pixels = to_bytes(_fitted(mask, land.cell, engine)[0])
        png = to_png(pixels[::-1] if south_first else pixels)
        files[path.with_name(f"{path.stem}-{name}.png")] = signed_png(png, f"mask of {name}")
    if engine == "unreal" and not is_png:
        sidecar = path.with_suffix(".json")
        if holds_recipe(sidecar):
            raise SeedscapeError(
                f"Unreal would take the recipe {sidecar} for a description of {path.name}."
                " Give the heights another name."
            )
        files |= record_files(land, sidecar)
    return files


def record_files(land: Data[Any], path: Path) -> Files:
    """For Unreal the records also describe the raw heights, since it reads a.json for a.raw."""
    records = land.records()
    if land.options.engine == "unreal":
        side = _side(land.height, "unreal")
        records = {"width": side, "height": side, "bpp": 16} | records
    return {path: json_bytes(records)}


def _settings(note: dict[str, Any], engine: Engine) -> dict[str, list[float]]:
    """What is typed into the engine, in its own axes and units, to lay the land under our .glb."""
    (width, length), lowest = note["size"], note["lowest"]
    relief = note["highest"] - lowest
    if engine == "unity":
        return {
            "unity_size": [width, relief, length],
            "unity_position": [0, lowest, 0],
            "unity_model_position": [0, 0, length],
        }
    if engine == "unreal":
        scale = note["cell"], note["cell"], relief / UNREAL_SPAN
        middle = width / 2, length / 2, lowest + relief / 2
        return {
            "unreal_scale": [each * CENTIMETRES for each in scale],
            "unreal_location": [each * CENTIMETRES for each in middle],
        }
    return {}


def _side(grid: Floats, engine: Engine) -> int:
    sides = ENGINE_SIDES[engine]
    return next((each for each in sides if each >= max(grid.shape) * LEAST_SHRINK), sides[-1])


def _fitted(grid: Floats, cell: float, engine: Engine) -> tuple[Floats, float]:
    """Squared by carrying its edges on, stretched to the next size allowed; and its cell."""
    if not ENGINE_SIDES[engine]:
        return grid, cell
    side, longer = _side(grid, engine), max(grid.shape)
    square = np.pad(grid, [(0, longer - each) for each in grid.shape], "edge")
    return resized(square.astype(float), (side, side)), cell * (longer - 1) / (side - 1)
