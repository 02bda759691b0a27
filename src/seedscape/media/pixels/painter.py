"""A grown plant or bed as dabs, with the colours of their materials."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from seedscape.basics.arrays import Floats, blend, interpolate
from seedscape.basics.colour import srgb, to_hex
from seedscape.basics.rows import joined, picked
from seedscape.growth.plants.beds import GrownBed
from seedscape.growth.plants.plant import TWIG, Plant
from seedscape.media.pixels.dabs import Dabs, Easel, frame_round
from seedscape.media.pixels.leaves import paint_leaves
from seedscape.media.pixels.limbs import paint_wood
from seedscape.media.pixels.petals import paint_beads, paint_blades, paint_boulder
from seedscape.recipes.tree import Tree

SILVER, SKY = "#d5e2d2", "#b9c6d6"
# Degrees to look down on a plant, by its width over its height.
FLATNESS, LOOK_DOWN = np.array([0, 1.9, 2.6, 6.0]), np.array([0.0, 0, 20, 32])
FLOWER_LOOK_DOWN, TREE_LOOK_DOWN, BED_LOOK_DOWN = 12.0, 2.0, 22.0


class Material(NamedTuple):
    colour: str
    tint: tuple[float, float] = (0, 0)


class Painting(NamedTuple):
    dabs: Dabs
    materials: tuple[Material, ...]


def look_down_on(grown: Plant | GrownBed) -> float:
    if isinstance(grown, GrownBed):
        return (
            BED_LOOK_DOWN if grown.recipe.shape != "line" or grown.recipe.points else TREE_LOOK_DOWN
        )
    recipe = grown.recipe
    if isinstance(recipe, Tree):
        return max(float(interpolate(recipe.crown.width, FLATNESS, LOOK_DOWN)), TREE_LOOK_DOWN)
    return max(float(interpolate(recipe.stems.footprint, FLATNESS, LOOK_DOWN)), FLOWER_LOOK_DOWN)


def extent(grown: Plant | GrownBed, look_down: float) -> tuple[Floats, Floats]:
    """The corners, in metres of view space, of a box that holds everything."""
    easel = Easel(1, look_down, "painted", 1)
    if isinstance(grown, GrownBed):
        planting = grown.planting
        boxes = np.array([extent(plant, look_down) for plant in planting.siblings])
        corners = boxes[planting.sibling] + easel.turn(planting.at)[:, None, :2]
        return corners[:, 0].min(0), corners[:, 1].max(0)
    limbs, clumps, blades, beads = grown.limbs, grown.clumps, grown.blades, grown.beads
    balls = [(limbs.points.reshape(-1, 3), limbs.radii.reshape(-1, 1) * np.array([1.7, 0]))]
    balls.append(
        (
            blades.spine.reshape(-1, 3),
            np.abs(easel.turn(blades.side))[:, :2].repeat(blades.spine.shape[1], 0),
        )
    )
    for parts in (clumps, beads):
        lean = easel.turn(parts.axis)[:, :2] * easel.turn(parts.axis)[:, :2]
        squares = blend(
            (parts.radius * parts.radius)[:, None], (parts.reach * parts.reach)[:, None], lean
        )
        balls.append((parts.centre, np.sqrt(squares)))
    if grown.boulder:
        radius, height, _ = grown.boulder
        balls.append((np.array([(0, height, 0), (0, 0, radius)]), np.array([(radius, 0.0)] * 2)))
    centres = easel.turn(np.vstack([centre for centre, _ in balls]))[:, :2]
    halves = np.vstack([half for _, half in balls])
    return (centres - halves).min(0), (centres + halves).max(0)


def paint_plant(plant: Plant, easel: Easel) -> Painting:
    easel = easel._replace(size=max(plant.height, plant.width) * easel.scale)
    haze = to_hex(blend(srgb(plant.palette[TWIG]), srgb(SKY), 0.3))
    materials = [
        Material(colour, plant.tint if at > TWIG else (0, 0))
        for at, colour in enumerate(plant.palette)
    ]
    silver = to_hex(
        blend(
            srgb(
                plant.palette[
                    plant.clumps.paint[0] if plant.silver and len(plant.clumps.paint) else TWIG
                ]
            ),
            srgb(SILVER),
            0.65,
        )
    )
    parts = [paint_wood(plant, easel, haze=len(materials))]
    if len(plant.clumps.limb):
        parts += paint_leaves(plant, easel, silver=len(materials) + 1)
        parts[0] = _shaded_by(parts[0], parts[1], easel)
    if len(plant.blades.rank):
        parts.append(paint_blades(plant, easel))
    if len(plant.beads.rank):
        parts.append(paint_beads(plant, easel))
    if plant.boulder:
        parts.append(paint_boulder(plant, easel))
    paint = joined(parts)
    # Nothing hangs below the ground it stands on.
    ground = (
        easel.turn(np.array([0, 0, plant.width]))[1] * easel.scale
        if easel.look_down > TREE_LOOK_DOWN
        else 0
    )
    paint = picked(paint, paint.y < max(ground, int(parts[0].y.max(initial=-1)) + 1))
    return Painting(paint, (*materials, Material(haze), Material(silver)))


def _shaded_by(wood: Dabs, leaves: Dabs, easel: Easel) -> Dabs:
    """Wood in and just under the crown is dark, and thin wood keeps behind the leaves."""
    drop = max(int(easel.size * 0.05), 1)
    frame = frame_round(np.append(wood.x, leaves.x), np.append(wood.y, leaves.y), margin=drop)
    leafy = np.zeros(frame.width * frame.height, bool)
    leafy[frame.pixels(leaves.x, leaves.y)] = True
    under = leafy[frame.pixels(wood.x - drop // 2, wood.y - drop)]
    step = np.where(under, np.maximum(wood.step - 2, wood.step > 2), wood.step)
    return wood._replace(step=step, depth=wood.depth - easel.size * 0.03)


def paint_together(paintings: Sequence[Painting], which: Sequence[int], places: Floats) -> Painting:
    """Copies of paintings, set down at view-space places."""
    firsts = np.cumsum([0, *(len(painting.materials) for painting in paintings)])
    copies = []
    for index, (x, y, depth) in zip(which, places.tolist(), strict=True):
        paint = paintings[index].dabs
        copies.append(
            paint._replace(
                x=paint.x + round(x),
                y=paint.y + round(y),
                depth=paint.depth + depth,
                material=paint.material + firsts[index],
                sway=paint.sway + (0, x / (np.abs(places[:, 0]).max() * 3 + 1)),
            )
        )
    materials = tuple(material for painting in paintings for material in painting.materials)
    return Painting(joined(copies), materials)


def paint_grown(grown: Plant | GrownBed, easel: Easel) -> Painting:
    if isinstance(grown, Plant):
        return paint_plant(grown, easel)
    planting = grown.planting
    paintings = [_flattened(paint_plant(plant, easel), easel) for plant in planting.siblings]
    return paint_together(
        paintings, planting.sibling.tolist(), easel.turn(planting.at) * easel.scale
    )


def _flattened(painting: Painting, easel: Easel) -> Painting:
    paint = painting.dabs
    if not easel.windy and len(paint.x):
        paint = picked(paint, frame_round(paint.x, paint.y).front(paint.x, paint.y, paint.depth))
    return painting._replace(dabs=paint)
