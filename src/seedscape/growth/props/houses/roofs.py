"""Every form of roof, and those without a ridge in full. Lengths are metres."""

from itertools import pairwise
from typing import NamedTuple

from seedscape.growth.assets.panels import Finish
from seedscape.growth.assets.solids import Point
from seedscape.growth.props.houses.masses import Mass
from seedscape.growth.props.houses.pitched import (
    EAVES_SHADE,
    RIDGE_SHADE,
    THICKNESS,
    PitchedRoof,
    edge_coats,
)
from seedscape.growth.props.houses.works import Works

PARAPET, PARAPET_THICKNESS, TERRACE_SHADE = 0.4, 0.25, -0.22
# Profiles from the foot up: radii, and heights at a pitch of 45 degrees.
DOME = ((1, 0), (0.94, 0.36), (0.74, 0.68), (0.42, 0.92), (0, 1))
ONION = ((0.92, 0), (1.04, 0.3), (0.98, 0.62), (0.72, 0.95), (0.3, 1.2), (0, 1.45))
DOME_SIDES, DOME_INSET = 12, 0.9  # On a box, a dome is this fraction of its width.
CONE_ROWS = (0.0, 0.3, 0.6, 0.85, 1.0)


class Roof(NamedTuple):
    """What things that stand on a roof need to know of it."""

    peak: Point
    pitched: PitchedRoof | None = None


def build_roof(works: Works, mass: Mass) -> Roof:
    form = mass.block.roof
    if form == "flat":
        return _flat(works, mass)
    if form == "none":
        works.lid(works.walling(mass), mass.wall_ring(mass.top))
        return Roof((mass.x, mass.top, mass.z))
    if form in ("dome", "onion"):
        return _dome(works, mass)
    if mass.block.shape != "box":
        return _cone(works, mass)
    if form == "shed":
        return _shed(works, mass)
    pitched = PitchedRoof(works, mass)
    pitched.build()
    return Roof((mass.x, pitched.rows[-1].y, mass.z), pitched)


def parapet_top(mass: Mass) -> float:
    return mass.top + min(PARAPET, mass.radius / 3)


def _flat(works: Works, mass: Mass) -> Roof:
    wall, top, floor = works.walling(mass), parapet_top(mass), mass.top + 0.02
    within = -min(PARAPET_THICKNESS, mass.radius / 3)
    outer, inner = mass.wall_ring(top), mass.wall_ring(top, within)
    terrace = [(x, floor, z) for x, _, z in inner]
    works.band(wall, mass.wall_ring(mass.top), outer)
    works.band(works.coat(mass.block.wall_paint, shade=0.15), outer, inner)
    works.band(works.walling(mass, TERRACE_SHADE), inner, terrace)
    works.lid(works.coat(mass.block.wall_paint, Finish.PLASTER, TERRACE_SHADE), terrace)
    return Roof((mass.x, mass.top, mass.z))


def _dome(works: Works, mass: Mass) -> Roof:
    works.lid(works.walling(mass), mass.wall_ring(mass.top))
    radius = (mass.radius - mass.inset_at(mass.top)) * (
        DOME_INSET if mass.block.shape == "box" else 1
    )
    outline = DOME if mass.block.roof == "dome" else ONION
    profile = [(wide * radius, high * radius * mass.slope) for wide, high in outline]
    works.build.lathe(works.roofing(mass), (mass.x, mass.top, mass.z), profile, DOME_SIDES)
    return Roof((mass.x, mass.top + profile[-1][1], mass.z))


def _cone(works: Works, mass: Mass) -> Roof:
    block, thickness = mass.block, THICKNESS[mass.block.roofing]
    span = mass.radius - mass.inset_at(mass.top) + block.eaves

    def rise(up: float) -> float:
        return (up + block.curve * up * (1 - up)) * span * mass.slope

    eaves = mass.top + thickness - rise(block.eaves / span)
    ups = CONE_ROWS if block.curve else (0.0, 0.5, 1.0)
    rings = [mass.ring(eaves + rise(up), span * (1 - up) - mass.radius) for up in ups]
    if block.shape == "octagon":
        for lower, upper in pairwise(rings):
            works.band(works.roofing(mass), lower, upper)
    else:
        shades = [EAVES_SHADE + (RIDGE_SHADE - EAVES_SHADE) * up for up in ups]
        works.loft(works.roofing(mass), rings, shades)
    edge, under = edge_coats(works, mass)
    rim = mass.ring(eaves - thickness, span - mass.radius)
    works.band(edge, rim, rings[0])
    works.band(under, mass.wall_ring(mass.top), rim)
    return Roof((mass.x, eaves + rise(1), mass.z))


def _shed(works: Works, mass: Mass) -> Roof:
    """It falls away from the middle of the plan."""
    length, width, eaves = mass.half_length, mass.half_width, mass.block.eaves
    turn = 0 if mass.z >= 0 else 180
    if mass.is_across:
        length, width, turn = width, length, 90 if mass.x >= 0 else 270
    rise, thickness, build = width * 2 * mass.slope, THICKNESS[mass.block.roofing], works.build
    wall, (edge, under), reach = works.walling(mass), edge_coats(works, mass), length + eaves / 2
    with build.placed((mass.x, mass.top, mass.z), turn):
        low, high = (-eaves * mass.slope, width + eaves), (rise, -width)
        slab = [(-reach, *low), (reach, *low), (reach, *high), (-reach, *high)]
        top = [(x, y + thickness, z) for x, y, z in slab]
        works.band(edge, slab, top)
        works.lid(works.roofing(mass), top)
        works.lid(under, slab[::-1])
        if mass.block.openings != "open":
            build.triangle(wall, (length, 0, width), (length, 0, -width), (length, *high))
            build.triangle(wall, (-length, 0, -width), (-length, 0, width), (-length, *high))
            build.quad(
                wall, (length, 0, -width), (-length, 0, -width), (-length, *high), (length, *high)
            )
    return Roof((mass.x, mass.top + rise / 2, mass.z))
