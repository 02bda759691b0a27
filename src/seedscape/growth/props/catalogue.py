"""The animals, which are the same on every site. Their shapes are a data file."""

from functools import cache

from msgspec import field

from seedscape.growth.assets.asset import Asset, Gait, StandsOn, solid_asset
from seedscape.growth.assets.solids import Point, moved
from seedscape.growth.props.shapes import SolidRow, read_shapes, solids_of
from seedscape.recipes.fields import Record
from seedscape.recipes.site import Animal


class AnimalLook(Record, frozen=True):
    """One look of a species."""

    species: Animal
    pieces: dict[str, Point]  # each piece's name, and where its origin goes
    gait: Gait
    stands_on: StandsOn
    roam: float = 0.0
    close_up_only: bool = False
    colours: dict[str, str] = field(default_factory=dict)


class AnimalsFile(Record, frozen=True):
    colours: dict[str, str]
    looks: dict[str, AnimalLook]
    pieces: dict[str, list[SolidRow]]


@cache
def animal_assets(species: Animal) -> tuple[Asset, ...]:
    """One for each of its looks."""
    file, assets = _animals_file(), []
    for name, look in file.looks.items():
        if look.species != species:
            continue
        solids = [
            solid
            for piece, origin in look.pieces.items()
            for solid in moved(solids_of(file.pieces[piece], file.colours | look.colours), origin)
        ]
        asset = solid_asset(
            name,
            "animals",
            solids,
            record={"species": species},
            stands_on=look.stands_on,
            gait=look.gait,
            roam=look.roam,
            close_up_only=look.close_up_only,
        )
        assets.append(asset)
    return tuple(assets)


@cache
def _animals_file() -> AnimalsFile:
    return read_shapes("animals.toml", AnimalsFile)
