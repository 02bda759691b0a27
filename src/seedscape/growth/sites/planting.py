"""Where a site's plants stand."""

import warnings

import numpy as np
from scipy.ndimage import distance_transform_edt

from seedscape.basics.arrays import Flags, Floats, vectors
from seedscape.basics.chance import Seed, Stream, derive
from seedscape.basics.errors import SeedscapeError, SeedscapeWarning
from seedscape.basics.noise import fractal, lattice
from seedscape.growth.land.grids import sample, slopes
from seedscape.growth.plants.planting import Planting, grow_siblings
from seedscape.recipes.bed import Design
from seedscape.recipes.site import MOST_PLANTS, Site
from seedscape.recipes.tree import Tree

SIBLINGS = 4
MOST_SIBLINGS = 256
STEEPEST = 0.75
MOST_CANDIDATES = 1_000_000


def plant_site(site: Site, ground: Floats, wet: Flags, cell: float) -> Planting:
    if len(site.plants) + sum(bank.count for bank in site.banks) > MOST_PLANTS:
        raise SeedscapeError(f"A site may hold at most {MOST_PLANTS:,} plants.")
    # Metres to the nearest water.
    dryness = distance_transform_edt(~wet) * cell if wet.any() else np.full(wet.shape, np.inf)
    wanted, places = _placed(site, dryness, cell)
    for index, bank in enumerate(site.banks):
        chance = Stream(site.seed, f"bank of {bank.design}", index)
        stand = _along_banks(
            site.designs[bank.design], bank.reach, places, ground, dryness, cell, chance
        )
        places = np.vstack([places, stand[: bank.count]])
        wanted += [
            (bank.design, _sibling_at(site, bank.design, at)) for at in stand[: bank.count].tolist()
        ]
    if len(set(wanted)) > MOST_SIBLINGS:
        raise SeedscapeError(
            f"A site may use at most {MOST_SIBLINGS} different pairs of design and seed."
            " Leave the seed out of most plants."
        )
    centimetres = np.rint(places * 100).astype(np.intp).T
    turn, scale = (lattice(derive(site.seed, name), *centimetres) for name in ("turn", "scale"))
    siblings = grow_siblings(site.designs, site.season, wanted)
    # Sunk by the slope across the foot, so that no root hangs over the downhill side.
    feet = np.array([plant.limbs.radii[0, 0] * 2 for plant in siblings[0]])[siblings[2]]
    heights = (
        sample(ground, *(places / cell).T) - sample(slopes(ground, cell), *(places / cell).T) * feet
    )
    at = vectors(places[:, 0], heights, places[:, 1])
    return Planting(*siblings, at, turn * 360, 0.88 + 0.24 * scale)


def _sibling_at(site: Site, name: str, at: tuple[float, ...]) -> int:
    return derive(site.seed, name, derive(site.seed, f"{at[0]:.2f} {at[1]:.2f}") % SIBLINGS)


def _placed(site: Site, dryness: Floats, cell: float) -> tuple[list[tuple[str, Seed]], Floats]:
    places = np.array([plant.at for plant in site.plants]).reshape(-1, 2)
    corner = (np.array(dryness.shape[::-1]) - 1) * cell
    for index in np.flatnonzero(((places < 0) | (places > corner + cell / 2)).any(1))[:1]:
        raise SeedscapeError(
            f"plants.{index}.at is off the land, which runs from [0, 0]"
            f" to [{corner[0]:g}, {corner[1]:g}]."
        )
    dry = sample(np.minimum(dryness, cell * 4), *(places / cell).T) >= cell * 0.99
    if not dry.all():
        drowned = ", ".join(f"plants.{index}" for index in np.flatnonzero(~dry)[:8])
        message = f"{(~dry).sum():,} plant(s) stand in water and are left out: {drowned}."
        warnings.warn(message, SeedscapeWarning, stacklevel=2)
    kept = (plant for plant, is_dry in zip(site.plants, dry, strict=True) if is_dry)
    wanted = [(each.design, each.seed or _sibling_at(site, each.design, each.at)) for each in kept]
    return wanted, places[dry]


def _along_banks(
    design: Design,
    reach: float,
    taken: Floats,
    ground: Floats,
    dryness: Floats,
    cell: float,
    chance: Stream,
) -> Floats:
    """Places in order of merit, no closer together than crowns allow."""
    corner = (np.array(ground.shape[::-1]) - 1) * cell
    spacing = design.height * (design.crown.width * 0.7 if isinstance(design, Tree) else 1.0)
    spacing = max(spacing, float(np.sqrt(corner.prod() / MOST_CANDIDATES)))
    column, row = np.meshgrid(*(np.arange(int(side / spacing) + 1) for side in corner))
    shifts = np.stack([lattice(chance.state + axis, column, row) for axis in range(2)], -1)
    places = (np.stack([column + row % 2 * 0.5, row], -1) + shifts * 0.55).reshape(-1, 2) * spacing
    places = places[(places < corner).all(1)]
    distance = sample(np.minimum(dryness, 1e9), *(places / cell).T)
    steep = sample(slopes(ground, cell), *(places / cell).T) > STEEPEST
    fit = (distance > cell * 1.5 + spacing * 0.12) & (distance < reach) & ~steep
    if len(taken):
        from scipy.spatial import KDTree

        fit &= KDTree(taken).query(places)[0] > spacing * 0.45
    places, distance = places[fit], distance[fit]
    if not len(places):
        return places
    x, y = (places / (spacing * 4.5)).T
    stands = fractal(chance.state, "stands", x, y, 2)
    return places[np.argsort(distance / reach * 0.5 - stands, kind="stable")]
