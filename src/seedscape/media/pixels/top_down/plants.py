"""Each plant's painter. Rocks, cacti, stumps and logs keep their true shapes."""

from dataclasses import replace

import numpy as np
from msgspec import structs

from seedscape.basics.arrays import clamp, interpolate
from seedscape.growth.assets.asset import Asset
from seedscape.growth.assets.parts import NO_BEADS, NO_BLADES
from seedscape.growth.plants.plant import Plant
from seedscape.growth.plants.planting import grow_plant
from seedscape.media.pixels.camera import Camera
from seedscape.media.pixels.draw_call import DrawCall
from seedscape.media.pixels.framing import view_bounds
from seedscape.media.pixels.painter import paint_asset
from seedscape.media.pixels.shading import STEPS, lambert, to_steps
from seedscape.media.pixels.top_down.flowers import flower_figure
from seedscape.media.pixels.top_down.stance import Figure, centred, drawn_size, in_whole_tiles
from seedscape.media.pixels.top_down.trees import tree_figure
from seedscape.options import PaintOptions
from seedscape.recipes.flower import Flower
from seedscape.recipes.rock import Rock
from seedscape.recipes.tree import Tree

# Degrees: what is this many times as wide as it is tall is seen from this far above.
ASPECTS, PITCHES = np.array([0.4, 1.2, 3.0]), np.array([12.0, 30, 38])
MOST_PADS, MOST_STONES, STONES_SPREAD = 7, 5, 1.3
LOWEST_BLOCK = 0.35  # metres; a walker steps over what is lower


def plant_figure(asset: Asset, options: PaintOptions) -> Figure:
    if isinstance(asset, Plant):
        if isinstance(asset.recipe, Flower):
            return flower_figure(asset, asset.recipe, options)
        if isinstance(asset.recipe, Tree) and len(asset.limbs.parent):
            return tree_figure(asset, asset.recipe, options)
        asset = _simplified(asset, options)
    return _solid_figure(asset, options)


def _simplified(plant: Plant, options: PaintOptions) -> Asset:
    """Grown again with fewer pads or stones, if it has too many to tell apart."""
    design = plant.recipe
    if isinstance(design, Tree) and design.form == "pads" and design.leaves.count > MOST_PADS:
        design = structs.replace(design, leaves=structs.replace(design.leaves, count=MOST_PADS))
    elif isinstance(design, Rock) and design.count > MOST_STONES:
        spread, uneven = min(design.spread, STONES_SPREAD), min(design.uneven, 0.45)
        design = structs.replace(design, count=MOST_STONES, spread=spread, uneven=uneven)
    else:
        return plant
    return replace(grow_plant(design), snow=plant.snow, blocks=plant.blocks)


def _solid_figure(asset: Asset, options: PaintOptions) -> Figure:
    camera = Camera(pitch=float(interpolate(asset.width / asset.height, ASPECTS, PITCHES)))
    # Fruit comes and goes, so it does not count.
    body = replace(asset, beads=NO_BEADS, blades=NO_BLADES) if len(asset.shells.points) else asset
    (left, top), (right, bottom) = view_bounds(body, camera).tolist()
    longest = max(right - left, bottom - top)
    scale = drawn_size(longest, options) / longest
    painting = paint_asset(DrawCall(asset, camera.scaled(scale), options.style))
    fragments = painting.fragments
    # More contrast than a side view has, to match the lobes of a crown.
    step = fragments.step + to_steps(0.5 + lambert(fragments.normal) * 0.2) - 3
    fragments = fragments._replace(step=step.clip(0, STEPS - 1), sway=fragments.sway * (scale, 1))

    width = (right - left) * scale * float(clamp(asset.width / asset.height, 0.7, 1))
    depth, middle = max(bottom * scale * 2, width * 0.4), round((left + right) / 2 * scale)
    reach = options.tile // 8
    shadow = centred(width + reach, depth + reach, middle + reach // 2, reach // 4)
    half_width = max(-left * scale, right * scale, abs(middle) + shadow.width / 2) + reach + 1
    below = shadow.top + shadow.height + 1
    frame = in_whole_tiles(half_width, reach + 1 - top * scale, below, options.tile)
    block = centred(width * 0.8, depth * 0.8, middle) if asset.blocks or asset.is_rock else None
    shadows = (shadow,) if asset.stands_on == "ground" else ()
    block = block if asset.height >= LOWEST_BLOCK else None
    return Figure(painting._replace(fragments=fragments), frame, shadows, block)
