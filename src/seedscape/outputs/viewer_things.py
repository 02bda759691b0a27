"""What stands on a site, for the viewer: each asset's LODs, and the places where it stands."""

from collections.abc import Iterable
from functools import lru_cache, partial
from typing import Any

import numpy as np

from seedscape.basics.arrays import Floats
from seedscape.formats.packing import Precision
from seedscape.growth.assets.asset import Asset
from seedscape.media.models.assets import mesh_asset
from seedscape.media.models.colliders import girth_of
from seedscape.media.models.instances import InstanceGroup
from seedscape.media.models.lods import details_of
from seedscape.options import Detail, ModelOptions
from seedscape.outputs.packs import PackedMesh, Packs, finest_precision, name_of, packed_mesh

Group = dict[str, Any]  # see web/viewer/scene-data.ts

# In pixels. The viewer shows an impostor only when it is smaller than this on screen.
IMPOSTOR_TILE = 48
# A plant's vertices are stored to one part in so many of its size, by its LOD.
PLANT_STEPS = {"high": 1200, "medium": 700, "low": 400, "impostor": 1024}
# Leaves hide coarse steps of light and colour, which a rock or a clay crown would show.
LEAFY_PRECISION = Precision(position=0, normal=1 / 7, colour=1 / 48, uv=1 / 256, motion=1 / 20)
SMOOTH_PRECISION = Precision(position=0, normal=1 / 32, colour=1 / 128, uv=1 / 4096, motion=1 / 32)
BUILT_ROUGHNESS = 4  # beside the finest steps: a building's panels lie millimetres apart
# A group of more instances than this is split into squares, so that an edit resends only its own.
MOST_IN_A_PACK, PACK_METRES = 1500, 128
STRIP_METRES = 2  # Places are sorted by strips, which keeps each near the last.


def asset_groups(
    groups: Iterable[InstanceGroup], options: ModelOptions, packs: Packs
) -> list[Group]:
    """Of each one's LODs, only the coarsest is added. The others are left deferred."""
    described: list[Group] = [
        {
            "lods": lods_of(group.asset, options, packs),
            "places": place_packs(group.at, group.turn, group.scale, packs),
            "optional": group.optional,
            "planted": group.is_planted,
            "fixed": group.asset.is_structure,
            "solid": group.asset.is_structure or group.asset.has_panels,
            "girth": round(girth_of(group.asset), 2),
            "crown": group.asset.width
            * (group.asset.layer == "plants" and not group.asset.is_rock),
        }
        for group in groups
    ]
    coarsest = [each["lods"][-1] for each in described]
    packs.add_deferred(coarsest)
    for name in set(coarsest):
        del packs.deferred[name]
    return described


def lods_of(asset: Asset, options: ModelOptions, packs: Packs) -> list[str]:
    """Their names, finest first. They are all deferred."""
    # Only these options change a mesh, so only they may change its name.
    look = ModelOptions(options.style, palette_texture=options.palette_texture)
    details = details_of(asset)
    details = details[details.index(options.detail) if options.detail in details else -1 :]
    # A structure is built to fit one place, so it is seldom wanted again.
    pack = _packed_lod.__wrapped__ if asset.is_structure else _packed_lod
    names = []
    for detail in details:
        name = name_of(f"{asset.digest} {look.style} {look.palette_texture} {detail}".encode())
        packs.deferred[name] = partial(pack, asset, look, detail, packs.effort)
        names.append(name)
    return names


@lru_cache(maxsize=512)
def _packed_lod(asset: Asset, options: ModelOptions, detail: Detail, effort: int) -> PackedMesh:
    mesh = mesh_asset(asset, asset.name, options, detail, IMPOSTOR_TILE)
    size = max(asset.height, asset.width)
    precision = finest_precision(size * BUILT_ROUGHNESS)
    if not asset.has_built_parts:
        is_leafy = any(each.material.role in ("leaves", "petals") for each in mesh.surfaces)
        rough = LEAFY_PRECISION if is_leafy else SMOOTH_PRECISION
        uv = precision.uv if options.palette_texture else rough.uv
        precision = rough._replace(position=size / PLANT_STEPS[detail], uv=uv)
    return packed_mesh(mesh, precision, effort)


def place_packs(
    at: Floats, turn: Floats, scale: Floats, packs: Packs, roughness: int = 1
) -> list[str]:
    east, _, south = at.T
    square = np.zeros(len(at))
    if len(at) > MOST_IN_A_PACK:
        side = max(PACK_METRES, 2 ** int(np.abs(at).max() / 8).bit_length())
        square = east // side + 1j * (south // side)
    order = np.lexsort((east, south // STRIP_METRES, square))
    starts = np.flatnonzero(np.diff(square[order])) + 1
    return [
        packs.places(at[rows], turn[rows], scale[rows], roughness)
        for rows in np.split(order, starts)
    ]
