"""What ide and new write, read by the real clangd, Vim, Neovim, Emacs, CMake, Make and nvcc."""

import json
import re
import shutil
import sys
from pathlib import Path

import pytest
from harness import DATA, SOURCE, link, write
from language_server import diagnostics
from scratch_home import Home

pytestmark = pytest.mark.once
CLANGD = Path(sys.executable).parent / "clangd"


@pytest.fixture
def home(tmp_path):
    return Home(tmp_path / "Zoë 张 (x)")


def succeed(home, *command, **options):
    result = home.shell(*map(str, command), **options)
    assert result.returncode == 0, (result.stdout + result.stderr).decode()
    return result.stdout.decode()


def assert_runs_until_it_needs_a_gpu(home, program):
    result = home.shell(program, CUDA_VISIBLE_DEVICES="")
    assert result.returncode == 1 and b"main.cu:19: cudaGetDeviceProperties(&gpu, 0) failed" in result.stderr


def test_clangd_finds_only_real_mistakes_without_curand(home, conda_toolkit):
    toolkit = conda_toolkit("13.0")
    assert not list(toolkit.rglob("curand_mtgp32_kernel.h"))
    project = shutil.copytree(SOURCE / "probes", home / "probes")
    shutil.copy(DATA / "editors/everyday.cu", project)
    write(project / ".clangd", "CompileFlags:\n  Add: [-DMINE=1]\n")
    wrong = write(project / "wrong.cu", "__global__ void k(int *n) {\natomicAdd(n, MINE + threadIdx.w);\n}\n")
    succeed(home, "cudaenv", "ide", "clangd", "--yes", "--toolkit", toolkit, cwd=project)
    (found,) = diagnostics(CLANGD, *project.glob("*.cu"), project / "probe.cuh")
    assert found.startswith(f"{wrong.name}:2: No member named 'w'")


def test_a_clangd_file_that_clangd_rejects_is_left_alone(home, conda_toolkit):
    link(home / "bin/clangd", CLANGD)
    command = ["ide", "clangd", "--yes", "--toolkit", conda_toolkit("13.0")]
    mine = write(home / "project/.clangd", "CompileFlags:\n  Add: [-DMINE\n")
    result = home.run(*command, cwd=mine.parent)
    assert result.status == 1 and "clangd cannot read line 2" in result.out
    assert mine.read_text() == "CompileFlags:\n  Add: [-DMINE\n"
    write(mine, "CompileFlags:\n  Add: [-DMINE]\n")
    assert [home.run(*command, cwd=mine.parent).status for _ in range(2)] == [0, 0]


def test_the_cmake_project_builds_and_clangd_follows_its_commands(home, conda_toolkit):
    project = home / "hello"
    succeed(home, "cudaenv", "new", "hello", "--toolkit", conda_toolkit("12.4"), "--arch", "80")
    flags = (
        "--expt-relaxed-constexpr -Xcompiler -Wall -Xptxas=-O2 -lineinfo --use_fast_math -Werror all-warnings"
    )
    succeed(home, "cmake", "--preset", "cudaenv", f"-DCMAKE_CUDA_FLAGS={flags}", cwd=project)
    succeed(home, "cmake", "--build", "--preset", "cudaenv", cwd=project)
    assert_runs_until_it_needs_a_gpu(home, project / "build/hello")
    (command,) = json.loads((project / "build/compile_commands.json").read_text())
    assert "compute_80" in command["command"] and "cuda-12.4/bin/nvcc" in command["command"]
    assert diagnostics(CLANGD, project / "main.cu", project / "check.cuh") == []


def test_clangd_finds_the_include_folders_of_a_cmake_project(home, conda_toolkit):
    project = home / "mixed"
    lists = (
        "cmake_minimum_required(VERSION 3.18)\nproject(mixed CXX CUDA)\nadd_library(mixed k.cu host.cpp)\n"
    )
    write(project / "CMakeLists.txt", lists + "include_directories(own)\ninclude_directories(SYSTEM other)\n")
    write(project / "own/k.h", "#include <cuda_runtime.h>\ncudaError_t launch();\n")
    write(project / "other/other.h", "#define OTHER 1\n")
    write(
        project / "k.cu", '#include "k.h"\n#include <other.h>\n__global__ void k() { k<<<OTHER, 1>>>(); }\n'
    )
    write(project / "host.cpp", '#include "k.h"\nint main() { return launch(); }\n')
    ide = ["cudaenv", "ide", "--yes", "--toolkit", conda_toolkit("13.0")]
    for command in [[*ide, "cmake"], ["cmake", "--preset", "cudaenv"], [*ide, "clangd"]]:
        succeed(home, *command, cwd=project)
    assert diagnostics(CLANGD, project / "k.cu", project / "host.cpp") == []


def test_clangd_is_troubled_by_no_option_of_nvcc(home, conda_toolkit):
    nvcc = conda_toolkit("13.0") / "bin/nvcc"
    options = []
    for long, value, short in re.findall(r"^(--\S+) (<?).*\((-\S+)\)", succeed(home, nvcc, "--help"), re.M):
        if short not in ("-x", "-std", "-include", "-D", "-U", "-m", "-h", "-V"):
            options += [long, "1", short, "1"] if value else [long, short]
    assert len(options) > 300
    file = write(home / "a.cu", "__global__ void k() { __syncthreads(); }\nint *wrong = KEPT;\n")
    command = {
        "directory": str(home.folder),
        "file": "a.cu",
        "arguments": ["nvcc", *options, "-DKEPT=2.5", "a.cu"],
    }
    write(home / "compile_commands.json", json.dumps([command]))
    write(home / ".clangd", "---\nHover:\n  ShowAKA: true\n")
    succeed(home, "cudaenv", "ide", "clangd", "--yes", "--toolkit", nvcc.parent.parent)
    (found,) = diagnostics(CLANGD, file)
    assert found.startswith(
        "a.cu:2: Cannot initialize a variable of type 'int *' with an rvalue of type 'double'"
    )


def test_the_make_project_builds_by_its_vscode_task(home, conda_toolkit):
    project = home / "hello"
    toolkit = link(home / "cuda", conda_toolkit("13.0"))
    succeed(home, "cudaenv", "new", "hello", "--template", "make", "--toolkit", toolkit)
    launch = json.loads((project / ".vscode/launch.json").read_text())["configurations"][-1]
    tasks = json.loads((project / ".vscode/tasks.json").read_text())["tasks"]
    (task,) = [task for task in tasks if task["label"] == launch["preLaunchTask"]]
    succeed(home, task["command"], *task["args"], cwd=project)
    assert_runs_until_it_needs_a_gpu(home, launch["program"].replace("${workspaceFolder}", str(project)))


@pytest.mark.parametrize(("template", "steps"), [("make", "make -n"), ("cmake", "cmake -P show.cmake")])
def test_a_project_follows_a_change_of_toolkit_and_gpu(home, template, steps):
    project = home / "hello"
    older, newer = home.install("12.4.1"), home.install("13.0.2")
    succeed(home, "cudaenv", "new", "hello", "--template", template, "--toolkit", older, "--arch", "50")
    show = 'include(./cudaenv.cmake)\nmessage(STATUS "sm_${CMAKE_CUDA_ARCHITECTURES}")'
    write(project / "show.cmake", show)
    for options, wanted in [([], "75"), (["--arch", "90"], "90")]:
        succeed(home, "cudaenv", "ide", "clangd", "--yes", "--toolkit", newer, *options, cwd=project)
        assert set(re.findall(r"sm_(\d+)", succeed(home, *steps.split(), cwd=project))) == {wanted}


def test_cmake_and_make_read_an_odd_path_as_it_is(home):
    home.env["CUDAENV_HOME"] = home.data = home / "a's #1 $b ${c} {{name}}"
    toolkit = home.install("13.0.2")
    for template in ["cmake", "make"]:
        succeed(home, "cudaenv", "new", template, "--template", template, "--toolkit", toolkit)
    write(home / "show.cmake", 'include(cmake/cudaenv.cmake)\nmessage(STATUS "${CMAKE_CUDA_COMPILER}")')
    assert succeed(home, "cmake", "-P", "show.cmake") == f"-- {toolkit}/bin/nvcc\n"
    write(home / "Makefile", "include make/cudaenv.mk\nall:\n\t@printf %s $(NVCC)")
    assert succeed(home, "make") == f"{toolkit}/bin/nvcc"


@pytest.mark.parametrize(
    ("editor", "command"), [("vim", ["vim", "-es", "-u", "vimrc"]), ("neovim", ["nvim", "--headless"])]
)
def test_vim_highlights_a_word_that_it_did_not_know(home, editor, command):
    write(home / "vimrc", "set nocompatible\nfiletype on\nsyntax on\n")
    write(home / "a.cuh", "__shfl_sync(0);\n")
    group = "call writefile([&filetype, synIDattr(synIDtrans(synID(1, 1, 1)), 'name')], 'seen')"

    def seen():
        succeed(home, *command, "-c", "highlight Function ctermfg=1", "-c", group, "-c", "qa!", "a.cuh")
        return (home / "seen").read_text().split()

    assert "Function" not in seen()
    succeed(home, "cudaenv", "ide", editor, "--yes", "--toolkit", home.install("13.0.2"))
    assert seen() == ["cuda", "Function"]


def test_emacs_highlights_a_keyword(home):
    write(home / "a.cu", "__global__ void k() { __syncthreads(); }\n")
    succeed(home, "cudaenv", "ide", "emacs", "--yes", "--toolkit", home.install("13.0.2"))
    show = "(progn (font-lock-ensure) (princ (list major-mode (get-text-property 1 'face))))"
    seen = succeed(home, "emacs", "--batch", "-l", home / ".emacs.d/init.el", "a.cu", "--eval", show)
    assert seen == "(cudaenv-cuda-mode font-lock-keyword-face)"
