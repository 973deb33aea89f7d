"""Components that are chosen for the machine, and what comes along with them."""

import hashlib
import json
import subprocess

import pytest
from conda_channel import MINIMAL
from harness import SYSTEM_PATH, run, write
from mirrors import entry, publish, small_mirror, tar

CUDA = "cuda-version >=12,<13.0a0"
V100, A100, K80 = ({"name": name, "sm": sm} for name, sm in [("V100", 70), ("A100", 80), ("K80", 37)])


class Channel:
    def __init__(self, folder, subdir="linux-64"):
        self.folder, self.subdir, self.rows = folder, subdir, {}
        write(folder / "channel/noarch/repodata.json", "{}")
        for name, files in MINIMAL.items():
            self.add(name.replace("linux-64", subdir), "12.1.105", files=files)

    def add(self, name, version, depends=(CUDA,), files=None, links=()):
        file, data = f"{name}-{version}-0_gnu.tar.bz2", tar(files or {}, links, mode="w:bz2")
        write(self.folder / "channel" / self.subdir / file, data)
        self.rows[file] = {"name": name, "version": version, "build": "0_gnu", "depends": depends}
        self.rows[file].update(size=len(data), sha256=hashlib.sha256(data).hexdigest())
        write(self.folder / "channel" / self.subdir / "repodata.json", json.dumps({"packages": self.rows}))

    def install(self, *options):
        return install(self.folder, "12.1", "--channel", self.folder / "channel", *options)

    def plan(self, *options):
        return versions(self.install("--dry-run", *options))


def install(folder, *options):
    return run("install", *options, "--profile=minimal", "--json", env={"CUDAENV_HOME": folder / "home"})


def versions(result):
    assert result.status == 0, result.out + result.err
    return {archive["name"]: archive["version"] for archive in result.json["archives"]}


def machine(folder, gpus=(), driver="580.65.06", glibc="2.36"):
    facts = {"host": {"os": "linux", "glibc": glibc}, "driver": {"version": driver}, "gpus": list(gpus)}
    return f"--for={write(folder / 'node.json', json.dumps({'schema': 1, **facts}))}"


@pytest.mark.parametrize("source", ["conda", "nvidia"])
@pytest.mark.parametrize(
    ("gpus", "asked", "chosen", "note"),
    [
        ([A100], "cudnn", "9.11.0.98", None),
        ([A100, V100], "cudnn", "9.10.2.21", "V100 (sm_70), so this takes 9.10.2.21"),
        ([A100, K80], "cudnn", "9.11.0.98", None),  # CUDA 12 cannot build for it anyway.
        ([V100], "cudnn=9.11", "9.11.0.98", "You named 9.11"),
    ],
)
def test_cudnn_suits_the_gpus(tmp_path, source, gpus, asked, chosen, note):
    channel, mirror = Channel(tmp_path), small_mirror(tmp_path / "mirror", "12.1.1")
    for version in ["9.10.2.21", "9.11.0.98"]:
        channel.add("cudnn", version)
        publish(mirror / "cudnn", version[:-3], "cudnn", b"x", version=version, variant="cuda12")
    place = ["--channel", tmp_path / "channel"] if source == "conda" else ["--mirror", mirror]
    result = install(tmp_path, "12.1", *place, "--with", asked, machine(tmp_path, gpus), "--dry-run")
    assert versions(result)["cudnn"] == chosen
    notes = [line for line in result.json["notes"] if "no code" in line]
    assert note in notes[0] if note else not notes


@pytest.mark.parametrize(("driver", "chosen"), [("615.71.08", "9.25.0"), ("615.71.09", "9.26.0")])
def test_cudnn_suits_the_driver(tmp_path, driver, chosen):
    mirror = small_mirror(tmp_path / "mirror", "13.0.2")
    for name in ["cuda_crt", "libnvvm"]:
        publish(mirror, "13.0.2", name, b"x")
    for version in ["9.25.0", "9.26.0"]:
        publish(mirror / "cudnn", version, "cudnn", b"x", version=version, variant="cuda13")
    options = ["--mirror", mirror, "--with=cudnn", machine(tmp_path, [A100], driver), "--dry-run"]
    assert versions(install(tmp_path, "13.0", *options))["cudnn"] == chosen


def test_no_cudnn_that_suits_is_an_error(tmp_path):
    channel = Channel(tmp_path)
    channel.add("cudnn", "9.14.0.64")
    result = channel.install("--with=cudnn", machine(tmp_path, [V100]))
    assert result.status == 1 and "V100" in result.err and "--with cudnn=9.14.0" in result.err


@pytest.mark.parametrize(("glibc", "sysroot"), [("2.31", "2.28"), ("2.36", "2.34"), ("2.41", "2.39")])
def test_the_sysroot_is_no_newer_than_the_machine(tmp_path, glibc, sysroot):
    channel = Channel(tmp_path)
    channel.add("gxx_impl_linux-64", "12.4.0", ["sysroot_linux-64"])
    channel.add("_openmp_mutex", "4.5", [])
    for version in ["2.28", "2.34", "2.39", "2.41"]:
        channel.add("sysroot_linux-64", version, [])
    assert channel.plan("--with=gcc", machine(tmp_path, glibc=glibc))["sysroot_linux-64"] == sysroot


def test_dependencies_and_static_libraries_come_along(tmp_path):
    channel = Channel(tmp_path)
    channel.add("libcublas", "12.1.3", [CUDA, "cuda-nvrtc", "libstdcxx >=14"])
    for name in ["libcublas-dev", "libcublas-static", "cuda-nvrtc", "libcufft-static"]:
        channel.add(name, "12.1.3")
    channel.add("libcublas-static", "12.1.4")
    channel.add("libstdcxx", "15.2.0", [])
    plan = channel.plan("--with=cublas")
    assert set(plan) - set(MINIMAL) == {"libcublas", "libcublas-dev", "cuda-nvrtc"}
    assert channel.install("--with=cublas").status == 0
    assert channel.plan("--with=static") == {"libcublas-static": "12.1.3"}


def test_windows_gets_the_runtime_dll(tmp_path):
    channel = Channel(tmp_path, "win-64")
    channel.add("cuda-cudart", "12.1.105")
    assert "cuda-cudart" in channel.plan("--platform=windows-x86_64")


def test_tensorrt_comes_from_a_source_that_lists_it(tmp_path):
    mirror = small_mirror(tmp_path / "mirror")
    options = ["12.4", "--mirror", mirror, "--with=tensorrt,static", "--dry-run"]
    assert "tensorrt/redistrib_X.Y.Z.json" in install(tmp_path, *options).err
    publish(mirror / "tensorrt", "10.14.1", "tensorrt", b"x", version="10.14.1.48", variant="cuda12")
    assert versions(install(tmp_path, *options))["tensorrt"] == "10.14.1.48"


def test_one_path_for_two_builds_of_nccl_is_named(tmp_path):
    mirror = small_mirror(tmp_path / "mirror")
    for cuda in ["12.9", "13.5"]:
        publish(mirror / "nccl", f"2.32.6-cuda{cuda}", "nccl", cuda.encode(), version="2.32.6")
    result = install(tmp_path, "12.4", "--mirror", mirror, "--with=nccl", "--dry-run")
    assert "both CUDA 12.9 and 13.5" in result.json["notes"][0]


@pytest.mark.parametrize("needs", ["CXXABI_1.3", "CXXABI_1.3.99"])
def test_nccl_links_and_starts_whatever_runtime_it_needs(tmp_path, needs):
    def build(*command):
        subprocess.run(command, cwd=tmp_path, env={"PATH": SYSTEM_PATH}, check=True)

    def library(soname, source, *flags):
        write(tmp_path / "lib.c", source)
        build("gcc", "-shared", "-fPIC", "lib.c", f"-Wl,-soname,{soname}", "-o", soname, *flags)
        return {f"lib/{soname}": (tmp_path / soname).read_bytes()}

    is_newer = needs.endswith("99")
    symbol, channel = "recent" if is_newer else "__cxa_get_globals", Channel(tmp_path)
    write(tmp_path / "map", f"{needs} {{ global: *; }};")
    source = f"void __cxa_throw(void) {{}} void {symbol}(void) {{}}"
    runtime = library("libstdc++.so.6", source, "-Wl,--version-script=map")
    source = f"void {symbol}(void); void nccl(void) {{ {symbol}(); }}"
    nccl = library("libnccl.so.2", source, "libstdc++.so.6", "-Wl,-rpath,$ORIGIN")
    channel.add("libstdcxx", "15.2.0", [], runtime)
    channel.add(
        "nccl", "2.30.7", [CUDA, "libstdcxx >=14"], nccl, [entry("lib/libnccl.so", target="libnccl.so.2")]
    )
    installed = tmp_path / channel.install("--with=nccl").json["path"]
    lib = installed.rename(installed.with_name("moved")) / "lib"
    write(tmp_path / "main.cpp", 'extern "C" void nccl(); int main() { nccl(); }')
    build("g++", "main.cpp", f"-L{lib}", "-Wl,--as-needed", "-lnccl", f"-Wl,-rpath,{lib}")
    build("./a.out")
    found = [path.name for path in tmp_path.glob("home/toolkits/*/lib/libstdc++*")]
    assert found == ["libstdc++.so.6"] * is_newer
