"""Detail on the ground, placed by hashing pixels and sized by depth: blades, pebbles and flecks.

`lattice(n, x, y)` gives each pixel its nth random value. Light runs from 0 to 1.
"""

import numpy as np

from seedscape.basics.arrays import Floats, Integers, clamp, runs, smoothstep
from seedscape.basics.colour import mixed
from seedscape.basics.noise import lattice
from seedscape.growth.sites.cover import speck_colours
from seedscape.media.pixels.backdrops.layer import DEPTH_BIAS, BackdropLayer
from seedscape.media.pixels.ramps import PixelMaterial
from seedscape.media.pixels.shading import STEPS, to_steps

BLADE_HEIGHT = 0.3  # metres
LEAST_BLADE_HEIGHT = 1.2  # pixels; farther grass has no blades
BLADE_DENSITY = 1.1
LEFT_LEANING = 0.42  # the fraction of blades that lean left
# A blade is a step lighter, or darker, than its ground if its random tone is past these.
LIGHT_BLADES_ABOVE, DARK_BLADES_BELOW = 0.92, 0.02

SPECK_WIDTH, LEAST_SPECK_WIDTH = 0.085, 0.95  # metres; pixels
SPECK_DENSITY, SPECK_DRIFTS = 0.13, (0.16, 0.5)

STALK_HEIGHT, LEAST_STALK_HEIGHT, STALKS_TO_A_TUFT = 0.6, 3, 14  # metres; pixels
STALK_DENSITY, STALK_DRIFTS, DEAD_GRASS = 3.0, (0.5, 0.8), ("#b08858", 0.8)
MARRAM = ("#98b060", 0.6)

WRACK_SIZE, TIDE_LINE, WRACK_WIDTH = 0.17, 3.5, 0.45  # metres
WRACK_DENSITY, STRAY_SHELLS = 0.5, 0.014
WEED, SHELL = PixelMaterial("#c8b078", shadow="#98884c"), PixelMaterial("#fff8ec", shadow="#b08060")

PEBBLE_RADIUS = 0.13  # metres
LEAST_PEBBLE_RADIUS = 0.45  # pixels; farther gravel has no pebbles
# Pebbles' density between drifts, and how much is added within one.
PEBBLE_DENSITY, DRIFT_DENSITY = 0.075, 0.45
ROCK_COLOURED = 3 / 13  # the fraction of pebbles in the colour of rock, and not of gravel
# How much pebbles differ in light, how strongly each is rounded, and how dark its shadow is.
PEBBLE_VARIETY, PEBBLE_ROUNDING, PEBBLE_SHADOW = 0.3, 0.15, 0.26

# Flecks on sand and snow: their length in metres, their least in pixels, and their density.
RIPPLE_LENGTH, LEAST_RIPPLE_LENGTH, RIPPLE_DENSITY, GRAIN_DENSITY = 0.55, 2.5, 0.2, 0.012


def paint_grass(
    layer: BackdropLayer, x: Integers, y: Integers, depth: Floats, lushness: Floats
) -> None:
    """Each blade carries its root's shade upward, which frays every edge in the meadow.

    Where `lushness`, a noise, is high, blades are denser, taller and lighter.
    """
    usual_height = BLADE_HEIGHT * layer.view.focal / depth
    # Taller blades are fewer, so that they cover as much of the ground.
    is_root = lattice(1, x, y) * (usual_height + 3) < BLADE_DENSITY + lushness
    roots = np.flatnonzero(is_root & (usual_height > LEAST_BLADE_HEIGHT))
    x, y, depth, lushness = x[roots], y[roots], depth[roots], lushness[roots]
    heights = np.ceil(usual_height[roots] * (0.35 + lattice(2, x, y) * (0.6 + lushness)))
    heights = np.maximum(heights.astype(np.intp), 1)

    tone = lattice(4, x, y) + lushness * 0.5
    change = np.select([tone > LIGHT_BLADES_ABOVE, tone < DARK_BLADES_BELOW], [1, -1], 0)
    material, step = np.divmod(layer.buffer.shade[y, x], STEPS)
    shade = material * STEPS + (step + change).clip(0, STEPS - 1)

    blade, up = runs(heights)
    lean = (lattice(3, x, y) - LEFT_LEANING)[blade] * up * up / heights[blade]
    columns = x[blade] + np.rint(lean).astype(np.intp)
    layer.buffer.draw(columns, y[blade] - up, depth[blade] - DEPTH_BIAS, shade[blade])


def paint_wildflowers(
    layer: BackdropLayer, x: Integers, y: Integers, depth: Floats, drifts: Floats
) -> None:
    """They gather where `drifts`, a noise, is high. A near one is a cross, dark below."""
    colours, width = speck_colours(layer.view.site), SPECK_WIDTH * layer.view.focal / depth
    if not colours:
        return
    density = smoothstep(*SPECK_DRIFTS, drifts) * SPECK_DENSITY / np.maximum(width, 1)
    chosen = np.flatnonzero((lattice(13, x, y) < density) & (width > LEAST_SPECK_WIDTH))
    x, y, depth, is_near = x[chosen], y[chosen], depth[chosen], width[chosen] > 2
    materials, which = [*map(PixelMaterial, colours)], lattice(14, x, y) < 0.3
    first = layer.ramps.first_shades(materials, which.astype(int), layer.haze_band(depth))
    layer.buffer.draw(x, y, depth * 0.95, first + 4)
    for right, down, step in ((-1, 0, 3), (1, 0, 3), (0, -1, 4), (0, 1, 2)):
        layer.buffer.draw(
            x[is_near] + right, y[is_near] + down, depth[is_near] * 0.95, first[is_near] + step
        )


def paint_stalks(
    layer: BackdropLayer, x: Integers, y: Integers, depth: Floats, drifts: Floats
) -> None:
    """Tufts of dry grass that stand out of snow or sand, where `drifts`, a noise, is high."""
    usual_height = STALK_HEIGHT * layer.view.focal / depth
    density = smoothstep(*STALK_DRIFTS, drifts) * STALK_DENSITY / np.square(usual_height + 1)
    roots = np.flatnonzero((lattice(26, x, y) < density) & (usual_height > LEAST_STALK_HEIGHT))
    tuft, fan = runs(np.where(usual_height[roots] > 6, STALKS_TO_A_TUFT, 5))
    x, y, depth = x[roots][tuft], y[roots][tuft], depth[roots][tuft]
    own, lean = lattice(27, x + fan, y), lattice(28, x + fan, y) - 0.45
    heights = (usual_height[roots][tuft] * (0.45 + own * 0.8)).astype(np.intp) + 1
    site = layer.view.site
    straw = [
        PixelMaterial(
            mixed(site.recipe.ground.dry_grass, *(DEAD_GRASS if site.has_snow else MARRAM))
        )
    ]
    first = layer.ramps.first_shades(straw, 0, layer.haze_band(depth))
    stalk, up = runs(heights)
    rise = up / heights[stalk]
    columns = x[stalk] + np.rint(lean[stalk] * (heights[stalk] * 0.7 + up * rise)).astype(np.intp)
    shade = first[stalk] + to_steps(0.3 + rise * 0.3 + own[stalk] * 0.15)
    layer.buffer.draw(columns, y[stalk] - up, depth[stalk] * 0.97, shade)


def paint_gravel(
    layer: BackdropLayer, x: Integers, y: Integers, depth: Floats, light: Floats, drifts: Floats
) -> None:
    """Ellipses with lit tops and drop shadows. They gather where `drifts`, a noise, is high."""
    usual_radius = PEBBLE_RADIUS * layer.view.focal / depth
    density = PEBBLE_DENSITY + smoothstep(-0.3, 0.4, drifts) * DRIFT_DENSITY
    # Larger pebbles are fewer, so that they cover as much of the ground.
    has_pebble = lattice(6, x, y) * (usual_radius * usual_radius * 0.6 + 3) < density
    chosen = np.flatnonzero(has_pebble & (usual_radius > LEAST_PEBBLE_RADIUS))
    x, y, depth, light = x[chosen], y[chosen], depth[chosen], light[chosen]
    size = lattice(5, x, y)  # Its fourth power gives many small pebbles and a few large.
    half_width = np.maximum(usual_radius[chosen] * (0.4 + size * size * size * size * 1.3), 1.0)
    half_height = half_width * (0.5 + lattice(7, x, y) * 0.25)

    # Every pixel of each pebble's box, and its place in the pebble's unit circle.
    reach = np.ceil(half_width).astype(np.intp)
    pebble, place = runs((reach * 2 + 1) * (reach + 2))
    down, right = np.divmod(place, reach[pebble] * 2 + 1)
    down, right = down - reach[pebble], right - reach[pebble]
    across, below = (right + 0.5) / half_width[pebble], down / half_height[pebble] + 0.4
    is_pebble = across * across + below * below < 1.05
    # The shadow is the same ellipse, moved down and to the right. Tiny pebbles have none.
    is_shadow = np.square(across - 0.25) + np.square(below - 0.6) < 1.0
    is_shadow &= (below > 0) & (half_width[pebble] > 1.3)

    own_light = (lattice(8, x, y)[pebble] - 0.4) * PEBBLE_VARIETY
    rounding = clamp(below + across * 0.5, -1, 1) * PEBBLE_ROUNDING
    step = to_steps(light[pebble] + np.where(is_pebble, own_light - rounding, -PEBBLE_SHADOW))
    colours = layer.view.site.recipe.ground
    materials = [PixelMaterial(colours.gravel), PixelMaterial(colours.rock)]
    is_rock = (lattice(9, x, y) > 1 - ROCK_COLOURED)[pebble] & is_pebble
    first = layer.ramps.first_shades(materials, is_rock.astype(int), layer.haze_band(depth)[pebble])
    # Shadows are drawn in front of the ground, and pebbles in front of shadows.
    nearer = depth[pebble] * np.where(is_pebble, 0.94, 0.96)
    shown = is_pebble | is_shadow
    columns, rows = x[pebble] + right, y[pebble] + down
    layer.buffer.draw(columns[shown], rows[shown], nearer[shown], (first + step)[shown])


def paint_wrack(
    layer: BackdropLayer, x: Integers, y: Integers, depth: Floats, shore: Floats
) -> None:
    """A tide line of weed and shells. `shore` is metres from the water."""
    size = WRACK_SIZE * layer.view.focal / depth
    density = smoothstep(WRACK_WIDTH, 0, np.abs(shore - TIDE_LINE)) * WRACK_DENSITY + STRAY_SHELLS
    chosen = np.flatnonzero((lattice(45, x, y) * size * size < density) & (size > 1))
    scrap, along = runs((size[chosen] * (0.5 + lattice(46, x, y)[chosen])).astype(np.intp) + 1)
    own = chosen[scrap]
    is_shell = (lattice(47, x, y) * density < STRAY_SHELLS * 2)[own]
    first = layer.ramps.first_shades([WEED, SHELL], is_shell * 1, layer.haze_band(depth[own]))
    for down, step in ((0, 4), (1, 2)):
        shown = ~is_shell | (along < size[own] * 0.6)
        at = (x[own] + along + down)[shown], y[own][shown] + down, depth[own][shown] * 0.96
        layer.buffer.draw(*at, first[shown] + step)


def paint_ripples(
    layer: BackdropLayer, x: Integers, y: Integers, depth: Floats, drifts: Floats
) -> None:
    """Short arcs with a lit crest, where `drifts`, a noise, is high; and single grains all over."""
    usual_length, shades = RIPPLE_LENGTH * layer.view.focal / depth, layer.buffer.shade[y, x]
    is_near, material, step = usual_length > LEAST_RIPPLE_LENGTH, *np.divmod(shades, STEPS)

    def draw(which: Integers, right: Integers | int, down: Integers | int, change: int) -> None:
        shade = material[which] * STEPS + (step[which] + change).clip(0, STEPS - 1)
        layer.buffer.draw(x[which] + right, y[which] + down, depth[which] * 0.97, shade)

    density = (
        smoothstep(-0.1, 0.4, drifts) * RIPPLE_DENSITY / (usual_length * (1 + usual_length / 9))
    )
    ripples = np.flatnonzero(is_near & (lattice(15, x, y) < density))
    lengths = (usual_length * (0.5 + lattice(16, x, y)))[ripples].astype(np.intp) + 1
    ripple, along = runs(lengths)
    across = along / lengths[ripple] * 2 - 1
    sag = np.rint(across * across * lengths[ripple] * 0.06).astype(np.intp)
    draw(ripples[ripple], along - lengths[ripple] // 2, sag, -1)
    draw(ripples[ripple], along - lengths[ripple] // 2 - 1, sag - 1, 1)
    grains = lattice(17, x, y) / GRAIN_DENSITY
    draw(np.flatnonzero(is_near & (grains < 0.5)), 0, 0, -1)
    draw(np.flatnonzero(is_near & (np.abs(grains - 0.75) < 0.25)), 0, 0, 1)
