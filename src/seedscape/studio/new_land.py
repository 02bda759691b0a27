"""Putting a dropped heightmap under the open site or world."""

from pathlib import Path
from typing import Any

import numpy as np
from msgspec.structs import asdict, replace

from seedscape.basics.errors import SeedscapeError
from seedscape.basics.notices import listed, notices, notify
from seedscape.formats.rasters.records import Hints
from seedscape.growth.land.grids import far_corner
from seedscape.growth.land.importing import read_land
from seedscape.growth.sites.ground import base_land
from seedscape.growth.worlds.lands import world_heights
from seedscape.growth.worlds.seas import find_seas
from seedscape.recipes.site import Site, Viewpoint
from seedscape.recipes.world import World

UNDO_HINT = "Undo brings back the old land, with all that was on it."


def with_heightmap(recipe: Site | World, path: Path) -> Site | World:
    """A file that knows its own size or heights keeps them. What no longer fits is left out."""
    with notices():  # Discards the file's notices, which come again when the recipe is grown.
        recipe = replace(recipe, land=_land_for(recipe.land, path))
    if isinstance(recipe, World):
        return _without_stranded_pins(recipe)
    return _without_things_off_the_land(recipe)


def _land_for(land: Any, path: Path) -> Any:
    """The recipe's `land` on this file. Hints on how to read the last file stay only if needed."""
    with_old_hints = replace(land, heightmap=str(path))
    try:
        land = replace(with_old_hints, raw_columns=0, **Hints()._asdict())
        found = read_land(land)
    except SeedscapeError:
        land = with_old_hints
        found = read_land(land)
    # A size or relief of 0 means the file's own.
    if found.spacing or found.is_tile:
        land = replace(land, size=0.0)
    if found.in_metres:
        land = replace(land, relief=0.0)
    return land


def _without_stranded_pins(world: World) -> World:
    if not world.ports.pinned:
        return world
    with notices():
        coast = find_seas(world_heights(world), world.wrap).coast
    on_the_coast = {(int(column), int(row)) for row, column in np.argwhere(coast)}
    kept = tuple(pin for pin in world.ports.pinned if pin.cell in on_the_coast)
    if gone := [pin.name or str(list(pin.cell)) for pin in world.ports.pinned if pin not in kept]:
        notify(f"Pins that are not on the new coast were removed: {listed(gone)}. {UNDO_HINT}")
    return replace(world, ports=replace(world.ports, pinned=kept))


def _without_things_off_the_land(site: Site) -> Site:
    with notices():
        corner = far_corner(*base_land(site)[:2])

    def fits(entry: Any) -> bool:
        """An entry that has no place, such as a stand, fits any land."""
        places = getattr(entry, "points", None) or getattr(entry, "at", (0, 0))
        return bool((np.array(places) <= corner).all())

    left_out = []
    for name, entries in asdict(site).items():
        # A stroke may run off the land, and sculpts the part that is on it.
        if not isinstance(entries, tuple) or name == "strokes":
            continue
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
