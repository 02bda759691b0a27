"""Pieces of SVG that maps and plans share. Lengths are in the sheet's own units."""

import base64
from collections.abc import Iterable, Mapping
from html import escape

import numpy as np
from contourpy import contour_generator
from PIL import Image

from seedscape.basics.arrays import Bytes, Floats
from seedscape.formats.images import to_jpeg
from seedscape.media.charts.fonts import (
    BOLD,
    FONT_STACK,
    ITALIC,
    REGULAR,
    covers,
    font_rules,
    printable,
    text_width,
)

# The longer side of the mapped area, and the paper round it.
SHEET, MARGIN = 1200, 30
PNG_ZOOM = 4 / 3
INK, PAPER = "#33414a", "#f6f0df"
NAMESPACES = {
    "xmlns": "http://www.w3.org/2000/svg",
    "xmlns:xlink": "http://www.w3.org/1999/xlink",
    "xmlns:inkscape": "http://www.inkscape.org/namespaces/inkscape",
}
FACE_ATTRIBUTES: dict[int, dict[str, object]] = {
    REGULAR: {},
    ITALIC: {"font_style": "italic"},
    BOLD: {"font_weight": 600},
}


def element(name: str, content: str = "", /, **attributes: object) -> str:
    """`content` is markup. An underscore in an attribute's name stands for a hyphen."""
    values = (
        round(value, 2) if isinstance(value, float) else value for value in attributes.values()
    )
    pairs = zip((key.replace("_", "-") for key in attributes), values, strict=True)
    listed = "".join(f' {key}="{escape(str(value))}"' for key, value in pairs)
    return f"<{name}{listed}>{content}</{name}>" if content else f"<{name}{listed}/>"


def group(parts: Iterable[str], **attributes: object) -> str:
    return element("g", "".join(parts), **attributes)


def text(words: str, x: float, y: float, **attributes: object) -> str:
    return element("text", escape(printable(words)), x=float(x), y=float(y), **attributes)


def fitted_text(
    words: str, x: float, y: float, size: float, face: int = REGULAR, spacing: float = 0
) -> str:
    """Held to its measured width, so that it keeps its place in a program that lacks our font."""
    attributes = {"font_size": size, **FACE_ATTRIBUTES[face]}
    if covers(words, face):
        # Readers disagree on `letter-spacing` beside `textLength`, so the length alone spaces them.
        attributes["textLength"] = max(text_width(words, size, face, spacing) - spacing, 0.0)
        attributes["lengthAdjust"] = "spacing" if spacing else "spacingAndGlyphs"
    elif spacing:
        attributes["letter_spacing"] = spacing
    return text(words, x, y, **attributes)


def link(address: str) -> dict[str, str]:
    """In the form of SVG 1.1, which every reader knows. Inkscape 1.2 knows no other."""
    return {"xlink:href": address}


def layer(name: str, content: str, **attributes: object) -> str:
    inkscape = {"inkscape:groupmode": "layer", "inkscape:label": name}
    return group([content], id=name, **inkscape, **attributes)


def picture(pixels: Bytes, width: float, height: float) -> str:
    """Sized for the PNG's own pixels, because the renderer is slow to stretch a picture well."""
    size = max(round(width * PNG_ZOOM), 1), max(round(height * PNG_ZOOM), 1)
    stretched = np.asarray(Image.fromarray(pixels).resize(size, Image.Resampling.BICUBIC))
    return image(to_jpeg(stretched), "jpeg", width, height)


def image(content: bytes, kind: str, width: float, height: float) -> str:
    address = f"data:image/{kind};base64,{base64.b64encode(content).decode()}"
    return element("image", width=width, height=height, preserveAspectRatio="none", **link(address))


def path_data(lines: Iterable[Floats], closed: bool = False) -> str:
    def one(line: Floats) -> str:
        return (
            "M" + " ".join(["%.1f,%.1f"] * len(line)) % tuple(line.ravel().tolist()) + "Z" * closed
        )

    return "".join(map(one, lines))


def outlines(grid: Floats, level: float, x: Floats, y: Floats) -> list[Floats]:
    """Closed rings round all that is above `level`. Those that meet the edge run on beyond it."""
    padded = np.pad(np.pad(grid, 1, "edge"), 1, constant_values=level - 1)
    east, south = (np.concatenate([at[0] - (60, 30), at, at[-1] + (30, 60)]) for at in (x, y))
    return [
        np.asarray(ring)
        for ring in contour_generator(east, south, padded, line_type="Separate").lines(level)
    ]


def scale_bar(right: float, y: float, metres_per_unit: float, ink: str = INK) -> str:
    """A true bar of a round length, in four parts, ending at `right`."""
    rounded = (step * 10.0**power for power in range(-2, 9) for step in (1, 2, 4))
    metres = max(each for each in rounded if each <= metres_per_unit * 190)
    span = metres / metres_per_unit
    boxes = [
        element(
            "rect",
            x=right - span * (at + 1) / 4,
            y=y,
            width=span / 4,
            height=5,
            fill=ink if at % 2 else "none",
        )
        for at in range(4)
    ]
    words = f"{metres / 1000:,g} km" if metres >= 1000 else f"{metres:g} m"
    return group(boxes, stroke=ink) + text(
        words, right - span / 2, y - 6, text_anchor="middle", font_size=14
    )


def rulers(width: float, height: float, scale: float, ink: str = INK) -> str:
    """Numbers along the top and the left, by which a recipe's places can be read off."""
    step = next(
        each
        for power in range(-1, 7)
        for each in np.array([1, 2, 5]) * 10.0**power
        if each * scale >= 60
    )
    across, down = (np.arange(0, side / scale + 1e-6, step) for side in (width, height))
    ticks = [f"M{at * scale:.1f} -7V5" for at in across] + [
        f"M-7 {at * scale:.1f}H5" for at in down
    ]
    numbers = [text(f"{at:g}", at * scale, -13) for at in across]
    numbers += [text(f"{at:g}", -at * scale, -13, transform="rotate(-90)") for at in down]
    return element("path", d="".join(ticks), stroke=ink) + group(
        numbers, font_size=13, text_anchor="middle"
    )


def document(
    width: float,
    height: float,
    foot: float,
    layers: Mapping[str, str],
    margins: Mapping[str, str],
    ink: str = INK,
    paper: str = PAPER,
) -> str:
    """Named layers in a frame, with `margins` drawn outside it."""
    whole = {"width": round(width + 2 * MARGIN), "height": round(height + MARGIN + foot)}
    frame = element("rect", width=width, height=height) + element(
        "rect", x=-7, y=-7, width=width + 14, height=height + 14, stroke_width=2.5
    )
    mount = (
        f"M-99-99H{width + 99:.0f}V{height + foot + 99:.0f}H-99ZM0 0H{width:.1f}V{height:.1f}H0Z"
    )
    body = [
        *(layer(name, drawn) for name, drawn in layers.items()),
        # The paper is a mount laid over the layers, which is much quicker to draw than clipping.
        layer("paper", element("path", d=mount, fill=paper, fill_rule="evenodd")),
        layer("frame", frame, fill="none", stroke=ink),
        *(layer(name, drawn) for name, drawn in margins.items()),
    ]
    return element(
        "svg",
        "\n".join(body),
        **NAMESPACES,
        viewBox=f"{-MARGIN} {-MARGIN} {whole['width']} {whole['height']}",
        font_family=FONT_STACK,
        fill=ink,
        stroke_linejoin="round",
        stroke_linecap="round",
        **whole,
    )


def with_fonts(svg: str) -> str:
    """The document with its fonts inside it, for a browser."""
    opening, rest = svg.split(">", 1)
    # Inkscape passes over this condition. Without it, it prints each font whole as a warning.
    style = element("style", f"@supports (fill:none){{{font_rules(svg)}}}")
    return f"{opening}>{style}{rest}"
