"""The commands that grow something and save it."""

import sys
from collections.abc import Callable
from pathlib import Path
from typing import Annotated, Any

from typer import Option

from seedscape import api
from seedscape.basics.errors import SeedscapeError
from seedscape.cli.options import Count, Force, Jobs, Outputs, Season, Seed, Settings, Source


def model(
    source: Source,
    output: Outputs = None,
    seed: Seed = None,
    season: Season = None,
    style: Annotated[str, Option(help="painterly, low-poly, clay, leafy or inked.")] = "painterly",
    detail: Annotated[str, Option(help="high, medium, low or impostor.")] = "high",
    lods: Annotated[bool, Option("--lods", help="All four details in one file.")] = False,
    palette_texture: Annotated[
        bool, Option("--palette-texture", help="Bake vertex colours into a texture.")
    ] = False,
    collider: Annotated[bool, Option("--collider", help="Add a collider for each trunk.")] = False,
    settings: Settings = None,
    count: Count = 1,
    jobs: Jobs = 1,
    force: Force = False,
) -> None:
    """A plant, bed or site in 3D: .glb, .html (viewer) or .png (still)."""
    _make(
        *(api.model, source, output, count, jobs, force, settings),
        seed=seed,
        season=season,
        style=style,
        detail=detail,
        lods=lods,
        palette_texture=palette_texture,
        collider=collider,
    )


def paint(
    source: Source,
    output: Outputs = None,
    seed: Seed = None,
    season: Season = None,
    height: Annotated[int, Option(metavar="PX", help="The sprite's greatest height.")] = 128,
    settings: Settings = None,
    count: Count = 1,
    jobs: Jobs = 1,
    force: Force = False,
) -> None:
    """A plant as pixel art: .png."""
    job = api.paint, source, output, count, jobs, force, settings
    _make(*job, seed=seed, season=season, height=height)


def chart(
    source: Source,
    output: Outputs = None,
    seed: Seed = None,
    settings: Settings = None,
    count: Count = 1,
    jobs: Jobs = 1,
    force: Force = False,
) -> None:
    """The map of a world: .png or .svg."""
    _make(api.chart, source, output, count, jobs, force, settings, seed=seed)


def grow(
    source: Source,
    output: Outputs = None,
    seed: Seed = None,
    settings: Settings = None,
    count: Count = 1,
    jobs: Jobs = 1,
    force: Force = False,
) -> None:
    """The data of a site or world: .json or .npz."""
    if (kind := api.load(source).kind) in api.PLANTS:
        raise SeedscapeError(f"grow takes a site or a world, and this is a {kind}. Try model.")
    _make(api.grow, source, output, count, jobs, force, settings, seed=seed)


def demo(
    output: Annotated[Path, Option("--output", "-o", help="The folder to fill.")] = Path("demo"),
    seed: Annotated[str, Option(help="A whole number or any text.")] = "7",
    force: Force = False,
) -> None:
    """A folder with a little of everything, and an index.html to see it from."""
    from seedscape.demo.folder import make_demo

    page = make_demo(output, seed, force, lambda step: print(step, file=sys.stderr))
    print(f"Open {page}")


def _make(
    verb: Callable[..., Any],
    source: str,
    output: list[Path] | None,
    count: int,
    jobs: int,
    force: bool,
    settings: list[str] | None,
    **options: object,
) -> None:
    from seedscape.outputs.batch import SEED_MARK
    from seedscape.outputs.extensions import EXTENSIONS, check_extensions
    from seedscape.recipes.loading import source_name

    check_extensions(output or [], verb.__name__)
    siblings = api.batch(verb, source, count=count, jobs=jobs, set=settings or (), **options)
    name = (source_name(source) or "shared") + (f"-{SEED_MARK}" if count > 1 else "")
    paths = output or [Path(name + EXTENSIONS[verb.__name__][0])]
    if count > 1 and sys.stderr.isatty():
        from rich.console import Console
        from rich.progress import Progress

        with Progress(console=Console(stderr=True), transient=True) as progress:
            task = progress.add_task("Growing", total=count)
            siblings.save(*paths, force=force, progress=lambda: progress.advance(task))
    else:
        siblings.save(*paths, force=force)
    if not output:
        print(paths[0])
