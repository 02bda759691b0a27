"""What is left of a tree: a dead snag, a stump or a fallen log, each cut from its living wood."""

from dataclasses import replace

import numpy as np

from seedscape.basics.arrays import UP, Floats, blend, interpolate, length, midpoints, unit
from seedscape.basics.chance import Stream
from seedscape.basics.colour import mixed
from seedscape.basics.curves import fractions_along
from seedscape.basics.rows import joined
from seedscape.growth.assets.parts import (
    BARK,
    LIMB_POINTS,
    NO_BEADS,
    NO_BLADES,
    NO_CLUMPS,
    NO_LIMBS,
    Limbs,
    thinning_ranks,
)
from seedscape.growth.assets.shells import (
    COLUMNS,
    DEGREES,
    RIDGES,
    ROWS,
    Shells,
    lathed,
    shells_of,
    swept,
)
from seedscape.growth.assets.trunks import root_lobes, root_swell
from seedscape.growth.plants.ages import pruned
from seedscape.growth.plants.plant import Plant
from seedscape.recipes.tree import Tree

WEATHERED, WEATHERING = "#b3ada2", 0.45  # what dead bark fades toward, and how far
HEARTWOOD, MOSS = "#d6b078", "#6c9240"
# The fractions of a snag's limbs that are left: main limbs, and each later generation.
LIMBS_LEFT, SHOOTS_LEFT = 0.75, 0.45
SHORTEST_BREAK = 0.45  # of a limb that has nothing left on it

MOST_STEMS = 6
STUMP_HEIGHT, LOWEST_STUMP = 1.9, 0.03  # in radii; as a fraction of the tree's height
LOG_RADII, LONGEST_LOG = 13, 0.4  # its length; as a fraction of the tree's height
LOG_TAPER, LOG_SINKING, LOG_BOW = 0.8, 0.2, 0.35  # the last two are in radii
LOG_AXIS = unit(np.array([1, 0, -0.5]))
STUBS, STUB_LENGTH, STUB_RADIUS = 3, 2.1, 0.3  # in the log's radii
FURROW_DEPTH, FURROW_TONE, RING_TONE = 0.075, 0.24, 0.11
MOSSY_ABOVE = 1.12  # the upward part of the bark's normal, with a random number from 0 to a half


def dead(plant: Plant, tree: Tree) -> Plant:
    """Bare and grey, with most of its twigs gone and its limbs broken short."""
    limbs, chance = plant.limbs, Stream(tree.seed, "dead")
    palette = tuple(mixed(each, WEATHERED, WEATHERING) for each in plant.palette[:2])
    plant = replace(_bare(plant), palette=palette + plant.palette[2:], sway=plant.sway / 4)
    if not len(limbs.parent):
        return plant
    limit = np.where(limbs.generation == 1, LIMBS_LEFT, SHOOTS_LEFT)
    kept = (thinning_ranks(len(limit)) < limit) & (limbs.generation < max(tree.limbs.levels, 3) + 1)
    kept[len(kept) - plant.winter_twigs :] = False
    if plant.has_fronds:
        kept[1:] = False
    for _ in range(int(limbs.generation[-1])):
        kept &= kept[limbs.parent] | (limbs.parent < 0)
    limbs, _ = pruned(limbs, kept)
    is_end = ~np.isin(np.arange(len(limbs.parent)), limbs.parent) & (limbs.generation > 0)
    left = np.where(is_end, blend(SHORTEST_BREAK, 1, chance.uniform(len(is_end))), 1)
    points = limbs.points[:, :1] + (limbs.points - limbs.points[:, :1]) * left[:, None, None]
    limbs = limbs._replace(points=points)
    return replace(
        plant, limbs=limbs, winter_twigs=0, height=float(points[..., 1].max()) or plant.height
    )


def stump(plant: Plant, tree: Tree) -> Plant:
    stems, chance = _stems(plant, tree), Stream(tree.seed, "stump")
    count, radius = len(stems.parent), stems.radii[:, :1]
    tall = np.maximum(radius * STUMP_HEIGHT, plant.height * LOWEST_STUMP)
    tall = tall * (0.85 + 0.3 * chance.uniform(count, 1))
    heights = fractions_along(ROWS) * tall
    flare = plant.flare if stems.has_trunk else 0.0
    swell = root_swell(flare * 1.3, heights / radius * 1.5)[..., None] * root_lobes(DEGREES, True)
    furrows = _furrows(count, chance)
    radii = radius[..., None] * (1 + swell + furrows * FURROW_DEPTH)
    feet, axes = stems.points[:, 0] * (1, 0, 1), np.tile(UP, (count, 1))
    sides = lathed(feet, axes, heights, radii)
    tone = furrows * FURROW_TONE + (heights / tall)[..., None] * 0.12 - 0.1
    faces = _cut_faces(sides[:, -1], len(plant.palette))
    return _of_shells(plant, joined([shells_of(sides, BARK, tone), faces]))


def log(plant: Plant, tree: Tree) -> Plant:
    """The trunk, lying from west to east and a little toward the viewer, so that an end shows."""
    chance, radius = Stream(tree.seed, "log"), float(_stems(plant, tree).radii[:, 0].max())
    span = max(min(radius * LOG_RADII, plant.height * LONGEST_LOG), radius * 5)
    along, axis = fractions_along(ROWS), LOG_AXIS
    radii = radius * blend(1, LOG_TAPER, along)
    bow = along * (1 - along) * 4 * radius * LOG_BOW * chance.between(-1, 1)
    centres = axis * (along - 0.5)[:, None] * span + UP * radii[:, None] * (1 - LOG_SINKING)
    centres[:, 2] += bow
    furrows = _furrows(1, chance)
    side = swept(centres[None], axis[None, None], radii[:, None] * (1 + furrows * FURROW_DEPTH))
    upward = (side[..., 1] - centres[:, 1:2]) / radii[:, None]
    patches = interpolate(along, fractions_along(6), chance.uniform(6))[:, None] / 2
    heartwood = len(plant.palette)
    paint = np.where(upward + patches > MOSSY_ABOVE, heartwood + 1, BARK)

    joints = interpolate(0.25 + midpoints(STUBS) * 0.65, along, centres)
    ways = unit(UP * 0.8 + axis * 0.5 + chance.signed(STUBS, 1) * (0.5, 0, 1))
    lengths = along * (radius * STUB_LENGTH * (0.7 + 0.4 * chance.uniform(STUBS, 1)))
    girths = (radius * STUB_RADIUS * (1.3 - 0.5 * along))[None, :, None] * np.ones(COLUMNS)
    stubs = lathed(joints, ways, lengths, girths)
    rims = np.concatenate([side[:, 0, ::-1], side[:, -1], stubs[:, -1]])
    bark = shells_of(side, paint, furrows * FURROW_TONE), shells_of(stubs, BARK)
    return _of_shells(plant, joined([*bark, _cut_faces(rims, heartwood)]))


def _bare(plant: Plant) -> Plant:
    return replace(plant, clumps=NO_CLUMPS, blades=NO_BLADES, beads=NO_BEADS)


def _stems(plant: Plant, tree: Tree) -> Limbs:
    """The limbs that stand on the ground. A cactus has one, of its design's girth."""
    if not len(plant.limbs.parent):
        radii = np.full((1, LIMB_POINTS), tree.trunk.girth * plant.height / 2)
        return Limbs(np.zeros((1, LIMB_POINTS, 3)), radii, np.full(1, -1), np.ones(1, np.intp))
    is_stem = plant.limbs.parent < 0
    return pruned(plant.limbs, is_stem & (is_stem.cumsum() <= MOST_STEMS))[0]


def _furrows(count: int, chance: Stream) -> Floats:
    """-1..1: ridges that run along the wood, and break here and there."""
    strengths = interpolate(
        fractions_along(ROWS), fractions_along(5), chance.uniform(5, count, COLUMNS)
    )
    strengths[..., -1] = strengths[..., 0]
    return RIDGES * strengths.swapaxes(0, 1)


def _cut_faces(rims: Floats, heartwood: int) -> Shells:
    """Discs that fill (faces, COLUMNS, 3) rims, with growth rings inside an edge of bark."""
    middles = rims[:, :-1].mean(1)[:, None, None]
    row = np.arange(ROWS)[:, None]
    points = middles + (rims[:, None] - middles) * (1 - row / (ROWS - 1))[..., None]
    tone = np.where(row % 4 == 0, -RING_TONE * 2, RING_TONE)
    return shells_of(points, np.where(row < 2, BARK, heartwood), np.where(row < 2, -0.1, tone))


def _of_shells(plant: Plant, shells: Shells) -> Plant:
    points = shells.points
    height = float(points[..., 1].max())
    width = float(length(np.ptp(points.reshape(-1, 3), axis=0) * (1, 0, 0.5)))
    return replace(
        _bare(plant),
        limbs=NO_LIMBS,
        shells=shells,
        palette=(*plant.palette, HEARTWOOD, MOSS),
        height=height,
        width=width,
        ground_spread=0.0,
        sway=0.0,
        has_fronds=False,
        winter_twigs=0,
    )
