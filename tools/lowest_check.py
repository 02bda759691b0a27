"""Installs a wheel with the lowest versions that pyproject.toml allows, and puts each one to work.

It needs uv, and leaves nothing behind.
"""

import subprocess
import sys
import tempfile
import urllib.request
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
UV = (sys.executable, "-m", "uv", "--quiet")

# 64 by 64 cells of 10 m, from 90 to 216 m.
WRITE_GEOTIFF = """
import numpy as np, rasterio
heights = 90 + np.indices((64, 64)).sum(0).astype("float32")
place = dict(crs="EPSG:32633", transform=rasterio.Affine(10, 0, 500000, 0, -10, 5000000))
with rasterio.open("hill.tif", "w", "GTiff", 64, 64, 1, dtype="float32", **place) as file:
    file.write(heights, 1)
"""
SITE = 'kind = "site"\n[land]\nheightmap = "hill.tif"\n'
CHECK_HEIGHTS = """
import numpy as np, seedscape as ss
site = ss.grow("hill.toml")
found = site.height.min(), site.height.max(), (site.height.shape[1] - 1) * site.cell
np.testing.assert_allclose(found, (90, 216, 630), rtol=0.03)
"""
COMMANDS = (
    "demo",
    "model hill.toml --detail low --collider -o hill.glb",
    "chart hill.toml -o plan.png -o plan.svg",
    "grow hill.toml --masks -o heights.png",
    "grow archipelago --set land.cells=128 -o world.tmj -o world.geojson",
    "model oak --lods --palette-texture --collider --count 2 --jobs 2 -o oak-{seed}.glb",
    "sheet oak daisy --frames 2 -o sheet.json",
    "new oak -o mine.toml",
    "share mine.toml",
)


def install(folder: Path) -> Path:
    """Gives the new environment's Python."""
    subprocess.run([*UV, "build", "--wheel", "--out-dir", folder, ROOT], check=True)
    (wheel,) = folder.glob("*.whl")
    subprocess.run([*UV, "venv", "--python", sys.executable, folder / "env"], check=True)
    python = folder / "env/bin/python"
    # To uv, a wheel's dependencies are not direct ones, so the project's list is named too.
    wanted = [wheel, "--requirements", ROOT / "pyproject.toml"]
    lowest = ["--resolution", "lowest-direct", "--only-binary", ":all:"]
    subprocess.run([*UV, "pip", "install", "--python", python, *lowest, *wanted], check=True)
    subprocess.run([*UV[:-1], "pip", "freeze", "--python", python], check=True)
    return python


def serve_studio(python: list[Path | str], folder: Path) -> None:
    command = [*python, "-m", "seedscape", "studio", "--port", "0", "--no-open"]
    with subprocess.Popen(command, cwd=folder, stdout=subprocess.PIPE, text=True) as server:
        try:
            address = server.stdout.readline().split()[-1]
            direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
            direct.open(address, timeout=60).close()
        finally:
            server.terminate()


def main(folder: Path) -> None:
    python = [install(folder), "-I"]  # Isolated, so that PYTHONPATH cannot bring in the checkout.
    (folder / "hill.toml").write_text(SITE)
    for script in (WRITE_GEOTIFF, CHECK_HEIGHTS):
        subprocess.run([*python, "-c", script], cwd=folder, check=True)
    for words in COMMANDS:
        print(f"seedscape {words}", flush=True)
        command = [*python, "-m", "seedscape", *words.split()]
        subprocess.run(command, cwd=folder, check=True, stdout=subprocess.DEVNULL)
    serve_studio(python, folder)
    print("All ran on the lowest versions.")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(scratch))
