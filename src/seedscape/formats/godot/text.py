"""Godot's text formats, `.tscn` and `.tres`."""

import json
import re
from collections.abc import Iterator, Mapping
from itertools import count
from typing import Any

import numpy as np

from seedscape.formats.godot.records import (
    Properties,
    Resource,
    SceneNode,
    SourceFile,
    StringName,
    Variant,
    resources_in,
)

NOT_IN_NODE_NAMES = re.compile(r'[.:@/"%\\\x00-\x1f]')

References = Mapping[Resource | SourceFile, str]


def to_text(root: SceneNode | Resource, folder: str) -> bytes:
    """`folder` is the way from this file to those that it uses, such as "a/"."""
    internal, external = resources_in(root if isinstance(root, SceneNode) else root.properties)
    references: dict[Resource | SourceFile, str] = {}
    sections = []
    for number, each in enumerate(external, 1):
        path = quoted(folder + each.file)
        sections.append(f'[ext_resource type="{each.type}" path={path} id="{number}"]\n')
        references[each] = f'ExtResource("{number}")'
    for number, each in enumerate(internal, 1):
        tag = f'sub_resource type="{each.type}" id="{number}"'
        sections.append(_section(tag, each.properties, references))
        references[each] = f'SubResource("{number}")'
    if isinstance(root, SceneNode):
        header = "[gd_scene format=3]\n"
        sections += _nodes(root, _node_name(root.name), "", references)
    else:
        header = f'[gd_resource type="{root.type}" format=3]\n'
        sections.append(_section("resource", root.properties, references))
    return "\n".join([header, *sections]).encode(errors="replace")


def _nodes(node: SceneNode, name: str, parent: str, references: References) -> Iterator[str]:
    tag = f'node name={quoted(name)} type="{node.type}"'
    if parent:
        tag += f" parent={quoted(parent)}"
    yield _section(tag, node.properties, references)
    path = {"": ".", ".": name}.get(parent, f"{parent}/{name}")
    taken = set[str]()
    for child in node.children:
        unique = wanted = _node_name(child.name)
        numbers = count(2)
        while unique in taken:
            unique = f"{wanted}{next(numbers)}"
        taken.add(unique)
        yield from _nodes(child, unique, path, references)


def _node_name(name: str) -> str:
    return NOT_IN_NODE_NAMES.sub("_", name) or "_"


def _section(tag: str, properties: Properties, references: References) -> str:
    lines = [f"{name} = {_value(value, references)}\n" for name, value in properties.items()]
    return "".join([f"[{tag}]\n", *lines])


def _value(value: Any, references: References) -> str:
    match value:
        case Resource() | SourceFile():
            return references[value]
        case StringName():
            return "&" + quoted(value)
        case str():
            return quoted(value)
        case Variant():
            numbers = np.ravel(value.numbers).tolist()
            return f"{value.type}({', '.join(f'{number:.9g}' for number in numbers)})"
        case bytes():
            return f"PackedByteArray({', '.join(map(str, value))})"
        case list() | tuple():
            return f"[{', '.join(_value(each, references) for each in value)}]"
        case Mapping():
            pairs = (
                f"{_value(key, references)}: {_value(each, references)}"
                for key, each in value.items()
            )
            return f"{{{', '.join(pairs)}}}"
        case np.generic():
            return _value(value.item(), references)
    return json.dumps(value, allow_nan=False)


def quoted(text: str) -> str:
    """Godot reads JSON's escapes."""
    return json.dumps(text, ensure_ascii=False)
