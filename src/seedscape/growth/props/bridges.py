"""An arched timber bridge, built to fit its crossing."""

from itertools import pairwise

import numpy as np

from seedscape.basics.arrays import UP, Floats, length, unit
from seedscape.growth.props.parts import Part, Point, Prop, beam, with_role

PLANKS = ("#b98a58", "#a97b4c", "#c39662", "#b08252", "#b48655")
FRAME, RAIL, FOOTING = "#6e4a30", "#a3452f", "#9b978f"
PLANK_WIDTH, POST_SPACING, RAIL_HEIGHT = 0.42, 2.2, 1.0


def timber_bridge(ends: Floats, crown: float, width: float) -> Prop:
    """In the site's own coordinates."""
    span = float(length(ends[1] - ends[0]))
    side = unit((ends[1] - ends[0])[::-1] * (1, 0, -1)) * (width / 2)
    arch = crown - ends[:, 1].mean()

    def deck(share: float, across: float = 0.0, up: float = 0.0) -> Point:
        point = ends[0] + (ends[1] - ends[0]) * share + side * across
        x, y, z = (point + UP * (4 * arch * share * (1 - share) + up + 0.08)).tolist()
        return x, y, z

    planks = np.arange(int(span / PLANK_WIDTH) + 1) / int(span / PLANK_WIDTH)
    parts = [
        beam(
            PLANKS[at * 3 % len(PLANKS)],
            deck(start),
            deck(start + (end - start) * 0.93),
            width + at % 3 * 0.06,
            0.09,
        )
        for at, (start, end) in enumerate(pairwise(planks))
    ]
    bays = max(round(span / POST_SPACING), 2)
    for across in (-0.92, 0.92):
        for start, end in pairwise(np.arange(bays + 1) / bays):
            parts.append(beam(FRAME, deck(start, across, -0.2), deck(end, across, -0.2), 0.2, 0.32))
            parts.append(
                beam(
                    RAIL,
                    deck(start, across, RAIL_HEIGHT),
                    deck(end, across, RAIL_HEIGHT),
                    0.15,
                    0.11,
                )
            )
            parts.append(beam(RAIL, deck(start, across, 0.52), deck(end, across, 0.52), 0.06, 0.09))
        for post in range(bays + 1):
            x, y, z = foot = deck(post / bays, across, -0.35)
            is_end = post in (0, bays)
            parts.append(
                beam(
                    RAIL,
                    foot,
                    deck(post / bays, across, RAIL_HEIGHT + 0.16 + 0.14 * is_end),
                    0.15 + 0.07 * is_end,
                )
            )
            if not is_end and min(post, bays - post) % 2 == 0:
                parts.append(Part("rod", FRAME, (x, y - 1, z), foot, 0.3, 0.3, 0.8, role="pile"))
    parts += [
        with_role(
            "masonry", beam(FOOTING, deck(share, -1.2, -0.5), deck(share, 1.2, -0.5), 1.0, 0.85)
        )
        for share in (0.01, 0.99)
    ]
    return Prop(tuple(parts))
