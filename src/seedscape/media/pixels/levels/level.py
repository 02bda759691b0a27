"""A site as a level: its layout on the cells, and then its tiles, things and colours."""

from collections.abc import Iterator, Sequence

import numpy as np
from scipy import ndimage

from seedscape.basics.arrays import Flags
from seedscape.basics.errors import SeedscapeError
from seedscape.formats.levels import Level, Marker
from seedscape.growth.sites.sites import GrownSite
from seedscape.media.pixels.fragments import Rect
from seedscape.media.pixels.framebuffer import EMPTY
from seedscape.media.pixels.levels import landmarks, placed
from seedscape.media.pixels.levels.assembly import Packed, assembled, packed
from seedscape.media.pixels.levels.cells import cells_at, grown, opened, without_specks
from seedscape.media.pixels.levels.climates import base_of, has_ferns
from seedscape.media.pixels.levels.covers import (
    beach_of,
    snow_of,
    tiers_of,
)
from seedscape.media.pixels.levels.furnishing import furnish_settled, furnish_wild
from seedscape.media.pixels.levels.houses import place_houses
from seedscape.media.pixels.levels.landmarks import Landmark
from seedscape.media.pixels.levels.layers import Layout, lay_tiles
from seedscape.media.pixels.levels.paints import paints_of
from seedscape.media.pixels.levels.router import Cell, bridged
from seedscape.media.pixels.levels.setting import setting_of
from seedscape.media.pixels.levels.sheet import TileSheet
from seedscape.media.pixels.levels.siting import landmarks_of
from seedscape.media.pixels.levels.stamps import Kinds
from seedscape.media.pixels.levels.standing import Floor, window_of
from seedscape.media.pixels.levels.streets import paved, set_out_markets
from seedscape.media.pixels.levels.structures import Structures, structures_of
from seedscape.media.pixels.levels.survey import Survey, survey_of
from seedscape.media.pixels.levels.terraces import terraces_of
from seedscape.media.pixels.levels.tileset import tiles_for
from seedscape.media.pixels.levels.tones import DARK
from seedscape.media.pixels.levels.ways import lay_ways
from seedscape.options import PaintOptions
from seedscape.recipes.site import Site

LEAST_GREEN = 6  # cells that paths may enclose
LEAST_FIELD = 3  # cells across
# By the base: the grounds whose colours in a palette may be those of thatch, walls or stone.
BACKDROPS = {"sand": ("sand",), "dry-grass": ("dry-grass", "undergrowth"), "grass": ()}
HOUSE_GROUND = 9  # metres about a house that are kept level


def paint_level(site: GrownSite, options: PaintOptions) -> Level:
    survey = survey_of(site, options)
    floor = Floor(Kinds(options, setting_of(site)), survey.shape)
    layout, doors = _laid_out(survey, floor)
    paints = paints_of(site.recipe)
    tiles = tiles_for(site.recipe, options.tile, bool(options.palette))
    sheet, layers = tiles.sheet, lay_tiles(tiles, layout)
    things, markers = _objects(floor, layout, sheet), _markers(layout, doors, options.tile)
    return assembled(sheet, paints, layers, things, markers, options, backdrops_of(site.recipe))


def backdrops_of(site: Site) -> list[str]:
    """The grounds whose colours things keep off in a palette."""
    names = ("undergrowth",) if has_ferns(site) else BACKDROPS[base_of(site)]
    paints = paints_of(site)
    return [each for each in names if paints[each].role != "snow"]


def _laid_out(survey: Survey, floor: Floor) -> tuple[Layout, list[Cell]]:
    built = structures_of(survey)
    terraces = terraces_of(survey, _built_on(survey, built))
    water, cliffs = terraces.water, terraces.cliffs
    if (water | cliffs).all():
        raise SeedscapeError("A level needs dry ground to start on, and this site has none.")
    floor.snow = snow_of(survey, terraces)
    built = built.without(water | cliffs, cliffs)
    works = built.fences | built.walls | built.decks
    in_the_way = water | cliffs | works
    set_out_markets(floor, built.markets & ~in_the_way)
    homes = place_houses(
        floor,
        survey,
        in_the_way,
        grown(built.markets | built.decks) | built.fields | beach_of(survey),
    )
    doors = [each.door for each in homes]
    climate, shape = floor.kinds.setting.climate, survey.shape
    sights = landmarks_of(survey, terraces, climate, ~in_the_way)
    taken = floor.taken | landmarks.shut_off(sights, ~in_the_way)
    gates = [[own.gate for own in each.entrances] for each in sights]
    ways = lay_ways(survey, terraces, built, taken, floor.covered, doors, gates)
    sights = landmarks.reached(sights, ways.paths)
    doors += landmarks.furnish(floor, survey.seed, sights, ways.kept_clear)
    ways.start = doors[0] if doors else sights[0].gate if sights else ways.start
    fields = opened(built.fields & ~ways.kept_clear & ~grown(floor.covered), LEAST_FIELD)
    fences = built.fences | landmarks.grounds(sights, shape, "fence")
    built = built._replace(fields=fields, fences=fences)
    trodden = _trodden(
        survey,
        ways.paths & ~(cliffs & ~ways.kept_clear) | built.markets & ~in_the_way,
        doors,
        sights,
    )
    trodden["path"] |= _pinholes(trodden["path"]) & ~in_the_way
    kept_clear = ways.kept_clear | landmarks.clearings(sights, shape)
    furnish_settled(floor, survey, terraces, built, homes, kept_clear, trodden)

    fields = built.fields | landmarks.grounds(sights, shape, "field")
    worked = trodden["path"] | trodden["paving"] | fields | built.fences
    clearings = landmarks.clearings(sights, shape)
    covers = furnish_wild(floor, survey, terraces, built, ways, worked, clearings)
    covers["field"] = fields
    for name, cells in trodden.items():
        covers[name] = covers.get(name, False) | cells
    return Layout(survey, terraces, built, ways, base_of(survey.site.recipe), covers, sights), doors


def _trodden(
    survey: Survey, paths: Flags, doors: Sequence[Cell], sights: Sequence[Landmark]
) -> dict[str, Flags]:
    """Paths, paving and landmarks' floors, by terrain."""
    for row, column in doors:  # A path runs in under the threshold.
        paths[row - 1 : row + 1, column] = True
    floors = {name: landmarks.grounds(sights, survey.shape, name) for name in ("path", "paving")}
    floors["paving"] = opened(floors["paving"], 2)  # A spur of one cell would be a spike.
    floors["path"] |= grown(paths | floors["path"]) & floors["paving"]
    floors["paving"] |= paved(survey, paths)
    # A path runs one cell in under paving, and no farther, or it would show at the corners.
    floors["path"] |= paths & grown(paths & ~floors["paving"])
    return floors


def _pinholes(cells: Flags) -> Flags:
    return ~cells & ~without_specks(~cells, LEAST_GREEN)


def _built_on(survey: Survey, built: Structures) -> Flags:
    table = survey.site.instances
    houses = np.zeros(survey.shape, bool)
    houses[
        cells_at(table.at[table.per_instance(placed.is_house), ::2] / survey.metres, survey.shape)
    ] = True
    works = built.fields | built.fences | built.walls | built.decks | survey.town_ground[0]
    return grown(houses, HOUSE_GROUND // survey.metres + 1) | grown(works | bridged(survey), 2)


def _objects(floor: Floor, layout: Layout, sheet: TileSheet) -> Packed:
    grounds = np.full(layout.survey.shape, sheet.shades[layout.base][DARK])
    tiers = zip(tiers_of(layout.survey, layout.terraces), layout.terraces.tops, strict=True)
    # The path under a threshold is not the ground that its house's shadow falls on.
    covers = {**layout.covers, "path": layout.covers["path"] & ~opened(floor.taken, 2)}
    for name, cells in (*tiers, *covers.items(), ("water", layout.terraces.water)):
        grounds[cells] = sheet.shades[name][DARK]
    grounds[layout.built.decks] = sheet.shades["timber"][DARK]
    grounds[_overhanging(floor, layout.terraces.water)] = EMPTY
    return packed(floor.kinds.painted, floor.standing, grounds, sheet)


def _overhanging(floor: Floor, water: Flags) -> Flags:
    """The cells of broad things on a bank. A shadow is opaque, and would lie green on the water."""
    cells = np.zeros_like(water)
    for kind, x, y in floor.standing:
        cell, reach = (y // floor.tile, x // floor.tile), floor.stance(kind).picture.width // 3
        if reach and not floor.kinds.painted[kind].thing.door:
            cells[cell] |= water[window_of(Rect(-reach, 0, reach * 2 + 1, 1), *cell)].any()
    return cells & ~water


def _markers(layout: Layout, doors: Sequence[Cell], tile: int) -> Iterator[Marker]:
    def at(name: str, kind: str, cell: Cell) -> Marker:
        return Marker(name, kind, cell[1] * tile + tile // 2, cell[0] * tile + tile // 2)

    gates = [each.gate for each in layout.landmarks if each.plan is not landmarks.CAVE]
    yield at("start", "start", layout.ways.start)
    for kind, cells in (
        ("door", doors),
        ("cave", [cell for plan, cell in layout.landmarks if plan is landmarks.CAVE]),
        ("landmark", gates),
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
