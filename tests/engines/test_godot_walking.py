"""The player is driven by its own keys, in each of Godot's physics engines."""

import numpy as np
import pytest
from godot_project import GodotProject
from scipy.sparse.csgraph import dijkstra
from scipy.spatial.distance import cdist

import seedscape as ss
from seedscape.basics.rows import picked

ENGINES = ["GodotPhysics3D", "Jolt Physics"]
RADIUS = 0.35
PRESS = """
func press(key, is_down):
    var event = InputEventKey.new()
    event.physical_keycode = key
    event.pressed = is_down
    Input.parse_input_event(event)
    Input.flush_buffered_events()
"""
# Each walk starts on whatever is under `from`, and holds W. It gives the feet at every frame.
WALK = """
func run():
    var scene = load("res://a.tscn").instantiate()
    root.add_child(scene)
    var player = scene.get_node("Player")
    var tracks = []
    for walk in WALKS:
        if walk.has("from"):
            player.position = Vector3(walk.from[0], walk.from[1] + 0.5, walk.from[2])
            player.look_at(Vector3(walk.toward[0], player.position.y, walk.toward[1]))
        player.velocity = Vector3.ZERO
        for frame in 30:
            await physics_frame
        var track = []
        for key in walk["keys"]:
            press(OS.find_keycode_from_string(key), true)
        for frame in int(walk.seconds * 60):
            await physics_frame
            track.append([player.position.x, player.position.y, player.position.z])
        for key in walk["keys"]:
            press(OS.find_keycode_from_string(key), false)
        tracks.append(track)
    return tracks
"""
LAWN = {
    "kind": "site",
    "land": {"form": "plain", "size": 120, "cells": 129, "relief": 2},
    "stands": [],
    "life": {"growth": []},
    "plants": [{"design": "oak", "at": [30, 30]}],
    "buildings": [{"form": "cottage", "at": [80, 30]}],
    "lakes": [{"at": [60, 85], "radius": 20, "depth": 5}],
}


@pytest.fixture(scope="module")
def exported(tmp_path_factory):
    made = {}

    def export(name, source, **options):
        if name not in made:
            grown, folder = ss.grow(source, **options), tmp_path_factory.mktemp(name)
            ss.model(grown, detail="impostor", playable=True).save(folder / "a.tscn")
            made[name] = grown, folder
        return made[name]

    return export


def project_with(engine, folder):
    return GodotProject(folder).create(f'[physics]\n3d/physics_engine="{engine}"\n')


def tracks(folder, engine, walks):
    project = project_with(engine, folder)
    return [np.array(track) for track in project.run(PRESS + WALK, walks=walks)]


def walk(site, start, toward, seconds, keys=("W",)):
    x, y = map(float, start)
    feet = [x, site.height_at(x, y), y]
    return {"from": feet, "toward": list(map(float, toward)), "seconds": seconds, "keys": keys}


def clearance(site, track):
    """How far the feet are above the ground, at each frame."""
    return track[:, 1] - site.at(site.height, track[:, ::2])


@pytest.mark.parametrize("engine", ENGINES)
@pytest.mark.parametrize("seed", [None, 2, 5])
def test_the_player_crosses_the_bridge_both_ways(seed, engine, exported):
    site, folder = exported(f"valley{seed}", "valley", seed=seed)
    ends = site.bridges[0].ends[:, ::2]
    span = np.linalg.norm(ends[1] - ends[0])
    along = (ends[1] - ends[0]) / span
    banks = [ends[0] - along * 3, ends[1] + along * 3]
    walks = [walk(site, *pair, (span + 6) / 4) for pair in (banks, banks[::-1])]
    for track, far_bank in zip(tracks(folder, engine, walks), banks[::-1], strict=True):
        assert np.linalg.norm(track[:, ::2] - far_bank, axis=1).min() < 1
        over_water = site.is_wet(track[:, ::2])
        assert over_water.sum() > 30
        assert (track[over_water, 1] > site.at(site.level, track[over_water, ::2])).all()


@pytest.mark.parametrize("engine", ENGINES)
def test_trunks_walls_and_edges_stop_the_player_and_water_bears_it(engine, exported):
    site, folder = exported("lawn", LAWN)
    edges = [((4, 60), (-9, 60)), ((116, 60), (129, 60)), ((55, 4), (55, -9)), ((9, 116), (9, 129))]
    trunk, wall, open_ground, lake, *at_edges = tracks(
        folder,
        engine,
        [
            walk(site, (30, 24), (30, 30), 1.5),
            walk(site, (80, 20), (80, 30), 4),
            walk(site, (50, 24), (50, 30), 1.5),
            walk(site, (60, 55), (60, 85), 24),
            *(walk(site, *edge, 3, ("W", "Shift", "Space")) for edge in edges),
        ],
    )
    assert open_ground[-1, 2] > 30.5
    assert RADIUS + 0.3 < np.linalg.norm(trunk[:, ::2] - (30, 30), axis=1).min() < 2
    assert 24 < wall[-1, 2] < 28.5 and np.ptp(wall[-60:], axis=0).max() < 0.05
    sunk = site.lakes[0].level - lake[:, 1]
    assert clearance(site, lake).max() > 1 and sunk.max() < 1.6, "It swims, head above water."
    assert not site.is_wet(lake[-1:, ::2])[0] and lake[-1, 2] > 100, "It climbs the far shore."
    for track in at_edges:
        assert site.holds(track[:, ::2]).all() and not site.holds(track[-1:, ::2], 1.0)[0]


@pytest.mark.parametrize("engine", ENGINES)
def test_the_player_starts_standing_and_never_falls_through(engine, exported):
    site, folder = exported("valleyNone", "valley")
    places = np.indices((4, 4)).reshape(2, -1).T * 110 + 35
    runs = [walk(site, place, (200, 200), 10, ("W", "Shift")) for place in places]
    standing, leaving, *rest = tracks(
        folder, engine, [{"seconds": 1, "keys": []}, {"seconds": 1, "keys": ["W"]}, *runs]
    )
    assert np.ptp(standing, axis=0).max() < 0.01 and abs(clearance(site, standing)[0]) < 0.2
    assert np.linalg.norm(leaving[-1] - leaving[0]) > 3
    assert np.median([np.linalg.norm(track[-1] - track[0]) for track in rest]) > 50
    # The mesh is simpler than the true ground, most of all on cliffs.
    leeway = [0.3 + 0.5 * site.at(site.slope, track[:, ::2]) for track in rest]
    assert all(
        (clearance(site, track) > -each).all() for track, each in zip(rest, leeway, strict=True)
    )


@pytest.mark.parametrize("engine", ENGINES)
def test_a_lone_tree_stands_on_a_meadow_and_stops_the_player(engine, exported):
    _, folder = exported("oak", "oak")
    start = {"from": [0, 0, 6], "toward": [0, 0], "seconds": 1.5, "keys": ["W"]}
    (track,) = tracks(folder, engine, [start])
    assert np.linalg.norm(track[:, ::2], axis=1).min() > RADIUS + 0.3 and track[-1, 2] < 2
    assert np.abs(track[:, 1]).max() < 0.1


# The player holds W and turns to each place of a route in turn. It gives where it ends each route.
FOLLOW = """
func run():
    var scene = load("res://a.tscn").instantiate()
    root.add_child(scene)
    var player = scene.get_node("Player")
    var ends = []
    press(KEY_W, true)
    for route in ROUTES:
        player.position = Vector3(route[0][0], LEVEL, route[0][1])
        for place in route.slice(1):
            for frame in 420:
                var target = Vector3(place[0], player.position.y, place[1])
                if player.position.distance_to(target) < 0.5:
                    break
                player.look_at(target)
                await physics_frame
        ends.append([player.position.x, player.position.y, player.position.z])
    return ends
"""


@pytest.mark.parametrize("culture", ["greek", "norse"])
def test_the_player_walks_from_the_pier_to_a_town_s_doors_and_no_further(culture, exported):
    land = {"form": "coast", "shore": "cove", "size": 300, "cells": 301}
    site, folder = exported(
        culture, {"kind": "site", "land": land, "towns": [{"culture": culture}]}
    )
    (town,) = site.towns
    points = np.vstack([line for line, _ in town.streets])
    root, head = town.waterfront.piers[0]
    ashore = root + (root - head) / np.linalg.norm(root - head) * 11
    gaps = cdist(points, points)
    start = np.linalg.norm(points - ashore, axis=1).argmin()
    before = dijkstra(gaps * (gaps < 1.6), indices=start, return_predecessors=True)[1]
    houses, routes = picked(town.houses.plots, np.array([0, 14, 29])), []
    for door, middle in zip(houses.fronts, houses.middle, strict=True):
        way = [np.linalg.norm(points - door, axis=1).argmin()]
        while way[-1] != start:
            way.append(before[way[-1]])
        routes.append(
            np.vstack([(root + head) / 2, root, ashore, points[way[::-1]], middle]).tolist()
        )
    project = project_with("Jolt Physics", folder)
    ends = np.array(project.run(PRESS + FOLLOW, routes=routes, level=town.waterfront.level + 1.6))
    assert (np.linalg.norm(ends[:, ::2] - houses.fronts, axis=1) < 2.6).all()
    assert (np.linalg.norm(ends[:, ::2] - houses.middle, axis=1) > 1.5).all()
    assert (np.abs(ends[:, 1] - town.houses.levels[[0, 14, 29]]) < 1.3).all()
