"""A site as nodes: ground, water and plants."""

from seedscape.formats.scene import Mesh, Node
from seedscape.growth.sites.sites import GrownSite
from seedscape.media.models.assets import Export, finished_mesh
from seedscape.media.models.colliders import planting_colliders
from seedscape.media.models.ground import mesh_ground
from seedscape.media.models.plantings import planting_nodes
from seedscape.media.models.water import mesh_water


def site_nodes(site: GrownSite, export: Export) -> list[Node]:
    nodes = [Node("ground", Mesh("ground", mesh_ground(site)))]
    if water := mesh_water(site):
        nodes.append(Node("water", Mesh("water", (water,))))
    planting = site.planting
    meshes = {
        index: finished_mesh(plant, f"{planting.names[index]}-{index}", export, export.detail)
        for index, plant in enumerate(planting.siblings)
    }
    nodes += planting_nodes(planting, meshes)
    return nodes + (planting_colliders(planting) if export.collider else [])
