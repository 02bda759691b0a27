"""A grown plant as surfaces, in a style and within a budget of triangles."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from seedscape.formats.scene import Material, Surface, merged_by_material
from seedscape.growth.plants.plant import Plant
from seedscape.media.models import inking
from seedscape.media.models.bark import bark_texture
from seedscape.media.models.crowns import SOLIDS, marks_of, mesh_leafy_crown, mesh_solid_crown
from seedscape.media.models.geometry import faceted
from seedscape.media.models.options import Style
from seedscape.media.models.petals import mesh_beads, mesh_blades
from seedscape.media.models.stones import mesh_boulder
from seedscape.media.models.strokes import atlas
from seedscape.media.models.wood import mesh_wood
from seedscape.recipes.tree import Mark

PLAIN = Material("solid", "solid")
PETALS = Material("petals", "petals", both_sides=True)
# An outline's thickness, as a share of the plant's size.
INK_LINE = 0.0042
# How far the low-poly style starts down the ladders of tubes and blades.
FACETED_WOOD, FACETED_BLADES = 4, 3
# The solid styles give fronds fewer and broader leaflets.
BOLD_LEAFLETS = 420


class Finish(NamedTuple):
    """The materials that one model's plants share."""

    style: Style
    wood: Material
    foliage: Material
    petals: Material
    marks: tuple[Mark, ...]


def finish_for(plants: tuple[Plant, ...], style: Style) -> Finish:
    if style == "inked":
        return Finish(style, inking.SOLID, inking.SOLID, inking.SHEET, ())
    if style in SOLIDS:
        return Finish(style, PLAIN, PLAIN, PETALS, ())
    rows = tuple(sorted({mark for plant in plants for mark in marks_of(plant)}))
    foliage = Material("leaves", "leaves", atlas(rows), cut_out=True) if rows else PLAIN
    barks = {plant.bark for plant in plants if plant.recipe.kind == "tree"}
    wood = Material("bark", "bark", bark_texture(min(barks))) if barks else PLAIN
    return Finish(style, wood, foliage, PETALS, rows)


def mesh_plant(plant: Plant, finish: Finish, budget: int) -> tuple[Surface, ...]:
    """At most three surfaces. What one part leaves of its share goes to the parts after it."""
    has_clumps, has_blades = len(plant.clumps.limb) > 0, len(plant.blades.rank) > 0
    beads = len(plant.beads.rank)
    parts = [
        (_boulder, 0.7 * (plant.boulder is not None)),
        (_beads, min(max(beads / 22, 1.8), 2.2 if has_clumps else 9.0) * (beads > 0)),
        (_wood, 2.1),
        (_blades, (3.0 if has_clumps else 7.0) * has_blades),
        (_crown, 6.0 * has_clumps),
    ]
    surfaces: list[Surface] = []
    for place, (mesh_part, weight) in enumerate(parts):
        if weight:
            share = int(budget * weight / sum(later for _, later in parts[place:]))
            made = mesh_part(plant, finish, share)
            budget -= sum(len(surface.triangles) for surface in made)
            surfaces += made
    return merged_by_material(surfaces)


def _styled(
    plant: Plant, finish: Finish, surface: Surface, line: float, each: int = 0
) -> list[Surface]:
    """`line` is the outline's weight; `each` the vertices of one blade, for sheets."""
    if finish.style == "low-poly":
        surface = faceted(surface)
    hull = []
    if finish.style == "inked":
        surface = inking.banded(surface)
        hull = inking.outlines(surface, max(plant.height, plant.width) * INK_LINE * line, each)
    return [with_wind(plant, part) for part in (surface, *hull)]


def _copies(finish: Finish, sheets: bool = False) -> int:
    """How many times the style draws each triangle."""
    return 1 if finish.style != "inked" else 3 if sheets else 2


def _wood(plant: Plant, finish: Finish, budget: int) -> list[Surface]:
    coarsest = FACETED_WOOD if finish.style == "low-poly" else int(len(plant.clumps.limb) > 0)
    wood = mesh_wood(plant, finish.wood, budget // _copies(finish), coarsest)
    return _styled(plant, finish, wood, 0.6) if wood else []


def _crown(plant: Plant, finish: Finish, budget: int) -> list[Surface]:
    if finish.style in SOLIDS:
        crown = [mesh_solid_crown(plant, finish.foliage, finish.style, budget // _copies(finish))]
    else:
        sprigs = finish.style == "leafy"
        crown = mesh_leafy_crown(plant, finish.foliage, finish.marks, budget, sprigs)
    return [styled for surface in crown for styled in _styled(plant, finish, surface, 1)]


def _blades(plant: Plant, finish: Finish, budget: int) -> list[Surface]:
    finest = FACETED_BLADES if finish.style == "low-poly" else 0
    most = (
        BOLD_LEAFLETS
        if finish.style in SOLIDS and plant.recipe.kind == "tree" and not len(plant.clumps.limb)
        else budget
    )
    sheets = mesh_blades(plant, finish.petals, budget // _copies(finish, sheets=True), finest, most)
    return [part for sheet, each in sheets for part in _styled(plant, finish, sheet, 0.7, each)]


def _beads(plant: Plant, finish: Finish, budget: int) -> list[Surface]:
    material = inking.SOLID if finish.style == "inked" else finish.petals
    faces = 20 if finish.style == "low-poly" else 80
    beads = mesh_beads(plant, material, budget // _copies(finish), faces)
    return [styled for surface in beads for styled in _styled(plant, finish, surface, 0.6)]


def _boulder(plant: Plant, finish: Finish, budget: int) -> list[Surface]:
    material = inking.SOLID if finish.style == "inked" else finish.petals
    boulder = mesh_boulder(
        plant, material, budget // _copies(finish), 80 if finish.style == "low-poly" else 1280
    )
    parts = _styled(plant, finish, boulder, 0.6)
    return [replace(part, motion=np.zeros_like(part.uv)) for part in parts]


def with_wind(plant: Plant, surface: Surface) -> Surface:
    """Sway weight and phase. Both follow position alone, so leaves never part from their twigs."""
    size = max(plant.height, plant.width * 0.6)
    x, y, z = surface.positions.T
    motion = np.empty((2, len(x)), np.float32)
    rise = y * (1 / plant.height)
    # Outer limbs sway more than the trunk does at their height; nothing moves at the ground.
    weight = (x * x + z * z) * (1.6 / (size * size))
    weight += rise * 0.8
    np.multiply(weight, rise * 0.3 if plant.boulder else rise, out=motion[0])
    motion[1] = x * (0.5 / max(plant.width, size * 0.5)) + 0.5
    return replace(surface, motion=motion.clip(0, 1, out=motion).T)
