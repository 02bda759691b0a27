"""How well single trees, rocks and figures fall in each of a few cameras' pictures.

Sizes are fractions of the picture's height, and `aside` runs from -1 at its left to 1 at its right.
"""

import numpy as np

from seedscape.basics.arrays import Floats, smoothstep
from seedscape.growth.sites.drops import drops_of
from seedscape.growth.sites.sightlines import LOWEST_TREE, PICTURE_ASPECT, Sightlines

REACH, LEAST_HEIGHT = 80.0, 0.5  # metres: what is farther or lower is not looked at
NEAREST_AHEAD = 2.0  # metres; what is beside or behind the eye has no size in the picture
# A tree frames the picture if it is of a size between these, and stands between these asides.
FRAMING_SIZES, FRAMING_ASIDES, FRAMING_BONUS = (0.3, 0.5), (0.55, 1.0), 3.0
MIDDLE, MINOR_SIZE, CENTRED_COST = 0.16, 0.06, 9  # for each unit of size, as are those below
BLOCKING_ASIDE, BLOCKING_SIZE, BLOCKING_COST = 0.42, 0.3, 9
NEAR_CRAG_COST = 25  # A tall rock is drawn as a billboard, whose straight foot shows from near.
BARE_SIZE, BARE_COST = 0.32, 22  # A larger tree without leaves is a tangle.
SLICED_COST = 14
TOO_LARGE, COARSE_COST = 0.7, 30  # A larger tree's marks are too coarse for the rest.
# What anchors the foreground: the most size that counts, and the row that its foot is under.
ANCHOR_SIZE, ANCHOR_ROW, ANCHOR_BONUS = 0.16, 0.2, 10
CROWDING_FILL, CROWDING_COST = 0.15, 30  # what one tree's box may fill; for each unit more
SCRAP_COST = 9  # of a tree that leans in from outside the picture
OVERHEAD_WIDTHS, OVERHEAD_ROOM = (
    0.75,
    3.0,
)  # Nearer than its widths and these metres, it always does.
# Trees over this size read as one if this fraction of their widths overlap.
FUSING_SIZE, FUSING_WIDTH, FUSING_COST = 0.4, 0.4, 3.5
SMOTHERING_FILL = 0.18  # what the boxes of all such trees may fill
HIDDEN_FALL_COST = 5
OVERLAP_COST = 1.5  # for each pair of figures


def prop_costs(seen: Sightlines) -> Floats:
    survey, table = seen.survey, seen.survey.site.instances
    gaps = np.abs(table.at[:, ::2] - seen.cameras.places[:, None]).max(2)
    is_near = (gaps < REACH) & (survey.heights > LEAST_HEIGHT)
    # Each camera has its own nearby rows, and after them others that count for nothing.
    rows = np.argsort(~is_near, 1, kind="stable")[:, : is_near.sum(1).max()]
    if not rows.size:
        return np.zeros(len(rows))
    at, heights = seen.sighting(table.at[rows]), survey.heights[rows]
    is_ahead = np.take_along_axis(is_near, rows, 1) & (at.depth > NEAREST_AHEAD)
    scale = is_ahead / at.depth / (survey.half_height * 2)
    widths = table.per_instance(lambda asset: asset.width) * table.scale
    size, half_width = heights * scale, widths[rows] * scale / PICTURE_ASPECT
    aside, is_tree = np.abs(at.aside), heights > LOWEST_TREE * 1.5
    is_tree &= ~table.per_instance(lambda asset: asset.is_rock)[rows]
    shows = (aside - half_width < 1) & (at.row + size > np.maximum(at.skyline, 0)) & (size > 0)
    size = size * shows
    is_sliced = (at.row < 0.02) | ((aside + half_width > 1) & ~is_tree)
    is_prop = ~is_tree & (size > MINOR_SIZE)

    frames = is_tree & (aside > FRAMING_ASIDES[0]) & (aside < FRAMING_ASIDES[1])
    frames &= (size < TOO_LARGE) & (at.row > -size / 4)
    anchors = ~is_tree & ~is_sliced & (at.row < ANCHOR_ROW) & (aside > MIDDLE * 2)
    blocks = np.maximum(size - BLOCKING_SIZE, 0) * (aside - half_width < BLOCKING_ASIDE)
    costs = (size * is_prop * (aside < MIDDLE) * (at.row < 0.35)).max(1) * CENTRED_COST
    costs += (np.minimum(size, 0.3) * (size > MINOR_SIZE) * is_sliced * ~frames).max(
        1
    ) * SLICED_COST
    costs += np.clip(size - TOO_LARGE, 0, 0.4).max(1) * COARSE_COST
    costs += blocks.max(1) * BLOCKING_COST
    is_crag = ~is_tree & (heights > LOWEST_TREE * 1.5)
    costs += (size * is_crag).max(1) * NEAR_CRAG_COST
    is_bare = table.per_instance(lambda asset: asset.is_bare)[rows]
    costs += np.maximum(size * is_bare - BARE_SIZE, 0).max(1) * BARE_COST
    inside = np.minimum(aside + half_width, 1) - np.maximum(aside - half_width, -1)
    fill = inside / 2 * np.minimum(size, 1)
    costs += np.maximum(fill.max(1) - CROWDING_FILL, 0) * CROWDING_COST
    costs += (np.minimum(size, 1) * is_tree * (aside > 1)).max(1) * SCRAP_COST
    costs += (
        np.maximum((fill * is_tree * (size > FUSING_SIZE)).sum(1) - SMOTHERING_FILL, 0)
        * CROWDING_COST
    )
    # Boughs hang into the picture from a tree that stands beside the eye.
    is_overhead = np.take_along_axis(gaps, rows, 1) < widths[rows] * OVERHEAD_WIDTHS + OVERHEAD_ROOM
    costs += (is_overhead & is_tree).any(1) * SCRAP_COST
    costs -= (smoothstep(*FRAMING_SIZES, size) * frames).max(1) * FRAMING_BONUS
    costs -= np.minimum(size * anchors, ANCHOR_SIZE).max(1) * ANCHOR_BONUS

    for drop in drops_of(survey.site):
        fall = seen.sighting(drop.ends.mean(0)[None])
        hides = (np.abs(at.aside - fall.aside) < half_width + 0.03) & (at.depth < fall.depth + 15)
        costs += (hides & is_tree & (size > MINOR_SIZE) & fall.is_seen).any(1) * HIDDEN_FALL_COST

    is_figure = table.per_instance(lambda asset: asset.moves)[rows] & shows
    for camera, (figures, trees) in enumerate(
        zip(is_figure, is_tree & (size > FUSING_SIZE), strict=True)
    ):
        middles, halves = at.aside[camera], half_width[camera]
        costs[camera] += _overlaps(middles[figures], halves[figures]) * OVERLAP_COST
        costs[camera] += (
            min(_overlaps(middles[trees], halves[trees] * FUSING_WIDTH), 2) * FUSING_COST
        )
    return costs


def _overlaps(middles: Floats, halves: Floats) -> int:
    """How many pairs of these spans overlap."""
    return int(np.triu(np.abs(middles - middles[:, None]) < halves + halves[:, None], 1).sum())
