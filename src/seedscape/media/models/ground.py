"""A site's ground as a mesh, coloured by slope and wetness."""

import numpy as np
from scipy.ndimage import distance_transform_edt

from seedscape.basics.arrays import UP, Floats, blend, smoothstep, unit
from seedscape.basics.colour import linear, ramp
from seedscape.basics.noise import fractal
from seedscape.formats.scene import Material, Surface
from seedscape.growth.land.grids import blurred, slopes
from seedscape.growth.sites.sites import GrownSite
from seedscape.media.models.geometry import grid_triangles, smooth_normals
from seedscape.media.models.grass import GROUND_COLOURS

ROCK, GRAVEL, BED, EARTH = "#8d8678", "#c2b48f", "#7c7a58", "#6b5640"
GROUND = Material("ground")


def grid_points(heights: Floats, cell: float) -> Floats:
    y, x = np.indices(heights.shape) * cell
    return np.stack([x, heights, y], -1)


def mesh_ground(site: GrownSite) -> tuple[Surface, ...]:
    points = grid_points(site.height, site.cell)
    south, east = np.gradient(site.height, site.cell)
    normals = unit(np.stack([-east, np.ones_like(east), -south], -1)).reshape(-1, 3)
    triangles = grid_triangles(*site.height.shape)[:, ::-1]
    colours = _colours(site, points).reshape(-1, 3)
    return Surface(GROUND, triangles, points.reshape(-1, 3), normals, colours), _sides(points)


def _colours(site: GrownSite, points: Floats) -> Floats:
    seed, x, y = site.recipe.seed, points[..., 0], points[..., 2]
    patches = fractal(seed, "meadows", x / 60, y / 60, 4, roughness=0.6)
    grain = fractal(seed, "grain", x / (site.cell * 5), y / (site.cell * 5), 2)
    wet = ~np.isnan(site.water)
    shore = distance_transform_edt(~wet) * site.cell if wet.any() else np.full(wet.shape, 1e9)
    # Hollows are lush and dark; brows are dry and pale.
    brow = np.tanh((site.height - blurred(site.height, 12)) / site.cell * 2.5)
    light = 0.52 + patches * 0.16 + grain * 0.05 + brow * 0.1 - smoothstep(30, 0, shore) * 0.08
    colours = ramp(GROUND_COLOURS[site.recipe.season], light, patches * -12)
    rocky = smoothstep(0.62, 0.9, slopes(site.height, site.cell) + grain * 0.2)
    colours = blend(colours, ramp(ROCK, 0.55 + grain * 0.3 + brow * 0.15), rocky[..., None])
    strand = smoothstep(1.0, 0.4, blurred(shore) / (site.cell + 1.8 + patches * 3))
    colours = blend(colours, ramp(GRAVEL, 0.55 + grain * 0.2), strand[..., None])
    depth = np.nan_to_num(site.water - site.height)
    return blend(colours, linear(BED), smoothstep(0, 0.6, depth)[..., None])


def _sides(points: Floats) -> Surface:
    """Earth walls round the edge, so that the land is a solid block and not a sheet."""
    rim = np.vstack([points[-1], points[::-1, -1], points[0, ::-1], points[:, 0]])
    base = rim * (1, 0, 1) + UP * (points[..., 1].min() - points[0, -1, 0] * 0.02)
    positions, triangles = np.vstack([base, rim]), grid_triangles(2, len(rim))
    colours = np.repeat(ramp(EARTH, [0.4, 0.68]), len(rim), 0)
    return Surface(
        Material("earth"), triangles, positions, smooth_normals(positions, triangles), colours
    )
