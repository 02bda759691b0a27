"""New designs from a seed: a cross of two presets, in fresh colours that go together.

Wholly random numbers give broken plants. A cross keeps proportions that are known to work.
"""

from typing import Any, NamedTuple

from msgspec import inspect

from seedscape.basics.chance import Seed, Stream
from seedscape.basics.colour import encode, from_oklch, to_hex
from seedscape.recipes.checking import Checker, Table
from seedscape.recipes.flower import Flower
from seedscape.recipes.loading import load, to_table
from seedscape.recipes.schema import fields_of
from seedscape.recipes.tree import Tree

# Each group's members are alike enough to cross.
FAMILIES = {
    "tree": (
        ("oak", "blossom", "jacaranda", "fruit-tree"),
        ("oak", "fruit-tree", "willow"),
        ("acacia", "jacaranda", "blossom"),
        ("baobab", "oak", "acacia"),
        ("maple", "red-alder", "cottonwood"),
        ("cypress", "maple"),
        ("willow", "blossom"),
        ("pine",),
        ("palm",),
        ("vine-maple", "sitka-alder"),
        ("scrub-willow",),
        ("dogwood", "hibiscus"),
    ),
    "flower": (("daisy", "rose"), ("tulip", "daisy"), ("daisy",), ("rose", "tulip")),
}
MOST_CROSSING = 0.45  # the furthest that a child's numbers go from its mother's toward its father's
MUTATION = 0.14  # each number then moves by up to this fraction


class Tone(NamedTuple):
    """A colour in OKLCh."""

    lightness: float
    chroma: float
    hue: float  # degrees


# A lightness, a chroma, and the range that the hue is drawn from.
Tones = tuple[tuple[float, float, tuple[int, int]], ...]
GREENS: Tones = (
    (0.6, 0.135, (128, 148)),
    (0.68, 0.14, (126, 138)),
    (0.56, 0.095, (150, 185)),
    (0.68, 0.07, (150, 200)),
)
AUTUMN_TONES: Tones = ((0.77, 0.145, (78, 98)), (0.63, 0.17, (28, 55)), (0.52, 0.13, (350, 378)))
# A summer crown may have autumn's colours, but the two plainest greens are listed twice.
CROWN_TONES = GREENS + AUTUMN_TONES + GREENS[:2]
PINK: Tones = ((0.79, 0.11, (340, 375)),)
FRUIT_TONES: Tones = (
    (0.62, 0.2, (345, 390)),
    (0.76, 0.16, (48, 72)),
    (0.87, 0.16, (88, 100)),
    (0.64, 0.15, (285, 320)),
)
BLUE_AND_WHITE: Tones = ((0.68, 0.13, (250, 280)), (0.94, 0.025, (320, 450)))
PETAL_TONES = PINK + FRUIT_TONES + BLUE_AND_WHITE
# Lightness and chroma: brown, dark, tan and birch white.
BARKS, BARK_HUES = ((0.5, 0.05), (0.42, 0.035), (0.6, 0.05), (0.84, 0.015)), (40, 85)
YELLOW_HUES, GREEN_HUES = (70, 110), (110, 210)
YELLOW_CENTRE = Tone(0.83, 0.16, 90)
# Colour harmonies, as degrees of hue.
ANALOGOUS, COMPLEMENTARY = (-30, 30), (150, 180)
SHADE_STEP = 0.035  # of lightness, between the colours of one list
BROAD_LEAVES = ("lozenge", "lobed", "palmate", "feather")
# What a green tree may carry. Repeats are weights.
ORNAMENTS = ("", "", "blossom", "blossom", "fruit")
PETAL_COUNTS = (5, 5, 6, 8, 12, 16)
TOUCHING_WIDTHS = 4.6  # the sum of a ring's petal widths at which neighbours just touch


class Dice:
    def __init__(self, seed: Seed, kind: str) -> None:
        self.stream = Stream(seed, f"surprise {kind}")

    def between(self, low: float, high: float) -> float:
        return round(self.stream.between(low, high), 3)

    def one_of(self, choices: tuple[Any, ...]) -> Any:
        return choices[int(self.stream.integers(len(choices), 1)[0])]

    def tone(self, tones: Tones) -> Tone:
        lightness, chroma, hues = self.one_of(tones)
        return Tone(lightness, chroma, self.between(*hues))


def surprise_design(kind: str, seed: Seed) -> Tree | Flower:
    seed = load("oak", seed=seed).seed  # Checked, and spelt as a recipe spells it.
    dice = Dice(seed, kind)
    family = dice.one_of(FAMILIES[kind])
    mother, father = (to_table(load(dice.one_of(family))) for _ in range(2))
    record, dress = (Tree, _dress_tree) if kind == "tree" else (Flower, _dress_flower)
    table = _crossed(record, mother, father, dice.between(0, MOST_CROSSING), dice)
    table |= {"seed": seed, "variety": 1, "season": "summer"}
    dress(table, dice)
    # Cleaning clamps what mutation pushed out of range.
    return Checker(cleaning=True).record(record, table)


def _crossed(record: type, mother: Table, father: Table, fraction: float, dice: Dice) -> Table:
    """Blend crossover and mutation of every number. All else is the mother's."""
    child = {}
    for name, field in fields_of(record).items():
        value = mother[name]
        if isinstance(field.type, inspect.StructType) and name != "blossom":
            value = _crossed(field.type.cls, value, father[name], fraction, dice)
        elif isinstance(field.type, inspect.FloatType | inspect.IntType) and name != "levels":
            # Zero switches a feature off, and half of a feature is no good.
            if value and father[name]:
                value += (father[name] - value) * fraction
            value = float(f"{value * dice.between(1 - MUTATION, 1 + MUTATION):.3g}")
        child[name] = value
    return child


def _hex(tone: Tone) -> str:
    return to_hex(encode(from_oklch(*tone)))


def _shades(tone: Tone, count: int = 2, hue_step: float = -6) -> list[str]:
    return [
        _hex(Tone(tone.lightness + SHADE_STEP * step, tone.chroma, tone.hue + hue_step * step))
        for step in range(count)
    ]


def _dress_tree(table: Table, dice: Dice) -> None:
    leaves, is_palm = table["leaves"], table["form"] == "fronds"
    summer = dice.tone(GREENS if is_palm else CROWN_TONES)
    spring = summer._replace(lightness=summer.lightness + 0.07)
    winter = Tone(summer.lightness - 0.03, summer.chroma * 0.7, summer.hue)
    if leaves["mark"] in BROAD_LEAVES:
        leaves["mark"] = dice.one_of(BROAD_LEAVES)
    leaves |= {
        "mix": dice.one_of(("gradient", "patches", "tips", "random")),
        "spring": _shades(spring),
        "summer": _shades(summer, 3),
        "autumn": _shades(dice.tone(AUTUMN_TONES), 3, 12),
        "winter": _shades(winter) if leaves["winter"] else [],
    }
    lightness, chroma = dice.one_of(BARKS)
    bark = Tone(lightness, chroma, dice.between(*BARK_HUES))
    twig = bark._replace(lightness=min(lightness, 0.55) - 0.06)
    table["bark"] |= {"colour": _hex(bark), "twig_colour": _hex(summer if is_palm else twig)}
    if not is_palm:
        table["blossom"]["seasons"], table["fruit"]["seasons"] = [], []
        if GREEN_HUES[0] < summer.hue < GREEN_HUES[1]:
            _add_ornament(table, dice)


def _add_ornament(table: Table, dice: Dice) -> None:
    leaves, ornament = table["leaves"], dice.one_of(ORNAMENTS)
    if ornament == "blossom" and leaves["mark"] not in ("needle", "scale"):
        if table["blossom"]["count"]:  # It has single flowers, in place of a covered crown.
            cover = 0.0
        else:
            cover = 1.0 if leaves["curtains"] else dice.one_of((1.0, 0.75))
        petals = _shades(dice.tone(PETAL_TONES), 2, 8)
        table["blossom"] |= {"seasons": ["spring"], "cover": cover, "colours": petals}
        table["season"] = "spring"
    elif ornament == "fruit":
        table["fruit"] = {
            "seasons": ["summer", "autumn"],
            "count": 60,
            "colours": _shades(dice.tone(FRUIT_TONES)),
            "size": round(leaves["clump_size"] * 0.2, 3),
            "stretch": dice.between(0.9, 1.5),
        }


def _dress_flower(table: Table, dice: Dice) -> None:
    petal, leaf = dice.tone(PETAL_TONES), dice.tone(GREENS)
    # Yellow turned toward green looks sickly.
    is_yellow = YELLOW_HUES[0] < petal.hue < YELLOW_HUES[1]
    turn = ANALOGOUS[0] if is_yellow else dice.one_of(ANALOGOUS)
    partner = Tone(min(petal.lightness + 0.14, 0.93), petal.chroma * 0.85, petal.hue + turn)
    dark_centre = Tone(0.35, 0.07, petal.hue + dice.one_of(COMPLEMENTARY))
    centre = dice.one_of((YELLOW_CENTRE, dark_centre))
    young_leaf = leaf._replace(lightness=leaf.lightness + 0.05)
    table["leaves"] |= {"spring": _shades(young_leaf), "summer": _shades(leaf)}

    rings = _petal_rings(dice)
    has_few_petals = rings[0]["count"] <= 6
    colours = [_hex(petal), _hex(partner)]
    bloom = table["bloom"]
    bloom |= {
        "seasons": ["spring", "summer"],
        "petal": dice.one_of(("round", "round", "pointed")),
        "colours": dice.one_of((colours, colours[::-1])),
        "mix": dice.one_of(("ring", "tipped", "tipped", "ring" if has_few_petals else "alternate")),
        "centre_colour": _hex(centre),
        "centre_size": dice.between(0.16, 0.32),
        "centre_stretch": dice.between(0.5, 1.3),
        "nod": dice.between(15, 40),
        "rings": rings,
    }
    arrangement = dice.one_of(("single", "spike", "cluster")) if has_few_petals else "single"
    if arrangement != "single":
        bloom |= {"arrangement": arrangement, "florets": 10, "rings": rings[:1], "nod": 70}
        bloom |= {"size": dice.between(0.13, 0.17), "span": dice.between(0.32, 0.42)}
        table["stems"]["count"] = min(round(table["stems"]["count"]), 4)
        table["leaves"]["climb"] = min(table["leaves"]["climb"], 0.5)


def _petal_rings(dice: Dice) -> list[Table]:
    """From the outside in, each shorter, more upright and more cupped than the last."""
    count, openness = dice.one_of(PETAL_COUNTS), dice.between(52, 88)
    curl, rings = dice.between(-45, 35), dice.one_of((1, 1, 2, 3) if count < 12 else (1, 2))
    width = round(min(TOUCHING_WIDTHS / count * dice.between(0.8, 1.15), 1.05), 2)
    return [
        {
            "count": count,
            "length": round(1 - 0.2 * ring, 2),
            "width": width,
            "openness": round(openness - 17 * ring),
            "curl": round(curl - 8 * ring),
        }
        for ring in range(rings)
    ]
