"""What a house stands on: the ground, a stone platform or a deck on stilts. Lengths are metres."""

import math

from seedscape.growth.assets.panels import Finish
from seedscape.growth.props.houses.faces import faces_of
from seedscape.growth.props.houses.masses import Mass
from seedscape.growth.props.houses.works import SUNKEN, Works
from seedscape.growth.props.plans import GroundPlan
from seedscape.recipes.blocks import Block

WALL_MARGIN = 0.16  # within the plan, for what lies on a wall
# The room that features need on the ground: at the front, and at the sides.
BENCH_DEPTH, STAIR_WIDTH, BUTTRESS_DEPTH = 0.55, 0.85, 0.7
RISER, TREAD, STEPS_WIDTH, MOST_RUN = 0.24, 0.26, 1.9, 0.3  # The last is a fraction of the plan.
DECK_THICKNESS, STILT_GIRTH, STILT_BAY, BATTER = 0.22, 0.24, 2.2, 0.12
ROUND_FIT = 0.96  # A polygon's corners reach farther than its sides.


def build_base(works: Works, plan: GroundPlan) -> GroundPlan:
    """Gives the part of the plan that is left for the blocks."""
    design = works.design
    features = {each for block in design.blocks for each in (*block.features, *block.extras)}
    ahead = BENCH_DEPTH * ("benches" in features)
    aside = max(STAIR_WIDTH * ("stairs" in features), BUTTRESS_DEPTH * ("buttresses" in features))
    margin = WALL_MARGIN
    if design.platform:
        ahead += _platform(works, plan)
        margin += BATTER * design.platform
    if plan.is_round:
        radius = max(plan.front - margin - max(ahead, aside), plan.front / 3)
        return GroundPlan(-radius, radius, radius * 2, is_round=True)
    back, width = plan.back + margin, plan.width - 2 * (margin + aside)
    front = max(plan.front - margin - ahead, back + plan.front / 2)
    return GroundPlan(back, front, max(width, plan.width / 3))


def _platform(works: Works, plan: GroundPlan) -> float:
    """Gives the run of its steps, which are at the front."""
    height, is_deck = works.design.platform, works.design.stilts
    risers = math.ceil(height / RISER)
    run = min((risers - 1) * TREAD, plan.front * 2 * MOST_RUN)
    x, half_length, half_width = -run / 2, plan.front - run / 2, plan.width / 2
    if plan.is_round:
        x, half_length, half_width = 0, *[(plan.front - run) * ROUND_FIT] * 2
    taper = 0 if is_deck else min(BATTER * height / min(half_length, half_width), 0.3)
    block = Block(shape="round" if plan.is_round else "box", taper=taper)
    mass = Mass(block, x, 0, half_length, half_width, -SUNKEN, height, 0, False, frozenset(), True)
    if is_deck:
        side, top = works.coat("trim"), works.coat("door", Finish.PLANKS)
        _stilts(works, mass)
    else:
        side, top = works.coat("stone", Finish.STONE), works.coat("stone", Finish.PAVING, 0.1)
    low = height - DECK_THICKNESS if is_deck else -SUNKEN
    works.band(side, mass.wall_ring(low), mass.wall_ring(height), (-0.2, -0.2, 0, 0))
    works.lid(top, mass.wall_ring(height))
    edge, wide = x + half_length - mass.inset_at(height), min(STEPS_WIDTH, half_width)
    for step in range(1, risers):
        level = height * step / risers
        reach = (x + half_length + run - edge) * (1 - (step - 1) / (risers - 1))
        foot = level - DECK_THICKNESS / 2 if is_deck else -SUNKEN
        works.build.box(side, (edge + reach / 2, foot, 0), (reach, level - foot, wide), top=top)
    return run


def _stilts(works: Works, deck: Mass) -> None:
    under = deck.top - DECK_THICKNESS
    works.lid(works.coat("trim", shade=-0.6), deck.ring(under)[::-1])
    for face in faces_of(works.build, deck):
        middles, half = face.bays(STILT_BAY, 0)
        for u in middles:
            foot = face.at(u - half + STILT_GIRTH, -SUNKEN, -STILT_GIRTH)
            works.build.box(works.coat("trim"), foot, (STILT_GIRTH, under + SUNKEN, STILT_GIRTH))
