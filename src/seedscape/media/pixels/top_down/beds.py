"""A bed or hedge for a tile map. Its plants are larger than life, so it shows fewer of them."""

import numpy as np

from seedscape.basics.rows import joined, picked
from seedscape.growth.plants.beds import GrownBed
from seedscape.media.pixels.fragments import Rect
from seedscape.media.pixels.options import LARGEST_SPRITE
from seedscape.media.pixels.painter import Painting
from seedscape.media.pixels.ramps import PixelMaterial
from seedscape.media.pixels.top_down.plants import plant_figure
from seedscape.media.pixels.top_down.stance import Figure, drawn_size, frame_round
from seedscape.options import PaintOptions

ELBOW_ROOM = 0.6  # the least gap between two plants, as a fraction of their drawn size
FEWEST_ACROSS = 4  # A small bed is enlarged to hold so many along it.
ROW_DEPTH = 1000  # of z, for each row of pixels: more than any plant has


def bed_figure(bed: GrownBed, options: PaintOptions) -> Figure:
    assets, at = bed.instances.assets, bed.instances.at[:, ::2]
    figures = [plant_figure(asset, options) for asset in assets]
    gap = float(np.median([drawn_size(each.height, options) for each in assets])) * ELBOW_ROOM
    span = max(np.ptp(at, axis=0).max(), bed.recipe.spacing)
    room = LARGEST_SPRITE - options.tile - max(max(each.frame[2:]) for each in figures)
    scale = min(max(options.tile / options.metres, gap * FEWEST_ACROSS / span), room / span)
    places = np.rint((at - (at.min(0) + at.max(0)) / 2) * scale).astype(np.intp)

    is_free, kept = np.ones(len(places), bool), []
    # The first of each asset goes in first, so that no member of the mix is crowded out.
    firsts = np.unique(bed.instances.asset, return_index=True)[1]
    for index in [*firsts.tolist(), *range(len(places))]:
        if is_free[index]:
            kept.append(index)
            is_free &= np.square(places - places[index]).sum(1) >= gap * gap

    materials: dict[PixelMaterial, int] = {}
    copies, frames, shadows = [], [], []
    for index in kept:
        (fragments, own), frame, ovals, *_ = figures[bed.instances.asset[index]]
        renumbered = np.array([materials.setdefault(each, len(materials)) for each in own])
        shown, (x, y) = picked(fragments, fragments.visible()), places[index].tolist()
        copies.append(
            shown._replace(
                x=shown.x + x,
                y=shown.y + y,
                z=shown.z + y * ROW_DEPTH,
                material=renumbered[shown.material],
                sway=shown.sway + (0, x / LARGEST_SPRITE * 4),
            )
        )
        frames.append(_moved(frame, x, y))
        shadows += [_moved(oval, x, y) for oval in ovals]
    painting = Painting(joined(copies), tuple(materials))
    return Figure(
        painting, frame_round(frames, options.tile), tuple(shadows), None, ink=figures[0].ink
    )


def _moved(rect: Rect, x: int, y: int) -> Rect:
    return rect._replace(left=rect.left + x, top=rect.top + y)
