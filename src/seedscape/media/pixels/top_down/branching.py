"""A tree's limbs, drawn again in the picture's plane so that none crosses another.

A few of its real twigs' ends are the targets. Each limb grows part of the way to the middle of its
targets, and then forks, dividing them by angle. Girths follow the pipe model. Lengths are pixels,
with y up.
"""

import math

import numpy as np

from seedscape.basics.arrays import Floats, Integers, blend, interpolate, sine_cosine, vectors
from seedscape.basics.chance import Stream
from seedscape.basics.curves import fractions_along
from seedscape.basics.rows import joined
from seedscape.growth.assets.parts import LIMB_POINTS, Limbs
from seedscape.growth.plants.plant import Plant
from seedscape.media.pixels.top_down.lobes import AIRY_BELOW
from seedscape.media.pixels.top_down.skeleton import Build, Warp
from seedscape.media.pixels.top_down.strokes import ROUND, Point, Stroke
from seedscape.recipes.tree import Tree

# Targets for each pixel of size, at the smallest tile: in winter, once dead, and among leaves.
BARE_TIPS, DEAD_TIPS, LEAFY_TIPS = 0.55, 0.22, 0.1
DOME_TIPS, DOME_PLACES = 1.7, 160  # for each of a bare tree's; and the places that they may take
AIRY_TIPS = 0.35  # so that no lobe floats in a crown with gaps
DOME_ARC, DOME_DEPTH, DOME_MIDDLE = 112, 0.55, 0.32  # degrees from its top; fractions of its size
LEAFY_REACH = 0.8  # of the way out to a lobe, so that no limb pokes out of the leaves
GROWTH, LEADER_GROWTH = 0.5, 0.3  # how far toward its targets a limb goes before it forks
LEADER_FORKS = 4  # After so many, a broadleaf's leader is lost among its limbs.
SIDE_BRANCH = 0.2  # of a leader's targets
STEMS, STEM_RADIUS, STEM_SPREAD = 4, 1.0, 0.3  # the last is of the crown's width
THINNEST, DEAD_THINNEST = 0.45, 0.75  # radii
CROOK, J_BOW = 0.2, 0.3  # how far a limb bows, as a fraction of its length
ALONG = fractions_along(LIMB_POINTS)

# Its start and its end, its radius at each, its bow, and its generation.
Branch = tuple[float, float, float, float, float, float, float, int]


def redrawn_limbs(plant: Plant, tree: Tree, build: Build, warp: Warp, crown: list[Stroke]) -> Limbs:
    """Under leaves, the targets are the lobes that hide their ends."""
    is_dead, limbs = tree.state == "dead", plant.limbs
    density = DEAD_TIPS if is_dead else LEAFY_TIPS if crown else BARE_TIPS
    if crown and tree.leaves.density < AIRY_BELOW:
        density = AIRY_TIPS
    count = max(round(density * build.size / math.sqrt(build.zoom)), STEMS)
    tips = warp.filling(warp.tips)
    if not (crown or is_dead) and limbs.has_trunk and tree.form != "whorled":
        tips = _dome(build, Stream(plant.seed, "dome"))
        count = round(count * DOME_TIPS)
    if crown:
        hiding = [(each.start, each.end) for each in crown if each.profile == ROUND]
        tips = np.array(hiding or [(each.start, each.start) for each in crown]).mean(1) * (
            LEAFY_REACH,
            -1,
        )
    targets = [(x, y) for x, y in tips[far_apart(tips, count)].tolist()]
    grower = Grower(
        tree, Stream(plant.seed, "forks"), max(DEAD_THINNEST * is_dead, THINNEST * build.zoom)
    )
    if not limbs.has_trunk:
        grower.stems(targets, build)
        return grower.limbs()

    points, radii = warp(limbs.points[0]), limbs.radii[0] * (build.radius / limbs.radii[0, 0])
    fork = min(points[-1, 1], max(build.base, build.height * 0.2))
    rows = np.maximum.accumulate(points[:, 1])
    points, radii = (interpolate(ALONG * fork, rows, each) for each in (points, radii))
    points[:, 2] = 0
    grower.fork((points[-1, 0], fork), targets, radii[-1], 1, tree.trunk.leader)
    trunk = Limbs(points[None], radii[None], np.full(1, -1), np.zeros(1, np.intp))
    return joined([trunk, grower.limbs()])


def _dome(build: Build, chance: Stream) -> Floats:
    """Places that fill a round crown, most of them at its rim. Ragged, it would look dead."""
    turn, depth = chance.uniform(2, DOME_PLACES)
    across, up = sine_cosine(blend(-DOME_ARC, DOME_ARC, turn)) * (1 - depth * depth * DOME_DEPTH)
    middle = blend(max(build.base, build.height * 0.2), build.height, DOME_MIDDLE)
    return np.stack([across * (build.half_width - 1), middle + up * (build.height - 1 - middle)], 1)


class Grower:
    def __init__(self, tree: Tree, chance: Stream, thinnest: float) -> None:
        self.tree, self.chance, self.thinnest = tree, chance, thinnest
        self.branches: list[Branch] = []

    def stems(self, targets: list[Point], build: Build) -> None:
        """Their feet are side by side, or they would clot into one trunk."""
        targets, count = _by_angle((0, -build.height / 4), targets), min(STEMS, len(targets))
        for stem in range(count):
            out = (stem * 2 + 1 - count) / count
            own = targets[stem * len(targets) // count : (stem + 1) * len(targets) // count]
            radius = max(build.radius / 2, STEM_RADIUS * math.sqrt(build.zoom))
            bow = -out * J_BOW if self.tree.form == "j-stems" else 0
            self.grow((out * build.half_width * STEM_SPREAD, 0), own, radius, 1, GROWTH, bow)

    def fork(
        self, at: Point, targets: list[Point], radius: float, generation: int, is_leader: bool
    ) -> None:
        targets, total = _by_angle(at, targets), len(targets)
        is_leader = (
            is_leader and total > 3 and (generation <= LEADER_FORKS or self.tree.form == "whorled")
        )
        fraction = self.chance.between(0.36, 0.64)
        if is_leader:
            fraction = SIDE_BRANCH if generation % 2 else 1 - SIDE_BRANCH
        split = min(max(round(total * fraction), 1), total - 1) or 1
        for own in (targets[:split], targets[split:]):
            leads = is_leader and len(own) * 2 > total
            girth = radius * math.sqrt(len(own) / total) * (0.94 if leads else 0.88)
            if own and leads:
                top = math.fsum(y for _, y in own) / len(own)
                end = at[0] * 0.8, at[1] + max(top - at[1], 1) * LEADER_GROWTH
                self.branches.append((*at, *end, radius, girth, 0, 1))
                self.fork(end, own, girth, generation + 1, True)
            elif own:
                self.grow(at, own, girth, generation + is_leader, GROWTH)

    def grow(
        self,
        at: Point,
        targets: list[Point],
        radius: float,
        generation: int,
        growth: float,
        bow: float = 0,
    ) -> None:
        count, radius = len(targets), max(radius, self.thinnest)
        x, y = (math.fsum(each) / count for each in zip(*targets, strict=True))
        growth = 1 if count == 1 else growth
        end = at[0] + (x - at[0]) * growth, at[1] + (y - at[1]) * growth
        bow += self.chance.between(-1, 1) * self.tree.limbs.crook * CROOK
        last = max(radius * (0.9 if count > 1 else 0.6), self.thinnest)
        self.branches.append((*at, *end, radius, last, bow, generation))
        if count > 1:
            self.fork(end, targets, last, generation + 1, False)

    def limbs(self) -> Limbs:
        x, y, to_x, to_y, first, last, bow, generation = np.array(self.branches).T[..., None]
        right, up, arch = to_x - x, to_y - y, bow * 4 * ALONG * (1 - ALONG)
        points = vectors(
            x + right * ALONG - up * arch, (y + up * ALONG + right * arch).clip(0), 0.0
        )
        parent = np.full(len(points), -1)  # The painter has no use for it.
        return Limbs(
            points, first + (last - first) * ALONG, parent, generation[:, 0].astype(np.intp)
        )


def _by_angle(at: Point, targets: list[Point]) -> list[Point]:
    """From left to right, by a pseudo-angle that needs no trigonometry."""

    def angle(target: Point) -> float:
        right, up = target[0] - at[0], target[1] - at[1]
        turn = 1 - up / (abs(right) + abs(up) + 1e-9)
        return turn if right > 0 else -turn

    return sorted(targets, key=angle)


def far_apart(places: Floats, count: int) -> Integers:
    """Farthest point sampling, from the highest."""
    chosen, nearest = [int(places[:, 1].argmax())], np.full(len(places), np.inf)
    while len(chosen) < min(count, len(places)):
        nearest = np.minimum(nearest, np.square(places - places[chosen[-1]]).sum(1))
        chosen.append(int(nearest.argmax()))
    return np.array(chosen)
