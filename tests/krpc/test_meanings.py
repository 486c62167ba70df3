"""Meanings that public scripts, or the game's own behaviour, turn out to depend on."""

import math

import pytest
from worlds import FERRY, MU, craft, degrees_between, dropped, in_orbit, needs_new, orbiting


def test_an_overshot_burn_is_negative_at_first_and_then_grows(paused):
    client = paused(FERRY)
    vessel = client.space_center.active_vessel
    vessel.auto_pilot.reference_frame = vessel.orbital_reference_frame
    vessel.auto_pilot.target_direction = (0, 1, 0)
    vessel.auto_pilot.engage()
    client.periapse.step(60)
    node = vessel.control.add_node(client.space_center.ut + 1, prograde=3)
    vessel.parts.engines[0].active = True
    vessel.control.throttle = 2 * vessel.mass / vessel.available_thrust  # 2 m/s2
    seen = []
    for seconds in (1, 0.75, 1.25):
        client.periapse.step(seconds)
        seen.append(node.remaining_burn_vector(node.reference_frame)[1])
    assert seen == pytest.approx([1, -0.5, 3], abs=0.1)


def test_logging_dates_its_records_by_the_virtual_clock(script):
    result = script(
        "ferry",
        """
        import logging
        logging.basicConfig(format="%(asctime)s %(message)s", datefmt="%Y")
        logging.warning("dated")
        """,
    )
    assert "2023 dated" in result.stderr


@pytest.mark.parametrize(
    ("parts", "role"),
    [
        (["fuelTank"], "Debris"),
        (["RelayAntenna5"], "Debris"),
        (["probeStackSmall"], "Probe"),
        (["probeStackSmall", "mk1pod_v2"], "Ship"),
        (["probeStackSmall", "landerCabinSmall"], "Lander"),
        (["probeStackSmall", "RelayAntenna5"], "Relay"),
    ],
)
def test_what_is_cut_loose_is_named_for_its_role(serve, tmp_path, parts, role):
    below = ["type = 'fuelTank', id = 'tank'"]
    for name in parts:
        below.append(f"type = '{name}'" + (", on = 'tank'" if "Antenna" in name else ""))
    world = orbiting(tmp_path, "type = 'mk1pod_v2'", "type = 'Decoupler_1', stage = 0", *below)
    (loose,) = serve(world).connect().space_center.active_vessel.control.activate_next_stage()
    assert (loose.name, loose.type.name) == (f"Own {role}", role.lower())


@pytest.mark.parametrize(
    ("part", "kind"), [("PotatoRoid", "space_object"), ("kerbalEVA", "eva"), ("flag", "flag")]
)
def test_asteroids_kerbals_and_flags_are_not_debris(paused, tmp_path, part, kind):
    client = paused(orbiting(tmp_path, f"type = '{part}'"))
    assert client.space_center.active_vessel.type.name == kind


def test_a_parachute_that_is_cut_has_still_been_deployed(paused, tmp_path):
    own = craft(tmp_path, "type = 'parachuteSingle'", "type = 'mk1pod_v2'")
    client = paused(dropped("Kerbin", 900).replace("ferry", own))
    vessel = client.space_center.active_vessel
    (parachute,) = vessel.parts.parachutes
    assert not vessel.control.parachutes
    vessel.control.parachutes = True
    client.periapse.step(5)
    parachute.cut()
    assert parachute.state.name == "cut"
    assert parachute.deployed
    assert vessel.control.parachutes


def test_a_circle_is_at_its_own_radius_from_the_start(paused):
    orbit = paused(FERRY).space_center.bodies["Mun"].orbit
    assert orbit.true_anomaly_at_radius(12e6) == 0


def test_a_separator_returns_the_vessel_that_it_held(serve, tmp_path):
    world = orbiting(tmp_path, "type = 'mk1pod_v2'", "type = 'Separator_1'", "type = 'fuelTank'")
    loose = serve(world).connect().space_center.active_vessel.parts.decouplers[0].decouple()
    assert [part.name for part in loose.parts.all] == ["fuelTank"]


def test_a_shielded_port_moves_before_it_is_ready(paused, tmp_path):
    parts = ("type = 'mk1pod_v2', id = 'pod'", "type = 'dockingPort1', above = 'pod'")
    client = paused(orbiting(tmp_path, *parts))
    port = client.space_center.active_vessel.parts.docking_ports[0]
    assert port.state.name == "shielded"
    port.shielded = False
    assert port.state.name == "moving"
    client.periapse.step(30)
    assert port.state.name == "ready"
    assert port.reengage_distance == 1


def test_legs_are_deployed_only_once_they_are_down(paused):
    client = paused(in_orbit(craft="lander"))
    vessel = client.space_center.active_vessel
    vessel.control.legs = False
    client.periapse.step(30)
    vessel.control.legs = True
    assert not vessel.control.legs
    assert not vessel.parts.legs[0].deployed
    client.periapse.step(30)
    assert vessel.control.legs
    assert vessel.parts.legs[0].deployed


def test_one_open_bay_is_enough(paused, tmp_path):
    client = paused(orbiting(tmp_path, "type = 'mk1pod_v2'", *["type = 'ServiceBay_125_v2'"] * 2))
    vessel = client.space_center.active_vessel
    assert not vessel.control.cargo_bays
    vessel.parts.cargo_bays[0].open = True
    assert vessel.control.cargo_bays


def test_a_title_has_no_escapes(paused, tmp_path):
    parts = ("type = 'mk1pod_v2', id = 'pod'", "type = 'GooExperiment', on = 'pod'")
    vessel = paused(orbiting(tmp_path, *parts)).space_center.active_vessel
    assert vessel.parts.with_name("GooExperiment")[0].title.endswith("Unit")


def test_a_transfer_that_cannot_be_is_a_bad_argument(paused):
    center = paused(FERRY).space_center
    parts = center.active_vessel.parts
    pod, tank = parts.root, parts.with_name("fuelTank")[0]
    for source, sink in ((pod, tank), (tank, pod), (tank, tank)):
        with pytest.raises(ValueError, match=r"does not contain|cannot store|are the same"):
            center.ResourceTransfer.start(source, sink, "Oxidizer", 1)


def test_a_rover_whose_pod_points_up_drives_and_steers_left(paused, tmp_path):
    wheels = [
        f"type = 'roverWheel2', on = 'deck', height = -0.6, angle = {angle}, offset = [0, {y}, 0]"
        for angle in (0, 180)
        for y in (-0.8, 0.8)
    ]
    client = paused(craft(tmp_path, "type = 'mk2LanderCabin_v2', id = 'deck'", *wheels))
    vessel = client.space_center.active_vessel
    vessel.control.wheel_throttle = 1
    client.periapse.step(3)
    assert vessel.flight(vessel.orbit.body.reference_frame).speed > 1
    vessel.control.wheel_steering = 1
    client.periapse.step(1)
    # In left-handed axes, a turn to the left is negative about the vertical.
    assert vessel.angular_velocity(vessel.surface_reference_frame)[0] < -0.05


@needs_new
def test_a_constructed_orbit_is_one_conic_with_frames_of_its_own(paused):
    center = paused(FERRY).space_center
    kerbin = center.bodies["Kerbin"]
    make = center.Orbit.create_from_orbital_elements
    leaving = make(kerbin, -1e6, 2, 0, 0, 0, 0, 0)
    assert math.isnan(leaving.time_to_soi_change)
    assert leaving.next_orbit is None
    circle = make(kerbin, 1e6, 0, 0, 0, 0, 0, center.ut)
    assert kerbin.position(circle.reference_frame) == pytest.approx((-1e6, 0, 0), abs=1e-3)
    assert math.hypot(*kerbin.velocity(circle.reference_frame)) == pytest.approx(
        math.sqrt(MU / 1e6)
    )
    assert kerbin.position(circle.orbital_reference_frame) == pytest.approx((1e6, 0, 0), abs=1e-3)
    assert kerbin.velocity(circle.orbital_reference_frame) == pytest.approx((0, 0, 0), abs=1e-6)


@needs_new
def test_the_navballs_frames_turn_with_a_circular_orbit(paused):
    center = paused(FERRY).space_center
    vessel = center.active_vessel
    kerbin = vessel.orbit.body
    toward_target = vessel.target_speed_reference_frame
    with pytest.raises(RuntimeError, match="no target"):
        vessel.velocity(toward_target)
    lag = math.sqrt(MU / 700_000**3) - kerbin.rotational_speed
    for frame in (vessel.orbit_speed_reference_frame, vessel.surface_speed_reference_frame):
        assert kerbin.angular_velocity(frame) == pytest.approx((0, 0, lag), abs=1e-9)


@needs_new
def test_an_approach_knows_whose_it_is(paused):
    center = paused(FERRY).space_center
    vessel, mun = center.active_vessel, center.bodies["Mun"]
    approach = vessel.orbit.next_closest_approach(mun.orbit)
    assert (approach.vessel, approach.body) == (vessel, None)
    assert (approach.target_vessel, approach.target_body) == (None, mun)


@needs_new
def test_errors_of_pitch_and_heading_stay_small_near_the_vertical(paused):
    autopilot = paused(dropped("Mun", 1000)).space_center.active_vessel.auto_pilot
    autopilot.engaged = True
    for heading in (0, 45, 90, 200):
        autopilot.target_pitch_and_heading(88, heading)
        assert math.hypot(autopilot.pitch_error, autopilot.heading_error) == pytest.approx(
            2, abs=0.01
        )


@needs_new
def test_a_wrench_is_the_same_from_any_frame(paused):
    client = paused(dropped("Kerbin", 5000))
    client.periapse.step(10)
    center, vessel = client.space_center, client.space_center.active_vessel
    kerbin = vessel.orbit.body
    own = vessel.flight(vessel.reference_frame)
    for frame in (kerbin.reference_frame, kerbin.non_rotating_reference_frame):
        state = (vessel.position, vessel.velocity, vessel.rotation, vessel.angular_velocity)
        wrench = vessel.flight(frame).simulate_aerodynamic_wrench_at(
            kerbin, *(read(frame) for read in state), center.ut
        )
        force, torque = (
            center.transform_direction(it, frame, vessel.reference_frame) for it in wrench
        )
        assert force == pytest.approx(own.aerodynamic_force, abs=1e-4)
        assert torque == pytest.approx(own.aerodynamic_torque, abs=1e-4)
    assert degrees_between(vessel.flight().surface_normal, (1, 0, 0)) < 1e-3


@needs_new
def test_a_stages_dry_mass_leaves_out_what_it_drops(paused, tmp_path):
    parts = ("type = 'mk1pod_v2'", "type = 'Decoupler_1', stage = 0", "type = 'fuelTank'")
    vessel = paused(orbiting(tmp_path, *parts)).space_center.active_vessel
    assert vessel.stage_at(0).dry_mass == pytest.approx(vessel.parts.root.dry_mass)


@needs_new
def test_all_control_surfaces_are_switched_together(paused):
    vessel = paused("aeroplane").space_center.active_vessel
    vessel.control.aero_surfaces = False
    assert not any(surface.roll_enabled for surface in vessel.parts.control_surfaces)
    vessel.control.aero_surfaces = True
    assert vessel.control.aero_surfaces


@needs_new
def test_layouts_and_sliders_remember_their_properties(paused):
    panel = paused(FERRY).ui.stock_canvas.add_panel()
    layout, slider = panel.add_vertical_layout(), panel.add_slider()
    layout.padding = (1, 2, 3, 4)
    slider.value = 0.5
    slider.layout_element.preferred_size = (-1, 20)
    assert (layout.padding, slider.value, slider.changed) == ((1, 2, 3, 4), 0.5, False)
    assert slider.layout_element.preferred_size == (-1, 20)
    assert panel.add_toggle("On").text.content == "On"
    assert panel.add_dropdown().options == []
