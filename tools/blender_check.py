"""Has Blender 5 import and render trees and a bed, and checks their colours. Not in CI.

    python tools/blender_check.py [--blender COMMAND] [--keep FOLDER]

It runs itself again inside Blender.
"""

import argparse
import shlex
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

import numpy as np

SIZE = 256
# The mean colour may differ by this much linear light, as the two rasterisers' edges do.
TOLERANCE = 0.03


def render(model: str, picture: str) -> None:
    """Inside Blender: the model's base colours, unlit, from the front."""
    import bpy
    from mathutils import Vector

    bpy.ops.wm.read_factory_settings(use_empty=True)
    bpy.ops.import_scene.gltf(filepath=model)
    scene, thing = bpy.context.scene, bpy.context.scene.objects[0]
    for material in bpy.data.materials:
        shader = material.node_tree.nodes["Principled BSDF"]
        colour = shader.inputs["Base Color"].links[0]
        material.node_tree.links.new(colour.from_socket, shader.inputs["Emission Color"])
        shader.inputs["Emission Strength"].default_value = 1
        material.node_tree.links.remove(colour)
        shader.inputs["Base Color"].default_value = (0, 0, 0, 1)
        shader.inputs["Specular IOR Level"].default_value = 0
    bpy.ops.object.camera_add(rotation=(np.pi / 2, 0, 0))
    scene.camera = camera = bpy.context.object
    camera.data.type, camera.data.ortho_scale = "ORTHO", max(thing.dimensions) * 1.05
    camera.location = sum(map(Vector, thing.bound_box), Vector()) / 8 - Vector((0, 40, 0))
    scene.render.engine, scene.view_settings.view_transform = "CYCLES", "Standard"
    scene.cycles.samples, scene.cycles.use_denoising = 8, False
    scene.cycles.transparent_max_bounces = 64
    scene.render.resolution_x = scene.render.resolution_y = SIZE
    scene.render.film_transparent, scene.render.filepath = True, str(Path(picture).absolute())
    bpy.ops.render.render(write_still=True)


def check(folder: Path, command: str) -> bool:
    from PIL import Image

    import seedscape as ss
    from seedscape.basics.colour import decode
    from seedscape.media.models.rendering import FRONT, picture

    folder.mkdir(exist_ok=True)
    shutil.copy(__file__, folder / "check.py")
    is_right = True
    for name, baked in (("oak", False), ("maple", True), ("flower-bed", False)):
        model, shot = folder / f"{name}.glb", folder / f"{name}.png"
        ss.model(name, palette_texture=baked).save(model)
        inside = ["--python-exit-code", "1", "--python", "check.py", "--", model.name, shot.name]
        words = [*shlex.split(command), "--background", *inside]
        subprocess.run(words, cwd=folder, check=True, stdout=subprocess.DEVNULL)
        mesh = ss.model(name).nodes[0].mesh
        ours = picture(mesh.surfaces, FRONT, *(corner[:2] for corner in mesh.bounds()), SIZE)
        theirs = np.array(Image.open(shot)) / 255
        wanted, found = ours[ours[..., 3] > 0].mean(0), decode(theirs[theirs[..., 3] > 0.5]).mean(0)
        print(f"{name}: mean colour {wanted[:3].round(3)}, in Blender {found[:3].round(3)}")
        is_right &= bool(np.abs(wanted - found)[:3].max() < TOLERANCE)
    return is_right


if "--" in sys.argv:
    render(*sys.argv[-2:])
else:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--blender", default="blender", metavar="COMMAND")
    parser.add_argument("--keep", type=Path, metavar="FOLDER", help="for the pictures")
    given = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        sys.exit(not check(given.keep or Path(scratch), given.blender))
