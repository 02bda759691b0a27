"""What surrounds and orients a map: its grid, rhumb lines, compass rose, title and legend."""

import numpy as np

from seedscape.basics.arrays import sine_cosine
from seedscape.media.charts.drawing import element, fitted_text, group, path_data, scale_bar, text
from seedscape.media.charts.fonts import BOLD, text_width
from seedscape.media.charts.projection import Projection

RED, GREEN = "#a8392b", "#3f6b4a"
LEGEND_ROW, LEGEND_COLUMN, TITLE_HEIGHT = 24, 168, 74
TITLE_SIZE, TITLE_TRACKING, SCALE_ROOM = 30.0, 0.2, 230


def graticule(projection: Projection, ink: str) -> str:
    """Parallels at round latitudes, and meridians as far apart."""
    climate = projection.world.recipe.climate
    span = abs(climate.north - climate.south) or 1
    step = next(each for each in (0.1, 0.5, 1, 2, 5, 10, 20, 30) if span / each <= 9)
    gap = max(step / span * projection.height, 40)
    first = (climate.north if climate.north > climate.south else -climate.north) % step / step * gap
    lines = [
        np.array([(0, y), (projection.width, y)]) for y in np.arange(first, projection.height, gap)
    ]
    lines += [
        np.array([(x, 0), (x, projection.height)])
        for x in np.arange(projection.width / 2 % gap, projection.width, gap)
    ]
    return element("path", d=path_data(lines), stroke=ink, stroke_width=0.5, stroke_opacity=0.22)


def rhumb_lines(projection: Projection, x: float, y: float, ink: str) -> str:
    """From the rose, and from a ring of other points, in the three inks of a portolan chart."""
    middle = np.array([projection.width, projection.height]) / 2
    hubs = [np.array([x, y]), *(middle + sine_cosine(np.arange(22.5, 360, 90)).T * middle * 0.78)]
    rays = sine_cosine(np.arange(16) * 11.25).T * projection.width * 1.5
    paths = [
        element(
            "path",
            d=path_data(
                np.array([hub - ray, hub + ray]) for hub in hubs[:count] for ray in rays[which]
            ),
            stroke=colour,
        )
        for colour, which, count in (
            (ink, np.s_[::4], 5),
            (GREEN, np.s_[2::4], 5),
            (RED, np.s_[1::2], 1),
        )
    ]
    return group(paths, stroke_width=0.5, stroke_opacity=0.34)


def compass_rose(x: float, y: float, radius: float, ink: str, paper: str) -> str:
    parts = [
        element("circle", r=fraction * radius, fill="none", stroke_width=width)
        for fraction, width in ((0.72, 1.1), (0.66, 0.5), (0.3, 0.5))
    ]
    for first, step, reach, colour in (
        (22.5, 45, 0.56, GREEN),
        (45, 90, 0.74, RED),
        (0, 90, 1.0, ink),
    ):
        for angle in np.arange(first, 360, step).tolist():
            tip, side = -reach * radius, radius * (0.05 + 0.08 * reach)
            halves = (
                element("path", d=f"M0 0L{way * side:.1f} {-side:.1f}L0 {tip:.1f}Z", fill=fill)
                for way, fill in ((1, colour), (-1, paper))
            )
            parts.append(group(halves, transform=f"rotate({angle})", stroke_width=0.6))
    north = text(
        "N",
        0,
        -radius - 5,
        text_anchor="middle",
        font_size=radius * 0.3,
        font_weight=600,
        stroke="none",
    )
    return group([*parts, north], transform=f"translate({x:.1f} {y:.1f})", stroke=ink)


def legend(projection: Projection, keys: list[tuple[str, str]], ink: str) -> tuple[str, float]:
    """The title, scale and keys (symbols and their words) under the map, and their height."""
    world, top = projection.world, projection.height
    title, room = world.name.upper(), max(projection.width - SCALE_ROOM, 60)
    full_width = text_width(title, TITLE_SIZE, BOLD, TITLE_SIZE * TITLE_TRACKING)
    size = TITLE_SIZE * room / max(full_width, room)
    parts = [fitted_text(title, 0, top + 52, size, BOLD, size * TITLE_TRACKING)]
    parts.append(scale_bar(projection.width, top + 46, world.cell / projection.scale, ink))
    widest = max((text_width(words, 15) + 40 for _, words in keys), default=0)
    columns = max(int(projection.width // max(widest, LEGEND_COLUMN)), 1)
    for index, (symbol, words) in enumerate(keys):
        x = 10 + index % columns * projection.width / columns
        y = top + TITLE_HEIGHT + 8 + index // columns * LEGEND_ROW
        parts += [
            group([symbol], transform=f"translate({x:.1f} {y:.1f})"),
            fitted_text(words, x + 17, y + 5, 15),
        ]
    return "".join(parts), TITLE_HEIGHT + -(-len(keys) // columns) * LEGEND_ROW + 16
