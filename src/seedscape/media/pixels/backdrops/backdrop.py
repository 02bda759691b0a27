"""A site as finished indexed frames, flat or in parallax layers."""

from dataclasses import replace
from itertools import pairwise

import numpy as np

from seedscape.basics.arrays import Integers, smoothstep
from seedscape.basics.progress import report
from seedscape.growth.sites.climate import has_drifting_dunes, stain_of
from seedscape.growth.sites.sites import GrownSite
from seedscape.growth.sites.viewpoints import View, is_roamed
from seedscape.media.pixels.backdrops import parallax
from seedscape.media.pixels.backdrops.billboard_sprites import BillboardSprites
from seedscape.media.pixels.backdrops.billboards import Billboards
from seedscape.media.pixels.backdrops.dressing import paint_dressing
from seedscape.media.pixels.backdrops.falls import paint_falls
from seedscape.media.pixels.backdrops.foreground import paint_foreground
from seedscape.media.pixels.backdrops.ground import paint_ground
from seedscape.media.pixels.backdrops.ground_maps import GroundMaps
from seedscape.media.pixels.backdrops.groves import paint_groves
from seedscape.media.pixels.backdrops.infill import paint_infill
from seedscape.media.pixels.backdrops.layer import BackdropLayer
from seedscape.media.pixels.backdrops.meshes import paint_meshes
from seedscape.media.pixels.backdrops.ramp_table import RampTable
from seedscape.media.pixels.backdrops.reflection import add_reflected_ramps, planar_reflection
from seedscape.media.pixels.backdrops.ridges import paint_ridges
from seedscape.media.pixels.backdrops.rocky_points import paint_rocky_point
from seedscape.media.pixels.backdrops.sea_stacks import paint_sea_stacks, paint_skerry
from seedscape.media.pixels.backdrops.site_view import SiteView, usual_band_edges
from seedscape.media.pixels.backdrops.sky import paint_sky, sky_colours
from seedscape.media.pixels.backdrops.water import water_frames
from seedscape.media.pixels.camera import Camera
from seedscape.media.pixels.colouring import index_colours
from seedscape.media.pixels.framebuffer import EMPTY, Framebuffer
from seedscape.media.pixels.ramps import Air
from seedscape.media.pixels.sprites import Picture
from seedscape.options import PaintOptions

# The parallax layers from back to front, and each one's speed as a fraction of the nearest's.
SCROLL = {"sky": 0.05, "ridges": 0.15, "far": 0.4, "middle": 0.7, "near": 1.0}
# The fraction of its width that tall plants may block, in the middle layer and in the near one.
MOST_BLOCKED = (0.7, 0.42)
# Blue haze would turn red rock grey, so over this range of the ground's dryness it turns to dust.
DUSTY, DUST, SWAMP_MIST = (0.4, 1.0), "#e4c2b4", "#a8d8d0"
STACK_ROOM = 0.02  # of the picture's height, over the horizon
MOST_COLOURS = {"painted": 255, "crisp": 64}


def paint_backdrop(site: GrownSite, viewpoint: View, options: PaintOptions) -> Picture:
    report("Painting", 0.55)
    size = options.width, options.height
    camera = Camera.perspective(viewpoint.eye, viewpoint.target, viewpoint.fov, *size)
    # The sky and the ridges keep this view, even if the land's is widened.
    far_view = SiteView(site, camera, *size, options.layers, usual_band_edges(site))
    ramps = RampTable(options, _air(site))
    layers = _land_layers(far_view, ramps)
    view = layers[0].view

    sprites = BillboardSprites(view, options.style, options.frames > 1)
    billboards = Billboards(view, sprites)
    if options.layers:
        for layer, most_blocked in zip(layers[1:], MOST_BLOCKED, strict=True):
            billboards.thin(layer, most_blocked)
    maps = GroundMaps(view, billboards.standing())
    is_composed = not options.layers and is_roamed(site, viewpoint)
    for layer in layers:
        paint_ground(layer, maps)
        if is_composed:
            paint_dressing(layer, sprites)
        ground = layer.buffer.depth.copy()
        if is_composed:
            paint_rocky_point(layer, sprites)
        paint_sea_stacks(layer, sprites)
        paint_meshes(layer)
        billboards.paint(layer, maps)
        if is_composed:
            if not has_drifting_dunes(site.recipe):
                paint_groves(layer, sprites, ground, maps.is_dry)
            paint_skerry(layer, sprites)
            paint_foreground(layer, sprites, ground)
            paint_infill(layer, sprites, ground)
    in_front = [layer.buffer for layer in layers]
    # A far island keeps clear of a sea stack's columns, or the two would fuse.
    is_over_stack = np.arange(view.height)[:, None] > view.horizon - STACK_ROOM * view.height
    is_ground = np.isfinite(ground) | is_over_stack & layers[-1].is_stack.any(0)
    ridges = paint_ridges(far_view, ramps, sky_colours(far_view, ramps), in_front, is_ground)
    # Clouds keep clear of the land's outline, unless they scroll behind it.
    is_sky = np.isinf(np.minimum(in_front[-1].depth, ridges.depth)) | options.layers
    sky = paint_sky(far_view, ramps, options.frames, np.cumprod(is_sky, 0).sum(0))

    shades = _in_motion(sky, ridges, layers, maps)
    colouring = index_colours(
        shades, np.array(ramps.ramps), ramps.palette, MOST_COLOURS[options.style]
    )
    indices = colouring.indices(shades)
    flat = indices[0].copy()
    for nearer in indices[1:]:
        np.copyto(flat, nearer, where=nearer > 0)
    named = dict(zip(SCROLL, indices, strict=True)) if options.layers else {}
    parallax.report_hidden(named)
    return Picture(flat, colouring.colours, (0, 0), named, None)


def _air(site: GrownSite) -> Air:
    ground = site.recipe.ground
    if ground.murk and not site.has_snow:
        return SWAMP_MIST, ground.murk
    return DUST, float(smoothstep(*DUSTY, ground.dryness))


def _land_layers(view: SiteView, ramps: RampTable) -> list[BackdropLayer]:
    """From back to front: far, middle and near, or one that holds all."""
    if not view.tiles:
        return [BackdropLayer(view, ramps, 0.0, np.inf)]
    asked = view.site.recipe.viewpoint
    if asked.at == asked.toward:  # The user gave no viewpoint.
        view = parallax.widened(view)
    cuts = parallax.layer_cuts(view)
    view = replace(view, band_edges=parallax.layered_band_edges(view.band_edges, cuts))
    depths = [np.inf, *reversed(cuts), 0.0]
    return [BackdropLayer(view, ramps, near, far) for far, near in pairwise(depths)]


def _in_motion(
    sky: Integers,
    ridges: Framebuffer,
    layers: list[BackdropLayer],
    maps: GroundMaps,
) -> Integers:
    """(layers, frames, rows, columns) shades. Water reflects its own layer and those behind it."""
    view = layers[0].view
    to_reflected = add_reflected_ramps(layers[0].ramps, stain_of(view.site.recipe))
    so_far, frames = view.framebuffer(), len(sky)
    so_far.shade[:] = sky[0]
    # Ridges scroll so much slower than any water that they would leave their image behind.
    if not view.tiles:
        so_far.overlay(ridges)
    shades = [sky, ridges.shade[None].repeat(frames, 0)]
    for layer in layers:
        so_far.overlay(layer.buffer)
        if layer.swaying:
            so_far.overlay(layer.pose(0))
        if layer.is_water.any():
            reflection = planar_reflection(so_far, view) + to_reflected
            shades.append(water_frames(layer, maps, reflection, frames))
        else:
            shades.append(layer.buffer.shade[None].repeat(frames, 0))
        paint_falls(layer, shades[-1])
        for frame, picture in enumerate(shades[-1] if layer.swaying else ()):
            plants = layer.pose(frame / frames).shade
            np.copyto(picture, plants, where=plants != EMPTY)
    return np.stack(shades)
