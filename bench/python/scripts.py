#!/usr/bin/env python3
"""Time kRPC scripts under `periapse script`, and the same calls through a socket, in one run.

Times are of the processor, over all the processes that take part. Each is the difference between a
long run and a short one, which leaves out the start-up.
"""

import argparse
import re
import resource
import statistics
import subprocess
import tempfile
from collections.abc import Callable
from pathlib import Path

ROOT = Path(__file__).parents[2]
WORLD = "mun-rocket"
CALLS_IN_A_PASS = 11

PRELUDE = """
import sys, time, krpc
amount, *ports = map(int, sys.argv[1:])
client = krpc.connect(None, "127.0.0.1", *ports)
center = client.space_center
vessel = center.active_vessel
control, flight, orbit = vessel.control, vessel.flight(), vessel.orbit

def heavy_pass():
    total = (center.ut + vessel.mass + vessel.thrust + flight.mean_altitude + flight.pitch
             + flight.heading + flight.dynamic_pressure + flight.vertical_speed
             + orbit.apoapsis_altitude + orbit.time_to_apoapsis)
    control.throttle = 1 - total % 0.01

def launch():
    control.throttle, control.sas = 1, True
    control.activate_next_stage()
"""
CALLS = """
client.krpc.paused = True
for _ in range(amount):
    heavy_pass()
"""
# These fly the first minute of an ascent again and again.
FLIGHTS = """
start = client.periapse.take_snapshot()
for _ in range(amount):
    client.periapse.restore(start)
    time.sleep(0.1)
    launch()
    fly(center.ut + 60)
"""
HEAVY = """
def fly(end):
    while center.ut < end:
        heavy_pass()
"""
POLLING = """
ut = client.add_stream(getattr, center, "ut")
altitude = client.add_stream(getattr, flight, "mean_altitude")
apoapsis = client.add_stream(getattr, orbit, "apoapsis_altitude")

def fly(end):
    while ut() < end and altitude() < 1e9 and apoapsis() < 1e9:
        pass
"""
FLIGHT_TIME = 60.1  # s


def processor_time(run: Callable[[int], None], amount: int) -> float:
    def total() -> float:
        usage = resource.getrusage(resource.RUSAGE_CHILDREN)
        return usage.ru_utime + usage.ru_stime

    before = total()
    run(amount)
    return total() - before


def time_for_each(run: Callable[[int], None], amount: int, repeats: int) -> float:
    return statistics.median(
        (processor_time(run, amount + 1) - processor_time(run, 1)) / amount for _ in range(repeats)
    )


def in_lockstep(program: Path, python: Path, script: Path) -> Callable[[int], None]:
    def run(amount: int) -> None:
        line = [program, "script", "--python", python, "--world", WORLD, script, amount]
        subprocess.run(list(map(str, line)), check=True, capture_output=True)

    return run


def through_sockets(program: Path, python: Path, script: Path) -> Callable[[int], None]:
    def run(amount: int) -> None:
        line = [str(program), "serve", WORLD, "--port", "0"]
        with subprocess.Popen(line, stdout=subprocess.PIPE, text=True) as server:
            try:
                assert server.stdout
                ports = re.findall(r"(\d+) for", server.stdout.readline())
                subprocess.run([python, script, str(amount), *ports], check=True)
            finally:
                server.terminate()
                server.communicate()

    return run


def measure(program: Path, python: Path, folder: Path, repeats: int) -> str:
    def write(body: str) -> Path:
        (folder / "script.py").write_text(PRELUDE + body)
        return folder / "script.py"

    direct, socket = (
        time_for_each(way(program, python, write(CALLS)), passes, repeats) / CALLS_IN_A_PASS
        for way, passes in [(in_lockstep, 20_000), (through_sockets, 2000)]
    )
    heavy, polling = (
        FLIGHT_TIME / time_for_each(in_lockstep(program, python, write(loop + FLIGHTS)), n, repeats)
        for loop, n in [(HEAVY, 3), (POLLING, 10)]
    )
    query = [str(python), "-c", "import krpc; print(krpc.__version__)"]
    return (
        f"| {subprocess.check_output(query, text=True).strip()} | {direct * 1e6:.1f} "
        f"| {socket * 1e6:.1f} | {socket / direct:.1f} | {heavy:.0f} | {polling:.0f} |"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--program", type=Path, default=ROOT / "build/release/periapse")
    parser.add_argument("--python", type=Path, action="append", help="one that has a client")
    parser.add_argument("--repeats", type=int, default=3)
    options = parser.parse_args()
    print("| Client | µs a call | Through a socket | Ratio | Heavy, times real time | Polling |")
    print("|---|---|---|---|---|---|")
    for python in options.python or sorted(ROOT.glob("build/krpc-*/bin/python")):
        with tempfile.TemporaryDirectory() as folder:
            print(measure(options.program, python, Path(folder), options.repeats), flush=True)


if __name__ == "__main__":
    main()
