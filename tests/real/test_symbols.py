"""Whether a library binds, against a real Python and ld.so, on generated libraries."""

import random
import subprocess
import sys

import pytest
from compiled_packages import OPEN, Distribution, library
from harness import run, write

SYMBOLS = ["cudaOne", "cudaTwo", "cudaThree"]
SITE = f"lib/python3.{sys.version_info.minor}/site-packages"


def some(chance, least):
    return " ".join(sorted(chance.sample(SYMBOLS, chance.randint(least, 3))))


def generate(chance):
    """A module, the runtime that it was or was not linked with, and a library behind that."""
    # Like any real library, they take something versioned from libc.
    style = f"-Wl,--hash-style={chance.choice(['gnu', 'sysv'])} -Wl,--no-as-needed -lc"
    versions = ["", "", "V1", "V2"]
    module = library(
        "_C.so", "", chance.choice(SYMBOLS), "libcudart.so.1", "$ORIGIN", chance.choice(versions)
    )
    gives, takes = some(chance, 1), chance.choice(["", "", "behind"])
    runtime = library(
        "libcudart.so.1", gives, takes, "libbehind.so", "", chance.choice(versions), flags=style
    )
    behind = library("libbehind.so", f"{some(chance, 0)} {chance.choice(['behind', 'other'])}", flags=style)
    files = {"own/_C.so": module, "own/libcudart.so.1": runtime, "own/libbehind.so": behind}
    return Distribution("own", "1", {"own/__init__.py": OPEN.format("_C.so"), **files})


@pytest.mark.parametrize("seeds", [range(start, start + 20) for start in (0, 20, 40)])
def test_it_fails_where_python_fails(tmp_path, seeds):
    subprocess.run([sys.executable, "-m", "venv", "--without-pip", tmp_path], check=True)
    preload = write(tmp_path / "libpreload.so", library("libpreload.so", "cudaOne"))
    outcomes = set()
    for seed in seeds:
        chance = random.Random(seed)
        generate(chance).unpack(tmp_path / SITE)
        env = {"LD_PRELOAD": str(preload)} if chance.random() < 0.3 else {}
        real = subprocess.run([tmp_path / "bin/python", "-Bc", "import own"], env=env, capture_output=True)
        (package,) = run("detect", "--json", "--python", tmp_path, env=env).json["python"]["gpu_packages"]
        assert package["loads"] == (not real.returncode), (seed, real.stderr, package["failure"])
        outcomes.add(package["loads"])
    assert outcomes == {True, False}
