"""What grown sites and worlds have in common: saving themselves as data and as heights."""

import json
from collections.abc import Sequence
from copy import copy
from pathlib import Path
from typing import Any, Self

import numpy as np

from seedscape.basics.arrays import Floats
from seedscape.formats.heightmaps import heightmap_files
from seedscape.options import GrowOptions
from seedscape.outputs.result import Result


class Data(Result):
    VERB = "grow"
    height: Floats
    cell: float
    recipe: Any
    options: GrowOptions = GrowOptions()

    def arrays(self) -> dict[str, Any]:
        raise NotImplementedError

    def records(self) -> dict[str, Any]:
        raise NotImplementedError

    def masks(self) -> dict[str, Floats]:
        """Shares, 0..1, on the grid of the heights."""
        raise NotImplementedError

    def inputs(self) -> list[Path]:
        heightmap = self.recipe.land.heightmap
        return heightmap_files(Path(heightmap)) if heightmap else []

    def recipes(self) -> Sequence[Any]:
        return [self.recipe]

    def with_options(self, options: GrowOptions) -> Self:
        """The same land, set to save its heights in another way."""
        other = copy(self)
        vars(other)["options"] = options
        return other


def json_bytes(records: object) -> bytes:
    return json.dumps(
        records, ensure_ascii=False, allow_nan=False, default=np.ndarray.tolist
    ).encode()
