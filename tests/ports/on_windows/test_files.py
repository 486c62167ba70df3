"""Paths in any script and of every form, CRLF, and outputs that are whole or absent."""

import os
import stat
import sys
from pathlib import Path

import pytest
from commands import PERIAPSE, files, refusal, report, run, running, wait_for, write

NAMES = ["José", "Ракета 1", "火箭", "🚀 & (a) 100%"]
PROBE = 'system = "rock.toml"\n[[vessel]]\nname = "Probe"\norbit.altitude = 1e5\n'
ROCK = 'home = "Rock"\n[[body]]\nname = "Rock"\nmu = 3.5e12\nradius = 600e3\n'
SAVE = ("run", "ferry", "--for", 1, "--save")


@pytest.mark.parametrize("name", NAMES)
def test_inputs_and_outputs_have_names_in_any_script(name):
    write(f"{name}/rock.toml", ROCK)
    probe = write(f"{name}\\{name}.toml", PROBE)
    snapshot = Path(name, f"{name}.snap").absolute()
    done = run("run", probe, "--for", 5, "--save", snapshot, "--telemetry", f"{name}.csv")
    assert f"{name}.csv" in done.stdout
    assert files() == [name, f"{name}.csv"]
    later = report("run", snapshot, "--for", 2)
    assert (later["time"], later["vessels"][0]["body"]) == (7, "Rock")
    assert f"{name}.sfs: there is no such file" in refusal("run", f"{name}.sfs")


def test_a_game_folder_has_a_name_in_any_script():
    patch = "@Kopernicus:FOR[Мод]\n{\n@Body[Kerbin]\n{\ncbNameLater = Земля\n}\n}\n"
    write("游戏/GameData/Мод/补丁.cfg", patch)
    (rocket,) = report("run", "two-stage", "--for", 1, "--system", "游戏\\")["vessels"]
    assert rocket["body"] == "Земля"


def test_a_path_may_have_any_of_windows_forms():
    run(*SAVE, "a.snap")
    whole = Path("a.snap").absolute()
    forms = (whole.as_posix(), str(whole)[2:], f"{whole.drive}a.snap")
    for form in (*forms, ".\\x\\..\\A.SNAP"):
        assert report("run", form, "--for", 0)["time"] == 1
    assert "/missing.snap: there is no such file" in refusal("run", "/missing.snap")


def test_output_has_the_line_ends_of_every_other_system():
    text = run("run", "ferry", "--for", 10, "--telemetry", "t.csv").stdout
    assert "\n" in text
    assert "\r" not in text


def test_a_fault_in_a_crlf_file_has_its_line():
    assert "bad.toml:3: " in refusal("run", write("bad.toml", "duration = 1\n\nnonsense = 2\n"))


@pytest.mark.parametrize("name", ["NUL", "con", "a.snap:stream", "what?.snap"])
def test_a_name_that_windows_keeps_for_itself_is_refused(name):
    assert "cannot write it" in refusal(*SAVE, name)
    assert files() == []


def test_names_that_differ_in_case_are_one_file():
    assert "two outputs have this name" in refusal(*SAVE, "Ёж", "--record", "ёЖ")
    run(*SAVE, "a.snap", "--record", "log")
    assert "and an input" in refusal("run", "log", "--record", "LOG")


def test_a_file_that_another_program_holds_stays_whole():
    run(*SAVE, "a.snap")
    before = Path("a.snap").read_bytes()
    with Path("a.snap").open("rb"):
        message = refusal("run", "ferry", "--for", 2, "--save", "a.snap")
    assert "a.snap: cannot write it: another program has it open" in message
    assert (files(), Path("a.snap").read_bytes()) == (["a.snap"], before)


def test_a_held_output_is_refused_before_any_other_is_written():
    run("run", "ferry", "--for", 1, "--telemetry", "a.csv")
    with Path("a.csv").open("rb"):
        assert "has it open" in refusal(*SAVE, "a.snap", "--telemetry", "a.csv")
    assert files() == ["a.csv"]


def test_a_read_only_file_is_replaced_only_by_force_and_stays_read_only():
    run(*SAVE, "a.snap")
    Path("a.snap").chmod(stat.S_IREAD)
    assert "read-only" in refusal(*SAVE, "a.snap")
    run("run", "ferry", "--for", 2, "--save", "a.snap", "--force")
    assert report("run", "a.snap", "--for", 0)["time"] == 2
    assert not os.access("a.snap", os.W_OK)


def test_a_process_that_is_killed_while_it_writes_leaves_a_whole_file_and_no_other():
    # Its snapshot is large enough for the draft to be seen.
    saving = "import periapse\nit = periapse.load('busy')\nwhile True: it.save_snapshot('a.snap')"
    with running([sys.executable, "-c", saving]):
        wait_for(Path("a.snap").exists)
        before = Path("a.snap").stat().st_size
        wait_for(lambda: any(is_full_draft(entry) for entry in os.scandir()))
    wait_for(lambda: files() == ["a.snap"])
    assert Path("a.snap").stat().st_size == before
    assert report("run", "a.snap", "--for", 0)["time"] == 0


def is_full_draft(entry):
    return entry.name != "a.snap" and entry.stat().st_size > 0


def test_the_programs_lie_in_a_folder_with_such_a_name():
    assert not str(PERIAPSE).isascii()
    assert "--screenshot" in run("view", "--help").stdout
    assert '火箭 "1"\\: there is no such file' in refusal("view", '火箭 "1"\\')
