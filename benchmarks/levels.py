"""Top-down levels, beside a backdrop of the same site, and as they grow."""

from timing import median_seconds, seeds, table

import seedscape as ss

RUNS = 3
SIDES = (128, 405)  # in tiles; the second has ten times as many


def seconds(sites, **options):
    return median_seconds(lambda seed: ss.paint(sites[seed], **options), RUNS, 1, 2)


def run():
    rows = []
    for side in SIDES:
        land = {"form": "valley", "size": side * 2}
        recipe = {"kind": "site", "biome": "temperate", "land": land}
        sites = {seed: ss.grow(recipe, seed=seed) for seed in (0, *seeds(RUNS))}

        if not rows:
            rows.append(("Backdrop, 640 x 360", f"{seconds(sites):.2f}", ""))
        tileset = ss.paint(sites[0], view="top-down").level.tileset
        name = f"Level, {side} x {side} tiles"
        rows.append((name, f"{seconds(sites, view='top-down'):.2f}", f"{len(tileset.tiles):,}"))
    table("Painting a grown valley | s | Tiles in the set", rows)
