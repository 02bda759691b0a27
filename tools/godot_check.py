"""Has Godot 4 import plants with its default settings, and checks what it then draws. Not in CI.

    python tools/godot_check.py [--godot COMMAND] [--keep FOLDER] [PRESET...]

Each tree must keep its silhouette under automatic LOD, and both shaders must draw and move. Godot
needs a screen: where there is none, give `--godot "xvfb-run -a godot"`.
"""

import argparse
import shlex
import shutil
import subprocess
import sys
import tempfile
from itertools import product
from pathlib import Path

import numpy as np
from PIL import Image

import seedscape as ss
from seedscape.media.models.lods import DETAILS
from seedscape.media.models.styles import STYLES

TOOLS = Path(__file__).resolve().parent
EXAMPLE = TOOLS.parent / "examples/engines/godot.gd"
# Metres. At 0, the camera is as near as shows the whole plant.
DISTANCES = (0, 30, 80, 200)
LEAST_KEPT = 0.95
# Godot drops what is under a pixel across: twigs and tufts, once a plant is less tall than this.
LEAST_PIXELS = 48
# Of a new project's camera: 75 degrees over 648 pixels.
FOCAL_PIXELS = 422
RENDERERS = ("forward_plus", "gl_compatibility")
# How far our shaders may change a model's area, and its mean colour in levels of 255. They
# leave out the glow that a plain import's leaves have for path tracers.
MOST_RESIZING, MOST_TINT = 0.1, 16
SPARSE = {"land.cells": 129, "stands": [], "life.growth": []}  # Each plant is a node to import.
SHADED = {
    "oak": ("oak", {}),
    "palm": ("palm", {}),
    "daisy": ("daisy", {}),
    "inked": ("hibiscus", {"style": "inked"}),
    "valley": ("valley", {"detail": "impostor", "set": SPARSE}),
}


def godot(command: str, folder: Path, *words: str) -> None:
    """Godot goes on after an error, so its log is read too."""
    words = (*shlex.split(command), "--audio-driver", "Dummy", *words)
    ran = subprocess.run(words, cwd=folder, capture_output=True, text=True, timeout=3600)
    if ran.returncode or "ERROR" in ran.stderr:
        sys.exit((ran.stdout + ran.stderr)[:4000])


def write_project(folder: Path) -> None:
    for name in ("models", "shaded", "shots"):
        (folder / name).mkdir(parents=True)
    (folder / "project.godot").write_text("config_version=5\n")
    for script in (*TOOLS.glob("godot_*.gd"), EXAMPLE):
        shutil.copy(script, folder)
    for name, text in ss.shaders().items():
        if name.endswith(".gdshader"):
            (folder / name).write_text(text)
    for name, (source, options) in SHADED.items():
        ss.model(source, **options).save(folder / f"shaded/{name}.glb")


def write_plants(folder: Path, given: argparse.Namespace) -> dict[str, float]:
    """Gives each model's height, by its name."""
    heights = {}
    trees = [name for name, kind in ss.presets().items() if kind == "tree"]
    for name, style, season in product(given.presets or trees, STYLES, ("summer", "winter")):
        model = ss.model(name, seed=given.seed, style=style, season=season, detail=given.detail)
        model.save(folder / f"models/{name} {style} {season}.glb")
        heights[f"{name} {style} {season}"] = model.nodes[0].mesh.bounds()[1][1]
    return heights


def tiles(path: Path, rows: int, columns: int) -> np.ndarray:
    """(rows, columns, pixels, 4)."""
    page = np.array(Image.open(path)).astype(int)
    grid = page.reshape(rows, len(page) // rows, columns, -1, 4).swapaxes(1, 2)
    return grid.reshape(rows, columns, -1, 4)


def silhouettes_hold(folder: Path, heights: dict[str, float]) -> bool:
    names, kept = list(heights), []
    for name in names:
        shot = tiles(folder / f"shots/{name}.png", 2, len(DISTANCES))
        imported, whole = (shot[..., 3] > 0).sum(-1)
        kept.append(imported / whole)
    pixels = np.outer(list(heights.values()), FOCAL_PIXELS / np.maximum(DISTANCES, 1e-3))
    is_short, is_judged = ~(np.array(kept) >= LEAST_KEPT), pixels >= LEAST_PIXELS
    for row, column in np.argwhere(is_short):
        verdict = "FAILED" if is_judged[row, column] else "small"
        where = f"{DISTANCES[column]} m, {pixels[row, column]:.0f} px tall"
        print(f"{verdict}: {names[row]} keeps {kept[row][column]:.0%} at {where}")
    least = np.where(is_judged, kept, 1).min()
    print(f"{len(names)} models keep {least:.1%} or more while {LEAST_PIXELS} px tall or more")
    print(f"Those that keep {LEAST_KEPT:.0%} at {DISTANCES} m: {(~is_short).sum(0)}")
    return not (is_short & is_judged).any()


def shaders_draw(folder: Path) -> bool:
    """Against the plain import in Forward+, since Compatibility shows vertex colours too dark."""
    is_right = True
    for name, renderer in product(SHADED, RENDERERS):
        plain = tiles(folder / f"shots/{name} {RENDERERS[0]}.png", 1, 3)[0, 0]
        _, first, later = tiles(folder / f"shots/{name} {renderer}.png", 1, 3)[0]
        plain, shaded = (shot[shot[:, 3] > 0, :3] for shot in (plain, first))
        area, tint = len(shaded) / len(plain), np.abs(shaded.mean(0) - plain.mean(0)).max()
        moved = (first != later).any(1).sum() / len(shaded)
        print(f"{name} in {renderer}: area {area:.2f}, tint {tint:.1f}, moving {moved:.0%}")
        is_right &= bool(abs(area - 1) < MOST_RESIZING and tint < MOST_TINT and moved > 0.01)
    return is_right


def check(folder: Path, given: argparse.Namespace) -> bool:
    write_project(folder)
    heights = write_plants(folder, given)
    godot(given.godot, folder, "--headless", "--import")

    def run(renderer: str, *script: str) -> None:
        window = ("--resolution", "64x64", "--fixed-fps", "1")
        godot(given.godot, folder, *window, "--rendering-method", renderer, "--script", *script)

    run(given.renderer, "godot_silhouettes.gd", "--", *map(str, DISTANCES))
    for renderer in RENDERERS:
        run(renderer, "godot_shaders.gd", "--", renderer)
    return silhouettes_hold(folder, heights) & shaders_draw(folder)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("presets", nargs="*", help="plants or beds; without any, every tree")
    parser.add_argument("--godot", default="godot", metavar="COMMAND")
    parser.add_argument("--renderer", default=RENDERERS[1], choices=RENDERERS)
    parser.add_argument("--detail", default="high", choices=DETAILS)
    parser.add_argument("--seed", default="1")
    parser.add_argument("--keep", type=Path, metavar="FOLDER", help="a new one, for the pictures")
    given = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        sys.exit(not check(given.keep or Path(scratch), given))
