"""Flower heads: rings of petals round a centre, the same for a daisy and a cherry tree.

Each petal is an arc, laid out round an upright head and then turned to that head's own axis.
"""

import numpy as np

from seedscape.basics.arrays import Floats, Integers, heading, perpendiculars, runs, sine_cosine
from seedscape.basics.chance import Stream
from seedscape.basics.curves import arcs
from seedscape.growth.assets.parts import (
    NO_BEADS,
    NO_BLADES,
    POINTED_PETAL,
    ROUND_PETAL,
    Beads,
    Blades,
    thinning_ranks,
)
from seedscape.growth.plants.colouring import Palette, nudges
from seedscape.recipes.plant_parts import Head

MOST_PETALS = 2400
# The fraction of its curl that a petal has taken at each step. It comes early, to round a cup.
CURL_TAKEN = np.array([0, 0.48, 0.8, 1])
COLOUR_JITTER = 0.3  # for each head, and again for each petal
# The most that chance changes a petal: of its length; degrees of openness; of the gap to the next.
LENGTH_JITTER, OPENNESS_JITTER, TURN_JITTER = 0.07, 5, 0.1
PETAL_ROOT = 0.55  # how far out a petal starts, as a fraction of the centre's radius
RING_RISE = 0.025  # from each ring to the next, in head radii
CENTRE_SINKING, LEAST_CENTRE_LIFT = 0.6, 0.12  # in the centre's radii
CROWDED_RING = 7  # a ring of more petals can spare every other one at low detail


def most_heads(head: Head) -> int:
    return MOST_PETALS // max(sum(ring.count for ring in head.rings), 1)


def centres(head: Head, places: Floats, axes: Floats, radii: Floats, paint: Integers) -> Beads:
    radius = radii * head.centre_size
    reach = radius * head.centre_stretch
    # A long centre stands on the head as a column; a disc lies in it.
    lift = np.maximum(reach - radius * CENTRE_SINKING, radius * LEAST_CENTRE_LIFT)
    beads = Beads(
        places + axes * lift[:, None], axes, radius, reach, paint, thinning_ranks(len(places))
    )
    return beads if head.centre_size else NO_BEADS


def petals(
    head: Head,
    places: Floats,
    axes: Floats,
    radii: Floats,
    palette: Palette,
    chance: Stream,
    is_spike: bool = False,
) -> Blades:
    """The petals of heads that have these (heads, 3) places and axes, head by head."""
    if not head.rings or not len(places):
        return NO_BLADES
    counts = np.array([ring.count for ring in head.rings])
    shapes = np.array([(ring.length, ring.width, ring.openness, ring.curl) for ring in head.rings])
    ring_of, place_of = runs(counts)
    owner, petal = np.divmod(np.arange(len(places) * len(ring_of)), len(ring_of))
    ring, place = ring_of[petal], place_of[petal]
    # From here, each array has a row for each petal: its head, its ring and its place in that.
    size, width, openness, curl = shapes[ring].T
    grown, opened, turned = chance.signed(3, len(owner))

    # Each ring sits in the gaps of the last, and each head is turned at random.
    azimuth = (place + ring * 0.5 + turned * TURN_JITTER) * (360 / counts[ring])
    azimuth += chance.uniform(len(places))[owner] * 360
    sizes = size * (1 + grown * LENGTH_JITTER) * radii[owner]
    tilts = (openness + opened * OPENNESS_JITTER)[:, None] + curl[:, None] * CURL_TAKEN
    start = heading(azimuth, 90.0) * (radii[owner] * head.centre_size * PETAL_ROOT)[:, None]
    start[:, 1] = ring * radii[owner] * RING_RISE
    spine = arcs(start, azimuth, tilts, sizes)
    around = sine_cosine(azimuth)
    half_width = (sizes * width / 2)[:, None]

    across, third = (vector[owner] for vector in perpendiculars(axes))
    spine = (
        places[owner, None]
        + spine[..., :1] * across[:, None]
        + spine[..., 1:2] * axes[owner, None]
        + spine[..., 2:] * third[:, None]
    )
    side = (across * around[0][:, None] - third * around[1][:, None]) * half_width

    colours = len(head.colours)
    paint, tip_paint = _petal_colours(head, ring, place, chance.integers(colours, len(owner)))
    first = palette.add(*head.colours)
    outline = np.full(len(owner), ROUND_PETAL if head.petal == "round" else POINTED_PETAL)
    nudge = nudges(len(places), COLOUR_JITTER, (0, 0), chance)[owner]
    nudge += nudges(len(owner), COLOUR_JITTER, (0, 0), chance)
    rank = _rank(counts, ring, place, is_spike, thinning_ranks(len(places))[owner])
    return Blades(spine, side, outline, paint + first, tip_paint + first, nudge, rank)


def _petal_colours(
    head: Head, ring: Integers, place: Integers, draws: Integers
) -> tuple[Integers, Integers]:
    """The colour of each petal's base and of its tip."""
    colours = len(head.colours)
    if head.mix == "tipped":
        return np.zeros_like(ring), np.minimum(1 + ring, colours - 1)
    by_rule = {"alternate": place % colours, "random": draws, "ring": np.minimum(ring, colours - 1)}
    return by_rule[head.mix], by_rule[head.mix]


def _rank(
    counts: Integers, ring: Integers, place: Integers, is_spike: bool, head_rank: Floats
) -> Floats:
    """Inner rings and every other petal of a crowded ring go first, then whole heads."""
    spare = (ring > 0) | ((counts[ring] > CROWDED_RING) & (place % 2 == 1))
    if is_spike:  # One petal stands for each floret, so that the spike has no gaps.
        spare |= place > 0
    return np.where(spare, 0.5 + 0.49 * (ring + head_rank) / len(counts), head_rank * 0.5)
