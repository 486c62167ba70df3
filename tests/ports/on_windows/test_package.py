"""The wheel's Python package, in each version of Python."""

import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from commands import WHEEL_COMMAND, console, report, run, start, write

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


def test_ctrl_c_ends_an_advance():
    code = """import periapse, threading
world = periapse.load("traffic")
state = periapse.state_from_elements(world.system["Kerbin"].mu, "800km")
world.add_vessel("Lander", "Kerbin", state, craft="lander").set_controls(keep_flying=True)
try:
    threading.Timer(0.2, lambda: print(flush=True)).start()
    world.advance(1e12)
except KeyboardInterrupt:
    print(0 < world.time < 1e12)"""
    with start("-c", code, program=sys.executable) as process:
        assert process.stdout.readline()
        console(process, "ctrl-c")
        assert process.communicate(timeout=60)[0] == "True\n"


def test_a_sweep_keeps_a_journal_and_gives_the_commands_table():
    probe = write("probe.toml", 'duration = 9\n[[vessel]]\nname = "A"\norbit.altitude = 1e5\n')
    run("sweep", probe, "--vary", "duration=1,2,3", "-o", "table.csv")
    for _ in range(2):
        table = periapse.Sweep(probe, {"duration": [1, 2, 3]}).run(journal="日志")
        assert table.csv() == Path("table.csv").read_bytes().decode()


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
