"""Prints the figures as Markdown. Name parts to run only those: `run.py plants`."""

import compileall
import os
import platform
import subprocess
import sys
import time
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
WITHOUT_KERNELS = {"plants", "craft"}
FOLDER = Path(__file__).resolve().parent
# The parts share tools/ with the tests.
PATH = os.pathsep.join(filter(None, [os.environ.get("PYTHONPATH"), str(FOLDER.parent / "tools")]))

if __name__ == "__main__":
    asked = sys.argv[1:] or PARTS
    if unknown := set(asked) - set(PARTS):
        sys.exit(f"There is no part {min(unknown)}. The parts are {', '.join(PARTS)}.")
    # An installed package has its bytecode and its kernels, and so must a checkout.
    compileall.compile_dir(Path(seedscape.__file__).parent, quiet=1)
    if set(asked) - WITHOUT_KERNELS:
        whole_process("demo")
    print(f"{platform.machine()}, Python {platform.python_version()}", flush=True)
    for part in asked:
        start = time.perf_counter()
        # A process each: what one part leaves in memory slows the next by a fifth.
        command = [sys.executable, "-c", f"import {part}; {part}.run()"]
        subprocess.run(command, cwd=FOLDER, env=os.environ | {"PYTHONPATH": PATH}, check=True)
        print(f"\n`{part}` took {time.perf_counter() - start:.0f} s.", flush=True)
