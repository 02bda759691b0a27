"""What stands on a roof: chimneys, dormers, carved boards, battlements and finials. In metres."""

from seedscape.growth.assets.joinery import Coat
from seedscape.growth.assets.panels import TRIM, Finish
from seedscape.growth.props.houses.facade import Facade
from seedscape.growth.props.houses.faces import LAYER
from seedscape.growth.props.houses.roofs import PARAPET_THICKNESS, Roof, parapet_top
from seedscape.growth.props.houses.walls import bell
from seedscape.growth.props.houses.works import DARK, GLASS

CHIMNEY_GIRTH, CHIMNEY_RISE, BRICK, POT = 0.75, 1.1, "#a2543c", "#c47a4e"
DORMER_BAY, DORMER_HALF, DORMER_HEIGHT, DORMER_OUT = (
    3.0,
    0.6,
    0.95,
    0.78,
)  # The last is of the slope.
BOARD, CROSSING, HORN = 0.07, 0.3, 0.3  # as fractions of half the roof's width
CRENEL_BAY, CRENEL_HEIGHT, MERLON_BAY, MERLON_HEIGHT = 1.3, 0.6, 0.95, 0.6
PINNACLE_GIRTH, PINNACLE_HEIGHT = 0.13, 0.6  # of the mass's half width
BELL_BAY, BELL_PIER, BELL_HEIGHT = 1.0, 0.36, 1.35
CANOPY_HALF, CANOPY_HEIGHT = 0.55, 2.0  # The first is of the mass's.


def chimney(facade: Facade, roof: Roof) -> None:
    """Near one end of the ridge. It is of brick on a house of timber or brick."""
    works, mass, (x, top, z) = facade.works, facade.mass, roof.peak
    along, rise = works.chance.between(-1, 1), CHIMNEY_RISE * works.chance.between(0.8, 1.3)
    reach = max(roof.pitched.rows[-1].half_length - 1.1, 0.2) if roof.pitched else mass.radius / 2
    along = reach if along > 0 else -reach
    x, z = (x, z + along) if mass.is_across else (x + along, z)
    is_brick = "half-timber" in mass.features or mass.block.walling == "brick"
    coat = Coat(BRICK, Finish.BRICK) if is_brick else works.walling(mass)
    girth, top = min(CHIMNEY_GIRTH, mass.radius / 2), top + rise
    works.build.box(coat, (x, mass.top, z), (girth, top - mass.top, girth))
    cap = coat._replace(finish=Finish.PLAIN, shade=-0.25, detail=TRIM)
    works.build.box(
        cap, (x, top - 0.15, z), (girth + 0.16, 0.2, girth + 0.16), top=Coat(DARK, detail=TRIM)
    )
    works.build.box(Coat(POT, detail=TRIM), (x, top, z), (girth / 2.5, 0.42, girth / 2.5))


def dormers(facade: Facade, roof: Roof) -> None:
    if not (pitched := roof.pitched):
        return
    works, mass, half = facade.works, facade.mass, DORMER_HALF
    z = pitched.half_width * DORMER_OUT
    reach = min(pitched.rows[-1].half_length + 1, pitched.half_length)
    low, count = pitched.height_at(z), max(int(reach * 2 / DORMER_BAY), 1)
    high = low + DORMER_HEIGHT
    peak = min(high + half, roof.peak[1])
    wall, cover, glass = works.walling(mass), works.roofing(mass), Coat(GLASS, is_window=True)
    for turn in (0, 180):
        for number in range(count):
            with (
                pitched.placed(turn),
                works.build.placed((reach * ((number * 2 + 1) / count - 1), 0, 0)),
            ):
                works.build.box(
                    wall, (0, low - 0.2, z * 0.6), (half * 2, DORMER_HEIGHT + 0.2, z * 0.8)
                )
                works.build.triangle(wall, (-half, high, z), (half, high, z), (0, peak, z))
                pane = (-0.35, low + 0.2), (0.35, low + 0.2), (0.35, high), (-0.35, high)
                works.lid(glass, [(x, y, z + LAYER) for x, y in pane])
                for x in (-half * 1.3, half * 1.3):
                    eaves = high - half * 0.25
                    works.build.sheet(
                        cover,
                        (x, eaves, z + 0.2),
                        (x, eaves, z / 5),
                        (0, peak + 0.05, 0),
                        (0, peak + 0.05, z + 0.2),
                    )


def bargeboards(facade: Facade, roof: Roof, crossing: float = 0.0) -> None:
    """Along the edges of each gable. They run on past its peak by `crossing` half widths."""
    if not (pitched := roof.pitched):
        return
    works, board = facade.works, facade.works.coat("door")
    wide = 0.16 + pitched.half_width * BOARD
    for turn in (0, 180):
        with pitched.placed(turn):
            for low, high in pitched.gables():
                for side in (-1, 1):
                    (x, y, z), (far_x, far_y, far_z) = (
                        low.end(side, wide / 3),
                        high.end(side, wide / 3),
                    )
                    beyond = 0.0 if high.up < 1 else crossing * pitched.half_width / low.half_width
                    end = far_x + LAYER, far_y + (far_y - y) * beyond, far_z + (far_z - z) * beyond
                    works.build.beam(board, (x + LAYER, y, z), end, 0.12 + side * 0.01, wide)


def crossed_boards(facade: Facade, roof: Roof) -> None:
    bargeboards(facade, roof, CROSSING)


def ridge_horns(facade: Facade, roof: Roof) -> None:
    """A neck that curves up from each end of the ridge: a dragon's head, or a fish's tail."""
    if not (pitched := roof.pitched):
        return
    works, size = facade.works, 0.3 + pitched.half_width * HORN
    x, y, _ = pitched.rows[-1].side(1)
    if pitched.mass.block.curve < 0:
        size, neck = size / 2, ((-0.5, 0.0), (0.0, 0.3), (-0.1, 0.8), (-0.4, 1.1))
    else:
        neck = ((-0.3, -0.1), (0.4, 0.3), (0.6, 0.95), (1.05, 1.05))
    points = [(x + out * size, y + up * size, 0.0) for out, up in neck]
    for turn in (0, 180):
        with pitched.placed(turn):
            for part, girth in enumerate((0.3, 0.22, 0.26)):
                works.build.beam(works.coat("door"), points[part], points[part + 1], girth * size)


def crenels(facade: Facade, _: Roof) -> None:
    """Square battlements. A short face has one, and a long one has them at its ends too."""
    works, top = facade.works, parapet_top(facade.mass)
    wall, y = works.walling(facade.mass), top + CRENEL_HEIGHT / 2
    for face in facade.faces:
        middles, half = face.bays(CRENEL_BAY, top)
        if len(middles) > 1:
            end = face.half_at(top) - half / 2
            middles = [-end, *(each + half for each in middles[:-1]), end]
        for u in middles:
            left, right = (
                face.at(u + each * half / 2, y, -PARAPET_THICKNESS / 2) for each in (-1, 1)
            )
            works.build.beam(wall, left, right, PARAPET_THICKNESS, CRENEL_HEIGHT)


def merlons(facade: Facade, _: Roof) -> None:
    """Pointed ones, limed, and taller at the corners."""
    works, top = facade.works, parapet_top(facade.mass)
    lime = works.coat("stone", shade=0.1)
    works.band(lime, facade.mass.wall_ring(top - 0.18, LAYER), facade.mass.wall_ring(top, LAYER))
    for face in facade.faces:
        middles, half = face.bays(min(MERLON_BAY, face.half / 1.6), top)
        height = min(MERLON_HEIGHT, half * 1.4)
        for u in middles:
            is_corner = u in (middles[0], middles[-1])
            tip = u + half * is_corner * (1 if u > 0 else -1), top + height * (1 + is_corner / 2)
            works.build.sheet(lime, face.at(u - half, top), face.at(u + half, top), face.at(*tip))


def pinnacles(facade: Facade, _: Roof) -> None:
    works, mass = facade.works, facade.mass
    girth, height = 0.2 + mass.radius * PINNACLE_GIRTH, 0.5 + mass.radius * PINNACLE_HEIGHT
    for x, y, z in mass.wall_ring(mass.top, -girth / 3):
        works.build.box(works.walling(mass), (x, y, z), (girth, height * 0.7, girth))
        spike = (girth * 0.9, height * 0.7), (0, height * 1.6)
        works.build.lathe(works.coat(mass.block.wall_paint), (x, y, z), spike, 4)


def bell_gable(facade: Facade, roof: Roof) -> None:
    """A wall that rises from the front, with open arches for bells: three below, and one above."""
    works, face, wall = facade.works, facade.faces[0], facade.works.walling(facade.mass)
    x, _, z = face.at(0, facade.mass.top, -BELL_PIER / 2)
    low, high = facade.mass.top, max(roof.peak[1], parapet_top(facade.mass))
    for bells in (3, 1) if face.half > BELL_BAY * 2 else (1,):
        span = bells * BELL_BAY + BELL_PIER
        works.build.box(wall, (x + LAYER, low, z), (BELL_PIER, high - low, span + BELL_PIER))
        for pier in range(bells + 1):
            works.build.box(
                wall,
                (x, high, z + (pier - bells / 2) * BELL_BAY),
                (BELL_PIER, BELL_HEIGHT, BELL_PIER),
            )
        for number in range(bells):
            bell(
                face,
                (number - (bells - 1) / 2) * BELL_BAY,
                0.24,
                high + BELL_HEIGHT * 0.6,
                -BELL_PIER / 2,
            )
        low, high = high + BELL_HEIGHT, high + BELL_HEIGHT + BELL_PIER * 1.4
        works.build.beam(
            wall,
            (x, low + BELL_PIER / 2, z - span / 2),
            (x, low + BELL_PIER / 2, z + span / 2),
            BELL_PIER,
        )
        low += BELL_PIER
    works.build.lathe(works.roofing(facade.mass), (x, low, z), ((0.7, 0), (0.5, 0.4), (0, 0.7)), 4)


def canopy(facade: Facade, _: Roof) -> None:
    """Cloth on four poles, over a roof terrace."""
    works, mass = facade.works, facade.mass
    ahead, aside = mass.half_length * CANOPY_HALF, mass.half_width * CANOPY_HALF
    x, z = mass.x + ahead * 0.5, mass.z + aside * 0.5 * works.side
    corners = [
        (x + ahead * east, mass.top + CANOPY_HEIGHT - east * 0.15, z + aside * south)
        for east, south in ((1, 1), (1, -1), (-1, -1), (-1, 1))
    ]
    works.build.sheet(Coat(works.design.sail_colour, Finish.CLOTH), *corners)
    for east, top, south in corners:
        works.build.box(
            works.coat("trim", detail=TRIM), (east, mass.top, south), (0.1, top - mass.top, 0.1)
        )
