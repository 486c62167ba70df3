import re
import shutil
from pathlib import Path

import pytest


def test_the_example_builds_and_passes(package, tmp_path):
    project = shutil.copytree(package.source / "examples/embed", tmp_path / "embed")
    package.configure(project, tmp_path / "build")
    package.run("cmake", "--build", tmp_path / "build")
    report = package.run("ctest", "--test-dir", tmp_path / "build", "--output-on-failure")
    assert "0 tests failed out of 2" in report


def test_it_is_found_through_a_link_to_its_library_folder(package, tmp_path):
    (tmp_path / "lib").symlink_to(package.libraries)
    folder = f"-DPeriapse_DIR={tmp_path}/lib/cmake/Periapse"
    package.configure(package.source / "examples/embed", tmp_path / "build", folder)
    assert f"{package.prefix}/include" in (tmp_path / "build/build.ninja").read_text()


def test_no_file_names_the_place_it_came_from(package):
    for path in [*package.prefix.rglob("*.cmake"), *package.prefix.rglob("*.pc")]:
        text = path.read_text()
        assert str(package.source) not in text
        assert str(package.prefix.parent) not in text


def symbols(package, library, *options):
    lines = package.run("nm", "--defined-only", "--demangle", *options, package.libraries / library)
    return {line.split(maxsplit=2)[2] for line in lines.splitlines()}


def declarations(package, pattern):
    headers = (package.prefix / "include/periapse").glob(pattern)
    return re.sub(r"//.*", "", "".join(header.read_text() for header in headers))


def test_the_c_exports_are_those_of_the_header(package):
    exported = symbols(package, "libperiapse.so", "--dynamic")
    declared = set(re.findall(r"\b(periapse_\w+)\(", declarations(package, "*.h")))
    assert {name for name in exported if "::" not in name} == declared


@pytest.mark.parametrize("library", ["libperiapse.so", "libperiapse-charts.so"])
def test_every_cpp_export_is_named_in_a_public_header(package, library):
    words = set(re.findall(r"\w+", declarations(package, "*.hpp")))
    exported = {name for name in symbols(package, library, "--dynamic") if "::" in name}
    assert exported
    for symbol in exported:
        name = re.match(r"(?:(?:typeinfo|typeinfo name|vtable) for )?periapse::([\w:~]+)", symbol)
        assert name, symbol
        assert set(re.findall(r"\w+", name[1])) <= words, symbol


def test_the_commands_library_exports_nothing_of_the_engine(package):
    exported = symbols(package, "periapse/libperiapse-command.so", "--dynamic")
    assert "periapse_command_main" in exported
    assert all(name.startswith("periapse_command_") for name in exported)


def test_every_public_header_is_marked_for_export(package):
    assert not re.search(r"namespace periapse\b", declarations(package, "*.hpp"))


def test_the_charts_share_the_engine(package):
    charts = package.libraries / "libperiapse-charts.so"
    assert str(package.libraries / "libperiapse.so") in package.run("ldd", charts)
    own = symbols(package, charts.name)
    assert any(name.startswith("periapse::draw_map") for name in own)
    engine = re.compile(r"periapse::(World|System|Catalogue|Physics)::")
    assert not [
        name for name in own & symbols(package, "libperiapse.so", "-D") if engine.match(name)
    ]
    assert "freetype" not in package.run("ldd", package.libraries / "libperiapse.so")


def loaded_by(package, binary):
    lines = package.run("ldd", binary).splitlines()
    return [Path(line.split()[2]) for line in lines if "=>" in line]


def test_the_engine_loads_at_most_six_megabytes_beyond_the_compilers_own(package):
    own = {"libc", "libm", "libgcc_s", "libstdc++"}
    loaded = loaded_by(package, package.libraries / "libperiapse.so")
    sizes = [path.stat().st_size for path in loaded if path.name.split(".")[0] not in own]
    assert 0 < sum(sizes) <= 6e6


def test_the_command_loads_nothing_of_x11(package):
    loaded = loaded_by(package, package.prefix / "bin/periapse")
    assert loaded
    assert [path for path in loaded if re.match("libX|libxcb", path.name)] == []


@pytest.mark.parametrize("library", ["libperiapse.so", "libperiapse-charts.so"])
def test_the_libraries_leave_signals_to_their_host(package, library):
    imports = package.run("nm", "--dynamic", "--undefined-only", package.libraries / library)
    assert "memcpy" in imports
    assert re.findall(r"\b(signal|sigaction|\w+sigmask|sigprocmask|kill|raise)@", imports) == []


@pytest.mark.parametrize("binary", ["lib*/**/libperiapse-command.so", "lib*/**/libperiapse.so"])
def test_dracos_own_copies_of_other_libraries_stay_out(package, binary):
    defined = package.run("nm", "--defined-only", "--demangle", next(package.prefix.glob(binary)))
    assert "draco::Decoder" in defined
    assert re.findall(r"tinygltf::TinyGLTF::Load\w+|stbi_load\w*", defined) == []


def test_the_deb_names_its_libraries_and_flies_the_mun_mission(package, tmp_path):
    if not shutil.which("dpkg-shlibdeps"):
        pytest.skip("there is no dpkg-shlibdeps")
    package.run("cpack", "--config", package.build / "CPackConfig.cmake", "-B", tmp_path)
    (deb,) = tmp_path.glob("periapse_*.deb")
    depends = package.run("dpkg-deb", "--field", deb, "Depends")
    for name in ["libbullet", "libfreetype", "libtbb", "libtinygltf"]:
        assert name in depends
    package.run("dpkg-deb", "--extract", deb, tmp_path / "root")
    if (package.build / "periapse-viewer").exists():
        assert "Usage" in package.run(tmp_path / "root/usr/bin/periapse-viewer", "--help")
    program = tmp_path / "root/usr/bin/periapse"
    assert '"success":true' in package.run(
        program, "fly", "mun-mission", "--json", cwd=tmp_path
    ).replace(" ", "")
