"""The Linux packages, each installed by its own tool, and the program on glibc 2.17 and on arm64."""

import json
import re
import subprocess
import sys

import pytest
from built import RELEASE, assert_has_licences, package
from harness import CACHE, SOURCE, SYSTEM_PATH, write
from mirrors import NOISE, Server, small_mirror
from outside import cached
from releases import assert_doctor_runs, output_of, served

PROCESSORS = ["x86_64", "aarch64"]


def sysroot(processor):
    return CACHE / f"linux-{processor}/glibc/{processor}-conda-linux-gnu/sysroot"


def emulator(processor):
    """cudaenv starts copies of itself, so the kernel must know of QEMU. Only a private namespace is told."""
    if processor == "x86_64":
        return []
    rule = r":arm64:M:18:\xb7\x00::/usr/bin/qemu-aarch64:"
    folder = "/proc/sys/fs/binfmt_misc"
    register = f'mount -t binfmt_misc none {folder} && printf %s "$0" >{folder}/register && exec env "$@"'
    return ["unshare", "-Urm", "sh", "-c", register, rule, f"QEMU_LD_PREFIX={sysroot(processor)}"]


def unpacked(processor, folder):
    tarball = package(f"*-linux-{processor}.tar.gz")
    output_of("tar", "-xf", tarball, "--strip-components=1", "-C", folder)
    return folder / "bin/cudaenv"


def on_old_glibc(processor, folder):
    """The start of a command line that runs the tarball's program with that loader and libc, and no other."""
    program = unpacked(processor, folder)
    if processor != "x86_64":
        return [*emulator(processor), program]
    jail = ["bwrap", "--unshare-user", "--proc", "/proc", "--dev", "/dev", "--tmpfs", "/tmp"]
    for name in ["lib64", "usr"]:
        jail += ["--ro-bind", sysroot(processor) / name, f"/{name}"]
    return [*jail, "--ro-bind", "/etc/hosts", "/etc/hosts", "--bind", folder, folder, program]


@pytest.mark.parametrize("processor", PROCESSORS)
def test_it_needs_nothing_newer_than_glibc_2_17(processor, tmp_path):
    described = output_of("readelf", "--wide", "-dVl", unpacked(processor, tmp_path))
    versions = [tuple(map(int, text.split("."))) for text in re.findall(r"GLIBC_([\d.]+)", described)]
    assert max(versions) <= (2, 17)
    needed = set(re.findall(r"Shared library: \[(\w+)", described))
    assert needed <= {"libc", "libm", "libdl", "libpthread", "librt", "ld"}
    assert re.search(r"GNU_STACK.* RW ", described) and "BIND_NOW" in described and "PIE" in described
    assert_has_licences(tmp_path / "share/doc/cudaenv")


@pytest.mark.parametrize("processor", PROCESSORS)
def test_doctor_on_glibc_2_17(processor, tmp_path):
    host = assert_doctor_runs(*on_old_glibc(processor, tmp_path))["snapshot"]["host"]
    assert (host["arch"], host["glibc"]) == (processor, "2.17")


def fake_driver(processor, folder):
    for name in ["libcuda", "libnvidia-ml"]:
        compiler = CACHE / f"linux-{processor}/bin/{processor}-linux-gnu-gcc"
        options = ["-shared", "-fPIC", "-D_GNU_SOURCE", f"-Wl,-soname,{name}.so.1"]
        output_of(compiler, *options, SOURCE / f"tests/fakes/{name}.c", "-o", folder / f"{name}.so.1")
    return {"LD_LIBRARY_PATH": folder, "FAKE_GPUS": "1"}


@pytest.mark.parametrize("processor", PROCESSORS)
def test_it_loads_a_driver_on_glibc_2_17(processor, tmp_path):
    report = assert_doctor_runs(*on_old_glibc(processor, tmp_path), env=fake_driver(processor, tmp_path))
    assert [probe["status"] for probe in report["driver_probes"]] == ["passed"]


@pytest.mark.parametrize("processor", PROCESSORS)
def test_install_over_https_on_glibc_2_17(processor, tmp_path):
    request = "openssl req -x509 -newkey rsa:2048 -nodes -subj /CN=test -addext subjectAltName=DNS:localhost"
    pem = write(tmp_path / "server.pem", output_of(*request.split(), "-keyout", "-"))
    variables = {"PATH": SYSTEM_PATH, "CUDAENV_HOME": tmp_path / "home", "SSL_CERT_FILE": pem}
    command = [*on_old_glibc(processor, tmp_path), "install", "12.4", "--json"]
    with Server(small_mirror(tmp_path / "mirror"), pem) as server:
        for platform in ["linux-x86_64", "windows-x86_64"]:
            options = ["--mirror", server.url.replace("127.0.0.1", "localhost"), "--platform", platform]
            said = output_of(*command, *options, "--prefix", tmp_path / platform, env=variables, cwd="/")
            assert json.loads(said)["changed"] and (tmp_path / platform / "bin/nvcc").read_bytes() == NOISE


def files_in(folder):
    return [path for path in folder.rglob("*") if path.is_file()]


@pytest.mark.parametrize(("processor", "name"), [("x86_64", "amd64"), ("aarch64", "arm64")])
def test_the_deb(processor, name, tmp_path):
    deb = package(f"*_{name}.deb")
    assert output_of("dpkg-deb", "--field", deb, "Depends") == "libc6 (>= 2.17)\n"
    libc = f"Package: libc6\nStatus: install ok installed\nVersion: 2.17\nArchitecture: {name}\n"
    write(tmp_path / "var/lib/dpkg/status", libc + "Maintainer: -\nDescription: -\n")
    dpkg = ["dpkg", f"--root={tmp_path}", "--log=/dev/null", "--force-not-root,bad-path,architecture"]
    # Slim images are set up to leave documents out.
    output_of(*dpkg, "--path-include=*", "--install", deb)
    assert_doctor_runs(*emulator(processor), tmp_path / "usr/bin/cudaenv")
    assert_has_licences(tmp_path / "usr/share/doc/cudaenv")
    assert "cudaenv doctor" in output_of("man", "-M", tmp_path / "usr/share/man", "cudaenv")
    load = ". /usr/share/bash-completion/bash_completion; _completion_loader cudaenv; complete -p cudaenv"
    variables = {"PATH": SYSTEM_PATH, "XDG_DATA_DIRS": tmp_path / "usr/share"}
    assert "-F _cudaenv" in output_of("bash", "-c", load, env=variables)
    output_of(*dpkg, "--remove", "cudaenv")
    assert files_in(tmp_path / "usr") == []


@pytest.mark.parametrize("processor", PROCESSORS)
def test_the_rpm(processor, tmp_path):
    rpm, file = ["rpm", "--dbpath", tmp_path / "database"], package(f"*.{processor}.rpm")
    assert output_of(*rpm, "-qp", "--queryformat", "%{ARCH}", file) == processor
    assert "libc.so.6(GLIBC_2.17)(64bit)" in output_of(*rpm, "-qpR", file)
    output_of(*rpm, "--install", "--nodeps", "--ignorearch", "--prefix", tmp_path / "usr", file)
    assert_doctor_runs(*emulator(processor), tmp_path / "usr/bin/cudaenv")
    assert_has_licences(tmp_path / "usr/share/doc/cudaenv")
    output_of(*rpm, "--erase", "cudaenv")
    assert files_in(tmp_path / "usr") == []


def test_install_sh_from_a_pipe(tmp_path):
    with served(RELEASE) as address:
        output_of("sh", "-c", 'curl -fsS "$0/install.sh" | sh -s -- --prefix "$1" "$0"', address, tmp_path)
    assert_doctor_runs(tmp_path / "bin/cudaenv")
    output_of("sha256sum", "--check", "SHA256SUMS", cwd=RELEASE)


@pytest.fixture(params=["wheel", "git"])
def python_package(request, monkeypatch, tmp_path):
    """The git address is that of the last commit, which pip and uv compile."""
    for name in ["PIPX_HOME", "PIPX_BIN_DIR", "PIPX_MAN_DIR", "UV_CACHE_DIR", "UV_TOOL_DIR"]:
        monkeypatch.setenv(name, str(tmp_path / name))
    monkeypatch.chdir(tmp_path)
    if request.param == "wheel":
        return package("*manylinux*x86_64.whl")
    # Older pipx wants a host in every address.
    address = SOURCE.as_uri().replace("file://", "git+file://localhost")
    return f"{address}@{output_of('git', '-C', SOURCE, 'rev-parse', 'HEAD').strip()}"


def test_pipx(python_package, tmp_path):
    output_of("pipx", "install", "--python", sys.executable, python_package)
    assert_doctor_runs(tmp_path / "PIPX_BIN_DIR/cudaenv")


def test_uvx(python_package):
    uv = cached("uv", lambda folder: [sys.executable, "-m", "pip", "install", "-q", "uv", "--target", folder])
    uvx = [uv / "bin/uvx", "--python", sys.executable, "--from", python_package, "cudaenv"]
    result = subprocess.run([*uvx, "doctor"], capture_output=True, text=True)
    assert "Verdict: " in result.stdout, result.stderr
