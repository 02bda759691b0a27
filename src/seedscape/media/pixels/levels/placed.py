"""What a recipe or its towns put in a given place. Each is moved to the nearest cells that will
take it, or reported."""

from collections import Counter

import numpy as np

from seedscape.basics.arrays import Flags
from seedscape.basics.notices import listed, notify
from seedscape.growth.assets.asset import Asset
from seedscape.growth.assets.instances import InstanceTable, Origin
from seedscape.media.pixels.levels.cells import cells_at, grown
from seedscape.media.pixels.levels.props import TUFTS
from seedscape.media.pixels.levels.router import Cell
from seedscape.media.pixels.levels.stamps import SIBLINGS
from seedscape.media.pixels.levels.standing import Floor, window_of
from seedscape.media.pixels.levels.structures import fields_of, is_tiled
from seedscape.media.pixels.levels.survey import Survey

# How many cells each may be moved.
SHIP_REACH, SINGLE_REACH, GROUP_REACH = 14, 6, 3
SPRAWL = 1.8  # a crop's width, in heights


def is_house(asset: Asset) -> bool:
    return asset.layer == "buildings" and asset.stands_on == "ground"


def is_ware(asset: Asset) -> bool:
    return "ware" in asset.record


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
        is_shown |= is_crop & (field not in survey.site.recipe.fields)
        if is_crop.any() and (own & fields).any():
            is_shown |= is_crop
            crop = table.assets[table.asset[is_crop][0]]
            sprawls = crop.width > crop.height * SPRAWL
            kinds = sorted(set(kinds_of(floor, table.rows(is_crop))))
            if field.design in TUFTS:
                kinds = [floor.kinds.prop(field.design, each) for each in range(SIBLINGS)]
            for row, column in np.argwhere(own & fields & ~floor.taken).tolist():
                if not floor.taken[row, column]:
                    kind = kinds[(row * 2 + column) % len(kinds)]
                    # A crop that sprawls takes every other cell.
                    if (row + column) % 2 == 0 or not sprawls:
                        floor.set_down(kind, row, column, (0, field.design in TUFTS))
    return is_shown


def place_asked_for(floor: Floor, survey: Survey, rows: Flags, unfit: dict[str, Flags]) -> None:
    """All but houses and wares. Small plants of a group share cells."""
    table = survey.site.instances
    rows = rows & (table.origin <= Origin.GROUP)
    rows &= ~table.per_instance(lambda asset: is_house(asset) or is_ware(asset) or is_tiled(asset))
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
        if asset.floats and asset.has_panels:
            left_out += [] if _moor(floor, table, index, cell, berths) else [asset.name]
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
    _, hull, picture, _ = floor.stance(kind)
    # On narrow water, a sail may hide the bank, but the hull must lie well clear of it.
    for box, margin in ((picture, 0), (hull, 1)):
        for at in floor.cells_near(*cell, SHIP_REACH * 2):
            covered = unfit[window_of(box, *at, margin)]
            is_whole = covered.shape == (box.height + margin * 2, box.width + margin * 2)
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
