"""SHIM."""

from typing import get_args

from seedscape.growth.props.catalogue import animal_assets
from seedscape.recipes.site import Animal

ANIMALS = {each.name: each for species in get_args(Animal) for each in animal_assets(species)}
ANIMALS = {
    name: ANIMALS[name]
    for name in "duck-drake duck-hen fish egret dragonfly person-angler person-picker canoe".split()  # noqa
}
