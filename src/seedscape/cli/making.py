"""The commands that grow something and save it."""

import sys
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import Any

from click import argument, command, option

from seedscape import api
from seedscape.basics.errors import SeedscapeError
from seedscape.basics.naming import require_placeholder
from seedscape.basics.writing import write_files
from seedscape.cli import options
from seedscape.cli.progress import progress_bar
from seedscape.options import ChartOptions, GrowOptions, ModelOptions, PaintOptions
from seedscape.outputs.exporters import EXPORTERS, exporter_for, is_shared_map
from seedscape.outputs.sources import of_kind


@command()
@options.making
@options.seasons
@options.flags_of(ModelOptions)
def model(**given: Any) -> None:
    """Build a 3D model of a plant, building or site.

    It writes .glb, .tscn (Godot), .html (an offline viewer) or .png.
    """
    _make(api.model, **given)


@command()
@options.making
@options.seasons
@options.flags_of(PaintOptions)
def paint(**given: Any) -> None:
    """Paint a pixel-art sprite, backdrop or top-down level.

    A plant or building becomes a sprite, and a world an overworld. A site becomes a backdrop, or
    a level with --view top-down. It writes .png, .gif, .json (an atlas, with its .png), .tres or
    .tscn (Godot), or .tmj (Tiled).
    """
    _make(api.paint, **given)


@command()
@argument("sources", nargs=-1, required=True, metavar="SOURCE...")
@options.together(options.outputs, options.seed, options.settings, options.count, options.jobs)
@options.seasons
@options.flags_of(PaintOptions, without=("width", "playable"))
@options.flag("--in-proportion", "Only the tallest plant takes the whole height.")
@option(
    "--age",
    "ages",
    multiple=True,
    type=float,
    metavar="0-1",
    help="Show each plant at this age. Repeatable.",
)
@option(
    "--state",
    "states",
    multiple=True,
    metavar="NAME",
    help="Show each tree as alive, dead, stump or log. Repeatable.",
)
def sheet(
    sources: tuple[str, ...],
    seasons: list[str | None],
    height: int | None,
    in_proportion: bool,
    ages: tuple[float, ...],
    states: tuple[str, ...],
    output: tuple[Path, ...],
    force: bool,
    **given: Any,
) -> None:
    """Pack several plants or buildings into one sprite sheet.

    It writes .json (an atlas, with its .png), .png or .tres (Godot).
    """
    from seedscape.media.pixels.options import SPRITE_HEIGHT
    from seedscape.outputs.sheet_limits import check_sheet

    _check_extensions(output, "sheet")
    usual = SPRITE_HEIGHT if height is None else height
    heights = (
        api.proportions(sources, height=usual, set=given["set"])
        if in_proportion
        else [height] * len(sources)
    )
    batches = [
        api.batch(api.paint, source, season=season, height=own, **given)
        for source, own in zip(sources, heights, strict=True)
        for season in seasons
    ]
    check_sheet(batches, [{**given, "height": own} for own in heights for _ in seasons])
    with progress_bar():
        sprites = (sprite for batch in batches for sprite in batch)
        packed = api.sheet(
            stage for each in sprites for stage in api.stages(each, ages=ages, states=states)
        )
    paths = output or (_usual_name("sheet", "sheet"),)
    packed.save(*paths, force=force)
    if not output:
        print(*paths)


@command()
@options.making
@options.flags_of(ChartOptions)
def chart(**given: Any) -> None:
    """Draw the map of a world, or the plan of a site.

    It writes .png, .svg or .pdf.
    """
    _make(api.chart, **given)


@command()
@options.making
@options.flags_of(GrowOptions)
def grow(**given: Any) -> None:
    """Export the data or heights of a site or world.

    It writes records as .json, arrays as .npz, and 16-bit heights as .r16, .raw or .png. A world
    can also be .geojson or .tmj (Tiled).
    """
    _make(api.grow, **given)


@command()
@option("--output", "-o", default="demo", type=Path, metavar="DIR", help="The folder to fill.")
@options.seed
@options.flag("--force", "Overwrite files that no demo made.")
def demo(output: Path, seed: str | None, force: bool) -> None:
    """Make a folder of samples, with an index.html.

    It shows a world, one of its ports, and its plants.
    """
    from seedscape.demo.folder import make_demo

    page = make_demo(
        output,
        seed or "7",
        force,
        lambda step, done: print(f"{done:4.0%} {step}", file=sys.stderr),
    )
    print(f"Open {page}")


@command()
@argument("source", required=False)
@option(
    "--port", default=8723, metavar="N", help="The local port. Unsaved work is kept for each port."
)
@options.flag("--no-open", "Print the address, and do not open a browser.")
def studio(source: str | None, port: int, no_open: bool) -> None:
    """Open the editor in your browser."""
    from seedscape.studio.server import serve

    serve(source, port, not no_open)


@command()
@option("--output", "-o", default="shaders", type=Path, metavar="DIR", help="The folder to fill.")
@options.flag("--force", "Overwrite shaders that you have changed.")
def shaders(output: Path, force: bool) -> None:
    """Write wind, water and ground shaders for your engine.

    All three come as GLSL for three.js, and wind and water also for Godot 4.
    """
    files = {output / name: text.encode() for name, text in api.shaders().items()}
    for path, content in files.items():
        if path.is_file() and path.read_bytes() != content and not force:
            raise SeedscapeError(f"{path} exists, and differs. Use --force to overwrite it.")
    write_files(files)


def _make(
    verb: Callable[..., Any],
    source: str,
    output: tuple[Path, ...],
    force: bool,
    seasons: Sequence[str | None] = (None,),
    **given: Any,
) -> None:
    from seedscape.outputs.batch import save_batches
    from seedscape.recipes.loading import source_name

    _check_extensions(output, verb.__name__)
    if len(seasons) > 1 and given.get("view") == "top-down" and any(map(is_shared_map, output)):
        pictures = [each for each in output if not is_shared_map(each)]
        require_placeholder(pictures, "season", len(seasons))
        batches: list[Any] = [api.batch(api.seasons, source, seasons=seasons, **given)]
    else:
        batches = [api.batch(verb, source, season=season, **given) for season in seasons]
    if verb is api.grow:
        of_kind(batches[0].recipe, "grow")
    marks = "-{seed}" * (len(batches[0]) > 1) + "-{season}" * (len(seasons) > 1)
    usual = _usual_name((source_name(source) or "shared") + marks, verb.__name__)
    with progress_bar():
        save_batches(batches, output or [usual], force)
    if not output:
        print(usual)


def _check_extensions(paths: Iterable[Path], verb: str) -> None:
    for path in paths:
        exporter_for(verb, path)


def _usual_name(stem: str, verb: str) -> str:
    from seedscape.outputs.result import UsualName

    return UsualName(stem + next(iter(EXPORTERS[verb])))
