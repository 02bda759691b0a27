"""Drainage beside pyflwdir, and whole sites."""

from functools import cache

import numpy as np
import pyflwdir
from timing import FIRST_SEED, command_table, median_seconds, table

import seedscape as ss
from seedscape.basics.noise import fractal

LARGE = (
    "--set land.cells=2049 --set land.size=2048 --set land.relief=200 --set life.on=false"
    " --set groves.0.at=[1024,1024] --set groves.0.radius=1000 --set groves.0.count=55000"
)


@cache
def rough_land(side):
    """Unworn noise, which is full of hollows."""
    y, x = np.indices((side, side)) * (6 / side)
    return (fractal(FIRST_SEED, "land", x, y, 9) * 500).astype(np.float32)


def peer_seconds(side):
    return median_seconds(lambda _: pyflwdir.from_dem(rough_land(side)).upstream_area(), 5, 1, 3)


def run():
    rows = []
    for side in (256, 1024, 2048):
        ours = median_seconds(lambda _, side=side: ss.drainage(rough_land(side)), 5, 1)
        peer = peer_seconds(side)
        rows.append((f"{side}²", f"{ours * 1e3:.1f}", f"{peer * 1e3:.0f}", f"{peer / ours:.1f}"))
    table("Drainage | ms | pyflwdir ms | Times as fast", rows)

    site = ss.grow("valley", seed=FIRST_SEED)
    ss.paint(site, height=90)
    looks = {
        "640 x 360": {},
        "640 x 360, 8 frames": {"frames": 8},
        "640 x 360, layers": {"layers": True},
        "1920 x 1080": {"height": 1080},
    }

    def painting_seconds(look):
        return median_seconds(lambda _: ss.paint(site, **look), 1, 0)

    table(
        "Backdrop of a grown `valley` | s",
        ((name, f"{painting_seconds(look):.2f}") for name, look in looks.items()),
    )
    command_table(f"model valley {LARGE} -o a.glb")
    plants = len(
        ss.grow("valley", seed=FIRST_SEED, set=LARGE.split()[1::2]).instances.layer("plants").at
    )
    print(f"\nThe large site holds {plants:,} plants.")
