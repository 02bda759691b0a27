"""A site's wild things, sorted into the classes that a level composes with."""

from collections.abc import Callable
from dataclasses import replace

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

LOWEST_TREE = 4.5  # metres
MINGLING = 6  # cells over which neighbouring species mix
STRAY_CHANCE = 0.06  # that a cell takes any of the site's species, and not one from near by


def _is_alive(asset: Asset) -> bool:
    return not isinstance(asset, Plant) or getattr(asset.recipe, "state", "alive") == "alive"


def _age_of(asset: Asset) -> float:
    return getattr(asset.recipe, "age", 1.0) if isinstance(asset, Plant) else 1.0


def is_tree(asset: Asset) -> bool:
    is_cane = isinstance(asset, Plant) and getattr(asset.recipe, "form", "") == "culms"
    return (
        not is_cane
        and asset.is_woody
        and asset.blocks
        and asset.height > LOWEST_TREE
        and _is_alive(asset)
    )


def is_animal(asset: Asset) -> bool:
    return asset.layer == "animals"


def is_bush(asset: Asset) -> bool:
    is_other = is_tree(asset) or is_animal(asset) or asset.is_rock or not _is_alive(asset)
    is_other |= _age_of(asset) < 1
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
        by_name: dict[str, list[int]] = {}
        for index in np.unique(table.asset).tolist():
            by_name.setdefault(table.assets[index].name, []).append(index)
        for indices in by_name.values():  # Saplings come last.
            indices.sort(key=lambda index: _age_of(table.assets[index]) < 1)
        self.assets, self.siblings = table.assets, list(by_name.values())
        self._in_leaf = {
            first: _in_leaf(self.assets[first]) if kinds.setting.is_snowy else self.assets[first]
            for first, *_ in self.siblings
        }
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
        own = self.siblings[self.species[like or cell]]
        if not is_tree(self.assets[own[0]]):
            return self.kinds.number_of(own[0], self._in_leaf[own[0]])
        sibling = int(self.draws[cell])
        index = own[sibling % len(own)]
        return self.kinds.number_of(index, self.assets[index], build=sibling)


def _in_leaf(asset: Asset) -> Asset:
    """A bare shrub would be a few scratches on the snow."""
    if isinstance(asset, Plant) and is_bush(asset) and not len(asset.clumps.limb):
        return replace(grow_plant(structs.replace(asset.recipe, season="summer")), name=asset.name)
    return asset


def _mingled(own: Integers, survey: Survey) -> Integers:
    nearest = ndimage.distance_transform_edt(own < 0, return_distances=False, return_indices=True)
    east, south, stray = (
        draws_for(survey.seed, name, own.shape) for name in ("east", "south", "stray")
    )
    reach = np.where(stray < STRAY_CHANCE, MINGLING * 5, MINGLING)[..., None]
    places = survey.middles / survey.metres + (np.dstack([east, south]) * 2 - 1) * reach
    return own[tuple(nearest)][cells_at(places, own.shape)]
