"""What a wall shows of how it is built: timbers, dressed stone and buttresses. In metres."""

from itertools import pairwise

from seedscape.growth.assets.panels import MASS, TRIM, Finish
from seedscape.growth.props.houses.bases import BUTTRESS_DEPTH
from seedscape.growth.props.houses.facade import Facade
from seedscape.growth.props.houses.faces import LAYER, Face
from seedscape.growth.props.houses.pitched import PitchedRoof
from seedscape.growth.props.houses.works import SUNKEN

TIMBER, POST_BAY = 0.1, 1.8  # half a timber's width; the least wall between plain posts
STUD_BAY, SILL_LEVEL = 1.05, 0.3  # The second is a fraction of a storey.
WAINSCOT = 0.42  # of the lowest storey
QUOIN_HEIGHT, QUOIN_LENGTHS = 0.45, (0.55, 0.32)
CORNICE_HEIGHT, CORNICE_JUT = 0.22, 0.1
JOIST_BAY, JOIST_HALF, JOIST_REACH = 0.95, 0.07, 0.4
BUTTRESS_HALF, BUTTRESS_HEIGHT = 0.3, 0.72  # The last is of its wall.


def half_timber(facade: Facade) -> None:
    """Posts, rails, and braces in the corner bays that have no window."""
    timber = facade.works.coat("trim")
    for face in facade.faces:
        _frame(facade, face, facade.works.design.windows.spacing / 2, SILL_LEVEL)
        middles, half = face.bays(facade.works.design.windows.spacing / 2, face.mass.top)
        for storey, (low, high) in enumerate(pairwise(facade.floors)):
            for u, lean in ((middles[0], -half), (middles[-1], half)):
                if not facade.has_window(face, storey, u, TIMBER):
                    corners = (
                        (lean - TIMBER, low),
                        (lean + TIMBER, low),
                        (TIMBER - lean, high),
                        (-TIMBER - lean, high),
                    )
                    a, b, c, d = (face.at(u + along, y, LAYER) for along, y in corners)
                    face.build.quad(timber, a, b, c, d)


def posts(facade: Facade) -> None:
    for face in facade.faces:
        _frame(facade, face, POST_BAY, 0)


def _frame(facade: Facade, face: Face, bay: float, sill: float) -> None:
    timber, mass = facade.works.coat("trim"), face.mass
    middles, half = face.bays(bay, mass.top)
    reach = face.half_at(mass.top) + LAYER - TIMBER
    for u in (-reach, *(each + half for each in middles[:-1]), reach):
        face.patch(timber, u, TIMBER, mass.foot, mass.top)
    sills = [floor + mass.storey * sill for floor in facade.floors[:-1]] if sill else []
    for y in (*facade.floors, *sills):
        y = min(max(y, mass.foot + TIMBER), mass.top - TIMBER)
        face.patch(timber, 0, face.half_at(y), y - TIMBER, y + TIMBER)


def gable_timbers(facade: Facade, roof: PitchedRoof) -> None:
    """Studs and a collar, on each gable that stands on a wall."""
    works, mass, x = facade.works, facade.mass, roof.half_length + LAYER
    gables = roof.gables()
    if not gables or gables[0][0].up or mass.block.saddle:
        return
    timber, highest = works.coat("trim"), gables[-1][1].y - roof.thickness
    count = int(roof.half_width / STUD_BAY)
    collar = roof.height_at(roof.half_width * 0.6) - roof.thickness
    boards = [(0.0, roof.half_width * 0.6, collar - TIMBER, collar + TIMBER)]
    for z in (each * roof.half_width / (count + 0.6) for each in range(-count, count + 1)):
        boards.append((z, TIMBER, mass.top, min(roof.height_at(abs(z)) - roof.thickness, highest)))
    for turn in (0, 180):
        with roof.placed(turn):
            for z, half, low, high in boards:
                works.build.quad(
                    timber,
                    (x, low, z + half),
                    (x, low, z - half),
                    (x, high, z - half),
                    (x, high, z + half),
                )


def wainscot(facade: Facade) -> None:
    mass, boards = facade.mass, facade.works.coat("trim", Finish.BOARDS, 0.15)
    high = mass.foot + mass.storey * WAINSCOT
    facade.works.band(boards, mass.wall_ring(mass.foot, LAYER / 2), mass.wall_ring(high, LAYER / 2))


def quoins(facade: Facade) -> None:
    mass, stone = facade.mass, facade.works.coat("stone", shade=0.15, detail=TRIM)
    courses = max(int((mass.top - mass.foot) / QUOIN_HEIGHT), 1)
    height = (mass.top - mass.foot) / courses
    for number, face in enumerate(facade.faces):
        for side in (-1, 1):
            short, long = (min(each, face.half / 3) / 2 for each in sorted(QUOIN_LENGTHS))
            edge = face.half_at(mass.top) + LAYER
            face.patch(
                stone._replace(detail=MASS), side * (edge - short), short, mass.foot, mass.top
            )
            for course in range(number % 2, courses, 2):
                low = mass.foot + course * height
                face.patch(stone, side * (edge - long - short), long - short, low, low + height)


def cornice(facade: Facade) -> None:
    """At the top of each storey."""
    works, mass = facade.works, facade.mass
    stone = works.coat("stone", shade=0.15)
    for high in facade.floors[1:]:
        low = high - CORNICE_HEIGHT
        lower, upper = mass.wall_ring(low, CORNICE_JUT), mass.wall_ring(high, CORNICE_JUT)
        works.band(stone, lower, upper)
        works.band(stone._replace(detail=TRIM), upper, mass.wall_ring(high))
        works.band(works.coat("stone", shade=-0.5, detail=TRIM), mass.wall_ring(low), lower)


def beam_ends(facade: Facade) -> None:
    """The joists of its top floor, which run through the walls."""
    joist, y = facade.works.coat("trim", detail=TRIM), facade.mass.top - JOIST_HALF * 4
    for face in facade.faces[facade.mass.is_across :: 2]:
        for u in face.bays(JOIST_BAY, y)[0]:
            if not facade.works.is_hidden(face.mass, face.at(u, y, JOIST_REACH)):
                face.ledge(joist, u, JOIST_HALF, y, y + JOIST_HALF * 2, JOIST_REACH)


def buttresses(facade: Facade) -> None:
    """Between the windows of its sides."""
    mass, coat = facade.mass, facade.works.walling(facade.mass)
    high = mass.foot + (mass.top - mass.foot) * BUTTRESS_HEIGHT
    for face in facade.faces[1::2]:
        middles, half = face.bays(facade.bay, mass.foot)
        end = face.half - BUTTRESS_HALF
        for u in (-end, *(each + half for each in middles[:-1]), end):
            face.ledge(
                coat, u, BUTTRESS_HALF, mass.foot - SUNKEN, (mass.foot + high) / 2, BUTTRESS_DEPTH
            )
            face.ledge(coat, u, BUTTRESS_HALF, (mass.foot + high) / 2, high, BUTTRESS_DEPTH / 2)
