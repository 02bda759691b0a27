"""The public verbs. Each imports its heavy layers only when it is called."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from functools import partial
from itertools import islice
from typing import Any, Literal, TypeAlias, TypedDict, TypeVar, Unpack, overload

import seedscape as ss
from seedscape.basics.errors import choose, whole_number
from seedscape.basics.files import FileName
from seedscape.basics.notices import notify
from seedscape.options import (
    LANDS,
    PLANTS,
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
    PaintView,
    Paper,
    PixelStyle,
)
from seedscape.outputs.option_checks import checked, refuse
from seedscape.outputs.sources import OnHeights, given_heights, grown_from, of_kind, recipe_of

# Types are named through the package, which imports each only when it is asked for.
Seed: TypeAlias = int | str | None
Saved = TypeVar("Saved", bound="ss.Result")


def load(
    source: ss.hints.Source,
    *,
    seed: Seed = None,
    season: ss.Season | None = None,
    set: ss.hints.Settings = (),
) -> ss.hints.AnyRecipe:
    """The checked recipe of a preset name, a `.toml` or `.json` file, or a share code.

    `set` overrides any field, as `{"trunk.lean": 0.2}` or `["trunk.lean=0.2"]`.
    """
    if given_heights(source) is not None:
        notify("A recipe cannot hold an array. Pass the heights to grow again, beside it.")
    return recipe_of(source, set, seed=seed, season=season)


class _GrowKeywords(TypedDict, total=False):
    seed: Seed
    season: ss.Season | None
    engine: Engine | None
    masks: bool
    heights: ss.hints.ArrayLike | None
    set: ss.hints.Settings


@overload
def grow(source: ss.Site | ss.SiteData, **keywords: Unpack[_GrowKeywords]) -> ss.SiteData: ...
@overload
def grow(source: ss.World | ss.WorldData, **keywords: Unpack[_GrowKeywords]) -> ss.WorldData: ...
@overload
def grow(
    source: ss.Tree | ss.Flower | ss.Rock | ss.Plant, **keywords: Unpack[_GrowKeywords]
) -> ss.Plant: ...
@overload
def grow(source: ss.Bed | ss.GrownBed, **keywords: Unpack[_GrowKeywords]) -> ss.GrownBed: ...
@overload
def grow(
    source: ss.BuildingDesign | ss.GrownBuilding, **keywords: Unpack[_GrowKeywords]
) -> ss.GrownBuilding: ...
@overload
def grow(source: ss.hints.Source, **keywords: Unpack[_GrowKeywords]) -> Any: ...
def grow(
    source: ss.hints.Source,
    *,
    seed: Seed = None,
    season: ss.Season | None = None,
    engine: Engine | None = None,
    masks: bool = GrowOptions.masks,
    heights: ss.hints.ArrayLike | None = None,
    set: ss.hints.Settings = (),
) -> Any:
    """Plain data: a plant's limbs and clumps, a site's heights and rivers, or a world.

    `heights` is a 2D array of metres, north first, for a site's or world's land.
    `engine` and `masks` say how a site's or world's heights are saved.
    """
    recipe = recipe_of(source, set, seed=seed, season=season)
    options = checked(GrowOptions, locals(), recipe.kind, refuse)
    if heights is None:
        grown = grown_from(recipe, source)
    else:
        from seedscape.growth.land.importing import checked_heights

        grown = grown_from(
            of_kind(recipe, "heights", *LANDS), OnHeights(recipe, checked_heights(heights))
        )
    if recipe.kind == "site":
        return ss.SiteData(grown, options)
    if recipe.kind == "world":
        return ss.WorldData(grown, options)
    return grown


def model(
    source: ss.hints.Source,
    *,
    seed: Seed = None,
    season: ss.Season | None = None,
    style: ModelStyle = ModelOptions.style,
    detail: Detail = ModelOptions.detail,
    lods: bool = ModelOptions.lods,
    palette_texture: bool = ModelOptions.palette_texture,
    collider: bool = ModelOptions.collider,
    instancing: bool = ModelOptions.instancing,
    compress: bool = ModelOptions.compress,
    playable: bool = ModelOptions.playable,
    view: ModelView = ModelOptions.view,
    hour: Hour = ModelOptions.hour,
    name: str | None = None,
    set: ss.hints.Settings = (),
) -> ss.Model:
    """A plant, bed, building or site in 3D. Save it as `.glb`, `.tscn`, `.html` or `.png`."""
    recipe = of_kind(recipe_of(source, set, seed=seed, season=season), "model")
    options = checked(ModelOptions, locals(), recipe.kind)
    from seedscape.recipes.loading import source_name

    return ss.Model(grown_from(recipe, source), name or source_name(source) or recipe.kind, options)


def paint(
    source: ss.hints.Source,
    *,
    seed: Seed = None,
    season: ss.Season | None = None,
    style: PixelStyle = PaintOptions.style,
    height: int | None = None,
    width: int | None = None,
    view: PaintView = PaintOptions.view,
    tile: int = PaintOptions.tile,
    metres: int = PaintOptions.metres,
    palette: FileName | Iterable[str] | None = None,
    frames: int = PaintOptions.frames,
    headings: int | None = None,
    hour: Hour = PaintOptions.hour,
    band: int = PaintOptions.band,
    outline: bool = PaintOptions.outline,
    ground: bool = PaintOptions.ground,
    shadow: bool = PaintOptions.shadow,
    layers: bool = PaintOptions.layers,
    normal_map: bool = PaintOptions.normal_map,
    playable: bool = PaintOptions.playable,
    name: str | None = None,
    set: ss.hints.Settings = (),
) -> ss.Sprite:
    """A plant's, bed's or building's sprite, or a site's backdrop: `.png`, `.json` or `.gif`.

    For Godot, save it as `.tres` or `.tscn`. `palette` is a palette file, or colours
    such as "#4f8f35". With `headings`, it is turned to each of 8 or 16 points of the compass.
    In the top-down view, a site is a `TileMap`. A world is always an `Overworld`.
    """
    from seedscape.formats.palettes import given_palette
    from seedscape.media.pixels.options import sized
    from seedscape.media.pixels.sprites import paint_sprite
    from seedscape.recipes.loading import source_name

    palette, files = (None, []) if palette is None else given_palette(palette)
    recipe = of_kind(recipe_of(source, set, seed=seed, season=season), "paint")
    options = checked(PaintOptions, locals(), recipe.kind, refuse)
    options = sized(options, recipe.kind)
    grown, name = grown_from(recipe, source), name or source_name(source) or recipe.kind
    if recipe.kind == "world":
        return ss.Overworld(grown, name, options, files)
    if recipe.kind != "site":
        return ss.Sprite(recipe, name, paint_sprite(grown, options), options, files)
    if options.is_top_down:
        from seedscape.media.pixels.levels.level import paint_level

        return ss.TileMap(recipe, name, paint_level(grown, options), options, files)
    return ss.Backdrop(grown, name, options, files)


def seasons(
    source: ss.hints.Source, *, seasons: Iterable[ss.Season] | None = None, **options: Any
) -> ss.TileMap:
    """A top-down level whose `.tmj` or `.tscn` is one map, with a picture for each season.

    It takes the options of `paint`, and shows the first of the seasons.
    """
    from seedscape.outputs.batch import refuse_unknown_options
    from seedscape.outputs.level import in_seasons
    from seedscape.recipes.fields import SEASONS

    refuse_unknown_options(paint, options)
    if options.pop("season", None):
        refuse("season is for paint. Name them as seasons=[...].")
    options["view"] = choose("view", options.get("view", "top-down"), ("top-down",))
    of_kind(recipe_of(source), "seasons", *LANDS)
    names: Any = [seasons] if isinstance(seasons, str) else seasons or SEASONS
    painted: list[Any] = [paint(source, season=each, **options) for each in names]
    return in_seasons(painted)


def visit(
    world: ss.hints.Source,
    place: str | ss.Port | ss.Town | ss.Place | ss.Landmark | tuple[int, int],
    *,
    seed: Seed = None,
    set: ss.hints.Settings = (),
) -> ss.Site:
    """The recipe of a site: a port, a town, a place or a cell of land, as the map has it."""
    grown = grown_from(of_kind(recipe_of(world, set, seed=seed), "visit", "world"), world)
    from seedscape.growth.worlds.visits import find_place, visit_place

    return visit_place(grown, find_place(grown, place))


def sheet(sprites: Iterable[ss.Sprite]) -> ss.Sheet:
    """Sprites from `paint`, in one picture. Save it as `.json` (with its `.png`) or `.tres`."""
    from seedscape.formats.sheets import MOST_SHEET_FRAMES
    from seedscape.outputs.sprite import sheet_of

    return sheet_of(list(islice(sprites, MOST_SHEET_FRAMES + 1)))


def stages(
    sprite: ss.Sprite, *, ages: Iterable[float] = (), states: Iterable[str] = ()
) -> list[ss.Sprite]:
    """The sprite's plant at each age, and then in each state, all at the sprite's own scale.

    `sheet` gives them equal cells, with the foot in one place.
    """
    from seedscape.outputs.sprite import stages_of

    return stages_of(sprite, ages, states)


def proportions(
    sources: Iterable[ss.hints.Source], *, height: int = 128, set: ss.hints.Settings = ()
) -> list[int]:
    """A sprite's height for each plant, so that they look right side by side.

    The tallest has `height`. The rest are larger than true scale, as in most games.
    """
    from seedscape.media.pixels.proportions import heights_in_proportion

    recipes = [of_kind(recipe_of(each, set), "proportions", *PLANTS) for each in sources]
    return heights_in_proportion(recipes, height)


def chart(
    source: ss.hints.Source,
    *,
    seed: Seed = None,
    style: ChartStyle = ChartOptions.style,
    show: Iterable[str] = (),
    hide: Iterable[str] = (),
    width: int | None = None,
    crop: Iterable[float] | str | None = None,
    paper: Paper = ChartOptions.paper,
    lettering: int = ChartOptions.lettering,
    hex_columns: int | None = None,
    title: str = ChartOptions.title,
    set: ss.hints.Settings = (),
) -> ss.Chart:
    """The map of a world, or the plan of a site. Save it as `.png`, `.svg` or `.pdf`.

    `show` and `hide` name layers, such as a map's "routes" or a plan's "plants". `width` is in
    pixels, and `crop` is left, top, right and bottom, in a world's cells or a site's metres.
    """
    from seedscape.media.charts.options import check_crop, layers_shown

    recipe = of_kind(recipe_of(source, set, seed=seed), "chart")
    options = checked(ChartOptions, locals(), recipe.kind)
    layers_shown(options, recipe.kind == "site")  # A wrong name is refused before any growing.
    check_crop(options, wraps=getattr(recipe, "wrap", False))
    return ss.Chart(grown_from(recipe, source), options)


def batch(
    verb: Callable[..., Saved],
    source: ss.hints.Source,
    *,
    count: int,
    jobs: int = 1,
    executor: ss.hints.Executor | None = None,
    **options: Any,
) -> ss.Batch[Saved]:
    """`count` siblings from consecutive seeds, made by `model`, `paint`, `chart` or `grow`.

    They are made one by one as they are saved or looped over, so memory stays flat.
    An `executor` of your own is used in place of `jobs` processes, and is left running.
    """
    from seedscape.outputs.batch import MOST_JOBS, MOST_SIBLINGS, refuse_unknown_options
    from seedscape.recipes.loading import source_name

    count = whole_number("count", count, 1, MOST_SIBLINGS)
    jobs = whole_number("jobs", jobs, 1, MOST_JOBS)
    refuse_unknown_options(verb, options)
    overrides = {key: options.pop(key) for key in ("seed", "season", "set") if key in options}
    recipe = recipe_of(source, overrides.pop("set", ()), **overrides)
    first = recipe if given_heights(source) is None else OnHeights(recipe, given_heights(source))
    if verb in (model, paint, seasons):
        options.setdefault("name", source_name(source))
    return ss.Batch(partial(verb, first, **options), recipe, count, jobs, executor)


def drainage(heights: ss.hints.ArrayLike) -> ss.Drainage:
    """Fills, routes and accumulates any 2D array. Water leaves at the edges and beside NaNs."""
    from seedscape.growth.land.drainage import drain

    return drain(heights)


def surprise(
    kind: Literal["tree", "flower"] = "tree", *, seed: int | str = 1
) -> ss.Tree | ss.Flower:
    """A new design for a tree or a flower, with colours that go together."""
    from seedscape.recipes.surprises import surprise_design

    return surprise_design(choose("kind", kind, ("tree", "flower")), seed)


def share(
    source: ss.hints.Source,
    *,
    seed: Seed = None,
    season: ss.Season | None = None,
    set: ss.hints.Settings = (),
) -> str:
    """The whole recipe as one word, which `load` and every other verb accept."""
    from seedscape.recipes.saving import share_code

    if given_heights(source) is not None:
        refuse("A share code cannot hold the array that this land was grown from.")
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
