"""What crowns the peak of a roof. Lengths are metres, for a finial of size 1."""

from itertools import pairwise

from seedscape.growth.assets.joinery import Coat
from seedscape.growth.assets.solids import Point
from seedscape.growth.props.houses.facade import Facade
from seedscape.growth.props.houses.roofs import Roof
from seedscape.growth.props.houses.works import BRASS

LEAST_SIZE, SIZE_PER_METRE = 0.5, 0.045  # It grows with the height that it stands at.
SPIKE = ((0.2, -0.2), (0.07, 0.25), (0.2, 0.5), (0.06, 0.75), (0.13, 0.95), (0.04, 1.15), (0, 1.9))
CRESCENT = ((-0.3, 1.75), (-0.38, 1.4), (-0.18, 1.12), (0.18, 1.12), (0.38, 1.4), (0.3, 1.75))
GIRTH, POLE_HEIGHT, FLAG_LENGTH, FLAG_HEIGHT = 0.13, 3.4, 2.2, 1.3
FLAG_FOLDS = ((0.0, 0.0), (0.35, -0.12), (0.7, -0.06), (1.0, -0.24))  # along it, and aft


def finial(facade: Facade, roof: Roof) -> None:
    foot, size = _stand(roof)
    profile = [(radius * size, height * size) for radius, height in SPIKE]
    facade.works.build.lathe(Coat(BRASS, shade=-0.2), foot, profile, 5)


def cross(facade: Facade, roof: Roof) -> None:
    (x, y, z), size = _stand(roof)
    coat, bar = facade.works.coat("stone", shade=0.2), y + size * 0.95
    facade.works.build.beam(coat, (x, y - size / 4, z), (x, y + size * 1.4, z), GIRTH * size)
    facade.works.build.beam(coat, (x, bar, z - size * 0.4), (x, bar, z + size * 0.4), GIRTH * size)


def crescent(facade: Facade, roof: Roof) -> None:
    (x, y, z), size = _stand(roof)
    brass, build = Coat(BRASS), facade.works.build
    build.beam(brass, (x, y - size / 4, z), (x, y + size * 1.1, z), GIRTH * size)
    for ends in pairwise((x, y + up * size, z + aside * size) for aside, up in CRESCENT):
        build.beam(brass, *ends, GIRTH * size)


def flag(facade: Facade, roof: Roof) -> None:
    (x, y, z), size = _stand(roof)
    works, top = facade.works, y + POLE_HEIGHT * size
    works.build.beam(works.coat("trim"), (x, y - size / 4, z), (x, top, z), GIRTH)
    length, drop = FLAG_LENGTH * size, FLAG_HEIGHT * size
    folds = [
        (x + aft * length, top - along * drop / 5, z + along * length) for along, aft in FLAG_FOLDS
    ]
    for near, far in pairwise(folds):
        hems = [(east, high - drop, south) for east, high, south in (near, far)]
        works.build.sheet(Coat(works.design.flag_colour), hems[0], hems[1], far, near)


def _stand(roof: Roof) -> tuple[Point, float]:
    """Its foot, which on a ridge from front to back is at the front end, and its size."""
    x, y, z = roof.peak
    if roof.pitched and not roof.pitched.mass.is_across:
        ahead, y, _ = roof.pitched.rows[-1].side(1)
        x += max(ahead - GIRTH, 0)
    return (x, y, z), LEAST_SIZE + y * SIZE_PER_METRE
