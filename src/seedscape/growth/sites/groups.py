"""The places where a site's plants, beds, hedges and groves would have their plants."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from msgspec.structs import replace

from seedscape.basics.arrays import GOLDEN_ANGLE, Flags, Floats, Integers, even_steps, sine_cosine
from seedscape.basics.chance import Stream, derive
from seedscape.basics.errors import SeedscapeError
from seedscape.growth.plants.beds import lay_out_bed
from seedscape.growth.sites.habitats import fates_at, room_of, stands_on
from seedscape.growth.sites.omissions import Fate
from seedscape.growth.sites.terrain import Terrain
from seedscape.recipes.bed import Bed, Design
from seedscape.recipes.site import MOST_PLANTS, Site

Designs = dict[str, Design]

# The other places that a short grove tries: so many for each plant that it lacks, within bounds.
TRIES_EACH, FEWEST_TRIES, MOST_TRIES_EACH = 20, 600, 3
# The room that those plants' crowns take: a grove that is pressed for room grows closer.
RETRY_SPACING = 0.7


class Group(NamedTuple):
    """Places for plants of one design."""

    field: str  # the recipe's list that asks for them
    entry: Integers | int  # the index in that list: for each place, or for all
    name: str
    places: Floats
    fates: Integers  # as far as land and water decide
    # Whether each is in the first round of spacing, where it holds its place even if left out.
    is_first: Flags
    scale: float = 1.0
    spacing: float = 1.0


def placed_groups(site: Site, designs: Designs, terrain: Terrain) -> Iterator[Group]:
    all_places = terrain.on_land("plants.{}.at", [plant.at for plant in site.plants])
    by_design = dict[str, list[int]]()
    for index, plant in enumerate(site.plants):
        by_design.setdefault(plant.design, []).append(index)
    for name, entries in by_design.items():
        places, design = all_places[entries], designs[name]
        is_first = terrain.is_inland(places) | (stands_on(design) == "water")
        fates = fates_at(design, terrain, places)
        yield Group("plants", np.array(entries), name, places, fates, is_first)


def bedded_groups(site: Site, designs: Designs, terrain: Terrain) -> Iterator[Group]:
    """Each plant is set down by itself, to follow the ground. Adds to `designs`."""
    for field, entry, name, bed, origin, turn in _plots(site, terrain):
        places, members = lay_out_bed(bed, f"{field}.{entry}: ")
        sine, cosine = sine_cosine(turn)
        places = places[:, :1] * (cosine, sine) + origin + places[:, 1:] * (-sine, cosine)
        for index, member in enumerate(bed.mix):
            own_name, own = f"{name}.{member.design}", places[members == index]
            design = designs[own_name] = bed.designs[member.design]
            fates = fates_at(design, terrain, own)
            yield Group(field, entry, own_name, own, fates, terrain.is_dry(own))


def _plots(
    site: Site, terrain: Terrain
) -> Iterator[tuple[str, int, str, Bed, tuple[float, float], float]]:
    """Each bed and hedge: its list and index, its design's name and recipe, its origin and turn."""

    def seeded(name: str, where: object) -> Bed:
        bed = site.designs[name]
        assert isinstance(bed, Bed)
        return replace(bed, seed=derive(site.seed, f"bed at {where}"))

    terrain.on_land("beds.{}.at", [bed.at for bed in site.beds])
    for entry, bed in enumerate(site.beds):
        yield "beds", entry, bed.design, seeded(bed.design, bed.at), bed.at, bed.turn
    for entry, hedge in enumerate(site.hedges):
        terrain.on_land(f"hedges.{entry}.points", hedge.points)
        line = replace(seeded(hedge.design, hedge.points), shape="line", points=hedge.points)
        yield "hedges", entry, hedge.design, line, (0.0, 0.0), 0.0


def grove_groups(site: Site, designs: Designs, terrain: Terrain) -> Iterator[Group]:
    """On a jittered Vogel spiral, which fills a circle evenly."""
    terrain.on_land("groves.{}.at", [grove.at for grove in site.groves])
    if sum(grove.count for grove in site.groves) + len(site.plants) > MOST_PLANTS:
        raise SeedscapeError(f"A site may hold at most {MOST_PLANTS:,} plants.")
    for entry, grove in enumerate(site.groves):
        chance = Stream(site.seed, f"grove at {grove.at}")
        around = sine_cosine(np.arange(grove.count) * GOLDEN_ANGLE + chance.state % 360).T
        places = around * np.sqrt(even_steps(grove.count))[:, None] * grove.radius + grove.at
        places += chance.swings(grove.count, 2) * (grove.radius * 0.3 / np.sqrt(grove.count))
        design = designs[grove.design]
        foot = room_of(design).foot
        fates = fates_at(design, terrain, places, foot)
        yield Group("groves", entry, grove.design, places, fates, terrain.is_dry(places, foot))


def grove_retries(
    site: Site, group: Group, design: Design, terrain: Terrain, lacking: int
) -> Group:
    """More places for a short grove: those of its spiral that lie in water, then random ones."""
    grove = site.groves[int(group.entry)]
    tries = FEWEST_TRIES + min(lacking * TRIES_EACH, grove.count * MOST_TRIES_EACH)
    chance = Stream(site.seed, f"more {grove.design} at {grove.at}")
    angle, area = chance.shares(tries, 2).T
    spare = (sine_cosine(angle * 360) * np.sqrt(area)).T * grove.radius + grove.at
    places = np.vstack([group.places[~group.is_first], spare])
    places = places[fates_at(design, terrain, places, room_of(design).foot) == Fate.MADE]
    return with_places(group, places)._replace(spacing=RETRY_SPACING)


def with_places(group: Group, places: Floats) -> Group:
    """The same entry at other places, all of which suit it."""
    count = len(places)
    return group._replace(
        places=places, fates=np.full(count, Fate.MADE), is_first=np.ones(count, bool)
    )
