"""The files in a scene's folder: meshes with their materials, textures, shaders and scripts."""

import re
from collections import Counter
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from seedscape.basics.colour import srgb
from seedscape.basics.looks import LAMPLIGHT
from seedscape.formats.godot.meshes import array_mesh, image_texture
from seedscape.formats.godot.records import Resource, SourceFile, Variant
from seedscape.formats.scene import ALPHA_CUTOFF, Material, Mesh, Texture
from seedscape.outputs.shaders import godot_shader

SCRIPTS = Path(__file__).with_name("scripts")
GAITS = {"idle": 1.0, "swim": 2.0, "hover": 3.0}  # as gait.glsl numbers them
LONGEST_STEM = 40
LAMPS = Variant("Color", (*srgb(LAMPLIGHT), 1))

Uniforms = tuple[tuple[str, float | Resource | Variant], ...]


class Folder:
    """Makes each shared file once, and gives every file a safe name of its own."""

    def __init__(self, has_lit_windows: bool) -> None:
        self._has_lit_windows = has_lit_windows
        self._scene: Uniforms = ()
        self._stems = Counter[str]()
        self._textures: dict[tuple[tuple[int, ...], bytes], Resource] = {}
        self._materials: dict[tuple[SourceFile, Uniforms], Resource] = {}

    def set_scene(self, clearing: tuple[float, ...], sea_level: float | None) -> None:
        """From now on, materials lie under a site's clouds and stand in its sea."""
        self._scene = (("clearing", Variant("Vector3", clearing)),)
        if sea_level is not None:
            self._scene += (("sea_level", sea_level),)

    def file(self, kind: str, name: str) -> str:
        """`name` may be a user's own text."""
        words = re.findall(r"[a-z0-9]+", f"{kind} {name}".lower())
        stem = "-".join(words)[:LONGEST_STEM]
        self._stems[stem] += 1
        return f"{stem}.res" if self._stems[stem] == 1 else f"{stem}_{self._stems[stem]}.res"

    def texture(self, texture: Texture) -> Resource:
        content = texture.pixels.shape, texture.pixels.tobytes()
        if content not in self._textures:
            file = self.file("texture", texture.name)
            self._textures[content] = image_texture(texture.pixels, file)
        return self._textures[content]

    def materials(self, mesh: Mesh, is_wild: bool = False) -> list[Resource]:
        """One for each surface."""
        motion = {"sway": mesh.extras.get("sway"), "roam_radius": mesh.extras.get("roam")}
        motion["gait_kind"] = GAITS.get(mesh.extras.get("gait", ""))
        motion["variety"] = is_wild and "sway" in mesh.extras
        uniforms: Uniforms = tuple((name, float(value)) for name, value in motion.items() if value)
        uniforms += self._scene
        return [
            self._material(each.material, uniforms, "stone" in mesh.extras)
            for each in mesh.surfaces
        ]

    def _material(self, material: Material, uniforms: Uniforms, is_stone: bool) -> Resource:
        if material.texture:
            uniforms += (("picture", self.texture(material.texture)),)
        if self._has_lit_windows and material.role in ("window", "panels"):
            uniforms += ("lamps", LAMPS), ("has_walls", material.role == "panels")
        code = _asset_shader(material, is_stone)
        return self._materials.setdefault((code, uniforms), shader_material(code, **dict(uniforms)))


def moving_mesh(mesh: Mesh, file: str = "") -> Resource:
    """Its bounds leave room for it to sway or roam."""
    return array_mesh(mesh, file, mesh.extras.get("sway", 0) + mesh.extras.get("roam", 0))


def shader_material(code: SourceFile, **uniforms: Any) -> Resource:
    parameters = {f"shader_parameter/{name}": value for name, value in uniforms.items()}
    return Resource("ShaderMaterial", {"shader": code} | parameters)


def colour(hexadecimal: str) -> Variant:
    return Variant("Color", [*srgb(hexadecimal), 1])


def vector(values: ArrayLike) -> Variant:
    """Of two or three numbers. A colour that a shader takes as linear is one too."""
    return Variant(f"Vector{np.size(values)}", np.array(values, float))


@cache
def script(name: str) -> SourceFile:
    text = (SCRIPTS / f"{name}.gd").read_text(encoding="utf-8")
    return SourceFile("Script", f"{name}.gd", text.encode())


@cache
def shader(template: str, name: str = "", **values: object) -> SourceFile:
    code = godot_shader(template, **values)
    return SourceFile("Shader", f"{name or template}.gdshader", code.encode())


def _asset_shader(material: Material, is_stone: bool) -> SourceFile:
    """What a uniform cannot change needs a shader of its own, which is named for those traits."""
    texture = material.texture
    modes = {"cull_disabled": material.both_sides, "unshaded": material.unlit}
    features = {
        "CUT_OUT": material.cut_out,
        "TRANSLUCENT": material.role == "petals",
        "LEAVES": material.role == "leaves" and not material.unlit,
        "BARK": material.role == "bark" and not material.unlit,
        "IMPOSTOR": material.role == "impostor",
        "STONE": is_stone and material.role == "solid",
    }
    is_banded, repeats = bool(texture and not texture.smooth), bool(texture and texture.repeats)
    traits = modes | features | {"nearest": is_banded, "repeating": repeats}
    filtering = "filter_nearest" if is_banded else "filter_linear_mipmap_anisotropic"
    return shader(
        "asset",
        "-".join(["asset", *_chosen(traits)]).lower(),
        modes=", ".join(["diffuse_lambert", "specular_disabled", *_chosen(modes)]),
        features="".join(f"#define {feature}\n" for feature in _chosen(features)),
        sampling=f"{filtering}, {'repeat_enable' if repeats else 'repeat_disable'}",
        cutoff=ALPHA_CUTOFF,
    )


def _chosen(flags: dict[str, bool]) -> list[str]:
    return [name for name, is_set in flags.items() if is_set]
