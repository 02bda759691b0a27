"""Tiled's JSON maps, with the tileset embedded: Phaser takes no other kind."""

from collections.abc import Mapping, Sequence
from itertools import count
from typing import Any, NamedTuple

from seedscape.basics.arrays import Integers

PROPERTY_TYPES = {str: "string", int: "int", float: "float", bool: "bool"}
SHOWN = {"x": 0, "y": 0, "opacity": 1, "visible": True}

Properties = Mapping[str, str | int | float]
Record = dict[str, Any]


class Marker(NamedTuple):
    name: str
    x: float  # in tiles
    y: float
    properties: Properties


def map_of(layers: Sequence[Record], tilesets: Sequence[Record], properties: Properties) -> Record:
    """It has its first layer's size and its first tileset's grid. All is numbered here."""
    numbers = count(1)
    numbered: list[Record] = [layer | {"id": number} for number, layer in enumerate(layers, 1)]
    for layer in numbered:
        if "objects" in layer:
            layer["objects"] = [each | {"id": next(numbers)} for each in layer["objects"]]
    return {
        "type": "map",
        "version": "1.10",
        "orientation": "orthogonal",
        "renderorder": "right-down",
        "infinite": False,
        "width": layers[0]["width"],
        "height": layers[0]["height"],
        "tilewidth": tilesets[0]["tilewidth"],
        "tileheight": tilesets[0]["tileheight"],
        "nextlayerid": len(layers) + 1,
        "nextobjectid": next(numbers),
        "properties": _listed(properties),
        "tilesets": tilesets,
        "layers": numbered,
    }


def tileset(name: str, first_gid: int, image: str, size: tuple[int, int], tile: int) -> Record:
    width, height = size
    return {
        "firstgid": first_gid,
        "name": name,
        "image": image,
        "imagewidth": width,
        "imageheight": height,
        "tilewidth": tile,
        "tileheight": tile,
        "columns": width // tile,
        "tilecount": width // tile * (height // tile),
        "margin": 0,
        "spacing": 0,
    }


def tile_layer(name: str, tiles: Integers) -> Record:
    """Of indices into the first tileset, or -1 for none."""
    rows, columns = tiles.shape
    size = {"width": columns, "height": rows}
    return {"type": "tilelayer", "name": name, **size, **SHOWN, "data": tiles.ravel() + 1}


def object_layer(name: str, objects: Sequence[Record]) -> Record:
    return {
        "type": "objectgroup",
        "name": name,
        "draworder": "topdown",
        **SHOWN,
        "objects": objects,
    }


def point_layer(name: str, markers: Sequence[Marker], tile: int) -> Record:
    return object_layer(name, [point(marker, name, tile) for marker in markers])


def rectangle(x: float, y: float, width: float, height: float) -> Record:
    place = {"x": x, "y": y, "width": width, "height": height, "rotation": 0}
    return {"name": "", "type": "", "visible": True, **place}


def point(marker: Marker, kind: str, tile: int) -> Record:
    about = {"name": marker.name, "type": kind, "properties": _listed(marker.properties)}
    return rectangle(marker.x * tile, marker.y * tile, 0, 0) | about | {"point": True}


def _listed(properties: Properties) -> list[Record]:
    return [
        {"name": key, "type": PROPERTY_TYPES[type(value)], "value": value}
        for key, value in properties.items()
    ]
