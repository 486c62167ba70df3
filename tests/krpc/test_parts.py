"""Parts, as a script for the game finds and works them. Expected figures are the game's."""

import math

import pytest
from worlds import FERRY, G0, IS_NEW, dot, needs_new, orbiting

POD = "type = 'mk1pod_v2', id = 'pod'"


def module_of(part, name):
    return next(module for module in part.modules if module.name == name)


def shown_fields(module):
    if IS_NEW:
        return {field.gui_name: field.value for field in module.field_list if field.visible}
    return module.fields


def shown_events(module):
    if IS_NEW:
        return [event.gui_name for event in module.event_list if event.active]
    return module.events


def trigger(module, title):
    if IS_NEW:
        next(event for event in module.event_list if event.gui_name == title).trigger()
    else:
        module.trigger_event(title)


def perform(module, action):
    if IS_NEW:
        action.activated = True
    else:
        module.set_action(action)


def set_number(module, title, value):
    if IS_NEW:
        next(field for field in module.field_list if field.gui_name == title).float_value = value
    else:
        module.set_field_float(title, value)


def spin_of(vessel):
    """In its own axes."""
    center = vessel._client.space_center
    stars = vessel.orbit.body.non_rotating_reference_frame
    return center.transform_direction(vessel.angular_velocity(stars), stars, vessel.reference_frame)


def test_an_engine_is_worked_by_the_titles_of_its_menu(paused):
    vessel = paused(FERRY).space_center.active_vessel
    engine = vessel.parts.engines[0]
    module = module_of(engine.part, "ModuleEngines")
    assert shown_events(module) == ["Activate Engine"]
    trigger(module, "Activate Engine")
    set_number(module, "Thrust Limiter", 25)
    assert shown_events(module) == ["Shutdown Engine"]
    assert shown_fields(module)["Thrust Limiter"] == "25"
    assert engine.available_thrust == pytest.approx(15_000)


def test_a_bay_has_the_words_of_its_own_config(paused, tmp_path):
    vessel = paused(
        orbiting(tmp_path, POD, "type = 'ServiceBay.125.v2'")
    ).space_center.active_vessel
    bay = vessel.parts.cargo_bays[0]
    doors = module_of(bay.part, "ModuleAnimateGeneric")
    assert shown_events(doors) == ["Open"]
    trigger(doors, "Open")
    assert (bay.open, shown_events(doors)) == (True, ["Close"])


def test_a_button_that_is_not_modelled_says_so(paused):
    pod = paused(FERRY).space_center.active_vessel.parts.root
    with pytest.raises(RuntimeError, match="Rename Vessel is not modelled"):
        trigger(module_of(pod, "ModuleCommand"), "Rename Vessel")


def test_every_menu_of_every_stock_module_can_be_read_and_pressed(serve, corpus):
    """Each entry names a field or an action that its module has."""
    refused = set()
    for craft in ("Parts", "PartsEngine"):
        client = serve(corpus / f"craft/krpc/{craft}.craft").connect()
        start = client.periapse.take_snapshot()
        parts = {part.name: part for part in client.space_center.active_vessel.parts.all}
        for module in (module for part in parts.values() for module in part.modules):
            assert all(shown_fields(module).values()) or module.name == "KOSNameTag"
            for action in module.action_list if IS_NEW else module.actions:
                try:
                    perform(module, action)
                except RuntimeError as error:
                    refused.add(str(error).split(": ")[1].split(" is not modelled")[0])
                client.periapse.restore(start)
    scanning = {f"{verb} Scanner" for verb in ("Deploy", "Retract", "Toggle")}
    assert refused <= {"Toggle Hibernation", "Cycle Wheel Mode", "Toggle", *scanning}


def test_a_port_offers_to_let_go_only_of_what_it_holds(paused, tmp_path):
    port = "type = 'dockingPort2'"
    world = orbiting(tmp_path, f"{port}, id = 'free'", POD, port + ", node = 'top'")
    vessel = paused(world).space_center.active_vessel
    for own in vessel.parts.docking_ports:
        (module,) = (m for m in own.part.modules if m.name == "ModuleDockingNode")
        events = shown_events(module)
        assert "Undock" not in events
        assert ("Decouple Node" in events) == (own.docked_part is not None)


def test_a_small_parts_mass_is_its_parents(paused, tmp_path):
    world = orbiting(tmp_path, POD, "type = 'sensorThermometer', on = 'pod'")
    vessel = paused(world).space_center.active_vessel
    pod, sensor = vessel.parts.all
    assert (sensor.massless, sensor.mass, sensor.cost) == (True, 0, 900)
    assert pod.mass == pytest.approx(vessel.mass) == 840 + 5
    assert not pod.axially_attached


def test_a_thrusters_torque_is_its_arm_across_its_force(paused, tmp_path):
    world = orbiting(tmp_path, POD, "type = 'linearRcs', on = 'pod', height = 0.3, angle = 30")
    vessel = paused(world).space_center.active_vessel
    vessel.control.rcs = True
    (rcs,) = vessel.parts.rcs
    x, y, z = rcs.thrusters[0].thrust_position(vessel.reference_frame)
    u, v, w = rcs.thrusters[0].thrust_direction(vessel.reference_frame)
    torque = [2000 * own for own in (y * w - z * v, z * u - x * w, x * v - y * u)]
    positive, negative = rcs.available_torque
    assert positive == pytest.approx([max(own, 0) for own in torque], abs=0.01)
    assert negative == pytest.approx([min(own, 0) for own in torque], abs=0.01)


@needs_new
@pytest.mark.parametrize("axis", range(3))
def test_overridden_thrusters_turn_as_the_stick_does(paused, axis):
    spins = []
    for overrides in (False, True):
        client = paused(FERRY)
        vessel = client.space_center.active_vessel
        vessel.control.rcs = True
        vessel.control.reaction_wheels = False
        for block in vessel.parts.rcs if overrides else ():
            block.input_override = True
            block.rotation_override = tuple(float(i == axis) for i in range(3))
        if not overrides:
            setattr(vessel.control, ("pitch", "roll", "yaw")[axis], 1)
        client.periapse.step(1)
        spins.append(spin_of(vessel))
    assert abs(spins[0][axis]) > 0.01
    assert spins[1] == pytest.approx(spins[0], abs=1e-6)


@needs_new
@pytest.mark.parametrize("axis", [0, 2])
def test_an_overridden_gimbal_turns_as_the_stick_does(paused, axis):
    spins = []
    for overrides in (False, True):
        client = paused(FERRY)
        vessel = client.space_center.active_vessel
        vessel.control.reaction_wheels = False
        engine = vessel.parts.engines[0]
        engine.active, vessel.control.throttle = True, 1
        engine.gimbal_override = overrides
        engine.gimbal_actuation = tuple(float(i == axis) for i in range(3))
        setattr(vessel.control, ("pitch", "roll", "yaw")[axis], -1 if overrides else 1)
        client.periapse.step(0.5)
        spins.append(spin_of(vessel))
    assert abs(spins[0][axis]) > 0.1
    assert spins[1] == pytest.approx(spins[0], abs=1e-4)


@needs_new
def test_what_a_client_has_taken_is_given_back_when_it_leaves(script, tmp_path):
    script(
        orbiting(tmp_path, POD, "type = 'winglet3', on = 'pod'"),
        """
        surface = vessel.parts.control_surfaces[0]
        surface.deploy_angle, surface.yaw_enabled = 7, False
        with krpc.connect() as other:
            its = other.space_center.active_vessel.parts.control_surfaces[0]
            its.deflection_override, its.deflection, its.part.highlighted = True, 1, True
            assert surface.deployed and surface.part.highlighted and not surface.pitch_enabled
        time.sleep(0.1)
        assert surface.deploy_angle == 7 and surface.pitch_enabled and not surface.yaw_enabled
        assert not (surface.deployed or surface.part.highlighted)
        """,
    )


def test_a_control_surfaces_limiter_is_in_percent(paused, tmp_path):
    vessel = paused(
        orbiting(tmp_path, POD, "type = 'winglet3', on = 'pod'")
    ).space_center.active_vessel
    surface = vessel.parts.control_surfaces[0]
    assert surface.authority_limiter == 100
    for percent in (50, 150):
        surface.authority_limiter = percent
        assert surface.authority_limiter == percent


def test_a_force_on_a_part_gives_its_impulse_and_its_moment(paused):
    client = paused(FERRY)
    vessel = client.space_center.active_vessel
    start = client.periapse.take_snapshot()
    stars = vessel.orbit.body.non_rotating_reference_frame
    client.periapse.step(2)
    coasting = vessel.velocity(stars)
    client.periapse.restore(start)
    nose = vessel.direction(stars)
    force = vessel.parts.root.add_force((0, 1000, 0), (0, 0, 0), vessel.reference_frame)
    client.periapse.step(2)
    gained = [a - b for a, b in zip(vessel.velocity(stars), coasting, strict=True)]
    assert dot(gained, nose) == pytest.approx(2000 / vessel.mass, rel=1e-3)

    force.position, force.force_vector = (0, 2, 0), (100, 0, 0)
    client.periapse.step(1)
    force.remove()
    client.periapse.step(1)
    assert spin_of(vessel)[2] == pytest.approx(-200 / vessel.moment_of_inertia[2], rel=1e-2)
    with pytest.raises(client.krpc.ObjectDestroyedException if IS_NEW else RuntimeError):
        _ = force.position


def test_a_transfer_fills_a_tenth_of_its_tank_in_a_second(paused, tmp_path):
    empty = "type = 'fuelTank', resources = { Oxidizer = 0 }"
    client = paused(orbiting(tmp_path, POD, "type = 'fuelTank'", empty))
    center = client.space_center
    source, sink = center.active_vessel.parts.with_name("fuelTank")
    transfer = center.ResourceTransfer.start(source, sink, "Oxidizer", 100)
    client.periapse.step(2.02)
    assert not transfer.complete
    assert transfer.amount == pytest.approx(44) == sink.resources.amount("Oxidizer")
    client.periapse.step(3)
    assert (transfer.complete, source.resources.amount("Oxidizer")) == (True, pytest.approx(120))


def test_a_propellant_counts_only_the_tanks_that_its_engine_reaches(paused, tmp_path):
    stack = ("type = 'fuelTank'", "type = 'Decoupler.1', stage = 0", "type = 'fuelTankSmall'")
    client = paused(orbiting(tmp_path, POD, *stack, "type = 'liquidEngine3_v2', stage = 1"))
    vessel = client.space_center.active_vessel
    fuel = next(own for own in vessel.parts.engines[0].propellants if own.name == "LiquidFuel")
    assert (fuel.total_resource_available, fuel.total_resource_capacity) == (90, 90)
    vessel.parts.engines[0].active, vessel.control.throttle = True, 1
    client.periapse.step(1)
    assert fuel.current_amount == pytest.approx(60e3 / (345 * G0) * 0.02 / 5 * 0.45)


def test_a_hinge_follows_its_target_and_then_a_new_key_frame(paused, tmp_path):
    parts = ("type = 'hinge.01', above = 'pod'", "type = 'controller1000', on = 'pod'")
    client = paused(orbiting(tmp_path, POD, *parts))
    vessel = client.space_center.active_vessel
    (hinge,) = vessel.parts.robotic_hinges
    hinge.rate, hinge.target_angle = 10, 30
    client.periapse.step(2)
    assert hinge.current_angle == pytest.approx(20, abs=0.5)

    controller = vessel.parts.with_name("controller1000")[0].robotic_controller
    module = module_of(hinge.part, "ModuleRoboticServoHinge")
    assert not controller.add_key_frame(module, "targetAngle", 0, 0)
    assert controller.add_axis(module, "targetAngle")
    assert controller.add_key_frame(module, "targetAngle", 0, 0)
    assert controller.add_key_frame(module, "targetAngle", 1, -40)
    set_number(module_of(controller.part, "ModuleRoboticController"), "Play Position", 2.5)
    client.periapse.step(6)
    assert hinge.current_angle == pytest.approx(-20, abs=0.1)


def test_a_custom_axis_moves_the_track_that_follows_it(paused, tmp_path):
    track = "tracks = [{ field = 'target', follows = 'custom_2', keys = [[-1, -60], [1, 60]] }]"
    client = paused(orbiting(tmp_path, POD, f"type = 'hinge.01', above = 'pod', {track}"))
    vessel = client.space_center.active_vessel
    vessel.control.custom_axis02 = 0.5
    client.periapse.step(3)
    assert vessel.parts.robotic_hinges[0].current_angle == pytest.approx(30, abs=0.1)


def test_a_drill_reads_the_ore_that_it_delivers(paused):
    client = paused("colony")
    vessel = client.space_center.active_vessel
    (refinery,) = vessel.parts.with_name("ISRU")
    converter = refinery.resource_converter
    assert (converter.name(0), converter.inputs(0)) == ("Lf+Ox", ["Ore", "ElectricCharge"])
    converter.stop(0)
    vessel.parts.with_name("recycler")[0].resource_converter.stop(2)  # its oven takes ore too
    assert converter.state(0) == client.space_center.ResourceConverterState.idle
    before = vessel.resources.amount("Ore")
    client.periapse.step(100)
    rate = sum(drill.extraction_rate for drill in vessel.parts.resource_harvesters)
    assert rate > 0
    assert vessel.resources.amount("Ore") - before == pytest.approx(100 * rate, rel=1e-3)


def test_a_wheels_slider_counts_once_it_is_not_tuned_for_it(paused, tmp_path):
    client = paused(orbiting(tmp_path, POD, "type = 'roverWheel1', on = 'pod'"))
    vessel = client.space_center.active_vessel
    (wheel,) = vessel.parts.wheels
    vessel.control.wheel_throttle, wheel.drive_limiter = 1, 25
    full = wheel.motor_output
    wheel.traction_control_enabled = False
    assert wheel.motor_output == pytest.approx(full / 4) != 0


def test_a_barometer_shows_the_pressure(paused, tmp_path):
    (tmp_path / "own.toml").write_text(
        f"part = [{{ {POD} }}, {{ type = 'sensorBarometer', on = 'pod' }}]"
    )
    vessel = paused("own.toml").space_center.active_vessel
    (sensor,) = vessel.parts.sensors
    assert sensor.value == "Off"
    sensor.active = True
    shown = float(sensor.value.removesuffix("kPa"))
    assert shown == pytest.approx(vessel.flight().static_pressure / 1000, abs=0.01)


@needs_new
def test_a_pod_afloat_is_borne_by_its_own_weight(paused, tmp_path):
    (tmp_path / "own.toml").write_text(f"part = [{{ {POD} }}]")
    place = "surface = { latitude = 0, longitude = -66, height = 1 }"
    client = paused(f"[[vessel]]\ncraft = 'own.toml'\n{place}\n")
    client.periapse.step(60)
    vessel = client.space_center.active_vessel
    flight = vessel.flight(vessel.orbit.body.reference_frame)
    assert vessel.parts.root.splashed
    assert math.hypot(*flight.buoyant_acceleration) == pytest.approx(9.81, rel=0.02)
    assert flight.displaced_volume * 1000 == pytest.approx(vessel.mass, rel=0.02)
