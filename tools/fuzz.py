"""Tries hostile recipes, share codes and files, each in a process with capped time and memory.

`python tools/fuzz.py FIRST COUNT` tries those numbered cases, and prints each that is neither made
nor refused. An even case is a preset with a few fields at their limits, or past them. An odd one is
fifty damaged copies of a file.
"""

import json
import os
import resource
import signal
import sys
import tempfile
import traceback
import warnings
from collections import Counter
from contextlib import suppress
from pathlib import Path

from damage import SAMPLES, damaged
from msgspec import inspect

import seedscape as ss
from seedscape.basics.chance import Stream
from seedscape.outputs.exporters import EXTENSIONS
from seedscape.recipes import codes
from seedscape.recipes.loading import from_table
from seedscape.recipes.schema import KINDS, bare, fields_of

SECONDS, GIGABYTES = 60, 4
OUTCOMES = {0: "made", 2: "refused"}
WRONG = [None, True, -1, 1e308, float("nan"), "", "\0", "é" * 999, [], [[]], {}, {"": {}}, 2**70]
WORDS = ["oak", "reed", "water-lily", "palm", "hedge", "flower-bed", "a", "<b>&\"'", "山" * 60]
OPTIONS = {
    "model": {
        "style": ["painterly", "low-poly", "clay", "leafy", "inked"],
        "detail": ["high", "low", "impostor"],
        "palette_texture": [False, False, True],
        "collider": [False, True],
        "lods": [False, False, False, True],
        "instancing": [False, True],
    },
    "paint": {
        "style": ["painted", "crisp"],
        "height": [4, 32, 33, 120],
        "frames": [1, 2],
        "layers": [False, True],
        "palette": [None, ["#000000", "#ffffff"]],
    },
    "chart": {
        "style": ["atlas", "sea-chart"],
        "show": [(), "zones,tracks", "hexes,secrets"],
        "crop": [None, (0, 0, 4, 4), (8, 8, 40, 20)],
        "lettering": [100, 200],
    },
    "grow": {"engine": [None, "unity"], "masks": [False, True]},
}
VERBS = {"site": list(OPTIONS), "world": ["chart", "grow", "visit"]}


class Case:
    def __init__(self, number):
        self.chance = Stream(number, "fuzz")
        self.kind = self.pick([*KINDS, "site", "site", "world", "world"])
        base = self.pick([name for name, kind in ss.presets().items() if kind == self.kind])
        self.table = {"base": base, "seed": number}
        if self.kind in VERBS:
            self.table["land"] = {"cells": self.pick([16, 33, 64, 129])}
        if self.kind == "world":
            self.table["ports"] = {"first_wave": 2}
        for _ in range(self.pick([1, 2, 3, 6])):
            self.disturb(KINDS[self.kind], self.table)
        self.as_code = self.pick([False, True])
        self.verb = self.pick(VERBS.get(self.kind, ["model", "paint"]))
        self.options = {key: self.pick(each) for key, each in OPTIONS.get(self.verb, {}).items()}

    def pick(self, choices):
        return choices[int(self.chance.integers(len(choices), 1)[0])]

    def disturb(self, record, table):
        name, field = self.pick(list(fields_of(record).items()))
        if isinstance(field.type, inspect.StructType) and isinstance(table.get(name, {}), dict):
            for _ in range(self.pick([1, 2, 4])):
                self.disturb(field.type.cls, table.setdefault(name, {}))
        elif name not in ("cells", "heightmap"):  # Large grids are slow by right.
            is_wrong = self.chance.between(0, 1) < 0.04
            table[name] = self.pick(WRONG) if is_wrong else self.value(field.type)

    def value(self, declared):
        match bare(declared):
            case inspect.FloatType(ge=least, le=most) | inspect.IntType(ge=least, le=most):
                shares = [0, 1, 1e-7, self.chance.between(0, 1), self.chance.between(0, 0.01)]
                number = least + (most - least) * self.pick(shares)
                return round(number) if isinstance(bare(declared), inspect.IntType) else number
            case inspect.BoolType():
                return self.pick([False, True])
            case inspect.LiteralType(values=words):
                return self.pick(words)
            case inspect.StrType(pattern=pattern):
                return self.pick(["#000000", "#ffffff", "#ff00ff"] if pattern else WORDS)
            case inspect.TupleType():
                reach = self.pick([0, 1, 30, 400, 400, 400, 512, 1e6])
                return [round(reach * self.pick([0, 1, *self.chance.uniform(4)])) for _ in "xy"]
            case inspect.VarTupleType(item_type=item, min_length=least, max_length=most):
                count = min(max(self.pick([0, 1, 1, 2, 3, 12, 40]), least), most)
                return [self.value(item) for _ in range(count)]
            case inspect.StructType(cls=record):
                fields = fields_of(record).items()
                wanted = [each for each in fields if each[1].required or self.pick([False, True])]
                return {name: self.value(field.type) for name, field in wanted}
            case inspect.DictType():
                return {self.pick(WORDS): {"base": self.pick(WORDS[:6])}}
        return self.pick([0, -(2**63), *WORDS])

    def run(self):
        source = codes.pack(self.table) if self.as_code else from_table(self.table)
        if self.verb == "visit":
            for port in (world := ss.grow(source)).ports[:1]:
                ss.grow(ss.visit(world, port.name))
            return
        made = getattr(ss, self.verb)(source, **self.options)
        for suffix in EXTENSIONS[self.verb]:
            if (self.verb, suffix) != ("model", ".png"):
                made.files(Path("case" + suffix))


def read_damaged(number):
    chance = Stream(number, "damage")
    name, (read, whole) = list(SAMPLES.items())[number // 2 % len(SAMPLES)]
    with tempfile.TemporaryDirectory() as folder:
        for _ in range(50):
            content = whole
            for _ in range(1 + chance.integers(4, 1)[0]):
                content = damaged(content, chance)
            (path := Path(folder, name)).write_bytes(content)
            with suppress(ss.SeedscapeError):
                read(path)


def outcome(number):
    if worker := os.fork():
        ending = os.waitstatus_to_exitcode(os.waitpid(worker, 0)[1])
        if ending not in OUTCOMES:
            what = "took too long" if ending == -signal.SIGALRM else f"ended with {ending}"
            print(number, what, "" if number % 2 else vars(Case(number)), flush=True)
        return OUTCOMES.get(ending, "failed")
    signal.alarm(SECONDS)
    resource.setrlimit(resource.RLIMIT_AS, (GIGABYTES * 2**30,) * 2)
    warnings.simplefilter("error")
    warnings.simplefilter("ignore", ss.SeedscapeWarning)
    try:
        read_damaged(number) if number % 2 else Case(number).run()
    except ss.SeedscapeError:
        os._exit(2)
    except Exception:
        traceback.print_exc(-2)
        os._exit(1)
    os._exit(0)


if __name__ == "__main__":
    first, count = map(int, sys.argv[1:])
    # Each fork starts with the kernels loaded.
    small = {"land.cells": 64}
    ss.grow("classic", set=small)
    world = ss.grow("archipelago", set=small | {"ports.first_wave": 2})
    ss.chart(world)
    ss.paint(ss.visit(world, world.ports[0].name), height=32)
    counts = Counter(map(outcome, range(first, first + count)))
    print(json.dumps(counts))
    sys.exit(counts["failed"] > 0)
