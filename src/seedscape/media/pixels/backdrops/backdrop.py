"""A site as finished indexed frames, flat or in parallax layers."""

from dataclasses import replace
from itertools import pairwise

import numpy as np

from seedscape.basics.arrays import Integers
from seedscape.basics.notices import notify
from seedscape.basics.progress import report
from seedscape.growth.sites.sites import GrownSite
from seedscape.growth.sites.viewpoints import View
from seedscape.media.pixels.backdrops.board import Board, Paints
from seedscape.media.pixels.backdrops.land import Land, paint_land
from seedscape.media.pixels.backdrops.parallax import (
    layer_cuts,
    layered_band_edges,
    report_hidden,
    widened,
)
from seedscape.media.pixels.backdrops.props import paint_props
from seedscape.media.pixels.backdrops.ridges import paint_ridges
from seedscape.media.pixels.backdrops.sight import Sight, usual_band_edges
from seedscape.media.pixels.backdrops.sky import paint_sky
from seedscape.media.pixels.backdrops.stands import Stands
from seedscape.media.pixels.backdrops.water import mirror_of, mirrored_ramps, water_frames
from seedscape.media.pixels.colouring import colour_ramps
from seedscape.media.pixels.options import palette_of
from seedscape.media.pixels.sprites import Picture
from seedscape.options import PaintOptions

# Back to front: how fast each layer scrolls, beside the nearest.
SCROLL = {"sky": 0.05, "ridges": 0.15, "far": 0.4, "middle": 0.7, "near": 1.0}
# The fraction of its width that tall plants may block, in the middle and near layers.
MOST_BLOCKED = (0.7, 0.42)
MOST_COLOURS = {"painted": 255, "crisp": 64}


def paint_backdrop(site: GrownSite, view: View, options: PaintOptions) -> Picture:
    report("Painting", 0.55)
    sight = Sight(site, view, options.width, options.height, options.layers, usual_band_edges(site))
    edges = [np.inf, 0.0]
    if options.layers:
        if site.recipe.viewpoint.at == site.recipe.viewpoint.toward:
            sight = widened(sight)
        cuts = layer_cuts(sight)
        sight = replace(sight, band_edges=layered_band_edges(sight.band_edges, cuts))
        edges = [np.inf, *reversed(cuts), 0.0]
    paints, stands = Paints(options), Stands(sight, options.style)
    sky, ridges = (Board(replace(sight, zoom=1.0), paints, 0, np.inf) for _ in range(2))
    grounds = [Board(sight, paints, near, far) for far, near in pairwise(edges)]
    if options.layers:
        for board, most in zip(grounds[1:], MOST_BLOCKED, strict=True):
            stands.thin(board, most)
    sky_colours = paint_sky(sky)
    land = Land(sight, stands.is_standing)
    for board in grounds:
        paint_land(board, land)
        paint_props(board, land.sun)
        stands.paint(board)
    paint_ridges(ridges, sky_colours, grounds)

    layers = _with_water(sky, ridges, grounds, land, options.frames)
    colouring = colour_ramps(
        layers, np.array(paints.ramps), palette_of(options), MOST_COLOURS[options.style]
    )
    indices = colouring.indices(layers)
    flat = indices[0].copy()
    for layer in indices[1:]:
        np.copyto(flat, layer, where=layer > 0)
    named = dict(zip(SCROLL, indices, strict=True)) if options.layers else {}
    report_hidden(named)
    if options.frames > 1 and not any(board.is_water.any() for board in grounds):
        notify("Only water moves in a backdrop. None is in view, so its frames are all alike.")
    return Picture(flat, colouring.colours, (0, 0), named, None)


def _with_water(
    sky: Board, ridges: Board, grounds: list[Board], land: Land, frames: int
) -> Integers:
    """(layers, frames, rows, columns) shades. Water mirrors its layer and those behind it."""
    mirrored, behind = mirrored_ramps(sky.paints), Board(land.sight, sky.paints, 0, np.inf)
    behind.lay(sky)
    # Ridges scroll so much slower than any water that they would leave their image behind.
    if not land.sight.tiles:
        behind.lay(ridges)
    layers: list[Integers] = [board.shade[None].repeat(frames, 0) for board in (sky, ridges)]
    for board in grounds:
        behind.lay(board)
        if board.is_water.any():
            layers.append(water_frames(board, land, mirror_of(behind) + mirrored, frames))
        else:
            layers.append(board.shade[None].repeat(frames, 0))
    return np.stack(layers)
