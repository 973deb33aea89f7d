#!/usr/bin/env python3
"""Times what `cudaenv build` adds to each call of nvcc.

Usage: wrapper_speed.py CUDAENV NVCC
"""

import os
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

ROUNDS, TARGET_MS = 200, 10
ARGUMENTS = ["-dryrun", "-arch=sm_90", "-I/usr/local/cuda/include", "-O3", "-c", "a.cu"]


def elapsed_ms(nvcc: Path, folder: str) -> float:
    start = time.perf_counter()
    subprocess.run([nvcc, *ARGUMENTS], cwd=folder, check=True, capture_output=True)
    return (time.perf_counter() - start) * 1000


def main() -> bool:
    cudaenv, nvcc = (Path(path).resolve() for path in sys.argv[1:3])
    with tempfile.TemporaryDirectory() as home:
        Path(home, "a.cu").touch()
        command = [str(cudaenv), "build", "--gpu", "sm_90", "--toolkit", str(nvcc.parents[1]), "--", "true"]
        subprocess.run(
            command, cwd=home, env={"HOME": home, "PATH": os.defpath}, check=True, capture_output=True
        )
        wrapper = next(Path(home).glob(".cache/cudaenv/wrappers/*/bin/nvcc"))
        rounds = [[elapsed_ms(each, home) for each in (nvcc, wrapper)] for _ in range(ROUNDS)]
    plain, wrapped = (statistics.median(one[job] for one in rounds) for job in (0, 1))
    print(f"nvcc -dryrun: {plain:.1f} ms, and {wrapped:.1f} ms wrapped; the target is {TARGET_MS} ms more")
    return wrapped - plain < TARGET_MS


if __name__ == "__main__":
    sys.exit(not main())
