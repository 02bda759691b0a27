"""Has Blender 5 import and render trees, a bed and a site in Cycles, and checks them. Not in CI.

    python tools/blender_check.py [--blender COMMAND] [--keep FOLDER]

It runs itself again inside Blender.
"""

import argparse
import json
import shlex
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

import numpy as np

SIZE, SITE_SIZE = 256, (640, 360)
# The mean colour may differ by this much linear light, as the two rasterisers' edges do.
TOLERANCE = 0.03
# In daylight, at most this fraction of a model may be darker than this, in sRGB.
MOST_BLACK, BLACK = 0.02, 0.05
SKY = (0.55, 0.7, 0.9, 1)


def render(name: str) -> None:
    """Inside Blender: in daylight with its default bounces, then a plant's colours, unlit."""
    import bpy
    from mathutils import Vector

    bpy.ops.wm.read_factory_settings(use_empty=True)
    bpy.ops.import_scene.gltf(filepath=f"{name}.glb")
    scene, view = bpy.context.scene, json.loads(Path(f"{name}.json").read_text())
    shown = [each for each in scene.objects if each.visible_get()]
    bpy.ops.object.camera_add(rotation=(np.pi / 2, 0, 0))
    scene.camera = camera = bpy.context.object
    if view:
        eye, target = (Vector((x, -z, y)) for x, y, z in (view["eye"], view["target"]))
        camera.location = eye
        camera.rotation_euler = (target - eye).to_track_quat("-Z", "Y").to_euler()
        camera.data.sensor_fit, camera.data.angle_y = "VERTICAL", np.radians(view["fov"])
    else:
        (thing,) = shown  # Its coarser levels of detail must be hidden.
        camera.data.type, camera.data.ortho_scale = "ORTHO", max(thing.dimensions) * 1.05
        camera.location = sum(map(Vector, thing.bound_box), Vector()) / 8 - Vector((0, 40, 0))
    scene.render.resolution_x, scene.render.resolution_y = SITE_SIZE if view else (SIZE, SIZE)
    scene.render.engine, scene.view_settings.view_transform = "CYCLES", "Standard"
    scene.cycles.samples, scene.cycles.use_denoising = 12, False
    scene.render.film_transparent = True

    def shoot(light: str) -> None:
        scene.render.filepath = str(Path(f"{name}-{light}.png").absolute())
        bpy.ops.render.render(write_still=True)

    bpy.ops.object.light_add(type="SUN", rotation=(0.7, -0.5, 0))
    bpy.context.object.data.energy = 3
    scene.world = bpy.data.worlds.new("Sky")
    scene.world.node_tree.nodes["Background"].inputs["Color"].default_value = SKY
    shoot("daylight")
    if view:
        return
    for material in bpy.data.materials:
        shader = material.node_tree.nodes["Principled BSDF"]
        colour = shader.inputs["Base Color"].links[0]
        material.node_tree.links.new(colour.from_socket, shader.inputs["Emission Color"])
        shader.inputs["Emission Strength"].default_value = 1
        material.node_tree.links.remove(colour)
        shader.inputs["Base Color"].default_value = (0, 0, 0, 1)
        shader.inputs["Specular IOR Level"].default_value = 0
    scene.cycles.transparent_max_bounces = 64
    shoot("unlit")


def check(folder: Path, command: str) -> bool:
    from PIL import Image

    import seedscape as ss
    from seedscape.basics.colour import decode
    from seedscape.media.models.rendering import FRONT, picture
    from seedscape.outputs.site_views import site_views

    def opaque(name: str) -> np.ndarray:
        pixels = np.array(Image.open(folder / f"{name}.png")) / 255
        return pixels[pixels[..., 3] > 0.5, :3]

    folder.mkdir(exist_ok=True)
    shutil.copy(__file__, folder / "check.py")
    is_right = True
    models = {
        "oak": {"lods": True},
        "pine": {},
        "maple": {"palette_texture": True},
        "flower-bed": {},
        "valley": {"detail": "medium"},
    }
    for name, options in models.items():
        model = ss.model(name, **options)
        model.save(folder / f"{name}.glb", force=True)
        view = site_views(model.grown)["bank"] if name == "valley" else None
        (folder / f"{name}.json").write_text(json.dumps(view))
        inside = ["--background", "--python-exit-code", "1", "--python", "check.py", "--", name]
        words = [*shlex.split(command), *inside]
        subprocess.run(words, cwd=folder, check=True, stdout=subprocess.DEVNULL)

        black = (opaque(f"{name}-daylight").max(1) < BLACK).mean()
        print(f"{name}: {black:.1%} black in daylight")
        is_right &= bool(black < MOST_BLACK)
        if not view:
            mesh = ss.model(name).nodes[0].mesh
            ours = picture(mesh.surfaces, FRONT, *(corner[:2] for corner in mesh.bounds()), SIZE)
            wanted = ours[ours[..., 3] > 0, :3].mean(0)
            found = decode(opaque(f"{name}-unlit")).mean(0)
            print(f"{name}: mean colour {wanted.round(3)}, in Blender {found.round(3)}")
            is_right &= bool(np.abs(wanted - found).max() < TOLERANCE)
    return is_right


if "--" in sys.argv:
    render(sys.argv[-1])
else:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--blender", default="blender", metavar="COMMAND")
    parser.add_argument("--keep", type=Path, metavar="FOLDER", help="for the pictures")
    given = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        sys.exit(not check(given.keep or Path(scratch), given.blender))
