"""Short grass where the camera goes, by the water and in the scene view: one small mesh, repeated.

The mesh is grey. Its `tinted` extra, the ground's size, tells a shader to colour each instance
from the ground's texture. Drifts of wildflowers in it have their own colours.
"""

import numpy as np

from seedscape.basics.arrays import Flags, unit, vectors
from seedscape.basics.chance import Stream, derive
from seedscape.basics.colour import linear
from seedscape.formats.scene import InstancedNode, Mesh
from seedscape.growth.land.grids import far_corner
from seedscape.growth.sites.cover import ground_cover, speck_colours
from seedscape.growth.sites.scattering import HECTARE, in_patches, random_at, scatter
from seedscape.growth.sites.sites import GrownSite
from seedscape.growth.sites.viewpoints import near_views
from seedscape.media.models.grass import flower_heads, grass_blades

INSTANCES_PER_HECTARE, MOST_INSTANCES = 16_000, 60_000
# It grows between these distances from the water, in metres.
NEAREST_SHORE, FURTHEST_SHORE = 0.5, 34
THINNING = 0.6  # the outer fraction of that distance, over which it thins to nothing
SHORE_WEIGHT = 2  # It reaches only this many times less far from water, and so is thicker in view.
IN_FRONT = 0.8  # It has the same reach round a place that fraction of it in front of the camera.
LEAST_GRASS_COVER = 0.8
# Of one instance. Lengths are metres.
TUFTS, TUFT_SPREAD, BLADE_HEIGHT, GREY, SWAY = 2, 0.3, 0.4, 0.85, 0.05
SMALLEST_SCALE, SCALE_RANGE = 0.7, 0.7
RANK_WIDTH, RANK_COVER, RANK_SCALE = 5, 0.4, 1.9  # of patches where it grows long
# Flowers: the width and cover of their drifts, the fraction of tufts there that has some, and how
# many heads that has, at what height.
DRIFT_WIDTH, DRIFT_COVER, FLOWERING, HEADS, FLOWER_HEIGHT = 4.5, 0.2, 0.7, 6, 0.4


def lawn_nodes(site: GrownSite) -> list[InstancedNode]:
    """None where there is no grass or it lies under snow."""
    eye, target, _ = near_views(site)["scene"]
    x, _, y = eye + unit(target - eye) * FURTHEST_SHORE * IN_FRONT
    row, column = np.ogrid[: len(site.height), : site.height.shape[1]]
    distance = np.minimum(
        site.shore * SHORE_WEIGHT, np.hypot(column * site.cell - x, row * site.cell - y)
    )
    is_lawn = lawn_ground(site) & (distance < FURTHEST_SHORE)
    if not is_lawn.any():
        return []
    square_metres = is_lawn.sum() * site.cell**2
    density = min(INSTANCES_PER_HECTARE, MOST_INSTANCES * HECTARE / square_metres)
    places = scatter(site, derive(site.seed, "lawn"), density, is_lawn)
    thinning, turn, size = (random_at(places, salt) for salt in range(3))
    kept = thinning * FURTHEST_SHORE * THINNING < FURTHEST_SHORE - site.at(distance, places)
    mesh = lawn_mesh()
    mesh.extras["tinted"] = far_corner(site.height, site.cell).tolist()
    at = vectors(places[:, 0], site.at(site.height, places), places[:, 1])
    is_rank = in_patches(places[kept], derive(site.seed, "rank grass"), RANK_WIDTH, RANK_COVER)
    scale = (SMALLEST_SCALE + size[kept] * SCALE_RANGE) * np.where(is_rank, RANK_SCALE, 1)
    nodes = [InstancedNode("lawn", mesh, at[kept], turn[kept] * 360, scale)]
    for index, colour in enumerate(speck_colours(site)):
        name = f"wildflowers-{index}"
        blooms = kept & (size < FLOWERING) & (np.hypot(*(places - (x, y)).T) < FURTHEST_SHORE)
        blooms[blooms] = in_patches(
            places[blooms], derive(site.seed, name), DRIFT_WIDTH, DRIFT_COVER
        )
        if blooms.any():
            heads = flower_heads(HEADS, linear(colour), FLOWER_HEIGHT, Stream(0, name))
            mesh, scale = Mesh(name, (heads,), {"sway": SWAY}), SMALLEST_SCALE + size[blooms]
            nodes.append(InstancedNode(name, mesh, at[blooms], turn[blooms] * 360, scale))
    return nodes


def lawn_ground(site: GrownSite) -> Flags:
    """Where short grass may grow, however far from the water."""
    if site.has_snow:
        return np.zeros(site.height.shape, bool)
    is_grass = ground_cover(site, site.height.shape).grass > LEAST_GRASS_COVER
    return is_grass & (site.shore > NEAREST_SHORE)


def lawn_mesh() -> Mesh:
    chance = Stream(0, "lawn")
    feet = chance.signed(TUFTS, 3) * (TUFT_SPREAD, 0, TUFT_SPREAD)
    blades = grass_blades(feet, np.full((TUFTS, 3), GREY), BLADE_HEIGHT, chance)
    return Mesh("lawn", (blades,), {"sway": SWAY})
