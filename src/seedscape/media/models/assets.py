"""Any asset as one mesh, at any level of detail (LOD)."""

from seedscape.formats.scene import Mesh
from seedscape.growth.plants.beds import GrownBed
from seedscape.growth.plants.plant import Plant
from seedscape.growth.props.parts import Prop
from seedscape.media.models.lods import BUDGETS, DETAILS
from seedscape.media.models.plants import finish_for, mesh_plant
from seedscape.media.models.styles import STYLES
from seedscape.options import Detail, ModelOptions, ModelStyle

# At full weight, a plant's top moves by this fraction of its height.
SWAY = {"tree": 0.022, "flower": 0.07}
IMPOSTOR_TILE = 128  # pixels to each side of a card
# An impostor with tiles no larger than this is baked from the low LOD, not the medium one.
SMALL_IMPOSTOR_TILE = 64


def mesh_asset(
    asset: Plant | GrownBed | Prop,
    name: str,
    options: ModelOptions,
    detail: Detail,
    impostor_tile: int = IMPOSTOR_TILE,
) -> Mesh:
    if not isinstance(asset, Plant | GrownBed):
        from seedscape.media.models.props import mesh_prop

        return mesh_prop(name, asset)
    if detail == "impostor":
        from seedscape.media.models.impostors import bake_impostor

        source_detail: Detail = "low" if impostor_tile <= SMALL_IMPOSTOR_TILE else "medium"
        source = _mesh(asset, name, options.style, source_detail)
        mesh = Mesh(name, bake_impostor(source, impostor_tile), source.extras)
    else:
        mesh = _mesh(asset, name, options.style, detail)
    if options.palette_texture:
        from seedscape.media.models.swatches import with_palette_texture

        return with_palette_texture(mesh)
    return mesh


def _mesh(grown: Plant | GrownBed, name: str, style: ModelStyle, detail: Detail) -> Mesh:
    level = DETAILS.index(detail)
    if isinstance(grown, Plant):
        plants: tuple[Plant, ...] = (grown,)
        surfaces = mesh_plant(
            grown, finish_for(plants, STYLES[style]), BUDGETS[grown.recipe.kind][level]
        )
    else:
        from seedscape.media.models.beds import mesh_bed

        plants = grown.planting.siblings
        surfaces = mesh_bed(grown.planting, STYLES[style], BUDGETS["bed"][level])
    sway = sum(plant.height * SWAY[plant.recipe.kind] for plant in plants) / len(plants)
    return Mesh(name, surfaces, {"sway": round(sway, 4)})
