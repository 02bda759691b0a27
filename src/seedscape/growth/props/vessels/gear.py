"""What a ship carries along its sides and on deck: oars, shields, eyes, ports, floats and cargo."""

from math import sqrt

import numpy as np

from seedscape.basics.arrays import blend, midpoints, vectors
from seedscape.basics.chance import Stream
from seedscape.basics.curves import fractions_along
from seedscape.growth.assets.joinery import Coat
from seedscape.growth.assets.panels import MASS, TRIM, Finish
from seedscape.growth.assets.solids import Point
from seedscape.growth.props.fittings import IRON, OAK, Workshop
from seedscape.growth.props.vessels.ends import LIME, PITCH
from seedscape.growth.props.vessels.loft import Loft

SIDES = (1, -1)
WAIST = 0.62  # Oars, shields and ports lie within this of the middle, in half lengths.
# Sizes are in timbers.
OAR_REACH, OAR_SWEEP, OAR_GIRTH, BLADE_WIDTH, BLADE_SHARE = 2.1, 0.9, 0.08, 0.24, 0.3
SHIELD_RADIUS, BOSS_SHARE = 0.4, 0.3
EYE_AT, EYE_UP, EYE_SIZE = 0.84, 0.66, 0.6
PORT_UP, PORT_SIZE = 0.58, 0.24
PROUD = 0.07
FLOAT_LENGTH, FLOAT_RADIUS, BOOMS_AT, BOOM_GIRTH = 0.62, 0.26, (-0.32, 0.32), 0.18
PLATFORM_REACH, CROSSBEAMS = 0.5, 6  # in half lengths
CARGO_HEIGHT, BALE_COLOUR = 0.95, "#cdb384"


def fit_sides(shop: Workshop, loft: Loft) -> None:
    ship, timber = loft.ship, loft.timber
    sweep = Stream(loft.design.seed, "stroke").between(-OAR_SWEEP, OAR_SWEEP / 2) * timber
    for side in SIDES:
        for along in _in_waist(ship.oars):
            x, y, z = loft.point(along, 0.8)
            z = (z + loft.offset) * side
            _oar(shop, loft, (x, y, z), (x + sweep, 0, z + OAR_REACH * timber * side), 1)
        for index, along in enumerate(_in_waist(ship.shields)):
            colour = LIME if index % 2 else loft.design.roof_colour
            radius = min(SHIELD_RADIUS, WAIST * loft.length / ship.shields / 2 / timber)
            _roundel(shop, loft, along, 1, side, (colour, IRON), radius, radius)
        for along in _in_waist(ship.ports):
            _port(shop, loft, along, side)
        if ship.eyes:
            _roundel(shop, loft, EYE_AT, EYE_UP, side, (LIME, PITCH), EYE_SIZE, EYE_SIZE * 0.55)
    if ship.rudder == "side":
        x, y, z = loft.rail(-0.72)
        _oar(shop, loft, (x + timber * 0.7, y + timber * 0.7, z), (x - timber * 2, 0, z + 0.5), 2.2)


def _in_waist(count: int) -> list[float]:
    return list(((midpoints(count) * 2 - 1) * WAIST).tolist())


def _oar(shop: Workshop, loft: Loft, handle: Point, tip: Point, size: float) -> None:
    colour, size = loft.ship.deck_colour, size * loft.timber
    x, y, z = (far + (near - far) * BLADE_SHARE for near, far in zip(handle, tip, strict=True))
    shop.beam(Coat(colour), handle, tip, OAR_GIRTH * size)
    half = BLADE_WIDTH * size / 2
    edges = (tip[0] - half, 0, tip[2]), (tip[0] + half, 0, tip[2])
    shop.sheet(Coat(colour, detail=TRIM), *edges, (x + half, y, z), (x - half, y, z))


def _on_side(loft: Loft, along: float, up: float, side: int) -> tuple[Point, Point, Point]:
    """A point just off the planks, and unit vectors along them to the right and upward."""
    x, y, z = loft.point(along, up)

    def toward(other: Point, way: int) -> Point:
        ahead, above, aside = other[0] - x, other[1] - y, other[2] - z
        size = sqrt(ahead * ahead + above * above + aside * aside) * way
        return ahead / size, above / size, aside * side / size

    centre = x, y, (z + loft.offset + PROUD * loft.timber) * side
    return (
        centre,
        toward(loft.point(along + 0.01, up), side),
        toward(loft.point(along, up + 0.01), 1),
    )


def _roundel(
    shop: Workshop,
    loft: Loft,
    along: float,
    up: float,
    side: int,
    colours: tuple[str, str],
    half_width: float,
    half_height: float,
) -> None:
    """A shield with its boss, or an eye with its pupil."""
    (x, y, z), right, upward = _on_side(loft, along, up, side)
    middle = half_width * BOSS_SHARE * (1 if half_width == half_height else 1.4)
    layers = (half_width, half_height, 8), (middle, middle, 6)
    for layer, (colour, (wide, tall, sides)) in enumerate(zip(colours, layers, strict=True)):
        across = [each * wide * loft.timber for each in right]
        above = [each * tall * loft.timber for each in upward]
        coat = Coat(colour, shade=0.35, detail=TRIM if layer and up == 1 else MASS)
        shop.disc(coat, (x, y, z + side * 0.02 * (layer + 1)), across, above, sides)
        if up == 1 and not layer:  # Its upper half shows above the rail, from behind as well.
            back = Coat(loft.design.trim_colour, detail=TRIM)
            shop.disc(back, (x, y, z), [-each for each in across], above, sides)


def _port(shop: Workshop, loft: Loft, along: float, side: int) -> None:
    centre, right, upward = np.array(_on_side(loft, along, PORT_UP, side))
    corners = centre + np.array(
        [-right - upward, right - upward, right + upward, upward - right]
    ) * (PORT_SIZE * loft.timber)
    shop.quad(Coat(PITCH), *corners.tolist())


def join_hulls(shop: Workshop, loft: Loft) -> None:
    """A double canoe's platform, or an outrigger's booms and floats."""
    hulls, timber, design = loft.ship.hulls, loft.timber, loft.design
    if hulls == "double":
        x, y, z = loft.rail(PLATFORM_REACH)
        for at in ((fractions_along(CROSSBEAMS) * 2 - 1) * x).tolist():
            shop.beam(Coat(design.trim_colour), (at, y, -z - 0.2), (at, y, z + 0.2), 0.25 * timber)
        deck = Coat(loft.ship.deck_colour, Finish.PLANKS)
        shop.box(deck, (0, y, 0), (x * 2, 0.2 * timber, loft.offset * 2 - loft.beam * 0.6))
    along = fractions_along(7) * 2 - 1
    for side in {"outrigger": SIDES[:1], "two-outriggers": SIDES}.get(hulls, ()):
        radius = FLOAT_RADIUS * timber
        z, ends = (design.width / 2 - radius) * side, along * along * along * along
        spine = vectors(along * FLOAT_LENGTH * loft.length / 2, blend(1, 2, ends) * radius, z)
        shop.tube(Coat(design.trim_colour), spine, radius * (1 - ends), sides=4)
        for at in BOOMS_AT:
            x, y, _ = loft.rail(at)
            boom = (x, y, -side * loft.beam / 2), (x, y + radius, z * 0.75), (x, radius, z)
            shop.spar(loft.ship.deck_colour, boom, BOOM_GIRTH * timber)


def stow_cargo(shop: Workshop, loft: Loft) -> None:
    """In two rows ahead of the middle, where the seed has them."""
    count, size = loft.ship.cargo, CARGO_HEIGHT * loft.timber
    for index, (kind, shift) in enumerate(
        Stream(loft.design.seed, "cargo").uniform(count, 2).tolist()
    ):
        along = (0.3 * loft.length / 2 - (index // 2 + shift / 3) * size * 1.3) / (loft.length / 2)
        x, _, z = loft.rail(along, SIDES[index % 2] * 0.42)
        foot = x, loft.deck_height(along), z
        if kind < 0.5:
            shop.barrel(OAK, foot, size)
        else:
            shop.box(
                Coat(BALE_COLOUR, detail=TRIM), foot, (size, size * 0.8, size * 0.8), shift * 40
            )
