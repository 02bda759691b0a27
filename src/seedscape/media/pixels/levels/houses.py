"""A site's houses: each is moved to where it shows, and a town's are made to differ."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from seedscape.basics.arrays import Flags
from seedscape.growth.assets.asset import Asset
from seedscape.growth.assets.instances import InstanceTable, Origin
from seedscape.growth.props.buildings import grow_building
from seedscape.growth.props.grown import GrownBuilding
from seedscape.media.pixels.fragments import Rect
from seedscape.media.pixels.levels.placed import cells_of, is_house, report
from seedscape.media.pixels.levels.router import Cell
from seedscape.media.pixels.levels.standing import Floor, window_of
from seedscape.media.pixels.levels.survey import Survey
from seedscape.media.pixels.levels.variants import limewashed, variant_of

HOUSE_REACH = 24  # cells that one may be moved
STREET_REACH, GARDEN = 5, 2  # A house moves this far to keep off a market, and for a garden.
FORECOURT = 2  # cells before a house that no roof may hide
LANE = 3  # cells across a street, which houses keep off if they can
VARIANTS, TALLEST_HOME = 6, 14  # of one design; metres


class House(NamedTuple):
    door: Cell  # in front of it
    base: Rect  # from that cell


def place_houses(floor: Floor, survey: Survey, unfit: Flags, streets: Flags) -> list[House]:
    """A walker can pass all round every house."""
    table = survey.site.instances
    table = table.rows(table.per_instance(is_house))
    kinds, cells = _kinds(floor, table), cells_of(survey, table)
    unfit = np.pad(unfit[1:-1, 1:-1], 1, constant_values=True)
    forecourts, lanes = np.zeros_like(unfit), streets.copy()
    for town in survey.site.towns:
        for line, _ in town.streets:
            lanes |= survey.line(line, LANE)
    houses, left_out = {}, []
    areas = [floor.stance(kind).base.area for kind in kinds]
    for index in sorted(range(len(kinds)), key=lambda each: (table.origin[each], -areas[each])):
        kind, (_, base, picture, _) = kinds[index], floor.stance(kinds[index])
        yard = base._replace(height=base.height + 1)
        forecourt = base._replace(top=base.top + base.height, height=FORECOURT)
        roof = picture._replace(top=picture.top + 1, height=base.top - picture.top - 1)
        body = floor.stance(kind).body
        choices = (
            at
            for reach, shunned, gap in (
                (STREET_REACH, lanes, GARDEN),
                (STREET_REACH * 2, lanes, GARDEN),
                (STREET_REACH * 3, streets, 1),
                (HOUSE_REACH, unfit, 1),
            )
            for at in floor.cells_near(*cells[index], reach)
            if floor.fits(kind, *at, shunned)
            and not unfit[window_of(yard, *at)].any()
            and not floor.taken[window_of(yard, *at, gap)].any()
            and not floor.taken[window_of(roof, *at)].any()
            and not forecourts[window_of(body, *at)].any()
            and not floor.covered[window_of(forecourt, *at)].any()
        )
        if at := next(choices, None):
            houses[index] = House(floor.set_down_house(kind, *at), base._replace(top=-base.height))
            unfit[window_of(roof, *at)] = forecourts[window_of(forecourt, *at)] = True
        else:
            left_out.append(floor.kinds.painted[kind].name)
    report(left_out)
    return [houses[index] for index in sorted(houses)]


def _kinds(floor: Floor, table: InstanceTable) -> list[int]:
    kinds, painted = [], dict[tuple[str, int], int]()
    names = [table.assets[index].name for index in table.asset]
    for row, index in enumerate(table.asset.tolist()):
        asset, turn = table.assets[index], names[:row].count(names[row]) % VARIANTS
        if table.origin[row] == Origin.SINGLE:
            kinds.append(floor.kinds.number_of(index, asset))
            continue
        if (key := (asset.name, turn)) not in painted:
            painted[key] = floor.kinds.number_of(
                key, _variant(asset, turn + names.index(asset.name))
            )
        kinds.append(painted[key])
    return kinds


def _variant(asset: Asset, turn: int) -> Asset:
    if not isinstance(asset, GrownBuilding):
        return asset
    design = (
        limewashed(asset.recipe) if asset.height > TALLEST_HOME else variant_of(asset.recipe, turn)
    )
    return replace(grow_building(design), name=asset.name, snow=asset.snow)
