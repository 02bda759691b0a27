"""Where everything is on an overworld, by tile."""

from typing import NamedTuple

import numpy as np
from scipy import ndimage

from seedscape.basics.arrays import Flags, Floats, Integers
from seedscape.growth.worlds.records import GrownWorld
from seedscape.growth.worlds.settling import cells_of
from seedscape.media.pixels.levels.cells import draws_for, patches
from seedscape.media.pixels.overworld.grid import LAKE, SEA, cells_to_a_tile, sampled, tile_biomes
from seedscape.media.pixels.overworld.lines import river_tiles, road_tiles
from seedscape.media.pixels.overworld.searching import Extent
from seedscape.recipes.goods import BIOMES, Biome


class Plan(NamedTuple):
    """Grids of (rows, columns) tiles."""

    world: GrownWorld
    step: int  # cells to a tile's side
    biome: Integers
    # The same on land, but under water and mountains it is that of the nearest other land.
    country: Integers
    rivers: Flags
    roads: Flags
    built: Flags  # the tiles of ports, towns and places

    @property
    def sea(self) -> Flags:
        return self.biome == SEA

    @property
    def water(self) -> Flags:
        return (self.biome <= LAKE) | self.rivers

    def is_country(self, *names: Biome) -> Flags:
        return np.isin(self.country, [BIOMES.index(name) for name in names])

    def middle_of(self, cell: tuple[int, int], tile: int) -> tuple[int, int]:
        """The pixel in the middle of a cell's tile."""
        x, y = (each // self.step * tile + tile // 2 for each in cell)
        return x, y

    def of(self, grid: Floats) -> Floats:
        """One of the world's own grids."""
        return sampled(grid, self.step)

    def draws(self, name: str) -> Floats:
        return draws_for(self.world.recipe.seed, name, self.biome.shape)

    def noise(self, name: str, width: float) -> Floats:
        return patches(self.world.recipe.seed, name, self.biome.shape, width)


def plan_of(world: GrownWorld) -> Plan:
    step = cells_to_a_tile(world)
    biome = tile_biomes(world, step)
    extent = Extent(len(biome), biome.shape[1], world.recipe.wrap)
    built = np.zeros(biome.shape, bool)
    shown = [each for each in world.places if not each.secret]
    column, row = (
        np.vstack([cells_of(each) for each in (world.ports, world.towns, shown)]).T // step
    )
    built[row, column] = True
    rivers = river_tiles(world, biome > LAKE, built, extent, step)
    roads = road_tiles(world, biome == SEA, rivers | (biome == LAKE), extent, step)

    is_open = (biome > LAKE) & (biome != BIOMES.index("mountain"))
    country = np.full(biome.shape, BIOMES.index("grassland"))
    if is_open.any():
        nearest = ndimage.distance_transform_cdt(
            ~is_open, "taxicab", return_distances=False, return_indices=True
        )
        country = biome[tuple(nearest)]
    return Plan(world, step, biome, country, rivers, roads, built)
