"""What the members mean, against closed forms and the documented frames."""

import math
import random

import krpc
import pytest
from worlds import FERRY, G0, IS_NEW, MU, RADIUS, degrees_between, dot, dropped, in_orbit, rotated

SPIN = 2 * math.pi / 21_549.425
TILTED = in_orbit(
    "periapsis_altitude = '100km', apoapsis_altitude = '900km', inclination = 30, "
    "longitude_of_ascending_node = 40, argument_of_periapsis = 50, mean_anomaly = 60"
)


def test_a_bodys_frames_are_left_handed(paused):
    center = paused(FERRY).space_center
    kerbin = center.bodies["Kerbin"]
    fixed, still = kerbin.reference_frame, kerbin.non_rotating_reference_frame
    assert kerbin.msl_position(0, 0, fixed) == pytest.approx((RADIUS, 0, 0), abs=1e-6)
    assert kerbin.msl_position(90, 0, fixed) == pytest.approx((0, RADIUS, 0), abs=1e-6)
    assert kerbin.msl_position(0, 90, fixed) == pytest.approx((0, 0, RADIUS), abs=1e-6)
    assert kerbin.angular_velocity(still) == pytest.approx((0, -SPIN, 0))
    ground = center.transform_velocity((RADIUS, 0, 0), (0, 0, 0), fixed, still)
    assert center.transform_direction(ground, still, fixed) == pytest.approx(
        (0, 0, SPIN * RADIUS), abs=1e-3
    )
    assert math.hypot(*center.bodies["Mun"].position(fixed)) == pytest.approx(12e6)
    assert center.bodies["Sun"].orbit is None


def test_a_vessels_frames_have_the_documented_axes(paused):
    center = paused(FERRY).space_center
    vessel, speed = center.active_vessel, math.sqrt(MU / 700_000)
    body = vessel.orbit.body
    assert body.position(vessel.surface_reference_frame) == pytest.approx(
        (-700_000, 0, 0), abs=1e-6
    )
    assert body.position(vessel.orbital_reference_frame) == pytest.approx((700_000, 0, 0), abs=1e-6)
    north = body.direction
    assert north(vessel.surface_reference_frame) == pytest.approx((0, 1, 0))
    assert north(vessel.orbital_reference_frame) == pytest.approx((0, 0, 1))
    assert north(vessel.surface_velocity_reference_frame) == pytest.approx((0, 0, -1))
    assert vessel.direction(vessel.reference_frame) == pytest.approx((0, 1, 0))
    assert vessel.flight().prograde == pytest.approx((0, 0, 1))
    assert vessel.flight().speed == 0
    assert vessel.flight(body.non_rotating_reference_frame).speed == pytest.approx(speed)
    hybrid = center.ReferenceFrame.create_hybrid(
        body.reference_frame, vessel.surface_reference_frame
    )
    assert vessel.flight(hybrid).velocity == pytest.approx((0, 0, speed - SPIN * 700_000), abs=1e-3)


def test_transforms_agree_with_each_other_and_with_quaternions(paused):
    center, rng = paused(TILTED).space_center, random.Random(1)
    vessel = center.active_vessel

    def vector():
        return tuple(rng.uniform(-100, 100) for _ in range(3))

    quarter = (0, math.sqrt(0.5), 0, math.sqrt(0.5))
    relative = center.ReferenceFrame.create_relative(vessel.reference_frame, (1, 2, 3), quarter)
    # A quarter turn about y takes z to x.
    assert center.transform_position((0, 0, 5), relative, vessel.reference_frame) == pytest.approx(
        (6, 2, 3)
    )
    frames = [
        relative,
        center.ReferenceFrame.create_relative(relative, vector(), quarter, vector(), (0.1, 0.2, 0)),
        vessel.orbital_reference_frame,
        vessel.surface_velocity_reference_frame,
        vessel.parts.docking_ports[0].reference_frame,
        vessel.control.add_node(500, 10, 20, 30).reference_frame,
        center.bodies["Mun"].reference_frame,
    ]
    for _ in range(30):
        (a, b), position, velocity = rng.sample(frames, 2), vector(), vector()
        there = center.transform_position(position, a, b)
        moving = center.transform_velocity(position, velocity, a, b)
        assert center.transform_position(there, b, a) == pytest.approx(position, abs=1e-6)
        assert center.transform_velocity(there, moving, b, a) == pytest.approx(velocity, abs=1e-5)
        turn = center.transform_rotation((0, 0, 0, 1), a, b)
        assert center.transform_direction(position, a, b) == pytest.approx(rotated(turn, position))
        assert vessel.direction(a) == pytest.approx(
            rotated(vessel.rotation(a), (0, 1, 0)), abs=1e-12
        )


def test_an_orbit_is_keplers(paused):
    center = paused(TILTED).space_center
    orbit, now = center.active_vessel.orbit, center.ut
    a, e = 1_100_000, 4 / 11
    motion = math.sqrt(MU / a**3)
    mean = eccentric = math.radians(60) + motion * now
    for _ in range(50):
        eccentric = mean + e * math.sin(eccentric)
    true = 2 * math.atan(math.sqrt((1 + e) / (1 - e)) * math.tan(eccentric / 2))
    angles = orbit.inclination, orbit.longitude_of_ascending_node, orbit.argument_of_periapsis
    assert angles == pytest.approx(tuple(map(math.radians, (30, 40, 50))))
    assert (orbit.semi_major_axis, orbit.eccentricity) == pytest.approx((a, e))
    assert (orbit.mean_anomaly, orbit.eccentric_anomaly) == pytest.approx((mean, eccentric))
    assert orbit.true_anomaly == pytest.approx(true)
    assert orbit.radius == pytest.approx(a * (1 - e * math.cos(eccentric)))
    assert orbit.true_anomaly_at_radius(orbit.radius) == pytest.approx(true)
    assert orbit.time_to_apoapsis == pytest.approx((math.pi - mean) / motion)
    assert orbit.time_to_periapsis == pytest.approx((2 * math.pi - mean) / motion)
    assert orbit.ut_at_true_anomaly(math.pi) == pytest.approx(now + orbit.time_to_apoapsis)
    assert math.isnan(orbit.time_to_soi_change)
    assert orbit.next_orbit is None
    mun = center.bodies["Mun"].orbit
    assert orbit.relative_inclination(mun) == pytest.approx(math.radians(30))
    assert orbit.true_anomaly_at_an(mun) == pytest.approx(math.radians(-50))
    assert orbit.true_anomaly_at_dn(mun) == pytest.approx(math.radians(130))


def test_a_moons_circle_keeps_the_periapsis_that_the_game_gives_it(paused):
    center = paused(FERRY).space_center
    orbit, motion = center.bodies["Minmus"].orbit, math.sqrt(MU / 47e6**3)
    angles = orbit.inclination, orbit.longitude_of_ascending_node, orbit.argument_of_periapsis
    assert angles == pytest.approx(tuple(map(math.radians, (6, 78, 38))))
    assert orbit.mean_anomaly_at_epoch == pytest.approx(0.9)
    assert orbit.mean_anomaly_at_ut(1e5) == pytest.approx(0.9 + 1e5 * motion)
    assert orbit.true_anomaly_at_ut(1e5) == pytest.approx(0.9 + 1e5 * motion)
    assert orbit.ut_at_true_anomaly(2) == pytest.approx(1.1 / motion)
    assert center.ut + orbit.time_to_apoapsis == pytest.approx((math.pi - 0.9) / motion)


def test_the_closest_approach_of_two_circles_is_their_conjunction(paused):
    world = FERRY + in_orbit("altitude = '200km', mean_anomaly = 20", "station")
    ours, theirs = (vessel.orbit for vessel in paused(world).space_center.vessels)
    gain = math.sqrt(MU / 700e3**3) - math.sqrt(MU / 800e3**3)
    assert ours.distance_at_closest_approach(theirs) == pytest.approx(100e3, abs=2)
    assert ours.time_of_closest_approach(theirs) == pytest.approx(math.radians(20) / gain, abs=2)


def test_a_node_predicts_and_counts_down_its_burn(paused):
    client = paused(FERRY)
    vessel, speed = client.space_center.active_vessel, math.sqrt(MU / 700e3)
    node = vessel.control.add_node(client.space_center.ut + 61, prograde=100)
    assert node.orbit.semi_major_axis == pytest.approx(1 / (2 / 700e3 - (speed + 100) ** 2 / MU))
    assert node.burn_vector(node.orbital_reference_frame) == pytest.approx((0, 100, 0), abs=1e-9)
    vessel.control.sas = True
    vessel.control.sas_mode = client.space_center.SASMode.maneuver
    client.periapse.step(60)
    engine, mass = vessel.parts.engines[0], vessel.mass
    engine.active = True
    vessel.control.throttle = 1
    client.periapse.step(2)
    assert (vessel.thrust, engine.specific_impulse) == pytest.approx((60_000, 345))
    assert vessel.mass == pytest.approx(mass - 2 * 60_000 / (345 * G0))
    assert vessel.flight().g_force == pytest.approx(60_000 / vessel.mass / G0, rel=1e-3)
    assert node.time_to == pytest.approx(-1)
    assert node.remaining_delta_v == pytest.approx(
        100 - 345 * G0 * math.log(mass / vessel.mass), abs=0.05
    )
    node.remove()
    with pytest.raises(RuntimeError, match=r"Node\.ut: the node has been removed"):
        _ = node.ut


@pytest.mark.parametrize(
    ("pitch", "heading", "roll"), [(30, 45, 20), (-60, 250, -100), (5, 0.5, 170)]
)
def test_the_autopilot_holds_pitch_heading_and_roll(paused, pitch, heading, roll):
    client = paused(FERRY)
    center = client.space_center
    vessel = center.active_vessel
    vessel.auto_pilot.target_pitch_and_heading(pitch, heading)
    vessel.auto_pilot.target_roll = roll
    vessel.auto_pilot.attenuation_angle = (0.3, 0.5, 0.3)
    vessel.auto_pilot.engage()
    client.periapse.step(60)
    flight, up, bearing = vessel.flight(), math.radians(pitch), math.radians(heading)
    assert (flight.pitch, flight.heading, flight.roll) == pytest.approx(
        (pitch, heading, roll), abs=0.4
    )
    nose = (math.sin(up), math.cos(up) * math.cos(bearing), math.cos(up) * math.sin(bearing))
    assert degrees_between(flight.direction, nose) < 0.3
    # Banking right lowers the right wing.
    right = center.transform_direction(
        (1, 0, 0), vessel.reference_frame, vessel.surface_reference_frame
    )
    assert right[0] == pytest.approx(-math.cos(up) * math.sin(math.radians(roll)), abs=0.01)
    assert vessel.auto_pilot.error < 0.4


@pytest.mark.parametrize(
    ("lever", "reading"), [("pitch", "pitch"), ("yaw", "heading"), ("roll", "roll")]
)
def test_a_stick_turns_the_vessel_its_own_way(paused, lever, reading):
    client = paused(FERRY)
    vessel = client.space_center.active_vessel
    vessel.auto_pilot.target_pitch_and_heading(0, 90)
    vessel.auto_pilot.target_roll = 0
    vessel.auto_pilot.engage()
    client.periapse.step(60)
    vessel.auto_pilot.disengage()
    before = getattr(vessel.flight(), reading)
    setattr(vessel.control, lever, 1)
    client.periapse.step(0.5)
    assert 2 < getattr(vessel.flight(), reading) - before < 90


@pytest.mark.parametrize(
    ("lever", "way"), [("right", (1, 0, 0)), ("forward", (0, 1, 0)), ("up", (0, 0, -1))]
)
def test_rcs_pushes_the_vessel_its_own_way(paused, lever, way):
    client = paused(FERRY + "[[vessel]]\nname = 'Mark'\norbit.altitude = '100km'\n")
    vessel, mark = client.space_center.vessels
    vessel.control.rcs = vessel.control.sas = True
    setattr(vessel.control, lever, 1)
    client.periapse.step(1)
    assert degrees_between(mark.position(vessel.reference_frame), way) > 175


def test_rcs_can_give_the_sum_of_its_nozzles(paused):
    """The ferry has a ring of four blocks. With the nozzles of all their variants, as kRPC counts
    them, each has 2 kN fore, aft and to either side, 0.1012 m out, and 1 kN inward."""
    vessel = paused(FERRY).space_center.active_vessel
    assert vessel.available_rcs_torque[0] == (0, 0, 0)
    vessel.control.rcs = True
    block = vessel.parts.rcs[0]
    assert len(block.thrusters) == 9
    x, height, z = block.part.position(vessel.reference_frame)
    radius = math.hypot(x, z) + 0.1012
    pitch = 4000 * radius + 5000 * abs(height)
    assert vessel.available_rcs_force[0] == pytest.approx((5000, 8000, 5000))
    assert vessel.available_rcs_torque[0] == pytest.approx((pitch, 8000 * radius, pitch))
    assert vessel.available_rcs_torque[1] == pytest.approx((-pitch, -8000 * radius, -pitch))
    assert block.available_torque[0][1] == pytest.approx(2000 * radius)
    block.roll_enabled = False
    assert vessel.available_rcs_torque[0][1] == pytest.approx(6000 * radius)


def test_stages_are_numbered_as_in_the_game(serve):
    center = serve("mun-rocket").connect().space_center
    vessel = center.active_vessel
    assert (vessel.situation, vessel.met) == (center.VesselSituation.pre_launch, 0)
    assert vessel.control.current_stage == 6
    assert sorted(engine.part.stage for engine in vessel.parts.engines) == [2, 3, 5, 5, 5]
    assert vessel.resources_in_decouple_stage(4, False).amount("SolidFuel") == 750
    assert vessel.resources_in_decouple_stage(3, False).names == ["LiquidFuel", "Oxidizer"]
    assert vessel.resources_in_decouple_stage(3).amount("SolidFuel") == 750
    assert vessel.available_thrust == 0
    assert vessel.control.activate_next_stage() == []
    assert vessel.max_vacuum_thrust == 650_000 + 2 * 227_000
    boosters = vessel.control.activate_next_stage()
    assert [debris.type for debris in boosters] == [center.VesselType.debris] * 2
    assert (vessel.control.current_stage, vessel.met > 0) == (4, True)


def test_drag_opposes_the_airspeed_and_accounts_for_the_felt_load(paused):
    client = paused(dropped("Kerbin", 9000))
    vessel = client.space_center.active_vessel
    client.periapse.step(10)
    flight = vessel.flight(vessel.orbit.body.reference_frame)
    assert flight.vertical_speed < -50
    assert flight.dynamic_pressure == pytest.approx(flight.atmosphere_density * flight.speed**2 / 2)
    assert dot(flight.drag, flight.velocity) == pytest.approx(
        -math.hypot(*flight.drag) * flight.speed
    )
    assert math.hypot(*flight.aerodynamic_force) == pytest.approx(
        flight.g_force * G0 * vessel.mass, rel=0.02
    )


def test_warp_is_limited_by_altitude_and_ends_on_time(serve):
    center = serve(FERRY).connect().space_center
    center.rails_warp_factor = 7
    assert (center.rails_warp_factor, center.warp_rate) == (3, 50)
    center.warp_to(5000)
    assert 5000 <= center.ut < 5060
    assert center.warp_mode == center.WarpMode.none


def test_a_restored_snapshot_flies_the_same_again(paused):
    client = paused("mun-rocket")
    vessel, kerbin = client.space_center.active_vessel, client.space_center.bodies["Kerbin"]
    client.periapse.place_in_orbit(vessel, kerbin, 100e3, apoapsis_altitude=200e3)
    assert (vessel.orbit.periapsis_altitude, vessel.orbit.apoapsis_altitude) == pytest.approx(
        (1e5, 2e5)
    )
    vessel.auto_pilot.engage()
    snapshot, ends = client.periapse.take_snapshot(), []
    for _ in range(2):
        vessel.parts.engines[-1].active = True
        client.periapse.step(7)
        ends.append((client.space_center.ut, vessel.rotation(kerbin.reference_frame), vessel.mass))
        vessel.auto_pilot.target_pitch = 50
        client.periapse.restore(snapshot)
    assert ends[0] == ends[1]


def test_ui_and_drawing_remember_their_properties(paused):
    client = paused(FERRY)
    panel = client.ui.stock_canvas.add_panel()
    panel.rect_transform.size = (200, 100)
    button, text = panel.add_button("Go"), panel.add_text("Thrust", False)
    text.color = (1, 0, 0, 1) if IS_NEW else (1, 0, 0)
    assert (panel.rect_transform.size, text.color[:3]) == ((200, 100), (1, 0, 0))
    assert (button.text.content, button.clicked, text.visible) == ("Go", False, False)
    frame = client.space_center.active_vessel.reference_frame
    line = client.drawing.add_direction((0, 1, 0), frame)
    line.color = (0, 1, 0)
    assert (line.end, line.color, line.reference_frame) == ((0, 10, 0), (0, 1, 0), frame)
    client.ui.message("Hello")


def test_every_getter_answers_with_a_value_or_a_named_error(paused, corpus):
    """Walks all that can be reached from a craft with one of nearly every module."""
    center = paused(corpus / "craft/krpc/Parts.craft").space_center
    waiting, visits, answers = [center], {}, 0
    while waiting:
        subject = waiting.pop(0)
        kind = type(subject)
        visits[kind] = visits.get(kind, 0) + 1
        for name in dir(kind) if visits[kind] <= 3 else ():
            if name.startswith("_") or not hasattr(subject, "_build_call_" + name):
                continue
            if not isinstance(getattr(kind, name), property):
                continue
            try:
                value = getattr(subject, name)
            except (krpc.error.RPCError, RuntimeError, ValueError) as error:
                value = str(error)
                assert f".{name}" in value or "does not serve" in value
            answers += 1
            items = (
                value.values()
                if isinstance(value, dict)
                else value
                if isinstance(value, list)
                else [value]
            )
            waiting += [item for item in items if hasattr(item, "_object_id")]
    assert len(visits) > 30
    assert answers > 1000


def test_a_light_is_switched_by_its_field_and_by_its_group(paused, tmp_path):
    (tmp_path / "lamp.toml").write_text(
        "part = [{ id = 'pod', type = 'mk1pod_v2' }, { type = 'spotLight1.v2', on = 'pod' }]"
    )
    client = paused(in_orbit(craft="lamp.toml"))
    vessel = client.space_center.active_vessel
    (lamp,) = vessel.parts.modules_with_name("ModuleLight")
    if IS_NEW:
        field = next(field for field in lamp.field_list if field.name == "isOn")
        field.bool_value = True
    else:
        lamp.set_field_bool_by_id("isOn", True)
    before = vessel.resources.amount("ElectricCharge")
    client.periapse.step(100)
    assert before - vessel.resources.amount("ElectricCharge") == pytest.approx(4, abs=0.01)
    assert vessel.control.lights
    assert [light.active for light in vessel.parts.lights] == [True]
    vessel.control.lights = False
    assert (field.value if IS_NEW else lamp.get_field_by_id("isOn")) == "False"


def test_a_save_keeps_the_target_sas_groups_nodes_and_warp(paused):
    center = paused("rendezvous").space_center
    control = center.active_vessel.control
    center.target_vessel = next(vessel for vessel in center.vessels if vessel.name == "Station")
    control.sas = True
    control.sas_mode = center.SASMode.anti_target
    control.set_action_group(3, True)
    control.add_node(center.ut + 100, prograde=12)
    center.physics_warp_factor = 2
    center.save("kept")
    center.clear_target()
    control.sas = False
    center.load("kept")
    control = center.active_vessel.control
    assert (center.target_vessel.name, control.sas_mode) == ("Station", center.SASMode.anti_target)
    assert (control.get_action_group(3), center.physics_warp_factor) == (True, 2)
    assert [node.prograde for node in control.nodes] == [12]
