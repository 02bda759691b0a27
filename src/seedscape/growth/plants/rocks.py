"""Growing a rock's design: the largest stone in the middle, and the rest round it on a spiral."""

import numpy as np

from seedscape.basics.arrays import (
    GOLDEN_ANGLE,
    Floats,
    heading,
    rotated_y,
    runs,
    sine_cosine,
    vectors,
)
from seedscape.basics.chance import Stream
from seedscape.basics.colour import mixed
from seedscape.growth.assets.rocks import Stone, lump_planes, rock_shells, slab_planes
from seedscape.growth.assets.shells import Shells
from seedscape.growth.plants.colouring import Palette, sibling_of
from seedscape.growth.plants.plant import Plant
from seedscape.recipes.fields import Season
from seedscape.recipes.rock import Rock

BURIED = 0.3  # of a stone's height above the ground, so that it can be set on a slope
FILL = 0.86  # a stone reaches about this fraction of the way out to its box
DEPTH, SHAPE_JITTER = 0.85, 0.18  # front to back, beside its width; of each of its sizes
MOST_SLABS = 28
# Each slab is thicker than its bed, so that they meet. The top one is this much narrower.
SLAB_OVERLAP, SLAB_TAPER, SLAB_SHIFT, BED_TONE = 1.75, 0.42, 0.12, 0.05
SCARP_LEAN = 0.7  # how far the beds keep to one side as they narrow, which makes that a sheer face
LOWEST_OBSTACLE = 0.5  # metres
DRY_MOSS = "#a39a52"
WINTER_FADING = 0.9  # how far moss dies back toward the colour of its stone
MOSS_DRYNESS: dict[Season, float] = {"spring": 0.1, "summer": 0.0, "autumn": 0.35, "winter": 0.55}


def grow_rock(rock: Rock) -> Plant:
    sibling, chance = sibling_of(rock.seed, rock.variety), Stream(rock.seed, "rock")
    palette = Palette(rock.colour, rock.colour)
    green = mixed(rock.moss_colour, DRY_MOSS, MOSS_DRYNESS[rock.season])
    moss = palette.add(mixed(green, rock.colour, WINTER_FADING * (rock.season == "winter")))
    stone = Stone(palette.add(rock.colour), rock.sheared, moss, rock.moss)

    order = np.arange(rock.count) / max(rock.count - 1, 1)
    width = rock.width * sibling.width
    sizes = (1 - rock.uneven * np.sqrt(order))[:, None] * (width, 1, width * DEPTH)
    sizes[1:] *= 1 + chance.signed(rock.count - 1, 3) * SHAPE_JITTER
    around = heading(np.arange(rock.count) * GOLDEN_ANGLE + sibling.facing, 90.0) * (1, 0, 1)
    feet = around * (np.sqrt(np.sqrt(order)) * rock.spread * width)[:, None]
    shells = (_bedded if rock.strata > 1 else _lumps)(rock, feet, sizes, stone, chance)

    sine, cosine = sine_cosine(rock.dip)
    points = shells.points.copy()
    # The tilt fades toward the ground, so that no side lifts off it.
    points[..., 1] *= 1 + points[..., 0] * (sine / cosine) / max(np.abs(points[..., 0]).max(), 1)
    height = rock.height * sibling.height
    points = rotated_y(points, chance.between(-40, 40)) * (height / points[..., 1].max())
    return Plant(
        recipe=rock,
        season=rock.season,
        name=rock.kind,
        layer="stones",
        seed=rock.seed,
        height=height,
        width=float(np.ptp(points[..., 0]) + np.ptp(points[..., 2])) / 2,
        shells=shells._replace(points=points),
        ground_spread=width * (1 + 2 * rock.spread * min(rock.count - 1, 1)),
        palette=tuple(palette.colours),
        tint=sibling.tint,
        snow=rock.snow,
        is_rock=True,
        blocks=height >= LOWEST_OBSTACLE,
    )


def _lumps(rock: Rock, feet: Floats, sizes: Floats, stone: Stone, chance: Stream) -> Shells:
    centres = feet + vectors(0.0, sizes[:, 1] * (1 - BURIED) / 2, 0.0)
    halves = sizes * (1, 1 + BURIED, 1) / (2 * FILL)
    return rock_shells(lump_planes(rock.count, chance), centres, halves, stone, chance)


def _bedded(rock: Rock, feet: Floats, sizes: Floats, stone: Stone, chance: Stream) -> Shells:
    """Beds have one thickness throughout, so a lower stone has fewer."""
    beds = min(rock.strata, max(MOST_SLABS // rock.count, 2))
    lump, bed = runs(np.maximum(np.rint(sizes[:, 1] * beds), 1).astype(np.intp))
    level = bed / np.maximum(sizes[lump, 1] * beds - 1, 1)
    halves = sizes[lump] * (1 - SLAB_TAPER * np.minimum(level * level, 1))[:, None] / (2 * FILL)
    halves *= 1 + chance.signed(len(lump), 3) * SHAPE_JITTER / 2
    centres = feet[lump] + chance.signed(len(lump), 3) * halves * SLAB_SHIFT * (1 + level[:, None])
    centres[:, 0] += (sizes[lump, 0] / (2 * FILL) - halves[:, 0]) * SCARP_LEAN
    buried = np.where(bed == 0, BURIED, 0)
    halves[:, 1] = (SLAB_OVERLAP / beds + buried) / (2 * FILL)
    centres[:, 1] = (bed + 0.5) / beds - buried / 2
    shells = rock_shells(slab_planes(len(lump), chance), centres, halves, stone, chance)
    return shells._replace(
        tone=shells.tone + (chance.signed(beds + 2)[bed] * BED_TONE)[:, None, None]
    )
