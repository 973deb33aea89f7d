"""install, use and new say when a toolkit cannot serve the machine, and do as they were asked."""

import json

import pytest
from fake_tools import write_toolkit
from harness import link, run, write
from mirrors import Server, publish_toolkit, small_mirror
from python_packages import activate

SMALL = ["--profile", "minimal"]


@pytest.fixture
def machine(machine):
    for label in ["12.4.1", "13.0.2"]:
        publish_toolkit(machine / "/mirror", label)
    machine.env["CUDAENV_MIRROR"] = "/mirror"
    machine.add_gcc()
    return machine


def commands(machine, version):
    for command in [["install", version, *SMALL]] * 2 + [
        ["use", version],
        ["new", "hello", "--template", "make"],
    ]:
        result = machine.run(*command)
        assert result.status == 0, result.err
        yield result.err


@pytest.mark.parametrize(
    ("gpu", "driver", "version", "words"),
    [
        ("GeForce GTX 1080", ("580.95.05", 13000), "13.0", ["GTX 1080", "cudaenv install 12.9"]),
        ("H200", ("550.54.15", 12040), "13.0", ["driver 550.54.15", "cudaenv install 12.4"]),
        (
            "GeForce GTX 1080",
            ("535.54.03", 12020),
            "13.0",
            ["GTX 1080", "driver 535", "cudaenv install 12.2"],
        ),
        ("GeForce RTX 5090", ("580.95.05", 13000), "12.4", ["RTX 5090", "cudaenv install 13.0"]),
    ],
)
def test_a_misfit_is_named_with_the_release_that_fits(machine, gpu, driver, version, words):
    machine.add_gpu(gpu, bound_to="nvidia")
    machine.add_driver(*driver)
    for said in commands(machine, version):
        assert all(word in said for word in words), said
    assert words[0] in machine.run("install", version, "--json").json["notes"][0]
    assert machine.run("env").err == ""


@pytest.mark.parametrize(("has_gpu", "version"), [(True, "12.4"), (False, "13.0")])
def test_nothing_is_said_where_programs_run_or_no_gpu_is(machine, has_gpu, version):
    if has_gpu:
        machine.add_gpu(bound_to="nvidia")
    machine.env.setdefault("FAKE_GPUS", 0)
    machine.add_driver("535.54.03", 12020)
    assert not any("this machine" in said for said in commands(machine, version))


def test_for_python_takes_a_whole_toolkit_that_is_here(machine):
    activate(machine).torch("12.4")
    place = machine.add_toolkit("12.4", on_path=False)
    machine.write(f"{place}/version.txt", "CUDA Version 12.4.99")
    result = machine.run("install", "auto", "--for-python", CUDAENV_MIRROR="/never read")
    assert result.status == 0 and f"already installed in {place}" in result.out
    plan = machine.run("install", "auto", "--for-python", "--json").json
    assert (plan["path"], plan["changed"], plan["archives"]) == (place, False, [])
    assert not (machine / "/home/user/.local/share/cudaenv/toolkits").exists()
    assert machine.run("install", "auto", "--for-python", "--dry-run", "--json", *SMALL).json["changed"]
    machine.remove(f"{place}/nvvm")
    assert machine.run("install", "auto", "--for-python", "--dry-run", "--json").json["changed"]


@pytest.mark.parametrize(("gcc", "warned"), [("12.2.0", False), ("14.2.0", True)])
def test_for_python_says_when_no_compiler_is_compatible(machine, gcc, warned):
    machine.add_gcc(gcc)
    activate(machine).torch("12.4")
    reasons = machine.run("install", "auto", "--for-python", "--dry-run", "--json", *SMALL).json["reasons"]
    assert ("But no installed compiler is compatible with it (--with gcc brings one)." in reasons) == warned


def test_volta_is_sent_to_the_last_pytorch_build_that_has_it(machine):
    machine.make_healthy("GeForce GTX 1080", "12.4")
    machine.env["FAKE_SM_0"] = 70
    activate(machine).torch("12.8")
    advice = json.dumps(machine.doctor().json["findings"])
    assert "torch==2.11.0+cu126" in advice and "whl/cu128" not in advice


def test_releases_that_hold_no_compiler_are_not_offered(tmp_path):
    mirror = small_mirror(tmp_path / "mirror")
    write(mirror / "redistrib_11.4.1.json", json.dumps({"fabricmanager": {"version": "470.57.02"}}))
    write(mirror / "index.html", "redistrib_11.4.1.json redistrib_12.4.1.json")
    with Server(mirror) as server:
        result = run("list", "--available", "--json", "--mirror", server.url, env={"CUDAENV_HOME": tmp_path})
    assert [each["label"] for each in result.json["available"]] == ["12.4.1"]


def test_a_jetson_finds_the_servers_target(tmp_path):
    root = tmp_path / "image"
    toolkit = write_toolkit(root / "usr/local/cuda-13.0", "13.0")
    target = toolkit / "targets/sbsa-linux"
    target.mkdir(parents=True)
    (toolkit / "include").rename(target / "include")
    (toolkit / "lib64").rename(target / "lib")
    link(root / "usr/local/cuda", "cuda-13.0")
    write(root / "lib/ld-linux-aarch64.so.1", "release version 2.39")
    write(root / "etc/nv_tegra_release", "# R38 (release), REVISION: 2.0, GCID: 1, BOARD: generic\n")
    snapshot = run("detect", "--json", "--root", root).json
    assert (snapshot["host"]["arch"], snapshot["host"]["jetson"]) == ("aarch64", "38.2.0")
    assert snapshot["toolkits"][0]["include"].endswith("targets/sbsa-linux/include")
