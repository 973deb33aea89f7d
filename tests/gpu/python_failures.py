#!/usr/bin/env python3
"""Five states in which PyTorch fails on a healthy GPU machine: does doctor say so, and does the repair work?

Usage: python_failures.py CUDAENV WHEELS OLD_NCCL, run by a Python with PyTorch 2.11, its companions and pip.
WHEELS holds torchvision 0.25.0 and 0.26.0, and torchaudio 2.10.0 and 2.11.0.
Only scratch environments change.
"""

import json
import os
import subprocess
import sys
import sysconfig
import tempfile
import venv
from pathlib import Path

CUDAENV, WHEELS, OLD_NCCL = (str(Path(each).resolve()) for each in sys.argv[1:4])
COMPILE = "import torch; assert torch.compile(lambda x: x * 2 + 1)(torch.ones(8, device='cuda')).sum() == 24"
EXTENSION = """
import torch, torch.utils.cpp_extension as extensions
kernel = '''__global__ void fill(int *out) { *out = 42; }
extern "C" int answer() { int *gpu, out = 0; cudaMalloc(&gpu, 4); fill<<<1, 1>>>(gpu);
cudaMemcpy(&out, gpu, 4, cudaMemcpyDeviceToHost); return out; }'''
open("fill.cu", "w").write(kernel)
import ctypes
assert ctypes.CDLL(extensions.load("fill", ["fill.cu"], is_python_module=False)).answer() == 42
"""
STATES = [
    ("healthy", None, {}, f"import torchvision, torchaudio; {COMPILE}\n{EXTENSION}", None),
    ("an old torchvision", "torchvision==0.25.0", {}, "import torchvision", "python.mixed-cuda"),
    ("an old torchaudio", "torchaudio==2.10.0", {}, "import torchaudio", "python.mixed-cuda"),
    ("an old NCCL preloaded", None, {"LD_PRELOAD": OLD_NCCL}, "import torch", "env.library-shadowed"),
    ("CC names nothing", None, {"CC": "/opt/gone/gcc"}, COMPILE, "python.compile-fails"),
    ("only sm_61 is listed", None, {"TORCH_CUDA_ARCH_LIST": "6.1"}, EXTENSION, "python.compile-fails"),
]
results = []


def check(label, passed, seen=""):
    results.append(bool(passed))
    print(f"{'ok  ' if passed else 'FAIL'} {label} {seen}", flush=True)


def try_state(folder, label, old, variables, job, cause):
    venv.create(folder / "env", symlinks=True)
    site = next(folder.glob("env/lib/*/site-packages"))
    (site / "rest.pth").write_text(sysconfig.get_path("purelib"))
    env = {**os.environ, **variables, "HOME": str(folder), "VIRTUAL_ENV": f"{folder}/env"}
    env.update(PIP_NO_INDEX="1", PIP_FIND_LINKS=WHEELS, TORCHINDUCTOR_CACHE_DIR=f"{folder}/inductor")

    def run(*command):
        return subprocess.run(command, env=env, cwd=folder, capture_output=True, text=True)

    def errors(*options):
        report = json.loads(run(CUDAENV, "doctor", "--json", *options).stdout)
        found = [each for each in report["findings"] if each["severity"] != "info"]
        print(*[f"     {each['summary']} {each['evidence']}\n     {each['fix']}" for each in found], sep="\n")
        return report["verdict"], sorted({each["id"] for each in found})

    python = folder / "env/bin/python"
    if old:
        run(python, "-m", "pip", "install", "--no-deps", old).check_returncode()
    real = run(python, "-c", job)
    check(f"{label}: Python", bool(real.returncode) == bool(cause), real.stderr.strip()[-150:])
    wanted = ("broken", [cause]) if cause else ("ready", [])
    check(f"{label}: doctor", errors() == wanted)
    check(f"{label}: doctor --deep", errors("--deep") == wanted)
    if old:
        repair = run(CUDAENV, "fix", "--packages", "--yes")
        check(
            f"{label}: repaired",
            not repair.returncode and not run(python, "-c", job).returncode,
            repair.stderr,
        )
        check(f"{label}: undone", not run(CUDAENV, "undo").returncode and run(python, "-c", job).returncode)


for state in STATES:
    with tempfile.TemporaryDirectory() as scratch:
        try_state(Path(scratch), *state)
print(f"{sum(results)} of {len(results)} passed")
sys.exit(not all(results))
