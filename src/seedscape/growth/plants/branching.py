"""Three ways for one generation of limbs to bear the next. Lengths are in plant heights."""

import numpy as np

from seedscape.basics.arrays import (
    GOLDEN_ANGLE,
    UP,
    Floats,
    Integers,
    blend,
    clamp,
    dot,
    even_steps,
    heading,
    length,
    perpendiculars,
    sine_cosine,
    unit,
)
from seedscape.basics.chance import Stream
from seedscape.basics.curves import bezier, shares_along
from seedscape.growth.assets.parts import LIMB_POINTS, Limbs
from seedscape.recipes.tree import Tree

ALONG = shares_along(LIMB_POINTS)
LAST = LIMB_POINTS - 1
# A crook moves a limb's middle, never its ends.
FIRST_BEND = np.array([0, 0.4, 1, 0, -0.7, -0.2, 0])[:, None]
SECOND_BEND = np.array([0, -0.3, 0.1, 0.9, 0.2, -0.7, 0])[:, None]
# A bough would rather leave its parent early, at a sharp angle, than late at a square one.
EARLY_FORKING = 0.62
# With these shares of the parent's radius, the children's cross-sections sum to about its own.
BOUGH_SHARE, TWIG_SHARE = 0.74, 0.6
# Limbs that would dip below this lie along it.
GROUND = np.array([-np.inf, 0, -np.inf])
THINNEST = 0.0011


def tapered(base: Floats, tip_share: float) -> Floats:
    """(limbs, LIMB_POINTS) radii."""
    return np.maximum(base[:, None] * (1 - ALONG * (1 - tip_share)), THINNEST)


def crooked(points: Floats, sizes: Floats, crook: float, chance: Stream) -> Floats:
    """Two bends to a limb: one at every point would be a zigzag, not a crook."""
    first, second = chance.swings(2, len(points), 1, 3) * (sizes * (crook * 0.12))[:, None, None]
    return np.maximum(points + first * FIRST_BEND + second * SECOND_BEND, GROUND)


def joints(limbs: Limbs, parent: Integers, along: Floats) -> tuple[Floats, Floats, Floats]:
    """The place, direction and radius `along` the way up each parent."""
    place = along * LAST
    before = np.minimum(place.astype(np.intp), LAST - 1)
    index, past = parent * LIMB_POINTS + before, place - before
    points, radii = limbs.points.reshape(-1, 3), limbs.radii.ravel()
    start = points.take(index, 0)
    step = points.take(index + 1, 0) - start
    return start + step * past[:, None], unit(step), blend(radii[index], radii[index + 1], past)


def limbs_to(tree: Tree, start: Floats, leaving: Floats, end: Floats, chance: Stream) -> Floats:
    """Curves that set out in the direction `leaving`, and rise or sag into their ends."""
    chord = end - start
    sizes = length(chord)
    third = sizes[:, None] / 3
    arriving = end - chord / 3 + UP * third * (tree.limbs.droop * 1.5 - 0.4)
    points = bezier(start, start + leaving * third, arriving, end, LIMB_POINTS)
    return crooked(points, sizes, tree.limbs.crook, chance)


def _next_generation(limbs: Limbs, points: Floats, radii: Floats, parent: Integers) -> Limbs:
    return Limbs(points, radii, parent, np.full(len(parent), limbs.generation[-1] + 1))


def boughs_to(tree: Tree, limbs: Limbs, first: int, ends: Floats, chance: Stream) -> Limbs:
    """A bough to each end, from whichever point on `limbs[first:]` suits it best."""
    points = limbs.points[first:, 1:-1]
    travelled = length(points - (0, tree.trunk.bare * 0.8, 0)).ravel()
    gaps = ends[:, None] - points.reshape(-1, 3)
    # Growing downward is costly: it makes a bonsai.
    costs = length(gaps) + travelled * EARLY_FORKING + np.maximum(-gaps[..., 1], 0) * 0.7
    parent, point = np.divmod(costs.argmin(1), LIMB_POINTS - 2)
    parent += first
    start, direction, radius = joints(limbs, parent, (point + 1) / LAST)
    leaving = unit(unit(ends - start) + direction * 0.45)
    curves = limbs_to(tree, start, leaving, ends, chance)
    base = np.minimum(radius * BOUGH_SHARE, tree.trunk.girth * 0.2)
    return _next_generation(limbs, curves, tapered(base, 0.36), parent)


def twigs_round_ends(tree: Tree, limbs: Limbs, first: int, chance: Stream) -> Limbs:
    """A dome of twigs round the end of each of `limbs[first:]`: the lobes of a crown."""
    count, lobes = tree.leaves.count, len(limbs.parent) - first
    twig = np.arange(count)
    # Backward, so that any twigs left over go to the outermost lobes.
    lobe, turn = lobes - 1 - twig % lobes, twig // lobes
    reach, tilt, spin, along = chance.shares(4, count)
    parent = lobe + first
    tips = limbs.points[:, -1].take(parent, 0)
    tilts = 25 + 88 * np.sqrt((turn + tilt) / -(-count // lobes))
    offsets = heading(turn * GOLDEN_ANGLE + lobe * 77 + spin * 40, tilts)
    offsets[:, 1] /= 1.6 if tree.leaves.curtains else max(tree.leaves.clump_aspect, 0.7)
    # Lobes differ in size, as their boughs do in vigour.
    vigour = 0.75 + 0.5 * chance.shares(lobes)[lobe]
    ends = tips + offsets * (tree.limbs.twig_length * vigour * (0.75 + 0.35 * reach))[:, None]
    start, direction, radius = joints(limbs, parent, 0.95 - 0.38 * along)
    return _twigs(tree, limbs, parent, start, direction, radius, ends, chance)


def side_shoots(
    tree: Tree, limbs: Limbs, first: int, count: int, size: float, bare: float, chance: Stream
) -> Limbs:
    """`count` shoots `size` long, spread along `limbs[first:]` beyond their `bare` share."""
    spans = length(limbs.points[first:, -1] - limbs.points[first:, 0]) + 1e-6
    bounds = spans.cumsum()
    place = even_steps(count) * bounds[-1]
    parent = np.searchsorted(bounds[:-1], place)
    progress = clamp(1 - (bounds[parent] - place) / spans[parent])
    start, direction, radius = joints(limbs, parent + first, bare + (0.97 - bare) * progress)

    spin, angle, reach = chance.swings(3, count)
    across, third = perpendiculars(direction)
    around = sine_cosine(np.arange(count) * GOLDEN_ANGLE + spin * 25)[..., None]
    away = sine_cosine(tree.limbs.twig_spread * (1 + 0.25 * angle))[..., None]
    offsets = direction * away[1] + (across * around[1] + third * around[0]) * away[0]
    offsets[:, 1] = offsets[:, 1] / max(tree.leaves.clump_aspect, 1) + 0.25 - tree.limbs.droop * 0.5
    vigour = (1.15 - 0.4 * progress + 0.25 * reach) * np.sqrt(spans[parent] / spans.max())
    ends = start + offsets * (size * vigour)[:, None]
    return _twigs(tree, limbs, parent + first, start, direction, radius, ends, chance)


def _twigs(
    tree: Tree,
    limbs: Limbs,
    parent: Integers,
    start: Floats,
    direction: Floats,
    radius: Floats,
    ends: Floats,
    chance: Stream,
) -> Limbs:
    if tiers := tree.limbs.tiers * (tree.form != "whorled"):
        ends[:, 1] = blend(ends[:, 1], np.rint(ends[:, 1] * tiers) / tiers, 0.7)
    chord = ends - start
    # A shoot that would double back leaves its parent sideways instead.
    forward = np.maximum(dot(unit(chord), direction), 0)[:, None]
    curves = limbs_to(tree, start, unit(unit(chord) + direction * forward * 0.6), ends, chance)
    base = np.minimum(radius * TWIG_SHARE, tree.trunk.girth * 0.16)
    return _next_generation(limbs, curves, tapered(base, 0.4), parent)
