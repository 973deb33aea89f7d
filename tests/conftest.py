"""Fixtures: a staged machine, and real toolkits and compilers."""

import functools
import shutil
import subprocess
import sys

import pytest
from harness import CACHE
from outside import cached, unavailable
from staged_machine import StagedMachine


@functools.cache
def can_sandbox():
    trial = ["bwrap", "--unshare-user", "--unshare-pid", "--ro-bind", "/", "/", "--proc", "/proc", "true"]
    return bool(shutil.which("bwrap")) and subprocess.run(trial, capture_output=True).returncode == 0


@pytest.fixture
def sandboxing():
    if not can_sandbox():
        unavailable("bubblewrap cannot make a user namespace here")


@pytest.fixture
def machine(tmp_path, sandboxing):
    return StagedMachine(tmp_path / "machine")


@pytest.fixture(scope="session")
def conda():
    """Gives a conda-forge environment with these packages."""
    if not shutil.which("micromamba"):
        unavailable("micromamba is not installed")

    def environment(name, *packages):
        # Its own home keeps the environment out of the user's list of them.
        create = ["env", f"HOME={CACHE}", "micromamba", "create", "-q", "-y", "-c", "conda-forge", *packages]
        return cached(name, lambda folder: [*create, "-p", folder])

    return environment


@pytest.fixture(scope="session")
def conda_toolkit(conda):
    return lambda release: conda(f"cuda-{release}", f"cuda-version={release}", "cuda-nvcc-impl")


@pytest.fixture(scope="session")
def conda_gcc(conda):
    def compiler(major):
        folder = conda(f"gcc-{major}", f"gxx_impl_linux-64={major}", "sysroot_linux-64=2.34")
        return folder / "bin/x86_64-conda-linux-gnu-g++"

    return compiler


@pytest.fixture(scope="session")
def wheel_toolkit():
    """CUDA 13.0 as pip installs it. Gives the Python prefix and the toolkit's folder."""
    wheels = [f"nvidia-{name}==13.0.*" for name in ["cuda-nvcc", "cuda-crt", "nvvm", "cuda-runtime"]]
    packages = "lib/python3.11/site-packages"
    install = [sys.executable, "-m", "pip", "install", "-q", "--no-deps", *wheels, "--target"]
    prefix = cached("wheels-13.0", lambda folder: [*install, folder / packages])
    return prefix, prefix / packages / "nvidia/cu13"


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """Tests that share a file's fixtures, or the one Windows build, go to one worker."""
    for item in items:
        group = "windows" if item.path.parent.name == "windows" else item.path.stem
        item.add_marker(pytest.mark.xdist_group(group))
