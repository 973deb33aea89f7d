"""doctor --deep builds, loads and calls each CUDA library that is installed."""

import shutil
import subprocess
from pathlib import Path

import pytest
from fake_tools import PROBES_PASS, write_toolkit, writes_program
from harness import SYSTEM_PATH, expect, run, write
from mirrors import publish_toolkit

TOOLKIT = "/usr/local/cuda-13.0"
HEADERS = {
    "cublas": "cublas_v2.h",
    "cufft": "cufft.h",
    "cudnn": "cudnn.h",
    "nccl": "nccl.h",
    "nvrtc": "nvrtc.h",
}
# /opt/NAME.build, .load and .run, where a test writes them, take the place of those steps.
BUILD = f"""for word; do case $word in *.cu) name=${{word%.cu}} ;; esac; done
if [ $name = suite ]; then {writes_program(PROBES_PASS)}
exit; fi
[ ! -e /opt/$name.build ] || . /opt/$name.build
cat /opt/program >cudaenv-$name; chmod +x cudaenv-$name"""
PROGRAM = f"""#!/bin/sh
name=${{0##*-}}
[ ! -e /opt/$name.load ] || . /opt/$name.load
[ $# -gt 0 ] || echo 'loaded: 9.1'
[ $# = 0 ] || [ ! -e /opt/$name.run ] || . /opt/$name.run
{PROBES_PASS}"""


def install(machine, *names):
    write_toolkit(machine / TOOLKIT, "13.0", build=BUILD)
    machine.write("/opt/program", PROGRAM)
    for name in names:
        machine.write(f"{TOOLKIT}/include/{HEADERS[name]}")
    return machine


def fail(machine, name, step, words):
    heading = 'while [ $# -gt 1 ]; do echo "probe $1 on $2"; cat /opt/$name.said; shift 2; done'
    machine.write(f"/opt/{name}.said", words + "\n")
    machine.write(f"/opt/{name}.{step}", f"{heading if step == 'run' else 'cat /opt/$name.said'}; exit 1")


def statuses(result):
    return [(probe["name"], probe["status"]) for probe in result.json["probes"] if probe["name"] in HEADERS]


def not_found(name):
    return f"./cudaenv-x: error while loading shared libraries: {name}: cannot open shared object file"


def test_each_installed_library_is_probed_by_deep_alone(machine):
    install(machine.make_healthy(), "cublas", "nvrtc")
    machine.write("/usr/include/nccl.h")
    machine.write("/usr/include/cufft.h")  # another toolkit's
    deep = machine.doctor("--deep")
    assert statuses(deep) == [("cublas", "passed"), ("nccl", "passed"), ("nvrtc", "passed")]
    assert expect(deep, "ready") == "" and statuses(machine.doctor()) == []
    assert "cublas, nccl and nvrtc passed on GPU 0" in machine.run("doctor", "--deep").out


def test_setup_probes_the_libraries_of_its_own_toolkit(machine):
    publish_toolkit(machine / "/mirror", "13.0.2", BUILD)
    install(machine.make_healthy()).write("/usr/include/nccl.h")
    setup = ["setup", "--yes", "--json", "--profile", "minimal", "--mirror", "/mirror"]
    machine.write(machine.run(*setup).json["install"]["path"] + "/include/cublas_v2.h")
    assert statuses(machine.run(*setup)) == [("cublas", "passed")]
    fail(machine, "cublas", "run", "failed: wrong result")
    broken = machine.run(*setup)
    assert broken.status == 1 and broken.ids("error") == ["library.broken"]


def test_with_no_gpu_they_are_built_and_must_load(machine):
    machine.add_toolchain()
    install(machine, "cublas", "cudnn")
    fail(machine, "cudnn", "load", not_found("libcuda.so.1"))
    result = machine.doctor("--deep")
    assert statuses(result) == [("cublas", "built"), ("cudnn", "built")] and result.verdict == "build-only"
    fail(machine, "cublas", "load", not_found("libcublasLt.so.13"))
    assert "needs libcublasLt.so.13" in expect(
        machine.doctor("--deep"), "broken", "library.broken", "gpu.none?"
    )


@pytest.mark.parametrize(
    ("step", "said", "words"),
    [
        ("build", "/usr/bin/ld: cannot find -lnccl: No such file or directory", "needs libnccl.so"),
        ("build", "ld: libnccl.so: undefined reference to `std::x@GLIBCXX_3.4.32'", "newer libstdc++"),
        ("load", "./cudaenv-nccl: libm.so.6: version `GLIBC_2.38' not found (required by x)", "newer glibc"),
        ("run", "failed: wrong result: element 3 of an all-reduce is 0, not 6", "wrong result"),
        ("run", "failed: ncclCommInitAll gave error 209 (no kernel image)", "supports sm_90"),
        ("run", "", "exited"),
    ],
)
def test_a_failure_is_one_finding_however_many_gpus_meet_it(machine, step, said, words):
    install(machine.make_healthy(), "cublas", "nccl").add_gpu(bound_to="nvidia")
    fail(machine, "nccl", step, said)
    result = machine.doctor("--deep")
    assert words in expect(result, "broken", "library.broken") and "NCCL" in result.words("library.broken")
    assert set(statuses(result)) == {("cublas", "passed"), ("nccl", "failed")}


def test_a_preloaded_copy_that_fails_is_named(machine):
    preloaded = "/usr/lib/x86_64-linux-gnu/libstdc++.so.6"
    fail(install(machine.make_healthy(), "nccl"), "nccl", "run", "error: ncclAllReduce returned 1")
    machine.write("/opt/nccl.load", f"[ $# -gt 0 ] || echo 'file: {preloaded}'")
    result = machine.doctor("--deep", LD_PRELOAD=preloaded)
    assert "LD_PRELOAD" in expect(result, "broken", "env.library-shadowed")


def test_libraries_that_the_loader_does_not_find_share_a_finding(machine):
    install(machine.make_healthy(), "cublas", "cufft")
    machine.write(f"{TOOLKIT}/lib64/libcudart.so.13")
    for name in ["cublas", "cufft"]:
        machine.write(f"{TOOLKIT}/lib64/lib{name}.so.13")
        fail(machine, name, "load", not_found(f"lib{name}.so.13"))
    words = expect(machine.doctor("--deep"), "broken", "env.library-path")
    assert "libcublas.so.13" in words and "libcufft.so.13" in words and f"{TOOLKIT}/lib64" in words


def test_a_library_without_its_link_name_is_told_apart(machine):
    install(machine.make_healthy(), "cudnn").write(f"{TOOLKIT}/lib64/libcudnn.so.9")
    fail(machine, "cudnn", "build", "/usr/bin/ld: cannot find -lcudnn: No such file or directory")
    assert "ln -s libcudnn.so.9 " in expect(machine.doctor("--deep"), "broken", "library.not-linkable")


def test_a_header_whose_own_library_the_linker_misses_is_told_apart(machine):
    install(machine.make_healthy()).write("/opt/cudnn/include/cudnn.h")
    machine.write("/opt/cudnn/lib/libcudnn.so")
    machine.env["CPATH"] = "/opt/cudnn/include"
    fail(machine, "cudnn", "build", "x.o: undefined reference to `cudnnOpsInferVersionCheck'")
    assert '-L"/opt/cudnn/lib"' in expect(machine.doctor("--deep"), "broken", "library.not-linkable")
    expect(machine.doctor("--deep", LIBRARY_PATH="/opt/cudnn/lib"), "broken", "library.broken")


def test_a_full_gpu_or_a_header_that_the_compiler_does_not_see_is_no_fault(machine):
    install(machine.make_healthy(), "cublas").write("/usr/include/cudnn.h")
    fail(machine, "cublas", "run", "failed: cublasCreate gave error 2 (out of memory: 9 MiB are free)")
    fail(machine, "cudnn", "build", "cudnn.cu:4:10: fatal error: cudnn.h: No such file or directory")
    result = machine.doctor("--deep")
    assert expect(result, "ready") == "" and statuses(result) == [("cublas", "skipped")]


def test_a_probe_keeps_out_of_a_jobs_logs_and_off_the_network(machine):
    install(machine.make_healthy(), "nccl").write("/opt/nccl.run", "export -p >/tmp/seen")
    expect(machine.doctor("--deep", NCCL_DEBUG_FILE="/tmp/job.log", NCCL_COMM_ID="127.0.0.1:1"), "ready")
    seen = (machine / "/tmp/seen").read_text().replace("'", "").replace('"', "")
    assert "NCCL_SOCKET_IFNAME=lo" in seen and "job.log" not in seen and "NCCL_COMM_ID" not in seen


def test_probe_takes_a_library_by_name(machine):
    install(machine.make_healthy(), "cublas", "cufft")
    named, absent = machine.run("probe", "cufft", "--json"), machine.run("probe", "cudnn", "--json")
    assert (named.status, statuses(named)) == (0, [("cufft", "passed")])
    assert (absent.status, statuses(absent)) == (3, [("cudnn", "skipped")])


def test_a_saved_report_keeps_them_in_every_format(machine, tmp_path):
    install(machine.make_healthy(), "cublas", "cudnn")
    fail(
        machine,
        "cudnn",
        "run",
        "failed: cudnnCreate returned 3007 (CUDNN_STATUS_NOT_SUPPORTED_ARCH_MISMATCH)",
    )
    live = machine.doctor("--deep")
    saved = write(tmp_path / "reports/node.json", live.out)
    again = run("doctor", "--from", saved, "--json").json
    assert (again["probes"], again["findings"]) == (live.json["probes"], live.json["findings"])
    for kind, words in [("junit", "cublas on GPU 0"), ("markdown", "cudnn failed"), ("html", "cudnn failed")]:
        assert words in run("doctor", "--from", saved, "--format", kind).out
    for kind in ["prometheus", "csv", "junit", "html"]:
        assert "library.broken" in run("report", saved.parent, "--format", kind).out


@pytest.mark.once
def test_the_real_libraries_load_and_an_impostor_is_named(tmp_path):
    toolkit = Path(shutil.which("nvcc") or "/").resolve().parent.parent
    if not all((toolkit / "include" / header).exists() for header in HEADERS.values()):
        pytest.skip("no nvcc on PATH has all five libraries")
    env = {"PATH": f"{toolkit}/bin:{SYSTEM_PATH}", "CUDA_VISIBLE_DEVICES": ""}
    env["LD_LIBRARY_PATH"] = f"{tmp_path}:{toolkit}/lib64"
    impostor = tmp_path / min((toolkit / "lib64").glob("libcufft.so.*")).name
    source = "int cufftGetProperty(void) { return 5; }"
    subprocess.run(["gcc", "-shared", "-xc", "-", "-o", impostor], input=source.encode(), check=True)
    result = run("doctor", "--deep", "--json", env=env)
    assert dict(statuses(result)) == {**dict.fromkeys(HEADERS, "built"), "cufft": "failed"}
    assert str(tmp_path) in result.words("env.library-shadowed") and result.status == 1
