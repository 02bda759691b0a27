"""A site's plants, each painted at the size that its distance gives it."""

import numpy as np

from seedscape.basics.arrays import Integers
from seedscape.growth.plants.plant import Plant
from seedscape.media.pixels.backdrops.board import Board
from seedscape.media.pixels.backdrops.sight import HAZES
from seedscape.media.pixels.canvas import EMPTY, settle, without_orphans, without_specks
from seedscape.media.pixels.dabs import STEPS, Frame, frame_round
from seedscape.media.pixels.framing import viewpoint
from seedscape.media.pixels.options import Style
from seedscape.media.pixels.painter import paint_plant
from seedscape.media.pixels.ramps import Material

# Small plants share paintings, in these sizes. A larger one is painted by itself, as it is turned.
SHARED_SIZES = np.array([2.0, 4, 6, 8, 11, 15, 19, 24, 30, 37, 45, 54, 64])
# A plant this many pictures tall would hide the view.
TOO_NEAR = 1.5

Stamp = tuple[Integers, Frame, tuple[Material, ...]]


def paint_stands(board: Board, style: Style, stamps: dict[tuple[int, float, float], Stamp]) -> None:
    """Nearest first, so that a plant that is wholly hidden is never painted."""
    sight, planting = board.sight, board.sight.site.planting
    if not len(planting.at):
        return
    admitted, lift = sight.admit(planting.at)
    x, _, depth = sight.project(planting.at)
    y, zoom = sight.row(planting.at[:, 1] + lift, depth), planting.scale * sight.focal / depth
    tall, wide = (
        np.array([(each.height, each.width) for each in planting.siblings])[planting.sibling].T
        * zoom
    )
    size, aside = np.maximum(tall, wide), np.abs(x - sight.width / 2)
    is_central = aside - wide / 2 < sight.width * 0.2
    blocks_view = size > sight.height * np.where(
        is_central, np.where(depth < 16, 0.3, 0.9), TOO_NEAR
    )
    shown = admitted & board.holds(depth) & (size > 1.5) & ~blocks_view & (y - tall < sight.height)
    shown &= sight.tiles | (aside < (sight.width + wide) / 2)
    shared = SHARED_SIZES[np.searchsorted((SHARED_SIZES[1:] + SHARED_SIZES[:-1]) / 2, size)]
    is_own, bands = size > SHARED_SIZES[-1] * 1.1, sight.band(depth)
    for index in np.flatnonzero(shown)[np.argsort(depth[shown], kind="stable")].tolist():
        column, row, sibling = round(x[index]), round(y[index]) + 1, int(planting.sibling[index])
        front, half = depth[index] * 0.97 - 0.3, int(wide[index] * 0.4) + 1
        window = board.depth[
            max(row - int(tall[index]) - 1, 0) : max(row, 0), max(column - half, 0) : column + half
        ]
        if window.size and window.max() < front:
            continue
        key = (
            (sibling, size[index], planting.turn[index])
            if is_own[index]
            else (sibling, shared[index], 0.0)
        )
        if key not in stamps:
            stamps[key] = _stamp(planting.siblings[sibling], key[1], key[2], style)
        _set_down(board, stamps[key], column, row, front, HAZES[bands[index]])


def _stamp(plant: Plant, size: float, turn: float, style: Style) -> Stamp:
    easel = viewpoint(plant)._replace(
        scale=size / max(plant.height, plant.width), style=style, spin=turn
    )
    paint, materials = paint_plant(plant, easel, tinted=False)
    if not len(paint.x):
        return np.full((1, 1), EMPTY), Frame(0, 0, 1, 1), materials
    frame = frame_round(paint.x, paint.y)
    shade = settle(paint, frame).shade
    return (without_orphans(without_specks(shade)) if style == "crisp" else shade), frame, materials


def _set_down(board: Board, stamp: Stamp, column: int, row: int, depth: float, haze: float) -> None:
    shade, frame, materials = stamp
    y, x = np.nonzero(shade != EMPTY)
    firsts = np.array([board.paints.hazed(each, haze) for each in materials])
    shades = firsts[shade[y, x] // STEPS] + shade[y, x] % STEPS
    board.draw(x + column + frame.left, y + row + frame.top, depth, shades)
