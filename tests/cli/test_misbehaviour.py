"""A driver or an nvcc that hangs, crashes or babbles costs one finding, and leaves nothing behind.

These run outside the staged machine, whose end would sweep up stray processes for us.
"""

import contextlib
import signal
import subprocess
import time
from pathlib import Path

import pytest
from fake_tools import write_gcc, write_toolkit, writes_program
from harness import BUILD, CUDAENV, SANITIZERS, expect, link, run, script

HANG = "trap '' TERM; echo >\"$TMPDIR/litter\"; sleep 600 & sleep 600"


def survivors(marker):
    found = []
    for process in Path("/proc").glob("[0-9]*"):
        with contextlib.suppress(OSError):
            if marker.encode() in (process / "environ").read_bytes():
                found.append((process / "cmdline").read_bytes())
    return found


@pytest.fixture
def env(tmp_path):
    for name in ["libcuda", "libnvidia-ml"]:
        link(tmp_path / f"lib/{name}.so.1", BUILD / f"tests/fakes/{name}.so")
    write_toolkit(tmp_path / "cuda", "13.0")
    write_gcc(tmp_path / "cuda/bin", "12.2.0")
    for name in ["tmp", "home"]:
        (tmp_path / name).mkdir()
    yield {
        "PATH": f"{tmp_path}/cuda/bin:/usr/bin:/bin",
        "LD_LIBRARY_PATH": f"{tmp_path}/lib",
        "TMPDIR": f"{tmp_path}/tmp",
        "HOME": f"{tmp_path}/home",
    }
    assert survivors(f"HOME={tmp_path}/home") == []
    assert list((tmp_path / "tmp").iterdir()) == list((tmp_path / "home").iterdir()) == []


def doctor(env, hangs=False):
    """Only a test of a hang gets the short deadline, so that a loaded machine fails no other."""
    return run("doctor", "--json", *(["--timeout", "4"] if hangs else []), env=env)


@pytest.mark.parametrize(
    ("fault", "says"),
    [
        ({"FAKE_HANG": "cuInit nvmlInit"}, "cuInit did not finish within 4 s"),
        ({"FAKE_HANG": "cuLaunchKernel"}, "running a kernel on GPU 0 did not finish"),
        ({"FAKE_CRASH": "loadCuda"}, "loading libcuda.so.1 crashed"),
        ({"FAKE_CRASH": "cuInit nvmlInit"}, "cuInit crashed"),
        ({"FAKE_CRASH": "cuDeviceGetName"}, "listing the GPUs crashed"),
        ({"FAKE_EXIT": "cuInit"}, "cuInit exited with status 0"),
        ({"FAKE_FLOOD": "cuInit"}, "printed more than"),
        ({"FAKE_GPUS": 2000000000}, "claimed 2000000000 GPUs"),
        ({"FAKE_CUDA_VERSION": -7}, "gave -7"),
        ({"FAKE_ENDLESS_NAME": 1}, "no usable name"),
        ({"FAKE_SM": 123456}, "no usable name or architecture"),
    ],
)
@pytest.mark.slow
def test_driver(env, fault, says):
    result = doctor({**env, **fault}, hangs="FAKE_HANG" in fault)
    assert says in expect(result, "broken", "driver.unreadable")
    assert "passed" not in result.probes


def test_a_driver_that_babbles_and_works(env):
    expect(doctor({**env, "FAKE_BABBLE": "loadCuda cuInit cuLaunchKernel nvmlInit"}), "ready")


def test_nvml_alone(env):
    expect(doctor({**env, "FAKE_CRASH": "nvmlInit"}), "ready", "driver.unreadable?")


@pytest.mark.parametrize(
    ("fault", "says"),
    [
        ({"version_answer": "trap '' TERM; sleep 600 & sleep 600"}, "did not finish"),
        ({"version_answer": "setsid sh -c 'setsid sleep 600 & sleep 600' & sleep 0.3"}, "printed no version"),
        ({"version_answer": "kill -SEGV $$"}, "crashed"),
        ({"version_answer": "head -c 100000 /dev/urandom"}, "printed no version"),
        ({"version_answer": "yes"}, "printed more than"),
        ({"build": HANG}, "did not finish within 12 s"),
        ({"build": 'echo >"$TMPDIR/litter"; kill -ABRT $$'}, "crashed"),
        ({"build": "sleep 600 & exit 0"}, "wrote no program"),
    ],
)
@pytest.mark.slow
def test_nvcc(env, tmp_path, fault, says):
    write_toolkit(tmp_path / "cuda", "13.0", **fault)
    assert says in expect(doctor(env, hangs="did not finish" in says), "broken", "toolkit.broken")


@pytest.mark.slow
def test_probe_that_hangs(env, tmp_path):
    write_toolkit(tmp_path / "cuda", "13.0", build=writes_program('echo "probe $1 on $2"; sleep 600'))
    result = doctor(env, hangs=True)
    assert "did not finish" in expect(result, "broken", "probe.failed")
    assert result.probes == ["failed", "skipped", "skipped"]


def test_compiler_that_hangs(env, tmp_path):
    script(tmp_path / "cuda/bin/gcc", "sleep 600")
    result = run("doctor", "--json", "--quick", "--timeout", "4", env=env)
    assert "did not finish" in expect(result, "broken", "compiler.missing")


@pytest.mark.parametrize("interrupt", [signal.SIGINT, signal.SIGTERM, signal.SIGHUP])
def test_interrupt(env, tmp_path, interrupt):
    write_toolkit(tmp_path / "cuda", "13.0", build=HANG)
    process = subprocess.Popen(
        [CUDAENV],
        env={**env, **SANITIZERS, "FAKE_HANG": "cuLaunchKernel"},
        stdout=subprocess.PIPE,
        preexec_fn=lambda: signal.signal(interrupt, signal.SIG_DFL),
    )
    while not list(tmp_path.glob("tmp/*/litter")) and process.poll() is None:
        time.sleep(0.02)
    process.send_signal(interrupt)
    assert (process.communicate(timeout=20)[0], process.returncode) == (b"", -interrupt)


def test_children_that_came_with_the_process_are_spared(env, tmp_path):
    log = tmp_path / "log"
    pipeline = ["bash", "-c", f'exec "$@" > >(setsid cat >{log}; echo done)', "bash"]
    assert run("doctor", env=env, prefix=pipeline).out == "done\n"
    assert "Verdict: ready" in log.read_text()


def mounted(options, folder):
    """A command prefix that gives the program a file system of its own on `folder`."""
    return ["unshare", "-rm", "sh", "-c", f'mount -t tmpfs -o {options} none "$0" && exec "$@"', folder]


def test_temporary_folder_that_runs_nothing(env, sandboxing):
    expect(run("doctor", "--json", env=env, prefix=mounted("noexec", env["TMPDIR"])), "ready")


def test_full_temporary_folder(env, sandboxing):
    result = run("doctor", "--json", env=env, prefix=mounted("size=64k", env["TMPDIR"]))
    assert "is full" in expect(result, "broken", "env.temp-unusable")


def test_no_home_or_a_read_only_one(env, sandboxing):
    expect(doctor({**env, "HOME": None}), "ready")
    expect(doctor({**env, "HOME": "/gone"}), "ready")
    expect(run("doctor", "--json", env=env, prefix=mounted("ro", env["HOME"])), "ready")
