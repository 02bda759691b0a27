"""The symbols of ports, towns and the recipe's own places."""

import tomllib
from functools import cache
from importlib.resources import files
from typing import Any

from seedscape.media.charts.drawing import Disc, Fill, Shape, Stroke, Symbol, rectangle
from seedscape.media.charts.outlines import lines_of

PORT_RADIUS, CAPITAL_RADIUS, TOWN_RADIUS, PLACE_RADIUS = 3.3, 5.2, 2.0, 7.5
RED = "#a8392b"
LINE_WIDTH, HALO_WIDTH, HALO_OPACITY = 0.125, 0.5, 0.8  # of a drawing's half-width


def port_symbol(colour: str, ink: str, paper: str, is_capital: bool = False) -> Symbol:
    radius = CAPITAL_RADIUS if is_capital else PORT_RADIUS
    rings = [(radius + 0.8, paper), (radius, ink), (radius - 0.65, colour)]
    rings += [(2.3, paper), (1.1, ink)] * is_capital
    return [Disc(0, 0, *ring) for ring in rings]


def town_symbol(ink: str, paper: str) -> Symbol:
    square = [rectangle(-1, -1, 1, 1) * TOWN_RADIUS]
    return [Fill(square, paper), Stroke(square, ink, 0.9)]


@cache
def place_symbol(name: str, ink: str, paper: str) -> Symbol:
    shapes = sign(name, ink, paper)
    halo = Stroke([line for each in shapes for line in each.lines], paper, HALO_WIDTH, HALO_OPACITY)
    enlarged: list[Shape] = []
    for shape in (halo, *shapes):
        shape = shape._replace(lines=[line * PLACE_RADIUS for line in shape.lines])
        if isinstance(shape, Stroke):
            shape = shape._replace(width=shape.width * PLACE_RADIUS)
        enlarged.append(shape)
    return enlarged


@cache
def sign(name: str, ink: str, paper: str) -> list[Fill | Stroke]:
    """One of the drawings in signs.toml."""
    drawing, shapes = _drawings()[name], list[Fill | Stroke]()
    for paint, path in drawing["parts"]:
        lines = lines_of(path)
        if paint != "line":
            shapes.append(Fill(lines, {"ink": ink, "paper": paper, "red": RED}.get(paint, paint)))
        if paint not in ("ink", "red"):
            shapes.append(Stroke(lines, ink, drawing.get("width", LINE_WIDTH)))
    return shapes


@cache
def _drawings() -> dict[str, Any]:
    return tomllib.loads(files(__package__).joinpath("signs.toml").read_text(encoding="utf-8"))
