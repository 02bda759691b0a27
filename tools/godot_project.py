"""Runs the Godot on PATH in a project folder, for the tests and the tools."""

import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path
from typing import Any

RENDERERS = COMPATIBILITY, FORWARD_PLUS = "gl_compatibility", "forward_plus"
COMPLAINT = re.compile(r"^.*(?:ERROR|WARNING).*$", re.MULTILINE)
# Godot says these of a virtual screen, or of being run as root, whatever the project.
OF_THE_MACHINE = re.compile(r"V-Sync|as `root`")
ANSWER = "answer: "
# A script's own `run` is awaited, and what it returns is printed.
HARNESS = f"""

func _initialize() -> void:
	await process_frame
	print("{ANSWER}", JSON.stringify(await call("run")))
	quit()
"""


def has_screen() -> bool:
    return sys.platform != "linux" or "DISPLAY" in os.environ or bool(shutil.which("xvfb-run"))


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
        if renderer and sys.platform == "linux" and "DISPLAY" not in os.environ:
            command = ["xvfb-run", "--auto-servernum", *command]
        ran = subprocess.run(
            [*command, *words], cwd=self.folder, capture_output=True, timeout=timeout
        )
        log = (ran.stdout + ran.stderr).decode(errors="replace")
        if ran.returncode or any(not OF_THE_MACHINE.search(x) for x in COMPLAINT.findall(log)):
            raise RuntimeError(f"Godot exited with {ran.returncode}, and said:\n{log[:6000]}")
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
