"""check: each fault is one that real tools refuse, and what is unknown is never an error."""

import json
import os
import re
import subprocess

import pytest
from faulty_projects import (
    BLAS,
    CALLEE,
    CALLER,
    CMAKE,
    FAULTY,
    HOST,
    INCLUDER,
    KERNEL,
    PROGRAM,
    SUM,
    make,
    single,
    vcxproj,
)
from harness import SYSTEM_PATH, run, write

ALL_BUILDS = bool(os.environ.get("CUDAENV_TEST_ALL_PAIRS"))


def laid_out(folder, files):
    for name, text in files.items():
        write(folder / name, text)
    return folder


def check(folder, files, release="13.0", gpu="sm_120"):
    return run("check", "--json", "--cuda", release, "--gpu", gpu, laid_out(folder, files))


def said(result, unverified=False):
    """Errors as "id file:line", and warnings with a question mark."""
    assert all(finding["evidence"] and finding["fix"] for finding in result.json["findings"])
    assert result.status == (3 if unverified else bool(result.ids("error"))), result.err
    return [
        f"{finding['id']}{'?' * (finding['severity'] == 'warning')} {finding['file']}:{finding['line']}"
        for finding in result.json["findings"]
        if finding["severity"] != "info"
    ]


def build(folder, files, toolkit):
    command = "cmake -S . -B out && cmake --build out" if "CMakeLists.txt" in files else "make"
    env = {"PATH": f"{toolkit}/bin:{SYSTEM_PATH}", "CUDA_HOME": f"{toolkit}/targets/x86_64-linux"}
    return subprocess.run(
        f"({command}) 2>&1",
        shell=True,
        cwd=laid_out(folder, files),
        env=env,
        stdout=subprocess.PIPE,
        text=True,
    )


@pytest.mark.parametrize("name", FAULTY)
def test_each_fault_and_its_mended_twin(tmp_path, name):
    case = FAULTY[name]
    gpu = "sm_70" if name == "old-shuffle" else "sm_90" if case.release == "12.4" else "sm_80"
    assert said(check(tmp_path / "faulty", case.files, case.release, gpu)) == [f"{case.id} {case.place}"]
    assert said(check(tmp_path / "mended", case.mended, case.release, gpu)) == []


@pytest.mark.once
@pytest.mark.parametrize(
    "name", [name for name in FAULTY if ALL_BUILDS or "cmake" not in name or "language" in name]
)
@pytest.mark.slow
def test_real_tools_agree(tmp_path, conda_toolkit, name):
    case = FAULTY[name]
    toolkit = conda_toolkit(case.release)
    faulty = build(tmp_path / "faulty", case.files, toolkit)
    assert faulty.returncode and re.search(case.message, faulty.stdout), faulty.stdout
    assert run("check", "--json", "--toolkit", toolkit, tmp_path / "faulty").ids("error") == [case.id]
    if ALL_BUILDS:
        mended = build(tmp_path / "mended", case.mended, toolkit)
        assert mended.returncode == 0, mended.stdout


@pytest.mark.parametrize("name", ["included", "dropped", "cmake-dropped", "across-files"])
@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "gbk"])
def test_files_as_people_save_them(tmp_path, name, encoding):
    case = FAULTY[name]
    files = {
        file: (text + ("// 注释\n" if file.endswith(".cu") else "# 注释\n"))
        .replace("\n", "\r\n")
        .encode(encoding)
        for file, text in case.files.items()
    }
    assert said(check(tmp_path / "a folder", files)) == [f"{case.id} {case.place}"]


def cmake(text, **sources):
    return {
        "CMakeLists.txt": CMAKE + text,
        **{name.replace("_", "."): body for name, body in sources.items()},
    }


POLYFILL = "#if __CUDA_ARCH__ < 600\n__device__ double atomicAdd(double *p, double v) { return v; }\n#endif\n"
HEALTHY = {
    "own atomicAdd": single(POLYFILL + SUM, "-arch=sm_52"),
    "guarded atomicAdd": single(
        SUM.replace("    atomic", "#if __CUDA_ARCH__ >= 600\natomic").replace("*p);", "*p);\n#endif")
    ),
    "float atomics": single(SUM.replace("double", "float")),
    "atomics on a member": single(
        "struct S { int n; };\n__global__ void k(double *n, S *s) { atomicAdd(&s[0].n, 1); }\n"
    ),
    "unknown flags": single(SUM, "$(shell cat flags)"),
    "native": single(SUM, "-arch=native"),
    "comments and strings": {
        "Makefile": "app: a.cpp\n\tg++ a.cpp\n",
        "a.cpp": '// k<<<1>>>\n/* <<< */ auto s = "<<<", r = R"x(\n"<<<)x";\n#define GO k<<<1, 1>>>()\n',
    },
    "operator": {
        "Makefile": "app: a.cpp\n\tg++ a.cpp\n",
        "a.cpp": "struct S { friend S operator<<<int>(S, int); };\n",
    },
    "dead code": single(
        "#if 0\ndon't {\n#include <cutil.h>\n#endif\n#ifdef OLD\ntexture<float> t;\n#endif\n" + PROGRAM
    ),
    "own texture": single("template <class T> struct texture {};\ntexture<float> t;\n" + PROGRAM),
    "a variable named texture": single("int texture = 1;\nbool few = texture < 2;\n" + PROGRAM),
    "spaced operator": {
        "Makefile": "app: a.cpp\n\tg++ a.cpp\n",
        "a.cpp": "struct S { friend S operator<< <int>(S, int); };\n",
    },
    "a GPU imitated on the host": {
        "Makefile": "app: a.cpp\n\tg++ a.cpp\n",
        "a.cpp": "#define __global__\nstruct { int x; } threadIdx;\n" + KERNEL.replace("1", "threadIdx.x"),
    },
    "the old way to wait in a kernel": single(
        PROGRAM.replace("*p = 1", "cudaDeviceSynchronize()"), "-rdc=true -DCUDA_FORCE_CDP1_IF_SUPPORTED"
    ),
    "a library first, and kept": {
        "Makefile": "app: a.cpp\n\tg++ -Wl,--no-as-needed -lcudart a.cpp\n",
        "a.cpp": HOST,
    },
    "an indented assignment": {**single(PROGRAM), "Makefile": make("main.o") + "  nvcc = nvcc\n"},
    "own cutil": {**single("#include <cutil.h>\n" + PROGRAM, "-Ithird"), "third/cutil.h": ""},
    "included template": {
        **INCLUDER,
        "Makefile": make("main.o fill.o"),
        "fill.cu": "template <int N>\n" + KERNEL,
    },
    "included in a namespace": {
        **INCLUDER,
        "Makefile": make("main.o fill.o"),
        "main.cu": 'namespace own {\n#include "fill.cu"\n}\n',
    },
    "included under another name": {
        **INCLUDER,
        "Makefile": make("main.o fill.o"),
        "main.cu": '#define fill fill2\n#include "fill.cu"\n',
    },
    "included, in another program": {
        **INCLUDER,
        "Makefile": "all:\n\tnvcc main.cu -o a\n\tnvcc -shared fill.cu -o b\n",
    },
    "declared and never called": {
        "Makefile": make("main.o one.o"),
        "main.cu": "__device__ float one();\n" + PROGRAM,
        "one.cu": CALLEE,
    },
    "rdc under a condition": {
        "Makefile": make("main.o one.o") + "ifdef RDC\nFLAGS += -rdc=true\nendif\n",
        "main.cu": CALLER,
        "one.cu": CALLEE,
    },
    "unknown libraries": {"Makefile": make("main.o", linker="g++", libs="$(CUDA_LIBS)"), "main.cu": PROGRAM},
    "someone's library": {"Makefile": make("main.o", linker="g++", libs="-lwrapper"), "main.cu": PROGRAM},
    "unknown compiler": {
        "Makefile": "app: a.cpp\n\t$(COMPILER) a.cpp\n",
        "a.cpp": PROGRAM,
        "b/Makefile": "b: b.c\n\tcc b.c\n",
        "b/b.c": "",
    },
    "condition that is false": {
        **single(PROGRAM),
        "Makefile": "OLD = 0\nifeq ($(OLD),1)\nA = -arch=sm_35\nelse\nA =\nendif\n" + make("main.o", "$(A)"),
    },
    "version test": cmake(
        "if(CMAKE_CUDA_COMPILER_VERSION VERSION_LESS 12)\n"
        "set(CMAKE_CUDA_ARCHITECTURES 35)\nendif()\nadd_executable(a a.cu)",
        a_cu=PROGRAM,
    ),
    "runtime through a library": cmake(
        "add_library(k k.cu)\nadd_executable(a a.cpp)\ntarget_link_libraries(a k)", k_cu=KERNEL, a_cpp=HOST
    ),
    "unknown command": cmake("add_executable(a a.cpp)\nset_up_cuda(a)", a_cpp=HOST + PROGRAM),
    "generator expression": cmake(
        "add_executable(a a.cu b.cu)\n"
        "target_compile_options(a PRIVATE $<$<COMPILE_LANGUAGE:CUDA>:-rdc=true>)",
        a_cu=CALLER,
        b_cu=CALLEE,
    ),
    "FindCUDA": {
        "CMakeLists.txt": "project(a)\nfind_package(CUDA)\ncuda_add_executable(a a.cu)",
        "a.cu": PROGRAM,
    },
}
DOUBTFUL = {
    "a default": (
        {**single(PROGRAM), "Makefile": "ARCH ?= sm_35\n" + make("main.o", "-arch=$(ARCH)")},
        "toolkit.dropped-gpu? Makefile:1",
    ),
    "a rule that make does not reach": (
        {"Makefile": "all:\nold:\n\tnvcc -arch=sm_35 a.cu\n", "a.cu": PROGRAM},
        "toolkit.dropped-gpu? Makefile:3",
    ),
    "a missing include": (
        {**INCLUDER, "Makefile": "include ../common.mk\n" + make("main.o fill.o")},
        "build.cu-included? main.cu:1",
    ),
    "an option": (
        cmake("if(DEMO)\nadd_executable(a a.cpp)\nendif()", a_cpp=PROGRAM),
        "build.host-compiled? a.cpp:3",
    ),
    "an unseen header": (
        single('#include "compat.h"\n' + SUM, "-arch=sm_52"),
        "build.arch-too-low? main.cu:3",
    ),
    "a removed call in a macro": (
        single("#define FREE(t) cudaUnbindTexture(t)\n" + PROGRAM),
        "build.removed-api? main.cu:1",
    ),
    "a shared library first": (
        {"Makefile": "LDFLAGS = -lcudart\na: a.o\n", "a.c": HOST},
        "build.cudart-not-linked? Makefile:1",
    ),
    "no build file": ({"a.cpp": PROGRAM}, "build.host-compiled? a.cpp:3"),
    "a shared variable": (
        {
            "Makefile": make("a.o b.o"),
            "a.cu": "extern __device__ int n;\n" + PROGRAM,
            "b.cu": "__device__ int n = 1;\n",
        },
        "build.needs-rdc? a.cu:1",
    ),
}


@pytest.mark.parametrize("name", HEALTHY)
def test_no_false_alarm(tmp_path, name):
    assert said(check(tmp_path, HEALTHY[name], "12.4", "sm_90"), name == "unknown flags") == []


@pytest.mark.parametrize("name", DOUBTFUL)
def test_what_may_fail_is_a_warning(tmp_path, name):
    files, expected = DOUBTFUL[name]
    assert said(check(tmp_path, files, "12.4", "sm_90")) == [expected]


def test_each_folder_is_blamed_for_its_own_architecture(tmp_path):
    files = cmake("add_subdirectory(a)\nadd_subdirectory(b)")
    for name in "ab":
        files[f"{name}/CMakeLists.txt"] = f"set(CMAKE_CUDA_ARCHITECTURES 70)\nadd_executable({name} k.cu)"
        files[f"{name}/k.cu"] = PROGRAM
    assert said(check(tmp_path, files)) == [f"toolkit.dropped-gpu {name}/CMakeLists.txt:1" for name in "ab"]


def test_a_makefile_that_the_main_one_runs(tmp_path):
    files = {f"src/{name}": text for name, text in single(PROGRAM, "-arch=sm_35").items()}
    assert said(check(tmp_path, {**files, "Makefile": "all:\n"})) == ["toolkit.dropped-gpu? src/Makefile:2"]
    assert said(check(tmp_path, {"Makefile": "all:\n\t$(MAKE) -C src\n"})) == [
        "toolkit.dropped-gpu src/Makefile:2"
    ]


def test_another_library(tmp_path):
    assert said(check(tmp_path, single(BLAS))) == ["build.cudart-not-linked Makefile:6"]
    assert said(check(tmp_path, {"Makefile": make("main.o", libs="-lcublas")})) == []


@pytest.mark.parametrize(
    ("architectures", "gpu", "runs"),
    [("80-real", "sm_86", True), ("80-real", "sm_90", False), ("80", "sm_90", True), ("90", "sm_86", False),
     ("90a", "sm_100", False), ("100f", "sm_103", True), ("all-major", "sm_75", True)],
)  # fmt: skip
def test_the_gpu(tmp_path, architectures, gpu, runs):
    files = cmake(f"set(CMAKE_CUDA_ARCHITECTURES {architectures})\nadd_executable(a a.cu)", a_cu=PROGRAM)
    assert said(check(tmp_path, files, gpu=gpu)) == ([] if runs else ["run.no-kernel-image CMakeLists.txt:3"])


def test_this_machines_toolkit_and_gpu(machine):
    machine.make_healthy("Tesla T4")
    laid_out(machine / "/home/user", single(PROGRAM, "-arch=sm_80"))
    result = machine.run("check", "--json")
    assert (said(result), result.json["cuda"]) == (["run.no-kernel-image Makefile:2"], "13.0")
    assert "-arch=sm_75" in machine.run("check").out


@pytest.mark.parametrize(
    "build_file",
    [
        {"Makefile": "all:\n\t/usr/local/cuda-{}/bin/nvcc -arch=sm_60 a.cu\n"},
        {
            "CMakeLists.txt": "set(CMAKE_CUDA_COMPILER /usr/local/cuda-{}/bin/nvcc)\nproject(a CUDA)\n"
            "set(CMAKE_CUDA_ARCHITECTURES 60)\nadd_executable(a a.cu)\n"
        },
    ],
    ids=["make", "cmake"],
)
def test_a_build_that_names_its_nvcc(machine, build_file):
    machine.make_healthy().add_toolkit("12.4", on_path=False, default=False)

    def ids(release, *options):
        files = {name: text.format(release) for name, text in build_file.items()}
        laid_out(machine / "/home/user", {**files, "a.cu": PROGRAM})
        return [line.split()[0] for line in said(machine.run("check", "--json", *options))]

    assert ids("12.4") == []
    assert ids("13.0") == ids("12.4", "--cuda", "13.0") == ["toolkit.dropped-gpu"]
    assert ids("11.8") == ["toolkit.dropped-gpu", "toolkit.missing?"]


def test_a_build_that_cannot_be_followed_is_no_pass(tmp_path):
    files = {"Makefile": "all:\n\tfor f in *.cu; do nvcc -arch=sm_35 $$f; done\n", "a.cu": PROGRAM}
    result = check(tmp_path, files)
    assert (result.status, result.json["unfollowed"]) == (3, 1)
    assert "options were not checked" in run("check", "--cuda", "13.0", tmp_path).out


def test_a_database_that_was_made_elsewhere(tmp_path):
    command = "nvcc -I/src/app/inc -arch=sm_52 -c /src/app/gpu/a.cu"
    entry = {"directory": "/src/app/out", "file": "/src/app/gpu/a.cu", "command": command}
    files = {"out/compile_commands.json": json.dumps([entry]), "gpu/a.cu": '#include "s.h"\n', "inc/s.h": SUM}
    assert said(check(tmp_path, files, "12.4", "sm_90")) == ["build.arch-too-low inc/s.h:2"]


def test_a_compilation_database(tmp_path):
    def entry(name, compiler):
        return {
            "directory": str(tmp_path),
            "file": name,
            "command": f"{compiler} -c {name} -o CMakeFiles/a.dir/{name}.o",
        }

    entries = [
        entry("main.cu", "/opt/bin/nvcc -x cu"),
        entry("fill.cu", 'nvcc "--generate-code=arch=compute_50,code=[compute_50,sm_50]"'),
    ]
    entries.append(
        {"directory": str(tmp_path), "file": "b.cpp", "arguments": ["ccache", "c++", "-c", "b.cpp"]}
    )
    files = {**INCLUDER, "b.cpp": PROGRAM, "out/compile_commands.json": json.dumps(entries, indent=1)}
    assert said(check(tmp_path, files)) == [
        "toolkit.dropped-gpu out/compile_commands.json:8",
        "build.cu-included main.cu:1",
        "build.host-compiled b.cpp:3",
    ]


BOTH = r'<CudaCompile Include="Main.cu" /><CudaCompile Include=".\fill.cu">{}</CudaCompile>'
ACROSS = '<CudaCompile Include="caller.cu;callee.cu" />'
SOURCES = {**INCLUDER, "sum.cu": SUM, "host.cpp": PROGRAM, "caller.cu": CALLER, "callee.cu": CALLEE}


@pytest.mark.parametrize(
    ("options", "expected"),
    [
        ({}, None),
        ({"items": BOTH.format("")}, "build.cu-included main.cu:1"),
        ({"items": BOTH.format("<ExcludedFromBuild>true</ExcludedFromBuild>")}, None),
        ({"items": '<ClCompile Include="host.cpp" />'}, "build.host-compiled host.cpp:3"),
        ({"items": '<CudaCompile Include="host.cpp" />'}, None),
        ({"items": '<CudaCompile Include="sum.cu" />'}, "build.arch-too-low sum.cu:2"),
        ({"items": '<None Include="main.cu" />'}, "build.host-compiled? a.vcxproj:10"),
        ({"items": '<None Include="fill.cu" />'}, None),
        ({"items": '<CudaCompile Include="main.cu" /><None Include="caller.cu" />'}, None),
        ({"items": ACROSS}, "build.needs-rdc caller.cu:2"),
        (
            {"items": ACROSS, "nvcc": "<GenerateRelocatableDeviceCode>true</GenerateRelocatableDeviceCode>"},
            None,
        ),
        ({"nvcc": "<CodeGeneration>compute_35,sm_35</CodeGeneration>"}, "toolkit.dropped-gpu a.vcxproj:8"),
        ({"cuda": "11.8"}, "vs.toolkit-version-missing a.vcxproj:5"),
        ({"link": ""}, "build.cudart-not-linked a.vcxproj:7"),
        ({"link": "$(Mine)"}, None),
        ({"platforms": ["Win32"]}, "compiler.wrong-bitness a.vcxproj:3"),
        ({"platforms": ["Win32", "x64"]}, "compiler.wrong-bitness? a.vcxproj:3"),
        ({"nvcc": "<TargetMachinePlatform>32</TargetMachinePlatform>"}, "compiler.wrong-bitness a.vcxproj:8"),
    ],
)
def test_vcxproj(tmp_path, options, expected):
    files = {**SOURCES, "a.vcxproj": vcxproj(**options).encode("utf-16")}
    assert said(check(tmp_path, files, "12.4", "sm_90")) == [expected] * bool(expected)


def test_cuda_items_without_build_customisations(tmp_path):
    files = {**INCLUDER, "a.vcxproj": re.sub("<Import .*?/>", "", vcxproj())}
    assert said(check(tmp_path, files, "12.4", "sm_90")) == ["build.host-compiled a.vcxproj:10"]


def test_a_variant_without_a_gpu(tmp_path):
    files = {**INCLUDER, "gpu.vcxproj": vcxproj(), "cpu.vcxproj": re.sub("<Import .*?/>", "", vcxproj())}
    assert said(check(tmp_path, files, "12.4", "sm_90")) == []


def test_linux_does_not_know_what_a_windows_machine_has(machine):
    laid_out(machine.make_healthy() / "/home/user", {**INCLUDER, "a.vcxproj": vcxproj()})
    assert said(machine.run("check", "--json")) == ["vs.toolkit-version-missing? a.vcxproj:5"]


def vcproj(
    files='<File RelativePath="main.cu" />', rules="v4.1.rules", link="cudart.lib", folder="Win32", nvcc=""
):
    return rf"""<?xml version="1.0" encoding="Windows-1252"?>
<VisualStudioProject Name="démo">
<ToolFiles><DefaultToolFile FileName="NvCudaRuntimeApi.{rules}" /></ToolFiles>
<Configurations><Configuration Name="Debug|Win32" ConfigurationType="1">
<Tool Name="Cudart Build Rule" {nvcc} />
<Tool Name="VCLinkerTool" AdditionalDependencies="{link}"
    AdditionalLibraryDirectories="$(CUDA_PATH)\lib\{folder}" />
</Configuration></Configurations>
<Files><Filter Name="Sources">{files}</Filter></Files>
</VisualStudioProject>""".encode("cp1252")


PAIR = '<File RelativePath="main.cu" /><File RelativePath="fill.cu">{}</File>'


@pytest.mark.parametrize(
    ("options", "expected"),
    [
        ({}, None),
        ({"files": PAIR.format("")}, "build.cu-included main.cu:1"),
        ({"files": PAIR.format('<FileConfiguration Name="Debug|Win32" ExcludedFromBuild="true" />')}, None),
        ({"files": '<File RelativePath="host.cpp" />'}, "build.host-compiled host.cpp:3"),
        ({"files": '<File RelativePath="count.cu" />'}, "build.arch-too-low count.cu:1"),
        ({"files": '<File RelativePath="count.cu" />', "nvcc": 'Arch1="11"'}, None),
        ({"rules": "v3.2.rules"}, "vs.toolkit-version-missing a.vcproj:3"),
        ({"link": ""}, "build.cudart-not-linked a.vcproj:6"),
        ({"folder": "x64"}, "compiler.wrong-bitness a.vcproj:6"),
    ],
)
def test_vcproj(tmp_path, options, expected):
    files = {
        **SOURCES,
        "count.cu": "__global__ void k(int *n) { atomicAdd(n, 1); }",
        "a.vcproj": vcproj(**options),
    }
    assert said(check(tmp_path, files, "4.1", "sm_20")) == [expected] * bool(expected)


@pytest.mark.parametrize(
    ("name", "text", "cause"),
    [
        ("CMakeLists.txt", "project(a)\nif(A)\n", "if() on line 2 is never closed"),
        ("CMakeLists.txt", "project(a)\nset(A\n", "line 2 lacks its ')'"),
        ("a.vcxproj", "<Project>\n<A></B>", "line 2: mismatched tag"),
        ("a.vcxproj", '<!DOCTYPE a [<!ENTITY a "b">]><Project/>', "DOCTYPE"),
        ("a.vcxproj", "<a>" * 1000, "nested too deeply"),
        ("compile_commands.json", "{}", "no list"),
        ("Makefile", "all:\n    nvcc -arch=sm_80 a.cu\n", "line 2 of Makefile starts with spaces"),
    ],
    ids=range(7),
)
def test_a_damaged_build_file(tmp_path, name, text, cause):
    result = check(tmp_path, {name: text})
    assert result.status == 2 and name in result.err and cause in result.err


@pytest.mark.parametrize(
    "files",
    [
        {"CMakeLists.txt": "project(a)\nmacro(f)\nf()\nf()\nendmacro()\nf()"},
        {"Makefile": "A := xx\n" + "A := $(A)$(A)\n" * 60},
        {"Makefile": "include Makefile Makefile\n"},
    ],
)
@pytest.mark.once
def test_a_build_file_without_end(tmp_path, files):
    result = check(tmp_path, files)
    assert result.status == 3 and "never ends" in result.err


def test_nothing_is_run_and_nothing_to_check_is_no_pass(tmp_path):
    files = {
        "Makefile": "A := $(shell touch ran)\nB != touch ran\n",
        "CMakeLists.txt": "execute_process(COMMAND touch ran)",
    }
    result = run("check", cwd=laid_out(tmp_path, files))
    assert result.status == 3 and "Nothing was checked" in result.out and not (tmp_path / "ran").exists()


def test_wrong_usage(tmp_path):
    run("check", tmp_path / "gone").assert_refused("no folder")
    run("check", "a", "b").assert_refused("one folder")
    run("check", write(tmp_path / "a.txt")).assert_refused("no build file")
    run("check", tmp_path, "--cuda", "12.4", "--toolkit", "12.4").assert_refused("do not go together")


@pytest.mark.parametrize("gpus", [("sm_75", "sm_90"), ("sm_90", "sm_75")])
def test_every_named_gpu_is_judged(tmp_path, gpus):
    folder = laid_out(tmp_path, single(PROGRAM, "-arch=sm_90"))
    result = run("check", "--json", "--cuda", "13.0", "--gpu", gpus[0], "--gpu", gpus[1], folder)
    (finding,) = result.json["findings"]
    assert finding["id"] == "run.no-kernel-image" and "sm_75" in finding["summary"]
