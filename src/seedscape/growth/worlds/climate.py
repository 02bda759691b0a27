"""Temperature from latitude and height, orographic rain, and biomes after Whittaker's diagram."""

import numpy as np

from seedscape.basics.arrays import (
    Flags,
    Floats,
    Integers,
    blend,
    clamp,
    interpolate,
    midpoints,
    smoothstep,
)
from seedscape.basics.noise import fractal
from seedscape.growth.land.grids import resized, softened
from seedscape.recipes.goods import BIOMES, Biome
from seedscape.recipes.world import World

CLIMATE_CELLS = 256
LAPSE = 0.0055  # degrees to a metre
LATITUDES = np.array([0.0, 10, 20, 29, 38, 50, 62, 75, 90])
WARMTH = np.array([27.0, 27, 25, 21, 16, 9, 1, -10, -22])
# Air rises and rains at the equator and in the storm belts, and sinks dry between them.
RISING_AIR = np.array([1.35, 1.2, 0.6, 0.42, 0.85, 1.1, 0.95, 0.6, 0.4])
# The fraction of the map's width over which air takes up water at sea, and loses it over land.
SOAKING, DRYING = 0.08, 0.3
FIRST_HUMIDITY, LAND_HUMIDITY = 0.7, 0.25  # of saturated air: at the start, and far inland
LANDLOCKED_HUMIDITY = 1.0  # A land with no sea of its own is watered by seas off the map.
# Rain is the air's water times a factor: this on level ground, more on a climb, within bounds.
LEVEL_RAIN, CLIMB_RAIN, RAIN_BOUNDS = 0.9, 16, (0.45, 2.2)
CLIMB_DRYING = 1.1  # the water lost in climbing the whole relief, as a fraction of what it holds
# Noise of this many waves across the map shifts latitudes, by degrees, and rain, by a fraction.
NOISE_WAVES, LATITUDE_NOISE, RAIN_NOISE = 6, 7, 0.6
WESTERLIES = (24, 36)  # the latitudes over which trade winds give way to them
RELIEF_BLUR, RAIN_BLUR = 1.5, 4  # cells of the climate's grid

# The bounds of the biomes: degrees Celsius, rain, and a fraction of the relief.
ICE_BELOW, TUNDRA_BELOW, TAIGA_BELOW, TROPICS_ABOVE = -9, -2, 5, 20
DESERT_RAIN, DESERT_RAIN_PER_DEGREE, FOREST_RAIN, JUNGLE_RAIN = 0.26, 0.003, 0.56, 0.78
MOUNTAIN_ABOVE = 0.42


def latitudes(world: World, rows: int) -> Floats:
    return blend(world.climate.north, world.climate.south, midpoints(rows))


def climate_of(world: World, height: Floats) -> tuple[Floats, Floats]:
    """Mean degrees Celsius, and rain, where 1 is a well-watered land."""
    shape = max(round(CLIMATE_CELLS * len(height) / height.shape[1]), 8), CLIMATE_CELLS
    ground = resized(height, shape, world.wrap)
    x, y = np.meshgrid(
        midpoints(shape[1]) * NOISE_WAVES, midpoints(shape[0]) * NOISE_WAVES * shape[0] / shape[1]
    )
    wander, damp = (
        fractal(world.seed, name, x, y, 4, period=NOISE_WAVES * world.wrap)
        for name in ("warmth", "damp")
    )
    latitude = np.abs(latitudes(world, shape[0])[:, None] + wander * LATITUDE_NOISE)
    rise = softened(np.maximum(ground, 0), RELIEF_BLUR, world.wrap) / world.land.relief
    humidity = LAND_HUMIDITY if height.min() <= 0 else LANDLOCKED_HUMIDITY
    from_west = _rain_from_west(rise, ground <= 0, humidity)
    from_east = _rain_from_west(rise[:, ::-1], ground[:, ::-1] <= 0, humidity)[:, ::-1]
    # Trade winds blow from the east, and the winds of the middle latitudes from the west.
    rain = blend(from_east, from_west, smoothstep(*WESTERLIES, latitude))
    rain = softened(rain, RAIN_BLUR, world.wrap)
    belts = interpolate(latitude, LATITUDES, RISING_AIR)
    rain *= belts * (1 + damp * RAIN_NOISE) * world.climate.rain
    warmth, rain = (
        resized(grid.astype(np.float32), height.shape, world.wrap)
        for grid in (interpolate(latitude, LATITUDES, WARMTH), rain)
    )
    return warmth - np.maximum(height, 0) * LAPSE, rain


def _rain_from_west(rise: Floats, sea: Flags, humidity: float = LAND_HUMIDITY) -> Floats:
    """Air sheds its water as it climbs, which leaves a shadow behind the mountains."""
    rows, columns = rise.shape
    climb = np.diff(rise, axis=1, prepend=rise[:, :1])
    rain = np.zeros(rise.shape)
    water = np.full(rows, FIRST_HUMIDITY)
    # Twice round, so that the air arrives at the west edge as it left the east.
    for column in [*range(columns)] * 2:
        lifted = np.maximum(climb[:, column], 0)
        rain[:, column] = water * clamp(LEVEL_RAIN + climb[:, column] * CLIMB_RAIN, *RAIN_BOUNDS)
        kept = np.maximum(1 - 1 / (DRYING * columns) - lifted * CLIMB_DRYING, 0)
        dried = water * kept + humidity / (DRYING * columns)
        water = np.where(sea[:, column], blend(water, 1.0, 1 / (SOAKING * columns)), dried)
    return rain


def biomes_of(
    world: World, height: Floats, sea: Flags, lake: Flags, temperature: Floats, rain: Floats
) -> Integers:
    """Indices into BIOMES. The first rule that holds decides."""
    rules: dict[Biome, Flags] = {
        "sea": sea,
        "lake": lake,
        "ice": temperature < ICE_BELOW,
        "mountain": height > world.land.relief * MOUNTAIN_ABOVE,
        "tundra": temperature < TUNDRA_BELOW,
        "desert": rain < DESERT_RAIN + temperature * DESERT_RAIN_PER_DEGREE,
        "taiga": temperature < TAIGA_BELOW,
        "jungle": (temperature > TROPICS_ABOVE) & (rain > JUNGLE_RAIN),
        "savanna": temperature > TROPICS_ABOVE,
        "forest": rain > FOREST_RAIN,
    }
    return np.select(
        list(rules.values()),
        [np.uint8(BIOMES.index(name)) for name in rules],
        np.uint8(BIOMES.index("grassland")),
    )
