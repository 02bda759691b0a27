"""Runs the Godot on PATH in a project folder, for the tests and the tools."""

import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path
from typing import Any, NamedTuple

from PIL import Image

RENDERERS = COMPATIBILITY, FORWARD_PLUS = "gl_compatibility", "forward_plus"
COMPLAINT = re.compile(r"^.*(?:ERROR|WARNING).*$", re.MULTILINE)
# Godot says these whatever the project: of a virtual screen, of being run as root, and of physics
# that is stepped faster than a busy machine's spare threads can follow.
OF_THE_MACHINE = re.compile(r"V-Sync|as `root`|Jolt Physics job system")
ANSWER = "answer: "
# A script's own `run` is awaited, and what it returns is printed.
HARNESS = f"""

func _initialize() -> void:
	await process_frame
	print("{ANSWER}", JSON.stringify(await call("run")))
	quit()
"""


# Frames are drawn only when asked for, since a software renderer takes seconds over each.
SHOOT = """
func run():
    RenderingServer.render_loop_enabled = false
    root.msaa_3d = int(MSAA)
    var scene = load(SCENE).instantiate()
    root.add_child(scene)
    for light in scene.find_children("*", "Light3D"):
        light.shadow_enabled = SHADOWS
    var camera = Camera3D.new()
    camera.near = 0.1
    root.add_child(camera)
    var costs = []
    for view in VIEWS:
        if view:
            var vectors = [view.eye, view.target].map(func(p): return Vector3(p[0], p[1], p[2]))
            camera.look_at_from_position(vectors[0], vectors[1])
            camera.fov = view.fov
        camera.current = view != null
        await process_frame
        await process_frame
        # A sky lights nothing until its first frame has been drawn.
        for frame in 1 if costs else 2:
            RenderingServer.force_draw(false, view.get("seconds", 0.0) if view else 0.0)
        root.get_texture().get_image().save_png("res://.shot-%d.png" % costs.size())
        costs.append([
            root.get_render_info(0, Viewport.RENDER_INFO_DRAW_CALLS_IN_FRAME),
            root.get_render_info(0, Viewport.RENDER_INFO_PRIMITIVES_IN_FRAME),
        ])
    return costs
"""


class Shot(NamedTuple):
    picture: Image.Image
    draw_calls: int
    triangles: int


def has_screen() -> bool:
    return sys.platform != "linux" or "DISPLAY" in os.environ or bool(shutil.which("xvfb-run"))


def screen_prefix() -> list[str]:
    """What a command that draws must be run under: a virtual screen, if there is no other."""
    is_headless = sys.platform == "linux" and "DISPLAY" not in os.environ
    return ["xvfb-run", "--auto-servernum"] if is_headless else []


class GodotProject:
    def __init__(self, folder: Path) -> None:
        self.folder = folder

    def create(self, settings: str = "") -> "GodotProject":
        """As a new project, with any further text in its project.godot."""
        self.folder.mkdir(parents=True, exist_ok=True)
        (self.folder / "project.godot").write_text(f"config_version=5\n{settings}")
        return self

    def godot(self, *words: str, renderer: str | None = None, timeout: float = 600) -> str:
        """Godot's log. Any error or warning in it is raised. With no renderer, nothing is drawn."""
        command = ["godot", "--audio-driver", "Dummy"]
        command += ["--rendering-method", renderer] if renderer else ["--headless"]
        if renderer:
            command = [*screen_prefix(), *command]
        ran = subprocess.run(
            [*command, *words], cwd=self.folder, capture_output=True, timeout=timeout
        )
        log = (ran.stderr + ran.stdout).decode(errors="replace")
        if ran.returncode or any(not OF_THE_MACHINE.search(x) for x in COMPLAINT.findall(log)):
            raise RuntimeError(f"Godot exited with {ran.returncode}, and said:\n{log[:3000]}")
        return log

    def import_files(self) -> None:
        """As the editor does when it opens the project."""
        self.godot("--import")

    def run(
        self, script: str, renderer: str | None = None, size: str = "320x180", **constants: Any
    ) -> Any:
        """What the GDScript's `func run()` returns, through JSON. The script is a SceneTree.

        The keywords become its constants, in capitals. Each frame is a sixtieth of a second.
        """
        lines = [f"const {name.upper()} = {json.dumps(each)}" for name, each in constants.items()]
        source = "\n".join(["extends SceneTree", *lines, script, HARNESS])
        (self.folder / "run.gd").write_text(source.expandtabs(4), encoding="utf-8")
        timing = ("--fixed-fps", "60", "--resolution", size)
        log = self.godot(*timing, "--script", "run.gd", renderer=renderer)
        return json.loads(log.partition(ANSWER)[2].partition("\n")[0])

    def shoot(
        self,
        scene: str,
        views: list[dict | None],
        renderer: str = COMPATIBILITY,
        size: str = "320x180",
        shadows: bool = True,
        msaa: int = 0,
    ) -> list[Shot]:
        """A view has `eye`, `target`, `fov` and any `seconds` to wait. None is the scene's own."""
        costs = self.run(
            SHOOT, renderer, size, scene=scene, views=views, shadows=shadows, msaa=msaa
        )
        return [
            Shot(Image.open(self.folder / f".shot-{index}.png").convert("RGB"), *cost)
            for index, cost in enumerate(costs)
        ]
