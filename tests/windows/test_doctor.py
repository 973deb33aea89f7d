"""cudaenv.exe on machines as the installers leave them, healthy and with each fault."""

import copy
import json
import re

import pytest

from .layouts import KITS, PROGRAMS, PROGRAMS_X86, SDK, SOFTWARE, Studio, install_cuda
from .machines import doctor, finding, judge, problems
from .wine import MACHINE_ENVIRONMENT, SYSTEM_PATH, USER_ENVIRONMENT, Expandable

ZOE = r"C:\Users\Zoë 张"


def built_with(wine):
    """The folder of the cl.exe that nvcc found, and nvcc's arguments."""
    return wine.local(r"C:\nvcc.log").read_text().splitlines()


def pasted_prompt(fix):
    """What the fix's new cmd would run, were the line pasted into cmd."""
    return re.search(r"^ +cmd /k (.*)", fix, re.MULTILINE)[1] + " >nul"


@pytest.fixture
def studio(wine):
    return Studio(wine, 2022)


@pytest.fixture
def cuda(wine, studio):
    return install_cuda(wine, "12.6", [studio])


@pytest.mark.parametrize(
    ("year", "release", "msvc"),
    [
        (2008, "4.1", "15.00.30729"),
        (2010, "4.1", "16.00.40219"),
        (2012, "5.5", "17.00.61030"),
        (2013, "7.5", "18.00.40629"),
        (2015, "9.2", "19.00.24215"),
        (2017, "11.8", "19.16.27023"),
        (2019, "11.8", "19.29.30133"),
        (2022, "12.6", "19.44.35207"),
        (2022, "13.0", "19.44.35207"),
        (2026, "13.2", "19.50.35717"),
    ],
)
def test_a_healthy_machine_builds_from_a_plain_prompt(wine, year, release, msvc):
    studio = Studio(wine, year)
    root = install_cuda(wine, release, [studio])
    report = doctor(wine)
    snapshot = report["snapshot"]
    assert (report["verdict"], problems(report)) == ("build-only", {})
    assert [probe["status"] for probe in report["probes"]] == ["built"] * 3
    assert [(each["path"], each["origin"], each["active"]) for each in snapshot["toolkits"]] == [
        (root, "nvidia", True)
    ]
    assert snapshot["toolkits"][0]["version"].startswith(release)
    assert [(each["kind"], each["version"]) for each in snapshot["compilers"]] == [("msvc", msvc)]
    assert snapshot["windows"]["visual_studios"][0]["customizations"][0]["releases"] == [release]
    assert (snapshot["host"]["os"], snapshot["host"]["arch"]) == ("windows", "x86_64")
    assert studio.vcvars in finding(report, "compiler.not-on-path")["fix"]
    assert ("--use-local-env" in built_with(wine)[1]) == (year >= 2017)


def test_side_by_side_each_toolkit_gets_a_studio_that_it_accepts(wine):
    old, new = Studio(wine, 2019), Studio(wine, 2022)
    install_cuda(wine, "11.8", [old, new])
    install_cuda(wine, "13.0", [old, new])
    report = doctor(wine)
    assert (problems(report), len(report["snapshot"]["toolkits"])) == ({}, 2)
    assert built_with(wine)[0].startswith(new.path)
    assert "error" not in problems(doctor(wine, "--toolkit", "11.8")).values()
    assert built_with(wine)[0].startswith(old.path)


def test_side_by_side_with_no_known_limit_the_oldest_studio_is_tried(wine):
    old = Studio(wine, 2008)
    Studio(wine, 2013)
    install_cuda(wine, "4.1", [old])
    assert problems(doctor(wine)) == {}
    assert built_with(wine)[0].startswith(old.path)


def test_a_developer_prompt_is_used_as_it_is(wine, studio, cuda):
    report = doctor(wine, after=studio.prompt())
    assert [each["id"] for each in report["findings"]] == ["gpu.none"]
    assert "--use-local-env" not in built_with(wine)[1]


def test_an_old_studios_bin_folder_on_path_is_no_wrong_bitness(wine):
    studio = Studio(wine, 2013)
    install_cuda(wine, "7.5", [studio])
    wine.save_path(rf"{studio.path}\VC\bin")
    assert problems(doctor(wine)) == {}


def test_no_visual_studio(wine):
    install_cuda(wine, "11.8")
    report = doctor(wine)
    assert problems(report) == {"compiler.missing": "error"}
    assert "Microsoft.VisualStudio.2019.BuildTools" in finding(report, "compiler.missing")["fix"]


def test_an_empty_machine_is_told_of_the_compiler_too(wine):
    report = doctor(wine)
    assert report["verdict"] == "absent"
    assert report["snapshot"]["host"]["kernel"].startswith("10.0.")
    assert "BuildTools" in finding(report, "toolkit.missing")["fix"]


def test_an_incomplete_toolkit(wine, cuda):
    wine.remove(rf"{cuda}\lib\x64\cudart_static.lib")
    report = doctor(wine, "--quick")
    assert problems(report) == {"toolkit.incomplete": "error"}
    assert "cudart_static.lib" in finding(report, "toolkit.incomplete")["summary"]


def test_a_failed_build_is_an_error_whatever_is_wrong_with_temp(wine, studio):
    root = install_cuda(wine, "12.6", [studio])
    wine.folder(ZOE)
    wine.set(USER_ENVIRONMENT, TEMP=r"C:\gone")
    assert [probe["status"] for probe in doctor(wine)["probes"]] == ["built"] * 3
    wine.set(USER_ENVIRONMENT, TEMP=ZOE)
    wine.write(studio.vcvars, f'@set "PATH={built_with(wine)[0]};%PATH%"\n@set "TEMP=%FOREIGN%"\n')
    report = doctor(wine, "--toolkit", root, FOREIGN=ZOE)
    assert (report["verdict"], report["build"]["status"]) == ("broken", "failed")


def test_no_cpp_workload(wine):
    studio = Studio(wine, 2022, toolsets=[])
    install_cuda(wine, "12.6")
    report = doctor(wine)
    assert problems(report) == {"compiler.missing": "error"}
    assert re.search(r"modify.*Workload\.NativeDesktop", finding(report, "compiler.missing")["fix"])
    assert studio.path in finding(report, "compiler.missing")["fix"]


def test_no_windows_sdk(wine):
    install_cuda(wine, "12.6", [Studio(wine, 2022, sdk=False)])
    assert problems(doctor(wine)) == {"compiler.env-incomplete": "error"}


def test_a_failing_vcvars_is_quoted(wine, studio, cuda):
    wine.write(studio.vcvars, "@echo [ERROR:vcvars.bat] Toolset directory was not found.\n@exit 1\n")
    report = doctor(wine)
    assert problems(report) == {"compiler.env-incomplete": "error"}
    assert "Toolset directory" in str(finding(report, "compiler.env-incomplete")["evidence"])


def test_a_vcvars_that_fails_with_status_0_is_blamed_on_what_trips_it(wine, studio, cuda):
    wine.write(studio.vcvars, "@echo [ERROR:VsDevCmd.bat] *** VsDevCmd.bat encountered errors.\n")
    report = doctor(wine)
    assert problems(report) == {"compiler.env-incomplete": "error"}
    assert "repair Visual Studio 2022" in finding(report, "compiler.env-incomplete")["fix"]

    def fix_for(path, **build):
        changed = copy.deepcopy(report)
        changed["build"].update(build)
        changed["snapshot"]["variables"]["PATH"] = rf"{cuda}\bin;{path}"
        judged = judge(wine, changed)
        assert problems(judged) == {"compiler.env-incomplete": "error"}
        return finding(judged, "compiler.env-incomplete")["fix"]

    system = "C:\\WINDOWS\\System32\\"
    quoted = rf'{system};"{PROGRAMS_X86}\NVIDIA Corporation\PhysX\Common"'
    assert "repair" in fix_for(system)
    assert "$env:Path = $env:Path -replace '\"'" in fix_for(quoted)
    assert r"$env:SystemRoot\System32" in fix_for(system + "Wbem")
    assert "EditEnvironmentVariables" in fix_for(system + r";C:\tools" * 800)
    assert "--timeout" in fix_for(system, error="vcvarsall.bat did not finish within 60 s", timed_out=True)
    from_nvcc = "nvcc fatal   : Could not set up the environment for Microsoft Visual Studio using"
    assert "-replace" in fix_for(quoted, status="failed", error=from_nvcc, output=from_nvcc)


@pytest.mark.parametrize(
    ("year", "release", "cause", "cure"),
    [
        (2022, "12.1", "compiler.too-new", "Component.VC.14.39.17.9.x86.x64"),
        (2026, "13.0", "compiler.too-new", "Component.VC.14.44.17.14.x86.x64"),
        (2017, "13.0", "compiler.too-old", "Microsoft.VisualStudio.2022.BuildTools"),
        (2019, "7.5", "compiler.too-new", "Visual Studio 2013"),
    ],
)
def test_no_toolset_suits(wine, year, release, cause, cure):
    install_cuda(wine, release, [Studio(wine, year)])
    report = doctor(wine)
    assert problems(report) == {cause: "error"}
    assert cure in finding(report, cause)["fix"]


def test_an_installed_toolset_that_would_do_is_used_and_named(wine):
    studio = Studio(wine, 2022, toolsets=["14.44.35207", "14.39.33519"])
    install_cuda(wine, "12.1", [studio])
    plain = doctor(wine)
    assert (plain["verdict"], problems(plain)) == ("build-only", {"compiler.too-new": "warning"})
    assert "14.39.33519" in built_with(wine)[0]
    developer = doctor(wine, after=studio.prompt())
    assert problems(developer) == {"compiler.too-new": "error"}
    fix = finding(developer, "compiler.too-new")["fix"]
    assert "x64 /vcvars_ver=14.39.33519" in fix
    assert problems(doctor(wine, after=pasted_prompt(fix))) == {}


def test_both_gates_are_read_from_the_installed_headers(wine, studio):
    root = install_cuda(wine, "12.1", [studio])
    header = wine.local(rf"{root}\include\crt\host_config.h")
    header.write_text(header.read_text().replace("1940", "1950"))
    report = doctor(wine)
    assert problems(report) == {"compiler.stl-mismatch": "error"}
    assert "12.4" in finding(report, "compiler.stl-mismatch")["summary"]
    wine.write(rf"{studio.path}\VC\Tools\MSVC\14.44.35207\include\yvals_core.h")
    assert problems(doctor(wine, "--quick")) == {}


def test_an_x86_prompt(wine, studio, cuda):
    report = doctor(wine, after=studio.prompt("x86"))
    assert problems(report) == {"compiler.wrong-bitness": "error"}
    fix = finding(report, "compiler.wrong-bitness")["fix"]
    assert pasted_prompt(fix) == studio.prompt()
    assert "PowerShell" not in fix


def test_express_has_no_x64_compiler(wine):
    install_cuda(wine, "4.1", [Studio(wine, 2008, edition="Express", x64=False)])
    assert problems(doctor(wine, "--quick")) == {"compiler.wrong-bitness": "error"}


@pytest.mark.parametrize(
    ("year", "release", "source"), [(2022, "12.6", "MSBuildExtensions"), (2008, "4.1", "rules")]
)
def test_visual_studio_came_after_cuda(wine, year, release, source):
    root = install_cuda(wine, release)
    studio = Studio(wine, year)
    report = doctor(wine, "--quick")
    assert problems(report) == {"vs.integration-missing": "warning"}
    fix = finding(report, "vs.integration-missing")["fix"]
    assert rf"{root}\extras\visual_studio_integration\{source}" in fix
    assert studio.customizations in fix
    assert "administrator" in fix


@pytest.mark.parametrize(("value", "scope"), [(None, "User"), (r"C:\moved\v12.6", "Machine")])
def test_the_versioned_variable_or_its_folder_is_gone(wine, cuda, value, scope):
    wine.set(MACHINE_ENVIRONMENT, CUDA_PATH_V12_6=value)
    report = doctor(wine, "--quick")
    assert problems(report) == {"vs.toolkit-dir-empty": "warning"}
    fix = finding(report, "vs.toolkit-dir-empty")["fix"]
    assert f"SetEnvironmentVariable('CUDA_PATH_V12_6', '{cuda}', '{scope}')" in fix
    assert "into PowerShell" in fix


def test_cuda_path_and_path_name_different_toolkits(wine, studio, cuda):
    install_cuda(wine, "13.0", [studio])
    wine.set(USER_ENVIRONMENT, CUDA_PATH=cuda)
    report = doctor(wine, "--quick")
    assert problems(report) == {"env.home-mismatch": "warning"}
    assert "SetEnvironmentVariable('CUDA_PATH'" in finding(report, "env.home-mismatch")["fix"]


def test_variables_that_name_a_removed_toolkit(wine, studio, cuda):
    wine.remove(install_cuda(wine, "11.8"))
    assert problems(doctor(wine, "--quick")) == {"env.home-invalid": "warning", "env.stale-entry": "warning"}


def test_spelling_and_what_other_installers_leave_are_no_fault(wine, studio, cuda):
    others = (
        rf"{cuda}\libnvvp;{PROGRAMS_X86}\NVIDIA Corporation\PhysX\Common;"
        rf"{PROGRAMS}\NVIDIA Corporation\Nsight Compute 2024.3.0" + "\\"
    )
    wine.write(studio.record, wine.local(studio.record).read_text().encode("utf-8-sig"))
    wine.set(
        MACHINE_ENVIRONMENT,
        CUDA_PATH=cuda.upper() + "\\",
        CUDA_PATH_V12_6=cuda.lower() + "\\",
        CUDA_PATH_V11_8=cuda.replace("12.6", "11.8"),
        Path=Expandable(f'"{cuda.lower()}\\BIN\\";;{SYSTEM_PATH};{others}'),
    )
    report = doctor(wine, "--quick")
    assert (problems(report), len(report["snapshot"]["toolkits"])) == ({}, 1)


def test_a_path_with_variables_must_be_expandable(wine, cuda):
    path = rf"%CUDA_PATH%\bin;{SYSTEM_PATH}"
    wine.set(MACHINE_ENVIRONMENT, Path=Expandable(path))
    assert problems(doctor(wine, "--quick")) == {}
    wine.set(MACHINE_ENVIRONMENT, Path=r"%CUDA_PATH%\bin;C:\windows\system32")
    assert problems(doctor(wine, "--quick")) == {"env.path-not-expandable": "warning"}


@pytest.mark.parametrize(
    ("last", "expected"),
    [(r"C:\Program Files\NVIDIA GPU Comp", {"env.path-truncated": "warning"}), (PROGRAMS, {})],
)
def test_a_path_of_1024_characters_is_cut_only_when_its_last_folder_is(wine, cuda, last, expected):
    wine.set(USER_ENVIRONMENT, Path=(r"C:\Zoë;" * 200)[: 1023 - len(last)] + ";" + last)
    assert problems(doctor(wine, "--quick")) == expected


@pytest.mark.parametrize(
    ("middle", "expected"),
    [(rf"{PROGRAMS}\NVIDIA GPU Comp", {"env.path-truncated": "warning"}), (r"C:\gone", {})],
)
def test_a_cut_is_found_after_more_was_appended(wine, cuda, middle, expected):
    wine.set(USER_ENVIRONMENT, Path=(r"C:\x;" * 300)[: 1023 - len(middle)] + f";{middle};{PROGRAMS}")
    assert problems(doctor(wine, "--quick")) == expected


def test_a_terminal_from_before_the_install(wine, cuda):
    old = 'set "PATH=C:\\windows\\system32"\nset CUDA_PATH=\nset CUDA_PATH_V12_6='
    assert problems(doctor(wine, "--quick", after=old)) == {"env.stale-terminal": "warning"}


def test_a_terminal_switched_on_purpose_is_not_stale(wine, studio, cuda):
    install_cuda(wine, "13.0", [studio])
    switched = f'set "PATH={cuda}\\bin;%PATH%"\nset "CUDA_PATH={cuda}"'
    assert problems(doctor(wine, "--quick", after=switched)) == {}


def test_nvcc_is_not_on_path(wine, cuda):
    wine.set(MACHINE_ENVIRONMENT, Path=Expandable(SYSTEM_PATH))
    report = doctor(wine)
    assert (report["verdict"], problems(report)) == ("build-only", {"env.nvcc-not-on-path": "warning"})


def test_cuda_13_needs_bin_x64_on_path(wine, studio):
    root = install_cuda(wine, "13.0", [studio])
    wine.set(MACHINE_ENVIRONMENT, Path=Expandable(rf"{root}\bin;{SYSTEM_PATH}"))
    report = doctor(wine, "--quick")
    assert problems(report) == {"env.library-path": "warning"}
    assert rf"{root}\bin\x64" in finding(report, "env.library-path")["fix"]


def test_build_tools_in_a_moved_cache_saved_as_utf16(wine):
    tools = Studio(wine, 2022, edition="BuildTools")
    wine.write(r"C:\Cache\_Instances\1\state.json", wine.local(tools.record).read_text().encode("utf-16"))
    wine.remove(tools.record)
    wine.key(rf"{SOFTWARE}\Policies\Microsoft\VisualStudio\Setup", CachePath=r"C:\Cache")
    windows = wine.json("detect")["windows"]
    assert [(each["name"], each["has_ide"]) for each in windows["visual_studios"]] == [
        ("Visual Studio 2022 Build Tools", False)
    ]
    assert windows["sdks"] == [SDK]
    wine.remove(rf"{KITS}\Include\{SDK}\ucrt")
    assert wine.json("detect")["windows"]["sdks"] == []


def test_vswhere_makes_up_for_a_damaged_record(wine, studio):
    wine.write(studio.record, "{")
    assert wine.json("detect")["windows"]["visual_studios"] == []
    installer = rf"{PROGRAMS_X86}\Microsoft Visual Studio\Installer"
    wine.write(rf"{installer}\vswhere.exe", (wine.programs / "fake_vswhere.exe").read_bytes())
    answer = {"installationPath": studio.path, "installationVersion": "17.14.36408.4"}
    wine.write(
        rf"{installer}\answer.json",
        json.dumps([{**answer, "productId": "Microsoft.VisualStudio.Product.Community"}]),
    )
    assert [each["path"] for each in wine.json("detect")["windows"]["visual_studios"]] == [studio.path]


def test_a_conda_toolkit(wine, studio):
    wine.write(r"C:\envs\gpu\conda-meta\history")
    install_cuda(wine, "12.6", root=r"C:\envs\gpu\Library", save=False)
    toolkits = wine.json("detect", CONDA_PREFIX=r"C:\envs\gpu")["toolkits"]
    assert [(each["path"], each["origin"]) for each in toolkits] == [(r"C:\envs\gpu\Library", "conda")]


def test_every_command_works_for_a_user_with_a_foreign_name(wine, studio):
    root = install_cuda(wine, "12.6", [studio], root=rf"{ZOE}\cuda")
    temp = wine.folder(rf"{ZOE}\AppData\Local\Temp")
    wine.set(USER_ENVIRONMENT, TEMP=rf"{ZOE}\AppData\Local\Temp")
    program = wine.write(rf"{ZOE}\cudaenv.exe", (wine.programs / "cudaenv.exe").read_bytes())
    wine.write(rf"{ZOE}\.cuda-version", "12.6\n")

    def run(*arguments):
        return wine.run(program, *arguments, cwd=ZOE)

    report = json.loads(run("doctor", "--json").stdout)
    assert report["verdict"] == "build-only"
    assert problems(report) == {"env.temp-unusable": "warning", "toolkit.path-unusable": "warning"}
    assert report["snapshot"]["pin"]["file"] == rf"{ZOE}\.cuda-version"
    wine.write(rf"{ZOE}\报告.json", json.dumps(report).encode("utf-16"))
    assert root in run("doctor", "--from", "报告.json").stdout
    assert root in run("detect").stdout
    assert run("probe", "--keep", rf"{ZOE}\探针").returncode == 3
    assert wine.local(rf"{ZOE}\探针\cudaenv-probes.exe").is_file()
    assert run("compat", "--cuda", "12.6", "--compiler", "msvc-19.44", "--os", "windows").returncode == 0
    assert run("manifest", "show").returncode == 0
    assert [*temp.iterdir(), *wine.local(r"C:\ProgramData").glob("cudaenv-*")] == []


def test_compat(wine):
    for release, msvc, cause in [
        ("12.1", "19.39", None),
        ("12.1", "19.40", "compiler.too-new"),
        ("11.5", "19.29", None),
        ("13.0", "19.16", "compiler.too-old"),
    ]:
        result = wine.cudaenv("compat", "--cuda", release, "--compiler", f"msvc-{msvc}", "--json")
        assert result.returncode == (1 if cause else 0), (release, msvc)
        assert (cause or "schema") in result.stdout
