"""A half-timbered house with a gable roof, of any plan and number of storeys.

Lengths are metres. The ridge runs along X, the door faces +X, and the ground is at Y = 0.
"""

from collections.abc import Iterator, Mapping

from seedscape.growth.assets.solids import Solid, beam, both_sides

STOREY_HEIGHT = 2.7
PLINTH_HEIGHT, PLINTH_JUT = 0.4, 0.1  # above the ground; beyond the walls
ROOF_PITCH = 0.45  # from the eaves to the ridge, as a fraction of the house's width
ROOF_THICKNESS, ROOF_LIFT = 0.26, 0.14  # the lift is of its middle, over the gable's peak
# How far the roof reaches past the gables and the side walls, and hangs below the top of those.
GABLE_OVERHANG, EAVES_OVERHANG, EAVES_DROP = 0.45, 0.55, 0.36
RIDGE_GIRTH, RIDGE_OVERHANG, RIDGE_LIFT = 0.3, 0.5, 0.22
POST_GIRTH = 0.24  # at the corners
# A band of timber runs round each storey, this far above its floor.
BAND_LEVEL, BAND_HEIGHT, BAND_JUT = 2.65, 0.18, 0.05
CHIMNEY_GIRTH, CHIMNEY_HEIGHT = 0.7, 2.2
# As fractions: of the way to the back wall, of the roof's rise, and of the house's width.
CHIMNEY_BACK, CHIMNEY_UP, CHIMNEY_ASIDE = 0.6, 0.9, 0.2
DOOR_WIDTH, DOOR_HEIGHT, DOOR_SILL, DOOR_JUT = 1.15, 2.1, 0.3, 0.14
WINDOW_WIDTH, WINDOW_HEIGHT, WINDOW_JUT = 0.8, 1.05, 0.07
WINDOW_LEVEL = 1.4  # of its middle, above the floor
WINDOW_BAY = 2.6  # the least length of side wall for each window
END_WINDOW_ASIDE = 0.29  # of the house's width
ATTIC_WINDOW_SIZE, ATTIC_WINDOW_JUT, ATTIC_WINDOW_UP = 0.65, 0.06, 0.36  # up: of the roof's rise


def gabled_house(
    length: float, width: float, storeys: int, colours: Mapping[str, str]
) -> Iterator[Solid]:
    front, eaves = length / 2, PLINTH_HEIGHT + storeys * STOREY_HEIGHT
    plinth = _through(colours["stone"], front + PLINTH_JUT, 0, width + 2 * PLINTH_JUT)
    yield plinth._replace(tall=2 * PLINTH_HEIGHT, role="masonry")
    yield _through(colours["walls"], front, eaves / 2, width, eaves)
    for x in (-front, front):
        foot, top = (x, PLINTH_HEIGHT, width / 2), (x, eaves, width / 2)
        yield from both_sides(beam(colours["timber"], foot, top, POST_GIRTH))
    yield from _roof(length, width, eaves, colours)

    y = DOOR_SILL + DOOR_HEIGHT / 2
    door = (front, y, 0), (front + DOOR_JUT, y, 0), DOOR_WIDTH, DOOR_HEIGHT
    yield beam(colours["timber"], *door, role="door")
    for storey in range(storeys):
        floor = PLINTH_HEIGHT + storey * STOREY_HEIGHT
        band_width = width + 2 * BAND_JUT
        yield _through(
            colours["timber"], front + BAND_JUT, floor + BAND_LEVEL, band_width, BAND_HEIGHT
        )
        yield from _windows(length, width, floor + WINDOW_LEVEL, colours["glass"])


def _roof(length: float, width: float, eaves: float, colours: Mapping[str, str]) -> Iterator[Solid]:
    """With its gables, chimney and attic window."""
    front, rise = length / 2, width * ROOF_PITCH
    peak = eaves + rise
    yield _through(colours["walls"], front, eaves + rise / 2, width, rise)._replace(shape="gable")
    top, edge = (0, peak + ROOF_LIFT, 0), (0, eaves - EAVES_DROP, width / 2 + EAVES_OVERHANG)
    slope = beam(colours["roof"], top, edge, length + 2 * GABLE_OVERHANG, ROOF_THICKNESS)
    yield from both_sides(slope)
    yield _through(colours["timber"], front + RIDGE_OVERHANG, peak + RIDGE_LIFT, RIDGE_GIRTH)

    x, y, z = -front * CHIMNEY_BACK, eaves + rise * CHIMNEY_UP, width * CHIMNEY_ASIDE
    yield beam(
        colours["stone"], (x, y, z), (x + CHIMNEY_GIRTH, y, z), CHIMNEY_GIRTH, CHIMNEY_HEIGHT
    )
    attic = eaves + rise * ATTIC_WINDOW_UP
    yield _through(colours["glass"], front + ATTIC_WINDOW_JUT, attic, ATTIC_WINDOW_SIZE)


def _windows(length: float, width: float, y: float, glass: str) -> Iterator[Solid]:
    """Each is one block through the whole house, and so shows on two walls."""
    reach, z = length / 2 + WINDOW_JUT, width * END_WINDOW_ASIDE
    yield from both_sides(beam(glass, (-reach, y, z), (reach, y, z), WINDOW_WIDTH, WINDOW_HEIGHT))
    bays = int(length / WINDOW_BAY)
    for bay in range(bays):
        x = (bay + 0.5) * length / bays - length / 2
        start, end = (x - WINDOW_WIDTH / 2, y, 0), (x + WINDOW_WIDTH / 2, y, 0)
        yield beam(glass, start, end, width + 2 * WINDOW_JUT, WINDOW_HEIGHT)


def _through(colour: str, reach: float, y: float, wide: float, tall: float = 0) -> Solid:
    """A box along the house's middle, from X = -reach to reach."""
    return beam(colour, (-reach, y, 0), (reach, y, 0), wide, tall)
