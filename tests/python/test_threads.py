"""Threads and signals. What could hang or crash runs in an interpreter of its own."""

import subprocess
import sys
import textwrap
from concurrent.futures import ThreadPoolExecutor

import numpy as np

import periapse

# A vessel that never stops stepping makes a long advance endless.
ENDLESS = """
import os, signal, threading, time
import periapse

world = periapse.load("traffic")
state = periapse.state_from_elements(world.system["Kerbin"].mu, "800km")
world.add_vessel("Lander", "Kerbin", state, craft="lander").set_controls(keep_flying=True)
"""


def run(script):
    source = ENDLESS + textwrap.dedent(script)
    result = subprocess.run(
        [sys.executable, "-c", source], capture_output=True, text=True, timeout=120, check=False
    )
    assert (result.returncode, result.stderr) == (0, "")
    return result.stdout.split()


def test_another_thread_runs_during_an_advance_and_ctrl_c_ends_it():
    assert run("""
        world.vessel("Lander").fire_stage()
        signal.signal(signal.SIGINT, signal.default_int_handler)
        threading.Timer(0.5, os.kill, (os.getpid(), signal.SIGINT)).start()
        try:
            world.advance(1e12)
        except KeyboardInterrupt:
            print(0 < world.time < 1e12, world.advance(0)[0].kind)
    """) == ["True", "staged"]


def test_a_signal_handler_may_use_the_world_that_it_interrupts():
    assert run("""
        def report(*_):
            print(world.vessel("Lander").situation)
            raise SystemExit
        signal.signal(signal.SIGALRM, report)
        signal.setitimer(signal.ITIMER_REAL, 0.5)
        world.run(1e12)
    """) == ["orbiting"]


def test_the_interpreter_exits_cleanly_while_a_daemon_advances():
    assert run("""
        class Slow:
            def __del__(self, sleep=time.sleep):
                sleep(0.3)
        lingering = Slow()
        threading.Thread(target=lambda world=world: world.advance(1e12), daemon=True).start()
        time.sleep(0.2)
        print("done")
    """) == ["done"]


def test_threads_take_turns_at_one_world():
    world = periapse.load("mun-mission")
    alone = world.copy()

    def take_turn(_):
        events = world.advance(2)
        assert sum(part.mass for part in world.active.parts) > 0
        assert world.copy().states().shape[1] == 6
        return events

    with ThreadPoolExecutor(4) as pool:
        events = [event for turn in pool.map(take_turn, range(100)) for event in turn]
    assert sorted(events, key=lambda event: event.time) == alone.advance(200)
    np.testing.assert_array_equal(world.states(), alone.states())
