"""The stages that grow a site: land, sculpt, water and placement.

Each is a function of the stage before it and of a few fields of the recipe. A `SitePipeline` keeps
each stage's last result, so after an edit it runs only from the first stage that the edit touches.
"""

from collections.abc import Callable
from functools import partial
from typing import Any, NamedTuple

from seedscape.basics.arrays import Floats
from seedscape.basics.notices import notices, notify
from seedscape.basics.progress import report
from seedscape.growth.sites.features import with_features, with_walkable_trail
from seedscape.growth.sites.ground import Heightfield, base_land, sculpted_land
from seedscape.growth.sites.placement import place_all
from seedscape.growth.sites.sites import GrownSite
from seedscape.growth.sites.terrain import Terrain
from seedscape.growth.sites.waters import cut_waters
from seedscape.recipes.site import Site


class Stage(NamedTuple):
    run: Callable[..., Any]  # takes the recipe, and the result of the stage before
    reads: tuple[str, ...]  # it is given a recipe that has only these fields
    activity: str
    progress: float  # the fraction of a whole job that is done when it starts


def _with_water(site: Site, land: Heightfield) -> Terrain:
    height, waters = cut_waters(site, land)
    return Terrain(height, land.cell, waters)


_PLACEMENT_READS = tuple(
    name for name in Site.__struct_fields__ if name not in ("ground", "viewpoint")
)
STAGES = {
    "land": Stage(base_land, ("seed", "land"), "Raising land", 0.0),
    "sculpt": Stage(sculpted_land, ("land", "strokes"), "Sculpting", 0.22),
    "water": Stage(_with_water, ("seed", "rivers", "lakes"), "Cutting rivers", 0.25),
    "placement": Stage(place_all, _PLACEMENT_READS, "Planting", 0.35),
}


class StageRun(NamedTuple):
    recipe: Site
    before: object
    result: Any
    notices: list[str]


class SitePipeline:
    """A heightmap file is read once, so take a new pipeline if the file may have changed."""

    def __init__(self, heights: Floats | None = None) -> None:
        """`heights` is a 2D array of metres, to use in place of the recipe's form or file."""
        self._heights = heights
        self._last_runs: dict[str, StageRun] = {}
        self._stages = STAGES | {
            "sculpt": STAGES["sculpt"]._replace(run=partial(STAGES["sculpt"].run, memo=[]))
        }

    def land(self, site: Site) -> Heightfield:
        """Sculpted, and not yet cut by water."""
        land: Heightfield = self._run_through("sculpt", site)["sculpt"].result
        return land

    def terrain(self, site: Site) -> Terrain:
        """With its water, and nothing on it."""
        terrain: Terrain = self._run_through("water", site)["water"].result
        return terrain

    def grow(self, site: Site) -> GrownSite:
        runs = self._run_through("placement", site)
        placed = runs["placement"].result
        terrain = runs["water"].result.regraded(placed.height)
        land = terrain.height, terrain.cell, terrain.waters
        paths = runs["placement"].recipe.paths
        return GrownSite(*land, site, placed, paths, self._heights)

    def _run_through(self, last: str, site: Site) -> dict[str, StageRun]:
        """Gives this recipe's own runs: another thread may replace the kept ones meanwhile."""
        result: Any = self._heights
        runs, is_laid_out = {}, site.is_laid_out
        for name, stage in self._stages.items():
            if name == "water" and self._heights is None:
                site = with_features(site, result)
            elif name == "placement" and not is_laid_out:
                site = with_walkable_trail(site, result)
            recipe = Site(**{field: getattr(site, field) for field in stage.reads})
            run = self._last_runs.get(name)
            if run is None or run.before is not result or run.recipe != recipe:
                report(stage.activity, stage.progress)
                with notices() as told:
                    run = StageRun(recipe, result, stage.run(recipe, result), told)
                self._last_runs[name] = run
            # What a kept stage left out is still left out.
            for message in run.notices:
                notify(message)
            runs[name], result = run, run.result
            if name == last:
                break
        return runs


def grow_site(site: Site, heights: Floats | None = None) -> GrownSite:
    return SitePipeline(heights).grow(site)
