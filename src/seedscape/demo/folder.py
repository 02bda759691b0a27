"""Fills the demo's folder."""

import html
import shlex
from collections.abc import Iterable
from functools import partial
from hashlib import sha256
from pathlib import Path
from string import Template

from seedscape import api
from seedscape.basics.errors import SeedscapeError
from seedscape.basics.notices import notify
from seedscape.basics.progress import Listener
from seedscape.basics.writing import write_files
from seedscape.demo.picks import commonest_trees, fairest_port, other_ports
from seedscape.demo.pixel_art import pixel_art
from seedscape.outputs.result import Result
from seedscape.outputs.workers import working
from seedscape.recipes.fields import SEASONS
from seedscape.recipes.saving import recipe_text

PAGE = Path(__file__).with_name("page.html")
WORLD_CELLS = 512
PAGE_MARK = b"<title>Seedscape: seed"


def make_demo(folder: Path, seed: str, force: bool, report: Listener) -> Path:
    """Gives the path of its page."""
    page = folder / "index.html"
    earlier, recipe = page.read_bytes() if page.is_file() else b"", folder / "site.toml"
    # The page holds a digest of the recipe that it came with, which the user may have edited since.
    if recipe.is_file() and _digest(recipe.read_bytes()).encode() not in earlier and not force:
        raise SeedscapeError(f"{recipe} is not as a demo left it. Use --force or another folder.")
    is_ours = PAGE_MARK in earlier or force
    if not is_ours:
        _refuse_any(folder, [page.name])
    files: dict[str, bytes] = {}

    def keep(result: Result, *names: str) -> None:
        files.update({name: result.encode(Path(name).suffix) for name in names})

    report("Settling a world (the first run also compiles)", 0.0)
    world = api.grow("archipelago", seed=seed, set={"land.cells": WORLD_CELLS})
    keep(world, "world.json", "world.npz")
    port = fairest_port(world)
    others = other_ports(world, port)
    visits = [api.visit(world, other) for other in others]
    with working(partial(pixel_art, folder, seed, force), [visits], 1) as painted:
        report("Drawing its map", 0.2)
        keep(api.chart(world), "world.png", "world.svg")

        report("Sailing into port", 0.3)
        site = api.grow(api.visit(world, port.name))
        files["site.toml"] = recipe_text(site.recipe, ".toml", folder).encode()
        keep(site, "site.json", "site.npz")
        keep(api.model(site, name=port.name, view="scene"), "site.glb", "site.html")
        # These are guarded as any scene is, since a user may have built on them.
        level = api.model(site, name=port.name, playable=True)
        scenes = level.planned([folder / "godot/port.tscn"], force)
        report("Painting it", 0.75)
        keep(api.paint(site, frames=8), "site.gif")

        report("Growing its plants", 0.85)
        plants = commonest_trees(site.grown)
        for name, plant in plants.items():
            keep(api.model(plant, name=name), f"{name}.glb")
            for season in SEASONS:
                keep(api.paint(plant, season=season), f"{name}-{season}.png")
        keep(api.model(next(iter(plants.values())), name="plant"), "plant.html")

        report("Painting other harbours, and a farm", 0.9)
        (art,) = painted
    for message in art.notices:
        notify(message)
    files |= art.farm
    harbours = []
    for number, (other, picture) in enumerate(zip(others, art.harbours, strict=True), 1):
        files[name := f"harbour-{number}.png"] = picture
        harbours.append(_figure(name, f"{other.name}: {world.factions[other.faction].culture}"))

    words = {
        "seed": world.recipe.seed,
        "digest": _digest(files["site.toml"]),
        "world": world.name,
        "port": port.name,
        "faction": world.factions[port.faction].name,
        "people": f"{port.population:,}",
        "goods": ", ".join(port.goods),
        "ports": len(world.ports),
        "command": shlex.join(
            [
                "seedscape",
                "visit",
                "archipelago",
                port.name,
                f"--seed={seed}",
                f"--set=land.cells={WORLD_CELLS}",
                "-o",
                "site.toml",
            ]
        ),
    }
    text = Template(PAGE.read_text(encoding="utf-8")).substitute(
        {key: html.escape(str(word)) for key, word in words.items()},
        harbours="".join(harbours),
        plants="".join(map(_plant_row, plants)),
    )
    files["index.html"] = text.encode()
    if not is_ours:
        _refuse_any(folder, files)
    write_files(
        [*((folder / name, content) for name, content in files.items()), *scenes, *art.scenes]
    )
    return page


def _refuse_any(folder: Path, names: Iterable[str]) -> None:
    for path in (folder / name for name in names):
        if path.exists():
            raise SeedscapeError(f"{path} exists, and is no demo's. Use --force or another folder.")


def _digest(content: bytes) -> str:
    return sha256(content).hexdigest()


def _plant_row(name: str) -> str:
    pictures = "".join(
        f'<img src="{name}-{season}.png" alt="{name} in {season}">' for season in SEASONS
    )
    return f'<a href="{name}.glb">{name}.glb</a>{pictures}'


def _figure(name: str, words: str) -> str:
    caption = html.escape(words)
    picture = f'<img class="panel pixels" src="{name}" alt="{caption}">'
    return f"<figure>{picture}<figcaption>{caption}</figcaption></figure>"
