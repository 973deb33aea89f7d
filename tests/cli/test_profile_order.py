"""Which nvcc a new shell finds when profiles, conda and modules each have one."""

import shutil

import pytest
from fake_tools import write_gcc, write_toolkit
from harness import CUDAENV, script, write
from scratch_home import Home

LMOD = "/usr/share/lmod/lmod/init/bash"
GUARD = "case $- in\n    *i*) ;;\n    *) return;;\nesac\n"
CONDA_INIT = (
    """__conda_setup="$('{0}/bin/conda' 'shell.bash' 'hook' 2> /dev/null)"\neval "$__conda_setup"\n"""
)
LATER_LINES = {
    "conda init": ("bash", ".bashrc", GUARD + CONDA_INIT),
    "conda on PATH": ("bash", ".bashrc", GUARD + 'export PATH="{0}/bin:$PATH"\n'),
    "an eval": ("bash", ".bashrc", GUARD + 'eval "$({0}/bin/conda)"\n'),
    "zsh": ("zsh", ".zlogin", 'eval "$({0}/bin/conda)"\n'),
    "fish": (
        "fish",
        ".config/fish/config.fish",
        "if not status is-interactive\nexit\nend\nset -p PATH (echo {0})/bin\n",
    ),
    "tcsh": ("tcsh", ".tcshrc", "if ( ! $?prompt ) exit\nset path = ( {0}/bin $path )\n"),
}


@pytest.fixture
def home(tmp_path):
    home = Home(tmp_path / "home")
    home.toolkit, home.base = home.install("12.4.1"), write_toolkit(home / "miniforge3", "12.1")
    write(home.base / "conda-meta/history")
    activation = f"export PATH={home.base}/bin:$PATH CONDA_PREFIX={home.base} CONDA_DEFAULT_ENV=base"
    script(home.base / "bin/conda", f"echo '{activation}'")
    write_gcc(tmp_path / "gcc", "12.2.0")
    home.env["PATH"] = f"{tmp_path}/gcc:{home.env['PATH']}"
    return home


def toolkit_in(home, shell):
    typed = home.shell(shell, "-i" if shell != "zsh" else "-li", "-c", "which nvcc")
    return typed.stdout.decode().split()[-1].removesuffix("/bin/nvcc")


@pytest.mark.parametrize("case", LATER_LINES)
@pytest.mark.slow
def test_use_beats_a_later_line(home, case):
    shell, name, text = LATER_LINES[case]
    profile = write(home / name, text.format(home.base))
    assert home.run("use", "12.4", SHELL=shutil.which(shell)).status == 0
    assert toolkit_in(home, shell) == str(home.toolkit)
    assert not home.run("use", "12.4", "--json", SHELL=shutil.which(shell)).json["changed"]
    assert home.run("undo", "--yes").status == 0 and profile.read_text() == text.format(home.base)


@pytest.mark.parametrize("case", ["conda init", "conda on PATH", "an eval"])
@pytest.mark.slow
def test_fix_beats_a_line_that_came_after_use(home, case):
    profile = write(home / ".bashrc", GUARD)
    home.run("use", "12.4")
    write(profile, profile.read_text() + LATER_LINES[case][2].removeprefix(GUARD).format(home.base))
    assert toolkit_in(home, "bash") == str(home.base)
    result = home.run("fix", "--quick", "--yes", "--json", PATH=f"{home.toolkit}/bin:{home.env['PATH']}")
    assert "env.pin-mismatch" in [each["id"] for each in result.json["repaired"]]
    assert toolkit_in(home, "bash") == str(home.toolkit)


def test_use_names_the_line_that_it_cannot_beat(home):
    profile = write(home / ".bashrc", f"a=1\nexport PATH={home.base}/bin:$PATH\n", 0o444)
    result = home.run("use", "12.4")
    assert result.status == 1 and f"because of {profile}:2." in " ".join(result.out.split())


def site_module(home, name):
    root = write_toolkit(home / "apps/tools", "12.6")
    write(
        home / f"modules/{name}/1.lua", f'prepend_path("PATH", "{root}/bin")\nsetenv("CUDA_HOME", "{root}")\n'
    )
    return root, f". {LMOD}; module use {home.folder}/modules\nmodule load {name}\n"


@pytest.mark.parametrize("name", ["cuda", "toolchain"])
def test_a_loaded_module_beats_the_default(home, name):
    root, load = site_module(home, name)
    home.run("use", "12.4")
    for before in ["", ". ~/.profile; "]:
        found = home.shell(
            "bash", "-c", f'{before}{load}. ~/.profile; which nvcc; echo "$CUDA_HOME,$CUDA_PATH"'
        )
        assert found.stdout.decode().split() == [f"{root}/bin/nvcc", f"{root},"]


def test_a_module_without_a_toolkit_leaves_the_default_alone(home):
    write(home / "modules/editor/1.lua", 'setenv("EDITOR", "ed")\n')
    home.run("use", "12.4")
    steps = f". {LMOD}; module use ~/modules; module load editor; . ~/.profile; which nvcc"
    found = home.shell("bash", "-c", steps, PATH=f"{home.base}/bin:{home.env['PATH']}")
    assert found.stdout.decode().split() == [f"{home.toolkit}/bin/nvcc"]


def test_use_names_the_profiles_module_but_not_this_terminals(home):
    _, load = site_module(home, "cuda")
    assert home.shell("bash", "-c", f"{load}cudaenv use 12.4").returncode == 0
    profile = write(home / ".bashrc", load)
    result = home.run("use", "12.4")
    assert result.status == 1 and f"{profile}:2" in result.out


def test_a_second_copy_changes_nothing_unless_the_first_is_older(home):
    copy = home / "it's here/cudaenv"
    copy.parent.mkdir()
    shutil.copy(CUDAENV, copy)
    state = write(home / "state.json", '{"schema": 1, "default": "12.4"}')
    assert home.shell(copy, "apply", state, "--yes").returncode == 0
    assert home.run("apply", "--check", state).status == 0
    script(copy, f"echo {home.run('--version').out}")
    assert home.run("apply", "--check", state).status == 0
    script(copy, "echo cudaenv 999.0.0")
    assert not home.run("use", "12.4", "--json").json["changed"]
    script(copy, "echo cudaenv 0.0.1")
    assert home.run("use", "12.4", "--json").json["changed"]
    assert str(CUDAENV.resolve()) in (home.data / "env.sh").read_text()
