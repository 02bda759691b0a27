"""Ports, towns and places on an overworld: a huddle of their culture's buildings, in miniature."""

from collections.abc import Sequence
from functools import lru_cache

from seedscape.basics.rows import picked
from seedscape.growth.props.buildings import grow_building
from seedscape.media.pixels.draw_call import DrawCall
from seedscape.media.pixels.fragments import WOOD, Rect
from seedscape.media.pixels.painter import Painting, paint_asset
from seedscape.media.pixels.ramps import PixelMaterial
from seedscape.media.pixels.top_down.built import FACING_SOUTH
from seedscape.media.pixels.top_down.oblique import ObliqueCamera
from seedscape.media.pixels.top_down.stance import Figure, centred, in_whole_tiles
from seedscape.media.pixels.top_down.strokes import BAR, BLADE, Stroke, rasterised
from seedscape.options import PixelStyle
from seedscape.recipes.culture import Culture
from seedscape.recipes.structure import BuildingDesign

PITCH = 20.0  # degrees; from higher up, so small a house would be all roof
HOUSE_TILES, LANDMARK_TILES = 1.0, 2.0  # their longer sides
POLE = "#6b5340"
NEARER = 1000  # of z, from one building to the next

# A building, its longer side in tiles, and its foot in tiles east and south of the place's.
Plot = tuple[BuildingDesign, float, float, float]


def plots_of(culture: Culture, is_port: bool) -> list[Plot]:
    """From the back to the front."""
    small, large = (culture.designs[culture.houses[at]] for at in (0, len(culture.houses) // 2))
    back = culture.designs[culture.landmark] if is_port else large
    return [
        (back, LANDMARK_TILES if is_port else HOUSE_TILES * 1.15, 0, -0.3),
        (large if is_port else small, HOUSE_TILES, -0.5, 0.14),
        (small, HOUSE_TILES * 0.95, 0.48, 0.24),
    ]


def settlement(plots: Sequence[Plot], flag: str, tile: int, style: PixelStyle) -> Figure:
    """With a flag of that colour, if one is given."""
    painting, unit = _flag(flag, tile, 0.72 if plots else 0), tile // 16
    shadows = []
    for index, (design, tiles, east, south) in enumerate(plots, 1):
        own, materials = _miniature(design, round(tiles * tile), style)
        x, y = round(east * tile), round(south * tile)
        own = own._replace(x=own.x + x, y=own.y + y, z=own.z + index * NEARER)
        # A dark line parts it from the one behind.
        line = own._replace(y=own.y - 1, z=own.z - NEARER / 2, step=own.step * 0)
        painting = (
            painting.plus(line, materials).plus(own, materials)
            if index > 1
            else painting.plus(own, materials)
        )
        shadows.append(centred(tiles * tile * 1.1, tile * 0.5, x + unit, y + unit))
    left, top, width, height = Rect.around(painting.fragments.x, painting.fragments.y, 2 * unit)
    frame = in_whole_tiles(max(-left, left + width), -top, top + height + unit, tile)
    return Figure(painting, frame, tuple(shadows), None)


@lru_cache(maxsize=128)
def _miniature(design: BuildingDesign, size: int, style: PixelStyle) -> Painting:
    asset = grow_building(design)
    camera = ObliqueCamera(size / max(asset.height, asset.width), PITCH).seeing_turn(FACING_SOUTH)
    fragments, materials = paint_asset(DrawCall(asset, camera, style))
    return Painting(picked(fragments, fragments.visible()), materials)


def _flag(colour: str, tile: int, east: float) -> Painting:
    x, top = round(east * tile) + 0.5, -round(tile * (1.6 if east else 0.9))
    middle = top + tile * 0.16
    strokes = [
        Stroke((x, 0), (x, top), tile / 32, 0, BAR, 0.2, 0, tag=WOOD),
        Stroke((x + 0.5, middle), (x + tile * 0.6, middle), tile * 0.19, 1, BLADE, 0.58, 0.2),
    ]
    return Painting(rasterised(strokes).fragments(), (PixelMaterial(POLE), PixelMaterial(colour)))
