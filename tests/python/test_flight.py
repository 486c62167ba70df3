"""Missions, telemetry and pictures."""

import csv
import pickle
import struct
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
import pytest

import periapse
from periapse import MissionStep


def test_the_mun_mission_is_the_same_by_api_and_by_command(command):
    account = command("fly", "mun-mission", "--telemetry", "flight.csv")
    world = periapse.load("mun-mission")
    flight = world.fly()

    assert flight.success
    assert account["success"]
    assert ("landed", "Mun") in [(event.kind, event.body) for event in flight.events]
    assert world.active.body == "Kerbin"
    assert world.active.situation in {"landed", "splashed"}
    assert (world.time, flight.flown) == (account["time"], account["flown"])
    assert world.states().tolist() == [v["position"] + v["velocity"] for v in account["vessels"]]
    assert [(event.time, event.kind, event.vessel) for event in flight.events] == [
        (event["time"], event["kind"], event["vessel"]) for event in account["events"]
    ]
    assert [vars(remark) for remark in flight.remarks] == account["remarks"]

    rows = list(csv.DictReader(Path("flight.csv").read_text().splitlines()))
    assert flight.telemetry.keys() == rows[0].keys()
    for name, column in flight.telemetry.items():
        cells = np.array([row[name] or "nan" for row in rows], dtype=column.dtype)
        np.testing.assert_array_equal(column, cells, err_msg=name)


def test_a_trip_reaches_the_orbit_that_was_asked_for():
    world = periapse.load("two-stage")
    assert world.fly(orbit="90km", inclination=10).success
    orbit = world.active.orbit
    assert orbit.periapsis_altitude == pytest.approx(90e3, abs=2e3)
    assert orbit.apoapsis_altitude == pytest.approx(90e3, abs=2e3)
    assert orbit.inclination == pytest.approx(10, abs=1)


def test_the_pilot_flies_planned_nodes(in_orbit):
    lander = in_orbit("lander")
    lander.planner.change_apsis("apoapsis", "300km")
    assert lander.world.fly([MissionStep("nodes")], vessel=lander).success
    assert lander.orbit.apoapsis_altitude == pytest.approx(300e3, rel=0.01)


def test_a_mission_that_is_cut_short_fails_and_can_go_on():
    world = periapse.load("two-stage")
    flight = world.fly(orbit="80km", limit="1m")
    assert (flight.success, world.time) == (False, 60)
    assert "limit" in flight.reason
    assert world.run(1).success is None
    assert world.fly().success


@pytest.mark.parametrize(
    ("step", "cause"),
    [
        (MissionStep("hover"), "'hover' is not one of ascend"),
        (MissionStep("transfer"), "needs its body"),
        (MissionStep("transfer", body="Moon"), "Mun"),
        (MissionStep("dock"), "needs its target"),
        (MissionStep("ascend", altitude=np.nan), "finite"),
        (MissionStep("wait", duration=-1), "duration"),
    ],
)
def test_a_bad_step_is_refused(step, cause):
    world = periapse.load("lander")
    with pytest.raises(periapse.Error, match=cause):
        world.fly([step])
    assert world.time == 0


def test_a_name_is_not_a_list_of_steps():
    with pytest.raises(TypeError, match="to='Mun'"):
        periapse.load("lander").fly("Mun")


@pytest.fixture
def near_station():
    """The ferry is the lighter, so the station takes its parts when they dock."""
    return periapse.load(Path(__file__).parents[2] / "examples/krpc/near_station.toml")


def test_a_docking_succeeds_though_the_pilot_ends_in_the_other_vessel(near_station):
    flight = near_station.fly(dock="Station")
    assert near_station.vessel("Ferry").situation == "docked"
    assert flight.success
    assert flight.remarks


def test_a_docked_vessel_is_neither_planned_for_nor_copied(near_station):
    near_station.fly(dock="Station")
    ferry = near_station.vessel("Ferry")
    with pytest.raises(periapse.Error, match="Ferry is docked"):
        near_station.add_vessel("Twin", "Kerbin", [9e5, 0, 0, 0, 2000, 0], craft=ferry)
    with pytest.raises(periapse.Error, match="the vessel is docked"):
        ferry.planner.circularise()
    with pytest.raises(periapse.Error, match="the target is docked"):
        near_station.vessel("Station").planner.intercept(ferry)


def test_run_lasts_as_long_as_the_input_asks(traffic):
    flight = traffic.run(vessel="Station")
    assert traffic.time == flight.telemetry["time"][-1] == 30 * 6 * 3600
    np.testing.assert_allclose(flight.telemetry["altitude"], 250e3)
    with pytest.raises(periapse.Error, match="how long"):
        periapse.load("lander").run()


def test_a_pickled_flight_keeps_its_figures(traffic):
    flight = traffic.run("2d")
    twin = pickle.loads(pickle.dumps(flight))
    assert twin.events == flight.events != []
    assert twin._repr_svg_() is None
    with pytest.raises(periapse.Error, match="no report"):
        twin.draw()


def test_pictures_show_in_a_notebook(traffic):
    window = traffic.system.transfer("Kerbin", "Duna")
    craft = periapse.load("lander").active
    for shown in (traffic.map(), traffic.run("1h"), window.draw(), craft.draw()):
        assert ElementTree.fromstring(shown._repr_svg_()).tag.endswith("svg")
        assert shown._repr_png_().startswith(b"\x89PNG")


def test_a_map_is_the_one_that_the_command_draws(traffic, command):
    command("map", "traffic", "--focus", "Mun", "--size", "640x400", "-o", "map.svg")
    picture = traffic.map(focus="Mun", size=(640, 400))
    assert picture.svg() == Path("map.svg").read_text()
    picture.save(Path("map.png"))
    assert struct.unpack(">II", Path("map.png").read_bytes()[16:24]) == (640, 400)


def test_telemetry_follows_a_launch_that_was_commanded_before_the_run():
    world = periapse.load("two-stage")
    world.advance(2.51)
    world.active.set_controls(throttle=1)
    world.active.fire_stage()
    assert world.run(3).telemetry["time"] == pytest.approx([2.51, 3, 4, 5, 5.51])


def test_a_landing_is_aimed_by_a_keyword_or_a_step():
    by_keyword = periapse.load("boost-back")
    by_step = periapse.load("boost-back")
    assert by_keyword.fly(land=True, at=(-0.09, -74.6)).success
    assert by_step.fly([MissionStep("land", at="-0.09,-74.6")]).success
    assert by_keyword.active.longitude == by_step.active.longitude
    assert by_step.active.longitude == pytest.approx(-74.6, abs=0.002)  # 20 m


def test_an_ascent_takes_a_profile_and_accounts_for_its_losses():
    flight = periapse.load("lifter").fly([MissionStep("ascend", max_pressure=12e3, max_attack=9)])
    losses = dict(flight.losses)
    assert flight.success
    assert flight.telemetry["dynamic_pressure"].max() < 15e3
    assert losses.pop("spent") == pytest.approx(sum(losses.values()), abs=10)
    assert "Steering" in flight.draw_losses().svg()
    with pytest.raises(periapse.Error, match="turn_shape"):
        periapse.load("lifter").fly([MissionStep("ascend", turn_shape=-1)])
