"""The outline of the water that the land sited for itself, tidied as a painter would."""

import numpy as np
from scipy.ndimage import (
    binary_dilation,
    binary_opening,
    binary_propagation,
    distance_transform_edt,
    label,
    maximum_filter,
)

from seedscape.basics.arrays import (
    Flags,
    Integers,
    blend,
    large_parts,
    largest_part,
    midpoints,
    sine,
)
from seedscape.basics.curves import fractions_along
from seedscape.basics.noise import gradient_noise
from seedscape.media.pixels.backdrops.falls import curtains_in
from seedscape.media.pixels.backdrops.layer import BackdropLayer
from seedscape.media.pixels.backdrops.site_view import SiteView
from seedscape.media.pixels.framebuffer import EMPTY

LEAST_WATER, LEAST_INLET = 1 / 400, 1 / 50  # of the picture
THINNEST_WATER = (3, 4)  # rows: inland, and by the sea
THINNEST_POOL = 5  # rows
STEEPEST_RAPIDS = 1.0  # Steeper water with no curtain would be a patch of hatching.
HIDDEN_FOOT = 0.75  # Ground that is nearer than this fraction of its depth hides a fall's foot.
NEAR_INLETS, THINNEST_INLET = 70, 9  # metres and rows; a thinner one would be a spike in the beach
# Rows and columns: of the longest thread, in heights of the picture, and of its brush, in pixels.
LONGEST_THREAD, THREAD_SIZE = (0.08, 0.5), (6, 7)
FAR_SHORE, SHORE_RUN = 0.025, 6  # of the height, under the horizon; columns that a row gains
SPIT_SIZE, FARTHEST_SPIT = 4.2, 70  # metres
NIBBLE_SIZE, NIBBLE_REACH = 2.2, 0.9  # metres, of the small bends between spits
SPIT_GAIN, LONGEST_SPIT = 1.1, 0.42  # of the water's half width
POOL_WIDTH, POOL_ASPECT = 1.9, 0.16  # its half width, in its fall's widths; its height over that
# Of its height: a blunt end's widths, how far under its top those are, and its tail's lengths.
BLUNT, INSET, SHORTEST, LONGEST = (0.025, 0.5), 0.01, 0.085, 0.11
TOWARD_HORIZON = 0.75  # the fraction of the way there that a tail goes
NARROWING = 0.95  # how much of its width that loses, before squaring
SWING, LEAST_SWING, SWING_DEGREES = 0.7, 0.1, 560  # in its widths; of the picture's height
SWING_LOST = 0.4  # by its far end


def tidied_water(
    layer: BackdropLayer, x: Integers, y: Integers, is_wet: Flags, is_wet_rock: Flags
) -> Flags:
    """For these pixels of the land."""
    view, site, depths = layer.view, layer.view.site, layer.buffer.depth
    column, depth, plane = x + 0.5, depths[y, x].astype(float), np.zeros(depths.shape, bool)
    plane[y, x] = is_wet & (view.sample(site.slope, column, depth) < STEEPEST_RAPIDS) | is_wet_rock
    plane = without_glimpses(plane, THINNEST_WATER[site.has_open_sea])
    if site.has_open_sea:
        plane &= without_glimpses(plane, THINNEST_INLET) | (depths > NEAR_INLETS)
        plane = without_slivers(plane, depths < np.inf)
        is_beyond = np.zeros_like(plane)
        is_beyond[y, x] = view.sample(site.past_edge, column, depth) > 0
        # Behind a spit, little of the open sea may show.
        is_offing = binary_propagation(plane & is_beyond, mask=plane)
        plane &= main_water(plane) | _are_large(plane, LEAST_INLET) | is_offing
        # The site mirrored past its edge would be a smear out at sea.
        plane |= is_beyond & ~largest_part(label((depths < np.inf) & ~plane)[0])
        plane &= ~far_shore(is_beyond & ~plane, view.horizon)
        return plane[y, x] & ~is_wet_rock
    plane &= ~_spits(layer, plane)
    plane |= hidden_reaches(view, plane)
    if site.rivers and not is_wet_rock.any():
        plane = led_away(plane, view.horizon)
    else:
        is_rock = np.zeros_like(plane)
        is_rock[y, x] = is_wet_rock
        plane |= _plunge_pools(layer, main_water(plane & ~is_rock))
    return plane[y, x] & ~is_wet_rock


def far_shore(is_land: Flags, horizon: float) -> Flags:
    """Land by the horizon, drawn out to a point along it. Tidying leaves it cut off square."""
    shore, rows = np.zeros_like(is_land), round(len(is_land) * FAR_SHORE)
    first = max(round(horizon), 0)
    for down, row in enumerate(is_land[first : first + rows]):
        shore[first + down] = maximum_filter(row, (rows - down) * SHORE_RUN * 2 + 1)
    return shore


def dry_the_scraps(layer: BackdropLayer) -> None:
    """A scrap that pillars leave of a far reach would hang in the cliff. It becomes its bank."""
    is_water, buffer = layer.is_water, layer.buffer
    is_ground = np.isfinite(buffer.depth) & ~is_water & ~layer.is_cliff
    is_over_cliff = np.cumsum(layer.is_cliff[::-1], 0)[::-1] > 0
    is_scrap = is_water & is_over_cliff & ~_are_large(is_water, LEAST_WATER)
    if curtains_in(layer):  # A pool between falls stays, but a hairline becomes the rock.
        is_scrap &= ~binary_opening(is_water, np.ones((THINNEST_POOL, 1), bool))
        is_ground |= layer.is_cliff
    if is_scrap.any() and is_ground.any():
        rows, columns = distance_transform_edt(~is_ground, return_indices=True)[1][:, is_scrap]
        buffer.shade[is_scrap], buffer.tag[is_scrap] = buffer.shade[rows, columns], EMPTY


def _spits(layer: BackdropLayer, is_water: Flags) -> Flags:
    """They reach out from the banks. Smooth ones would make a stream an upright ribbon."""
    view, site = layer.view, layer.view.site
    y, x = np.nonzero(is_water & (layer.buffer.depth < FARTHEST_SPIT))
    column, depth = x + 0.5, layer.buffer.depth[y, x].astype(float)
    half_widths = maximum_filter(-site.shore, round(SPIT_SIZE / site.cell) | 1)
    places = view.places(column, depth)
    noise = gradient_noise(63, *(places / SPIT_SIZE).T)
    reach = np.minimum(noise * SPIT_GAIN, LONGEST_SPIT) * view.sample(half_widths, column, depth)
    nibbles = np.abs(gradient_noise(64, *(places / NIBBLE_SIZE).T))
    reach = np.maximum(reach, 0) + nibbles * NIBBLE_REACH
    is_spit = np.zeros_like(is_water)
    is_spit[y, x] = view.sample(site.shore, column, depth) > -reach
    return is_spit & ~without_slivers(is_water & ~is_spit, np.ones_like(is_water))


def hidden_reaches(view: SiteView, is_water: Flags) -> Flags:
    """Threads between the reaches that show. Behind a bank, a stream would seem cut in two."""
    is_water = binary_opening(is_water, np.ones(THREAD_SIZE, bool))  # Grass hides a thinner neck.
    parts, is_thread = label(is_water)[0], np.zeros_like(is_water)
    for river in view.site.rivers:
        x, y, depth = view.project(np.insert(river.points, 1, river.surface, 1))
        is_inside = (depth > 1) & (x >= 0) & (x < view.width) & (y >= 0) & (y < view.height)
        course = np.stack([y, x], 1)[is_inside].astype(np.intp)
        seen = course[is_water[tuple(course.T)]]
        for gap in np.flatnonzero(np.diff(parts[tuple(seen.T)])).tolist():
            start, end = seen[gap : gap + 2]
            if (np.abs(end - start) < np.multiply(LONGEST_THREAD, view.height)).all():
                thread = blend(start, end, midpoints(view.height)[:, None]).astype(np.intp)
                is_thread[tuple(thread.T)] = True
    return binary_dilation(is_thread, np.ones(THREAD_SIZE, bool))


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
    """The parts that have more than this fraction of the picture."""
    return large_parts(label(plane)[0], int(plane.size * least) + 1)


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
    height, stream = len(is_water), main_water(is_water)
    wet_rows, inset = np.flatnonzero(stream.any(1)), round(height * INSET)
    spare = len(wet_rows) - inset * 4 - 1
    if spare < 0 or not BLUNT[0] < stream[wet_rows[inset]].sum() / height < BLUNT[1]:
        return is_water
    start = wet_rows[inset]
    rows = round(np.clip((start - horizon) * TOWARD_HORIZON, inset + 1, height * LONGEST))
    # With no room beyond the brow, it begins to narrow before that.
    lacking = min(max(round(height * SHORTEST) - rows, 0), spare)
    start, rows = start + lacking, rows + lacking
    end, below = (np.flatnonzero(stream[each]) for each in (start, start + inset * 3))

    along, way = fractions_along(rows + 1)[:, None], 1 if end.mean() > below.mean() else -1
    swing = max(len(end) * SWING, height * LEAST_SWING) * (1 - along * SWING_LOST)
    foreshortened = along * np.sqrt(np.sqrt(along))
    middle = end.mean() + way * sine(foreshortened * SWING_DEGREES) * swing
    half_width = np.square(1 - along[1:] * NARROWING) * len(end) / 2
    half_width += np.abs(np.diff(middle, axis=0)) / 2 + 1  # Each row must reach the one before.
    middle = (middle[1:] + middle[:-1]) / 2
    is_water, above = is_water.copy(), np.maximum(start - 1 - np.arange(rows), 0)
    is_water[above] &= ~stream[above]
    is_tail = np.abs(np.arange(is_water.shape[1]) - middle) < half_width
    is_tail[:-1] |= is_tail[1:].copy()  # Blades of grass would cut a thread of one row.
    is_water[above] |= is_tail
    return is_water
