"""What grown sites and worlds have in common: saving themselves as data and as heights."""

import io
import json
from pathlib import Path
from typing import Any, Self

import numpy as np

from seedscape.basics.arrays import Floats
from seedscape.basics.colour import to_bytes
from seedscape.basics.errors import SeedscapeError, choose
from seedscape.formats.heightmaps import note_path, quantised
from seedscape.formats.images import to_png
from seedscape.growth.land.grids import resized
from seedscape.outputs.result import Result

# The square sizes that each engine's terrain takes. Terrain3D takes any size.
ENGINE_SIDES = {
    "unity": tuple(2**power + 1 for power in range(5, 13)),
    "unreal": (127, 253, 505, 1009, 2017, 4033),
    "terrain3d": (),
}
HEIGHT_SUFFIXES = (".r16", ".raw", ".png")


class Data(Result):
    VERB = "grow"
    height: Floats
    cell: float
    recipe: Any
    _engine: str = "terrain3d"
    _with_masks: bool = False

    def arrays(self) -> dict[str, Any]:
        raise NotImplementedError

    def records(self) -> dict[str, Any]:
        raise NotImplementedError

    def masks(self) -> dict[str, Floats]:
        """Shares, 0..1, on the grid of the heights."""
        raise NotImplementedError

    def inputs(self) -> list[Path]:
        heightmap = Path(self.recipe.land.heightmap)
        return [heightmap, note_path(heightmap)] if self.recipe.land.heightmap else []

    def for_engine(self, engine: str | None = None, masks: bool = False) -> Self:
        """The same land, set to save its heights as an engine wants them, with or without masks."""
        fitted = object.__new__(type(self))
        engine = choose("engine", engine or self._engine, ENGINE_SIDES)
        vars(fitted).update(vars(self), _engine=engine, _with_masks=masks)
        return fitted

    def encode(self, suffix: str) -> bytes:
        if suffix in HEIGHT_SUFFIXES:
            steps, _ = self._heights()
            return to_png(steps) if suffix == ".png" else steps.tobytes()
        if suffix == ".json":
            return json_bytes(self.records())
        if suffix != ".npz":
            raise SeedscapeError(f"Only a world can be saved as {suffix}.")
        file = io.BytesIO()
        np.savez_compressed(file, **self.arrays())
        return file.getvalue()

    def files(self, path: Path) -> dict[Path, bytes]:
        """Heights come with the note that says how to read them, and any masks."""
        files = super().files(path)
        if path.suffix.lower() in HEIGHT_SUFFIXES:
            files[note_path(path)] = json.dumps(self._heights()[1], indent=1).encode()
            for name, mask in (self.masks() if self._with_masks else {}).items():
                # A picture's top row is north in every engine.
                files[path.with_name(f"{path.stem}-{name}.png")] = to_png(
                    to_bytes(self._fitted(mask)[0])
                )
        return files

    def _fitted(self, grid: Floats) -> tuple[Floats, float]:
        """Squared by carrying its edges on, stretched to the next size allowed; and its cell."""
        sides, longer = ENGINE_SIDES[self._engine], max(grid.shape)
        if not sides:
            return grid, self.cell
        side = next((each for each in sides if each >= longer * 0.97), sides[-1])
        square = np.pad(grid, [(0, longer - each) for each in grid.shape], "edge")
        return resized(square.astype(float), (side, side)), self.cell * (longer - 1) / (side - 1)

    def _heights(self) -> tuple[np.ndarray, dict[str, Any]]:
        steps, note = quantised(*self._fitted(self.height), south_first=self._engine == "unity")
        if self._engine == "unreal":  # Centimetres to a quad, and to 128 of its height steps.
            note["unreal_scale"] = [note["cell"] * 100] * 2 + [
                (note["highest"] - note["lowest"]) * 100 / 512
            ]
        return steps, note


def json_bytes(records: object) -> bytes:
    return json.dumps(
        records, ensure_ascii=False, allow_nan=False, default=np.ndarray.tolist
    ).encode()
