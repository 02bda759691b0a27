"""The solid parts of a soft plant for a tile map: caps, shelves, gourds and cobs."""

from seedscape.basics.arrays import clamp
from seedscape.basics.chance import Stream
from seedscape.media.pixels.fragments import WOOD
from seedscape.media.pixels.top_down.sketch import Paints
from seedscape.media.pixels.top_down.strokes import BAR, BLADE, DOME, ROUND, Stroke, ball
from seedscape.recipes.fields import Season
from seedscape.recipes.flower import Flower

DEAD_WOOD = "#6b5340"
# Each mushroom's place and size, and each spot's place on its cap.
MUSHROOMS = ((-0.15, 0.0, 1.1), (0.48, 0.1, 0.62))
SPOTS = ((-0.5, 0.3), (0.05, 0.68), (0.5, 0.28), (-0.02, 0.2))
# Each shelf's side and height on its trunk.
SHELVES = ((-1, 0.2), (1, 0.42), (-1, 0.66))


def caps(design: Flower, size: float, paints: Paints, chance: Stream) -> list[Stroke]:
    cap, side = design.cap, 1 if chance.uniform(1)[0] < 0.5 else -1
    top, pale, strokes = paints(cap.colour), paints(cap.stalk_colour), []
    if cap.shape == "shelf":
        wood, radius = paints(DEAD_WOOD), size * 0.2
        strokes = [
            Stroke((0, 1), (0, -size * 0.85), radius, wood, BAR, 0.35, 0.4, tag=WOOD),
            Stroke(
                (-radius / 2 * side, -size * 0.8),
                (-radius * 0.8 * side, -size * 1.1),
                radius * 0.7,
                wood,
                BLADE,
                0.45,
                tag=WOOD,
            ),
        ]
        for hand, rise in SHELVES[: cap.count]:
            x, y, half = hand * side * radius * 1.1, -size * rise, size * 0.3
            strokes.append(ball(x, y + size * 0.06, half, half * 0.42, pale, light=0.6, rim=0.3))
            strokes.append(ball(x, y, half * 0.92, half * 0.36, top))
        return strokes
    for out, down, part in MUSHROOMS[: max(design.stems.count, 1)]:
        x, foot, tall = round(out * side * size), round(down * size), size * part
        half = round(tall * float(clamp(cap.size * 0.5, 0.25, 0.48)))
        deep = min(half * float(clamp(cap.depth * 3, 0.6, 2)), tall * 0.7)
        rim = round(foot - tall + deep)
        strokes.append(
            Stroke((x, foot), (x, rim), max(round(tall * 0.14), 1), pale, BAR, 0.6, rim=0.3)
        )
        strokes.append(Stroke((x, rim), (x, rim - deep), half, top, DOME, 0.45, rim=0.4))
        for right, up in SPOTS[: min(cap.spots, round(part * 3))]:
            spot = tall * 0.06
            strokes.append(
                ball(x + right * half, rim - up * deep, spot, spot, pale, light=0.8, relief=0)
            )
    return strokes


def gourds(design: Flower, size: float, paints: Paints, season: Season) -> list[Stroke]:
    """One on the ground, or cobs up the stalk."""
    fruit = design.fruit
    if not fruit.count or not fruit.seasons:
        return []
    shows = season in fruit.seasons
    skin = paints(fruit.colours[0], shows)
    if fruit.climb:
        long = size * float(clamp(fruit.size * fruit.stretch, 0.3, 0.4))
        feet = [(side, -size * fruit.climb * up) for side, up in ((1, 1), (-1, 0.6))][: fruit.count]
        half = max(long / fruit.stretch / 2, long * 0.22)
        return [
            Stroke(
                (side * half * 0.6 + 0.5, y),
                (side * long * 0.6, y - long),
                min(half, long / 2),
                skin,
                ROUND,
                0.62,
                rim=0.3,
            )
            for side, y in feet
        ]
    across = size * float(clamp(fruit.size * 0.5, 0.15, 0.45))
    up, y = min(across * fruit.stretch, size / 2), size * 0.15
    ribs = ((-0.48, 0.55), (0.48, 0.55), (0, 0.42)) if fruit.ribs else ((0, 1),)
    strokes = [
        ball(out * across, y - up, across * part, up, skin, light=0.52 - out * 0.15, rim=0.2)
        for out, part in ribs
    ]
    stalk = Stroke(
        (0, y - up * 1.7), (size * 0.06, y - up * 2.5), size * 0.06, paints(DEAD_WOOD, shows), BAR
    )
    return [*strokes, stalk]
