"""Frames packed into one picture, and the JSON that Phaser and PixiJS both read."""

import json
import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from seedscape.basics.errors import SeedscapeError

# Clear pixels between frames, so that a scaled sprite never shows its neighbour.
PADDING = 2
LARGEST_SHEET, MOST_FRAMES = 8192, 16_384


class Strip(NamedTuple):
    """One animation's frames, all of one size."""

    name: str
    frames: int
    width: int
    height: int
    pivot: tuple[int, int]  # the foot, in pixels from the top left


class Layout(NamedTuple):
    strips: Sequence[Strip]
    corners: list[list[tuple[int, int]]]  # of each strip's frames
    width: int
    height: int


def lay_out(strips: Sequence[Strip]) -> Layout:
    """Shelves in reading order, about as wide as they are tall, but a short loop in one row."""
    area = sum(each.frames * (each.width + PADDING) * (each.height + PADDING) for each in strips)
    longest = max(each.frames * (each.width + PADDING) for each in strips)
    room = min(max(math.isqrt(area) * 5 // 4, min(longest, 2048)), LARGEST_SHEET)
    corners: list[list[tuple[int, int]]] = []
    x = y = width = height = 0
    for strip in strips:
        corners.append([])
        for _ in range(strip.frames):
            if x and x + strip.width > room:
                x, y = 0, height + PADDING
            corners[-1].append((x, y))
            width, height = max(width, x + strip.width), max(height, y + strip.height)
            x += strip.width + PADDING
    if height > LARGEST_SHEET:
        raise SeedscapeError(
            f"This sheet would be {width:,} x {height:,} px, and the limit is {LARGEST_SHEET:,}"
            " each way. Use fewer or smaller frames."
        )
    return Layout(strips, corners, width, height)


def check_room(frames: int, height: int) -> None:
    """Refuses, before any is painted, frames that could not fit even if they were slim."""
    if frames * height * height > LARGEST_SHEET * LARGEST_SHEET * 2 or frames > MOST_FRAMES:
        raise SeedscapeError(
            f"{frames:,} frames of {height} px are too many: a sheet holds at most"
            f" {MOST_FRAMES:,}, in {LARGEST_SHEET:,} px each way."
        )


def frame_milliseconds(loop: int, frames: int) -> int:
    """In hundredths of a second, which is all that a GIF can hold."""
    return round(loop / frames / 10) * 10


def assemble(layout: Layout, pictures: Sequence[np.ndarray]) -> np.ndarray:
    """One picture from each strip's (frames, rows, columns, ...) array."""
    sheet = np.zeros((layout.height, layout.width, *pictures[0].shape[3:]), pictures[0].dtype)
    for frames, corners in zip(pictures, layout.corners, strict=True):
        for frame, (x, y) in zip(frames, corners, strict=True):
            sheet[y : y + frame.shape[0], x : x + frame.shape[1]] = frame
    return sheet


def sheet_json(layout: Layout, image_name: str, loop: int) -> bytes:
    """Frame keys are "0", "1", ...: Phaser's Aseprite reader finds no others.

    Each strip's frames share `loop` milliseconds.
    """
    frames: dict[str, object] = {}
    animations, tags = {}, []
    for strip, corners in zip(layout.strips, layout.corners, strict=True):
        size, first = {"w": strip.width, "h": strip.height}, len(frames)
        anchor = {"x": strip.pivot[0] / strip.width, "y": strip.pivot[1] / strip.height}
        for x, y in corners:
            frames[str(len(frames))] = {
                "frame": {"x": x, "y": y, **size},
                "rotated": False,
                "trimmed": False,
                "spriteSourceSize": {"x": 0, "y": 0, **size},
                "sourceSize": size,
                "duration": frame_milliseconds(loop, strip.frames),
                "anchor": anchor,
            }
        animations[strip.name] = [str(key) for key in range(first, len(frames))]
        tags.append(
            {"name": strip.name, "from": first, "to": len(frames) - 1, "direction": "forward"}
        )
    size = {"w": layout.width, "h": layout.height}
    meta = {"app": "Seedscape", "image": image_name, "size": size, "scale": "1", "frameTags": tags}
    return json.dumps({"frames": frames, "animations": animations, "meta": meta}, indent=1).encode()
