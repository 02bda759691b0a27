"""The viewer's shaders as files. The Godot ones wrap the very same functions."""

from pathlib import Path
from string import Template

HERE = Path(__file__).parent


def shader_files() -> dict[str, str]:
    sources = {
        path.stem: path.read_text(encoding="utf-8")
        for path in sorted(HERE.glob("bundle/shaders/*.glsl"))
    }
    godot = {
        path.name: Template(path.read_text(encoding="utf-8")).substitute(sources)
        for path in sorted(HERE.glob("godot/*.gdshader"))
    }
    return {f"{name}.glsl": text for name, text in sources.items()} | godot
