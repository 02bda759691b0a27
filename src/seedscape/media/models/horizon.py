"""The land and water round a site, as rings that widen to the horizon. They are in no `.glb`."""

import numpy as np
from scipy.ndimage import grey_opening

from seedscape.basics.arrays import Bytes, Floats, Integers, blend, clamp, smoothstep, vectors
from seedscape.basics.colour import linear
from seedscape.basics.curves import fractions_along
from seedscape.basics.noise import fractal
from seedscape.basics.shapes import grid_triangles
from seedscape.formats.scene import Material, Mesh, Surface
from seedscape.growth.sites import ranges
from seedscape.growth.sites.cover import BEACH_WIDTH, ROCK_SLOPES
from seedscape.growth.sites.outland import Outland
from seedscape.growth.sites.scattering import HECTARE
from seedscape.media.models.geometry import smooth_normals
from seedscape.media.models.ground_finish import GroundFinish
from seedscape.media.models.rendering import LINEAR_OF_BYTE
from seedscape.media.models.water import water_surface

MATERIAL = Material("outland", "outland")
POINTS_TO_A_SIDE, RINGS = 112, 104
REACH, SPREAD_POWER = 13.0, 1.25  # the last ring's size beside the site's; how late rings spread
TUCK = 2  # cells by which an extra ring lies inside the site and under it, so that no crack shows
OWN_COLOURS_FROM = 0.07  # sizes of the site; nearer, it has the colours of the edge
PATCH_WAVES, PATCH_REACH = 4.4, 1.1  # It takes colours from all over the site, by way of noise.
WOODS, WOODS_FROM, WOODS_WAVES = "#3f6b3f", (0.35, 0.9), 6  # Far off, woods are only a colour.
WOODS_OPACITY, SNOWY_WOODS_OPACITY, TREES_FOR_WOODS = 0.8, 0.35, 60  # the last is to a hectare
SAMPLES = 96  # of the site's colours, each way
# What is narrower than so many points stands at most so many sizes of the site above the rest.
PEAK_POINTS, TALLEST_TIP, TALLEST_MESA_TIP = (3, 3), 0.4, 0.13
SLOPE_GAIN = 1.3  # A coarse mesh is less steep than the land that it stands for.


def mesh_horizon(outland: Outland, finish: GroundFinish) -> tuple[Mesh, Mesh | None]:
    """Its ground, and any water."""
    site, half = outland.site, outland.corner / 2
    along = np.arange(POINTS_TO_A_SIDE) / POINTS_TO_A_SIDE * 2 - 1
    one = np.ones(POINTS_TO_A_SIDE)
    sides = (along, -one), (one, along), (-along, one), (-one, -along), ([-1.0], [-1.0])
    square = np.hstack(sides).T
    scales = REACH ** (fractions_along(RINGS) ** SPREAD_POWER)
    scales = np.append(1 - TUCK * site.cell / half.min(), scales)
    places = (half + square * half * scales[:, None, None]).reshape(-1, 2)
    edge, distance = outland.sources(places)
    heights = _blunted(outland, outland.heights(places), len(scales), distance)
    positions = vectors(places[:, 0], heights, places[:, 1])
    triangles = grid_triangles(len(scales), len(square))
    normals = smooth_normals(positions, triangles)
    positions[: len(square), 1] -= TUCK * site.cell  # Before the normals, it would shade a seam.
    slope = np.hypot(normals[:, 0], normals[:, 2]) / np.maximum(normals[:, 1], 0.01) * SLOPE_GAIN
    colours, loose = _colours(outland, finish, places, edge, distance)
    rock = smoothstep(*ROCK_SLOPES, slope)
    if site.recipe.land.seeded_form == "dunes":
        rock *= distance > ranges.RISE[0]
    cover = np.stack([rock, -loose], 1)
    ground = Surface(MATERIAL, triangles, positions, normals, colours, cover * 0, cover)

    is_wet = site.is_wet(edge) & (heights < site.at(site.level, edge))
    wet = triangles[is_wet[triangles].any(1) & (triangles.min(1) >= len(square))]
    if not len(wet):
        return Mesh("outland", (ground,)), None
    used, wet = np.unique(wet, return_inverse=True)
    level, cells = site.at(site.level, edge[used]), site.cells_of(edge[used])
    sheet = vectors(places[used, 0], level, places[used, 1])
    depth, flow = level - heights[used], site.waters.flow[cells][:, :2]
    water = water_surface(sheet, wet.reshape(-1, 3), depth, flow, -site.ice[cells], depth * 0)
    return Mesh("outland", (ground,)), Mesh("outland-water", (water,))


def _blunted(outland: Outland, heights: Floats, rings: int, distance: Floats) -> Floats:
    """A far peak that only a point or two of the mesh stand on would be a needle."""
    broad = grey_opening(heights.reshape(rings, -1), PEAK_POINTS, mode="nearest").ravel()
    is_mesa = outland.site.recipe.ground.dryness > ranges.MESA_DRYNESS
    excess, tallest = heights - broad, outland.size * (TALLEST_MESA_TIP if is_mesa else TALLEST_TIP)
    blunt = broad + excess / np.hypot(1, excess / tallest)
    return np.where(distance > ranges.RISE[0], blunt, heights)


def _colours(
    outland: Outland, finish: GroundFinish, places: Floats, edge: Floats, distance: Floats
) -> tuple[Floats, Floats]:
    """With how much is sand or snow. The shader adds the rock, and the snow of far summits."""
    site, cover, pixels = outland.site, finish.cover, finish.colour_map.pixels
    x, y = places.T / outland.size

    def texels(picture: Bytes, at: Floats) -> tuple[Integers, Integers]:
        last = np.array(picture.shape[1::-1]) - 1
        column, row = np.rint(clamp(at / outland.corner) * last).astype(np.intp).T
        return row, column

    def noise(name: str, waves: float) -> Floats:
        return fractal(site.seed, name, x * waves, y * waves, 3)

    # Level ground is coloured from the site's own, dullest to brightest.
    spots = np.indices((SAMPLES, SAMPLES)).reshape(2, -1).T / (SAMPLES - 1) * outland.corner
    sampled = texels(pixels, spots)
    is_soft = cover.grass[sampled] + cover.sand[sampled] > 0.9
    is_level = is_soft & (site.at(site.shore, spots) > BEACH_WIDTH * 2)
    level = LINEAR_OF_BYTE[pixels[sampled][is_level | ~is_level.any()]]
    level = level[np.argsort(level[:, 0], kind="stable")]
    rank = clamp(0.5 + noise("patches", PATCH_WAVES) * PATCH_REACH, 0.03, 0.97)
    colours = level[(rank * len(level)).astype(np.intp)]
    trees = site.instances.per_instance(lambda asset: asset.is_woody and asset.height > 5).sum()
    wooded = min(trees / (outland.corner.prod() / HECTARE) / TREES_FOR_WOODS, 1)
    woods = smoothstep(0, 0.1, noise("woods", WOODS_WAVES)) * smoothstep(*WOODS_FROM, distance)
    opacity = wooded * (SNOWY_WOODS_OPACITY if site.has_snow else WOODS_OPACITY)
    colours = blend(colours, linear(WOODS), woods[:, None] * opacity)
    inland = smoothstep(
        0, OWN_COLOURS_FROM, np.minimum(distance, site.at(site.shore, edge) / outland.size * 2)
    )
    inland = np.maximum(inland, smoothstep(*WOODS_FROM, distance))
    own, covers = LINEAR_OF_BYTE[pixels[texels(pixels, edge)]], finish.cover_map.pixels
    loose = covers[..., 2] / 255
    return blend(own, colours, inland[:, None]), blend(
        loose[texels(covers, edge)], loose.mean(), inland
    )
