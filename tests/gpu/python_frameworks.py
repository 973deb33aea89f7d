#!/usr/bin/env python3
"""Checks what cudaenv says of a healthy environment with PyTorch, JAX and CuPy, on a real GPU.

Usage: python_frameworks.py CUDAENV, run by that environment's Python. It changes nothing.
"""

import json
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

CUDAENV = str(Path(sys.argv[1]).resolve())
FRAMEWORKS = ["PyTorch", "JAX", "CuPy"]
results = []
os.environ["PATH"] = f"{Path(sys.executable).parent}:{os.environ['PATH']}"


def output_of(*command, **variables):
    run = subprocess.run(command, env={**os.environ, **variables}, capture_output=True, text=True)
    return run.stdout or run.stderr


def doctor(*arguments, **variables):
    report = json.loads(output_of(CUDAENV, "doctor", "--json", *arguments, **variables))
    report["problems"] = [each["id"] for each in report["findings"] if each["severity"] != "info"]
    report["python"] = report["snapshot"]["python"] or {}
    report["frameworks"] = {each["name"]: each for each in report["python"].get("frameworks", [])}
    return report


def check(label, passed, seen):
    results.append(passed)
    print(f"{'ok  ' if passed else 'FAIL'} {label}: {json.dumps(seen)}", flush=True)


def check_healthy():
    report = doctor()
    found = report["frameworks"]
    check(
        "all three are found", all(found.get(name, {}).get("cuda") for name in FRAMEWORKS), report["python"]
    )
    check("no false alarm", (report["verdict"], report["problems"]) == ("ready", []), report["findings"])
    check("--python finds the same", doctor("--quick", "--python", sys.executable)["frameworks"] == found, "")
    ask = "import torch; print(torch.version.cuda, *torch.cuda.get_arch_list())"
    said, torch = output_of(sys.executable, "-c", ask).split(), found.get("PyTorch", {})
    read = [torch.get("cuda"), *(f"sm_{sm}" for sm in torch.get("architectures", []))]
    read += [f"compute_{sm}" for sm in torch.get("ptx", [])]
    check("PyTorch says the same of itself", set(said) == set(read), said)
    return report["python"]


def check_deep():
    start, report = time.monotonic(), doctor("--deep")
    trials = {
        name: (each.get("trial"), each.get("trial_detail")) for name, each in report["frameworks"].items()
    }
    passed = all(trials.get(name, [None])[0] == "passed" for name in FRAMEWORKS) and not report["problems"]
    check(f"--deep, in {time.monotonic() - start:.0f} s", passed, [trials, report["problems"]])


def check_shadowed_cudnn(python):
    parts = sorted(Path("/usr/lib").glob("*/libcudnn_graph.so.9"))
    if not parts or not python.get("cudnn"):
        print("     there are not two cuDNNs here")
        return
    with tempfile.TemporaryDirectory() as folder:
        for part in parts[0].parent.glob("libcudnn*.so.9"):
            Path(folder, part.name).symlink_to(part)
        ahead = {"LD_LIBRARY_PATH": ":".join(filter(None, [folder, os.environ.get("LD_LIBRARY_PATH")]))}
        report = doctor("--quick", **ahead)
        check("the system's cuDNN ahead", report["problems"] == ["cudnn.mismatch"], report["findings"])
        print(output_of(CUDAENV, "doctor", "--deep", **ahead))


def show_layout(python):
    print(output_of(CUDAENV, "doctor"))
    for site in {Path(each["path"]).parent for each in python.get("frameworks", [])} or map(Path, sys.path):
        patterns = [
            "torch-*",
            "jax[-_l]*",
            "cupy*",
            "nvidia_cudnn*",
            "nvidia/cudnn/*/*version*",
            "jax_plugins/*",
        ]
        print(site, *(file.relative_to(site) for pattern in patterns for file in site.glob(pattern)))


environment = check_healthy()
check_deep()
check_shadowed_cudnn(environment)
show_layout(environment)
print(f"{sum(results)} of {len(results)} passed")
sys.exit(not all(results))
