"""Realms as a hand-coloured map has them: a wash, a deeper ribbon inside each border, and dashes.

Each runs on out to sea, and its layer is clipped to the land, so it ends exactly on the coast.
"""

import numpy as np
from scipy.ndimage import distance_transform_edt, find_objects, gaussian_filter
from scipy.special import ndtr

from seedscape.basics.arrays import Flags, Floats, Integers, runs_of
from seedscape.basics.colour import encode, from_oklch, to_hex, to_oklch
from seedscape.media.charts.drawing import Fill, Mark, Stroke
from seedscape.media.charts.lines import contours, rings_round, stretches
from seedscape.media.charts.projection import Projection
from seedscape.media.charts.view import BLEED, Patch

STEP = 3.0  # the sheet's units from one sample to the next
CELL_BLUR, LEAST_BLUR = 0.6, 0.7  # in cells, and in samples
RIBBONS = ((3.6, 1.0), (8.5, 0.6))  # widths, and fractions of the ribbon's opacity
SHORE_RIBBONS = ((2.6, 0.8), (6.0, 0.5))  # Only a crop has room for the second.
# Whatever a faction's colour, its wash and its name each have one lightness, and so much chroma.
WASH_LIGHTNESS, WASH_CHROMA, NAME_LIGHTNESS, NAME_CHROMA = 0.72, 0.15, 0.4, 0.12
WASH_THINNING, USUALLY_HELD = 1.1, 0.3  # a power of their size, and a fraction of the world
BORDER_WIDTH, BORDER_OPACITY, BORDER_DASHES = 0.85, 0.8, (4, 2.4, 0.2, 2.4)


def wash_share(projection: Projection) -> float:
    """The larger realms are on the sheet, the thinner is their wash, so the land shows through."""
    held = np.mean(projection.world.realm[::4, ::4] >= 0)
    return float((projection.enlargement * max(held / USUALLY_HELD, 1) ** 0.5) ** -WASH_THINNING)


def wash_colour(colour: str) -> str:
    return _toned(colour, WASH_LIGHTNESS, WASH_CHROMA, 0.35)


def name_colour(colour: str) -> str:
    return _toned(colour, NAME_LIGHTNESS, NAME_CHROMA, 0.15)


def _toned(colour: str, lightness: float, most_chroma: float, own: float) -> str:
    """It keeps a fraction of its `own` lightness, or a navy and a sky blue would become one."""
    was, chroma, hue = to_oklch(colour)
    toned = from_oklch(lightness + (was - 0.6) * own, min(chroma, most_chroma), hue)
    return to_hex(encode(toned.clip(0, 1)))


def realms(projection: Projection, ink: str, strength: float, ribbon: float) -> list[Mark]:
    (patch, is_wet), zoom = _holders(projection), projection.zoom / 2
    holders, blur = patch.values, max(CELL_BLUR * projection.scale / STEP, LEAST_BLUR)
    spare = int(blur * 3 + RIBBONS[-1][0] * projection.growth / STEP) + 2
    marks, borders, earlier = list[Mark](), list[Floats](), np.zeros(holders.shape, np.float32)
    shores = _shores(projection, patch)
    for index, bounds in enumerate(find_objects(holders + 1)):
        if bounds is None:
            continue
        near = tuple(slice(max(each.start - spare, 0), each.stop + spare) for each in bounds)
        held = gaussian_filter((holders[near] == index).astype(np.float32), blur, truncate=3)
        own = patch._replace(values=held, first=np.array([near[1].start, near[0].start]))
        colour = wash_colour(projection.world.factions[index].colour)
        outer = rings_round(own, 0.5, zoom)
        marks.append(Fill(outer, colour, strength * wash_share(projection)))
        marks += [
            Stroke(shores.get(index, ()), colour, 2 * width * projection.growth, opacity * ribbon)
            for width, opacity in SHORE_RIBBONS[: 1 + projection.view.is_cropped]
        ]
        for width, opacity in np.array(RIBBONS) * (projection.growth, 1):
            # A blurred edge is at this level one standard deviation inside it.
            inward = gaussian_filter(
                np.maximum(held, is_wet[near]),
                np.sqrt(max((width / STEP) ** 2 - blur**2, 0)),
                truncate=2.5,
            )
            level = float(ndtr(min(width / STEP / blur, 1)))
            inner = rings_round(
                own._replace(values=np.minimum(inward, held + level - 0.5)), level, zoom
            )
            marks.append(Fill([*outer, *(ring[::-1] for ring in inner)], colour, opacity * ribbon))
        # Each border is drawn once, by the realm that comes first in the list.
        unshared = np.ma.masked_array(held, earlier[near] > 0.2)
        borders += contours(own._replace(values=unshared), [0.5], zoom)[0]
        earlier[near] += held
    ashore = [
        line[first : last + 1]
        for line in borders
        for is_dry in [projection.at(projection.dry, *line.T)]
        for first, last in runs_of(is_dry[1:] | is_dry[:-1])
    ]
    return [
        *marks,
        Stroke(ashore, ink, BORDER_WIDTH * projection.growth, BORDER_OPACITY, BORDER_DASHES),
    ]


def _shores(projection: Projection, holders: Patch) -> dict[int, list[Floats]]:
    """Each faction's stretches of the coast."""
    shores: dict[int, list[Floats]] = {}
    for ring in projection.coast:
        ring = np.vstack([ring[:-1:2], ring[-1]])
        columns, rows = (each.round().astype(int) for each in holders.indices(*ring.T))
        rows = rows.clip(0, len(holders.values) - 1)
        columns = columns.clip(0, holders.values.shape[1] - 1)
        for faction, stretch in stretches(ring, holders.values[rows, columns]):
            shores.setdefault(faction, []).append(stretch)
    return shores


def _holders(projection: Projection) -> tuple[Patch, Flags]:
    """Each sample's faction, or -1. Water, which is flagged, goes with the nearest land."""
    x, y = (np.arange(-BLEED, side + BLEED, STEP) for side in projection.view.box[2:])
    holders: Integers = projection.at(projection.world.realm, x, y[:, None]).astype(np.int32)
    is_wet = ~projection.at(projection.dry, x, y[:, None])
    if not is_wet.all():
        rows, columns = distance_transform_edt(is_wet, return_distances=False, return_indices=True)
        holders = holders[rows, columns]
    return Patch(holders, np.zeros(2), np.full(2, -BLEED), np.full(2, STEP)), is_wet
