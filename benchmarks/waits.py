"""What users wait for, warm, from a recipe to a file. A routing is pyflwdir's, on 1024² cells."""

from pathlib import Path

from largest_town import LARGEST_TOWN
from sites import peer_seconds
from timing import FIRST_SEED, median_seconds, table, whole_process

import seedscape as ss

# The words for it, the verb, the source, its options, the extension, and the target in routings.
JOBS = [
    ("`continents` and its PNG", ss.chart, "continents", {}, ".png", 4),
    ("`valley` as GLB", ss.model, "valley", {}, ".glb", 1),
    ("Its backdrop", ss.paint, "valley", {}, ".png", 1.5),
    ("Its plan as PNG", ss.chart, "valley", {}, ".png", 2),
    ("An oak with `--lods`", ss.model, "oak", {"lods": True}, ".glb", 0.15),
]
TOWN_JOBS = [(ss.model, ".glb"), (ss.model, ".html"), (ss.model, ".tscn"), (ss.paint, ".png")]


def seconds_to_file(verb, source, options, suffix, runs=5, warm_ups=1):
    return median_seconds(
        lambda seed: verb(source, seed=seed, **options).files(Path("a" + suffix)), runs, warm_ups
    )


def run():
    routing, rows, times = peer_seconds(1024), [], {}
    for words, *job, target in JOBS:
        seconds = times[job[0], job[1]] = seconds_to_file(*job)
        rows.append((words, f"{seconds:.3g}", f"{seconds / routing:.2f}", target))
    table("Warm | s | Routings | Target", rows)

    page = ss.model("valley", seed=FIRST_SEED).encode(".html")
    command, _ = whole_process("model valley --seed {n} -o a.glb", 5)
    start = command - times[ss.model, "valley"]
    print(f"\nA routing is {routing:.2f} s. `valley.html` is {len(page) / 1e6:.1f} MB.")
    print(f"As a command, `model valley` takes {start:.2f} s more.")

    rows = []
    for verb, suffix in TOWN_JOBS:
        valley = seconds_to_file(verb, "valley", {}, suffix, 1)
        town = seconds_to_file(verb, LARGEST_TOWN, {}, suffix, 1, suffix == ".glb")
        words = f"`{verb.__name__} -o a{suffix}`"
        rows.append((words, f"{town:.2f}", f"{valley:.2f}", f"{town / valley:.2f}"))
    table("A walled port of 200 houses | s | `valley`, s | Times as long", rows)
