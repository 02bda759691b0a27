"""The public verbs. Each imports its heavy layers only when it is called."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterable
from functools import partial
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeAlias

from seedscape.basics.errors import choose, whole_number
from seedscape.options import (
    PLANTS,
    BackdropView,
    ChartOptions,
    ChartStyle,
    Detail,
    Engine,
    GrowOptions,
    Hour,
    ModelOptions,
    ModelStyle,
    ModelView,
    PaintOptions,
    PixelStyle,
    checked,
    refuse,
)
from seedscape.outputs.sources import grown_from, of_kind, recipe_of

if TYPE_CHECKING:
    from concurrent.futures import Executor

    from numpy.typing import ArrayLike

    from seedscape.basics.files import FileName
    from seedscape.growth.land.drainage import Drainage
    from seedscape.growth.plants.beds import GrownBed
    from seedscape.growth.plants.plant import Plant
    from seedscape.growth.worlds.records import Port
    from seedscape.outputs.batch import Batch
    from seedscape.outputs.chart import Chart
    from seedscape.outputs.model import Model
    from seedscape.outputs.result import Result
    from seedscape.outputs.site_data import SiteData
    from seedscape.outputs.sprite import Sheet, Sprite
    from seedscape.outputs.world_data import WorldData
    from seedscape.recipes.bed import Design
    from seedscape.recipes.fields import Season
    from seedscape.recipes.loading import Source
    from seedscape.recipes.overrides import Settings
    from seedscape.recipes.schema import AnyRecipe
    from seedscape.recipes.site import Site

    Grown: TypeAlias = Plant | GrownBed | SiteData | WorldData
    Seed: TypeAlias = int | str | None


def load(
    source: Source | Grown, *, seed: Seed = None, season: Season | None = None, set: Settings = ()
) -> AnyRecipe:
    """The checked recipe of a preset name, a `.toml` or `.json` file, or a share code.

    `set` overrides any field, as `{"trunk.lean": 0.2}` or `["trunk.lean=0.2"]`.
    """
    return recipe_of(source, set, seed=seed, season=season)


def grow(
    source: Source | Grown,
    *,
    seed: Seed = None,
    season: Season | None = None,
    engine: Engine | None = None,
    masks: bool = GrowOptions.masks,
    set: Settings = (),
) -> Any:
    """Plain data: a plant's limbs and clumps, a site's heights and rivers, or a world.

    `engine` and `masks` say how a site's or world's heights are saved.
    """
    recipe = recipe_of(source, set, seed=seed, season=season)
    options = checked(GrowOptions, locals(), recipe.kind, refuse)
    grown = grown_from(recipe, source)
    return grown.with_options(options) if engine or masks else grown


def model(
    source: Source | Grown,
    *,
    seed: Seed = None,
    season: Season | None = None,
    style: ModelStyle = ModelOptions.style,
    detail: Detail = ModelOptions.detail,
    lods: bool = ModelOptions.lods,
    palette_texture: bool = ModelOptions.palette_texture,
    collider: bool = ModelOptions.collider,
    instancing: bool = ModelOptions.instancing,
    view: ModelView = ModelOptions.view,
    name: str | None = None,
    set: Settings = (),
) -> Model:
    """A plant, bed or site in 3D. Save it as `.glb`, `.html` or `.png`."""
    recipe = of_kind(recipe_of(source, set, seed=seed, season=season), "model")
    options = checked(ModelOptions, locals(), recipe.kind)
    from seedscape.outputs.model import Model
    from seedscape.recipes.loading import source_name

    return Model(grown_from(recipe, source), name or source_name(source) or recipe.kind, options)


def paint(
    source: Source | Grown,
    *,
    seed: Seed = None,
    season: Season | None = None,
    style: PixelStyle = PaintOptions.style,
    height: int | None = None,
    width: int | None = None,
    view: BackdropView = PaintOptions.view,
    palette: FileName | Iterable[str] | None = None,
    frames: int = PaintOptions.frames,
    hour: Hour = PaintOptions.hour,
    band: int = PaintOptions.band,
    outline: bool = PaintOptions.outline,
    ground: bool = PaintOptions.ground,
    shadow: bool = PaintOptions.shadow,
    layers: bool = PaintOptions.layers,
    normal_map: bool = PaintOptions.normal_map,
    name: str | None = None,
    set: Settings = (),
) -> Sprite:
    """A plant's or bed's sprite, or a site's backdrop. Save it as `.png`, `.json` or `.gif`.

    `palette` is a palette file, or colours such as "#4f8f35".
    """
    from seedscape.formats.palettes import parse_palette, read_palette
    from seedscape.media.pixels.options import sized
    from seedscape.media.pixels.sprites import paint_sprite
    from seedscape.outputs.sprite import Sprite
    from seedscape.recipes.loading import source_name

    files, colours = [], None
    if isinstance(palette, str | os.PathLike):
        files, colours = [Path(palette)], read_palette(Path(palette))
    elif palette is not None:
        colours = parse_palette(palette)
    recipe = of_kind(recipe_of(source, set, seed=seed, season=season), "paint")
    palette = None if colours is None else ["#" + bytes(each).hex() for each in colours]
    options = checked(PaintOptions, locals(), recipe.kind, refuse)
    options = sized(options, recipe.kind == "site")
    grown, name = grown_from(recipe, source), name or source_name(source) or recipe.kind
    if recipe.kind != "site":
        return Sprite(recipe, name, paint_sprite(grown, options), options, files)
    from seedscape.outputs.backdrop import Backdrop

    return Backdrop(grown, name, options, files)


def visit(
    world: Source | Grown, port: str | Port, *, seed: Seed = None, set: Settings = ()
) -> Site:
    """The recipe of a site: this port of the world, with its coast, river, plants and town."""
    grown = grown_from(of_kind(recipe_of(world, set, seed=seed), "visit", "world"), world)
    from seedscape.growth.worlds.visits import visit_port

    return visit_port(grown, grown.port(port))


def sheet(sprites: Iterable[Any]) -> Sheet:
    """Sprites from `paint`, packed into one picture. Save it as `.json` (with its `.png`)."""
    from seedscape.formats.sheets import MOST_SHEET_FRAMES
    from seedscape.outputs.sprite import sheet_of

    return sheet_of(list(islice(sprites, MOST_SHEET_FRAMES + 1)))


def proportions(
    sources: Iterable[Source | Grown], *, height: int = 128, set: Settings = ()
) -> list[int]:
    """A sprite's height for each plant, so that they look right side by side.

    The tallest has `height`. The rest are larger than true scale, as in most games.
    """
    from seedscape.media.pixels.proportions import heights_in_proportion

    recipes = [of_kind(recipe_of(each, set), "proportions", *PLANTS) for each in sources]
    return heights_in_proportion(recipes, height)


def chart(
    source: Source | Grown,
    *,
    seed: Seed = None,
    style: ChartStyle = ChartOptions.style,
    show: Iterable[str] = (),
    hide: Iterable[str] = (),
    set: Settings = (),
) -> Chart:
    """The map of a world, or the plan of a site. Save it as `.png` or `.svg`.

    `show` and `hide` name layers, such as a map's "routes" or a plan's "plants".
    """
    from seedscape.media.charts.options import layers_shown

    recipe = of_kind(recipe_of(source, set, seed=seed), "chart")
    options = checked(ChartOptions, locals(), recipe.kind)
    layers = layers_shown(options, recipe.kind == "site")
    from seedscape.outputs.chart import Chart

    return Chart(grown_from(recipe, source), options.style, layers)


def batch(
    verb: Callable[..., Result],
    source: Source | Grown,
    *,
    count: int,
    jobs: int = 1,
    executor: Executor | None = None,
    **options: Any,
) -> Batch:
    """`count` siblings from consecutive seeds, made by `model`, `paint`, `chart` or `grow`.

    They are made one by one as they are saved or looped over, so memory stays flat.
    An `executor` of your own is used in place of `jobs` processes, and is left running.
    """
    from seedscape.outputs.batch import MOST_JOBS, MOST_SIBLINGS, Batch, refuse_unknown_options
    from seedscape.recipes.loading import source_name

    count = whole_number("count", count, 1, MOST_SIBLINGS)
    jobs = whole_number("jobs", jobs, 1, MOST_JOBS)
    refuse_unknown_options(verb, options)
    overrides = {key: options.pop(key) for key in ("seed", "season", "set") if key in options}
    recipe = load(source, **overrides)
    if verb in (model, paint):
        options.setdefault("name", source_name(source))
    return Batch(partial(verb, recipe, **options), recipe, count, jobs, executor)


def drainage(heights: ArrayLike) -> Drainage:
    """Fills, routes and accumulates any 2D array. Water leaves at the edges and beside NaNs."""
    from seedscape.growth.land.drainage import drain

    return drain(heights)


def surprise(kind: str = "tree", *, seed: int | str = 1) -> Design:
    """A new design for a tree or a flower, with colours that go together."""
    from seedscape.recipes.surprises import surprise_design

    return surprise_design(choose("kind", kind, ("tree", "flower")), seed)


def share(
    source: Source | Grown, *, seed: Seed = None, season: Season | None = None, set: Settings = ()
) -> str:
    """The whole recipe as one word, which `load` and every other verb accept."""
    from seedscape.recipes.saving import share_code

    return share_code(load(source, seed=seed, season=season, set=set))


def shaders() -> dict[str, str]:
    """The wind, water and ground shaders, by file name: GLSL, and Godot 4's language."""
    from seedscape.outputs.shaders import shader_files

    return shader_files()


def presets() -> dict[str, str]:
    """Each preset's kind, by name."""
    from seedscape.recipes.catalogue import preset_names, preset_table

    return {name: preset_table(name)["kind"] for name in preset_names()}


def schema() -> dict[str, Any]:
    """The JSON Schema of recipe files."""
    from seedscape.recipes.catalogue import biome_names
    from seedscape.recipes.schema import json_schema

    return json_schema(biome_names())
