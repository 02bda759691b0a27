"""From plain data to a checked recipe that stands alone, with all that it names copied in."""

from functools import cache
from pathlib import Path
from typing import Any

from msgspec.structs import replace

from seedscape.basics.errors import SeedscapeError, blaming, choose, fold, quote
from seedscape.basics.notices import listed, notify
from seedscape.recipes import codes
from seedscape.recipes.bed import MOST_DESIGNS
from seedscape.recipes.catalogue import biome_table, is_preset, preset_table
from seedscape.recipes.checking import Checker, Table, folded_keys, plain
from seedscape.recipes.designs import HasDesigns, with_designs
from seedscape.recipes.fields import FORMAT
from seedscape.recipes.idle import report_idle
from seedscape.recipes.origins import NO_FILES, Provenance, names_a_file
from seedscape.recipes.overrides import overlay
from seedscape.recipes.parsing import read_table
from seedscape.recipes.schema import KINDS, AnyRecipe
from seedscape.recipes.site import Site
from seedscape.recipes.world import World

# A site's designs may be beds or cultures, which have designs of their own.
DEEPEST_DESIGN = 2
BIOME_PARTS = ("ground", "stands", "life", "features")
BIOME_KEYS = (*BIOME_PARTS, "viewpoint", "designs", "biome", "format")


def build(table: Table, origin: Provenance, checker: Checker | None = None) -> AnyRecipe:
    table = _with_base(table, origin)
    if "kind" not in table:
        if {"cell", "rivers", "lakes"} <= table.keys():
            raise SeedscapeError("this is data that grow wrote. Give the recipe that it came from.")
        raise SeedscapeError(f"kind is missing. It must be one of {', '.join(KINDS)}.")
    record = KINDS[choose("kind", table.pop("kind"), KINDS)]
    recipe = (checker or Checker()).record(record, table)
    if isinstance(recipe, Site | World) and recipe.land.heightmap:
        if origin.folder is None:
            raise SeedscapeError("it names a heightmap file, which a share code may never do.")
        heightmap = str(origin.locate(recipe.land.heightmap))
        recipe = replace(recipe, land=replace(recipe.land, heightmap=heightmap))
    if isinstance(recipe, HasDesigns):
        return with_designs(recipe, lambda name: _named(name, origin))
    return recipe


def from_written(table: Table, origin: Provenance) -> AnyRecipe:
    """From a table that a user wrote, who is told of any field in it that does nothing."""
    recipe = build(table, origin)
    # A saved recipe spells out every field, asked for or not, and its comments mark the idle ones.
    if "format" not in folded_keys(table, ""):
        report_idle(recipe, table)
    return recipe


def from_file(path: Path, origin: Provenance) -> AnyRecipe:
    key = "recipe", str(path)
    if key not in origin.loaded:
        inner, table = origin.within(path), read_table(path)
        with blaming(path):
            origin.loaded[key] = from_written(table, inner)
    return origin.loaded[key]


def from_code(code: str) -> AnyRecipe:
    checker = Checker(cleaning=True)
    with blaming("Share code"):
        recipe = build(codes.unpack(code), NO_FILES, checker)
    if checker.changes:
        notify(f"The share code was cleaned: {listed(checker.changes, '; ')}.")
    return recipe


def from_preset(name: str) -> AnyRecipe:
    return _with_own_designs(_cached_preset(fold(name)))


def biome_of(name: object, origin: Provenance) -> Table:
    """The part of a site that a biome fills in. A file holds just that, or else a whole site."""
    if not names_a_file(str(name)):
        return _with_base(biome_table(name), NO_FILES)
    path = origin.locate(str(name))
    inner, table = origin.within(path), folded_keys(read_table(path), "")
    with blaming(path):
        is_whole = "kind" in table or "base" in table
        if not is_whole and (others := [key for key in table if key not in BIOME_KEYS]):
            raise SeedscapeError(f"a biome holds ground, stands and life, not {quote(others[0])}.")
        site = from_written(table if is_whole else table | {"kind": "site"}, inner)
        if not isinstance(site, Site):
            raise SeedscapeError(f"this is a {site.kind}, and not a biome or a site.")
    used = {stand.design for stand in site.stands + site.life.growth}
    designs = {name: design for name, design in site.designs.items() if name in used}
    parts = {part: getattr(site, part) for part in BIOME_PARTS}
    if not is_whole:  # A whole site's viewpoint is a place on its own land.
        parts["viewpoint"] = site.viewpoint
    return plain(parts | {"designs": designs})


@cache
def _cached_preset(name: str) -> AnyRecipe:
    return build(preset_table(name), NO_FILES)


def _with_own_designs(recipe: Any) -> Any:
    """All else in a recipe is frozen, but a caller could change its dict of designs."""
    if not isinstance(recipe, HasDesigns):
        return recipe
    designs = {name: _with_own_designs(each) for name, each in recipe.designs.items()}
    return replace(recipe, designs=designs)


def _named(name: str, origin: Provenance) -> AnyRecipe:
    """The design that a recipe names."""
    if names_a_file(name):
        return from_file(origin.locate(name), origin)
    return from_code(name) if codes.is_code(name) else from_preset(name)


def _with_base(table: Table, origin: Provenance, depth: int = 0) -> Table:
    """The table laid over its biome and its base; and so for each of its designs."""
    table = folded_keys(table, "")
    designs = table.get("designs")
    if isinstance(designs, dict) and len(designs) <= MOST_DESIGNS and depth < DEEPEST_DESIGN:
        table["designs"] = {
            name: _with_base(each, origin, depth + 1) if isinstance(each, dict) else each
            for name, each in designs.items()
        }
    version = table.pop("format", FORMAT)
    if str(version) not in (str(FORMAT), f"{FORMAT}.0"):
        raise SeedscapeError(f"format is {quote(version)}; this Seedscape reads format {FORMAT}.")
    base: Table = {}
    if "base" in table:
        name = str(table.pop("base"))
        with blaming("base"):
            base = plain(_named(name, origin) if names_a_file(name) else from_preset(name))
    kind = fold(str(table.get("kind", base.get("kind"))))
    if base and kind != base["kind"]:
        raise SeedscapeError(f"kind is {quote(table['kind'])}, but its base is a {base['kind']}.")
    if kind == "site" and "biome" in table:
        base = overlay(base, biome_of(table.pop("biome"), origin))
    table = overlay(base, table)
    designs = table.get("designs")
    if isinstance(designs, dict) and len(designs) <= MOST_DESIGNS:
        table["designs"] = {name: _over_preset(name, each) for name, each in designs.items()}
    return table


def _over_preset(name: str, design: Any) -> Any:
    """A design that has a preset's name, and no kind or base, alters that preset."""
    if isinstance(design, dict) and "kind" not in design and is_preset(str(name)):
        return overlay(plain(from_preset(name)), design)
    return design
