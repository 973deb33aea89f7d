"""`explain -- COMMAND`: the command's output and status come through, and only a failure is explained."""

import json
import subprocess
from types import SimpleNamespace

import pytest
from harness import CUDAENV, SYSTEM_PATH, write

NO_IMAGE = "CUDA error: no kernel image is available for execution on the device"


def ids(result):
    return [finding["id"] for finding in json.loads(result.out)["findings"]]


@pytest.fixture
def explain(tmp_path):
    def call(*words, path=SYSTEM_PATH):
        command, env = [CUDAENV, "explain", "--no-detect", *words], {"HOME": tmp_path, "PATH": path}
        ran = subprocess.run(command, env=env, cwd=tmp_path, capture_output=True, text=True)
        return SimpleNamespace(status=ran.returncode, out=ran.stdout, err=ran.stderr)

    return call


def test_a_failure_is_explained_apart_from_its_output(explain, tmp_path):
    write(tmp_path / "app", f"#!/bin/sh\necho \"$1\"; echo '{NO_IMAGE}' >&2; exit 42\n")
    (tmp_path / "app").chmod(0o755)
    result = explain("--", "./app", "--json $HOME")
    assert (result.status, result.out) == (42, f"--json $HOME\n{NO_IMAGE}\n")
    assert "run.no-kernel-image" in result.err
    result = explain("--json", "--", "./app")
    assert (result.status, ids(result)) == (42, ["run.no-kernel-image"]) and NO_IMAGE in result.err


def test_success_gets_no_alarm(explain):
    result = explain("--", "echo", NO_IMAGE)
    assert (result.status, result.out, result.err) == (0, NO_IMAGE + "\n", "")


def test_a_crash_and_a_missing_program_end_as_in_a_shell(explain, tmp_path):
    assert explain("--", "sh", "-c", "kill -KILL $$").status == 137
    result = explain("--json", "--", "nvcc", "a.cu", path=tmp_path)
    assert (result.status, ids(result)) == (127, ["env.nvcc-not-on-path"])


def test_a_log_and_a_command_are_not_taken_together(explain):
    assert explain("build.log", "--", "true").status == 2


def test_the_advice_is_for_this_machine(machine):
    machine.make_healthy("GeForce RTX 4090", "12.4", version="550.54.14", cuda=12040)
    result = machine.run("explain", "--", "/bin/sh", "-c", f"echo {NO_IMAGE}; exit 1")
    assert result.status == 1 and "-arch=sm_89" in result.err
