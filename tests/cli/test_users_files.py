"""Nothing that cudaenv did not write is destroyed, and what it did write is repaired."""

import json
import os
import shutil
import subprocess
from pathlib import Path

import pytest
from harness import CUDAENV, write
from mirrors import NOISE, publish, publish_toolkit, small_mirror, tar
from scratch_home import Home, write_file_list

LIST = "cudaenv-files.json"


@pytest.fixture
def home(tmp_path):
    home = Home(tmp_path / "home")
    home.mirror, home.toolkit = small_mirror(tmp_path / "mirror"), home.data / "toolkits/12.4.1"
    cudnn = {"top/include/cudnn.h": b"ours", "top/lib/libcudnn.so.9": b"ours"}
    cudnn["top/bin/nap"] = Path(shutil.which("sleep")).read_bytes()
    publish(home.mirror / "cudnn", "9.1.0", "cudnn", tar(cudnn), version="9.1.0", variant="cuda12")
    home.env["CUDAENV_MIRROR"] = str(home.mirror)
    assert home.run("install", "12.4", "--profile", "minimal").status == 0
    return home


def apply(home, *options, **state):
    state = {"profile": "minimal", "toolkits": ["12.4"], **state}
    return home.run("apply", write(home / "cuda.json", json.dumps(state)), "--json", *options)


def edit_later(path, text):
    write(path, text, 0o755)
    os.utime(path, (path.stat().st_mtime + 2,) * 2)


@pytest.mark.parametrize("name", ["include/cudnn.h", "lib/libcudnn.so.9"])
def test_a_component_does_not_adopt_a_file_of_the_same_name(home, name):
    mine = write(home.toolkit / name, "mine")
    assert f"your {mine} stays" in home.run("install", "12.4", "--with", "cudnn").err
    assert home.run("install", "12.4", "--json").json["changed"] is False
    refusal = home.run("uninstall", "12.4")
    assert refusal.status == 1 and name in refusal.err
    assert home.run("undo").status == 0 and not (home.toolkit / "bin/nap").exists()
    assert mine.read_text() == "mine"


@pytest.mark.parametrize("first_release", [False, True])
@pytest.mark.parametrize("text", ["HEADER", "a longer header"])
def test_an_edited_header_outlives_everything(home, text, first_release):
    if first_release:
        write_file_list(home.toolkit)
    header = home.toolkit / "include/nv/target"
    edit_later(header, text)
    assert home.run("uninstall", "12.4").status == home.run("undo").status == 1
    assert home.run("install", "12.4", "--with", "cudnn").status == 0
    assert "include/nv/target" in home.run("uninstall", "12.4").err
    (home.toolkit / "bin/nvcc").unlink()
    assert home.run("install", "12.4").status == 0 and header.read_text() == text
    assert home.run("uninstall", "12.4").status == 1 and header.exists()


def test_times_alone_are_no_edit(home):
    edit_later(home.toolkit / "lib/libcudart.so.12", "runtime")
    assert home.run("install", "12.4", "--json").json["changed"] is False
    assert home.run("uninstall", "12.4").status == 0


@pytest.mark.parametrize("text", [None, "", "{", '{"schema": 1, "files": {}}', '{"schema": 2}'])
def test_without_its_list_a_toolkit_is_unknown_until_install_makes_one(home, text):
    mine = write(home.toolkit / "include/mine.h", "mine")
    (home.toolkit / LIST).unlink() if text is None else write(home.toolkit / LIST, text)
    assert LIST in home.run("uninstall", "12.4").err and LIST in apply(home, "--check").json["drift"][0]
    assert home.run("install", "12.4").status == 0
    assert "holds include/mine.h, which" in home.run("uninstall", "12.4").err
    mine.unlink()
    assert home.run("uninstall", "12.4").status == 0


@pytest.mark.parametrize("held", [None, b"", b"my own build", NOISE[::-1]], ids=range(4))
def test_install_repairs_and_keeps_what_was_there(home, held):
    nvcc, mine = home.toolkit / "bin/nvcc", write(home.toolkit / "notes/a.txt", "mine")
    nvcc.unlink() if held is None else edit_later(nvcc, held)
    result = home.run("install", "12.4")
    assert "Repaired" in result.out and "bin/nvcc" in result.err
    assert nvcc.read_bytes() == NOISE and mine.read_text() == "mine"
    assert [file.read_bytes() for file in home.data.glob("kept/*")] == ([held] if held else [])
    assert "already installed" in home.run("install", "12.4").out


def test_a_link_of_the_users_where_a_folder_is_needed_stays(home):
    (home.toolkit / "lib").rename(home / "big-disk")
    (home.toolkit / "lib").symlink_to(home / "big-disk")
    before = home.tree()
    result = home.run("install", "12.4", "--with", "cudnn")
    assert result.status == 1 and "link of yours" in result.err and home.tree() == before


@pytest.mark.parametrize("locked", [False, True])
def test_apply_keeps_added_components_when_it_repairs(home, locked):
    if locked:
        apply(home, "--lock")
    home.run("install", "12.4", "--with", "cudnn", "--profile", "default")
    write(home.toolkit / "bin/nvcc", "", 0o755)
    assert apply(home).status == 0 and (home.toolkit / "bin/nvcc").read_bytes() == NOISE
    publish(home.mirror, "12.4.1", "cuda_cudart", tar({"top/lib/libcudart.so.12": b"newer"}))
    (home / "cuda.lock").unlink(missing_ok=True)
    assert apply(home, "--lock").status == apply(home).status == apply(home, "--check").status == 0
    held = [
        (home.toolkit / f"lib/lib{name}").read_text()
        for name in ["cudart.so.12", "cudnn.so.9", "cublas.so.12"]
    ]
    assert held == ["newer", "ours", "blas"]


def test_a_toolkit_in_use_is_not_removed(home):
    home.run("install", "12.4", "--with", "cudnn")
    with subprocess.Popen([home.toolkit / "bin/nap", "60"]) as program:
        try:
            absent = apply(home, toolkits=[], absent=["12.4"])
            assert absent.status == 1 and f"nap (process {program.pid})" in absent.json["left_to_user"][0]
            assert "in use" in home.run("undo").err
            assert home.run("install", "12.4", "--profile", "default").status == 0
            assert "in use" in home.run("uninstall", "12.4").err and (home.toolkit / "bin/nap").exists()
        finally:
            program.kill()
    assert apply(home, toolkits=[], absent=["12.4"]).status == 0 and not home.toolkit.exists()


@pytest.mark.once
def test_a_toolkit_is_flushed_before_it_appears(home):
    install = [CUDAENV, "install", "12.4", "--prefix", home / "cuda"]
    strace = ["strace", "-fqqy", "-e", "trace=fsync,rename,renameat,renameat2"]
    staging = f"{home.folder}/.cuda.cudaenv-new"
    failing = ["-P", f"{staging}/bin/nvcc", "-e", "inject=fsync:error=EIO"]
    assert home.shell(*strace, *failing, *install).returncode == 1 and not (home / "cuda").exists()
    before_rename = home.shell(*strace, *install).stderr.decode().split(f'"{staging}"')[0]
    for path in [home / "cuda", *(home / "cuda").rglob("*")]:
        assert path.is_symlink() or f"{path}>".replace(str(home / "cuda"), staging) in before_rename


@pytest.mark.parametrize(
    ("name", "severity"), [("bin/ptxas", "error"), ("licenses/cuda_nvcc/LICENSE", "warning")]
)
def test_doctor_names_damage_and_its_command_repairs_it(tmp_path, name, severity):
    def found():
        findings = home.run("doctor", "--quick", "--json", "--toolkit", "12.4.1").json["findings"]
        return [finding for finding in findings if finding["id"] == "toolkit.damaged"]

    home = Home(tmp_path / "home")
    publish_toolkit(tmp_path / "mirror", "12.4.1")
    home.run("install", "12.4", "--profile", "minimal", "--mirror", tmp_path / "mirror")
    assert found() == []
    (home.data / "toolkits/12.4.1" / name).write_text("")
    (finding,) = found()
    assert finding["severity"] == severity and name in finding["summary"]
    assert home.shell("sh", "-c", finding["fix"].splitlines()[-1]).returncode == 0 and found() == []
