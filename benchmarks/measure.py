"""Runs a command, and prints its seconds and peak megabytes.

It is a process of its own because a child inherits its parent's peak memory.
"""

import resource
import subprocess
import sys
import time

start = time.perf_counter()
subprocess.run(sys.argv[1:], check=True)
kilobytes = resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss
print(time.perf_counter() - start, kilobytes / 1024)
