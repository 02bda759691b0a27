"""A site's plants, each painted at the size that its distance gives it."""

import numpy as np

from seedscape.basics.arrays import Flags, Floats, Integers
from seedscape.basics.notices import listed, notify
from seedscape.growth.plants.plant import Plant
from seedscape.growth.sites.scattering import luck_at
from seedscape.growth.sites.sites import GrownSite
from seedscape.media.pixels.backdrops.board import Board
from seedscape.media.pixels.backdrops.glades import thinned
from seedscape.media.pixels.backdrops.sight import AT_THE_SEAM, HAZES, Sight
from seedscape.media.pixels.canvas import EMPTY, settle, without_orphans, without_specks
from seedscape.media.pixels.dabs import STEPS, Frame, frame_round
from seedscape.media.pixels.framing import viewpoint
from seedscape.media.pixels.painter import paint_plant
from seedscape.media.pixels.ramps import Material
from seedscape.options import PixelStyle

# Small plants share paintings, in these sizes. A larger one is painted by itself, as it is turned.
SHARED_SIZES = np.array([2.0, 4, 6, 8, 11, 15, 19, 24, 30, 37, 45, 54, 64])
SMALLEST = 1.5  # pixels
# A plant this many pictures tall would hide the view: anywhere, in the middle, and close by there.
TOO_NEAR, TOO_NEAR_IN_THE_MIDDLE, TOO_NEAR_CLOSE_BY = 1.5, 0.9, 0.3
MIDDLE, CLOSE_BY = 0.2, 16.0  # of the width, to either side; metres
# A plant that rises this fraction of the picture above the horizon hides the layers behind its own.
SCREENING = 0.07
# Plants broader than this fraction of all that a layer may block are the first to be felled.
BROADEST = 0.75
# A layer's apron bears plants as near as this fraction of its own nearest depth.
PLANTED_APRON = 0.4

Stamp = tuple[Integers, Frame, tuple[Material, ...]]


class Stands:
    """Every plant's place and size in the picture, and the paintings that layers share."""

    def __init__(self, sight: Sight, style: PixelStyle) -> None:
        self.sight, self.style, self.planting = sight, style, sight.site.planting
        self._stamps: dict[tuple[int, float, float], Stamp] = {}
        planting, is_single = self.planting, _are_placed_singly(sight.site)
        self.is_standing = np.ones(len(planting.at), bool)
        self.is_scattered = ~is_single & _are_scattered(sight.site)
        admitted, lift = sight.admit(planting.at, ~self.is_scattered)
        self.x, _, self.depth = sight.project(planting.at)
        self.y = sight.row(planting.at[:, 1] + lift, self.depth)
        metres = np.array([(each.height, each.width) for each in planting.siblings]).reshape(-1, 2)
        zoom = planting.scale * sight.focal / self.depth
        self.tall, self.wide = metres[planting.sibling].T * zoom
        self.size = np.maximum(self.tall, self.wide)

        aside = np.abs(self.x - sight.width / 2)
        is_central = (aside - self.wide / 2 < sight.width * MIDDLE) & ~is_single
        central_limit = np.where(self.depth < CLOSE_BY, TOO_NEAR_CLOSE_BY, TOO_NEAR_IN_THE_MIDDLE)
        is_too_near = self.size > sight.height * np.where(is_central, central_limit, TOO_NEAR)
        is_too_near |= self.depth <= 1
        in_view = (self.size > SMALLEST) & (self.y - self.tall < sight.height)
        self.shown = admitted & in_view & ~is_too_near
        if not sight.tiles:
            self.shown &= aside < (sight.width + self.wide) / 2
        missed = ~self.is_scattered & in_view & (aside < sight.width / 2) & (self.depth > 0.01)
        self._report(missed & is_too_near, "so near the viewpoint that it would hide the view")
        self._report(missed & ~admitted & ~is_too_near, AT_THE_SEAM)

    def _report(self, missing: Flags, reason: str) -> None:
        planting = self.planting
        plants = [
            f"{planting.names[sibling]} at [{x:g}, {y:g}]"
            for sibling, (x, _, y) in zip(
                planting.sibling[missing], planting.at[missing], strict=True
            )
        ]
        if plants:
            notify(f"The backdrop leaves out what stands {reason}: {listed(plants)}.")

    def thin(self, board: Board, most_blocked: float) -> None:
        """Fells scattered plants of one layer, until those behind it show."""
        sight = self.sight
        rise = np.minimum(self.y, sight.horizon) - (self.y - self.tall)
        screens = np.flatnonzero(
            self.shown & board.holds(self.depth) & (rise > sight.height * SCREENING)
        )
        luck = luck_at(self.planting.at[screens, ::2], 1)
        # Several trees make a better wood than one that takes all the room.
        luck += self.wide[screens] > sight.width * most_blocked * BROADEST
        luck[~self.is_scattered[screens]] = -1
        self.is_standing[screens] = thinned(
            self.x[screens], self.wide[screens], luck, sight.width, most_blocked
        )

    def paint(self, board: Board) -> None:
        """Nearest first, so that a plant that is wholly hidden is never painted."""
        chosen, rows = self._on(board)
        bands = board.band(self.depth)
        shared = SHARED_SIZES[
            np.searchsorted((SHARED_SIZES[1:] + SHARED_SIZES[:-1]) / 2, self.size)
        ]
        for index in chosen[np.argsort(self.depth[chosen], kind="stable")].tolist():
            column, row = round(self.x[index]), round(rows[index]) + 1
            if self.sight.tiles:
                column %= self.sight.width
            front, half = self.depth[index] * 0.97 - 0.3, int(self.wide[index] * 0.4) + 1
            top = max(row - int(self.tall[index]) - 1, 0)
            window = board.depth[top : max(row, 0), max(column - half, 0) : column + half]
            if window.size and window.max() < front:
                continue
            sibling = int(self.planting.sibling[index])
            if self.size[index] > SHARED_SIZES[-1] * 1.1:
                key = (sibling, self.size[index], self.planting.turn[index])
            else:
                key = (sibling, shared[index], 0.0)
            if key not in self._stamps:
                self._stamps[key] = _stamp(self.planting.siblings[sibling], *key[1:], self.style)
            _set_down(board, self._stamps[key], column, row, front, HAZES[bands[index]])

    def _on(self, board: Board) -> tuple[Integers, Floats]:
        """The plants that a layer shows, and the row of every plant's foot on its ground."""
        own = self.shown & self.is_standing & board.holds(self.depth)
        rows = np.maximum(self.y, board.apron(self.x, self.depth))
        # Nearer plants clothe the slopes of the apron, but add nothing to the layer's outline.
        is_low = rows - self.tall > board.apron(self.x, np.array(board.near))
        on_apron = (self.depth < board.near) & (self.depth > board.near * PLANTED_APRON)
        return np.flatnonzero(own | (self.shown & self.is_scattered & on_apron & is_low)), rows


def _are_placed_singly(site: GrownSite) -> Flags:
    asked = np.array([each.at for each in site.recipe.plants]).reshape(-1, 2)
    return np.isin(_to_the_centimetre(site.planting.at[:, ::2]), _to_the_centimetre(asked))


def _to_the_centimetre(places: Floats) -> Integers:
    x, y = np.rint(places * 100).astype(np.int64).T
    return x * 2**32 + y


def _are_scattered(site: GrownSite) -> Flags:
    """Those that the recipe asks for by density, and not one by one."""
    planting, names = site.planting, np.array(site.planting.names, str)
    is_scattered = np.isin(names, [each.design for each in site.recipe.stands])[planting.sibling]
    for grove in site.recipe.groves:
        alike = np.flatnonzero((names == grove.design)[planting.sibling] & is_scattered)
        offsets = planting.at[alike, ::2] - grove.at
        is_scattered[alike] = np.square(offsets).sum(1) > grove.radius * grove.radius
    return is_scattered | site.is_bank_growth


def _stamp(plant: Plant, size: float, turn: float, style: PixelStyle) -> Stamp:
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
