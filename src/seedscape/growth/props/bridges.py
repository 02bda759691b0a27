"""A timber bridge whose deck is a parabola, built to fit its crossing. Lengths are metres."""

from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from seedscape.basics.arrays import UP, Floats, length, unit
from seedscape.growth.assets.solids import Point, Solid, as_point, beam, rod

PLANK_COLOURS = ("#b98a58", "#b08252", "#a97b4c", "#b48655", "#c39662")
FRAME_COLOUR, RAIL_COLOUR, STONE_COLOUR = "#6e4a30", "#a3452f", "#9b978f"
DECK_LIFT = 0.08  # of the planks' middle, over the ground at each end
PLANK_PITCH, PLANK_THICKNESS = 0.42, 0.09
PLANK_FILL = 0.93  # of the pitch; the rest is a gap
PLANK_OVERHANGS = (0.0, 0.06, 0.12)  # added to the deck's width in turn, for a ragged edge
RAILING_OFFSET = 0.92  # from the deck's middle, as a fraction of the way to its edge
# What runs from post to post: its colour, height above the deck, width and depth.
STRINGER = (FRAME_COLOUR, -0.2, 0.2, 0.32)
HANDRAIL = (RAIL_COLOUR, 1.0, 0.15, 0.11)
MIDRAIL = (RAIL_COLOUR, 0.52, 0.06, 0.09)
POST_SPACING, POST_FOOT = 2.2, -0.35
POST_HEIGHT, POST_GIRTH, END_POST_HEIGHT, END_POST_GIRTH = 1.16, 0.15, 1.3, 0.22
# Every second post stands on a pile. A site carries that down to the river's bed.
PILE_GIRTH, PILE_TAPER, SHORTEST_PILE = 0.3, 0.8, 1.0
# The stone under each end: how far along the span, how far below the deck, and its size.
ABUTMENTS_AT, ABUTMENT_LEVEL = (0.01, 0.99), -0.5
ABUTMENT_LENGTH, ABUTMENT_HEIGHT, ABUTMENT_WIDTH = 1.0, 0.85, 1.2  # the width is in decks


class Deck(NamedTuple):
    start: Floats
    span: Floats  # from one end to the other
    half_width: Floats  # from the middle to one edge
    arch: float  # the middle's rise over the line between the ends

    def point(self, along: float, across: float = 0.0, up: float = 0.0) -> Point:
        """`along` runs from 0 to 1, and `across` from -1 to 1."""
        rise = 4 * self.arch * along * (1 - along) + up + DECK_LIFT
        return as_point(self.start + self.span * along + self.half_width * across + UP * rise)


def timber_bridge(ends: Floats, crown: float, width: float) -> list[Solid]:
    """Between (2, 3) ends, with the middle of its deck at the height `crown`."""
    span = ends[1] - ends[0]
    half_width = unit(span[::-1] * (1, 0, -1)) * (width / 2)
    deck = Deck(ends[0], span, half_width, crown - ends[:, 1].mean())
    solids = [*_planks(deck, width), *_railing(deck, -1), *_railing(deck, 1)]
    for along in ABUTMENTS_AT:
        left, right = (deck.point(along, side * ABUTMENT_WIDTH, ABUTMENT_LEVEL) for side in (-1, 1))
        solids.append(beam(STONE_COLOUR, left, right, ABUTMENT_LENGTH, ABUTMENT_HEIGHT, "masonry"))
    return solids


def _planks(deck: Deck, width: float) -> Iterator[Solid]:
    count = int(length(deck.span) / PLANK_PITCH)
    for index, (start, end) in enumerate(pairwise(np.arange(count + 1) / count)):
        yield beam(
            PLANK_COLOURS[index % len(PLANK_COLOURS)],
            deck.point(start),
            deck.point(start + (end - start) * PLANK_FILL),
            width + PLANK_OVERHANGS[index % len(PLANK_OVERHANGS)],
            PLANK_THICKNESS,
        )


def _railing(deck: Deck, side: int) -> Iterator[Solid]:
    """With the stringer and piles under it."""
    bays, across = max(round(float(length(deck.span)) / POST_SPACING), 2), side * RAILING_OFFSET
    for start, end in pairwise(np.arange(bays + 1) / bays):
        for colour, up, wide, tall in (STRINGER, HANDRAIL, MIDRAIL):
            yield beam(
                colour, deck.point(start, across, up), deck.point(end, across, up), wide, tall
            )
    for post in range(bays + 1):
        from_end = min(post, bays - post)
        height, girth = (POST_HEIGHT, POST_GIRTH) if from_end else (END_POST_HEIGHT, END_POST_GIRTH)
        x, y, z = foot = deck.point(post / bays, across, POST_FOOT)
        yield beam(RAIL_COLOUR, foot, deck.point(post / bays, across, height), girth)
        if from_end and from_end % 2 == 0:
            yield rod(FRAME_COLOUR, (x, y - SHORTEST_PILE, z), foot, PILE_GIRTH, PILE_TAPER, "pile")
