"""Tiled's JSON maps, with the tileset embedded: Phaser takes no other kind."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from seedscape.basics.arrays import Integers

PROPERTY_TYPES = {str: "string", int: "int", float: "float"}


class Marker(NamedTuple):
    name: str
    x: float  # in tiles
    y: float
    properties: Mapping[str, str | int | float]


def tiled_map(
    layers: Mapping[str, Integers],
    markers: Mapping[str, Sequence[Marker]],
    image: str,
    image_size: tuple[int, int],
    tile: int,
) -> dict[str, Any]:
    """Layers hold indices into the image's tiles, or -1 for none."""
    rows, columns = next(iter(layers.values())).shape
    shown = {"x": 0, "y": 0, "opacity": 1, "visible": True}
    listed: list[dict[str, Any]] = [
        {
            "type": "tilelayer",
            "name": name,
            "width": columns,
            "height": rows,
            "data": tiles.ravel() + 1,
            **shown,
        }
        for name, tiles in layers.items()
    ]
    count = 0
    for name, group in markers.items():
        objects = [
            _point(count + index + 1, marker, name, tile) for index, marker in enumerate(group)
        ]
        listed.append(
            {
                "type": "objectgroup",
                "name": name,
                "draworder": "topdown",
                "objects": objects,
                **shown,
            }
        )
        count += len(group)
    (width, height), sizes = image_size, {"tilewidth": tile, "tileheight": tile}
    tileset = {
        "firstgid": 1,
        "name": "seedscape",
        "image": image,
        "imagewidth": width,
        "imageheight": height,
    }
    tileset |= {
        "columns": width // tile,
        "tilecount": width // tile * (height // tile),
        "margin": 0,
        "spacing": 0,
    }
    return {
        "type": "map",
        "version": "1.10",
        "orientation": "orthogonal",
        "renderorder": "right-down",
        "infinite": False,
        "width": columns,
        "height": rows,
        "nextlayerid": len(listed) + 1,
        "nextobjectid": count + 1,
        "tilesets": [tileset | sizes],
        "layers": [layer | {"id": index + 1} for index, layer in enumerate(listed)],
        **sizes,
    }


def _point(number: int, marker: Marker, group: str, tile: int) -> dict[str, Any]:
    properties = [
        {"name": key, "type": PROPERTY_TYPES[type(value)], "value": value}
        for key, value in marker.properties.items()
    ]
    place = {"x": marker.x * tile, "y": marker.y * tile, "width": 0, "height": 0, "rotation": 0}
    return {
        "id": number,
        "name": marker.name,
        "type": group,
        "point": True,
        "visible": True,
        "properties": properties,
        **place,
    }
