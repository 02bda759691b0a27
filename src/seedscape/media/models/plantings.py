"""Plants set down as plain nodes that share meshes."""

from collections.abc import Mapping

from seedscape.formats.scene import Mesh, Node
from seedscape.growth.plants.planting import Planting


def planting_nodes(planting: Planting, meshes: Mapping[int, Mesh], suffix: str = "") -> list[Node]:
    """A node for each plant whose sibling has a mesh."""
    arrays = (planting.sibling, planting.at, planting.turn, planting.scale)
    rows = enumerate(zip(*(array.tolist() for array in arrays), strict=True))
    return [
        Node(f"{planting.names[sibling]}-{index}{suffix}", meshes[sibling], at, turn, scale)
        for index, (sibling, at, turn, scale) in rows
        if sibling in meshes
    ]
