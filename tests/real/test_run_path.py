"""Programs find the toolkit's libraries by a run path, and Python's wheels keep their own."""

import re
import shutil
import subprocess

import pytest
from harness import link, write
from scratch_home import DUMP, Home

pytestmark = pytest.mark.once

MAIN = "int sparse(void);\nint main(void) { return sparse() == 121 ? 0 : 1; }\n"


def library(folder, name, source, *flags):
    code = write(folder / f"{name}.c", source)
    command = ["gcc", "-shared", "-fPIC", code, f"-Wl,-soname,lib{name}.so.12", f"-L{folder}", *flags]
    subprocess.run([*command, "-o", folder / f"lib{name}.so.12"], check=True)
    link(folder / f"lib{name}.so", f"lib{name}.so.12")


def libraries(folder, release, *flags):
    """cuSPARSE needs a symbol of its own release from nvJitLink, which opens a third library by name."""
    library(folder, "builtins", "int builtins;")
    opens = f'return dlopen("libbuiltins.so.12", RTLD_NOW) ? {release} : 0;'
    library(folder, "nvJitLink", f"#include <dlfcn.h>\nint link_{release}(void) {{ {opens} }}", *flags)
    needs = f"int link_{release}(void);\nint sparse(void) {{ return link_{release}(); }}"
    library(folder, "cusparse", needs, "-lnvJitLink", *flags)


@pytest.fixture
def home(tmp_path):
    home = Home(tmp_path / "a b,c's")
    home.lib = home.install("12.1.1") / "lib64"
    libraries(home.lib, 121)
    write(home / "main.c", MAIN)
    assert home.run("use", "12.1").status == 0
    return home


def in_new_shell(home, commands, **variables):
    result = home.shell("bash", "-lc", commands, **variables)
    assert result.returncode == 0, result.stderr.decode() + result.stdout.decode()
    return result.stdout.decode()


def run_path(program):
    dynamic = subprocess.run(["readelf", "-d", program], capture_output=True, text=True).stdout
    return re.findall(r"Library r\w*path: \[(.*)\]", dynamic)


def test_a_wheel_keeps_its_own_libraries_unless_the_variable_is_asked_for(home):
    libraries(home / "wheel", 124, "-Wl,--enable-new-dtags,-rpath,$ORIGIN")
    load = ["python3", "-c", "import ctypes; print(ctypes.CDLL('wheel/libcusparse.so.12').sparse())"]
    assert in_new_shell(home, f'python3 -c "{load[2]}"') == "124\n"
    assert home.run("exec", "--", *load).out == "124\n"
    assert "undefined symbol: link_124" in home.run("exec", "--library-path", "--", *load).err


@pytest.mark.parametrize(
    "flags",
    [
        '-L"$CUDA_HOME/lib64" -lcusparse',
        '-L "$CUDA_HOME/lib64" -lcusparse -Wl,-rpath,/own',
        '"$CUDA_HOME/lib64/libcusparse.so" -fuse-ld=gold',
        "@flags",
    ],
)
def test_a_linked_program_starts_in_any_environment(home, flags):
    write(home / "flags", f'"-L{home.lib}" -lcusparse')
    in_new_shell(home, f"gcc main.c {flags} && env -i ./a.out")
    assert ("/own" in run_path(home / "a.out")[0]) == ("/own" in flags)
    assert (b"gold" in (home / "a.out").read_bytes()) == ("gold" in flags)


def test_the_users_own_ld_run_path_stays(home):
    in_new_shell(home, 'gcc main.c -L"$CUDA_HOME/lib64" -lcusparse', LD_RUN_PATH="/own")
    assert run_path(home / "a.out") == [f"/own:{home.lib}/"]


@pytest.mark.parametrize("flags", ["", "-static-pie", "-lm -Wl,-rpath,/own"])
def test_other_programs_are_linked_byte_for_byte_as_before(home, flags):
    write(home / "plain.c", "int main(void) { return 0; }")
    command = f'gcc plain.c -L"$LIBRARIES" {flags} -o'
    home.shell("sh", "-c", f"{command} before", LIBRARIES=home.lib)
    in_new_shell(home, f"{command} after && ./after", LIBRARIES=home.lib)
    assert (home / "before").read_bytes() == (home / "after").read_bytes()


@pytest.mark.parametrize("build", ["nvcc", "nvcc with clang", "cmake"])
def test_real_nvcc_and_cmake_link_the_toolkits_shared_runtime(tmp_path, conda_toolkit, build):
    home, toolkit = Home(tmp_path / "home"), conda_toolkit("12.6")
    write(home / "main.cu", "int main() { int version; return cudaRuntimeGetVersion(&version) == 999; }")
    write(
        home / "CMakeLists.txt",
        "cmake_minimum_required(VERSION 3.18)\nproject(p CXX)\nfind_package(CUDAToolkit REQUIRED)\n"
        "add_executable(a.out main.cpp)\ntarget_link_libraries(a.out CUDA::cudart)\n"
        "install(TARGETS a.out DESTINATION .)\n",
    )
    write(home / "main.cpp", "#include <cuda_runtime.h>\n" + (home / "main.cu").read_text())
    commands = {
        "nvcc": "nvcc -cudart shared main.cu -Xlinker -rpath,/own",
        "nvcc with clang": "nvcc -ccbin clang++ -cudart shared main.cpp",
        "cmake": "cmake -S . -B b && cmake --build b && cmake --install b --prefix .",
    }
    result = home.run("exec", "--toolkit", toolkit, "--", "sh", "-c", commands[build])
    assert result.status == 0, result.err
    loaded = home.shell("/lib64/ld-linux-x86-64.so.2", "--inhibit-cache", "--list", "./a.out").stdout.decode()
    assert re.search(rf"libcudart.so.12 => {re.escape(str(toolkit))}/", loaded), loaded
    assert "" not in run_path(home / "a.out")[0].split(":")


def test_a_shell_that_an_earlier_release_switched_loses_only_that_entry(home):
    root, record = home.lib.parent, home.chosen()["CUDAENV_STATE"].split(",")[0]
    coded = record.removeprefix("1:")
    old = {
        "CUDAENV_STATE": f"{record},folder:PATH:{coded}/bin,folder:LD_LIBRARY_PATH:{coded}/lib64",
        "PATH": f"{root}/bin:{home.env['PATH']}",
        "LD_LIBRARY_PATH": f"{home.lib}:/own:{home.lib}",
    }
    seen = home.variables("dash", "-c", f". ~/.profile; {DUMP}", **old)
    assert seen["LD_LIBRARY_PATH"] == f"/own:{home.lib}"


def test_the_variable_comes_by_a_flag_or_a_setting(home):
    steps = f'eval "$(cudaenv env --library-path)"; . ~/.profile; {DUMP}'
    assert home.variables("dash", "-c", steps)["LD_LIBRARY_PATH"] == str(home.lib)
    settings = write(home / ".config/cudaenv/settings.conf", "library-path = 1\n")
    assert in_new_shell(home, 'echo "$LD_LIBRARY_PATH"') == f"{home.lib}\n"
    assert "LD_LIBRARY_PATH" not in home.chosen(CUDAENV_LIBRARY_PATH="0")
    write(settings, "library-path = perhaps\n")
    home.run("env").assert_refused("0 or 1")


def test_a_new_shell_makes_up_for_a_cleared_cache(home):
    shutil.rmtree(home / ".cache")
    in_new_shell(home, 'gcc main.c -L"$CUDA_HOME/lib64" -lcusparse && ./a.out')
