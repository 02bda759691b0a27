"""Names beside their places, none over another."""

from collections.abc import Sequence
from typing import NamedTuple

from font_source_serif_pro import font_files_ttf
from PIL import ImageFont

FONT_FAMILY = "Source Serif Pro"
FONT_FILES = [font_files_ttf["SourceSerifPro"]]
MEASURING_SIZE = 64

Box = tuple[float, float, float, float]


class Label(NamedTuple):
    text: str
    x: float  # the left end of the baseline
    y: float


def place_labels(
    places: Sequence[tuple[str, float, float]],
    size: float,
    gap: float,
    bounds: Box,
    taken: list[Box],
) -> list[Label]:
    """Earlier places choose first. A name with no free spot is left out."""
    font = ImageFont.truetype(FONT_FILES[0], MEASURING_SIZE)
    taken = taken + [(x - gap, y - gap, x + gap, y + gap) for _, x, y in places]
    labels = []
    for text, x, y in places:
        width = font.getlength(text) * size / MEASURING_SIZE
        spots = [(gap + 1, -size / 2), (-gap - 1 - width, -size / 2)]
        spots += [(-width * share, down) for share in (0.5, 0, 1) for down in (-gap - size, gap)]
        for right, down in spots:
            box = (x + right, y + down, x + right + width, y + down + size)
            inside = (
                box[0] > bounds[0]
                and box[1] > bounds[1]
                and box[2] < bounds[2]
                and box[3] < bounds[3]
            )
            if inside and not any(_overlap(box, other) for other in taken):
                taken.append(box)
                labels.append(Label(text, box[0], box[1] + size * 0.78))
                break
    return labels


def _overlap(first: Box, second: Box) -> bool:
    return (
        first[0] < second[2]
        and second[0] < first[2]
        and first[1] < second[3]
        and second[1] < first[3]
    )
