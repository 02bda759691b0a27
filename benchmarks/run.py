"""Prints the figures as Markdown. Name parts to run only those: `run.py plants`."""

import importlib
import platform
import sys

from timing import FIRST_SEED

PARTS = ("plants", "sites", "worlds", "studio", "ports")

print(f"{platform.machine()}, Python {platform.python_version()}, seeds from {FIRST_SEED}")
for part in sys.argv[1:] or PARTS:
    importlib.import_module(part).run()
