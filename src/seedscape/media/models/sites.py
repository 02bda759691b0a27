"""A site in 3D: its ground and water as meshes, and all that stands on them as instance groups."""

from dataclasses import replace
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from seedscape.basics.arrays import Floats, vectors
from seedscape.basics.progress import report
from seedscape.basics.threads import beside
from seedscape.formats.scene import InstancedNode, Mesh, Node, Surface
from seedscape.growth.assets.instances import COLUMNS, InstanceTable
from seedscape.growth.sites.outland import Outland
from seedscape.growth.sites.sites import GrownSite
from seedscape.media.models.buttresses import buttress_nodes
from seedscape.media.models.cobbles import cobble_nodes
from seedscape.media.models.colliders import TRIANGLES_SUFFIX
from seedscape.media.models.far_buttresses import far_buttress_nodes
from seedscape.media.models.far_growth import SCRUB, WOODS, far_growth
from seedscape.media.models.ground import mesh_ground, mesh_sides, mesh_tiled_ground, triangulate
from seedscape.media.models.ground_finish import GroundFinish, ground_finish
from seedscape.media.models.horizon import mesh_horizon
from seedscape.media.models.instances import InstanceGroup, groups_of
from seedscape.media.models.ledges import ledge_plants
from seedscape.media.models.nodes import Nodes, collider_nodes, group_nodes
from seedscape.media.models.scree import scree_nodes
from seedscape.media.models.thickets import thicket_plants
from seedscape.media.models.understorey import understorey
from seedscape.media.models.water import foam_of, mesh_water
from seedscape.options import ModelOptions


class Horizon(NamedTuple):
    """What takes the place of a model's sides, where it is seen from within."""

    ground: Mesh
    water: Mesh | None
    groups: list[InstanceGroup]  # the site's own, with the trees beyond its edge


class SiteModel:
    def __init__(self, site: GrownSite) -> None:
        report("Meshing", 0.55)
        self.site, foam = site, foam_of(site)
        self.triangulation = triangulate(site, foam)
        self.triangles = self.triangulation.triangles()
        self.sides = mesh_sides(site, self.triangulation)
        self.water = mesh_water(site, self.triangles, foam)
        self.groups = groups_of(self.on_mesh(site.instances))

    @cached_property
    def finish(self) -> GroundFinish:
        return ground_finish(self.site)

    @cached_property
    def ground(self) -> list[Mesh]:
        """Under one map of its colours, to which a shader adds grain."""
        return mesh_ground(self.site, self.triangles, self.finish)

    @cached_property
    def bedrock(self) -> list[InstancedNode]:
        loose = [*scree_nodes(self.site, self.finish.scree), *cobble_nodes(self.site)]
        return [*buttress_nodes(self.site), *loose]

    @cached_property
    def _outland(self) -> Outland:
        return Outland(self.site)

    @cached_property
    def _far_meshes(self) -> tuple[Mesh, Mesh | None]:
        return mesh_horizon(self._outland, self.finish)

    @property
    def _far_ground(self) -> Surface:
        return self._far_meshes[0].surfaces[0]

    @cached_property
    def far_plants(self) -> InstanceTable:
        """What only the drawing grows: beyond the edge, on ledges, and on bare ground."""
        belts = (far_growth(self._outland, self._far_ground, belt) for belt in (SCRUB, WOODS))
        near = ledge_plants(self.site, self.bedrock), thicket_plants(self.site)
        return _together(self._outland.trees(), *belts, *near, understorey(self.site))

    @cached_property
    def far_bedrock(self) -> list[InstancedNode]:
        return far_buttress_nodes(self._outland, self._far_ground)

    @cached_property
    def horizon(self) -> "Horizon":
        instances = _together(self.on_mesh(self.site.instances), self.far_plants)
        return Horizon(*self._far_meshes, groups_of(instances))

    def nodes(self, options: ModelOptions) -> Nodes:
        """For a `.glb`."""
        is_mapped = options.palette_texture  # It is for engines that ignore vertex colours.
        tiled = None if is_mapped else beside(mesh_tiled_ground, self.site, self.triangulation)
        things = [node for group in self.groups for node in group_nodes(group, options)]
        ground = tiled() if tiled else self.ground
        nodes: Nodes = [Node(mesh.name, mesh) for mesh in (*ground, self.sides, self.water) if mesh]
        nodes += things
        if options.collider:
            nodes += [Node(mesh.name + TRIANGLES_SUFFIX, mesh) for mesh in ground]
            nodes += collider_nodes(self.groups)
        return nodes

    def on_mesh(self, instances: InstanceTable) -> InstanceTable:
        """Growth sets things on the true ground, which the simplified mesh misses by a little."""
        stays = instances.per_instance(
            lambda asset: asset.floats or asset.is_structure or asset.layer == "buildings"
        )
        at = np.where(stays[:, None], instances.at, self.grounded(instances.at))
        return replace(instances, at=at)

    def grounded(self, at: Floats) -> Floats:
        """Raised or lowered by as much as the mesh differs there from the true ground."""
        x, y = (at[:, ::2] / self.site.cell).T
        change = self.triangulation.heights_at(x, y) - self.site.at(self.site.height, at[:, ::2])
        return at + vectors(0.0, change, 0.0)


def _together(*tables: InstanceTable) -> InstanceTable:
    """The rows of tables that are over the same assets."""
    columns: dict[str, Any] = {
        name: np.concatenate([getattr(table, name) for table in tables]) for name in COLUMNS
    }
    return replace(tables[0], **columns)
