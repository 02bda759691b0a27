"""What a port makes, and what stands in a town. The TOML files have their shapes."""

from collections.abc import Iterator, Mapping
from itertools import product
from typing import NamedTuple

from msgspec.structs import replace

from seedscape.basics.chance import Seed, Stream
from seedscape.growth.assets.asset import Asset
from seedscape.growth.assets.joinery import Coat
from seedscape.growth.assets.panels import Finish
from seedscape.growth.assets.parts import ranks
from seedscape.growth.assets.solids import Point
from seedscape.growth.props.fittings import Workshop
from seedscape.growth.props.pieces import SHAPES, Piece
from seedscape.growth.props.shapes import read_shapes
from seedscape.recipes.fields import Record

SHADE_VARIETY = 0.18  # between the copies of one piece


class WareColours(NamedTuple):
    timber: str = "#7a5638"
    stone: str = "#a8a398"
    cloth: str = "#c8452f"
    roof: str = "#b5523a"


class Ware(Record, frozen=True):
    """Its ground plan is centred on the origin, in metres, and its front is toward +X."""

    length: float  # along X
    width: float
    pieces: tuple[Piece, ...]


class WaresFile(Record, frozen=True):
    colours: dict[str, str]  # beside those of WareColours
    wares: dict[str, Ware]


_FILES = [read_shapes(name, WaresFile) for name in ("wares.toml", "furniture.toml")]
_COLOURS = {name: colour for file in _FILES for name, colour in file.colours.items()}
WARES: Mapping[str, Ware] = {name: ware for file in _FILES for name, ware in file.wares.items()}


def grow_ware(name: str, seed: Seed, colours: WareColours) -> Asset:
    """It stands on Y = 0, with feet that run a little below that for sloping ground."""
    shop, pieces, paints = Workshop(), WARES[name].pieces, _COLOURS | colours._asdict()
    variant = 1 + Stream(seed, "variant").integers(max(each.variant for each in pieces), 1)[0]
    for index, piece in enumerate(pieces):
        if piece.variant in (0, variant):
            _add_copies(shop, piece, paints, Stream(seed, name, index))
    return shop.finished(name, "wares", seed=seed, blocks=True)


def _add_copies(shop: Workshop, piece: Piece, paints: Mapping[str, str], chance: Stream) -> None:
    places = list(_places(piece))
    finish = Finish[piece.finish.upper()]
    choices = piece.colour.split()
    rows = chance.uniform(len(places), 7)
    rows[:, 1] = (rows[0, 1] + ranks(len(places))) % 1  # Neighbours differ in colour.
    for (x, y, z), draws in zip(places, rows.tolist(), strict=True):
        if draws[0] >= piece.kept:
            continue
        east, south, spin, growth, tone = (each * 2 - 1 for each in draws[2:])
        shade = piece.shade + tone * SHADE_VARIETY * (len(places) > 1)
        names = choices[int(draws[1] * len(choices))], *piece.trim.split()
        coats = [Coat(paints[each], finish, shade, is_window=each == "flame") for each in names]
        at = x + east * piece.scatter, y, z + south * piece.scatter
        scale = 1 + growth * piece.uneven
        size = piece.size[0] * scale, piece.size[1] * scale, piece.size[2] * scale
        copy = replace(piece, at=at, size=size, turn=piece.turn + spin * piece.spin)
        SHAPES[piece.shape](shop, copy, coats, chance)


def _places(piece: Piece) -> Iterator[Point]:
    """A block of copies, centred over the piece's own place and stacked upward from it."""
    (x, y, z), (long, high, wide), step = piece.at, piece.count, piece.step
    for layer in range(high):
        rows, files = long - layer * piece.fewer[0], wide - layer * piece.fewer[1]
        for row, file in product(range(rows), range(files)):
            ahead, aside = (row - (rows - 1) / 2) * step[0], (file - (files - 1) / 2) * step[2]
            yield x + ahead, y + layer * step[1], z + aside
