"""Toolkits that are not laid out like NVIDIA's installer's for x64: the early zips, and arm64."""

import json

from mirrors import publish, small_mirror, zipped

from .layouts import Studio, install_cuda
from .machines import doctor, judge, problems


def test_early_zips_are_unpacked_to_where_nvcc_and_path_look(wine):
    mirror = small_mirror(wine.folder(r"C:\mirror"))
    files = {"top/lib/early.lib": b"1", "top/lib/early64_110.dll": b"2", "top/lib/x64/late.lib": b"3"}
    publish(mirror, "12.4.1", "cuda_cccl", zipped(files), "windows-x86_64")
    toolkit = wine.folder(r"C:\cudaenv") / "toolkits/12.4.1"
    result = wine.cudaenv("install", "12.4", "--mirror", r"C:\mirror", CUDAENV_HOME=r"C:\cudaenv")
    assert result.returncode == 0, result.stderr
    places = ["lib/x64/early.lib", "bin/early64_110.dll", "lib/x64/late.lib"]
    assert [(toolkit / place).read_bytes() for place in places] == [b"1", b"2", b"3"]


def test_a_runtime_in_lib_counts_only_when_nvcc_links_from_there(wine):
    root = wine.local(install_cuda(wine, "11.8", [Studio(wine, 2019)]))
    (root / "lib/x64/cudart_static.lib").rename(root / "lib/cudart_static.lib")
    assert problems(doctor(wine, "--quick")) == {"toolkit.incomplete": "error"}
    with open(root / "bin/nvcc.profile", "a") as profile:
        profile.write('LIBRARIES =+ "/LIBPATH:$(TOP)/lib"\n')
    assert problems(doctor(wine, "--quick")) == {}


def install_for_arm64(wine):
    studio = Studio(wine, 2022)
    studio.add_cl(rf"{studio.path}\VC\Tools\MSVC\14.44.35207\bin\Hostx64\arm64", "19.44.35207")
    root = wine.local(install_cuda(wine, "13.2", [studio]))
    for folder in ("lib", "bin"):
        (root / folder / "x64").rename(root / folder / "arm64")


def test_a_toolkit_for_arm64_takes_the_compiler_for_arm64(wine):
    """Wine is x64, so the compiler is the one that cross-compiles."""
    install_for_arm64(wine)
    report = doctor(wine, "--quick")
    snapshot = report["snapshot"]
    (msvc,) = [each["msvc"] for each in snapshot["compilers"] if each["active"]]
    assert (msvc["target"], msvc["vcvars_target"]) == ("arm64", "amd64_arm64")
    assert snapshot["windows"]["runtime_folder"].endswith(r"bin\arm64")
    assert "error" not in problems(report).values()
    snapshot["host"]["arch"], msvc["target"] = "aarch64", "x64"
    assert "this toolkit is for arm64" in json.dumps(judge(wine, report)["findings"])
