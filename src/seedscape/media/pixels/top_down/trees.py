"""A tree or shrub for a tile map: a full crown of few masses, on a stout trunk."""

import numpy as np

from seedscape.basics.arrays import Floats, Integers
from seedscape.basics.chance import Stream
from seedscape.basics.colour import mixed
from seedscape.basics.looks import SNOW
from seedscape.basics.noise import lattice
from seedscape.basics.rows import joined, picked
from seedscape.growth.plants.ages import young_design
from seedscape.growth.plants.plant import Plant
from seedscape.media.pixels.fragments import WOOD, Fragments, Rect
from seedscape.media.pixels.leaves import LEAST_SILVER_STEP
from seedscape.media.pixels.marks import brush_of
from seedscape.media.pixels.painter import SILVER, SILVERING, Painting
from seedscape.media.pixels.shading import to_steps
from seedscape.media.pixels.top_down import crowns
from seedscape.media.pixels.top_down.branching import redrawn_limbs
from seedscape.media.pixels.top_down.ornaments import ornaments
from seedscape.media.pixels.top_down.skeleton import (
    Build,
    Warp,
    build_of,
    paint_skeleton,
)
from seedscape.media.pixels.top_down.sketch import Paints, snowed_on, sway_of
from seedscape.media.pixels.top_down.stance import Figure, centred, in_whole_tiles
from seedscape.media.pixels.top_down.strokes import DOME, ROUND, Stroke, StrokePixels, rasterised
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
MARK_ODDS = 0.2  # for each pixel of a lobe, at the smallest tile
SILVER_ODDS = 0.6
DAPPLE = {"painted": 0.07, "crisp": 0.0}  # how far a mark's light strays from its lobe's
CRISP_STEPS = np.array([1, 1, 2, 3, 4, 4])
BLOSSOM_LIGHT, BOUGH_LIGHT = 0.02, 0.55
DARKEST_SNOW = 0.24  # of light; what is in deeper shade is sheltered
SHADOW_WIDTH, SHADOW_DEPTH = 0.74, 0.38  # of the crown's width; of its own
SHADED_TRUNK = 3  # rows under the crown, at the smallest tile
MARGIN = 3  # pixels round the crown for marks and the wind, at the smallest tile


def tree_figure(plant: Plant, tree: Tree, options: PaintOptions) -> Figure:
    tree = young_design(tree) if tree.age < 1 else tree
    build, paints = build_of(plant, tree, options), Paints(plant)
    width = build.half_width * 2 * (SHADOW_WIDTH if build.base > build.height * 0.1 else 1)
    if tree.form == "fronds":
        wood, crown, build = _palm(plant, tree, build, paints, options)
    else:
        warp = Warp(plant, build)
        crown = _crown(plant, tree, build, warp, paints, bool(options.palette))
        wood = paint_skeleton(plant, redrawn_limbs(plant, tree, build, warp, crown), build, options)
    wood = wood if crown else snowed_on(plant, wood, paints, build.size).fragments
    parts = [wood]
    if crown:
        leaves = _foliage(plant, tree, build, crown, paints, options)
        parts = [_under(wood, leaves, build), leaves]
    if tree.form == "mat" and tree.rock.height:
        parts.append(_rock_under(tree, build, paints))
    painting = Painting(joined(parts), tuple(paints.materials))

    shadow = centred(width, width * SHADOW_DEPTH)
    margin, stout = MARGIN * build.zoom + 1, max(build.radius * 2 + 2, options.tile / 2)
    below = max(shadow.height / 2, margin)
    frame = in_whole_tiles(build.half_width + margin, build.height + margin, below, options.tile)
    if not plant.limbs.has_trunk:
        stout = max(stout, build.half_width)
    return Figure(painting, frame, (shadow,), centred(stout, stout * 0.6))


def _crown(
    plant: Plant, tree: Tree, build: Build, warp: Warp, paints: Paints, is_plain: bool
) -> list[Stroke]:
    clumps, chance = plant.clumps, Stream(plant.seed, "crown")
    if not len(clumps.limb):
        return []
    paint = _materials(plant, clumps.paint, paints)
    if is_plain:  # In a small palette, two near greens would take unlike ramps.
        for alike in (clumps.blossom, ~clumps.blossom):
            paint[alike] = np.bincount(paint[alike], minlength=1).argmax()
    if tree.form == "whorled":
        return crowns.tiers(tree, build, paint, chance)
    crown = crowns.lobes(tree, build, warp(clumps.centre) * (1, -1, 1), paint, chance)
    blossom = set(paint[clumps.blossom].tolist())
    crown = [
        lobe._replace(light=lobe.light + BLOSSOM_LIGHT) if lobe.material in blossom else lobe
        for lobe in crown
    ]
    if tree.leaves.curtains:
        return crowns.curtains(tree, build, crown, chance)
    if tree.leaves.mark == "spray" and tree.leaves.density < 0.25 and not plant.limbs.has_trunk:
        return crowns.sprays(build, crown, chance)
    return crown


def _materials(plant: Plant, paint: Integers, paints: Paints) -> Integers:
    return np.array([paints(colour) for colour in plant.palette])[paint]


def _palm(
    plant: Plant, tree: Tree, build: Build, paints: Paints, options: PaintOptions
) -> tuple[Fragments, list[Stroke], Build]:
    """Its wood and its fronds, and its build with room for its lean."""
    trunk, length = picked(plant.limbs, np.arange(1)), crowns.frond_length(build)
    tall = max(build.height - length * 0.75, 2) * min(
        trunk.points[0, -1, 1] / plant.height * 1.4, 1
    )
    points = trunk.points * (tall / trunk.points[0, -1, 1])
    points[..., 0] = points[..., 0].clip(-tall / 4, tall / 4)
    trunk = trunk._replace(points=points, radii=trunk.radii * (build.radius / trunk.radii[0, 0]))
    top, crown = (float(points[0, -1, 0]), -tall), []
    if len(plant.blades.paint):
        paint = _materials(plant, plant.blades.paint, paints)
        crown = crowns.fronds(tree, build, top, paint, Stream(plant.seed, "crown"))
    wood = paint_skeleton(plant, trunk, build, options)
    return wood, crown, build._replace(half_width=length + abs(top[0]) - build.zoom * 2)


def _foliage(
    plant: Plant,
    tree: Tree,
    build: Build,
    crown: list[Stroke],
    paints: Paints,
    options: PaintOptions,
) -> Fragments:
    pixels = rasterised(crown)
    if tree.form == "whorled":  # Each bough comes out from under the tier above.
        pixels = pixels._replace(light=pixels.light + (pixels.along - 0.72) * BOUGH_LIGHT)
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
        is_lobe, -pixels.normal[:, 1], (0.72 - pixels.along) * 3 - pixels.normal[:, 1]
    )
    is_snow = (upward > 1 - amount * 1.1) & (pixels.light > DARKEST_SNOW)
    step = np.where(is_snow, np.clip(leaves.step + 1, 2, 5), leaves.step)
    return leaves._replace(material=np.where(is_snow, snow, leaves.material), step=step)


def _steps(light: Floats, style: PixelStyle) -> Integers:
    return CRISP_STEPS[to_steps(light)] if style == "crisp" else to_steps(light)


def _marks(
    pixels: StrokePixels,
    base: Fragments,
    takes: np.ndarray,
    mark: str,
    build: Build,
    style: PixelStyle,
) -> tuple[Fragments, Integers]:
    """Leaves over the lobes, with light ones on top; and the pixel that each is from."""
    scale = (build.zoom + 1) / 2
    draw = lattice(1, pixels.x, pixels.y, pixels.stroke) * (scale * scale / MARK_ODDS)
    at = np.flatnonzero(takes & (draw < 1))
    step = _steps(pixels.light[at] + (draw[at] * 2 - 1) * DAPPLE[style] * scale - 0.02, style)
    leaf, right, down, _ = brush_of(MARKS[mark], scale).stamp(
        draw[at] * 7 % 1, pixels.normal[at, 0] < 0
    )
    marks = picked(base, at[leaf])
    # Snow is lighter than its light alone would make it.
    lift = marks.step - _steps(pixels.light[at[leaf]], style)
    step = np.minimum(step[leaf] + lift, 5).astype(np.int8)
    z = marks.z + 0.1 + step * 0.1
    return marks._replace(x=marks.x + right, y=marks.y + down, z=z, step=step), at[leaf]


def _under(wood: Fragments, leaves: Fragments, build: Build) -> Fragments:
    """Wood that is in the crown's shade."""
    drop = round(SHADED_TRUNK * build.zoom)
    rect = Rect.around(np.append(wood.x, leaves.x), np.append(wood.y, leaves.y), margin=drop)
    is_leafy = np.zeros(rect.area, bool)
    is_leafy[rect.flat_index(leaves.x, leaves.y)] = True
    is_shaded = is_leafy[rect.flat_index(wood.x, wood.y - drop)]
    step = np.where(is_shaded, np.maximum(wood.step - 2, 0), wood.step)
    return wood._replace(step=step, sway=np.zeros_like(wood.sway))


def _rock_under(tree: Tree, build: Build, paints: Paints) -> Fragments:
    """It shows in front, under the mat's hem."""
    top = build.half_width * 0.2, -build.height * 0.3
    rock = Stroke(
        (top[0], build.zoom * 2), top, build.half_width * 0.8, paints(tree.rock.colour), DOME
    )
    fragments = rasterised([rock._replace(tag=WOOD)]).fragments()
    return fragments._replace(z=fragments.z + 999)
