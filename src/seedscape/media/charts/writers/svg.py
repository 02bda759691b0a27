"""A sheet as SVG, with Inkscape's layers, real text, and its fonts and pictures inside it."""

import base64
from collections.abc import Iterator

from seedscape.formats.images import to_jpeg, to_png
from seedscape.media.charts.drawing import (
    MARGIN,
    Disc,
    Fill,
    Layer,
    Lines,
    Picture,
    Shape,
    Sheet,
    Stamps,
    Text,
)
from seedscape.media.charts.fonts import FONT_FAMILY, font_file
from seedscape.media.charts.writers.markup import element, numbers, root_element, text_element
from seedscape.media.charts.writers.tiles import SYMBOL_DECIMALS, decimals_at, path_text, tiles_of

FACE_DESCRIPTORS = ("font-style:normal", "font-style:italic", "font-weight:600")


def sheet_svg(sheet: Sheet, size: tuple[int, int]) -> str:
    """`size` is in pixels, for a reader that is given no other."""
    clips: dict[int, str] = {}
    body = [_style(sheet), *(_layer(layer, sheet.zoom, clips) for layer in sheet.layers)]
    box = -MARGIN, -MARGIN, sheet.width - MARGIN, sheet.height - MARGIN
    return root_element("\n".join(body), box, *size, style="font-variant-ligatures:none")


def _style(sheet: Sheet) -> str:
    faces = {mark.face for layer in sheet.layers for mark in layer.marks if isinstance(mark, Text)}
    rules = "".join(
        f"@font-face{{font-family:'{FONT_FAMILY}';{FACE_DESCRIPTORS[face]};"
        f"src:url({_address(font_file(face), 'font/ttf')})}}\n"
        for face in sorted(faces)
    )
    # Inkscape passes over this condition. Without it, it prints each font whole as a warning.
    return element("style", f"@supports (fill:none){{{rules}}}")


def _layer(layer: Layer, zoom: float, clips: dict[int, str]) -> str:
    """`clips` names the outlines that earlier layers defined."""
    parts, decimals = list[str](), decimals_at(zoom)
    attributes = {"inkscape:groupmode": "layer", "inkscape:label": layer.name}
    if layer.clip is not None:
        if id(layer.clip) not in clips:
            clips[id(layer.clip)] = f"{layer.name}-clip"
            outline = element("path", d=_path_data(layer.clip, decimals) or "M0 0")
            parts.append(element("defs", element("clipPath", outline, id=clips[id(layer.clip)])))
        attributes["clip_path"] = f"url(#{clips[id(layer.clip)]})"
    symbols = 0
    for mark in layer.marks:
        if isinstance(mark, Text):
            parts.append(text_element(mark))
        elif isinstance(mark, Picture):
            parts += _images(mark, zoom)
        elif isinstance(mark, Stamps):
            parts += _uses(mark, layer.name, symbols)
            symbols += len(mark.symbols)
        else:
            parts.append(_shape(mark, decimals))
    return element("g", "".join(parts), id=layer.name, **attributes)


def _path_data(lines: Lines, decimals: int) -> str:
    return path_text(lines, decimals, "M{}", ",{}")


def _shape(shape: Shape, decimals: int) -> str:
    opacity = shape.opacity if shape.opacity < 1 else None
    if isinstance(shape, Disc):
        place = {"cx": shape.x, "cy": shape.y, "r": shape.radius}
        return element("circle", **place, fill=shape.colour, fill_opacity=opacity)
    if not (data := _path_data(shape.lines, decimals)):
        return ""
    if isinstance(shape, Fill):
        return element("path", d=data, fill=shape.colour, fill_opacity=opacity)
    return element(
        "path",
        d=data,
        fill="none",
        stroke=shape.colour,
        stroke_width=shape.width,
        stroke_opacity=opacity,
        stroke_dasharray=numbers(shape.dashes) or None,
    )


def _uses(stamps: Stamps, layer: str, first: int) -> Iterator[str]:
    definitions = (
        element(
            "g",
            "".join(_shape(shape, SYMBOL_DECIMALS) for shape in stamps.symbols[index]),
            id=f"{layer}-{first + index}",
        )
        for index in sorted(set(stamps.which.tolist()))
    )
    yield element("defs", "".join(definitions))
    for index, (x, y), scale, turn in zip(*(each.tolist() for each in stamps[1:]), strict=True):
        transform = f"translate({x:.2f} {y:.2f})"
        transform += f"scale({scale:.4g})" * (scale != 1) + f"rotate({turn:.1f})" * (turn != 0)
        # SVG 1.1's form of link, which every reader knows. Inkscape 1.2 knows no other.
        yield f'<use xlink:href="#{layer}-{first + index}" transform="{transform}"/>'


def _images(picture: Picture, zoom: float) -> Iterator[str]:
    for (left, top, right, bottom), pixels in tiles_of(picture, zoom):
        if pixels.shape[2] == 3:
            address = _address(to_jpeg(pixels), "image/jpeg")
        else:
            address = _address(to_png(pixels, effort=2), "image/png")
        place = {"x": left, "y": top, "width": right - left, "height": bottom - top}
        yield element("image", **place, preserveAspectRatio="none", **{"xlink:href": address})


def _address(content: bytes, kind: str) -> str:
    return f"data:{kind};base64,{base64.b64encode(content).decode()}"
