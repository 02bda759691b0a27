"""Pixels as PNG, JPEG, WebP and GIF."""

import io

import numpy as np
from PIL import Image

from seedscape.basics.arrays import Bytes


def to_png(pixels: np.ndarray, effort: int = 6) -> bytes:
    file = io.BytesIO()
    Image.fromarray(pixels).save(file, "PNG", compress_level=effort)
    return file.getvalue()


def to_jpeg(pixels: Bytes) -> bytes:
    file = io.BytesIO()
    Image.fromarray(pixels).save(file, "JPEG", quality=92, subsampling=0)
    return file.getvalue()


def to_webp(pixels: Bytes) -> bytes:
    """Lossy, but it keeps the colours of clear pixels, which a mipmap blends in."""
    file = io.BytesIO()
    Image.fromarray(pixels).save(file, "WEBP", quality=80, alpha_quality=30, exact=True, method=2)
    return file.getvalue()


def to_indexed_png(indices: Bytes, colours: Bytes) -> bytes:
    """Index 0 is transparent; index 1 is the first of the (colours, 3)."""
    image, file = Image.fromarray(indices), io.BytesIO()
    # The transparent entry repeats a real colour, so the file holds no colour of its own.
    image.putpalette(np.vstack([colours[:1], colours]).tobytes())
    image.save(file, "PNG", transparency=0)
    return file.getvalue()


def to_gif(frames: Bytes, colours: Bytes, milliseconds: int) -> bytes:
    """An endless loop of (frames, rows, columns) indices."""
    # Pillow tells frames apart by colour, so here the transparent entry must be unlike the rest.
    spare = next(grey for grey in range(256) if not (colours == grey).all(1).any())
    first, *rest = images = [Image.fromarray(frame) for frame in frames]
    for image in images:
        image.putpalette(bytes([spare] * 3) + colours.tobytes())
    file = io.BytesIO()
    timing = {"duration": milliseconds, "loop": 0, "disposal": 2}
    first.save(
        file, "GIF", save_all=True, append_images=rest, transparency=0, optimize=False, **timing
    )
    return file.getvalue()
