"""Makes sure that the tests have Chromium and Firefox, or says exactly how to get them."""

import os
import shutil
import subprocess
import sys
from collections.abc import Callable

from firefox import FIREFOX_SETTING, firefox_command

from seedscape import SeedscapeError
from seedscape.outputs.stills import BROWSER_SETTING, chromium

FIREFOX_PACKAGES = "firefox-esr xvfb xauth libgl1 libegl1 libgl1-mesa-dri"  # with software WebGL
ADVICE = f"""
The tests need Chromium, and it could not be installed from here. Do one of these, then run again:
  Debian:           sudo apt-get install chromium
  Any system:       .venv/bin/playwright install --with-deps chromium
  Already have it:  export {BROWSER_SETTING}=/path/to/chrome
"""
FIREFOX_ADVICE = f"""
The tests need Firefox, and it could not be installed from here. Do one of these, then run again:
  Debian:           sudo apt-get install {FIREFOX_PACKAGES}
  Already have it:  export {FIREFOX_SETTING}=/path/to/firefox
"""


def chromium_starts() -> bool:
    try:
        with chromium():
            return True
    except SeedscapeError:
        return False


def firefox_is_ready() -> bool:
    command = firefox_command()
    return bool(command) and ("--headless" not in command or not apt(FIREFOX_PACKAGES))


def apt(packages: str) -> list[list[str]]:
    """The command that installs them, if it can be run here."""
    if not shutil.which("apt-get") or os.geteuid() != 0:
        return []
    install = f"apt-get install -y -qq --no-install-recommends {packages}"
    return [["sh", "-c", f"apt-get update -qq && {install}"]]


def get(is_ready: Callable[[], bool], installers: list[list[str]], advice: str) -> None:
    if is_ready():
        return
    for command in installers:
        if subprocess.run(command, check=False).returncode == 0 and is_ready():
            return
    sys.exit(advice)


if __name__ == "__main__":
    by_playwright = [sys.executable, "-m", "playwright", "install", "chromium"]
    get(chromium_starts, [*apt("chromium"), by_playwright], ADVICE)
    get(firefox_is_ready, apt(FIREFOX_PACKAGES), FIREFOX_ADVICE)
