"""The types that the verbs' signatures use. Naming them imports every layer, so it is put off."""

from concurrent.futures import Executor
from typing import TypeAlias

from numpy.typing import ArrayLike

from seedscape.outputs.site_data import SiteData
from seedscape.outputs.specimen import Specimen
from seedscape.outputs.world_data import WorldData
from seedscape.recipes import loading
from seedscape.recipes.overrides import Settings
from seedscape.recipes.schema import AnyRecipe

__all__ = ["AnyRecipe", "ArrayLike", "Executor", "Settings", "Source"]

# A preset's name, a file, a share code, a recipe as a record or a dict, or something grown.
Source: TypeAlias = loading.Source | Specimen | SiteData | WorldData
