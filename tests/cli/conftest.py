"""Fixtures for tests that drive the built command as a user would."""

import csv
import json
import os
import subprocess
from pathlib import Path
from xml.etree import ElementTree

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

    def files(self):
        return sorted(path.name for path in self.folder.iterdir())

    def csv_rows(self, name):
        with (self.folder / name).open(encoding="utf-8", newline="") as file:
            return list(csv.DictReader(file))

    def svg_elements(self, name, tag):
        tree = ElementTree.parse(self.folder / name)
        return list(tree.iter("{http://www.w3.org/2000/svg}" + tag))

    def svg_words(self, name):
        return [text.text for text in self.svg_elements(name, "text")]


@pytest.fixture
def periapse(tmp_path):
    return Periapse(tmp_path)


@pytest.fixture
def corpus():
    if not os.environ.get("PERIAPSE_CORPUS"):
        pytest.skip("PERIAPSE_CORPUS is not set")
    return Path(os.environ["PERIAPSE_CORPUS"])
