"""The roles of a plant's materials in a palette."""

from collections.abc import Sequence

from seedscape.basics.looks import SNOW
from seedscape.growth.assets.asset import Asset
from seedscape.growth.plants.plant import Plant
from seedscape.media.pixels.levels.stuffs import Stuff, as_blade
from seedscape.media.pixels.ramps import PixelMaterial
from seedscape.media.pixels.top_down.trees import RIME
from seedscape.recipes.flower import Flower
from seedscape.recipes.tree import Tree

CANE = Stuff(PixelMaterial("#b8d058"), "cane")
# A palette's nearest colours would fleck these with mint and sky blue.
FROSTS = {
    SNOW: Stuff(PixelMaterial("#f0f6ff"), "crown-snow"),
    RIME: Stuff(PixelMaterial(RIME), "rime"),
}


def plant_stuffs(asset: Asset, materials: Sequence[PixelMaterial]) -> tuple[Stuff, ...]:
    design = asset.recipe if isinstance(asset, Plant) else None
    if isinstance(design, Flower) and design.leaves.shape == "blade":
        return tuple(map(as_blade, materials))
    stuffs = [FROSTS.get(each.colour, Stuff(each)) for each in materials]
    if isinstance(design, Tree) and design.form == "culms" and design.state == "alive":
        stuffs[0] = CANE
    return tuple(stuffs)
