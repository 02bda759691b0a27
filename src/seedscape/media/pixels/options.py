"""The usual sizes of sprites and backdrops, their limits, and the user's palette as an array."""

from dataclasses import replace

import numpy as np

from seedscape.basics.arrays import Bytes
from seedscape.basics.colour import srgb, to_bytes
from seedscape.basics.errors import SeedscapeError, whole_number
from seedscape.options import LARGEST_PICTURE, PaintOptions, changed

# Pixels.
SMALLEST_SPRITE, LARGEST_SPRITE = 4, 1024
SMALLEST_BACKDROP, LARGEST_BACKDROP = 32, LARGEST_PICTURE
SPRITE_HEIGHT, BACKDROP_HEIGHT = 128, 360
WIDEST = 6  # a backdrop's greatest width, in heights
PARALLAX_LAYERS = 5
# Of all frames and layers together.
MOST_BACKDROP_PIXELS = 40_000_000
ONLY_TOP_DOWN = ("tile", "metres", "playable")
NOT_TOP_DOWN = {
    "height": "tile and metres set its size",
    "width": "tile and metres set its size",
    "outline": "every thing has one",
    "shadow": "every thing has one",
    "ground": "things stand on their shadows",
}


def palette_of(options: PaintOptions) -> Bytes | None:
    """The user's own colours as (colours, 3) sRGB, if there are any."""
    if not options.palette:
        return None
    return to_bytes(np.array([srgb(colour) for colour in options.palette]))


def checked_height(height: int | None, is_site: bool) -> int:
    if height is None:
        return BACKDROP_HEIGHT if is_site else SPRITE_HEIGHT
    limits = (SMALLEST_BACKDROP, LARGEST_BACKDROP) if is_site else (SMALLEST_SPRITE, LARGEST_SPRITE)
    return whole_number("height", height, *limits)


def sized(options: PaintOptions, kind: str) -> PaintOptions:
    """With the usual size filled in. It refuses one that is past the limits."""
    is_site = kind == "site"
    if kind == "world":
        options = _for_a_world(options)
    _refuse_those_of_other_views(options, is_site)
    if options.is_top_down:
        return options
    height = checked_height(options.height or None, is_site)
    if not is_site:
        return replace(options, height=height)
    width = options.width or min(height * 16 // 9, LARGEST_BACKDROP)
    if width > height * WIDEST:
        raise SeedscapeError(f"width is {width:,}, but may be at most {WIDEST} times the height.")
    layers = PARALLAX_LAYERS if options.layers else 1
    if width * height * options.frames * layers > MOST_BACKDROP_PIXELS:
        raise SeedscapeError(
            f"A backdrop's frames and layers may hold {MOST_BACKDROP_PIXELS:,} pixels in all."
            " Ask for a smaller one, or fewer frames."
        )
    return replace(options, height=height, width=width)


def _for_a_world(options: PaintOptions) -> PaintOptions:
    """It has only the top-down view."""
    if "metres" in changed(options):
        raise SeedscapeError("metres is not for a world, whose cells set the size of its tiles.")
    return replace(options, view="top-down") if "view" not in changed(options) else options


def _refuse_those_of_other_views(options: PaintOptions, is_site: bool) -> None:
    for name in changed(options):
        if options.is_top_down and name in NOT_TOP_DOWN:
            raise SeedscapeError(f"{name} is not for the top-down view: {NOT_TOP_DOWN[name]}.")
        if not options.is_top_down and name in ONLY_TOP_DOWN:
            raise SeedscapeError(f"{name} is for the top-down view. Set view to top-down.")
    if not is_site and options.view not in ("scene", "top-down"):
        raise SeedscapeError(f"The view {options.view} is for a site.")
