"""Any asset, or a bed, as finished indexed frames: fitted, blown, resolved, tidied and coloured."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import product
from typing import NamedTuple

import numpy as np

from seedscape.basics.arrays import Bytes, Floats, Integers
from seedscape.basics.colour import to_bytes
from seedscape.basics.errors import SeedscapeError
from seedscape.basics.rows import picked
from seedscape.growth.assets.asset import Asset
from seedscape.growth.plants.beds import GrownBed
from seedscape.media.pixels.camera import Camera
from seedscape.media.pixels.cleanup import OUTLINE_COLOUR, outlined, without_orphans, without_specks
from seedscape.media.pixels.colouring import Colouring, colour_sprite, with_like_materials_joined
from seedscape.media.pixels.fitting import fitted
from seedscape.media.pixels.fragments import GROUND, LEAVES, WOOD, Fragments, Rect
from seedscape.media.pixels.framebuffer import EMPTY, Framebuffer
from seedscape.media.pixels.headings import heading_names, sprite_cameras
from seedscape.media.pixels.marks import LEAST_SPECKLED_SIZE
from seedscape.media.pixels.painter import Painting
from seedscape.media.pixels.ramps import PixelMaterial
from seedscape.media.pixels.regrowing import with_fewer_stalks
from seedscape.media.pixels.shading import STEPS
from seedscape.media.pixels.top_down.views import top_down_views
from seedscape.media.pixels.wind import blown
from seedscape.options import PaintOptions, PixelStyle

MOST_FRAGMENTS_IN_A_LOOP = 200_000_000
LEAST_NORMAL_Z_SQUARED = 0.05  # so that no normal in a normal map is quite edge-on


class Picture(NamedTuple):
    frames: Bytes  # (frames, rows, columns) indices; 0 is transparent
    colours: Bytes  # (colours, 3), for indices from 1
    pivot: tuple[int, int]  # the foot, in pixels from the top left
    layers: dict[str, Bytes]  # like `frames`; stacked in order they give the picture
    normals: Bytes | None  # (frames, rows, columns, 4)
    scale: float = np.inf  # a sprite's pixels to a metre
    headings: tuple[str, ...] = ()  # Its frames are one loop for each of these, if it has any.
    tile: int = 0  # A top-down one's sides are multiples of this.


def paint_sprite(
    grown: Asset | GrownBed,
    options: PaintOptions,
    camera: Camera | None = None,
    most_scale: float = np.inf,
) -> Picture:
    """`camera` is an orthographic one of scale 1, for a view other than the usual."""
    if options.is_top_down:
        paintings, rect, ink = top_down_views(grown, options)
        picture = _picture(paintings, rect, 1.0, replace(options, outline=True), False, ink)
        return picture._replace(tile=options.tile)
    is_tiny = options.height < LEAST_SPECKLED_SIZE
    tiny_flower = with_fewer_stalks(grown, options.height) if is_tiny else None
    grown = tiny_flower or grown
    cameras = [camera] if camera else sprite_cameras(grown, options.headings)
    paintings, rect, scale = fitted(grown, cameras, options, most_scale)
    return _picture(paintings, rect, scale, options, is_tidied=not tiny_flower)


def _picture(
    paintings: list[Painting],
    rect: Rect,
    scale: float,
    options: PaintOptions,
    is_tidied: bool,
    ink: str = OUTLINE_COLOUR,
) -> Picture:
    """Tidying would spoil what is so small that every pixel counts."""
    if options.style == "crisp" and not options.is_top_down:
        paintings = with_like_materials_joined(paintings)
    views, materials = [painting.fragments for painting in paintings], paintings[0].materials
    if sum(len(view.x) for view in views) * options.frames > MOST_FRAGMENTS_IN_A_LOOP:
        raise SeedscapeError("This bed is too crowded for so many frames. Lower frames or height.")

    def poses() -> Iterator[Fragments]:
        """One at a time: together they would take far more memory than the frames do."""
        for view, frame in product(views, range(options.frames)):
            pose = blown(view, scale, frame / options.frames) if options.frames > 1 else view
            yield pose.within(rect) if options.is_top_down else pose

    shape = len(views) * options.frames, rect.height, rect.width
    shades, tags, normals = np.empty(shape, np.int32), np.empty(shape, np.int8), []
    for index, pose in enumerate(poses()):
        buffer = Framebuffer.resolved(pose, rect, options.normal_map)
        if is_tidied:
            buffer = _tidied(buffer, options.style)
        if options.outline:
            buffer = outlined(buffer, len(materials) * STEPS, options.is_top_down)
        shades[index], tags[index] = buffer.shade, buffer.tag
        if buffer.normal is not None:
            normals.append(_normal_map(buffer.normal, buffer.shade))

    colouring = colour_sprite(shades, (*materials, PixelMaterial(ink)), options)
    frames = np.stack([colouring.indices(each) for each in shades])
    layers = _layers(frames, tags, poses, rect, colouring) if options.layers else {}
    pivot, normal_map = (-rect.left, -rect.top), np.stack(normals) if normals else None
    headings = heading_names(options.headings)
    return Picture(frames, colouring.colours, pivot, layers, normal_map, scale, headings)


def _tidied(buffer: Framebuffer, style: PixelStyle) -> Framebuffer:
    if style == "crisp":
        shade = without_orphans(without_specks(without_specks(buffer.shade)))
    else:  # Single pixels of wood are bark and twigs, put there on purpose.
        shade = np.where(buffer.tag == WOOD, buffer.shade, without_orphans(buffer.shade))
    is_filled_hole = (buffer.shade == EMPTY) & (shade != EMPTY)
    tag = np.where(shade == EMPTY, EMPTY, np.where(is_filled_hole, LEAVES, buffer.tag))
    return replace(buffer, shade=shade, tag=tag)


def _layers(
    frames: Bytes,
    tags: Integers,
    poses: Callable[[], Iterator[Fragments]],
    rect: Rect,
    colouring: Colouring,
) -> dict[str, Bytes]:
    """The shadow and the wood run on behind what covers them."""
    layers = {}
    for name, tag, covered_by in (("shadow", GROUND, (WOOD, LEAVES)), ("wood", WOOD, (LEAVES,))):
        layers[name] = np.where(tags == tag, frames, 0)
        for layer, own_tags, pose in zip(layers[name], tags, poses(), strict=True):
            alone = Framebuffer.resolved(picked(pose, pose.tag == tag), rect).shade
            np.copyto(layer, colouring.indices(alone), where=np.isin(own_tags, covered_by))
    return layers | {"leaves": np.where(tags == LEAVES, frames, 0)}


def _normal_map(normal: Floats, shade: Integers) -> Bytes:
    """RGBA, with X to the right, Y up and Z toward the viewer."""
    x, y = normal[..., 0], -normal[..., 1]
    whole = np.stack([x, y, np.sqrt(np.maximum(1 - x * x - y * y, LEAST_NORMAL_Z_SQUARED))], -1)
    whole /= np.linalg.norm(whole, axis=-1, keepdims=True)
    return to_bytes(np.dstack([whole * 0.5 + 0.5, shade != EMPTY]))
