"""A site's 3D view, in three answers to an edit: its terrain, then its things, then all of it.

The page says which packs it holds, and is sent only the others.
"""

from collections import OrderedDict
from collections.abc import Callable, Container, Iterable, Sequence
from typing import Any

import numpy as np
from msgspec.structs import replace

from seedscape.growth.sites.features import with_features
from seedscape.growth.sites.groups import plant_design
from seedscape.growth.sites.sites import GrownSite
from seedscape.growth.sites.stages import SitePipeline
from seedscape.media.models.instances import groups_of
from seedscape.media.models.sites import SiteModel
from seedscape.options import ModelOptions
from seedscape.outputs.model import QUICK
from seedscape.outputs.packs import PackedMesh, Packs
from seedscape.outputs.viewer_sites import site_scene, terrain_layer
from seedscape.outputs.viewer_things import asset_groups
from seedscape.recipes.checking import plain
from seedscape.recipes.flower import Flower
from seedscape.recipes.site import Site

MOST_DEFERRED = 1024  # LODs that the page may still ask for: those of a site or two


class SiteScenes:
    def __init__(self) -> None:
        self.pipeline = SitePipeline()
        self._model: SiteModel | None = None
        self._deferred = OrderedDict[str, Callable[[], PackedMesh]]()

    def terrain(self, site: Site, known: Container[str]) -> dict[str, Any]:
        """Quick enough to follow a drag."""
        packs = Packs(QUICK, known)
        layer = terrain_layer(self.pipeline.terrain(site), packs)
        return {"terrain": layer, "packs": packs.contents}

    def things(
        self, site: GrownSite, options: ModelOptions, known: Container[str]
    ) -> dict[str, Any]:
        packs, instances, model = Packs(QUICK, known), site.instances, self._model
        # While the land is as it was, the page goes on showing its simplified mesh.
        if (
            model
            and model.site.cell == site.cell
            and np.array_equal(model.site.height, site.height)
        ):
            instances = model.on_mesh(instances)
        things = asset_groups(groups_of(instances), options, packs)
        layers = {"terrain": terrain_layer(site, packs), "things": things}
        self._defer(packs)
        return layers | {"packs": packs.contents, "sited": self._self_sited(site)}

    def whole(
        self, site: GrownSite, options: ModelOptions, known: Container[str]
    ) -> dict[str, Any]:
        if self._model is None or self._model.site is not site:
            self._model = SiteModel(site)
        scene = site_scene(self._model, options, packs := Packs(QUICK, known))
        self._defer(packs)
        return scene | {"sited": self._self_sited(site)}

    def lods(self, names: Iterable[str], known: Container[str]) -> dict[str, bytes]:
        """Those that no recent scene has named are left out."""
        packs = Packs(QUICK, known)
        for name in names:
            if pack := self._deferred.get(name):
                packs.add(name, pack)
        return packs.contents

    def _self_sited(self, site: GrownSite) -> dict[str, Any]:
        """What the site chose places for by itself, as entries of a recipe."""
        recipe = site.recipe
        featured, lists = recipe, []
        if recipe.features and recipe.has_room_for_features:
            featured = with_features(recipe, self.pipeline.land(recipe))
            featured = replace(featured, paths=site.footpaths)
            lists = ["rivers", "lakes", "paths"]
        return {
            "features": {name: plain(getattr(featured, name)) for name in lists},
            "bridges": [{"at": bridge.at} for bridge in site.bridges if not bridge.is_asked_for],
            "crops": {each.design: _crop_colour(recipe, each.design) for each in recipe.fields},
            "found": {
                "bridges": _paired(
                    recipe.bridges, [each.at for each in site.bridges if each.is_asked_for]
                ),
                "towns": _paired(
                    recipe.towns, [each.footprint.middle.tolist() for each in site.towns]
                ),
            },
        }

    def _defer(self, packs: Packs) -> None:
        for name, pack in packs.deferred.items():
            self._deferred[name] = pack
            self._deferred.move_to_end(name)
        while len(self._deferred) > MOST_DEFERRED:
            self._deferred.popitem(last=False)


def _crop_colour(recipe: Site, name: str) -> str | None:
    """For the plan, in summer. An orchard has none, since its crowns are drawn."""
    design = plant_design(recipe, name)
    if not isinstance(design, Flower):
        return None
    colours = design.bloom.colours if design.bloom.seasons else design.leaves.summer
    return colours[0] if colours else None


def _paired(asked: Sequence[Any], found: Sequence[Sequence[float]]) -> list[Any]:
    """Where each was asked for and where it stands; or nothing, if any was left out."""
    return (
        list(zip((each.at for each in asked), found, strict=True))
        if len(asked) == len(found)
        else []
    )
