"""What a recipe or its towns put in a given place. Each is moved to the nearest cells that will
take it, or reported."""

from collections import Counter

import numpy as np

from seedscape.basics.arrays import Flags
from seedscape.basics.notices import listed, notify
from seedscape.growth.assets.asset import Asset
from seedscape.growth.assets.instances import InstanceTable, Origin
from seedscape.media.pixels.levels.cells import cells_at, grown
from seedscape.media.pixels.levels.router import Cell
from seedscape.media.pixels.levels.stamps import SIBLINGS
from seedscape.media.pixels.levels.standing import Floor, window_of
from seedscape.media.pixels.levels.structures import fields_of, is_tiled
from seedscape.media.pixels.levels.survey import Survey

# How many cells each may be moved.
HOUSE_REACH, SHIP_REACH, SINGLE_REACH, GROUP_REACH = 14, 14, 6, 3
STREET_REACH, GARDEN = 5, 2  # A house moves this far to keep off a market, and for a garden.
FORECOURT = 2  # cells before a house that no roof may hide
LANE = 3  # cells across a street, which houses keep off if they can
SPRAWL = 1.8  # a crop's width, in heights


def is_house(asset: Asset) -> bool:
    return asset.layer == "buildings" and asset.stands_on == "ground"


def kinds_of(floor: Floor, table: InstanceTable) -> list[int]:
    """For each row. A plant has only a few siblings, and they stand in for the rest."""
    siblings: dict[tuple[str, bool], list[int]] = {}
    stand_ins = {}
    for index in np.unique(table.asset).tolist():
        asset = table.assets[index]
        own = siblings.setdefault((asset.name, asset.snow > 0), [])
        own.append(index)
        stand_ins[index] = index if asset.has_built_parts else own[(len(own) - 1) % SIBLINGS]
    return [
        floor.kinds.number_of(stand_ins[index], table.assets[stand_ins[index]], turn)
        for index, turn in zip(table.asset.tolist(), table.turn.tolist(), strict=True)
    ]


def cells_of(survey: Survey, table: InstanceTable) -> list[Cell]:
    rows, columns = cells_at(table.at[:, ::2] / survey.metres, survey.shape)
    return list(zip(rows.tolist(), columns.tolist(), strict=True))


def place_houses(floor: Floor, survey: Survey, unfit: Flags, streets: Flags) -> list[Cell]:
    """It gives the cell in front of each door. A walker can pass all round every house."""
    table = survey.site.instances
    houses = table.rows(table.per_instance(is_house))
    kinds, doors, left_out = kinds_of(floor, houses), {}, []
    unfit, streets, cells = (
        np.pad(unfit[1:-1, 1:-1], 1, constant_values=True),
        streets.copy(),
        cells_of(survey, houses),
    )
    forecourts, lanes = np.zeros_like(unfit), streets.copy()
    for town in survey.site.towns:
        for line, _ in town.streets:
            lanes |= survey.line(line, LANE)
    areas = [floor.stance(kind).base.width * floor.stance(kind).base.height for kind in kinds]
    for index in sorted(range(len(kinds)), key=lambda each: (houses.origin[each], -areas[each])):
        kind, (row, column) = kinds[index], cells[index]
        _, base, picture, _ = floor.stance(kind)
        yard = base._replace(height=base.height + 1)
        forecourt = base._replace(top=base.top + base.height, height=FORECOURT)
        roof = picture._replace(top=picture.top + 1, height=base.top - picture.top - 1)
        body = floor.stance(kind).body
        choices = (
            at
            for reach, shunned, gap in (
                (STREET_REACH, lanes, GARDEN),
                (STREET_REACH * 2, lanes, GARDEN),
                (STREET_REACH * 2, streets, 1),
                (HOUSE_REACH, unfit, 1),
            )
            for at in floor.cells_near(row, column, reach)
            if floor.fits(kind, *at, shunned)
            and not unfit[window_of(yard, *at)].any()
            and not floor.taken[window_of(yard, *at, gap)].any()
            and not floor.taken[window_of(roof, *at)].any()
            and not forecourts[window_of(body, *at)].any()
            and not floor.covered[window_of(forecourt, *at)].any()
        )
        if at := next(choices, None):
            floor.set_down(kind, *at)
            unfit[window_of(roof, *at)] = True
            forecourts[window_of(forecourt, *at)] = True
            thing, (_, x, _) = floor.kinds.painted[kind].thing, floor.standing[-1]
            if thing.door:
                east = thing.door[0] - thing.foot[0]
                doors[index] = at[0] + base.top + base.height, (x + east) // floor.tile
        else:
            left_out.append(floor.kinds.painted[kind].name)
    report(left_out)
    return [doors[index] for index in sorted(doors)]


def place_crops(floor: Floor, survey: Survey, fields: Flags) -> Flags:
    """One in each cell of `fields`. It gives the site's instances that they stand for."""
    table = survey.site.instances
    is_soft = table.per_instance(lambda asset: not asset.blocks) & (table.origin == Origin.GROUP)
    cells, is_shown = (
        cells_at(table.at[:, ::2] / survey.metres, survey.shape),
        np.zeros(len(table), bool),
    )
    designs = table.per_instance(lambda asset: asset.record.get("design", "")).astype(str)
    for field in fields_of(survey):
        own = survey.polygon(np.array(field.points))
        is_crop = designs == field.design
        is_crop &= is_soft & grown(own)[cells]
        if is_crop.any() and (own & fields).any():
            is_shown |= is_crop
            crop = table.assets[table.asset[is_crop][0]]
            sprawls = crop.width > crop.height * SPRAWL
            kinds = sorted(set(kinds_of(floor, table.rows(is_crop))))
            for row, column in np.argwhere(own & fields & ~floor.taken).tolist():
                if not floor.taken[row, column]:
                    kind = kinds[(row * 2 + column) % len(kinds)]
                    # A crop that sprawls takes every other cell.
                    if (row + column) % 2 == 0 or not sprawls:
                        floor.set_down(kind, row, column)
    return is_shown


def place_asked_for(floor: Floor, survey: Survey, rows: Flags, unfit: dict[str, Flags]) -> None:
    """All but houses. `unfit` is by what a thing stands on. Small plants of a group share cells."""
    table = survey.site.instances
    rows = rows & (table.origin <= Origin.GROUP)
    rows &= ~table.per_instance(lambda asset: is_house(asset) or is_tiled(asset))
    table = table.rows(np.flatnonzero(rows)[np.argsort(table.origin[rows], kind="stable")])
    berths = unfit["water"].copy()
    left_out, shown = [], set[tuple[str, int, int]]()
    for index, (kind, cell) in enumerate(
        zip(kinds_of(floor, table), cells_of(survey, table), strict=True)
    ):
        asset, is_single = table.assets[table.asset[index]], table.origin[index] == Origin.SINGLE
        reach = SHIP_REACH if asset.has_built_parts else SINGLE_REACH if is_single else GROUP_REACH
        shunned = unfit[asset.stands_on]
        shares = (
            not is_single
            and not asset.has_built_parts
            and max(asset.height, asset.width) < survey.metres * 1.5
        )
        if shares and any(
            (asset.name, *at) in shown
            for at in floor.cells_near(*cell, 1 if floor.taken[cell] else 0)
        ):
            continue
        if asset.floats and asset.has_panels and _moor(floor, table, index, cell, berths):
            continue
        is_apart = not asset.floats and (asset.has_built_parts or survey.in_town[cell])
        if is_apart and not shares and floor.set_down_clear(kind, cell, reach, shunned):
            continue
        if at := next(
            (at for at in floor.cells_near(*cell, reach) if floor.fits(kind, *at, shunned)), None
        ):
            floor.set_down(kind, *at)
            shown |= {(asset.name, *at), (asset.name, *cell)}
        else:
            left_out.append(asset.name)
    report(left_out)


def _moor(floor: Floor, table: InstanceTable, index: int, cell: Cell, unfit: Flags) -> bool:
    """Broadside on, where its sails hide no shore or other ship, if there is such a place."""
    number, turn = int(table.asset[index]), round(table.turn[index] / 180) * 180
    kind = floor.kinds.number_of(number, table.assets[number], turn)
    picture = floor.stance(kind).picture
    for at in floor.cells_near(*cell, SHIP_REACH):
        covered = unfit[window_of(picture, *at)]
        is_whole = covered.shape == (picture.height, picture.width)
        if is_whole and not covered.any() and floor.fits(kind, *at, unfit):
            floor.set_down(kind, *at)
            covered[:] = True
            return True
    return False


def report(left_out: list[str]) -> None:
    if left_out:
        counts = [f"{count:,} {name}" for name, count in Counter(left_out).items()]
        notify(
            f"The level has no room for {listed(counts)}. Fewer metres to a tile make more room."
        )
