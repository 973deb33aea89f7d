"""Each fault of the toolkit, the compiler or the environment gives one finding, and each oddity none."""

import subprocess

import pytest
from fake_tools import banner, write_gcc, write_headers, writes_program
from harness import BUILD, expect, link, script
from staged_machine import PROGRAM

CLOSED = "x86_64 Kernel Module"


@pytest.fixture
def gpu_machine(machine):
    machine.add_gpu(bound_to="nvidia")
    machine.add_driver()
    return machine


def fails_with(message):
    return f"echo 'nvcc warning : an aside'; echo \"{message}\"; exit 1"


def probes_fail_with(error):
    return writes_program(
        f'echo "probe device-query on 0"; echo "failed: cudaSetDevice gave error {error} (no)"'
    )


def test_driver_too_old(machine):
    machine.add_gpu()
    machine.add_driver("550.54.14", 12040)
    machine.add_toolchain("13.0", build=probes_fail_with(35))
    for arguments in [(), ("--quick",)]:
        words = expect(machine.doctor(*arguments), "broken", "driver.too-old")
        assert "nvidia-driver-" in words and "12.4" in words and "cuda-compat-13-0" in words


def test_geforce_is_not_offered_the_compat_package(machine):
    machine.make_healthy("GeForce RTX 4090", version="550.54.14", cuda=12040)
    assert "compat" not in expect(machine.doctor("--quick"), "broken", "driver.too-old")


def test_a_passing_probe_beats_version_numbers(machine):
    result = machine.make_healthy(version="550.54.14", cuda=12040).doctor()
    expect(result, "ready")
    assert "ran all the same" in result.words("driver.too-old")


def test_minor_version_compatibility(machine):
    machine.make_healthy(release="12.8", version="535.104.05", cuda=12020)
    assert "nvcc -arch=sm_90" in expect(machine.doctor(), "ready", "driver.ptx-too-new?")


def test_minor_version_compatibility_where_the_default_build_needs_no_ptx(machine):
    result = machine.make_healthy("Tesla T4", "13.2").doctor()
    expect(result, "ready")
    assert result.ids("info") == ["driver.ptx-too-new"]


def test_default_architecture_above_the_gpu(machine):
    machine.make_healthy("Tesla K80", "11.4", version="470.256.02", cuda=11040, flavour=CLOSED)
    assert "-arch=sm_37" in expect(machine.doctor(), "ready", "run.no-kernel-image?")


def test_toolkit_older_than_the_gpu(machine):
    result = machine.make_healthy("GeForce RTX 5090", "12.4").doctor()
    words = expect(result, "ready", "toolkit.too-old-for-gpu?")
    assert "12.8" in words and "PTX" in words and "compute_90" in result.json["build"]["command"]


def test_toolkit_dropped_the_gpu(machine):
    result = machine.make_healthy("GeForce GTX 1080", flavour=CLOSED).doctor()
    assert "12.9" in expect(result, "broken", "toolkit.dropped-gpu")
    assert result.probes == ["skipped"] * 3


def test_release_newer_than_the_manifests_is_judged_by_its_own_files(machine):
    machine.add_gpu()
    machine.add_driver("700.10", 15000)
    machine.add_toolkit("15.0", like="13.0")
    machine.add_gcc("15.1.0")
    expect(machine.doctor(), "ready")
    machine.add_gcc("16.1.0")
    expect(machine.doctor("--quick"), "broken", "compiler.too-new")


@pytest.mark.parametrize(
    ("release", "glibc", "fits"),
    [
        ("12.9", "2.40", True),
        ("12.9", "2.41", False),
        ("13.0", "2.41", True),
        ("13.1", "2.42", False),
        ("13.2", "2.42", True),
    ],
)
def test_glibc(machine, release, glibc, fits):
    machine.add_toolkit(release)
    machine.add_gcc("14.2.0", glibc=glibc)
    assert machine.doctor("--quick").ids("error") == ([] if fits else ["toolkit.glibc-too-new"])


def test_maths_header_patched_for_a_new_glibc(machine):
    header = machine.add_toolkit("12.9") + "/include/crt/math_functions.h"
    machine.add_gcc("14.2.0", glibc="2.41")
    machine.write(header, "extern __device__ double cospi(double x);\n")
    assert machine.doctor("--quick").ids("error") == ["toolkit.glibc-too-new"]
    machine.write(header, "extern __device__ double cospi(double x) noexcept (true);\n")
    assert machine.doctor("--quick").ids("error") == []


def test_no_compiler(gpu_machine):
    gpu_machine.add_toolkit(build=fails_with("gcc: No such file or directory"))
    words = expect(gpu_machine.doctor(), "broken", "compiler.missing")
    assert "install g++" in words and "nvcc said: gcc: No such file" in words


def test_gcc_without_its_cxx_half(gpu_machine):
    gpu_machine.add_toolkit()
    gpu_machine.add_gcc("11.4.0", glibc="2.36")
    gpu_machine.add_gcc("12.3.0", cxx=False)
    assert "cc1plus" in expect(gpu_machine.doctor("--quick"), "broken", "compiler.missing")


def test_gxx_of_another_version_is_no_fault(gpu_machine):
    gpu_machine.add_toolchain()
    write_gcc(gpu_machine / "/opt/bin", "11.4.0")
    gpu_machine.remove("/opt/bin/g++")
    expect(gpu_machine.doctor(PATH="/opt/bin:" + gpu_machine.env["PATH"]), "ready")


def test_compiler_too_new(gpu_machine):
    place = gpu_machine.add_toolkit("12.4")
    gpu_machine.add_gcc("14.2.0")
    assert "g++-13" in expect(gpu_machine.doctor("--quick"), "broken", "compiler.too-new")
    gpu_machine.add_gcc("12.3.0", suffix="-12")
    words = expect(gpu_machine.doctor("--quick"), "broken", "compiler.too-new")
    assert "export NVCC_APPEND_FLAGS='-ccbin /usr/bin/g++-12'" in words and "install g++" not in words
    expect(gpu_machine.doctor("--quick", NVCC_APPEND_FLAGS="-ccbin /usr/bin/g++-12"), "unproven")
    wrong = gpu_machine.doctor("--quick", NVCC_APPEND_FLAGS="-O2 -ccbin=g++")
    assert "'-O2 -ccbin /usr/bin/g++-12'" in wrong.words("compiler.too-new")
    lifted = gpu_machine.doctor("--quick", NVCC_APPEND_FLAGS="-allow-unsupported-compiler")
    expect(lifted, "unproven", "compiler.too-new?")
    assert "compiled all the same" in gpu_machine.doctor().words("compiler.too-new")
    # The old remedy: nvcc looks in its own folder first.
    link(gpu_machine / f"{place}/bin/gcc", "/usr/bin/gcc-12")
    expect(gpu_machine.doctor("--quick"), "unproven")


def test_compiler_that_breaks_some_code(machine):
    machine.add_toolkit("11.5")
    machine.add_gcc("11.4.0")
    machine.add_gcc("10.5.0", suffix="-10")
    result = machine.doctor()
    expect(result, "build-only", "gpu.none?", "compiler.stl-mismatch?")
    assert "<functional>" in result.words("compiler.stl-mismatch")
    assert "g++-10" in result.words("compiler.stl-mismatch")


@pytest.mark.parametrize(
    ("file", "package"),
    [
        ("include/cuda_runtime.h", "cuda-cudart-dev"),
        ("nvvm/bin/cicc", "cuda-nvcc"),
        ("nvvm/libdevice", "cuda-nvcc"),
        ("lib64/libcudart_static.a", "cuda-cudart-static"),
    ],
)
def test_incomplete_toolkit(gpu_machine, file, package):
    place = gpu_machine.add_toolchain("12.4", place="/opt/env", default=False, build=fails_with("error: no"))
    gpu_machine.write(f"{place}/conda-meta/history")
    gpu_machine.remove(f"{place}/{file}")
    for arguments in [(), ("--quick",)]:
        assert package in expect(gpu_machine.doctor(*arguments), "broken", "toolkit.incomplete")


def test_mixed_toolkit(gpu_machine):
    place = gpu_machine.add_toolchain("12.4")
    script(gpu_machine / f"{place}/bin/ptxas", banner("12.4").replace(".99", ".127"))
    expect(gpu_machine.doctor("--quick"), "unproven")
    script(gpu_machine / f"{place}/bin/ptxas", banner("12.1"))
    assert "ptxas is 12.1" in expect(gpu_machine.doctor("--quick"), "broken", "toolkit.mixed")
    write_headers(gpu_machine / f"{place}/include", "12.1", 12)
    assert "headers are 12.1" in expect(gpu_machine.doctor("--quick"), "broken", "toolkit.mixed")


@pytest.mark.parametrize(
    ("message", "cause"),
    [
        ("nvcc fatal   : Unknown option '-foo'", "probe.failed"),
        ("/usr/include/c++/14/type_traits(555): error: type name is not allowed", "compiler.stl-mismatch"),
        ("gcc: fatal error: Killed signal terminated program cc1plus", "build.out-of-memory"),
    ],
)
def test_unforeseen_build_failure_shows_nvccs_first_error(gpu_machine, message, cause):
    gpu_machine.add_toolchain(build=fails_with(message))
    result = gpu_machine.doctor()
    assert f"nvcc said: {message}" in expect(result, "broken", cause)
    assert result.probes == ["failed"] * 3 and gpu_machine.run("probe").status == 1


@pytest.mark.parametrize(
    "program", ["exit 0", "kill -SEGV $$", "echo passed: everything", 'echo "probe $1 on $2"']
)
def test_a_probe_passes_only_by_saying_so(gpu_machine, program):
    gpu_machine.add_toolchain(build=writes_program(program))
    result = gpu_machine.doctor()
    expect(result, "broken", "probe.failed")
    assert "passed" not in result.probes


def test_nvcc_not_on_path(gpu_machine):
    gpu_machine.add_toolchain(on_path=False)
    words = expect(gpu_machine.doctor(), "ready", "env.nvcc-not-on-path?")
    assert 'cudaenv use 13.0\n    eval "$(cudaenv env)"' in words
    assert "export PATH=/opt/build:" in words and 'export PATH=/usr/local/cuda-13.0/bin:"$PATH"' in words
    link(gpu_machine / "/usr/bin/cudaenv", PROGRAM)
    assert str(BUILD) not in gpu_machine.doctor().words("env.nvcc-not-on-path")
    assert "--shell fish" in gpu_machine.doctor(SHELL="/usr/bin/fish").words("env.nvcc-not-on-path")
    assert "--shell csh" in gpu_machine.doctor(SHELL="/bin/tcsh").words("env.nvcc-not-on-path")
    assert gpu_machine.doctor("--strict").status == 1


def test_a_cluster_names_its_module(gpu_machine):
    for name in ["11.8.lua", "12.10.lua", "12.4.lua", "default"]:
        gpu_machine.write(f"/apps/modules/cuda/{name}")
    words = expect(gpu_machine.doctor(MODULEPATH="/apps/modules"), "run-only", "env.nvcc-not-on-path?")
    assert "module load cuda/12.10" in words


def test_a_fix_keeps_an_odd_path_as_text(machine):
    place = '/opt/it\'s $(id) `x` "Zoë 张"'
    machine.add_toolchain(place=place, on_path=False)
    machine.add_toolkit(default=False, on_path=False)  # so that its version alone would not do
    command = machine.doctor("--quick").finding("env.nvcc-not-on-path")["fix"].splitlines()[2]
    echo = 'cudaenv() { printf %s "$2"; }'
    assert subprocess.run(["sh", "-c", f"{echo}; {command}"], capture_output=True, text=True).stdout == place


def test_distributions_nvcc_ahead_of_the_default(gpu_machine):
    gpu_machine.add_toolchain(on_path=False)
    gpu_machine.add_toolkit("12.0", "/usr/lib/nvidia-cuda-toolkit", on_path=False, default=False)
    script(gpu_machine / "/usr/bin/nvcc", 'exec /usr/lib/nvidia-cuda-toolkit/bin/nvcc "$@"')
    expect(gpu_machine.doctor(), "ready", "env.shadowed?")
    expect(gpu_machine.doctor(CUDA_HOME="/usr/local/cuda"), "ready", "env.shadowed?")
    expect(gpu_machine.doctor(CUDA_HOME="/usr"), "ready")
    gpu_machine.write("/home/user/.cuda-version", "12.0\n")
    expect(gpu_machine.doctor(), "ready")


def test_an_older_toolkit_chosen_on_purpose(gpu_machine):
    gpu_machine.add_toolchain(on_path=False)
    gpu_machine.add_toolkit("12.4", default=False)
    expect(gpu_machine.doctor(), "ready")


def test_home_variables(gpu_machine):
    gpu_machine.add_toolkit("11.8", on_path=False, default=False)
    gpu_machine.add_toolchain("12.4")
    expect(gpu_machine.doctor(CUDA_HOME="/usr/local/cuda/", CUDA_PATH="/usr/local/cuda-12.4"), "ready")
    expect(gpu_machine.doctor(CUDA_HOME="/usr/local/cuda-11.8"), "ready", "env.home-mismatch?")
    for value, why in [
        ("/usr/local/cuda-10.2", "does not exist"),
        ("/usr/local/cuda/bin", "bin"),
        (":/usr/local/cuda", "list"),
        ("/usr/local/cuda:/usr/local/cuda-11.8", "list"),
        ("/tmp", "no bin/nvcc"),
        ('"/usr/local/cuda"', "quotes"),
    ]:
        words = expect(gpu_machine.doctor(CUDA_HOME=value), "ready", "env.home-invalid?")
        assert why in words and words.endswith("export CUDA_HOME=/usr/local/cuda-12.4")


def test_stale_entries(gpu_machine):
    gpu_machine.add_toolchain()
    harmless = "/usr/local/nvidia/lib:/usr/local/cuda/extras/CUPTI/lib64:/opt/cudaenv/lib:/opt/barracuda/lib"
    expect(gpu_machine.doctor(LD_LIBRARY_PATH=harmless), "ready")
    result = gpu_machine.doctor(LD_LIBRARY_PATH="/usr/local/cuda-11.2/lib64:/opt/lib:/apps/CUDA/10.1/lib")
    assert expect(result, "ready", "env.stale-entry?").endswith("export LD_LIBRARY_PATH=/opt/lib")


def test_runtime_library(gpu_machine):
    def add_cudart(place, version):
        gpu_machine.write(f"{place}/libcudart.so.{version}", "not loaded by anything")
        link(gpu_machine / f"{place}/libcudart.so.12", f"libcudart.so.{version}")

    own = gpu_machine.add_toolchain("12.4") + "/lib64"
    add_cudart(own, "12.4.127")
    add_cudart("/opt/old", "12.1.105")
    assert gpu_machine.doctor().ids("info", "warning") == ["env.library-path"]
    assert gpu_machine.doctor(LD_LIBRARY_PATH=own).json["findings"] == []
    expect(gpu_machine.doctor(LD_LIBRARY_PATH=f"/opt/old:{own}"), "ready", "env.library-shadowed?")


@pytest.mark.parametrize(
    ("folder", "why"), [("/gone", "No such"), ("/host/tmp", "Read-only"), ("/a,b", "spell")]
)
def test_temporary_folder(gpu_machine, folder, why):
    gpu_machine.write("/a,b/file")
    expect(gpu_machine.doctor(TMPDIR=folder), "run-only", "toolkit.missing?")
    gpu_machine.add_toolchain()
    for arguments in [(), ("--quick",)]:
        assert why in expect(gpu_machine.doctor(*arguments, TMPDIR=folder), "broken", "env.temp-unusable")


def test_a_tilde_that_was_not_expanded(gpu_machine):
    gpu_machine.add_toolchain(place="/home/user/cuda", on_path=False)
    result = gpu_machine.doctor(PATH="~/cuda/bin:/usr/bin:/bin")
    assert "not expanded" in expect(result, "ready", "env.nvcc-not-on-path?")


def test_other_headers_ahead_of_a_distributions_own(gpu_machine):
    place = gpu_machine.add_toolchain("12.0", place="/usr/lib/nvidia-cuda-toolkit", default=False)
    (gpu_machine / f"{place}/include").rename(gpu_machine / "/usr/include")
    expect(gpu_machine.doctor("--quick"), "unproven")
    write_headers(gpu_machine / "/usr/local/include", "13.0", 15)
    assert "/usr/local/include" in expect(gpu_machine.doctor("--quick"), "broken", "toolkit.mixed")
