"""Ground cover: tufts with no outline, which merge into a drift or a crop when laid in rows."""

import numpy as np

from seedscape.basics.chance import Stream
from seedscape.basics.noise import lattice
from seedscape.media.pixels.framebuffer import EMPTY
from seedscape.media.pixels.shading import STEPS
from seedscape.media.pixels.top_down.drawing import Drawing, beside, glyph_steps

WIDTH, HEIGHT = 28, 28
# Each row of blades, from the back: how far up its foot is, its blades, and its darkest step.
ROWS, BLADE_GAP = ((11, 4, 2), (6, 5, 2), (1, 4, 1)), 3.9
STALK, EAR = 14, 6  # pixels
# Each sibling's height, its blades, and how far they fan out to each side.
TUSSOCKS, TUSSOCK_WIDTH = ((21, 7, 11), (24, 9, 13), (13, 5, 7)), 32
FRONT_BLADES, WIND = 0.82, 1.5  # of the others' height; pixels that a tip leans east
BLADE_BANDS, SHADED_UP_TO = (0.18, 0.42, 0.7), 0.55  # of a blade's height
# A 0 is the snow's shadow. One sibling is buried, or a drift of them would be a thicket.
STALKS = (
    """
    ......4......
    ..4...3......
    ..3...3...4..
    ...3..2..33..
    3..3..2..3...
    .3.32.2.32..3
    .32.2.2.2..3.
    ..2.2.2.2.22.
    ..22121.212..
    .00.1.1.1.00.
    ..000000000..
    """,
    ".",
    "...4..... ...3...4. 4..3..3.. .3.2..3.. .3.2.2..3 ..22.2.2. ..12112.. 000000000 ..00000..",
)
FLOWERS = ((9, 9), (17, 12), (7, 17), (14, 19))  # the columns and rows of their eyes
# Each sibling's cushions, as columns, rows and radii.
CUSHIONS = (((14, 17, 12),), ((17, 12, 8), (12, 19, 10)), ((14, 20, 7),))
LEAFY_BELOW = 0.12  # of the light on a sprig
CUSHION_DEPTH, SPRIG, SPRIG_BANDS = 0.62, (3, 4), (-0.2, 0.25)  # of its width; pixels; of light
HEAD, LEAVES = ".443. 44433 44032 43332 .322.", ".11111. 2.111.2 3211123 .21112."


def wheat(sibling: int, colours: tuple[str, ...]) -> Drawing:
    """Stalks that are dark at the root and light at the tip. The second colour is their ears'."""
    shades, chance = np.full((HEIGHT, WIDTH), EMPTY), Stream(sibling, "tall grass")
    for up, count, darkest in ROWS:
        for blade, (sway, growth, back) in enumerate(chance.signed(count, 3).tolist()):
            out, foot = blade - (count - 1) / 2, HEIGHT - 1 - up - round(back * 1.4)
            tall = round(STALK * (0.88 + growth * 0.12))
            lean = sway + 1
            for rise in range(tall):
                along = (rise + 1) / tall
                x = round(WIDTH / 2 - 1 + out * BLADE_GAP + lean * along * along)
                step, row = max(1 + int(along * 3.99), darkest), shades[foot - rise]
                if rise >= tall - EAR:
                    row[x : x + 2] = STEPS + 5 - rise % 2, STEPS + 3 + rise % 2
                    row[x + 2] = STEPS + 2 if rise < tall - 1 else row[x + 2]
                else:
                    width = 2 + (along < 0.55)
                    row[x : x + width] = [step, step - (along > 0.3), max(step - 2, 1)][:width]
    return Drawing(shades, colours, (0, 0), ink="")


def tussock(sibling: int, colours: tuple[str, ...]) -> Drawing:
    """A fan of arching blades, which are dark at the root and merge into a lit top."""
    height, count, spread = TUSSOCKS[sibling]
    shades, chance = np.full((HEIGHT, TUSSOCK_WIDTH), EMPTY), Stream(sibling, "tussock")
    y, x = np.indices(shades.shape)
    outs = np.linspace(-1, 1, count).tolist()
    # Every other blade is shorter, and stands in front.
    for ranks, growth in ((outs[::2], 1.0), (outs[1::2], FRONT_BLADES)):
        for out in sorted(ranks, key=abs, reverse=True):
            tall = height * growth * (1 - 0.4 * out * out) * chance.between(0.92, 1.05)
            along = (HEIGHT - y - 0.5) / tall
            fan = out * spread * (0.28 + 0.3 * along)
            arch = (out * spread * 0.42 + WIND) * along * along * along
            across = x + 0.5 - TUSSOCK_WIDTH / 2 - fan - arch
            half = ((1 - along) * 2.6 + 0.5).clip(0, 1.6)
            steps = 2 + np.searchsorted(BLADE_BANDS, along)
            is_shaded = (across > half - 1) & (along < SHADED_UP_TO)
            steps = np.where(is_shaded, 1 + (along > BLADE_BANDS[0]), steps)
            shades = np.where((along <= 1) & (np.abs(across) <= half), steps, shades)
    # A line on the side away from the light parts it from the next, and from ground of its colour.
    shades[(shades == EMPTY) & (beside(shades, -1, 0) != EMPTY)] = 2
    shades[-1][shades[-1] != EMPTY] = 1
    return Drawing(shades, colours, (0, 0), ink="")


def stalks(sibling: int, colours: tuple[str, ...]) -> Drawing:
    """What shows of a tussock in snow. The second colour is the snow's. It fills the same frame."""
    shades, steps = np.full((HEIGHT, TUSSOCK_WIDTH), EMPTY), glyph_steps(STALKS[sibling])
    steps = np.where(steps == 0, STEPS + 2, steps)
    under = shades[-len(steps) :, (TUSSOCK_WIDTH - steps.shape[1]) // 2 :]
    np.copyto(under[:, : steps.shape[1]], steps, where=steps >= 0)
    return Drawing(shades, colours, (0, 0), ink="")


def heath(sibling: int, colours: tuple[str, ...]) -> Drawing:
    """Round cushions of upright sprigs, over dark leaves. The colours are of leaves and sprigs."""
    shades = np.full((HEIGHT, WIDTH), EMPTY)
    y, x = np.mgrid[:HEIGHT, :WIDTH]
    # Sprigs are set as bricks are, and each has a lit tip.
    sprig = x // SPRIG[0]
    rank, down_sprig = np.divmod(y + sprig % 2 * SPRIG[1] // 2, SPRIG[1])
    draws = lattice(sibling, sprig, rank)
    for column, row, radius in CUSHIONS[sibling]:
        across = (sprig * SPRIG[0] + 1 - column) / radius
        down = (y - down_sprig + 2 - row) / (radius * CUSHION_DEPTH)
        is_in = across * across + down * down + draws * 0.25 < 1.1
        is_in &= (down_sprig > 0) | (x % SPRIG[0] == 1) | beside(is_in, 0, -1, False)
        light = draws * 0.5 - down * 0.8 - across * 0.3
        steps = 1 + np.searchsorted(SPRIG_BANDS, light)
        steps += (down_sprig < 2) & (x % SPRIG[0] < 2) & (down_sprig + x % SPRIG[0] > 0)
        is_coloured = light > LEAFY_BELOW  # All of one colour, a cushion would be a stone.
        steps += ~is_coloured
        is_under = beside(is_in, 0, -2, False) | beside(is_in, -1, 0, False)
        shades = np.select([is_in, is_under], [steps + is_coloured * STEPS, 0], shades)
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
