"""The ground that a building covers."""

from seedscape.recipes.fields import Record
from seedscape.recipes.structure import BuildingDesign

QUAY_LANDING = 4.0  # metres of a quay that lie behind its origin, on the shore


class GroundPlan(Record, frozen=True):
    """Of all that is at walking height, from above, in metres. The front is toward +X."""

    back: float
    front: float
    width: float
    is_round: bool = False


def ground_plan(design: BuildingDesign) -> GroundPlan:
    """It is the same for every seed."""
    if design.form == "quay":
        return GroundPlan(-QUAY_LANDING, design.length - QUAY_LANDING, design.width)
    if design.form == "house" and design.is_round:
        return GroundPlan(-design.width / 2, design.width / 2, design.width, is_round=True)
    return GroundPlan(-design.length / 2, design.length / 2, design.width)
