"""New designs from a seed: a cross of two presets, in fresh colours that go together.

Wholly random numbers give broken plants. A cross keeps proportions that are known to work.
"""

from typing import Any

from msgspec import inspect

from seedscape.basics.chance import Seed, Stream
from seedscape.basics.colour import encode, from_oklch, to_hex
from seedscape.recipes.bed import Design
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
MOST_CROSSING = 0.45
MUTATION = 0.14
# OKLCh lightness, chroma and range of hue.
LEAF_TONES = (
    (0.6, 0.135, (128, 148)),
    (0.68, 0.14, (126, 138)),
    (0.56, 0.095, (150, 185)),
    (0.68, 0.07, (150, 200)),
    (0.77, 0.145, (78, 98)),
    (0.63, 0.17, (28, 55)),
    (0.52, 0.13, (350, 378)),
)
PETAL_TONES = (
    (0.79, 0.11, (340, 375)),
    (0.62, 0.2, (345, 390)),
    (0.76, 0.16, (48, 72)),
    (0.87, 0.16, (88, 100)),
    (0.64, 0.15, (285, 320)),
    (0.68, 0.13, (250, 280)),
    (0.94, 0.025, (320, 450)),
)
# Neighbouring, split and opposite hues.
HARMONIES = (-30, 30, 150, 180)
Tone = tuple[float, float, float]


class Dice:
    def __init__(self, seed: Seed, kind: str) -> None:
        self.stream = Stream(seed, f"surprise {kind}")

    def between(self, low: float, high: float) -> float:
        return round(self.stream.between(low, high), 3)

    def one_of(self, choices: tuple[Any, ...]) -> Any:
        return choices[int(self.stream.picks(len(choices), 1)[0])]

    def tone(self, tones: tuple[tuple[float, float, tuple[int, int]], ...]) -> Tone:
        lightness, chroma, hues = self.one_of(tones)
        return lightness, chroma, self.between(*hues)


def surprise_design(kind: str, seed: Seed) -> Design:
    seed = load("oak", seed=seed).seed  # Checked, and spelt as a recipe spells it.
    dice = Dice(seed, kind)
    family = dice.one_of(FAMILIES[kind])
    mother, father = (to_table(load(dice.one_of(family))) for _ in range(2))
    record = Tree if kind == "tree" else Flower
    table = _crossed(record, mother, father, dice.between(0, MOST_CROSSING), dice)
    (_dress_tree if kind == "tree" else _dress_flower)(table, dice)
    # Cleaning clamps what mutation pushed out of range.
    return Checker(cleaning=True).record(record, table | {"seed": seed, "variety": 1})


def _crossed(record: type, mother: Table, father: Table, share: float, dice: Dice) -> Table:
    child = {}
    for name, field in fields_of(record).items():
        value = mother[name]
        if isinstance(field.type, inspect.StructType) and name != "blossom":
            value = _crossed(field.type.cls, value, father[name], share, dice)
        elif isinstance(field.type, inspect.FloatType | inspect.IntType) and name != "levels":
            # Zero switches a feature off, and half of a feature is no good.
            if value and father[name]:
                value += (father[name] - value) * share
            value = float(f"{value * dice.between(1 - MUTATION, 1 + MUTATION):.3g}")
        child[name] = value
    return child


def _shades(tone: Tone, count: int = 2, turn: float = -6) -> list[str]:
    lightness, chroma, hue = tone
    return [
        to_hex(encode(from_oklch(lightness + 0.035 * step, chroma, hue + turn * step)))
        for step in range(count)
    ]


def _dress_tree(table: Table, dice: Dice) -> None:
    leaves, is_palm = table["leaves"], table["form"] == "fronds"
    tone = dice.tone(LEAF_TONES[:4] if is_palm else LEAF_TONES + LEAF_TONES[:2])
    is_green = 110 < tone[2] < 210
    if leaves["mark"] in ("lozenge", "lobed", "palmate", "feather"):
        leaves["mark"] = dice.one_of(("lozenge", "lobed", "palmate", "feather"))
    leaves |= {
        "mix": dice.one_of(("gradient", "patches", "tips", "random")),
        "spring": _shades((tone[0] + 0.07, tone[1], tone[2])),
        "summer": _shades(tone, 3),
        "autumn": _shades(dice.tone(LEAF_TONES[4:]), 3, 12),
        "winter": _shades((tone[0] - 0.03, tone[1] * 0.7, tone[2])) if leaves["winter"] else [],
    }
    bark = (
        dice.one_of(((0.5, 0.05), (0.42, 0.035), (0.6, 0.05), (0.84, 0.015))),
        dice.between(40, 85),
    )
    twig = (min(bark[0][0], 0.55) - 0.06, bark[0][1], bark[1])
    table["bark"] |= {"colour": _shades((*bark[0], bark[1]))[0], "twig_colour": _shades(twig)[0]}
    table["season"] = "summer"
    if is_palm:
        table["bark"]["twig_colour"] = leaves["summer"][0]
        return
    table["blossom"]["seasons"], table["fruit"]["seasons"] = [], []
    extra = dice.one_of(("", "", "blossom", "blossom", "fruit")) if is_green else ""
    if extra == "blossom" and leaves["mark"] not in ("needle", "scale"):
        cover = (
            0.0
            if table["blossom"]["count"]
            else 1.0
            if leaves["curtains"]
            else dice.one_of((1.0, 0.75))
        )
        petals = _shades(dice.tone(PETAL_TONES), 2, 8)
        table["blossom"] |= {"seasons": ["spring"], "cover": cover, "colours": petals}
        table["season"] = "spring"
    elif extra == "fruit":
        colours = _shades(dice.tone(PETAL_TONES[1:5]))
        size, stretch = leaves["clump_size"] * 0.2, dice.between(0.9, 1.5)
        table["fruit"] = {"seasons": ["summer", "autumn"], "count": 60, "colours": colours}
        table["fruit"] |= {"size": round(size, 3), "stretch": stretch}


def _dress_flower(table: Table, dice: Dice) -> None:
    tone, leaf = dice.tone(PETAL_TONES), dice.tone(LEAF_TONES[:4])
    # Yellow turned toward green looks sickly.
    turn = HARMONIES[0] if 70 < tone[2] < 110 else dice.one_of(HARMONIES[:2])
    partner = (min(tone[0] + 0.14, 0.93), tone[1] * 0.85, tone[2] + turn)
    centre = dice.one_of(((0.83, 0.16, 90), (0.35, 0.07, tone[2] + dice.one_of(HARMONIES[2:]))))
    table["leaves"] |= {"spring": _shades((leaf[0] + 0.05, *leaf[1:])), "summer": _shades(leaf)}
    table["season"] = "summer"

    count, openness = dice.one_of((5, 5, 6, 8, 12, 16)), dice.between(52, 88)
    curl, layers = dice.between(-45, 35), dice.one_of((1, 1, 2, 3) if count < 12 else (1, 2))
    # Petals just wide enough to touch their neighbours.
    width = round(min(4.6 / count * dice.between(0.8, 1.15), 1.05), 2)
    rings = [
        {"count": count, "length": round(1 - 0.2 * layer, 2), "width": width}
        | {"openness": round(openness - 17 * layer), "curl": round(curl - 8 * layer)}
        for layer in range(layers)
    ]
    bloom = table["bloom"]
    bloom |= {
        "seasons": ["spring", "summer"],
        "petal": dice.one_of(("round", "round", "pointed")),
        "colours": [_shades(tone)[0], _shades(partner)[0]][:: dice.one_of((1, -1))],
        "mix": dice.one_of(("ring", "tipped", "tipped", "alternate" if count > 6 else "ring")),
        "centre_colour": _shades(centre)[0],
        "centre_size": dice.between(0.16, 0.32),
        "centre_stretch": dice.between(0.5, 1.3),
        "nod": dice.between(15, 40),
        "rings": rings,
    }
    arrangement = dice.one_of(("single", "spike", "cluster")) if count <= 6 else "single"
    if arrangement != "single":
        bloom |= {"arrangement": arrangement, "florets": 10, "rings": rings[:1], "nod": 70}
        bloom |= {"size": dice.between(0.13, 0.17), "span": dice.between(0.32, 0.42)}
        table["stems"]["count"] = min(round(table["stems"]["count"]), 4)
        table["leaves"]["climb"] = min(table["leaves"]["climb"], 0.5)
