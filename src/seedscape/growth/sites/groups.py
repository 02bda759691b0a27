"""The places where each entry of a site's recipe would have its plants."""

from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np
from msgspec.structs import replace

from seedscape.basics.arrays import GOLDEN_ANGLE, Floats, even_steps, sine_cosine
from seedscape.basics.chance import Seed, Stream, derive
from seedscape.basics.errors import SeedscapeError
from seedscape.basics.notices import notify
from seedscape.growth.land.grids import far_corner
from seedscape.growth.plants.beds import lay_out_bed
from seedscape.growth.sites.scattering import HECTARE, in_patches, luck_at, scatter
from seedscape.growth.sites.terrain import Terrain
from seedscape.recipes.bed import Bed, Design
from seedscape.recipes.site import MOST_PLANTS, Site, Stand
from seedscape.recipes.tree import Tree

# Candidates may be many times the plants that find room.
MOST_CANDIDATES = MOST_PLANTS * 10
DEEPEST_WADE = 0.5  # of a water plant's height
GARDEN = 10.0  # metres round a bed or a building
CALM = 0.45  # metres a second


class Group(NamedTuple):
    """Plants of one design."""

    name: str
    places: Floats
    seeds: list[Seed] | None = None  # None picks each one's sibling by its place
    scale: float = 1.0
    spacing: float = 1.0


def is_afloat(design: Design) -> bool:
    return not isinstance(design, Tree) and design.leaves.shape == "pad"


def size_of(design: Design) -> tuple[float, float, float]:
    """The radius of its foot and of the part of its crown that is all its own, and its height."""
    if isinstance(design, Tree):
        foot = design.trunk.girth + (
            design.trunk.footprint / 2 if design.form not in ("forked", "whorled", "fronds") else 0
        )
        return (
            foot * design.height,
            max(design.crown.width * 0.3, foot) * design.height,
            design.height,
        )
    foot = (design.stems.footprint / 2 + 0.1) * design.height
    return foot, foot, design.height


def sibling_seeds(site: Site, group: Group, design: Design) -> list[Seed]:
    count = 3 if isinstance(design, Tree) and design.height > 15 else 2
    seeds = np.array([derive(site.seed, group.name, sibling) for sibling in range(count)])
    return seeds[
        (luck_at(group.places, derive(site.seed, "sibling")) * count).astype(np.intp)
    ].tolist()


def placed_groups(site: Site, designs: dict[str, Design], terrain: Terrain) -> Iterator[Group]:
    places = terrain.on_land("plants.{}.at", [plant.at for plant in site.plants])
    is_dry = terrain.at(terrain.shore, places) >= terrain.cell * 0.6
    by_design = dict[str, list[int]]()
    drowned: list[int] = []
    for index, plant in enumerate(site.plants):
        can_stay = is_dry[index] or is_afloat(designs[plant.design])
        (by_design.setdefault(plant.design, []) if can_stay else drowned).append(index)
    if drowned:
        named = ", ".join(f"plants.{index}" for index in drowned[:8])
        message = f"{len(drowned):,} plant(s) stand in water and are left out: {named}."
        notify(message)
    for name, indices in by_design.items():
        group = Group(name, places[indices])
        picked = zip(indices, sibling_seeds(site, group, designs[name]), strict=True)
        yield group._replace(
            seeds=[site.plants[index].seed or sibling for index, sibling in picked]
        )


def bedded_groups(site: Site, designs: dict[str, Design], terrain: Terrain) -> Iterator[Group]:
    """Each plant is set down by itself, to follow the ground. Adds to `designs`."""
    terrain.on_land("beds.{}.at", [bed.at for bed in site.beds])
    plots: list[tuple[str, dict[str, Any], tuple[float, float], float]]
    plots = [(bed.design, {}, bed.at, bed.turn) for bed in site.beds]
    for index, hedge in enumerate(site.hedges):
        terrain.on_land(f"hedges.{index}.points", hedge.points)
        plots.append((hedge.design, {"shape": "line", "points": hedge.points}, (0.0, 0.0), 0.0))
    for name, changes, origin, turn in plots:
        bed = site.designs[name]
        assert isinstance(bed, Bed)
        seed = derive(site.seed, f"bed at {changes.get('points', origin)}")
        places, members = lay_out_bed(replace(bed, seed=seed, **changes))
        sine, cosine = sine_cosine(turn)
        places = places[:, :1] * (cosine, sine) + origin + places[:, 1:] * (-sine, cosine)
        for index, member in enumerate(bed.mix):
            designs[f"{name}.{member.design}"] = bed.designs[member.design]
            yield Group(
                f"{name}.{member.design}", places[(members == index) & terrain.is_dry(places)]
            )


def grove_groups(site: Site, designs: dict[str, Design], terrain: Terrain) -> Iterator[Group]:
    terrain.on_land("groves.{}.at", [grove.at for grove in site.groves])
    if sum(grove.count for grove in site.groves) + len(site.plants) > MOST_PLANTS:
        raise SeedscapeError(f"A site may hold at most {MOST_PLANTS:,} plants.")
    for grove in site.groves:
        chance = Stream(site.seed, f"grove at {grove.at}")
        around = sine_cosine(np.arange(grove.count) * GOLDEN_ANGLE + chance.state % 360).T
        places = around * np.sqrt(even_steps(grove.count))[:, None] * grove.radius + grove.at
        places += chance.swings(grove.count, 2) * (grove.radius * 0.3 / np.sqrt(grove.count))
        yield Group(grove.design, places[terrain.is_dry(places, size_of(designs[grove.design])[0])])


def stand_groups(
    site: Site, stands: tuple[Stand, ...], designs: dict[str, Design], terrain: Terrain
) -> Iterator[Group]:
    candidates = 0.0
    gardens = [(*grove.at, grove.radius) for grove in site.groves] + [
        (*bed.at, GARDEN) for bed in site.beds
    ]
    gardens += [(*building.at, GARDEN) for building in site.buildings]
    rise, has_water = terrain.height - terrain.level, terrain.wet.any()
    for stand in stands:
        zone = (terrain.slope < stand.steepest) & (rise >= stand.lowest) & (rise <= stand.highest)
        if has_water or stand.farthest < 1000:
            zone &= (terrain.shore >= stand.nearest) & (terrain.shore <= stand.farthest)
        candidates += zone.sum() * terrain.cell * terrain.cell / HECTARE * stand.density
        if candidates > MOST_CANDIDATES:
            raise SeedscapeError(crowding(terrain))
        design = designs[stand.design]
        state = derive(site.seed, f"stand of {stand.design} {stand.nearest}")
        places = scatter(terrain, state, stand.density, zone)
        places = places[in_patches(places, state, stand.patch, stand.cover)]
        if isinstance(design, Tree):  # Wild trees keep out of what was planted.
            for x, y, radius in gardens:
                east, south = (places - (x, y)).T
                places = places[np.sqrt(east * east + south * south) > radius + size_of(design)[1]]
        depth = terrain.at(terrain.level, places) - terrain.at(terrain.height, places)
        if is_afloat(design):
            speed = np.abs(terrain.at(terrain.waters.flow[..., 0], places)) + np.abs(
                terrain.at(terrain.waters.flow[..., 1], places)
            )
            fits = (
                (terrain.at(terrain.shore, places) < -size_of(design)[0] * stand.scale)
                & (depth > 0.2)
                & (speed < CALM)
            )
        elif stand.nearest < 0 and not isinstance(design, Tree):
            fits = depth < design.height * DEEPEST_WADE
        else:
            fits = terrain.is_dry(places, size_of(design)[0] * stand.scale)
        yield Group(stand.design, places[fits], scale=stand.scale, spacing=stand.spacing)


def crowding(terrain: Terrain) -> str:
    east, south = far_corner(terrain.height, terrain.cell)
    return (
        f"stands: on {east:,.0f} by {south:,.0f} m, this site would pass the limit of"
        f" {MOST_PLANTS:,} plants. Lower their density or cover, or land.size."
    )
