"""Sprites' heights for a set of plants. At true scale, a daisy beside an oak is two pixels."""

import math
from collections.abc import Sequence

from seedscape.media.pixels.options import SMALLEST_SPRITE, checked_height
from seedscape.recipes.bed import Bed, Design


def heights_in_proportion(recipes: Sequence[Design | Bed], height: int) -> list[int]:
    """The tallest has `height`, and the rest go by the square root of their true heights."""
    height, metres = checked_height(height, is_site=False), [_metres(each) for each in recipes]
    return [max(round(height * math.sqrt(each / max(metres))), SMALLEST_SPRITE) for each in metres]


def _metres(recipe: Design | Bed) -> float:
    if isinstance(recipe, Bed):
        return max(recipe.designs[member.design].height for member in recipe.mix)
    return recipe.height
