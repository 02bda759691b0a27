"""The viewer's shaders as files. The Godot ones wrap the very same functions."""

from functools import cache
from pathlib import Path
from string import Template

GLSL, GODOT = Path(__file__).parent / "bundle/shaders", Path(__file__).parent / "godot/shaders"
# Those that suit a .glb. The rest are part of a .tscn.
FOR_GLB = ("water", "wind")


def shader_files() -> dict[str, str]:
    glsl = {path.name: path.read_text(encoding="utf-8") for path in sorted(GLSL.glob("*.glsl"))}
    return glsl | {f"{name}.gdshader": godot_shader(name) for name in FOR_GLB}


def godot_shader(name: str, **values: object) -> str:
    """With each $word filled in: by a value, or else by the shader file of that name."""
    template = Template((GODOT / f"{name}.gdshader").read_text(encoding="utf-8"))
    return template.substitute(_snippets(), **values)


@cache
def _snippets() -> dict[str, str]:
    paths = [*GLSL.glob("*.glsl"), *GODOT.glob("*.gdshaderinc")]
    # Godot's editor indents with tabs, and would change a file that did not.
    return {path.stem: path.read_text(encoding="utf-8").replace("  ", "\t") for path in paths}
