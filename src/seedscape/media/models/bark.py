"""Bark patterns: small grey tiles that vertex colours tint."""

from functools import cache

import numpy as np

from seedscape.basics.arrays import Floats, even_steps, smoothstep
from seedscape.basics.colour import to_bytes
from seedscape.basics.noise import fractal
from seedscape.formats.scene import Texture
from seedscape.recipes.tree import BarkKind

TILE = 128
# A tile's length along the limb, in radii.
TILE_LENGTHS: dict[BarkKind, float] = {
    "smooth": 6.0,
    "furrowed": 7.0,
    "plated": 7.0,
    "ringed": 6.0,
    "jointed": 11.0,
    "lichen": 8.0,
}


def _noise(name: str, around: int, along: float, octaves: int = 2) -> Floats:
    """Wraps round the limb; along it, the tile is cross-faded into itself."""
    x, y = even_steps(TILE)[None], even_steps(TILE * 2)[:, None] * 2
    twice = fractal(0, name, x * around, y * along, octaves, period=around)
    fade = y[:TILE]
    return (twice[:TILE] * fade + twice[TILE:] * (1 - fade)) / np.sqrt(1 - 2 * fade * (1 - fade))


@cache
def bark_texture(kind: BarkKind) -> Texture:
    along = even_steps(TILE)[:, None]
    grain = _noise("grain", 12, 3)
    match kind:
        case "smooth":
            value = (
                0.93
                + 0.09 * _noise("streaks", 26, 4)
                - 0.07 * smoothstep(0.3, 0.36, _noise("folds", 2, 14))
            )
        case "furrowed":
            ridges = _noise("furrows", 9, 1.6)
            value = 0.68 + 0.25 * smoothstep(0.0, 0.2, np.abs(ridges)) + 0.1 * grain + 0.08 * ridges
        case "plated":
            cracks = np.minimum(np.abs(_noise("plates", 6, 1.5)), np.abs(_noise("ends", 3, 5)) * 2)
            value = 0.6 + 0.34 * smoothstep(0.02, 0.1, cracks) + 0.12 * grain
        case "ringed":
            band = (along * 5 + 0.12 * _noise("rings", 3, 5, 1)) % 1
            value = 0.6 + 0.22 * smoothstep(0.05, 0.22, band) + 0.18 * band + 0.05 * grain
        case "jointed":
            joint = smoothstep(0.06, 0.03, np.abs(along - 0.5))
            collar = smoothstep(0.08, 0.03, np.abs(along - 0.6))
            value = 0.88 - 0.42 * joint + 0.12 * collar + 0.04 * grain
        case "lichen":
            patches = smoothstep(-0.05, 0.08, _noise("lichen", 3, 4, 3))
            value = 0.8 + 0.2 * patches - 0.45 * smoothstep(0.5, 0.62, _noise("pores", 5, 26, 1))
    return Texture(f"{kind} bark", to_bytes(value)[..., None].repeat(3, 2), repeats=True)
