"""What the page can ask for. Each job takes an `Ask`, and gives plain data."""

import io
import threading
import zipfile
from collections import defaultdict
from pathlib import Path
from typing import Any

import msgspec
import numpy as np

from seedscape import api
from seedscape.basics.errors import SeedscapeError, choose
from seedscape.growth.sites.cameras import viewpoint_of
from seedscape.growth.sites.viewpoints import View
from seedscape.growth.worlds.seas import find_seas
from seedscape.growth.worlds.settling import nearest_coast
from seedscape.media.charts.drawing import MARGIN
from seedscape.media.charts.options import LAYERS, USUAL_LAYERS
from seedscape.media.charts.projection import Sheet
from seedscape.outputs.exporters import EXTENSIONS
from seedscape.outputs.sources import LANDS, of_kind
from seedscape.outputs.viewer import packed
from seedscape.recipes.catalogue import is_preset, preset_summary
from seedscape.recipes.codes import is_code
from seedscape.recipes.loading import source_name
from seedscape.recipes.parsing import read_table
from seedscape.recipes.saving import recipe_text
from seedscape.studio.drafts import Drafts
from seedscape.studio.shelf import Shelf, heightmap_of
from seedscape.studio.thumbnails import thumbnail_of

Reply = dict[str, Any]
Triple = tuple[float, float, float]

# The page's options that each verb may be given.
OPTIONS = {
    "model": ("style", "detail", "lods", "collider", "instancing", "palette_texture", "name"),
    "paint": ("style", "height", "hour", "frames", "layers", "palette", "name"),
    "chart": ("style", "show", "hide"),
    "grow": ("engine", "masks"),
}
JOBS = (
    "start",
    "open",
    "surprise",
    "share",
    "save",
    "export",
    "thumbnail",
    "model",
    "paint",
    "draft",
    "probe",
    "viewpoint",
    "chart",
    "coast",
    "visit",
)


class Ask(msgspec.Struct, forbid_unknown_fields=True):
    recipe: dict[str, Any] = {}
    options: dict[str, str | int | bool | list[str]] = {}
    name: str = ""  # of a preset, file, kind, port or verb; or a share code
    file: str = ""
    number: int = 0
    known: frozenset[str] = frozenset()  # the parts of a scene that the page holds
    place: tuple[float, float] = (0, 0)
    view: tuple[Triple, Triple, float] = ((0, 0, 0), (0, 0, 1), 40)


class Jobs:
    def __init__(self, shelf: Shelf, source: str | None) -> None:
        self.shelf, self._drafts, self._launched = shelf, Drafts(), None
        self._grown: dict[str, Any] = {}
        # One at a time of each job, so that a drag never waits for a slow picture.
        self._locks = defaultdict[str, threading.Lock](threading.Lock)
        if source:
            shelf.allow(recipe := api.load(source))
            self._launched = {
                "recipe": shelf.table(recipe),
                "name": source_name(source) or "shared",
            }

    def answer(self, name: str, body: bytes) -> Reply:
        try:
            ask = msgspec.json.decode(body, type=Ask)
        except (msgspec.DecodeError, RecursionError) as error:
            raise SeedscapeError(f"The request is not understood: {error}") from None
        with self._locks[name := choose("job", name, JOBS)]:
            return getattr(self, name)(ask)

    def keep_file(self, name: str, content: bytes) -> None:
        self.shelf.keep(name, content)
        self._grown.clear()
        self._drafts.forget()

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
            "extensions": EXTENSIONS,
            "layers": LAYERS,
            "usualLayers": USUAL_LAYERS,
        }

    def open(self, ask: Ask) -> Reply:
        if ask.file or ask.recipe:
            recipe = self.shelf.recipe(ask.recipe or read_table(self.shelf.path(ask.file)))
        elif is_preset(ask.name) or (is_code(ask.name) and "." not in ask.name):
            recipe = api.load(ask.name)
        else:
            raise SeedscapeError("That is no share code: one starts with ss1-.")
        return {"recipe": self.shelf.table(recipe)}

    def surprise(self, ask: Ask) -> Reply:
        return {"recipe": self.shelf.table(api.surprise(ask.name, seed=ask.number))}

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
        """Several files come as one ZIP."""
        verb, path = choose("verb", ask.name, OPTIONS), Path(Path(ask.file).name)
        choose("format", path.suffix, EXTENSIONS[verb])
        files = self._made(verb, ask).files(path)
        if len(files) == 1:
            return {"file": path.name, "content": files[path]}
        with zipfile.ZipFile(packed := io.BytesIO(), "w") as archive:
            for each, content in files.items():
                archive.writestr(each.name, content)
        return {"file": f"{path.stem}.zip", "content": packed.getvalue()}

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
        site = self._grow(self._recipe(ask, "site"))
        return {"viewpoint": viewpoint_of(site, View(np.array(eye), np.array(target), fov))}

    def chart(self, ask: Ask) -> Reply:
        world = self._grow(self._recipe(ask, "world"))
        return {
            "svg": api.chart(world, **self._options("chart", ask)).svg,
            "scale": Sheet(world).scale,
            "margin": MARGIN,
            "ports": [port._asdict() for port in world.ports],
            "factions": [faction._asdict() for faction in world.factions],
        }

    def coast(self, ask: Ask) -> Reply:
        world = self._grow(self._recipe(ask, "world"))
        return {"cell": nearest_coast(find_seas(world.height, world.recipe.wrap).coast, ask.place)}

    def visit(self, ask: Ask) -> Reply:
        return {
            "recipe": self.shelf.table(api.visit(self._grow(self._recipe(ask, "world")), ask.name))
        }

    def _recipe(self, ask: Ask, kind: str) -> Any:
        recipe = self.shelf.recipe(ask.recipe)
        choose("kind", recipe.kind, [kind])
        return recipe

    def _grow(self, recipe: Any) -> Any:
        """The latest of each kind is kept, for the next look at it."""
        grown = self._grown.get(recipe.kind)
        if grown is None or grown.recipe != recipe:
            grown = self._grown[recipe.kind] = api.grow(recipe)
        return grown

    def _options(self, verb: str, ask: Ask) -> dict[str, Any]:
        options: dict[str, Any] = {
            key: value for key, value in ask.options.items() if key in OPTIONS[verb] and value != ""
        }
        if "palette" in options:
            options["palette"] = self.shelf.path(str(options["palette"]))
        return options

    def _made(self, verb: str, ask: Ask) -> Any:
        recipe = self.shelf.recipe(ask.recipe)
        if verb == "grow":
            of_kind(recipe, verb, *LANDS)
        return getattr(api, verb)(self._grow(recipe), **self._options(verb, ask))
