"""Each feature through Python, the command line and the studio: small, and ten times as large."""

import json
import shlex
from dataclasses import dataclass, field
from itertools import chain, count
from pathlib import Path

from studios import running_studio
from timing import median_seconds, table, whole_process

import seedscape as ss
from seedscape.recipes.loading import to_table

# Only quick jobs are repeated: up to so many times, within so many seconds.
RUNS, PATIENCE = 9, 0.15
# The studio keeps what it grew last, so each row has seeds of its own.
seed_shifts = count(100_000, 100_000)


@dataclass
class Size:
    words: str
    fields: dict = field(default_factory=dict)  # of the recipe
    options: dict = field(default_factory=dict)  # of the verb


def places(number):
    return [
        {"cell": [20 + each * 37 % 360, 20 + each * 53 % 360], "name": f"Wreck {each}"}
        | {"sign": "wreck"}
        for each in range(number)
    ]


SOURCES = {
    "site": {"kind": "site", "biome": "temperate", "land": {"form": "valley"}},
    "port": {"kind": "site", "biome": "temperate", "land": {"form": "coast", "shore": "cove"}},
    "world": {"base": "continents", "land": {"cells": 400}},
}
USUAL = [Size("")]
BEDS = [*USUAL, Size("10 times the area", {"length": 9.5, "width": 6.3})]
ROCKS = [Size(f"{number} stones", {"count": number}) for number in (2, 16)]
HOUSES = [Size(f"{length} m", {"length": length, "width": length * 0.6}) for length in (8, 25)]
SHIPS = [Size(f"{length} m", {"length": length, "width": length / 3}) for length in (13, 41)]
STAGES = [Size("sapling", {"age": 0.2}), Size("dead", {"state": "dead"})]
SPRITES = [Size(f"{height} px", options={"height": height}) for height in (128, 405)]
TILES = [Size(f"{tile} px tiles", options={"tile": tile}) for tile in (16, 48)]
BACKDROPS = [Size(f"{height} px", options={"height": height}) for height in (180, 570)]
SITES = [
    Size(f"{metres} m, {cells}²", {"land.size": metres, "land.cells": cells})
    for metres, cells in ((160, 206), (506, 650))
]
TOWNS = [
    Size(f"{houses} houses", {"land.size": metres, "towns": [{"houses": houses}]})
    for houses, metres in ((20, 300), (200, 560))
]
WORLDS = [Size(f"{cells}²", {"land.cells": cells}) for cells in (400, 1265)]
PLACES = [Size(f"{number} places", {"places": places(number)}) for number in (20, 200)]
WIDTHS = [Size(f"{width} px", options={"width": width}) for width in (1200, 3795)]
PAPERS = [Size(paper.upper(), options={"paper": paper}) for paper in ("a4", "a1")]
TOP_DOWN = {"view": "top-down"}

# The verb, the preset or source, the verb's options, the extension, and the sizes.
JOBS = [
    ("model", "oak", {}, ".glb", [*USUAL, *STAGES]),
    ("model", "oak", {"lods": True}, ".glb", USUAL),
    ("model", "oak", {"compress": True}, ".glb", USUAL),
    ("model", "oak", {}, ".html", USUAL),
    ("model", "oak", {}, ".tscn", USUAL),
    ("model", "flower-bed", {}, ".glb", BEDS),
    ("model", "crag", {}, ".glb", ROCKS),
    ("model", "english-house", {}, ".glb", HOUSES),
    ("model", "ship", {}, ".glb", SHIPS),
    ("paint", "oak", {}, ".png", SPRITES),
    ("paint", "oak", {"frames": 8}, ".gif", SPRITES),
    ("paint", "crag", {}, ".png", SPRITES),
    ("paint", "english-house", {}, ".png", SPRITES),
    ("paint", "ship", {"headings": 8}, ".tres", SPRITES),
    ("paint", "oak", TOP_DOWN, ".png", TILES),
    ("paint", "english-house", TOP_DOWN, ".png", TILES),
    ("grow", "site", {}, ".npz", SITES),
    ("model", "site", {}, ".glb", SITES),
    ("model", "site", {"compress": True}, ".glb", SITES),
    ("model", "site", {}, ".html", SITES),
    ("model", "site", {"playable": True}, ".tscn", SITES),
    ("model", "port", {}, ".glb", TOWNS),
    ("chart", "site", {}, ".png", SITES),
    ("paint", "site", {}, ".png", BACKDROPS),
    ("paint", "site", TOP_DOWN, ".png", SITES),
    ("paint", "site", TOP_DOWN, ".tmj", SITES),
    ("paint", "site", TOP_DOWN, ".tscn", SITES),
    ("grow", "world", {}, ".json", WORLDS),
    ("paint", "world", {}, ".tmj", WORLDS),
    ("chart", "world", {}, ".png", WORLDS),
    ("chart", "world", {"style": "sea-chart"}, ".svg", PLACES),
    ("chart", "world", {"crop": [150, 150, 250, 250]}, ".png", WIDTHS),
    ("chart", "world", {}, ".pdf", PAPERS),
]


def flags(options):
    def flag(name, value):
        value = ",".join(map(str, value)) if isinstance(value, list) else value
        return f"--{name} {value}".removesuffix(" True")

    return [flag(*each) for each in options.items()]


def row(words, size, in_python, in_studio=None, command=None):
    """The two functions take a seed, and the command has `{n}` for one."""
    shift = next(seed_shifts)

    def timed(work):
        return work and median_seconds(lambda seed: work(seed + shift), RUNS, 0, PATIENCE)

    seconds, megabytes = whole_process(command) if command else (None, None)
    times = timed(in_python), timed(in_studio), seconds
    shown = (f"{each:.3g}" if each else "" for each in times)
    return f"`{words}`", size, *shown, f"{megabytes:.0f}" if megabytes else ""


def asked(studio, job, **request):
    reply = studio.post(f"/jobs/{job}", json.dumps(request))[1]
    assert not reply.startswith(b'{"refusal"'), reply


def export_row(studio, verb, source, options, suffix, size, is_first):
    recipe, file = ss.load(SOURCES.get(source, source), set=size.fields), "a" + suffix
    words = " ".join([verb, source, *flags(options), "-o", file])
    options, fields = options | size.options, to_table(recipe)

    def in_python(seed):
        getattr(ss, verb)(recipe, seed=seed, **options).files(Path(file))

    def in_studio(seed):
        seeded = fields | {"seed": seed}
        asked(studio, "export", verb=verb, file=file, recipe=seeded, options=options)

    if is_first:  # Its modules and kernels are loaded.
        in_python(0), in_studio(0)
    command = " ".join([verb, ss.share(recipe), *flags(options), "--seed {n} -o", file])
    return row(words, size.words, in_python, in_studio, command)


def sheet_row(studio, siblings):
    ages, states = [0.3, 1], ["stump"]
    variants = {"ages": ages, "states": states, "count": siblings}
    words = "sheet oak --age 0.3 --age 1 --state stump -o a.json"

    def in_python(seed):
        sprites = ss.batch(ss.paint, "oak", seed=seed, count=siblings)
        stages = (ss.stages(each, ages=ages, states=states) for each in sprites)
        ss.sheet(chain.from_iterable(stages)).files(Path("a.json"))

    def in_studio(seed):
        recipe = {"base": "oak", "seed": seed}
        asked(studio, "export", verb="sheet", file="a.json", recipe=recipe, variants=variants)

    command = f"{words} --count {siblings} --seed {{n}}"
    return row(words, f"{siblings} siblings", in_python, in_studio, command)


def visit_row(studio, size):
    """Only the command has to grow the world first."""
    world = ss.grow(SOURCES["world"], seed=next(seed_shifts), set=size.fields)
    fields, ports = to_table(world.recipe), world.ports

    def in_python(seed):
        ss.visit(world, ports[seed % len(ports)])

    def in_studio(seed):
        asked(studio, "visit", recipe=fields, files={}, cell=ports[seed % len(ports)].cell)

    in_python(0), in_studio(0)
    command = f"visit {ss.share(world.recipe)} {shlex.quote(ports[0].name)}"
    return row("visit world PORT", size.words, in_python, in_studio, command)


def rows(studio):
    for *job, sizes in JOBS:
        yield from (export_row(studio, *job, size, size is sizes[0]) for size in sizes)
    yield from (sheet_row(studio, siblings) for siblings in (3, 30))
    yield from (visit_row(studio, size) for size in WORLDS)


def run():
    with running_studio() as studio, ss.notices():
        table("Job | Size | Python s | Studio s | Command s | Command's peak MB", rows(studio))
