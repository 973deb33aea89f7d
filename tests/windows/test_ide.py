"""ide and new on Windows: each Visual Studio's folders and registry, and the projects made for it."""

import json
import re
from urllib.parse import unquote
from xml.etree import ElementTree

import pytest

from .layouts import SDK, SOFTWARE_32, Studio, install_cuda
from .machines import doctor, finding, problems
from .wine import USER_ENVIRONMENT, windows_path

HOME, WORK = r"C:\cudaenv", r"C:\work"
CPP = "{B2F072B0-ABC1-11D0-9D62-00C04FD9DFD9}"
ASSIST = r"HKEY_CURRENT_USER\Software\Whole Tomato\Visual Assist X"
MSBUILD = {"": "http://schemas.microsoft.com/developer/msbuild/2003"}
FOLDERS = "[VC\\VC_OBJECTS_PLATFORM_INFO\\Win32\\Directories]\r\n"
FOLDERS += "Include Dirs=%s$(VCInstallDir)include\r\nLibrary Dirs=%s\r\n"


@pytest.fixture
def wine(wine):
    wine.folder(HOME)
    wine.folder(WORK)
    wine.set(USER_ENVIRONMENT, CUDAENV_HOME=HOME, CUDA_PATH_V12_6=None)
    return wine


def succeed(wine, *arguments, **options):
    result = wine.cudaenv(*arguments, cwd=WORK, **options)
    assert result.returncode == 0, result.stdout + result.stderr
    return result.stdout


def changes(wine, *arguments, **options):
    return wine.json(*arguments, "--dry-run", cwd=WORK, **options)["actions"]


def names(wine, folder):
    return sorted(file.name for file in wine.local(folder).iterdir())


def stored(wine, key, *value):
    found = re.search(r"REG_SZ +(.*)", wine.run("reg", "query", key, *value).stdout)
    return found and found[1]


def map_cpp(wine, number):
    parent = rf"{SOFTWARE_32}\Microsoft\VisualStudio\{number}\Languages\File Extensions"
    wine.key(parent)
    assert wine.run("reg", "add", rf"{parent}\.cpp", "/ve", "/d", CPP, "/f").returncode == 0
    return parent


def test_each_visual_studio_gets_its_files_once_and_undo_takes_them_back(wine):
    studios = [Studio(wine, year) for year in (2010, 2015, 2017, 2022, 2026)]
    tools, without_cpp = Studio(wine, 2019, edition="BuildTools"), Studio(wine, 2019, toolsets=[])
    older_targets = studios[-1].customizations.replace("v180", "v170")
    wine.folder(older_targets)
    extensions = map_cpp(wine, "14.0")
    install_cuda(wine, "12.6")
    keywords = wine.write(rf"{studios[3].path}\Common7\IDE\usertype.dat", "mine\n__global__")
    assert "vs.integration-missing" in problems(doctor(wine, "--quick"))

    said = succeed(wine, "ide", "--yes")
    for folder in [each.customizations for each in [*studios, tools]] + [older_targets]:
        assert names(wine, folder) == ["CUDA 12.6.props", "CUDA 12.6.targets", "CUDA 12.6.xml"]
    assert names(wine, without_cpp.customizations) == []
    words = keywords.read_bytes().split(b"\r\n")
    assert words[:3] == [b"mine", b"__global__", b"__device__"] and len(words) == len(set(words))
    assert [stored(wine, rf"{extensions}\{each}", "/ve") for each in (".cu", ".cuh")] == [CPP, CPP]
    assert re.findall(r"If Visual Studio (\d+)", said) == ["2026", "2022", "2017", "2010"]
    assert problems(doctor(wine, "--quick")) == {} and changes(wine, "ide") == []

    succeed(wine, "undo")
    assert keywords.read_bytes() == b"mine\r\n__global__" and names(wine, tools.customizations) == []
    assert stored(wine, rf"{extensions}\.cu", "/ve") != CPP


def test_without_elevation_it_prints_the_command_and_does_the_rest(wine):
    Studio(wine, 2015)
    extensions = map_cpp(wine, "14.0")
    root = install_cuda(wine, "12.6", save=False)
    program = windows_path(wine.programs / "cudaenv.exe")
    result = wine.run(
        wine.programs / "unelevated.exe", "--", program, "ide", "vs", "--yes", "--json", cwd=WORK
    )
    report = json.loads(result.stdout)
    assert (result.returncode, report["needs_admin"]) == (1, True)
    assert report["left_to_user"][0].endswith(f"cudaenv.exe' ide vs --yes --toolkit '{root}'")
    assert stored(wine, rf"{extensions}\.cu", "/ve") != CPP
    assert stored(wine, USER_ENVIRONMENT, "/v", "CUDA_PATH_V12_6") == root


def test_2008_gets_rules_and_folders(wine):
    studio = Studio(wine, 2008)
    root = install_cuda(wine, "4.1")
    assert "VC++ Directories, add " + root in succeed(wine, "ide", "vs", "--yes")
    assert names(wine, studio.customizations) == ["NvCudaRuntimeApi.rules", "NvCudaRuntimeApi.v4.1.rules"]
    local = wine.run("cmd", "/c", "echo %LOCALAPPDATA%").stdout.strip()
    file = wine.write(
        rf"{local}\Microsoft\VisualStudio\9.0\VCComponents.dat", (FOLDERS % ("", "")).encode("utf-16")
    )
    assert "VC++ Directories" not in succeed(wine, "ide", "vs", "--yes")
    assert file.read_bytes() == (FOLDERS % (rf"{root}\include;", rf"{root}\lib\Win32")).encode("utf-16")
    assert changes(wine, "ide", "vs") == []


def test_an_unpacked_toolkit_gets_the_variable_that_its_customisations_read(wine):
    Studio(wine, 2022)
    root = install_cuda(wine, "12.6", root=rf"{WORK}\cuda", save=False)
    succeed(wine, "ide", "vs", "--yes", "--toolkit", root)
    assert stored(wine, USER_ENVIRONMENT, "/v", "CUDA_PATH_V12_6") == root


def test_visual_assist_is_noticed_and_told(wine):
    install_cuda(wine, "12.6", [Studio(wine, 2022)])
    wine.key(ASSIST)
    wine.key(rf"{ASSIST}\VANet17", ExtSource=".c;.cpp;.cuda", ExtHeader=".h;.CUH;")
    assert finding(doctor(wine, "--quick"), "ide.not-configured")["severity"] == "info"
    succeed(wine, "ide", "visual-assist", "--yes")
    lists = [stored(wine, rf"{ASSIST}\VANet17", "/v", name) for name in ("ExtSource", "ExtHeader")]
    assert lists == [".c;.cpp;.cuda;.cu;", ".h;.CUH;"]
    # What a Visual Studio that is gone has left behind.
    wine.key(rf"{ASSIST}\VANet16", ExtSource=".c;")
    assert "ide.not-configured" not in [each["id"] for each in doctor(wine, "--quick")["findings"]]


def test_notepad_gets_a_well_formed_language(wine):
    folder = wine.run("cmd", "/c", "echo %APPDATA%").stdout.strip() + r"\Notepad++"
    wine.folder(folder)
    assert "Set up for CUDA: Notepad++." in succeed(wine, "ide", "notepad++", "--yes")
    install_cuda(wine, "12.6", [Studio(wine, 2022)])
    assert "Notepad++" in succeed(wine, "ide", "--yes")
    language = ElementTree.parse(wine.local(rf"{folder}\userDefineLangs\cudaenv-cuda.xml")).find("UserLang")
    assert language.get("ext") == "cu cuh"
    assert "__global__" in language.find("KeywordLists/Keywords[@name='Keywords1']").text.split()


@pytest.mark.parametrize(
    ("year", "toolsets", "release", "wanted"),
    [
        (2022, None, "13.0", ("v143", "", "10.0", "Version 17")),
        (2022, ["14.44.35207", "14.39.33519"], "12.1", ("v143", "14.39.33519", "10.0", "Version 17")),
        (2017, None, "11.8", ("v141", "", SDK, "15")),
    ],
)
def test_the_project_takes_its_customisations_from_the_toolkit(wine, year, toolsets, release, wanted):
    studio = Studio(wine, year, toolsets)
    root = install_cuda(wine, release, root=rf"{WORK}\R&D $(x)", save=False)
    assert "start hello.sln" in succeed(wine, "new", "hello", "--toolkit", root, "--arch", "86,75")
    folder = wine.local(rf"{WORK}\hello")
    project, machine = (
        ElementTree.parse(folder / name).getroot() for name in ("hello.vcxproj", "cudaenv.props")
    )
    values = {each.tag.split("}")[1]: each.text or "" for each in machine.find("PropertyGroup", MSBUILD)}
    solution = (folder / "hello.sln").read_bytes().decode()
    chosen = [values[name] for name in ("CudaenvToolset", "VCToolsVersion", "WindowsTargetPlatformVersion")]
    assert (*chosen, re.search("# Visual Studio (.*)\r\n", solution)[1]) == wanted
    assert project.findtext(".//ProjectGuid", namespaces=MSBUILD) in solution
    assert project.findtext(".//CodeGeneration", namespaces=MSBUILD) == "$(CudaenvCodeGeneration)"
    for file in (project, machine):
        code = file.findtext(".//CudaenvCodeGeneration", namespaces=MSBUILD)
        assert code == "compute_75,sm_75;compute_86,sm_86"

    imports = [each.get("Project") for each in project.iterfind(".//Import", MSBUILD)]
    order = [
        "cudaenv.props",
        "Microsoft.Cpp.Default.props",
        "Microsoft.Cpp.props",
        "CUDA $(CudaenvRelease).props",
    ]
    order += ["Microsoft.Cpp.targets", "CUDA $(CudaenvRelease).targets"]
    assert [path.split("\\")[-1] for path in imports] == order
    for path in (imports[3], imports[5]):
        assert wine.local(unquote(re.sub(r"\$\((\w+)\)", lambda name: values[name[1]], path))).is_file()
    assert names(wine, studio.customizations) == [] and not (folder / ".vscode/launch.json").exists()


def test_presets_name_visual_studio_or_else_ninja(wine):
    Studio(wine, 2022)
    root = install_cuda(wine, "12.6")

    def preset():
        return json.loads(wine.local(rf"{WORK}\CMakeUserPresets.json").read_text())["configurePresets"][0]

    succeed(wine, "new", ".", "--template", "cmake")
    assert preset()["generator"] == "Visual Studio 17 2022"
    assert preset()["toolset"] == {"value": "cuda=" + root.replace("\\", "/"), "strategy": "set"}
    wine.remove(rf"{root}\extras")
    assert "developer prompt" in succeed(wine, "ide", "cmake", "--yes")
    assert (preset()["generator"], preset()["toolset"]["strategy"]) == ("Ninja", "external")
    assert preset()["cacheVariables"]["CMAKE_CUDA_HOST_COMPILER"].endswith("/Hostx64/x64/cl.exe")
    assert "no build customisations" in wine.cudaenv("new", "other", "--template", "vs", cwd=WORK).stderr


@pytest.mark.parametrize(("release", "needed"), [("12.6", False), ("13.0", True)])
def test_cuda_13_gets_msvcs_conforming_preprocessor(wine, release, needed):
    flag = "-Xcompiler=/Zc:preprocessor"
    Studio(wine, 2022)
    root = install_cuda(wine, release)
    for template in ["cmake", "vs"]:
        succeed(wine, "new", template, "--template", template, "--toolkit", root)

    def read(name):
        return wine.local(rf"{WORK}\{name}").read_text()

    preset = json.loads(read(r"cmake\CMakeUserPresets.json"))["configurePresets"][0]
    assert preset["environment"].get("CUDAFLAGS") == (f"{flag} $penv{{CUDAFLAGS}}" if needed else None)
    assert (flag in json.loads(read(r"vs\.vscode\tasks.json"))["tasks"][0]["args"]) == needed
    # These travel to other machines, and so decide when they are built.
    assert flag in read(r"cmake\CMakeLists.txt") and flag in read(r"vs\vs.vcxproj")
