"""Buttresses of rock, half sunk in a site's cliffs, which give those ledges and a broken outline.

A grid of heights cannot hold them. They need the ground's shader, so they are in no `.glb`.
"""

from functools import cache

import numpy as np
from scipy.ndimage import maximum_filter, minimum_filter
from scipy.spatial import KDTree

from seedscape.basics.arrays import UP, Flags, Floats, heading, smoothstep, unit, vectors
from seedscape.basics.chance import Stream, derive
from seedscape.basics.noise import lattice
from seedscape.basics.shapes import grid_triangles
from seedscape.formats.scene import InstancedNode, Material, Mesh, Surface
from seedscape.growth.land.grids import softened
from seedscape.growth.sites.sites import GrownSite
from seedscape.growth.sites.viewpoints import near_views

MATERIAL = Material("buttress", "buttress")
SHAPES, SIDES, MOST = 4, 6, 5000
# The rings of one, from its top down: their depths and their radii, in its own radius.
DEPTHS, RADII = np.array([0, 0.08, 0.34, 1.6, 5.0]), np.array([0, 0.66, 1.0, 1.04, 1.1])
BRIGHTNESS = np.array([1, 1, 1, 0.6, 0.3])  # Less of the sky reaches its foot.
UPWARD = np.array([9, 2.2, 0.35, 0, 0])  # of its normals, which say where moss and snow lie
RAGGEDNESS, TOP_TILT = 0.2, 0.22
SLOPES = (0.76, 1.4)  # over which they come in
# Their radius is this fraction of the rise within so many metres, and within these bounds.
RADIUS, RISE_WITHIN, RADIUS_RANGE = 0.15, 6.0, (1.1, 3.0)
# They would be pimples on a mountain's face, unless that is sheer. It is a face where so much of
# the land within so many metres is steep.
BROAD_FACE, FACE_WIDTH, SHEER = (0.22, 0.42), 22.0, (1.7, 2.4)
LARGEST_SEEN = 0.04  # of the distance from the main view, where larger ones would look bare
LAYERS = 0.36  # of them to a square of that radius, on the face
SUNK, PROUD = 0.3, 0.4  # of the radius: into the slope, and above it
CAMERA_ROOM, TRUNK_ROOM, LOWEST_TREE = 8.0, 0.8, 3.0  # metres


def buttress_nodes(site: GrownSite) -> list[InstancedNode]:
    """One for each shape that is used."""
    row, column = np.nonzero(site.slope > SLOPES[0])
    if not len(row) or site.recipe.land.seeded_form == "dunes":
        return []
    draws = (lattice(derive(site.seed, "buttresses", salt), column, row) for salt in range(4))
    chance, size, turn, shape = draws
    window = 2 * round(RISE_WITHIN / site.cell) + 1
    rise = (maximum_filter(site.height, window) - minimum_filter(site.height, window))[row, column]
    usual, slope = np.clip(rise * RADIUS, *RADIUS_RANGE), site.slope[row, column]
    eye = near_views(site)["scene"][0]
    away = np.sqrt(np.square(column * site.cell - eye[0]) + np.square(row * site.cell - eye[2]))
    usual = np.minimum(usual, np.maximum(away * LARGEST_SEEN, RADIUS_RANGE[0]))
    face = site.cell**2 * np.sqrt(1 + slope * slope)
    wanted = face / (usual * usual) * LAYERS * (0.7 + 0.3 * smoothstep(*SLOPES, slope))
    steep = softened((site.slope > SLOPES[0]).astype(np.float32), FACE_WIDTH / site.cell)
    wanted *= 1 - smoothstep(*BROAD_FACE, steep[row, column]) * smoothstep(*SHEER[::-1], slope)
    radius = usual * (0.5 + size * size * 1.1)
    south, east = (each[row, column] for each in site.gradients)
    at = vectors(column * site.cell, site.height[row, column], row * site.cell)
    at += unit(vectors(east, 0.0, south)) * (radius * SUNK)[:, None]
    at[:, 1] += radius * PROUD
    is_kept = (chance < wanted * min(MOST / wanted.sum(), 1)) & (
        site.shore[row, column] > radius * RADII[-1] + 0.5
    )
    is_kept[is_kept] = _has_room(site, at[is_kept], radius[is_kept])
    chosen = (is_kept & (np.floor(shape * SHAPES) == index) for index in range(SHAPES))
    return [
        InstancedNode(
            f"buttresses-{index}", _buttress(index), at[rows], turn[rows] * 360, radius[rows]
        )
        for index, rows in enumerate(chosen)
        if rows.any()
    ]


def _has_room(site: GrownSite, at: Floats, radius: Floats) -> Flags:
    """They stay on the land, and keep off trees, buildings and the places of the cameras."""
    circles = [each.clearing for each in site.buildings]
    circles += [(eye[0], eye[2], CAMERA_ROOM) for eye, _, _ in near_views(site).values()]
    has_room = site.holds(at[:, ::2], RADIUS_RANGE[1])
    trees = site.instances.select(lambda asset: asset.is_woody and asset.height > LOWEST_TREE).at
    if len(trees):
        has_room &= KDTree(trees[:, ::2]).query(at[:, ::2])[0] > radius * RADII[-1] + TRUNK_ROOM
    for x, y, reach in circles:
        has_room &= np.square(at[:, ::2] - (x, y)).sum(1) > np.square(reach + radius)
    return has_room


@cache
def _buttress(index: int) -> Mesh:
    """A ragged prism with a bevelled top. The shader gives it flat faces."""
    chance = Stream(index, "buttress")
    turns = (np.arange(SIDES) + chance.signed(SIDES) * 0.3) * 360 / SIDES
    radii = RADII[:, None] * (1 + chance.signed(SIDES) * RAGGEDNESS)
    radii *= 1 + chance.signed(len(RADII), SIDES) * RAGGEDNESS / 2
    points = heading(turns, 90.0) * radii[..., None] * (1.15, 0, 0.87)
    points[..., 1] = points[..., 0] * TOP_TILT * chance.signed(1) - DEPTHS[:, None]
    points[2:, :, 1] -= chance.uniform(len(RADII) - 2, SIDES) * DEPTHS[2:, None] * 0.5
    points = np.hstack([points, points[:, :1]]).reshape(-1, 3)
    triangles = grid_triangles(len(RADII), SIDES + 1)
    triangles = triangles[(triangles <= SIDES).sum(1) < 2]  # The top ring is one point.
    normals = unit(unit(points * (1, 0, 1) + UP * 1e-3) + UP * UPWARD.repeat(SIDES + 1)[:, None])
    colours = BRIGHTNESS.repeat(SIDES + 1)[:, None].repeat(3, 1)
    return Mesh(f"buttress-{index}", (Surface(MATERIAL, triangles, points, normals, colours),))
