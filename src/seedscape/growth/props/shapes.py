"""Reading the shapes that are tables of solids, in the TOML files beside this one."""

from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from typing import TypeVar

import msgspec

from seedscape.growth.assets.solids import Point, Role, Shape, Solid, both_sides, moved
from seedscape.recipes.fields import Record

Table = TypeVar("Table")


class SolidRow(Record, frozen=True):
    """A solid as a file gives it. Lengths are metres, with Y up and the front toward +X."""

    shape: Shape
    colour: str  # "#rrggbb", or a name that the file or the recipe gives a colour
    wide: float
    tall: float = 0.0  # 0 is the same as `wide`
    start: Point = (0.0, 0.0, 0.0)
    end: Point = (0.0, 0.0, 0.0)
    centre: Point | None = None  # in place of the ends, for a sphere or a cube
    taper: float = 1.0
    wag: float = 0.0
    role: Role = "plain"
    mirrored: bool = False  # it has a twin across Z = 0


def read_shapes(name: str, table: type[Table]) -> Table:
    return msgspec.toml.decode(Path(__file__).with_name(name).read_bytes(), type=table)


def solids_of(rows: Iterable[SolidRow], colours: Mapping[str, str]) -> Iterator[Solid]:
    for row in rows:
        colour = row.colour if row.colour.startswith("#") else colours[row.colour]
        sizes = row.wide, row.tall or row.wide, row.taper
        solid = Solid(row.shape, colour, row.start, row.end, *sizes, row.wag, row.role)
        if row.centre:
            about_origin = solid._replace(start=(-row.wide / 2, 0, 0), end=(row.wide / 2, 0, 0))
            (solid,) = moved([about_origin], row.centre)
        yield from both_sides(solid) if row.mirrored else [solid]
