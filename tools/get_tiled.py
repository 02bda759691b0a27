"""Makes sure that the tests have Tiled's tmxrasterizer, or says exactly how to get it."""

import os
import shutil
import sys

from get_godot import INSTALL, apt

ADVICE = """
The engine tests need Tiled, and it could not be installed from here. Do one of these:
  Debian:      sudo apt-get install tiled
  Any system:  put Tiled's `tmxrasterizer` on PATH
"""


def main() -> None:
    if not shutil.which("tmxrasterizer") and shutil.which("apt-get") and os.geteuid() == 0:
        apt("update")
        apt(*INSTALL, "--no-upgrade", "tiled")
    if not shutil.which("tmxrasterizer"):
        sys.exit(ADVICE)


if __name__ == "__main__":
    main()
