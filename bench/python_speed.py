#!/usr/bin/env python3
"""Times the check of a Python environment beside `import torch` in it, and measures its memory.

Usage: python_speed.py CUDAENV PYTHON...
The whole of `detect` is measured, with the compilers that it asks, so the check itself takes less.
"""

import os
import statistics
import subprocess
import sys
import time

ROUNDS = 7
# Without its compiled modules, the import would take three times as long.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
TARGET_SHARE, TARGET_MEGABYTES = 0.1, 100


def measure(*command: str) -> tuple[float, float]:
    start = time.perf_counter()
    child = subprocess.Popen(command, stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(child.pid, 0)
    if status:
        raise SystemExit(f"{command} failed")
    return time.perf_counter() - start, usage.ru_maxrss / 1024


def meets_targets(cudaenv: str, python: str) -> bool:
    jobs = [(cudaenv, "detect", "--python", python), (python, "-c", "import torch")]
    # The first round fills the caches.
    rounds = [[measure(*job) for job in jobs] for _ in range(ROUNDS + 1)][1:]
    check, torch = (statistics.median(one[job][0] for one in rounds) for job in (0, 1))
    megabytes = max(one[0][1] for one in rounds)
    print(
        f"{python}: {check * 1000:.0f} ms in {megabytes:.0f} MB, {check / torch:.1%} of torch's {torch:.2f} s"
    )
    return check <= TARGET_SHARE * torch and megabytes < TARGET_MEGABYTES


if __name__ == "__main__":
    sys.exit(not all([meets_targets(sys.argv[1], python) for python in sys.argv[2:]]))
