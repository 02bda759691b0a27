"""Who lives in and beside the water, and the stones along its shore."""

from functools import cache
from typing import NamedTuple

import numpy as np

from seedscape.basics.arrays import Floats, Integers, vectors
from seedscape.basics.chance import Stream, derive
from seedscape.basics.curves import distances_along
from seedscape.basics.rows import joined, picked
from seedscape.growth.props.animals import ANIMALS
from seedscape.growth.props.stones import STONES
from seedscape.growth.sites.channels import widest_bars
from seedscape.growth.sites.feet import NO_FEET, prop_feet, seated
from seedscape.growth.sites.ground import sea_level
from seedscape.growth.sites.scattering import HECTARE, in_patches, luck_at, scatter
from seedscape.growth.sites.spacing import uncrowded
from seedscape.growth.sites.terrain import Terrain
from seedscape.recipes.site import Animal, Site

PROP_NAMES = (*ANIMALS, *STONES)
MOST_STONES = 20_000
TRIES = 400


class Props(NamedTuple):
    kind: Integers  # an index into PROP_NAMES
    at: Floats  # (props, 3), Y up
    turn: Floats
    scale: Floats


class Habitat(NamedTuple):
    shore: tuple[float, float]  # metres from the water's edge, negative in the water
    depth: tuple[float, float]  # of the water; on land, minus the height above it
    stands_on: str
    lift: float
    spacing: float  # metres of river or lake shore to a group
    group: int


HABITATS: dict[Animal, Habitat] = {
    "duck": Habitat((-99, -2.0), (0.3, 99), "water", 0.0, 70, 4),
    "fish": Habitat((-99, -1.8), (0.35, 1.2), "water", -0.04, 60, 4),
    "canoe": Habitat((-99, -4.2), (0.6, 99), "water", 0.0, 90, 1),
    "egret": Habitat((-1.6, -0.2), (0.03, 0.38), "ground", 0.0, 90, 1),
    "dragonfly": Habitat((-3, -0.5), (0.05, 99), "water", 0.8, 45, 2),
    "person": Habitat((1.2, 3.5), (-1.6, -0.1), "ground", 0.0, 150, 2),
}
NO_PROPS = Props(np.zeros(0, np.intp), np.zeros((0, 3)), np.zeros(0), np.zeros(0))


def site_props(site: Site, terrain: Terrain, clearings: Floats) -> Props:
    if not site.life.on:
        return NO_PROPS
    waters = terrain.waters
    bodies = [
        (river.seed, river.points, river.width, distances_along(river.points)[-1])
        for river in waters.rivers
    ]
    bodies += [
        (lake.seed, np.array([lake.at]), np.array([lake.radius * 2]), lake.radius * 6)
        for lake in waters.lakes
    ]
    coast = np.argwhere(
        terrain.wet
        & (terrain.shore > -terrain.cell)
        & (terrain.water == np.float32(sea_level(site)))
    )
    if len(coast):
        bodies.append(
            (
                derive(site.seed, "sea"),
                coast[:, ::-1] * terrain.cell,
                np.full(len(coast), 24.0),
                len(coast) * terrain.cell / 2,
            )
        )
    parts = [
        _animals(species, *body, terrain)
        for body in bodies
        for species in dict.fromkeys(site.life.animals)
    ]
    props = joined([NO_PROPS, *parts, _stones(site, terrain)])
    room = radii(props)[:, None] * (1, 1, 0)
    props = picked(props, uncrowded(props.at[:, ::2], room, clearings))
    at = seated(props.at, props.turn, props.scale, props.kind, feet_of_props(), terrain.ground)
    return props._replace(at=at)


@cache
def feet_of_props() -> tuple[Floats, ...]:
    """For each of PROP_NAMES. What swims or flies has none."""
    return tuple(
        NO_FEET if prop.gait in ("swim", "hover") else prop_feet(prop)
        for prop in (ANIMALS | STONES).values()
    )


def is_animal(props: Props) -> np.ndarray:
    return props.kind < len(ANIMALS)


def radii(props: Props) -> Floats:
    """The room that each needs."""
    return np.where(props.kind == PROP_NAMES.index("canoe"), 3.0, 0.55) * props.scale


def _animals(
    species: Animal, seed: int, points: Floats, widths: Floats, shoreline: float, terrain: Terrain
) -> Props:
    habitat, chance = HABITATS[species], Stream(seed, species)
    groups = min(int(shoreline / habitat.spacing + chance.between(0.3, 1.3)), TRIES // 4)

    def suits(places: Floats) -> np.ndarray:
        shore = terrain.at(terrain.shore, places)
        depth = terrain.depth_at(places)
        fits = (
            (shore > habitat.shore[0])
            & (shore < habitat.shore[1])
            & (depth > habitat.depth[0])
            & (depth < habitat.depth[1])
        )
        fits &= (terrain.at(terrain.waters.flow[..., 2], places) < 0.03) & terrain.holds(
            places, 4.0
        )
        return fits & terrain.is_dry(places, 0.4) if species == "person" else fits

    sample = chance.picks(len(points), TRIES)
    tries = points[sample] + chance.swings(TRIES, 2) * (widths[sample, None] / 2 + 4)
    leaders = tries[suits(tries)][:groups]
    places = (
        leaders[:, None]
        + chance.swings(len(leaders), habitat.group, 2)
        * 2.2
        * (np.arange(habitat.group) > 0)[:, None]
    ).reshape(-1, 2)
    places = places[suits(places)]
    heights = (
        terrain.at(terrain.level if habitat.stands_on == "water" else terrain.height, places)
        + habitat.lift
    )
    turn, size, variant = chance.shares(3, len(places))
    kinds = np.array(
        [index for index, name in enumerate(ANIMALS) if name.partition("-")[0] == species]
    )
    at = vectors(places[:, 0], heights, places[:, 1])
    return Props(kinds[(variant * len(kinds)).astype(np.intp)], at, turn * 360, 0.9 + 0.2 * size)


def _stones(site: Site, terrain: Terrain) -> Props:
    """Pebbles and boulders along the shore, most where the water is rough, and scree on slopes."""
    state, shore, rough = derive(site.seed, "stones"), terrain.shore, terrain.waters.flow[..., 2]
    bars = widest_bars(site)
    zones = (
        (np.abs(shore - 0.2) < 1.6, 2400, 0.55, 1.1),
        ((shore > 0) & (shore < bars) & (terrain.height - terrain.level < 0.7), 700, 0.7, 0.6),
        ((shore < 2.5) & (rough > 0.08) & (rough < 0.6), 800, 1.0, 2.0),
        ((np.abs(shore - 0.3) < 0.8) & (rough >= 0.6), 9000, 1.0, 3.2),
        ((shore > 2) & (terrain.slope > 0.5) & (terrain.slope < 1.1), 170, 0.45, 3.4),
    )
    parts = [NO_PROPS]
    for index, (zone, usual, cover, largest) in enumerate(zones):
        hectares = zone.sum() * terrain.cell * terrain.cell / HECTARE
        density = min(usual * site.life.stones * 2, MOST_STONES / len(zones) / max(hectares, 1e-9))
        places = scatter(terrain, state + index * 8, density, zone)
        places = places[in_patches(places, state, 12, cover)]
        size, turn, shape = (luck_at(places, state + salt) for salt in (1, 2, 3))
        scale = largest * (0.22 + 0.78 * size * size * size)
        slope = terrain.at(terrain.slope, places)
        heights = terrain.at(terrain.height, places) - slope * scale * 0.28
        # Only the first, round stone suits a cliff: a flat one juts like a shelf.
        kind = len(ANIMALS) + (shape * len(STONES) * (slope < 0.8)).astype(np.intp)
        parts.append(Props(kind, vectors(places[:, 0], heights, places[:, 1]), turn * 360, scale))
    return joined(parts)
