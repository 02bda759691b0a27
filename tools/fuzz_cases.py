"""The fuzzer's three kinds of case. Each draws all that it tries from its number."""

import inspect
import json
import tempfile
from contextlib import suppress
from pathlib import Path

import msgspec
from damage import HEIGHTMAPS, SAMPLES, damaged
from hostile import WORDS, WRONG, Hostile

import seedscape as ss
from seedscape.options import KINDS_OF
from seedscape.outputs.exporters import EXPORTERS
from seedscape.recipes import codes
from seedscape.recipes.loading import from_table
from seedscape.recipes.schema import KINDS, fields_of
from seedscape.studio.jobs import dispatcher
from seedscape.studio.session import Session
from seedscape.studio.shelf import Shelf

COPIES, REQUESTS = 50, 6  # in one case


def try_recipe(number, tell):
    """A hostile recipe or share code, through one verb and into each of its formats."""
    hostile = Hostile(number)
    kind = hostile.pick([*KINDS, "building", "site", "site", "site", "world", "world"])
    table = hostile.recipe(kind)
    if kind == "culture" or (kind not in ("site", "world") and hostile.happens(0.3)):
        kind, table = "site", hostile.site_with(kind, table)
    verbs = [verb for verb, kinds in KINDS_OF.items() if kind in kinds]
    verb = hostile.pick([*verbs, "paint", *["visit"] * (kind == "world")])
    options = {} if verb == "visit" else hostile.options(verb, kind)
    tell(verb, table, options)
    source = codes.pack(table) if hostile.happens(0.5) else from_table(table)
    if verb == "visit":
        return _explore(ss.grow(source), hostile)
    made = getattr(ss, verb)(source, **options)
    for suffix in EXPORTERS[verb]:
        if (verb, suffix) != ("model", ".png"):
            with suppress(ss.SeedscapeError):
                made.files(Path("case" + suffix))
    if verb == "paint" and kind in ("tree", "flower"):
        states = ["dead", "stump", "log"] * (kind == "tree")
        ss.sheet(ss.stages(made, ages=[0, 0.3], states=states)).files(Path("case.tres"))


def _explore(world, hostile):
    named = [*world.ports[:2], *world.towns[:1], *world.places, *world.landmarks[:1]]
    ends = [*named, *(tuple(hostile.cell()) for _ in range(3))]
    for ask in (world.sail, world.voyage, world.with_owner) * 3:
        with suppress(ss.SeedscapeError):
            ask(hostile.pick(ends), hostile.pick([*ends, 0]))
    for ask in (world.biome_at, world.realm_at, world.nearest_port):
        with suppress(ss.SeedscapeError):
            ask(tuple(hostile.cell()))
    ss.grow(ss.visit(world, hostile.pick(ends)), set={"land.cells": 129})


def try_files(number, tell):
    """Damaged copies of one file. Land is grown on the last heightmap that can be read."""
    hostile = Hostile(number)
    name = list(SAMPLES)[number // 3 % len(SAMPLES)]
    (read, whole), readable = SAMPLES[name], None
    tell(name)
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, name)
        for _ in range(COPIES):
            content = whole
            for _ in range(hostile.pick([1, 1, 2, 4])):
                content = damaged(content, hostile.chance)
            path.write_bytes(content)
            with suppress(ss.SeedscapeError):
                read(path)
                readable = content
        if readable and name in HEIGHTMAPS:
            path.write_bytes(readable)
            land = {"heightmap": path, "cells": 33}
            ss.grow({"kind": hostile.pick(["site", "world"]), "land": land})


def try_requests(number, tell):
    """Requests to one studio's jobs, with no server between, each with a field or two at fault."""
    hostile = Hostile(number)
    with tempfile.TemporaryDirectory() as folder:
        session = Session(Shelf(Path(folder)), None)
        kind = hostile.pick(["tree", "building", "site", "site", "world"])
        recipe, answered = hostile.usual(kind), 0
        for _ in range(REQUESTS):
            name = hostile.pick([*dispatcher.jobs])
            request = _request(hostile, session, name, kind, recipe)
            tell(name, request)
            with suppress(ss.SeedscapeError):
                msgspec.json.encode(dispatcher.answer(session, name, json.dumps(request).encode()))
                answered += 1
        if not answered:
            raise ss.SeedscapeError


def _request(hostile, session, job, kind, recipe):
    verb = job if job in KINDS_OF else hostile.pick([*KINDS_OF])
    options = hostile.options("paint" if job == "level" else verb, kind)
    options.pop("palette", None)
    upload = hostile.pick([*SAMPLES])
    name = hostile.pick([upload] * 3 + [f"../{upload}", hostile.pick(WORDS)])
    files = {name: session.shelf.keep(SAMPLES[upload][1])}
    field = hostile.pick(["bridges", "buildings", "plants", "groves", "beds", "fences", "towns"])
    lone = {"kind": "site"}
    if hostile.happens(0.9):
        lone[field] = hostile.value(fields_of(ss.Site)[field].type, ["site", field])
    far = [[1e300, -1e300], [-1, 0], [2**40, 0]]
    usual = {
        "recipe": recipe,
        "files": files,
        "file": "a" + hostile.pick([*EXPORTERS[verb]]) if job in ("export", "preview") else name,
        "preset": hostile.preset(*KINDS),
        "code": ss.share(hostile.preset("rock", "building", "culture")),
        "kind": hostile.pick(["tree", "flower"]),
        "seed": hostile.number,
        "verb": hostile.pick([verb, verb, "sheet"]),
        "options": options,
        "palette": hostile.pick([{}, {}, files]),
        "variants": hostile.pick([{}, {}, {"seasons": ["winter", "spring"]}, {"ages": [0, 2]}]),
        "cell": hostile.pick([hostile.cell()] * 4 + far[1:]),
        "place": hostile.pick([hostile.cell(), *far]),
        "moved_from": hostile.pick([None, hostile.place()]),
        "lone": lone,
        "field": field,
        "eye": [hostile.pick([0, 9, 1e300]) for _ in "xyz"],
        "target": [hostile.pick([0, 9, -1e9]) for _ in "xyz"],
        "fov": hostile.pick([0, 40, 1e9]),
        "names": [hostile.pick(WORDS)],
        "known": [],
    }
    _, *fields = inspect.signature(dispatcher.jobs[job].function).parameters
    request = {name: usual[name] for name in fields}
    if fields and hostile.happens(0.15):
        request[hostile.pick(fields)] = hostile.pick(WRONG)
    return request


CASES = (try_recipe, try_files, try_requests)
