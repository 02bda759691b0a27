"""Maps at print size: their time and memory, and how well crops and formats agree."""

import shutil
import subprocess
import tempfile
from pathlib import Path

import numpy as np
from map_measures import PLAIN, detail, difference, furthest_apart, rgb, round_a_river_mouth
from timing import command_table, seeds, table

import seedscape as ss

A1_WIDTH = 7016
READERS = {
    "pdftoppm": ("a.pdf", "-r 300 -png -singlefile a.pdf read"),
    "inkscape": ("a.svg", "a.svg -o read.png"),
}


def crop_rows():
    """Round a river mouth in each of three worlds, at 8 times the scale."""
    for preset, seed in zip(("continents", "archipelago", "inland-sea"), seeds(3), strict=True):
        world = ss.grow(preset, seed=seed)
        side = len(world.sea) // 8
        box = round_a_river_mouth(world, side)
        whole, crop = ss.chart(world), ss.chart(world, crop=box)
        gaps = (furthest_apart(whole, crop, world, each) for each in ("coast", "rivers"))
        row = [f"`{preset}`", *(f"{gap:.2f}" for gap in gaps)]
        whole, crop = (ss.chart(world, hide=PLAIN, crop=each) for each in (None, box))
        before = detail(whole.png(), whole, np.array(box) * 150 / side)
        yield *row, f"{before:.1f}", f"{detail(crop.png(), crop):.1f}"


def reader_rows():
    chart = ss.chart("continents", seed=seeds(1)[0], width=A1_WIDTH)
    png = rgb(chart.png())
    for reader, (name, arguments) in READERS.items():
        if not shutil.which(reader):
            yield reader, "not installed", ""
            continue
        with tempfile.TemporaryDirectory() as folder:
            chart.save(Path(folder, name))
            subprocess.run(
                [reader, *arguments.split()], cwd=folder, check=True, capture_output=True
            )
            read = rgb(Path(folder, "read.png").read_bytes())
        mean, wrong = difference(png, read)
        yield reader, f"{mean:.2f}", f"{wrong:.3%}"


def run():
    command_table(
        *(f"chart continents --paper a1 -o a.{suffix}" for suffix in ("png", "pdf", "svg")),
    )
    table(
        "Crop at 8x | Coast, cells apart | Rivers | Detail of the whole there | Of the crop",
        crop_rows(),
    )
    table(
        "At A1, read by | Mean difference from the PNG, of 255 | Pixels over 64 apart",
        reader_rows(),
    )
