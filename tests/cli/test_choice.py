"""check follows the pin, and exec sees which nvcc a build folder will really run."""

import json

import pytest
from faulty_projects import KERNEL, LAUNCH
from harness import SYSTEM_PATH, script, write
from scratch_home import Home


@pytest.fixture
def home(tmp_path):
    home = Home(tmp_path / "a user")
    home.newer = home.install("13.0.2")
    home.env["PATH"] = f"{home.newer}/bin:{home / 'tools'}:{SYSTEM_PATH}"
    home.env["CUDA_HOME"] = str(home.newer)
    for tool in ["cmake", "make", "ninja"]:
        script(home / "tools" / tool, "echo ran")
    return home


@pytest.mark.parametrize("nvcc", ["nvcc", "$(CUDA_HOME)/bin/nvcc"])
@pytest.mark.parametrize("installed", [True, False])
def test_check_judges_for_the_pinned_release(tmp_path, installed, nvcc):
    home = Home(tmp_path / "plain")
    newer = home.install("13.0.2")
    home.env.update(PATH=f"{newer}/bin:{SYSTEM_PATH}", CUDA_HOME=str(newer))
    if installed:
        home.install("12.4.1")
    write(home / "app/main.cu", KERNEL + LAUNCH)
    write(home / "app/Makefile", f"app: main.cu\n\t{nvcc} -arch=sm_60 main.cu -o app\n")
    check = ["check", "app", "--gpu", "sm_75"]
    assert home.run(*check, "--json").ids("error") == ["toolkit.dropped-gpu"]

    pin = write(home / "app/.cuda-version", "12.4\n")
    result = home.run(*check, "--json")
    assert (result.status, result.json["cuda"], result.json["findings"]) == (0, "12.4", [])
    assert result.json["pin"] == str(pin)
    assert ("cudaenv exec" if installed else "cudaenv install 12.4") in " ".join(home.run(*check).out.split())
    for option in ["--cuda", "--toolkit"]:
        assert home.run(*check, option, "13.0").status == 1


def test_check_refuses_a_pin_that_names_no_version(home):
    write(home / ".cuda-version", "newest\n")
    home.run("check").assert_refused(".cuda-version", "'newest'")


PRESETS = {
    "version": 6,
    "include": ["cmake/base.json"],
    "configurePresets": [{"name": "debug", "inherits": "base"}],
    "buildPresets": [{"name": "all", "configurePreset": "debug"}],
    "workflowPresets": [{"name": "ci", "steps": [{"type": "configure", "name": "debug"}]}],
}


@pytest.fixture
def configured(home):
    home.install("12.4.1")
    write(home / "build/debug/CMakeCache.txt", f"CMAKE_CUDA_COMPILER:STRING={home.newer}/bin/nvcc\r\n")
    write(home / "build/debug/src/cmake_install.cmake", "")
    write(home / "CMakePresets.json", json.dumps(PRESETS))
    base = {"name": "base", "hidden": True, "binaryDir": "${sourceDir}/build/${presetName}"}
    write(home / "cmake/base.json", json.dumps({"configurePresets": [base]}))
    return home


@pytest.mark.parametrize(
    ("command", "folder"),
    [
        ("cmake --build build/debug -j 2", ""),
        ("cmake -S . -B build/debug", ""),
        ("cmake -Bbuild/debug", ""),
        ("cmake build/debug", ""),
        ("cmake --preset debug", ""),
        ("cmake --build --preset=all", ""),
        ("cmake --workflow --preset ci", ""),
        ("make -C build -Cdebug all", ""),
        ("make --directory=build/debug/src", ""),
        ("ninja -C build/debug", ""),
        ("make", "build/debug"),
        ("cmake ../..", "build/debug"),
    ],
)
def test_exec_refuses_a_build_that_would_use_another_toolkit(configured, command, folder):
    def run(*options):
        return configured.run("exec", *options, "--", *command.split(), cwd=configured / folder)

    refused, matching = run("--toolkit", "12.4"), run("--toolkit", "13")
    assert (refused.status, refused.out) == (1, "")
    assert f"build/debug/CMakeCache.txt ties the build to {configured.newer}/bin/nvcc" in refused.err
    assert (matching.status, matching.out, matching.err) == (0, "ran\n", "")
    write(configured / ".cuda-version", "12.4\n")
    assert run().status == 1


@pytest.mark.parametrize(
    "command",
    [
        "cmake -B build/other",
        "cmake --fresh -B build/debug",
        "cmake -B build/debug -DCMAKE_CUDA_COMPILER=nvcc",
        "cmake -E rm -rf build/debug",
        "cmake --preset unknown",
    ],
)
def test_exec_runs_a_command_that_is_free_to_use_the_toolkit(configured, command):
    result = configured.run("exec", "--toolkit", "12.4", "--", *command.split())
    assert (result.status, result.out, result.err) == (0, "ran\n", "")


def test_exec_only_warns_of_a_wrapper_and_of_a_toolkit_that_nobody_asked_for(configured):
    build = ["--", "cmake", "--build", "build/debug"]
    assert configured.run("use", "12.4", "--no-modify-path").status == 0
    unasked = configured.run("exec", *build)
    wrapper = script(configured / "ccache/nvcc", "")
    write(configured / "build/debug/CMakeCache.txt", f"CUDA_NVCC_EXECUTABLE:FILEPATH={wrapper}\n")
    for result in [unasked, configured.run("exec", "--toolkit", "12.4", *build)]:
        assert (result.status, result.out) == (0, "ran\n") and "ties the build to" in result.err


def test_exec_sees_the_nvcc_of_a_preset(configured):
    variables = {"CMAKE_CUDA_COMPILER": {"type": "PATH", "value": "$env{OLD}/bin/nvcc"}}
    preset = {"name": "mine", "binaryDir": "out", "cacheVariables": variables}
    write(configured / "CMakeUserPresets.json", json.dumps({"configurePresets": [preset]}))
    result = configured.run("exec", "--toolkit", "12.4", "--", "cmake", "--preset=mine", OLD=configured.newer)
    assert result.status == 1 and "the preset 'mine'" in result.err
