"""The levels of detail (LODs), and the triangles that each may cost."""

from typing import get_args

from seedscape.growth.assets.asset import Asset
from seedscape.options import Detail

DETAILS: tuple[Detail, ...] = get_args(Detail)  # finest first

# At high, medium and low detail. An impostor is always three cards.
WOODY_BUDGETS = (20_000, 6_000, 1_500)  # a tree or shrub
SOFT_BUDGETS = (2_000, 600, 150)  # a flower or grass
SHELL_BUDGETS = (8_000, 2_000, 400)  # a rock, stump or log
FAR_SHELL_BUDGET = 96
LOW_WOOD = 0.7  # its height over its width
BED_BUDGETS = (60_000, 20_000, 6_000)


def details_of(asset: Asset) -> tuple[Detail, ...]:
    """Solids alone are few triangles, and have only one LOD. So has a structure."""
    has_lods = asset.has_plant_parts or (asset.has_panels and not asset.is_structure)
    return DETAILS if has_lods else DETAILS[:1]


def has_impostor(asset: Asset) -> bool:
    """Crossed cards would not pass for a rock or a house, whose farthest LOD is a mesh."""
    return not asset.has_panels and not is_all_shells(asset)


def is_all_shells(asset: Asset) -> bool:
    """A rock, or wood that lies low: a stump or a log."""
    others = len(asset.limbs.parent) + len(asset.blades.rank) + len(asset.beads.rank)
    is_low_wood = asset.is_woody and not others and asset.height < asset.width * LOW_WOOD
    return asset.is_rock or is_low_wood


def budgets_of(asset: Asset) -> tuple[int, ...]:
    """For its plant parts."""
    if is_all_shells(asset):
        return (*SHELL_BUDGETS, FAR_SHELL_BUDGET)
    return WOODY_BUDGETS if asset.is_woody else SOFT_BUDGETS
