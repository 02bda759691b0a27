"""Makes sure that the tests have Chromium, or says exactly how to get it."""

import os
import shutil
import subprocess
import sys

from seedscape import SeedscapeError
from seedscape.outputs.stills import BROWSER_SETTING, chromium

ADVICE = f"""
The tests need Chromium, and it could not be installed from here. Do one of these, then run again:
  Debian:           sudo apt-get install chromium
  Any system:       .venv/bin/playwright install --with-deps chromium
  Already have it:  export {BROWSER_SETTING}=/path/to/chrome
"""


def browser_starts() -> bool:
    try:
        with chromium():
            return True
    except SeedscapeError:
        return False


def installers() -> list[list[str]]:
    commands = [[sys.executable, "-m", "playwright", "install", "chromium"]]
    if shutil.which("apt-get") and os.geteuid() == 0:
        apt = "apt-get update -qq && apt-get install -y -qq --no-install-recommends chromium"
        commands.insert(0, ["sh", "-c", apt])
    return commands


def main() -> None:
    if browser_starts():
        return
    for command in installers():
        if subprocess.run(command, check=False).returncode == 0 and browser_starts():
            return
    sys.exit(ADVICE)


if __name__ == "__main__":
    main()
