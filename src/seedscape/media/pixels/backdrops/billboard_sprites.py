"""The sprites of a backdrop's plants: each is painted once, and stamped wherever it stands."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property
from typing import NamedTuple

import numpy as np
from scipy.ndimage import binary_erosion, maximum_filter, minimum_filter

from seedscape.basics.arrays import Flags, Integers, clamp
from seedscape.basics.noise import lattice
from seedscape.growth.assets.asset import Asset
from seedscape.media.pixels.backdrops.common_designs import CommonDesigns, common_designs
from seedscape.media.pixels.backdrops.hoar_frost import MARGIN, frosted_crown, is_frosted
from seedscape.media.pixels.backdrops.layer import BackdropLayer
from seedscape.media.pixels.backdrops.site_view import SiteView
from seedscape.media.pixels.backdrops.swaying import LEAST_HEIGHT, swaying_plant
from seedscape.media.pixels.cleanup import without_orphans, without_specks
from seedscape.media.pixels.draw_call import DrawCall
from seedscape.media.pixels.fragments import Rect
from seedscape.media.pixels.framebuffer import EMPTY, Framebuffer
from seedscape.media.pixels.framing import plant_camera
from seedscape.media.pixels.painter import paint_plant_parts
from seedscape.media.pixels.ramps import PixelMaterial
from seedscape.media.pixels.shading import STEPS
from seedscape.options import PixelStyle

CALMED_BELOW, LOWEST_TREE = 60, 6  # pixels and metres. A smaller tree loses its specks.
# A foot of more pixels than this is bedded. The others are fractions of its half width, and pixels.
LEAST_FOOT, ROUNDING, FOOT_SHADE, FRAYING, MOST_FRAYING = 4, 0.2, 0.15, 0.45, 6
FLAT_PATCH, STRANDS = 3, 0.4  # pixels across one; the fraction of it that is darkened
EDGE_STEP = 2
CHISELLED_ABOVE, BED_ROWS, BED_COLUMNS = 30, 8, 13  # pixels
BED_SLANT, CRACKED, LIT_TOP = 0.3, 0.3, 0.55  # The last two are fractions of its beds and height.
EDGE_ON = 0.6  # A tree that shows less of its breadth than this is seen edge on.
STALKS = 0.24  # of a bush's height
# Each plant takes one of these turns of hue and shifts of lightness, so that no wood is one tone.
TINTS = ((0, 0), (-6, 0.02), (7, -0.04))


class Billboard(NamedTuple):
    """One row for each pixel, counted from the foot."""

    x: Integers
    y: Integers
    material: Integers
    step: Integers
    materials: tuple[PixelMaterial, ...]
    asset: Asset

    @property
    def is_edge_on(self) -> bool:
        """A sapling's few limbs may all point at the eye. It would look like a lamp post."""
        asset = self.asset
        if not (asset.limbs.has_trunk and len(asset.clumps.limb) and len(self.x)):
            return False
        return bool(np.ptp(self.x) + 1 < np.ptp(self.y) * asset.width / asset.height * EDGE_ON)


class Standing(NamedTuple):
    """Where a billboard's foot is in the picture, and its light there."""

    column: int
    row: int
    depth: float
    band: int = 0
    is_shaded: bool = False
    tint: int = 0


class BillboardSprites:
    def __init__(self, view: SiteView, style: PixelStyle, is_animated: bool) -> None:
        self.view, self.style, self.is_animated = view, style, is_animated
        self._painted: dict[tuple[int, float, float], Billboard] = {}
        self._thawed: dict[int, Asset] = {}

    @cached_property
    def designs(self) -> CommonDesigns:
        return common_designs(self.view.site)

    def without_snow(self, assets: Sequence[Asset]) -> list[Asset]:
        return [self._thawed.setdefault(id(each), replace(each, snow=0)) for each in assets]

    def of(self, asset: Asset, size: float, turn: float) -> Billboard:
        """`size` is its longer side, in pixels."""
        key = id(asset), size, turn
        if key not in self._painted:
            camera = plant_camera(asset).scaled(size / max(asset.height, asset.width))
            if asset.solids:  # They are drawn as meshes, and its other parts must line up.
                camera = replace(camera, facing=self.view.camera.facing)
            call = DrawCall(asset, camera.seeing_turn(turn), self.style, is_tinted=False)
            self._painted[key] = _bedded(_sunk(_billboard(call)))
        return self._painted[key]

    def stamp(self, layer: BackdropLayer, billboard: Billboard, at: Standing) -> None:
        x, y, material, step, materials, asset = billboard
        if at.tint and not asset.is_rock and (is_frosted(asset) or not asset.snow):
            materials = tuple(each._replace(tint=TINTS[at.tint]) for each in materials)
        first = [layer.ramps.first_shade(each, at.band, at.is_shaded) for each in materials]
        x, y, shade = x + at.column, y + at.row, np.array(first, np.intp)[material] + step
        if self.is_animated and asset.sway and at.row - y.min(initial=at.row) > LEAST_HEIGHT:
            foot = at.column / self.view.width, at.row
            layer.swaying.append(swaying_plant(asset, x, y, foot, at.depth, shade))
        else:
            layer.buffer.draw(x, y, at.depth, shade)


def _billboard(call: DrawCall) -> Billboard:
    fragments, materials = paint_plant_parts(call)
    if not len(fragments.x):
        none = fragments.x
        return Billboard(none, none, none, none, materials, call.asset)
    rect = Rect.around(fragments.x, fragments.y)
    shade = Framebuffer.resolved(fragments, rect).shade
    left, top = rect.left, rect.top
    if is_frosted(call.asset):
        padded = np.pad(shade, MARGIN, constant_values=EMPTY)
        shade, materials = frosted_crown(call.asset, padded, materials)
        left, top = left - MARGIN, top - MARGIN
    elif call.asset.snow:
        shade = _edged(shade, len(materials) - 1, call.asset.is_rock)
    elif call.asset.is_rock and call.size > CHISELLED_ABOVE and call.style != "crisp":
        shade = _chiselled(shade)
    elif call.style == "crisp":
        shade = without_orphans(without_specks(shade))
    elif call.asset.height > LOWEST_TREE and call.size < CALMED_BELOW:
        shade = _stranded(without_orphans(shade))
    y, x = np.nonzero(shade != EMPTY)
    material, step = np.divmod(shade[y, x], STEPS)
    return Billboard(x + left, y + top, material, step, materials, call.asset)


def _edged(shade: Integers, snow: int, is_rock: bool) -> Integers:
    """Its snow is shaded at the outline, and all over a rock, or it would merge with the ground."""
    lightest = np.where(binary_erosion(shade != EMPTY), STEPS - 1 - is_rock, EDGE_STEP)
    return np.where(shade // STEPS == snow, np.minimum(shade, snow * STEPS + lightest), shade)


def _stranded(shade: Integers) -> Integers:
    """A small crown's shaded side can be one flat patch. This hangs darker strands in it."""
    is_flat = minimum_filter(shade, FLAT_PATCH) == maximum_filter(shade, FLAT_PATCH)
    y, x = np.ogrid[: len(shade), : shade.shape[1]]
    is_strand = lattice(49, x, (y + x * 2) // FLAT_PATCH) < STRANDS
    return shade - (is_flat & is_strand & (shade % STEPS > 0) & (shade != EMPTY))


def _chiselled(shade: Integers) -> Integers:
    """A large boulder's faces would be flat. They darken downward, in beds that slant."""
    y, x = np.ogrid[: len(shade), : shade.shape[1]]
    bed, under = np.divmod((y + x * BED_SLANT + lattice(51, x // 7) * 2) / BED_ROWS, 1)
    run = lattice(52, (x + bed * 5).astype(np.intp) // BED_COLUMNS, bed.astype(np.intp))
    is_low = (bed + run * 2) * BED_ROWS - x * BED_SLANT > len(shade) * LIT_TOP
    is_crack = (under * BED_ROWS < 1) & (run < CRACKED)
    darkening = np.minimum(is_low * 1 + is_crack, shade % STEPS - 1).clip(0)
    return np.where(shade != EMPTY, shade - darkening, shade)


def _sunk(billboard: Billboard) -> Billboard:
    """A leafy bush stands in the grass up to its leaves, or it would seem to be on stalks."""
    asset = billboard.asset
    if not asset.is_woody or asset.is_bare or asset.limbs.has_trunk or not len(asset.clumps.limb):
        return billboard
    y = billboard.y - round(billboard.y.min(initial=0) * STALKS)
    return _only(billboard._replace(y=y), y < 0)


def _only(billboard: Billboard, kept: Flags) -> Billboard:
    x, y, material, step, materials, asset = billboard
    return Billboard(x[kept], y[kept], material[kept], step[kept], materials, asset)


def _bedded(billboard: Billboard) -> Billboard:
    """A sprite's level foot would look cut out. This rounds it, frays it and shades it."""
    x, up = billboard.x, billboard.y.max(initial=-1) - billboard.y
    foot = x[up < 2]
    if len(foot) < LEAST_FOOT * 2:
        return billboard
    half = np.ptp(foot) / 2 + 1
    aside = clamp((x - foot.min() - half) / half, -1, 1)
    tufts = lattice(32, x // 2) * lattice(33, x // 5) * min(half * FRAYING, MOST_FRAYING)
    above = up - aside * aside * half * ROUNDING - tufts
    step = np.maximum(billboard.step - (above < half * FOOT_SHADE), 0)
    return _only(billboard._replace(step=step), above > -0.5)
