"""A plant's parts as surfaces, in a style and within a budget of triangles.

The parts are meshed in turn. Each is allowed a fraction of what is left of the budget, in
proportion to its weight, so triangles that one does not spend go to those after it.
"""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from seedscape.basics.colour import linear
from seedscape.formats.scene import Material, Surface, merged_by_material
from seedscape.growth.assets.asset import Asset
from seedscape.media.models.bark import bark_texture
from seedscape.media.models.beads import mesh_beads
from seedscape.media.models.blades import mesh_blades
from seedscape.media.models.crowns import SolidCrown, marks_of, mesh_card_crown, mesh_solid_crown
from seedscape.media.models.leaves import LeafShape
from seedscape.media.models.shells import mesh_shells
from seedscape.media.models.snow import wintry, with_snow
from seedscape.media.models.strokes import atlas
from seedscape.media.models.styles import MeshStyle
from seedscape.media.models.wind import with_wind
from seedscape.media.models.wood import mesh_wood

# Each part's weight in the budget. Beside a crown, blades and beads matter less.
WOOD_WEIGHT, CROWN_WEIGHT = 2.1, 6.0
SHELLS_WEIGHT, SHELLS_WEIGHT_BESIDE_CROWN = 12.0, 0.7
BLADES_WEIGHT, BLADES_WEIGHT_BESIDE_CROWN = 7.0, 3.0
WEIGHT_PER_BEAD, LEAST_BEADS_WEIGHT = 1 / 22, 1.8
MOST_BEADS_WEIGHT, MOST_BEADS_WEIGHT_BESIDE_CROWN = 9.0, 2.2
# In a style that has outlines, their widths as fractions of the plant's size.
CROWN_OUTLINE, BLADE_OUTLINE, SOLID_OUTLINE = 0.0042, 0.00294, 0.00252
# glTF has no light that passes through leaves, so a path tracer draws a crown's depths black. A
# faint glow, of this fraction of the leaves' colour, stands in for it.
LEAF_GLOW = 0.06


class Finish(NamedTuple):
    """A style, with the materials that all the plants of one mesh have in common."""

    style: MeshStyle
    wood: Material
    foliage: Material
    marks: tuple[LeafShape, ...]  # the rows of the foliage's texture atlas


def finish_for(plants: Sequence[Asset], style: MeshStyle) -> Finish:
    wood = foliage = style.shading.solid_material
    if isinstance(style.crown, SolidCrown):
        return Finish(style, wood, foliage, ())
    if marks := tuple(sorted({mark for plant in plants for mark in marks_of(plant)})):
        foliage = Material("leaves", "leaves", atlas(marks), cut_out=True, glow=_glow(plants))
    if barks := {plant.bark for plant in plants if plant.is_woody and len(plant.limbs.parent)}:
        wood = Material("bark", "bark", bark_texture(min(barks)))
    return Finish(style, wood, foliage, marks)


def _glow(plants: Sequence[Asset]) -> tuple[float, ...]:
    leafy = next(plant for plant in plants if len(plant.clumps.paint))
    return _dimmed(leafy.palette[np.bincount(leafy.clumps.paint).argmax()])


@lru_cache(maxsize=256)
def _dimmed(colour: str) -> tuple[float, ...]:
    return tuple((linear(colour) * LEAF_GLOW).round(4).tolist())


def mesh_plant(plant: Asset, finish: Finish, budget: int) -> tuple[Surface, ...]:
    """At most three surfaces."""
    parts = _weighted_parts(plant)
    surfaces: list[Surface] = []
    for index, (mesh_part, weight) in enumerate(parts):
        weight_left = sum(each for _, each in parts[index:])
        made = mesh_part(plant, finish, int(budget * weight / weight_left))
        budget -= sum(len(surface.triangles) for surface in made)
        surfaces += made
    return merged_by_material(surfaces)


PartMesher = Callable[[Asset, Finish, int], list[Surface]]


def _weighted_parts(plant: Asset) -> list[tuple[PartMesher, float]]:
    has_crown = len(plant.clumps.limb) > 0
    parts: list[tuple[PartMesher, float]] = []
    if len(plant.shells.points):
        parts.append((_shells, SHELLS_WEIGHT_BESIDE_CROWN if has_crown else SHELLS_WEIGHT))
    if beads := len(plant.beads.rank):
        most = MOST_BEADS_WEIGHT_BESIDE_CROWN if has_crown else MOST_BEADS_WEIGHT
        parts.append((_beads, min(max(beads * WEIGHT_PER_BEAD, LEAST_BEADS_WEIGHT), most)))
    if len(plant.limbs.parent):
        parts.append((_wood, WOOD_WEIGHT))
    if len(plant.blades.rank):
        parts.append((_blades, BLADES_WEIGHT_BESIDE_CROWN if has_crown else BLADES_WEIGHT))
    if has_crown:
        parts.append((_crown, CROWN_WEIGHT))
    return parts


def _shells(plant: Asset, finish: Finish, budget: int) -> list[Surface]:
    style, shading = finish.style, finish.style.shading
    # Beside wood they go with the blades, to keep to three materials.
    material = shading.bead_material if len(plant.clumps.limb) else shading.solid_material
    shells = mesh_shells(plant, material, budget // shading.solid_cost, style.finest_shells)
    surfaces = _finished(plant, finish, shells, SOLID_OUTLINE)
    if len(plant.limbs.parent) and not plant.is_woody:  # Cobs move with their stalks.
        return surfaces
    return [replace(surface, motion=np.zeros_like(surface.uv)) for surface in surfaces]


def _beads(plant: Asset, finish: Finish, budget: int) -> list[Surface]:
    style, shading = finish.style, finish.style.shading
    beads = mesh_beads(
        plant, shading.bead_material, budget // shading.solid_cost, style.most_bead_faces
    )
    return _finished(plant, finish, beads, SOLID_OUTLINE)


def _wood(plant: Asset, finish: Finish, budget: int) -> list[Surface]:
    style = finish.style
    wood = mesh_wood(plant, finish.wood, budget // style.shading.solid_cost, style.finest_tubes)
    if wood and plant.snow:
        wood = wintry(wood, plant.snow, plant.height)
    return _finished(plant, finish, [wood] if wood else [], SOLID_OUTLINE, has_snow=True)


def _blades(plant: Asset, finish: Finish, budget: int) -> list[Surface]:
    style, shading = finish.style, finish.style.shading
    most = style.most_leaflets if plant.has_fronds else None
    surfaces = []
    for blades, blade_vertices in mesh_blades(
        plant, shading.blade_material, budget // shading.blade_cost, style.finest_blades, most
    ):
        surfaces += _finished(plant, finish, [blades], BLADE_OUTLINE, blade_vertices)
    return surfaces


def _crown(plant: Asset, finish: Finish, budget: int) -> list[Surface]:
    crown, budget = finish.style.crown, budget // finish.style.shading.solid_cost
    if isinstance(crown, SolidCrown):
        surfaces = [mesh_solid_crown(plant, crown, finish.foliage, budget)]
    else:
        surfaces = mesh_card_crown(plant, crown, finish.foliage, finish.marks, budget)
    return _finished(plant, finish, surfaces, CROWN_OUTLINE, has_snow=True)


def _finished(
    plant: Asset,
    finish: Finish,
    surfaces: list[Surface],
    outline: float,
    blade_vertices: int = 0,
    has_snow: bool = False,
) -> list[Surface]:
    """With snow, unless they have that already; the style's shading; and weights for wind."""
    if not has_snow:
        surfaces = [with_snow(surface, plant.snow, plant.height) for surface in surfaces]
    outline_width = outline * max(plant.height, plant.width)
    return [
        with_wind(plant, shaded)
        for surface in surfaces
        for shaded in finish.style.shading.apply(surface, outline_width, blade_vertices)
    ]
