"""One grown thing, as every medium reads it: a plant, stone, animal, boat, building or bridge.

Media draw an asset's parts and ask its traits. They never ask what kind of thing it is, so a new
kind needs no change to them.
"""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, fields
from functools import cached_property
from hashlib import blake2s
from typing import Any, Literal

import numpy as np

from seedscape.basics.arrays import bounds
from seedscape.basics.chance import Seed
from seedscape.growth.assets.panels import NO_PANELS, Panels
from seedscape.growth.assets.parts import (
    NO_BEADS,
    NO_BLADES,
    NO_CLUMPS,
    NO_LIMBS,
    Beads,
    Blades,
    Clumps,
    Limbs,
)
from seedscape.growth.assets.shells import NO_SHELLS, Shells
from seedscape.growth.assets.solids import Solid
from seedscape.growth.assets.tessellation import SolidMesh, tessellate
from seedscape.recipes.tree import BarkKind, Mark

# What is in, on or over the water follows its level. What is in the shallows stands on the bed.
StandsOn = Literal["ground", "shallows", "water"]
Gait = Literal["still", "idle", "swim", "hover"]
TALLEST_HERB = 1.3  # metres, of those that are not reeds


@dataclass(frozen=True, kw_only=True, eq=False, repr=False)
class Asset:
    """In metres, with Y up and its foot at the origin. Assets that draw alike are equal."""

    name: str  # as users know it: "oak", "stone-round", "cottage"
    layer: str  # its list in a site's data, and its layer on the plan: "plants", "stones"
    height: float
    width: float
    seed: Seed = 0  # for what a medium adds by chance, such as brush marks
    # Tells apart the assets of a site that have one name.
    number: int | None = field(default=None, compare=False)
    # What a site's data says of each instance, beside its place.
    record: Mapping[str, Any] = field(default_factory=dict, compare=False)

    # Its parts.
    solids: tuple[Solid, ...] = ()
    panels: Panels = NO_PANELS
    limbs: Limbs = NO_LIMBS
    clumps: Clumps = NO_CLUMPS
    blades: Blades = NO_BLADES
    beads: Beads = NO_BEADS
    shells: Shells = NO_SHELLS

    # How it stands and moves.
    stands_on: StandsOn = "ground"
    ground_spread: float = 0.0  # the width of ground that it rises from or lies over, in heights
    sway: float = 0.0  # how far the wind moves its top, as a fraction of its height
    gait: Gait = "still"
    roam: float = 0.0  # the radius of the circle that it moves round
    # A structure is built to fit one place, footings and all, and can be walked on. It has one
    # instance, which is neither turned nor scaled.
    is_structure: bool = False
    blocks: bool = False  # it stands in a walker's way
    is_rock: bool = False  # a current foams round it
    snow: float = 0.0  # how much lies on what faces up, 0..1
    close_up_only: bool = False  # it is under water, or too fine to read from afar

    # The look of its panels, limbs, clumps and blades.
    palette: tuple[str, ...] = ()
    tint: tuple[float, float] = (0.0, 0.0)  # this sibling's own nudge, already part of each leaf's
    is_woody: bool = False  # its limbs are stiff, and have bark
    has_fronds: bool = False  # each limb but the trunk is the rib of one great leaf
    mark: Mark = "lozenge"
    bark: BarkKind = "smooth"
    density: float = 1.0
    silver: float = 0.0
    flare: float = 0.0
    petal_openness: float = 0.0  # of its most open ring of petals, in degrees
    winter_twigs: int = 0  # how many of the last limbs are fine growth that leaves would hide

    @property
    def unique_name(self) -> str:
        """Within its site or bed."""
        return self.name if self.number is None else f"{self.name}-{self.number}"

    @property
    def floats(self) -> bool:
        return self.stands_on == "water"

    @property
    def moves(self) -> bool:
        return self.gait != "still"

    @property
    def is_bare(self) -> bool:
        """Wood without leaves."""
        return self.is_woody and not (len(self.clumps.centre) or len(self.blades[0]))

    @property
    def is_reed(self) -> bool:
        """A tall, slender herb, which belongs by the water."""
        is_herb = len(self.blades.rank) > 0 and not (self.is_woody or self.floats)
        return is_herb and self.height > max(TALLEST_HERB, self.width)

    @property
    def has_panels(self) -> bool:
        return len(self.panels.paint) > 0

    @property
    def has_built_parts(self) -> bool:
        """Solids or panels."""
        return bool(self.solids) or self.has_panels

    @property
    def has_plant_parts(self) -> bool:
        """Anything but solids and panels."""
        tables = self.limbs, self.clumps, self.blades, self.beads, self.shells
        return any(len(table[0]) for table in tables)

    @cached_property
    def solid_meshes(self) -> tuple[SolidMesh, ...]:
        return tuple(map(tessellate, self.solids))

    @cached_property
    def digest(self) -> str:
        """A hash of all that decides how it is drawn."""
        hashed = blake2s(digest_size=8)
        for each in fields(Asset):
            value = getattr(self, each.name)
            if isinstance(value, Panels | Limbs | Clumps | Blades | Beads | Shells):
                hashed.update(b"".join(column.tobytes() for column in value))
            elif each.compare:
                hashed.update(repr(value).encode())
        return hashed.hexdigest()

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Asset) and self.digest == other.digest

    def __hash__(self) -> int:
        return hash(self.digest)

    def __repr__(self) -> str:
        return f"<{self.unique_name}, {self.height:.3g} m tall and {self.width:.3g} m wide>"


def solid_asset(
    name: str, layer: str, solids: Iterable[Solid], panels: Panels = NO_PANELS, **traits: Any
) -> Asset:
    """An asset of solids and panels, measured roughly, by their corners, ends and girths."""
    solids = tuple(solids)
    ends = np.array([(solid.start, solid.end) for solid in solids]).reshape(-1, 2, 3)
    is_upright = np.ptp(ends[..., ::2], axis=1).max(1) == 0
    radii = np.array([(solid.wide, solid.tall) for solid in solids]).reshape(-1, 2) / 2
    tops = ends[..., 1].max(1) + np.where(is_upright, 0, radii[:, 1])
    low, high = bounds(np.vstack([ends.reshape(-1, 3), panels.corners.reshape(-1, 3)]))
    height = tops.max(initial=high[1])
    width = (radii[:, 0] * 2).max(initial=(high - low)[::2].max())
    size: dict[str, Any] = {"height": float(height), "width": float(width)}
    return Asset(name=name, layer=layer, solids=solids, panels=panels, **size | traits)
