#!/usr/bin/env python3
"""Checks the library probes on a real GPU: all five pass, and each fails when its library misbehaves.

Usage: libraries.py CUDAENV. Where the toolkit lacks cuDNN or NCCL, those of this Python's wheels stand in.
It changes nothing outside a temporary folder.
"""

import json
import os
import shutil
import subprocess
import sys
import sysconfig
import tempfile
import time
from pathlib import Path

CUDAENV = str(Path(sys.argv[1]).resolve())
TOOLKIT = Path(shutil.which("nvcc")).resolve().parent.parent
NAMES = ["cublas", "cufft", "cudnn", "nccl", "nvrtc"]
# Preloaded, these say that they succeeded and do nothing.
IDLE = ["cublasSgemm_v2", "cufftExecC2C", "cudnnConvolutionForward", "ncclAllReduce"]
results = []


def expect(label, env, errors, failed=(), words=""):
    started = time.monotonic()
    run = subprocess.run([CUDAENV, "probe", *NAMES, "--json"], env=env, capture_output=True)
    report = json.loads(run.stdout)
    found = [finding for finding in report["findings"] if finding["severity"] == "error"]
    probes = [probe for probe in report["probes"] if probe["library"]]
    results.append(
        {(probe["name"], probe["status"]) for probe in probes}
        == {(name, "failed" if name in failed else "passed") for name in NAMES}
        and [finding["id"] for finding in found] == errors
        and all(words in json.dumps(finding) for finding in found)
        and run.returncode == bool(errors)
    )
    print(f"{'ok  ' if results[-1] else 'FAIL'} {label} ({time.monotonic() - started:.1f} s)")
    for probe in probes:
        if probe["name"] in failed or not failed or not results[-1]:
            print(f"     {probe['name']} {probe['library']['version']} {probe['status']}: {probe['detail']}")
    if not results[-1]:
        print(json.dumps(found, indent=1))
    return {probe["name"]: probe["library"]["file"] for probe in probes}


def ahead(env, name, folder):
    return {**env, name: ":".join(filter(None, [str(folder), env.get(name)]))}


def with_wheels(scratch):
    env = dict(os.environ)
    for name in ["cudnn", "nccl"]:
        if any((folder / f"include/{name}.h").exists() for folder in [TOOLKIT, Path("/usr")]):
            continue
        wheel = Path(sysconfig.get_path("purelib"), "nvidia", name)
        (scratch / f"lib{name}.so").symlink_to(min(wheel.glob(f"lib/lib{name}.so.*")))
        env = ahead(ahead(env, "CPATH", wheel / "include"), "LD_LIBRARY_PATH", wheel / "lib")
    return ahead(env, "LIBRARY_PATH", scratch)


def build_library(path, source):
    subprocess.run(["gcc", "-shared", "-fPIC", "-xc", "-", "-o", path], input=source.encode(), check=True)
    return str(path)


def check(scratch):
    env = with_wheels(scratch)
    files = expect("healthy", env, [])
    idle = build_library(scratch / "idle.so", "".join(f"int {name}() {{ return 0; }}" for name in IDLE))
    wrong = ["library.broken"] * 4
    expect("calls that do nothing", {**env, "LD_PRELOAD": idle}, wrong, NAMES[:4], "wrong result")
    source = 'int nvrtcGetCUBIN(void *program, char *image) { __builtin_strcpy(image, "junk"); return 0; }'
    junk = {**env, "LD_PRELOAD": build_library(scratch / "junk.so", source)}
    expect("NVRTC gives no code", junk, ["library.broken"], ["nvrtc"], "cuModuleLoadData")
    (scratch / "other").mkdir()
    (scratch / "other" / Path(files["cufft"]).name).touch()
    other = ahead(env, "LD_LIBRARY_PATH", scratch / "other")
    expect("an empty cuFFT comes first", other, ["env.library-shadowed"], ["cufft"], f"{scratch}/other")


with tempfile.TemporaryDirectory() as folder:
    check(Path(folder))
print(f"{sum(results)} passed, {len(results) - sum(results)} failed")
sys.exit(0 if all(results) else 1)
