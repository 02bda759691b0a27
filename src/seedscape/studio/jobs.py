"""The studio's remote procedure calls: one function for each thing that the page can ask for.

A POST to /jobs/NAME calls the function of that name. The request's JSON fields are its parameters,
checked against their annotations, and the dict that it returns goes back as JSON, with bytes in
base64. A `SeedscapeError` reaches the page as a refusal, and whatever is passed to `notify` as a
notice.

The page holds the work, so most requests carry the whole `recipe` as plain data. Its `files` are
the user's uploads that go with it, each as a name and a SHA-256; `session.shelf` holds their bytes.
"""

from pathlib import Path
from typing import Literal

from seedscape import api
from seedscape.basics.errors import SeedscapeError, choose
from seedscape.basics.notices import notices
from seedscape.growth.worlds.lookups import Cell, cell_on
from seedscape.growth.worlds.visits import VISITED_SIGNS
from seedscape.media.charts.drawing import MARGIN
from seedscape.media.charts.projection import Projection
from seedscape.options import LANDS
from seedscape.recipes.checking import Table
from seedscape.recipes.codes import is_code
from seedscape.recipes.fields import Place
from seedscape.recipes.idle import idle_fields
from seedscape.recipes.resolving import from_code, from_preset
from seedscape.recipes.saving import recipe_text
from seedscape.studio import site_jobs
from seedscape.studio.dispatch import Dispatcher, Reply
from seedscape.studio.exports import Order, Variants, download, preview_of
from seedscape.studio.facts import page_facts
from seedscape.studio.gazetteer import cell_facts, gazetteer
from seedscape.studio.new_land import with_heightmap
from seedscape.studio.ports import moved_pin, port_on
from seedscape.studio.refitting import refitted
from seedscape.studio.session import USUAL_OPTIONS, OptionValues, Session
from seedscape.studio.shelf import NO_FILES, Files, heightmap_of, page_table
from seedscape.studio.thumbnails import thumbnail_of

NO_VARIANTS = Variants()

dispatcher = Dispatcher(site_jobs.dispatcher)
job = dispatcher.job


# Starting


@job
def start(session: Session) -> Reply:
    """The command line's recipe is given only once, so that a reload does not open it again."""
    launched, session.launched = session.launched, None
    return page_facts() | {"launched": launched}


@job
def read_file(session: Session, file: str, files: Files) -> Reply:
    """The bytes of one of `files`. The page keeps its own copy of the command line's heightmap."""
    return {"content": session.shelf.path(file, files).read_bytes()}


@job
def thumbnail(_: Session, preset: str) -> Reply:
    return thumbnail_of(choose("preset", preset, api.presets()))


# Opening and editing. Each reply has the recipe with every field filled in.


@job
def open_preset(_: Session, preset: str) -> Reply:
    return {"recipe": page_table(from_preset(preset))}


@job
def open_code(_: Session, code: str) -> Reply:
    if not is_code(code):
        raise SeedscapeError("That is no share code: one starts with ss1-.")
    return {"recipe": page_table(from_code(code))}


@job
def open_file(session: Session, file: str, files: Files) -> Reply:
    """`parts` are those of `files` that the recipe names as its base, its biome or a design."""
    recipe, parts = session.shelf.recipe_in(file, files)
    return {"recipe": page_table(recipe), "parts": parts}


@job
def surprise(_: Session, kind: Literal["tree", "flower"], seed: int) -> Reply:
    """A random design for a plant."""
    return {"recipe": page_table(api.surprise(kind, seed=seed))}


@job
def fill_in(session: Session, recipe: Table) -> Reply:
    """Checks each field's range, but does not grow the recipe, and so needs no heightmap."""
    return {"recipe": page_table(session.shelf.recipe(recipe))}


@job
def check(session: Session, recipe: Table, files: Files = NO_FILES) -> Reply:
    """Grows an edited recipe. The page keeps the edit only if this is not refused."""
    session.grow(recipe, files)
    return {"recipe": page_table(session.recipe(recipe, files))}


@job
def idle(session: Session, recipe: Table) -> Reply:
    """What each field lacks that does nothing in the recipe as it stands, by its path."""
    return {"needs": idle_fields(session.shelf.recipe(recipe), recipe)}


@job
def use_heightmap(session: Session, recipe: Table, file: str, files: Files) -> Reply:
    """Makes one of `files` the land of a site or world, and removes what no longer fits on it."""
    before = session.shelf.recipe(recipe)
    choose("kind", before.kind, LANDS)
    return {"recipe": page_table(with_heightmap(before, session.shelf.path(file, files)))}


# Pictures. `options` are those of the public verb of the same name.


@job
def model(
    session: Session, recipe: Table, files: Files = NO_FILES, options: OptionValues = USUAL_OPTIONS
) -> Reply:
    """A whole scene for the 3D viewer, with every LOD."""
    made = session.make("model", recipe, files, options)
    return {"scene": made.scene, "triangles": made.triangles}


@job
def paint(
    session: Session,
    recipe: Table,
    files: Files = NO_FILES,
    options: OptionValues = USUAL_OPTIONS,
    palette: Files = NO_FILES,
) -> Reply:
    """Pixel art: a plant's sprite, or a site's backdrop. `palette` holds one file, or none."""
    picture = session.make("paint", recipe, files, options, palette)
    return {"type": "image/png", "content": picture.encode(".png")}


@job
def chart(
    session: Session, recipe: Table, files: Files = NO_FILES, options: OptionValues = USUAL_OPTIONS
) -> Reply:
    """A world's map. A cell's corner lies at `margin + cell * scale` pixels on it."""
    world = session.grow(recipe, files, "world")
    return {
        "svg": session.make("chart", recipe, files, options).svg,
        "scale": Projection(world).scale,
        "margin": MARGIN,
        **gazetteer(world),
    }


# A world's ports. Each is known by its cell, since the user may be renaming it.


@job
def move_port(session: Session, recipe: Table, files: Files, cell: Cell, place: Place) -> Reply:
    """The pin which, once the page adds it to the recipe, puts the port on the coast by `place`."""
    world = session.grow(recipe, files, "world")
    return {"pin": moved_pin(world, port_on(world, cell), place)}


@job
def refit(session: Session, recipe: Table, files: Files) -> Reply:
    """The world, with its pins and places made to suit land that has changed under them."""
    return {"recipe": page_table(refitted(session.recipe(recipe, files, "world")))}


@job
def survey(session: Session, recipe: Table, files: Files, cell: Cell) -> Reply:
    """What lies at a cell, and what it is called."""
    world = session.grow(recipe, files, "world")
    return cell_facts(world, cell_on(world.sea.shape, world.recipe.wrap, cell))


@job
def visit(session: Session, recipe: Table, files: Files, cell: Cell) -> Reply:
    """The recipe of a site that shows a port, a town, a place or a cell close up."""
    with (
        notices()
    ):  # Discards the world's notices, which would be shown as if they were the site's.
        world = session.grow(recipe, files, "world")
    places = (each for each in world.places if each.sign in VISITED_SIGNS)
    named = (each for each in (*world.ports, *places, *world.towns) if each.cell == cell)
    place = next(named, None)
    name = place.name if place else f"{world.biome_at(cell)}-{cell[0]}-{cell[1]}"
    return {"name": name, "recipe": page_table(api.visit(world, place or cell))}


# Taking work out. Nothing is written here: the page downloads `content` under the name `file`.


@job
def share(session: Session, recipe: Table) -> Reply:
    return {"code": api.share(session.shelf.recipe(recipe))}


@job
def save(session: Session, recipe: Table, file: str) -> Reply:
    """The recipe's text. It names its heightmap with no folder, as a file that lies beside it."""
    checked = session.shelf.recipe(recipe)
    heightmap = heightmap_of(checked)
    folder = heightmap.parent if heightmap else Path()
    return {"file": file, "content": recipe_text(checked, Path(file).suffix, folder).encode()}


@job
def export(
    session: Session,
    verb: str,
    file: str,
    recipe: Table,
    files: Files = NO_FILES,
    options: OptionValues = USUAL_OPTIONS,
    palette: Files = NO_FILES,
    variants: Variants = NO_VARIANTS,
) -> Reply:
    """What `seedscape VERB -o FILE` writes. Several files, or a folder, come as one ZIP."""
    return download(session, Order(verb, file, recipe, files, options, palette, variants))


@job
def preview(
    session: Session,
    verb: str,
    file: str,
    recipe: Table,
    files: Files = NO_FILES,
    options: OptionValues = USUAL_OPTIONS,
    palette: Files = NO_FILES,
    variants: Variants = NO_VARIANTS,
) -> Reply:
    """A picture of that export. The page draws a model's by itself."""
    choose("verb", verb, ("paint", "sheet", "chart", "grow"))
    return preview_of(session, Order(verb, file, recipe, files, options, palette, variants))
