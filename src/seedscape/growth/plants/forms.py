"""How each form sets its trunk and main limbs. Lengths are in plant heights."""

from collections.abc import Callable

import numpy as np

from seedscape.basics.arrays import (
    GOLDEN_ANGLE,
    Floats,
    clamp,
    even_steps,
    heading,
    length,
    sine_cosine,
    unit,
    vectors,
)
from seedscape.basics.chance import Stream
from seedscape.basics.curves import arcs
from seedscape.basics.rows import joined
from seedscape.growth.assets.parts import Limbs
from seedscape.growth.plants.branching import ALONG, LAST, crooked, joints, limbs_to, tapered
from seedscape.growth.plants.crown import crown_width_at, places_on_crown
from seedscape.recipes.tree import Form, Tree

STEPS = even_steps(LAST)
LEADER_TOP = 0.93
# Forks leave from this share of a trunk that has no leader; on a bottle, from its very top.
FORK_BAND = 0.22
BOTTLE = np.array([0, 0.7, 1, 1, 0.7, 0.1, -0.75])
LEADER_TIP = np.array([1, 1, 1, 0.97, 0.88, 0.7, 0.3])
MOST_WHORL_LIMBS = 120


def trunk(tree: Tree, top: float, chance: Stream) -> Limbs:
    design = tree.trunk
    phases = chance.shares(2, 1) * 360
    waves = sine_cosine(ALONG * 330 + phases)[0]
    sway = (waves - waves[:, :1]) * (design.wobble * 0.075 * min(top, 0.5))
    points = vectors(sway[0], ALONG * top, sway[1])
    radii = design.girth / 2 * (1 - ALONG * design.taper) * (1 + BOTTLE * (design.bulge * 0.3))
    if top >= LEADER_TOP:
        radii *= LEADER_TIP
    return Limbs(points[None], radii[None], np.full(1, -1), np.zeros(1, np.intp))


def _main(points: Floats, radii: Floats, parent: int) -> Limbs:
    return Limbs(points, radii, np.full(len(points), parent), np.ones(len(points), np.intp))


def _leaving(chord: Floats, spread: float) -> Floats:
    """Along the chord, but no further than `spread` from upright."""
    direction = unit(chord)
    sine, cosine = sine_cosine(spread)
    limited = unit(direction * (1, 0, 1)) * sine + (0, cosine, 0)
    return np.where(direction[:, 1:2] < cosine, limited, direction)


def forked(tree: Tree, chance: Stream) -> Limbs:
    """A trunk, and forks round its top or all up its leader."""
    design, count = tree.limbs, tree.limbs.forks
    top = LEADER_TOP if tree.trunk.leader else min(tree.trunk.bare / 0.82, LEADER_TOP)
    stem = trunk(tree, top, chance)
    # Without a leader, the last fork climbs to the very top of the crown.
    shares = even_steps(count) * 0.92 if tree.trunk.leader else (np.arange(count) + 0.9) / count
    ends = places_on_crown(tree, shares * shares * 0.4 + shares * 0.6, 0.88, chance)
    if tree.trunk.leader:
        sine, cosine = sine_cosine(min(max(design.spread, 5), 85))
        drop = length(ends * (1, 0, 1)) * (cosine / sine)
        heights = clamp(ends[:, 1] - drop, tree.trunk.bare + shares * 0.4, top * 0.85)
        along = heights / top
    else:
        along = 0.95 - FORK_BAND * (1 - shares) * (1 - tree.trunk.bulge)
    if design.outriggers:
        jutting = even_steps(count) < design.outriggers
        reach = tree.crown.width * (0.38 + 0.14 * chance.shares(count, 1))
        level = unit(ends * (1, 0, 1)) * reach
        level[:, 1] = along * top + 0.02 + shares * 0.22
        ends = np.where(jutting[:, None], level, ends)
    start, _, radius = joints(stem, np.zeros(count, np.intp), along)
    # No limb hangs more than 15 degrees below level.
    ends[:, 1] = np.maximum(ends[:, 1], start[:, 1] - length((ends - start) * (1, 0, 1)) * 0.26)
    points = limbs_to(tree, start, _leaving(ends - start, design.spread), ends, chance)
    share = 0.5 if tree.trunk.leader else min(1.5 / np.sqrt(count), 0.85)
    base = radius * share * (1 - tree.trunk.bulge * 0.15)
    return joined([stem, _main(points, tapered(base, 0.24), 0)])


def _feet(tree: Tree, outward: Floats) -> Floats:
    return outward * (tree.trunk.footprint / 2, 0, tree.trunk.footprint / 2)


def _stem_radii(tree: Tree, chance: Stream) -> Floats:
    base = tree.trunk.girth / 2 * (0.7 + 0.4 * chance.shares(tree.limbs.forks))
    return tapered(base, 1 - tree.trunk.taper)


def mound(tree: Tree, chance: Stream) -> Limbs:
    """Stems from the ground to the crown's shell."""
    ends = places_on_crown(tree, even_steps(tree.limbs.forks) * 0.85 + 0.15, 0.95, chance)
    start = _feet(tree, ends / (tree.crown.width / 2))
    points = limbs_to(tree, start, _leaving(ends - start, tree.limbs.spread), ends, chance)
    return _main(points, _stem_radii(tree, chance), -1)


def whorled(tree: Tree, chance: Stream) -> Limbs:
    """A leader with tiers of level limbs."""
    design, stem = tree.limbs, trunk(tree, 0.97, chance)
    tiers = max(design.tiers, 2)
    each = min(design.forks, MOST_WHORL_LIMBS // tiers)
    tier, place = np.divmod(np.arange(tiers * each), each)
    size, turn, lift = chance.swings(3, len(tier))
    rise = tier / tiers
    level = rise * (1.36 - 0.33 * rise)  # Tiers close up toward the top.
    bare = tree.trunk.bare
    along = clamp(bare + (0.98 - bare) * level + lift * 0.014)
    start, _, radius = joints(stem, np.zeros(len(tier), np.intp), along)
    sizes = crown_width_at(tree.crown.shape, level) * (tree.crown.width / 2)
    sizes *= 1 + size * tree.crown.irregular * 0.45
    # Low limbs sag under their own weight, and every tip turns back up.
    sag = design.droop * 60 * (1 - level)[:, None] * (1 - np.abs(STEPS - 0.4) * 2.4)
    tilts = (design.spread * (1 - 0.3 * level * level))[:, None] + sag
    azimuth = (place + turn * 0.25) * (360 / each) + tier * GOLDEN_ANGLE + chance.state % 360
    points = crooked(arcs(start, azimuth, tilts, sizes), sizes, design.crook, chance)
    return joined([stem, _main(points, tapered(radius * 0.36, 0.3), 0)])


def _splayed(
    tree: Tree, chance: Stream, tilts_for: Callable[[Floats], Floats], shortest: float
) -> Limbs:
    """Stems from a patch of ground. `tilts_for` takes (stems, 1) shares from middle to rim."""
    count = tree.limbs.forks
    size, turn, out = chance.swings(3, count)
    outward = clamp(np.sqrt(even_steps(count)) + out * 0.12)
    azimuth = np.arange(count) * GOLDEN_ANGLE + chance.state % 360 + turn * 25
    start = _feet(tree, heading(azimuth, 90.0) * outward[:, None])
    sizes = (1 - (1 - shortest) * outward * outward) * (1 + size * tree.crown.irregular * 0.45)
    points = arcs(start, azimuth, tilts_for(outward[:, None]), sizes)
    return _main(
        crooked(points, sizes * 0.5, tree.limbs.crook, chance), _stem_radii(tree, chance), -1
    )


def fan(tree: Tree, chance: Stream) -> Limbs:
    """Wands that splay from one stool and bow over."""
    spread, sag = tree.limbs.spread, tree.limbs.droop * 150 * STEPS * (0.25 + 0.75 * STEPS)
    return _splayed(
        tree,
        chance,
        lambda out: out * spread * (0.7 + 0.3 * STEPS) + sag * (0.35 + 0.65 * out),
        0.92,
    )


def j_stems(tree: Tree, chance: Stream) -> Limbs:
    """Stems pressed flat by snow, which sweep out along the ground and then up."""
    sweep = np.array([1, 0.92, 0.66, 0.32, 0.06, -0.04]) * tree.limbs.spread
    return _splayed(tree, chance, lambda out: sweep * (0.45 + 0.55 * out) + out * 6, 1.08)


def culms(tree: Tree, chance: Stream) -> Limbs:
    """Straight canes that arch only near their tops."""
    spread, arch = tree.limbs.spread, tree.limbs.droop * 110 * STEPS * STEPS * STEPS
    return _splayed(tree, chance, lambda out: out * spread + arch * (0.4 + 0.6 * out), 0.8)


def mat(tree: Tree, chance: Stream) -> Limbs:
    """Stems that creep outward on the flat; `drape` lays them over the rock."""
    count = tree.limbs.forks
    size, turn = chance.swings(2, count)
    # A gap toward the viewer, to one side or the other, leaves a face of the rock bare.
    gap = 90 + (24 if chance.state & 1 else -24)
    azimuth = gap + 40 + (even_steps(count) + turn * 0.3 / count) * 280
    sizes = (tree.crown.width / 2 + tree.rock.height * 0.4) * (
        0.86 + size * tree.crown.irregular * 0.4
    )
    points = arcs(np.zeros(3), azimuth, np.full((count, LAST), 90.0), sizes)
    return _main(crooked(points, sizes, tree.limbs.crook, chance), _stem_radii(tree, chance), -1)


def fronds(tree: Tree, chance: Stream) -> Limbs:
    """A bare trunk, with the midribs of fronds bursting from its top."""
    design, count = tree.limbs, tree.limbs.forks
    stem = trunk(tree, tree.trunk.bare, chance)
    size, turn, lift = chance.swings(3, count)
    age = even_steps(count)
    azimuth = np.arange(count) * GOLDEN_ANGLE + turn * 15 + chance.state % 360
    tilts = (6 + age * design.spread + lift * 6)[:, None] + design.droop * 125 * STEPS * (
        0.35 + 0.65 * STEPS
    )
    sizes = (
        tree.crown.width
        * 0.56
        * (0.8 + 0.2 * np.sqrt(age))
        * (1 + size * tree.crown.irregular * 0.3)
    )
    points = arcs(stem.points[0, -1], azimuth, np.minimum(tilts, 172), sizes)
    return joined([stem, _main(points, tapered(np.full(count, stem.radii[0, -1] * 0.26), 0.2), 0)])


FORMS: dict[Form, Callable[[Tree, Stream], Limbs]] = {
    "forked": forked,
    "mound": mound,
    "whorled": whorled,
    "fan": fan,
    "j-stems": j_stems,
    "culms": culms,
    "mat": mat,
    "fronds": fronds,
}
