"""Any asset, or a whole bed, as one mesh at any level of detail (LOD).

A mesh's extras tell a shader how to move it: `sway` is the metres that wind moves its top, `gait`
is how an animal moves, and `roam` is the radius of the circle that it goes round. `stone`
marks a rock, to which a shader may add joints and grain.
"""

from typing import Any

from seedscape.formats.scene import Mesh, Surface, merged_by_material
from seedscape.growth.assets.asset import Asset
from seedscape.growth.assets.panels import FINE, MASS
from seedscape.growth.plants.beds import GrownBed
from seedscape.media.models.beds import mesh_bed
from seedscape.media.models.impostors import bake_impostor
from seedscape.media.models.lods import BED_BUDGETS, DETAILS, budgets_of, details_of, has_impostor
from seedscape.media.models.panels import mesh_panels
from seedscape.media.models.plants import finish_for, mesh_plant
from seedscape.media.models.solids import mesh_solids
from seedscape.media.models.styles import STYLES, MeshStyle
from seedscape.media.models.swatches import with_palette_texture
from seedscape.options import Detail, ModelOptions

IMPOSTOR_TILE = 128  # pixels to each side of a card
# An impostor with tiles no larger than this is baked from the low LOD, not the medium one.
SMALL_IMPOSTOR_TILE = 64


def mesh_asset(
    asset: Asset | GrownBed,
    name: str,
    options: ModelOptions,
    detail: Detail,
    impostor_tile: int = IMPOSTOR_TILE,
) -> Mesh:
    if isinstance(asset, Asset) and detail not in details_of(asset):
        detail = details_of(asset)[-1]
    style = STYLES[options.style]
    if detail == "impostor" and (isinstance(asset, GrownBed) or has_impostor(asset)):
        source = _surfaces(
            asset, style, "low" if impostor_tile <= SMALL_IMPOSTOR_TILE else "medium"
        )
        surfaces = bake_impostor(Mesh(name, source), impostor_tile)
    else:
        surfaces = _surfaces(asset, style, detail)
    mesh = Mesh(name, surfaces, _extras(asset))
    return with_palette_texture(mesh) if options.palette_texture else mesh


def _surfaces(asset: Asset | GrownBed, style: MeshStyle, detail: Detail) -> tuple[Surface, ...]:
    level = DETAILS.index(detail)
    if isinstance(asset, GrownBed):
        return mesh_bed(asset.instances, style, BED_BUDGETS[level])
    built = mesh_built_parts(asset, style, max(FINE - level, MASS))
    if not asset.has_plant_parts:
        return built
    return mesh_plant(asset, finish_for([asset], style), budgets_of(asset)[level]) + built


def mesh_built_parts(asset: Asset, style: MeshStyle, finest: int) -> tuple[Surface, ...]:
    """Its solids, and its panels up to this level of detail."""
    if not asset.has_built_parts:
        return ()
    return merged_by_material([*mesh_solids(asset), *mesh_panels(asset, style, finest)])


def _extras(asset: Asset | GrownBed) -> dict[str, Any]:
    members = asset.instances.assets if isinstance(asset, GrownBed) else (asset,)
    extras: dict[str, Any] = {}
    if sway := sum(each.height * each.sway for each in members) / len(members):
        extras["sway"] = round(sway, 4)
    if isinstance(asset, Asset) and asset.moves:
        extras |= {"gait": asset.gait, "roam": asset.roam}
    if isinstance(asset, Asset) and asset.is_rock:
        extras["stone"] = True
    return extras
