"""Where a site's plants stand, by dart throwing: a place is kept if nothing earlier is too near.

Plants, beds and hedges stay where they are put. Groves and then stands take the room that is left.
A second round fills gaps, and so moves nothing: water plants of beds and groves, other places for
short groves, and for stands that drew the same places.
"""

from typing import NamedTuple

import numpy as np

from seedscape.basics.arrays import Flags, Floats, Integers, vectors
from seedscape.basics.chance import Seed, derive
from seedscape.basics.errors import SeedscapeError
from seedscape.basics.rows import joined, picked
from seedscape.growth.assets.instances import InstanceTable
from seedscape.growth.assets.seating import seated
from seedscape.growth.plants.planting import grow_siblings
from seedscape.growth.sites.fields import field_groups
from seedscape.growth.sites.footprints import built_over
from seedscape.growth.sites.groups import (
    ORIGINS,
    Group,
    bed_groups,
    grove_groups,
    grove_retries,
    single_plant_groups,
)
from seedscape.growth.sites.omissions import Fate, report_count, report_each
from seedscape.growth.sites.placed import Placed
from seedscape.growth.sites.scattering import random_at
from seedscape.growth.sites.spacing import uncrowded
from seedscape.growth.sites.stages_of_life import variants_of, with_logs_level
from seedscape.growth.sites.stands import (
    report_empty_stand,
    stand_groups,
    stand_retries,
    too_many_plants,
    vigour,
)
from seedscape.growth.sites.terrain import Terrain
from seedscape.recipes.rock import Rock
from seedscape.recipes.site import MOST_PLANTS, Site

# How many different assets a design grows, if a plant gives no seed of its own. Tall trees are seen
# side by side from afar, so they have more.
SIBLINGS, TALL_TREE_SIBLINGS, TALL_TREE = 2, 3, 15.0  # the last is metres
ROCK_SIBLINGS = 4  # A rock's outline is easily known again.
MOST_SIBLINGS = 256  # in a whole site
SMALLEST, SIZE_RANGE = 0.85, 0.3  # each plant's scale, which its place picks
CROP_TURN = 30  # degrees each way; a field of sunflowers faces south
SAME_PLACE = 0.001  # metres
HIDDEN_BY_A_DECK = 1.3  # metres; a wild plant lower than this may stay under a quay
BEDDING = 0.7  # of the ground's fall across its foot: how deep a plant is set into a slope
FREEBOARD = 0.01  # metres from the water to a floating plant


class Candidates(NamedTuple):
    """One row for each plant that may be made."""

    group: Integers
    entry: Integers
    places: Floats
    turn: Floats
    scale: Floats
    sizes: Floats  # (plants, 3): the radii of its foot and crown, and its height
    fates: Integers
    in_first_round: Flags


_INDICES, _NUMBERS, _FLAGS = np.zeros(0, np.intp), np.zeros(0), np.zeros(0, bool)
NO_CANDIDATES = Candidates(
    _INDICES, _INDICES, np.zeros((0, 2)), _NUMBERS, _NUMBERS, np.zeros((0, 3)), _INDICES, _FLAGS
)


def place_plants(site: Site, terrain: Terrain, earlier: Placed) -> Placed:
    return Placed(Planter(site, terrain, earlier).plant())


class Planter:
    def __init__(self, site: Site, terrain: Terrain, earlier: Placed) -> None:
        self.site, self.terrain = site, terrain
        self.clearings, self.footprints = earlier.clearings, earlier.footprints
        makers = single_plant_groups, bed_groups, field_groups, grove_groups, stand_groups
        self.groups = [group for make in makers for group in make(site, terrain)]
        # These have one value for each group.
        self.is_single = np.array([group.field == "plants" for group in self.groups], bool)
        self.is_fixed = np.array([group.is_fixed for group in self.groups], bool)
        self.is_wild = np.array([group.is_wild for group in self.groups], bool)
        self.floats = np.array([group.habit.stands_on == "water" for group in self.groups], bool)
        self.trunks = np.array([group.habit.trunk for group in self.groups])

    def plant(self) -> InstanceTable:
        asked = self._candidates(dict(enumerate(self.groups)))
        self._first_round(asked)
        is_made = asked.fates == Fate.MADE
        late = is_made & ~asked.in_first_round & self.is_fixed[asked.group]
        made = joined([picked(asked, is_made & asked.in_first_round), picked(asked, late)])
        made = joined([made, self._second_round(asked, made)])
        if len(made.places) > MOST_PLANTS:
            raise too_many_plants(self.terrain)
        instances = self._set_down(made)
        self._report(asked, made)
        return instances

    def _candidates(self, groups: dict[int, Group]) -> Candidates:
        parts = [NO_CANDIDATES]
        for index, group in groups.items():
            habit, count = group.habit, len(group.places)
            size = random_at(group.places, derive(self.site.seed, "scale"))
            scale = group.scale * (SMALLEST + SIZE_RANGE * size) * vigour(group, self.terrain)
            turn = random_at(group.places, derive(self.site.seed, "turn")) * 360
            if group.field == "fields":
                turn = (turn / 180 - 1) * CROP_TURN % 360
            if group.field == "plants":
                plants = [self.site.plants[entry] for entry in np.ravel(group.entry).tolist()]
                own_scale, own_turn = np.array([(each.scale, each.turn) for each in plants]).T
                scale = np.where(own_scale > 0, own_scale, scale)
                turn = np.where(own_turn > 0, own_turn % 360, turn)
            crown = max(habit.crown * group.spacing, habit.foot)
            candidates = Candidates(
                group=np.full(count, index),
                entry=np.full(count, group.entry),
                places=group.places,
                turn=turn,
                scale=scale,
                sizes=scale[:, None] * (habit.foot, crown, habit.height),
                fates=group.fates,
                in_first_round=group.in_first_round,
            )
            parts.append(candidates)
        return joined(parts)

    def _first_round(self, asked: Candidates) -> None:
        """Settles `asked.fates`."""
        fates, is_fixed = asked.fates, self.is_fixed[asked.group]
        first = np.flatnonzero(asked.in_first_round)
        has_room = is_fixed.copy()
        has_room[first] = uncrowded(
            asked.places[first], asked.sizes[first], self.clearings, int(is_fixed[first].sum())
        )
        fates[(fates == Fate.MADE) & ~has_room] = Fate.NO_ROOM

        made = np.flatnonzero(fates == Fate.MADE)
        fates[made[self._built_over(picked(asked, made))]] = Fate.BUILT_OVER

        # Plants that were put somewhere may mingle, but none stands in a stouter one's trunk.
        fixed = np.flatnonzero((fates == Fate.MADE) & is_fixed)
        radii = np.maximum(self.trunks[asked.group[fixed]] * asked.scale[fixed], SAME_PLACE)
        stoutest_first = np.argsort(-radii, kind="stable")
        fixed, trunks = fixed[stoutest_first], radii[stoutest_first, None] * (1, 1, 0)
        fates[fixed[~uncrowded(asked.places[fixed], trunks, np.zeros((0, 3)))]] = Fate.IN_PLANT

    def _built_over(self, plants: Candidates) -> Flags:
        foot, _, height = plants.sizes.T
        # Clearings have already kept wild plants from all but a quay.
        is_hidden = self.is_wild[plants.group] & (height < HIDDEN_BY_A_DECK)
        is_afloat = self.floats[plants.group]
        return built_over(self.footprints, plants.places, foot, is_afloat) & ~is_hidden

    def _second_round(self, asked: Candidates, made: Candidates) -> Candidates:
        site, terrain, count = self.site, self.terrain, len(self.groups)
        lacking = np.bincount(asked.group, minlength=count) - np.bincount(
            made.group, minlength=count
        )
        fates = self._by_group(asked.fates)
        retries: dict[int, Group] = {}
        for index in np.flatnonzero((lacking > 0) & ~self.is_fixed).tolist():
            group = self.groups[index]
            if group.is_wild:
                earlier = [each for each in self.groups[:index] if each.is_wild]
                retries[index] = stand_retries(
                    site, group, earlier, fates[index] != Fate.MADE, terrain
                )
            else:
                retries[index] = grove_retries(site, group, terrain, int(lacking[index]))
        more = self._candidates(retries)
        more = picked(more, ~self._built_over(more))
        if not len(more.places):
            return more
        both, fixed = joined([made, more]), len(made.places)
        kept = uncrowded(both.places, both.sizes, self.clearings, fixed, (both.group, lacking))
        return picked(more, kept[fixed:])

    def _by_group(self, values: Integers) -> list[Integers]:
        """Splits a column of all the candidates."""
        ends = np.cumsum([len(group.places) for group in self.groups], dtype=np.intp)
        return np.split(values, ends)[:-1]

    def _set_down(self, made: Candidates) -> InstanceTable:
        site, terrain, places = self.site, self.terrain, made.places
        designs = {group.name: group.design for group in self.groups}
        for group in self.groups:
            designs |= variants_of(group)[0]
        assets, asset = grow_siblings(designs, site.season, self._siblings(made))
        fall = terrain.at(terrain.slope, places) * made.sizes[:, 0]
        at = vectors(places[:, 0], terrain.ground(places) - fall * BEDDING, places[:, 1])
        afloat = self.floats[made.group]
        surface = terrain.at(terrain.level, places[afloat]) + FREEBOARD
        at[afloat, 1] = np.maximum(at[afloat, 1], surface)
        origin = np.array([ORIGINS[group.field] for group in self.groups], np.intp)[made.group]
        instances = InstanceTable(assets, asset, at, made.turn, made.scale, origin)
        return seated(with_logs_level(instances, terrain), terrain.ground)

    def _siblings(self, made: Candidates) -> list[tuple[str, Seed]]:
        """Each plant's design and seed: its own, or that of a sibling picked by its place."""
        site, choices = self.site, []
        for group in self.groups:
            is_tall_tree = group.habit.is_woody and group.habit.height > TALL_TREE
            count = TALL_TREE_SIBLINGS if is_tall_tree else SIBLINGS
            if isinstance(group.design, Rock):
                count = ROCK_SIBLINGS
            seeds = (derive(site.seed, group.name, sibling) for sibling in range(count))
            choices.append([(group.name, seed) for seed in seeds])
        picks = random_at(made.places, derive(site.seed, "sibling")).tolist()
        wanted: list[tuple[str, Seed]] = []
        for index, entry, pick in zip(made.group.tolist(), made.entry.tolist(), picks, strict=True):
            group, own = self.groups[index], choices[index]
            own_seed = site.plants[entry].seed if group.field == "plants" else 0
            wanted.append((group.name, own_seed) if own_seed else own[int(pick * len(own))])
        stages = random_at(made.places, derive(site.seed, "stage of life"))
        for index, group in enumerate(self.groups):
            designs, bounds = variants_of(group)
            for name, start, end in zip(designs, np.append(0, bounds), bounds, strict=False):
                for row in np.flatnonzero(
                    (made.group == index) & (stages >= start) & (stages < end)
                ):
                    wanted[row] = name, choices[index][0][1]
        if len(set(wanted)) > MOST_SIBLINGS:
            raise SeedscapeError(
                f"A site may use at most {MOST_SIBLINGS} different pairs of design and seed."
                " Leave the seed out of most plants."
            )
        return wanted

    def _report(self, asked: Candidates, made: Candidates) -> None:
        counts = np.bincount(made.group, minlength=len(self.groups))
        fates_by_entry = dict[str, list[Integers]]()
        for group, fates, count in zip(
            self.groups, self._by_group(asked.fates), counts, strict=True
        ):
            if group.is_wild and not count:
                report_empty_stand(self.site, group, self.terrain)
            elif not group.is_wild and group.field != "plants":
                # The second round makes up for those that lacked only room, before any other.
                final = np.sort(fates)
                final[:count] = Fate.MADE
                fates_by_entry.setdefault(f"{group.field}.{group.entry}", []).append(final)
        is_single = self.is_single[asked.group]
        report_each("plants", asked.entry[is_single], asked.fates[is_single])
        for path, parts in fates_by_entry.items():
            report_count(path, np.concatenate(parts))
