"""A crown's strokes as pixels, with leaf marks, snow, fruit and flowers."""

import numpy as np

from seedscape.basics.arrays import Flags, Floats, Integers
from seedscape.basics.colour import mixed
from seedscape.basics.looks import SNOW
from seedscape.basics.noise import lattice
from seedscape.basics.rows import joined, picked
from seedscape.growth.plants.plant import Plant
from seedscape.media.pixels.fragments import Fragments
from seedscape.media.pixels.leaves import LEAST_SILVER_STEP
from seedscape.media.pixels.marks import brush_of
from seedscape.media.pixels.painter import SILVER, SILVERING
from seedscape.media.pixels.shading import to_steps
from seedscape.media.pixels.top_down.ornaments import ornaments
from seedscape.media.pixels.top_down.skeleton import (
    Build,
)
from seedscape.media.pixels.top_down.sketch import Paints, sway_of
from seedscape.media.pixels.top_down.strokes import ROUND, Stroke, StrokePixels, rasterised
from seedscape.options import PaintOptions, PixelStyle
from seedscape.recipes.tree import Tree

# Leaf marks, which give each band of light a toothed edge. They point down and to the right.
MARKS = {
    "lozenge": ("## /###/ ##", " # /###/## ", "##/##"),
    "lobed": (" ## /####/ ## ", "###/###/ # ", " ##/###/## "),
    "palmate": ("# #/###/ # ", " # /###/# #"),
    "spray": ("#  /## / ##", "##  / ###"),
    "needle": ("###  /  ###", "###"),
    "scale": (" #/##/##", "#/#/#"),
    "feather": ("####", "### / ###"),
    "petal": (" # /###/ # ", "##/##"),
    "hanging": ("##/##/ #/ #", "#/#/#"),
}
MARK_ODDS = 0.16  # for each pixel of a lobe, at the smallest tile
SILVER_ODDS = 0.6  # beside the design's own
DAPPLE = {"painted": 0.12, "crisp": 0.0}  # how far a mark's light strays from its lobe's
CRISP_STEPS = np.array([1, 1, 2, 3, 4, 4])
BOUGH_LIGHT, BOUGH_SHOWS_FROM = 0.55, 0.72  # its tip is lighter; the tier above covers its start
# A broad crown is white above and bare below this fraction of it, or it would be striped.
SHELTERED_BELOW, SHELTER = 0.32, 2.2
DARKEST_SNOW = 0.24  # of light; what is in deeper shade is sheltered


def paint_foliage(
    plant: Plant,
    tree: Tree,
    build: Build,
    crown: list[Stroke],
    paints: Paints,
    options: PaintOptions,
) -> Fragments:
    pixels = rasterised(crown)
    if tree.form == "whorled":  # Each bough comes out from under the tier above.
        pixels = pixels._replace(
            light=pixels.light + (pixels.along - BOUGH_SHOWS_FROM) * BOUGH_LIGHT
        )
    leaves = pixels.fragments(_steps(pixels.light, options.style))
    if plant.snow:
        leaves = _capped_with_snow(leaves, pixels, crown, plant.snow, paints(SNOW))
    is_lobe = np.array([each.profile == ROUND for each in crown])[pixels.stroke]
    is_hanging = tree.leaves.curtains or tree.leaves.hang > 0.5
    marks, source = _marks(
        pixels, leaves, is_lobe, "hanging" if is_hanging else plant.mark, build, options.style
    )
    if plant.silver and len(source) and not plant.snow:
        flashes = lattice(2, source) < plant.silver * SILVER_ODDS
        flashes &= marks.step >= LEAST_SILVER_STEP
        silver = paints(mixed(plant.palette[plant.clumps.paint[0]], SILVER, SILVERING))
        marks = marks._replace(material=np.where(flashes, silver, marks.material))
    middles = np.array([(each.start, each.end) for each in crown]).mean(1)
    sway = sway_of(middles[:, 0], middles[:, 1], build.height, options.tile) * (bool(plant.sway), 1)
    leaves = leaves._replace(sway=sway[pixels.stroke])
    parts = [leaves, marks._replace(sway=leaves.sway[source])]
    if extras := ornaments(plant, tree, build, crown, leaves, paints):
        own = rasterised(extras)
        places = np.array([each.end for each in extras])[own.stroke]
        nearest = np.abs(places[:, None] - middles).sum(2).argmin(1)
        fragments = own.fragments()
        parts.append(
            fragments._replace(z=fragments.z / 100 + leaves.z.max() + 1, sway=sway[nearest])
        )
    return joined(parts)


def _capped_with_snow(
    leaves: Fragments, pixels: StrokePixels, crown: list[Stroke], amount: float, snow: int
) -> Fragments:
    """It lies on the top of each lobe, and along each bough short of its tip."""
    is_lobe = np.array([each.profile == ROUND for each in crown])[pixels.stroke]
    upward = np.where(
        is_lobe, -pixels.normal[:, 1], (BOUGH_SHOWS_FROM - pixels.along) * 3 - pixels.normal[:, 1]
    )
    down = (pixels.y - pixels.y.min()) / (np.ptp(pixels.y) + 1)
    upward = upward + is_lobe * (SHELTERED_BELOW - down) * SHELTER
    is_snow = (upward > 1 - amount * 1.1) & (pixels.light > DARKEST_SNOW)
    step = np.where(is_snow, np.clip(leaves.step + 1, 2, 5), leaves.step)
    return leaves._replace(material=np.where(is_snow, snow, leaves.material), step=step)


def _steps(light: Floats, style: PixelStyle) -> Integers:
    return CRISP_STEPS[to_steps(light)] if style == "crisp" else to_steps(light)


def _marks(
    pixels: StrokePixels,
    base: Fragments,
    takes: Flags,
    mark: str,
    build: Build,
    style: PixelStyle,
) -> tuple[Fragments, Integers]:
    """Leaves over the lobes, with light ones on top; and the pixel that each is from."""
    scale = (build.zoom + 1) / 2
    draw = lattice(1, pixels.x, pixels.y, pixels.stroke) * (scale * scale / MARK_ODDS)
    at = np.flatnonzero(takes & (draw < 1))
    step = _steps(pixels.light[at] + (draw[at] * 2 - 1) * DAPPLE[style] - 0.02, style)
    leaf, right, down, _ = brush_of(MARKS[mark], scale).stamp(
        draw[at] * 7 % 1, pixels.normal[at, 0] < 0
    )
    marks = picked(base, at[leaf])
    # Snow is lighter than its light alone would make it.
    lift = marks.step - _steps(pixels.light[at[leaf]], style)
    step = np.minimum(step[leaf] + lift, 5).astype(np.int8)
    z = marks.z + 0.1 + step * 0.1
    return marks._replace(x=marks.x + right, y=marks.y + down, z=z, step=step), at[leaf]
