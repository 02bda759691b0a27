"""What surrounds a map or plan: its frame, rulers, title, scale bar and legend."""

import math
from collections.abc import Iterator, Sequence

import numpy as np

from seedscape.media.charts.drawing import (
    MARGIN,
    Fill,
    Layer,
    Mark,
    Sheet,
    Stroke,
    Symbol,
    rectangle,
    stamps,
    text,
)
from seedscape.media.charts.fonts import BOLD, ITALIC
from seedscape.media.charts.view import View

Key = tuple[Symbol, str]

# The frame: a chequered band round the map, and a heavy line outside that.
BAND, OUTER_LINE = 3.5, 7.5
LEGEND_ROW, LEGEND_COLUMN, LEGEND_SIZE, TITLE_HEIGHT = 24, 168, 15, 76
TITLE_SIZE, TITLE_TRACKING, NOTE_SIZE, SCALE_ROOM = 30.0, 0.2, 14.0, 230
KEY_ROOM = 44  # for a key's symbol, and the gap after its words
LONGEST_BAR, CLOSEST_TICKS = 190, 60


def framed(
    title: str,
    view: View,
    foot: float,
    layers: list[Layer],
    outside: list[Layer],
    ink: str,
    paper: str,
) -> Sheet:
    width, height = view.paper(foot)
    # The paper is a mount laid over the layers, which is much quicker to draw than clipping.
    edge = rectangle(-2 * MARGIN, -2 * MARGIN, width, height)
    mount = Layer("paper", [Fill([edge, rectangle(*view.box)[::-1]], paper)])
    return Sheet(title, width, height, view.zoom, [*layers, mount, _frame(view, ink), *outside])


def _frame(view: View, ink: str) -> Layer:
    """The band's chequers are halves of the rulers' steps."""
    width, height, chequers = view.width, view.height, []
    step = _round_step(view) / 2
    for axis, length in enumerate((width, height)):
        first = view.ground[axis] // (2 * step) * 2 * step
        for start in np.arange(first, view.ground[axis + 2], 2 * step):
            low, high = ((np.array([start, start + step]) - view.ground[axis]) * view.scale).clip(
                0, length
            )
            for near in (-BAND, (height, width)[axis]):
                chequers.append(rectangle(low, near, high, near + BAND)[:, :: 1 - 2 * axis])
    inner, band, outer = (
        rectangle(-by, -by, width + by, height + by) for by in (0, BAND, OUTER_LINE)
    )
    return Layer(
        "frame", [Fill(chequers, ink), Stroke([inner, band], ink, 0.7), Stroke([outer], ink, 2)]
    )


def _round_step(view: View) -> float:
    steps = (each * 10.0**power for power in range(-1, 9) for each in (1, 2, 5))
    return next(step for step in steps if step * view.scale >= CLOSEST_TICKS)


def rulers(view: View, ink: str) -> Iterator[Mark]:
    """Numbers along the top and the left, by which a recipe's places can be read off."""
    step, (left, top, right, bottom) = _round_step(view), view.ground
    for at in np.arange(np.ceil(left / step) * step, min(right, view.whole[0]) + 1e-6, step):
        yield text(f"{at:g}", (at - left) * view.scale, -14, 12.5, colour=ink, anchor=0.5)
    for at in np.arange(step, right - view.whole[0] + 1e-6, step):  # beyond a wrapped world's seam
        yield text(
            f"{at:g}", (at + view.whole[0] - left) * view.scale, -14, 12.5, colour=ink, anchor=0.5
        )
    for at in np.arange(np.ceil(top / step) * step, bottom + 1e-6, step):
        number = text(f"{at:g}", -14, (at - top) * view.scale, 12.5, colour=ink)
        yield number._replace(y=number.y + number.width / 2, turn=-90.0)


def scale_bar(view: View, y: float, metres_per_unit: float, ink: str) -> list[Mark]:
    """A true bar of a round length, in four parts, ending at the frame's right."""
    rounded = (step * 10.0**power for power in range(-4, 9) for step in (1, 2, 4))
    longest = metres_per_unit * min(LONGEST_BAR, view.width * 0.4)
    metres = max((each for each in rounded if each <= longest), default=longest)
    span = metres / metres_per_unit
    left = view.width - span
    parts = [
        rectangle(left + span * at / 4, y, left + span * (at + 1) / 4, y + 5) for at in range(4)
    ]
    words = f"{metres / 1000:,g} km" if metres >= 1000 else f"{metres:g} m"
    label = text(words, left + span / 2, y - 6, 14, colour=ink, anchor=0.5)
    return [Fill(parts[::2], ink), Stroke(parts, ink, 0.9), label]


def legend(
    view: View, title: str, note: str, keys: Sequence[Key], metres_per_unit: float, ink: str
) -> tuple[list[Mark], float]:
    """The title, a note, the scale and the keys under the frame, and the height that they take."""
    top, room = view.height, max(view.width - SCALE_ROOM, view.width * 0.5)
    heading = text(
        title.upper(), 0, top + 52, TITLE_SIZE, BOLD, ink, spacing=TITLE_SIZE * TITLE_TRACKING
    )
    remark = text(note, heading.width + 22 * bool(title), top + 52, NOTE_SIZE, ITALIC, ink)
    if title and remark.x + remark.width > room:
        remark = remark._replace(text="")
    fit = min(room / max(remark.x + remark.width, 1), 1)
    marks: list[Mark] = [
        each._replace(x=each.x * fit, size=each.size * fit, spacing=each.spacing * fit)
        for each in (heading, remark)
        if each.text
    ]
    marks += scale_bar(view, top + 47, metres_per_unit, ink)
    labels = [text(words, 0, 0, LEGEND_SIZE, colour=ink) for _, words in keys]
    lefts, places = _column_lefts([label.width + KEY_ROOM for label in labels], view.width), []
    columns = len(lefts)
    for index, label in enumerate(labels):
        x = 11 + lefts[index % columns]
        y = top + TITLE_HEIGHT + 8 + index // columns * LEGEND_ROW
        places.append((x, y))
        size = LEGEND_SIZE * min(max(view.width - 20, 1) / max(label.width, 1), 1)
        marks.append(label._replace(x=x + 19, y=y + 5, size=size))
    if keys:
        marks.append(stamps([symbol for symbol, _ in keys], range(len(keys)), places))
    rows = -(-len(keys) // columns)
    return marks, TITLE_HEIGHT + rows * LEGEND_ROW + 16 * bool(rows)


def _column_lefts(widths: Sequence[float], room: float) -> list[float]:
    """Even columns that fill their rows alike; or one row of uneven ones, if that saves a row."""
    most = max(int(room // max([*widths, LEGEND_COLUMN])), 1)
    if len(widths) <= most:
        return [room * at / most for at in range(most)]
    if sum(widths) <= room:
        spare = (room - sum(widths)) / len(widths)
        return [sum(widths[:at]) + spare * at for at in range(len(widths))]
    columns = math.ceil(len(widths) / math.ceil(len(widths) / most))
    return [room * at / columns for at in range(columns)]
