"""Where things stand: a few assets, and a table with one row for each instance of them."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from enum import IntEnum
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from seedscape.basics.arrays import Flags, Floats, Integers, rotated_y
from seedscape.growth.assets.asset import Asset

COLUMNS = ("asset", "at", "turn", "scale", "origin")


class Origin(IntEnum):
    """How an instance came to stand where it does, and so how much it would be missed."""

    SINGLE = 0  # asked for by itself
    GROUP = 1  # one of a grove, bed or hedge
    SCATTERED = 2  # asked for by density: stands, stones and animals
    BANK = 3  # scattered along the water, as part of its life


@dataclass(frozen=True, eq=False)
class InstanceTable:
    assets: tuple[Asset, ...]
    asset: Integers  # an index into `assets`
    at: Floats  # (instances, 3): the foot, in metres, with Y up and the map's y along Z
    turn: Floats  # degrees about Y, anticlockwise from above
    scale: Floats
    origin: Integers  # an Origin

    @classmethod
    def one_of_each(cls, assets: Sequence[Asset], at: Sequence[Sequence[float]]) -> Self:
        """Each asset once, at its place, as it is."""
        count = len(assets)
        return cls(
            assets=tuple(assets),
            asset=np.arange(count),
            at=np.array(at, float).reshape(count, 3),
            turn=np.zeros(count),
            scale=np.ones(count),
            origin=np.full(count, Origin.SINGLE),
        )

    def __len__(self) -> int:
        return len(self.asset)

    def __add__(self, other: Self) -> Self:
        """Its own assets and rows, and then the other's."""
        renumbered = replace(other, asset=other.asset + len(self.assets))
        columns: dict[str, Any] = {
            name: np.concatenate([getattr(self, name), getattr(renumbered, name)])
            for name in COLUMNS
        }
        return replace(self, assets=self.assets + other.assets, **columns)

    def __repr__(self) -> str:
        return f"<{len(self):,} instances of {len(self.assets):,} assets>"

    def per_instance(self, trait: Callable[[Asset], Any]) -> NDArray[Any]:
        """A trait of each row's asset."""
        if not self.assets:  # Flags can stand for numbers, and numbers cannot for flags.
            return np.zeros(0, bool)
        return np.array([trait(asset) for asset in self.assets])[self.asset]

    def rows(self, which: Flags | Integers) -> Self:
        """Only these rows, over the same assets."""
        return replace(self, **{name: getattr(self, name)[which] for name in COLUMNS})

    def select(self, is_wanted: Callable[[Asset], object]) -> Self:
        """Only these assets, and their rows."""
        wanted = np.array([bool(is_wanted(asset)) for asset in self.assets], bool)
        assets = tuple(self.assets[index] for index in np.flatnonzero(wanted))
        kept = self.rows(wanted[self.asset])
        return replace(kept, assets=assets, asset=(wanted.cumsum() - 1)[kept.asset])

    def layer(self, name: str) -> Self:
        """Only the assets of one layer, such as "plants", and their rows."""
        return self.select(lambda asset: asset.layer == name)

    def by_asset(self) -> Iterator[tuple[Asset, Self]]:
        """Each asset that has instances, with their rows."""
        for index in np.unique(self.asset).tolist():
            yield self.assets[index], self.rows(np.flatnonzero(self.asset == index))

    def transform(self, points: Floats) -> Floats:
        """An asset's (..., 3) points as each row sets them down: (instances, ..., 3)."""
        each = (slice(None), *[None] * (points.ndim - 1))
        return rotated_y(points, self.turn[each]) * self.scale[each][..., None] + self.at[each]


NO_INSTANCES = InstanceTable.one_of_each((), ())
