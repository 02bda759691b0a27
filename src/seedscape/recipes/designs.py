"""Copying into a recipe every design that it names, so that it stands alone."""

import unicodedata
import zlib
from collections.abc import Callable, Container
from itertools import count
from pathlib import PureWindowsPath
from typing import Any

from msgspec.structs import replace

from seedscape.basics.errors import SeedscapeError, blaming, fold, quote
from seedscape.recipes import codes
from seedscape.recipes.bed import MOST_DESIGNS, Bed
from seedscape.recipes.catalogue import is_preset, preset_hint, preset_table
from seedscape.recipes.culture import Culture
from seedscape.recipes.origins import names_a_file
from seedscape.recipes.site import Site
from seedscape.recipes.world import World

LONGEST_STEM = 90
PLANTS, BEDS = ("tree", "flower", "rock"), ("bed",)
BUILDINGS, CULTURES = ("building",), ("culture",)
HasDesigns = Bed | Culture | Site | World
# The fields that name a design, through any lists on the way, and the kinds that each may name.
NAMING_FIELDS: dict[type, dict[str, tuple[str, ...]]] = {
    Bed: {"mix.design": PLANTS},
    Culture: {"houses": BUILDINGS, "landmark": BUILDINGS, "ships": BUILDINGS},
    Site: {
        "plants.design": PLANTS,
        "groves.design": PLANTS,
        "fields.design": PLANTS,
        "stands.design": PLANTS,
        "life.growth.design": PLANTS,
        "beds.design": BEDS,
        "hedges.design": BEDS,
        "buildings.design": BUILDINGS,
        "towns.culture": CULTURES,
        "towns.tree": PLANTS,
        "towns.crop": PLANTS,
    },
    World: {"ports.cultures": CULTURES},
}


def with_designs(recipe: HasDesigns, load: Callable[[str], Any]) -> HasDesigns:
    designs: dict[str, Any] = {
        name: with_designs(each, load) if isinstance(each, HasDesigns) else each
        for name, each in recipe.designs.items()
    }
    keys = {fold(name): name for name in designs} | {name: name for name in designs}

    def key_for(name: str, path: str, kinds: tuple[str, ...]) -> str:
        if name not in keys:
            key = _new_key(name, keys)
            if key not in keys:
                if len(designs) == MOST_DESIGNS:
                    raise SeedscapeError(f"a recipe may use at most {MOST_DESIGNS} designs.")
                # The kind is looked at first, so that codes cannot nest without end.
                if not names_a_file(name):
                    _check_kind(name, _kind_of(name, path, list(designs)), path, kinds)
                designs[key], keys[key] = load(name), key
            keys[name] = keys[key]
        _check_kind(name, designs[keys[name]].kind, path, kinds)
        return keys[name]

    def renamed(holder: Any, names: list[str], path: str, kinds: tuple[str, ...]) -> Any:
        if isinstance(holder, tuple):
            return tuple(renamed(each, names, path, kinds) for each in holder)
        if not names:
            return holder and key_for(holder, path, kinds)
        return replace(
            holder, **{names[0]: renamed(getattr(holder, names[0]), names[1:], path, kinds)}
        )

    for path, kinds in NAMING_FIELDS[type(recipe)].items():
        recipe = renamed(recipe, path.split("."), path.removesuffix(".design"), kinds)
    if isinstance(recipe, Culture):
        _check_forms(recipe, designs)
    return replace(recipe, designs=designs)


def _check_forms(culture: Culture, designs: dict[str, Any]) -> None:
    uses = {"houses": culture.houses, "landmark": (culture.landmark,), "ships": culture.ships}
    for field, names in uses.items():
        form = "ship" if field == "ships" else "house"
        for name in names:
            if designs[name].form != form:
                raise SeedscapeError(f"{field}: design {quote(name)} must have form {form}.")


def _new_key(name: str, taken: Container[str]) -> str:
    """A file goes by its stem, with a number if a preset or another design has that name."""
    if not names_a_file(name):
        return f"shared-{zlib.crc32(name.encode()):08x}" if codes.is_code(name) else fold(name)
    stem = fold(PureWindowsPath(name).stem.encode(errors="replace").decode())[:LONGEST_STEM]
    stem = unicodedata.normalize("NFC", stem) or "design"
    keys = (f"{stem}-{number}" if number > 1 else stem for number in count(1))
    return next(key for key in keys if key not in taken and not is_preset(key))


def _kind_of(name: str, path: str, own_names: list[str]) -> object:
    if is_preset(name):
        return preset_table(name)["kind"]
    if not codes.is_code(name):
        hint = preset_hint("culture" if "culture" in path else name, own_names)
        raise SeedscapeError(
            f"{path}: design {quote(name)} is no preset, file or name under designs.{hint}"
        )
    with blaming(f"{path}: the share code {quote(name)}"):
        return codes.unpack(name).get("kind")


def _check_kind(name: str, kind: object, path: str, kinds: tuple[str, ...]) -> None:
    if kind not in kinds:
        raise SeedscapeError(f"{path}: design {quote(name)} must be a {' or a '.join(kinds)}.")
