"""The Windows packages, under Wine."""

import json
import shlex
import shutil
import time
import zipfile

import pytest
from built import RELEASE, assert_has_licences, package
from releases import output_of, served
from windows.wine import MACHINE_ENVIRONMENT, USER_ENVIRONMENT, WINE, Wine, windows_path

UNINSTALL = r"\Software\Microsoft\Windows\CurrentVersion\Uninstall\cudaenv"


@pytest.fixture(scope="module")
def wine(tmp_path_factory):
    prefix = tmp_path_factory.mktemp("wine")
    session = Wine(prefix, None, None)
    yield session
    session.stop()
    shutil.rmtree(prefix)


def assert_doctor_runs(wine, *command):
    result = wine.run(*command, "doctor", "--json")
    assert json.loads(result.stdout)["snapshot"]["host"]["os"] == "windows", result


def saved(wine, key, name):
    result = wine.run("reg", "query", key, "/v", name)
    return result.stdout.split("_SZ")[1].strip() if result.returncode == 0 else None


@pytest.mark.parametrize(
    ("switches", "hive", "variables", "ending"),
    [
        ([], "HKCU", USER_ENVIRONMENT, r"\AppData\Local\Programs\cudaenv"),
        (["/AllUsers"], "HKLM", MACHINE_ENVIRONMENT, r"C:\Program Files\cudaenv"),
        ([r"/D=C:\my", "tools"], "HKCU", USER_ENVIRONMENT, r"C:\my tools"),
    ],
)
def test_the_installer_runs_silently(wine, switches, hive, variables, ending):
    before = saved(wine, variables, "Path")
    for _ in range(2):
        assert wine.run(package("*-windows-x86_64.exe"), "/S", *switches).returncode == 0
    folder = saved(wine, hive + UNINSTALL, "InstallLocation")
    assert folder.endswith(ending)
    assert saved(wine, variables, "Path").lower() == ";".join(filter(None, [before, folder])).lower()
    assert_doctor_runs(wine, "cmd", "/c", "cudaenv")
    assert_has_licences(wine.local(folder), "mingw-w64-common")

    mine = wine.write(folder + r"\docs\mine.txt")
    wine.write(r"C:\remove.bat", saved(wine, hive + UNINSTALL, "QuietUninstallString"))
    wine.run("cmd", "/c", r"C:\remove.bat")
    deadline = time.monotonic() + 60
    while saved(wine, hive + UNINSTALL, "DisplayName"):  # the uninstaller goes on in a copy of itself
        assert time.monotonic() < deadline
    assert [path for path in wine.local(folder).rglob("*") if path.is_file()] == [mine]
    assert saved(wine, variables, "Path") == before


def test_the_installer_can_leave_path_alone_and_says_when_it_fails(wine):
    installer, before = package("*-windows-x86_64.exe"), saved(wine, USER_ENVIRONMENT, "Path")
    wine.write(r"C:\file")
    assert wine.run(installer, "/S", r"/D=C:\file\cudaenv").returncode == 2
    wine.write(r"C:\taken\cudaenv.exe\a folder is in the way")
    assert wine.run(installer, "/S", r"/D=C:\taken").returncode == 2
    assert wine.run(installer, "/S", "/NoPath", r"/D=C:\quiet").returncode == 0
    assert wine.local(r"C:\quiet\cudaenv.exe").is_file() and saved(wine, USER_ENVIRONMENT, "Path") == before


def test_install_ps1_in_powershell_for_windows(wine, conda):
    pwsh = conda("powershell-windows", "--platform=win-64", "--no-deps", "powershell") / "powershell/pwsh.exe"
    code = r"""& {
        Invoke-RestMethod "$env:CUDAENV_DOWNLOAD_URL/install.ps1" | Invoke-Expression
        cudaenv completions powershell | Out-String | Invoke-Expression
        (TabExpansion2 'cudaenv.exe unin' 16).CompletionMatches.CompletionText
    } *> C:\said.txt"""
    wine.write(r"C:\try.ps1", code)
    # Under Wine, PowerShell needs a terminal, and .NET's files need mscoree.
    command = shlex.join(
        [*WINE, str(pwsh), "-NoProfile", "-ExecutionPolicy", "Bypass", "-File", r"C:\try.ps1"]
    )
    with served(RELEASE) as address:
        variables = {**wine.env, "WINEDLLOVERRIDES": "", "CUDAENV_DOWNLOAD_URL": address}
        output_of("script", "-qec", command, "/dev/null", env=variables, timeout=300)
    said = wine.local(r"C:\said.txt").read_text()
    assert said.startswith("Installed") and said.endswith("\nuninstall\n"), said
    assert_doctor_runs(wine, "cmd", "/c", "cudaenv")
    folder = wine.local(said.splitlines()[0].split(" as ")[1]).parent
    assert_has_licences(folder, "mingw-w64-common")
    assert "'doctor --'" in (folder / "completions/cudaenv.ps1").read_text()


def test_the_wheel(wine, tmp_path):
    zipfile.ZipFile(package("*win_amd64.whl")).extractall(tmp_path)
    assert_doctor_runs(wine, *map(windows_path, tmp_path.glob("*.data/scripts/cudaenv.exe")))
