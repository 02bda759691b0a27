"""The largest scale at which a sprite fits its height, in a frame that suits every season.

The scale is first worked out from bounding boxes. If the painting then overflows, it is painted
again a little smaller. Frames are centred on the foot.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from seedscape.basics.chance import Stream
from seedscape.basics.errors import SeedscapeError
from seedscape.basics.rows import joined
from seedscape.growth.assets.asset import Asset
from seedscape.growth.plants.beds import GrownBed
from seedscape.growth.plants.plant import Plant
from seedscape.growth.props.grown import GrownBuilding
from seedscape.media.pixels import footing
from seedscape.media.pixels.camera import Camera
from seedscape.media.pixels.fragments import Rect
from seedscape.media.pixels.framing import above_water, view_bounds
from seedscape.media.pixels.headings import sprite_cameras
from seedscape.media.pixels.marks import mark_margin
from seedscape.media.pixels.options import LARGEST_SPRITE
from seedscape.media.pixels.painter import Painting, paint
from seedscape.media.pixels.ramps import PixelMaterial
from seedscape.media.pixels.regrowing import all_year
from seedscape.media.pixels.wind import widest_swing
from seedscape.options import PaintOptions

MOST_TRIES = 40
# Each new try is this fraction of the scale at which the last would just have fitted.
SHRINK = 0.99
# A wide sprite's first try has at most this many pixels to either side of the foot.
WIDEST_HALF = LARGEST_SPRITE / 2.1


class Fit(NamedTuple):
    """The box that holds every season, with its shadow, and the first scale to try."""

    top: float  # metres in view space, where up is negative
    height: float
    half_width: float
    scale: float  # pixels to a metre
    margin: int  # pixels above and to each side, for leaf marks and the outline
    margin_below: int


def fitted(
    grown: Asset | GrownBed,
    cameras: Sequence[Camera],
    options: PaintOptions,
    most_scale: float = np.inf,
) -> tuple[list[Painting], Rect, float]:
    """A painting for each camera, their one frame about the foot, and their one scale.

    The cameras have a scale of 1, and differ only in the way that they face.
    """
    grown = above_water(grown)
    fit = _first_fit(grown, cameras, options)
    scale, outline = min(fit.scale, most_scale), 1 if options.outline else 0
    for _ in range(MOST_TRIES):
        # What a shadow may take is settled before painting, so that no season's frame differs.
        usual_top = int(fit.top * scale) - fit.margin
        usual_bottom = int((fit.height + fit.top) * scale) + fit.margin_below + 1
        floor = min(usual_top + options.height, usual_bottom)
        size = max(fit.height, fit.half_width * 2) * scale
        paintings = [
            _with_footing(grown, camera.scaled(scale), options, size, floor) for camera in cameras
        ]
        fragments = joined(painting.fragments for painting in paintings)
        if not len(fragments.x):
            break
        used = Rect.around(fragments.x, fragments.y, outline)

        side = max(int(fit.half_width * scale) + fit.margin + 1, -used.left, used.left + used.width)
        if options.frames > 1:
            side += widest_swing(fragments, scale)
        bottom = used.top + used.height
        if cameras[0].is_side_view:  # The outline does not pass under a foot on the bottom edge.
            bottom -= outline
        if options.shadow:
            bottom = max(bottom, floor)
        top = min(max(usual_top, bottom - options.height), used.top)
        if bottom - top <= options.height and side * 2 <= LARGEST_SPRITE:
            return paintings, Rect(-side, top, side * 2, bottom - top), scale
        scale *= min(options.height / (bottom - top), LARGEST_SPRITE / side / 2) * SHRINK
    raise SeedscapeError(f"height {options.height} leaves no room for it. Raise it.")


def least_frame_size(grown: Asset | GrownBed, options: PaintOptions) -> tuple[int, int]:
    """A sprite's width and height, without painting it. The true ones are a percent or two more."""
    grown, cameras = above_water(grown), sprite_cameras(grown, options.headings)
    fit = _first_fit(grown, cameras, options)
    scale = fit.scale * SHRINK
    # A frame ends at its own season's lowest pixel, unless it has a shadow.
    lowest = max(view_bounds(grown, camera)[1, 1] for camera in cameras)
    height = fit.height if options.shadow else lowest - fit.top
    width = int(fit.half_width * scale + fit.margin + 1) * 2
    return width, min(int(height * scale) + fit.margin, options.height)


def _first_fit(grown: Asset | GrownBed, cameras: Sequence[Camera], options: PaintOptions) -> Fit:
    is_side_view = cameras[0].is_side_view
    boxes = np.array([view_bounds(shape, each) for shape in all_year(grown) for each in cameras])
    (left, top), (right, bottom) = boxes[:, 0].min(0), boxes[:, 1].max(0)
    half_width, height = max(-left, right), bottom - top
    if options.shadow:
        if is_side_view:
            shadow_length = min(max(height, half_width * 2), height * footing.LONGEST_SHADOW)
            height += shadow_length * footing.FORESHORTENING / 2
        half_width += height * footing.SLANT
    scale = min(options.height / height, WIDEST_HALF / half_width)
    margin = mark_margin(max(height, half_width * 2) * scale) if _has_marks(grown) else 0
    if options.outline:
        margin += 1
    margin_below = 0 if is_side_view else margin
    if options.ground:
        margin_below += len(footing.CONTACT_WIDTHS)
    scale = min(max(options.height - margin - margin_below, 2) / height, scale)
    return Fit(top, height, half_width, scale, margin, margin_below)


def _has_marks(grown: Asset | GrownBed) -> bool:
    return isinstance(grown, GrownBed) or grown.has_plant_parts


def _with_footing(
    grown: Asset | GrownBed, camera: Camera, options: PaintOptions, size: float, floor: int
) -> Painting:
    is_animated = options.frames > 1
    painting = paint(grown, camera, options.style, is_animated)
    parts = []
    if options.shadow and len(painting.fragments.x):
        parts.append(footing.cast_shadow(painting.fragments, camera, floor, is_animated))
    if options.ground and len(painting.fragments.x):
        seed = grown.recipe.seed if isinstance(grown, GrownBed) else grown.seed
        parts.append(footing.contact(painting.fragments, size, Stream(seed, "contact")))
    if not parts:
        return painting
    return painting.plus(joined(parts), [PixelMaterial(ground_colour(grown))])


def ground_colour(grown: Asset | GrownBed) -> str:
    """For its season."""
    if isinstance(grown, Plant | GrownBuilding | GrownBed):
        return footing.GROUND_COLOURS[grown.recipe.season]
    return footing.GROUND_COLOURS["summer"]
