"""The site's own bushes and trees, growing on the tops of its buttresses. They are in no `.glb`."""

from dataclasses import replace

import numpy as np

from seedscape.basics.arrays import Floats, blend, length, rotated_y, unit
from seedscape.basics.chance import Stream
from seedscape.basics.shapes import face_normals
from seedscape.formats.scene import InstancedNode, Mesh
from seedscape.growth.assets.asset import Asset
from seedscape.growth.assets.instances import InstanceTable, Origin
from seedscape.growth.sites.sites import GrownSite
from seedscape.growth.sites.viewpoints import near_views
from seedscape.media.models.bedrock_shapes import BUTTRESSES

LOWEST_PLANT, SPECIES = 0.7, 4  # metres; and how many of the commonest are used
TOWARD_LIP = 0.55  # of the way from a ledge's middle, or it would hide them from below
LEVEL = 0.8  # the least upward part of a ledge's normal
# Plants to a square metre of ledge, in the dampest land and the driest; and on a whole site.
DENSITIES, MOST = (0.55, 0.03), 450
NEAR = 90.0  # metres from the main view, beyond which they thin out
CLEARANCE, SUNK = 0.6, 0.12  # metres above the ground, and into the rock
# Metres high or wide; a tree is stunted to that, and a bush grown.
SIZES, MOST_SCALE = (1.6, 4.6), 2.2


def ledge_plants(site: GrownSite, bedrock: list[InstancedNode]) -> InstanceTable:
    table = site.instances
    suits = table.per_instance(_suits_a_ledge) & (table.origin == Origin.SCATTERED)
    counts = np.bincount(table.asset[suits])
    commonest = np.argsort(-counts, kind="stable")[:SPECIES]
    models = np.flatnonzero(suits & np.isin(table.asset, commonest))
    ledges = [_ledges(node) for node in bedrock if node.name.startswith(BUTTRESSES.name)]
    if not len(models) or not ledges:
        return table.rows(models[:0])
    at, areas = (np.concatenate(each) for each in zip(*ledges, strict=True))
    wanted = np.minimum(areas * blend(*DENSITIES, site.recipe.ground.dryness), 1)
    wanted *= (at[:, 1] > site.ground(at[:, ::2]) + CLEARANCE) & (at[:, 1] < site.snow_height)
    wanted *= NEAR / np.maximum(length(at - near_views(site)["scene"].eye), NEAR)
    chance = Stream(site.seed, "ledges")
    at = at[chance.uniform(len(at)) < wanted * MOST / max(wanted.sum(), MOST)]
    plants = table.rows(models[chance.integers(len(models), len(at))])
    sizes = plants.per_instance(lambda asset: max(asset.height, asset.width))
    scale = np.minimum(blend(*SIZES, chance.uniform(len(at))) / sizes, MOST_SCALE)
    return replace(plants, at=at - (0, SUNK, 0), scale=scale)


def _suits_a_ledge(asset: Asset) -> bool:
    is_alive = len(asset.clumps.limb) or len(asset.blades.rank)
    is_plant = asset.layer == "plants" and not asset.is_rock and not asset.floats
    return bool(is_plant and is_alive and not asset.is_reed) and asset.height > LOWEST_PLANT


def _ledges(node: InstancedNode) -> tuple[Floats, Floats]:
    """A place on each level triangle of each instance, and its area."""
    places, areas = _level_triangles(node.mesh)
    scale = node.scale[:, None]
    at = rotated_y(places[None].repeat(len(scale), 0), node.turn[:, None]) * scale[..., None]
    return (at + node.at[:, None]).reshape(-1, 3), (areas * scale * scale).ravel()


def _level_triangles(mesh: Mesh) -> tuple[Floats, Floats]:
    (surface,) = mesh.surfaces
    normals = face_normals(surface.positions, surface.triangles)
    is_level = unit(normals)[:, 1] > LEVEL
    corners = surface.positions[surface.triangles[is_level]]
    lips = corners[np.arange(len(corners)), length(corners * (1, 0, 1)).argmax(1)]
    return blend(corners.mean(1), lips, TOWARD_LIP), length(normals[is_level]) / 2
