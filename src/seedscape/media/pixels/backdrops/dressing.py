"""A few of the site's own rocks and bushes, set where a painter would hide a join: along the
foot of a cliff (talus), along banks, and where a stream first comes into sight.
"""

from typing import NamedTuple

import numpy as np
from scipy.ndimage import binary_dilation, binary_opening

from seedscape.basics.arrays import Flags, Floats, Integers, blend, clamp, length
from seedscape.basics.noise import gradient_noise, lattice
from seedscape.growth.assets.asset import Asset
from seedscape.growth.sites.climate import is_arid
from seedscape.media.pixels.backdrops.billboard_sprites import BillboardSprites, Standing
from seedscape.media.pixels.backdrops.falls import curtains_in
from seedscape.media.pixels.backdrops.layer import BackdropLayer
from seedscape.media.pixels.backdrops.streams import main_water

SIZES = np.array([6, 9, 13, 18, 24, 32, 42, 52, 64, 78])  # pixels
BUSHES = 0.45  # the fraction that are no rocks
BEFORE, BEFORE_LEDGE = 0.1, 0.02  # Each is drawn nearer by this fraction of its depth.
LEAST_WALL = 0.05  # of the picture's height
TALUS_METRES, SPILL = (2.0, 7.5), 0.3  # The second is how far down one may lie, in its size.
# Talus lies in heaps so wide, or it would be a seam; only a larger piece lies between them.
HEAP_WIDTH, LEAST_LONE = 0.16, 0.075  # of the picture's height
WOODS_METRES = (8.0, 15.0)  # of the trees that take its place under a wooded mountain
BRIDGE_ROOM = 0.7  # of its length
FIGURES_WITHIN = 45  # metres; nothing is set where it would tangle with one so near
CROWDING = 2.3  # how many stand in the width of one
BANKS_WITHIN, RUN_METRES = 90, 5  # metres: the farthest bank that is lined, and a run's length
WIDEST_SOURCE = 1.1  # the pixels of its first four rows, in heights of the picture
LARGEST_ON_A_BANK = 42  # pixels
THINNEST_LINED = 8  # rows; reeds and stones would hide a thinner reach

Places = tuple[Integers, Integers, Floats, Floats]  # columns, rows, depths, and sizes in pixels
NOWHERE: Places = (np.zeros(0, np.intp), np.zeros(0, np.intp), np.zeros(0), np.zeros(0))


class Group(NamedTuple):
    members: tuple[tuple[float, float], ...]  # how far aside each stands, and its size
    metres: float  # the unit of those
    limits: tuple[float, float]  # of that unit, in heights of the picture
    forward: int = 0  # rows


class Lining(NamedTuple):
    metres: tuple[float, float]  # its least and greatest size
    runs: tuple[float, float]  # It takes the runs of bank whose random value is between these.
    crowding: float


class LedgeGrowth(NamedTuple):
    metres: float
    limits: tuple[float, float]  # of its size, in heights of the picture
    crowding: float
    nearest: float  # metres; on a nearer ledge it would be a toy


LEDGE_TREES = LedgeGrowth(metres=9, limits=(0.06, 0.12), crowding=0.8, nearest=65)
LEDGE_SCRUB = LedgeGrowth(metres=4, limits=(0.04, 0.09), crowding=1.1, nearest=0)
THICKET = Group(
    ((-0.9, 0.7), (0.8, 0.8), (0.0, 1.1), (-0.45, 0.6), (0.5, 0.5)), 5, (0.055, 0.085), forward=1
)
COPSE = Group(((-0.62, 0.7), (0.7, 0.62), (0.3, 0.85), (-0.15, 1.1)), 15, (0.12, 0.19))
# How far each stands past a fall's edge and over its foot, and its size, in the fall's widths.
BY_A_FALL = np.array([(-0.3, 0.5, 1.0), (-0.55, 0, 1.1), (0.35, 0.4, 0.9), (0.6, -0.05, 0.8)])
STONES = Lining(metres=(0.7, 2.0), runs=(0, 0.17), crowding=0.9)
POND_REEDS = Lining(metres=(1.3, 2.3), runs=(0.66, 1), crowding=3.6)
STREAM_REEDS = POND_REEDS._replace(runs=(0.898, 1))


def paint_dressing(layer: BackdropLayer, sprites: BillboardSprites) -> None:
    """Before anything else stands on the ground."""
    site, designs = layer.view.site, sprites.designs
    rocks, woods = designs.rocks, designs.woods
    if not rocks:
        return
    bushes = [each for each in designs.plants if each.is_woody and not each.limbs.has_trunk]
    upland_trees = [each for each in woods if each.mark == "needle"] or woods
    dresser = Dresser(layer, sprites)
    stamp = dresser.stamp
    dresser.set_down(_beside_falls(layer), rocks)
    if woods and site.recipe.land.seeded_form == "mountains" and not is_arid(site.recipe):
        stamp(_talus(layer, WOODS_METRES), upland_trees)
    else:
        stamp(_talus(layer, TALUS_METRES), bushes or rocks, planted=BUSHES)
    conifers = [each for each in woods if each.mark == "needle"]
    scrub = [each for each in bushes if not each.clumps.blossom.any()]
    if scrub and site.season in ("spring", "summer"):  # In flower or red leaf they would be beads.
        stamp(_on_ledges(layer, LEDGE_SCRUB), scrub[:1], before=BEFORE_LEDGE)
    if conifers:  # Any other tree would be a toy there.
        stamp(_on_ledges(layer, LEDGE_TREES), conifers, before=BEFORE_LEDGE)
    if woods:
        stamp(_at_the_source(layer, COPSE), woods)
    stamp(_at_the_source(layer, THICKET), bushes or rocks, planted=BUSHES)
    if designs.reeds and not site.has_snow:
        stamp(_banks(layer, STREAM_REEDS if site.rivers else POND_REEDS), designs.reeds)
    stamp(_banks(layer, STONES), rocks)


class Dresser:
    """It keeps what it sets down clear of falls, animals and bridges."""

    def __init__(self, layer: BackdropLayer, sprites: BillboardSprites) -> None:
        self.layer, self.sprites, self._curtains = layer, sprites, curtains_in(layer)
        view = layer.view
        figures = view.site.instances.select(lambda asset: asset.moves and not asset.close_up_only)
        x, y, depth = view.project(figures.at)
        self._figures = np.stack([x, y], 1)[(depth > 0) & (depth < FIGURES_WITHIN)]

    def stamp(
        self, places: Places, designs: list[Asset], planted: float = 1, before: float = BEFORE
    ) -> None:
        """As `set_down`, at the places that are clear."""
        x, y, depth, size = places
        self.set_down((x, y, depth, size * self._are_clear(places)), designs, planted, before)

    def set_down(
        self, places: Places, designs: list[Asset], planted: float = 1, before: float = BEFORE
    ) -> None:
        """The fraction `planted` of the places take one of these, and the rest a rock."""
        layer, sprites, (x, y, depth, size) = self.layer, self.sprites, places
        for index in np.flatnonzero(size > SIZES[0]).tolist():
            kind, pick = lattice(39, np.full(2, index + x[index]), np.arange(2)).tolist()
            choices = designs if kind < planted else sprites.designs.rocks
            band, own = int(layer.haze_band(depth[index])), SIZES[size[index] > SIZES][-1]
            at = Standing(int(x[index]), int(y[index]), depth[index] * (1 - before), band)
            sprites.stamp(layer, sprites.of(choices[int(pick * len(choices))], own, 0), at)

    def _are_clear(self, places: Places) -> Flags:
        view, (x, y, depth, size) = self.layer.view, places
        is_clear = np.ones(len(x), bool)
        for drop, columns, _, ends in self._curtains:
            is_clear &= np.abs(x - columns[1]) > drop.width * view.focal / ends[1] + size / 2
        for column, row in self._figures:
            is_clear &= np.maximum(np.abs(x - column), np.abs(y - size / 2 - row)) > size
        for bridge in view.site.bridges:
            gaps = np.abs(view.places(x + 0.5, depth) - bridge.at).max(-1)
            is_clear &= gaps > length(bridge.ends[1] - bridge.ends[0]) * BRIDGE_ROOM
        return is_clear


def _talus(layer: BackdropLayer, metres: tuple[float, float]) -> Places:
    view, wall = layer.view, max(round(layer.view.height * LEAST_WALL), 1)
    is_floor = ~layer.is_cliff & ~layer.is_water & np.isfinite(layer.buffer.depth)
    is_foot = np.logical_and.reduce(
        [np.roll(layer.is_cliff, up, 0) for up in (1, wall // 2, wall)]
        + [np.roll(is_floor, -down, 0) for down in range(wall)]
    )
    is_foot[:wall] = False
    y, x = np.nonzero(is_foot)
    depth = layer.buffer.depth[y, x].astype(float)
    size = blend(*metres, np.square(lattice(37, x, y))) * view.focal / depth
    heaps = gradient_noise(67, x / (view.height * HEAP_WIDTH), y / view.height + 0.5)
    kept = (lattice(38, x, y) * size < CROWDING) & ((heaps > 0) | (size > view.height * LEAST_LONE))
    spill = lattice(44, x, y) * SPILL * TALUS_METRES[1] / metres[1]
    rows = y + (size * spill).astype(np.intp) + 1
    return x[kept], rows[kept], (depth * (1 - spill * BEFORE))[kept], size[kept]


def _beside_falls(layer: BackdropLayer) -> Places:
    """Boulders at the last one's foot, where its wet rock would cut a notch in the ground."""
    if not (layer.view.is_tidied and (curtains := curtains_in(layer))):
        return NOWHERE
    (drop, (_, column), (_, row), (_, depth)), (aside, up, sizes) = curtains[-1], BY_A_FALL.T
    unit = min(drop.width, drop.height / 2) * layer.view.focal / depth
    x = column + np.sign(aside) * drop.width * layer.view.focal / depth / 2 + aside * unit
    return x.astype(np.intp), (row - up * unit).astype(np.intp), depth + up, sizes * unit


def _on_ledges(layer: BackdropLayer, growth: LedgeGrowth) -> Places:
    view, (y, x) = layer.view, np.nonzero(layer.is_ledge)
    depth = layer.buffer.depth[y, x].astype(float)
    size = clamp(growth.metres * view.focal / depth / view.height, *growth.limits) * view.height
    size *= blend(0.6, 1.2, lattice(37, x, y))
    kept = (lattice(38, x, y) * size < growth.crowding) & (y > size) & (depth > growth.nearest)
    return x[kept], y[kept] + 1, depth[kept], size[kept]


def _banks(layer: BackdropLayer, lining: Lining) -> Places:
    """Runs along fresh water, whose smooth edge would make a canal of it."""
    view, is_water = layer.view, layer.is_water
    is_broad = binary_opening(is_water, np.ones((THINNEST_LINED, 1), bool))
    is_edge = binary_dilation(is_broad) & ~is_water
    is_edge[[0, -1]] = is_edge[:, [0, -1]] = False
    y, x = np.nonzero(is_edge & (layer.buffer.depth < BANKS_WITHIN) & (not view.site.has_open_sea))
    depth = layer.buffer.depth[y, x].astype(float)
    size = blend(*lining.metres, np.square(lattice(37, x, y))) * view.focal / depth
    run = lattice(50, *(view.places(x + 0.5, depth) // RUN_METRES).astype(np.intp).T)
    first, last = lining.runs
    kept = (run > first) & (run < last) & (lattice(38, x, y) * size < lining.crowding)
    kept &= size < LARGEST_ON_A_BANK
    return x[kept], y[kept] + 2, depth[kept], size[kept]


def _at_the_source(layer: BackdropLayer, group: Group) -> Places:
    view, (aside, sizes) = layer.view, np.array(group.members).T
    if view.site.has_open_sea or not (view.site.rivers and layer.is_water.any()):
        return NOWHERE
    unbroken = binary_dilation(layer.is_water, iterations=2)  # Grass may cross a thin reach.
    y, x = np.nonzero(main_water(unbroken) & layer.is_water)
    column, depth = x[y == y[0]].mean(), float(layer.buffer.depth[y[0], x[0]])
    size = (
        float(clamp(group.metres * view.focal / depth / view.height, *group.limits)) * view.height
    )
    is_stream = (y < y[0] + 4).sum() < view.height * WIDEST_SOURCE  # A pond's far shore is wider.
    is_stream &= size / 2 < column < view.width - size / 2
    order = np.arange(len(aside))
    rows = y[0] + 1 + order // 3 + group.forward
    return (column + aside * size).astype(np.intp), rows, depth - order, sizes * size * is_stream
