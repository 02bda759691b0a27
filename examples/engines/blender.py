"""Imports a model into Blender, lights it and renders it.

seedscape model forest.toml --detail medium -o forest.glb
blender --background --python blender.py -- forest.glb forest.png
"""

import sys
from pathlib import Path

import bpy
import numpy as np
from mathutils import Vector

SKY = (0.55, 0.7, 0.9)

model, picture = sys.argv[sys.argv.index("--") + 1 :]

vars(np).setdefault("bool", bool)  # Blender 3.4's importer uses this name, which NumPy 1.24 lacks.
bpy.ops.wm.read_factory_settings(use_empty=True)
bpy.ops.import_scene.gltf(filepath=model)
scene = bpy.context.scene

scene.render.resolution_x, scene.render.resolution_y = 640, 400
meshes = [each for each in scene.objects if each.type == "MESH"]
corners = [each.matrix_world @ Vector(at) for each in meshes for at in each.bound_box]
bpy.ops.object.camera_add(rotation=(0.95, 0, 0.25))
scene.camera = camera = bpy.context.object
camera.data.clip_end = 1e6
camera.location, _ = camera.camera_fit_coords(
    bpy.context.evaluated_depsgraph_get(), np.ravel(corners)
)

bpy.ops.object.light_add(type="SUN", rotation=(0.7, -0.5, 0))
bpy.context.object.data.energy = 3.5
scene.world = bpy.data.worlds.new("Sky")
scene.world.color = SKY
if scene.world.node_tree:  # From Blender 5, a new world has nodes, which override its colour.
    scene.world.node_tree.nodes["Background"].inputs["Color"].default_value = (*SKY, 1)

scene.render.engine, scene.view_settings.view_transform = "CYCLES", "Standard"
scene.cycles.samples, scene.cycles.use_denoising = 8, False
# Leaves are cut-out cards. A ray passes through many more than the usual 8 of them.
scene.cycles.transparent_max_bounces = 64
scene.render.filepath = str(Path(picture).absolute())
bpy.ops.render.render(write_still=True)
