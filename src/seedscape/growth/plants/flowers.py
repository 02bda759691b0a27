"""Growing a flower, grass or water plant: stalks and leaves on Vogel spirals, and heads on stalks.

It is grown about one unit tall and then scaled. Tilts are degrees from upright. A pair of numbers
is the least value and the range that chance adds; a jitter is the most that it adds or takes away.
"""

import numpy as np
from msgspec.structs import replace

from seedscape.basics.arrays import (
    GOLDEN_ANGLE,
    UP,
    Floats,
    heading,
    midpoints,
    sine_cosine,
    unit,
    vectors,
)
from seedscape.basics.chance import Stream
from seedscape.basics.curves import arcs
from seedscape.basics.rows import joined
from seedscape.growth.assets.parts import (
    BLADE_POINTS,
    NO_BEADS,
    NO_BLADES,
    NO_LIMBS,
    OVAL,
    PAD,
    TAPERED,
    TWIG,
    Beads,
    Blades,
    Limbs,
    ranks,
    thinning_ranks,
)
from seedscape.growth.assets.shells import NO_SHELLS
from seedscape.growth.plants.ages import young_flower
from seedscape.growth.plants.branching import STEPS, joints, tapered
from seedscape.growth.plants.caps import caps
from seedscape.growth.plants.colouring import Palette, Sibling, leaf_colours, nudges, sibling_of
from seedscape.growth.plants.habits import habit_of
from seedscape.growth.plants.heads import centres, most_heads, petals
from seedscape.growth.plants.leaflets import pinnae
from seedscape.growth.plants.plant import Plant
from seedscape.growth.plants.produce import produce
from seedscape.recipes.fields import Colours
from seedscape.recipes.flower import Bloom, Flower

SWAY = 0.07  # how far the wind moves its top, as a fraction of its height
LEAF_SWAY = 0.035  # the same, for a plant that is all leaves
LOWEST_ROSETTE = 0.25  # such a plant is at least this tall, in lengths of its leaves
# The colour of stalks in a season that has no leaves.
STRAW = "#a88f5e"
OUTLINE_OF = {"blade": TAPERED, "oval": OVAL, "pad": PAD, "strap": TAPERED, "frond": TAPERED}
# Out of flower, a head is a bud or seed pod of this fraction of its size.
POD_SIZE = 0.22
# Every saved recipe holds a centre colour, so the default is how it says that none was chosen.
UNCHOSEN_CENTRE = Bloom().centre_colour
# Heads turn toward the south, which is the front.
SUNWARD, FACING_JITTER = np.array([0, 0, 0.7]), (0.05, 0, 0.05)
HEADROOM = 0.25  # over the tallest stalk, in head sizes
LOWEST_BLADE, NARROWEST = 0.004, 0.1  # of the plant's height: off the ground; its own least width
SPIRAL_JITTER = 14  # degrees

STALK_BEND = (0.4, 0.6)  # of the design's
STALK_STRAIGHT_AT, LOWEST_STALK = 0.3, 88  # a stalk has its splay this far up; its greatest tilt
RANDOM_SHORTENING, RIM_SHORTENING = 0.6, 0.4  # at an `uneven` of 1
STALK_LEAN, STALK_TIP = 0.04, 0.7  # of the height; of the radius

LEAF_LENGTH, LEAF_CURL, LEAF_CLIMB = (0.68, 0.4), (0.3, 0.7), (0.12, 0.88)  # of the design's
LOWEST_LEAF, LEAF_ROLL = 165, 0.9  # its greatest tilt; the range of its slope from edge to edge
STALK_LEAF_SPLAY = 0.75  # how far leaves on the middle stalks make up the outer ones' spread
PAD_FLOWER_PATCH = 0.62  # flowers rise among the pads, not at their rim
PAD_LIFT = (0.01, 0.05)  # pads that overlap must not lie in one plane

HEAD_SIZE, HEAD_NOD = (0.85, 0.25), (0.5, 0.7)  # of the design's
POD_STRETCH, BARE_POD_SIZE = 1.5, 0.7  # the last is for a head with no petals, beside its centre
HEAD_UPRIGHTNESS = 2  # how much more a single head follows upright than its stalk
STALK_TURN = 50  # degrees between the florets of one stalk and of the next
CLUSTER_LOWEST, CLUSTER_REACH = 105, 0.75  # the last floret's tilt; its way out, in head sizes
# A spike's florets: the size at its tip, what is added further down, and how that levels off.
TIP_FLORET, FLORET_GROWTH, GROWTH_AT_TIP, GROWTH_FADING = 0.62, 0.5, 1.3, 0.5


def _within(bounds: tuple[float, float], fractions: Floats) -> Floats:
    least, spread = bounds
    return least + spread * fractions


def grow_flower(recipe: Flower) -> Plant:
    flower = young_flower(recipe) if recipe.age < 1 else recipe
    sibling = sibling_of(flower.seed, flower.variety)
    colours = flower.leaves.colours(flower.season)
    stalk_colour = colours[0] if colours else STRAW
    palette = Palette(stalk_colour, stalk_colour)

    # It is measured on what it has all year, so that every season has one scale.
    blades, beads, shells = NO_BLADES, NO_BEADS, NO_SHELLS
    if flower.has_stalks:
        stalks = _stalks(flower, sibling)
        if colours:
            blades = _leaves(flower, stalks, colours, palette, sibling)
        if flower.has_caps:
            (shells, beads), stalks = caps(flower, stalks, palette), NO_LIMBS
            top = shells.points[..., 1].max()
        else:
            head_petals, beads = _heads(flower, stalks, palette)
            blades = joined([blades, head_petals])
            top = stalks.points[..., 1].max() + flower.bloom.size * HEADROOM
    else:  # Leaves are all that it has, so they wither and never drop.
        stalks, blades = NO_LIMBS, _leaves(flower, NO_LIMBS, colours or (STRAW,), palette, sibling)
        top = max(blades.spine[..., 1].max(), flower.leaves.length * LOWEST_ROSETTE)
    if flower.season in flower.fruit.seasons and flower.fruit.count:
        shells = joined([shells, produce(flower, stalks, palette)])

    height = flower.height * sibling.height
    scale = height / top
    shells = shells._replace(points=shells.points * scale)
    spine = blades.spine * scale
    spine[..., 1] = np.maximum(spine[..., 1], height * LOWEST_BLADE)
    stalks = stalks._replace(points=stalks.points * scale, radii=stalks.radii * scale)
    beads = beads._replace(
        centre=beads.centre * scale, radius=beads.radius * scale, reach=beads.reach * scale
    )
    points = [each.reshape(-1, 3) for each in (spine, stalks.points, shells.points[:, ::2, ::6])]
    spans = np.ptp(np.vstack(points), axis=0)
    width = max(float(spans[0] + spans[2]) / 2, height * NARROWEST)
    return Plant(
        recipe=recipe,
        season=flower.season,
        name=flower.kind,
        seed=flower.seed,
        height=height,
        width=width,
        limbs=stalks,
        blades=blades._replace(spine=spine, side=blades.side * scale),
        beads=beads,
        shells=shells,
        snow=flower.snow,
        stands_on=habit_of(recipe).stands_on,
        ground_spread=flower.stems.footprint,
        sway=0.0 if flower.has_caps else SWAY if len(stalks.parent) else LEAF_SWAY,
        palette=tuple(palette.colours),
        tint=sibling.tint,
        petal_openness=max((ring.openness for ring in flower.bloom.rings), default=0.0),
    )


def _rosette(flower: Flower, count: int, chance: Stream) -> tuple[Floats, Floats, Floats]:
    """Feet spread over the patch like a sunflower's seeds, their azimuths, and how far out."""
    azimuth = (
        np.arange(count) * GOLDEN_ANGLE + chance.state % 360 + chance.signed(count) * SPIRAL_JITTER
    )
    outward = np.sqrt(midpoints(count))
    feet = heading(azimuth, 90.0) * (outward * flower.stems.footprint / 2)[:, None]
    feet[:, 1] = 0
    return feet, azimuth, outward


def _stalks(flower: Flower, sibling: Sibling) -> Limbs:
    design, chance = flower.stems, Stream(flower.seed, "stalks")
    design = replace(design, count=max(design.count, 1))
    feet, azimuth, outward = _rosette(flower, design.count, chance)
    if flower.leaves.shape == "pad":
        feet *= PAD_FLOWER_PATCH
    shortness, bend = chance.uniform(2, design.count)
    splay = (outward * design.spread * sibling.width)[:, None]
    tilts = splay + (design.bend * _within(STALK_BEND, bend))[:, None] * (STEPS - STALK_STRAIGHT_AT)
    sizes = 1 - design.uneven * (RANDOM_SHORTENING * shortness + RIM_SHORTENING * outward * outward)
    points = arcs(feet, azimuth, np.minimum(tilts, LOWEST_STALK), sizes)
    points += points[..., 1:2] * heading(sibling.facing, 90.0) * (STALK_LEAN * sibling.lean)
    radii = tapered(np.full(design.count, design.girth / 2), STALK_TIP)
    return Limbs(points, radii, np.full(design.count, -1), np.ones(design.count, np.intp))


def _leaves(
    flower: Flower, stalks: Limbs, colours: Colours, palette: Palette, sibling: Sibling
) -> Blades:
    design, chance = flower.leaves, Stream(flower.seed, "leaves")
    count = design.count
    if not count:
        return NO_BLADES
    feet, azimuth, outward = _rosette(flower, count, chance)
    size, curl, rise, twist = chance.uniform(4, count)
    sizes = design.length * _within(LEAF_LENGTH, size)
    steps = midpoints(BLADE_POINTS - 1)
    splay = (outward * design.spread * sibling.width)[:, None]
    tilts = splay + (design.curl * _within(LEAF_CURL, curl))[:, None] * steps * steps
    if design.shape == "pad":
        azimuth, tilts = rise * 360, np.full_like(tilts, 90)
        feet -= heading(azimuth, 90.0) * (sizes / 2)[:, None]
        feet[:, 1] = _within(PAD_LIFT, ranks(count))
    elif design.climb and len(stalks.parent):
        stalk = np.arange(count) % len(stalks.parent)
        feet = joints(stalks, stalk, design.climb * _within(LEAF_CLIMB, rise))[0]
        tilts += (1 - outward[:, None]) * design.spread * STALK_LEAF_SPLAY
    spine = arcs(feet, azimuth, np.minimum(tilts, LOWEST_LEAF), sizes)
    around = sine_cosine(azimuth)
    roll = (twist - 0.5) * (0 if design.shape == "pad" else LEAF_ROLL)
    side = unit(vectors(around[0], roll, -around[1])) * (sizes * design.width / 2)[:, None]

    colouring = Stream(flower.seed, "leaf colours")
    first = palette.add(*colours)
    tip_paint = first + leaf_colours(design, len(colours), spine[:, -1], outward + 1, colouring)
    paint = np.full(count, first) if design.mix == "tips" else tip_paint
    nudge = nudges(count, design.jitter, sibling.tint, colouring)
    outline = np.full(count, OUTLINE_OF[design.shape])
    leaves = Blades(spine, side, outline, paint, tip_paint, nudge, thinning_ranks(count))
    return pinnae(leaves) if design.shape == "frond" else leaves


def _heads(flower: Flower, stalks: Limbs, palette: Palette) -> tuple[Blades, Beads]:
    design, chance = flower.bloom, Stream(flower.seed, "heads")
    places, axes, sizes = _head_places(flower, stalks, chance)
    radii = sizes * design.size / 2 * _within(HEAD_SIZE, chance.uniform(len(places)))
    if flower.season not in design.seasons:
        radius = radii * (POD_SIZE if design.rings else design.centre_size * BARE_POD_SIZE)
        stretch = POD_STRETCH if design.rings else design.centre_stretch
        paint = np.full(len(places), TWIG)
        return NO_BLADES, Beads(
            places, axes, radius, radius * stretch, paint, thinning_ranks(len(places))
        )
    if design.rings or design.centre_colour != UNCHOSEN_CENTRE:
        paint = np.full(len(places), palette.add(design.centre_colour))
    else:  # Florets too small for petals are beads in the petals' colours.
        paint = palette.add(*design.colours) + chance.integers(len(design.colours), len(places))
    return (
        petals(design, places, axes, radii, palette, chance, design.arrangement == "spike"),
        centres(design, places, axes, radii, paint),
    )


def _head_places(flower: Flower, stalks: Limbs, chance: Stream) -> tuple[Floats, Floats, Floats]:
    """Each head's place, axis and fraction of full size."""
    design, count = flower.bloom, len(stalks.parent)
    each = 1 if design.arrangement == "single" else min(design.florets, most_heads(design) // count)
    each = max(each, 1)
    stalk, floret = np.divmod(np.arange(count * each), each)
    progress = midpoints(each)[floret]
    around = floret * GOLDEN_ANGLE + stalk * STALK_TURN
    span = design.span if design.arrangement == "spike" else 0.0
    along = 1 - span * (progress - progress[0])
    places, direction, _ = joints(stalks, stalk, along)
    if design.arrangement == "single":
        outward = unit(places * (1, 0, 1) + chance.signed(count, 3) * FACING_JITTER)
        outward *= 1 - design.sunward
        sine, cosine = sine_cosine(design.nod * _within(HEAD_NOD, chance.uniform(count)))[..., None]
        upright = unit(direction + UP * HEAD_UPRIGHTNESS)
        return places, unit(upright * cosine + (outward + SUNWARD) * sine), np.ones(count)
    if design.arrangement == "cluster":
        axes = heading(around, np.sqrt(progress) * CLUSTER_LOWEST)
        # The florets' bases meet the stalk however wide the cluster is asked to be.
        out = min(design.span / 2, design.size * CLUSTER_REACH)
        return places + axes * out, axes, np.ones(len(stalk))
    sine, cosine = sine_cosine(design.nod)
    axes = unit(direction * cosine + heading(around, 90.0) * sine)
    growth = FLORET_GROWTH * np.sqrt(progress) * (GROWTH_AT_TIP - GROWTH_FADING * progress)
    return places, axes, TIP_FLORET + growth
