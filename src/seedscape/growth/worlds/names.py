"""Names that can be said aloud, with one sound to each faction."""

import codecs
import re
from collections.abc import Iterable

from seedscape.basics.chance import Seed, Stream

# First syllables, middles and endings. Each faction draws on one set.
TONGUES = (
    (
        "Al Bel Cas Dor Mar Val Sen Tor Lur Per Gal Ver",
        "av el im an er ol",
        "ora essa ino ara enza ito ella ia",
    ),
    (
        "Skar Hav Thor Vin Bryn Ulf Kol Frey Nor Ost Sig Ran",
        "e a en ar i",
        "vik holm sund stad fjord ness by dal",
    ),
    (
        "Ka Ma Ho Lu Ta Wa No Pe Ki Mo Ha Le",
        "la na hi ke lo ma",
        "nui lani kai loa hea puna roa moa",
    ),
    (
        "Zan Qas Ish Dar Sab Mir Khal Tab Jal Az Nah Suf",
        "ad ir ar am an",
        "abad ira un ash iyah im and ir",
    ),
    (
        "Ash Wy Pen Hal Stan Craw Lang Mor Bex Ful Dun Wen",
        "ing en er le",
        "mouth wick ford haven port ton sea bury",
    ),
    (
        "Shi Ren Ao Mi Yo Ku Sa Na To Hi Ka Se",
        "ra no ka mi zu",
        "hama saki tsu ura jima zawa no mori",
    ),
    ("Nya Mba Ki Lu Zu Sa Ta Ngo Ma Ba Mo Ka", "la li we ri mo", "ndi bwe mbo nga zi lwa su ndo"),
    (
        "Thes Kor Mel Pyr Nax Kyth Eph Lem Ar Del Sam Ter",
        "al op in an er",
        "os ene ia ikon issa opolis eia ara",
    ),
)
# For each tongue, first syllables that only stand-ins for struck names have. No ordinary name
# begins as one of these does, so a stand-in never takes a name that another place would draw.
SPARE_STARTS = (
    "Cor Flor Riv Sol",
    "Vard Grim Hed Sval",
    "Ulu Ewa Olo Ili",
    "Zaf Jum Bur Ruh",
    "Brad Elm Clay Thax",
    "Aki Iwa Ume Yama",
    "Mwe Nzo Ru Dzi",
    "Ith Olyn Zel Myr",
)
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
PLAIN_TRIES = 6
LONGER_FRACTION = 0.3  # of names have one more middle syllable than they need
# Past the last tongue, a faction joins one's beginnings to the endings of one this much further on.
LAP_STRIDE = 3


def is_struck(name: str) -> bool:
    return _STRUCK.search(name) is not None


class Namer:
    """Gives no name twice, nor any that is `taken` or struck."""

    def __init__(self, seed: Seed, taken: Iterable[str]) -> None:
        self.seed, self.given = seed, set(taken)
        self.first_tongue = int(Stream(seed, "tongues").integers(len(TONGUES), 1)[0])

    def reserve(self, names: Iterable[str]) -> None:
        """None of these is given from now on, in any case."""
        self.given.update(name.strip().capitalize() for name in names)

    def name(self, faction: int, purpose: str, index: int) -> str:
        lap, turn = divmod(faction, len(TONGUES))
        tongue = (self.first_tongue + turn) % len(TONGUES)
        starts, middles, _ = TONGUES[tongue]
        endings = TONGUES[(tongue + lap * LAP_STRIDE) % len(TONGUES)][2]
        chance = Stream(self.seed, f"name of {purpose}", index)
        name = self._unused(chance, starts, middles, endings)
        # A struck name still counts as given, so that striking it shifts no other draw.
        while is_struck(name):
            name = self._unused(chance, SPARE_STARTS[tongue], middles, endings)
        return name

    def _unused(self, chance: Stream, starts: str, middles: str, endings: str) -> str:
        tries = 0
        while True:
            syllables = tries // PLAIN_TRIES + (chance.between(0, 1) < LONGER_FRACTION)
            parts = [part.split() for part in (starts, *[middles] * syllables, endings)]
            name = "".join(
                part[int(draw * len(part))]
                for part, draw in zip(parts, chance.uniform(len(parts)), strict=True)
            )
            if name not in self.given:
                self.given.add(name)
                return name
            tries += 1
