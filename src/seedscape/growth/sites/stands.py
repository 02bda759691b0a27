"""The places where a site's stands would have their plants: in patches, on land that suits.

A stand's limits make a mask of cells, its zone. Places are scattered over that at its density, and
kept where they lie in a patch of noise. planting.py then thins those that crowd one another.
"""

from collections.abc import Iterator
from functools import cache

import numpy as np

from seedscape.basics.arrays import Amount, Flags, Floats, smoothstep
from seedscape.basics.chance import derive
from seedscape.basics.errors import SeedscapeError
from seedscape.basics.notices import notify
from seedscape.growth.land.compass import span
from seedscape.growth.land.grids import far_corner
from seedscape.growth.plants.habits import Habit, habit_of
from seedscape.growth.sites.climate import has_open_sea
from seedscape.growth.sites.groups import Group, plant_design
from seedscape.growth.sites.habitats import can_wade
from seedscape.growth.sites.omissions import Fate
from seedscape.growth.sites.scattering import HECTARE, clumped, in_patches, random_at, scatter
from seedscape.growth.sites.terrain import Terrain
from seedscape.recipes.catalogue import biome_names, biome_table
from seedscape.recipes.rock import Rock
from seedscape.recipes.site import MOST_PLANTS, Site, Stand
from seedscape.recipes.tree import Tree

# Candidates may be many times the plants that find room.
MOST_CANDIDATES = MOST_PLANTS * 10
LEAST_COVER = 0.05  # in working out the density that gives a stand its `most`
BEACH_TOP = 1.5  # metres above the sea
GARDEN = 10.0  # metres round a bed or a building that wild trees keep out of
# Wild pads need this much water, in metres, and no faster a current, in metres a second.
SHALLOWEST, CALM = 0.2, 0.45
# On a site with no water, a stand ignores its distances from water if it may be this far from it.
ANYWHERE = 1000.0
SIDESTEPS = 8  # how often a place that another stand took looks for suitable land nearby
GLADE_WIDTH = 75.0  # metres
CLUMP_ROOM = 1.25  # A clump's radius is this many crowns' radii, times the root of its count.
STUNTED_HEIGHTS = (6.0, 55.0)  # metres above the nearest water, over which plants dwindle


def stand_groups(site: Site, terrain: Terrain) -> Iterator[Group]:
    candidates = 0.0
    lists = {"stands": site.stands, "life.growth": site.life.growth if site.life.on else ()}
    for field, stands in lists.items():
        for entry, stand in enumerate(stands):
            zone = _zone(stand, terrain)
            hectares, density = zone.sum() * terrain.cell * terrain.cell / HECTARE, stand.density
            if stand.most:
                density = min(
                    density, stand.most / max(hectares * max(stand.cover, LEAST_COVER), 1e-9)
                )
            candidates += hectares * density
            if candidates > MOST_CANDIDATES:
                raise too_many_plants(terrain)
            design = plant_design(site, stand.design)
            places = _places(site, stand, habit_of(design), terrain, density, zone)
            if stand.dead and not isinstance(design, Tree):
                notify(f"{field}.{entry}.dead does nothing here: it needs a tree.")
            if stand.young and isinstance(design, Rock):
                notify(f"{field}.{entry}.young does nothing here: it needs a plant.")
            yield Group(
                field,
                entry,
                stand.design,
                design,
                places,
                fates=np.full(len(places), Fate.MADE),
                in_first_round=np.ones(len(places), bool),
                scale=stand.scale,
                spacing=stand.spacing,
                young=stand.young,
                dead=stand.dead,
                stunting=stand.stunting,
            )


def _places(
    site: Site, stand: Stand, habit: Habit, terrain: Terrain, density: float, zone: Flags
) -> Floats:
    state = _state(site, stand)
    places = scatter(terrain, state, density / stand.clump, zone)
    if stand.clump > 1:
        radius = habit.crown * stand.scale * stand.spacing * CLUMP_ROOM
        places = clumped(places, state, stand.clump, radius)
        places = places[terrain.holds(places) & zone[terrain.cells_of(places)]]
    return places[_suitable(site, stand, habit, terrain, places)]


def vigour(group: Group, terrain: Terrain) -> Amount:
    """What multiplies the size of each plant."""
    if not group.stunting:
        return 1.0
    return 1 - group.stunting * smoothstep(*STUNTED_HEIGHTS, terrain.at(terrain.rise, group.places))


def stand_retries(
    site: Site, group: Group, earlier: list[Group], lost: Flags, terrain: Terrain
) -> Group:
    """Stands of one design draw the same places. A plant that `lost` one tries once more nearby."""
    stand = _stand_of(site, group)
    twins = [each.places for each in earlier if each.name == group.name]
    if not twins:
        return group.moved_to(group.places[:0])
    is_shared = np.isin(_as_complex(group.places), _as_complex(np.vstack(twins)))
    waiting, found = group.places[is_shared & lost], [group.places[:0]]
    zone, corner = _zone(stand, terrain), far_corner(terrain.height, terrain.cell)
    # About the way to the next plant at first, then less, so as to stay in a narrow zone.
    reach = min(np.sqrt(HECTARE / max(stand.density, 1e-9)), stand.patch, corner.max())
    for step in range(SIDESTEPS):
        state = derive(site.seed, f"sidestep {step}", len(twins))
        offsets = np.stack([random_at(waiting, state), random_at(waiting, state + 1)], 1) * 2 - 1
        moved = waiting + offsets * reach * (1 - step / SIDESTEPS)
        suits = terrain.holds(moved) & zone[terrain.cells_of(moved)]
        suits[suits] = _suitable(site, stand, group.habit, terrain, moved[suits])
        found.append(moved[suits])
        waiting = waiting[~suits]
    return group.moved_to(np.vstack(found))


def report_empty_stand(site: Site, group: Group, terrain: Terrain) -> None:
    """A biome offers stands for any land, so only the user's own are missed."""
    stand = _stand_of(site, group)
    if stand.density and stand.cover and _habitat(stand) not in _biome_stands():
        why = _why_empty(stand, group, terrain)
        notify(f"{group.field}.{group.entry}: no {stand.design} grows, because {why}.")


def too_many_plants(terrain: Terrain) -> SeedscapeError:
    east, south = far_corner(terrain.height, terrain.cell)
    return SeedscapeError(
        f"stands: on {east:,.0f} by {south:,.0f} m, this site would pass the limit of"
        f" {MOST_PLANTS:,} plants. Lower their density or cover, or land.size."
    )


def _stand_of(site: Site, group: Group) -> Stand:
    return (site.stands if group.field == "stands" else site.life.growth)[int(group.entry)]


def _state(site: Site, stand: Stand) -> int:
    return derive(site.seed, f"stand of {stand.design} {stand.nearest}")


def _as_complex(places: Floats) -> np.ndarray:
    """One number for each place, which `np.isin` can match."""
    return places[:, 0] + 1j * places[:, 1]


def _limits(stand: Stand, terrain: Terrain) -> dict[str, Flags]:
    """The cells that each of a stand's limits allows, by the fields that set it."""
    limits = {
        "steepest": terrain.slope < stand.steepest,
        "lowest and highest": (terrain.rise >= stand.lowest) & (terrain.rise <= stand.highest),
    }
    if terrain.wet.any() or stand.farthest < ANYWHERE:
        shore = terrain.shore
        limits["nearest and farthest"] = (shore >= stand.nearest) & (shore <= stand.farthest)
    return limits


def _zone(stand: Stand, terrain: Terrain) -> Flags:
    zone, *others = _limits(stand, terrain).values()
    for allowed in others:
        zone &= allowed
    return zone


def _suitable(site: Site, stand: Stand, habit: Habit, terrain: Terrain, places: Floats) -> Flags:
    """Which places of its zone lie in a patch, out of gardens, and wet or dry as it needs."""
    suitable = in_patches(places, _state(site, stand), stand.patch, stand.cover)
    glades = derive(site.seed, "glades")
    suitable[suitable] = in_patches(places[suitable], glades, GLADE_WIDTH, 1 - stand.glades)
    places = places[suitable]
    if habit.stands_on == "water":
        east, south = (terrain.at(terrain.waters.flow[..., axis], places) for axis in (0, 1))
        fits = terrain.at(terrain.shore, places) < -habit.foot * stand.scale
        fits &= (terrain.depth_at(places) > SHALLOWEST) & (np.abs(east) + np.abs(south) < CALM)
    elif stand.nearest < 0 and not habit.is_woody:
        fits = can_wade(habit, terrain, places)
    else:
        fits = terrain.is_dry(places, habit.foot * stand.scale)
    if stand.fresh and has_open_sea(site):
        is_by_sea = terrain.level[terrain.cells_of(places)] == np.float32(terrain.sea_level)
        fits &= ~is_by_sea | (terrain.at(terrain.rise, places) > BEACH_TOP)
    if habit.is_woody:  # Wild trees keep out of what was planted.
        gardens = [(*grove.at, grove.radius) for grove in site.groves]
        gardens += [(*each.at, GARDEN) for each in site.beds]
        gardens += [(*each.at, GARDEN) for each in site.buildings]
        for x, y, radius in gardens:
            fits &= span(places - (x, y)) > radius + habit.crown
    suitable[suitable] = fits
    return suitable


def _why_empty(stand: Stand, group: Group, terrain: Terrain) -> str:
    floats = group.habit.stands_on == "water"
    if len(group.places):
        return f"none of its {len(group.places):,} places has room among what came before it"
    if not terrain.wet.any() and (floats or stand.farthest < ANYWHERE):
        return "it keeps to water or its banks, and the site has none"
    if floats and stand.nearest >= 0:
        return "it floats, and its nearest keeps it ashore: set that below 0"
    limits, zone = _limits(stand, terrain), _zone(stand, terrain)
    if not zone.any():
        unmet = [name for name, allowed in limits.items() if not allowed.any()] or list(limits)
        return f"no land is within its {', '.join(unmet)}"
    needs = "on calm, deep water" if floats else "clear of water, groves, beds and buildings"
    return (
        f"no place that it tried on the {zone.sum() * terrain.cell * terrain.cell:,.0f} m² within"
        f" its limits lies in a patch and {needs}: raise its density or cover"
    )


def _habitat(stand: Stand) -> Stand:
    """What a biome's stand is known by, once a recipe has it written out or thinned."""
    return Stand(stand.design, nearest=stand.nearest, farthest=stand.farthest, patch=stand.patch)


@cache
def _biome_stands() -> frozenset[Stand]:
    tables = [biome_table(name) for name in biome_names()]
    rows = [row for table in tables for row in (*table["stands"], *table["life"]["growth"])]
    return frozenset(_habitat(Stand(**row)) for row in rows)
