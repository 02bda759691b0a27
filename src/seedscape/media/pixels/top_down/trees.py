"""A tree or shrub for a tile map: a full crown of few masses, on a stout trunk."""

import numpy as np

from seedscape.basics.arrays import Integers
from seedscape.basics.chance import Stream
from seedscape.basics.rows import joined, picked
from seedscape.growth.plants.ages import young_design
from seedscape.growth.plants.plant import Plant
from seedscape.media.pixels.fragments import WOOD, Fragments, Rect
from seedscape.media.pixels.painter import Painting
from seedscape.media.pixels.top_down import crowns
from seedscape.media.pixels.top_down.branching import redrawn_limbs
from seedscape.media.pixels.top_down.foliage import paint_foliage
from seedscape.media.pixels.top_down.lobes import lobes
from seedscape.media.pixels.top_down.rime import is_rimed, rime_on
from seedscape.media.pixels.top_down.skeleton import Build, Warp, build_of, paint_skeleton
from seedscape.media.pixels.top_down.sketch import Paints, snowed_on
from seedscape.media.pixels.top_down.stance import Figure, centred, in_whole_tiles
from seedscape.media.pixels.top_down.strokes import Stroke, ball, rasterised
from seedscape.options import PaintOptions
from seedscape.recipes.tree import Tree

SHADOW_WIDTH, SHADOW_DEPTH = 0.74, 0.38  # of the crown's width; of its own
WANDS_BELOW = 0.25  # the density under which a shrub of narrow leaves shows each one
SHADED_TRUNK = 3  # rows under the crown, at the smallest tile
MARGIN = 3  # pixels round the crown for marks and the wind, at the smallest tile
ROCKS = ((0.42, 0.12, 0.5), (-0.2, -0.02, 0.32))  # in a mat's half widths: across, up and radius


def tree_figure(plant: Plant, tree: Tree, options: PaintOptions) -> Figure:
    tree = young_design(tree) if tree.age < 1 else tree
    build, paints = build_of(plant, tree, options), Paints(plant)
    width = build.half_width * 2 * (SHADOW_WIDTH if build.base > build.height * 0.1 else 1)
    if tree.form == "fronds":
        wood, crown, build = _palm(plant, tree, build, paints, options)
    else:
        warp = Warp(plant, build)
        crown = _crown(plant, tree, build, warp, paints)
        limbs = redrawn_limbs(plant, tree, build, warp, crown)
        wood = paint_skeleton(plant, limbs, build, options)
    if crown:
        leaves = paint_foliage(plant, tree, build, crown, paints, options)
        parts = [_under(wood, leaves, build), leaves]
    elif is_rimed(plant, tree):
        parts = [wood, rime_on(limbs, paints)]
    else:
        parts = [snowed_on(plant, wood, paints, build.size).fragments]
    if tree.form == "mat" and tree.rock.height:
        parts.append(_rock_under(tree, build, paints))
    painting = Painting(joined(parts), tuple(paints.materials))

    shadow = centred(width, width * SHADOW_DEPTH)
    margin, stout = MARGIN * build.zoom + 1, max(build.radius * 2 + 2, options.tile / 2)
    below = max(shadow.height / 2, margin)
    frame = in_whole_tiles(build.half_width + margin, build.height + margin, below, options.tile)
    if not plant.limbs.has_trunk:
        stout = max(stout, build.half_width)
    return Figure(painting, frame, (shadow,), centred(stout, stout * 0.6))


def _crown(plant: Plant, tree: Tree, build: Build, warp: Warp, paints: Paints) -> list[Stroke]:
    clumps, chance = plant.clumps, Stream(plant.seed, "crown")
    if not len(clumps.limb):
        return []
    paint = _materials(plant, clumps.paint, paints)
    # Among so few lobes, one of another colour would look like the eye of a flower. A gradient
    # lies in bands, so it is kept.
    is_banded = tree.leaves.mix == "gradient"
    for alike in (clumps.blossom,) if is_banded else (clumps.blossom, ~clumps.blossom):
        paint[alike] = np.bincount(paint[alike], minlength=1).argmax()
    if tree.form == "whorled":
        return crowns.tiers(tree, build, paint, chance)
    crown = lobes(tree, build, warp(clumps.centre) * (1, -1, 1), paint, chance)
    if tree.leaves.curtains:
        return crowns.curtains(tree, build, crown, chance)
    if (
        tree.leaves.mark == "spray"
        and tree.leaves.density < WANDS_BELOW
        and not plant.limbs.has_trunk
    ):
        return crowns.sprays(build, crown, chance)
    return crown


def _materials(plant: Plant, paint: Integers, paints: Paints) -> Integers:
    return np.array([paints(colour) for colour in plant.palette])[paint]


def _palm(
    plant: Plant, tree: Tree, build: Build, paints: Paints, options: PaintOptions
) -> tuple[Fragments, list[Stroke], Build]:
    """Its wood and its fronds, and its build with room for its lean."""
    trunk, length = picked(plant.limbs, np.arange(1)), crowns.frond_length(build)
    grown = min(trunk.points[0, -1, 1] / plant.height * 1.4, 1)  # A young one has little trunk.
    tall = max(build.height - length * 0.75, 2) * grown
    points = trunk.points * (tall / trunk.points[0, -1, 1])
    points[..., 0] = points[..., 0].clip(-tall / 4, tall / 4)
    trunk = trunk._replace(points=points, radii=trunk.radii * (build.radius / trunk.radii[0, 0]))
    top, crown = (float(points[0, -1, 0]), -tall), []
    if len(plant.blades.paint):
        paint = _materials(plant, plant.blades.paint, paints)
        crown = crowns.fronds(tree, build, top, paint, Stream(plant.seed, "crown"))
    wood = paint_skeleton(plant, trunk, build, options)
    return wood, crown, build._replace(half_width=length + abs(top[0]) - build.zoom * 2)


def _under(wood: Fragments, leaves: Fragments, build: Build) -> Fragments:
    """Wood that is in the crown's shade."""
    drop = round(SHADED_TRUNK * build.zoom)
    rect = Rect.around(np.append(wood.x, leaves.x), np.append(wood.y, leaves.y), margin=drop)
    is_leafy = np.zeros(rect.area, bool)
    is_leafy[rect.flat_index(leaves.x, leaves.y)] = True
    is_shaded = is_leafy[rect.flat_index(wood.x, wood.y - drop)]
    step = np.where(is_shaded, np.maximum(wood.step - 2, 0), wood.step)
    return wood._replace(step=step, sway=np.zeros_like(wood.sway))


def _rock_under(tree: Tree, build: Build, paints: Paints) -> Fragments:
    """It shows in front, under the mat's hem."""
    half_width, stone = build.half_width, paints(tree.rock.colour)
    rocks = [
        ball(
            out * half_width,
            -lift * half_width,
            size * half_width,
            size * half_width * 0.7,
            stone,
            light=0.45,
        )
        for out, lift, size in ROCKS
    ]
    fragments = rasterised([rock._replace(tag=WOOD) for rock in rocks]).fragments()
    return fragments._replace(z=fragments.z + 999)
