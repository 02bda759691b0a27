"""A site's wild things, sorted into the classes that a level composes with."""

from collections import Counter
from collections.abc import Callable
from dataclasses import replace
from typing import Any

import numpy as np
from msgspec import structs
from scipy import ndimage

from seedscape.basics.arrays import Flags, Integers
from seedscape.growth.assets.asset import Asset
from seedscape.growth.assets.instances import InstanceTable, Origin
from seedscape.growth.plants.plant import Plant
from seedscape.growth.plants.planting import grow_plant
from seedscape.media.pixels.levels.cells import cells_at, draws_for
from seedscape.media.pixels.levels.router import Cell
from seedscape.media.pixels.levels.stamps import SIBLINGS, Kinds
from seedscape.media.pixels.levels.survey import Survey
from seedscape.recipes.tree import Tree

LOWEST_TREE = 4.5  # metres
MOST_SPECIES = 3  # of one class: the commonest
MINGLING = 6  # cells over which neighbouring species mix
STRAY_CHANCE = 0.06  # that a cell takes any of the site's species, and not one from near by


def _field(asset: Asset, name: str, usual: Any) -> Any:
    """Of its design, if it has one with such a field."""
    return getattr(asset.recipe, name, usual) if isinstance(asset, Plant) else usual


def _is_alive(asset: Asset) -> bool:
    return bool(_field(asset, "state", "alive") == "alive")


def is_tree(asset: Asset) -> bool:
    is_tall = asset.is_woody and asset.blocks and asset.height > LOWEST_TREE
    return is_tall and _is_alive(asset) and _field(asset, "form", "") != "culms"


def is_animal(asset: Asset) -> bool:
    return asset.layer == "animals"


def is_bush(asset: Asset) -> bool:
    is_other = is_tree(asset) or is_animal(asset) or asset.is_rock or not _is_alive(asset)
    is_other |= _field(asset, "age", 1) < 1 or _field(asset, "form", "") == "mat"
    return asset.blocks and asset.stands_on == "ground" and not is_other


def is_low(asset: Asset) -> bool:
    return not (asset.blocks or is_animal(asset) or asset.is_rock) and _is_alive(asset)


def wild_rows(survey: Survey, is_wanted: Callable[[Asset], bool]) -> InstanceTable:
    table = survey.site.instances
    is_own = table.per_instance(lambda each: is_wanted(each) and not each.close_up_only)
    return table.rows((table.origin >= Origin.SCATTERED) & is_own)


class Flora:
    """One class of wild things. Each cell has one of the species that grow near it."""

    def __init__(self, kinds: Kinds, survey: Survey, is_wanted: Callable[[Asset], bool]) -> None:
        self.kinds, table = kinds, wild_rows(survey, is_wanted)
        counts = Counter(table.assets[index].name for index in table.asset.tolist())
        names = [name for name, _ in counts.most_common(MOST_SPECIES)]
        table = table.rows(table.per_instance(lambda each: each.name in names))
        # Saplings come last.
        used = sorted(
            np.unique(table.asset).tolist(),
            key=lambda index: _field(table.assets[index], "age", 1) < 1,
        )
        self.assets = table.assets
        self.siblings = [
            [index for index in used if table.assets[index].name == name] for name in names
        ]
        self._firsts = [
            _bushy(self.assets[own[0]], kinds.setting.is_snowy) for own in self.siblings
        ]
        species_of = np.zeros(len(table.assets), np.intp)
        for species, indices in enumerate(self.siblings):
            species_of[indices] = species
        own = np.full(survey.shape, -1)
        own[cells_at(table.at[:, ::2] / survey.metres, survey.shape)] = species_of[table.asset]
        self.grows: Flags = own >= 0
        self.species = _mingled(own, survey) if self.siblings else own
        self.draws = (draws_for(survey.seed, "siblings", survey.shape) * SIBLINGS).astype(np.intp)

    def __bool__(self) -> bool:
        return bool(self.siblings)

    def kind(self, cell: Cell, like: Cell | None = None) -> int:
        """For this cell, of the species at `like`. A tree's siblings differ in size and shade."""
        species = self.species[like or cell]
        own = self.siblings[species]
        if not is_tree(self._firsts[species]):
            return self.kinds.number_of(own[0], self._firsts[species])
        sibling = int(self.draws[cell])
        index = own[sibling % len(own)]
        return self.kinds.number_of(index, self.assets[index], build=sibling)


def _bushy(asset: Asset, is_snowy: bool) -> Asset:
    """A shrub of narrow leaves would be noise on a map, and a bare one scratches on the snow."""
    if not (
        isinstance(asset, Plant) and isinstance(design := asset.recipe, Tree) and is_bush(asset)
    ):
        return asset
    if design.leaves.mark == "spray":
        design = structs.replace(
            design, leaves=structs.replace(design.leaves, mark="lozenge", density=0.8)
        )
    if is_snowy and not len(asset.clumps.limb):
        design = structs.replace(design, season="summer")
    return asset if design is asset.recipe else replace(grow_plant(design), name=asset.name)


def _mingled(own: Integers, survey: Survey) -> Integers:
    nearest = ndimage.distance_transform_edt(own < 0, return_distances=False, return_indices=True)
    east, south, stray = (
        draws_for(survey.seed, name, own.shape) for name in ("east", "south", "stray")
    )
    reach = np.where(stray < STRAY_CHANCE, MINGLING * 5, MINGLING)[..., None]
    places = survey.middles / survey.metres + (np.dstack([east, south]) * 2 - 1) * reach
    return own[tuple(nearest)][cells_at(places, own.shape)]
