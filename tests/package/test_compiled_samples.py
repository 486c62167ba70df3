"""Every C, C++ and CMake sample in the Markdown is built, against the installed package."""

import os
import re
import shlex
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]
WARNINGS = ["-Wall", "-Wextra", "-Wpedantic", "-Werror"]


def samples(*languages):
    found = []
    for page in [ROOT / "README.md", *sorted(ROOT.glob("docs/**/*.md"))]:
        text = page.read_text(encoding="utf-8")
        for block in re.finditer(r"^ *```(\S+)\n(.*?)^ *```", text, re.MULTILINE | re.DOTALL):
            if block[1] in languages:
                line = text.count("\n", 0, block.start()) + 1
                found.append(pytest.param(block[2], id=f"{page.name}:{line}"))
    assert found
    return found


def as_program(sample):
    """A C++ sample with no `main` is the body of one, in the library's namespace."""
    if "int main(" in sample:
        return sample
    includes = "".join(re.findall(r"^#include.*\n", sample, re.MULTILINE))
    body = re.sub(r"^#include.*\n", "", sample, flags=re.MULTILINE)
    return f"{includes}using namespace periapse;\nint main() {{\n{body}}}\n"


@pytest.mark.parametrize("sample", samples("c"))
def test_c(package, tmp_path, sample):
    (tmp_path / "main.c").write_text(sample)
    command = [os.environ["CC"], "-std=c99", *WARNINGS, "main.c", *package.flags("periapse")]
    package.run(*command, cwd=tmp_path)
    package.run("./a.out", cwd=tmp_path)


@pytest.mark.parametrize("sample", samples("cpp", "c++"))
def test_cpp(package, tmp_path, sample):
    (tmp_path / "main.cpp").write_text(as_program(sample))
    flags = package.flags("periapse-charts" if "charts.hpp" in sample else "periapse")
    package.run(os.environ["CXX"], "-std=c++20", *WARNINGS, "main.cpp", *flags, cwd=tmp_path)
    package.run("./a.out", cwd=tmp_path)


def write_project(folder, sample):
    """The samples build `game` from main.c or main.cpp."""
    if "cmake_minimum_required" not in sample:
        sample = f"cmake_minimum_required(VERSION 3.25)\nproject(Game C CXX)\n{sample}"
    (folder / "CMakeLists.txt").write_text(sample)
    (folder / "main.c").write_text(
        "#include <periapse/periapse.h>\nint main(void) { return !*periapse_version(); }\n"
    )
    (folder / "main.cpp").write_text(
        "#include <periapse/charts.hpp>\n"
        'int main() { return !periapse::Picture::check_path("a.svg"); }\n'
    )


@pytest.mark.parametrize("sample", samples("cmake"))
def test_cmake(package, tmp_path, sample):
    write_project(tmp_path, sample)
    build = tmp_path / "build"
    (tmp_path / "periapse").symlink_to(ROOT)
    package.configure(tmp_path, build, f"-DFETCHCONTENT_SOURCE_DIR_PERIAPSE={ROOT}")
    if "find_package(Periapse" in sample:
        package.run("cmake", "--build", build)
        package.run(build / "game")
        return
    # Building the engine again would take minutes, so only the game's own file is compiled.
    commands = package.run("ninja", "-C", build, "-t", "commands", "game").splitlines()
    (compile_game,) = [line for line in commands if line.endswith(f"-c {tmp_path}/main.c")]
    package.run(*shlex.split(compile_game), cwd=build)
    assert "libperiapse.a" in commands[-1]
    cache = (build / "CMakeCache.txt").read_text()
    assert "hwy_DIR" in cache
    assert not re.search(
        r"^(Raster_|CLI11_|GTest_|benchmark_|glfw3_|pybind11_)", cache, re.MULTILINE
    )
    package.run("cmake", "--install", build, "--prefix", tmp_path / "nothing")
    assert not (tmp_path / "nothing").exists()
