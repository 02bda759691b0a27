"""What a site's building is: one of the six forms in its own colours, or a design."""

from functools import cache
from typing import NamedTuple

import numpy as np
from msgspec.structs import replace

from seedscape.growth.assets.asset import StandsOn
from seedscape.growth.props.plans import GroundPlan, ground_plan
from seedscape.recipes.loading import load
from seedscape.recipes.site import Building, Site
from seedscape.recipes.structure import BuildingDesign

# Of the ground that each needs, in metres.
RADII = {"cottage": 4.2, "house": 4.6, "hall": 7.2, "tower": 3.4, "quay": 2.5, "ship": 8.0}
STANDS_ON: dict[str, StandsOn] = {"house": "ground", "quay": "shallows", "ship": "water"}

_preset = cache(load)


class Form(NamedTuple):
    name: str
    design: BuildingDesign
    radius: float

    @property
    def plan(self) -> GroundPlan:
        return ground_plan(self.design)

    @property
    def stands_on(self) -> StandsOn:
        return STANDS_ON[self.design.form]


def form_of(building: Building, site: Site) -> Form:
    design = site.designs[building.design] if building.design else _preset(building.form)
    assert isinstance(design, BuildingDesign)
    if building.design:
        plan = ground_plan(design)
        reach = 0.0 if design.form == "quay" or plan.is_round else plan.front
        return Form(building.design, design, float(np.sqrt(reach**2 + (plan.width / 2) ** 2)))
    design = replace(design, flag_colour=building.flag)
    if design.form == "house":
        design = replace(design, wall_colour=building.walls, roof_colour=building.roof)
    return Form(building.form, design, RADII[building.form])
