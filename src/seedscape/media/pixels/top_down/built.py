"""Buildings, ships, wares, animals and people, seen from the south and above."""

from dataclasses import replace

import numpy as np

from seedscape.basics.arrays import TINY, Floats, bounds, interpolate, sine_cosine
from seedscape.basics.rows import joined, picked
from seedscape.growth.assets.asset import Asset
from seedscape.growth.assets.solids import Solid
from seedscape.growth.props.grown import GrownBuilding
from seedscape.media.pixels.draw_call import DrawCall
from seedscape.media.pixels.fragments import Rect
from seedscape.media.pixels.painter import Painting, paint_asset
from seedscape.media.pixels.panels import seen_panels
from seedscape.media.pixels.solids import solid_triangles
from seedscape.media.pixels.top_down.oblique import ObliqueCamera
from seedscape.media.pixels.top_down.roof_snow import with_bare_eaves
from seedscape.media.pixels.top_down.stance import SMALL_TILE, Figure, centred, in_whole_tiles
from seedscape.options import PaintOptions

# Degrees. At 45 the ground is at the map's own scale, which a quay or a town's wall must keep.
PITCH, TRUE_PITCH, ANIMAL_PITCH, HOUSE_PITCH = 33.0, 45.0, 15.0, 28.0
# A building of so many metres tall is enlarged by so much, so that a figure fits its door.
HOUSE_GAINS = np.array([7.0, 12, 22]), np.array([1.42, 1.3, 1.0])
FACING_SOUTH = -90.0  # the turn that brings a front from +X toward the viewer
WALKING_HEIGHT = 1.0  # metres; what is lower stands in the way
# What is smaller than this many tiles is enlarged, by the square root of how much smaller.
SMALL_TILES = 2.6
CHUBBINESS = 1.3  # how much stouter an animal or a person is drawn
BOOM_HEIGHT, BOOM_GIRTH, BOOM_COLOUR = 1.2, 0.14, "#c89858"  # in metres; in tiles
FLAT_WITHIN = 0.02  # of a normal
GLAZING = "#78b0d8"
# These are pixels, at the smallest tile.
GLINT_GAP = 7
PARAPET_SHADE, SLAB_DEPTH = (4, 7), 4  # rows under a flat roof; of its slabs
ROUND_BELOW = 1.6  # A square reaches 2 along its diagonal, and a circle 1.41.
SHADOW_REACH = 1 / 8  # of a tile, to the south and east


def built_figure(asset: Asset, options: PaintOptions, turn: float, is_free: bool) -> Figure:
    """One that `is_free` may take any turn, and is not brought square to the map."""
    tile, is_house = options.tile, _is_house(asset)
    scale, pitch = tile / options.metres, PITCH
    if asset.is_structure and not is_house and not asset.floats:
        pitch = TRUE_PITCH
    elif not asset.is_structure:
        tiles = max(asset.height, asset.width) / options.metres
        scale *= max(np.sqrt(SMALL_TILES / tiles), 1)
        pitch = ANIMAL_PITCH if asset.layer == "animals" else pitch
    blocks = asset.recipe.blocks if isinstance(asset, GrownBuilding) else ()
    if any("sweeps" in each.features for each in blocks):
        asset = replace(asset, snow=0)  # Between a mill's sails, it would look like tears.
    if is_house:
        scale, pitch = scale * float(interpolate(asset.height, *HOUSE_GAINS)), HOUSE_PITCH
        asset = replace(asset, solids=_above_ground(asset))
        turn = turn if is_free else FACING_SOUTH - 90 + asset.record.get("facing", 90)
    elif asset.layer == "animals":
        asset, turn = _chubby(asset), turn if is_free else round(turn / 180) * 180
    elif not is_free and not asset.floats and not asset.is_structure:
        across, _, along = np.ptp(_corners(asset), axis=0)
        is_fence = asset.layer == "fences"
        turn = round(turn / 90) * 90 if is_fence else FACING_SOUTH * (along > across * 0.9)
    if asset.floats and asset.has_panels:
        asset = replace(asset, panels=picked(asset.panels, asset.panels.corners[..., 1].max(1) > 0))
        asset = replace(asset, solids=tuple(_stout(each, scale, tile) for each in asset.solids))
    camera = ObliqueCamera(scale, pitch).seeing_turn(turn)
    painting = paint_asset(DrawCall(asset, camera, options.style))
    if is_house:
        painting = _glazed(painting)
    if any(each.roof == "flat" for each in blocks):
        painting = _with_terraces(painting, pitch, tile // SMALL_TILE)
    if is_house and asset.snow:
        bare = paint_asset(DrawCall(replace(asset, snow=0), camera, options.style))
        painting = with_bare_eaves(painting, _glazed(bare), tile // SMALL_TILE)
    if is_house:
        painting = _without_cracks(painting)

    corners = _corners(asset)
    (left, top), (right, bottom) = bounds(camera.project(corners)[:, :2])
    reach = round(tile * SHADOW_REACH)
    base = _base(corners, camera)
    below = max(bottom, base.height / 2, tile / 8) + reach + 1
    frame = in_whole_tiles(max(-left, right) + reach + 1, 2 - top, below, tile)
    if asset.stands_on != "ground" or (asset.is_structure and not is_house):
        return Figure(painting, frame, (), base if asset.floats and asset.has_panels else None)
    if not is_house:
        width = min(base.width, tile / 2) if asset.moves else base.width
        depth = max(base.height, tile / 4)
        shadow = centred(width + reach * 2, depth + reach, reach // 2, reach // 2)
        return Figure(painting, frame, (shadow,), None if asset.moves else base)
    shadow = Rect(base.left + reach, base.top, base.width + 1, base.height + reach + 1)
    door = None if is_free else (0, base.top + base.height)
    return Figure(painting, frame, (shadow,), base, door, is_square=not _is_round(corners))


def _without_cracks(painting: Painting) -> Painting:
    """A ridge beam's faces are each rounded to whole rows, and may part. It would be outlined."""
    x, y, *_ = fragments = painting.fragments
    rect = Rect.around(x, y, margin=2)
    at, is_covered = rect.flat_index(x, y), np.zeros(rect.area, bool)
    is_covered[at] = True
    over = picked(fragments, ~is_covered[at + rect.width] & is_covered[at + rect.width * 2])
    return painting._replace(fragments=joined([fragments, over._replace(y=over.y + 1)]))


def _glazed(painting: Painting) -> Painting:
    """Its windows show the sky."""
    materials = (
        each._replace(colour=GLAZING) if each.is_window else each for each in painting.materials
    )
    x, y, _, material, step, *_ = fragments = painting.fragments
    is_glass = np.array([each.is_window for each in painting.materials])[material]
    step = np.where(is_glass, np.where((x + y) % GLINT_GAP < 2, 4, 2), step)
    return Painting(fragments._replace(step=step), tuple(materials))


def _with_terraces(painting: Painting, pitch: float, zoom: int) -> Painting:
    """A flat roof is darkened and paved, and shades its wall, or they would be one blank."""
    fragments = painting.fragments
    _, upright = sine_cosine(pitch).tolist()
    across, down = fragments.normal.T
    is_flat = (np.abs(across) < FLAT_WITHIN) & (np.abs(down + upright) < FLAT_WITHIN)
    x, y, (near, far) = fragments.x, fragments.y, PARAPET_SHADE
    rect = Rect.around(x, y, far * zoom)
    front = np.full(rect.area, -np.inf)
    np.maximum.at(front, at := rect.flat_index(x, y), fragments.z)
    roof = np.zeros(rect.area, bool)
    roof[at[is_flat & (fragments.z == front[at])]] = True
    is_shaded = (
        roof[rect.flat_index(x, y - far * zoom)] & ~roof[rect.flat_index(x, y - near * zoom)]
    )
    step = np.where(is_shaded, np.minimum(fragments.step, 2), fragments.step)
    course, row = np.divmod(y // zoom, SLAB_DEPTH)
    is_joint = (row == 0) & ((x // zoom + course * SLAB_DEPTH) % (SLAB_DEPTH * 2) > 2)
    step = np.where(is_flat, (fragments.step - 1).clip(1, 2 - is_joint), step)
    return painting._replace(fragments=fragments._replace(step=step))


def _is_round(corners: Floats) -> bool:
    """Whether its foot keeps well clear of the corners of its box."""
    low = _foot(corners)
    least, most = bounds(low)
    out = np.abs(low * 2 - least - most)[:, ::2] / ((most - least)[::2] + TINY)
    return bool(out.sum(1).max() < ROUND_BELOW)


def _is_house(asset: Asset) -> bool:
    is_building = isinstance(asset, GrownBuilding) or "facing" in asset.record
    return is_building and asset.stands_on == "ground"


def _chubby(asset: Asset) -> Asset:
    solids = (
        each._replace(wide=each.wide * CHUBBINESS, tall=each.tall * CHUBBINESS)
        for each in asset.solids
    )
    return replace(asset, solids=tuple(solids))


def _stout(solid: Solid, scale: float, tile: int) -> Solid:
    """A boom that was a dark hairline would be lost on the sea, and its float would be adrift."""
    along, up, across = np.abs(np.subtract(solid.end, solid.start))
    is_low = max(solid.start[1], solid.end[1]) < BOOM_HEIGHT
    least = BOOM_GIRTH * tile / scale
    if solid.role == "rope" or not is_low or across <= max(along, up / 2) or solid.wide >= least:
        return solid
    return solid._replace(wide=least, tall=least, colour=BOOM_COLOUR)


def _above_ground(asset: Asset) -> tuple[Solid, ...]:
    """A map's ground is level, so a house needs no footings or steps."""
    return tuple(each for each in asset.solids if min(each.start[1], each.end[1]) > 0)


def _corners(asset: Asset) -> Floats:
    of_solids = [solid_triangles(asset)[0].reshape(-1, 3)] if asset.solids else []
    return np.vstack([seen_panels(asset).corners.reshape(-1, 3), *of_solids])


def _foot(corners: Floats) -> Floats:
    """Those that stand in a walker's way, or else the lowest."""
    return corners[corners[:, 1] <= max(WALKING_HEIGHT, corners[:, 1].min())]


def _base(corners: Floats, camera: ObliqueCamera) -> Rect:
    """The ground under its lowest parts."""
    low = _foot(corners)
    (left, top), (right, bottom) = np.rint(bounds(camera.project(low * (1, 0, 1))[:, :2])).tolist()
    return Rect(int(left), int(top), max(int(right - left), 1), max(int(bottom - top), 1))


def least_side(asset: Asset, options: PaintOptions) -> int:
    """Its picture's longer side is at least about this many pixels."""
    return int(max(asset.height, asset.width) * options.tile / options.metres)
