"""Fills the demo's folder."""

import html
from collections.abc import Callable
from pathlib import Path
from string import Template

from seedscape import api
from seedscape.basics.errors import SeedscapeError
from seedscape.basics.files import write_files
from seedscape.outputs.result import Result

PAGE = Path(__file__).with_name("page.html")
PAGE_MARK = b"<title>Seedscape: seed"


def make_demo(folder: Path, seed: str, force: bool, report: Callable[[str], object]) -> Path:
    """Gives the path of its page."""
    page = folder / "index.html"
    is_earlier_demo = page.is_file() and PAGE_MARK in page.read_bytes()
    oak = api.load("oak", seed=seed)
    files: dict[str, bytes] = {}

    def keep(result: Result, *names: str) -> None:
        files.update({name: result.encode(Path(name).suffix) for name in names})

    report("Growing an oak")
    keep(api.model(oak, name="oak"), "oak.glb", "oak.html")
    keep(api.paint(oak), "oak.png")
    for season in ("spring", "autumn", "winter"):
        keep(api.paint(oak, season=season), f"oak-{season}.png")
    report("Cutting a river (the first run also compiles, which takes a few seconds)")
    site = api.grow("valley", seed=seed)
    keep(site, "site.json", "site.npz")
    keep(api.model(site, name="valley"), "site.glb", "site.html")
    report("Settling a world")
    world = api.grow("archipelago", seed=seed)
    keep(world, "world.json", "world.npz")
    keep(api.chart(world), "world.png", "world.svg")

    text = Template(PAGE.read_text(encoding="utf-8")).substitute(seed=html.escape(str(oak.seed)))
    files["index.html"] = text.encode()
    for name in files:
        if (folder / name).exists() and not (is_earlier_demo or force):
            raise SeedscapeError(
                f"{folder / name} exists, and is no demo's. Use --force or another folder."
            )
    write_files({folder / name: content for name, content in files.items()})
    return page
