"""Collecting panels: quads, boxes, beams, grids and lathed shapes, each in a coat of paint.

Flat shapes are kept as plain numbers and become arrays all at once, since a house has hundreds.
"""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any, NamedTuple

import numpy as np

from seedscape.basics.arrays import (
    UP,
    Amount,
    Flags,
    Floats,
    cross,
    dot,
    heading,
    length,
    rotated_y,
    sine_cosine,
    unit,
    vectors,
)
from seedscape.growth.assets.asset import Asset, solid_asset
from seedscape.growth.assets.panels import MASS, NO_PANELS, Finish, Palette, Panels
from seedscape.growth.assets.solids import Solid

Corner = Sequence[float] | Floats
Shades = tuple[float, float, float, float]
EVEN: Shades = (0.0, 0.0, 0.0, 0.0)
LEVEL_NORMAL = 0.999  # A panel whose normal is more upright than this lies level.


class Coat(NamedTuple):
    """How a panel looks."""

    colour: str
    finish: Finish = Finish.PLAIN
    shade: float = 0.0  # added to that of each corner
    is_window: bool = False
    detail: int = MASS


# Other coats for some of a grid's cells, each with a mask over (rows - 1, columns - 1).
Patches = Iterable[tuple[Coat, Flags | bool]]


class PanelBuilder:
    """Corners run anticlockwise, as seen from the front."""

    def __init__(self) -> None:
        self._coats: dict[Coat, int] = {}
        self._frames = [(0.0, 0.0, 0.0, 0.0)]  # x, y, z and turn
        self._frame = 0
        self._flat: list[float] = []  # for each: 12 coordinates, 4 shades, its coat and its frame
        self._curved: list[tuple[Floats, ...]] = []  # those rows, their normals and their uv

    @contextmanager
    def placed(self, at: Corner = (0, 0, 0), turn: float = 0.0) -> Iterator[None]:
        """What is added within is turned about Y, anticlockwise from above, and then moved."""
        outer, (x, y, z, outer_turn) = self._frame, self._frames[self._frame]
        sine, cosine = sine_cosine(outer_turn).tolist() if outer_turn else (0.0, 1.0)
        x, z = x + at[0] * cosine + at[2] * sine, z + at[2] * cosine - at[0] * sine
        self._frame = len(self._frames)
        self._frames.append((x, y + at[1], z, outer_turn + turn))
        yield
        self._frame = outer

    def quad(
        self, coat: Coat, a: Corner, b: Corner, c: Corner, d: Corner, shade: Shades = EVEN
    ) -> None:
        """Its courses are level. If it lies level itself, they run from `a` toward `b`."""
        paint = self._coats.setdefault(coat, len(self._coats))
        self._flat += (*a, *b, *c, *d, *shade, paint, self._frame)

    def triangle(self, coat: Coat, a: Corner, b: Corner, c: Corner, shade: Shades = EVEN) -> None:
        self.quad(coat, a, b, c, c, shade)

    def sheet(self, coat: Coat, a: Corner, b: Corner, c: Corner, d: Corner | None = None) -> None:
        """A quad or a triangle that shows from both sides."""
        self.quad(coat, a, b, c, c if d is None else d)
        self.quad(coat, b, a, c if d is None else d, c)

    def box(
        self, coat: Coat, foot: Corner, size: Corner, turn: float = 0.0, top: Coat | None = None
    ) -> None:
        """Upright, with the middle of its underside at `foot`. It has no underside."""
        if turn:
            with self.placed(foot, turn):
                return self.box(coat, (0, 0, 0), size, top=top)
        (x, low, z), high, ahead, aside = foot, foot[1] + size[1], size[0] / 2, size[2] / 2
        ring = [(x + ahead, z + aside), (x + ahead, z - aside)]
        ring += [(x - ahead, z - aside), (x - ahead, z + aside)]
        lower, upper = [(x, low, z) for x, z in ring], [(x, high, z) for x, z in ring]
        for side in range(4):
            self.quad(coat, lower[side - 1], lower[side], upper[side], upper[side - 1])
        self.quad(top or coat, upper[3], upper[0], upper[1], upper[2])

    def beam(self, coat: Coat, start: Corner, end: Corner, wide: float, tall: float = 0.0) -> None:
        """A closed box laid any way. It is `wide` across, level, and `tall` the other way."""
        x, y, z = end[0] - start[0], end[1] - start[1], end[2] - start[2]
        level, whole = float(np.sqrt(x * x + z * z)), float(np.sqrt(x * x + y * y + z * z))
        east, south = (x / level, z / level) if level else (1.0, 0.0)
        out, up = wide / 2, (tall or wide) / 2 / whole
        offsets = [
            (-south * side - east * y * rise, level * rise, east * side - south * y * rise)
            for side, rise in ((out, -up), (-out, -up), (-out, up), (out, up))
        ]
        near, far = (
            [(at[0] + dx, at[1] + dy, at[2] + dz) for dx, dy, dz in offsets] for at in (start, end)
        )
        for side in range(4):
            self.quad(coat, near[side], far[side], far[side - 1], near[side - 1])
        self.quad(coat, far[0], far[1], far[2], far[3])
        self.quad(coat, near[1], near[0], near[3], near[2])

    def grid(
        self,
        coat: Coat,
        points: Floats,
        shade: Amount = 0.0,
        both_sides: bool = False,
        patches: Patches = (),
    ) -> None:
        """A smooth surface through (rows, columns, 3) points. `shade` may vary over them.

        From the front, columns run to the right and rows upward. Courses follow the rows.
        """
        along, up = _differences(points, 1), _differences(points, 0)
        along[[0, -1]] += along[[1, -2]] / 2  # A pole has no girth, so it borrows some.
        uv = np.zeros((*points.shape[:2], 2))
        uv[:, 1:, 0] = length(points[:, 1:] - points[:, :-1]).max(0).cumsum()
        uv[1:, :, 1] = length(points[1:] - points[:-1]).max(1).cumsum()[:, None]
        shades = np.broadcast_to(shade, points.shape[:2])[..., None]
        every = np.concatenate([points, unit(cross(along, up)), uv, shades], 2)
        quads = np.stack([every[:-1, :-1], every[:-1, 1:], every[1:, 1:], every[1:, :-1]], 2)
        quads = quads.reshape(-1, 4, 9)
        if both_sides:
            quads = np.concatenate([quads, quads[:, [2, 1, 0, 3]] * (1, 1, 1, -1, -1, -1, 1, 1, 1)])
        owners = np.full((1 + both_sides, len(points) - 1, points.shape[1] - 1, 2), self._frame)
        for own, cells in ((coat, True), *patches):
            np.copyto(owners[..., 0], self._coats.setdefault(own, len(self._coats)), where=cells)
        owners = owners.reshape(-1, 2)
        rows = np.hstack([quads[..., :3].reshape(-1, 12), quads[..., 8], owners])
        self._curved.append((rows, quads[..., 3:6], quads[..., 6:8]))

    def lathe(
        self,
        coat: Coat,
        foot: Corner,
        profile: Sequence[tuple[float, float]] | Floats,
        sides: int = 12,
        shade: Amount = 0.0,
        patches: Patches = (),
    ) -> None:
        """A surface of revolution about Y. `profile` is (radius, height), from the foot up."""
        radii, heights = np.array(profile, float).T[..., None, None]
        circle = heading((0.5 - np.arange(sides + 1) % sides) * 360 / sides, 90.0) * (1, 0, 1)
        self.grid(coat, circle * radii + UP * heights + np.asarray(foot), shade, patches=patches)

    def table(self) -> tuple[Panels, Palette]:
        """All that has been added, and the colours that it indexes."""
        if not self._coats:
            return NO_PANELS, ()
        flat = np.array(self._flat, float).reshape(-1, 18)
        rows, normals, uv = map(
            np.concatenate, zip((flat, *_mapped(flat)), *self._curved, strict=True)
        )
        coat = rows[:, 16].astype(np.intp)
        frame = np.array(self._frames)[rows[:, 17].astype(np.intp)]
        corners = rotated_y(rows[:, :12].reshape(-1, 4, 3), frame[:, 3:]) + frame[:, None, :3]
        colours, finish, shade, is_window, detail = zip(*self._coats, strict=True)
        palette = tuple(dict.fromkeys(colours))
        by_coat = [palette.index(each) for each in colours], finish, is_window, detail
        return Panels(
            corners,
            rotated_y(normals, frame[:, 3:]),
            uv,
            rows[:, 12:16] + np.array(shade)[coat, None],
            *(np.array(each)[coat] for each in by_coat),
        ), palette

    def asset(self, name: str, layer: str, solids: Iterable[Solid] = (), **traits: Any) -> Asset:
        panels, palette = self.table()
        return solid_asset(name, layer, solids, panels, palette=palette, **traits)


def _differences(points: Floats, axis: int) -> Floats:
    """Central differences, which are one-sided at the ends."""
    index = np.arange(points.shape[axis])
    return points.take(index + 1, axis, mode="clip") - points.take(index - 1, axis, mode="clip")


def _mapped(rows: Floats) -> tuple[Floats, Floats]:
    """Flat panels' normals, and their uv by planar projection, so that neighbours' courses meet."""
    corners = rows[:, :12].reshape(-1, 4, 3)
    normal = unit(cross(corners[:, 2] - corners[:, 0], corners[:, 3] - corners[:, 1]))
    is_level = np.abs(normal[:, 1:2]) > LEVEL_NORMAL
    level = vectors(normal[:, 2], 0.0, -normal[:, 0])
    along = unit(np.where(is_level, corners[:, 1] - corners[:, 0], level))
    axes = np.stack([along, cross(normal, along)], 1)
    return normal[:, None].repeat(4, 1), dot(corners[:, :, None], axes[:, None])
