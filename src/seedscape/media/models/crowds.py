"""A site as the viewer takes it: families of meshes, which it deals out by distance.

A family's coarsest mesh carries its places. A plant's finer ones make a part of their own, which is
most of the scene's size and outlasts any edit to the land.
"""

from collections.abc import Container
from dataclasses import replace
from functools import lru_cache
from hashlib import blake2s

import numpy as np

from seedscape.basics.arrays import vectors
from seedscape.basics.chance import Stream, derive
from seedscape.formats.scene import InstancedNode, Mesh, Node
from seedscape.growth.land.grids import far_corner
from seedscape.growth.plants.planting import grow_plant
from seedscape.growth.props.stones import STONES
from seedscape.growth.sites.cover import ground_cover
from seedscape.growth.sites.scattering import HECTARE, luck_at, scatter
from seedscape.media.models.assets import finished_mesh
from seedscape.media.models.grass import grass_blades
from seedscape.media.models.options import DETAILS
from seedscape.media.models.plantings import planting_copies
from seedscape.media.models.sites import SiteModel
from seedscape.options import ModelOptions
from seedscape.recipes.bed import Design

# The viewer shows an impostor only when it is smaller than this on screen.
VIEWER_IMPOSTOR = 48
MOST_TUFTS, TUFTS_PER_HECTARE, LAWN_REACH = 60_000, 16_000, 34

Nodes = list[Node | InstancedNode]


def viewer_nodes(
    model: SiteModel, options: ModelOptions, known: Container[str]
) -> tuple[Nodes, dict[str, Nodes]]:
    """The site, and each plant's part by a name for its content. Those `known` are left empty."""
    nodes: Nodes = [Node(mesh.name, mesh) for mesh in model.solids + model.others]
    planting, details = model.planting, DETAILS[DETAILS.index(options.detail) : -1]
    parts = dict[str, Nodes]()
    # Only these change a plant's meshes.
    options = ModelOptions(options.style, options.detail, palette_texture=options.palette_texture)
    cards = {}
    for index, plant in enumerate(planting.siblings):
        family = blake2s(
            repr((plant.recipe, planting.names[index], options)).encode(), digest_size=8
        ).hexdigest()
        optional = bool(model.site.is_bank_growth[planting.sibling == index].all())
        cards[index] = _marked(_impostor(plant.recipe, options), family, len(details), optional)
        finer = (
            finished_mesh(plant, planting.names[index], options, each)
            for each in details * (family not in known)
        )
        parts[family] = [
            Node("finer", _marked(mesh, family, level)) for level, mesh in enumerate(finer)
        ]
    nodes += planting_copies(planting, cards)
    for copies in model.props() + _lawn(model):
        nodes.append(
            replace(copies, mesh=_marked(copies.mesh, copies.name, 0, copies.name not in STONES))
        )
    return nodes, parts


@lru_cache(maxsize=256)
def _impostor(design: Design, options: ModelOptions) -> Mesh:
    return finished_mesh(grow_plant(design), "impostor", options, "impostor", VIEWER_IMPOSTOR)


def _marked(mesh: Mesh, family: str, level: int, optional: bool = False) -> Mesh:
    return replace(
        mesh, extras=mesh.extras | {"family": family, "level": level, "optional": optional}
    )


def _lawn(model: SiteModel) -> list[InstancedNode]:
    """Short grass near the water, where the camera goes. It takes the ground's colour."""
    site = model.site
    grassy = (
        (ground_cover(site, site.height.shape).grass > 0.8)
        & (site.shore > 0.5)
        & (site.shore < LAWN_REACH)
    )
    if not grassy.any() or (site.recipe.season == "winter" and site.recipe.ground.snow):
        return []
    density = min(TUFTS_PER_HECTARE, MOST_TUFTS * HECTARE / (grassy.sum() * site.cell**2))
    places = scatter(site, derive(site.recipe.seed, "lawn"), density, grassy)
    fading, turn, size = (luck_at(places, salt) for salt in range(3))
    kept = fading * LAWN_REACH * 0.6 < LAWN_REACH - site.at(site.shore, places)
    chance = Stream(0, "lawn")
    blades = grass_blades(chance.swings(2, 3) * (0.3, 0, 0.3), np.full((2, 3), 0.85), 0.36, chance)
    mesh = Mesh(
        "lawn", (blades,), {"sway": 0.05, "tinted": far_corner(site.height, site.cell).tolist()}
    )
    at = model.grounded(vectors(places[:, 0], site.at(site.height, places), places[:, 1]))
    return [InstancedNode("lawn", mesh, at[kept], turn[kept] * 360, 0.7 + size[kept] * 0.7)]
