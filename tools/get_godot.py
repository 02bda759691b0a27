"""Makes sure that the tests have Godot 4 and a screen for it, or says exactly how to get them.

Debian's stable suite has only Godot 3. So Godot and its libraries come from Debian testing, and
are unpacked inside the virtual environment, where they replace nothing of the system's.
"""

import os
import shlex
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from godot_project import has_screen

FOLDER, LAUNCHER = Path(sys.prefix, "godot"), Path(sys.prefix, "bin", "godot")
# With software renderers for OpenGL and Vulkan.
PACKAGES = ("godot", "libgl1", "libglx-mesa0", "libvulkan1", "mesa-vulkan-drivers")
KEYRING = Path("/usr/share/keyrings/debian-archive-keyring.gpg")
MIRROR = "http://deb.debian.org/debian"
INSTALL = ("install", "--yes", "--no-install-recommends")
ADVICE = """
The engine tests need Godot 4 and a screen, and they could not be set up from here. Do one of these:
  Debian:      run this again as root
  Any system:  put Godot 4 on PATH as `godot`; on Linux with no screen, install xvfb-run too
"""


def has_godot() -> bool:
    if not shutil.which("godot"):
        return False
    ran = subprocess.run(["godot", "--headless", "--version"], capture_output=True, text=True)
    return ran.stdout.strip().startswith("4.")


def apt(*words: str) -> None:
    subprocess.run(["apt-get", "-qq", *words], check=True, stdout=subprocess.DEVNULL)


def unpack_from_testing(scratch: Path) -> None:
    """With lists of its own, in which nothing is installed, apt fetches every library needed."""
    for folder in ("lists/partial", "archives/partial"):
        (scratch / folder).mkdir(parents=True)
    scratch.chmod(0o755)  # apt downloads as another user.
    (scratch / "status").touch()
    (scratch / "sources.list").write_text(f"deb [signed-by={KEYRING}] {MIRROR} testing main\n")
    settings = {
        "Dir::Etc::SourceList": scratch / "sources.list",
        "Dir::Etc::SourceParts": "-",
        "Dir::State::Lists": scratch / "lists",
        "Dir::State::status": scratch / "status",
        "Dir::Cache": scratch,
        "Acquire::Retries": 3,
    }
    options = [f"--option={name}={value}" for name, value in settings.items()]
    apt(*options, "update")
    apt(*options, *INSTALL, "--download-only", *PACKAGES)
    for package in scratch.glob("archives/*.deb"):
        subprocess.run(["dpkg-deb", "--extract", package, FOLDER], check=True)


def write_launcher() -> None:
    """Testing's own dynamic linker starts Godot, since the system's C library is too old."""
    linker = next(FOLDER.glob("usr/lib/*/ld-linux*.so*"))
    libraries = f"{linker.parent}:{linker.parent}/pulseaudio"
    vulkan = next(FOLDER.glob("usr/share/vulkan/icd.d/lvp_icd*.json"))
    command = ["env", f"VK_DRIVER_FILES={vulkan}", linker, "--library-path", libraries]
    words = shlex.join(map(str, [*command, FOLDER / "usr/bin/godot"]))
    LAUNCHER.write_text(f'#!/bin/sh\nexec {words} "$@"\n')
    LAUNCHER.chmod(0o755)


def main() -> None:
    if shutil.which("apt-get") and KEYRING.exists() and os.geteuid() == 0:
        if not has_screen():
            apt("update")
            apt(*INSTALL, "--no-upgrade", "xvfb", "xauth")
        if not has_godot():
            with tempfile.TemporaryDirectory() as scratch:
                unpack_from_testing(Path(scratch))
            write_launcher()
    if not (has_godot() and has_screen()):
        sys.exit(ADVICE)


if __name__ == "__main__":
    main()
