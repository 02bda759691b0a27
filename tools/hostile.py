"""Recipes and options at their limits, or past them, drawn from their own declarations."""

from msgspec import inspect

import seedscape as ss
from seedscape.basics.chance import Stream
from seedscape.options import OPTIONS_OF, declared
from seedscape.recipes.designs import NAMING_FIELDS
from seedscape.recipes.schema import KINDS, bare, fields_of

PRESETS = ss.presets()
WRONG = [None, True, -1, 1e308, float("nan"), "", "\0", "é" * 999, [], [[]], {}, {"": {}}, 2**70]
WORDS = ["oak", "cod", "timber", "a", " ", "<b>&\"'", "山" * 12, "مرسى", "W" * 60]
WRONG_SHARE = 0.03  # of values
SITE_SIZES = (3, 40, 120, 120, 250, 250, 512, 3000)  # metres
GRID_SIDES = (16, 33, 64, 65, 129)
# Options whose declarations do not list their values. Large pictures are slow by right.
OPTION_VALUES = {
    "height": [4, 32, 33, 120],
    "width": [32, 256, 700],
    "frames": [1, 2, 3],
    "title": WORDS,
    "palette": [["#000000", "#ffffff"], ["#ff0000", "#ff0001", "#00ff00"]],
    "show": ["zones,tracks,rulers", "hexes,secrets", "hexes"],
    "hide": ["names,relief", "legend,compass", "plants,heights"],
    "crop": [(0, 0, 4, 4), (8, 8, 40, 20), (2.5, 0, 7, 1e6), (30, 1, 5, 15)],
}
NOT_TOP_DOWN = ("height", "width", "outline", "shadow", "ground")
ONLY_TOP_DOWN = ("tile", "metres", "playable")


class Hostile:
    def __init__(self, number):
        self.number, self.chance = number, Stream(number, "fuzz")
        self.cells, self.size = self.pick(GRID_SIDES), self.pick(SITE_SIZES)

    def pick(self, choices):
        return choices[int(self.chance.integers(len(choices), 1)[0])]

    def happens(self, share):
        return self.chance.between(0, 1) < share

    def preset(self, *kinds):
        return self.pick([name for name, kind in PRESETS.items() if kind in kinds])

    def recipe(self, kind):
        """A preset with a few of its fields disturbed."""
        table = self.usual(kind)
        for _ in range(self.pick([1, 2, 3, 6])):
            self.disturb(KINDS[kind], table, [kind])
        return table

    def usual(self, kind):
        seed = self.pick([self.number, self.number, f"word {self.number}"])
        table = {"base": self.preset(kind), "seed": seed}
        if kind == "world":
            table |= {"land": {"cells": max(self.cells, 32)}, "ports": {"first_wave": 2}}
        elif kind == "site":
            table["land"] = {"cells": self.cells}
            if self.happens(0.6):
                table = {"kind": kind, "seed": seed, "biome": self.biome()}
                table["land"] = {"cells": self.cells, "size": self.size}
                table["land"]["form"] = self.pick(["coast", "plain", "hills", "marsh", "canyon"])
        return table

    def biome(self):
        return self.pick(["temperate", "desert", "tundra", "swamp"])

    def site_with(self, kind, design):
        """A site on which that design stands."""
        site = self.usual("site") | {"designs": {"own": design}}
        if kind == "culture":
            town = {"culture": "own", "houses": self.pick([5, 30]), "walled": self.happens(0.3)}
            return site | {"towns": [town]}
        where = {"building": "buildings", "bed": "beds"}.get(kind) or self.pick(
            ["plants", "groves"]
        )
        return site | {where: [{"design": "own", "at": self.place()} for _ in range(3)]}

    def options(self, verb, kind):
        """A few of those that suit the kind of recipe."""
        options = {
            name: self.option(name, each)
            for name, each in declared(OPTIONS_OF[verb]).items()
            if kind in (each.option.kinds or [kind]) and self.happens(0.3)
        }
        if verb == "paint":
            options.pop("view", None)
            is_top_down = kind == "world" or self.happens(0.5)
            views = ["scene", "scene", "bank", "waterfall"] if kind == "site" else ["scene"]
            options["view"] = "top-down" if is_top_down else self.pick(views)
            options.setdefault("height", 64)
            for name in NOT_TOP_DOWN if is_top_down else ONLY_TOP_DOWN:
                options.pop(name, None)
        return options

    def option(self, name, declaration):
        if self.happens(WRONG_SHARE):
            return self.pick(WRONG)
        option = declaration.option
        usual = [True] if declaration.type is bool else option.only or option.limits
        return self.pick(declaration.choices or OPTION_VALUES.get(name) or usual)

    def disturb(self, record, table, path):
        name, field = self.pick(list(fields_of(record).items()))
        if isinstance(field.type, inspect.StructType) and isinstance(table.get(name, {}), dict):
            for _ in range(self.pick([1, 2, 4])):
                self.disturb(field.type.cls, table.setdefault(name, {}), [*path, name])
        elif name not in ("cells", "heightmap"):  # Large grids are slow by right.
            is_wrong = self.happens(WRONG_SHARE)
            table[name] = self.pick(WRONG) if is_wrong else self.value(field.type, [*path, name])

    def value(self, declared, path):
        """`path` is the recipe's kind, and then the fields that lead here."""
        match bare(declared):
            case inspect.FloatType(ge=least, le=most) | inspect.IntType(ge=least, le=most):
                shares = [0, 1, 1e-7, self.chance.between(0, 1), self.chance.between(0, 0.01)]
                number = least + (most - least) * self.pick(shares)
                return round(number) if isinstance(bare(declared), inspect.IntType) else number
            case inspect.BoolType():
                return self.pick([False, True])
            case inspect.LiteralType(values=words):
                return self.pick(words)
            case inspect.StrType(pattern=None, max_length=most):
                named = NAMING_FIELDS.get(KINDS[path[0]], {}).get(".".join(path[1:]))
                return self.preset(*named) if named else self.pick(WORDS)[:most]
            case inspect.StrType():
                return self.pick(["#000000", "#ffffff", "#ff00ff"])
            case inspect.TupleType():
                return self.cell() if path[0] == "world" else self.place()
            case inspect.VarTupleType(item_type=item, min_length=least, max_length=most):
                count = min(max(self.pick([0, 1, 1, 2, 3, 3, 12, 40]), least), most)
                return [self.value(item, path) for _ in range(count)]
            case inspect.StructType(cls=record):
                return {
                    name: self.value(field.type, [*path, name])
                    for name, field in fields_of(record).items()
                    if field.required or self.happens(0.4)
                }
            case inspect.DictType():
                kinds = self.pick([*NAMING_FIELDS[KINDS[path[0]]].values()])
                return {self.preset(*kinds): self.recipe(self.pick(kinds))}
        return self.pick([0, 1, -(2**63), *WORDS])

    def place(self):
        """In metres: mostly on the land, and often at its edge."""
        reach = 1e6 if self.happens(0.01) else min(self.size, 400)
        return [round(reach * self.pick([0, 1, *self.chance.uniform(6).tolist()]), 1) for _ in "xy"]

    def cell(self):
        last = max(self.cells, 32) - 1
        return [round(last * self.pick([0, 1, *self.chance.uniform(6).tolist()])) for _ in "xy"]
