"""The demo's other harbours and its farm, which need nothing of its own port."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from seedscape import api
from seedscape.basics.notices import notices
from seedscape.options import Hour
from seedscape.recipes.site import Site

HARBOUR_HEIGHT = 270
HOURS: tuple[Hour, ...] = ("noon", "golden", "dusk", "noon")


class PixelArt(NamedTuple):
    harbours: list[bytes]  # PNGs
    farm: dict[str, bytes]  # pictures, by name
    scenes: list[tuple[Path, bytes]]
    notices: list[str]


def pixel_art(folder: Path, seed: str, force: bool, ports: Sequence[Site]) -> PixelArt:
    with notices() as told:
        harbours = [
            api.paint(port, height=HARBOUR_HEIGHT, hour=hour).encode(".png")
            for port, hour in zip(ports, HOURS, strict=False)
        ]
        farm = api.seasons("farm", seed=seed, playable=True)
        scenes = farm.planned([folder / "tiled/farm.tmj", folder / "godot-2d/farm.tscn"], force)
        pictures = {"farm.gif": farm.seasons["summer"].encode(".gif")}
        for season in ("autumn", "winter"):
            pictures[f"farm-{season}.png"] = farm.seasons[season].encode(".png")
    return PixelArt(harbours, pictures, scenes, told)
