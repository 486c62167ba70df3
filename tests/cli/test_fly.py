import itertools
import json
import math

import pytest

HEADER = "name,body,x,y,z,vx,vy,vz\n"
ORBIT = ("fly", "two-stage", "--orbit", "80km")
HOP = ("fly", "two-stage", "--limit", "20s")  # a mission that is cut short, and so is quick
COLUMNS = (
    "time,body,situation,altitude,height,latitude,longitude,x,y,z,vx,vy,vz,speed,surface_speed,"
    "vertical_speed,apoapsis,periapsis,mach,dynamic_pressure,mass,thrust,throttle,heat,charge,"
    "delta_v_spent,stages_left"
)


def test_an_orbit_is_reached_and_reported(periapse):
    report = periapse.json(*ORBIT, "--telemetry", "flight.csv", "--record", "log")
    assert report.keys() == {"time", "vessels", "events", "success", "flown", "remarks"}
    assert report["success"] is True
    vessel = report["vessels"][report["flown"] - 1]
    assert vessel["situation"] == "orbiting"
    assert report["time"] == pytest.approx(report["remarks"][-1]["time"] + 0.02)
    assert periapse.json("run", "log")["vessels"] == report["vessels"]

    rows = periapse.csv_rows("flight.csv")
    assert ",".join(rows[0]) == COLUMNS
    assert (rows[0]["situation"], rows[0]["apoapsis"]) == ("landed", "")
    assert [float(row["time"]) for row in rows[:100]] == list(range(100))
    last = rows[-1]
    assert float(last["time"]) == report["time"]
    assert [float(last[axis]) for axis in "xyz"] == vessel["position"]
    assert float(last["periapsis"]) == pytest.approx(80e3, abs=2e3)
    assert 3000 < float(last["delta_v_spent"]) < 4500


def test_neither_step_nor_threads_nor_telemetry_changes_a_byte(periapse):
    expected = periapse(*ORBIT, "--json").stdout
    for name, flags in (("a.csv", ("--step", 0.013)), ("b.csv", ("--step", "1h", "--threads", 1))):
        assert periapse(*ORBIT, "--json", "--telemetry", name, *flags).stdout == expected
    assert periapse.csv_rows("a.csv") == periapse.csv_rows("b.csv")


def test_the_mun_mission_is_told_sampled_and_drawn(periapse):
    text = periapse("run", "mun-mission", "--telemetry", "mun.csv", "-o", "mun.svg").stdout
    for phrase in ("lands on Mun", "Mission accomplished", "m/s of delta-v", "times real time"):
        assert phrase in text

    rows = periapse.csv_rows("mun.csv")
    assert len(rows) < 10_000
    for before, after in itertools.pairwise(rows):
        is_burning = after["delta_v_spent"] != before["delta_v_spent"]
        if is_burning or after["situation"] == "flying" or after["body"] != before["body"]:
            assert float(after["time"]) - float(before["time"]) <= 1

    words = set(periapse.svg_words("mun.svg"))
    assert {"Mission accomplished", "Ascent", "Re-entry", "Landed", "Mun", "Kerbin"} <= words


def test_a_saved_run_goes_on_as_an_unbroken_one(periapse):
    whole = periapse.json("run", "mun-mission", "--for", 30)
    assert "success" not in whole
    periapse("run", "mun-mission", "--for", 12.125, "--step", 0.7, "--save", "half")
    rest = periapse.json("run", "half", "--for", 17.875, "--threads", 1)
    assert (rest["time"], rest["vessels"]) == (whole["time"], whole["vessels"])


def test_a_failed_mission_says_why_and_writes_its_files(periapse):
    files = ("--save", "end", "--record", "log", "--telemetry", "hop.csv", "-o", "hop.png")
    result = periapse(*HOP, *files, "--json", status=1)
    report = json.loads(result.stdout)
    reason = report["remarks"][-1]["text"]
    assert (report["success"], report["time"]) == (False, 20)
    assert "limit of 20s" in reason
    assert reason in result.stderr
    text = periapse(*HOP, status=1).stdout
    assert f"reports failure: {reason}" in text
    assert f"Mission failed: {reason}" in text
    assert (periapse.folder / "hop.png").read_bytes().startswith(b"\x89PNG")
    assert len(periapse.csv_rows("hop.csv")) == 21

    replay = periapse.json("run", "log", "--step", 3.3)
    assert (replay["vessels"], replay["events"]) == (report["vessels"], report["events"])
    assert periapse.json("run", "end", "--for", 0)["vessels"] == report["vessels"]


def test_a_replay_ends_where_its_recording_does(periapse):
    periapse("run", "two-stage", "--for", 1000.1, "--save", "start")
    periapse("run", "start", "--for", 0.3, "--save", "middle")
    periapse("run", "middle", "--for", 7.7, "--record", "log")
    periapse("run", "log", "--for", 2, "--save", "part")
    assert periapse.json("run", "part")["time"] == periapse.json("run", "log")["time"] == 1008.1


def test_run_fails_with_its_mission(periapse):
    scenario = periapse.write(
        "idle.toml",
        'format = 1\n[[vessel]]\ncraft = "two-stage"\n'
        '[mission]\nsteps = [{ do = "wait", duration = "5s" }]\n'
        '[mission.goal]\nbody = "Mun"\n',
    )
    assert "success" not in periapse.json("run", scenario, "--for", 1)
    for command in (("run",), ("run", "--for", "1h"), ("fly",)):
        report = json.loads(periapse(*command, scenario, "--json", status=1).stdout)
        assert (report["success"], report["flown"]) == (False, 1)


def test_flags_replace_the_scenarios_mission(periapse):
    fly = ("--orbit", "90km", "--inclination", 45, "--limit", 30, "--json")
    replaced = periapse("fly", "mun-mission", *fly, status=1).stdout
    assert replaced == periapse("fly", "mun-rocket", *fly, status=1).stdout


def test_a_century_of_telemetry_is_small(periapse):
    speed = math.sqrt(3.5316e12 / 700e3)
    table = periapse.write("low.csv", HEADER + f"low,Kerbin,700000,0,0,0,{speed},0\n")
    periapse("run", table, "--for", "100y", "--telemetry", "years.csv", "-o", "years.svg")
    assert 100 < len(periapse.csv_rows("years.csv")) < 10_000


def test_telemetry_ends_with_its_vessel(periapse):
    table = periapse.write("drop.csv", HEADER + "a,Mun,1e6,0,0,0,250,0\nb,Kerbin,7e5,0,0,0,0,0\n")
    periapse("run", table, "--for", "1d", "--vessel", "b", "--telemetry", "b.csv")
    last = periapse.csv_rows("b.csv")[-1]
    assert (last["time"], last["situation"]) == ("163", "destroyed")


def test_names_stay_text(periapse):
    body = '=SUM("a",1)'
    system = periapse.write(
        "system.toml", f"format = 1\n[[body]]\nname = '{body}'\nmu = 1e12\nradius = 1e5\n"
    )
    table = periapse.write("odd.csv", HEADER + '<b>&\x1b,"=SUM(""a"",1)",1e6,0,0,0,1000,0\n')
    periapse("run", table, "--system", system, "--for", 9, "--telemetry", "t.csv", "-o", "t.svg")
    assert periapse.csv_rows("t.csv")[0]["body"] == "'" + body
    assert periapse.svg_words("t.svg")[0].startswith("<b>&")


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        (("--return",), "--return requires --to"),
        (("--dock", "Mir"), "--dock"),
        (("--dock", "#1"), "its own target"),
        (("--dock", "#1", "--land"), "excludes"),
        (("--to", "Munn"), 'did you mean "Mun"'),
        (("--orbit", "high"), '--orbit: "high" is not a length'),
        (("--inclination", "nan"), "--inclination"),
        (("--inclination=-30",), "--inclination: it must be from 0 to 180"),
        (("--limit", "soon"), "--limit"),
        (("--step", "0"), "--step"),
        (("--vessel", "nobody"), "--vessel"),
        (("-o", "report.pdf"), ".svg or .png"),
        (("--save", "missing/end"), "missing/end: cannot write it"),
        (("--record", "."), "something other than a file"),
        (("--save", "same", "--record", "./same"), "two outputs"),
    ],
)
def test_bad_flags_are_refused_before_anything_is_written(periapse, flags, message):
    assert message in periapse.refusal("fly", "two-stage", "--telemetry", "t.csv", *flags)
    assert not periapse.files()


def test_a_bare_object_cannot_be_flown(periapse):
    table = periapse.write("stone.csv", HEADER + "stone,Kerbin,700000,0,0,0,2246,0\n")
    assert "parts" in periapse.refusal("fly", table)


def test_an_inclination_that_will_not_be_flown_is_no_success(periapse):
    assert "inclined at 0.0 degrees" in periapse.refusal("fly", "rendezvous", "--inclination", 60)
    scenario = """
        vessel = [{ craft = "ferry", orbit = { altitude = "100km", inclination = 20 } }]
        mission.steps = [{ do = "ascend", inclination = 60 }]
    """
    failure = periapse("run", periapse.write("turn.toml", scenario), status=1)
    assert "inclined at 20.0 degrees" in failure.stdout
    periapse("fly", "aeroplane", "--inclination", 60, "--limit", 300, status=1)


def test_a_fall_faster_than_escape_has_no_apoapsis_and_leaves_a_wreck(periapse):
    vessel = 'craft = "ferry", body = "Mun", position = [210e3, 0, 0], velocity = [-900, 0, 0]'
    name = periapse.write("fall.toml", f"vessel = [{{ {vessel} }}]")
    assert "inf m" not in periapse("fly", name, "--save", "wreck", status=1).stdout
    assert "has been destroyed" in periapse.refusal("fly", "wreck", "--land")
    assert "has been destroyed" in periapse.refusal("predict", "wreck", "--to", "Kerbin")


def test_a_docked_vessel_is_not_called_a_bare_object(periapse):
    periapse("fly", "rendezvous", "--save", "docked")
    assert "Docked to it: Ferry" in periapse("inspect", "docked").stdout
    assert periapse.json("predict", "docked", "--node", "10,5")["vessels"][0]["name"] == "Station"
    ferry = ("docked", "--vessel", "Ferry")
    assert "Ferry is docked" in periapse("inspect", *ferry).stdout
    assert "Ferry is docked" in periapse.refusal("drag", *ferry, "--speed", 100)
    assert "part of Station" in periapse.refusal("fly", *ferry)
    assert "is docked" in periapse.refusal("predict", "docked", "--target", "Ferry")


def test_the_craft_of_a_scenario_is_never_written_over(periapse):
    pod = 'part = [{ type = "mk1pod_v2" }]'
    periapse.write("pod.toml", pod)
    name = periapse.write("pad.toml", 'vessel = [{ craft = "pod.toml" }]')
    assert "this is a craft" in periapse.refusal("run", name, "--for", 1, "--save", "pod.toml")
    assert (periapse.folder / "pod.toml").read_text(encoding="utf-8") == pod
    for _ in range(2):
        periapse("run", name, "--for", 1, "--save", "snapshot.toml")
