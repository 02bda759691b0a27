"""The mountains and hills that stand on an overworld: signs for high land, and not models of it."""

import numpy as np

from seedscape.basics.arrays import interpolate
from seedscape.basics.chance import Stream
from seedscape.basics.curves import fractions_along
from seedscape.basics.looks import SNOW
from seedscape.media.pixels.fragments import WOOD, Fragments
from seedscape.media.pixels.painter import Painting
from seedscape.media.pixels.ramps import PixelMaterial
from seedscape.media.pixels.top_down.stance import Figure, centred, in_whole_tiles
from seedscape.media.pixels.top_down.strokes import DOME, Stroke, rasterised

ROCK = "#a4825f"
# A mountain's summits, from the back: each one's place across it, its foot, and its size.
SUMMITS = ((-0.45, -0.06, 0.6), (0.05, 0.0, 1.0), (0.52, 0.05, 0.52))
BENDS = 7  # of each slope and ridge
LIT, RIDGE, SHADED, GULLY = 4, 5, 2, 1  # steps


def mountain(variant: int, tiles: float, snow: float, tile: int) -> Figure:
    """It is so many `tiles` wide, and `snow` is the fraction of its height that is white."""
    chance, half, tall = Stream(variant, "mountain"), tiles * tile / 2, tiles * tile * 0.62
    frame = in_whole_tiles(half * 1.2 + 2, tall + 2, tall * 0.2 + 2, tile)
    y, x = np.indices((frame.height, frame.width)) + np.array(frame[1::-1])[:, None, None]
    step, is_snow = np.full(x.shape, -1), np.zeros(x.shape, bool)
    side = 1 if variant % 2 else -1
    for across, forward, size in SUMMITS if tiles > 2 else ((0, 0, 1.0),):
        size *= chance.between(0.9, 1)
        down = (y + 0.5 - forward * tall) / (tall * size) + 1  # 0 at its top, 1 at its foot
        right = (x + 0.5 - across * side * half) / (half * min(size * 0.8, 1 - abs(across)))
        left_edge, right_edge, ridge, spur = (
            interpolate(down, fractions_along(BENDS), bends) for bends in chance.signed(4, BENDS)
        )
        spread = down.clip(0) * 0.92 + 0.05
        is_inside = (down > 0) & (down < 1 + (1 - right * right) * 0.16)
        is_inside &= (right > -spread * (1 + left_edge * 0.2)) & (
            right < spread * (1 + right_edge * 0.2)
        )
        zigzag = np.abs(down * 5 % 2 - 1) - 0.5
        turn = right / spread  # -1 at its left edge, 1 at its right
        crest = 0.1 + ridge * 0.2 + zigzag * 0.3
        own = np.where(turn < crest, LIT, SHADED)
        own[
            (down > 0.45) & (np.abs(turn + 0.42 - spur * 0.2 - zigzag * 0.2) < down * 0.2 - 0.04)
        ] = LIT - 1
        own[(down > 0.35) & (turn > 0.62 + spur * 0.2 - zigzag * 0.3)] = GULLY
        own[(turn < crest) & (turn > crest - 0.3) & (down < 0.6)] = RIDGE
        white = down * size + 1 - size < snow + (np.abs(turn * 2.5 % 2 - 1) - 0.5) * 0.2 * (
            snow > 0
        )
        step[np.roll(is_inside, -1, 0) & (step >= 0)] = GULLY
        step, is_snow = np.where(is_inside, own, step), np.where(is_inside, white, is_snow)
    at = step >= 0
    fragments = Fragments.of(x[at], y[at], 0.0, is_snow[at] * 1, step[at], WOOD)
    painting = Painting(fragments, (PixelMaterial(ROCK), PixelMaterial(SNOW)))
    return Figure(
        painting, frame, (), centred(half * 1.5, tile * 0.7, 0, -tile // 8), ink="#5c4a48"
    )


def hill(variant: int, ground: str, tile: int) -> Figure:
    """Two mounds in the ground's own colour, with no line at their feet."""
    side, foot = 1 if variant % 2 else -1, tile // 4
    mounds = ((-0.2, -0.12, 0.72), (0.42, 0.1, 0.5))[: 2 - variant // 2]
    strokes = []
    for across, forward, size in mounds:
        x, y = across * side * tile, foot + round(forward * tile)
        top = x, y - size * tile * 0.9
        outline = Stroke((x, y - 1), (x, top[1] - 1), size * tile + 1, 0, DOME, 0.2, 0)
        strokes += [outline, Stroke((x, y), top, size * tile, 0, DOME, 0.47, 0.34)]
    painting = Painting(rasterised(strokes).fragments(), (PixelMaterial(ground),))
    return Figure(painting, in_whole_tiles(tile, tile, tile / 2, tile), (), None, ink="")
