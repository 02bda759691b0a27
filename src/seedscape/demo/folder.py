"""Fills the demo's folder."""

import html
import shlex
from collections import Counter
from hashlib import sha256
from pathlib import Path
from string import Template

from seedscape import api
from seedscape.basics.errors import SeedscapeError
from seedscape.basics.progress import Listener
from seedscape.basics.writing import write_files
from seedscape.growth.plants.plant import Plant
from seedscape.growth.sites.sites import GrownSite
from seedscape.growth.worlds.records import GrownWorld, Port
from seedscape.growth.worlds.surroundings import river_near
from seedscape.outputs.result import Result
from seedscape.recipes.fields import SEASONS
from seedscape.recipes.goods import BIOMES
from seedscape.recipes.saving import recipe_text

PAGE = Path(__file__).with_name("page.html")
WORLD_CELLS, TREES = 512, 4
PAGE_MARK = b"<title>Seedscape: seed"


def make_demo(folder: Path, seed: str, force: bool, report: Listener) -> Path:
    """Gives the path of its page."""
    page = folder / "index.html"
    earlier, recipe = page.read_bytes() if page.is_file() else b"", folder / "site.toml"
    # The page holds a digest of the recipe that it came with, which the user may have edited since.
    if recipe.is_file() and _digest(recipe.read_bytes()).encode() not in earlier and not force:
        raise SeedscapeError(f"{recipe} is not as a demo left it. Use --force or another folder.")
    files: dict[str, bytes] = {}

    def keep(result: Result, *names: str) -> None:
        files.update({name: result.encode(Path(name).suffix) for name in names})

    report("Settling a world (the first run also compiles)", 0.0)
    world = api.grow("archipelago", seed=seed, set={"land.cells": WORLD_CELLS})
    keep(world, "world.json", "world.npz")
    report("Drawing its map", 0.25)
    keep(api.chart(world), "world.png", "world.svg")

    report("Sailing into port", 0.4)
    port = fairest_port(world)
    site = api.grow(api.visit(world, port.name))
    files["site.toml"] = recipe_text(site.recipe, ".toml", folder).encode()
    keep(site, "site.json", "site.npz")
    keep(api.model(site, name=port.name, view="scene"), "site.glb", "site.html")
    report("Painting it", 0.7)
    keep(api.paint(site, frames=8), "site.gif")
    keep(api.paint(site, hour="golden"), "site-golden.png")
    keep(api.paint(site, hour="dusk"), "site-dusk.png")

    report("Growing its plants", 0.85)
    plants = commonest_trees(site.grown)
    for name, plant in plants.items():
        keep(api.model(plant, name=name), f"{name}.glb")
        for season in SEASONS:
            keep(api.paint(plant, season=season), f"{name}-{season}.png")
    keep(api.model(next(iter(plants.values())), name="plant"), "plant.html")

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
        plants="".join(map(_plant_row, plants)),
    )
    files["index.html"] = text.encode()
    for name in files:
        if (folder / name).exists() and not (PAGE_MARK in earlier or force):
            raise SeedscapeError(
                f"{folder / name} exists, and is no demo's. Use --force or another folder."
            )
    write_files({folder / name: content for name, content in files.items()})
    return page


def fairest_port(world: GrownWorld) -> Port:
    """The largest of those with woods, and with a river if any has one."""

    def merits(port: Port) -> tuple[bool, bool, int]:
        is_wooded = BIOMES[world.biome[port.cell[::-1]]] == "forest"
        return is_wooded, bool(river_near(world, port.cell)), port.population

    return max(world.ports, key=merits)


def commonest_trees(site: GrownSite) -> dict[str, Plant]:
    """One of each, by its design's name, the broadest first."""
    plants = site.instances.layer("plants")
    trees = {
        plant.name: plant
        for plant in plants.assets
        if isinstance(plant, Plant) and plant.recipe.kind == "tree"
    }
    counts = Counter(plants.per_instance(lambda plant: plant.name).tolist())
    names = sorted(trees, key=lambda name: -counts[name])[:TREES]
    return {name: trees[name] for name in sorted(names, key=lambda name: -trees[name].width)}


def _digest(content: bytes) -> str:
    return sha256(content).hexdigest()


def _plant_row(name: str) -> str:
    pictures = "".join(
        f'<img src="{name}-{season}.png" alt="{name} in {season}">' for season in SEASONS
    )
    return f'<a href="{name}.glb">{name}.glb</a>{pictures}'
