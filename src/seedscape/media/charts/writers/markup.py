"""SVG's elements. All that comes from a user is escaped here."""

from collections.abc import Iterable
from html import escape

from seedscape.media.charts.drawing import HALO_OPACITY, HALO_WIDTH, Box, Text
from seedscape.media.charts.fonts import BOLD, FONT_STACK, ITALIC, REGULAR, covers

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
    """`content` is markup. An underscore in an attribute's name stands for a hyphen, and an
    attribute that is None is left out."""
    listed = "".join(
        f' {key.replace("_", "-")}="{_value(value)}"'
        for key, value in attributes.items()
        if value is not None
    )
    return f"<{name}{listed}>{content}</{name}>" if content else f"<{name}{listed}/>"


def _value(value: object) -> str:
    return f"{value:.6g}" if isinstance(value, float) else escape(str(value))


def numbers(values: Iterable[float]) -> str:
    return " ".join(f"{value:.7g}" for value in values)


def root_element(content: str, box: Box, width: int, height: int, **attributes: object) -> str:
    return element(
        "svg",
        content,
        **NAMESPACES,
        viewBox=numbers((*box[:2], box[2] - box[0], box[3] - box[1])),
        width=width,
        height=height,
        font_family=FONT_STACK,
        stroke_linejoin="round",
        stroke_linecap="round",
        **attributes,
    )


def text_element(text: Text) -> str:
    attributes = {"font_size": text.size, "fill": text.colour, **FACE_ATTRIBUTES[text.face]}
    if text.halo:
        attributes |= {"stroke": text.halo, "stroke_width": text.size * HALO_WIDTH}
        attributes |= {"stroke_opacity": HALO_OPACITY, "paint_order": "stroke"}
    if text.bend:
        origins, turns = text.letters()
        x, y, rotate = (numbers(each.round(2)) for each in (*origins.T, turns))
        attributes |= {"x": x, "y": y, "rotate": rotate}
    else:
        attributes |= {"x": text.x, "y": text.y}
        if text.turn:
            attributes["transform"] = f"rotate({numbers((text.turn, text.x, text.y))})"
        if covers(text.text, text.face):
            # It is held to its width, to keep its place in a program that lacks our font. Readers
            # disagree on `letter-spacing` beside `textLength`, so the length alone spaces it.
            attributes["textLength"] = text.width
            attributes["lengthAdjust"] = "spacing" if text.spacing else "spacingAndGlyphs"
        else:  # Its width is a guess, so it is centred in the room that was kept for it.
            attributes |= {"x": text.x + text.width / 2, "text_anchor": "middle"}
    return element("text", escape(text.text), **attributes)
