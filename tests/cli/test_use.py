"""use, list and uninstall: the files that they leave, and what new shells then find."""

import codecs
import resource
import shutil
import signal
import subprocess

import pytest
from fake_tools import write_toolkit
from harness import CUDAENV, expect, link, run, write
from scratch_home import AWKWARD, DUMP, Home
from staged_machine import PROGRAM

MARK = b"# added by cudaenv"
GUARD = "# Only for prompts\ncase $- in\n    *i*) ;;\n    *) return;;\nesac\n"
PROFILES = [".profile", ".bashrc", ".zshrc", ".tcshrc", ".config/fish/config.fish"]
NEW_SHELLS = ["bash -lc", "bash -ic", "dash -lc", "zsh -c", "zsh -ic", "fish -c", "tcsh -c"]


@pytest.fixture
def home(tmp_path):
    home = Home(tmp_path / "home")
    home.old, home.new = home.install("12.4.1"), home.install("13.0.2")
    return home


def nvcc_in(home, shell, **variables):
    return home.shell(*shell.split(), "which nvcc", **variables).stdout.decode().splitlines()[-1:]


@pytest.mark.parametrize("elsewhere", [False, True])
def test_every_kind_of_new_shell_gets_the_default(tmp_path, elsewhere):
    home = Home(tmp_path / ("home" if elsewhere else AWKWARD))
    home.data = tmp_path / AWKWARD if elsewhere else home.data
    only_now = {"CUDAENV_HOME": home.data} if elsewhere else {}
    root = home.install("12.4.1")
    for name in PROFILES:
        write(home / name, GUARD if name == ".bashrc" else "")
    assert home.run("use", "12.4", **only_now).status == 0
    for shell in NEW_SHELLS:
        assert nvcc_in(home, shell, PATH="/usr/bin:/bin") == [f"{root}/bin/nvcc"], shell
    # bash reads .bashrc for a command that sshd gives it.
    assert nvcc_in(home, "bash -c", SSH_CLIENT="::1 1 22") == [f"{root}/bin/nvcc"]


def test_the_default_beats_the_users_own_lines(home, tmp_path):
    own = write_toolkit(tmp_path / "cuda", "12.1")
    for name in [".profile", ".bashrc", ".zshrc"]:
        write(home / name, (GUARD if name == ".bashrc" else "") + f"export PATH={own}/bin:$PATH\n")
    home.run("use", "13")
    for shell in ["bash -lc", "bash -ic", "zsh -ic"]:
        assert nvcc_in(home, shell) == [f"{home.new}/bin/nvcc"], shell


def test_a_script_keeps_the_path_that_it_inherits(home):
    home.run("use", "13", SHELL="/bin/zsh")
    seen = home.variables("zsh", "-c", f"PATH=/first:$PATH zsh -c '{DUMP}'")
    assert seen["PATH"].startswith(f"/first:{home.new}/bin:")


def test_a_new_shell_survives_the_program_moving_or_going(home):
    moved = home / "bin/cudaenv"
    moved.parent.mkdir()
    shutil.copy(CUDAENV, moved)
    for name in PROFILES:
        write(home / name)
    home.shell(moved, "use", "13")
    moved.unlink()
    for shell in ["zsh -c", "fish -c", "tcsh -c"]:
        assert nvcc_in(home, shell) == [f"{home.new}/bin/nvcc"], shell
        assert "CUDA_HOME" not in home.variables(*shell.split(), DUMP, PATH="/usr/bin:/bin")


def test_a_second_run_changes_nothing_and_another_version_changes_one_file(home):
    assert home.run("use", "12.4", "--json").json["changed"]
    before = home.contents()
    assert home.run("use", "12.4", "--json").json == {
        "schema": 1,
        "changed": False,
        "actions": [],
        "left_to_user": [],
        "needs_admin": False,
    }
    assert home.contents() == before
    changed = {"action": "change", "kind": "file", "target": str(home.data / "default.json")}
    assert home.run("use", "13", "--json").json["actions"] == [changed]


def test_a_dry_run_shows_our_line_alone_and_writes_nothing(home):
    write(home / ".bashrc", "export TOKEN=secret\n")
    before = set(home.folder.rglob("*")), home.contents()
    out = home.run("use", "12.4", "--dry-run").out
    assert f"Would change {home / '.bashrc'}\n  @@ line 2\n  + if [ -f" in out and "secret" not in out
    assert (set(home.folder.rglob("*")), home.contents()) == before


@pytest.mark.parametrize(
    ("before", "between", "ending"),
    [
        (b"a=1\n", b"", b"\n"),
        (b"a=1", b"\n", b"\n"),
        (b"a=1\r\nb=2\r\n", b"", b"\r\n"),
        (codecs.BOM_UTF8 + b"a=1\r\nb=2", b"\r\n", b"\r\n"),
        (b"# caf\xe9\n\n\n", b"", b"\n"),
        (b"echo \\\n", b"\n", b"\n"),
    ],
)
def test_a_profile_keeps_its_bytes_its_mode_and_its_link(home, before, between, ending):
    real = write(home / "dotfiles/bashrc", before, 0o640)
    link(home / ".bashrc", "dotfiles/bashrc")
    link(home / ".profile", real)
    assert home.run("use", "12.4").status == 0
    line = b'if [ -f "$HOME"/%s ]; then . "$HOME"/%s; fi ' % ((b".local/share/cudaenv/env.sh",) * 2)
    assert real.read_bytes() == before + between + line + MARK + ending
    assert (home / ".bashrc").is_symlink() and real.stat().st_mode & 0o777 == 0o640
    assert list(real.parent.iterdir()) == [real]


def test_our_line_stays_where_and_how_the_user_left_it(home):
    write(home / ".profile", f"a\n  . /old/env.sh {MARK.decode()}\nb\n")
    disabled = write(home / ".bashrc", f"# . /old/env.sh {MARK.decode()}\n").read_bytes()
    home.run("use", "12.4")
    first, ours, last = (home / ".profile").read_text().splitlines()
    assert (first, last) == ("a", "b") and ours.startswith("  if [ -f")
    assert (home / ".bashrc").read_bytes() == disabled


@pytest.mark.parametrize(
    ("make", "why"),
    [
        (lambda path: write(path, "a=1\n", 0o444), "read-only"),
        (lambda path: write(path, b"a\0b"), "not text"),
        (lambda path: write(path, "#" * (1 << 20) + "\n"), "larger than the limit"),
        (lambda path: link(path, "/nowhere/at/all"), "leads nowhere"),
        (lambda path: link(path, "/dev/null"), "not a regular file"),
    ],
)
def test_a_profile_that_must_be_left_alone_is_named_with_its_line(home, make, why):
    before = make(home / ".bashrc").lstat()
    result = home.run("use", "12.4", "--json")
    (note,) = result.json["left_to_user"]
    assert result.status == 0 and why in note and note.endswith(MARK.decode())
    assert (home / ".bashrc").lstat()[:7] == before[:7] and MARK in (home / ".profile").read_bytes()


def test_a_write_that_fails_leaves_the_profile_whole_and_a_second_run_finishes(home):
    def limit_file_size():
        signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
        resource.setrlimit(resource.RLIMIT_FSIZE, (8192, 8192))

    text = "a=1\n" * 4000
    write(home / ".bashrc", text)
    result = run("use", "12.4", env=home.env, preexec_fn=limit_file_size)
    assert result.status == 1 and "cannot keep a backup" in result.err
    assert (home / ".bashrc").read_text() == text
    assert {path.name for path in home.folder.iterdir()} <= {".bashrc", ".local", ".cache"}
    assert home.run("use", "12.4").status == 0 and MARK in (home / ".bashrc").read_bytes()


def test_runs_at_the_same_time_add_one_line(home):
    runs = [
        subprocess.Popen([CUDAENV, "use", "13"], env=home.env, stdout=subprocess.DEVNULL) for _ in range(6)
    ]
    assert [each.wait() for each in runs] == [0] * 6
    assert (home / ".bashrc").read_bytes().count(MARK) == 1


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16-le", "utf-16-be"])
def test_a_pin_keeps_all_but_its_version(home, encoding):
    text = ("\ufeff" if "16" in encoding else "") + "# Zoë 🙂\r\n\r\nCUDA-{} # why\r\ncudnn=9.1"
    pin = write(home / ".cuda-version", text.format("11.8").encode(encoding))
    assert home.run("use", "--local", "13.0").status == 0
    assert pin.read_bytes() == text.format("13.0").encode(encoding)
    assert home.chosen()["CUDA_HOME"] == str(home.new) and not (home / ".profile").exists()


def test_a_pin_made_from_a_folder_holds_its_version(home):
    home.run("use", "--local", home.old)
    assert (home / ".cuda-version").read_text() == "12.4.1\n"


def test_a_pin_that_would_not_lead_to_the_folder_is_refused(home, tmp_path):
    unfound = home.run("use", "--local", write_toolkit(tmp_path / "cuda-11.7", "11.7"))
    assert unfound.status == 1 and "cudaenv install 11.7" in unfound.err
    beaten = home.run("use", "--local", write_toolkit(tmp_path / "cuda-12.4", "12.4"))
    assert beaten.status == 1 and f"means {home.old} here" in beaten.err
    assert not (home / ".cuda-version").exists()


def test_use_warns_while_a_toolkit_lacks_a_part(home):
    assert "doctor" not in home.run("use", home.old).err
    (home.old / "nvvm/bin/cicc").unlink()
    result = home.run("use", home.old)
    assert result.status == 0 and "cicc" in result.err and "cudaenv doctor" in result.err


def test_use_of_a_missing_toolkit_says_how_to_get_it(home):
    before = home.contents()
    result = home.run("use", "11.7")
    assert result.status == 1 and "cudaenv install 11.7" in result.err and "12.4.1, 13.0.2" in result.err
    assert home.contents() == before
    home.run("use").assert_refused("one version")


def test_a_default_that_is_gone_or_damaged_says_what_to_do(home):
    home.run("use", "12.4")
    shutil.rmtree(home.old)
    assert "your default toolkit is gone" in home.run("env").err
    write(home.data / "default.json", "{")
    home.run("env").assert_refused("default.json", "cudaenv use VERSION")
    assert home.run("use", "13").status == 0 and home.chosen()["CUDA_HOME"] == str(home.new)


def test_list_shows_every_toolkit_with_its_role(machine):
    machine.add_toolchain("12.1")
    home = Home(machine / "/home/user/inner")
    home.install("12.4.1"), home.install("13.0.2")
    machine.env["HOME"] = "/home/user/inner"
    machine.run("use", "13")
    machine.write("/home/user/.cuda-version", "12.4")
    assert [line.split() for line in machine.run("list").out.splitlines()] == [
        ["13.0.2", "cudaenv", "/home/user/inner/.local/share/cudaenv/toolkits/13.0.2", "(default)"],
        ["12.4.1", "cudaenv", "/home/user/inner/.local/share/cudaenv/toolkits/12.4.1", "(pinned)"],
        ["*", "12.1", "nvidia", "/usr/local/cuda-12.1", "(active)"],
    ]
    roles = [
        (each["active"], each["use_default"], each["pinned"])
        for each in machine.run("list", "--json").json["toolkits"]
    ]
    assert roles == [(False, True, False), (False, False, True), (True, False, False)]


def test_uninstall_removes_the_toolkit_and_the_default_with_it(home):
    home.run("use", "12.4")
    assert "Would remove" in home.run("uninstall", "12", "--dry-run").out and home.old.exists()
    assert home.run("uninstall", "12").status == 0
    assert list(home.old.parent.iterdir()) == [home.new]
    assert "CUDA_HOME" not in home.variables("dash", "-c", f". ~/.profile; {DUMP}")
    assert home.run("uninstall", "12.4.1").status == 1


def test_uninstall_of_the_default_names_the_profiles_that_keep_our_line(home):
    home.run("use", "12.4")
    write(home / ".zshrc", "a=1\n")
    assert MARK.decode() not in home.run("uninstall", "13").out
    out = home.run("uninstall", "12").out
    assert f"'{MARK.decode()}' stays in {home / '.profile'}, {home / '.bashrc'}. It is harmless" in out


def test_uninstall_refuses_a_guess_and_what_others_installed(home):
    home.install("12.6.3")
    foreign = write_toolkit(home / "cuda-12.1", "12.1")
    write(foreign / "version.txt", "CUDA Version 12.1.99")
    before = home.contents()
    home.run("uninstall", "12").assert_refused("12.4.1", "12.6.3")
    home.run("uninstall", "latest").assert_refused("cudaenv uninstall 13.0.2")
    for name in ["12.1", foreign]:
        result = home.run("uninstall", name)
        assert result.status == 1 and f"did not install {foreign}" in result.err
    assert home.contents() == before


class TestDoctor:
    @pytest.fixture
    def machine(self, machine):
        machine.add_gpu(bound_to="nvidia")
        machine.add_driver()
        machine.add_gcc()
        (machine / "/home/user").rmdir()
        home = Home(machine / "/home/user")
        home.install("12.4.1"), home.install("13.0.2")
        assert machine.run("use", "12.4").status == 0
        return machine

    @staticmethod
    def active(result):
        (toolkit,) = [each for each in result.snapshot["toolkits"] if each["active"]]
        return toolkit["label"], toolkit["selected_by"]

    def test_it_proves_the_pin_or_the_default_before_the_platforms_place(self, machine):
        machine.add_toolkit("12.1", on_path=False)
        result = machine.doctor()
        assert 'cudaenv use 12.4.1\n    eval "$(cudaenv env)"' in expect(
            result, "ready", "env.nvcc-not-on-path?"
        )
        assert self.active(result) == ("12.4.1", "use")
        machine.write("/home/user/.cuda-version", "13")
        assert self.active(machine.doctor()) == ("13.0.2", "pin")

    def test_it_warns_when_the_shell_builds_with_another(self, machine):
        machine.add_toolkit("12.1")
        words = expect(machine.doctor(), "ready", "env.pin-mismatch?")
        assert "Your default is CUDA 12.4, and this shell builds with 12.1" in words

    @pytest.mark.parametrize("options", [[], ["--toolkit", "13"]])
    def test_it_is_content_with_what_exec_gives(self, machine, options):
        expect(machine.run("exec", *options, "--", PROGRAM, "doctor", "--json"), "ready")

    def test_it_offers_a_compiler_with_the_toolkit(self, machine):
        machine.add_gcc("14.2.0")
        result = machine.run("exec", "--", PROGRAM, "doctor", "--quick", "--json")
        assert "cudaenv install 12.4.1 --with gcc" in expect(result, "broken", "compiler.too-new")
