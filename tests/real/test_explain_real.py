"""`explain` on what real nvcc, GCC, ld, make and CMake print, and its codes against a real toolkit."""

import ctypes
import json
import os
import re
import subprocess

import pytest
from harness import SOURCE, SYSTEM_PATH, run, write
from outside import unavailable

pytestmark = pytest.mark.once

KERNEL = "__global__ void fill(float *x) { x[threadIdx.x] = 1; }\n"
MAIN = "int main() { return 0; }\n"
CALLS_RUNTIME = 'extern "C" int cudaDeviceReset();\nint main() { return cudaDeviceReset(); }\n'
CALLS_ACROSS = "__device__ int twice(int);\n__global__ void k(int *x) { *x = twice(*x); }\n"
LINK = "g++ a.cpp -L$CUDA/lib -lcudart"
PROJECT = "cmake_minimum_required(VERSION 3.18)\nproject(app CUDA)\n"

# The cause, the command, and the text of a.cu, which is also a.cpp.
FAILURES = [
    ("build.source-error", "nvcc -ptx a.cu", "__global__ void k() { total = 1; }"),
    ("build.source-error", "nvcc -ptx a.cu", "int f() { return 1; }\n__global__ void k() { f(); }"),
    ("build.host-compiled", "g++ -c a.cpp", KERNEL),
    ("build.host-compiled", "clang++ -c a.cpp", "int f() { return threadIdx.x; }"),
    ("build.host-compiled", "nvcc -c a.cpp", "void k();\nint main() { k<<<1, 1>>>(); }"),
    ("build.include-path", "g++ -nostdinc -I. -c a.cpp", "#include <cuda_runtime.h>"),
    ("build.include-path", "clang++ -nostdinc -I. -c a.cpp", "#include <cuda.h>"),
    ("build.samples-header", "nvcc -ccbin $BARE -c a.cu", "#include <helper_cuda.h>"),
    ("build.removed-api", "nvcc -ccbin $BARE -c a.cu", "#include <cutil.h>"),
    ("build.removed-api", "nvcc -ptx a.cu", "texture<float, 1> t;"),
    ("cudnn.missing", "g++ -nostdinc -I. -c a.cpp", "#include <cudnn.h>"),
    ("toolkit.incomplete", "nvcc -ccbin $BARE -c a.cu", "#include <cusparse.h>"),
    ("build.cudart-not-linked", "g++ a.cpp", CALLS_RUNTIME),
    ("build.cudart-not-linked", "g++ -fuse-ld=gold a.cpp", CALLS_RUNTIME),
    ("build.cudart-not-linked", "ld -nostdlib -lcudart", ""),
    ("build.needs-rdc", "nvcc -cubin a.cu", CALLS_ACROSS),
    ("build.needs-rdc", "nvcc -dc a.cu && g++ a.o -L$CUDA/lib -lcudart", KERNEL + MAIN),
    ("build.cu-included", "nvcc -c a.cu && cp a.o b.o && g++ a.o b.o -L$CUDA/lib -lcudart", KERNEL),
    (
        "build.arch-too-low",
        "nvcc -ptx -arch=sm_52 a.cu",
        "__global__ void k(double *x) { atomicAdd(x, 1.0); }",
    ),
    (
        "build.arch-too-low",
        "nvcc -cubin -arch=sm_60 a.cu",
        '__global__ void k() { asm("nanosleep.u32 1;"); }',
    ),
    ("build.cxx-standard", "nvcc -std=c++23 -c a.cu", ""),
    ("build.host-flag", "nvcc -fPIC -c a.cu", ""),
    ("build.path-spaces", "nvcc -I/my include/dir -c a.cu -o a.o", ""),
    ("toolkit.dropped-gpu", "nvcc -arch=sm_35 -c a.cu", ""),
    ("toolkit.too-old-for-gpu", "nvcc -gencode arch=compute_120,code=sm_120 -c a.cu", ""),
    ("toolkit.too-old-for-code", "nvcc -ccbin $BARE -c a.cu", "#include <cuda_fp4.h>"),
    ("compiler.missing", "nvcc -ccbin /nowhere/g++ -c a.cu", ""),
    ("env.temp-unusable", "TMPDIR=/nowhere nvcc -c a.cu", ""),
    ("env.nvcc-not-on-path", "printf 'all:\\n\\tnvcc a.cu' | PATH=/nowhere /usr/bin/make -f -", ""),
    ("env.library-path", f"{LINK} && /lib64/ld-*.so.2 --inhibit-cache ./a.out", CALLS_RUNTIME),
    ("driver.too-old", f"{LINK} -Wl,-rpath,$CUDA/lib && ./a.out || echo CUDA error $?; false", CALLS_RUNTIME),
    ("build.error-hidden", "printf 'all:\\n\\tnvcc -ptx a.cu 2>/dev/null' | make -f -", "mistake"),
]


@pytest.fixture
def fail(conda_toolkit, conda_gcc, tmp_path):
    """Runs a command that must fail with CUDA 12.4 on PATH, and explains its output."""
    toolkit = conda_toolkit("12.4")
    # conda's compiler does not look in /usr/local/include, where another toolkit's headers may be.
    base = {"PATH": f"{toolkit}/bin:{SYSTEM_PATH}", "CUDA": toolkit, "BARE": conda_gcc(13), "LANG": "C.UTF-8"}

    def explained(command, source="", **variables):
        for name in ["a.cu", "a.cpp"]:
            write(tmp_path / name, source + "\n")
        env = {**base, **variables}
        done = subprocess.run(
            command, shell=True, cwd=tmp_path, env=env, stdout=subprocess.PIPE, stderr=subprocess.STDOUT
        )
        assert done.returncode, done.stdout
        print(done.stdout.decode(errors="replace"))
        return run("explain", "--json", "--no-detect", "-", input=done.stdout)

    return explained


@pytest.mark.parametrize(("cause", "command", "source"), FAILURES, ids=[row[0] for row in FAILURES])
def test_a_real_failure_gives_its_cause_alone(fail, cause, command, source):
    if cause == "driver.too-old" and os.path.exists("/dev/nvidiactl"):
        pytest.skip("this machine has a driver")
    assert fail(command, source).problems == [cause]


def test_gccs_colours_and_links_change_nothing(fail):
    result = fail("g++ -fdiagnostics-color=always -fdiagnostics-urls=always -c a.cpp", KERNEL)
    assert result.json == fail("g++ -c a.cpp", KERNEL).json


def test_the_cause_is_found_under_cmakes_compiler_test(fail, conda_gcc, tmp_path):
    write(tmp_path / "CMakeLists.txt", PROJECT)
    result = fail("cmake -B build", CUDAHOSTCXX=str(conda_gcc(14)))
    assert result.problems == ["compiler.too-new"] and "g++-13" in result.words("compiler.too-new")


def test_cmake_without_nvcc(fail, tmp_path):
    write(tmp_path / "CMakeLists.txt", PROJECT)
    assert fail("cmake -B build -DCMAKE_CUDA_COMPILER=nvcc", PATH=SYSTEM_PATH).problems == [
        "env.nvcc-not-on-path"
    ]


@pytest.mark.parametrize("language", ["de", "fr", "es", "ja", "zh_CN", "ru"])
def test_translated_gcc_and_ld(fail, language):
    if not os.path.exists(f"/usr/share/locale/{language}/LC_MESSAGES/gcc-12.mo"):
        unavailable("gcc-12-locales is not installed")
    variables = {"LANG": "C.utf8", "LC_MESSAGES": "C.utf8", "LANGUAGE": language}
    for cause, command, source in [
        ("build.host-compiled", "g++-12 -c a.cpp", "int f() { return threadIdx.x; }"),
        ("build.include-path", "g++-12 -nostdinc -I. -c a.cpp", "#include <cuda_runtime.h>"),
        ("build.cudart-not-linked", "g++-12 a.cpp", CALLS_RUNTIME),
        ("build.cudart-not-linked", "ld -nostdlib -lcudart", ""),
    ]:
        result = fail(command, source, **variables)
        assert result.problems == [cause]
        assert "g++-12 -c" not in command or result.json != fail(command, source).json


def test_the_codes_are_those_of_cuda_13(wheel_toolkit):
    _, toolkit = wheel_toolkit
    errors = json.loads((SOURCE / "manifests/codes.json").read_text())["errors"]
    for field, header, name in [
        ("runtime", "driver_types.h", r"cudaError\w+|cudaSuccess"),
        ("driver", "cuda.h", r"CUDA_ERROR_\w+|CUDA_SUCCESS"),
    ]:
        declared = re.findall(
            rf"^\s+({name})\s*=\s*(\d{{1,3}})\b", (toolkit / "include" / header).read_text(), re.M
        )
        assert {row[field]: row["number"] for row in errors if field in row} == {
            k: int(v) for k, v in declared
        }
    message_of = ctypes.CDLL(str(toolkit / "lib/libcudart.so.13")).cudaGetErrorString
    message_of.restype = ctypes.c_char_p
    for row in errors:
        assert "runtime" not in row or row["message"] == message_of(row["number"]).decode()
        assert row.get("old_number") not in {other["number"] for other in errors}
