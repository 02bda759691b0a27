"""Putting a dropped heightmap under the open site or world."""

from pathlib import Path
from typing import Any

import numpy as np
from msgspec.structs import replace

from seedscape.basics.errors import SeedscapeError
from seedscape.basics.notices import listed, notices, notify
from seedscape.formats.heightmaps import read_heightmap
from seedscape.formats.rasters.records import MOST_SIDE, Heightmap, Hints
from seedscape.growth.land.grids import far_corner
from seedscape.growth.sites.ground import base_land
from seedscape.growth.worlds.lands import world_heights
from seedscape.growth.worlds.seas import find_seas
from seedscape.recipes.site import Site, Viewpoint
from seedscape.recipes.world import World

PLACED = ("rivers", "lakes", "bridges", "buildings", "plants", "groves", "beds", "hedges")
UNDO_HINT = "Undo brings back the old land, with all that was on it."


def with_heightmap(recipe: Site | World, path: Path) -> Site | World:
    """A file that knows its own size or heights keeps them. What no longer fits is left out."""
    with notices():  # The file's own come again whenever the recipe is grown.
        recipe = replace(recipe, land=_land_for(recipe.land, path))
    return _on_the_coast(recipe) if isinstance(recipe, World) else _on_the_land(recipe)


def _land_for(land: Any, path: Path) -> Any:
    """What was said of how to read the last file holds only if this one needs it."""
    said = replace(land, heightmap=str(path))
    try:
        land = replace(said, raw_columns=0, **Hints()._asdict())
        found = _read(land)
    except SeedscapeError:
        land = said
        found = _read(land)
    if found.spacing or found.is_tile:
        land = replace(land, size=0.0)
    if found.in_metres:
        land = replace(land, relief=0.0)
    return land


def _read(land: Any) -> Heightmap:
    hints = Hints(*(getattr(land, name) for name in Hints._fields))
    return read_heightmap(Path(land.heightmap), MOST_SIDE, land.raw_columns, hints)


def _on_the_coast(world: World) -> World:
    if not world.ports.pinned:
        return world
    with notices():
        coast = find_seas(world_heights(world), world.wrap).coast
    on_the_coast = {(int(column), int(row)) for row, column in np.argwhere(coast)}
    kept = tuple(pin for pin in world.ports.pinned if pin.cell in on_the_coast)
    if gone := [pin.name or str(list(pin.cell)) for pin in world.ports.pinned if pin not in kept]:
        notify(f"Pins that are not on the new coast were removed: {listed(gone)}. {UNDO_HINT}")
    return replace(world, ports=replace(world.ports, pinned=kept))


def _on_the_land(site: Site) -> Site:
    with notices():
        corner = far_corner(*base_land(site)[:2])

    def fits(entry: Any) -> bool:
        places = np.array(entry.points if hasattr(entry, "points") else entry.at)
        return bool((places <= corner).all())

    left_out = []
    for name in PLACED:
        entries = getattr(site, name)
        kept = tuple(filter(fits, entries))
        if len(kept) < len(entries):
            left_out.append(f"{name} ({len(entries) - len(kept):,})")
            site = replace(site, **{name: kept})
    if not fits(site.viewpoint):
        left_out.append("the viewpoint")
        site = replace(site, viewpoint=Viewpoint())
    if left_out:
        notify(
            f"The new land is {corner[0]:,.0f} by {corner[1]:,.0f} m, and what lay beyond it was"
            f" removed: {listed(left_out)}. {UNDO_HINT}"
        )
    return site
