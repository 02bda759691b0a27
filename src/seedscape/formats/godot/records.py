"""Scenes and resources as plain records.

A property's value is None, a bool, int, float, str, list or dict, `bytes` for a PackedByteArray,
or one of the records here.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from numpy.typing import ArrayLike

Properties = Mapping[str, Any]


@dataclass(frozen=True, eq=False)
class Variant:
    """A built-in type that is made of numbers, such as a Vector2 or a PackedVector3Array."""

    type: str
    numbers: ArrayLike


class StringName(str):
    """Godot's interned string, which the names of animations are."""


@dataclass(frozen=True, eq=False)
class Resource:
    """It is held within whatever uses it, or in its own `file`, a `.tres` or a `.res`.

    A `.res` holds all that it uses.
    """

    type: str
    properties: Properties = field(default_factory=dict)
    file: str = ""


@dataclass(frozen=True, eq=False)
class SourceFile:
    """A resource that Godot reads in a format of its own: a script, a shader or a picture."""

    type: str
    file: str
    content: bytes


@dataclass(frozen=True, eq=False)
class SceneNode:
    name: str
    type: str
    properties: Properties = field(default_factory=dict)
    children: Sequence["SceneNode"] = ()


def resources_in(value: Any) -> tuple[list[Resource], list[Resource | SourceFile]]:
    """Those held within the value, each after the ones that it uses; and those in other files."""
    internal: dict[Resource, None] = {}
    external: dict[Resource | SourceFile, None] = {}

    def visit(each: Any) -> None:
        match each:
            case Resource() | SourceFile() if each.file:
                external[each] = None
            case Resource():
                visit(each.properties)
                internal[each] = None
            case SceneNode():
                visit([each.properties, *each.children])
            case Mapping():
                visit(list(each.values()))
            case list() | tuple():
                for item in each:
                    visit(item)

    visit(value)
    return list(internal), list(external)
