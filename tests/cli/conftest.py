"""Fixtures for tests that drive the built command as a user would."""

import json
import os
import subprocess
from pathlib import Path

import pytest


class Periapse:
    def __init__(self, folder):
        self.program = os.environ["PERIAPSE"]
        self.folder = folder

    def __call__(self, *arguments, status=0, env=None):
        result = subprocess.run(
            [self.program, *map(str, arguments)],
            capture_output=True,
            text=True,
            cwd=self.folder,
            env={**os.environ, **(env or {})},
            timeout=300,
            check=False,
        )
        assert result.returncode == status, result.stderr
        return result

    def json(self, *arguments):
        return json.loads(self(*arguments, "--json").stdout)

    def refusal(self, *arguments):
        result = self(*arguments, status=2)
        assert result.stdout == ""
        return result.stderr

    def write(self, name, text):
        (self.folder / name).write_text(text, encoding="utf-8")
        return name


@pytest.fixture
def periapse(tmp_path):
    return Periapse(tmp_path)


@pytest.fixture
def corpus():
    if not os.environ.get("PERIAPSE_CORPUS"):
        pytest.skip("PERIAPSE_CORPUS is not set")
    return Path(os.environ["PERIAPSE_CORPUS"])
