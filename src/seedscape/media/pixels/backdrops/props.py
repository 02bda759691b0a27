"""Bridges, buildings, animals and stones, as flat-lit faces."""

import numpy as np

from seedscape.basics.arrays import UP, Floats, Integers, cross, dot, runs, spun, unit
from seedscape.basics.notices import listed, notify
from seedscape.basics.raster import cover
from seedscape.growth.props.animals import ANIMALS
from seedscape.growth.props.parts import Prop
from seedscape.growth.props.solids import part_solid
from seedscape.growth.props.stones import STONES
from seedscape.growth.sites.life import PROP_NAMES
from seedscape.media.pixels.backdrops.board import Board
from seedscape.media.pixels.backdrops.sight import AT_THE_SEAM
from seedscape.media.pixels.dabs import steps
from seedscape.media.pixels.ramps import Material

# What lives under the water, or is too fine to read at this scale.
UNSEEN = ("fish", "dragonfly")
SMALLEST, NEAREST = 2.5, 4.0  # pixels to a metre; metres


def paint_props(board: Board, sun: Floats) -> None:
    sight, props = board.sight, board.sight.site.props
    admitted, lift = sight.admit(props.at)
    x, _, depth = sight.project(props.at)
    shown = (
        admitted
        & board.holds(depth)
        & (depth > NEAREST)
        & (props.scale * sight.focal / depth > SMALLEST)
    )
    shown &= sight.tiles | (np.abs(x - sight.width / 2) < sight.width * 0.55)
    for kind in np.unique(props.kind[shown]).tolist():
        if not PROP_NAMES[kind].startswith(UNSEEN):
            own = shown & (props.kind == kind)
            corners, which, materials = _faces((ANIMALS | STONES)[PROP_NAMES[kind]])
            turned = spun(corners, props.turn[own, None, None]) * props.scale[own, None, None, None]
            placed = turned + (props.at[own] + UP * lift[own, None])[:, None, None]
            _paint_faces(board, placed.reshape(-1, 3, 3), np.tile(which, own.sum()), materials, sun)

    missed = []
    for name, prop in sight.site.structures.items():
        ends = np.array([(part.start, part.end) for part in prop.parts])
        middle = (ends.min((0, 1)) + ends.max((0, 1)))[None] / 2
        admitted, lift = sight.admit(middle, is_asked_for=True)
        x, _, depth = sight.project(middle)
        if not board.holds(depth)[0]:
            continue
        if admitted[0]:
            corners, which, materials = _faces(prop)
            _paint_faces(board, corners + UP * lift[0], which, materials, sun)
            _paint_lines(board, ends + UP * lift[0], prop, materials)
        elif 0 <= x[0] < sight.width and depth[0] > 1:
            missed.append(name)
    if missed:
        notify(f"The backdrop leaves out what stands {AT_THE_SEAM}: {listed(missed)}.")


def _faces(prop: Prop) -> tuple[Floats, Integers, list[Material]]:
    solids = [part_solid(part) for part in prop.parts]
    which = runs(np.array([len(solid.faces) for solid in solids]))[0]
    return (
        np.vstack([solid.points[solid.faces] for solid in solids]),
        which,
        [Material(part.colour) for part in prop.parts],
    )


def _paint_faces(
    board: Board, corners: Floats, which: Integers, materials: list[Material], sun: Floats
) -> None:
    sight = board.sight
    normals = unit(cross(corners[:, 1] - corners[:, 0], corners[:, 2] - corners[:, 0]))
    x, y, depth = sight.project(corners)
    facing = np.flatnonzero((dot(normals, sight.view.eye - corners[:, 0]) > 0) & (depth.min(1) > 1))
    # There is room to either side, for a picture that tiles.
    room = sight.width * (1 + 2 * sight.tiles)
    pixel, face, weights = cover(
        np.stack([x + sight.width * sight.tiles, y], -1)[facing], room, sight.height
    )
    face = facing[face]
    depths = 1 / dot(weights, 1 / depth[face])
    first = board.paints.banded(materials, which[face], board.band(depth[face, 0]))
    board.draw(
        pixel % room,
        pixel // room,
        depths - 0.05,
        first + steps(0.52 + dot(normals, sun) * 0.36)[face],
    )


def _paint_lines(board: Board, ends: Floats, prop: Prop, materials: list[Material]) -> None:
    """A rail or a mast stays one pixel wide, however far off it is."""
    x, y, depth = board.sight.project(ends)
    girths = (
        np.array([max(part.wide, part.tall) for part in prop.parts])
        * board.sight.focal
        / depth[:, 0]
    )
    lengths = np.maximum(np.abs(x[:, 1] - x[:, 0]), np.abs(y[:, 1] - y[:, 0]))
    counts = np.where((girths < 1.3) & (depth.min(1) > 1) & (lengths > 1.5), lengths + 1, 0).astype(
        np.intp
    )
    part, place = runs(counts)
    x, y, depth = (
        each[part, 0] + (each[part, 1] - each[part, 0]) * (place + 0.5) / counts[part]
        for each in (x, y, depth)
    )
    first = board.paints.banded(materials, part, board.band(depth))
    board.draw(np.floor(x).astype(np.intp), np.floor(y).astype(np.intp), depth - 0.05, first + 2)
