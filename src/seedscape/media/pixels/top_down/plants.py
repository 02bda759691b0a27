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
from seedscape.media.pixels.cleanup import without_specks
from seedscape.media.pixels.draw_call import DrawCall
from seedscape.media.pixels.fragments import Fragments, Rect
from seedscape.media.pixels.framebuffer import Framebuffer
from seedscape.media.pixels.framing import view_bounds
from seedscape.media.pixels.painter import paint_asset
from seedscape.media.pixels.shading import STEPS, lambert, to_steps
from seedscape.media.pixels.top_down.flowers import flower_figure
from seedscape.media.pixels.top_down.sketch import Paints, sketched_figure
from seedscape.media.pixels.top_down.stance import (
    SMALL_TILE,
    Figure,
    centred,
    drawn_size,
    in_whole_tiles,
)
from seedscape.media.pixels.top_down.stems import culms, pads
from seedscape.media.pixels.top_down.trees import tree_figure
from seedscape.options import PaintOptions
from seedscape.recipes.flower import Flower
from seedscape.recipes.rock import Rock
from seedscape.recipes.tree import Tree

# Degrees: what is this many times as wide as it is tall is seen from this far above.
ASPECTS, PITCHES = np.array([0.4, 1.2, 3.0]), np.array([12.0, 22, 32])
SKETCHES = {"culms": culms, "pads": pads}
MOST_STONES, STONES_SPREAD, STONES_UNEVEN = 5, 1.5, 0.45
LOG_TURN = 10  # degrees, which show more of its end
LOWEST_BLOCK = 0.35  # metres; a walker steps over what is lower


def plant_figure(asset: Asset, options: PaintOptions) -> Figure:
    if isinstance(asset, Plant):
        if isinstance(asset.recipe, Flower):
            return flower_figure(asset, asset.recipe, options)
        if isinstance(tree := asset.recipe, Tree) and tree.state in ("alive", "dead"):
            if draw := SKETCHES.get(tree.form):
                size, paints = drawn_size(asset.height, options), Paints(asset)
                strokes = draw(tree, size, options.tile / SMALL_TILE, paints, asset.season)
                return sketched_figure(asset, strokes, paints, options)
            if len(asset.limbs.parent):
                return tree_figure(asset, tree, options)
        if isinstance(asset.recipe, Rock) and asset.recipe.count > MOST_STONES:
            asset = _with_fewer_stones(asset, asset.recipe)
    return _solid_figure(asset, options)


def _with_fewer_stones(rocks: Plant, design: Rock) -> Asset:
    spread, uneven = min(design.spread, STONES_SPREAD), min(design.uneven, STONES_UNEVEN)
    design = structs.replace(design, count=MOST_STONES, spread=spread, uneven=uneven)
    return replace(grow_plant(design), snow=rocks.snow, blocks=rocks.blocks)


def _solid_figure(asset: Asset, options: PaintOptions) -> Figure:
    camera = Camera(pitch=float(interpolate(asset.width / asset.height, ASPECTS, PITCHES)))
    if isinstance(asset, Plant) and getattr(asset.recipe, "state", "") == "log":
        camera = camera.seeing_turn(LOG_TURN)
    # Fruit comes and goes, so it does not count.
    body = replace(asset, beads=NO_BEADS, blades=NO_BLADES) if len(asset.shells.points) else asset
    (left, top), (right, bottom) = view_bounds(body, camera).tolist()
    is_group = len(asset.shells.points) >= MOST_STONES
    longest = max(right - left, bottom - top)
    scale = max(drawn_size(longest, options), options.tile * is_group * 1.3) / longest
    painting = paint_asset(DrawCall(asset, camera.scaled(scale), options.style))
    fragments = painting.fragments
    # More contrast than a side view has, to match the lobes of a crown.
    step = fragments.step + to_steps(0.5 + lambert(fragments.normal) * 0.2) - 3
    fragments = fragments._replace(step=step.clip(1, STEPS - 1), sway=fragments.sway * (scale, 1))
    if not len(asset.beads.rank):
        fragments = _without_specks(fragments)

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


def _without_specks(fragments: Fragments) -> Fragments:
    rect = Rect.around(fragments.x, fragments.y)
    shade = without_specks(without_specks(Framebuffer.resolved(fragments, rect).shade))
    material, step = np.divmod(shade.take(rect.flat_index(fragments.x, fragments.y)), STEPS)
    return fragments._replace(material=material, step=step)
