"""What a running studio holds between requests, and the steps that its jobs share."""

import inspect
from collections import defaultdict
from typing import Any

import msgspec

from seedscape import api
from seedscape.basics.errors import choose
from seedscape.basics.files import read_limited
from seedscape.basics.notices import notices
from seedscape.formats import heightmaps
from seedscape.options import KINDS_OF
from seedscape.recipes.checking import Table
from seedscape.recipes.loading import source_name
from seedscape.studio.latest import Latest
from seedscape.studio.products import page_options
from seedscape.studio.shelf import NO_FILES, Files, Shelf, heightmap_of, page_table
from seedscape.studio.site_scenes import SiteScenes

OptionValues = dict[str, str | float | int | bool | list[str | float]]
USUAL_OPTIONS: OptionValues = {}


class Session:
    """The page holds the user's work. Here are only copies of files, and caches."""

    def __init__(self, shelf: Shelf, source: str | None) -> None:
        self.shelf = shelf
        self.scenes = SiteScenes()
        self.launched = self._launch(source) if source else None
        self._checked = Latest[Any]()
        self._grown_by_kind = defaultdict[str, Latest[Any]](Latest)

    def recipe(self, table: Table, files: Files, *kinds: str) -> Any:
        """The checked recipe of a page's table. If `kinds` are given, it must be of one."""
        recipe = self.shelf.recipe(table, files)
        if kinds:
            choose("kind", recipe.kind, kinds)
        return recipe

    def grow(self, table: Table, files: Files, *kinds: str) -> Any:
        """The latest of each kind is cached, since one edit is checked and then drawn."""
        key = msgspec.json.encode([table, files])
        recipe = self._checked.of(key, lambda: self.recipe(table, files))
        choose("kind", recipe.kind, kinds or [recipe.kind])
        return self._grown_by_kind[recipe.kind].of(recipe, lambda: self._grow(recipe))

    def _grow(self, recipe: Any) -> Any:
        """A site runs only the stages that an edit touches."""
        source: Any = self.scenes.pipeline.grow(recipe) if recipe.kind == "site" else recipe
        return api.grow(source)

    def make(
        self,
        verb: str,
        table: Table,
        files: Files,
        options: OptionValues,
        palette: Files = NO_FILES,
        name: str | None = None,
    ) -> Any:
        """The result of a public verb. `palette` and `name` go only to a verb that takes them."""
        verb = choose("verb", verb, KINDS_OF)
        keywords = self.keywords(verb, options, palette, name)
        return getattr(api, verb)(self.grow(table, files, *KINDS_OF[verb]), **keywords)

    def keywords(
        self, verb: str, options: OptionValues, palette: Files, name: str | None
    ) -> dict[str, Any]:
        allowed = page_options(verb)
        keywords: dict[str, Any] = {
            choose(f"{verb}'s option", option, allowed): value for option, value in options.items()
        }
        takes = inspect.signature(getattr(api, verb)).parameters
        if palette and "palette" in takes:
            keywords["palette"] = self.shelf.path(next(iter(palette)), palette)
        if "name" in takes:
            keywords["name"] = name
        return keywords

    def _launch(self, source: str) -> dict[str, Any]:
        """The recipe named on the command line, with its heightmap copied to the shelf."""
        with notices() as messages:
            recipe = api.load(source)
        heightmap = heightmap_of(recipe)
        files = {
            path.name: self.shelf.keep(read_limited(path, heightmaps.MEGABYTES, "heightmap"))
            for path in (heightmaps.heightmap_files(heightmap) if heightmap else ())
        }
        name = source_name(source) or "shared"
        return {"recipe": page_table(recipe), "name": name, "files": files, "notices": messages}
