"""A plant or bed as the nodes of a game-ready file."""


from seedscape.formats.scene import InstancedNode, Mesh, Node
from seedscape.growth.plants.beds import GrownBed
from seedscape.growth.plants.plant import Plant
from seedscape.media.models.options import BUDGETS, DETAILS, Detail
from seedscape.media.models.plants import finish_for, mesh_plant
from seedscape.options import ModelOptions

# At full weight, a plant's top moves by this share of its height.
SWAY = {"tree": 0.022, "flower": 0.07}


IMPOSTOR_TILE = 128  # pixels to each side of a card


def plant_mesh(
    grown: Plant | GrownBed,
    name: str,
    options: ModelOptions,
    detail: Detail,
    impostor_tile: int = IMPOSTOR_TILE,
) -> Mesh:
    style = options.style
    if detail == "impostor":
        from seedscape.media.models.impostors import bake_impostor

        source = plant_mesh(grown, name, options, "medium" if impostor_tile > 64 else "low")
        return Mesh(name, bake_impostor(source, impostor_tile), dict(source.extras))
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


def finished_mesh(
    grown: Plant | GrownBed,
    name: str,
    options: ModelOptions,
    detail: Detail,
    impostor_tile: int = IMPOSTOR_TILE,
) -> Mesh:
    mesh = plant_mesh(grown, name, options, detail, impostor_tile)
    if options.palette_texture:
        from seedscape.media.models.swatches import with_palette_texture

        return with_palette_texture(mesh)
    return mesh


def plant_nodes(
    grown: Plant | GrownBed, name: str, options: ModelOptions
) -> list[Node | InstancedNode]:
    levels = {f"{name}_LOD{level}": detail for level, detail in enumerate(DETAILS)}
    wanted = levels if options.lods else {name: options.detail}
    nodes: list[Node | InstancedNode] = [
        Node(each, finished_mesh(grown, each, options, wanted[each])) for each in wanted
    ]
    if options.collider:
        from seedscape.media.models.colliders import planting_colliders, trunk_collider

        if isinstance(grown, GrownBed):
            return [*nodes, *planting_colliders(grown.planting)]
        collider = trunk_collider(grown, name)
        nodes.append(Node(collider.name, collider))
    return nodes
