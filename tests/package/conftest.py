"""Fixtures for tests of the installed package, which is moved before it is used."""

import os
import shlex
import subprocess
from pathlib import Path

import pytest


class Package:
    source = Path(__file__).resolve().parents[2]

    def __init__(self, folder):
        self.build = Path(os.environ["PERIAPSE_BUILD"])
        self.prefix = folder / "moved"
        self.run("cmake", "--install", self.build, "--prefix", folder / "installed")
        (folder / "installed").rename(self.prefix)
        self.libraries = next(self.prefix.rglob("libperiapse.so")).parent

    @staticmethod
    def run(*command, cwd=None, **environment):
        result = subprocess.run(
            list(map(str, command)),
            capture_output=True,
            text=True,
            cwd=cwd,
            env={**os.environ, **environment},
            timeout=600,
            check=False,
        )
        assert result.returncode == 0, result.stdout + result.stderr
        return result.stdout

    def flags(self, name):
        folder = str(self.libraries / "pkgconfig")
        flags = self.run("pkg-config", "--cflags", "--libs", name, PKG_CONFIG_PATH=folder)
        return [*shlex.split(flags), f"-Wl,-rpath,{self.libraries}"]

    def configure(self, project, build, *options):
        prefix = f"-DCMAKE_PREFIX_PATH={self.prefix}"
        self.run("cmake", "-G", "Ninja", "-S", project, "-B", build, prefix, *options)


@pytest.fixture(scope="session")
def package(tmp_path_factory):
    return Package(tmp_path_factory.mktemp("package"))
