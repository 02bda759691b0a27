"""The land and water round a site, as rings that widen to the horizon. They are in no `.glb`."""

import numpy as np
from scipy.ndimage import grey_opening

from seedscape.basics.arrays import (
    Bytes,
    Floats,
    Integers,
    blend,
    clamp,
    length,
    smoothstep,
    unit,
    vectors,
)
from seedscape.basics.colour import linear
from seedscape.basics.curves import fractions_along
from seedscape.basics.noise import fractal
from seedscape.basics.shapes import grid_triangles
from seedscape.formats.scene import Material, Mesh, Surface
from seedscape.growth.land.grids import softened
from seedscape.growth.sites import ranges
from seedscape.growth.sites.cover import BEACH_WIDTH, ROCK_SLOPES
from seedscape.growth.sites.outland import Outland
from seedscape.growth.sites.scattering import HECTARE
from seedscape.media.models.far_growth import WOODS, thickets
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
WOODS_COLOUR, WOODS_FROM = "#3f6b3f", (0.35, 0.9)  # Far off, woods are mostly a colour.
WOODS_OPACITY, SNOWY_WOODS_OPACITY, TREES_FOR_WOODS = 0.8, 0.35, 60  # the last is to a hectare
SAMPLES = 96  # of the site's colours, each way
# What is narrower than so many points stands at most so many sizes of the site above the rest.
PEAK_POINTS, TALLEST_TIP, TALLEST_MESA_TIP = (3, 3), 0.4, 0.13
# Near the site, the land has the colours and folds of its mirror image. They fade out over these
# sizes of it. Folds are what is narrower than so many sizes, up to this slope.
MIRROR_FADES, FOLD_WIDTH, STEEPEST_FOLD = (0.2, 0.65), 0.05, 0.22
# Sizes over which it is lit as the site's edge is, so that no crease shows: at rock, and elsewhere.
JOIN_WIDTHS = (0.01, 0.09)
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
    normals = _folded(outland, normals, places, distance)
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


def _mirrored(outland: Outland, places: Floats) -> Floats:
    return outland.corner - np.abs(places % (outland.corner * 2) - outland.corner)


def _folded(outland: Outland, normals: Floats, places: Floats, distance: Floats) -> Floats:
    """The normals, with the site's own relief carried on across its edge."""
    site, near = outland.site, np.flatnonzero(distance < MIRROR_FADES[1])
    images, distance = _mirrored(outland, places[near]), distance[near, None]
    broad = np.gradient(softened(site.height, FOLD_WIDTH * outland.size / site.cell), site.cell)
    theirs, smooth = (
        np.stack([site.at(each, images) for each in gradients[::-1]], 1)
        for gradients in (site.gradients, broad)
    )
    own = -normals[near, ::2] / np.maximum(normals[near, 1:2], 0.01)
    folds = clamp(theirs - smooth, -STEEPEST_FOLD, STEEPEST_FOLD)
    # A cliff's image would be a stain on level land.
    soft = smoothstep(*ROCK_SLOPES[::-1], length(vectors(theirs[:, 0], theirs[:, 1], 0.0)))[:, None]
    slopes = own + folds * soft * smoothstep(*MIRROR_FADES[::-1], distance)
    east, south = blend(theirs, slopes, smoothstep(0, 1, distance / blend(*JOIN_WIDTHS, soft))).T
    normals = normals.copy()
    normals[near] = unit(vectors(-east, 1.0, -south))
    return normals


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
    images = _mirrored(outland, places)
    there = texels(pixels, images)
    is_like = (cover.grass[there] + cover.sand[there] > 0.9) & (
        site.at(site.shore, images) > BEACH_WIDTH * 2
    )
    likeness = is_like * smoothstep(*MIRROR_FADES[::-1], distance)
    colours = blend(colours, LINEAR_OF_BYTE[pixels[there]], likeness[:, None])
    trees = site.instances.per_instance(lambda asset: asset.is_woody and asset.height > 5).sum()
    wooded = min(trees / (outland.corner.prod() / HECTARE) / TREES_FOR_WOODS, 1)
    woods = thickets(outland, WOODS, places) * smoothstep(*WOODS_FROM, distance)
    opacity = wooded * (SNOWY_WOODS_OPACITY if site.has_snow else WOODS_OPACITY)
    colours = blend(colours, linear(WOODS_COLOUR), woods[:, None] * opacity)
    # A mirror image takes over at once, since the edge's colours would run on as stripes.
    ashore = site.at(site.shore, edge) / outland.size * 2
    inland = smoothstep(0, OWN_COLOURS_FROM, np.minimum(distance + is_like, ashore))
    inland = np.maximum(inland, smoothstep(*WOODS_FROM, distance))
    own, covers = LINEAR_OF_BYTE[pixels[texels(pixels, edge)]], finish.cover_map.pixels
    loose = covers[..., 2] / 255
    return blend(own, colours, inland[:, None]), blend(
        loose[texels(covers, edge)], loose.mean(), inland
    )
