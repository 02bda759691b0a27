"""The table of 3D styles. To add one, name it in `options.ModelStyle` and give it a row here."""

from collections.abc import Callable
from typing import NamedTuple

from seedscape.formats.scene import Material, Surface
from seedscape.media.models import inking
from seedscape.media.models.crowns import CardCrown, SolidCrown
from seedscape.media.models.geometry import faceted
from seedscape.options import ModelStyle

PLAIN = Material("solid", "solid")
PETALS = Material("petals", "petals", both_sides=True)


class Shading(NamedTuple):
    """What is done to each part of a plant once it is meshed, and the materials that it gets."""

    # Takes a surface, the width of any outline in metres, and the vertices of each of its blades
    # (0 for a solid). Gives the surfaces to draw.
    apply: Callable[[Surface, float, int], list[Surface]]
    solid_material: Material = PLAIN
    blade_material: Material = PETALS
    # Beads go with the blades, which saves a draw call.
    bead_material: Material = PETALS
    # How many triangles `apply` makes of each one.
    solid_cost: int = 1
    blade_cost: int = 1
    # Takes a surface of panels, four vertices to each, and the width of any outline.
    apply_to_panels: Callable[[Surface, float], list[Surface]] = lambda surface, _: [surface]


SMOOTH = Shading(lambda surface, *_: [surface])
FLAT = Shading(
    lambda surface, *_: [faceted(surface)], apply_to_panels=lambda surface, _: [faceted(surface)]
)
INKED = Shading(
    inking.inked,
    inking.SOLID,
    inking.BLADE,
    inking.SOLID,
    solid_cost=2,
    blade_cost=3,
    apply_to_panels=inking.inked_panels,
)


class MeshStyle(NamedTuple):
    crown: CardCrown | SolidCrown  # cards also bring a bark texture
    shading: Shading = SMOOTH
    # The finest rows of wood.TUBE_LEVELS and blades.GRID_LEVELS that it may use.
    finest_tubes: int = 0
    finest_blades: int = 0
    most_bead_faces: int = 80
    finest_shells: int = 0  # of shells.STRIDES
    most_leaflets: int | None = None  # of a palm: with fewer, each is broader
    has_finishes: bool = False  # Panels show their tiles, planks and stones.


STYLES: dict[ModelStyle, MeshStyle] = {
    "painterly": MeshStyle(CardCrown(sprigs=False), has_finishes=True),
    "low-poly": MeshStyle(
        SolidCrown(clumps_per_mass=3.0, most_faces=32, lumpiness=0.091),
        FLAT,
        finest_tubes=4,
        finest_blades=3,
        most_bead_faces=20,
        finest_shells=3,
        most_leaflets=420,
    ),
    "clay": MeshStyle(
        SolidCrown(clumps_per_mass=3.2, most_faces=320, lumpiness=0.0525), most_leaflets=420
    ),
    "leafy": MeshStyle(CardCrown(sprigs=True), has_finishes=True),
    "inked": MeshStyle(
        SolidCrown(clumps_per_mass=2.7, most_faces=320, lumpiness=0.0385), INKED, most_leaflets=420
    ),
}
