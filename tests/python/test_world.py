"""Loading, commanding, copying, and what is refused."""

import copy
import gc
import pickle
from pathlib import Path

import numpy as np
import pytest

import periapse


def part_named(vessel, name):
    return next(part for part in vessel.parts if part.name.startswith(name))


def test_an_error_has_the_file_and_the_line():
    path = Path("bad.toml")
    path.write_text('[[vessel]]\nname = "Probe"\nbody = "Kerbn"\norbit = { altitude = 1e5 }\n')
    with pytest.raises(periapse.Error, match=r"^bad.toml:3: .*Kerbin") as caught:
        periapse.load(path)
    error = pickle.loads(pickle.dumps(caught.value))
    assert (error.file, error.line) == ("bad.toml", 3)


def test_what_is_assumed_is_a_warning_at_the_caller():
    Path("odd.craft").write_text(
        "ship = Odd\nPART\n{\npart = noSuchPart_1\npos = 0,0,0\nrot = 0,0,0,1\n}\n"
    )
    with pytest.warns(periapse.InputWarning, match="noSuchPart") as caught:
        world = periapse.load("odd.craft")
    assert caught[0].filename == __file__
    assert not world.active.parts[0].known


def test_a_table_loads_into_another_system():
    Path("rocks.csv").write_text("name,body,x,y,z,vx,vy,vz\nRock,Earth,7e6,0,0,0,7600,0\n")
    for system in ("sol", periapse.load_system("sol")):
        world = periapse.load("rocks.csv", system=system)
        assert world.states().tolist() == [pytest.approx([7e6, 0, 0, 0, 7600, 0], abs=1e-6)]


def test_vessels_are_a_sequence(traffic):
    assert [vessel.id for vessel in traffic.vessels] == list(range(1, 8))
    assert traffic.vessels[-1] == traffic.vessel("mun base") == traffic.vessel(np.int64(7))
    assert traffic.vessels[-1].longitude == pytest.approx(81)
    assert traffic.vessels[-1].orbit is None
    np.testing.assert_array_equal(traffic.states(), [vessel.state for vessel in traffic.vessels])


def test_inspection_agrees_with_the_command(command):
    (expected,) = command("inspect", "two-stage")["vessels"]
    rocket = periapse.load("two-stage").active
    for ours, theirs in zip(rocket.stages, expected["stages"], strict=True):
        assert vars(ours).items() <= theirs.items()
    assert [(part.name, part.mass) for part in rocket.parts] == [
        (part["name"], part["mass"]) for part in expected["parts"]
    ]


def test_a_burn_follows_the_rocket_equation(in_orbit):
    lander = in_orbit("lander")
    start = lander.instruments.mass
    lander.fire_stage()
    lander.set_controls(hold="prograde")
    lander.set_controls(throttle=0.5)
    lander.world.advance(20)
    read = lander.instruments
    assert (lander.controls.hold, lander.controls.throttle) == ("prograde", 0.5)
    assert read.thrust == pytest.approx(30e3)
    assert read.delta_v_spent == pytest.approx(345 * 9.80665 * np.log(start / read.mass), rel=1e-3)


def test_commands_reach_their_parts(in_orbit):
    rocket = in_orbit("two-stage")
    world = rocket.world
    upper, core = part_named(rocket, "fuelTank"), part_named(rocket, "fuelTank.long")
    total = sum(part.resources["Oxidizer"].amount for part in rocket.parts if "Tank" in part.name)
    rocket.add_resource("Oxidizer", -total / 2)
    before = part_named(rocket, "fuelTank").resources["Oxidizer"].amount
    rocket.transfer_resource(upper, core.id, "Oxidizer", 10)
    assert part_named(rocket, "fuelTank").resources["Oxidizer"].amount == pytest.approx(before - 10)

    rocket.set_engine(part_named(rocket, "liquidEngine3"), ignited=True, thrust_limit=0.25)
    assert np.linalg.norm(rocket.instruments.available_thrust) == pytest.approx(15e3)

    mass = rocket.instruments.mass
    rocket.decouple(part_named(rocket, "Decoupler.1"))
    assert [event.kind for event in world.advance(0)] == ["decoupled"]
    rest = world.vessels[-1]
    assert rocket.instruments.mass + rest.instruments.mass == pytest.approx(mass)

    rocket.tow(rocket.parts[0], rest, rest.parts[0], "10m")
    world.advance(120)
    assert np.linalg.norm(rocket.position - rest.position) < 25
    rocket.cast_off()


def test_parts_are_tagged_limited_and_locked(in_orbit):
    lander = in_orbit("lander")
    engine = part_named(lander, "liquidEngine3")
    half = periapse.Authority(limit=0.5, pitches=False)
    lander.set_part(engine, steering=half)
    lander.set_part(engine, tag="main")
    lander.set_engine(engine, ignited=True)
    lander.control_from(engine)
    engine = part_named(lander, "liquidEngine3")
    assert (engine.tag, engine.steering, engine.thrusters) == ("main", half, periapse.Authority())
    assert engine.ignited
    assert lander.controlling_part == engine.id

    for part in lander.parts:
        if "Oxidizer" in part.resources:
            lander.lock_tank(part, "Oxidizer")
    assert part_named(lander, "fuelTank").resources["Oxidizer"].locked
    assert not lander.instruments.available_thrust.any()


def test_a_vessel_is_renamed_and_removed(traffic):
    traffic.vessel("Station").rename("Mir")
    traffic.vessel("Mir").remove()
    assert traffic.vessel("Mir").situation == "destroyed"


def test_a_players_save_is_replaced_only_by_force():
    save = Path("a.sfs")
    vessel = "name = Rover\nsit = LANDED\nlat = 0\nlon = 0\nalt = 70\nORBIT { REF = 1 }"
    text = "GAME { FLIGHTSTATE {\nUT = 0\nVESSEL {\n" + vessel + "\n} } }"
    save.write_text(text)
    world = periapse.load(save)
    with pytest.raises(periapse.Error, match="a KSP save, and an input"):
        world.save_snapshot(save)
    assert save.read_text() == text
    world.save_snapshot(save, force=True)
    periapse.load(save).save_snapshot(save)


def test_a_height_map_is_not_drawn_over(traffic):
    traffic.map(size=(64, 64)).save("rock.png")
    Path("rock.toml").write_text(
        'home = "Rock"\n[[body]]\nname = "Rock"\nmu = 3.5e12\nradius = 600e3\n'
        'terrain = { height_map = "rock.png", lowest = 0, highest = 100 }'
    )
    world = periapse.load("ferry", system="rock.toml")
    for picture in (world.map(), world.vessels[0].draw(), world.run(1).draw()):
        with pytest.raises(periapse.Error, match="a picture, and an input"):
            picture.save("rock.png")


def test_a_recording_replays_the_pilot():
    world = periapse.load("mun-rocket")
    with pytest.raises(periapse.Error, match="record_commands"):
        world.save_recording("ascent.record")
    world.record_commands()
    assert world.fly(orbit="80km").success
    world.save_recording("ascent.record")
    replay = periapse.load("ascent.record")
    assert replay.time == 0
    replay.advance_to(world.time)
    assert np.array_equal(replay.states(), world.states())


@pytest.mark.parametrize("head_start", [0, 2])
def test_a_replay_ends_where_its_recording_did(head_start):
    world = periapse.load("ferry")
    world.record_commands()
    world.advance(5)
    world.advance(0.013)  # the sum has more digits than a float
    world.save_recording("wait.record")
    replay = periapse.load("wait.record")
    replay.advance(head_start)
    replay.run()
    assert replay.time == world.time


def test_a_part_may_be_named_by_a_numpy_integer():
    ferry = periapse.load("ferry").active
    ids = np.array([part.id for part in ferry.parts])
    ferry.set_part(ids[3], tag="fourth")
    assert ferry.parts[3].tag == "fourth"


def test_legs_move_by_part_and_by_group(in_orbit):
    lander = in_orbit("lander")
    lander.trigger_group("gear", True)
    lander.world.advance(3)
    lander.deploy(part_named(lander, "landingLeg"), False)
    lander.world.advance(3)
    assert [part.deployment for part in lander.parts if "Leg" in part.name] == [0, 1, 1, 1]


def test_a_vessel_is_placed_at_rest(traffic):
    station = traffic.vessel("Station")
    station.place("Duna", periapse.Resting(latitude=10, longitude=-20))
    traffic.advance("1h")
    assert (station.body, station.situation) == ("Duna", "landed")
    assert (station.latitude, station.longitude) == pytest.approx((10, -20))


def saved_and_loaded(world):
    world.save_snapshot(Path("world.snap"))
    return periapse.load("world.snap", threads=1)


@pytest.mark.parametrize(
    "duplicate",
    [copy.copy, copy.deepcopy, lambda world: pickle.loads(pickle.dumps(world)), saved_and_loaded],
)
def test_a_duplicate_goes_on_with_the_same_bits(duplicate):
    world = periapse.load("mun-mission")
    world.advance(30.01)
    twin = duplicate(world)
    events = world.advance_to(120)
    assert twin.time == 30.01
    assert twin.advance(40) + twin.advance_to("2m") == events != []
    np.testing.assert_array_equal(twin.states(), world.states())


def test_what_was_read_outlives_its_craft_and_its_world():
    rocket = periapse.load("two-stage").active
    parts, system = rocket.parts, rocket.world.system
    rocket.place("Mun", [201e3, 0, 0, -500, 0, 0])
    rocket.world.advance(10)
    assert rocket.situation == "destroyed"
    with pytest.raises(periapse.Error, match="destroyed"):
        rocket.fire_stage()
    del rocket
    gc.collect()
    assert (parts[0].name, system["Mun"].radius) == ("mk1pod.v2", 200e3)


REFUSED = [
    lambda world: world.vessel(0),
    lambda world: world.vessel(2**40),
    lambda world: world.vessel("Nobody"),
    lambda world: world.vessel(periapse.load("lander").active),
    lambda world: world.advance(-1),
    lambda world: world.advance(np.nan),
    lambda world: world.advance(np.inf),
    lambda world: world.advance("soon"),
    lambda world: world.advance_to(-1),
    lambda world: world.add_vessel("Rock", "Kerbin", [7e5, 0, 0]),
    lambda world: world.add_vessel("Rock", "Kerbin", np.full(6, np.nan)),
    lambda world: world.add_vessel("Rock", "Vulcan", [7e5, 0, 0, 0, 2300, 0]),
    lambda world: world.active.set_controls(rotation=np.zeros((3, 1))),
    lambda world: world.active.set_controls(throttle=np.nan),
    lambda world: world.active.set_controls(hold="sideways"),
    lambda world: world.active.decouple(-1),
    lambda world: world.active.decouple(10**6),
    lambda world: world.active.set_engine(4, mode=7),
    lambda world: world.active.dock(1, world.active, 2),
    lambda world: world.active.set_nodes([periapse.Node(np.nan)]),
    lambda world: world.active.planner.circularise(),
    lambda world: world.map(size=(0, 10)),
    lambda world: world.fly(to="Mun", limit=-1),
    lambda world: world.fly([], orbit="80km"),
    lambda world: world.save_snapshot("a\0b"),
    lambda world: world.save_snapshot("no/such/folder"),
    lambda world: world.__setstate__((b"not a snapshot", 1)),
]


@pytest.mark.parametrize("misuse", REFUSED)
def test_misuse_is_refused_and_changes_nothing(misuse):
    world = periapse.load("lander")
    before = pickle.dumps(world)
    with pytest.raises(periapse.Error):
        misuse(world)
    assert pickle.dumps(world) == before


@pytest.mark.parametrize("number", [None, 0, 8, -1, 2**32])
def test_a_view_of_no_vessel_reads_nothing(traffic, number):
    names = [name for name, member in vars(periapse.Vessel).items() if type(member) is property]
    for name in set(names) - {"planner", "_handle"}:
        with pytest.raises(periapse.Error):
            getattr(periapse.Vessel(traffic, number), name)
