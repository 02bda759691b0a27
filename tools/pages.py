"""The examples' pages in a browser, for the tests and the docs' pictures."""

import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).parent.parent
EXAMPLES = ROOT / "examples"


def show(page, name, folder):
    """Opens an example page, with this folder's files and the npm packages beside it."""
    packages = ROOT / "web/node_modules"
    folders = (folder, EXAMPLES / "engines", packages, packages / "phaser/dist")

    def serve(route):
        wanted = route.request.url.split("/", 3)[3]
        route.fulfill(path=next(each / wanted for each in folders if (each / wanted).is_file()))

    page.route("http://localhost/**", serve)
    page.goto(f"http://localhost/{name}")


def make_files_for(name, folder, *settings):
    """By the very commands that the page's own comment gives. `settings` go to each recipe file."""
    shutil.copytree(EXAMPLES, folder, dirs_exist_ok=True)
    text = (EXAMPLES / "engines" / name).read_text(encoding="utf-8")
    for line in re.findall(r"^ +seedscape (.*)", text, re.MULTILINE):
        extra = [f"--set={each}" for each in settings if ".toml" in line]
        words = [sys.executable, "-m", "seedscape", *shlex.split(line), *extra]
        ran = subprocess.run(words, cwd=folder, capture_output=True, text=True)
        assert (ran.returncode, ran.stderr) == (0, ""), ran.stderr
