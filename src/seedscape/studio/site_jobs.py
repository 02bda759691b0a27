"""The jobs of the sites' workspace. jobs.py says how a job is called."""

import math
from typing import Annotated, Literal

import numpy as np
from msgspec import Meta

from seedscape.basics.notices import notices, notify
from seedscape.growth.sites.cameras import viewpoint_of
from seedscape.growth.sites.omissions import REASONS
from seedscape.growth.sites.viewpoints import View
from seedscape.options import ModelOptions, PaintOptions, declared
from seedscape.outputs.model import QUICK
from seedscape.outputs.option_checks import checked as checked_options
from seedscape.outputs.packs import Packs
from seedscape.outputs.site_views import site_size
from seedscape.outputs.viewer_things import lods_of
from seedscape.recipes.checking import Table
from seedscape.recipes.fields import Place
from seedscape.studio.dispatch import Dispatcher, Reply
from seedscape.studio.ghosts import fate_on, ghost_asset, room_in_grove
from seedscape.studio.session import USUAL_OPTIONS, OptionValues, Session
from seedscape.studio.shelf import NO_FILES, Files

Metres = Annotated[float, Meta(ge=-1e8, le=1e8)]
Point = tuple[Metres, Metres, Metres]  # in the 3D view, with y up
Lens = Annotated[float, Meta(ge=1, le=179)]  # its field of view, in degrees

Names = frozenset[str]
PlacedList = Literal[
    "bridges", "buildings", "plants", "groves", "beds", "hedges", "fences", "fields", "towns"
]

PREVIEW_TILE, PREVIEW_TILES = 16, 256  # pixels to a tile, and tiles to a side if it can
NO_NAMES: Names = frozenset()

dispatcher = Dispatcher()
job = dispatcher.job


# A site's 3D view. The page holds the packs named in `known`, so those are not sent.


@job
def site_terrain(
    session: Session, recipe: Table, files: Files = NO_FILES, known: Names = NO_NAMES
) -> Reply:
    """Its heights and water alone, to follow a drag."""
    return session.scenes.terrain(session.recipe(recipe, files, "site"), known)


@job
def site_things(
    session: Session,
    recipe: Table,
    files: Files = NO_FILES,
    options: OptionValues = USUAL_OPTIONS,
    known: Names = NO_NAMES,
) -> Reply:
    """Its terrain and all that stands on it, and the places that it chose for itself."""
    site = session.grow(recipe, files, "site").grown
    return session.scenes.things(site, _model_options(options), known)


@job
def site_scene(
    session: Session,
    recipe: Table,
    files: Files = NO_FILES,
    options: OptionValues = USUAL_OPTIONS,
    known: Names = NO_NAMES,
) -> Reply:
    """Those, with its finished ground, its horizon and its views."""
    site = session.grow(recipe, files, "site").grown
    return session.scenes.whole(site, _model_options(options), known)


@job
def lods(session: Session, names: list[str], known: Names = NO_NAMES) -> Reply:
    """The finer meshes that a scene names, for things that the camera has come near."""
    return {"packs": session.scenes.lods(names, known)}


def _model_options(options: OptionValues) -> ModelOptions:
    return checked_options(ModelOptions, options, "site")


# A site's tools and camera. `lone` is a recipe that holds only the thing that is to be placed.


@job
def ghost(session: Session, lone: Table, options: OptionValues = USUAL_OPTIONS) -> Reply:
    """A mesh of a plant or a building, to show under the cursor."""
    asset, packs = ghost_asset(session.recipe(lone, NO_FILES, "site")), Packs(QUICK)
    name = lods_of(asset, _model_options(options | {"detail": "medium"}), packs)[0]
    packs.add(name, packs.deferred[name])
    return {"mesh": name, "packs": packs.contents}


@job
def probe(
    session: Session,
    recipe: Table,
    files: Files,
    lone: Table,
    field: PlacedList,
    moved_from: Place | None = None,
) -> Reply:
    """Why the thing in `lone`'s list `field` would be left out of the site, if it would be."""
    with notices():  # The site's own are not about this thing.
        site = session.grow(recipe, files, "site").grown
    fate = fate_on(site, session.recipe(lone, NO_FILES, "site"), field, moved_from)
    return {"why": REASONS.get(fate)}


@job
def grove_count(session: Session, lone: Table) -> Reply:
    """How many plants the one grove of `lone` has room for."""
    return {"count": room_in_grove(session.recipe(lone, NO_FILES, "site"))}


@job
def viewpoint(
    session: Session, recipe: Table, files: Files, eye: Point, target: Point, fov: Lens
) -> Reply:
    """The 3D view's camera, as the `viewpoint` that a recipe paints its backdrop from."""
    camera = View(np.array(eye), np.array(target), fov)
    return {"viewpoint": viewpoint_of(session.grow(recipe, files, "site"), camera)}


@job
def level(
    session: Session,
    recipe: Table,
    files: Files = NO_FILES,
    options: OptionValues = USUAL_OPTIONS,
    palette: Files = NO_FILES,
) -> Reply:
    """A site as a top-down level, in small tiles. It spans so many metres east and south."""
    size = site_size(session.grow(recipe, files, "site"))
    usual = PaintOptions.metres
    metres = min(
        max(usual, math.ceil(size / PREVIEW_TILES)),
        declared(PaintOptions)["metres"].option.limits[1],
    )
    if metres > usual:
        notify(
            f"The top-down preview has {metres} m to a tile. A level has {usual} unless you ask."
        )
    small: OptionValues = {"view": "top-down", "tile": PREVIEW_TILE, "metres": metres}
    made = session.make("paint", recipe, files, options | small, palette)
    span = [tiles * metres for tiles in made.level.shape[::-1]]
    return {"type": "image/png", "content": made.encode(".png"), "span": span}
