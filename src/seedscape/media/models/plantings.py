"""Plants set down as copies of a few meshes."""

from collections.abc import Mapping

from seedscape.formats.scene import InstancedNode, Mesh
from seedscape.growth.plants.planting import Planting


def planting_copies(
    planting: Planting, meshes: Mapping[int, Mesh], suffix: str = ""
) -> list[InstancedNode]:
    """For each sibling that has a mesh."""
    copies = []
    for index, mesh in meshes.items():
        which = planting.sibling == index
        places = planting.at[which], planting.turn[which], planting.scale[which]
        copies.append(InstancedNode(f"{planting.names[index]}-{index}", mesh, *places, suffix))
    return copies
