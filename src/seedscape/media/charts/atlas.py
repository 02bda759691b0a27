"""A world's map, as SVG with named layers and real text."""

import base64
from html import escape

import numpy as np
from contourpy import contour_generator

from seedscape.basics.arrays import Bytes, Floats, even_steps
from seedscape.formats.images import to_png
from seedscape.growth.worlds.worlds import GrownWorld
from seedscape.media.charts.labels import FONT_FAMILY, place_labels
from seedscape.media.charts.relief import land_picture, sea_picture

MAP, MARGIN, FOOT = 1200, 28, 84
PORT_RADIUS, LABEL_SIZE = 4.6, 13
INK, PAPER = "#33414a", "#f6f0df"


def atlas_svg(world: GrownWorld) -> str:
    legend_rows = -(-len(world.factions) // 7)
    width, height = MAP + 2 * MARGIN, MAP + MARGIN + FOOT + (legend_rows - 1) * 24
    land = _land_path(world.height)
    layers = {
        "sea": _image(sea_picture(world.height)),
        "shallows": f'<path d="{land}" fill="none" stroke="#eaf6f266" stroke-width="7"/>',
        "land": f'<g clip-path="url(#coasts)">{_image(land_picture(world.height, MAP))}</g>',
        "coast": f'<path d="{land}" fill="none" stroke="#48626c" stroke-width=".9"/>',
        **_ports(world),
    }
    drawn = "\n".join(f'<g id="{name}">{layer}</g>' for name, layer in layers.items())
    return f"""<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" \
viewBox="{-MARGIN} {-MARGIN} {width} {height}" font-family="'{FONT_FAMILY}', Georgia, serif" \
fill="{INK}" stroke-linejoin="round">
<clipPath id="coasts"><path d="{land}" clip-rule="evenodd"/></clipPath>
<clipPath id="sheet"><rect width="{MAP}" height="{MAP}"/></clipPath>
<rect x="{-MARGIN}" y="{-MARGIN}" width="{width}" height="{height}" fill="{PAPER}"/>
<g clip-path="url(#sheet)">{drawn}</g>
<g id="frame" fill="none" stroke="{INK}"><rect width="{MAP}" height="{MAP}"/>\
<rect x="-6" y="-6" width="{MAP + 12}" height="{MAP + 12}" stroke-width="2.5"/></g>
<g id="legend" font-size="17">{_legend(world)}</g>
<g id="scale" font-size="14">{_scale_bar(world)}</g>
</svg>
"""


def _image(pixels: Bytes) -> str:
    data = base64.b64encode(to_png(pixels, effort=2)).decode()
    return f'<image width="{MAP}" height="{MAP}" href="data:image/png;base64,{data}"/>'


def _land_path(height: Floats) -> str:
    # Two rings beyond the sheet: a copy of the edge, then sea, which closes every coast.
    padded = np.pad(np.pad(height, 1, "edge"), 1, constant_values=-1)
    at = np.concatenate([[-20, -10], even_steps(len(height)) * MAP, [MAP + 10, MAP + 20]])
    rings = contour_generator(at, at, padded, line_type="Separate").lines(1e-6)
    return "".join(
        "M" + " ".join(f"{x:.1f},{y:.1f}" for x, y in np.asarray(ring)) + "Z" for ring in rings
    )


def _dot(x: float, y: float, colour: str, radius: float = PORT_RADIUS) -> str:
    return f'<circle cx="{x:.1f}" cy="{y:.1f}" r="{radius}" fill="{colour}" stroke="{PAPER}"/>'


def _ports(world: GrownWorld) -> dict[str, str]:
    scale = MAP / len(world.height)
    places = [
        (port.name, (port.cell[0] + 0.5) * scale, (port.cell[1] + 0.5) * scale)
        for port in world.ports
    ]
    dots = (
        _dot(x, y, world.factions[port.faction].colour)
        for port, (_, x, y) in zip(world.ports, places, strict=True)
    )
    labels = place_labels(places, LABEL_SIZE, PORT_RADIUS + 1, (3, 3, MAP - 3, MAP - 3), [])
    texts = "".join(f'<text x="{x:.1f}" y="{y:.1f}">{escape(text)}</text>' for text, x, y in labels)
    halo = f'stroke="{PAPER}" stroke-opacity=".7" stroke-width="2.6" paint-order="stroke"'
    return {"ports": "".join(dots), "names": f'<g font-size="{LABEL_SIZE}" {halo}>{texts}</g>'}


def _legend(world: GrownWorld) -> str:
    entries = []
    for index, faction in enumerate(world.factions):
        x, y = 8 + index % 7 * 138, MAP + 44 + index // 7 * 24
        entries.append(_dot(x, y, faction.colour, 7.5))
        entries.append(f'<text x="{x + 13}" y="{y + 5}">{escape(faction.name)}</text>')
    return "".join(entries)


def _scale_bar(world: GrownWorld) -> str:
    size = world.recipe.land.size
    metres = max(
        step * 10**power for power in range(9) for step in (1, 2, 5) if step * 10**power <= size / 6
    )
    span = metres / size * MAP
    return (
        f'<path d="M{MAP - span:.1f},{MAP + 46}v6H{MAP}v-6" fill="none" stroke="{INK}"/>'
        f'<text x="{MAP - span / 2:.1f}" y="{MAP + 44}" text-anchor="middle">'
        f"{metres / 1000:,g} km</text>"
    )
