"""What is built above the deck: castles that carry the hull's sides up, and a cabin."""

from seedscape.growth.assets.joinery import Coat
from seedscape.growth.assets.panels import Finish
from seedscape.growth.assets.solids import Point
from seedscape.growth.props.fittings import Workshop
from seedscape.growth.props.vessels.loft import Loft
from seedscape.recipes.ship import End

Wall = tuple[Point, Point, Point, Point]  # anticlockwise from its lower left

GLASS = Coat("#33404f", is_window=True)
TIER_HEIGHT = 1.05  # in timbers
BAYS = 4  # along each side of a tier
TUMBLEHOME, OVERHANG = 0.09, 0.22  # for each tier: a fraction of the beam; timbers
SET_BACK = 0.14  # from a pointed end, in half lengths
# Up a tier's side: its deck, and the painted band under its rail.
DECK_LEVEL, BAND_LEVEL, RAIL_LEVEL = 0.7, 0.6, 0.88
PROUD = 0.03  # how far a window or a fence's post stands out from its wall, in metres
FENCE_POSTS = 3  # to a bay
CABIN_WIDTH, CABIN_WALL, CABIN_PITCH, EAVES = 0.62, 0.75, 0.85, 0.3  # of beam; timbers


def castle_height(loft: Loft, along: float) -> float:
    """How far the castles rise above the rail here."""
    ends = (loft.ship.bow, 1), (loft.ship.stern, -1)
    tiers = sum(
        along * way >= _inner_end(end, tier)
        for end, way in ends
        if end.castle
        for tier in range(end.tiers)
    )
    return tiers * TIER_HEIGHT * loft.timber


def build_castles(shop: Workshop, loft: Loft) -> None:
    for end, way in ((loft.ship.bow, 1.0), (loft.ship.stern, -1.0)):
        with shop.placed(turn=90 - 90 * way):
            for tier in range(end.tiers if end.castle else 0):
                _tier(shop, loft, end, way, tier)


def _outer_end(end: End) -> float:
    return 1 if end.transom else 1 - SET_BACK


def _inner_end(end: End, tier: int) -> float:
    return _outer_end(end) - 2 * end.castle * (1 - tier / (end.tiers + 0.3))


def _tier(shop: Workshop, loft: Loft, end: End, way: float, tier: int) -> None:
    """Built as if at the bow."""
    inner, outer, timber = _inner_end(end, tier), _outer_end(end), loft.timber
    rails = [loft.point((inner + (outer - inner) * bay / BAYS) * way) for bay in range(BAYS + 1)]

    def ring(level: float) -> list[Point]:
        """Anticlockwise from above: out along the +Z side, and back along the other."""
        narrowed, rise = 1 - TUMBLEHOME * level, TIER_HEIGHT * timber * level
        side = [
            (x * way + OVERHANG * timber * level * bay / BAYS, y + rise, z * narrowed)
            for bay, (x, y, z) in enumerate(rails)
        ]
        return side + [(x, y, -z) for x, y, z in side[::-1]]

    foot, top, deck = ring(tier), ring(tier + 1), ring(tier + DECK_LEVEL)
    inside = Coat(loft.design.wall_colour, shade=-0.4)
    for index in range(len(foot) - 1):
        wall = foot[index], foot[index + 1], top[index + 1], top[index]
        (_fence if end.latticed else _wall)(shop, loft, wall, way < 0, index == BAYS)
        shop.quad(inside, deck[index + 1], deck[index], top[index], top[index + 1])
    planks = Coat(loft.ship.deck_colour, Finish.PLANKS)
    for bay in range(BAYS):
        shop.quad(planks, deck[bay], deck[bay + 1], deck[-bay - 2], deck[-bay - 1])

    x, y, z = foot[0]
    y -= (TIER_HEIGHT * timber * (1 - DECK_LEVEL)) if tier else y * (1 - loft.deck_up)
    bulkhead = (x, y, -z), (x, y, z), deck[0], deck[-1]
    shop.quad(Coat(loft.design.wall_colour, Finish.BOARDS), *bulkhead)
    _patch(shop, Coat(loft.design.trim_colour, shade=-0.7), bulkhead, 0.4, 0.6, 0, 0.85)


def _wall(shop: Workshop, loft: Loft, wall: Wall, has_windows: bool, is_end: bool) -> None:
    design = loft.design
    _patch(shop, Coat(design.wall_colour, Finish.PLANKS, 0.1), wall, 0, 1, 0, BAND_LEVEL, 0)
    _patch(shop, Coat(design.roof_colour), wall, 0, 1, BAND_LEVEL, RAIL_LEVEL, 0)
    _patch(shop, Coat(design.trim_colour, shade=0.2), wall, 0, 1, RAIL_LEVEL, 1, 0)
    panes = 3 if is_end else 1
    for pane in range(panes * has_windows):
        _patch(shop, GLASS, wall, (pane + 0.3) / panes, (pane + 0.7) / panes, 0.15, 0.5)


def _fence(shop: Workshop, loft: Loft, wall: Wall, has_windows: bool, is_end: bool) -> None:
    """Pale posts and rails, before a dark ground."""
    timber = Coat(loft.design.wall_colour, shade=0.3)
    shop.quad(Coat(loft.design.trim_colour, shade=-0.3), *wall)
    for post in range(FENCE_POSTS):
        _patch(shop, timber, wall, post / FENCE_POSTS, (post + 0.45) / FENCE_POSTS, 0, 1)
    for low, high in ((0.35, 0.5), (0.82, 1)):
        _patch(shop, timber, wall, 0, 1, low, high)


def _patch(
    shop: Workshop,
    coat: Coat,
    wall: Wall,
    left: float,
    right: float,
    low: float,
    high: float,
    proud: float = PROUD,
) -> None:
    """Part of a quad, by fractions of its width and height."""
    (ax, ay, az), (bx, by, bz), (cx, cy, cz), (dx, dy, dz) = wall
    out = proud / (abs(bx - ax) + abs(bz - az) + 1e-9)
    out_x, out_z, corners = (az - bz) * out, (bx - ax) * out, []
    for across, up in ((left, low), (right, low), (right, high), (left, high)):
        a, b, c, d = (1 - across) * (1 - up), across * (1 - up), across * up, (1 - across) * up
        x, z = a * ax + b * bx + c * cx + d * dx, a * az + b * bz + c * cz + d * dz
        corners.append((x + out_x, a * ay + b * by + c * cy + d * dy, z + out_z))
    shop.quad(coat, corners[0], corners[1], corners[2], corners[3])


def build_cabin(shop: Workshop, loft: Loft) -> None:
    """A gabled shelter with its ridge fore and aft. An awning has only posts under it."""
    design, cabin, timber = loft.design, loft.ship.cabin, loft.timber
    if cabin.roof == "none":
        return
    _, rail, half = loft.rail(cabin.at * 2)
    floor, reach = loft.deck_height(cabin.at * 2), cabin.length * loft.length / 2
    half *= CABIN_WIDTH
    eaves = rail + CABIN_WALL * timber
    ridge, jut = eaves + CABIN_PITCH * min(half, 1.6 * timber), EAVES * timber
    low = eaves - jut * (ridge - eaves) / half + PROUD
    roof = {
        "planks": Coat(design.roof_colour, Finish.BOARDS),
        "thatch": Coat(design.roof_colour, Finish.THATCH),
        "awning": Coat(design.sail_colour, Finish.CLOTH),
    }[cabin.roof]
    wall, post = Coat(design.wall_colour, Finish.BOARDS, -0.2), Coat(design.trim_colour)
    for turn in (0, 180):
        with shop.placed((cabin.at * loft.length, 0, 0), turn):
            far, out = reach + jut, half + jut
            shop.sheet(roof, (-far, low, out), (far, low, out), (far, ridge, 0), (-far, ridge, 0))
            if cabin.roof == "awning":
                for x in (-reach, reach):
                    shop.box(post, (x, floor, half), (jut / 2, eaves - floor, jut / 2))
                continue
            feet = (-reach, floor, half), (reach, floor, half), (reach, floor, -half)
            aft, corner, beyond = ((x, eaves, z) for x, _, z in feet)
            gable = feet[1], feet[2], beyond, corner
            shop.quad(wall, feet[0], feet[1], corner, aft, (0, 0, -0.5, -0.5))
            shop.quad(wall, *gable)
            shop.triangle(wall, corner, beyond, (reach, ridge, 0))
            _patch(shop, post._replace(shade=-0.8), gable, 0.32, 0.68, 0, 1)
