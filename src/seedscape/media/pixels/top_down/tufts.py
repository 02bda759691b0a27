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
# Each sibling's cushions, as columns, rows and radii.
CUSHIONS = (((14, 13, 9), (14, 19, 12)), ((18, 15, 8), (11, 20, 10)), ((14, 21, 8),))
CUSHION_DEPTH, SPRIG_GAP = 0.62, 4  # of its width; pixels
SPRIGS = (".4.. 443. 4332 3322 .21.", "..5. .443 4432 .322 .21.", ".4.. .43. 4332 .322")
HEAD, LEAVES = ".443. 44433 44032 43332 .322.", ".11111. 2.111.2 3211123 .21112."


def tall_grass(
    sibling: int, colours: tuple[str, ...], height: float, ears: int = 0, rows: int = len(ROWS)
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


def heath(sibling: int, colours: tuple[str, ...]) -> Drawing:
    """Leafy cushions of several sizes, with sprigs standing on them. The colours are of those."""
    shades, chance = np.full((HEIGHT, WIDTH), EMPTY), Stream(sibling, "heath")
    y, x = np.mgrid[:HEIGHT, :WIDTH]
    for column, row, radius in CUSHIONS[sibling]:
        across, down = (x - column) / radius, (y - row) / (radius * CUSHION_DEPTH)
        out = across * across + down * down + lattice(sibling, x // 2, y // 2) * 0.3
        leaves = 1 + (lattice(sibling + 1, x // 2, y) > 0.4 + across * 0.3)
        shades = np.where(out < 1.15, np.where(out + down * 0.4 > 0.95, 1, leaves), shades)
        for rise, reach in ((radius * 0.6, radius - 4), (radius * 0.6 - 4, radius - 2)):
            for east in range(-reach, reach + 1, SPRIG_GAP):
                pick, lift = chance.uniform(2)
                sprig = glyph_steps(SPRIGS[int(pick * len(SPRIGS))])
                top = row - round(rise + lift * 2 - east * east / radius * 0.4) - 3
                under = shades[top:, column + east - 2 :][: len(sprig), : sprig.shape[1]]
                np.copyto(under, sprig + STEPS, where=sprig >= 0)
    return Drawing(shades, colours, (0, 0), ink="")


def flowers(sibling: int, colours: tuple[str, ...], in_flower: bool) -> Drawing:
    """A few small heads, each over its leaves. The colours are of leaves, petals and eyes."""
    shades, chance = np.full((HEIGHT, WIDTH), EMPTY), Stream(sibling, "flowers")
    head = glyph_steps(HEAD)
    for x, y in (FLOWERS + chance.integers(4, 8).reshape(-1, 2))[sibling:].tolist():
        for steps, first, down in ((glyph_steps(LEAVES), 0, 1), (head, STEPS, -2))[: 1 + in_flower]:
            under = shades[y + down :, x - steps.shape[1] // 2 :][: len(steps), : steps.shape[1]]
            np.copyto(under, steps + first, where=steps >= 0)
        shades[y, x] = STEPS * 2 + 3 if in_flower else EMPTY
    return Drawing(shades, colours, (0, 0), ink="")
