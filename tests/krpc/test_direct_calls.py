"""A script's calls skip most of the client, and must give what all of it gives by a socket."""

import subprocess
import sys

import pytest
from worlds import FERRY

SURVEY = """
import random, sys, krpc
ports, has_stubs = map(int, sys.argv[2:]), sys.argv[1] == "True"
client = krpc.connect(None, "127.0.0.1", *ports, use_pregenerated_stubs=has_stubs)
client.krpc.paused = True
center = client.space_center
client.periapse.step(1 - center.ut)
vessel = center.active_vessel
body, frame, control = vessel.orbit.body, vessel.reference_frame, vessel.control
stars = body.non_rotating_reference_frame

def spell(value):
    if isinstance(value, (list, tuple)):
        return type(value).__name__, [spell(item) for item in value]
    if isinstance(value, dict):
        return {key: spell(item) for key, item in value.items()}
    if isinstance(value, set):
        return sorted(value)
    return type(value).__name__, getattr(value, "_object_id", value)

def show(label, ask, *given):
    for _ in range(2):  # the second is a remembered call
        try:
            print(label, spell(ask(*given)))
        except Exception as error:
            print(label, type(error).__name__, error)

for thing in (vessel, body, control, vessel.orbit, vessel.flight(), vessel.parts.root):
    for name in dir(thing):
        if isinstance(getattr(type(thing), name, None), property):
            show(name, getattr, thing, name)

def set_and_get(thing, name, value):
    setattr(thing, name, value)
    return getattr(thing, name)

draw = random.Random(1)
numbers = [draw.uniform(-1, 1) * 10 ** draw.randint(-45, 45) for _ in range(40)]
odd = [0, 1, True, -0.0, 1e300, 10**400, float("inf"), float("nan")]
odd += ["1", "", "é" * 300, None, (), vessel]
for value in numbers + odd:
    show("single", set_and_get, control, "pitch", value)
    show("double", body.pressure_at, value)
    show("flag", set_and_get, control, "lights", value)
    show("whole", control.get_action_group, value)
    show("text", vessel.resources.amount, value)
    show("object", vessel.position, value)
    for vector in ((value, 1, -2.5), [0.5, value, 1], (value, 1), value):
        show("vector", center.transform_direction, vector, frame, stars)
for mode in center.SpeedMode:
    show("enumerator", set_and_get, control, "speed_mode", mode)
assert vessel.orbit is not vessel.orbit
"""


@pytest.mark.parametrize("has_stubs", [True, False])
def test_values_and_errors_are_those_of_the_whole_client(script, serve, has_stubs):
    name = script.write(SURVEY, prelude="")
    direct = script.run([*script.command(FERRY, name), str(has_stubs)]).stdout.splitlines()
    server = serve(FERRY, "--speed", 0.001)
    line = [sys.executable, name, *map(str, [has_stubs, server.port, server.stream_port])]
    whole = subprocess.check_output(line, cwd=script.folder, text=True, timeout=600).splitlines()
    assert len(whole) > 1000
    assert direct == whole


def test_a_stream_of_each_type_gives_what_its_call_gives(script):
    body = """
        flight = vessel.flight(vessel.orbit.body.reference_frame)
        asked = [(flight, "velocity"), (flight, "speed"), (vessel, "mass"), (vessel, "situation"),
                 (vessel, "name"), (vessel.control, "lights"), (vessel.control, "nodes"),
                 (center, "target_body"), (vessel.control, "current_stage")]
        streams = [client.add_stream(getattr, *each) for each in asked]
        [stream() for stream in streams]
        vessel.control.throttle = 1
        for turn in range(4):
            vessel.name, vessel.control.lights = f"Turn {turn}", turn % 2 == 0
            center.target_body = center.bodies["Mun"]
            if turn % 2:
                center.clear_target()
                vessel.control.remove_nodes()
            else:
                vessel.control.add_node(1000, 10)
                vessel.control.activate_next_stage()
            client.krpc.paused = False
            time.sleep(1)
            client.krpc.paused = True
            time.sleep(0.1)
            assert [stream() for stream in streams] == [getattr(*each) for each in asked]
        streams[0].remove()
        streams[0]()
    """
    assert "krpc.error.StreamError" in script(FERRY, body, status=1).stderr
