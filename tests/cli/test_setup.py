"""setup and list --available on staged machines, from a mirror folder, and where their settings come from."""

import os
import pty

import pytest
from mirrors import publish_toolkit

HOME = "/home/user/.local/share/cudaenv"
SMALL = ["--profile", "minimal"]


@pytest.fixture
def machine(machine):
    for label in ["12.4.1", "13.0.2"]:
        publish_toolkit(machine / "/mirror", label)
    machine.env["CUDAENV_MIRROR"] = "/mirror"
    machine.add_gpu(bound_to="nvidia")
    return machine


@pytest.fixture
def ready(machine):
    machine.add_driver()
    machine.add_gcc()
    return machine


def files_in_home(machine):
    return [path for path in (machine / "/home/user").rglob("*") if path.is_file()]


def test_an_empty_home_becomes_a_proven_one_and_a_second_run_changes_nothing(ready):
    result = ready.run("setup", "--yes", *SMALL)
    assert (
        result.status == 0 and "Verdict: ready" in result.out and "CUDA 13.0.2 is your default" in result.out
    )
    assert "added by cudaenv" in (ready / "/home/user/.bashrc").read_text()
    assert f"export CUDA_HOME={HOME}/toolkits/13.0.2;" in ready.run("env").out
    again = ready.run("setup", "--yes", *SMALL)
    assert again.status == 0 and "Changed" not in again.out and "Created" not in again.out


def test_the_proof_holds_no_credential(ready):
    ready.env["NVCC_APPEND_FLAGS"] = "-DAPI_KEY=s3cr3t"
    result = ready.run("setup", "--yes", "--json", *SMALL)
    assert "-DAPI_KEY=***" in result.out and "s3cr3t" not in result.out + result.err


def test_without_consent_it_shows_the_plan_and_changes_nothing(ready):
    unasked, dry = ready.run("setup", *SMALL), ready.run("setup", "--dry-run", *SMALL)
    assert (unasked.status, dry.status, unasked.out) == (2, 0, dry.out) and "--yes" in unasked.err
    assert "13.0.2" in dry.out and "Would create /home/user/.bashrc" in dry.out
    assert files_in_home(ready) == []


@pytest.mark.parametrize(("answer", "status"), [(b"\n", 0), (b"n\n", 1), (b"\x04", 1)])
def test_on_a_terminal_it_asks(ready, answer, status):
    ours, theirs = pty.openpty()
    os.write(ours, answer)
    result = ready.run("setup", *SMALL, stdin=theirs)
    os.close(ours), os.close(theirs)
    assert result.status == status and "Go ahead?" in result.err
    assert bool(files_in_home(ready)) == (status == 0)


def test_an_old_driver_comes_first_and_gets_the_toolkit_that_it_runs(machine):
    machine.add_driver("550.54.15", 12040)
    machine.add_gcc()
    result = machine.run("setup", "--yes", *SMALL)
    assert (
        result.out.index("driver.too-old") < result.out.index("apt-get install") < result.out.index("12.4.1")
    )
    assert result.status == 0 and "Verdict: ready" in result.out


def test_a_named_version_that_the_driver_cannot_run_is_said_before_the_question(machine):
    machine.add_driver("550.54.15", 12040)
    machine.add_gcc()
    assert "programs will build, and not run" in machine.run("setup", "13.0", *SMALL).out


def test_a_missing_driver_and_compiler_are_said_before_anything_is_fetched(machine):
    machine.remove("/sys/bus/pci/devices/0000:0a:00.0/driver")
    out = machine.run("setup", *SMALL).out
    assert out.index("driver.missing") < out.index("compiler.missing") < out.index("Would create")
    assert "sudo apt-get install" in out and "cudaenv setup 13.0.2 --with gcc" in out
    assert files_in_home(machine) == []


def test_a_second_compiler_is_selected_for_the_proof(ready):
    ready.add_gcc("14.2.0")
    ready.add_gcc("13.3.0", suffix="-13")
    result = ready.run("setup", "12.4", "--yes", *SMALL)
    assert result.status == 0 and "GCC 13.3.0" in result.out and "compiler.too-new" not in result.out


def test_with_no_version_it_takes_the_pin(ready):
    ready.write("/home/user/.cuda-version", "12.4\n")
    out = ready.run("setup", "--dry-run", *SMALL).out
    assert "CUDA 12.4.1 for" in out and "/home/user/.cuda-version pins CUDA 12.4" in out
    for version in ["13", "auto"]:
        assert "CUDA 13.0.2 for" in ready.run("setup", version, "--dry-run", *SMALL).out
    ready.write("/home/user/.cuda-version", "12.1\n")
    unmet = ready.run("setup", "--yes", *SMALL)
    assert unmet.status == 1 and ".cuda-version pins CUDA 12.1: /mirror: it has no" in unmet.err
    ready.write("/home/user/.cuda-version", "newest\n")
    damaged = ready.run("setup", "--yes", *SMALL)
    assert damaged.status == 2 and "'newest'" in damaged.err


def test_the_plan_says_when_use_would_do(ready):
    ready.add_toolkit("12.4", on_path=False)
    ready.write("/usr/local/cuda-12.4/version.txt", "CUDA Version 12.4.99")
    assert "'cudaenv use 12.4' would do" in ready.run("setup", "12", "--dry-run", *SMALL).out
    assert "would do" not in ready.run("setup", "13", "--dry-run", *SMALL).out


def test_json_is_the_plan_and_then_the_report_with_what_changed(ready):
    dry, unasked = ready.run("setup", "--json", "--dry-run", *SMALL), ready.run("setup", "--json", *SMALL)
    assert (dry.status, unasked.status, unasked.json) == (0, 2, dry.json) and files_in_home(ready) == []
    assert not dry.json["changed"] and "verdict" not in dry.json and "Would create" in dry.err
    done = ready.run("setup", "--json", "--yes", *SMALL)
    assert done.status == 0 and "Verdict: ready" in done.err
    assert (done.json["verdict"], done.json["changed"]) == ("ready", True)
    assert done.json["install"]["path"] == f"{HOME}/toolkits/13.0.2"
    assert done.json["actions"] == dry.json["actions"] != []
    assert not ready.run("setup", "--json", "--yes", *SMALL).json["changed"]


def test_a_toolkit_that_another_installed_marks_no_release(machine):
    machine.add_toolchain("13.0", version_answer="echo 'Cuda compilation tools, release 13.0, V13.0.88'")
    available = machine.run("list", "--available", "--json").json["available"]
    assert [each["installed"] for each in available] == [False, False]


def test_a_source_without_releases_says_so(machine):
    machine.write("/conda/linux-64/repodata.json", "{}")
    result = machine.run("list", "--available", "--mirror", "/conda")
    assert result.status == 0 and "no release" in result.out and "--channel" in result.out


def test_available_releases_are_marked(machine):
    machine.add_driver("550.54.15", 12040)
    machine.add_toolchain("12.4")
    machine.run("setup", "12.4.1", "--yes", *SMALL)
    assert machine.run("list", "--available", "--json").json["available"] == [
        {"label": "13.0.2", "installed": False, "suits": False},
        {"label": "12.4.1", "installed": True, "suits": True},
    ]
    assert machine.run("list", "--available").out.splitlines()[1].split() == ["12.4.1", "installed"]
    machine.run("list", "--mirror", "/mirror").assert_refused("--available")


def test_a_flag_beats_a_variable_which_beats_the_users_file_which_beats_the_systems(machine):
    def newest(*options):
        return machine.run("list", "--available", "--json", *options).json["available"][0]["label"]

    for name, label in [("system", "12.1.1"), ("user", "12.2.2"), ("variable", "12.3.2")]:
        publish_toolkit(machine / f"/{name}", label)
    del machine.env["CUDAENV_MIRROR"]
    machine.write("/etc/cudaenv/settings.conf", "mirror = /system\n")
    assert newest() == "12.1.1"
    machine.write("/home/user/.config/cudaenv/settings.conf", "# mine\r\nMirror = /user\r\n".encode("utf-16"))
    assert newest() == "12.2.2"
    machine.env["CUDAENV_MIRROR"] = "/variable"
    assert (newest(), newest("--mirror", "/mirror")) == ("12.3.2", "13.0.2")
    machine.write("/etc/cudaenv/settings.conf", "\nmiror = /system\n")
    machine.run("list").assert_refused("/etc/cudaenv/settings.conf", "line 2", "did you mean mirror?")


def test_the_channel_comes_last_from_condas_configuration(machine):
    ask = ["list", "--available", "--source", "conda"]
    del machine.env["CUDAENV_MIRROR"]
    machine.run(*ask).assert_refused("CUDAENV_CONDA_CHANNEL")
    machine.write("/home/user/.condarc", "channels:\n  - /from-condarc\n")
    assert "/from-condarc" in machine.run(*ask).err
    assert "/from-variable" in machine.run(*ask, CUDAENV_CONDA_CHANNEL="/from-variable").err
