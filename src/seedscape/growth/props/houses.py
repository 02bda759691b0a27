"""A house: walls under a gable roof."""

from seedscape.growth.assets.asset import Asset
from seedscape.growth.assets.joinery import Coat, PanelBuilder
from seedscape.growth.assets.panels import Finish
from seedscape.growth.props.plans import ground_plan
from seedscape.recipes.structure import BuildingDesign


def grow_house(design: BuildingDesign) -> Asset:
    build, plan = PanelBuilder(), ground_plan(design)
    x, z, eaves = plan.front - 0.05, plan.width / 2, 3.0
    wall, roof = Coat(design.wall_colour, Finish.PLASTER), Coat(design.roof_colour, Finish.TILES)
    build.box(wall, (0, -0.4, 0), (x * 2, eaves + 0.4, z * 2))
    door = plan.front
    build.quad(
        Coat(design.trim_colour), (door, 0, 0.5), (door, 0, -0.5), (door, 2, -0.5), (door, 2, 0.5)
    )
    for turn in (0, 180):
        with build.placed((0, eaves, 0), turn):
            build.triangle(wall, (x, 0, z), (x, 0, -z), (x, z, 0))
            build.sheet(roof, (-x, -0.3, z + 0.3), (x, -0.3, z + 0.3), (x, z, 0), (-x, z, 0))
    return build.asset("house", "buildings")
