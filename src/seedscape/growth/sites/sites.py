"""A grown site: its terrain, and the assets and instances that stand on it."""

from dataclasses import dataclass
from functools import cached_property

from seedscape.basics.arrays import Floats
from seedscape.basics.chance import Seed
from seedscape.growth.assets.instances import InstanceTable
from seedscape.growth.sites.bridges import Bridge
from seedscape.growth.sites.buildings import SitedBuilding
from seedscape.growth.sites.climate import (
    has_open_sea,
    ice_of,
    is_snowy_winter,
    snow_height,
    weathered,
)
from seedscape.growth.sites.levels import Course
from seedscape.growth.sites.placed import Placed
from seedscape.growth.sites.terrain import Terrain
from seedscape.growth.sites.towns.records import GrownTown
from seedscape.growth.sites.waters import Basin, Waterfall
from seedscape.recipes.fields import Season
from seedscape.recipes.site import Footpath, Site


@dataclass(frozen=True, eq=False)
class GrownSite(Terrain):
    recipe: Site
    placed: Placed
    footpaths: tuple[Footpath, ...]  # the recipe's own, or the trail among its features
    given_heights: Floats | None = None  # the array that stood for the recipe's land, if one did

    @cached_property
    def instances(self) -> InstanceTable:
        """All that stands, floats or flies here."""
        return weathered(self.recipe, self, self.placed.instances)

    @cached_property
    def ice(self) -> Floats:
        return ice_of(self.recipe, self)

    @cached_property
    def snow_height(self) -> float:
        """Metres, above which snow lies all year. It is infinite where none does."""
        return snow_height(self.recipe, self)

    @property
    def has_open_sea(self) -> bool:
        return has_open_sea(self.recipe)

    @property
    def seed(self) -> Seed:
        return self.recipe.seed

    @property
    def season(self) -> Season:
        return self.recipe.season

    @property
    def has_snow(self) -> bool:
        return is_snowy_winter(self.recipe)

    @property
    def bridges(self) -> tuple[Bridge, ...]:
        return tuple(each for each in self.placed.structures if isinstance(each, Bridge))

    @property
    def buildings(self) -> tuple[SitedBuilding, ...]:
        return tuple(each for each in self.placed.structures if isinstance(each, SitedBuilding))

    @property
    def towns(self) -> tuple[GrownTown, ...]:
        return tuple(each for each in self.placed.structures if isinstance(each, GrownTown))

    @property
    def rivers(self) -> tuple[Course, ...]:
        return self.waters.rivers

    @property
    def lakes(self) -> tuple[Basin, ...]:
        return self.waters.lakes

    @property
    def waterfalls(self) -> tuple[Waterfall, ...]:
        return self.waters.waterfalls
