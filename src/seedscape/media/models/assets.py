"""A plant or bed as the nodes of a game-ready file."""

from dataclasses import dataclass

from seedscape.formats.scene import Copies, Mesh, Node
from seedscape.growth.plants.beds import GrownBed
from seedscape.growth.plants.plant import Plant
from seedscape.media.models.options import BUDGETS, DETAILS, Detail, Style
from seedscape.media.models.plants import finish_for, mesh_plant

# At full weight, a plant's top moves by this share of its height.
SWAY = {"tree": 0.022, "flower": 0.07}


@dataclass(frozen=True)
class Export:
    style: Style = "painterly"
    detail: Detail = "high"
    lods: bool = False
    palette_texture: bool = False
    collider: bool = False
    instancing: bool = False
    impostor_size: int = 128  # pixels to each side of a card


def plant_mesh(grown: Plant | GrownBed, name: str, export: Export, detail: Detail) -> Mesh:
    style = export.style
    if detail == "impostor":
        from seedscape.media.models.impostors import bake_impostor

        source = plant_mesh(grown, name, export, "medium" if export.impostor_size > 64 else "low")
        return Mesh(name, bake_impostor(source, export.impostor_size), dict(source.extras))
    level = DETAILS.index(detail)
    if isinstance(grown, Plant):
        plants: tuple[Plant, ...] = (grown,)
        surfaces = mesh_plant(grown, finish_for(plants, style), BUDGETS[grown.recipe.kind][level])
    else:
        from seedscape.media.models.beds import mesh_bed

        plants = grown.planting.siblings
        surfaces = mesh_bed(grown.planting, style, BUDGETS["bed"][level])
    sway = sum(plant.height * SWAY[plant.recipe.kind] for plant in plants) / len(plants)
    return Mesh(name, surfaces, {"sway": round(sway, 4)})


def finished_mesh(grown: Plant | GrownBed, name: str, export: Export, detail: Detail) -> Mesh:
    mesh = plant_mesh(grown, name, export, detail)
    if export.palette_texture:
        from seedscape.media.models.swatches import with_palette_texture

        return with_palette_texture(mesh)
    return mesh


def plant_nodes(grown: Plant | GrownBed, name: str, export: Export) -> list[Node | Copies]:
    levels = {f"{name}_LOD{level}": detail for level, detail in enumerate(DETAILS)}
    wanted = levels if export.lods else {name: export.detail}
    nodes: list[Node | Copies] = [
        Node(each, finished_mesh(grown, each, export, wanted[each])) for each in wanted
    ]
    if export.collider:
        from seedscape.media.models.colliders import planting_colliders, trunk_collider

        if isinstance(grown, GrownBed):
            return [*nodes, *planting_colliders(grown.planting)]
        collider = trunk_collider(grown, name)
        nodes.append(Node(collider.name, collider))
    return nodes
