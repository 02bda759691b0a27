"""Bark textures: small grey tiles of fractal noise, which vertex colours tint.

Columns run round the limb and rows along it. Values are brightness, 0..1. Cracks and furrows lie
where a noise crosses zero.
"""

from collections.abc import Callable
from functools import cache
from typing import NamedTuple

import numpy as np

from seedscape.basics.arrays import Floats, midpoints, smoothstep
from seedscape.basics.colour import to_bytes
from seedscape.basics.noise import fractal
from seedscape.formats.scene import Texture
from seedscape.recipes.tree import BarkKind

TILE_PIXELS = 128
ALONG = midpoints(TILE_PIXELS)[:, None]


def _noise(name: str, around: int, along: float, octaves: int = 2) -> Floats:
    """A seamless tile, with this many features `around` the limb and `along` it.

    The noise wraps round the limb. Along it, two lengths are cross-faded, at constant contrast.
    """
    x, y = ALONG.T, midpoints(TILE_PIXELS * 2)[:, None] * 2
    first, second = np.split(fractal(0, name, x * around, y * along, octaves, period=around), 2)
    return (first * ALONG + second * (1 - ALONG)) / np.sqrt(1 - 2 * ALONG * (1 - ALONG))


def _grain() -> Floats:
    return _noise("grain", around=12, along=3)


def _smooth(streak_contrast: float = 0.09, fold_depth: float = 0.07) -> Floats:
    streaks = _noise("streaks", around=26, along=4)
    folds = smoothstep(0.3, 0.36, _noise("folds", around=2, along=14))
    return 0.93 + streak_contrast * streaks - fold_depth * folds


def _furrowed(furrow_depth: float = 0.25, furrow_width: float = 0.2) -> Floats:
    ridges = _noise("furrows", around=9, along=1.6)
    furrows = smoothstep(furrow_width, 0, np.abs(ridges))
    return 0.93 - furrow_depth * furrows + 0.1 * _grain() + 0.08 * ridges


def _plated(crack_depth: float = 0.34, crack_width: float = 0.1) -> Floats:
    to_side = np.abs(_noise("plates", around=6, along=1.5))
    to_end = np.abs(_noise("ends", around=3, along=5)) * 2
    cracks = smoothstep(crack_width, 0.02, np.minimum(to_side, to_end))
    return 0.94 - crack_depth * cracks + 0.12 * _grain()


def _ringed(rings: int = 5, waver: float = 0.12, groove_depth: float = 0.22) -> Floats:
    in_ring = (ALONG * rings + waver * _noise("rings", around=3, along=5, octaves=1)) % 1
    grooves = smoothstep(0.22, 0.05, in_ring)
    return 0.82 - groove_depth * grooves + 0.18 * in_ring + 0.05 * _grain()


def _jointed(joint_depth: float = 0.3, collar_light: float = 0.12) -> Floats:
    joint = smoothstep(0.035, 0.015, np.abs(ALONG - 0.5))
    collar = smoothstep(0.06, 0.02, np.abs(ALONG - 0.56))
    return 0.88 - joint_depth * joint + collar_light * collar + 0.04 * _grain()


def _lichen(patch_light: float = 0.2, pore_depth: float = 0.45) -> Floats:
    patches = smoothstep(-0.05, 0.08, _noise("lichen", around=3, along=4, octaves=3))
    pores = smoothstep(0.5, 0.62, _noise("pores", around=5, along=26, octaves=1))
    return 0.8 + patch_light * patches - pore_depth * pores


def _papery(scar_depth: float = 0.78, pore_depth: float = 0.4) -> Floats:
    scars = smoothstep(0.3, 0.38, _noise("scars", around=2, along=9, octaves=3))
    pores = smoothstep(0.45, 0.6, _noise("pores", around=4, along=34, octaves=1))
    return (1 - scar_depth * scars) * (1 - pore_depth * pores)


class BarkPattern(NamedTuple):
    draw: Callable[[], Floats]
    tile_length: float  # along the limb, in its radii


PATTERNS: dict[BarkKind, BarkPattern] = {
    "smooth": BarkPattern(_smooth, 6.0),
    "furrowed": BarkPattern(_furrowed, 7.0),
    "plated": BarkPattern(_plated, 7.0),
    "ringed": BarkPattern(_ringed, 6.0),
    "jointed": BarkPattern(_jointed, 9.0),
    "lichen": BarkPattern(_lichen, 8.0),
    "papery": BarkPattern(_papery, 22.0),
}


@cache
def bark_texture(kind: BarkKind) -> Texture:
    grey = to_bytes(PATTERNS[kind].draw())
    return Texture(f"{kind} bark", grey[..., None].repeat(3, 2), repeats=True)
