"""The field declarations, read back: as types, in words and as JSON Schema."""

from functools import cache
from typing import Any, NamedTuple

import msgspec
from msgspec import inspect

from seedscape.recipes.bed import Bed
from seedscape.recipes.culture import Culture
from seedscape.recipes.fields import FORMAT
from seedscape.recipes.flower import Flower
from seedscape.recipes.rock import Rock
from seedscape.recipes.site import Site
from seedscape.recipes.structure import BuildingDesign
from seedscape.recipes.tree import Tree
from seedscape.recipes.world import World

AnyRecipe = Tree | Flower | Rock | Bed | BuildingDesign | Culture | Site | World
KINDS: dict[str, type[AnyRecipe]] = {
    "tree": Tree,
    "flower": Flower,
    "rock": Rock,
    "bed": Bed,
    "building": BuildingDesign,
    "culture": Culture,
    "site": Site,
    "world": World,
}

# Keys that loading deals with before a record is built.
PREPARED_KEYS: dict[type, dict[str, str]] = {
    record: {
        "format": "The version of the recipe format.",
        "base": "A preset or file to start from.",
    }
    for record in KINDS.values()
}
PREPARED_KEYS[Site]["biome"] = "Fills in ground, stands and life.growth, unless they are given."


class Field(NamedTuple):
    type: inspect.Type
    help: str
    unit: str
    required: bool
    default: Any


def bare(declared: inspect.Type) -> inspect.Type:
    """The type without its help and unit."""
    return declared.type if isinstance(declared, inspect.Metadata) else declared


@cache
def fields_of(record: type) -> dict[str, Field]:
    described = inspect.type_info(record)
    assert isinstance(described, inspect.StructType)
    fields = {}
    for field in described.fields:
        notes = getattr(field.type, "extra_json_schema", None) or {}
        help_line, unit = notes.get("description", ""), notes.get("unit", "")
        fields[field.name] = Field(bare(field.type), help_line, unit, field.required, field.default)
    return fields


def allowed(declared: inspect.Type) -> str:
    """What a field accepts, in words that follow "must be"."""
    match declared:
        case inspect.IntType(ge=least, le=most):
            return f"a whole number from {least:,} to {most:,}"
        case inspect.FloatType(ge=least, le=most):
            return f"a number from {least:,.10g} to {most:,.10g}"
        case inspect.BoolType():
            return "true or false"
        case inspect.LiteralType(values=words):
            return "one of " + ", ".join(map(str, words))
        case inspect.StrType(pattern=None, max_length=most):
            return f"one line of text, at most {most:,} characters"
        case inspect.StrType():
            return 'a colour such as "#4f8f35"'
        case inspect.TupleType():
            return "a place such as [40, 30]"
        case inspect.VarTupleType(item_type=item, min_length=least, max_length=most):
            return f"a list in [ ] of {least} to {most:,} entries, each {allowed(bare(item))}"
        case inspect.DictType(max_length=most):
            return f"a table of at most {most} entries"
        case inspect.UnionType(types=(inspect.IntType(), _)):
            return "a whole number, or text of at most 1,000 characters"
    return "a table"


def json_schema(biomes: list[str]) -> dict[str, Any]:
    """The JSON Schema of a recipe file of any kind."""
    schema = msgspec.json.schema(AnyRecipe)
    takes: dict[str, dict[str, Any]] = {
        "format": {"const": FORMAT},
        "base": {"type": "string"},
        "biome": {"type": "string", "anyOf": [{"enum": biomes}, {"pattern": r"\.(toml|json)$"}]},
    }
    for record, keys in PREPARED_KEYS.items():
        schema["$defs"][record.__name__]["properties"] |= {
            key: takes[key] | {"description": help_line} for key, help_line in keys.items()
        }
    return {"$schema": "https://json-schema.org/draft/2020-12/schema", **schema}
