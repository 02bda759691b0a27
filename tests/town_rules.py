"""What must hold of any town. It is checked from the site's instances, on a grid of its own."""

import numpy as np
from PIL import Image, ImageDraw
from scipy.ndimage import binary_erosion, label

from seedscape.growth.props.plans import ground_plan
from seedscape.growth.props.wares import WARES

FINE = 4  # cells to the metre
STEEPEST_WALK, HIGHEST_STEP, KNEE_DEEP = 0.84, 0.3, 0.55  # The slope is 40 degrees.


def outlines(site):
    """Each building's, ship's and ware's asset, origin, front, and corners in order."""
    for asset, own in site.instances.by_asset():
        if asset.layer == "wares":
            ware = WARES[asset.record["ware"]]
            front, half = ware.length / 2, ware.width / 2
        elif asset.layer == "buildings" and not asset.is_structure:
            plan = ground_plan(asset.recipe)
            front, half = plan.front, plan.width / 2
        else:
            continue
        marks = [(front + 0.45, 0), (front, half), (front, -half), (-front, -half), (-front, half)]
        placed = own.transform(np.insert(np.array(marks, float), 1, 0, 1))[..., ::2]
        for at, (door, *corners) in zip(own.at, placed, strict=True):
            yield asset, at, door, np.array(corners)


def strips(line, width):
    line = np.array(line)
    aside = np.gradient(line, axis=0)[:, ::-1] * (1, -1)
    aside *= width / 2 / np.linalg.norm(aside, axis=1, keepdims=True)
    return np.vstack([line + aside, (line - aside)[::-1]])


class Plan:
    def __init__(self, site, places):
        self.origin = np.maximum(places.min(0) - 45, 0)
        self.size = tuple(((places.max(0) + 45 - self.origin) * FINE).astype(int))
        grid = np.stack(np.meshgrid(*map(np.arange, self.size)), -1)
        self.places = grid / FINE + self.origin
        self.ground = site.ground(self.places)

    def filled(self, polygons):
        picture = Image.new("1", self.size)
        for corners in polygons:
            points = ((corners - self.origin) * FINE).round().ravel().tolist()
            ImageDraw.Draw(picture).polygon(points, 1)
        return np.array(picture)

    def cells(self, places):
        return tuple(((places - self.origin) * FINE).round().astype(int).T[::-1])


def inside(corners, places):
    edges, offsets = np.roll(corners, -1, 0) - corners, places[:, None] - corners
    sides = edges[:, 0] * offsets[..., 1] - edges[:, 1] * offsets[..., 0]
    return (sides > 0).all(1) | (sides < 0).all(1)


def spread_over(corners, count=7):
    along, across = (
        each.reshape(-1, 1) for each in np.meshgrid(*[np.linspace(0.02, 0.98, count)] * 2)
    )
    return corners[0] + (corners[1] - corners[0]) * along + (corners[3] - corners[0]) * across


def check_town(site):
    """Gives the numbers of its houses and ships."""
    things, records = list(outlines(site)), site.records()
    decks = [
        (strips(each["points"], each["width"]), each["level"]) for each in records.get("quays", [])
    ]
    walls = [strips(each["points"], 1.6) for each in records.get("walls", [])]
    square = np.array([(-2, -2), (2, -2), (2, 2), (-2, 2)])
    walls += [square + tower for each in records.get("walls", []) for tower in each["towers"]]
    plan = Plan(site, np.array([at[::2] for _, at, _, _ in things]))
    on_deck, in_wall = plan.filled(each for each, _ in decks), plan.filled(walls)
    middles = np.array([at[::2] for _, at, _, _ in things])
    trunks = site.instances.select(lambda asset: asset.is_woody or asset.is_rock).at[:, ::2]
    doors, ships = [], 0
    for index, (asset, at, door, corners) in enumerate(things):
        what, places = f"{asset.name} at {at.round(1)}", spread_over(corners)
        for other in np.flatnonzero(np.linalg.norm(middles - at[::2], axis=1) < 30):
            assert other == index or not inside(things[other][3], places).any(), f"{what} overlaps"
        assert not in_wall[plan.cells(places)].any(), f"{what} is in the wall"
        assert not inside(corners, trunks).any(), f"{what} has a tree or a rock in it"
        assert site.holds(places).all(), f"{what} is off the land"
        ground, is_wet = site.ground(places), site.is_wet(places)
        if asset.floats:
            ships += 1
            assert is_wet.all() and not on_deck[plan.cells(places)].any(), f"{what} is aground"
            assert abs(site.water_at(*at[::2]) - at[1]) < 0.11, f"{what} is not on the water"
            continue
        assert not is_wet.any(), f"{what} stands in water"
        lowest = min(
            [asset.panels.corners[..., 1].min(initial=0)]
            + [each.points[:, 1].min() for each in asset.solid_meshes]
        )
        assert at[1] + lowest < ground.min() + 0.15, f"{what} floats"
        if asset.layer == "buildings":
            assert ground.reshape(7, 7)[1:-1, 1:-1].max() < at[1] + 1.3, f"{what} is buried"
            assert abs(site.ground(door) - at[1]) < HIGHEST_STEP, f"{what} has no doorstep"
            doors.append(door)

    floor = plan.ground.copy()
    for deck, level in decks:
        floor = np.where(plan.filled([deck]), np.maximum(floor, level), floor)
    on_bridge = plan.filled(strips(each["ends"], each["width"]) for each in records["bridges"])
    is_dry = (
        on_deck | (site.depth_at(plan.places) < KNEE_DEEP) | (site.at(site.shore, plan.places) > 1)
    )
    # Over a metre's stride, so that a kerb is no cliff.
    south, east = (np.abs(np.roll(floor, 2, axis) - np.roll(floor, -2, axis)) for axis in (0, 1))
    is_open = on_bridge | (is_dry & (np.hypot(south, east) < STEEPEST_WALK))
    is_free = ~(in_wall | plan.filled(corners for _, _, _, corners in things))
    parts, _ = label(is_open & binary_erosion(is_free))
    start = np.bincount(parts[plan.cells(np.array(doors))])[1:].argmax() + 1
    cut_off = np.array(doors)[~_touches(parts == start, plan, np.array(doors))]
    assert not len(cut_off), f"no way leads to the doors at {cut_off.round(1).tolist()}"
    ways = [
        np.mean(each["points"], 0) for each in records.get("quays", []) if each["form"] == "pier"
    ]
    ways += [each["market"].mean(0) for each in records["towns"]] * (not ways)
    assert _touches(parts == start, plan, np.array(ways), 12).all(), "no way leads from the quay"
    return len(doors), ships


def _touches(reached, plan, places, reach=1):
    rows, columns = plan.cells(places)
    return np.array(
        [
            reached[r - reach : r + reach + 1, c - reach : c + reach + 1].any()
            for r, c in zip(rows, columns, strict=True)
        ]
    )
