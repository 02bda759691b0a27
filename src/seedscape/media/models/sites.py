"""A site in 3D: its ground and water as meshes, and all that stands on them as instance groups."""

from dataclasses import replace

import numpy as np

from seedscape.basics.arrays import Floats, vectors
from seedscape.basics.progress import report
from seedscape.formats.scene import InstancedNode, Mesh, Node
from seedscape.growth.plants.plant import PAD
from seedscape.growth.props.animals import ANIMALS
from seedscape.growth.props.stones import STONES
from seedscape.growth.sites.life import PROP_NAMES
from seedscape.growth.sites.sites import GrownSite
from seedscape.media.models.colliders import TRIANGLES_SUFFIX
from seedscape.media.models.ground import mesh_ground, mesh_sides, triangulate
from seedscape.media.models.instances import InstanceGroup, planting_groups
from seedscape.media.models.lawn import lawn_nodes
from seedscape.media.models.nodes import Nodes, collider_nodes, group_nodes
from seedscape.media.models.water import foam_of, mesh_water
from seedscape.options import ModelOptions


class SiteModel:
    def __init__(self, site: GrownSite) -> None:
        report("Meshing", 0.55)
        self.site, foam = site, foam_of(site)
        self.triangulation = triangulate(site, foam)
        triangles = self.triangulation.triangles()
        self.ground = mesh_ground(site, triangles)
        self.sides = mesh_sides(site, self.triangulation)
        self.water = mesh_water(site, triangles, foam)
        self.groups = self._groups()

    @property
    def terrain(self) -> list[Mesh]:
        """All that is not an instance."""
        return [*self.ground, self.sides, *([self.water] if self.water else [])]

    def lawn(self) -> list[InstancedNode]:
        """Tufts of short grass, which need a shader to take the ground's colour."""
        return [replace(node, at=self.grounded(node.at)) for node in lawn_nodes(self.site)]

    def nodes(self, options: ModelOptions) -> Nodes:
        """For a `.glb`."""
        nodes: Nodes = [Node(mesh.name, mesh) for mesh in self.terrain]
        for group in self.groups:
            nodes += group_nodes(group, options)
        if options.collider:
            nodes += [Node(mesh.name + TRIANGLES_SUFFIX, mesh) for mesh in self.ground]
            nodes += collider_nodes(self.groups)
        return nodes

    def grounded(self, at: Floats) -> Floats:
        """Moved by as much as the simplified ground differs from the true one."""
        x, y = (at[:, ::2] / self.site.cell).T
        change = self.triangulation.heights_at(x, y) - self.site.at(self.site.height, at[:, ::2])
        return at + vectors(0.0, change, 0.0)

    def _groups(self) -> list[InstanceGroup]:
        site = self.site
        groups = [
            InstanceGroup(name, prop, np.zeros((1, 3)), np.zeros(1), np.ones(1))
            for name, prop in site.structures.items()
        ]
        props = site.props
        for kind in np.unique(props.kind).tolist():
            name, own = PROP_NAMES[kind], props.kind == kind
            prop = (ANIMALS | STONES)[name]
            at = props.at[own] if prop.gait in ("swim", "hover") else self.grounded(props.at[own])
            places = at, props.turn[own], props.scale[own]
            groups.append(InstanceGroup(name, prop, *places, name not in STONES))
        planting = site.planting
        floats = np.array([(each.blades.outline == PAD).any() for each in planting.siblings], bool)
        at = np.where(floats[planting.sibling, None], planting.at, self.grounded(planting.at))
        for index, group in enumerate(planting_groups(replace(planting, at=at))):
            optional = bool(site.is_bank_growth[planting.sibling == index].all())
            groups.append(replace(group, optional=optional))
        return groups
