"""Panels made fit for a pixel grid: those that would be specks go, and thin ones become lines."""

import numpy as np

from seedscape.basics.arrays import TINY, Floats, cross, dot, length
from seedscape.basics.rows import picked
from seedscape.growth.assets.panels import MASS, Finish, Panels
from seedscape.media.pixels.camera import NEAR_CLIP, Camera

# For each level of detail: the least pixels to a metre, and the least width of a line in pixels.
LEAST_SCALES, LEAST_WIDTHS = np.array([0, 4.5, 11]), np.array([0.3, 0.45, 0.5])
SLENDER = 3.5  # A line is this many times as long as it is wide,
WIDEST_LINE = 2.5  # and no more pixels wide than this.
OVERLAP = 0.001  # pixels, so that a line does not slip between two pixels' centres
MOST_GROWTH = 8  # One that is seen edge-on would otherwise grow without end.
# A course of one of these is never narrowed or left out, or it would leave a crack.
SKINS = (
    Finish.PLASTER,
    Finish.STONE,
    Finish.BRICK,
    Finish.TILES,
    Finish.SLATES,
    Finish.THATCH,
    Finish.TURF,
)
FIRST_SIGNS, SECOND_SIGNS = np.array([[-1, 1, 1, -1], [-1, -1, 1, 1]])[..., None]


def drawable(panels: Panels, camera: Camera, keeps_wires: bool) -> Panels:
    """Those that face the camera. With `keeps_wires`, no main part is too thin to draw."""
    corners = panels.corners
    facing = cross(corners[:, 2] - corners[:, 0], corners[:, 3] - corners[:, 1])
    z = camera.project(corners)[..., 2]
    if camera.eye is None:
        is_front = camera.to_view(facing)[:, 2] > TINY
    else:
        is_front = (dot(facing, camera.eye - corners[:, 0]) > TINY) & (z.max(1) < -NEAR_CLIP)
    is_legible = camera.pixels_per_metre(z[:, 0]) >= LEAST_SCALES[panels.detail]
    return _with_whole_lines(picked(panels, is_front & is_legible), camera, keeps_wires)


def _with_whole_lines(panels: Panels, camera: Camera, keeps_wires: bool) -> Panels:
    """A slender one becomes whole pixels wide, so that it never breaks or thickens."""
    corners = panels.corners
    sides = _sides(corners)
    lengths = length(sides)
    is_short = lengths * SLENDER < lengths[:, ::-1]
    seen = _sides(camera.project(corners))[..., :2]
    area = np.abs(seen[:, 0, 0] * seen[:, 1, 1] - seen[:, 0, 1] * seen[:, 1, 0])
    widths = area[:, None] / (np.abs(seen).max(2)[:, ::-1] + TINY)
    # A narrow facet of a curved surface must go on meeting its neighbours.
    is_flat = panels.are_flat & panels.are_quads
    is_line = is_short & (widths < WIDEST_LINE) & is_flat[:, None]
    least = LEAST_WIDTHS[panels.detail] * ((panels.detail > 0) | (not keeps_wires))
    whole = np.maximum(np.rint(widths), widths >= least[:, None])
    growth = np.where(is_line, (whole + OVERLAP) / (widths + TINY) - 1, 0).clip(max=MOST_GROWTH)
    is_skin = ((panels.detail == MASS) & np.isin(panels.finish, SKINS))[:, None]
    growth = np.where(is_skin, growth.clip(min=0), growth)
    moves = sides * growth[..., None] / 2
    moved = corners + moves[:, None, 0] * FIRST_SIGNS + moves[:, None, 1] * SECOND_SIGNS
    return picked(panels._replace(corners=moved), ~(is_line & ~is_skin & (whole == 0)).any(1))


def _sides(corners: Floats) -> Floats:
    """(panels, 2, 3): the means of opposite sides."""
    a, b, c, d = corners.transpose(1, 0, 2)
    return np.stack([b - a + c - d, d - a + c - b], 1) / 2
