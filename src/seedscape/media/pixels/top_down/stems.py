"""The two forms of tree that are all stem: a bamboo's culms, and a cactus's pads."""

from seedscape.basics.arrays import midpoints, sine_cosine
from seedscape.basics.chance import Stream
from seedscape.growth.assets.parts import BARK
from seedscape.media.pixels.fragments import WOOD
from seedscape.media.pixels.top_down.sketch import Paints
from seedscape.media.pixels.top_down.strokes import BAR, HIDDEN, LEAF, ROUND, Stroke, ball
from seedscape.recipes.fields import Season
from seedscape.recipes.tree import Tree

MOST_CULMS, CULM_GAP, JOINT_LENGTH = 3, 4, 7  # the last two are pixels, at the smallest tile
FANNING = 1.1  # pixels that each joint of an outer cane leans farther than the last
SPRAYS = ((-60, -15, 30, 75, 115), (-105, 70, 120), (115,))  # leaves' angles, by joint from the top
# Each pad's parent, its lean in degrees, and its size.
PADS = ((-1, 0, 1.0), (0, -62, 0.95), (0, 48, 0.95), (2, -8, 0.85))
SPINES = ((-0.4, 0.4), (0.35, 0.55), (-0.1, 0.75))  # across and along a pad
SPINE_COLOUR = "#efe6b8"


def culms(tree: Tree, size: float, zoom: float, paints: Paints, season: Season) -> list[Stroke]:
    """Jointed canes that fan out from one root, and are half hidden by sprays of leaves.

    Upright and side by side, they would be a fence.
    """
    chance, colours = Stream(tree.seed, "culms"), tree.leaves.colours(season)
    greens = [paints(each) for each in colours if tree.state == "alive"] or [HIDDEN]
    count = max(min(tree.limbs.forks, MOST_CULMS, int(size / zoom / 10)), 1)
    joint, length = JOINT_LENGTH * zoom, min(size * 0.3, 11 * zoom)
    canes, leaves = list[Stroke](), list[Stroke]()
    for out, draw in zip(midpoints(count) * 2 - 1, chance.uniform(count), strict=True):
        x, foot = round(out * count * CULM_GAP * zoom / 2) + zoom / 2, round(draw * 2 * zoom)
        joints = max(int((size - length / 2) * (1.12 - abs(out) * 0.4 - draw * 0.15) / joint), 1)
        for index in range(joints):
            y, lean = foot - index * joint, round(out * (index + 1) * FANNING) * zoom
            top = x + lean, y - joint
            canes.append(Stroke((x, y), top, 1.5 * zoom, BARK, BAR, 0.6, 0.45, tag=WOOD))
            canes.append(canes[-1]._replace(start=(top[0], top[1] + 1), light=0.15))
            x, side = top[0], 1 if out > 0 else -1
            for angle in SPRAYS[joints - 1 - index] if joints - index <= len(SPRAYS) else ():
                right, up = (sine_cosine(angle * side) * length).tolist()
                green, end = greens[len(leaves) % len(greens)], (x + right, top[1] - up)
                leaves.append(
                    Stroke(top, end, length * 0.19, green, LEAF, 0.55, 0.3, -right * 0.12, 0.3)
                )
    return canes + leaves


def pads(tree: Tree, size: float, zoom: float, paints: Paints, season: Season) -> list[Stroke]:
    """Ovals that sprout from one another, with fruit or flowers on the last."""
    chance, is_alive = Stream(tree.seed, "pads"), tree.state == "alive"
    colours = tree.leaves.colours(season) or tree.leaves.summer
    green = paints(colours[0]) if colours and is_alive else BARK
    side, long = 1 if chance.uniform(1)[0] < 0.5 else -1, size * 0.55
    layout = PADS[: max(min(tree.leaves.count, round(len(PADS) * tree.age + 0.4)), 1)]
    ovals: list[Stroke] = []
    spines, tips = [], []
    for index, (parent, lean, part) in enumerate(layout):
        right, up = (sine_cosine((lean + chance.between(-9, 9)) * side) * long * part).tolist()
        x, y = ovals[parent].end if parent >= 0 else (0, 1)
        x, y = x + right * 0.15, y + long * 0.14 * (parent >= 0)
        ovals.append(
            Stroke((x, y), (x + right, y - up), long * part * 0.4, green, ROUND, 0.5, rim=0.4)
        )
        for across, along in SPINES:
            at = x + right * along + up * across * 0.38, y - up * along + right * across * 0.38
            spines.append(ball(*at, 0.5, 0.5, paints(SPINE_COLOUR), light=0.6))
        if all(other != index for other, _, _ in layout):
            tips.append(ovals[-1].end)
    for ornament in (tree.blossom, tree.fruit):
        shows = is_alive and season in ornament.seasons and ornament.count > 0
        colour, radius = paints(ornament.colours[0], shows), zoom + 0.5
        spines += [ball(x, y, radius, radius, colour) for x, y in tips]
    return ovals + spines
