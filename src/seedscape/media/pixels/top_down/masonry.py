"""Ruins: broken walls, a gateway and a stepped temple, laid in courses of blocks."""

import numpy as np
from scipy.ndimage import binary_dilation

from seedscape.basics.arrays import Flags, Integers
from seedscape.basics.noise import gradient_noise, lattice
from seedscape.media.pixels.framebuffer import EMPTY
from seedscape.media.pixels.shading import STEPS
from seedscape.media.pixels.top_down.drawing import Drawing, beside

COURSE, BLOCK, THICKNESS = 5, 8, 6  # pixels
SHADOW, DAMP = 5, 2  # pixels: beside a nearer wall, and up from the ground
GATEWAY = 10, 31  # its half width and its height
DARK = "#2a2434"
# Each tier of the temple, from the lowest: its half width and its courses.
TIERS, TREAD, STAIRS_HALF_WIDTH = ((56, 3), (44, 3), (32, 3), (20, 5)), 6, 9
# From back to front, the courses that stand on each half block, in hexadecimal.
PLANS = {
    "ruined-wall": (
        "566655442211 443221111111",
        "113355444422 111112211111",
        "442223555531 331111122111",
    ),
    "ruined-gate": (
        "5588999999776633 4443111111113321",
        "335588aaaa997766 1133111111115542",
    ),
}
RUINS = (*PLANS, "temple")


def ruin(name: str, sibling: int, colours: tuple[str, str], cover: float) -> Drawing:
    """The second colour is of moss or snow, which lies on `cover` of the tops."""
    if name == "temple":
        shades, depth = _temple(cover), 26
    else:
        rows = PLANS[name][sibling].split()
        courses = np.array([[int(each, 16) for each in row] for row in rows])
        shades = _walls(courses, sibling, cover, has_door=name == "ruined-gate")
        depth = THICKNESS * len(courses)
    return Drawing(shades, (*colours, DARK), (shades.shape[1], depth), is_square=True)


def _walls(courses: Integers, sibling: int, cover: float, has_door: bool) -> Integers:
    """A plan's rows are drawn from back to front (the painter's algorithm)."""
    height = courses.max() * COURSE + len(courses) * THICKNESS
    shades = np.full((height, courses.shape[1] * BLOCK // 2), EMPTY)
    for number, own in enumerate(courses):
        wall = _wall(own, sibling + number * 7, cover)
        if has_door and not number:
            _open(wall, *GATEWAY)
        foot = height - (len(courses) - 1 - number) * THICKNESS
        behind, shows = shades[foot - len(wall) : foot], wall != EMPTY
        is_shaded = beside(shows, -SHADOW, 1, False) | beside(shows, -SHADOW // 2, 0, False)
        behind -= is_shaded * (behind != EMPTY) * np.minimum(behind % STEPS, 2)
        behind[binary_dilation(shows) & (behind != EMPTY)] = 0
        behind[shows] = wall[shows]
    return shades


def _wall(courses: Integers, sibling: int, cover: float, thickness: int = THICKNESS) -> Integers:
    """So many courses tall, for each half block along it."""
    tops = courses.repeat(BLOCK // 2) * COURSE
    rise, x = np.indices((tops.max() + thickness, len(tops)))
    rise = rise[::-1]
    along = x + rise // COURSE % 2 * BLOCK // 2
    wear = lattice(sibling, along // BLOCK, rise // COURSE)
    face = np.where(wear < 0.7, 2, 3) + (rise % COURSE == COURSE - 1) * (wear > 0.1)
    face[(rise % COURSE == 0) | (along % BLOCK == 0)] = 1
    face -= (face > 1) & (rise < DAMP + wear * COURSE)
    top = np.where((x + tops) % BLOCK == 0, 3, 4 + (rise == tops))
    shades = np.where(rise < tops, face, top)
    # Moss or snow lies on top, and hangs down the face.
    drips = lattice(sibling + 1, x // 2) * 5 + lattice(sibling + 2, x // 5) * 3
    patches = gradient_noise(sibling, x / 13, rise / 9).clip(-0.5) + 0.5
    is_covered = (patches < cover * 1.25) & (rise > tops - drips + 2)
    shades = np.where(is_covered, STEPS + 2 + (rise >= tops) + (top == 5), shades)
    return np.where(rise < tops + thickness, shades, EMPTY)


def _arch(shape: tuple[int, ...], half_width: int, height: int) -> Flags:
    """In the middle of a picture's foot."""
    y, x = np.indices(shape)
    out, over = x + 0.5 - shape[1] / 2, np.maximum(shape[0] - y - height + half_width, 0)
    return out * out + over * over < half_width * half_width


def _open(shades: Integers, half_width: int, height: int) -> None:
    """A dark doorway, in a ring of dressed stones."""
    y, x = np.indices(shades.shape)
    shades[_arch(shades.shape, half_width + 5, height + 5)] = 1
    ring = _arch(shades.shape, half_width + 4, height + 4)
    shades[ring] = np.where((y + np.abs(x - shades.shape[1] // 2) // 3) % 5, 4, 2)[ring]
    doorway = _arch(shades.shape, half_width, height)
    shades[doorway] = np.where(beside(doorway, -2, -2, False), STEPS * 2 + 2, 0)[doorway]


def _temple(cover: float) -> Integers:
    half = TIERS[0][0] + BLOCK // 2
    rows = sum(courses * COURSE + TREAD // 2 for _, courses in TIERS) + TREAD * 2
    shades, foot = np.full((rows, half * 2), EMPTY), rows
    for number, (reach, courses) in enumerate(TIERS):
        tier = _wall(np.full(reach * 4 // BLOCK, courses), number, cover, TREAD * 2)
        if number == len(TIERS) - 1:
            _open(tier, 6, 17)
            landing = foot
        tier[:, -1], tier[:, 0] = 0, 1
        left = half - tier.shape[1] // 2
        shades[foot - len(tier) : foot, left : left + tier.shape[1]] = tier
        foot -= courses * COURSE + TREAD // 2
    stairs = shades[landing:, half - STAIRS_HALF_WIDTH - 3 : half + STAIRS_HALF_WIDTH + 3]
    stairs[:] = np.resize([5, 4, 2, 1], len(stairs))[:, None]
    stairs[:, :4], stairs[:, -4:] = (0, 5, 4, 1), (1, 4, 3, 0)
    return shades
