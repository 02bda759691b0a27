"""Where a site's plants stand.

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
from seedscape.growth.plants.planting import Planting, grow_siblings
from seedscape.growth.props.buildings import QUAY_HEIGHT
from seedscape.growth.sites.feet import seated_planting
from seedscape.growth.sites.footprints import Footprint, built_over
from seedscape.growth.sites.groups import (
    Designs,
    Group,
    bedded_groups,
    grove_groups,
    grove_retries,
    placed_groups,
)
from seedscape.growth.sites.habitats import room_of, stands_on, trunk_radius
from seedscape.growth.sites.omissions import Fate, report_count, report_each
from seedscape.growth.sites.scattering import luck_at
from seedscape.growth.sites.spacing import uncrowded
from seedscape.growth.sites.stands import (
    report_empty_stand,
    stand_groups,
    stand_retries,
    too_many_plants,
)
from seedscape.growth.sites.terrain import Terrain
from seedscape.recipes.bed import Bed
from seedscape.recipes.site import MOST_PLANTS, Site
from seedscape.recipes.tree import Tree

MOST_SIBLINGS = 256
FIXED, WILD = ("plants", "beds", "hedges"), ("stands", "life.growth")
SAME_PLACE = 0.001  # metres
BEDDING = 0.7  # of the ground's fall across its foot: how deep a plant is set into a slope
FREEBOARD = 0.01  # metres from the water to a floating plant


class Candidates(NamedTuple):
    """One row for each plant that may be made."""

    group: Integers
    entry: Integers
    places: Floats
    scale: Floats
    sizes: Floats  # (plants, 3): foot, crown and height
    fates: Integers
    is_first: Flags


class Planter:
    def __init__(
        self, site: Site, terrain: Terrain, clearings: Floats, footprints: list[Footprint]
    ) -> None:
        """`clearings` are x, y and radius."""
        self.site, self.terrain = site, terrain
        self.clearings, self.footprints = clearings, footprints
        self.designs: Designs = {
            name: each for name, each in site.designs.items() if not isinstance(each, Bed)
        }
        makers = placed_groups, bedded_groups, grove_groups, stand_groups
        self.groups = [group for make in makers for group in make(site, self.designs, terrain)]
        designs = [self.designs[group.name] for group in self.groups]
        self.is_fixed = np.array([group.field in FIXED for group in self.groups], bool)
        self.is_wild = np.array([group.field in WILD for group in self.groups], bool)
        self.floats = np.array([stands_on(design) == "water" for design in designs], bool)
        self.trunks = np.array([trunk_radius(design) for design in designs])

    def plant(self) -> tuple[Planting, Flags]:
        """The plants, and which of them are bank growth."""
        asked = self._candidates(dict(enumerate(self.groups)))
        self._first_round(asked)
        is_made = asked.fates == Fate.MADE
        late = is_made & ~asked.is_first & self.is_fixed[asked.group]
        made = joined([picked(asked, is_made & asked.is_first), picked(asked, late)])
        made = joined([made, self._second_round(asked, made)])
        if len(made.places) > MOST_PLANTS:
            raise too_many_plants(self.terrain)
        planting = self._set_down(made)
        self._report(asked, made)
        is_bank_growth = np.array([group.field == "life.growth" for group in self.groups], bool)
        return planting, is_bank_growth[made.group]

    def _candidates(self, groups: dict[int, Group]) -> Candidates:
        none = np.zeros(0, np.intp)
        parts = [
            Candidates(none, none, np.zeros((0, 2)), np.zeros(0), np.zeros((0, 3)), none, none > 0)
        ]
        for index, group in groups.items():
            foot, crown, height = room_of(self.designs[group.name])
            luck = luck_at(group.places, derive(self.site.seed, "scale"))
            scale = group.scale * (0.85 + 0.3 * luck)
            sizes = scale[:, None] * (foot, max(crown * group.spacing, foot), height)
            owner, entry = np.full(len(scale), index), np.full(len(scale), group.entry)
            parts.append(
                Candidates(owner, entry, group.places, scale, sizes, group.fates, group.is_first)
            )
        return joined(parts)

    def _first_round(self, asked: Candidates) -> None:
        """Settles `asked.fates`."""
        fates, is_fixed = asked.fates, self.is_fixed[asked.group]
        first = np.flatnonzero(asked.is_first)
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
        order = np.argsort(-radii, kind="stable")
        fixed, trunks = fixed[order], radii[order, None] * (1, 1, 0)
        fates[fixed[~uncrowded(asked.places[fixed], trunks, np.zeros((0, 3)))]] = Fate.IN_PLANT

    def _built_over(self, plants: Candidates) -> Flags:
        foot, _, height = plants.sizes.T
        # Clearings keep wild plants from all but a quay, which hides the low ones.
        is_hidden = self.is_wild[plants.group] & (height < QUAY_HEIGHT)
        is_afloat = self.floats[plants.group]
        return built_over(self.footprints, plants.places, foot, is_afloat) & ~is_hidden

    def _second_round(self, asked: Candidates, made: Candidates) -> Candidates:
        site, terrain = self.site, self.terrain
        sizes = np.array([len(group.places) for group in self.groups], np.intp)
        lacking = sizes - np.bincount(made.group, minlength=len(sizes))
        starts = np.cumsum(sizes) - sizes
        retries: dict[int, Group] = {}
        for index in np.flatnonzero((lacking > 0) & ~self.is_fixed).tolist():
            group = self.groups[index]
            design = self.designs[group.name]
            if self.is_wild[index]:
                lost = asked.fates[starts[index] : starts[index] + sizes[index]] != Fate.MADE
                earlier = [each for each in self.groups[:index] if each.field in WILD]
                retries[index] = stand_retries(site, group, earlier, lost, design, terrain)
            else:
                retries[index] = grove_retries(site, group, design, terrain, int(lacking[index]))
        more = self._candidates(retries)
        more = picked(more, ~self._built_over(more))
        if not len(more.places):
            return more
        both, fixed = joined([made, more]), len(made.places)
        kept = uncrowded(both.places, both.sizes, self.clearings, fixed, (both.group, lacking))
        return picked(more, kept[fixed:])

    def _set_down(self, made: Candidates) -> Planting:
        site, terrain, places = self.site, self.terrain, made.places
        siblings, names, sibling = grow_siblings(self.designs, site.season, self._wanted(made))
        turn = luck_at(places, derive(site.seed, "turn")) * 360
        fall = terrain.at(terrain.slope, places) * made.sizes[:, 0]
        at = vectors(places[:, 0], terrain.ground(places) - fall * BEDDING, places[:, 1])
        afloat = self.floats[made.group]
        surface = terrain.at(terrain.level, places[afloat]) + FREEBOARD
        at[afloat, 1] = np.maximum(at[afloat, 1], surface)
        planting = Planting(siblings, names, sibling, at, turn, made.scale)
        return seated_planting(planting, terrain.ground)

    def _wanted(self, made: Candidates) -> list[tuple[str, Seed]]:
        """Each plant's design and seed: its own, or that of a sibling picked by its place."""
        site, choices = self.site, []
        for group in self.groups:
            design = self.designs[group.name]
            count = 3 if isinstance(design, Tree) and design.height > 15 else 2
            choices.append([derive(site.seed, group.name, sibling) for sibling in range(count)])
        lucks = luck_at(made.places, derive(site.seed, "sibling")).tolist()
        wanted: list[tuple[str, Seed]] = []
        for index, entry, luck in zip(made.group.tolist(), made.entry.tolist(), lucks, strict=True):
            group, seeds = self.groups[index], choices[index]
            own_seed = site.plants[entry].seed if group.field == "plants" else 0
            wanted.append((group.name, own_seed or seeds[int(luck * len(seeds))]))
        if len(set(wanted)) > MOST_SIBLINGS:
            raise SeedscapeError(
                f"A site may use at most {MOST_SIBLINGS} different pairs of design and seed."
                " Leave the seed out of most plants."
            )
        return wanted

    def _report(self, asked: Candidates, made: Candidates) -> None:
        counts = np.bincount(made.group, minlength=len(self.groups))
        singles, several = [], dict[str, list[Integers]]()
        start = 0
        for index, group in enumerate(self.groups):
            fates = asked.fates[start : start + len(group.places)]
            start += len(group.places)
            if group.field == "plants":
                singles.append(index)
            elif group.field not in WILD:
                # The second round makes up for those that lacked only room, before any other.
                fates = np.sort(fates)
                fates[: counts[index]] = Fate.MADE
                several.setdefault(f"{group.field}.{group.entry}", []).append(fates)
            elif not counts[index]:
                report_empty_stand(self.site, group, self.designs[group.name], self.terrain)
        is_single = np.isin(asked.group, singles)
        report_each("plants", asked.entry[is_single], asked.fates[is_single])
        for path, parts in several.items():
            report_count(path, np.concatenate(parts))
