"""A site's nodes as the viewer takes them. It picks each instance's LOD by distance.

The LODs of one asset are a family, named in each mesh's extras. The coarsest goes in the main
scene, and carries the instances. The finer ones are most of the scene's size, so each family's go
in a part of their own, named by a hash of its content, which the studio keeps between edits.
"""

from collections.abc import Container
from dataclasses import replace
from functools import lru_cache
from hashlib import blake2s

from seedscape.formats.scene import Mesh, Node
from seedscape.growth.assets.asset import Asset
from seedscape.media.models.assets import mesh_asset
from seedscape.media.models.nodes import Nodes
from seedscape.media.models.sites import SiteModel
from seedscape.options import ModelOptions

# In pixels. The viewer shows an impostor only when it is smaller than this on screen.
IMPOSTOR_TILE = 48


def viewer_nodes(
    model: SiteModel, options: ModelOptions, known: Container[str]
) -> tuple[Nodes, dict[str, Nodes]]:
    """The main scene, and the parts by family. Those in `known` are left empty."""
    # Only these options change a mesh, so only they may change a family's name.
    options = ModelOptions(options.style, options.detail, palette_texture=options.palette_texture)
    meshes = *model.ground, model.water, model.horizon.ground, model.horizon.water
    nodes: Nodes = [Node(mesh.name, mesh) for mesh in meshes if mesh]
    parts: dict[str, Nodes] = {}
    for group in model.horizon.groups:
        if len(group.details) == 1:
            mesh = group.mesh(options, group.details[0])
            nodes.append(group.node(_in_family(mesh, group.name, 0, group.optional)))
            continue
        content = f"{group.asset.digest} {options}"
        family = blake2s(content.encode(), digest_size=8).hexdigest()
        finer = group.details[group.details.index(options.detail) : -1]
        impostor = _impostor(group.asset, options)
        nodes.append(group.node(_in_family(impostor, family, len(finer), group.optional)))
        parts[family] = []
        if family not in known:
            for level, detail in enumerate(finer):
                mesh = _in_family(_without_finishes(group.mesh(options, detail)), family, level)
                parts[family].append(Node("finer", mesh))
    for lawn in model.lawn():
        nodes.append(replace(lawn, mesh=_in_family(lawn.mesh, lawn.name, 0, optional=True)))
    return nodes, parts


@lru_cache(maxsize=256)
def _impostor(asset: Asset, options: ModelOptions) -> Mesh:
    return mesh_asset(asset, "impostor", options, "impostor", IMPOSTOR_TILE)


def _without_finishes(mesh: Mesh) -> Mesh:
    """The main scene brings their texture, once for all."""
    surfaces = (
        replace(each, material=replace(each.material, texture=None))
        if each.material.role == "panels"
        and each.material.texture
        and each.material.texture.repeats
        else each
        for each in mesh.surfaces
    )
    return replace(mesh, surfaces=tuple(surfaces))


def _in_family(mesh: Mesh, family: str, level: int, optional: bool = False) -> Mesh:
    extras = {"family": family, "level": level, "optional": optional}
    return replace(mesh, extras=mesh.extras | extras)
