"""Instances grouped by asset: what the GLB, the viewer and engine scenes are all made from."""

from dataclasses import dataclass

from seedscape.basics.arrays import Floats
from seedscape.formats.scene import InstancedNode, Mesh, Node
from seedscape.growth.plants.plant import Plant
from seedscape.growth.plants.planting import Planting
from seedscape.growth.props.parts import Prop
from seedscape.media.models.assets import IMPOSTOR_TILE, mesh_asset
from seedscape.media.models.colliders import Collider, collider_of
from seedscape.media.models.lods import DETAILS
from seedscape.options import Detail, ModelOptions


@dataclass(frozen=True)
class InstanceGroup:
    """One asset, and every place where it stands."""

    name: str
    asset: Plant | Prop
    at: Floats  # (instances, 3), Y up
    turn: Floats  # degrees about Y
    scale: Floats
    optional: bool = False  # a slow renderer may leave it out

    @property
    def details(self) -> tuple[Detail, ...]:
        """The LODs that it has, finest first."""
        return DETAILS if isinstance(self.asset, Plant) else DETAILS[:1]

    @property
    def is_built_in_place(self) -> bool:
        """Its mesh is in the site's own coordinates, as a bridge's is."""
        return not isinstance(self.asset, Plant) and len(self.at) == 1 and not self.at.any()

    def mesh(
        self, options: ModelOptions, detail: Detail, impostor_tile: int = IMPOSTOR_TILE
    ) -> Mesh:
        return mesh_asset(self.asset, self.name, options, detail, impostor_tile)

    def collider(self) -> Collider | None:
        if not isinstance(self.asset, Plant):
            is_solid = self.is_built_in_place
        else:
            is_solid = self.asset.recipe.kind == "tree"
        return collider_of(self.asset, self.name) if is_solid else None

    def node(self, mesh: Mesh, suffix: str = "") -> Node | InstancedNode:
        """The mesh at each of the group's places."""
        if self.is_built_in_place:
            return Node(self.name + suffix, mesh)
        return InstancedNode(self.name, mesh, self.at, self.turn, self.scale, suffix)


def planting_groups(planting: Planting) -> list[InstanceGroup]:
    groups = []
    for index, plant in enumerate(planting.siblings):
        own = planting.sibling == index
        places = planting.at[own], planting.turn[own], planting.scale[own]
        groups.append(InstanceGroup(f"{planting.names[index]}-{index}", plant, *places))
    return groups
