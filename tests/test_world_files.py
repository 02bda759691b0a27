import json
from itertools import pairwise
from xml.etree import ElementTree

import numpy as np
import pytest
from geographiclib.geodesic import Geodesic
from helpers import pixels_of
from scipy.ndimage import label, maximum_filter
from scipy.spatial import KDTree

import seedscape as ss
from seedscape.basics.colour import srgb, to_bytes
from seedscape.media.charts.drawing import ASCENT, DESCENT
from seedscape.media.charts.inks import INKS
from seedscape.media.charts.options import LAYERS
from seedscape.media.pixels.overworld.ground import VARIANTS

ODD_NAMES = ['<b>Tom & "Jo"</b>', "Ọ̀yọ́"]
SMALL = {"land.cells": 128, "ports.first_wave": 4}


@pytest.fixture(scope="module")
def world():
    ports = ss.grow("classic").ports
    pins = [{"cell": ports[at * 40].cell, "name": name} for at, name in enumerate(ODD_NAMES)]
    return ss.grow("classic", set={"ports.pinned": pins, "name": "A <map>"})


def geodesic_metres(feature):
    return sum(
        Geodesic.WGS84.Inverse(*start[::-1], *end[::-1])["s12"]
        for line in feature["geometry"]["coordinates"]
        for start, end in pairwise(line)
    )


def layers_of(chart):
    return {each.get("id"): each for each in ElementTree.fromstring(chart.svg)}


@pytest.mark.parametrize("look", INKS)
def test_names_are_real_text_and_never_overlap(look, world):
    chart = ss.chart(world, style=look)
    texts = {each.text for each in layers_of(chart)["names"].iter()}
    assert set(ODD_NAMES) <= texts and len(texts) > 100
    # Points all over each name's band, which is curved for a river's or a range's.
    points, owners = [], []
    for index, name in enumerate(chart.labels):
        baseline, turns = name.along(np.arange(0, name.width, 1.0))
        ups = np.stack([np.sin(np.radians(turns)), -np.cos(np.radians(turns))], 1)
        for rise in np.arange(0.5 - DESCENT * name.size, ASCENT * name.size - 0.5):
            points.append(baseline + ups * rise)
            owners.append(np.full(len(ups), index))
    near = np.concatenate(owners)[KDTree(np.vstack(points)).query_pairs(0.9, output_type="ndarray")]
    assert (near[:, 0] == near[:, 1]).all() and any(name.bend for name in chart.labels)


@pytest.mark.parametrize("look", INKS)
def test_the_png_shows_the_factions_and_the_names(look, world):
    named, bare = (
        pixels_of(ss.chart(world, style=look, hide=hide).encode(".png"))[..., :3]
        for hide in ((), "names")
    )
    assert (named != bare).any(-1).mean() > 0.01
    assert all(
        (named == to_bytes(srgb(each.colour))).all(-1).sum() > 200 for each in world.factions
    )


def test_every_layer_can_be_switched(world):
    everything = ss.chart(world, style="sea-chart", show=LAYERS)
    nothing = ss.chart(world, hide=LAYERS)
    assert (
        set(LAYERS) <= layers_of(everything).keys() and not set(LAYERS) & layers_of(nothing).keys()
    )
    with pytest.raises(ss.SeedscapeError, match="Did you mean 'routes'"):
        ss.chart(world, hide=["rotes"])


def test_json_and_npz_hold_what_was_grown(world, tmp_path):
    world.save(tmp_path / "a.json", tmp_path / "a.npz", tmp_path / "a.r16")
    with np.load(tmp_path / "a.npz") as arrays:
        assert {"height", "water", "cell", "sea", "biome", "realm", "downstream"} <= set(arrays)
        assert arrays["wrap"] and arrays["sea"].mean() == pytest.approx(0.62, abs=0.02)
    saved = json.loads((tmp_path / "a.json").read_text(encoding="utf-8"))
    assert [(port["name"], tuple(port["cell"])) for port in saved["ports"]] == [
        (port.name, port.cell) for port in world.ports
    ]
    assert all(saved[key] for key in ("factions", "towns", "routes", "roads", "rivers", "lakes"))
    assert (tmp_path / "a.r16").stat().st_size == world.height.size * 2


@pytest.mark.parametrize(
    "settings",
    [
        {"wrap": True},
        {"wrap": True, "climate": {"north": -60, "south": 20}},
        {"climate": {"north": 90, "south": 90}},
        {"climate": {"north": -90, "south": -10}, "land.size": 1e8, "land.aspect": 0.5},
        {"land.size": 1000},
    ],
)
def test_geojson_follows_the_right_hand_rule_and_measures_what_it_says(settings):
    world = ss.grow("continents", seed=2, set=SMALL | settings)
    features = json.loads(world.encode(".geojson"))["features"]
    layers = {each["properties"]["layer"] for each in features}
    assert layers == {
        "land",
        "lakes",
        "realm",
        "river",
        "route",
        "road",
        "port",
        "town",
        "landmark",
    }
    ways = [each for each in features if "metres" in each["properties"]]
    assert len(ways) == len(world.routes) + len(world.roads)
    for way in ways:
        assert way["properties"]["metres"] == pytest.approx(geodesic_metres(way), rel=0.01)
    for geometry in (each["geometry"] for each in features):
        if geometry["type"] == "MultiLineString":
            assert all(np.abs(np.diff(line, axis=0)).max() < 90 for line in geometry["coordinates"])
        for polygon in geometry["coordinates"] * (geometry["type"] == "MultiPolygon"):
            for index, ring in enumerate(polygon):
                x, y = np.array(ring).T
                assert ring[0] == ring[-1] and np.abs(x).max() <= 180
                assert ((x[:-1] * y[1:] - x[1:] * y[:-1]).sum() > 0) == (index == 0)


@pytest.mark.parametrize(
    ("name", "tolerance"), [("archipelago", 0.01), ("inland-sea", 0.02), ("continents", 0.08)]
)
def test_geojson_has_the_map_s_own_scale(name, tolerance):
    world = ss.grow(name, set=SMALL)
    features = json.loads(world.encode(".geojson"))["features"]
    routes = [each for each in features if each["properties"]["layer"] == "route"]
    for feature, route in zip(routes, world.routes, strict=True):
        steps = np.hypot(*np.diff(route.cells, axis=0).T).sum()
        assert geodesic_metres(feature) == pytest.approx(steps * world.cell, rel=tolerance)
    area = 0
    realm = next(each for each in features if each["properties"]["layer"] == "realm")
    for ring in (ring for polygon in realm["geometry"]["coordinates"] for ring in polygon):
        outline = Geodesic.WGS84.Polygon()
        for longitude, latitude in ring:
            outline.AddPoint(latitude, longitude)
        area += outline.Compute()[2] / 1e6
    assert area == pytest.approx(realm["properties"]["land"], rel=0.03)


def cut_off_ports(world):
    """Those with no tile of the largest sea among their eight, as the .tmj itself has it."""
    tiled = json.loads(world.encode(".tmj"))
    layers = {layer["name"]: layer for layer in tiled["layers"]}
    sea = np.reshape(layers["ground"]["data"], (tiled["height"], tiled["width"])) <= VARIANTS
    copies = 3 if world.recipe.wrap else 1
    bodies = label(np.tile(sea, copies))[0]
    ocean = bodies == np.bincount(bodies[bodies > 0]).argmax()
    coast = (maximum_filter(ocean, 3) & ~np.tile(sea, copies)).reshape(len(sea), copies, -1).any(1)
    ports = layers["ports"]["objects"]
    return [port["name"] for port in ports if not coast[int(port["y"] // 16), int(port["x"] // 16)]]


@pytest.mark.parametrize(
    ("name", "cells", "most_tiles"),
    [("archipelago", 300, 256), ("inland-sea", 256, 64), ("classic", 256, 100)],
)
def test_ships_reach_every_port_of_a_tiled_map(name, cells, most_tiles, monkeypatch):
    monkeypatch.setattr("seedscape.media.pixels.overworld.grid.MOST_TILES", most_tiles)
    assert cut_off_ports(ss.grow(name, seed=2, set={"land.cells": cells})) == []


def test_ports_too_crowded_for_the_tiles_are_reported(world, monkeypatch):
    monkeypatch.setattr("seedscape.media.pixels.overworld.grid.MOST_TILES", 8)
    with pytest.warns(ss.SeedscapeWarning, match="other ports and towns shut off"):
        world.encode(".tmj")


def test_a_tiled_map_embeds_its_tileset_and_marks_its_ports(world, tmp_path):
    world.save(tmp_path / "a.tmj")
    tiled = json.loads((tmp_path / "a.tmj").read_text(encoding="utf-8"))
    layers, tileset = {layer["name"]: layer for layer in tiled["layers"]}, tiled["tilesets"][0]
    tiles = pixels_of((tmp_path / tileset["image"]).read_bytes())
    assert tiles.shape[:2] == (tileset["imageheight"], tileset["imagewidth"])
    is_painted = tiles[..., 3].reshape(-1, 16, tileset["columns"], 16).any((1, 3)).ravel()
    for name in ("ground", "shore", "rivers", "roads", "places"):
        used = np.array(layers[name]["data"])
        assert (
            len(used) == tiled["width"] * tiled["height"]
            and is_painted[used[used > 0] - 1].all()
            and used.any()
        )
    port = layers["ports"]["objects"][0]
    assert (port["name"], port["x"] // 16, port["y"] // 16) == (ODD_NAMES[0], *world.ports[0].cell)
