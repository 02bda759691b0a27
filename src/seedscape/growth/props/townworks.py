"""What a town builds to fit its ground: foundations, wharves, piers and walls.

Lengths are metres. Places come as x, the ground's height, and z, in the site's own axes.
"""

from dataclasses import replace
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from seedscape.basics.arrays import UP, Floats, blend, length, midpoints
from seedscape.basics.colour import mixed
from seedscape.basics.curves import sideways
from seedscape.growth.assets.asset import Asset
from seedscape.growth.assets.joinery import Coat, PanelBuilder
from seedscape.growth.assets.panels import TRIM, Finish, joined_panels
from seedscape.growth.assets.solids import Point, as_point
from seedscape.growth.props.plans import GroundPlan

BURIED = 1.5  # how far a footing runs into the ground
FOUNDATION_JUT, FOUNDATION_TOP = 0.06, -0.02
COPING, TIDE_MARK, WEED = 0.28, 0.4, "#3f4a36"  # Weed darkens a wall to this height over the water.
PILE_GAP, PILE_GIRTH, PILE_HEAD, BOLLARD_GAP = 2.6, 0.34, 0.55, 7.0
WALL_HEIGHT, TOWER_HEIGHT, PALISADE_HEIGHT, GATE_HEIGHT = 5.0, 8.6, 3.6, 4.2
MERLON, STAKES_TO_A_BAY = 0.8, 6

Piece = tuple[Asset, Point]


class Materials(NamedTuple):
    stone: str
    timber: str
    roof: str


def on_foundation(asset: Asset, plan: GroundPlan, depth: float, stone: str) -> Asset:
    """With masonry under it, which shows wherever the ground falls away."""
    builder, masonry = PanelBuilder(), Coat(stone, Finish.STONE, -0.08)
    size = plan.front - plan.back + FOUNDATION_JUT * 2, depth, plan.width + FOUNDATION_JUT * 2
    builder.box(masonry, (0, FOUNDATION_TOP - depth, 0), size, top=Coat(stone, Finish.PAVING))
    panels, palette = joined_panels([(asset.panels, asset.palette), builder.table()])
    return replace(asset, panels=panels, palette=palette)


def edges_of(line: Floats, width: float) -> Floats:
    """(points, 2, 2): the left and the right edge of a deck along a line."""
    return line[:, None] + sideways(line)[:, None] * np.array([[-width / 2], [width / 2]])


def deck(
    name: str, edges: Floats, water: float, height: float, is_stone: bool, made_of: Materials
) -> Piece:
    """`edges` are (points, 2, 3), on the bed or the ground."""
    origin = edges.mean((0, 1)) * (1, 0, 1) + UP * water
    builder, bed = PanelBuilder(), float(edges[..., 1].min()) - water - BURIED
    top = (edges - origin) * (1, 0, 1) + UP * height
    surface = (
        Coat(made_of.stone, Finish.PAVING, 0.08)
        if is_stone
        else Coat(made_of.timber, Finish.PLANKS, 0.1)
    )
    for (left, right), (next_left, next_right) in pairwise(top):
        builder.quad(surface, left, right, next_right, next_left)
    # Anticlockwise from above.
    rim = np.vstack([top[:, 1], top[::-1, 0], top[:1, 1]])
    for start, end in pairwise(rim):
        (_stone_face if is_stone else _timber_face)(builder, start, end, bed, made_of)
    line = edges.mean(1)[:, ::2].round(3).tolist()
    record = {
        "form": name,
        "points": line,
        "width": float(length(top[0, 1] - top[0, 0])),
        "level": water + height,
    }
    asset = builder.asset(name, "quays", is_structure=True, stands_on="shallows", record=record)
    return asset, as_point(origin)


def _upright(
    builder: PanelBuilder, coat: Coat, start: Floats, end: Floats, low: float, high: float
) -> None:
    start, end = start * (1, 0, 1), end * (1, 0, 1)
    builder.quad(coat, start + UP * low, end + UP * low, end + UP * high, start + UP * high)


def _stone_face(
    builder: PanelBuilder, start: Floats, end: Floats, bed: float, made_of: Materials
) -> None:
    stone, top = made_of.stone, float(start[1])
    _upright(
        builder, Coat(mixed(stone, WEED, 0.55), Finish.STONE, -0.15), start, end, bed, TIDE_MARK
    )
    _upright(builder, Coat(stone, Finish.STONE, -0.1), start, end, TIDE_MARK, top - COPING)
    _upright(builder, Coat(stone, Finish.PLAIN, 0.2), start, end, top - COPING, top)
    fender = Coat(made_of.timber, shade=-0.25, detail=TRIM)
    for along in midpoints(int(length(end - start) / BOLLARD_GAP)):
        foot = blend(start, end, along) * (1, 0, 1) - UP * TIDE_MARK
        builder.box(fender, foot, (PILE_GIRTH, TIDE_MARK + top + PILE_HEAD, PILE_GIRTH))


def _timber_face(
    builder: PanelBuilder, start: Floats, end: Floats, bed: float, made_of: Materials
) -> None:
    top, pile = float(start[1]), Coat(made_of.timber, shade=-0.3)
    _upright(builder, Coat(made_of.timber, shade=-0.12), start, end, top - COPING, top)
    count = max(round(float(length(end - start)) / PILE_GAP), 1)
    for at in range(count):
        head = top + (PILE_HEAD if at % 2 == 0 else -COPING)
        foot = blend(start, end, at / count) * (1, 0, 1) + UP * bed
        builder.box(pile, foot, (PILE_GIRTH, head - bed, PILE_GIRTH))


def town_wall(
    joints: Floats,
    towers: Floats,
    bearings: Floats,
    gates: Floats,
    sizes: tuple[float, float],
    kind: str,
    made_of: Materials,
) -> Piece:
    """One run of it. `gates` are (gates, 2, 3), and `sizes` its thickness and a tower's width."""
    builder, origin, (thickness, width) = PanelBuilder(), joints[len(joints) // 2], sizes
    is_timber = kind == "palisade"
    finish = {"stone": Finish.STONE, "plaster": Finish.PLASTER, "palisade": Finish.BOARDS}[kind]
    coat = Coat(made_of.timber if is_timber else made_of.stone, finish)
    height = PALISADE_HEIGHT if is_timber else WALL_HEIGHT
    for start, end in pairwise(joints - origin):
        if is_timber:
            _stakes(builder, coat, start, end)
        else:
            _rampart(builder, coat, start, end, min(start[1], end[1]) - BURIED, height, thickness)
    for start, end in gates - origin:
        floor = max(start[1], end[1])
        _rampart(builder, coat, start, end, floor + GATE_HEIGHT, GATE_HEIGHT + 1.6, thickness)
    for foot, bearing in zip(towers - origin, bearings.tolist(), strict=True):
        with builder.placed(foot, 90 - bearing):
            _tower(builder, coat, width, Coat(made_of.roof, Finish.THATCH) if is_timber else None)
    record = {
        "points": joints[:, ::2].round(3).tolist(),
        "towers": towers[:, ::2].round(3).tolist(),
    }
    return builder.asset("wall", "walls", is_structure=True, record=record), as_point(origin)


def _rampart(
    builder: PanelBuilder,
    coat: Coat,
    start: Floats,
    end: Floats,
    low: float,
    height: float,
    thickness: float,
) -> None:
    """Level along its top, which is `height` over its higher end."""
    top = max(start[1], end[1]) + height
    start, end = start * (1, 0, 1), end * (1, 0, 1)
    middle = UP * (top + low) / 2
    builder.beam(coat, start + middle, end + middle, thickness, top - low)
    count = max(round(float(length(end - start)) / (MERLON * 2)), 1)
    for along in midpoints(count):
        ends = (
            blend(start, end, along + side / count / 4) + UP * (top + MERLON / 2)
            for side in (-1, 1)
        )
        builder.beam(
            coat._replace(shade=0.1, detail=TRIM), next(ends), next(ends), thickness, MERLON
        )


def _stakes(builder: PanelBuilder, coat: Coat, start: Floats, end: Floats) -> None:
    """A fence of sharpened logs, which follows the ground."""
    low, high = -UP * BURIED, UP * PALISADE_HEIGHT
    builder.sheet(coat, start + low, end + low, end + high, start + high)
    for stake in range(STAKES_TO_A_BAY):
        left, tip, right = (
            blend(start, end, (stake + by) / STAKES_TO_A_BAY) + high for by in (0, 0.5, 1)
        )
        builder.sheet(coat._replace(shade=0.2, detail=TRIM), left, right, tip + UP * MERLON * 0.7)


def _tower(builder: PanelBuilder, coat: Coat, width: float, roof: Coat | None) -> None:
    """Under a roof if it has one, and otherwise battlements."""
    height = PALISADE_HEIGHT + 1.6 if roof else TOWER_HEIGHT
    shaft, depth = width - 0.7, BURIED + width / 2
    builder.box(coat, (0, -depth, 0), (shaft, height + depth, shaft))
    builder.box(coat._replace(shade=0.08), (0, height - 0.2, 0), (width, 1.1, width))
    dark, half, top = Coat("#2c2a30", detail=TRIM), width / 2, height + 0.9
    for turn in range(0, 360, 90):
        with builder.placed(turn=turn):
            builder.box(dark, (shaft / 2, height - 2.2, 0), (0.06, 1.1, 0.35))
            if roof:
                eaves, out = top + 1.1, half + 0.4
                builder.box(
                    coat._replace(shade=-0.3), (half - 0.2, top, half - 0.2), (0.25, 1.2, 0.25)
                )
                builder.sheet(roof, (out, eaves, out), (out, eaves, -out), (0, eaves + half, 0))
                continue
            for aside in (0.0, half - MERLON / 2):
                builder.box(
                    coat._replace(shade=0.12), (half - MERLON / 2, top, aside), (MERLON,) * 3
                )
