"""Root runs nothing that another user can change, unless its PATH or a flag names it."""

import json
import os

import pytest
from fake_tools import write_gcc, write_toolkit
from harness import expect, link, script
from python_packages import RIGHT, SITE, VENV, Packages, activate

pytestmark = pytest.mark.once

TOOLKIT = "/usr/local/cuda-13.0"


def loosen(path):
    path.chmod(0o777)


def give_away(path):
    os.lchown(path, 4242, 4242)


WAYS = [loosen, give_away] if os.geteuid() == 0 else [loosen]


def mark(machine, *folders):
    """Has each script below these folders say that it ran."""
    for folder in folders:
        for file in (machine / folder).rglob("*"):
            if file.is_file() and file.read_bytes().startswith(b"#!/bin/sh\n"):
                file.write_text(file.read_text().replace("\n", '\necho "$0" >>/ran\n', 1))


def ran(machine):
    return (machine / "/ran").read_text().split() if (machine / "/ran").exists() else []


def kept_home(machine):
    """A user's home with a toolkit and a default, as `sudo -E` leaves it to root."""
    data = "/home/user/.local/share/cudaenv"
    write_toolkit(machine / f"{data}/toolkits/12.8.1", "12.8")
    machine.write(f"{data}/toolkits/12.8.1/version.json", '{"cuda_nvcc": {"version": "12.8.99"}}')
    machine.write(f"{data}/toolkits/12.8.1/cudaenv.json", '{"schema": 1, "label": "12.8.1"}')
    machine.write(f"{data}/default.json", json.dumps({"schema": 1, "toolkit": f"{data}/toolkits/12.8.1"}))
    mark(machine, data)
    return data


@pytest.fixture
def root(machine):
    machine.uid = 0
    machine.add_gpu(bound_to="nvidia")
    machine.add_driver()
    machine.add_toolchain(on_path=False)
    machine.write(f"{TOOLKIT}/version.json", '{"cuda_nvcc": {"version": "13.0.99"}}')
    (machine / "/tmp").chmod(0o1777)
    mark(machine, TOOLKIT)
    return machine


def test_a_machine_that_root_owns_is_proved(root):
    expect(root.doctor(), "ready", "env.nvcc-not-on-path?")
    assert f"{TOOLKIT}/bin/nvcc" in ran(root)


@pytest.mark.parametrize("expose", WAYS)
@pytest.mark.parametrize("part", ["..", ".", "bin", "bin/nvcc", "bin/ptxas", "nvvm/bin/cicc", "include"])
def test_a_toolkit_that_others_can_change_is_read_and_not_run(root, expose, part):
    place = os.path.normpath(f"{TOOLKIT}/{part}")
    expose(root / place)
    result = root.doctor(NVCC_APPEND_FLAGS="-O2")
    assert f"owns {place}," in expect(result, "unproven", "toolkit.untrusted?")
    assert (result.snapshot["toolkits"][0]["version"], result.probes) == ("13.0.99", ["skipped"] * 3)
    assert ran(root) == []


@pytest.mark.parametrize("expose", WAYS)
def test_a_link_through_another_users_folder_counts(root, expose):
    (root / "/srv/tools").mkdir(parents=True)
    (root / f"{TOOLKIT}/bin/ptxas").rename(root / "/usr/local/ptxas")
    link(root / "/srv/tools/ptxas", "/usr/local/ptxas")
    link(root / f"{TOOLKIT}/bin/ptxas", "/srv/tools/ptxas")
    assert root.doctor().verdict == "ready"
    expose(root / "/srv/tools")
    assert "/srv/tools" in expect(root.doctor(), "unproven", "toolkit.untrusted?")


def test_no_command_runs_it_or_chooses_it(root):
    loosen(root / TOOLKIT)
    write_gcc(root / f"{TOOLKIT}/bin", "12.2.0")
    mark(root, TOOLKIT)
    root.write("/home/user/app/.cuda-version", "13.0\n")
    root.write("/home/user/app/a.cu")
    for line in ["detect", "list", "probe", "check", "fix --yes", "doctor --toolkit 13.0", "env --auto"]:
        root.run(*line.split(), cwd="/home/user/app", CUDA_HOME=TOOLKIT)
    for line in ["env", "exec -- nvcc", "use 13.0", "ide --yes", "env --toolkit latest"]:
        result = root.run(*line.split(), cwd="/home/user/app")
        assert result.status == 1 and f"another user can change {TOOLKIT}" in result.err, line
    assert root.doctor("--require", "nvcc").status == 1
    assert ran(root) == [] and not (root / "/home/user/.local/share/cudaenv/default.json").exists()


def test_path_a_flag_and_roots_own_default_vouch_for_it(root):
    loosen(root / TOOLKIT)
    expect(root.doctor(PATH=f"{TOOLKIT}/bin:/usr/bin:/bin"), "ready")
    expect(root.doctor("--toolkit", TOOLKIT), "ready")
    assert root.run("use", TOOLKIT).status == 0
    assert TOOLKIT in root.run("env").out


def test_other_users_are_not_held_back(root):
    loosen(root / TOOLKIT)
    root.uid = 1000
    assert root.doctor().verdict == "ready"


def test_a_compiler_that_was_only_come_across_is_not_run_or_chosen(root):
    toolset = "/opt/rh/gcc-toolset-13/root/usr/bin"
    root.add_gcc("16.1.0")
    write_gcc(root / toolset, "13.2.0", suffix="-13")
    mark(root, toolset)
    loosen(root / "/opt/rh")
    compilers = root.doctor("--quick").snapshot["compilers"]
    assert "another user can change /opt/rh" in compilers[-1]["problem"]
    assert toolset not in root.run("env").out and toolset not in str(ran(root))
    assert toolset in root.run("env", PATH=f"/usr/bin:/bin:{toolset}").out


@pytest.mark.parametrize("expose", WAYS)
def test_a_home_that_sudo_kept_is_neither_obeyed_nor_written(root, expose):
    data = kept_home(root)
    root.env["SHELL"] = "/usr/bin/bash"
    script(root / "/usr/bin/bash", 'echo "a profile" >>/ran')
    root.write("/home/user/.config/cudaenv/settings.conf", "home = /home/user/elsewhere\n")
    expose(root / "/home/user")
    before = sorted((root / "/home/user").rglob("*"))
    toolkits = root.doctor().snapshot["toolkits"]
    assert [(one["version"], one.get("untrusted")) for one in toolkits] == [
        ("13.0.99", None),
        ("12.8.99", "/home/user"),
    ]
    assert data not in root.run("env").out
    root.run("fix", "--yes")
    assert root.run("use", "13.0").status == 0
    assert all(name.startswith(TOOLKIT) for name in ran(root))
    assert sorted((root / "/home/user").rglob("*")) == before
    assert (root / "/root/.cache/cudaenv/choices.json").exists()


def test_a_named_home_of_another_user_gives_no_default_and_no_cache(root):
    data = kept_home(root)
    (root / "/srv/victim").mkdir(parents=True)
    link(root / f"{data}/cache", "/srv/victim")
    loosen(root / data)
    refused = root.run("env", CUDAENV_HOME=data)
    assert refused.status == 1 and f"another user can change {data}" in refused.err
    assert root.run("env", "--toolkit", "13.0", CUDAENV_HOME=data).status == 0
    assert root.doctor(CUDAENV_HOME=data).verdict == "ready"
    assert list((root / "/srv/victim").iterdir()) == [] and not any(data in name for name in ran(root))


def test_tools_start_and_build_outside_other_users_folders(root):
    (root / "/srv/shared").mkdir(parents=True)
    loosen(root / "/srv/shared")
    for tool in [f"{TOOLKIT}/bin/nvcc", "/usr/bin/gcc"]:
        (root / tool).write_text((root / tool).read_text().replace("\n", "\npwd >>/ran\n", 1))
    assert root.run("doctor", "--json", cwd="/srv/shared", TMPDIR="/srv/shared").verdict == "ready"
    assert "/" in ran(root) and not any(name.startswith("/srv") for name in ran(root))


def test_python_is_started_only_where_path_or_a_flag_vouches_for_it(root):
    def trial(*arguments, **variables):
        (torch,) = root.doctor("--deep", *arguments, **variables).snapshot["python"]["frameworks"]
        return torch["trial"], torch["trial_detail"]

    activate(root, f"echo python >>/ran; {RIGHT}").torch()
    loosen(root / VENV)
    assert trial() == ("skipped", f"root does not run it, since another user can change {VENV}")
    assert "python" not in ran(root)
    assert trial("--python", VENV)[0] == trial(PATH=f"{VENV}/bin:/usr/bin:/bin")[0] == "passed"
    # The system's Python imports from a home that sudo kept.
    script(root / "/usr/bin/python3.12", RIGHT)
    link(root / "/usr/bin/python3", "python3.12")
    Packages(root / f"/home/user/.local/{SITE}").torch()
    assert trial(VIRTUAL_ENV=None)[0] == "passed"
    loosen(root / "/home/user")
    assert trial(VIRTUAL_ENV=None)[0] == "skipped"


def test_a_cache_is_private(root):
    root.uid = 1000
    assert root.run("env").status == 0
    assert (root / "/home/user/.cache/cudaenv").stat().st_mode & 0o777 == 0o700
