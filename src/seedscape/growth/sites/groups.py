"""The places where a site's plants, beds, hedges and groves would have their plants."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from msgspec.structs import replace

from seedscape.basics.arrays import GOLDEN_ANGLE, Flags, Floats, Integers, midpoints, sine_cosine
from seedscape.basics.chance import Stream, derive
from seedscape.basics.errors import SeedscapeError
from seedscape.growth.assets.instances import Origin
from seedscape.growth.plants.beds import lay_out_bed
from seedscape.growth.plants.habits import Habit, habit_of
from seedscape.growth.sites.habitats import fates_at
from seedscape.growth.sites.omissions import Fate
from seedscape.growth.sites.terrain import Terrain
from seedscape.recipes.bed import Bed, Design
from seedscape.recipes.fields import Place
from seedscape.recipes.site import MOST_PLANTS, Site

ORIGINS = {
    "plants": Origin.SINGLE,
    "beds": Origin.GROUP,
    "hedges": Origin.GROUP,
    "fields": Origin.GROUP,
    "groves": Origin.GROUP,
    "stands": Origin.SCATTERED,
    "life.growth": Origin.BANK,
}
LEAST_SCALE = 0.1  # that a single plant may ask for
GROVE_JITTER = 0.3  # each way, as a fraction of the grove's radius over the root of its count
# The other places that a short grove tries: so many for each plant that it lacks, within bounds.
TRIES_EACH, FEWEST_TRIES, MOST_TRIES_EACH = 20, 600, 3
# The room that those plants' crowns take: a grove that is pressed for room grows closer.
RETRY_SPACING = 0.7


class Group(NamedTuple):
    """Places for plants of one design."""

    field: str  # the recipe's list that asks for them: a key of ORIGINS
    entry: Integers | int  # the index in that list: for each place, or for all
    name: str
    design: Design
    places: Floats
    fates: Integers  # as far as land and water decide
    # Whether each is in the first round of spacing, where it holds its place even if left out.
    in_first_round: Flags
    scale: float = 1.0
    spacing: float = 1.0  # multiplies the radius of each crown
    young: float = 0.0  # as in a stand
    dead: float = 0.0
    stunting: float = 0.0

    @property
    def habit(self) -> Habit:
        return habit_of(self.design)

    @property
    def is_fixed(self) -> bool:
        """Its plants stay where they are put, and do not give way to other crowns."""
        return self.field in ("plants", "beds", "hedges", "fields")

    @property
    def is_wild(self) -> bool:
        return self.field in ("stands", "life.growth")

    def moved_to(self, places: Floats) -> "Group":
        """The same entry at other places, all of which suit it."""
        fates, everywhere = np.full(len(places), Fate.MADE), np.ones(len(places), bool)
        return self._replace(places=places, fates=fates, in_first_round=everywhere)


def plant_design(site: Site, name: str) -> Design:
    design = site.designs[name]
    assert isinstance(design, Design)
    return design


def single_plant_groups(site: Site, terrain: Terrain) -> Iterator[Group]:
    all_places = terrain.on_land("plants.{}.at", [plant.at for plant in site.plants])
    by_design = dict[str, list[int]]()
    for index, plant in enumerate(site.plants):
        if 0 < plant.scale < LEAST_SCALE:
            raise SeedscapeError(
                f"plants.{index}.scale is {plant.scale:g}, but must be 0 or from {LEAST_SCALE}."
            )
        by_design.setdefault(plant.design, []).append(index)
    for name, entries in by_design.items():
        places, design = all_places[entries], plant_design(site, name)
        habit = habit_of(design)
        in_first_round = terrain.is_inland(places) | (habit.stands_on == "water")
        fates = fates_at(habit, terrain, places)
        yield Group("plants", np.array(entries), name, design, places, fates, in_first_round)


def bed_groups(site: Site, terrain: Terrain) -> Iterator[Group]:
    """Of beds and hedges. Each plant is set down by itself, to follow the ground."""

    def seeded(name: str, where: object) -> Bed:
        bed = site.designs[name]
        assert isinstance(bed, Bed)
        return replace(bed, seed=derive(site.seed, f"bed at {where}"))

    terrain.on_land("beds.{}.at", [bed.at for bed in site.beds])
    for entry, placed in enumerate(site.beds):
        bed = seeded(placed.design, placed.at)
        yield from _mix_groups("beds", entry, placed.design, bed, terrain, placed.at, placed.turn)
    for entry, hedge in enumerate(site.hedges):
        terrain.on_land(f"hedges.{entry}.points", hedge.points)
        line = replace(seeded(hedge.design, hedge.points), shape="line", points=hedge.points)
        yield from _mix_groups("hedges", entry, hedge.design, line, terrain, (0.0, 0.0), 0.0)


def _mix_groups(
    field: str, entry: int, bed_name: str, bed: Bed, terrain: Terrain, origin: Place, turn: float
) -> Iterator[Group]:
    """One for each member of a bed's mix."""
    places, members = lay_out_bed(bed, f"{field}.{entry}: ")
    sine, cosine = sine_cosine(turn)
    places = places[:, :1] * (cosine, sine) + origin + places[:, 1:] * (-sine, cosine)
    for index, member in enumerate(bed.mix):
        name, design = f"{bed_name}.{member.design}", bed.designs[member.design]
        own = places[members == index]
        fates = fates_at(habit_of(design), terrain, own)
        yield Group(field, entry, name, design, own, fates, terrain.is_dry(own))


def grove_groups(site: Site, terrain: Terrain) -> Iterator[Group]:
    """On a jittered Vogel spiral, which fills a circle evenly."""
    terrain.on_land("groves.{}.at", [grove.at for grove in site.groves])
    if sum(grove.count for grove in site.groves) + len(site.plants) > MOST_PLANTS:
        raise SeedscapeError(f"A site may hold at most {MOST_PLANTS:,} plants.")
    for entry, grove in enumerate(site.groves):
        chance = Stream(site.seed, f"grove at {grove.at}")
        around = sine_cosine(np.arange(grove.count) * GOLDEN_ANGLE + chance.state % 360).T
        places = around * np.sqrt(midpoints(grove.count))[:, None] * grove.radius + grove.at
        jitter = grove.radius * GROVE_JITTER / np.sqrt(grove.count)
        places += chance.signed(grove.count, 2) * jitter
        design = plant_design(site, grove.design)
        habit = habit_of(design)
        fates, is_dry = (
            fates_at(habit, terrain, places, habit.foot),
            terrain.is_dry(places, habit.foot),
        )
        yield Group("groves", entry, grove.design, design, places, fates, is_dry)


def grove_retries(site: Site, group: Group, terrain: Terrain, lacking: int) -> Group:
    """More places for a short grove: those of its spiral that lie in water, then random ones."""
    grove, habit = site.groves[int(group.entry)], group.habit
    tries = FEWEST_TRIES + min(lacking * TRIES_EACH, grove.count * MOST_TRIES_EACH)
    chance = Stream(site.seed, f"more {grove.design} at {grove.at}")
    angle, area = chance.uniform(tries, 2).T
    spare = (sine_cosine(angle * 360) * np.sqrt(area)).T * grove.radius + grove.at
    places = np.vstack([group.places[~group.in_first_round], spare])
    places = places[fates_at(habit, terrain, places, habit.foot) == Fate.MADE]
    return group.moved_to(places)._replace(spacing=RETRY_SPACING)
