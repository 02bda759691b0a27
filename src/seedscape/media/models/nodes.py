"""The nodes of a `.glb`, with the LODs and colliders that the options ask for."""

from collections.abc import Iterable
from dataclasses import replace

from seedscape.formats.scene import InstancedNode, Node
from seedscape.growth.assets.asset import Asset
from seedscape.growth.plants.beds import GrownBed
from seedscape.media.models.assets import mesh_asset
from seedscape.media.models.colliders import collider_of
from seedscape.media.models.instances import InstanceGroup, groups_of
from seedscape.media.models.lods import DETAILS
from seedscape.options import Detail, ModelOptions

Nodes = list[Node | InstancedNode]


def plant_nodes(grown: Asset | GrownBed, name: str, options: ModelOptions) -> Nodes:
    nodes: Nodes = [
        Node(name + suffix, mesh_asset(grown, name + suffix, options, detail), lod=lod)
        for lod, (suffix, detail) in enumerate(_wanted_lods(options).items())
    ]
    if not options.collider:
        return nodes
    if isinstance(grown, GrownBed):
        return nodes + collider_nodes(groups_of(grown.instances))
    collider = collider_of(grown, name)
    return [*nodes, Node(name + collider.suffix, collider.mesh)]


def group_nodes(group: InstanceGroup, options: ModelOptions) -> Nodes:
    lods = _wanted_lods(options) if len(group.details) > 1 else {"": group.details[0]}
    return [
        replace(group.node(group.mesh(options, detail), suffix), lod=lod)
        for lod, (suffix, detail) in enumerate(lods.items())
    ]


def collider_nodes(groups: Iterable[InstanceGroup]) -> Nodes:
    return [
        group.node(collider.mesh, collider.suffix)
        for group in groups
        if (collider := group.collider())
    ]


def _wanted_lods(options: ModelOptions) -> dict[str, Detail]:
    """Each LOD, by the suffix of its node's name."""
    if options.lods:
        return {f"_LOD{level}": detail for level, detail in enumerate(DETAILS)}
    return {"": options.detail}
