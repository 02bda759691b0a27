"""The outline of the water that the land sited for itself, tidied as a painter would."""

import numpy as np
from scipy.ndimage import binary_dilation, binary_opening, label

from seedscape.basics.arrays import Flags, Integers, interpolate, largest_part, midpoints, sine
from seedscape.media.pixels.backdrops.falls import curtains_in
from seedscape.media.pixels.backdrops.layer import BackdropLayer

LEAST_WATER, LEAST_INLET = 1 / 400, 1 / 50  # of the picture
THINNEST_WATER = (3, 4)  # rows: inland, and by the sea
STEEPEST_RAPIDS = 1.0  # Steeper water with no curtain would be a patch of hatching.
HIDDEN_FOOT = 0.75  # Ground that is nearer than this fraction of its depth hides a fall's foot.
NEAR_INLETS, THINNEST_INLET = 70, 9  # metres and rows; a thinner one would be a spike in the beach
LOW_BANK, REACH_SAMPLES = 0.35, 4
POOL_WIDTH, POOL_ASPECT = 1.9, 0.16  # its half width, in its fall's widths; its height over that
# Of its height: a blunt end's widths, how far under its top those are taken, and its longest tail.
BLUNT, INSET, LONGEST = (0.06, 0.36), 0.01, 0.08
SHORTEST = 0.065
TOWARD_HORIZON = 0.6  # the fraction of the way there that a tail goes
NARROWING = 0.7  # how much of its width that loses, before squaring
SWING, SWING_DEGREES = 0.5, 250  # in its widths


def tidied_water(
    layer: BackdropLayer, x: Integers, y: Integers, is_wet: Flags, is_wet_rock: Flags
) -> Flags:
    """For these pixels of the land."""
    view, site, depths = layer.view, layer.view.site, layer.buffer.depth
    column, depth, plane = x + 0.5, depths[y, x].astype(float), np.zeros(depths.shape, bool)
    plane[y, x] = is_wet & (view.sample(site.slope, column, depth) < STEEPEST_RAPIDS) | is_wet_rock
    plane = without_glimpses(plane, THINNEST_WATER[site.has_open_sea])
    if not site.has_open_sea:
        plane |= hidden_reaches(layer, plane)
    if site.has_open_sea:
        plane &= without_glimpses(plane, THINNEST_INLET) | (depths > NEAR_INLETS)
        plane = without_slivers(plane, depths < np.inf)
        plane &= main_water(plane) | _are_large(plane, LEAST_INLET)
        # The site mirrored past its edge would be a smear out at sea.
        is_mainland = largest_part(label((depths < np.inf) & ~plane)[0])[y, x]
        plane[y, x] |= (view.sample(site.past_edge, column, depth) > 0) & ~is_mainland
    elif site.rivers and not is_wet_rock.any():
        plane = led_away(plane, view.horizon)
    else:
        is_rock = np.zeros_like(plane)
        is_rock[y, x] = is_wet_rock
        plane |= _plunge_pools(layer, main_water(plane & ~is_rock))
    return plane[y, x] & ~is_wet_rock


def hidden_reaches(layer: BackdropLayer, is_water: Flags) -> Flags:
    """Those between two that show. Behind a low bank, a stream would seem to be cut in two."""
    view, is_reach = layer.view, np.zeros_like(is_water)
    for river in view.site.rivers:
        along = np.arange(len(river.points) * REACH_SAMPLES) / REACH_SAMPLES
        east, south, level, width = (
            interpolate(along, np.arange(len(each)), each)
            for each in (*river.points.T, river.surface, river.width)
        )
        x, y, depth = view.project(np.stack([east, level, south], 1))
        inside = np.flatnonzero((depth > 1) & (x >= 0) & (x < view.width) & (y > max(view.horizon, 0)) & (y < view.height))
        at = y[inside].astype(np.intp), x[inside].astype(np.intp)
        shows = is_water[at]
        is_between = np.maximum.accumulate(shows) & np.maximum.accumulate(shows[::-1])[::-1]
        is_hidden = is_between & ~shows & (layer.buffer.depth[at] > depth[inside] * LOW_BANK)
        for each in inside[is_hidden].tolist():
            half = width[each] * view.focal / depth[each] / 2
            rows = slice(max(int(y[each]) - 2, 0), int(y[each]) + 2)
            is_reach[rows, max(int(x[each] - half), 0) : int(x[each] + half) + 1] = True
    return is_reach


def _plunge_pools(layer: BackdropLayer, is_stream: Flags) -> Flags:
    """Where the land's own is seen edge on, a fall would seem to land on grass."""
    view = layer.view
    y, x = np.ogrid[: view.height, : view.width]
    is_pool = np.zeros((view.height, view.width), bool)
    for drop, (_, column), (_, row), (_, depth) in curtains_in(layer)[-1:]:
        foot = int(np.clip(row + 3, 0, view.height - 1)), int(np.clip(column, 0, view.width - 1))
        if is_stream[foot] or layer.buffer.depth[foot] < depth * HIDDEN_FOOT:
            continue
        half = drop.width * POOL_WIDTH * view.focal / depth
        down = (y - row) / (half * POOL_ASPECT) - 0.6
        is_pool |= (np.square((x - column) / half) + down * down < 1) & (y > row - 2)
    return is_pool


def _are_large(plane: Flags, least: float) -> Flags:
    """The parts that have so much of the picture."""
    parts = label(plane)[0]
    return np.asarray(plane & (np.bincount(parts.ravel()) > parts.size * least)[parts])


def main_water(is_water: Flags) -> Flags:
    """The largest connected part."""
    return largest_part(label(is_water)[0])


def without_glimpses(is_water: Flags, thinnest: int) -> Flags:
    """A scrap or a hairline of a far reach would seem to lie by itself on the land."""
    thick = binary_dilation(
        binary_opening(is_water, np.ones((thinnest, 2), bool)), np.ones((3, 5), bool)
    )
    parts = label(thick)[0]
    is_large = np.bincount(parts[is_water], minlength=parts.max() + 1) > parts.size * LEAST_WATER
    return is_water & is_large[parts] & (parts > 0)


def without_slivers(is_water: Flags, is_ground: Flags) -> Flags:
    """The water, with any scrap or hairline of land that lies out in it."""
    is_land = is_ground & ~is_water
    thick = binary_dilation(binary_opening(is_land, np.ones((3, 3), bool)), np.ones((3, 7), bool))
    return is_ground & ~_are_large(thick & is_land, LEAST_WATER)


def led_away(is_water: Flags, horizon: float) -> Flags:
    """Where it comes over a brow at its full width, it is drawn on, winding and narrowing."""
    stream, inset = main_water(is_water), round(len(is_water) * INSET)
    wet_rows = np.flatnonzero(stream.any(1))
    if len(wet_rows) < inset * 4 + 1:
        return is_water
    start = wet_rows[0] + inset
    if not BLUNT[0] < stream[start].sum() / len(is_water) < BLUNT[1]:
        return is_water
    rows = round(np.clip((start - horizon) * TOWARD_HORIZON, inset + 1, len(is_water) * LONGEST))
    # With no room beyond the brow, it begins to narrow before that.
    lacking = min(max(round(len(is_water) * SHORTEST) - rows, 0), len(wet_rows) - inset * 4 - 1)
    start, rows = start + lacking, rows + lacking
    end, below = (np.flatnonzero(stream[each]) for each in (start, start + inset * 3))
    along, way = midpoints(rows)[:, None], 1 if end.mean() > below.mean() else -1
    middle = end.mean() + way * sine(along * SWING_DEGREES) * len(end) * SWING
    half_width = np.square(1 - along * NARROWING) * len(end) / 2
    is_water, above = is_water.copy(), np.maximum(start - 1 - np.arange(rows), 0)
    is_water[above] &= ~stream[above]
    is_water[above] |= np.abs(np.arange(is_water.shape[1]) - middle) < half_width
    return is_water
