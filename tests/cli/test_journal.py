"""The journal and undo: kills and full disks at every step, and files that were edited since."""

import json
import shutil
import subprocess

import pytest
from harness import CUDAENV, link, write
from mirrors import NOISE, small_mirror
from scratch_home import Home

PROFILE = b"a=1\r\n# caf\xe9"
# Every call by which cudaenv changes a disk.
CHANGING_CALLS = "write,fsync,rename,renameat,renameat2,mkdir,unlink,unlinkat,rmdir,fchmod,chmod"


def make_home(folder):
    home = Home(folder)
    home.install("12.4.1"), home.install("13.0.2")
    link(home / ".bashrc", write(home / "dotfiles/bashrc", PROFILE, 0o640).relative_to(folder))
    return home


@pytest.fixture
def home(tmp_path):
    return make_home(tmp_path / "home")


def traced(home, arguments, *options):
    command = ["strace", "-qq", "-e", f"trace={CHANGING_CALLS}", *options, CUDAENV, *arguments]
    return subprocess.run(command, env=home.env, cwd=home.folder, capture_output=True, text=True)


def steps_of(home, arguments):
    """Each changing call as strace counts it: a name, and which of that name."""
    names = [line.split("(")[0] for line in traced(home, arguments).stderr.splitlines() if "(" in line]
    return [(name, names[: at + 1].count(name)) for at, name in enumerate(names)]


def visible(tree):
    """Without what only cudaenv reads, and the temporary file that a kill leaves until the next run."""
    return {name: held for name, held in tree.items() if "/cudaenv/" not in name and ".cudaenv-" not in name}


@pytest.mark.once
@pytest.mark.parametrize("fault", ["signal=KILL", "error=ENOSPC"])
@pytest.mark.parametrize("undoing", [False, True])
@pytest.mark.slow
def test_a_fault_at_any_step_leaves_each_file_old_or_new(home, tmp_path, fault, undoing):
    home.run("env", "--toolkit", "12.4")
    old = home.tree()
    home.run("use", "12.4")
    new = home.tree()
    if not undoing:
        home.run("undo")
    arguments, start = ["undo"] if undoing else ["use", "12.4"], tmp_path / "start"
    shutil.copytree(home.folder, start, symlinks=True)

    def reset():
        for name in ["dotfiles", ".profile", ".local/share/cudaenv"]:
            for path in [home / name] if name != ".local/share/cudaenv" else list((home / name).iterdir()):
                if path.name != "toolkits":
                    shutil.rmtree(path) if path.is_dir() else path.unlink(missing_ok=True)
        shutil.copytree(
            start,
            home.folder,
            dirs_exist_ok=True,
            ignore=shutil.ignore_patterns("toolkits", ".bashrc", ".cache"),
        )

    steps = steps_of(home, arguments)
    assert len(steps) > 15
    for name, count in steps:
        reset()
        traced(home, arguments, "-e", f"inject={name}:{fault}:when={count}")
        for file, held in visible(home.tree()).items():
            assert held in (old.get(file), new.get(file)), (name, count, file)
        assert (home / ".bashrc").is_symlink() and (home / ".bashrc").exists()
        assert home.run("undo").status == 0, (name, count)
        assert visible(home.tree()) == visible(old), (name, count)
        assert not [file for file in home.tree() if ".cudaenv-" in file], (name, count)


def test_a_pin_is_listed_as_it_was_typed(home):
    home.run("use", "--local", "12.4")
    assert "cudaenv use --local 12.4" in home.run("undo", "--list").out


def test_changes_are_undone_newest_first(home):
    before = home.tree()
    home.run("use", "12.4"), home.run("use", "13"), home.run("use", "13")
    assert [each["command"] for each in home.run("undo", "--list", "--json").json["changes"]] == [
        "use 13",
        "use 12.4",
    ]
    now = home.tree()
    assert "That would undo 'cudaenv use 13'" in home.run("undo", "--dry-run").out and home.tree() == now
    home.run("undo")
    assert home.chosen()["CUDA_HOME"].endswith("12.4.1")
    home.run("undo")
    assert home.tree() == before
    assert home.run("undo", "--json").json["changed"] is False


def test_from_a_profile_edited_since_only_our_line_goes(home):
    home.run("use", "12.4")
    for name in [".bashrc", ".profile"]:
        (home / name).write_bytes(b"first=1\n" + (home / name).read_bytes() + b"last=1\n")
    assert home.run("undo").status == 0
    assert (home / ".bashrc").read_bytes() == b"first=1\n" + PROFILE + b"\r\nlast=1\n"
    assert (home / ".profile").read_bytes() == b"first=1\nlast=1\n"


def test_another_file_edited_since_is_kept_beside_its_earlier_version(home):
    pin = write(home / ".cuda-version", "12.4\n")
    home.run("use", "--local", "13")
    write(pin, "13 # mine\n")
    result = home.run("undo")
    (kept,) = (home.data / "kept").iterdir()
    assert result.status == 1 and str(kept) in result.out
    assert (pin.read_text(), kept.read_text()) == ("13 # mine\n", "12.4\n")


def test_a_file_made_read_only_stops_undo_until_it_is_not(home):
    before = home.tree()
    home.run("use", "12.4")
    (home / ".bashrc").chmod(0o440)
    result = home.run("undo")
    assert result.status == 1 and "read-only" in result.err and b"cudaenv" in (home / ".bashrc").read_bytes()
    (home / ".bashrc").chmod(0o640)
    assert home.run("undo").status == 0 and home.tree() == before


def test_backups_are_private(home):
    home.run("use", "12.4")
    assert (home.data / "journal").stat().st_mode & 0o077 == 0


def test_an_entry_from_a_later_release_is_left_alone(home):
    home.run("use", "12.4")
    file = home.data / "journal/1/entry.json"
    write(file, json.dumps({**json.loads(file.read_text()), "schema": 3}))
    before = home.tree()
    home.run("undo").assert_refused("newer cudaenv")
    assert home.tree() == before


def test_installs_and_uninstalls_are_undone(tmp_path):
    home = Home(tmp_path / "home")
    mirror, toolkit = small_mirror(tmp_path / "mirror"), home.data / "toolkits/12.4.1"
    home.run("install", "12.4", "--mirror", mirror, "--profile", "minimal")
    home.run("install", "12.4", "--mirror", mirror, "--profile", "default")
    home.run("uninstall", "12.4"), home.run("cache", "clean")
    assert not toolkit.exists()
    assert home.run("undo").status == 0 and (toolkit / "lib64/libcublas.so.12").exists()
    assert home.run("undo").status == 0 and not (toolkit / "lib64/libcublas.so.12").exists()
    assert (toolkit / "bin/nvcc").read_bytes() == NOISE
    mine = write(toolkit / "notes.txt", "mine")
    assert home.run("undo").status == 1 and mine.exists()
    mine.unlink()
    assert home.run("undo").status == 0 and home.tree() == {}
