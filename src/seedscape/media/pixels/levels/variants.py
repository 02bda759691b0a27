"""Houses of one design, made to differ in width and in the colours of their walls and roofs."""

from msgspec import structs

from seedscape.basics.chance import derive
from seedscape.basics.colour import mixed, to_oklch
from seedscape.recipes.structure import BuildingDesign

# Variants take each of these in turn: a colour to lean toward, and how far.
SAME = "#ffffff", 0.0
WALLS = (SAME, ("#f0c060", 0.3), SAME, ("#e89078", 0.3), SAME)
SLATES = (SAME, ("#7a4838", 0.9), ("#c05038", 0.9), ("#3c5cb0", 0.7))
PALE, OTHER_ROOFS = 0.8, (SAME, ("#703830", 0.25))  # Only walls that are so light are washed.
THATCHES = (SAME, ("#8a5838", 0.35), ("#b08850", 0.5))
LIME, GREY = ("#f3ead4", 0.85), 0.03  # The second is a chroma.
WIDTHS, WIDE = (1.0, 1.22, 1.1), 7.2  # What is so many metres wide is left so.


def variant_of(design: BuildingDesign, turn: int) -> BuildingDesign:
    roofings = {each.roofing for each in design.blocks}
    roofs = SLATES if "slates" in roofings else THATCHES if "thatch" in roofings else OTHER_ROOFS
    walls = WALLS if to_oklch(design.wall_colour)[0] > PALE else (SAME,)
    return structs.replace(
        design,
        seed=derive(design.seed, "variant", turn),
        width=design.width * (1 if design.width >= WIDE else WIDTHS[turn % len(WIDTHS)]),
        wall_colour=mixed(design.wall_colour, *walls[turn % len(walls)]),
        roof_colour=mixed(design.roof_colour, *roofs[turn % len(roofs)]),
        windows=structs.replace(design.windows, blank=0),
    )


def limewashed(design: BuildingDesign) -> BuildingDesign:
    """A town's landmark, which must stand out from its grey streets."""

    def paler(colour: str) -> str:
        return mixed(colour, *LIME) if to_oklch(colour)[1] < GREY else colour

    is_slated = any(each.roofing == "slates" for each in design.blocks)
    return structs.replace(
        design,
        wall_colour=paler(design.wall_colour),
        stone_colour=paler(design.stone_colour),
        roof_colour=mixed(design.roof_colour, *SLATES[-1 if is_slated else 0]),
    )
