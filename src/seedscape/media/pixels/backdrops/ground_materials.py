"""What each pixel of ground is made of: the cover with the greatest weight, as in a splat map with
hard edges, tidied so that it leaves no blots or slivers.
"""

import numpy as np
from scipy.ndimage import binary_closing, binary_opening, distance_transform_edt, label

from seedscape.basics.arrays import Flags, Floats, Integers, blend, clamp, smoothstep
from seedscape.basics.noise import gradient_noise
from seedscape.media.pixels.backdrops.ground_maps import DRY_GRASS, GRASS, GRAVEL, MUD, ROCK, SAND
from seedscape.media.pixels.backdrops.ground_pixels import GroundPixels
from seedscape.media.pixels.backdrops.streams import FARTHEST_SPIT

TALL_ROCK = (7, 16)  # the metres over which a low scarp becomes a tall face
SEAM_NOISE = 14  # metres across a patch, at the seam of a picture that tiles
GRASS_EDGE_NOISE, TUSSOCKS = 0.45, 7  # how ragged the edges of grass are; and more, against sand
OUTCROP_NOISE, OUTCROP_GAPS = 11, 7  # metres across a gap in a low scarp; how sharp its edges are
NEAR_ROCK_DEPTHS, NEAR_ROCK_SLOPE = (70, 45), 1.2
DRY_ABOVE = 0.55  # Grass is dry where its dryness is over this.
PLAIN_SLOPES = (0.12, 0.3)  # Patches of dry grass or of green would be drawn out into smears there.
GREEN_FRINGE = (3.5, 0.5)  # metres from fresh water
MARSH_STRAND, OPEN_MUD_ABOVE = 5, 0.45  # metres; of the noise
ROLLING_FORMS, LEAST_LONE_OUTCROP = ("hills", "plain", "island", "coast"), 1 / 20
SLIVER = (0.02, 0.045)  # its rows and columns, in heights of the picture
SHINGLE_WITHIN = 4  # metres of water
WIDEST_BAR, BAR_FRAYING = 0.9, 2.4  # metres
SPIT_WARP = (0.03, 0.035)  # the size of its bends and their reach, in heights of the picture
STEEPEST_TRAIL = 0.22  # a slope
BY_A_BEACH, BEACH_SAND = (0.12, 0.25), 0.05  # A beach has so much sand in a box of that size.
BEACH_FRAYING = 9  # how many times more sand the noise may ask for
WALL_SLOPE, TALLEST_WALL = 0.55, 0.3  # Steeper soil between rock so far apart is rock too.
LEAST_PATCH, LEAST_OUTCROP = 1 / 400, 1 / 110  # of the picture
THINNEST_LEDGE, THINNEST_SCARP, TALLEST_RAMP = 0.03, 0.04, 0.1  # of its height
LOWEST_WALL = 0.15  # likewise; a lower one would be a fence
NARROWEST_ROCK = 0.07  # likewise; a narrower strip would drip from a cliff's foot
SCRAP_REACH = 0.16  # likewise, from the picture's foot
LEDGE_SLOPE = 0.3  # Steeper ground beside a cliff is a part of it.


def ground_materials(pixels: GroundPixels) -> Integers:
    maps, site = pixels.maps, pixels.site
    jitter: Floats | float = 0.0
    if pixels.view.tiles:
        jitter = pixels.sample(maps.noise(SEAM_NOISE)) * 0.9 + pixels.broad * 0.5
    weights = np.stack([pixels.sample(cover, jitter) for cover in maps.cover])
    weights[GRASS] += pixels.fine * (GRASS_EDGE_NOISE + weights[SAND] * weights[GRASS] * TUSSOCKS)
    # Grass climbs a low scarp here and there, or that would look like a wall.
    if not pixels.view.is_tidied:  # Seen by itself, it would look torn.
        gaps = clamp(pixels.sample(maps.noise(OUTCROP_NOISE)) * OUTCROP_GAPS)
        weights[ROCK] -= gaps * (1 - smoothstep(*TALL_ROCK, pixels.sample(maps.local_relief)))
    # Close by, only a true cliff has a face to show. A gentler slope would be a stain.
    is_gentle = pixels.slope < NEAR_ROCK_SLOPE
    weights[ROCK] -= smoothstep(*NEAR_ROCK_DEPTHS, pixels.depth) * is_gentle * 2
    material = weights.argmax(0)

    is_rock, soil = material == ROCK, SAND if maps.is_sandy else GRASS
    if is_rock.any():
        is_soil = (material == GRASS) | (material == SAND)
        is_ledge = is_soil & (pixels.slope > LEDGE_SLOPE)
        is_rock |= is_ledge & (
            is_scrap(pixels, ~is_rock) | _is_between(pixels, is_rock, TALLEST_RAMP)
        )
        is_rock |= (
            is_soil & (pixels.slope > WALL_SLOPE) & _is_between(pixels, is_rock, TALLEST_WALL)
        )
        is_bench = _is_between(pixels, is_rock, THINNEST_SCARP)  # Edge on, it would be a bar.
        is_rock |= is_bench & (is_soil | pixels.view.is_tidied)
        is_rock = np.where(is_rock | is_soil, pixels.blurred(is_rock, *SLIVER) > 0.5, False)
        if pixels.view.is_tidied:  # A far scarp would be a seam across the picture.
            is_rock &= _is_thick(pixels, is_rock, THINNEST_SCARP)
            if site.recipe.land.seeded_form not in ("plateau", "canyon"):
                is_rock &= _reaches(pixels, is_rock, LOWEST_WALL)
        narrow = np.ones((1, round(pixels.view.height * NARROWEST_ROCK) + 1), bool)
        # Beside a slot of soil, a cliff's foot would count as a strip, and be cut off square.
        is_rock |= (
            is_soil & binary_closing(pixels.plane(is_rock, False), narrow)[pixels.y, pixels.x]
        )
        is_rock &= binary_opening(pixels.plane(is_rock, True), narrow)[pixels.y, pixels.x]
        has_walls = site.recipe.land.seeded_form not in ROLLING_FORMS
        is_rock &= ~is_speck(pixels, is_rock, LEAST_OUTCROP if has_walls else LEAST_LONE_OUTCROP)
        material = np.where(is_rock, ROCK, np.where(material == ROCK, soil, material))

    if site.recipe.land.seeded_form == "marsh":  # Sedge overhangs its mud, which would be a smear.
        is_strand = (material == MUD) & (pixels.sample(site.shore) < MARSH_STRAND)
        material[is_strand & (pixels.fine + pixels.broad < OPEN_MUD_ABOVE)] = GRASS
    if pixels.view.is_tidied:  # Its own trail is lost on a beach or up a scarp.
        material[(material == MUD) & (pixels.slope > STEEPEST_TRAIL)] = soil
        is_left_out = (material != ROCK) & (pixels.sample(site.depth) > 0)  # of the water
        material[is_left_out] = GRASS
        if not site.has_open_sea:  # A wide bar of gravel would be a slab, and one inland a path.
            inland = pixels.sample(site.shore) + pixels.fine * BAR_FRAYING
            material[(material == GRAVEL) & (inland > WIDEST_BAR)] = soil
            if not site.has_snow:
                material = _with_spits(pixels, material, is_left_out)
        material[_is_cut_off(pixels, material)] = soil
        if site.has_open_sea:
            beach = pixels.blurred(material == SAND, *BY_A_BEACH)
            # Without noise, a trail would turn to sand at the straight side of that box.
            is_beach = beach > BEACH_SAND * (1 + np.abs(pixels.fine) * BEACH_FRAYING)
            material[((material == MUD) | is_left_out) & is_beach] = SAND
    if pixels.view.is_tidied and not (maps.is_sandy or site.has_open_sea):  # They would be holes.
        material[(material == SAND) & (pixels.sample(site.shore) > WIDEST_BAR)] = GRASS
    if site.has_snow:  # Scree would be a grey smear, and an even strand a road.
        drifting = pixels.sample(site.shore) / SHINGLE_WITHIN + pixels.fine * 1.5 + pixels.broad
        material[(material == GRAVEL) & (drifting > 0.6)] = GRASS
    dryness = pixels.sample(maps.tones.dryness) + pixels.broad * 0.45 + pixels.fine * 0.25
    usual = float(site.recipe.ground.dryness >= DRY_ABOVE)
    dryness = blend(dryness, usual, smoothstep(*PLAIN_SLOPES, pixels.slope))
    if not site.has_open_sea:
        dryness -= smoothstep(*GREEN_FRINGE, pixels.sample(site.shore) + pixels.broad * 3)
    material[(material == GRASS) & (dryness > DRY_ABOVE)] = DRY_GRASS
    return material


def _is_cut_off(pixels: GroundPixels, material: Integers) -> Flags:
    """Scraps of trail or gravel at the picture's foot, which lead nowhere."""
    is_bare = (material == MUD) | (material == GRAVEL)
    patches = label(pixels.plane(is_bare, False))[0][pixels.y, pixels.x]
    is_low = pixels.y > pixels.view.height * (1 - SCRAP_REACH)
    return is_bare & ~np.isin(patches, patches[is_bare & ~is_low])


def _with_spits(pixels: GroundPixels, material: Integers, is_left_out: Flags) -> Integers:
    """Near water that was left out is gravel, where the bank that it reaches from is."""
    is_bank = pixels.plane(~is_left_out, False)
    nearest = distance_transform_edt(~is_bank, return_distances=False, return_indices=True)
    is_spit, view = is_left_out & (pixels.depth < FARTHEST_SPIT), pixels.view
    x, y = pixels.x[is_spit], pixels.y[is_spit]
    # Domain warping: from a straight bank, gravel would reach out as a rectangle.
    size, reach = np.multiply(SPIT_WARP, view.height)
    aside, down = (gradient_noise(salt, x / size, y / size) * reach for salt in (65, 66))
    rows, columns = clamp(y + down, 0, view.height - 1), clamp(x + aside, 0, view.width - 1)
    bank = nearest[:, rows.astype(np.intp), columns.astype(np.intp)]
    is_spit[is_spit] = pixels.plane(material, GRASS)[tuple(bank)] == GRAVEL
    return np.where(is_spit, GRAVEL, material)


def is_scrap(pixels: GroundPixels, is_kind: Flags) -> Flags:
    """Whether each is in a small patch of that kind, or in a streak only a few rows tall."""
    return is_kind & ~_is_thick(pixels, is_kind, THINNEST_LEDGE) | is_speck(
        pixels, is_kind, LEAST_PATCH
    )


def _is_thick(pixels: GroundPixels, is_kind: Flags, least: float) -> Flags:
    rows = np.ones((round(pixels.view.height * least) + 1, 1), bool)
    return binary_opening(pixels.plane(is_kind, True), rows)[pixels.y, pixels.x]


def _reaches(pixels: GroundPixels, is_kind: Flags, least: float) -> Flags:
    """Whether each is in a patch that is anywhere so tall."""
    patches = label(pixels.plane(is_kind, False))[0][pixels.y, pixels.x]
    rows = np.bincount(patches * pixels.view.width + pixels.x)
    tall = np.flatnonzero(rows > pixels.view.height * least) // pixels.view.width
    return np.isin(patches, tall)


def _is_between(pixels: GroundPixels, is_rock: Flags, within: float) -> Flags:
    """Whether each has rock close below it, and rock or sky close above."""
    rows = np.ones((round(pixels.view.height * within) + 1, 1), bool)
    plane = pixels.plane(is_rock, False) | np.isinf(pixels.layer.buffer.depth)
    return binary_closing(plane, rows)[pixels.y, pixels.x]


def is_speck(pixels: GroundPixels, is_kind: Flags, least: float) -> Flags:
    plane = pixels.plane(is_kind, False)
    patches = label(plane)[0][pixels.y, pixels.x]
    return is_kind & (np.bincount(patches)[patches] < plane.size * least)
