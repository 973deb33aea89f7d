"""cudaenv.exe on Wine's console, which a pseudo-terminal stands behind."""

import os
import pty
import re
import select
import subprocess

from .layouts import Studio, install_cuda
from .test_driver import install_driver
from .wine import WINE, windows_path

CONTROL_C_EXIT = 0xC000013A


def on_console(wine, *arguments, parent=(), press=("", b""), **variables):
    """`press` is a text to wait for and the key to answer it with."""
    wine.write_registry()
    ours, theirs = pty.openpty()
    program = windows_path(wine.programs / "cudaenv.exe")
    command = ["setsid", "--ctty", "--wait", *WINE, *parent, program, *arguments]
    awaited, key = press
    with subprocess.Popen(
        command, env={**wine.env, **variables}, stdin=theirs, stdout=theirs, stderr=theirs
    ) as child:
        os.close(theirs)
        shown = b""
        try:
            while select.select([ours], [], [], 20)[0] and (chunk := os.read(ours, 4096)):
                shown += chunk
                if key and awaited.encode() in shown:
                    os.write(ours, key)
                    key = None
        except OSError:  # that is how a pseudo-terminal ends
            pass
        else:
            child.kill()  # it has fallen silent, and may wait for ever
    os.close(ours)
    return child.returncode, shown.decode(errors="replace")


def test_the_console_shows_utf8_and_is_sent_colour(wine):
    install_cuda(wine, "12.6", root=r"C:\Zoë")
    _, shown = on_console(wine, "doctor", "--quick", WT_SESSION="1")
    assert "Zoë" in shown
    assert "✗" in shown
    # Wine's console passes our codes on, with its own for the cursor in between.
    assert "[31m" in re.sub(r"\x1b\[\?25[hl]", "", shown).replace("[1;31m", "[31m")
    assert "Zoë" in on_console(wine, "doctor", "--from", r"C:\Zoë\none.json")[1]


def test_a_double_click_leaves_the_window_open(wine):
    explorer = wine.write(r"C:\shell\explorer.exe", (wine.programs / "platform_test.exe").read_bytes())
    status, shown = on_console(wine, parent=(explorer, "open"), press=("Enter", b"\r"))
    assert status == 1
    assert shown.index("Verdict") < shown.index("Enter")


def test_ctrl_c_leaves_nothing_behind(wine):
    install_driver(wine)
    install_cuda(wine, "12.6", [Studio(wine, 2022)])
    status, _ = on_console(wine, "doctor", press=("Compiling", b"\x03"), FAKE_INIT="hang")
    assert status == CONTROL_C_EXIT & 0xFF
    assert list(wine.local(r"C:\windows\temp").glob("cudaenv-*")) == []
    running = wine.run(r"C:\windows\system32\wbem\wmic.exe", "process", "get", "caption").stdout.replace(
        "\0", ""
    )
    assert "wmic.exe" in running
    assert "cudaenv.exe" not in running
