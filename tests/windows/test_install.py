"""cudaenv.exe installs from zips on a server that cuts its connection."""

import json
import subprocess

import pytest
from mirrors import FOREIGN, NOISE, Server, publish, small_mirror, with_foreign_names, zipped

from .wine import USER_ENVIRONMENT


def test_install_resume_extend_and_refuse(wine, tmp_path):
    wine.folder(r"C:\Zoë 张")
    toolkit = wine.local(r"C:\Zoë 张") / "toolkits/12.4.1"

    def install(*options):
        command = [wine.programs / "cudaenv.exe", "install", "12.4", "--mirror", server.url, *options]
        return wine.run(*command, CUDAENV_HOME=r"C:\Zoë 张")

    with Server(small_mirror(tmp_path)) as server:
        server.faults = ["cut"]
        first = install("--profile", "minimal")
        assert first.returncode == 0 and "outside ASCII" in str(first.stderr)
        assert server.starts() == [0, 100_000]
        assert install("--with", "cublas").returncode == 0
        publish(tmp_path, "12.4.1", "libnpp", zipped({"top/lib/nul.txt": b""}), "windows-x86_64")
        assert install("--with", "npp").returncode == 1
    assert (toolkit / "bin/nvcc").read_bytes() == NOISE and (toolkit / "lib/libcublas.so.12").exists()


@pytest.mark.parametrize("kind", ["zip", "pax", "gnu"])
def test_names_beyond_ascii_are_kept(wine, kind):
    mirror = small_mirror(wine.folder(r"C:\mirror"))
    publish(mirror, "12.4.1", "cuda_cccl", with_foreign_names(kind), "windows-x86_64")
    toolkit = wine.folder(r"C:\cudaenv") / "toolkits/12.4.1"
    result = wine.cudaenv("install", "12.4", "--mirror", r"C:\mirror", CUDAENV_HOME=r"C:\cudaenv")
    assert result.returncode == 0, result.stderr
    assert (toolkit / FOREIGN).read_text() == (toolkit / f"{FOREIGN}.h").read_text() == "text"


def test_apply_installs_from_a_lock_made_on_linux(wine, tmp_path):
    wine.folder(r"C:\cudaenv")
    text = json.dumps({"Toolkits": "12.4", "Profile": "minimal", "Mirror": "mirror"})
    state = wine.write(r"C:\site\cuda.json", text.encode("utf-16"))
    small_mirror(state.parent / "mirror")
    lock = [wine.linux_program, "apply", state, "--lock", "--platform", "windows-x86_64"]
    subprocess.run(lock, env={"HOME": str(tmp_path)}, check=True)
    changes = [
        wine.json("apply", r"C:\site\cuda.json", "--locked", CUDAENV_HOME=r"C:\cudaenv")["changed"]
        for _ in range(2)
    ]
    assert changes == [True, False] and wine.local(r"C:\cudaenv\toolkits\12.4.1\bin\nvcc.exe").exists()


def test_setup_foresees_folder_names_that_nvcc_cannot_use(wine):
    small_mirror(wine.folder(r"C:\mirror"))
    wine.folder(r"C:\Zoë 张")
    command = ["setup", "12.4", "--dry-run", "--profile", "minimal", "--mirror", r"C:\mirror"]
    assert "ASCII" not in wine.cudaenv(*command).stdout
    wine.set(USER_ENVIRONMENT, TEMP=r"C:\Zoë 张")
    said = wine.cudaenv(*command, CUDAENV_HOME=r"C:\Zoë 张").stdout
    assert "env.temp-unusable" in said and r"--prefix C:\cuda\12.4.1" in said
