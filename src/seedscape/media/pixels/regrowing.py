"""The variants of a plant or bed that a sprite needs, grown again from its recipe."""

from msgspec.structs import replace

from seedscape.growth.assets.asset import Asset
from seedscape.growth.plants.beds import GrownBed, grow_bed
from seedscape.growth.plants.plant import Plant
from seedscape.growth.plants.planting import grow_plant
from seedscape.recipes.bed import Design
from seedscape.recipes.fields import SEASONS, Season
from seedscape.recipes.flower import Flower
from seedscape.recipes.rock import Rock
from seedscape.recipes.tree import Tree

# A tiny flower keeps one stalk for this many pixels of its height: with a wide head, and without.
PIXELS_TO_A_HEAD, PIXELS_TO_A_STALK = 5, 2


def all_year(grown: Asset | GrownBed) -> list[Asset | GrownBed]:
    """Itself, and each other shape that it takes in the year."""
    if isinstance(grown, GrownBed):
        others = [season for season in SEASONS if season != grown.recipe.season]
        return [grown, *(grow_bed(replace(grown.recipe, season=season)) for season in others)]
    if not isinstance(grown, Plant):
        return [grown]
    shapes = {_shape_in(grown.recipe, season): season for season in SEASONS}
    del shapes[_shape_in(grown.recipe, grown.season)]
    return [grown, *(grow_plant(replace(grown.recipe, season=each)) for each in shapes.values())]


def with_fewer_stalks(grown: Asset | GrownBed, height: int) -> Plant | None:
    """A flower as an artist would draw it so few pixels tall, or None for anything else.

    All its heads would run together into one smear.
    """
    if not isinstance(grown, Plant) or not isinstance(flower := grown.recipe, Flower):
        return None
    has_wide_heads = flower.bloom.rings and flower.bloom.arrangement != "spike"
    room = height // (PIXELS_TO_A_HEAD if has_wide_heads else PIXELS_TO_A_STALK)
    stems = replace(flower.stems, count=min(flower.stems.count, max(room, 1)))
    return grow_plant(replace(flower, stems=stems))


def _shape_in(design: Design, season: Season) -> tuple[bool, ...]:
    """Whether it has leaves, and each ornament. Seasons alike in these differ only in colour."""
    if isinstance(design, Rock):
        return ()
    ornaments = (design.blossom if isinstance(design, Tree) else design.bloom), design.fruit
    return bool(design.leaves.colours(season)), *(season in part.seasons for part in ornaments)
