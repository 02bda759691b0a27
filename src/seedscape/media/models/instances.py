"""Instances grouped by asset: what the GLB, the viewer and engine scenes are all made from."""

from dataclasses import dataclass

from seedscape.basics.arrays import Floats
from seedscape.formats.scene import InstancedNode, Mesh, Node
from seedscape.growth.assets.asset import Asset
from seedscape.growth.assets.instances import InstanceTable, Origin
from seedscape.media.models.assets import IMPOSTOR_TILE, mesh_asset
from seedscape.media.models.colliders import Collider, collider_of
from seedscape.media.models.lods import details_of
from seedscape.options import Detail, ModelOptions


@dataclass(frozen=True)
class InstanceGroup:
    """One asset, and every place where it stands."""

    name: str
    asset: Asset
    at: Floats  # (instances, 3), Y up
    turn: Floats  # degrees about Y
    scale: Floats
    optional: bool = False  # a slow renderer may leave it out
    is_planted: bool = False  # some of it was put where it is, and would be missed from afar

    @property
    def details(self) -> tuple[Detail, ...]:
        """The LODs that it has, finest first."""
        return details_of(self.asset)

    def mesh(
        self, options: ModelOptions, detail: Detail, impostor_tile: int = IMPOSTOR_TILE
    ) -> Mesh:
        return mesh_asset(self.asset, self.name, options, detail, impostor_tile)

    def collider(self) -> Collider | None:
        if self.asset.is_structure or self.asset.blocks:
            return collider_of(self.asset, self.name)
        return None

    def node(self, mesh: Mesh, suffix: str = "") -> Node | InstancedNode:
        """The mesh at each of the group's places. A structure has only one."""
        if self.asset.is_structure:
            return Node(self.name + suffix, mesh, self.at[0].tolist())
        return InstancedNode(self.name, mesh, self.at, self.turn, self.scale, suffix)


def groups_of(instances: InstanceTable) -> list[InstanceGroup]:
    groups = []
    for asset, own in instances.by_asset():
        optional = asset.moves or bool((own.origin == Origin.BANK).all())
        is_planted = bool((own.origin < Origin.SCATTERED).any())
        places = own.at, own.turn, own.scale
        groups.append(InstanceGroup(asset.unique_name, asset, *places, optional, is_planted))
    return groups
