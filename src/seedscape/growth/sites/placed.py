"""What one kind of thing adds to a site, and what the kinds after it must keep clear of."""

from dataclasses import dataclass, field
from typing import Protocol, Self

import numpy as np

from seedscape.basics.arrays import Floats
from seedscape.growth.assets.instances import NO_INSTANCES, InstanceTable
from seedscape.growth.sites.footprints import Footprint
from seedscape.recipes.site import CropField, PlacedPlant


def circles(places: Floats, radius: float) -> Floats:
    """Clearings of one size."""
    return np.column_stack([places, np.full(len(places), radius)])


class Structure(Protocol):
    """Something built, such as a bridge."""

    @property
    def footprint(self) -> Footprint: ...


@dataclass(frozen=True)
class Placed:
    instances: InstanceTable = NO_INSTANCES
    # Circles, as rows of x, y and radius, that nothing scattered or in a grove may enter.
    clearings: Floats = field(default_factory=lambda: np.zeros((0, 3)))
    # Not even what the recipe puts at a given place may stand in these.
    structures: tuple[Structure, ...] = ()
    height: Floats | None = None  # the whole ground, if it was cut or filled
    # These are planted along with the recipe's own.
    plants: tuple[PlacedPlant, ...] = ()
    fields: tuple[CropField, ...] = ()

    @property
    def footprints(self) -> list[Footprint]:
        return [structure.footprint for structure in self.structures]

    def __add__(self, other: Self) -> "Placed":
        return Placed(
            self.instances + other.instances,
            np.vstack([self.clearings, other.clearings]),
            self.structures + other.structures,
            self.height if other.height is None else other.height,
            self.plants + other.plants,
            self.fields + other.fields,
        )
