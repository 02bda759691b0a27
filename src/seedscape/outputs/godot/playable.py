"""What makes a scene a game: sky, sun, a player, walls round the land, and a project."""

import os
from pathlib import Path

import numpy as np

from seedscape.basics.arrays import UP, Floats, length, unit
from seedscape.basics.colour import linear
from seedscape.basics.looks import Light
from seedscape.basics.writing import Starter
from seedscape.formats.godot.meshes import collision_shape
from seedscape.formats.godot.records import Resource, SceneNode, Variant
from seedscape.formats.godot.text import quoted
from seedscape.formats.scene import Mesh
from seedscape.outputs.godot.nodes import looking, shape_node
from seedscape.outputs.godot.resources import (
    Folder,
    colour,
    script,
    shader,
    shader_material,
    vector,
)
from seedscape.outputs.lighting import Lighting

# The viewer's curve of haze is made this much steeper, since Godot mixes it in linear light.
HAZE_STEEPENING, THICKEST_HAZE = 1.45, 0.84
FURTHEST_SHADOW, NEAR_SHADOW_FRACTION = 300.0, 0.12
# The player, in metres and degrees.
BODY_RADIUS, BODY_HEIGHT, EYE_HEIGHT, FIELD_OF_VIEW, STEEPEST_SLOPE = 0.35, 1.8, 1.65, 60, 50
WALL_THICKNESS, HEADROOM = 4.0, 200.0
# Water lies on the last physics layer, where it is in the way of nothing else.
WATER_LAYER = 1 << 31
PROJECT = """config_version=5

[application]

config/name={name}
run/main_scene={scene}

{settings}"""
SMOOTH_EDGES = "[rendering]\n\nanti_aliasing/quality/msaa_3d=2\n"


def project_files(scene: Path, settings: str = SMOOTH_EDGES) -> dict[Path, bytes]:
    """A project.godot beside the scene, unless it lies in a project already."""
    folder = Path(os.path.realpath(scene.parent))
    if any(os.path.lexists(each / "project.godot") for each in (folder, *folder.parents)):
        return {}
    text = PROJECT.format(
        name=quoted(scene.stem), scene=quoted(f"res://{scene.name}"), settings=settings
    )
    return {scene.parent / "project.godot": Starter(text.encode(errors="replace"))}


def to_sun(lighting: Lighting, light: Light) -> Floats:
    return unit(np.insert(lighting.sunward, 1, light.sun_height))


def sky_nodes(lighting: Lighting, light: Light, size: float, has_scenery: bool) -> list[SceneNode]:
    haze = light.haze if has_scenery else light.horizon
    colours = {
        "haze_colour": haze,
        "horizon_colour": light.horizon,
        "middle_colour": light.middle,
        "zenith_colour": light.zenith,
        "cloud_light": light.cloud_light,
        "cloud_shade": light.cloud_shade,
    }
    dome = shader_material(
        shader("sky"),
        **{name: vector(linear(each)) for name, each in colours.items()},
        to_sun=vector(to_sun(lighting, light)),
        to_moon=vector(np.multiply(lighting.to_moon, light.darkness >= 1)),
        ambient=colour(light.ambient),
        bounce=colour(lighting.bounce),
        strength=lighting.ambient,
        has_clouds=has_scenery,
        weather_seed=lighting.weather,
    )
    environment = {
        "background_mode": 2,  # the sky
        "sky": Resource("Sky", {"sky_material": dome, "radiance_size": 0}),
        "ambient_light_source": 3,  # the sky
        "fog_enabled": True,
        "fog_mode": 1,  # by depth
        "fog_light_color": colour(haze),
        "fog_density": THICKEST_HAZE,
        "fog_sky_affect": 0.0,
        "fog_depth_curve": lighting.haze[2] * HAZE_STEEPENING,
        "fog_depth_begin": lighting.haze[0],
        "fog_depth_end": lighting.haze[1],
    }
    sun = {
        "transform": looking(-to_sun(lighting, light), np.zeros(3)),
        "light_color": colour(light.sun),
        "light_energy": lighting.sun * light.sun_strength,
        "shadow_enabled": True,
        "shadow_opacity": lighting.shadow_opacity,
        "directional_shadow_mode": 1,  # two splits, since each draws every instance again
        "directional_shadow_split_1": NEAR_SHADOW_FRACTION,
        "directional_shadow_max_distance": min(size, FURTHEST_SHADOW),
    }
    return [
        SceneNode("Sky", "WorldEnvironment", {"environment": Resource("Environment", environment)}),
        SceneNode("Sun", "DirectionalLight3D", sun),
    ]


def player_node(feet: Floats, target: Floats, lighting: Lighting) -> SceneNode:
    gaze = target - feet - UP * EYE_HEIGHT
    level_gaze = gaze * (1, 0, 1)
    camera = {
        "transform": looking(np.array([0, gaze[1], -length(level_gaze)]), UP * EYE_HEIGHT),
        "fov": FIELD_OF_VIEW,
        "near": 0.1,
        "far": lighting.farthest,
    }
    probe = {
        "position": Variant("Vector3", UP * HEADROOM),
        "target_position": Variant("Vector3", UP * -HEADROOM),
        "collision_mask": WATER_LAYER,
        "collide_with_areas": True,
        "collide_with_bodies": False,
    }
    capsule = Resource("CapsuleShape3D", {"radius": BODY_RADIUS, "height": BODY_HEIGHT})
    body = {
        "transform": looking(level_gaze, feet),
        "floor_max_angle": np.radians(STEEPEST_SLOPE),
        "floor_snap_length": 0.5,
        "script": script("player"),
    }
    children = [
        shape_node("Shape", capsule, position=Variant("Vector3", UP * BODY_HEIGHT / 2)),
        SceneNode("Camera", "Camera3D", camera),
        SceneNode("WaterProbe", "RayCast3D", probe),
    ]
    return SceneNode("Player", "CharacterBody3D", body, children)


def walls_node(low: Floats, high: Floats) -> SceneNode:
    """Unseen boxes round these bounds, so that no one walks off the land."""
    margin = np.array([WALL_THICKNESS, HEADROOM, WALL_THICKNESS])
    walls = []
    for name, axis, side in (("West", 0, -1), ("East", 0, 1), ("North", 2, -1), ("South", 2, 1)):
        size, middle = high - low + 2 * margin, (low + high) / 2
        middle[axis] += side * (high[axis] - low[axis] + WALL_THICKNESS) / 2
        size[axis] = WALL_THICKNESS
        shape = Resource("BoxShape3D", {"size": Variant("Vector3", size)})
        walls.append(shape_node(name, shape, position=Variant("Vector3", middle)))
    return SceneNode("Edges", "StaticBody3D", {}, walls)


def water_surface_node(folder: Folder, water: Mesh) -> SceneNode:
    """For the player to find how deep it stands."""
    shape = collision_shape(water, convex=False, file=folder.file("shape", "water"))
    area = {"collision_layer": WATER_LAYER, "collision_mask": 0, "monitoring": False}
    return SceneNode("WaterSurface", "Area3D", area, [shape_node("Shape", shape)])
