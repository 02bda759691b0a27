"""Frames packed into one picture, and the JSON that Phaser and PixiJS both read."""

import math
import zlib
from collections.abc import Sequence
from itertools import chain
from typing import Any, NamedTuple

import numpy as np

from seedscape.basics.errors import SeedscapeError

# Clear pixels between frames, so that a scaled sprite never shows its neighbour.
PADDING = 2
LARGEST_SHEET, MOST_SHEET_FRAMES = 8192, 16_384
KEYS_TO_A_SHEET = 100_000
# A loop takes about this long, however many frames it has.
LOOP_MILLISECONDS = 1280


class Strip(NamedTuple):
    """One animation's frames, all of one size."""

    name: str
    frames: int
    width: int
    height: int
    pivot: tuple[int, int]  # the foot, in pixels from the top left
    tile: int = 0  # If every strip has one, their frames lie on its grid, with no gaps.


class Layout(NamedTuple):
    strips: Sequence[Strip]
    corners: list[list[tuple[int, int]]]  # of each strip's frames
    width: int
    height: int


def lay_out(strips: Sequence[Strip]) -> Layout:
    """Refuses a sheet that is past the limits."""
    check_frame_count(sum(strip.frames for strip in strips))
    layout = pack_shelves(strips)
    check_size(layout)
    return layout


def pack_shelves(strips: Sequence[Strip]) -> Layout:
    """Shelves in reading order, about as wide as they are tall, but a short loop in one row."""
    gap = 0 if all(each.tile for each in strips) else PADDING
    area = sum(each.frames * (each.width + gap) * (each.height + gap) for each in strips)
    longest = max(each.frames * (each.width + gap) for each in strips)
    room = min(max(math.isqrt(area) * 5 // 4, min(longest, 2048)), LARGEST_SHEET)
    corners: list[list[tuple[int, int]]] = []
    x = y = width = height = 0
    for strip in strips:
        corners.append([])
        for _ in range(strip.frames):
            if x and x + strip.width > room:
                x, y = 0, height + gap
            corners[-1].append((x, y))
            width, height = max(width, x + strip.width), max(height, y + strip.height)
            x += strip.width + gap
    return Layout(strips, corners, width, height)


def check_frame_count(frames: int) -> None:
    if frames > MOST_SHEET_FRAMES:
        raise SeedscapeError(f"A sheet holds at most {MOST_SHEET_FRAMES:,} frames. Use fewer.")


def check_size(layout: Layout) -> None:
    if layout.height > LARGEST_SHEET:
        raise SeedscapeError(
            f"This sheet would be about {layout.width:,} x {layout.height:,} px, and the limit is"
            f" {LARGEST_SHEET:,} each way. Use fewer or smaller frames."
        )


def frame_milliseconds(frames: int) -> int:
    """In hundredths of a second, which is all that a GIF can hold."""
    return round(LOOP_MILLISECONDS / frames / 10) * 10


def first_key(png: bytes) -> int:
    """A number for a sheet's first frame, from which no other sheet's keys count.

    Phaser's Aseprite reader finds only keys that are consecutive numbers, and PixiJS keeps the
    frames of all sheets in one cache, by key.
    """
    return zlib.crc32(png) * KEYS_TO_A_SHEET


def assemble(layout: Layout, pictures: Sequence[np.ndarray]) -> np.ndarray:
    """One picture from (frames, rows, columns, ...) arrays, which hold the frames in order."""
    sheet = np.zeros((layout.height, layout.width, *pictures[0].shape[3:]), pictures[0].dtype)
    for frame, (x, y) in zip(chain(*pictures), chain(*layout.corners), strict=True):
        sheet[y : y + frame.shape[0], x : x + frame.shape[1]] = frame
    return sheet


def sheet_data(layout: Layout, image_name: str, first_key: int) -> dict[str, Any]:
    frames: dict[str, object] = {}
    animations, tags = {}, []
    for strip, corners in zip(layout.strips, layout.corners, strict=True):
        size, first = {"w": strip.width, "h": strip.height}, first_key + len(frames)
        anchor = {"x": strip.pivot[0] / strip.width, "y": strip.pivot[1] / strip.height}
        for x, y in corners:
            frames[str(first_key + len(frames))] = {
                "frame": {"x": x, "y": y, **size},
                "rotated": False,
                "trimmed": False,
                "spriteSourceSize": {"x": 0, "y": 0, **size},
                "sourceSize": size,
                "duration": frame_milliseconds(strip.frames),
                "anchor": anchor,
            }
        keys = range(first, first + strip.frames)
        animations[strip.name] = [str(key) for key in keys]
        tags.append({"name": strip.name, "from": first, "to": keys[-1], "direction": "forward"})
    size = {"w": layout.width, "h": layout.height}
    meta = {"app": "Seedscape", "image": image_name, "size": size, "scale": "1", "frameTags": tags}
    return {"frames": frames, "animations": animations, "meta": meta}
