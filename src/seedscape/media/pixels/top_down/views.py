"""A plant, bed or building as a top-down sprite: a painting for each heading, in one frame."""

from seedscape.basics.errors import SeedscapeError
from seedscape.growth.assets.asset import Asset
from seedscape.growth.plants.beds import GrownBed
from seedscape.media.pixels.fitting import ground_colour
from seedscape.media.pixels.fragments import Rect
from seedscape.media.pixels.headings import heading_turns
from seedscape.media.pixels.options import LARGEST_SPRITE
from seedscape.media.pixels.painter import Painting
from seedscape.media.pixels.top_down.beds import bed_figure
from seedscape.media.pixels.top_down.built import least_side
from seedscape.media.pixels.top_down.stance import frame_round
from seedscape.media.pixels.top_down.things import figure_of, on_its_shadow
from seedscape.options import PaintOptions


def top_down_views(
    grown: Asset | GrownBed, options: PaintOptions
) -> tuple[list[Painting], Rect, str]:
    """The last is the colour of its outline."""
    is_built = isinstance(grown, Asset) and grown.has_built_parts
    if options.headings and not is_built:
        raise SeedscapeError("headings is for a building or a ship, in the top-down view.")
    if isinstance(grown, GrownBed):
        figures = [bed_figure(grown, options)]
    else:
        if is_built and (side := least_side(grown, options)) > LARGEST_SPRITE:
            raise SeedscapeError(
                f"This would be {side:,} px long, and a sprite's limit is {LARGEST_SPRITE:,}."
                " Lower tile or raise metres."
            )
        turns = heading_turns(options.headings) or [0.0]
        figures = [figure_of(grown, options, turn, bool(options.headings)) for turn in turns]
    frame = frame_round([each.frame for each in figures], options.tile)
    ground = ground_colour(grown)
    return [on_its_shadow(each, ground) for each in figures], frame, figures[0].ink
