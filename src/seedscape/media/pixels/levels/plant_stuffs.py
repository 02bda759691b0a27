"""The roles of a plant's materials in a palette."""

from collections.abc import Sequence

from seedscape.basics.looks import SNOW
from seedscape.growth.assets.asset import Asset
from seedscape.growth.plants.plant import Plant
from seedscape.media.pixels.levels.stuffs import Stuff, as_blade, is_within
from seedscape.media.pixels.ramps import PixelMaterial
from seedscape.recipes.flower import Flower
from seedscape.recipes.tree import Tree

CANE = Stuff(PixelMaterial("#b8d058"), "cane")
# A palette's nearest colours would fleck it with mint and sky blue.
CROWN_SNOW = Stuff(PixelMaterial("#f0f6ff"), "crown-snow")
# A crown takes the role whose bounds of lightness, chroma and hue hold its colour. None hold a red
# or an odd one, which is matched as it is.
CROWNS = {
    "gold-leaves": ((0.805, 0.92), (0.08, 0.2), (80, 100)),
    "amber-leaves": ((0.58, 0.805), (0.08, 0.2), (74, 100)),
    "dull-leaves": ((0.56, 0.92), (0.06, 0.2), (100, 124)),
    "leaves": ((0.56, 0.92), (0.08, 0.2), (124, 152)),
    "shrub-leaves": ((0.42, 0.56), (0.08, 0.2), (124, 152)),
    "violet-blossom": ((0.55, 0.75), (0.1, 0.2), (285, 310)),
    "pink-blossom": ((0.75, 0.92), (0.04, 0.14), (345, 360)),
}
GREENS = ("leaves", "deep-leaves", "shrub-leaves")
RED = (0.35, 0.68), (0.13, 0.25), (10, 30)  # of petals
TALLEST_SHRUB = 5  # metres


def plant_stuffs(asset: Asset, materials: Sequence[PixelMaterial]) -> tuple[Stuff, ...]:
    design = asset.recipe if isinstance(asset, Plant) else None
    if isinstance(design, Flower) and design.leaves.shape == "blade":
        return tuple(map(_of_tuft, materials))
    stuffs = [CROWN_SNOW if each.colour == SNOW else Stuff(each) for each in materials]
    if isinstance(design, Tree) and design.state == "alive":
        stuffs[2:] = (each if each.role else _of_tree(each.material, design) for each in stuffs[2:])
        stuffs[0] = CANE if design.form == "culms" else stuffs[0]
    elif isinstance(design, Flower) and asset.stands_on == "ground":  # Only its leaves have roles.
        leaves = design.leaves.colours(design.season)
        stuffs = [
            as_crown(each.material) if each.material.colour in leaves else each for each in stuffs
        ]
    return tuple(stuffs)


def as_crown(material: PixelMaterial) -> Stuff:
    """Between a palette's greens and golds, the nearest colours would be acid or mud."""
    roles = (role for role, bounds in CROWNS.items() if is_within(material.colour, bounds))
    role, is_darker = next(roles, ""), material.tint[1] < 0
    return Stuff(material, "deep-leaves" if role == "leaves" and is_darker else role)


def _of_tuft(material: PixelMaterial) -> Stuff:
    blade, leaf = as_blade(material), as_crown(material)
    return leaf if not blade.role and leaf.role in (*GREENS, "dull-leaves") else blade


def _of_tree(material: PixelMaterial, tree: Tree) -> Stuff:
    """A conifer is dark enough as it is. Flowers and berries need dark leaves to show against."""
    if material.colour in tree.blossom.colours and is_within(material.colour, RED):
        return Stuff(material, "red-blossom")
    stuff, is_shrub = as_crown(material), tree.height < TALLEST_SHRUB and tree.form != "pads"
    if stuff.role not in GREENS:
        return stuff
    if tree.form == "whorled":
        return Stuff(material)
    extras = (tree.blossom, tree.fruit)
    is_decked = any(each.count and tree.season in each.seasons for each in extras)
    return Stuff(material, "shrub-leaves") if is_decked and is_shrub else stuff
