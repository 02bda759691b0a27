"""The six forms that a site's buildings may have without naming a design."""

from functools import cache
from typing import NamedTuple

from seedscape.growth.assets.asset import StandsOn
from seedscape.growth.props.plans import GroundPlan, ground_plan
from seedscape.recipes.loading import load
from seedscape.recipes.site import BuildingForm
from seedscape.recipes.structure import BuildingDesign

# Of the ground that each needs, in metres.
RADII = {"cottage": 4.2, "house": 4.6, "hall": 7.2, "tower": 3.4, "quay": 2.5, "ship": 8.0}
STANDS_ON: dict[str, StandsOn] = {"house": "ground", "quay": "shallows", "ship": "water"}


class Form(NamedTuple):
    design: BuildingDesign  # the preset of its name
    radius: float
    plan: GroundPlan
    stands_on: StandsOn


@cache
def form_named(name: BuildingForm) -> Form:
    design = load(name)
    assert isinstance(design, BuildingDesign)
    return Form(design, RADII[name], ground_plan(design), STANDS_ON[design.form])
