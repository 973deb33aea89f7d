"""env and exec, judged by what real shells and programs end up with."""

import os
import shutil
import subprocess

import pytest
from fake_tools import write_gcc, write_toolkit
from harness import script, write
from scratch_home import AWKWARD, DUMP, Home

LMOD = "/usr/share/lmod/lmod/init/bash"
SHELLS = {
    "bash": 'eval "$(cudaenv env {})"',
    "dash": 'eval "$(cudaenv env {})"',
    "zsh": 'eval "$(cudaenv env {})"',
    "fish": "cudaenv env --shell fish {} | source",
    "tcsh": 'eval "`cudaenv env --shell csh {}`"',
    "pwsh": "cudaenv env --shell powershell {} | Invoke-Expression",
}


@pytest.fixture
def home(tmp_path):
    return Home(tmp_path / AWKWARD)


# PowerShell is slow to start, so it runs in one pass only.
@pytest.fixture(params=[pytest.param(name, marks=[pytest.mark.once] * (name == "pwsh")) for name in SHELLS])
def shell(request):
    """A shell's name, and the start of a command line that gives it a script."""
    if request.param != "pwsh":
        return request.param, [request.param, "-c"]
    program = request.getfixturevalue("conda")("powershell", "powershell") / "bin/pwsh"
    return "pwsh", [program, "-NoProfile", "-Command"]


def after(home, shell, *steps, **variables):
    name, start = shell
    return home.variables(*start, "\n".join([*map(SHELLS[name].format, steps), DUMP]), **variables)


def test_each_shell_gets_an_awkward_folder_as_text(home, shell):
    root = home.install("12.4.1")
    seen = after(home, shell, "--toolkit 12.4")
    assert seen["PATH"].startswith(f"{root}/bin:") and seen["PATH"].endswith(home.env["PATH"])
    assert (seen["CUDA_HOME"], seen["CUDA_PATH"]) == (str(root), str(root))
    assert seen["CUDAENV_RUN_PATH"] == f"{root}/lib64" and "LD_LIBRARY_PATH" not in seen


@pytest.mark.parametrize("setting", ["unset", "set"])
def test_tcsh_gets_backslashes_whatever_its_backslash_quote(home, setting):
    root, own = home.install("12.4.1"), "/a\\\\b\\'\\!\\"
    steps = [f"{setting} backslash_quote", SHELLS["tcsh"].format("--toolkit 12 --library-path"), DUMP]
    seen = home.variables("tcsh", "-c", "\n".join(steps), LD_LIBRARY_PATH=own)
    assert seen["LD_LIBRARY_PATH"] == f"{root}/lib64:{own}"


def test_switching_leaves_nothing_of_the_first_toolkit(home, shell):
    first = home.install("12.6.3", compiler="g++")
    second = home.install("13.0.2")
    own = {
        "CUDA_HOME": "/mine",
        "CUDACXX": "/mine/nvcc",
        "LD_LIBRARY_PATH": "/a:/b",
        "NVCC_PREPEND_FLAGS": "-O2",
    }
    seen = after(home, shell, "--toolkit 12", "--toolkit 12", "--toolkit 13", **own)
    assert [name for name, value in seen.items() if first.name in value] == []
    assert (seen["CUDACXX"], seen["LD_LIBRARY_PATH"]) == (f"{second}/bin/nvcc", "/a:/b")
    assert after(home, shell, "--toolkit 12", "--toolkit 13", "--clear", **own) == after(home, shell, **own)


def test_an_older_nvcc_gets_its_compiler_among_the_users_flags(tmp_path, home):
    plain = Home(tmp_path / "plain")
    root = plain.install("12.4.1", compiler="g++")
    plain.install("13.0.2")
    bash = "bash", ["bash", "-c"]
    assert (
        after(plain, bash, "--toolkit 12", NVCC_PREPEND_FLAGS="-g")["NVCC_PREPEND_FLAGS"]
        == f"-ccbin={root}/g++ -g"
    )
    assert (
        after(plain, bash, "--toolkit 12", "--toolkit 13", NVCC_PREPEND_FLAGS="-g")["NVCC_PREPEND_FLAGS"]
        == "-g"
    )
    home.install("12.4.1", compiler="g++")
    spaced = home.run("env", "--toolkit", "12")
    assert "name it with -ccbin" in spaced.err and "NVCC_" not in spaced.out


def test_what_the_user_sets_between_switches_stays(home):
    home.install("12.4.1")
    steps = ['eval "$(cudaenv env --toolkit 12)"', "export PATH=/new:$PATH: CUDA_HOME=/new"]
    seen = home.variables("dash", "-c", "\n".join([*steps, 'eval "$(cudaenv env --clear)"', DUMP]))
    assert (seen["PATH"], seen["CUDA_HOME"]) == (f"/new:{home.env['PATH']}:", "/new")
    assert "CUDA_PATH" not in seen


def test_a_folder_that_lmod_cannot_hold_is_refused(tmp_path):
    home = Home(tmp_path / AWKWARD)
    home.install("12.6.3")
    result = home.run("env", "--shell", "modulefile", "--toolkit", "12")
    assert (result.status, result.out) == (1, "") and "--prefix" in result.err


def test_lmod_loads_and_unloads_the_modulefile(tmp_path):
    home = Home(tmp_path / "a b's $HOME [1] {a} Zoë")
    root = home.install("12.6.3", compiler="g++")
    write(tmp_path / "modules/cuda/12", home.run("env", "--shell", "modulefile", "--toolkit", "12").out)
    start = f". {LMOD}; module use {tmp_path}/modules; module load cuda/12"
    seen = home.variables("bash", "-c", f"{start}; {DUMP}")
    assert (seen["CUDA_HOME"], seen["CUDAHOSTCXX"]) == (str(root), f"{root}/g++")
    assert seen["PATH"] == f"{root}/bin:{home.env['PATH']}"
    assert seen["CUDAENV_RUN_PATH"] == f"{root}/lib64" and "LD_LIBRARY_PATH" not in seen
    seen = home.variables("bash", "-c", f"{start}; module unload cuda; {DUMP}")
    assert [name for name, value in seen.items() if str(root) in value] == []
    assert seen["PATH"] == home.env["PATH"]


@pytest.mark.parametrize(("mode", "place"), [(0o755, "/home/user/.local/share"), (0o700, "/opt")])
def test_a_modulefile_names_a_linker_script_that_other_users_can_run(machine, mode, place):
    machine.add_toolchain()
    machine.root.chmod(0o755)
    (machine / "/home/user").chmod(mode)
    result = machine.run("env", "--shell", "modulefile")
    assert f"COMPILER_PATH {place}/cudaenv/linker\n" in result.out and not result.err
    assert machine.run("cache", "clean").status == 0
    script = machine / f"{place}/cudaenv/linker/real-ld"
    assert all(path.stat().st_mode & 0o777 == 0o755 for path in [script, *script.parents[:2]])


def test_lmod_adds_the_compiler_to_the_users_flags(tmp_path):
    home = Home(tmp_path / "home")
    root = home.install("12.4.1", compiler="g++")
    write(tmp_path / "modules/cuda/12", home.run("env", "--shell", "modulefile", "--toolkit", "12").out)
    steps = f". {LMOD}; module use {tmp_path}/modules; module load cuda; {DUMP}"
    seen = home.variables("bash", "-c", steps, NVCC_PREPEND_FLAGS="-O2")
    assert seen["NVCC_PREPEND_FLAGS"] == f"-ccbin={root}/g++ -O2"


def test_github_gets_plain_lines_and_no_variable_that_it_could_not_take_back(tmp_path):
    home = Home(tmp_path / "home")
    root = home.install("13.0.2", compiler="g++")
    seen = dict(
        line.split("=", 1) for line in home.run("env", "--shell=github", "--toolkit=13").out.splitlines()
    )
    assert (seen["CUDA_HOME"], seen["NVCC_PREPEND_FLAGS"]) == (str(root), f"-ccbin={root}/g++")
    assert "NVCC_CCBIN" not in seen
    refused = home.run("env", "--shell=github", "--toolkit=13", "--library-path", LD_LIBRARY_PATH="/a\nX=1")
    assert (refused.status, refused.out) == (1, "") and "LD_LIBRARY_PATH holds a line end" in refused.err


def test_the_flag_beats_the_pin_which_beats_the_default_which_beats_the_active_toolkit(home, tmp_path):
    active = write_toolkit(tmp_path / "active", "12.1")
    default, pinned, named = (home.install(label) for label in ["12.4.1", "12.6.3", "13.0.2"])
    home.env["PATH"] += f":{active}/bin"
    assert home.chosen()["CUDA_HOME"] == str(active)
    home.run("use", "12.4")
    assert home.chosen()["CUDA_HOME"] == str(default)
    write(home / ".cuda-version", "12.6\n")
    assert home.chosen(cwd=home.data)["CUDA_HOME"] == str(pinned)
    assert home.chosen("--toolkit", "13")["CUDA_HOME"] == str(named)


@pytest.mark.parametrize(
    ("wanted", "label"), [("12", "12.6.0"), ("12.4", "12.4.1"), ("12.4.0", "12.4.0"), ("latest", "13.0.2")]
)
def test_a_version_names_the_newest_toolkit_that_matches(home, wanted, label):
    for each in ["12.4.0", "12.4.1", "12.6.0", "13.0.2"]:
        home.install(each)
    assert home.chosen("--toolkit", wanted)["CUDA_HOME"] == str(home.data / "toolkits" / label)


def test_a_pin_that_cannot_be_met_stops_a_build_but_not_a_new_shell(home):
    home.install("12.4.1")
    home.run("use", "12.4")
    write(home / ".cuda-version", "11.7")
    refused, warned = home.run("exec", "--", "true"), home.run("env", "--auto")
    assert (refused.status, warned.status) == (1, 0)
    assert "cudaenv install 11.7" in refused.err and warned.err == refused.err
    assert "12.4.1" in warned.out
    write(home / ".cuda-version", "newest")
    home.run("env").assert_refused(".cuda-version", "'newest'", "use --local")


def test_wrong_requests_are_explained(home, tmp_path):
    home.run("env", "--shell", "elvish").assert_refused("elvish", "powershell")
    home.run("env", "--shell", "cmd", "--hook").assert_refused("--hook")
    home.run("env", "--clear", "--toolkit", "12").assert_refused("do not go together")
    home.run("exec").assert_refused("needs a command")
    result = home.run("env", "--toolkit", write_toolkit(tmp_path / "a:b", "12.4"))
    assert (result.status, result.out) == (1, "") and "PATH cannot hold a folder with ':'" in result.err


def test_exec_passes_arguments_streams_and_status_through(home):
    root = home.install("12.4.1")
    script(root / "bin/tool", 'cat; printf "[%s]" "$@"; exit 42')
    start = ["cudaenv", "exec", "--toolkit", "12", "--"]
    result = home.shell(*start, "tool", "--help", "", AWKWARD, typed="in")
    assert (result.returncode, result.stdout.decode()) == (42, f"in[--help][][{AWKWARD}]")
    assert home.shell(*start, "no-such-program").returncode == 127
    assert home.shell(*start, root / "version.json").returncode == 126
    assert home.shell(*start, "sh", "-c", "kill $$").returncode == -15


def test_a_shell_inside_exec_keeps_its_toolkit(home):
    home.install("12.4.1")
    named = home.install("13.0.2")
    home.run("use", "12.4", SHELL="/bin/zsh")
    for inner in [["zsh", "-c"], ["bash", "-lc"]]:
        seen = home.variables("cudaenv", "exec", "--toolkit", "13", "--", *inner, DUMP)
        assert seen["PATH"].startswith(f"{named}/bin:")


@pytest.mark.parametrize("name", ["bash", "zsh", "fish", "tcsh"])
def test_the_hook_follows_the_pin_in_and_out(home, name):
    default, pinned = home.install("12.4.1"), home.install("13.0.2")
    home.run("use", "12.4", "--no-modify-path")
    write(home / "project/.cuda-version", "13.0")
    note = "printenv CUDA_HOME >> ~/log"
    hook = SHELLS[name].format("--hook")
    lines = [hook, hook, note, "cd project", note, "cd ..", note, "exit"]
    command = {"bash": ["--norc", "-i"], "zsh": ["-f"], "fish": [], "tcsh": ["-f", "-i"]}[name]
    home.shell(name, *command, typed="\n".join(lines) + "\n")
    assert (home / "log").read_text().splitlines() == [str(default), str(pinned), str(default)]


@pytest.mark.once
def test_the_hook_follows_the_pin_at_powershells_prompt(home, conda, tmp_path):
    pinned = home.install("13.0.2")
    write(tmp_path / "project/.cuda-version", "13.0")
    lines = [SHELLS["pwsh"].format("--hook"), "cd project", "prompt >$null", "$env:CUDA_HOME"]
    lines += ["cd /", "prompt >$null", '"[$env:CUDA_HOME]"']
    pwsh = conda("powershell", "powershell") / "bin/pwsh"
    result = home.shell(pwsh, "-NoProfile", "-Command", "\n".join(lines), cwd=tmp_path)
    assert (result.stdout.decode().splitlines(), result.stderr) == ([str(pinned), "[]"], b"")


class TestCompiler:
    @pytest.fixture
    def home(self, tmp_path):
        home = Home(tmp_path / "home")
        home.tools = tmp_path / "tools"
        home.env["PATH"] = f"{home.tools}:{home.env['PATH']}"
        write_gcc(home.tools, "14.2.0")
        write_gcc(home.tools, "13.9.0", suffix="-13")
        for label in ["12.4.1", "12.6.3", "13.0.2"]:
            home.install(label)
        return home

    @staticmethod
    def named(home, release, **variables):
        seen = home.chosen("--toolkit", release, **variables)
        names = ["NVCC_CCBIN", "NVCC_PREPEND_FLAGS", "CUDAHOSTCXX"]
        return {name: seen[name] for name in names if name in seen}

    def test_another_is_named_only_when_the_usual_one_does_not_suit(self, home):
        other = str(home.tools / "g++-13")
        assert self.named(home, "13.0") == {}
        assert self.named(home, "12.6") == {"CUDAHOSTCXX": other, "NVCC_CCBIN": other}
        assert self.named(home, "12.4") == {"CUDAHOSTCXX": other, "NVCC_PREPEND_FLAGS": f"-ccbin={other}"}

    def test_the_users_own_choice_stands(self, home):
        assert self.named(home, "12.6", NVCC_CCBIN="gcc") == {"NVCC_CCBIN": "gcc"}

    def test_nothing_is_run_again_until_a_compiler_changes(self, home):
        log = home / "log"
        for program in [home.tools / "gcc", home.data / "toolkits/12.6.3/bin/nvcc"]:
            program.write_text(program.read_text().replace("\n", f"\necho >>{log}\n", 1))
        first = self.named(home, "12.6")
        log.unlink()
        assert self.named(home, "12.6") == first and not log.exists()
        write_gcc(home.tools, "13.1.0")
        assert self.named(home, "12.6") == {}

    def test_a_damaged_or_unwritable_cache_changes_nothing(self, home):
        first = self.named(home, "12.6")
        (home / ".cache/cudaenv/choices.json").write_text('{"schema": 1, "entries": [{"key"')
        assert self.named(home, "12.6") == first
        assert self.named(home, "12.6", XDG_CACHE_HOME="/dev/null") == first


@pytest.mark.once
@pytest.mark.parametrize("release", ["12.4", "12.6"])
@pytest.mark.slow
def test_real_nvcc_and_cmake_build_with_the_selected_compiler(tmp_path, conda_toolkit, conda_gcc, release):
    home = Home(tmp_path / "home")
    script(home / "bin/gcc", f'exec {conda_gcc(15)} "$@"')
    script(home / "bin/g++", f'exec {conda_gcc(15)} "$@"')
    home.env["PATH"] = f"{home / 'bin'}:{home.env['PATH']}"
    write(home / "a.cu", "__global__ void k() {}\nint main() { return 0; }\n")
    write(
        home / "CMakeLists.txt",
        "cmake_minimum_required(VERSION 3.18)\nproject(a CUDA)\nadd_executable(a a.cu)",
    )
    toolkit = conda_toolkit(release)
    assert b"unsupported GNU version" in home.shell(toolkit / "bin/nvcc", "a.cu").stderr
    cmake = os.path.realpath(shutil.which("cmake"))
    for command in [["nvcc", "a.cu"], [cmake, "-B", "build"], [cmake, "--build", "build"]]:
        result = home.shell("cudaenv", "exec", "--toolkit", toolkit, "--", *command)
        assert (result.returncode, result.stderr.decode()) == (0, "")
    assert subprocess.run([home / "build/a"]).returncode == 0
