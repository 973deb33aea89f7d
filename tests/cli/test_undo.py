"""undo of a project that was worked on, past a step that fails, and in homes that are moved or shared."""

import json
import os
import shutil

import pytest
from fake_tools import write_gcc
from harness import link, write
from mirrors import publish_toolkit
from scratch_home import Home


@pytest.fixture
def home(tmp_path):
    home = Home(tmp_path / "home")
    publish_toolkit(tmp_path / "mirror", "12.4.1")
    write_gcc(tmp_path / "bin", "12.2.0")
    home.env.update(CUDAENV_MIRROR=str(tmp_path / "mirror"), PATH=f"{tmp_path / 'bin'}:{home.env['PATH']}")
    home.toolkit, home.project = home.data / "toolkits/12.4.1", home / "hello"
    assert home.run("install", "12.4", "--profile", "minimal").status == home.run("use", "12.4").status == 0
    return home


def commands(home):
    return [change["command"] for change in home.run("undo", "--list", "--json").json["changes"]]


@pytest.mark.parametrize("name", ["main.cu", "kernel.cu", ".vscode/settings.json"])
def test_a_project_that_was_worked_on_stays_whole_unless_the_user_agrees(home, name):
    assert home.run("new", "hello").status == 0
    mine = write(home.project / name, "mine")
    whole = sorted(home.project.rglob("*"))
    asked = home.run("undo")
    assert asked.status == 2 and name in asked.err and "--yes" in asked.err
    assert "Undid 'cudaenv use 12.4'" in home.run("undo").out and sorted(home.project.rglob("*")) == whole
    home.run("undo", "--yes")
    assert [file for file in home.project.rglob("*") if file.is_file()] == [mine]


def test_a_project_that_was_only_built_goes(home):
    home.run("new", "hello")
    write(home.project / "build/hello")
    assert home.run("undo").status == 0 and os.listdir(home.project) == ["build"]


def test_a_step_that_fails_blocks_no_other(home):
    (home / ".bashrc").chmod(0o440)
    assert home.run("undo").status == 1 and not (home / ".profile").exists()
    passed = home.run("undo")
    assert passed.status == 0 and "read-only" in passed.err and not home.toolkit.exists()
    assert commands(home) == ["use 12.4"]
    (home / ".bashrc").chmod(0o640)
    assert home.run("undo").status == 0 and not (home / ".bashrc").exists() and commands(home) == []


@pytest.mark.parametrize("file", ["entry.json", "1.after"])
def test_a_damaged_entry_blocks_no_other(home, file):
    damaged = home.data / "journal/2" / file
    write(damaged, "{") if file == "entry.json" else damaged.unlink()
    assert home.run("undo").status == 1 and home.toolkit.exists()
    assert home.run("undo").status == 0 and not home.toolkit.exists()


def test_a_default_does_not_come_back_without_its_toolkit(home, tmp_path):
    home.run("uninstall", "12.4")
    assert home.run("undo", "--mirror", tmp_path / "none").status == 1
    assert not (home.data / "default.json").exists()
    assert home.run("undo").status == 0 and home.chosen()["CUDA_HOME"] == str(home.toolkit)


@pytest.mark.parametrize("first_release", [False, True])
@pytest.mark.parametrize("copied", [False, True])
@pytest.mark.slow
def test_a_moved_home_keeps_its_default_and_its_undo(home, tmp_path, copied, first_release):
    home.run("new", "hello")
    for file in home.data.glob("journal/*/entry.json") if first_release else []:
        entry = json.loads(file.read_text())
        write(file, json.dumps({key: entry[key] for key in entry if key not in ("home", "user_folder")}))
    new = Home(tmp_path / "else/where")
    new.env["PATH"] = home.env["PATH"]
    shutil.copytree(home.folder, new.folder, symlinks=True, dirs_exist_ok=True)
    copied or shutil.rmtree(home.folder)
    before = home.tree()
    assert new.chosen()["CUDA_HOME"] == str(new.data / "toolkits/12.4.1")
    assert [new.run("undo").status for _ in range(3)] == [0, 0, 0]
    assert new.tree() == {} and home.tree() == before


def test_a_group_shares_a_home(machine):
    if os.geteuid() != 0:
        pytest.skip("only root can give files to another user")
    publish_toolkit(machine / "/mirror", "12.4.1")
    publish_toolkit(machine / "/mirror", "13.0.2")
    shared = machine / "/shared"
    shared.mkdir()
    shared.chmod(0o770)
    machine.env.update(CUDAENV_HOME="/shared", CUDAENV_MIRROR="/mirror")
    assert machine.run("install", "12.4", "--profile", "minimal").status == 0
    for path in [shared, *shared.rglob("*")]:
        os.lchown(path, 4242, -1)
    for command in (["install", "13.0", "--profile", "minimal"], ["uninstall", "12.4", "--yes"], ["undo"]):
        result = machine.run(*command)
        assert result.status == 0, result.err
    assert sorted(path.name for path in shared.glob("toolkits/1*")) == ["12.4.1", "13.0.2"]


class TestLinksInAProject:
    @pytest.mark.parametrize(
        ("name", "arguments"),
        [
            (".vscode", ["ide", "vscode", "--yes"]),
            (".vscode/settings.json", ["ide", "vscode", "--yes"]),
            (".clangd", ["ide", "clangd", "--yes"]),
            ("CMakeUserPresets.json", ["new", ".", "--template", "cmake"]),
            (".gitignore", ["new", "."]),
        ],
    )
    @pytest.mark.parametrize("place", ["outside", "hello/.git"])
    def test_nothing_is_written_outside(self, home, name, arguments, place):
        file = write(home / place / "file", "13.0\n" if name == ".cuda-version" else "{}\n")
        link(home.project / name, file.parent if name == ".vscode" else file)
        before = file.read_text()
        result = home.run(*arguments, cwd=home.project)
        assert result.status == 1 and "a link leads it" in result.out + result.err
        assert list(file.parent.iterdir()) == [file] and file.read_text() == before

    def test_links_within_it_and_the_users_own_are_followed(self, home, tmp_path):
        for folder, pin in [
            (home.project, home.project / "conf/pin"),
            (home.folder, tmp_path / "dotfiles/pin"),
        ]:
            link(folder / ".cuda-version", write(pin, "13.0\n"))
            assert home.run("use", "--local", "12.4", cwd=folder).status == 0 and pin.read_text() == "12.4\n"
