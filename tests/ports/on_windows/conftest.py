"""These tests run in Windows' own Python, with the wheel installed and the zip unpacked in the
folder that PERIAPSE_FOLDER names. test_windows.py runs them so under Wine."""

import os

import pytest

collect_ignore_glob = [] if os.name == "nt" else ["*.py"]


@pytest.fixture(autouse=True)
def in_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
