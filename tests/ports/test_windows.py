"""The Windows zip and wheels of build/dist, unpacked and installed as a user would, under Wine."""

import functools
import json
import re
import shutil
import subprocess
import zipfile
from pathlib import Path

import pytest
import wine
from PIL import Image, ImageChops, ImageStat

HERE = Path(__file__).parent
ROOT = HERE.parents[1]
BUILD = ROOT / "build"
NATIVE = BUILD / "release/periapse"
WHEELS = {
    re.sub(r".*-cp3(\d+)-.*", r"3.\1", wheel.name): wheel
    for wheel in sorted(BUILD.glob("dist/*-win_amd64.whl"))
}
WINDOWS_OWN = {"advapi32", "gdi32", "kernel32", "msvcrt", "mswsock", "opengl32", "shell32"}
WINDOWS_OWN |= {"user32", "winmm", "ws2_32"}
# Wine's own C runtime lacks functions that NumPy calls. Microsoft's comes with the Python.
REAL_RUNTIME = {"WINEDLLOVERRIDES": wine.SETTINGS["WINEDLLOVERRIDES"] + ";ucrtbase=n,b"}
# Wine 8 has no CopyFile2, which Python does without if it must.
MAKE_VENV = "import _winapi, sys, venv; vars(_winapi).pop('CopyFile2', 0); venv.create(sys.argv[1])"


def native(*arguments, cwd):
    return subprocess.check_output([NATIVE, *arguments], cwd=cwd, text=True)


def headers_of(binary):
    return subprocess.check_output(["x86_64-w64-mingw32-objdump", "-p", binary], text=True)


def without_wall_time(text):
    return {key: value for key, value in json.loads(text).items() if "wall" not in key}


@pytest.fixture(scope="module", autouse=True)
def display():
    """Wine's windows go to a private X server."""
    command = ["Xvfb", "-displayfd", "1", "-screen", "0", "800x600x24", "-nolisten", "tcp"]
    with (
        subprocess.Popen([*command, "-noreset"], stdout=subprocess.PIPE, text=True) as server,
        pytest.MonkeyPatch.context() as patch,
    ):
        patch.setenv("DISPLAY", ":" + server.stdout.readline().strip())
        wine.stop()
        yield
        wine.stop()
        server.terminate()


@pytest.fixture(scope="module")
def unpacked(tmp_path_factory):
    (archive,) = BUILD.glob("dist/periapse-*-windows-x64.zip")
    folder = tmp_path_factory.mktemp("zip") / "Загрузки 🚀"
    with zipfile.ZipFile(archive) as files:
        files.extractall(folder)
    return folder / archive.stem


@pytest.fixture(scope="module")
def environment(tmp_path_factory):
    """Gives the Scripts folder of a virtual environment, with the wheel of that version."""

    @functools.cache
    def install(version):
        home = BUILD / "windows-python" / version
        folder = tmp_path_factory.mktemp("python") / "José 环境"
        wine.run(home / "python.exe", "-c", MAKE_VENV, folder)
        (pip,) = home.glob("Lib/ensurepip/_bundled/pip-*.whl")
        python = folder / "Scripts/python.exe"
        offline = ("--no-index", "--no-compile", "--find-links", home / "wheels")
        wine.run(python, pip / "pip", "install", *offline, WHEELS[version], "krpc", "pytest")
        return python.parent

    return install


def test_the_zip_needs_only_windows_own_libraries_and_is_stripped(unpacked):
    binaries = {file.name: file for file in unpacked.iterdir() if file.suffix in (".exe", ".dll")}
    assert len(binaries) == 4
    for binary in binaries.values():
        headers = headers_of(binary)
        needed = {name.lower() for name in re.findall(r"DLL Name: (\S+)\.dll", headers)}
        assert needed - {"periapse-command"} <= WINDOWS_OWN
        assert "symbols stripped" in headers
    assert "MIT" in (unpacked / "LICENSE.txt").read_text()
    assert "Erwin Coumans" in (unpacked / "third-party/bullet.txt").read_text()


def test_the_dll_exports_the_c_api_and_nothing_else(unpacked):
    header = (unpacked / "include/periapse/periapse.h").read_text()
    declared = set(re.findall(r"\b(periapse_\w+)\(", header))
    names = headers_of(unpacked / "periapse.dll").split("[Ordinal/Name Pointer] Table")[1]
    assert set(re.findall(r"\] (\S+)", names.split("\n\n")[0])) == declared


def compile_c(source, unpacked, folder):
    shutil.copy(unpacked / "periapse.dll", folder)
    compiler = ["x86_64-w64-mingw32-gcc-posix", "-std=c99", "-Wall", "-Werror", source]
    library = [f"-I{unpacked}/include", unpacked / "lib/periapse.lib", "-Wl,--stack,1048576"]
    subprocess.run([*compiler, *library, "-o", folder / "host.exe"], check=True)
    return folder / "host.exe"


def test_a_c_program_flies_to_orbit_through_the_dll(unpacked, tmp_path):
    output = wine.run(compile_c(ROOT / "examples/embed/to_orbit.c", unpacked, tmp_path)).stdout
    heights = re.search(r"(\d+) by (\d+) km above Kerbin", output).groups()
    assert [int(height) for height in heights] == pytest.approx([90, 90], abs=2)


def test_a_c_hosts_threads_come_and_go_and_its_files_have_any_name(unpacked, tmp_path):
    wine.run(compile_c(HERE / "windows_host.c", unpacked, tmp_path), "ascent", cwd=tmp_path)
    flown = native("run", "Ракета 火箭 🚀.snap", "--for", "0", "--json", cwd=tmp_path)
    expected = native("run", "ascent", "--for", "100", "--json", cwd=tmp_path)
    assert json.loads(flown)["vessels"] == json.loads(expected)["vessels"]


def difference(first, second):
    """The mean over pixels and colours, from 0 to 255."""
    pictures = [Image.open(file).convert("RGB") for file in (first, second)]
    assert pictures[0].size == pictures[1].size
    assert min(ImageStat.Stat(pictures[0]).stddev) > 10
    return sum(ImageStat.Stat(ImageChops.difference(*pictures)).mean) / 3


def test_the_command_draws_the_mun_report_as_linux_does(unpacked, tmp_path):
    line = ("fly", "mun-mission", "--json", "-o")
    flight = wine.run(unpacked / "periapse.exe", *line, "Луна.png", cwd=tmp_path).stdout
    assert json.loads(flight)["success"]
    expected = json.loads(native(*line, "linux.png", cwd=tmp_path))
    assert json.loads(flight)["events"] == expected["events"]
    assert difference(tmp_path / "Луна.png", tmp_path / "linux.png") < 0.05


def test_an_input_is_known_through_another_drive_letter(unpacked, tmp_path):
    command = functools.partial(wine.run, unpacked / "periapse.exe", "run", cwd=tmp_path)
    command("ferry", "--for", 1, "--record", "log")
    drive = wine.PREFIX / "dosdevices/k:"  # as subst makes one
    drive.symlink_to(tmp_path)
    try:
        assert "and an input" in command("log", "--record", r"K:\log", status=2).stderr
    finally:
        drive.unlink()


def test_the_viewer_draws_what_it_does_on_linux(unpacked, tmp_path):
    line = ("view", "mun-mission", "--time", "40", "--size", "640x360", "--screenshot")
    wine.run(unpacked / "periapse.exe", *line, "截图.png", cwd=tmp_path)
    native(*line, "linux.png", cwd=tmp_path)
    assert difference(tmp_path / "截图.png", tmp_path / "linux.png") < 2


def test_the_wheel_flies_an_unedited_script_to_the_orbit_that_linux_does(environment, tmp_path):
    line = ("script", "--json", "--world", "mun-rocket")
    script = ROOT / "examples/krpc/to_orbit.py"
    done = wine.run(environment("3.12") / "periapse.exe", *line, script, cwd=tmp_path)
    flight = without_wall_time(done.stdout)
    vessel = flight["vessels"][flight["flown"] - 1]
    assert (vessel["body"], vessel["situation"]) == ("Kerbin", "orbiting")
    heights = re.search(r"In orbit, (\S+) km by (\S+) km", done.stderr).groups()
    assert 75 < float(heights[0]) <= 85 <= float(heights[1]) < 100
    python = BUILD / "krpc-0.7.0/bin/python"
    assert flight == without_wall_time(native(*line, "--python", python, script, cwd=tmp_path))


@pytest.mark.parametrize("version", WHEELS)
def test_in_windows_own_python(version, environment, unpacked):
    """Those that turn on the version of Python run in each, and the rest in one."""
    chosen = () if version == "3.12" else ("-k", "test_package or asyncio or three_pipes")
    settings = REAL_RUNTIME | {"PERIAPSE_FOLDER": wine.path(unpacked)}
    settings["PYTHONDONTWRITEBYTECODE"] = ""  # or every script would compile the client afresh
    line = ("-m", "pytest", "-q", "-p", "no:cacheprovider", HERE / "on_windows", *chosen)
    print(wine.run(environment(version) / "python.exe", *line, env=settings, timeout=1800).stdout)
