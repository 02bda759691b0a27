"""Renders the manual's pictures of sites in the viewer and in Godot, from the same cameras.

    python tools/godot_pairs.py [--size 640x360] [--view NAME] [-o FOLDER] [SITE...]

A site is any source, or `harbour`. It needs Godot 4 on PATH, as `make test-engines` leaves it.
"""

import argparse
import io
import tempfile
from pathlib import Path

from godot_project import COMPATIBILITY, FORWARD_PLUS, GodotProject
from pictures import IMAGES
from PIL import Image, ImageDraw

import seedscape as ss
from seedscape.outputs.model import Model

RENDERERS = {"Godot, Forward+": FORWARD_PLUS, "Godot, Compatibility": COMPATIBILITY}
MSAA_4X = 2  # as --playable sets it in a new project


def source_of(name: str) -> object:
    if name != "harbour":
        return name
    world = ss.grow("archipelago", seed=3)
    return ss.visit(world, world.ports[0].name)


def pictures(model: Model, views: list[str], size: str) -> dict[str, list[Image.Image]]:
    """By what drew them, one for each view."""
    width, height = map(int, size.split("x"))
    stills = [Image.open(io.BytesIO(model.still(width, height, view))) for view in views]
    drawn = {"Viewer": [still.convert("RGB") for still in stills]}
    return drawn | {
        label: godot_pictures(model, views, size, renderer) for label, renderer in RENDERERS.items()
    }


def godot_pictures(
    model: Model, views: list[str], size: str, renderer: object
) -> list[Image.Image]:
    with tempfile.TemporaryDirectory() as scratch:
        model.save(Path(scratch, "site.tscn"))
        cameras = [model.scene["views"][view] for view in views]
        shots = GodotProject(Path(scratch)).shoot(
            "site.tscn", cameras, renderer, size, msaa=MSAA_4X
        )
        return [shot.picture for shot in shots]


def labelled_sheet(drawn: dict[str, list[Image.Image]]) -> Image.Image:
    """A column for each renderer, and a row for each view."""
    (width, height), rows = drawn["Viewer"][0].size, len(drawn["Viewer"])
    sheet = Image.new("RGB", ((width + 4) * len(drawn) - 4, (height + 4) * rows + 22), "white")
    for column, (label, images) in enumerate(drawn.items()):
        ImageDraw.Draw(sheet).text(((width + 4) * column + 4, 4), label, "black", font_size=16)
        for row, image in enumerate(images):
            sheet.paste(image, ((width + 4) * column, (height + 4) * row + 26))
    return sheet


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sites", nargs="*", default=["valley", "savanna", "harbour"])
    parser.add_argument("--size", default="640x360")
    parser.add_argument("--view", action="append", help="may be repeated; the default is scene")
    parser.add_argument("-o", dest="folder", type=Path, default=IMAGES)
    given = parser.parse_args()
    for site in given.sites:
        model = ss.model(source_of(site), playable=True)
        sheet = labelled_sheet(pictures(model, given.view or ["scene"], given.size))
        sheet.save(given.folder / f"godot-{Path(site).stem}.jpg", quality=85)
