"""The plans of landmarks, and what lies wild in each climate, as places.toml gives them."""

from functools import cache
from pathlib import Path
from typing import NamedTuple

import msgspec
import numpy as np

from seedscape.basics.arrays import Flags
from seedscape.media.pixels.fragments import Rect
from seedscape.media.pixels.levels.cells import grown
from seedscape.media.pixels.levels.climates import Climate
from seedscape.recipes.fields import Record
from seedscape.recipes.structure import BuildingDesign

GROUNDS = {".": "", ":": "path", "=": "paving", "%": "field", "#": "fence"}
BULKY, LEAST_YARD = "GHKNRZx", 4  # the letters that no lane may pass; cells across


class Wilds(Record, frozen=True):
    giant: str
    giant_gap: int  # cells
    formations: tuple[str, ...]
    trees: tuple[str, ...]  # that stand alone
    wooded: tuple[float, float]  # the most and the least of the map
    accent: tuple[str, float]  # a tree that mingles with the site's own, and its share of them
    boat: str
    finds: tuple[str, ...]
    herds: tuple[str, ...]
    drifts: tuple[str, ...]
    drift_edge: float  # of the noise, past which they grow


class Place(Record, frozen=True):
    maps: tuple[str, ...]  # Each level takes one.
    climates: dict[Climate, dict[str, str]]  # each with its own key
    is_home: bool = False
    crops: tuple[str, ...] = ()  # for each field in turn


class PlacesFile(Record, frozen=True):
    key: dict[str, str]
    wilds: dict[Climate, Wilds]
    places: dict[str, Place]
    houses: dict[str, BuildingDesign]


class Plan(NamedTuple):
    """Places are in cells, from the one at which its path ends."""

    name: str
    clearing: Rect
    grounds: dict[str, Flags]  # over its clearing
    things: tuple[tuple[str, int, int], ...]  # each with its east and south
    crops: tuple[str, ...] = ()
    is_home: bool = False
    gate: tuple[int, int] = (0, 0)  # its south and east
    by_the_sides: tuple["Plan", ...] = ()  # the same, entered from the west or the east


@cache
def places_file() -> PlacesFile:
    text = Path(__file__).with_name("places.toml").read_bytes()
    return msgspec.toml.decode(text, type=PlacesFile)


@cache
def plans_for(climate: Climate, is_mirrored: bool = False) -> tuple[Plan, ...]:
    return tuple(
        _plan(name, place, drawn, places_file().key | place.climates[climate], is_mirrored)
        for name, place in places_file().places.items()
        if climate in place.climates
        for drawn in place.maps
    )


def _plan(name: str, place: Place, drawn: str, key: dict[str, str], is_mirrored: bool) -> Plan:
    letters = np.array([list(row) for row in drawn.split()])
    grounds = letters.copy()
    for row, column in np.argwhere(~np.isin(letters, list(GROUNDS))).tolist():
        before = grounds[row, column - 1] if column else "."
        grounds[row, column] = before if before in ":=" else "."
    if is_mirrored:
        letters, grounds = letters[:, ::-1], grounds[:, ::-1]
    rows, columns = letters.shape
    gate = int(np.isin(grounds[-1], [":", "="]).argmax())
    things = tuple(
        (key[letters[row, column]], column - gate, row - rows)
        for row, column in np.argwhere(letters != grounds).tolist()
    )
    own = {terrain: grounds == letter for letter, terrain in GROUNDS.items() if terrain}
    plan = Plan(name, Rect(-gate, -rows, columns, rows), own, things, place.crops, place.is_home)
    is_shut = (letters == "#") | grown(letters == "%", 0, north=1)
    is_shut |= grown(np.isin(letters, [*BULKY]), 1, north=2)
    sides = (_entered_by_side(plan, is_shut, east) for east in (False, True))
    return plan._replace(by_the_sides=tuple(each for each in sides if each))


def _entered_by_side(plan: Plan, is_shut: Flags, is_east: bool) -> Plan | None:
    """By a lane two cells wide, as far south as it can be."""
    (left, top, width, height), is_trodden = (
        plan.clearing,
        plan.grounds["path"] | plan.grounds["paving"],
    )
    for row in range(height - 2, -1, -1):
        columns = np.flatnonzero(is_trodden[row] & is_trodden[row + 1])
        if len(columns) < LEAST_YARD:
            continue
        lane = np.zeros_like(is_shut)
        lane[row : row + 2, np.s_[columns[-1] :] if is_east else np.s_[: columns[0] + 1]] = True
        if not (lane & is_shut).any():
            is_yard = (is_trodden.sum(1) >= LEAST_YARD)[:, None]
            grounds = {
                "path": plan.grounds["path"] & is_yard | lane,
                "paving": plan.grounds["paving"] & is_yard,
            }
            things = tuple(
                (name, east, south)
                for name, east, south in plan.things
                if not (lane & ~is_trodden)[south - top, east - left]
            )
            gate = top + row, left + width if is_east else left - 2
            return plan._replace(grounds=plan.grounds | grounds, things=things, gate=gate)
    return None
