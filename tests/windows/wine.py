"""A scratch Wine prefix whose drive and registry each test fills, and which is emptied between tests."""

import json
import os
import shutil
import subprocess
from pathlib import Path, PureWindowsPath

# Debian's `wine` is a script that complains on stderr when the 32-bit half, which we do not need, is absent.
WINE_PROGRAM = shutil.which("wine64", path="/usr/lib/wine") or shutil.which("wine")
# A heap placed at random covers an address that Windows reserves in one start of 3,000, and Wine gives up.
WINE = ["setarch", "--addr-no-randomize", WINE_PROGRAM]
WINESERVER = shutil.which("wineserver64", path="/usr/lib/wine") or shutil.which("wineserver")

MACHINE_ENVIRONMENT = r"HKEY_LOCAL_MACHINE\SYSTEM\CurrentControlSet\Control\Session Manager\Environment"
USER_ENVIRONMENT = r"HKEY_CURRENT_USER\Environment"
SYSTEM_PATH = r"%SystemRoot%\system32;%SystemRoot%"


class Expandable(str):
    """A REG_EXPAND_SZ value."""


def registry_literal(value):
    def hex_of(kind, text):
        return f"hex({kind}):" + text.encode("utf-16-le").hex(",")

    if value is None:
        return "-"
    if isinstance(value, int):
        return f"dword:{value:08x}"
    if isinstance(value, list):
        return hex_of(7, "\0".join(value) + "\0\0")
    return hex_of(2 if isinstance(value, Expandable) else 1, value + "\0")


class Wine:
    def __init__(self, prefix, programs, linux_program):
        self.programs, self.linux_program = programs, linux_program
        self.drive = prefix / "drive_c"
        self.env = {
            "PATH": os.defpath,
            "HOME": str(prefix),
            "LC_ALL": "C.UTF-8",
            "WINEPREFIX": str(prefix),
            "WINEDEBUG": "-all",
            "WINEDLLOVERRIDES": "mscoree,mshtml,winemenubuilder.exe=",
        }
        self.made, self.keys, self.values, self.undo, self.path = [], [], {}, {}, []
        quiet = {"env": self.env, "check": True, "stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
        # It stays for a while after each program, since it alone remembers which devices are present.
        subprocess.run([WINESERVER, "-p60"], **quiet)
        subprocess.run([*WINE, "wineboot", "-i"], **quiet)
        subprocess.run([*WINE, "winecfg", "-v", "win10"], **quiet)
        (self.drive / "users").rename(self.drive / "Users")
        self.reset()

    def stop(self):
        subprocess.run([WINESERVER, "-k"], env=self.env, check=False)
        subprocess.run([WINESERVER, "-w"], env=self.env, check=False)

    def local(self, path):
        """The Linux path of a path on drive C."""
        found = self.drive
        for part in PureWindowsPath(path).parts[1:]:
            names = os.listdir(found) if found.is_dir() else []
            found /= next((name for name in names if name.lower() == part.lower()), part)
        return found

    def folder(self, path):
        local = self.local(path)
        self.made += [new for new in (local, *local.parents) if not new.exists()][-1:]
        local.mkdir(parents=True, exist_ok=True)
        return local

    def write(self, path, contents=""):
        self.folder(str(PureWindowsPath(path).parent))
        local = self.local(path)
        self.made.append(local)
        local.write_bytes(
            contents if isinstance(contents, bytes) else contents.replace("\n", "\r\n").encode()
        )
        return local

    def remove(self, path):
        self._remove(self.local(path))

    @staticmethod
    def _remove(local):
        if local.is_dir():
            shutil.rmtree(local)
        else:
            local.unlink(missing_ok=True)

    def key(self, key, **values):
        """Adds a key that the prefix does not have of its own."""
        self.keys.append(key)
        self.values.setdefault(key, {}).update(values)

    def set(self, key, **values):
        """Sets values in one of the prefix's own keys."""
        self.values.setdefault(key, {}).update(values)
        self.undo.setdefault(key, {}).update(dict.fromkeys(values))

    def save_path(self, *folders):
        """Puts folders at the head of the machine's Path, as installers do."""
        self.path[:0] = folders
        self.set(MACHINE_ENVIRONMENT, Path=Expandable(";".join(self.path)))

    def reset(self):
        for local in self.made:
            self._remove(local)
        self.values = {**{"-" + key: {} for key in self.keys}, **self.undo}
        self.made, self.keys, self.undo, self.path = [], [], {}, []
        self.save_path(SYSTEM_PATH)
        self.set(USER_ENVIRONMENT, TEMP=r"C:\windows\temp", TMP=r"C:\windows\temp")

    def write_registry(self):
        if not self.values:
            return
        lines = ["Windows Registry Editor Version 5.00"]
        for key, values in self.values.items():
            lines += [f"[{key}]", *(f'"{name}"={registry_literal(value)}' for name, value in values.items())]
        self.values = {}
        (self.drive / "changes.reg").write_text("\r\n".join([*lines, ""]), encoding="utf-16")
        assert self.run("reg", "import", r"C:\changes.reg").returncode == 0

    def run(self, *command, cwd="C:\\", **variables):
        """Runs as from a new terminal: Wine reads the saved variables afresh, over those given here."""
        self.write_registry()
        return subprocess.run(
            [*WINE, *map(str, command)],
            env={**self.env, **variables},
            cwd=self.local(cwd),
            stdin=subprocess.DEVNULL,
            capture_output=True,
            encoding="utf-8",
            errors="replace",
            timeout=120,
            check=False,
        )

    def cudaenv(self, *arguments, after=None, **options):
        """`after` is lines of a batch file that the terminal has run before."""
        program = self.programs / "cudaenv.exe"
        if after is None:
            return self.run(program, *arguments, **options)
        line = subprocess.list2cmdline([windows_path(program), *arguments])
        self.write(r"C:\terminal.bat", f"@echo off\n{after}\n{line}\nexit %ERRORLEVEL%\n")
        return self.run("cmd", "/c", r"C:\terminal.bat", **options)

    def json(self, *arguments, **options):
        result = self.cudaenv(*arguments, "--json", **options)
        assert result.stdout.startswith("{"), result
        return json.loads(result.stdout)


def windows_path(path):
    return "Z:" + str(Path(path)).replace("/", "\\")
