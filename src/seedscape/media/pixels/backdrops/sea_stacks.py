"""Sea stacks, as clusters of steep peaks in a ring of surf. A rock's sprite would read as a ship.

Sizes are fractions of a stack's height, and light runs from 0 to 1.
"""

import numpy as np

from seedscape.basics.arrays import blend
from seedscape.basics.chance import Stream
from seedscape.basics.noise import lattice
from seedscape.growth.sites.climate import DRIFTING_DRYNESS
from seedscape.growth.sites.sites import GrownSite
from seedscape.growth.sites.stacks import SEA_STACK
from seedscape.media.pixels.backdrops.falls import FALLING
from seedscape.media.pixels.backdrops.far_woods import woods_material
from seedscape.media.pixels.backdrops.ground_maps import LYING_SNOW
from seedscape.media.pixels.backdrops.layer import BackdropLayer
from seedscape.media.pixels.backdrops.mountains import face_light, rock_material
from seedscape.media.pixels.backdrops.peaks import Peak, facets_of, ribs
from seedscape.media.pixels.ramps import PixelMaterial
from seedscape.media.pixels.shading import to_steps

HEIGHTS = (0.09, 0.33)  # of the picture's; a smaller one is left out, and a larger one shrunk
# From back to front: how far aside each rock stands, how far forward, its height and its slope.
ROCKS = (
    (0.72, -0.04, 0.55, 8.0),
    (0.0, 0.0, 1.0, 9.0),
    (-0.27, 0.03, 0.5, 6.0),
    (1.0, 0.02, 0.13, 2.4),
    (0.2, 0.07, 0.2, 3.0),
    (-0.7, 0.1, 0.11, 1.8),
)
BLUNTING = 1.3  # how much of each peak's tip is broken off
LEAST_CAPPED, CAP_DEPTH = 20, 0.09  # Grass or snow lies on a rock of so many pixels.
BED_ROWS, BANDING = 4, 0.22
TIDE_LINE, TIDE_DARKENING, SURF_REACH = 0.1, 0.25, 1.5  # The last is of a rock's half width.


def paint_sea_stacks(layer: BackdropLayer) -> None:
    view, site = layer.view, layer.view.site
    table = site.instances.select(lambda asset: asset.name == SEA_STACK)
    at = table.at * (1, 0, 1) + (0, site.sea_level, 0)
    (columns, rows, depths), admitted = view.project(at), view.admit(at, np.ones(len(at), bool))[0]
    heights = table.per_instance(lambda asset: asset.height) * table.scale * view.focal / depths
    is_shown = admitted & layer.holds(depths) & (heights > view.height * HEIGHTS[0])
    for index in np.flatnonzero(is_shown & (np.abs(columns / view.width - 0.5) < 0.6)).tolist():
        chance, size = (
            Stream(site.seed, "stack", index),
            min(heights[index], view.height * HEIGHTS[1]),
        )
        side = np.sign(chance.between(-1, 1))
        for number, (aside, forward, height, slope) in enumerate(ROCKS):
            height *= size * chance.between(0.8, 1.15)
            column = columns[index] + (aside * side + chance.between(-0.07, 0.07)) * size
            foot, depth = rows[index] + forward * size, depths[index] * (0.85 - number / 100)
            _paint_rock(layer, Peak(column, foot - height, height, slope), depth, chance)


def _cap(site: GrownSite) -> PixelMaterial | None:
    if site.has_snow:
        return LYING_SNOW
    return woods_material(site) if site.recipe.ground.dryness < DRIFTING_DRYNESS else None


def _paint_rock(layer: BackdropLayer, rock: Peak, depth: float, chance: Stream) -> None:
    view, tip = layer.view, rock.height * BLUNTING
    whole, foot = (
        rock._replace(row=rock.row - tip, height=rock.height + tip),
        rock.row + rock.height,
    )
    shape, band = (view.height, view.width), int(layer.haze_band(np.array(depth)))
    facets = facets_of([whole], shape, view.tiles, chance)
    y, x = np.nonzero(facets.is_covered)
    rise = (foot - y) / rock.height + (lattice(40, x // 3) - 0.5) * 0.08
    is_kept = rise < 1 - (x - rock.column) * chance.between(-0.6, 0.6) / rock.height
    y, x, rise, own = y[is_kept], x[is_kept], rise[is_kept], facets.at(y[is_kept], x[is_kept])
    light = face_light(
        own._replace(fall=own.fall * 0.4), own.is_lit, ribs(x + own.random * 99, y, view)
    )
    bed = ((y + x * 0.25) / BED_ROWS).astype(np.intp)
    light += (lattice(42, bed) - 0.5) * BANDING - (rise < TIDE_LINE) * TIDE_DARKENING
    first = layer.ramps.first_shade(rock_material(view.site), band)
    shade, top = first + to_steps(light), np.full(view.width, view.height)
    np.minimum.at(top, x, y)
    if rock.height > LEAST_CAPPED and (cap := _cap(view.site)):
        is_cap = (y < top[x] + 2 + lattice(43, x // 2) * rock.height * CAP_DEPTH) & (rise > 0.8)
        shade[is_cap] = layer.ramps.first_shade(cap, band) + to_steps(light * 0.6 + 0.25)[is_cap]
    layer.buffer.draw(x, y, depth, shade)

    half = whole.height / rock.slope * SURF_REACH + 2
    down, right = np.mgrid[-int(half / 3) : int(half / 3) + 1, -int(half) : int(half) + 1]
    y, x = (down + int(foot)).ravel(), (right + int(rock.column)).ravel()
    reach = (np.square(right / half) + np.square(down / (half * 0.16 + 1))).ravel()
    dash = lattice(41, (x + y * 2) // 3, y)
    is_foam = (reach < blend(0.1, 1.2, dash)) & (down.ravel() > -dash * dash * dash * half / 5)
    step = to_steps(1.05 - reach * 0.5)[is_foam]
    layer.buffer.draw(
        x[is_foam], y[is_foam], depth * 0.995, layer.ramps.first_shade(FALLING, band) + step
    )
