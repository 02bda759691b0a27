"""Heights in pictures: as brightness, or packed into the colours of a web map's tile."""

import io
import math
import re
from collections.abc import Callable

import numpy as np
from PIL import BmpImagePlugin, Image, JpegImagePlugin, PngImagePlugin, WebPImagePlugin

from seedscape.basics.arrays import Bytes, Flags, Floats
from seedscape.formats.rasters.georeferencing import EARTH_RADIUS, mercator_scale
from seedscape.formats.rasters.records import Heightmap, Source, Spacing

# By their first bytes. `Image.open` would warn of a large picture before we could refuse it.
DECODERS: dict[bytes, Callable[[io.BytesIO], Image.Image]] = {
    b"\x89PNG": PngImagePlugin.PngImageFile,
    b"\xff\xd8": JpegImagePlugin.JpegImageFile,
    b"RIFF": WebPImagePlugin.WebPImageFile,
    b"BM": BmpImagePlugin.BmpImageFile,
}
PNG_DEPTH_AT = 24
# Ripples fill the block that an edge crosses, and reach this fraction of its height.
JPEG_BLOCK, RINGING = 8, 0.25
BLACK_SEA = 0.05  # of the picture, at least
# A picture is in colour if this fraction of its pixels have channels this far apart.
COLOURED_FRACTION, COLOURED_SPREAD = 0.01, 24
TERRARIUM_REDS = (85, 162)  # from the deepest sea to the highest peak
MANY_GREENS = 200  # of 256
LOWEST_SHORE = -500  # metres
# A byte that wraps round changes by more than this on average, and a picture's channel by less.
WRAPPING = 32
TILE_NAME = re.compile(r"(?<![0-9])([0-9]{1,2})[-_/]([0-9]{1,7})[-_/]([0-9]{1,7})(@[0-9]x)?$")
DEEPEST_ZOOM = 22


def read_picture(source: Source) -> Heightmap:
    content = source.content
    decoder = next((each for start, each in DECODERS.items() if content.startswith(start)), None)
    if not decoder:
        raise ValueError
    with decoder(io.BytesIO(content)) as image:
        source.check_shape(image.size[::-1])
        found = _decoded(source, image)
        if image.format == "JPEG" and found.step:
            return found._replace(values=_without_ringing(found.values))
        return found


def _decoded(source: Source, image: Image.Image) -> Heightmap:
    if image.mode.startswith("I"):
        values: Floats = np.array(image, np.float64)
        if image.has_transparency_data:
            values = _cleared(values, values == image.info["transparency"])
        return Heightmap(values, False)
    if image.format == "PNG" and source.content[PNG_DEPTH_AT] == 16:
        return Heightmap(_deep_colour(source.content), False)
    if image.mode == "L" and not image.has_transparency_data:
        return Heightmap(np.array(image, np.float64), False, step=1.0)
    pixels = np.array(image.convert("RGBA"))
    colours, alpha = pixels[..., :3], pixels[..., 3]
    if alpha.min() < alpha.max() and (colours == colours[0, 0]).all():
        return Heightmap(alpha.astype(np.float64), False, step=1.0)  # Only its alpha was painted.
    return from_colours(source, colours, alpha == 0)


def _without_ringing(greys: Floats) -> Floats:
    """JPEG leaves ripples beside a sharp edge. In a black sea, each would be an islet."""
    from scipy.ndimage import label, maximum_filter, minimum_filter

    if (greys == 0).mean() < BLACK_SEA:
        return greys
    is_faint = greys < maximum_filter(greys, JPEG_BLOCK * 2 + 1) * RINGING
    greys = np.where(is_faint & (minimum_filter(greys, 3) == 0), 0, greys)
    patches, _ = label(greys > 0)
    return np.where(np.isin(patches, patches[~is_faint]), greys, 0)


def from_colours(source: Source, colours: Bytes, missing: Flags) -> Heightmap:
    """Of (rows, columns, 3)."""
    encoding = source.hints.encoding
    if encoding == "auto":
        encoding = _encoding(source, colours, ~missing | missing.all())
    if encoding == "grey":
        grey = np.array(Image.fromarray(colours).convert("L"), np.float64)
        return Heightmap(_cleared(grey, missing), False, step=1.0)
    metres = _terrain_rgb(colours) if encoding == "terrain-rgb" else _terrarium(colours)
    # Both write no data as black.
    values = _cleared(metres, missing | ~colours.any(2))
    return Heightmap(values, True, 0.0, _tile_spacing(source, values.shape), 1.0, is_tile=True)


def _cleared(values: Floats, missing: Flags) -> Floats:
    """In place. A picture that is transparent all over does not mean it."""
    if not missing.all():
        values[missing] = np.nan
    return values


def _packed(colours: Bytes) -> Floats:
    return colours[..., 0] * 65536.0 + colours[..., 1] * 256.0 + colours[..., 2]


def _terrain_rgb(colours: Bytes) -> Floats:
    return _packed(colours) / 10 - 10_000


def _terrarium(colours: Bytes) -> Floats:
    return _packed(colours) / 256 - 32_768


def _encoding(source: Source, colours: Bytes, shown: Flags) -> str:
    channels = np.ascontiguousarray(np.moveaxis(colours, 2, 0))
    is_coloured = (np.ptp(channels, axis=0) > COLOURED_SPREAD) & shown
    if np.count_nonzero(is_coloured) < COLOURED_FRACTION * np.count_nonzero(shown):
        return "grey"
    red, green, blue = channels.astype(np.int16)
    shown = shown & colours.any(2)
    low, high = red[shown].min(), red[shown].max()
    # In both, the channels are the digits of one number.
    is_rugged = _wraps(red, green, shown) and len(np.unique(green)) > MANY_GREENS
    if low == high or is_rugged or _carries(red, green, shown):
        if high <= 2 and _terrain_rgb(colours[shown]).max() > LOWEST_SHORE:
            return "terrain-rgb"
        is_whole_metres = not blue[shown].any() and len(np.unique(green)) > 2
        has_digits = low < high or is_whole_metres or _wraps(green, blue, shown)
        if TERRARIUM_REDS[0] <= low <= high <= TERRARIUM_REDS[1] and has_digits:
            return "terrarium"
    source.notify(
        "it is in colour, and its brightness is taken as height."
        ' Set land.encoding to "grey", "terrain-rgb" or "terrarium".'
    )
    return "grey"


def _changes(upper: np.ndarray, lower: np.ndarray, shown: Flags) -> tuple[np.ndarray, np.ndarray]:
    """In two channels, from each pixel to the next east or south, where the upper one changes."""
    uppers, lowers = [], []
    for one, other, both in ((upper, lower, shown), (upper.T, lower.T, shown.T)):
        change = np.diff(one, axis=0)
        counts = (change != 0) & both[1:] & both[:-1]
        uppers.append(change[counts])
        lowers.append(np.diff(other, axis=0)[counts])
    return np.concatenate(uppers), np.concatenate(lowers)


def _carries(upper: np.ndarray, lower: np.ndarray, shown: Flags) -> bool:
    """Whether `lower` falls back where `upper` counts up by one."""
    ups, downs = _changes(upper, lower, shown)
    by_one = np.abs(ups) == 1
    if by_one.sum() <= len(ups) / 4:
        return False
    return bool((downs * ups)[by_one].mean() < -WRAPPING)


def _wraps(upper: np.ndarray, lower: np.ndarray, shown: Flags) -> bool:
    """Whether `lower` jumps where `upper` changes only a little."""
    ups, downs = _changes(upper, lower, shown)
    return bool(len(ups) and np.abs(ups).mean() < WRAPPING < np.abs(downs).mean())


def _tile_spacing(source: Source, shape: tuple[int, ...]) -> Spacing | None:
    """From a name such as 10-906-404.png or 10/906/404.png: its zoom, column and row."""
    named = TILE_NAME.search(source.path.with_suffix("").as_posix())
    if not named or shape[0] != shape[1]:
        return None
    zoom, column, row = map(int, named.groups()[:3])
    if zoom > DEEPEST_ZOOM or max(column, row) >= 2**zoom:
        return None
    angle = 2 * math.pi / 2**zoom
    cell = EARTH_RADIUS * angle * mercator_scale(math.pi - (row + 0.5) * angle) / shape[1]
    return cell, cell


def _deep_colour(content: bytes) -> Floats:
    """The first channel of a 16-bit colour PNG, of which Pillow would keep only the high bytes."""
    import png

    try:
        _, _, rows, details = png.Reader(bytes=content).read()
        pixels = np.array([np.asarray(row).reshape(-1, details["planes"]) for row in rows])
    except png.Error as error:
        raise ValueError from error
    values = pixels[..., 0].astype(np.float64)
    if details["alpha"]:
        return _cleared(values, pixels[..., -1] == 0)
    if "transparent" in details:
        return _cleared(values, (pixels == details["transparent"]).all(2))
    return values
