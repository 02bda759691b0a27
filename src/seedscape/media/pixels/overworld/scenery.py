"""What stands on an overworld's tiles: woods, hills, mountains, ports, towns and places."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np
from msgspec import structs

from seedscape.basics.arrays import Flags
from seedscape.growth.plants.planting import grow_plant
from seedscape.media.pixels.levels.cells import grown, shifted
from seedscape.media.pixels.levels.stamps import Kind
from seedscape.media.pixels.overworld.ground import GROUNDS
from seedscape.media.pixels.overworld.plan import Plan
from seedscape.media.pixels.overworld.relief import hill, mountain
from seedscape.media.pixels.overworld.settlements import LANDMARK_TILES, Plot, plots_of, settlement
from seedscape.media.pixels.top_down.plants import plant_figure
from seedscape.media.pixels.top_down.stance import Figure, metres_for
from seedscape.media.pixels.top_down.things import thing_of
from seedscape.options import PaintOptions
from seedscape.recipes.goods import BIOMES, Biome
from seedscape.recipes.loading import load


class Wood(NamedTuple):
    country: Biome
    tree: str
    cover: float  # the fraction of the tiles that have one
    tiles: float  # its size
    width: float = 0.0  # of its crown in heights, where its own would be too slim
    snow: float = 0.0


# Each takes its tiles from those that the last left free.
WOODS = (
    Wood("forest", "oak", 0.95, 1.3, 0.95),
    Wood("taiga", "spruce", 0.92, 1.55, 0.72),
    Wood("jungle", "palm", 0.22, 1.35),
    Wood("jungle", "cherry-laurel", 0.95, 1.2),
    Wood("grassland", "oak", 0.035, 1.3, 0.95),
    Wood("savanna", "acacia", 0.07, 1.15),
    Wood("desert", "saguaro", 0.02, 1.2),
    Wood("tundra", "spruce", 0.05, 1.25, 0.8, 0.7),
)
SIBLINGS, MOUNTAIN_VARIANTS, HILL_VARIANTS = 3, 4, 4
GLADE_WIDTH = 5  # tiles
HILLS_FROM = 0.24  # of the relief
SNOW_BELOW = 3  # degrees
PEAK_TILES, MOUNTAIN_TILES, CRAG_TILES = 4.0, 2.8, 1.7
PEAK_ODDS, HILL_ODDS = 0.55, 0.42
# The fraction of its height that is white, in a warm land and in a cold one.
SNOW_CAPS = {PEAK_TILES: (0.27, 0.5), MOUNTAIN_TILES: (0, 0.4), CRAG_TILES: (0, 0.3)}
WILD_FLAG = "#e8e2d0"
TOWN_SIGNS = ("town", "village", "city")
TOWER_SIGNS = ("castle", "tower", "temple", "ruin", "lighthouse")


class Standing(NamedTuple):
    kind: int
    x: int
    y: int


class Scenery:
    def __init__(self, plan: Plan, covers: dict[str, Flags], options: PaintOptions) -> None:
        self.plan, self.options, self.tile = plan, options, options.tile
        self.kinds: list[Kind] = []
        self.standing: list[Standing] = []
        # Nothing stands just south of a town or a river, where it would hide it.
        self.free = ~(plan.water | plan.roads | grown(plan.built) | shifted(plan.built, 0, 2))
        self.free &= ~shifted(plan.rivers, 0, 1)
        self._mountains()
        self._hills(covers)
        for wood in WOODS:
            self._wood(wood)
        self._settlements()

    def _kind(self, name: str, figure: Figure) -> int:
        self.kinds.append(Kind(name, thing_of(figure)))
        return len(self.kinds) - 1

    def _scatter(
        self, name: str, figures: Iterator[Figure], tiles: Flags, stagger: float = 0
    ) -> None:
        """One of the figures on each tile. Odd rows are staggered, by that fraction of a tile."""
        if not tiles.any():
            return
        kinds = np.array([self._kind(name, figure) for figure in figures])
        (row, column), draws = np.nonzero(tiles), self.plan.draws(name)[tiles]
        x = (column + 0.5 + (row % 2 - 0.8 + draws * 31 % 0.6) * stagger) * self.tile
        y = (row + 0.56 + draws * 7 % 1 * 0.36) * self.tile
        picks = kinds[(draws * len(kinds)).astype(np.intp)]
        self.standing += map(Standing, picks.tolist(), *np.array([x, y], np.intp).tolist())
        self.free &= ~tiles

    def _mountains(self) -> None:
        """Peaks where there is most room, and smaller ones round them, each on a staggered grid."""
        plan = self.plan
        high = (plan.biome == BIOMES.index("mountain")) | (
            plan.is_country("ice")
            & (plan.of(plan.world.height) > plan.world.relief * HILLS_FROM * 1.5)
        )
        room, is_cold = high & self.free, plan.of(plan.world.temperature) < SNOW_BELOW
        row, column = np.indices(room.shape)
        wide = room & shifted(room, 1, 0) & shifted(room, -1, 0)
        wide &= ~shifted(plan.roads | plan.water, 0, 1)  # It would hide them.
        on_grid = (row % 2 == 0) & ((column + row) % 4 == 0)
        peaks = wide & on_grid & ~grown(~room) & (plan.draws("peaks") < PEAK_ODDS)
        middling = wide & ((column + row * 3 // 2) % 3 == 0) & ~grown(peaks)
        covered = shifted(middling, 1, 0) | shifted(middling, -1, 0) | middling | grown(peaks)
        crags = room & ~covered & ~shifted(middling, 0, -1) & ((column + row) % 2 == 0)
        for tiles, where in ((PEAK_TILES, peaks), (MOUNTAIN_TILES, middling), (CRAG_TILES, crags)):
            for snow, own in zip(
                SNOW_CAPS[tiles], (where & ~is_cold, where & is_cold), strict=True
            ):
                figures = (mountain(n, tiles, snow, self.tile) for n in range(MOUNTAIN_VARIANTS))
                self._scatter("mountain", figures, own, 0.2)
        self.free &= ~high

    def _hills(self, covers: dict[str, Flags]) -> None:
        plan = self.plan
        rise = plan.of(plan.world.height) / plan.world.relief + plan.noise("hills", 6) * 0.1
        row, column = np.indices(rise.shape)
        wanted = (
            (rise > HILLS_FROM) & ((column + row) % 2 == 0) & (plan.draws("mounds") < HILL_ODDS)
        )
        wanted &= self.free & shifted(self.free, 1, 0) & shifted(self.free, -1, 0)
        for name, tiles in reversed([("grass", wanted), *covers.items()]):
            if name != "undergrowth":
                figures = (hill(n, GROUNDS[name], self.tile) for n in range(HILL_VARIANTS))
                self._scatter("hill", figures, wanted & tiles)
                self.free &= ~(shifted(wanted & tiles, 1, 0) | shifted(wanted & tiles, -1, 0))
            wanted = wanted & ~tiles

    def _wood(self, wood: Wood) -> None:
        """A thick one has glades, and a thin one stands in copses."""
        plan, name = self.plan, f"{wood.country} {wood.tree}"
        tiles = plan.is_country(wood.country) & self.free
        if not tiles.any():
            return
        score = plan.noise(name, GLADE_WIDTH) + plan.draws(name) * (
            0.2 if wood.cover > 0.5 else 1.2
        )
        tiles &= score <= np.sort(score[tiles])[int(tiles.sum() * wood.cover)]
        self._scatter(wood.tree, (self._tree(wood, seed) for seed in range(SIBLINGS)), tiles, 0.4)

    def _tree(self, wood: Wood, seed: int) -> Figure:
        tree: Any = load(wood.tree)
        crown = structs.replace(tree.crown, width=wood.width or tree.crown.width)
        tree = structs.replace(
            tree, seed=seed, season="summer", variety=0.4, crown=crown, snow=wood.snow
        )
        options = replace(self.options, metres=metres_for(tree.height, wood.tiles))
        return plant_figure(grow_plant(tree), options)._replace(block=None)

    def _settlements(self) -> None:
        world, style, kinds = self.plan.world, self.options.style, dict[tuple[str, int], int]()
        for name, places in (("town", world.towns), ("port", world.ports), ("", world.places)):
            for place in places:
                if getattr(place, "secret", False):
                    continue
                sign, (column, row) = name or getattr(place, "sign", ""), place.cell
                faction = int(getattr(place, "faction", world.realm[row, column]))
                if (sign, faction) not in kinds:
                    flag = world.factions[faction].colour if faction >= 0 else WILD_FLAG
                    figure = settlement(self._plots(sign, faction), flag, self.tile, style)
                    kinds[sign, faction] = self._kind(sign, figure)
                x, y = self.plan.middle_of(place.cell, self.tile)
                self.standing.append(Standing(kinds[sign, faction], x, y))

    def _plots(self, sign: str, faction: int) -> list[Plot]:
        world = self.plan.world
        if sign in TOWER_SIGNS:
            tower: Any = load("tower")
            return [(tower, LANDMARK_TILES, 0, 0.1)]
        if sign != "port" and sign not in TOWN_SIGNS:
            return []
        name = world.factions[max(faction, 0)].culture
        culture: Any = world.recipe.designs.get(name) or load(name)
        return plots_of(culture, sign in ("port", "city"))
