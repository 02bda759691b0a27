"""Each feature through Python, the command line and the studio: small, usual and ten times that."""

import json
from itertools import chain
from pathlib import Path

from timing import median_seconds, running_studio, table, whole_process

import seedscape as ss
from seedscape.recipes.loading import to_table

SITES = {
    "129²": {"land.cells": 129},
    "513²": {},
    "1621²": {"land.cells": 1621, "land.size": 1620, "land.relief": 160},
}
WORLDS = {f"{cells}²": {"land.cells": cells} for cells in (256, 1024, 3238)}

# The size in words, the verb, the preset, its overrides, the verb's options, and the extension.
JOBS = [
    ("", "model", "daisy", {}, {}, ".glb"),
    ("", "model", "oak", {}, {}, ".glb"),
    ("", "model", "oak", {}, {}, ".html"),
    ("", "model", "oak", {}, {"lods": True, "palette_texture": True}, ".glb"),
    ("", "model", "flower-bed", {}, {}, ".glb"),
    ("10 times the area", "model", "flower-bed", {"length": 9.5, "width": 6.3}, {}, ".glb"),
    *(("", "paint", "oak", {}, {"height": height}, ".png") for height in (32, 128, 405)),
    ("", "paint", "oak", {}, {"frames": 8}, ".gif"),
    *((size, "grow", "valley", each, {}, ".npz") for size, each in SITES.items()),
    *((size, "model", "valley", each, {}, ".glb") for size, each in SITES.items()),
    ("513²", "model", "valley", {}, {}, ".html"),
    *((size, "chart", "valley", each, {}, ".png") for size, each in SITES.items()),
    *(("", "paint", "valley", {}, {"height": height}, ".png") for height in (90, 360, 1138)),
    ("", "paint", "valley", {}, {"layers": True, "frames": 8}, ".json"),
    *((size, "grow", "continents", each, {}, ".npz") for size, each in WORLDS.items()),
    *(("1024²", "grow", "continents", {}, {}, each) for each in (".json", ".geojson", ".tmj")),
    *((size, "chart", "continents", each, {}, ".png") for size, each in WORLDS.items()),
    ("1024²", "chart", "continents", {}, {"style": "sea-chart"}, ".svg"),
]


def figures(studio, size, verb, preset, settings, options, suffix):
    flags = [
        f"--{key.replace('_', '-')} {value}".removesuffix(" True") for key, value in options.items()
    ]
    words = " ".join([verb, preset, *flags, f"-o a{suffix}"])
    recipe = to_table(ss.load(preset, set=settings))

    def in_python(seed):
        getattr(ss, verb)(preset, seed=seed, set=settings, **options).files(Path("a" + suffix))

    def in_studio(seed):
        request = {"recipe": recipe | {"seed": seed}, "verb": verb, "file": "a" + suffix}
        reply = studio.post("/jobs/export", json.dumps(request | {"options": options}))[1]
        assert reply.startswith(b'{"file"'), reply

    runs, warm_ups = (1, 0) if size in ("1621²", "3238²") else (3, 1)
    overrides = "".join(f" --set {key}={value}" for key, value in settings.items())
    seconds, megabytes = whole_process(words + overrides + " --seed {n}", runs)
    times = median_seconds(in_python, runs, warm_ups), median_seconds(in_studio, runs, warm_ups)
    return f"`{words}`", size, *(f"{each:.3g}" for each in (*times, seconds)), f"{megabytes:.0f}"


def others():
    """What the studio has no export for."""
    world = ss.grow("continents")
    jobs = {
        "sheet oak pine daisy --season all --frames 8": lambda seed: ss.sheet(
            ss.paint(name, seed=seed, season=season, frames=8)
            for name in ("oak", "pine", "daisy")
            for season in ("spring", "summer", "autumn", "winter")
        ).files(Path("a.json")),
        "model oak -o a.png": lambda seed: ss.model("oak", seed=seed).still(),
        "surprise tree": lambda seed: ss.surprise(seed=seed),
        "share valley": lambda seed: ss.share("valley", seed=seed),
    }
    timed = {words + " --seed {n}": job for words, job in jobs.items()}
    timed[f"visit continents {world.ports[0].name}"] = lambda seed: ss.visit(
        world, world.ports[seed % len(world.ports)]
    )
    for words, job in timed.items():
        seconds, megabytes = whole_process(words, 3)
        times = f"{median_seconds(job, 3, 1):.3g}", "", f"{seconds:.3g}", f"{megabytes:.0f}"
        yield f"`{words.removesuffix(' --seed {n}')}`", "", *times


def run():
    with running_studio() as studio:
        rows = chain((figures(studio, *job) for job in JOBS), others())
        table("Job | Size | Python s | Studio s | Command s | Command's peak MB", rows)
