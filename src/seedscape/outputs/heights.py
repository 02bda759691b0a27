"""Heights as an engine's terrain takes them, with their note and masks."""

import json
from pathlib import Path
from typing import Any

import numpy as np

from seedscape.basics.arrays import Floats
from seedscape.basics.colour import to_bytes
from seedscape.formats.heightmaps import note_path, quantised
from seedscape.formats.images import to_png
from seedscape.formats.signatures import signed_png
from seedscape.growth.land.grids import resized
from seedscape.options import Engine
from seedscape.outputs.data import Data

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


def height_files(land: Data[Any], path: Path) -> dict[Path, bytes]:
    engine = land.options.engine
    steps, note = quantised(*_fitted(land.height, land.cell, engine), south_first=engine == "unity")
    if engine == "unreal":
        quad, relief = note["cell"] * CENTIMETRES, (note["highest"] - note["lowest"]) * CENTIMETRES
        note["unreal_scale"] = [quad, quad, relief / UNREAL_SPAN]
    files = {
        path: to_png(steps) if path.suffix.lower() == ".png" else steps.tobytes(),
        note_path(path): json.dumps(note, indent=1).encode(),
    }
    for name, mask in (land.masks() if land.options.masks else {}).items():
        # A picture's top row is north in every engine.
        png = to_png(to_bytes(_fitted(mask, land.cell, engine)[0]))
        files[path.with_name(f"{path.stem}-{name}.png")] = signed_png(png, f"mask of {name}")
    return files


def _fitted(grid: Floats, cell: float, engine: Engine) -> tuple[Floats, float]:
    """Squared by carrying its edges on, stretched to the next size allowed; and its cell."""
    sides, longer = ENGINE_SIDES[engine], max(grid.shape)
    if not sides:
        return grid, cell
    side = next((each for each in sides if each >= longer * LEAST_SHRINK), sides[-1])
    square = np.pad(grid, [(0, longer - each) for each in grid.shape], "edge")
    return resized(square.astype(float), (side, side)), cell * (longer - 1) / (side - 1)
