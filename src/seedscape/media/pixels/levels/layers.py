"""A level's layers of tiles, and the markers of its bridges and stairs."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

import numpy as np
from scipy import ndimage

from seedscape.basics.arrays import Flags, Integers
from seedscape.formats.levels import EAST, NO_TILE, NORTH, SURROUNDED, WEST, TileLayer, blob_mask
from seedscape.media.pixels.levels.bridges import lay_bridges
from seedscape.media.pixels.levels.cells import cells_at, draws_for, grown, patches, shifted
from seedscape.media.pixels.levels.cliffs import (
    FACE_ROWS,
    VARIANTS,
    CliffTiles,
    add_cliffs,
    add_scree,
    way_of,
)
from seedscape.media.pixels.levels.covers import deep_water
from seedscape.media.pixels.levels.landmarks import CAVE, Landmark
from seedscape.media.pixels.levels.router import Ways
from seedscape.media.pixels.levels.sheet import TileSheet
from seedscape.media.pixels.levels.structures import Structures
from seedscape.media.pixels.levels.survey import Survey
from seedscape.media.pixels.levels.terraces import Terraces, below
from seedscape.media.pixels.levels.terrains import STYLES, add_blossoms, add_ground
from seedscape.media.pixels.levels.water import add_deep_water, add_surf, add_water
from seedscape.media.pixels.levels.works import WorkTiles, add_works, pieces_of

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
        flights = self.ways.crossed & self.terraces.cliffs
        scree = self.covers["scree"] & ~self.terraces.cliffs
        flights[0] |= shifted(flights[0], 0, -1) & scree
        flights[1] |= (shifted(flights[1], 1, 0) | shifted(flights[1], -1, 0)) & scree
        return flights

    @property
    def bridges(self) -> Flags:
        """The same. Each is a rectangle, though its banks be aslant."""
        decks = self.ways.crossed & self.terraces.water & ~self.built.decks
        for own in decks:
            for window in ndimage.find_objects(ndimage.label(own)[0]):
                own[window] |= self.ways.kept_clear[window] & ~self.terraces.cliffs[window]
        return decks


def lay_tiles(sheet: TileSheet, layout: Layout, is_icy: bool) -> tuple[TileLayer, ...]:
    """It adds every tile to the sheet, whether or not this level has a use for it."""
    for name, style in STYLES.items():
        add_ground(sheet, name, style, layout.base)
    blossoms = add_blossoms(sheet, layout.base)
    add_water(sheet, is_icy=is_icy)
    add_scree(sheet)
    add_surf(sheet)
    add_deep_water(sheet)
    cliffs, works = add_cliffs(sheet, layout.base), add_works(sheet)

    survey, terraces, built, ways, base, covers, _ = layout
    draws = draws_for(survey.seed, "variants", survey.shape)
    # Marks gather in some places, and leave others calm.
    gathered = (draws + patches(survey.seed, "marks", survey.shape, 6) * 0.45 * (draws < 0.7)).clip(
        0
    )
    gathered = np.where(gathered > 0.7, 0.7 + draws * 4.2 % 0.299, gathered)
    bridges, stairs = layout.bridges, layout.stairs
    layers = [sheet.layer(base, np.ones(survey.shape, bool), gathered)._replace(name="ground")]
    layers += [sheet.layer(name, cells, gathered) for name, cells in covers.items()]
    layers += [
        _blossom_layer(blossoms, layout, draws),
        sheet.layer("water", terraces.water, draws, bridges.any(0) | built.decks),
        _surf_layer(sheet, layout, draws),
        sheet.layer("deep-water", deep_water(survey, terraces), draws),
        *_face_layers(cliffs, layout, draws),
    ]
    for number, top in enumerate(terraces.tops, 1):
        layer = sheet.layer("terrace", top, draws, stairs.any(0) | terraces.water)
        layers.append(layer._replace(name=f"terrace-{number}"))
    layers += [
        _white_water(cliffs, terraces),
        *_work_layers(works, cliffs.cave, layout, bridges, draws),
    ]
    layers.append(sheet.layer("wall", built.wall_tops & ~ways.kept_clear, draws))
    return tuple(layers)


def _surf_layer(sheet: TileSheet, layout: Layout, draws: np.ndarray) -> TileLayer:
    """Its tiles join the water's, so that no wave closes a river's mouth."""
    layer = sheet.layer("surf", layout.terraces.water, draws)
    return layer._replace(tiles=np.where(layout.survey.sea, layer.tiles, NO_TILE))


def _blossom_layer(tiles: Integers, layout: Layout, draws: np.ndarray) -> TileLayer:
    """In drifts of one colour, on open ground."""
    survey, terraces = layout.survey, layout.terraces
    covered = [cells for name, cells in layout.covers.items() if name not in ("shade", "dry-grass")]
    is_open = ~np.any([terraces.water, terraces.cliffs, *covered], axis=0)
    drifts = patches(survey.seed, "blossoms", survey.shape, 5.3)
    is_strewn = draws_for(survey.seed, "strewn", survey.shape) < (np.abs(drifts) - DRIFT_EDGE) * 3
    laid = tiles[(drifts > 0) * 1, (draws * tiles.shape[1]).astype(np.intp)]
    return TileLayer("blossoms", np.where(is_open & is_strewn, laid, NO_TILE))


def _banks(cells: Flags) -> Integers:
    return ~shifted(cells, 1, 0) + ~shifted(cells, -1, 0) * 2


def _face_layers(tiles: CliffTiles, layout: Layout, draws: np.ndarray) -> Iterator[TileLayer]:
    terraces, water = layout.terraces, layout.terraces.water
    brinks = terraces.brinks & ~layout.stairs.any(0)
    row, column = np.nonzero(brinks)
    way, variants = way_of(terraces.rims[brinks]), (draws * VARIANTS).astype(np.intp)
    # A shadow is of turf, so none falls on water or on more rock.
    is_unshaded = shifted(water, 0, -FACE_ROWS) | shifted(layout.covers["scree"], 0, -FACE_ROWS - 1)
    faces = tiles.faces[way, np.where(is_unshaded, VARIANTS, variants)[brinks]]
    falls = tiles.falls[way, _banks(water & (~terraces.faces | below(water, 1)))[brinks]]
    strips = np.where(water[brinks][:, None], falls, faces)
    laid = np.full(brinks.shape, NO_TILE)
    for down in range(FACE_ROWS, -1, -1):
        fits = row + down < len(laid)
        laid[row[fits] + down, column[fits]] = strips[fits, down]
    yield TileLayer("cliffs", laid)


def _white_water(tiles: CliffTiles, terraces: Terraces) -> TileLayer:
    wet_rims = terraces.is_rim & terraces.water
    laid = np.where(wet_rims & ~terraces.brinks, tiles.rapids[terraces.rims], NO_TILE)
    for turns, side in enumerate((EAST, NORTH, WEST), 1):
        # The map is turned, so that these fall to its south.
        brinks, water, turned = (
            np.rot90(each, -turns)
            for each in (
                wet_rims & (terraces.rims == blob_mask(SURROUNDED & ~side)),
                terraces.water,
                laid,
            )
        )
        for down, own in enumerate(tiles.side_falls[turns - 1].T):
            cells = below(brinks, down) & water
            turned[cells] = own[below(_banks(water), down)[cells]]
    feet = below(wet_rims & terraces.brinks, FACE_ROWS + 1)
    return TileLayer("foam", np.where(feet, tiles.splashes[_banks(feet)], laid))


def _work_layers(
    tiles: WorkTiles, cave: Integers, layout: Layout, bridges: Flags, draws: np.ndarray
) -> Iterator[TileLayer]:
    survey, terraces, built, ways, *_ = layout
    fords = _fords(survey, bridges[0] | bridges[1])
    decks = built.decks
    laid = np.where(below(decks, 1) & terraces.water & ~terraces.cliffs, tiles.piles, NO_TILE)
    laid[built.decks] = tiles.piers[pieces_of(decks)[built.decks]]
    for axis, cells in enumerate(layout.stairs):
        laid[cells] = tiles.stairs[axis, pieces_of(cells)[cells]]
    laid[fords] = tiles.stones[(draws[fords] * len(tiles.stones)).astype(np.intp)]
    for plan, (row, column) in layout.landmarks:
        if plan is CAVE:
            laid[row - FACE_ROWS : row, column : column + 2] = cave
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
