"""Growing a bed or hedge: plants on a jittered hexagonal grid or along a line, in drifts."""

from dataclasses import dataclass, field

import numpy as np

from seedscape.basics.arrays import Flags, Floats, Integers, vectors
from seedscape.basics.chance import Stream, derive
from seedscape.basics.curves import distances_along, resample
from seedscape.basics.errors import SeedscapeError
from seedscape.basics.notices import listed, notify
from seedscape.growth.assets.instances import InstanceTable, Origin
from seedscape.growth.plants.planting import grow_siblings
from seedscape.recipes.bed import Bed

MOST_PLANTS = 1000
FEWEST_SIBLINGS, ALL_SIBLINGS = 3, 8  # for each design; divided among them all
ROW_SPACING = 0.866  # Rows of a hexagonal grid.
PLANTS_PER_DRIFT = 5
LINE_JITTER, AREA_JITTER = 0.1, 0.25  # how far a plant strays each way, in spacings
SMALLEST, SIZE_RANGE = 0.92, 0.16  # each plant's scale
MOST_GRID_CELLS = MOST_PLANTS * 200  # the grid may be far larger than a thin polygon


@dataclass(frozen=True)
class GrownBed:
    recipe: Bed = field(repr=False)
    instances: InstanceTable


def lay_out_bed(bed: Bed, where: str = "") -> tuple[Floats, Integers]:
    """Each plant's place, and its member of the mix. Messages start with `where`."""
    try:
        places = _along_line(bed) if bed.shape == "line" else _over_area(bed)
    except SeedscapeError as error:
        raise SeedscapeError(f"{where}{error}") from None
    stray = bed.spacing * (LINE_JITTER if bed.shape == "line" else AREA_JITTER)
    places = places + Stream(bed.seed, "places").signed(len(places), 2) * stray
    members = _choose_members(bed, places)
    if absent := [f"mix.{index}" for index in range(len(bed.mix)) if index not in members]:
        notify(
            f"{where}the bed has room for {len(places)} of its mix of {len(bed.mix)}. Left out:"
            f" {listed(absent)}. Lower its spacing or make it larger."
        )
    return places, members


def grow_bed(bed: Bed) -> GrownBed:
    (places, members), chance = lay_out_bed(bed), Stream(bed.seed, "bed")
    count = len(places)
    which = chance.integers(max(ALL_SIBLINGS // len(bed.mix), FEWEST_SIBLINGS), count)
    wanted = (
        (bed.mix[member].design, derive(bed.seed, bed.mix[member].design, sibling))
        for member, sibling in zip(members.tolist(), which.tolist(), strict=True)
    )
    turn, size = chance.uniform(2, count)
    scale = SMALLEST + SIZE_RANGE * size
    at = vectors(places[:, 0], 0.0, places[:, 1])
    assets, asset = grow_siblings(bed.designs, bed.season, wanted)
    origin = np.full(count, Origin.GROUP)
    return GrownBed(bed, InstanceTable(assets, asset, at, turn * 360, scale, origin))


def _refuse_crowd(count: float) -> None:
    if count > MOST_PLANTS:
        raise SeedscapeError(
            f"This bed would hold about {count:,.0f} plants, and the limit is {MOST_PLANTS:,}."
            " Raise its spacing or make it smaller."
        )


def _along_line(bed: Bed) -> Floats:
    if len(bed.points) == 1:
        raise SeedscapeError("points: a line needs two or more, or none to run west to east.")
    line = np.array(bed.points or [(-bed.length / 2, 0), (bed.length / 2, 0)])
    _refuse_crowd(distances_along(line)[-1] / bed.spacing)
    return resample(line, bed.spacing)


def _over_area(bed: Bed) -> Floats:
    half = np.array([bed.length, bed.width]) / 2
    corners = np.array(bed.points if bed.shape == "polygon" else [-half, half])
    if bed.shape == "polygon" and len(corners) < 3:
        raise SeedscapeError("points: a polygon needs three corners or more.")
    middle = (corners.max(0) + corners.min(0)) / 2
    pitch = np.array([1, ROW_SPACING]) * bed.spacing
    reach = np.floor((corners.max(0) - middle) / pitch)
    if (cells := float((2 * reach + 1).prod())) > MOST_GRID_CELLS:
        _refuse_crowd(cells)
    column, row = np.meshgrid(*(np.arange(-steps, steps + 1) for steps in reach))
    places = np.stack([column + row % 2 * 0.5, row], -1).reshape(-1, 2) * pitch + middle
    if bed.shape == "polygon":
        places = places[in_polygon(places, corners)]
    else:
        squares = (places / half) * (places / half)
        places = places[(squares.sum(1) if bed.shape == "oval" else squares.max(1)) <= 1]
    _refuse_crowd(len(places))
    return places if len(places) else corners.mean(0)[None]


def in_polygon(places: Floats, corners: Floats) -> Flags:
    """By the even-odd rule: the count of edges that a ray to the east crosses."""
    x, y = places.T
    inside = np.zeros(len(places), bool)
    for (from_x, from_y), (to_x, to_y) in zip(corners, np.roll(corners, 1, 0), strict=True):
        if from_y != to_y:
            crossing = from_x + (y - from_y) * (to_x - from_x) / (to_y - from_y)
            inside ^= ((from_y > y) != (to_y > y)) & (x < crossing)
    return inside


def _choose_members(bed: Bed, places: Floats) -> Integers:
    """Gardeners plant in drifts: most plants copy the nearest of a few leaders."""
    chance, count = Stream(bed.seed, "mix"), len(places)
    bounds = np.cumsum([member.weight for member in bed.mix])
    leaders = np.argsort(chance.uniform(count), kind="stable")[: count // PLANTS_PER_DRIFT + 1]
    gaps = places[:, None] - places[leaders]
    nearest = (gaps * gaps).sum(-1).argmin(1)
    # Leaders take even steps through the mix, so that even a small bed shows all of it.
    draws = np.where(
        chance.uniform(count) < bed.drifts, (nearest + 0.5) / len(leaders), chance.uniform(count)
    )
    members = np.searchsorted(bounds[:-1], draws * bounds[-1])
    # A member that chance passed over takes one plant from the commonest.
    for member in range(len(bed.mix)):
        counts = np.bincount(members, minlength=len(bed.mix))
        if counts[member] == 0 and counts.max() > 1:
            common = np.flatnonzero(members == counts.argmax())
            members[common[chance.integers(len(common), 1)]] = member
    return members
