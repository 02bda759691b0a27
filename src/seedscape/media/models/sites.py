"""A site as nodes: ground, water, bridges, props and plants."""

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
from seedscape.media.models.assets import finished_mesh
from seedscape.media.models.colliders import planting_colliders
from seedscape.media.models.ground import mesh_ground, mesh_sides, triangulate
from seedscape.media.models.options import DETAILS, Detail
from seedscape.media.models.plantings import planting_copies
from seedscape.media.models.props import mesh_prop
from seedscape.media.models.water import foam_of, mesh_water
from seedscape.options import ModelOptions

# Godot makes a static body of the exact triangles of a node with this suffix.
SOLID_SUFFIX = "-colonly"


class SiteModel:
    """Its `nodes` are for an engine; the viewer's scene is made from the same parts."""

    def __init__(self, site: GrownSite) -> None:
        report("Meshing", 0.55)
        self.site, foam = site, foam_of(site)
        self.triangulation = triangulate(site, foam)
        triangles = self.triangulation.triangles()
        self.solids = mesh_ground(site, triangles)
        self.solids += [mesh_prop(name, prop) for name, prop in site.structures.items()]
        water = mesh_water(site, triangles, foam)
        self.others = [mesh_sides(site, self.triangulation), *([water] if water else [])]

        planting = site.planting
        floats = np.array([(each.blades.outline == PAD).any() for each in planting.siblings], bool)
        at = np.where(floats[planting.sibling, None], planting.at, self.grounded(planting.at))
        self.planting = replace(planting, at=at)

    def grounded(self, at: Floats) -> Floats:
        """Moved by as much as the simplified ground differs from the true one."""
        x, y = (at[:, ::2] / self.site.cell).T
        change = self.triangulation.heights_at(x, y) - self.site.at(self.site.height, at[:, ::2])
        return at + vectors(0.0, change, 0.0)

    def props(self) -> list[InstancedNode]:
        props, copies = self.site.props, []
        for kind in np.unique(props.kind).tolist():
            name, which = PROP_NAMES[kind], props.kind == kind
            mesh = mesh_prop(name, (ANIMALS | STONES)[name])
            at = (
                props.at[which]
                if mesh.extras.get("gait") in ("swim", "hover")
                else self.grounded(props.at[which])
            )
            copies.append(InstancedNode(name, mesh, at, props.turn[which], props.scale[which]))
        return copies

    def _plant_meshes(self, options: ModelOptions, detail: Detail) -> dict[int, Mesh]:
        planting = self.planting
        return {
            index: finished_mesh(plant, f"{planting.names[index]}-{index}", options, detail)
            for index, plant in enumerate(planting.siblings)
        }

    def nodes(self, options: ModelOptions) -> list[Node | InstancedNode]:
        nodes: list[Node | InstancedNode] = [
            Node(mesh.name, mesh) for mesh in self.solids + self.others
        ]
        nodes += self.props()
        for level, detail in enumerate(DETAILS if options.lods else [options.detail]):
            suffix = f"_LOD{level}" * options.lods
            nodes += planting_copies(self.planting, self._plant_meshes(options, detail), suffix)
        if options.collider:
            nodes += [Node(mesh.name + SOLID_SUFFIX, mesh) for mesh in self.solids]
            nodes += planting_colliders(self.planting)
        return nodes
