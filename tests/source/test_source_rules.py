"""Rules of the architecture that a compiler does not check."""

import os
import re
import subprocess

import pytest
from harness import SOURCE, SYSTEM_PATH


def sources():
    return sorted((SOURCE / "src").rglob("*.[ch]"))


def test_only_one_file_prints_results_and_errors():
    """So credentials are hidden in one place. The others print fixed words, or talk to a parent process."""
    printers = {
        str(file.relative_to(SOURCE / "src"))
        for file in sources()
        if re.search(
            r"\b(?:v?printf|puts|putchar|perror)\(|\b(?:v?fprintf|fputs|fputc|fwrite)\(.*std(?:out|err)",
            file.read_text(),
        )
    }
    others = {
        "base/arena.c",
        "base/pattern.c",
        "facts/driver/answer.c",
        "facts/driver/helper.c",
        "platform/win32/console.c",
    }
    assert printers - others == {"cli/output.c"}


def test_only_the_driver_helper_loads_libraries():
    users = {file.parent.name for file in sources() if "library_open(" in file.read_text()}
    assert users == {"driver", "platform", "posix", "win32"}


@pytest.mark.once
@pytest.mark.slow
def test_the_release_binary_needs_only_glibc(tmp_path):
    # As on a machine with no micromamba. tests/release-check has the build for glibc 2.17.
    build = [SOURCE / "installer/build-release", "linux", tmp_path / "a folder"]
    subprocess.run(build, env={**os.environ, "PATH": SYSTEM_PATH}, check=True)
    program = tmp_path / "a folder/cudaenv"
    dynamic = subprocess.run(["readelf", "-d", program], capture_output=True, text=True).stdout
    needed = set(re.findall(r"Shared library: \[(\w+)", dynamic))
    assert "libc" in needed and needed <= {"libc", "libm", "libdl", "libpthread", "librt", "ld"}
    assert subprocess.run([program, "compat", "--cuda", "12.4"], cwd="/", capture_output=True).returncode == 0
