"""Laying pictures out for the docs."""

import io
from collections.abc import Iterable
from pathlib import Path

from PIL import Image, ImageDraw, ImageFont

from seedscape.media.charts.fonts import FONT_FILES
from seedscape.outputs.model import Model
from seedscape.outputs.sprite import Sprite

IMAGES = Path(__file__).parent.parent / "docs/images"
SKY, INK = "#bcd7e6", "#22303a"

Captioned = tuple[str, Image.Image]


def opened(png: bytes) -> Image.Image:
    return Image.open(io.BytesIO(png)).convert("RGBA")


def still(model: Model, width: int = 320, height: int = 0) -> Image.Image:
    return opened(model.still(width, height or width))


def enlarged(sprite: Sprite, zoom: int = 2) -> Image.Image:
    image = Image.fromarray(sprite.pixels[0])
    return image.resize((image.width * zoom, image.height * zoom), Image.Resampling.NEAREST)


def save_rows(name: str, rows: Iterable[Iterable[Captioned]], gap: int = 0) -> None:
    """Each row stands on a common base line. A gap leaves room for captions under the pictures."""
    table = [list(row) for row in rows]
    foot = 24 if gap else 0
    heights = [max(image.height for _, image in row) + gap + foot for row in table]
    font = ImageFont.truetype(FONT_FILES[0], 15)

    def room(caption: str, image: Image.Image) -> int:
        return max(image.width, round(font.getlength(caption)) if gap else 0)

    width = max(sum(room(*each) + gap for each in row) for row in table) + gap
    page = Image.new("RGB", (width, sum(heights)), SKY)
    pen = ImageDraw.Draw(page)
    base = 0
    for row, height in zip(table, heights, strict=True):
        base, x = base + height, gap
        for caption, image in row:
            top, span = base - foot - image.height, room(caption, image)
            page.paste(image, (x + (span - image.width) // 2, top), image)
            at, anchor = ((x + span / 2, base - 21), "ma") if gap else ((x + 7, top + 4), "la")
            pen.text(at, caption, INK, font, anchor, stroke_width=3, stroke_fill=SKY)
            x += span + gap
    IMAGES.mkdir(exist_ok=True)
    page.save(IMAGES / name, quality=84, optimize=True)
    print(name, flush=True)


def in_rows(pictures: Iterable[Captioned], columns: int) -> list[list[Captioned]]:
    flat = list(pictures)
    return [flat[first : first + columns] for first in range(0, len(flat), columns)]
