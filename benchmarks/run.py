"""Prints the figures as Markdown. Name parts to run only those: `run.py plants`."""

import compileall
import platform
import subprocess
import sys
from pathlib import Path

from timing import whole_process

import seedscape

PARTS = (
    "waits",
    "starts",
    "interfaces",
    "plants",
    "craft",
    "batches",
    "sites",
    "levels",
    "worlds",
    "maps",
    "studio",
    "ports",
)

if __name__ == "__main__":
    # An installed package has its bytecode and its kernels, and so must a checkout.
    compileall.compile_dir(Path(seedscape.__file__).parent, quiet=1)
    whole_process("demo", 1)
    print(f"{platform.machine()}, Python {platform.python_version()}", flush=True)
    for part in sys.argv[1:] or PARTS:
        # A process each: what one part leaves in memory slows the next by a fifth.
        command = [sys.executable, "-c", f"import {part}; {part}.run()"]
        subprocess.run(command, cwd=Path(__file__).parent, check=True)
