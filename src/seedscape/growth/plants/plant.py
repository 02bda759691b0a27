"""A grown plant."""

from dataclasses import dataclass

from seedscape.growth.assets.asset import Asset
from seedscape.growth.assets.parts import BARK as BARK
from seedscape.growth.assets.parts import BLADE_POINTS as BLADE_POINTS
from seedscape.growth.assets.parts import LIMB_POINTS as LIMB_POINTS
from seedscape.growth.assets.parts import OVAL as OVAL
from seedscape.growth.assets.parts import PAD as PAD
from seedscape.growth.assets.parts import POINTED_PETAL as POINTED_PETAL
from seedscape.growth.assets.parts import ROUND_PETAL as ROUND_PETAL
from seedscape.growth.assets.parts import TAPERED as TAPERED
from seedscape.growth.assets.parts import TWIG as TWIG
from seedscape.growth.assets.parts import Beads as Beads
from seedscape.growth.assets.parts import Blades as Blades
from seedscape.growth.assets.parts import Clumps as Clumps
from seedscape.growth.assets.parts import Limbs as Limbs
from seedscape.growth.assets.parts import ranks as ranks
from seedscape.growth.assets.trunks import root_swell as root_swell
from seedscape.recipes.bed import Design
from seedscape.recipes.fields import Season


@dataclass(frozen=True, kw_only=True, eq=False, repr=False)
class Plant(Asset):
    """An asset with the recipe that it grew from, which a user can save or grow again."""

    recipe: Design
    season: Season
    layer: str = "plants"
