"""What orients a map: its graticule, rhumb lines and compass rose."""

import numpy as np
from numpy.typing import ArrayLike

from seedscape.basics.arrays import Floats, sine_cosine
from seedscape.media.charts.drawing import Disc, Fill, Mark, Stroke, circle, closed, text
from seedscape.media.charts.fonts import BOLD
from seedscape.media.charts.projection import Projection
from seedscape.media.charts.signs import RED
from seedscape.media.charts.view import View

GREEN = "#3f6b4a"
DEGREE_STEPS = (0.001, 0.002, 0.005, 0.01, 0.02, 0.05, 0.1, 0.2, 0.5, 1, 2, 5, 10, 20, 30)
CLOSEST_LINES = 125  # the sheet's units
# The rose's rings, as fractions of its radius and widths of pen. Then each round of its points:
# the first one's bearing, the degrees to the next, and how far they reach.
RINGS = ((0.78, 1.1), (0.7, 0.45), (0.66, 0.45), (0.3, 0.45))
POINTS = ((22.5, 45, 0.58), (45, 90, 0.76), (0, 90, 1.0))


def graticule(projection: Projection, ink: str) -> list[Mark]:
    """Parallels at round latitudes, and meridians as far apart."""
    view, climate = projection.view, projection.world.recipe.climate
    per_degree = view.whole[1] * view.scale / (abs(climate.north - climate.south) or 1)
    step = next((each for each in DEGREE_STEPS if each * per_degree >= CLOSEST_LINES), 30)
    gap = max(step * per_degree, CLOSEST_LINES / 3)
    north = (climate.north if climate.north > climate.south else -climate.north) % step / step * gap
    first_x, first_y = (view.on_sheet((view.whole[0] / 2, 0)) + (0, north)) % gap
    lines = [np.array([(0, y), (view.width, y)]) for y in np.arange(first_y, view.height, gap)]
    lines += [np.array([(x, 0), (x, view.height)]) for x in np.arange(first_x, view.width, gap)]
    return [Stroke(lines, ink, 0.45, 0.22)]


def rhumb_lines(view: View, x: float, y: float, ink: str) -> list[Mark]:
    """From the rose, and from a ring of other points, in the three inks of a portolan chart."""
    middle = np.array([view.width, view.height]) / 2
    hubs = [np.array([x, y]), *(middle + sine_cosine(np.arange(22.5, 360, 90)).T * middle * 0.78)]
    rays = sine_cosine(np.arange(16) * 11.25).T * view.side * 1.5
    return [
        Stroke(
            [np.array([hub - ray, hub + ray]) for hub in hubs[:count] for ray in rays[which]],
            colour,
            0.45,
            0.34,
        )
        for colour, which, count in (
            (ink, np.s_[::4], 5),
            (GREEN, np.s_[2::4], 5),
            (RED, np.s_[1::2], 1),
        )
    ]


def compass_rose(x: float, y: float, radius: float, ink: str, paper: str) -> list[Mark]:
    def toward(bearings: ArrayLike, reaches: ArrayLike) -> Floats:
        return (sine_cosine(np.asarray(bearings, float)) * np.asarray(reaches)).T * (
            radius,
            -radius,
        ) + (x, y)

    marks: list[Mark] = [Disc(x, y, RINGS[0][0] * radius, paper, 0.45)]
    marks += [Stroke([circle(x, y, fraction * radius)], ink, width) for fraction, width in RINGS]
    ticks = [toward([each] * 2, (RINGS[0][0], RINGS[1][0])) for each in np.arange(0, 360, 5.625)]
    marks.append(Stroke(ticks, ink, 0.45))
    for (first, step, reach), colour in zip(POINTS, (GREEN, RED, ink), strict=True):
        shoulder = 0.07 + 0.11 * reach
        for side, fill in ((45, colour), (-45, paper)):
            halves = [
                closed(toward([0, bearing + side, bearing], (0, shoulder, reach)))
                for bearing in np.arange(first, 360, step)
            ]
            marks += [Fill(halves, fill), Stroke(halves, ink, 0.55)]
    marks += [Disc(x, y, radius * 0.05, ink), Disc(x, y, radius * 0.032, paper)]
    return [*marks, text("N", x, y - radius - 4, radius * 0.28, BOLD, ink, anchor=0.5)]
