"""Names that can be said aloud, with one sound to each faction."""

from seedscape.basics.chance import Seed, Stream

# First syllables, middles and endings. Each faction draws on one set.
TONGUES = (
    ("Al Bel Cas Dor Mar Val Sen Tor Lu Per", "a e i an er el", "ora essa ino ara enza ito ella"),
    (
        "Skar Hav Thor Vin Bryn Ulf Kol Frey Ny Ost",
        "s e en a ar",
        "vik holm sund stad fjord ness by",
    ),
    ("Ka Ma Ho Lu Ta Wa No Pe Ki Mo", "la na hi ke lo ma", "nui lani kai loa hea puna roa"),
    ("Zan Qas Ish Dar Sab Mir Kha Tab Jal Az", "a i ar am ir", "abad ira un ash iyah im and"),
    (
        "Ash Wy Pen Hal Stan Craw Lang Mor Bex Ful",
        "ing en er le an",
        "mouth wick ford haven port ton sea",
    ),
    ("Shi Ren Ao Mi Yo Ku Sa Na To Hi", "ra no ka mi zu", "hama saki tsu ura jima zawa no"),
    ("Ny Mba Ki Lu Zu Sa Ta Ngo Ma Ba", "a lin wen ri mo", "ndi bwe mbo nga zi lwa su"),
    ("Thes Kor Mel Pyr Nax Ky Eph Lem Ar Del", "a o i an er", "os ene ia ikon ssa polis thea"),
)


class Namer:
    """Gives no name twice."""

    def __init__(self, seed: Seed) -> None:
        self.seed = seed
        self.given: set[str] = set()
        self.first_tongue = int(Stream(seed, "tongues").picks(len(TONGUES), 1)[0])

    def name(self, faction: int, purpose: str, index: int) -> str:
        tongue = TONGUES[(self.first_tongue + faction) % len(TONGUES)]
        starts, middles, endings = (part.split() for part in tongue)
        chance = Stream(self.seed, f"name of {purpose}", index)
        tries = 0
        while True:
            # Longer names are tried only as the short ones run out.
            parts = [
                starts,
                *[middles] * ((tries + index % 2 * 3) // 3 if tries < 3 else tries // 6 + 1),
                endings,
            ]
            draws = chance.shares(len(parts))
            name = "".join(
                part[int(draw * len(part))] for part, draw in zip(parts, draws, strict=True)
            )
            if name not in self.given:
                self.given.add(name)
                return name
            tries += 1
