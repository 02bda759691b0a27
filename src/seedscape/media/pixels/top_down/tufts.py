"""Ground cover: tufts with no outline, which merge into a drift or a crop when laid in rows."""

import numpy as np

from seedscape.basics.chance import Stream
from seedscape.basics.noise import lattice
from seedscape.media.pixels.framebuffer import EMPTY
from seedscape.media.pixels.shading import STEPS
from seedscape.media.pixels.top_down.drawing import Drawing, glyph_steps

WIDTH, HEIGHT = 28, 28
# Each row of blades, from the back: how far up its foot is, its blades, and its darkest step.
ROWS, BLADE_GAP = ((11, 4, 2), (6, 5, 2), (1, 4, 1)), 3.9
FLOWERS = ((9, 9), (17, 12), (7, 17), (14, 19))  # the columns and rows of their eyes
CUSHIONS = (((17, 14), (11, 20)), ((10, 13), (16, 20)), ((14, 19),))  # of each sibling
HEAD, LEAVES = ".443. 44433 44032 43332 .322.", ".11111. 2.111.2 3211123 .21112."


def tall_grass(
    sibling: int, colours: tuple[str, str], height: float, ears: int = 0, rows: int = len(ROWS)
) -> Drawing:
    """Blades that are dark at the root and light at the tip. Ears are so many pixels long."""
    shades, chance = np.full((HEIGHT, WIDTH), EMPTY), Stream(sibling, "tall grass")
    for up, count, darkest in ROWS[len(ROWS) - rows :]:
        for blade, (sway, growth, back) in enumerate(chance.signed(count, 3).tolist()):
            out, foot = blade - (count - 1) / 2, HEIGHT - 1 - up - round(back * 1.4)
            tall = round(height * (0.88 + growth * 0.12 - abs(out) * 0.06 * (not ears)))
            lean = sway + (1 if ears else out * 1.4)
            for rise in range(tall):
                along = (rise + 1) / tall
                x = round(WIDTH / 2 - 1 + out * BLADE_GAP + lean * along * along)
                step, row = max(1 + int(along * 3.99), darkest), shades[foot - rise]
                if rise >= tall - ears:
                    row[x : x + 2] = STEPS + 5 - rise % 2, STEPS + 3 + rise % 2
                    row[x + 2] = STEPS + 2 if rise < tall - 1 else row[x + 2]
                else:
                    width = 1 + (along < 0.85 or ears > 0) + (along < 0.55)
                    row[x : x + width] = [step, step - (along > 0.3), max(step - 2, 1)][:width]
    return Drawing(shades, colours, (0, 0), ink="")


def heath(sibling: int, colours: tuple[str, str]) -> Drawing:
    """Low cushions, in flower on top. The last sibling has only one."""
    shades = np.full((HEIGHT, WIDTH), EMPTY)
    y, x = np.mgrid[:HEIGHT, :WIDTH]
    for column, row in CUSHIONS[sibling]:
        across, down = (x - column) / 8.5, (y - row) / 6.2
        out = across * across + down * down + lattice(sibling, x // 2, y // 2) * 0.3
        light = 2.7 - across * 0.7 - down * 1.5 + (lattice(sibling + 1, x, y // 2) > 0.75)
        own = np.where(
            down + out * 0.3 > 0.8, 1 - (out > 0.9), STEPS + light.clip(1, 4).astype(int)
        )
        shades = np.where(out < 1.1, own, shades)
    return Drawing(shades, colours, (0, 0), ink="")


def flowers(sibling: int, colours: tuple[str, str, str], in_flower: bool) -> Drawing:
    """A few small heads, each over its leaves. The colours are of leaves, petals and eyes."""
    shades, chance = np.full((HEIGHT, WIDTH), EMPTY), Stream(sibling, "flowers")
    head = glyph_steps(HEAD)
    for x, y in (FLOWERS + chance.integers(4, 8).reshape(-1, 2))[sibling:].tolist():
        for steps, first, down in ((glyph_steps(LEAVES), 0, 1), (head, STEPS, -2))[: 1 + in_flower]:
            under = shades[y + down :, x - steps.shape[1] // 2 :][: len(steps), : steps.shape[1]]
            np.copyto(under, steps + first, where=steps >= 0)
        shades[y, x] = STEPS * 2 + 3 if in_flower else EMPTY
    return Drawing(shades, colours, (0, 0), ink="")
