#!/usr/bin/env python3
"""Checks that PyTorch multiplies matrices on a real GPU after each of doctor, setup, use, fix and undo.

Usage: beside_pytorch.py CUDAENV VERSION [OPTION...], run by a Python with PyTorch. The version and the
options are those of setup. Each step is followed by a new terminal, in a temporary home.
"""

import os
import subprocess
import sys
import tempfile
from pathlib import Path

MULTIPLY = """
import torch
a, b = torch.randn(256, 256), torch.randn(256, 256)
assert torch.allclose((a.cuda() @ b.cuda()).cpu(), a @ b, atol=1e-2)
assert torch.nn.Conv2d(1, 1, 3).cuda()(a.cuda()[None, None]).shape[-1] == 254
"""
STALE = "export CUDA_HOME=/nowhere/cuda-11.8\n"


def main(cudaenv, version, *options):
    with tempfile.TemporaryDirectory() as home:
        env = {**os.environ, "HOME": home, "SHELL": "/bin/bash"}
        env = {name: value for name, value in env.items() if not name.startswith(("XDG_", "CUDAENV_"))}
        profile = Path(home, ".bashrc")
        profile.write_text("# mine\n")

        def terminal(*command):
            shell = ["bash", "-ic", '"$@"', "bash", *command]
            return subprocess.run(
                shell, env=env, cwd=home, stdin=subprocess.DEVNULL, capture_output=True, text=True
            )

        def step(own_nvcc, *arguments):
            result, torch = terminal(cudaenv, *arguments), terminal(sys.executable, "-c", MULTIPLY)
            nvcc = terminal("which", "nvcc").stdout.strip()
            good = not result.returncode and not torch.returncode and nvcc.startswith(home) == own_nvcc
            print("ok  " if good else "FAIL", *arguments[:2], "| nvcc is", nvcc)
            if not good:
                print(result.stdout, result.stderr, torch.stderr)
            return good

        results = [
            step(False, "doctor", "--deep"),
            step(True, "setup", version, "--yes", *options),
            step(True, "use", version),
            step(True, "doctor", "--deep"),
        ]
        profile.write_text(profile.read_text() + STALE)
        results.append(step(True, "fix", "--yes"))
        results.append(terminal("printenv", "CUDA_HOME").stdout.startswith(home))
        results.append(step(True, "undo", "--yes"))
        profile.write_text(profile.read_text().replace(STALE, ""))
        results.append(step(False, "undo", "--yes"))
        results.append(profile.read_text() == "# mine\n")
    print(f"{sum(results)} of {len(results)} as expected: {results}")
    return not all(results)


if __name__ == "__main__":
    sys.exit(main(os.path.abspath(sys.argv[1]), *sys.argv[2:]))
