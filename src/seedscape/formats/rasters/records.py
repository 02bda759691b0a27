"""What every reader of heights takes and gives."""

from pathlib import Path
from typing import NamedTuple

from seedscape.basics.arrays import Floats
from seedscape.basics.errors import SeedscapeError
from seedscape.basics.notices import notify

MOST_SIDE, MOST_CELLS = 32_768, 8193 * 8193
METRES_PER_FOOT = 0.3048

Spacing = tuple[float, float]  # metres to a cell, east and south


class Hints(NamedTuple):
    """The recipe's answers to what a file may leave open. Each is a field of `land`."""

    encoding: str = "auto"
    byte_order: str = "auto"
    cell_unit: str = "auto"
    height_unit: str = "auto"


class Heightmap(NamedTuple):
    values: Floats  # (rows, columns), north first; NaN where the file has no data
    in_metres: bool
    step: float = 0.0  # between the values of an 8-bit file, which show as terraces
    spacing: Spacing | None = None
    unit: float | None = None  # metres to each of `values`, where the file says
    is_tile: bool = False  # of a web map


class Source(NamedTuple):
    path: Path
    content: bytes
    hints: Hints
    raw_columns: int
    most_side: int

    def check_shape(self, shape: tuple[int, ...]) -> None:
        """Called before any heights are decoded."""
        sides = " x ".join(map(str, shape[::-1]))
        if len(shape) != 2 or min(shape) < 2:
            raise SeedscapeError(f"it is {sides}, but a heightmap is a grid of at least 2 x 2.")
        if max(shape) > MOST_SIDE or shape[0] * shape[1] > MOST_CELLS:
            raise SeedscapeError(
                f"it is {sides}, which is too large: a heightmap may have {MOST_CELLS:,} cells,"
                f" and {MOST_SIDE:,} each way."
            )
        if max(shape) > self.most_side:
            raise SeedscapeError(
                f"it is {sides}, and the limit is {self.most_side:,} cells each way."
                " Set land.cells to shrink it."
            )

    def notify(self, message: str) -> None:
        notify(f"{self.path.name}: {message}")


def side_file(path: Path, *names: str) -> Path | None:
    """The first file beside `path` with one of these names, in any letter case."""
    try:
        folder = sorted(path.parent.iterdir())
    except (OSError, ValueError):
        return None
    for name in names:
        found = [each for each in folder if each.name.lower() == name.lower() and each.is_file()]
        if found:
            return next((each for each in found if each.stem == path.stem), found[0])
    return None


def projection_file(path: Path) -> Path | None:
    return side_file(path, f"{path.stem}.prj")


def world_file(path: Path) -> Path | None:
    return side_file(path, f"{path.stem}.tfw", f"{path.name}w")


def mask_file(path: Path) -> Path | None:
    return side_file(path, f"{path.name}.msk")
