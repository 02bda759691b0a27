"""What is fixed to a wall: balconies, bays, awnings, benches, stairs and plants. In metres."""

import math
from itertools import pairwise

import numpy as np

from seedscape.basics.arrays import sine_cosine
from seedscape.growth.assets.joinery import Coat
from seedscape.growth.assets.panels import FINE, TRIM, Finish
from seedscape.growth.props.houses.bases import BENCH_DEPTH, STAIR_WIDTH
from seedscape.growth.props.houses.facade import Facade
from seedscape.growth.props.houses.faces import LAYER
from seedscape.growth.props.houses.works import GLASS, SUNKEN

BALCONY_DEPTH, BALCONY_HALF, SLAB, RAIL_HEIGHT, RAIL, BALUSTER_BAY = 0.75, 1.5, 0.14, 0.9, 0.07, 0.3
GALLERY_JUT, GALLERY_CORBEL = 0.6, 0.7
BAY_HALF, BAY_DEPTH, BAY_SPAN = 0.85, 0.55, (0.14, 0.8)  # The last is of its storey.
AWNING_DEPTH, AWNING_FALL, AWNING_HALF, STRIPE, HEADROOM = 0.95, 0.45, 1.4, 0.4, 2.25
CURTAIN_DROP, PENT_DEPTH, PENT_FALL = 0.8, 0.95, 0.42
BENCH_HEIGHT, DOORWAY = 0.55, 0.3  # The second is left clear to each side of the door.
RISER, TREAD, LANDING = 0.3, 0.3, 1.0
LEAVES, FLOWERS, SPRAYS, SPRAY_SIZE = "#4d8438", "#d8407e", 44, (0.13, 0.24)
SPRAY_CORNERS = 5
# A sweep: its length in the tower's radii, and its width and the places of its bars in that length.
SWEEP_REACH, SWEEP_WIDTH, SWEEP_BARS = 2.0, 0.27, np.array([0.28, 0.52, 0.76, 1])
SAILS, SAIL_HUB, SAIL_ROOM = 10, 0.9, 2.2  # They clear the ground by the last.


def balcony(facade: Facade) -> None:
    """On the front of its top storey."""
    works, face, y = facade.works, facade.faces[0], facade.floors[-2]
    y, half = max(y, HEADROOM + SLAB), min(BALCONY_HALF + face.half / 6, face.half * 0.9)
    face.ledge(works.coat("trim"), 0, half, y - SLAB, y + SLAB / 2, BALCONY_DEPTH)
    rail, baluster = works.coat("door"), works.coat("door", detail=TRIM)
    corners = (-half, 0.0), (-half, BALCONY_DEPTH), (half, BALCONY_DEPTH), (half, 0.0)
    top = y + RAIL_HEIGHT
    for (left, near), (right, far) in pairwise(corners):
        ends = (
            (left, top, near),
            (right, top, far),
            (right, top + RAIL, far),
            (left, top + RAIL, near),
        )
        works.build.sheet(rail, *(face.at(*each) for each in ends))
        count = math.ceil((right - left + abs(far - near)) / BALUSTER_BAY)
        for first in range(count + 1):
            edges = (first + side * RAIL / BALUSTER_BAY / 2 for side in (-1, 1))
            (u, out), (next_u, next_out) = (
                (left + (right - left) * each / count, near + (far - near) * each / count)
                for each in edges
            )
            ends = (u, y, out), (next_u, y, next_out), (next_u, top, next_out), (u, top, out)
            works.build.sheet(baluster, *(face.at(*each) for each in ends))


def gallery(facade: Facade) -> None:
    """A walk on corbels, all round the top of its walls."""
    works, mass = facade.works, facade.mass
    floor, rail = (
        mass.ring(mass.top + up, GALLERY_JUT - mass.inset_at(mass.top)) for up in (0, RAIL_HEIGHT)
    )
    works.band(works.coat("stone", shade=-0.4), mass.wall_ring(mass.top - GALLERY_CORBEL), floor)
    works.lid(works.coat("stone", shade=-0.3), [(x, y + LAYER, z) for x, y, z in floor])
    works.band(works.coat("stone"), floor, rail)
    works.band(works.coat("stone", shade=-0.3), rail, floor)


def lattice_bay(facade: Facade) -> None:
    """A mashrabiya on its top storey, at the front and on one side."""
    works, mass, storey = facade.works, facade.mass, facade.mass.block.storeys - 1
    low, high = (facade.floors[-2] + mass.storey * each for each in BAY_SPAN)
    low, wood = max(low, HEADROOM), works.coat("door")
    for face in facade.faces[0], facade.faces[works.side]:
        u = works.chance.between(-0.5, 0.5) * max(face.half - BAY_HALF, 0)
        half = min(BAY_HALF, face.half * 0.8)
        if high > low and not works.is_hidden(mass, face.at(u, low, BAY_DEPTH)):
            facade.clear(face, storey, u, half + 0.2)
            face.ledge(works.coat("door", Finish.LATTICE, 0.1), u, half, low, high, BAY_DEPTH)
            face.ledge(wood, u, half + RAIL, low - SLAB, low + SLAB * 2, BAY_DEPTH + RAIL)
            face.ledge(wood, u, half + SLAB, high, high + SLAB, BAY_DEPTH + SLAB)
            middle = (low + high) / 2
            face.patch(
                Coat(GLASS, is_window=True), u, half / 3, middle, middle + 0.4, BAY_DEPTH + LAYER
            )


def awning(facade: Facade) -> None:
    """Striped cloth over the door."""
    design, face = facade.works.design, facade.faces[0]
    middles, half = face.bays(STRIPE, face.mass.foot)
    low = face.mass.foot + HEADROOM
    for number, u in enumerate(middles):
        if abs(u - face.mass.z) < AWNING_HALF:
            cloth = Coat(design.door_colour if number % 2 else design.sail_colour)
            face.slope(cloth, u, half, low, low + AWNING_FALL, AWNING_DEPTH, SLAB)


def curtain(facade: Facade) -> None:
    """A noren, slit in three, across the top of the door."""
    design, face = facade.works.design, facade.faces[0]
    top = face.mass.foot + min(design.door.height, face.mass.storey * 0.8)
    half = design.door.width / 5
    for strip in (-1, 0, 1):
        u = face.mass.z + strip * half * 2.15
        face.patch(Coat(design.sail_colour), u, half, top - CURTAIN_DROP, top, LAYER * 4.5)


def pent_roof(facade: Facade) -> None:
    """A skirt of roof all round, over its lowest storey."""
    works, mass = facade.works, facade.mass
    y = facade.floors[1] if mass.is_grounded else mass.foot
    rim, edge = (
        mass.wall_ring(y - drop, PENT_DEPTH) for drop in (PENT_FALL / 2 + SLAB, PENT_FALL / 2)
    )
    works.band(works.roofing(mass), edge, mass.wall_ring(y + PENT_FALL / 2))
    works.band(works.coat(mass.block.roof_paint, shade=-0.4), rim, edge)
    works.band(works.coat("trim", shade=-0.4, detail=TRIM), mass.wall_ring(y - SLAB), rim)


def benches(facade: Facade) -> None:
    """A baraza of stone to each side of the door."""
    works, face, foot = facade.works, facade.faces[0], facade.mass.foot
    doorway, stone = works.design.door.width / 2 + DOORWAY, works.coat("stone", Finish.PLASTER)
    for left, right in ((-face.half, face.mass.z - doorway), (face.mass.z + doorway, face.half)):
        if right > left:
            face.ledge(
                stone,
                (left + right) / 2,
                (right - left) / 2,
                foot - SUNKEN,
                foot + BENCH_HEIGHT,
                BENCH_DEPTH,
            )


def stairs(facade: Facade) -> None:
    """Up the outside of one side wall, from the front to the floor above."""
    works, mass, side = facade.works, facade.mass, facade.works.side
    face, count = facade.faces[-side], max(int(mass.storey / RISER), 2)
    tread = min(TREAD, (face.half * 2 - min(LANDING, face.half)) / count)
    coat, top = works.walling(mass), works.coat("stone")
    for step in range(count):
        long = tread if step < count - 1 else tread + min(LANDING, face.half)
        u = side * (face.half - step * tread - long / 2)
        high = mass.foot + mass.storey * (step + 1) / count
        facade.clear(face, 0, u, long / 2)
        face.ledge(coat, u, long / 2, mass.foot - SUNKEN, high, STAIR_WIDTH, top)


def climber(facade: Facade) -> None:
    """Sprays of leaves and flowers, up one corner of the front and along it."""
    works, face, mass = facade.works, facade.faces[0], facade.mass
    height, reach = min(mass.top - mass.foot + 0.3, 3.6), min(face.half * 1.1, 2.6)
    for number, (across, up, size, kind) in enumerate(works.chance.uniform(SPRAYS, 4).tolist()):
        along = number / SPRAYS
        u = -works.side * (face.half - 0.25 - reach * max(along - 0.5, 0) * 1.5 - across * 0.45)
        y = mass.foot + height * min(along * 1.7, 1) * (0.82 + up * 0.18) + 0.1
        size = SPRAY_SIZE[0] + (SPRAY_SIZE[1] - SPRAY_SIZE[0]) * size + along * 0.08
        coat = Coat(
            FLOWERS if kind < 0.2 + along * 0.6 else LEAVES,
            Finish.TURF,
            round(up * 2 - 1) / 3,
            detail=FINE if number % 2 else TRIM,
        )
        out = LAYER * 3.5 + along * LAYER * 1.5 + max(y - size - mass.foot - HEADROOM, 0) * 0.3
        angles = [kind * 360 - corner * 360 / SPRAY_CORNERS for corner in range(SPRAY_CORNERS)]
        corners = (sine_cosine(np.array(angles)).T * size).tolist()
        works.lid(coat, [face.at(u + right, y + rise, out) for right, rise in corners])


def window_boxes(facade: Facade) -> None:
    for face, u, half, low, _, storey in facade.windows:
        if (storey or not face.mass.is_grounded) and facade.works.chance.between(0, 1) < 0.5:
            face.ledge(Coat(LEAVES, Finish.TURF, detail=FINE), u, half, low - 0.2, low, 0.25)
            face.ledge(Coat(FLOWERS, Finish.TURF, detail=TRIM), u, half * 0.9, low, low + 0.16, 0.2)


def _windshaft(facade: Facade) -> tuple[float, float, float]:
    """Builds it, and gives its hub."""
    works, mass = facade.works, facade.mass
    x, y, z = mass.x + mass.half_length + SAIL_HUB / 2, mass.top - 0.2, mass.z
    works.build.beam(
        works.coat("trim"), facade.faces[0].at(0, y), (x + SAIL_HUB / 2, y, z), SLAB * 2
    )
    return x, y, z


def sweeps(facade: Facade) -> None:
    """A northern windmill's cross of four arms, each with a cloth on a lattice."""
    works, spar, (x, y, z) = facade.works, facade.works.coat("trim"), _windshaft(facade)
    radius = max(min((y - SAIL_ROOM) * 1.15, facade.mass.radius * SWEEP_REACH), 1)
    for up, aside in map(sine_cosine, range(45, 360, 90)):
        along, across = np.array([(0, up, aside), (0, aside, -up)]) * radius
        stock = np.add((x, y, z), along * SWEEP_BARS[:, None])
        hem = stock + across * SWEEP_WIDTH
        works.build.beam(spar, (x, y, z), stock[-1], RAIL * 2.6)
        for start, end in ((hem[0], hem[-1]), *zip(stock, hem, strict=True)):
            works.build.beam(spar, start, end, RAIL * 1.3)
        works.build.sheet(Coat(works.design.sail_colour), stock[0], stock[-1], hem[-1], hem[0])


def sails(facade: Facade) -> None:
    """A windmill's wheel of spars, each with a jib."""
    works, spar, (x, y, z) = facade.works, facade.works.coat("trim"), _windshaft(facade)
    radius = max(min(y - SAIL_ROOM, facade.mass.radius * 1.35), 1)
    start = works.chance.between(0, 360)
    for number in range(SAILS):
        angles = (start + (number + each) * 360 / SAILS for each in (0, 0.72))
        tip, clew = (
            (x, y + up * radius, z + aside * radius) for up, aside in map(sine_cosine, angles)
        )
        works.build.beam(spar, (x, y, z), tip, RAIL * 1.4)
        tack = x, y + (tip[1] - y) * 0.3, z + (tip[2] - z) * 0.3
        works.build.sheet(Coat(works.design.sail_colour), tack, tip, clew)
