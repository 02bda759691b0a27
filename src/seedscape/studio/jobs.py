"""What the page can ask for. Each job takes an `Ask`, and gives plain data."""

import threading
from collections import defaultdict
from pathlib import Path
from typing import Any, cast

import msgspec
import numpy as np

from seedscape import api
from seedscape.basics.errors import SeedscapeError, choose, quote
from seedscape.basics.files import read_limited
from seedscape.basics.notices import notices, notify
from seedscape.formats import heightmaps
from seedscape.growth.sites.cameras import viewpoint_of
from seedscape.growth.sites.viewpoints import View
from seedscape.media.charts.drawing import MARGIN
from seedscape.media.charts.projection import Sheet
from seedscape.options import EXTRA_MAP_LAYERS, KINDS_OF, LANDS, MAP_LAYERS
from seedscape.outputs.model import STILL_SIZE
from seedscape.outputs.viewer import packed
from seedscape.recipes.catalogue import is_preset, preset_summary
from seedscape.recipes.codes import is_code
from seedscape.recipes.loading import source_name
from seedscape.recipes.saving import recipe_text
from seedscape.studio.adopting import with_heightmap
from seedscape.studio.drafts import Drafts
from seedscape.studio.exports import as_one_file, export_table, option_names
from seedscape.studio.latest import Latest
from seedscape.studio.ports import moved_pin, port_on
from seedscape.studio.shelf import Files, Shelf, heightmap_of, page_table
from seedscape.studio.thumbnails import thumbnail_of

Reply = dict[str, Any]
Triple = tuple[float, float, float]

FILE_MEGABYTES = heightmaps.MEGABYTES
# Files that say more of the heightmap whose name they share, as its note does.
SIDE_SUFFIXES = (".prj", ".tfw", ".tifw", ".tiffw", ".msk", ".aux.xml")
JOBS = (
    *("start", "file", "open", "surprise", "check", "adopt", "share", "save", "export"),
    *("thumbnail", "model", "paint", "draft", "probe", "viewpoint", "chart", "move", "visit"),
)


class Ask(msgspec.Struct, forbid_unknown_fields=True):
    recipe: dict[str, Any] = {}
    files: Files = {}  # a heightmap and its side files, or recipe files
    palette: Files = {}  # one file, or none
    options: dict[str, str | float | int | bool | list[str]] = {}
    name: str = ""  # of a preset, kind or verb; or a share code
    file: str = ""  # one of `files`, or the name of a download
    number: int = 0
    known: frozenset[str] = frozenset()  # the parts of a scene that the page holds
    place: tuple[float, float] = (0, 0)
    cell: tuple[int, int] = (0, 0)  # of a port
    view: tuple[Triple, Triple, float] = ((0, 0, 0), (0, 0, 1), 40)


class Jobs:
    def __init__(self, shelf: Shelf, source: str | None) -> None:
        self.shelf, self._drafts = shelf, Drafts()
        self._grown = defaultdict[str, Latest[Any]](Latest)
        # One at a time of each job, so that a drag never waits for a slow picture.
        self._locks = defaultdict[str, threading.Lock](threading.Lock)
        self._launched = self._launch(source) if source else None

    def answer(self, name: str, body: bytes) -> Reply:
        """The job's reply with its notices; or, first, the files that the page must hand over."""
        try:
            ask = msgspec.json.decode(body, type=Ask)
        except (msgspec.DecodeError, RecursionError) as error:
            raise SeedscapeError(f"The request is not understood: {error}") from None
        name = choose("job", name, JOBS)
        if lacks := self.shelf.lacks(ask.files) or self.shelf.lacks(ask.palette):
            return {"lacks": lacks}
        with self._locks[name], notices() as messages:
            reply = getattr(self, name)(ask)
        return reply | {"notices": [self.shelf.without_folders(each) for each in messages]}

    def start(self, _: Ask) -> Reply:
        """The recipe named at launch is given once, so that a reload keeps the edits to it."""
        launched, self._launched = self._launched, None
        presets = [
            {"name": name, "kind": kind, "summary": preset_summary(name)}
            for name, kind in api.presets().items()
        ]
        return {
            "schema": api.schema()["$defs"],
            "presets": presets,
            "launched": launched,
            "exports": export_table(),
            "layers": (*MAP_LAYERS, *EXTRA_MAP_LAYERS),
            "usualLayers": MAP_LAYERS,
            "heightmapSuffixes": list(heightmaps.READERS),
            "sideSuffixes": SIDE_SUFFIXES,
            "stillSize": STILL_SIZE,
            "fileMegabytes": FILE_MEGABYTES,
        }

    def file(self, ask: Ask) -> Reply:
        """For the page's own copy of the heightmap that was named at launch."""
        return {"content": self.shelf.path(ask.file, ask.files).read_bytes()}

    def open(self, ask: Ask) -> Reply:
        """The whole recipe. Its heightmap need not be here yet."""
        parts: set[str] = set()
        if ask.recipe:
            recipe = self.shelf.recipe(ask.recipe)
        elif ask.file:
            recipe, parts = self.shelf.recipe_in(ask.file, ask.files)
        elif is_preset(ask.name) or (is_code(ask.name) and "." not in ask.name):
            recipe = api.load(ask.name)
        else:
            raise SeedscapeError("That is no share code: one starts with ss1-.")
        return {"recipe": page_table(recipe), "parts": parts}

    def surprise(self, ask: Ask) -> Reply:
        return {"recipe": page_table(api.surprise(cast(Any, ask.name), seed=ask.number))}

    def check(self, ask: Ask) -> Reply:
        """The whole recipe, if it grows."""
        self._grow(ask)
        return {"recipe": page_table(self._recipe(ask))}

    def adopt(self, ask: Ask) -> Reply:
        """The recipe on a dropped heightmap."""
        recipe = self.shelf.recipe(ask.recipe)
        choose("kind", recipe.kind, LANDS)
        return {"recipe": page_table(with_heightmap(recipe, self.shelf.path(ask.file, ask.files)))}

    def share(self, ask: Ask) -> Reply:
        return {"code": api.share(self.shelf.recipe(ask.recipe))}

    def save(self, ask: Ask) -> Reply:
        """A heightmap is named as lying beside the recipe."""
        recipe = self.shelf.recipe(ask.recipe)
        text = recipe_text(
            recipe, Path(ask.file).suffix, (heightmap_of(recipe) or Path("x")).parent
        )
        return {"file": ask.file, "content": text.encode()}

    def export(self, ask: Ask) -> Reply:
        verb, path = choose("verb", ask.name, KINDS_OF), Path(Path(ask.file).name)
        made = self._made(verb, ask)
        name, content = as_one_file(made.files(path), path)
        for message in made.unused_options({path.suffix.lower()}):
            notify(message)
        return {"file": name, "content": content}

    def thumbnail(self, ask: Ask) -> Reply:
        return thumbnail_of(choose("preset", ask.name, api.presets()))

    def model(self, ask: Ask) -> Reply:
        model = self._made("model", ask)
        is_site = model.grown.recipe.kind == "site"
        reply = {
            "scene": packed(model.scene_without(ask.known), effort=0),
            "triangles": model.triangles,
        }
        if is_site:
            planting = model.grown.planting
            widths = (
                np.array([each.width for each in planting.siblings])[planting.sibling]
                * planting.scale
            )
            reply["crowns"] = (
                np.column_stack([planting.at[:, ::2], widths])[widths > 1.5].round(1).tolist()
            )
        return reply

    def paint(self, ask: Ask) -> Reply:
        return {"type": "image/png", "content": self._made("paint", ask).encode(".png")}

    def draft(self, ask: Ask) -> Reply:
        return self._drafts.draw(self._recipe(ask, "site"), ask.number)

    def probe(self, ask: Ask) -> Reply:
        """The build check on the latest draft, for a radius of `number`."""
        terrain = self._drafts.terrain
        return {"dry": terrain is not None and terrain.can_build(*ask.place, ask.number)}

    def viewpoint(self, ask: Ask) -> Reply:
        eye, target, fov = ask.view
        view = View(np.array(eye), np.array(target), fov)
        return {"viewpoint": viewpoint_of(self._grow(ask, "site"), view)}

    def chart(self, ask: Ask) -> Reply:
        world = self._grow(ask, "world")
        return {
            "svg": api.chart(world, **self._options("chart", ask)).svg,
            "scale": Sheet(world).scale,
            "margin": MARGIN,
            "ports": [port._asdict() for port in world.ports],
            "factions": [faction._asdict() for faction in world.factions],
        }

    def move(self, ask: Ask) -> Reply:
        world = self._grow(ask, "world")
        return {"pin": moved_pin(world, port_on(world, ask.cell), ask.place)}

    def visit(self, ask: Ask) -> Reply:
        with notices():  # The world's are shown with its map, and are not true of the site.
            world = self._grow(ask, "world")
        port = port_on(world, ask.cell)
        return {"name": port.name, "recipe": page_table(api.visit(world, port))}

    def _launch(self, source: str) -> Reply:
        with notices() as messages:
            recipe = api.load(source)
        heightmap = heightmap_of(recipe)
        files = {
            path.name: self.shelf.keep(read_limited(path, FILE_MEGABYTES, "heightmap"))
            for path in (heightmaps.heightmap_files(heightmap) if heightmap else ())
        }
        name = source_name(source) or "shared"
        return {"recipe": page_table(recipe), "name": name, "files": files, "notices": messages}

    def _recipe(self, ask: Ask, *kinds: str) -> Any:
        recipe = self.shelf.recipe(ask.recipe, ask.files)
        choose("kind", recipe.kind, kinds or [recipe.kind])
        return recipe

    def _grow(self, ask: Ask, *kinds: str) -> Any:
        """The latest of each kind is kept, for the next look at it."""
        recipe = self._recipe(ask, *kinds)
        return self._grown[recipe.kind].of(recipe, lambda: api.grow(recipe))

    def _options(self, verb: str, ask: Ask) -> dict[str, Any]:
        options: dict[str, Any] = dict(ask.options)
        if unknown := sorted(options.keys() - option_names(verb)):
            raise SeedscapeError(f"{verb} has no option {quote(unknown[0])}.")
        if verb == "paint" and ask.palette:
            options["palette"] = self.shelf.path(next(iter(ask.palette)), ask.palette)
        return options

    def _made(self, verb: str, ask: Ask) -> Any:
        return getattr(api, verb)(self._grow(ask, *KINDS_OF[verb]), **self._options(verb, ask))
