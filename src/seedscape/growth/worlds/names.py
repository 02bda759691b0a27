"""Names that can be said aloud, in the sounds of each faction's culture."""

import codecs
import re
from collections.abc import Iterable
from functools import cache

import msgspec
from msgspec.structs import replace

from seedscape.basics.chance import Seed, Stream
from seedscape.basics.errors import SeedscapeError, quote
from seedscape.recipes.catalogue import preset_table
from seedscape.recipes.culture import USUAL_CULTURES, Sounds, Syllables
from seedscape.recipes.world import World

# The slurs and obscenities that the syllables can spell, and near spellings of them. They are in
# ROT13, so that nobody has to read them; ^ and $ are a name's ends. tests/test_names.py holds all
# possible names against published word lists. Saved worlds depend on this, so it is our own.
STRUCK = """
    ^alnmv ^bfgvn ^crarar ^crr ^oryvab$ ^ubbe ^ubne ^ubr ^unwv ^xhg ^xhha ^xhve$ ^xhvz$ ^yrm
    ^zbebf$ cravf cvff erneraq fnybcr fnzob fuvg fuvvg gneq grng hevar jbc lvq nany nefr nff qnza
    sneg ubzb xnanx xnxn xvxr zbat zbsb znzba znznqn
"""
_STRUCK = re.compile("|".join(codecs.decode(STRUCK, "rot13").split()), re.IGNORECASE)
# Plain names are tried this many times before longer ones.
PLAIN_TRIES, MOST_MIDDLES = 6, 8
STAND_INS = 12  # After so many, a name is kept: its culture must mean it.
LONGER_FRACTION = 0.3  # of names have one more middle syllable than they need
# Past the last culture, a faction joins its starts to the endings of one this much further on.
LAP_STRIDE = 3


def is_struck(name: str) -> bool:
    return _STRUCK.search(name) is not None


def usual_culture(seed: Seed, faction: int) -> str:
    """The one that a faction has unless the recipe gives it another."""
    first = int(Stream(seed, "tongues").integers(len(USUAL_CULTURES), 1)[0])
    return USUAL_CULTURES[(first + faction) % len(USUAL_CULTURES)]


def culture_of(world: World, faction: int) -> str:
    """A name under the world's designs, or else a preset's."""
    given = world.ports.cultures
    return given[faction] if 0 <= faction < len(given) else usual_culture(world.seed, faction)


@cache
def usual_sounds(culture: str) -> Sounds:
    return msgspec.convert(preset_table(culture)["names"], Sounds)


class Namer:
    """Gives no name twice, nor any that is `taken` or struck."""

    def __init__(self, world: World, taken: Iterable[str]) -> None:
        self.world, self.given = world, set(taken)

    def reserve(self, names: Iterable[str]) -> None:
        """None of these is given from now on, in any case."""
        self.given.update(name.strip().capitalize() for name in names)

    def name(self, faction: int, purpose: str, index: int) -> str:
        sounds = self._sounds(int(faction))
        chance = Stream(self.world.seed, f"name of {purpose}", index)
        name = self._unused(chance, sounds.starts, sounds)
        # A struck name still counts as given, so that striking it shifts no other draw. No other
        # name has a spare start, so a stand-in never takes one that another place would draw.
        for _ in range(STAND_INS):
            if is_struck(name):
                name = self._unused(chance, sounds.spare_starts or sounds.starts, sounds)
        return name

    def _sounds(self, faction: int) -> Sounds:
        world, lap = self.world, faction // len(USUAL_CULTURES)
        if culture := world.designs.get(culture_of(world, faction)):
            return culture.names
        own, other = (usual_culture(world.seed, faction + by) for by in (0, lap * LAP_STRIDE))
        return replace(usual_sounds(own), endings=usual_sounds(other).endings)

    def _unused(self, chance: Stream, starts: Syllables, sounds: Sounds) -> str:
        for tries in range(PLAIN_TRIES * MOST_MIDDLES):
            syllables = tries // PLAIN_TRIES + (chance.between(0, 1) < LONGER_FRACTION)
            parts = starts, *[sounds.middles] * syllables, sounds.endings
            name = "".join(
                part[int(draw * len(part))]
                for part, draw in zip(parts, chance.uniform(len(parts)), strict=True)
            )
            name = name[0].upper() + name[1:]
            if name not in self.given:
                self.given.add(name)
                return name
        raise SeedscapeError(
            f"ports.cultures: names that start with {quote(starts[0])} have run out. Give that"
            " culture more syllables."
        )
