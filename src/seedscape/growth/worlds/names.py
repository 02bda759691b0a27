"""Names that can be said aloud, with one sound to each faction."""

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
# Plain names are tried this many times before longer ones.
PLAIN_TRIES = 6


class Namer:
    """Gives no name twice, nor any that is `taken`."""

    def __init__(self, seed: Seed, taken: Iterable[str]) -> None:
        self.seed, self.given = seed, set(taken)
        self.first_tongue = int(Stream(seed, "tongues").picks(len(TONGUES), 1)[0])

    def reserve(self, names: Iterable[str]) -> None:
        """None of these is given from now on, in any case."""
        self.given.update(name.strip().capitalize() for name in names)

    def name(self, faction: int, purpose: str, index: int) -> str:
        # Past the last tongue, a faction joins one's beginnings to another's endings.
        lap, tongue = divmod(faction, len(TONGUES))
        starts, middles, _ = TONGUES[(self.first_tongue + tongue) % len(TONGUES)]
        endings = TONGUES[(self.first_tongue + tongue + lap * 3) % len(TONGUES)][2]
        chance, tries = Stream(self.seed, f"name of {purpose}", index), 0
        while True:
            syllables = tries // PLAIN_TRIES + (chance.between(0, 1) < 0.3)
            parts = [part.split() for part in (starts, *[middles] * syllables, endings)]
            name = "".join(
                part[int(draw * len(part))]
                for part, draw in zip(parts, chance.shares(len(parts)), strict=True)
            )
            if name not in self.given:
                self.given.add(name)
                return name
            tries += 1
