"""`periapse script`: waits of every kind move the world, and the same way each time."""

import json
import math
import os
import signal
import subprocess

import pytest
from worlds import FERRY, G0, dropped, in_orbit

TIMED_BURN = """
    ut = client.add_stream(getattr, center, "ut")
    mass = client.add_stream(getattr, vessel, "mass")
    readings = []

    def watch():
        while True:
            readings.append(vessel.orbit.apoapsis)
            time.sleep(0.07)

    if {has_thread}:
        threading.Thread(target=watch, daemon=True).start()
    vessel.parts.engines[0].active = True
    while ut() < 1:
        pass
    start = mass()
    vessel.control.throttle = 1
    time.sleep(2)
    vessel.control.throttle = 0
    time.sleep(0.1)
    print(start - mass(), vessel.orbit.apoapsis.hex(), time.time().hex(), sum(readings))
"""


@pytest.mark.parametrize("has_thread", [False, True])
def test_a_burn_timed_by_sleep_gives_the_same_bits_in_ten_runs(script, has_thread):
    outputs = set()
    for _ in range(10):
        printed = script(FERRY, TIMED_BURN.format(has_thread=has_thread)).stdout
        outputs.add((printed, json.dumps(script.report())))
    assert len(outputs) == 1
    assert float(printed.split()[0]) == pytest.approx(2 * 60_000 / (345 * G0), abs=1e-3)


def test_nothing_on_the_clock_depends_on_an_address_or_on_wall_time(script):
    body = """
        import concurrent.futures, queue, subprocess, sys

        class Vector:
            __len__ = lambda self: 3
            __iter__ = lambda self: iter([1.0, 0.0, 0.0])

        def passes(ask):
            kept, end = [], time.monotonic() + 0.5
            while time.monotonic() < end:
                answer = ask()
                kept.append(answer if sys.argv[1] == "keep" else None)  # so no address is reused
            return len(kept)

        def fresh(kind, use):
            return lambda: (made := kind(), use(made))

        frame = vessel.reference_frame
        print(passes(fresh(lambda: vessel.orbit, lambda it: (it.apoapsis_altitude, vessel.mass))))
        print(passes(fresh(Vector, lambda it: center.transform_direction(it, frame, frame))))
        print(passes(fresh(queue.Queue, queue.Queue.empty)))
        for kind in (threading.Thread, concurrent.futures.Future):
            made = [kind() for _ in range(20)]
            print([made.index(it) for it in set(made)])
        subprocess.run(["sleep", "0.1" if sys.argv[1] == "keep" else "0"], timeout=600)
        print(client.krpc.get_client_id(), time.time(), time.process_time())
        print(time.clock_gettime(time.CLOCK_REALTIME), center.ut)
    """
    command = script.command(FERRY, script.write(body))
    first, second = (script.run([*command, habit]).stdout for habit in ("keep", "drop"))
    assert first == second
    # About two passes in each of 25 ticks: one finds what is new, and the next is a repeat.
    assert first.split()[0] == "52"


def test_the_date_is_virtual_and_its_type_is_the_one_that_extensions_derive_from(script):
    body = """
        import _datetime, datetime, pickle
        # Pandas finds the type by this name, and crashes if it is a Python class.
        assert datetime.datetime is _datetime.datetime

        class Stamp(datetime.datetime): pass

        time.sleep(60)
        now = datetime.datetime.now(datetime.timezone.utc)
        assert pickle.loads(pickle.dumps(now)) == now
        assert type(Stamp.now()) is Stamp
        print(f"{now:%F %T}", f"{Stamp.utcnow():%T}", datetime.date.today().year)
    """
    assert script(FERRY, body).stdout == "2023-11-14 22:14:21 22:14:21 2023\n"


def test_a_thread_waits_for_an_import_that_another_has_begun(script):
    (script.folder / "slow.py").write_text("import time\ntime.sleep(1)\nANSWER = 42")
    body = """
        threading.Thread(target=__import__, args=["slow"]).start()
        time.sleep(0.5)
        import slow
        print(slow.ANSWER, round(center.ut))
    """
    assert script(FERRY, body).stdout == "42 1\n"


WAITS = {
    "sleep": "time.sleep(3)",
    "an imported sleep": "from time import sleep\nsleep(1)\nsleep(2)",
    "polling a call": "while center.ut < 3: pass",
    "polling the clock": "end = time.time() + 3\nwhile time.time() < end: pass",
    "polling the date": """
        from datetime import datetime, timedelta
        end = datetime.now() + timedelta(seconds=3)
        while datetime.now() < end: pass
    """,
    "a stream's condition": """
        ut = client.add_stream(getattr, center, "ut")
        with ut.condition:
            while ut() < 3: ut.wait()
    """,
    "an event": """
        terms = client.krpc.Expression
        now = terms.call(client.get_call(getattr, center, "ut"))
        event = client.krpc.add_event(terms.greater_than(now, terms.constant_double(3)))
        with event.condition:
            event.wait()
    """,
    "a callback that calls": """
        done = threading.Event()
        ut = client.add_stream(getattr, center, "ut")
        ut.add_callback(lambda now: center.ut >= 3 and done.set())
        ut()
        done.wait()
    """,
    "a flag that a timer sets": """
        done = []
        threading.Timer(3, done.append, [1]).start()
        while not done: pass
    """,
    "a queue": """
        import queue
        box = queue.Queue()
        threading.Timer(3, box.put, [1]).start()
        box.get()
    """,
    "a pool": """
        from concurrent.futures import ThreadPoolExecutor
        list(ThreadPoolExecutor().map(time.sleep, [1, 3, 2]))
    """,
    "a process": """
        import multiprocessing
        endless = multiprocessing.Process(target=time.sleep, args=[1000])
        endless.start()
        endless.join(3)
        endless.terminate()
    """,
    "a pool of processes": """
        import concurrent.futures
        with concurrent.futures.ProcessPoolExecutor(2) as pool: list(pool.map(time.sleep, [3, 2]))
    """,
    "asyncio": """
        import asyncio
        async def both(): await asyncio.gather(asyncio.sleep(3), asyncio.sleep(2))
        asyncio.run(both())
    """,
    "a thread that outlives the script": "threading.Thread(target=time.sleep, args=[3]).start()",
    "a warp": "center.warp_to(3)",
}


@pytest.mark.parametrize("wait", WAITS.values(), ids=WAITS.keys())
def test_a_wait_takes_simulated_time(script, wait):
    script(FERRY, wait, "--limit", 60)
    assert script.report()["time"] == pytest.approx(3, abs=0.07)


def test_one_thread_flies_on_while_another_waits_in_a_call(script):
    body = """
        other = krpc.connect(address="far.invalid", rpc_port=1, stream_port=2).space_center
        seen = []
        def watch():
            for _ in range(4):
                time.sleep(0.5)
                seen.append(round(other.ut))
        threading.Thread(target=watch).start()
        center.warp_to(100, max_rails_rate=10)
        print(seen)
    """
    assert script(FERRY, body).stdout == "[5, 10, 15, 20]\n"


@pytest.mark.parametrize(
    ("body", "reason"),
    [
        ("while True: pass", "it reached the limit at script.py:5"),
        ("client.krpc.paused = True\ntime.sleep(1e9)", "it reached the limit at script.py:6"),
        ("time.sleep(1)\nassert vessel.mass < 0, 'too heavy'", "AssertionError: too heavy"),
        ("raise SystemExit(3)", "it exited with status 3"),
        ("import os\nos._exit(4)", "it exited with status 4"),
        ("import os\nos.kill(os.getpid(), 15)", "it was ended by signal 15"),
        ("import os\nos.chdir('/')\nos.close(2)\nos._exit(1)", "it exited with status 1"),
        ("threading.Event().wait()", "every thread is waiting"),
        ("count = 0\nwhile True: count += 1", "it ran at script.py:6 for 5 s of wall time"),
        ("def broken(:", "SyntaxError"),
    ],
)
def test_the_files_are_written_however_it_fails(script, body, reason):
    files = ["--telemetry", "log.csv", "--record", "run.rec", "--save", "end.snap"]
    patience = 5 if "count" in body else 60
    result = script(FERRY, body, "--limit", 500, "--patience", patience, *files, status=1)
    assert f"Script failed: {reason}" in result.stderr
    assert script.report()["success"] is False
    assert script.report()["reason"].startswith(reason)
    assert all((script.folder / name).stat().st_size > 0 for name in files[1::2])


@pytest.mark.parametrize(
    ("body", "has_group"),
    [
        ("while True: pass", False),
        ("sum(range(10**15))", False),  # which never lets go of Python's global lock
        ("while True: pass", True),
        ("try: time.sleep(1e9)\nexcept KeyboardInterrupt: pass", True),
        ("threading.Thread(target=time.sleep, args=[1e9]).start()", True),
    ],
)
def test_an_interrupt_still_gives_the_report(script, body, has_group):
    """Ctrl-C reaches the whole group of processes, and a request to end only the first."""
    name = script.write(f"time.sleep(5)\nprint('flying', flush=True)\n{body}")
    with subprocess.Popen(
        script.command(FERRY, name),
        cwd=script.folder,
        stdout=subprocess.PIPE,
        start_new_session=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        process.stdout.readline()
        if has_group:
            os.killpg(process.pid, signal.SIGINT)
        else:
            process.terminate()
        assert process.wait(timeout=60) == 1
    assert script.report()["reason"] == "it was interrupted"
    assert script.report()["time"] >= 5


def test_the_script_ends_if_the_command_is_killed(script):
    command = script.command(FERRY, script.write("print('flying', flush=True)\nwhile True: pass"))
    environment = {**os.environ, "TMPDIR": str(script.folder)}
    with subprocess.Popen(
        command, cwd=script.folder, stdout=subprocess.PIPE, env=environment
    ) as process:
        process.stdout.readline()
        process.kill()
        assert process.communicate(timeout=60)[0] == b""  # so nothing holds the pipe


def test_a_crash_loses_the_flight_and_leaves_no_older_report_standing(script):
    script(FERRY, "time.sleep(1)")
    body = "import os\nos.kill(os.getpid(), 9)"
    result = script(FERRY, body, "--save", "end.snap", "--json", status=1)
    reason = "it was ended by signal 9, and its flight is lost"
    assert f"Script failed: {reason}" in result.stderr
    assert (script.report()["success"], script.report()["reason"]) == (False, reason)
    assert json.loads(result.stdout) == script.report()
    assert not (script.folder / "end.snap").exists()
    script(FERRY, "time.sleep(1)")


def test_a_forked_copy_of_the_script_writes_nothing(script):
    body = """
        import os, sys
        for leave in (lambda: os._exit(7), sys.exit, lambda: os.kill(os.getpid(), 15)):
            if os.fork() == 0:
                leave()
            status = os.waitstatus_to_exitcode(os.wait()[1])
            print(status, os.path.exists("report.json"), flush=True)
        time.sleep(2)
        os._exit(0)
    """
    assert script(FERRY, body).stdout == "7 False\n0 False\n-15 False\n"
    assert script.report()["time"] == pytest.approx(2, abs=0.07)


def test_no_socket_is_opened(script):
    body = """
        import os, stat
        client.add_stream(getattr, center, "ut")()
        for descriptor in range(3, 100):
            try: assert not stat.S_ISSOCK(os.fstat(descriptor).st_mode)
            except OSError: pass
    """
    script(FERRY, body)


def test_a_closed_or_refused_connection_raises_as_a_socket_would(script):
    body = """
        try:
            while True: krpc.connect()
        except krpc.error.ConnectionError as error:
            print(error)
        for ask in (lambda: setattr(vessel, "name", "x" * 2**21), lambda: vessel.mass):
            try: ask()
            except OSError: print("closed")
        client.close()
        print(krpc.connect().space_center.active_vessel.name)
    """
    result = script(FERRY, body)
    assert result.stdout.startswith("the server is full")
    assert result.stdout.endswith("closed\nclosed\nFerry\n")
    assert "is cut off: it sent a frame of over" in result.stderr


def test_the_recording_replays_without_the_script(script):
    body = """
        vessel.control.throttle = 1
        vessel.auto_pilot.target_pitch_and_heading(80, 90)
        vessel.auto_pilot.engage()
        vessel.control.activate_next_stage()
        time.sleep(30)
        vessel.control.activate_next_stage()
        time.sleep(2)
    """
    script("mun-rocket", body, "--record", "run.rec")
    program = script.command(FERRY, "")[0]
    replay = json.loads(script.run([program, "run", "run.rec", "--json"]).stdout)
    assert replay["vessels"] == script.report()["vessels"]
    assert script.flown()["altitude"] > 1000


def test_an_output_that_is_lost_in_flight_costs_none_of_the_others(script):
    outputs = ("--save", "end.snap", "--telemetry", "log.csv", "-o", "flight.png")
    result = script(FERRY, "import os; os.mkdir('end.snap')", *outputs, status=2)
    assert "end.snap: cannot write it" in result.stderr
    assert (script.folder / "log.csv").read_text().startswith("time,")
    assert (script.folder / "flight.png").read_bytes().startswith(b"\x89PNG")


def test_it_runs_as_python_would_run_it(script):
    (script.folder / "helper.py").write_text("ANSWER = 42")
    name = script.write("""
        import sys, helper
        still_open = open("log.txt", "w")
        still_open.write("flushed")
        print(__name__, __file__, sys.argv[1:], helper.ANSWER)
    """)
    result = script.run([*script.command(FERRY, name), "--limit", "x", "-o"])
    assert result.stdout == f"__main__ {script.folder / name} ['--limit', 'x', '-o'] 42\n"
    assert (script.folder / "log.txt").read_text() == "flushed"
    result = script(FERRY, "print('chatter')", "--json")
    assert json.loads(result.stdout) == script.report()


def test_flags_do_what_a_player_would_first(script):
    world = FERRY + in_orbit("altitude = '100km', mean_anomaly = 0.01", "station")
    body = "print(vessel.available_thrust, center.target_body.name)"
    assert script(world, body, "--stage", 1, "--target", "mun").stdout == "60000.0 Mun\n"
    body = """
        target, ours = center.target_docking_port, vessel.parts.controlling.docking_port
        gap = lambda port: sum(x * x for x in port.position(ours.reference_frame))
        assert target == min(center.vessels[1].parts.docking_ports, key=gap)
    """
    script(world, body, "--dock", "Station")
    assert "another vessel" in script(world, body, "--dock", "Ferry", status=2).stderr


def test_a_crash_is_an_error_that_names_the_vessel(script):
    world = dropped("Mun", 20_000)
    result = script(world, "while vessel.flight().mean_altitude > -1000: time.sleep(1)", status=1)
    assert "Vessel.flight: the vessel Ferry was destroyed" in result.stderr
    assert "periapse_launcher" not in result.stderr
    assert "was destroyed; Ferry was destroyed when it hit Mun at" in script.report()["reason"]
    assert script.report()["time"] > math.sqrt(2 * 20_000 / 1.63)


def test_a_wreck_fails_the_script_unless_it_is_allowed(script):
    body = """
        vessel.control.throttle = vessel.control.pitch = 1
        vessel.control.activate_next_stage()
        time.sleep(10)
    """
    reason = "Two-stage rocket was destroyed when it hit Kerbin at Y1 D001 00:00:07"
    assert f"Script failed: {reason}" in script("two-stage", body, status=1).stderr
    assert (script.report()["success"], script.report()["reason"]) == (False, reason)
    script("two-stage", body, "--allow-wreck")
    assert script.report()["success"] is True


FALL = "center.save('aloft')\ntime.sleep(60)\n"


@pytest.mark.parametrize(
    ("body", "is_wreck"),
    [
        (FALL + "center.active_vessel = center.vessels[0]", False),
        (FALL + "center.load('aloft')", False),
        (FALL + "center.save('down')\ncenter.load('aloft')\ncenter.load('down')", True),
        ("center.launch_vessel_from_vab('two-stage')\ncenter.active_vessel.recover()", False),
    ],
    ids=["another vessel", "an earlier save", "a save of the wreck", "a recovery"],
)
def test_the_vessel_that_is_active_at_the_end_is_judged(script, body, is_wreck):
    script(dropped("Mun", 1000) + FERRY, body, status=int(is_wreck))
    assert ("Ferry was destroyed when it hit Mun" in script.report().get("reason", "")) == is_wreck


def test_a_vessel_that_loses_its_last_command_part_is_a_wreck(script):
    (script.folder / "mast.toml").write_text(
        "name = 'Mast'\n[[part]]\ntype = 'trussPiece1x'\n[[part]]\ntype = 'mk1pod_v2'"
    )
    world = dropped("Mun", 150).replace("ferry", "mast.toml")
    script(world, "vessel.parts.controlling = vessel.parts.root\ntime.sleep(20)", status=1)
    assert script.flown()["situation"] != "destroyed"
    assert script.report()["reason"].startswith("Mast lost its last command part in a crash at Y1")


@pytest.mark.parametrize(
    ("flags", "name", "cause"),
    [
        ([], "missing.py", "no such script"),
        (["--save", "script.py"], "script.py", "and an input"),
        (["--folder", "nowhere"], "script.py", "no such folder"),
        (["--limit", "soon"], "script.py", "--limit"),
        (["--limt", "5"], "script.py", "no option --limt"),
    ],
)
def test_bad_input_is_refused_before_anything_runs(script, flags, name, cause):
    script.write("")
    assert cause in script.run(script.command(FERRY, name, *flags), status=2).stderr
    assert not (script.folder / "report.json").exists()


def test_a_python_without_the_client_is_named(script):
    bare = script.folder / "bare"
    command = script.command(FERRY, script.write(""))
    bare.write_text(f'#!/bin/sh\nexec {command[3]} -S "$@"\n')
    bare.chmod(0o755)
    command[3] = str(bare)
    assert "pip install krpc" in script.run(command, status=2).stderr


def test_a_program_that_is_not_python_is_named(script):
    command = script.command(FERRY, script.write(""))
    command[3] = "true"
    assert "true did not load the engine" in script.run(command, status=2).stderr


@pytest.mark.parametrize("wait", [0, 7.3])
def test_telemetry_starts_when_the_script_launches_and_so_does_its_replay(script, wait):
    body = f"""
        time.sleep({wait})
        vessel.control.throttle = 1
        vessel.control.activate_next_stage()
        time.sleep(20)
    """
    script("two-stage", body, "--telemetry", "flown.csv", "--record", "log")
    script.run([script.command("two-stage", "")[0], "run", "log", "--telemetry", "replayed.csv"])
    for name in ("flown.csv", "replayed.csv"):
        rows = (script.folder / name).read_text().splitlines()[1:]
        times = {float(row.split(",")[0]) for row in rows}
        assert times >= set(range(int(wait) + 1, int(wait) + 20)), name


def test_a_generator_that_is_left_unseeded_repeats(script):
    body = """
        import random
        random.seed()
        print(random.Random().random(), random.random())
    """
    first, second = (script(FERRY, body).stdout.split() for _ in range(2))
    assert first == second
    assert first[0] != first[1]
