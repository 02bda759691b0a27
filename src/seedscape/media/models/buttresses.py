"""Bedrock, half sunk in the land: buttresses on cliffs, crags on mountains, outcrops on hills.

They give the land ledges and a broken outline, which a grid of heights cannot hold. They need the
ground's shader, so they are in no `.glb`.
"""

from typing import NamedTuple

import numpy as np
from scipy.ndimage import grey_opening, maximum_filter, minimum_filter
from scipy.spatial import KDTree

from seedscape.basics.arrays import (
    Amount,
    Flags,
    Floats,
    Integers,
    blend,
    length,
    smoothstep,
    unit,
    vectors,
)
from seedscape.basics.chance import derive
from seedscape.basics.noise import fractal, lattice
from seedscape.formats.scene import InstancedNode
from seedscape.growth.land.grids import softened
from seedscape.growth.sites.ranges import MESA_DRYNESS
from seedscape.growth.sites.scattering import random_at
from seedscape.growth.sites.sites import GrownSite
from seedscape.growth.sites.viewpoints import near_views
from seedscape.media.models.bedrock_shapes import (
    BLUFFS,
    BUTTRESSES,
    CRAGS,
    OUTCROPS,
    Bedrock,
    mesh_bedrock,
)
from seedscape.media.models.clearance import gaps_to, places_in_use

SLOPES = (0.76, 1.4)  # over which buttresses come in
# Their radius is this fraction of the rise within so many metres, and within these bounds.
RADIUS, RISE_WITHIN, RADIUS_RANGE = 0.42, 7.0, (1.1, 9.5)
# They would be pimples on a mountain's face, unless that is sheer. It is a face where so much of
# the land within so many metres is steep.
BROAD_FACE, FACE_WIDTH, SHEER = (0.2, 0.36), 22.0, (2.0, 2.8)
LAYERS = 0.52  # of them to a square of that radius, on the face
# Such a face has crags. They gather on what stands so many metres above the land within so many,
# and leave the gullies open.
CRAG_RADIUS, CRAG_LAYERS, RIBS, RIB_WIDTH = 15.0, 0.42, (-0.6, 0.8), 9.0
# Outcrops come in over these slopes, in level bands so many metres long and high, where noise
# passes these values. The bands gather in tracts so many metres wide.
OUTCROP_RADIUS, OUTCROP_LAYERS, OUTCROP_SLOPES = 2.8, 1.1, (0.2, 0.55)
BAND_LENGTH, BAND_HEIGHT, BANDS_FROM, SLOPE_GAIN = 45.0, 5.0, (0.41, 0.47), 0.3
TRACT_WIDTH, TRACTS_FROM = 60.0, (-0.05, 0.1)
LARGEST_SEEN = 0.065  # of the distance from the main view, where larger ones would look bare
NEAREST_OUTCROP = 50.0  # metres from it; nearer ones would be so small that grass broke them up
BURIED = 0.4  # One is left out if it lies this much of its radius inside another's rim.
MOST_SHRINKING = 0.25  # the least fraction of its radius that one is left with
# So many of a kind, over so many metres in radius, take a broken shape, which has five times the
# triangles. Those near the main view come first, up to this many metres from it.
MOST_BROKEN, SMALLEST_BROKEN, ALL_ALIKE_FROM = 160, 1.8, 220.0
# A pinnacle is narrower than so many metres for so many under its tip. The radii are of its cover.
PINNACLE_WIDTH, LOWEST_PINNACLE, PINNACLE_RADII, OVER_THE_TIP = 9.0, 7.0, (2.2, 4.2), 0.3
EDGE_ROOM, HIGHEST_BROW = 3.0, 2.0  # metres
CAMERA_ROOM, TRUNK_ROOM, WALKING_ROOM, LOWEST_TREE = 8.0, 0.8, 3.0, 3.0  # metres


class Sowing(NamedTuple):
    """The cells where a kind may stand; and for each, its usual radius and how thickly it lies."""

    kind: Bedrock
    row: Integers
    column: Integers
    radius: Amount
    layers: Floats


def buttress_nodes(site: GrownSite) -> list[InstancedNode]:
    """One for each shape that is used."""
    if site.recipe.land.seeded_form == "dunes":
        return []
    sowings = [*_on_steep_land(site), *_on_hills(site)]
    return [node for each in sowings if len(each.row) for node in sown_nodes(site, each)]


def _on_steep_land(site: GrownSite) -> list[Sowing]:
    is_steep = site.slope > SLOPES[0]
    if not is_steep.any():
        return []
    row, column = cells = np.nonzero(is_steep)
    window, slope = 2 * round(RISE_WITHIN / site.cell) + 1, site.slope[cells]
    rise = (maximum_filter(site.height, window) - minimum_filter(site.height, window))[cells]
    steep = softened(is_steep.astype(np.float32), FACE_WIDTH / site.cell)[cells]
    face = smoothstep(*BROAD_FACE, steep) * smoothstep(*SHEER[::-1], slope)
    ribs = smoothstep(*RIBS, (site.height - softened(site.height, RIB_WIDTH / site.cell))[cells])
    layers = LAYERS * (0.7 + 0.3 * smoothstep(*SLOPES, slope)) * (1 - face)
    crags = BLUFFS if site.recipe.ground.dryness > MESA_DRYNESS else CRAGS
    return [
        Sowing(BUTTRESSES, row, column, np.clip(rise * RADIUS, *RADIUS_RANGE), layers),
        Sowing(crags, row, column, CRAG_RADIUS, CRAG_LAYERS * face * ribs),
    ]


def _on_hills(site: GrownSite) -> list[Sowing]:
    """A town's hills have none, nor have those of a recipe with no stands, which is left bare."""
    is_hill = (site.slope > OUTCROP_SLOPES[0]) & (site.slope <= SLOPES[0])
    if site.towns or not site.recipe.stands or not is_hill.any():
        return []
    row, column = cells = np.nonzero(is_hill)
    x, y, steepness = column * site.cell, row * site.cell, site.slope[cells]
    bands = fractal(
        site.seed, "outcrops", (x + y) / BAND_LENGTH, site.height[cells] / BAND_HEIGHT, 2
    )
    bands = smoothstep(*BANDS_FROM, bands + smoothstep(*OUTCROP_SLOPES, steepness) * SLOPE_GAIN)
    tracts = smoothstep(
        *TRACTS_FROM, fractal(site.seed, "stony", x / TRACT_WIDTH, y / TRACT_WIDTH, 1)
    )
    layers = OUTCROP_LAYERS * bands * tracts * (_from_the_eye(site, row, column) > NEAREST_OUTCROP)
    return [Sowing(OUTCROPS, row, column, OUTCROP_RADIUS, layers)]


def sown_nodes(site: GrownSite, sowing: Sowing) -> list[InstancedNode]:
    kind, is_sown = sowing.kind, sowing.layers > 0
    row, column, layers = sowing.row[is_sown], sowing.column[is_sown], sowing.layers[is_sown]
    usual = np.broadcast_to(sowing.radius, len(is_sown))[is_sown]
    draws = (lattice(derive(site.seed, kind.name, salt), column, row) for salt in range(4))
    chance, size, turn, shape = draws
    away, slope = _from_the_eye(site, row, column), site.slope[row, column]
    usual = np.minimum(usual, np.maximum(away * LARGEST_SEEN, RADIUS_RANGE[0]))
    # Among trees they are smaller and more, or a wooded cliff would be a blank wall.
    gaps = gaps_to(_trunks(site), np.column_stack([column, row]) * site.cell)
    room = (gaps - TRUNK_ROOM) / (kind.reach + kind.sunk)
    layers = layers * (room > usual * MOST_SHRINKING)
    usual = np.clip(room, usual * MOST_SHRINKING, usual)
    wanted = site.cell**2 * np.sqrt(1 + slope * slope) / (usual * usual) * layers
    is_drawn = chance < wanted * kind.most / max(wanted.sum(), kind.most)
    row, column, turn, shape = (each[is_drawn] for each in (row, column, turn, shape))
    radius = np.minimum(usual * blend(*kind.sizes, size * size), room)[is_drawn]
    south, east = (each[row, column] for each in site.gradients)
    at = vectors(column * site.cell, site.height[row, column], row * site.cell)
    uphill = unit(vectors(east, 0.0, south))
    at += uphill * (radius * kind.sunk)[:, None]
    # A great one at the brink would stand over the land behind it like a tower.
    behind = site.at(site.height, at[:, ::2] + uphill[:, ::2] * radius[:, None])
    at[:, 1] = np.minimum(
        _bedded(kind, at[:, 1] + radius * kind.proud, radius), behind + HIGHEST_BROW
    )
    reach = radius * kind.reach
    is_kept = site.shore[row, column] > reach + 0.5
    is_kept[is_kept] = _has_room(site, at[is_kept, ::2], reach[is_kept])
    if kind.girth:
        is_kept[is_kept] = _bars_nothing(site, at[is_kept, ::2], reach[is_kept])
    if kind is BUTTRESSES:
        is_kept[is_kept] = ~_are_buried(at[is_kept], radius[is_kept])
    at, turn, radius, shape = (each[is_kept] for each in (at, turn, radius, shape))
    if kind is BUTTRESSES:
        tips, radii = _on_pinnacles(site)
        at, radius = np.vstack([at, tips]), np.append(radius, radii)
        turn, shape = (np.append(each, random_at(tips[:, ::2], 0)) for each in (turn, shape))
    is_broken = _are_prominent(site, at, radius) & bool(kind.broken_shapes)
    shape = np.where(is_broken, kind.shapes + shape * kind.broken_shapes, shape * kind.shapes)
    return shape_nodes(kind, at, turn, radius, shape)


def _on_pinnacles(site: GrownSite) -> tuple[Floats, Floats]:
    """A top and a radius for each spike of the land, which would else be a smooth cone."""
    window = 2 * round(PINNACLE_WIDTH / 2 / site.cell) + 1
    is_tip = site.height == maximum_filter(site.height, window)
    is_tip &= site.height - grey_opening(site.height, (window, window)) > LOWEST_PINNACLE
    row, column = np.nonzero(is_tip & (site.shore > PINNACLE_WIDTH))
    tips = vectors(column * site.cell, site.height[row, column] + OVER_THE_TIP, row * site.cell)
    room = (gaps_to(_trunks(site), tips[:, ::2]) - TRUNK_ROOM) / BUTTRESSES.reach
    radii = np.minimum(room, PINNACLE_RADII[1])
    is_kept = (radii > PINNACLE_RADII[0]) & _has_room(site, tips[:, ::2], radii * BUTTRESSES.reach)
    return tips[is_kept], radii[is_kept]


def _bedded(kind: Bedrock, tops: Floats, radius: Floats) -> Floats:
    """The large ones end at the nearest bed, so that their tops make ledges along the cliff."""
    if not kind.ledge_spacing:
        return tops
    beds = np.rint(tops / kind.ledge_spacing) * kind.ledge_spacing
    return np.where(np.abs(beds - tops) < radius, beds, tops)


def _are_buried(at: Floats, radius: Floats) -> Flags:
    """Those that stand mostly within a larger one, and so would be shaded only to be hidden."""
    is_buried = np.zeros(len(at), bool)
    pairs = KDTree(at[:, ::2]).query_pairs(radius.max(initial=0), output_type="ndarray")
    own, other = np.vstack([pairs, pairs[:, ::-1]]).T
    offsets = at[other] - at[own]
    is_within = length(offsets * (1, 0, 1)) < radius[other] - radius[own] * BURIED
    is_under = (offsets[:, 1] >= 0) & (offsets[:, 1] < radius[other] * BUTTRESSES.depth / 2)
    is_buried[own[is_within & is_under & (radius[own] < radius[other])]] = True
    return is_buried


def _are_prominent(site: GrownSite, at: Floats, radius: Floats) -> Flags:
    """The largest, and those that look large from the main view."""
    away = length(at - near_views(site)["scene"].eye)
    order = np.argsort(-radius / np.minimum(away, ALL_ALIKE_FROM), kind="stable")
    is_prominent = np.zeros(len(at), bool)
    is_prominent[order[:MOST_BROKEN]] = True
    return is_prominent & (radius > SMALLEST_BROKEN)


def shape_nodes(
    kind: Bedrock, at: Floats, turn: Floats, radius: Floats, shape: Floats, prefix: str = ""
) -> list[InstancedNode]:
    """One for each shape that is used. `turn` is 0..1, and `shape` is rounded down to an index."""
    nodes, indices = [], np.floor(shape).astype(np.intp)
    for index in np.unique(indices).tolist():
        mesh, rows = mesh_bedrock(kind, index), indices == index
        nodes.append(
            InstancedNode(prefix + mesh.name, mesh, at[rows], turn[rows] * 360, radius[rows])
        )
    return nodes


def _from_the_eye(site: GrownSite, row: Integers, column: Integers) -> Floats:
    """Metres from each cell to the camera of the main view."""
    east, _, south = near_views(site)["scene"][0]
    return np.asarray(
        np.sqrt(np.square(column * site.cell - east) + np.square(row * site.cell - south))
    )


def _trunks(site: GrownSite) -> Floats:
    trees = site.instances.select(lambda asset: asset.is_woody and asset.height > LOWEST_TREE)
    return trees.at[:, ::2]


def _has_room(site: GrownSite, places: Floats, reach: Floats) -> Flags:
    """They stay on the land, and keep off buildings and the places of the cameras."""
    circles = [each.clearing for each in site.buildings]
    circles += [(eye[0], eye[2], CAMERA_ROOM) for eye, _, _ in near_views(site).values()]
    has_room = site.holds(places, EDGE_ROOM)
    for x, y, radius in circles:
        has_room &= np.square(places - (x, y)).sum(1) > np.square(radius + reach)
    return has_room


def _bars_nothing(site: GrownSite, places: Floats, reach: Floats) -> Flags:
    """Those that are solid keep off paths, the ways to bridges, and all that was put in a place."""
    is_clear = gaps_to(places_in_use(site), places) > reach + WALKING_ROOM
    return is_clear & site.holds(places, CRAG_RADIUS)
