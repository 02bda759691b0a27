"""Ground cover: tufts with no outline, which merge into a drift or a crop when laid in rows."""

import numpy as np

from seedscape.basics.chance import Stream
from seedscape.media.pixels.framebuffer import EMPTY
from seedscape.media.pixels.shading import STEPS
from seedscape.media.pixels.top_down.drawing import Drawing

WIDTH, HEIGHT = 24, 22
BLADES, BLADE_GAP = 5, 3.4  # of each row
FLOWERS = ((5, 9), (14, 7), (10, 14), (17, 13))  # the columns and rows of their eyes
PETALS = ((0, -1, 5), (-1, 0, 5), (1, 0, 4), (0, 1, 3))  # east, south and step


def tall_grass(sibling: int, colours: tuple[str, str], height: float, ears: int = 0) -> Drawing:
    """Blades that are dark at the root and light at the tip. Ears are so many pixels long."""
    shades, chance = np.full((HEIGHT, WIDTH), EMPTY), Stream(sibling, "tall grass")
    for foot, count in ((HEIGHT - 6, BLADES), (HEIGHT - 1, BLADES - 1)):
        for blade, (sway, growth) in enumerate(chance.signed(count, 2).tolist()):
            out = blade - (count - 1) / 2
            tall = round(height * (0.86 + growth * 0.14 - abs(out) * 0.07 * (not ears)))
            lean = sway + (1 if ears else out * 1.3)
            for rise in range(tall):
                along = (rise + 1) / tall
                x = round(WIDTH / 2 - 1 + out * BLADE_GAP + lean * along * along)
                step, row = 1 + int(along * 3.99), shades[foot - rise]
                if rise >= tall - ears:
                    row[x : x + 2] = STEPS + 5 - rise % 2, STEPS + 3 + rise % 2
                    row[x + 2] = STEPS + 1 if rise < tall - 1 else row[x + 2]
                else:
                    row[x] = step + (along > 0.9)
                    row[x + 1] = step - 1 if along < 0.85 or ears else row[x + 1]
                    row[x + 2] = max(step - 2, 0) if along < 0.5 else row[x + 2]
    return Drawing(shades, colours, (0, 0), ink="")


def flowers(sibling: int, colours: tuple[str, str, str], in_flower: bool) -> Drawing:
    """A few small heads, each over its leaves. The colours are of leaves, petals and eyes."""
    shades, chance = np.full((HEIGHT, WIDTH), EMPTY), Stream(sibling, "flowers")
    for (x, y), (east, south) in zip(FLOWERS[sibling % 2 :], chance.integers(3, 8).reshape(4, 2).tolist(), strict=False):
        x, y = x + east, y + south
        shades[y + 1 : y + 5, x] = 1
        shades[y + 2, [x - 2, x + 2]], shades[y + 3, [x - 1, x + 1]] = 2, 1
        if in_flower:
            shades[y + 1, [x - 1, x + 1]], shades[y, x] = 0, STEPS * 2 + 4
            for right, down, step in PETALS:
                shades[y + down, x + right] = STEPS + step
    return Drawing(shades, colours, (0, 0), ink="")
