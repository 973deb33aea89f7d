"""install, mirror and cache clean, on small archives and a server that misbehaves."""

import json
import os
import socket
import subprocess
import tarfile
import time
from pathlib import Path

import pytest
from harness import CUDAENV, run, write
from mirrors import FOREIGN, NOISE, Server, entry, publish, small_mirror, tar, with_foreign_names


class Site:
    def __init__(self, folder, server):
        self.folder, self.server, self.mirror = folder, server, server.folder
        self.env = {"CUDAENV_HOME": folder / "home", "CUDAENV_MIRROR": server.url}
        self.toolkit = folder / "home/toolkits/12.4.1"

    def run(self, *arguments, prefix=(), **env):
        return run(*arguments, env={**self.env, **env}, prefix=prefix)

    def install(self, *arguments, **options):
        return self.run("install", "12.4", *arguments, **options)

    def start(self):
        quiet = subprocess.DEVNULL
        return subprocess.Popen([CUDAENV, "install", "12.4"], env=self.env, stdout=quiet, stderr=quiet)

    def assert_whole(self, result):
        assert result.status == 0, result.err
        assert (self.toolkit / "bin/nvcc").read_bytes() == NOISE
        assert (self.toolkit / "lib64/libcudart.so.12").read_bytes() == b"runtime"
        assert os.listdir(self.toolkit.parent) == ["12.4.1"]

    def assert_failed(self, result, words):
        assert result.status == 1 and words in result.err.splitlines()[-1], result.err
        assert not list(self.toolkit.parent.glob("*"))


@pytest.fixture
def site(tmp_path):
    with Server(small_mirror(tmp_path / "mirror")) as server:
        yield Site(tmp_path, server)


def test_a_second_install_needs_no_network(site):
    site.assert_whole(site.install())
    assert not (site.toolkit / "lib/libcuda.so.1").exists()
    site.server.requests.clear()
    assert site.install("--json").json["changed"] is False and site.server.requests == []


def test_a_toolkit_gains_components_and_keeps_the_users_files(site):
    for label, cuda in [("9.1.0", "cuda12"), ("9.9.0", "cuda13")]:
        archive = tar({"top/include/cudnn.h": label.encode()})
        publish(site.mirror / "cudnn", label, "cudnn", archive, version=label, variant=cuda)
    site.install("--profile", "minimal")
    write(site.toolkit / "include/mine.h")
    site.assert_whole(site.install("--profile", "default", "--with", "cudnn", "--mirror", site.mirror))
    assert (site.toolkit / "include/cudnn.h").read_text() == "9.1.0"
    assert (site.toolkit / "include/mine.h").exists() and (site.toolkit / "lib/libcublas.so.12").exists()


@pytest.mark.parametrize(
    ("faults", "starts"),
    [
        (["cut", "cut"], [0, 100_000, 200_000]),
        (["stall"], [0, 100_000]),
        (["cut", "no-ranges"], [0, 100_000, 0]),
        ([429, 500], [0, 0, 0]),
    ],
)
@pytest.mark.slow
def test_passing_faults_are_outlived(site, faults, starts):
    site.server.faults = list(faults)
    site.assert_whole(site.install("--timeout", "1"))
    assert site.server.starts() == starts


@pytest.mark.parametrize(
    ("faults", "words", "kept"),
    [
        ([404], "HTTP 404", 0),
        (["cut"] + [500] * 4, "HTTP 500", 100_000),
        (["login"], "log in", 0),
        (["cut", "login"], "log in", 100_000),
        (["corrupt"], "SHA-256", 0),
    ],
)
@pytest.mark.slow
def test_lasting_faults_are_named_and_a_second_run_goes_on(site, faults, words, kept):
    site.server.faults = list(faults)
    result = site.install(CUDAENV_MIRROR=site.server.url.replace("//", "//me:secret@") + "?key=secret")
    site.assert_failed(result, words)
    assert "secret" not in result.err
    site.assert_whole(site.install())
    assert site.server.starts()[-1] == kept


@pytest.mark.slow
def test_a_kill_at_any_moment_shows_all_or_nothing(site):
    for step in range(25):
        with site.start() as process:
            time.sleep(step * 0.006)
            process.kill()
        assert not site.toolkit.exists() or (site.toolkit / "bin/nvcc").read_bytes() == NOISE
        site.assert_whole(site.install() if not site.toolkit.exists() else site.run("cache", "clean"))
        assert site.run("uninstall", "12.4.1").status == 0


def test_installs_at_once_download_once(site):
    assert [process.wait() for process in [site.start() for _ in range(4)]] == [0] * 4
    site.assert_whole(site.install())
    assert site.server.starts() == [0]


def test_a_full_disk_loses_nothing(site, sandboxing):
    publish(site.mirror, "12.4.1", "cuda_cccl", tar({"top/include/large": bytes(4 << 20)}))
    site.toolkit.parent.mkdir(parents=True)
    small = ["bwrap", "--dev-bind", "/", "/", "--size", "2000000", "--tmpfs", site.toolkit.parent]
    site.assert_failed(site.install(prefix=small), "No space left")
    site.assert_whole(site.install())


@pytest.fixture
def secure(site):
    """The same mirror over https."""
    request = "openssl req -x509 -newkey rsa:2048 -nodes -subj /CN=test -addext subjectAltName=IP:127.0.0.1"
    made = subprocess.run([*request.split(), "-keyout", "-"], check=True, capture_output=True)
    pem = write(site.folder / "server.pem", made.stdout)
    with Server(site.mirror, pem) as server:
        site.env.update(CUDAENV_MIRROR=server.url, SSL_CERT_FILE=pem)
        yield server


def test_certificates_and_proxies(site, secure):
    site.assert_failed(site.install(SSL_CERT_FILE=None), "SSL_CERT_FILE")
    site.assert_whole(site.install())
    through = ["--mirror", "http://mirror.invalid", "--prefix", site.folder / "other", "--dry-run"]
    assert site.install(*through, http_proxy=site.server.url).status == 0


@pytest.mark.slow
def test_only_a_variable_for_the_addresss_scheme_beats_the_proxy_setting(site, secure):
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        proxy = f"http://127.0.0.1:{deaf.getsockname()[1]}"
        write(site.folder / "cudaenv/settings.conf", f"proxy = {proxy}")
        site.env["XDG_CONFIG_HOME"] = site.folder
        site.assert_failed(site.install(http_proxy=proxy), "the proxy in your settings file")
        plain = site.install("--mirror", site.server.url, http_proxy=proxy, https_proxy=proxy)
        site.assert_failed(plain, "the proxy in http_proxy")


@pytest.mark.parametrize("status", [403, 404, 407])
def test_a_refused_tunnel_is_blamed_on_the_proxy(site, secure, status):
    site.server.faults = [status] * 50
    result = site.install(https_proxy=site.server.url)
    site.assert_failed(result, f"the proxy answered HTTP {status}")
    assert ("password" in result.err) == (status == 407) and ".netrc" not in result.err


@pytest.fixture
def older_libraries(site, conda):
    """As in Ubuntu 22.04, and without the fixes that Debian has carried back."""
    site.env["LD_LIBRARY_PATH"] = conda("older-libraries", "libcurl=7.81", "libarchive=3.6") / "lib"


@pytest.mark.once
@pytest.mark.slow
def test_a_reset_while_reading_the_index_is_outlived(site, secure, older_libraries):
    secure.faulty, secure.faults = "redistrib_", ["reset"]
    site.assert_whole(site.install())


def test_a_redirect_from_https_to_http_is_refused_and_named(site, secure):
    secure.faults = [site.server.url]
    site.assert_failed(site.install(), "redirects to an address that is not https")
    assert site.server.requests == []


@pytest.mark.parametrize(
    ("entries", "words"),
    [
        ([entry("top/../../../../escaped", tarfile.REGTYPE)], "outside"),
        ([entry("top/..\\escaped", tarfile.REGTYPE)], "outside"),
        ([entry("top/a", target="/escaped")], "outside"),
        ([entry("top/a", target="../escaped")], "outside"),
        ([entry("top/a", tarfile.LNKTYPE, "top/../../escaped")], "outside"),
        ([entry("top/a/b", target=".."), entry("top/a/b/c", target="..")], "inside its link"),
        ([entry("top/pipe", tarfile.FIFOTYPE)], "device or a pipe"),
        ([entry("top/bomb", tarfile.REGTYPE, size=1 << 32)], "limit"),
    ],
)
def test_an_archive_that_oversteps_is_refused(site, entries, words):
    publish(site.mirror, "12.4.1", "cuda_cccl", tar({}, entries))
    site.assert_failed(site.install(), words)
    assert not list(site.folder.rglob("*escaped"))


@pytest.mark.once
@pytest.mark.parametrize("filled", [0, 4, 128 << 10])
def test_a_sparse_file_keeps_the_hole_at_its_end(site, older_libraries, filled):
    os.truncate(write(site.folder / "top/include/sparse", NOISE[:filled]), 1 << 20)
    pack = ["tar", "--sparse", "-C", site.folder, "-cJ", "top"]
    publish(site.mirror, "12.4.1", "cuda_cccl", subprocess.check_output(pack))
    site.assert_whole(site.install())
    assert (site.toolkit / "include/sparse").stat().st_size == 1 << 20
    assert (site.toolkit / "include/sparse").read_bytes().rstrip(b"\0") == NOISE[:filled]


@pytest.mark.parametrize("kind", ["zip", "pax", "gnu"])
def test_names_beyond_ascii_are_kept(site, kind):
    publish(site.mirror, "12.4.1", "cuda_cccl", with_foreign_names(kind))
    site.assert_whole(site.install())
    assert (site.toolkit / FOREIGN).read_text() == (site.toolkit / f"{FOREIGN}.h").read_text() == "text"


def test_a_name_that_is_not_utf8_keeps_its_bytes(site):
    publish(site.mirror, "12.4.1", "cuda_cccl", tar({"top/Zo\udceb": b""}, form=tarfile.GNU_FORMAT))
    site.assert_whole(site.install())
    assert (site.toolkit / "Zo\udceb").exists()


def test_wrong_requests_are_refused(site):
    site.install("--with", "nvidia_driver").assert_refused("driver")
    site.install("--with", "cublass").assert_refused("did you mean cublas?")
    site.install("--platform", "windows-x86_64").assert_refused("--prefix")
    site.assert_failed(site.install("--prefix", site.mirror), "did not install")
    site.assert_failed(site.run("install", "12.6"), "no CUDA 12.6")


def test_a_mirror_serves_installs_and_the_cache_can_go(site):
    assert site.run("mirror", site.folder / "stick", "12.4").status == 0
    assert site.run("cache", "clean", "--json").json["freed_bytes"] > len(NOISE)
    with Server(site.folder / "stick") as copy:
        site.assert_whole(site.run("install", "latest", "--mirror", copy.url))


@pytest.mark.parametrize("gcc", ["13.2.0", "14.2.0"])
def test_auto_stays_within_the_driver_and_says_why(site, gcc):
    small_mirror(site.mirror, "12.8.1")
    compilers = [{"kind": "gcc", "version": gcc, "path": "/usr/bin/gcc"}]
    machine = {
        "schema": 1,
        "host": {"os": "linux"},
        "driver": {"version": "550.54.15"},
        "compilers": compilers,
    }
    saved = write(site.folder / "node.json", json.dumps(machine))
    plan = site.run("install", "auto", "--for", saved, "--dry-run", "--json").json
    assert plan["version"] == "12.4.1" and "only up to 12.4" in plan["reasons"][-1]
    assert ("no installed compiler" in str(plan["reasons"])) == gcc.startswith("14")


@pytest.mark.skipif("CUDAENV_TEST_REDIST" not in os.environ, reason="takes a folder of NVIDIA's own files")
@pytest.mark.parametrize("platform", ["linux-x86_64", "linux-sbsa", "windows-x86_64"])
def test_nvidias_own_indexes(site, platform):
    folder = Path(os.environ["CUDAENV_TEST_REDIST"])
    for file in folder.glob("redistrib_*.json"):
        index, label = json.loads(file.read_text()), file.stem.split("_")[1]
        for profile in ("full", "minimal"):
            options = ["--mirror", folder, "--platform", platform, "--profile", profile]
            plan = site.run("install", label, *options, "--dry-run", "--json").json
            hashes = {archive["name"]: archive["sha256"] for archive in plan["archives"]}
            assert all(index[name][platform]["sha256"] == sha256 for name, sha256 in hashes.items())
            assert not any("Driver" in index[name]["license"] for name in hashes)
        parts = "cuda_nvcc cuda_cudart cuda_cccl cccl cuda_crt libnvvm visual_studio_integration".split()
        assert set(hashes) == {name for name in parts if platform in index.get(name, {})}


def test_files_that_reach_the_prefix_during_an_install_are_kept(site):
    prefix = site.folder / "cuda"

    class Intruder(list):
        def append(self, request):
            if request[0].startswith("cuda_nvcc"):
                write(prefix / "notes.txt", "mine")

    site.server.requests = Intruder()
    result = site.install("--prefix", prefix)
    assert result.status == 1 and "during the install" in result.err
    assert os.listdir(prefix) == ["notes.txt"]


def test_uninstall_spares_a_folder_with_the_users_files(site):
    prefix = site.folder / "cuda"
    site.install("--prefix", prefix, "--profile", "minimal")
    write(prefix / "thesis.tex")
    site.install("--prefix", prefix, "--profile", "default")
    for arguments in [["--dry-run"], []]:
        result = site.run("uninstall", prefix, *arguments)
        assert result.status == 1 and "thesis.tex" in result.err and (prefix / "bin/nvcc").exists()
    (prefix / "thesis.tex").unlink()
    assert site.run("uninstall", prefix).status == 0 and not prefix.exists()


@pytest.mark.parametrize(
    ("prefix", "why"),
    [("{}", "own files"), ("{}/home/toolkits", "own files"), ("/", "own files"), ("~/x", "~")],
)
def test_prefixes_that_cannot_be_the_toolkits_alone(site, prefix, why):
    site.install("--prefix", prefix.format(site.folder)).assert_refused(why)


def test_the_working_folder_is_not_replaced(site):
    (site.folder / "here").mkdir()
    run("install", "12.4", "--prefix", ".", env=site.env, cwd=site.folder / "here").assert_refused(
        "working folder"
    )


def test_a_path_that_nvcc_cannot_spell_is_warned_of(site):
    assert "':'" in site.install("--prefix", site.folder / "a:b", "--dry-run").out


def test_cache_clean_clears_up_beside_a_prefix(site):
    site.install("--prefix", site.folder / "cuda")
    left = write(site.folder / ".cuda.cudaenv-new/bin/half")
    assert site.run("cache", "clean").status == 0
    assert not left.parent.parent.exists() and (site.folder / "cuda/bin/nvcc").exists()


def test_a_mirror_needs_its_folder(site):
    site.run("mirror", "12.4", "13.0").assert_refused("folder")
