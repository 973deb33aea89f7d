"""Stand-ins for a toolkit and a compiler: scripts that answer as the real ones do."""

import json

from harness import SOURCE, script, write

RELEASES = {
    row["version"]: row for row in json.loads((SOURCE / "manifests/toolkits.json").read_text())["releases"]
}

PROBES_PASS = 'while [ $# -gt 1 ]; do echo "probe $1 on $2"; echo "passed: as told"; shift 2; done'

PROFILE = """
TOP = $(_HERE_)/..
NVVMIR_LIBRARY_DIR = $(TOP)/nvvm/libdevice
PATH += $(TOP)/nvvm/bin:$(_HERE_):
INCLUDES += "-I$(TOP)/$(_TARGET_DIR_)/include" $(_SPACE_)
LIBRARIES =+ $(_SPACE_) "-L$(TOP)/$(_TARGET_DIR_)/lib$(_TARGET_SIZE_)"
"""


def banner(release):
    return f"echo 'Cuda compilation tools, release {release}, V{release}.99'"


def writes_program(body):
    """What a fake nvcc does to build a program that runs `body`."""
    return f"cat >cudaenv-probes <<'END'\n#!/bin/sh\n{body}\nEND\nchmod +x cudaenv-probes"


def write_headers(include, release, gcc_max):
    major, minor = map(int, release.split("."))
    write(include / "cuda_runtime.h")
    write(include / "cuda_runtime_api.h", f"#define CUDART_VERSION  {major * 1000 + minor * 10}\n")
    write(
        include / "crt/host_config.h",
        f"#if __GNUC__ > {gcc_max}\n\n#error -- unsupported GNU version!\n#endif\n",
    )


def write_toolkit(root, release, build=None, like=None, version_answer=None):
    """A whole toolkit in NVIDIA's layout. `like` lends its limits to a release that the manifests lack."""
    row = RELEASES[like or release]
    codes = "; ".join(f"echo sm_{sm}" for sm in row["architectures"])
    answers = f"--version) {version_answer or banner(release)} ;;\n--list-gpu-code) {codes} ;;\n--help) ;;"
    script(root / "bin/nvcc", f"case $1 in\n{answers}\n*) {build or writes_program(PROBES_PASS)}\n;;\nesac")
    write(root / "bin/nvcc.profile", PROFILE)
    script(root / "bin/ptxas", banner(release))
    script(root / "nvvm/bin/cicc", "")
    write(root / "nvvm/libdevice/libdevice.10.bc")
    write(root / "lib64/libcudart_static.a")
    write_headers(root / "include", release, row["compilers"]["gcc"]["max"])
    return root


def write_gcc(folder, version, suffix="", glibc="2.36", cxx=True):
    names = ["__GNUC__", "__GNUC_MINOR__", "__GNUC_PATCHLEVEL__", "__GLIBC__", "__GLIBC_MINOR__"]
    values = [*version.split("."), *glibc.split(".")]
    macros = "; ".join(f"echo '#define {name} {value}'" for name, value in zip(names, values, strict=True))
    no_cxx = "echo \"gcc: fatal error: cannot execute 'cc1plus'\"; exit 1"
    body = f'if [ "$1" = --version ]; then echo "gcc (GCC) {version}"; else {macros if cxx else no_cxx}; fi'
    for name in ["gcc", "g++"] if cxx else ["gcc"]:
        script(folder / f"{name}{suffix}", body)
