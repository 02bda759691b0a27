"""The solids of a site's instances, such as houses, bridges, animals and stones, in perspective."""

from dataclasses import replace

import numpy as np

from seedscape.basics.arrays import UP, Floats, Integers, rotated_y
from seedscape.basics.rows import picked
from seedscape.growth.assets.asset import Asset
from seedscape.growth.assets.instances import InstanceTable
from seedscape.media.pixels.backdrops.layer import DEPTH_BIAS, BackdropLayer
from seedscape.media.pixels.backdrops.site_view import (
    AT_THE_SEAM,
    are_scattered,
    report_left_out,
)
from seedscape.media.pixels.camera import NEAR_CLIP
from seedscape.media.pixels.fragments import Rect
from seedscape.media.pixels.panels import panel_materials, rasterise_panels
from seedscape.media.pixels.solids import (
    rasterise_faces,
    rasterise_wires,
    solid_axes,
    solid_materials,
    solid_triangles,
)

# A scattered instance is culled if it has fewer pixels to a metre than this,
LEAST_SCALE = 2.5
# or is nearer than this many metres,
LEAST_DEPTH = 15.0
# or is a wild animal of fewer pixels than this,
LEAST_FIGURE = 13
# or stands more than this fraction of the picture's width from its middle.
MOST_ASIDE = 0.55
FIGURE_ROOM = 1.3  # in its widths
FARTHEST_BRIDGE = 55  # metres; past that, one that no one asked for would be a scribble


def paint_meshes(layer: BackdropLayer) -> None:
    view = layer.view
    table = view.site.instances.select(
        lambda asset: asset.has_built_parts and not asset.close_up_only
    )
    anchors, is_scattered = _anchors(table), are_scattered(table)
    admitted, lift = view.admit(anchors, is_scattered)
    x, _, depth = view.project(anchors)
    is_worth_it = (depth > LEAST_DEPTH) & (table.scale * view.focal / depth > LEAST_SCALE)
    figure_size = table.per_instance(lambda asset: asset.moves * asset.width) * view.focal / depth
    is_worth_it &= (figure_size == 0) | (figure_size > LEAST_FIGURE) | bool(view.site.towns)
    is_worth_it &= view.row(anchors[:, 1], depth) < view.height - figure_size  # It would be cut.
    if view.site.has_open_sea and not view.site.towns:  # They would be lost among its waves.
        is_worth_it &= (figure_size == 0) | (anchors[:, 1] > view.site.sea_level + 0.1)
    # One that was afloat must still be so, where the painted shore differs from the site's.
    foot = (
        view.row(anchors[:, 1], depth).clip(0, view.height - 1).astype(int),
        x.astype(int) % view.width,
    )
    is_worth_it &= (
        (figure_size == 0) | layer.is_water[foot] | ~view.site.is_wet(anchors[:, ::2]) | view.tiles
    )
    if not view.tiles:
        is_worth_it &= np.abs(x - view.width / 2) < view.width * MOST_ASIDE - figure_size * 3
    if not view.site.towns:  # Of two that would overlap, the later goes.
        figures = np.flatnonzero(is_worth_it & (figure_size > 0))
        overlaps = np.abs(x[figures, None] - x[figures]) < figure_size[figures] * FIGURE_ROOM
        is_worth_it[figures[np.tril(overlaps, -1).any(1)]] = False
    shown = layer.holds(depth) & admitted & (is_worth_it | ~is_scattered)
    if view.is_tidied:
        shown &= ~table.per_instance(lambda asset: asset.is_structure).astype(bool) | (
            depth < FARTHEST_BRIDGE
        )
    for index in np.unique(table.asset[shown]).tolist():
        own = shown & (table.asset == index)
        asset, instances = table.assets[index], table.rows(own)
        instances = replace(instances, at=instances.at + UP * lift[own, None])
        if asset.solids:
            _paint_solids(layer, asset, instances)
        if asset.has_panels:
            _paint_panels(layer, asset, instances)

    in_view = layer.holds(depth) & (depth > NEAR_CLIP) & (x >= 0) & (x < view.width)
    missed = table.asset[in_view & ~admitted & ~is_scattered]
    report_left_out([table.assets[index].unique_name for index in missed], AT_THE_SEAM)


def _anchors(table: InstanceTable) -> Floats:
    """The point that settles each instance's layer: its foot, or a structure's middle."""

    def offset(asset: Asset) -> Floats:
        if not asset.is_structure:
            return np.zeros(3)
        ends = np.vstack([solid_axes(asset).reshape(-1, 3), asset.panels.corners.reshape(-1, 3)])
        return (ends.min(0) + ends.max(0)) / 2

    return table.at + table.per_instance(offset).reshape(-1, 3)


def _viewport(layer: BackdropLayer) -> Rect:
    """A picture that tiles takes in what lies within a width of either side."""
    view = layer.view
    margin = view.width if view.tiles else 0
    return Rect(-margin, 0, view.width + margin * 2, view.height)


def _paint_panels(layer: BackdropLayer, asset: Asset, instances: InstanceTable) -> None:
    own = asset.panels
    panels = picked(own, np.tile(np.arange(len(own.paint)), len(instances)))._replace(
        corners=instances.transform(own.corners).reshape(-1, 4, 3),
        normals=rotated_y(own.normals, instances.turn[:, None, None]).reshape(-1, 4, 3),
    )
    pixels = rasterise_panels(asset, panels, layer.view.camera, _viewport(layer))
    bands = layer.haze_band(-pixels.z)
    first = layer.ramps.first_shades(panel_materials(asset), pixels.material, bands)
    layer.buffer.draw(pixels.x, pixels.y, -pixels.z - DEPTH_BIAS, first + pixels.step)


def _paint_solids(layer: BackdropLayer, asset: Asset, instances: InstanceTable) -> None:
    view, materials = layer.view, solid_materials(asset)

    def placed(points: Floats) -> Floats:
        return instances.transform(points).reshape(-1, *points.shape[1:])

    def first_shades(solid: Integers, depth: Floats) -> Integers:
        return layer.ramps.first_shades(materials, solid, layer.haze_band(depth))

    triangles, solid_of = solid_triangles(asset)
    corners = placed(triangles)
    faces = rasterise_faces(corners, view.camera, _viewport(layer))
    # A face is hazed as one, by the depth of its first corner.
    face_depth = view.project(corners[:, 0])[2][faces.source]
    first = first_shades(solid_of[faces.source % len(triangles)], face_depth)
    layer.buffer.draw(faces.x, faces.y, -faces.z - DEPTH_BIAS, first + faces.step)

    # Rails and masts must not break up with distance. Anything smaller may fade away.
    if asset.is_structure or asset.has_panels:
        wires = rasterise_wires(asset, placed(solid_axes(asset)), view.camera)
        first = first_shades(wires.source, -wires.z)
        layer.buffer.draw(wires.x, wires.y, -wires.z - DEPTH_BIAS, first + wires.step)
