"""Sculpt strokes: the user's own changes to the land."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from seedscape.basics.arrays import Floats, blend, smoothstep
from seedscape.basics.errors import SeedscapeError
from seedscape.basics.notices import listed, notify
from seedscape.growth.land.grids import far_corner, sample_at, softened
from seedscape.growth.land.lines import cells_near, near_line
from seedscape.recipes.site import Stroke

MOST_BRUSHED = 1_000_000_000  # cells


class Sculpted(NamedTuple):
    land: Floats  # as it was before any stroke
    strokes: tuple[Stroke, ...]
    heights: Floats
    missed: tuple[str, ...]  # the strokes that touched no cell


def sculpted(
    land: Floats, cell: float, strokes: Sequence[Stroke], memo: list[Sculpted] | None = None
) -> Floats:
    """A `memo` keeps the land before the last stroke, so that an editor repeats no earlier one."""
    lines = [np.array(stroke.points + stroke.points[-1:]) for stroke in strokes]
    work = sum(
        cells_near(land.shape, cell, line, each.radius)
        for line, each in zip(lines, strokes, strict=True)
    )
    if work > MOST_BRUSHED:
        raise SeedscapeError(
            f"strokes: they would brush {work:,.0f} cells in all; the limit is {MOST_BRUSHED:,}."
            " Use fewer points or smaller brushes, or lower land.cells."
        )
    start = Sculpted(land, (), land, ())
    for kept in memo or ():
        if kept.land is land and kept.strokes == tuple(strokes[: len(kept.strokes)]):
            start = kept
    heights, missed = start.heights.copy(), list(start.missed)
    for index in range(len(start.strokes), len(strokes)):
        if memo is not None and index == len(strokes) - 1:
            memo[:] = [Sculpted(land, tuple(strokes[:index]), heights.copy(), tuple(missed))]
        if not _brush(heights, cell, lines[index], strokes[index]):
            missed.append(f"strokes.{index}")
    if missed:
        east, south = far_corner(land, cell)
        notify(
            f"Left out, since the brush touches no cell of the land: {listed(missed)}. The land"
            f" runs from [0, 0] to [{east:g}, {south:g}], in cells of {cell:.3g} m."
        )
    return heights


def _brush(land: Floats, cell: float, line: Floats, stroke: Stroke) -> bool:
    """Changes the land in place. False if it touches no cell."""
    window, gaps, _ = near_line(land.shape, cell, line, np.zeros(len(line)), stroke.radius)
    patch = land[window]
    if not (gaps < stroke.radius).any():
        return False
    # Flattening and smoothing have a full-strength middle; raising and lowering, a dome.
    core = 0.0 if stroke.tool in ("raise", "lower") else stroke.radius / 2
    weight = smoothstep(stroke.radius, core, np.minimum(gaps, stroke.radius))
    match stroke.tool:
        case "raise" | "lower":
            patch += weight * (stroke.height if stroke.tool == "raise" else -stroke.height)
        case "flatten":
            patch[:] = blend(patch, sample_at(land, line[0], cell), weight * stroke.strength)
        case "smooth":
            patch[:] = blend(
                patch, softened(patch, stroke.radius / cell / 3), weight * stroke.strength
            )
    return True
