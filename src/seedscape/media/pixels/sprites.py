"""A plant or bed as finished indexed frames."""

from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

import numpy as np
from msgspec.structs import replace

from seedscape.basics.arrays import Bytes, Integers
from seedscape.basics.chance import Stream
from seedscape.basics.colour import to_bytes
from seedscape.basics.errors import SeedscapeError
from seedscape.basics.rows import joined, picked
from seedscape.growth.plants.beds import GrownBed
from seedscape.growth.plants.plant import Plant
from seedscape.growth.plants.planting import grow_plant
from seedscape.media.pixels import footing
from seedscape.media.pixels.canvas import (
    EMPTY,
    Canvas,
    outlined,
    settle,
    without_orphans,
    without_specks,
)
from seedscape.media.pixels.colouring import Colouring, colour_in, with_like_materials_joined
from seedscape.media.pixels.dabs import GROUND, LEAVES, STEPS, WOOD, Dabs, Easel, Frame, frame_round
from seedscape.media.pixels.framing import all_year_extent, viewpoint
from seedscape.media.pixels.marks import SPECKLE_MARKS, mark_room
from seedscape.media.pixels.options import LARGEST_SPRITE
from seedscape.media.pixels.painter import Painting, paint_grown
from seedscape.media.pixels.ramps import Material
from seedscape.media.pixels.wind import blown, widest_swing
from seedscape.options import PaintOptions
from seedscape.recipes.fields import Season

GROUND_COLOURS: dict[Season, str] = {
    "spring": "#7fae4e",
    "summer": "#76a049",
    "autumn": "#9c9a52",
    "winter": "#cfdbe8",
}
MOST_TRIES = 40
MOST_DABS_IN_A_LOOP = 200_000_000
PIXELS_TO_A_HEAD, PIXELS_TO_A_STALK = 5, 2
INK = "#2c3238"


class Picture(NamedTuple):
    frames: Bytes  # (frames, rows, columns) indices; 0 is transparent
    colours: Bytes  # (colours, 3), for indices from 1
    pivot: tuple[int, int]  # the foot, in pixels from the top left
    layers: dict[str, Bytes]  # like `frames`; stacked in order they give the picture
    normals: Bytes | None  # (frames, rows, columns, 4)


def paint_sprite(grown: Plant | GrownBed, options: PaintOptions) -> Picture:
    is_tiny_flower = grown.recipe.kind == "flower" and options.height < SPECKLE_MARKS
    if is_tiny_flower:
        grown = _with_fewer_stalks(grown.recipe, options.height)
    easel, painting, frame = _fitted(grown, options)
    if options.style == "crisp":
        painting = with_like_materials_joined(painting)
    ink = len(painting.materials) * STEPS
    if len(painting.dabs.x) * options.frames > MOST_DABS_IN_A_LOOP:
        raise SeedscapeError("This bed is too crowded for so many frames. Lower frames or height.")

    def moments() -> Iterator[Dabs]:
        """One at a time: together they would take far more memory than the frames do."""
        for at in range(options.frames):
            yield (
                blown(painting.dabs, easel.scale, at / options.frames)
                if easel.windy
                else painting.dabs
            )

    canvases = [
        _finished(settle(paint, frame), options, ink, not is_tiny_flower) for paint in moments()
    ]
    shades = np.stack([each.shade for each in canvases])
    parts = np.stack([each.layer for each in canvases])
    colouring = colour_in(shades, (*painting.materials, Material(INK)), options)
    frames = colouring.indices(shades)
    layers = _layers(frames, parts, moments, frame, colouring) if options.layers else {}
    normals = np.stack([_normal_map(each) for each in canvases]) if options.normal_map else None
    return Picture(frames, colouring.colours, (-frame.left, -frame.top), layers, normals)


def _with_fewer_stalks(flower: Any, height: int) -> Plant:
    """As an artist would draw it. All its heads would run together into one smear."""
    has_wide_heads = flower.bloom.rings and flower.bloom.arrangement != "spike"
    room = height // (PIXELS_TO_A_HEAD if has_wide_heads else PIXELS_TO_A_STALK)
    stems = replace(flower.stems, count=min(flower.stems.count, max(room, 1)))
    return grow_plant(replace(flower, stems=stems))


def least_frame_size(grown: Plant | GrownBed, options: PaintOptions) -> tuple[int, int]:
    """A sprite's width and height, from its extents alone. Painted, it is seldom smaller."""
    _, _, half, tall, scale, room, _ = _first_fit(grown, options)
    return int(half * scale * 0.99 + room + 1) * 2, min(
        int(tall * scale * 0.99) + room, options.height
    )


def _first_fit(grown: Plant | GrownBed, options: PaintOptions) -> Any:
    easel = viewpoint(grown)._replace(style=options.style, windy=options.frames > 1)
    low, high = all_year_extent(grown, easel)
    half, tall = max(-low[0], high[0]), high[1] - low[1]
    if options.shadow:
        if easel.level_foot:
            tall += min(max(tall, half * 2), tall * footing.DEEPEST) * footing.FLATNESS / 2
        half += tall * footing.SLANT
    scale = min(options.height / tall, LARGEST_SPRITE / 2.1 / half)
    room = mark_room(max(tall, half * 2) * scale) + options.outline
    below = (not easel.level_foot) * room + 2 * options.ground
    scale = min(max(options.height - room - below, 2) / tall, scale)
    return easel, low, half, tall, scale, room, below


def _fitted(grown: Plant | GrownBed, options: PaintOptions) -> tuple[Easel, Painting, Frame]:
    """The largest painting that fits, in a frame that is centred on the foot and suits all year."""
    easel, low, half, tall, scale, room, below = _first_fit(grown, options)
    for _ in range(MOST_TRIES):
        easel = easel._replace(scale=scale)
        # What a shadow may take is settled before painting, so that no season's canvas differs.
        usual_top = int(low[1] * scale) - room
        floor = min(usual_top + options.height, int((tall + low[1]) * scale) + below + 1)
        painting = _with_footing(grown, easel, options, max(tall, half * 2) * scale, floor)
        paint = painting.dabs
        used, margin = frame_round(paint.x, paint.y), int(options.outline)
        swing = widest_swing(paint, scale) * easel.windy
        side = (
            max(int(half * scale) + room + 1, max(-used.left, used.left + used.width) + margin)
            + swing
        )
        top = min(usual_top, used.top - margin)
        bottom = used.top + used.height + margin * (not easel.level_foot)
        if options.shadow:
            bottom = max(bottom, floor)
        top = max(top, min(bottom - options.height, used.top - margin))
        if bottom - top <= options.height and side * 2 <= LARGEST_SPRITE:
            return easel, painting, Frame(-side, top, side * 2, bottom - top)
        scale *= min(options.height / (bottom - top), LARGEST_SPRITE / side / 2) * 0.99
    raise SeedscapeError(f"height {options.height} leaves no room for this plant. Raise it.")


def _with_footing(
    grown: Plant | GrownBed, easel: Easel, options: PaintOptions, size: float, floor: int
) -> Painting:
    painting = paint_grown(grown, easel)
    paint, ground = painting.dabs, len(painting.materials)
    parts = [paint]
    if options.shadow:
        parts.append(footing.cast_shadow(paint, easel, ground, floor))
    if options.ground:
        parts.append(footing.contact(paint, ground, size, Stream(grown.recipe.seed, "contact")))
    return Painting(
        joined(parts), (*painting.materials, Material(GROUND_COLOURS[grown.recipe.season]))
    )


def _finished(canvas: Canvas, options: PaintOptions, ink: int, tidy: bool) -> Canvas:
    shade = canvas.shade
    if tidy and options.style == "crisp":
        shade = without_specks(without_specks(shade))
    tidied = without_orphans(shade) if tidy else shade
    # Single pixels of wood are bark and twigs, put there on purpose.
    on_purpose = (canvas.layer == WOOD) & (options.style == "painted")
    shade = np.where(on_purpose, shade, tidied)
    layer = np.where(canvas.shade == EMPTY, LEAVES, canvas.layer)
    canvas = Canvas(shade, np.where(shade == EMPTY, EMPTY, layer), canvas.normal)
    return outlined(canvas, ink) if options.outline else canvas


def _layers(
    frames: Bytes,
    parts: Integers,
    moments: Callable[[], Iterator[Dabs]],
    frame: Frame,
    colouring: Colouring,
) -> dict[str, Bytes]:
    """The shadow and the wood run on behind what covers them."""
    layers = {}
    for name, part in (("shadow", GROUND), ("wood", WOOD)):
        whole = np.stack(
            [settle(picked(paint, paint.layer == part), frame).shade for paint in moments()]
        )
        is_covered = (parts == LEAVES) | ((parts == WOOD) & (part == GROUND))
        layers[name] = np.where(parts == part, frames, colouring.indices(whole) * is_covered)
    return layers | {"leaves": frames * (parts == LEAVES)}


def _normal_map(canvas: Canvas) -> Bytes:
    """X to the right, Y up and Z toward the viewer."""
    x, y = canvas.normal[..., 0], -canvas.normal[..., 1]
    normal = np.stack([x, y, np.sqrt(np.maximum(1 - x * x - y * y, 0.05))], -1)
    normal /= np.linalg.norm(normal, axis=-1, keepdims=True)
    return to_bytes(np.dstack([normal * 0.5 + 0.5, canvas.shade != EMPTY]))
