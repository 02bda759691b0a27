"""Growing a flower, grass or water plant."""

import numpy as np

from seedscape.basics.arrays import (
    GOLDEN_ANGLE,
    UP,
    Floats,
    even_steps,
    heading,
    sine_cosine,
    unit,
    vectors,
)
from seedscape.basics.chance import Stream
from seedscape.basics.curves import arcs
from seedscape.basics.rows import joined
from seedscape.growth.assets.parts import (
    BLADE_POINTS,
    NO_BLADES,
    OVAL,
    PAD,
    TAPERED,
    TWIG,
    Beads,
    Blades,
    Limbs,
    ranks,
)
from seedscape.growth.plants.branching import LAST, joints, tapered
from seedscape.growth.plants.colouring import Palette, Sibling, deal_leaves, nudges, sibling_of
from seedscape.growth.plants.habits import habit_of
from seedscape.growth.plants.heads import centres, most_heads, petals
from seedscape.growth.plants.plant import Plant
from seedscape.recipes.flower import Bloom, Flower

SWAY = 0.07  # how far the wind moves its top, as a fraction of its height
# The colour of stalks in a season that has no leaves.
STRAW = "#a88f5e"
OUTLINE_OF = {"blade": TAPERED, "oval": OVAL, "pad": PAD}
# Out of flower, a head is a bud or seed pod of this share of its size.
POD_SIZE = 0.22
# Every saved recipe holds a centre colour, so the default is how it says that none was chosen.
UNCHOSEN_CENTRE = Bloom().centre_colour
# Heads turn toward the south, which is the front.
SUNWARD = np.array([0, 0, 0.7])


def grow_flower(flower: Flower) -> Plant:
    sibling = sibling_of(flower.seed, flower.variety)
    colours = flower.leaves.colours(flower.season)
    stalk_colour = colours[0] if colours else STRAW
    palette = Palette(stalk_colour, stalk_colour)
    stalks = _stalks(flower, sibling)
    leaves = _leaves(flower, stalks, palette, sibling) if colours else NO_BLADES
    head_petals, beads = _heads(flower, stalks, palette)
    blades = joined([leaves, head_petals])

    # Measured on the stalks and the room a head takes, so that every season has one scale.
    headroom = flower.bloom.size * 0.25
    height = flower.height * sibling.height
    scale = height / (stalks.points[..., 1].max() + headroom)
    spine = blades.spine * scale
    spine[..., 1] = np.maximum(spine[..., 1], height * 0.004)
    stalks = stalks._replace(points=stalks.points * scale, radii=stalks.radii * scale)
    beads = beads._replace(
        centre=beads.centre * scale, radius=beads.radius * scale, reach=beads.reach * scale
    )
    spans = np.ptp(np.vstack([spine.reshape(-1, 3), stalks.points.reshape(-1, 3)]), axis=0)
    width = max(float(spans[0] + spans[2]) / 2, height * 0.1)
    return Plant(
        recipe=flower,
        season=flower.season,
        name=flower.kind,
        seed=flower.seed,
        height=height,
        width=width,
        limbs=stalks,
        blades=blades._replace(spine=spine, side=blades.side * scale),
        beads=beads,
        stands_on=habit_of(flower).stands_on,
        ground_spread=flower.stems.footprint,
        sway=SWAY,
        palette=tuple(palette.colours),
        tint=sibling.tint,
        petal_openness=max((ring.openness for ring in flower.bloom.rings), default=0.0),
    )


def _rosette(flower: Flower, count: int, chance: Stream) -> tuple[Floats, Floats, Floats]:
    """Feet spread over the patch like a sunflower's seeds, their azimuths, and how far out."""
    azimuth = np.arange(count) * GOLDEN_ANGLE + chance.state % 360 + chance.swings(count) * 14
    outward = np.sqrt(even_steps(count))
    feet = heading(azimuth, 90.0) * (outward * flower.stems.footprint / 2)[:, None]
    feet[:, 1] = 0
    return feet, azimuth, outward


def _stalks(flower: Flower, sibling: Sibling) -> Limbs:
    design, chance = flower.stems, Stream(flower.seed, "stalks")
    feet, azimuth, outward = _rosette(flower, design.count, chance)
    if flower.leaves.shape == "pad":  # Flowers rise among the pads, not at their rim.
        feet *= 0.62
    shortness, bend = chance.shares(2, design.count)
    splay = (outward * design.spread * sibling.width)[:, None]
    tilts = splay + (design.bend * (0.4 + 0.6 * bend))[:, None] * (even_steps(LAST) - 0.3)
    sizes = 1 - design.uneven * (0.6 * shortness + 0.4 * outward * outward)
    points = arcs(feet, azimuth, np.minimum(tilts, 88), sizes)
    points += points[..., 1:2] * heading(sibling.facing, 90.0) * (0.04 * sibling.lean)
    radii = tapered(np.full(design.count, design.girth / 2), 0.7)
    return Limbs(points, radii, np.full(design.count, -1), np.ones(design.count, np.intp))


def _leaves(flower: Flower, stalks: Limbs, palette: Palette, sibling: Sibling) -> Blades:
    design, chance = flower.leaves, Stream(flower.seed, "leaves")
    count = design.count
    if not count:
        return NO_BLADES
    feet, azimuth, outward = _rosette(flower, count, chance)
    size, curl, rise, twist = chance.shares(4, count)
    sizes = design.length * (0.68 + 0.4 * size)
    steps = even_steps(BLADE_POINTS - 1)
    splay = (outward * design.spread * sibling.width)[:, None]
    tilts = splay + (design.curl * (0.3 + 0.7 * curl))[:, None] * steps * steps
    if design.shape == "pad":
        azimuth, tilts = rise * 360, np.full_like(tilts, 90)
        feet -= heading(azimuth, 90.0) * (sizes / 2)[:, None]
        feet[:, 1] = 0.01 + 0.05 * ranks(count)  # Pads that overlap must not share a plane.
    elif design.climb:
        stalk = np.arange(count) % len(stalks.parent)
        feet = joints(stalks, stalk, design.climb * (0.12 + 0.88 * rise))[0]
        tilts += (1 - outward[:, None]) * design.spread * 0.75
    spine = arcs(feet, azimuth, np.minimum(tilts, 165), sizes)
    around = sine_cosine(azimuth)
    roll = (twist - 0.5) * (0 if design.shape == "pad" else 0.9)
    side = unit(vectors(around[0], roll, -around[1])) * (sizes * design.width / 2)[:, None]

    colours, colouring = design.colours(flower.season), Stream(flower.seed, "leaf colours")
    first = palette.add(*colours)
    tip_paint = first + deal_leaves(design, len(colours), spine[:, -1], outward + 1, colouring)
    paint = np.full(count, first) if design.mix == "tips" else tip_paint
    nudge = nudges(count, design.jitter, sibling.tint, colouring)
    outline = np.full(count, OUTLINE_OF[design.shape])
    return Blades(spine, side, outline, paint, tip_paint, nudge, ranks(count))


def _heads(flower: Flower, stalks: Limbs, palette: Palette) -> tuple[Blades, Beads]:
    design, chance = flower.bloom, Stream(flower.seed, "heads")
    places, axes, sizes = _head_places(flower, stalks, chance)
    radii = sizes * design.size / 2 * (0.85 + 0.25 * chance.shares(len(places)))
    if flower.season not in design.seasons:
        radius = radii * (POD_SIZE if design.rings else design.centre_size * 0.7)
        stretch = 1.5 if design.rings else design.centre_stretch
        paint = np.full(len(places), TWIG)
        return NO_BLADES, Beads(places, axes, radius, radius * stretch, paint, ranks(len(places)))
    if design.rings or design.centre_colour != UNCHOSEN_CENTRE:
        paint = np.full(len(places), palette.add(design.centre_colour))
    else:  # Florets too small for petals are beads in the petals' colours.
        paint = palette.add(*design.colours) + chance.picks(len(design.colours), len(places))
    return (
        petals(design, places, axes, radii, palette, chance),
        centres(design, places, axes, radii, paint),
    )


def _head_places(flower: Flower, stalks: Limbs, chance: Stream) -> tuple[Floats, Floats, Floats]:
    """Each head's place, axis and share of full size."""
    design, count = flower.bloom, len(stalks.parent)
    each = 1 if design.arrangement == "single" else min(design.florets, most_heads(design) // count)
    each = max(each, 1)
    stalk, floret = np.divmod(np.arange(count * each), each)
    progress = even_steps(each)[floret]
    around = floret * GOLDEN_ANGLE + stalk * 50
    along = 1 - design.span * (progress - progress[0]) * (design.arrangement == "spike")
    places, direction, _ = joints(stalks, stalk, along)
    if design.arrangement == "single":
        outward = unit(places * (1, 0, 1) + chance.swings(count, 3) * (0.05, 0, 0.05))
        nod = sine_cosine(design.nod * (0.5 + 0.7 * chance.shares(count)))[..., None]
        return (
            places,
            unit(unit(direction + UP * 2) * nod[1] + (outward + SUNWARD) * nod[0]),
            np.ones(count),
        )
    if design.arrangement == "cluster":
        axes = heading(around, np.sqrt(progress) * 105)
        # The florets' bases meet the stalk however wide the cluster is asked to be.
        out = min(design.span / 2, design.size * 0.75)
        return places + axes * out, axes, np.ones(len(stalk))
    nod = sine_cosine(design.nod)
    axes = unit(direction * nod[1] + heading(around, 90.0) * nod[0])
    return places, axes, 0.62 + 0.5 * np.sqrt(progress) * (1.3 - 0.5 * progress)
