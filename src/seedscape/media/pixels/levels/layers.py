"""A level's layers of tiles, and the markers of its bridges and stairs."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

import numpy as np
from scipy import ndimage

from seedscape.basics.arrays import Flags, Integers
from seedscape.formats.levels import EAST, NO_TILE, NORTH, SOUTH, WEST, TileLayer, neighbour_masks
from seedscape.media.pixels.levels.bridges import lay_bridges, shadow_layer
from seedscape.media.pixels.levels.cells import cells_at, draws_for, grown, patches, shifted
from seedscape.media.pixels.levels.cliff_layers import (
    cliff_layers,
    fall_layers,
    tier_layers,
    undergrowth_shadows,
)
from seedscape.media.pixels.levels.covers import beach_of, tiers_of
from seedscape.media.pixels.levels.deeps import deeps_of, slope_of
from seedscape.media.pixels.levels.landmarks import CAVE, Landmark, clearings
from seedscape.media.pixels.levels.pieces import pieces_of
from seedscape.media.pixels.levels.router import Ways
from seedscape.media.pixels.levels.sheet import TileSheet
from seedscape.media.pixels.levels.stairs import lay_stairs
from seedscape.media.pixels.levels.structures import Structures
from seedscape.media.pixels.levels.survey import Survey
from seedscape.media.pixels.levels.swells import lay_swells
from seedscape.media.pixels.levels.terraces import Terraces, below
from seedscape.media.pixels.levels.tileset import LevelTiles
from seedscape.media.pixels.levels.works import WorkTiles

TRODDEN = ("path", "paving")
DRIFT_EDGE = 0.4  # of the noise, past which blossoms are strewn


class Layout(NamedTuple):
    """Where everything is, in cells. It is the same in every season."""

    survey: Survey
    terraces: Terraces
    built: Structures
    ways: Ways
    base: str
    covers: Mapping[str, Flags]  # from the bottom up
    landmarks: Sequence[Landmark]

    @property
    def stairs(self) -> Flags:
        """(2, rows, columns), by the axis that they are walked along."""
        return self.ways.crossed & self.terraces.cliffs

    @property
    def bridges(self) -> Flags:
        """The same. Each is a rectangle, though its banks be aslant."""
        decks = self.ways.crossed & self.terraces.water & ~self.built.decks
        for own in decks:
            for window in ndimage.find_objects(ndimage.label(own)[0]):
                own[window] |= self.ways.kept_clear[window] & ~self.terraces.cliffs[window]
        return decks


def lay_tiles(tiles: LevelTiles, layout: Layout) -> tuple[TileLayer, ...]:
    sheet, swells, blossoms, slopes, waves, cliffs, falls, works, bridge_shadows, _ = tiles
    survey, terraces, built, ways, base, *_ = layout
    draws = draws_for(survey.seed, "variants", survey.shape)
    # Marks gather in some places, and leave others calm.
    drifts = patches(survey.seed, "marks", survey.shape, 6)
    gathered = (draws + drifts * 0.45 * (draws < 0.7)).clip(0)
    gathered = np.where(gathered > 0.7, 0.7 + draws * 4.2 % 0.299, gathered)
    # A terrace's ground and its rim must draw the same variant.
    gathered[terraces.cliffs] = draws[terraces.cliffs]
    bridges, grounds = layout.bridges, [base, *tiers_of(survey, terraces)]
    return (
        sheet.layer(base, np.ones(survey.shape, bool), gathered)._replace(name="ground"),
        *tier_layers(sheet, terraces, grounds, gathered),
        *_mark_layers(swells, blossoms, layout, grounds, draws),
        *_cover_layers(tiles, layout, gathered),
        sheet.layer("water", terraces.water, draws, bridges.any(0) | built.decks),
        _surf_layer(sheet, layout, draws),
        *_deep_layers(sheet, slopes, layout, gathered),
        _wave_layer(waves, layout, draws),
        shadow_layer(
            bridge_shadows, terraces.water, bridges & ~_fords(survey, bridges[0] | bridges[1])
        ),
        *cliff_layers(sheet, cliffs, terraces, layout.stairs[0] | layout.stairs[1], draws),
        *fall_layers(falls, terraces),
        *_work_layers(works, cliffs.cave, layout, bridges, draws),
        sheet.layer("wall", built.wall_tops & ~ways.kept_clear, draws),
    )


def _cover_layers(tiles: LevelTiles, layout: Layout, draws: np.ndarray) -> Iterator[TileLayer]:
    sheet, yards = tiles.sheet, clearings(layout.landmarks, draws.shape)
    for name, cells in layout.covers.items():
        own = _evenly(cells, draws, yards & (name == "paving")) if name in TRODDEN else draws
        yield sheet.layer(name, cells, own)
        if name == "undergrowth":
            yield undergrowth_shadows(sheet, tiles.corner_shadows, layout.terraces, cells, draws)


def _evenly(cells: Flags, draws: np.ndarray, is_square: Flags) -> np.ndarray:
    """Draws that round corners, but cut a diagonal's straight unless it `is_square`."""
    masks, draws = neighbour_masks(cells), draws.copy()
    for east, across in ((1, EAST), (-1, WEST)):
        for south, along in ((1, SOUTH), (-1, NORTH)):
            corners = cells & (masks & (across | along) == 0)
            runs_on = shifted(cells, east, -south) | shifted(cells, -east, south)
            draws[corners] = np.where(runs_on & ~is_square, 0, 0.5)[corners]
    return draws


def _surf_layer(sheet: TileSheet, layout: Layout, draws: np.ndarray) -> TileLayer:
    """Its tiles join the water's, so that no wave closes a river's mouth."""
    layer = sheet.layer("surf", layout.terraces.water, draws)
    survey, water = layout.survey, layout.terraces.water
    # It runs on into coves and up rivers as far as the beach does, which has no bank of earth.
    beach = beach_of(survey) & layout.covers.get("sand", True) & ~layout.terraces.cliffs
    is_washed = survey.sea | grown(beach) & ~grown(~water & ~beach)
    return layer._replace(tiles=np.where(is_washed, layer.tiles, NO_TILE))


def _deep_layers(
    sheet: TileSheet, slopes: Integers, layout: Layout, draws: np.ndarray
) -> Iterator[TileLayer]:
    channel, deep = deeps_of(layout.survey, layout.terraces).values()
    layer = sheet.layer("channel", channel, draws)
    steps = np.ceil(slope_of(deep, layout.survey.sea) * len(slopes)).astype(np.intp)
    sloping = slopes[steps - 1, (draws * slopes.shape[1]).astype(np.intp)]
    yield layer._replace(tiles=np.where((steps > 0) & ~grown(~channel), sloping, layer.tiles))
    yield sheet.layer("deep-water", deep, draws)


def _wave_layer(waves: list[Integers], layout: Layout, draws: np.ndarray) -> TileLayer:
    terraces, laid = layout.terraces, np.full(draws.shape, NO_TILE)
    is_open = ~grown(~terraces.water | terraces.cliffs | layout.built.decks)
    lay_swells(laid, waves, is_open, draws * np.where(layout.survey.sea, 2.2, 3.5))
    return TileLayer("waves", laid)


def _mark_layers(
    swells: Mapping[str, list[Integers]],
    blossoms: Integers,
    layout: Layout,
    grounds: Sequence[str],
    draws: np.ndarray,
) -> Iterator[TileLayer]:
    """Swells, and blossoms in drifts of one colour, on open ground."""
    survey, terraces = layout.survey, layout.terraces
    is_open = ~np.any([terraces.water, grown(terraces.cliffs), *layout.covers.values()], axis=0)
    tiers, laid = np.sum(terraces.tops, axis=0), np.full(survey.shape, NO_TILE)
    strewn = draws_for(survey.seed, "strewn", survey.shape)
    for tier, ground in enumerate(grounds):
        lay_swells(laid, swells[ground], is_open & (tiers == tier), strewn)
        is_open &= (tiers != tier) | (ground != "snowcap")
    drifts = patches(survey.seed, "blossoms", survey.shape, 5.3)
    is_strewn = is_open & (laid == NO_TILE) & (strewn < (np.abs(drifts) - DRIFT_EDGE) * 3)
    laid[is_strewn] = blossoms[(drifts > 0) * 1, (draws * blossoms.shape[1]).astype(int)][is_strewn]
    yield TileLayer("marks", laid)


def _work_layers(
    tiles: WorkTiles, cave: Integers, layout: Layout, bridges: Flags, draws: np.ndarray
) -> Iterator[TileLayer]:
    survey, terraces, built, ways, *_ = layout
    fords = _fords(survey, bridges[0] | bridges[1])
    decks = built.decks
    laid = np.where(below(decks, 1) & terraces.water & ~terraces.cliffs, tiles.piles, NO_TILE)
    laid[built.decks] = tiles.piers[pieces_of(decks)[built.decks]]
    flights = lay_stairs(tiles.stairs, layout.stairs, terraces)
    laid = np.where(flights == NO_TILE, laid, flights)
    laid[fords] = tiles.stones[(draws[fords] * len(tiles.stones)).astype(np.intp)]
    for plan, (row, column) in layout.landmarks:
        if plan is CAVE:
            laid[row - len(cave) : row, column : column + 2] = cave
    yield TileLayer("crossings", laid)
    banks = ways.kept_clear & ~terraces.cliffs & ~decks
    yield TileLayer("bridges", lay_bridges(tiles.bridges, bridges & ~fords, banks))
    fences, tops = built.fences & ~ways.kept_clear, built.wall_tops & ~ways.kept_clear
    faces = built.walls & ~tops & ~ways.kept_clear
    laid = np.where(fences, tiles.fences[pieces_of(fences)], NO_TILE)
    yield TileLayer("fences", np.where(faces, tiles.wall_faces[pieces_of(faces)], laid))


def _fords(survey: Survey, bridges: Flags) -> Flags:
    """The crossings that are where the site has stepping stones."""
    stones = survey.site.instances.select(lambda asset: asset.name == "stepping-stone")
    near = np.zeros(survey.shape, bool)
    near[cells_at(stones.at[:, ::2] / survey.metres, survey.shape)] = True
    labels, _ = ndimage.label(bridges)
    return bridges & np.isin(labels, labels[grown(near, 2)])
