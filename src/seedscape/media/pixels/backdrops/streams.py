"""The outline of the water that the land sited for itself, tidied as a painter would."""

import numpy as np
from scipy.ndimage import binary_dilation, binary_opening, label

from seedscape.basics.arrays import Flags, Integers, blend, largest_part, midpoints, sine
from seedscape.basics.curves import fractions_along
from seedscape.basics.noise import gradient_noise
from seedscape.media.pixels.backdrops.falls import curtains_in
from seedscape.media.pixels.backdrops.layer import BackdropLayer
from seedscape.media.pixels.backdrops.site_view import SiteView

LEAST_WATER, LEAST_INLET = 1 / 400, 1 / 50  # of the picture
THINNEST_WATER = (3, 4)  # rows: inland, and by the sea
STEEPEST_RAPIDS = 1.0  # Steeper water with no curtain would be a patch of hatching.
HIDDEN_FOOT = 0.75  # Ground that is nearer than this fraction of its depth hides a fall's foot.
NEAR_INLETS, THINNEST_INLET = 70, 9  # metres and rows; a thinner one would be a spike in the beach
LONGEST_THREAD = (0.5, 0.08)
SPIT_SIZE, SPIT_REACH, POND_WIDTH, FARTHEST_SPIT = 4.2, 0.5, 8, 70
LEAST_SWING = 0.055
POOL_WIDTH, POOL_ASPECT = 1.9, 0.16  # its half width, in its fall's widths; its height over that
# Of its height: a blunt end's widths, how far under its top those are taken, and its longest tail.
BLUNT, INSET, LONGEST = (0.025, 0.5), 0.01, 0.08
SHORTEST = 0.065
TOWARD_HORIZON = 0.6  # the fraction of the way there that a tail goes
NARROWING = 0.85  # how much of its width that loses, before squaring
SWING, SWING_DEGREES = 0.5, 330  # in its widths


def tidied_water(
    layer: BackdropLayer, x: Integers, y: Integers, is_wet: Flags, is_wet_rock: Flags
) -> Flags:
    """For these pixels of the land."""
    view, site, depths = layer.view, layer.view.site, layer.buffer.depth
    column, depth, plane = x + 0.5, depths[y, x].astype(float), np.zeros(depths.shape, bool)
    plane[y, x] = is_wet & (view.sample(site.slope, column, depth) < STEEPEST_RAPIDS) | is_wet_rock
    plane = without_glimpses(plane, THINNEST_WATER[site.has_open_sea])
    if not site.has_open_sea:
        plane &= ~_spits(layer, plane)
        plane |= hidden_reaches(view, plane)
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


def _spits(layer: BackdropLayer, is_water: Flags) -> Flags:
    """They reach out from the banks. Smooth ones would make a stream an upright ribbon."""
    y, x = np.nonzero(is_water & (layer.buffer.depth < FARTHEST_SPIT))
    view, depth, is_spit = layer.view, layer.buffer.depth[y, x].astype(float), is_water & False
    east, south = (view.places(x + 0.5, depth) / SPIT_SIZE).T
    reach = gradient_noise(63, east, south) * SPIT_REACH * min([each.width.mean() for each in view.site.rivers], default=POND_WIDTH)
    is_spit[y, x] = (reach > 0) & (view.sample(view.site.shore, x + 0.5, depth) > -reach)
    return is_spit & ~without_slivers(is_water & ~is_spit, is_water | True)


def hidden_reaches(view: SiteView, is_water: Flags) -> Flags:
    """Threads between reaches that show. Behind a low bank, a stream would seem cut in two."""
    is_thread = np.zeros_like(is_water)
    for river in view.site.rivers:
        x, y, depth = view.project(np.insert(river.points, 1, river.surface, 1))
        is_inside = (depth > 1) & (x >= 0) & (x < view.width) & (y >= 0) & (y < view.height)
        x, y = x[is_inside].astype(np.intp), y[is_inside].astype(np.intp)
        parts = label(is_water)[0][y, x]
        x, y, parts = x[parts > 0], y[parts > 0], parts[parts > 0]
        for gap in np.flatnonzero(np.diff(parts)).tolist():
            across, down = np.abs([x[gap + 1] - x[gap], y[gap + 1] - y[gap]]) / view.height
            if across < LONGEST_THREAD[0] and down < LONGEST_THREAD[1]:
                along = midpoints(view.height)
                rows = blend(y[gap], y[gap + 1], along * along * (3 - along * 2)).astype(np.intp)
                is_thread[rows, blend(x[gap], x[gap + 1], along).astype(np.intp)] = True
    return binary_dilation(is_thread, np.ones((4, 7), bool))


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
    along, way = fractions_along(rows + 1)[:, None], 1 if end.mean() > below.mean() else -1
    swing = max(len(end) * SWING, len(is_water) * LEAST_SWING)
    middle = end.mean() + way * sine(along * np.sqrt(along) * SWING_DEGREES) * swing
    half_width = np.square(1 - along[1:] * NARROWING) * len(end) / 2 + np.abs(np.diff(middle, axis=0))
    is_water, above = is_water.copy(), np.maximum(start - 1 - np.arange(rows), 0)
    is_water[above] &= ~stream[above]
    is_water[above] |= np.abs(np.arange(is_water.shape[1]) - middle[1:]) < half_width
    return is_water
