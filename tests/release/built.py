"""The packages that tests/release-check built."""

import os
from pathlib import Path

RELEASE = Path(os.environ["CUDAENV_RELEASE"])
LIBRARIES = "bzip2 curl expat jansson libarchive openssl pcre2 xz yaml zlib zstd".split()


def package(pattern):
    (found,) = RELEASE.glob(pattern)
    return found


def assert_has_licences(folder, *more):
    assert sorted(file.stem for file in (folder / "licences").iterdir()) == sorted([*LIBRARIES, *more])
    assert all("opyright" in file.read_text(errors="replace") for file in (folder / "licences").iterdir())
