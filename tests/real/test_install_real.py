"""NVIDIA's real compiler, installed from both sources, builds the probes and a CMake project."""

import re
import subprocess

import pytest
from harness import CUDAENV, run, write
from mirrors import Server, channel_of, publish

PROJECT = """cmake_minimum_required(VERSION 3.18)
project(sample CUDA CXX)
find_package(CUDAToolkit REQUIRED)
add_executable(sample main.cu)
target_link_libraries(sample CUDA::cudart)
"""
KERNEL = "#include <cuda_fp16.h>\n__global__ void nothing() {}\nint main() { return 0; }\n"
# Replacing part of a string calls a function that is new in GCC 13's libstdc++.
MIXED = {
    "kernel.cu": """#include <iostream>
__global__ void nothing() {}
void print(std::string text) {
    std::cout << text.replace(0, 1, text.c_str() + 1, text.size() - 5) << __GNUC__ << "\\n";
}
""",
    "main.cpp": """#include <omp.h>
#include <string>
#include <zlib.h>
void print(std::string text);
int main() { print(omp_get_max_threads() && zlibVersion() ? " GCC " : "none"); }
""",
    "plain.cpp": '#include <iostream>\nint main() { std::cout << "GCC " << __GNUC__ << "\\n"; }\n',
    "Makefile": """by-make: main.o kernel.o
\t$(CXX) -fopenmp $^ -o $@ -L$(CUDA_HOME)/lib64 -lcudart -lz
kernel.o: kernel.cu
\tnvcc -O2 -c $<
""",
    "CMakeLists.txt": """cmake_minimum_required(VERSION 3.18)
set(CMAKE_CUDA_ARCHITECTURES 80)
project(sample CXX CUDA)
find_package(OpenMP REQUIRED)
find_package(ZLIB REQUIRED)
add_executable(by-cmake main.cpp kernel.cu)
target_link_libraries(by-cmake OpenMP::OpenMP_CXX ZLIB::ZLIB)
""",
}


def prove(env, toolkit, build):
    assert run("probe", "--toolkit", toolkit, "--json", env=env).probes == ["built"] * 3
    write(build / "CMakeLists.txt", PROJECT)
    write(build / "main.cu", KERNEL)
    cmake = ["cmake", ".", f"-DCMAKE_CUDA_COMPILER={toolkit}/bin/nvcc", "-DCMAKE_CUDA_ARCHITECTURES=80"]
    for command in (cmake, ["cmake", "--build", "."]):
        assert run("exec", "--toolkit", toolkit, "--", *command, cwd=build, env=env).status == 0
    subprocess.run([build / "sample"], env={}, check=True)


def install(env, *arguments):
    result = run("install", *arguments, "--profile", "minimal", "--json", env=env)
    assert result.status == 0, result.err
    return result.json


def repack(plan, mirror):
    """The same files in NVIDIA's layout, which has no lib64. Not compressed, to save half a minute."""
    parts = {"cuda_nvcc": ["bin"], "cuda_cudart": ["lib"], "cuda_cccl": ["include"], "cuda_crt": ["licenses"]}
    parts.setdefault("libnvvm" if plan["version"] >= "13" else "cuda_nvcc", []).append("nvvm")
    for name, folders in parts.items():
        command = ["tar", "-cC", plan["path"], "--transform=s,^,top/,S", *folders]
        data = subprocess.run(command, check=True, capture_output=True).stdout
        publish(mirror, plan["version"], name, data, version=plan["nvcc"])


@pytest.mark.once
def test_two_releases_from_each_source_side_by_side(tmp_path, conda_toolkit):
    releases = ["12.4", "13.0"]
    conda, nvidia = {"CUDAENV_HOME": tmp_path / "conda"}, {"CUDAENV_HOME": tmp_path / "nvidia"}
    with Server(channel_of(tmp_path / "served", *map(conda_toolkit, releases))) as server:
        plans = [install(conda, release, "--channel", server.url) for release in releases]
        for plan in plans:
            repack(plan, server.folder)
        plans += [install(nvidia, release, "--mirror", server.url) for release in releases]
    for number, plan in enumerate(plans):
        prove(conda, plan["path"], tmp_path / f"build-{number}")


@pytest.mark.once
def test_gcc_comes_through_a_mirror_and_builds_a_mixed_project(tmp_path, conda_toolkit, conda_gcc):
    env = {"CUDAENV_HOME": tmp_path / "home"}
    channel = channel_of(tmp_path / "channel", conda_toolkit("12.4"), conda_gcc("13").parent.parent)
    options = ["12.4", "--source", "conda", "--with", "gcc", "--channel"]
    assert run("mirror", tmp_path / "stick", "--profile=minimal", *options, channel, env=env).status == 0
    toolkit = install(env, *options, tmp_path / "stick")["path"]
    compiler = f"{toolkit}/gcc/bin/x86_64-conda-linux-gnu-g++"
    project = tmp_path / "project"
    for name, text in MIXED.items():
        write(project / name, text)
    builds = {
        "by-nvcc": "nvcc -O2 -Xcompiler -fopenmp main.cpp kernel.cu -lz -o by-nvcc",
        "by-make": "make",
        "build/by-cmake": "cmake -S . -B build && cmake --build build",
        "by-sysroot": f'{compiler} --sysroot="$({compiler} -print-sysroot)" plain.cpp -o by-sysroot',
    }
    for program, command in builds.items():
        built = run("exec", "--toolkit", toolkit, "--", "sh", "-c", command, env=env, cwd=project)
        assert built.status == 0, built.out + built.err
        assert subprocess.check_output([project / program], env={}) == b"GCC 13\n"
    assert b"placehold" not in (project / "by-nvcc").read_bytes()
    env["CUDAENV_HOME"] = (tmp_path / "home").rename(tmp_path / "moved")
    toolkit = toolkit.replace(str(tmp_path / "home"), str(env["CUDAENV_HOME"]))
    assert (
        run("exec", "--toolkit", toolkit, "--", "sh", "-c", builds["by-nvcc"], env=env, cwd=project).status
        == 0
    )
    loaded = subprocess.check_output(["ldd", project / "by-nvcc"], env={}, text=True)
    paths = dict(line.split()[0:3:2] for line in loaded.splitlines() if "=>" in line)
    assert paths["libgomp.so.1"].startswith(toolkit) and not paths["libz.so.1"].startswith(toolkit)


@pytest.mark.once
def test_an_edit_that_breaks_the_build_is_named_and_its_advice_works(tmp_path, conda_toolkit):
    env = {"CUDAENV_HOME": tmp_path / "home"}
    channel = channel_of(tmp_path / "channel", conda_toolkit("12.4"))
    toolkit = install(env, "12.4", "--channel", channel)["path"]
    header = tmp_path / toolkit / "include/cuda_runtime.h"
    header.write_text(header.read_text() + "oops\n")
    doctor = ["exec", "--toolkit", toolkit, "--", CUDAENV, "doctor", "--json"]
    advice = run(*doctor, env=env).words("probe.failed")
    assert "include/cuda_runtime.h. To get" in advice and "unset" not in advice
    header.rename(tmp_path / "mine.h")
    command = re.search(r"cudaenv (install .*)", advice)[1].split()
    assert run(*command, env=env).status == 0 and run(*doctor, env=env).probes == ["built"] * 3
