"""The wheel's Python package, in each version of Python."""

from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from commands import WHEEL_COMMAND, report, run, write

import periapse


def test_files_have_names_in_any_script():
    world = periapse.load("ferry")
    world.advance(100)
    world.save_snapshot(Path("Ракета 🚀.snap"))
    assert periapse.load("Ракета 🚀.snap").time == 100
    assert report("run", "Ракета 🚀.snap", "--for", 1, program=WHEEL_COMMAND)["time"] == 101
    with pytest.raises(periapse.Error, match="火箭.craft"):
        periapse.load("火箭.craft")


def test_threads_that_have_flown_end_cleanly():
    def fly(_):
        world = periapse.load("ascent")
        world.advance(20)
        return world.active.altitude

    heights = set()
    for _ in range(10):
        with ThreadPoolExecutor(4) as pool:
            heights.update(pool.map(fly, range(4)))
    assert heights == {fly(0)}


def test_a_script_runs_in_the_wheels_own_python_beside_a_second_engine():
    script = write(
        "both.py",
        "import krpc, periapse, threading, time\n"
        "center = krpc.connect().space_center\n"
        "thread = threading.Thread(target=time.sleep, args=[50]); thread.start(); thread.join()\n"
        "print(round(center.ut), periapse.load('ferry').time)",
    )
    done = run("script", "--world", "ferry", script, program=WHEEL_COMMAND)
    assert done.stdout.split() == ["50", "0.0"]
