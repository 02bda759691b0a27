"""A site as a level: its layout on the cells, and then its tiles, things and colours."""

from collections.abc import Iterator, Sequence

import numpy as np
from scipy import ndimage

from seedscape.basics.arrays import Flags
from seedscape.basics.errors import SeedscapeError
from seedscape.formats.levels import Level, Marker
from seedscape.growth.sites.sites import GrownSite
from seedscape.media.pixels.levels import placed
from seedscape.media.pixels.levels.assembly import Packed, assembled, packed
from seedscape.media.pixels.levels.cells import cells_at, grown, opened, without_specks
from seedscape.media.pixels.levels.covers import base_of, covers_of, paints_of
from seedscape.media.pixels.levels.layers import Layout, lay_tiles
from seedscape.media.pixels.levels.router import Cell
from seedscape.media.pixels.levels.sheet import TileSheet
from seedscape.media.pixels.levels.stamps import Kinds
from seedscape.media.pixels.levels.standing import Floor, window_of
from seedscape.media.pixels.levels.structures import Structures, structures_of
from seedscape.media.pixels.levels.survey import Survey, survey_of
from seedscape.media.pixels.levels.terraces import terraces_of
from seedscape.media.pixels.levels.tones import DARK
from seedscape.media.pixels.levels.ways import lay_ways
from seedscape.media.pixels.levels.wild import place_wild, woods_of
from seedscape.options import PaintOptions

LEAST_YARD = 12  # cells of trodden earth
HOUSE_GROUND = 7  # metres about a house that are kept level


def paint_level(site: GrownSite, options: PaintOptions) -> Level:
    survey = survey_of(site, options)
    floor = Floor(Kinds(options, site.has_snow), survey.shape)
    layout, doors = _laid_out(survey, floor)
    paints = paints_of(site.recipe)
    sheet = TileSheet(options.tile, paints)
    layers = lay_tiles(sheet, layout, site.has_snow and site.recipe.ground.ice)
    things, markers = _objects(floor, layout, sheet), _markers(layout, doors, options.tile)
    return assembled(sheet, paints, layers, things, markers, options)


def _laid_out(survey: Survey, floor: Floor) -> tuple[Layout, list[Cell]]:
    built, (paving, streets) = structures_of(survey), survey.town_ground
    terraces = terraces_of(survey, _built_on(survey, built))
    water, cliffs = terraces.water, terraces.cliffs
    if (water | cliffs).all():
        raise SeedscapeError("A level needs dry ground to start on, and this site has none.")
    built = built.without(water | cliffs, cliffs)
    in_the_way = water | cliffs | built.fences | built.walls | built.decks
    doors = placed.place_houses(floor, survey, in_the_way, paving | built.fields)
    houses = floor.taken.copy()
    ways = lay_ways(survey, terraces, built, houses, doors)

    paths = (
        ways.paths | without_specks(opened(streets & ~grown(built.fields, 2), 2), LEAST_YARD)
    ) & ~(cliffs & ~ways.kept_clear)
    for row, column in doors:  # A path runs in under the threshold.
        paths[row - 1 : row + 1, column] = True
    fields = opened(built.fields & ~ways.kept_clear & ~grown(houses), 2)
    in_view = ways.paths | ways.crossed.any(0) | fields | built.fences | grown(water & cliffs)
    for kind, x, y in floor.standing:
        in_view[window_of(floor.stance(kind).picture, y // floor.tile, x // floor.tile)] = True
    shut = in_the_way | ways.kept_clear
    afloat = ~water | grown(cliffs, 1, south=2) | built.decks | grown(ways.kept_clear & water)
    unfit = {
        "ground": shut,
        "shallows": (shut & ~water) | (water & afloat),
        "water": afloat | grown(~water),
    }
    is_sown = placed.place_crops(floor, survey, fields)
    placed.place_asked_for(floor, survey, ~is_sown, unfit)
    woods = woods_of(survey, grown(in_view | paths | built.walls | built.fences | water, 1))
    unfit["ground"] = shut | in_view | grown(paths | fields | houses | cliffs | built.fences)
    unfit["shallows"] |= ~grown(~water) | grown(paths)
    place_wild(floor, survey, woods, unfit, in_view)

    covers = covers_of(survey, terraces, woods) | {
        "field": fields,
        "path": paths,
        "paving": paving & ~cliffs,
    }
    return Layout(survey, terraces, built, ways, base_of(survey.site.recipe), covers), doors


def _built_on(survey: Survey, built: Structures) -> Flags:
    table = survey.site.instances
    houses = np.zeros(survey.shape, bool)
    houses[
        cells_at(table.at[table.per_instance(placed.is_house), ::2] / survey.metres, survey.shape)
    ] = True
    works = built.fields | built.fences | built.walls | built.decks | survey.town_ground[0]
    return grown(houses, HOUSE_GROUND // survey.metres + 1) | grown(works)


def _objects(floor: Floor, layout: Layout, sheet: TileSheet) -> Packed:
    grounds = np.full(layout.survey.shape, sheet.shades[layout.base][DARK])
    for name, cells in (*layout.covers.items(), ("water", layout.terraces.water)):
        grounds[cells] = sheet.shades.get(name, sheet.shades[layout.base])[DARK]
    grounds[layout.built.decks] = sheet.shades["timber"][DARK]
    return packed(floor.kinds.painted, floor.standing, grounds, sheet)


def _markers(layout: Layout, doors: Sequence[Cell], tile: int) -> Iterator[Marker]:
    def at(name: str, kind: str, cell: Cell) -> Marker:
        return Marker(name, kind, cell[1] * tile + tile // 2, cell[0] * tile + tile // 2)

    yield at("start", "start", layout.ways.start)
    for kind, cells in (
        ("door", doors),
        ("bridge", _middles(layout.bridges)),
        ("stairs", _middles(layout.stairs)),
    ):
        for number, cell in enumerate(cells, 1):
            yield at(f"{kind}-{number}", kind, cell)


def _middles(crossings: Flags) -> list[Cell]:
    """One cell of each."""
    labels, _ = ndimage.label(crossings.any(0))
    middles = []
    for label, window in enumerate(ndimage.find_objects(labels), 1):
        cells = np.argwhere(labels[window] == label)
        row, column = cells[len(cells) // 2].tolist()
        middles.append((row + window[0].start, column + window[1].start))
    return middles
