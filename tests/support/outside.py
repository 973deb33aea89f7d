"""What tests need from outside the project: kept between runs, or a reason to skip."""

import fcntl
import os
import shutil
import subprocess

import pytest
from harness import CACHE


def unavailable(reason):
    """CI has everything, so there a skip would hide a test."""
    (pytest.fail if os.environ.get("CI") else pytest.skip)(reason)


def cached(name, command):
    """The folder that `command` fills, made once and kept between runs."""
    folder, finished = CACHE / name, CACHE / f"{name}.finished"
    CACHE.mkdir(parents=True, exist_ok=True)
    with open(CACHE / "fixtures.lock", "w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)  # the two passes run side by side
        if not finished.exists():
            shutil.rmtree(folder, ignore_errors=True)
            subprocess.run(command(folder), check=True)
            finished.touch()
    return folder
