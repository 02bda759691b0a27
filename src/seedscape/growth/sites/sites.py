"""Growing a site: land, sculpting and water, then what stands on them."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from seedscape.basics.arrays import Flags
from seedscape.basics.progress import report
from seedscape.growth.plants.planting import Planting
from seedscape.growth.props.bridges import timber_bridge
from seedscape.growth.props.parts import Prop
from seedscape.growth.sites.bridges import Bridge, approaches, site_bridges
from seedscape.growth.sites.buildings import Built, site_buildings
from seedscape.growth.sites.footings import founded
from seedscape.growth.sites.ground import uncut_ground
from seedscape.growth.sites.life import Props, radii, site_props
from seedscape.growth.sites.planting import Planter
from seedscape.growth.sites.terrain import Terrain
from seedscape.growth.sites.waters import Basin, Course, Waterfall, cut_waters
from seedscape.recipes.site import Site


@dataclass(frozen=True)
class GrownSite(Terrain):
    recipe: Site
    bridges: tuple[Bridge, ...]
    buildings: tuple[Built, ...]
    props: Props
    planting: Planting
    is_bank_growth: Flags  # for each plant

    @cached_property
    def structures(self) -> dict[str, Prop]:
        """Bridges and buildings by name, in the site's own coordinates."""
        bridges = {
            f"bridge-{index}": timber_bridge(each.ends, each.crown, each.width)
            for index, each in enumerate(self.bridges)
        }
        buildings = {
            f"{each.recipe.form}-{index}": each.prop() for index, each in enumerate(self.buildings)
        }
        return {name: founded(prop, self) for name, prop in (bridges | buildings).items()}

    @property
    def rivers(self) -> tuple[Course, ...]:
        return self.waters.rivers

    @property
    def lakes(self) -> tuple[Basin, ...]:
        return self.waters.lakes

    @property
    def waterfalls(self) -> tuple[Waterfall, ...]:
        return self.waters.waterfalls


def grow_site(site: Site) -> GrownSite:
    report("Raising land", 0.0)
    uncut, cell = uncut_ground(site)
    report("Cutting rivers", 0.25)
    height, waters = cut_waters(site, uncut, cell)
    terrain = Terrain(height, cell, waters)
    report("Planting", 0.35)
    bridges = site_bridges(site, terrain)
    buildings = site_buildings(site, terrain, [each.footprint for each in bridges])
    paths = np.vstack([approaches(bridges), *(each.clearing for each in buildings)])
    props = site_props(site, terrain, paths)
    clearings = np.vstack([paths, np.column_stack([props.at[:, ::2], radii(props) * 0.8])])
    footprints = [each.footprint for each in bridges] + [each.footprint for each in buildings]
    planting, is_bank_growth = Planter(site, terrain, clearings, footprints).plant()
    grown = GrownSite(
        height, cell, waters, site, bridges, buildings, props, planting, is_bank_growth
    )
    vars(grown).update(vars(terrain))  # Keeps the distances and slopes already worked out.
    return grown
