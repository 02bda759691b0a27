"""A quay: a stone landing, and a planked jetty on piles. The water is at Y = 0."""

from itertools import pairwise

from seedscape.basics.chance import Stream
from seedscape.basics.curves import fractions_along
from seedscape.growth.assets.asset import Asset
from seedscape.growth.assets.joinery import Coat
from seedscape.growth.assets.panels import TRIM, Finish
from seedscape.growth.assets.solids import beam, both_sides, rod
from seedscape.growth.props.fittings import OAK, Workshop
from seedscape.growth.props.plans import GroundPlan, ground_plan
from seedscape.recipes.structure import BuildingDesign

STONE, PLANK, CRATE = "#9b978f", "#b08a5c", "#c39662"
# Lengths are metres.
DECK_HEIGHT = 1.3
LANDING_LENGTH, LANDING_FOOT = 7.0, -1.9
FACING = 0.02  # The coursed face stands this far off the masonry that a site carries down.
KERB_WIDTH, KERB_HEIGHT = 0.35, 0.16
JETTY_WIDTH = 0.655  # of the landing's
BAY_LENGTH, DECK_THICKNESS, BAY_SHADE = 3.0, 0.24, 0.14
# A pair of piles stands this far short of each bay's end. A site carries them down to the bed.
PILE_SETBACK, PILE_GIRTH, PILE_FOOT, PILE_HEAD = 0.2, 0.36, -1.0, 0.6  # the head is above the deck
BRACE_GIRTH, BRACE_FOOT = 0.14, 0.15
CARGO_SPACING, CARGO_SIZE = 6.0, 0.9
POLE_HEIGHT, POLE_GIRTH, FLAG_LENGTH, FLAG_HOIST = 5.0, 0.14, 1.8, 1.1


def grow_quay(design: BuildingDesign) -> Asset:
    shop, plan = Workshop(), ground_plan(design)
    shore = min(plan.back + LANDING_LENGTH, plan.front)
    half = design.width * JETTY_WIDTH / 2
    _landing(shop, plan, shore)
    _jetty(shop, design.trim_colour, shore, plan.front, half)
    _cargo(shop, plan, max(half - CARGO_SIZE * 0.8, 0), Stream(design.seed, "cargo"))
    foot, top = ((plan.front - 1, DECK_HEIGHT + up, 0) for up in (0, POLE_HEIGHT))
    shop.spar(design.trim_colour, (foot, top), POLE_GIRTH)
    shop.flag(design.flag_colour, top, FLAG_LENGTH, FLAG_HOIST)
    return shop.finished("quay", "buildings", stands_on="shallows")


def _landing(shop: Workshop, plan: GroundPlan, shore: float) -> None:
    tall, middle, length = DECK_HEIGHT - LANDING_FOOT, (plan.back + shore) / 2, shore - plan.back
    ends = ((x, LANDING_FOOT + tall / 2, 0) for x in (plan.back, shore))
    shop.solids.append(beam(STONE, next(ends), next(ends), plan.width, tall, "masonry"))
    size = length + 2 * FACING, tall + FACING, plan.width + 2 * FACING
    paving = Coat(STONE, Finish.PAVING, 0.15)
    shop.box(Coat(STONE, Finish.STONE, -0.1), (middle, LANDING_FOOT, 0), size, top=paving)
    for side in (-1, 1):
        foot = middle, DECK_HEIGHT, side * (plan.width - KERB_WIDTH) / 2
        shop.box(Coat(STONE, shade=0.3, detail=TRIM), foot, (length, KERB_HEIGHT, KERB_WIDTH))


def _jetty(shop: Workshop, timber: str, shore: float, front: float, half: float) -> None:
    if front == shore:
        return
    bays = max(round((front - shore) / BAY_LENGTH), 1)
    edges = (shore + (front - shore) * fractions_along(bays + 1)).tolist()
    y, under, brace = DECK_HEIGHT, DECK_HEIGHT - DECK_THICKNESS, Coat(timber, detail=TRIM)
    shop.beam(Coat(timber), (shore, under, 0), (front, under, 0), half * 2, DECK_THICKNESS * 1.8)
    for bay, (near, far) in enumerate(pairwise(edges)):
        planks = Coat(PLANK, Finish.PLANKS, -BAY_SHADE * (bay % 2))
        shop.quad(planks, (far, y, half), (far, y, -half), (near, y, -half), (near, y, half))
        x = far - PILE_SETBACK
        foot, head = (x, PILE_FOOT, half), (x, y + PILE_HEAD, half)
        shop.solids += both_sides(rod(timber, foot, head, PILE_GIRTH, role="pile"))
        high, low = (near, x) if bay % 2 else (x, near)
        for z in (-half, half):
            shop.beam(brace, (high, under, z), (low, BRACE_FOOT, z), BRACE_GIRTH)


def _cargo(shop: Workshop, plan: GroundPlan, aside: float, chance: Stream) -> None:
    """Pairs of barrels, and crates, on either side in turn so that the middle stays clear."""
    count = int((plan.front - plan.back) / CARGO_SPACING)
    for index, (kind, shift) in enumerate(chance.uniform(count, 2).tolist()):
        x = plan.back + (index + 0.2 + shift / 2) * CARGO_SPACING
        z = aside if index % 2 else -aside
        if kind < 0.5:
            for step in (0, CARGO_SIZE):
                shop.barrel(OAK, (x + step, DECK_HEIGHT, z), CARGO_SIZE)
        else:
            crate = Coat(CRATE, Finish.PLANKS, detail=TRIM)
            shop.box(crate, (x, DECK_HEIGHT, z), (CARGO_SIZE,) * 3, shift * 30)
