"""A grown site or world as a result: it answers for what was grown, and saves it as data."""

import io
import json
from collections.abc import Collection, Sequence
from pathlib import Path
from typing import Any, Generic, TypeVar

import numpy as np

from seedscape.basics.arrays import Floats
from seedscape.options import ChartOptions, GrowOptions
from seedscape.outputs.exporters import Files
from seedscape.outputs.result import Result

Grown = TypeVar("Grown")


class Data(Result, Generic[Grown]):
    """Attributes that are only declared, here and in the subclasses, are read from `grown`."""

    VERB = "grow"

    recipe: Any
    height: Floats  # metres, by row and column
    water: Floats  # the height of its surface; NaN where the ground is dry
    cell: float  # metres

    def __init__(self, grown: Grown, options: GrowOptions) -> None:
        self.grown, self.options = grown, options

    def __getattr__(self, name: str) -> Any:
        if name == "grown" or name.startswith("_"):  # Unpickling asks before there is one.
            raise AttributeError(name)
        return getattr(self.grown, name)

    def __dir__(self) -> list[str]:
        return sorted({*super().__dir__(), *dir(self.grown)})

    def arrays(self) -> dict[str, Any]:
        """What the `.npz` holds."""
        raise NotImplementedError

    def records(self) -> dict[str, Any]:
        """What the `.json` holds."""
        raise NotImplementedError

    def masks(self) -> dict[str, Floats]:
        """Fractions, 0 to 1, on the grid of the heights."""
        raise NotImplementedError

    def recipes(self) -> Sequence[Any]:
        return [self.recipe]

    def _is_lost(self, option: str, suffixes: Collection[str]) -> bool:
        if option == "engine" and self.options.engine == "unreal" and ".json" in suffixes:
            return False
        return super()._is_lost(option, suffixes)

    def _repr_png_(self) -> bytes:
        from seedscape.outputs.chart import Chart

        return Chart(self.grown, ChartOptions())._repr_png_()  # type: ignore[arg-type]


def array_files(land: Data[Any], path: Path) -> Files:
    np.savez_compressed(file := io.BytesIO(), **land.arrays())
    return {path: file.getvalue()}


def json_bytes(records: object) -> bytes:
    return json.dumps(
        records, ensure_ascii=False, allow_nan=False, default=np.ndarray.tolist
    ).encode()
