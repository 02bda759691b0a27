"""Any asset, or a bed of them, as fragments and the materials that those index."""

from collections.abc import Iterable
from functools import reduce
from typing import NamedTuple

import numpy as np

from seedscape.basics.colour import mixed
from seedscape.basics.errors import SeedscapeError
from seedscape.basics.looks import SNOW
from seedscape.basics.rows import joined, picked
from seedscape.growth.assets.asset import Asset
from seedscape.growth.assets.parts import TWIG
from seedscape.growth.plants.beds import GrownBed
from seedscape.media.pixels.beads import paint_beads
from seedscape.media.pixels.blades import paint_blades
from seedscape.media.pixels.camera import Camera
from seedscape.media.pixels.draw_call import DrawCall
from seedscape.media.pixels.fragments import Fragments, Rect
from seedscape.media.pixels.framing import is_hedge, places_in_bed
from seedscape.media.pixels.leaves import paint_leaves
from seedscape.media.pixels.panels import paint_panels, panel_materials
from seedscape.media.pixels.ramps import PixelMaterial
from seedscape.media.pixels.shells import paint_shells
from seedscape.media.pixels.snow import with_snow
from seedscape.media.pixels.solids import paint_solids, solid_materials
from seedscape.media.pixels.wood import paint_wood
from seedscape.options import PixelStyle

MOST_FRAGMENTS = 20_000_000
# The finest winter twigs are mixed this far toward the sky, and flashing leaves toward silver.
SKY, TWIG_HAZE = "#b9c6d6", 0.42
SILVER, SILVERING = "#d5e2d2", 0.6
# Leaves shade the wood up to this fraction of the plant's size below them, by this many steps.
CROWN_SHADOW_LENGTH, CROWN_SHADOW_STEPS = 0.05, 2
WOOD_IN_BLOSSOM_STEP = 3
WOOD_SETBACK = 0.04  # how far wood is pushed back behind leaves, as a fraction of the size
GUST_LENGTH = 3  # the wavelength of the wind along a bed, in half widths of the bed


class Painting(NamedTuple):
    fragments: Fragments
    materials: tuple[PixelMaterial, ...]

    def plus(self, fragments: Fragments, materials: Iterable[PixelMaterial]) -> "Painting":
        """With more fragments, which index their own materials."""
        renumbered = fragments._replace(material=fragments.material + len(self.materials))
        return Painting(joined([self.fragments, renumbered]), (*self.materials, *materials))


def paint(
    grown: Asset | GrownBed, camera: Camera, style: PixelStyle, is_animated: bool
) -> Painting:
    if isinstance(grown, GrownBed):
        return _paint_bed(grown, camera, style, is_animated)
    return paint_asset(DrawCall(grown, camera, style, is_animated))


def paint_asset(call: DrawCall) -> Painting:
    asset = call.asset
    parts = []
    if asset.solids:
        parts.append(Painting(paint_solids(call), tuple(solid_materials(asset))))
    if asset.has_panels:
        parts.append(Painting(paint_panels(call), tuple(panel_materials(asset))))
    if asset.has_plant_parts or not parts:
        parts.append(paint_plant_parts(call))
    return reduce(lambda whole, part: whole.plus(*part), parts)


def paint_plant_parts(call: DrawCall) -> Painting:
    """Everything but solids and panels."""
    asset = call.asset
    twig_haze, silver, snow = range(len(asset.palette), len(asset.palette) + 3)
    parts = paint_leaves(call, silver) if len(asset.clumps.limb) else []
    if len(asset.limbs.parent):
        wood = paint_wood(call, twig_haze)
        if parts:
            wood = _under_leaves(wood, parts[0], call.size, asset.clumps.blossom.mean() > 0.5)
        parts.insert(0, wood)
    if len(asset.blades.rank):
        parts.append(paint_blades(call))
    if len(asset.beads.rank):
        parts.append(paint_beads(call))
    if len(asset.shells.points):
        parts.append(paint_shells(call))
    fragments = joined(parts)
    if asset.snow and len(fragments.x):
        fragments = with_snow(call, fragments, snow)
    if call.camera.is_side_view:  # What would hang below the foot lies on the ground instead.
        fragments = fragments._replace(y=np.minimum(fragments.y, -1))
    return Painting(fragments, _plant_materials(asset, call.is_tinted))


def _plant_materials(asset: Asset, is_tinted: bool) -> tuple[PixelMaterial, ...]:
    """Its palette, whose wood is never tinted; then the haze of twigs, silver leaves and snow."""
    tint = asset.tint if is_tinted else (0, 0)
    wood, rest = asset.palette[: TWIG + 1], asset.palette[TWIG + 1 :]
    leaf = asset.palette[asset.clumps.paint[0]] if len(asset.clumps.paint) else wood[-1]
    return (
        *map(PixelMaterial, wood),
        *(PixelMaterial(colour, tint) for colour in rest),
        PixelMaterial(mixed(wood[-1], SKY, TWIG_HAZE)),
        PixelMaterial(mixed(leaf, SILVER, SILVERING)),
        PixelMaterial(SNOW),
    )


def _under_leaves(wood: Fragments, leaves: Fragments, size: float, is_blossom: bool) -> Fragments:
    """A drop shadow: wood in and just under the crown is dark. In pale blossom that is a hole."""
    drop = max(int(size * CROWN_SHADOW_LENGTH), 1)
    rect = Rect.around(np.append(wood.x, leaves.x), np.append(wood.y, leaves.y), margin=drop)
    is_leafy = np.zeros(rect.area, bool)
    is_leafy[rect.flat_index(leaves.x, leaves.y)] = True
    is_shaded = is_leafy[rect.flat_index(wood.x - drop // 2, wood.y - drop)]
    shaded = WOOD_IN_BLOSSOM_STEP if is_blossom else np.maximum(wood.step - CROWN_SHADOW_STEPS, 0)
    step = np.where(is_shaded, shaded, wood.step)
    return wood._replace(step=step, z=wood.z - size * WOOD_SETBACK)


def _paint_bed(bed: GrownBed, camera: Camera, style: PixelStyle, is_animated: bool) -> Painting:
    """Each asset is painted once, and copied to each of its instances."""
    materials: dict[PixelMaterial, int] = {}
    sprites = []
    for asset in bed.instances.assets:
        # With their own tints, a bed's plants would need hundreds of colours.
        call = DrawCall(asset, camera, style, is_animated, is_hedge(bed), is_tinted=False)
        fragments, own = paint_asset(call)
        renumbered = np.array([materials.setdefault(each, len(materials)) for each in own])
        # Still fragments are kept under moving ones, which may uncover them.
        kept = np.union1d(fragments.visible(), np.flatnonzero(fragments.sway[:, 0] == 0))
        sprites.append(picked(fragments._replace(material=renumbered[fragments.material]), kept))

    copies = [sprites[index] for index in bed.instances.asset.tolist()]
    if sum(len(copy.x) for copy in copies) > MOST_FRAGMENTS:
        raise SeedscapeError(
            "This bed's plants overlap too deeply. Raise its spacing, or lower height."
        )
    places = places_in_bed(bed, camera)
    wavelength = np.abs(places[:, 0]).max() * GUST_LENGTH + 1
    placed = [
        copy._replace(
            x=copy.x + round(x),
            y=copy.y + round(y),
            z=copy.z + z,
            sway=copy.sway + (0, x / wavelength),
        )
        for copy, (x, y, z) in zip(copies, places.tolist(), strict=True)
    ]
    return Painting(joined(placed), tuple(materials))
