"""A repeat doctor runs the probes that it built before, unless anything that went into them has changed."""

import json
import os

import pytest
from fake_tools import PROBES_PASS, write_gcc, write_toolkit, writes_program
from harness import BUILD, SYSTEM_PATH, expect, link, run, script, write

TOOLKIT = "/usr/local/cuda-13.0"
HEADER = "/usr/lib/gcc/x86_64-linux-gnu/12/include/std def.h"
LISTED = HEADER.replace(" ", "\\ ")
BUILD_STEPS = f"echo 'suite.o: {LISTED}' >${{SUNPRO_DEPENDENCIES:-/dev/null}}\n" + writes_program(
    "echo >>/tmp/runs; [ ! -e /tmp/fail ] || exit 1; " + PROBES_PASS
)


@pytest.fixture
def warm(machine):
    machine.make_healthy().write(HEADER)
    machine.write("/usr/lib/gcc/x86_64-linux-gnu/12/cc1plus")
    write_toolkit(machine / TOOLKIT, "13.0", build=BUILD_STEPS)
    assert not was_cached(machine.doctor())
    return machine


def was_cached(result):
    return result.json["build"]["cached"]


def test_the_build_is_kept_and_the_run_never_is(warm):
    again = warm.doctor()
    assert was_cached(again) and expect(again, "ready") == "" and again.probes == ["passed"] * 3
    assert (warm / "/tmp/runs").read_text() == "\n\n" and "built earlier" in warm.run("doctor").out
    assert not was_cached(warm.doctor("--no-cache")) and not was_cached(warm.run("probe", "--json"))
    warm.write("/tmp/fail")
    failed = warm.doctor()
    assert not was_cached(failed) and "straight to the driver" in expect(failed, "broken", "probe.failed")


@pytest.mark.parametrize(
    "change",
    [
        lambda machine: machine.remove(HEADER),
        lambda machine: machine.write("/usr/lib/gcc/x86_64-linux-gnu/12/cc1plus", "other"),
        lambda machine: machine.write(f"{TOOLKIT}/lib64/libcudart_static.a", "other"),
        lambda machine: (machine / f"{TOOLKIT}/nvvm/bin/cicc").chmod(0o644),
        lambda machine: machine.write("/usr/bin/ld"),
        lambda machine: machine.write("/usr/lib/x86_64-linux-gnu/libnvidia-ptxjitcompiler.so.1"),
        lambda machine: write_gcc(machine / "/usr/bin", "13.1.0"),
        lambda machine: machine.env.update(NVCC_APPEND_FLAGS="-O0"),
        lambda machine: machine.env.update(LDEMULATION="elf_i386"),
        lambda machine: machine.env.update(FAKE_SM_0=100),
        lambda machine: machine.add_gpu(bound_to="nvidia"),
        lambda machine: (machine / "/home/user/.cache").chmod(0o777),
    ],
)
def test_any_change_builds_them_again(warm, change):
    change(warm)
    assert not was_cached(warm.doctor())


@pytest.mark.parametrize("name", ["LIBRARY_PATH", "CPATH", "CPLUS_INCLUDE_PATH", "COMPILER_PATH"])
def test_a_folder_that_a_variable_names_is_watched_before_it_exists(warm, name):
    assert [was_cached(warm.doctor(**{name: "/opt/own"})) for _ in range(2)] == [False, True]
    warm.write("/opt/own/newcomer")
    assert not was_cached(warm.doctor(**{name: "/opt/own"}))


def test_a_broken_driver_is_found_as_without_the_cache(warm):
    expect(warm.doctor(FAKE_INIT=803), "broken", "driver.version-mismatch")


@pytest.mark.once
@pytest.mark.parametrize("compiler", ["g++", "clang++"])
@pytest.mark.slow
def test_all_that_a_real_build_reads_is_watched(conda_toolkit, tmp_path, compiler):
    """Real nvcc and a real compiler build. No GPU is here, so a stand-in then takes the program's place."""
    toolkit = conda_toolkit("12.4")
    swap = f'case "$*" in *suite.cu*) {writes_program(PROBES_PASS)}\n;; esac'
    script(tmp_path / "bin/nvcc", f'{toolkit}/bin/nvcc "$@" || exit\n{swap}')
    for name in ["libcuda", "libnvidia-ml"]:
        link(tmp_path / f"lib/{name}.so.1", BUILD / f"tests/fakes/{name}.so")
    header = write(tmp_path / "my include/string.h", "#include_next <string.h>\n")
    (header.parent / "bits").mkdir()
    own = write(tmp_path / "my lib/libown.a", "!<arch>\n")
    (tmp_path / "flagged").mkdir()
    env = {
        "HOME": tmp_path,
        "PATH": f"{tmp_path}/bin:{SYSTEM_PATH}",
        "LD_LIBRARY_PATH": tmp_path / "lib",
        "CPATH": f"{tmp_path}/no include:{header.parent}",
        "LIBRARY_PATH": f"{tmp_path}/no lib:{own.parent}",
        "NVCC_APPEND_FLAGS": f"-ccbin {compiler} -L{tmp_path}/flagged -lown",
    }
    assert [was_cached(run("doctor", "--json", env=env)) for _ in range(2)] == [False, True]
    (entry,) = tmp_path.glob(".cache/cudaenv/probes/*/entry.json")
    watched = set(json.loads(entry.read_text())["watched"])
    names = {os.path.basename(path) for path in watched}
    assert {
        "cuda_runtime.h",
        "stdio.h",
        "cicc",
        "ptxas",
        "libcudart_static.a",
        "ld",
        "libc.so",
        "crti.o",
    } <= names
    # A file that comes into any of these folders would shadow one that was read.
    places = ["my include/string.h", "my include/bits", "no include", "no lib", "my lib", "flagged/libown.a"]
    assert {f"{tmp_path}/{place}" for place in places} <= watched
    if compiler == "g++":
        write(own, "broken since")
    else:
        write(header.parent / "bits/types.h", "#error shadows the real one\n")
    assert run("doctor", "--json", env=env).verdict == "broken"
