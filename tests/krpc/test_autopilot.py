"""The autopilot's two control laws, against the closed forms in kRPC's manual."""

import csv
import math
import random

import pytest
from worlds import FERRY, IS_NEW, degrees_between, dot, probe, rotated

needs_new = pytest.mark.skipif(not IS_NEW, reason="the older stubs lack it")
NOSE = (0, 1, 0)


class Rig:
    """A probe at rest among the stars, with its nose along y."""

    def __init__(self, client):
        self.client, self.step = client, client.periapse.step
        self.vessel = client.space_center.active_vessel
        self.stars = self.vessel.orbit.body.non_rotating_reference_frame
        client.debug.set_direction(NOSE, math.nan, self.stars)
        self.pilot = self.vessel.auto_pilot
        self.pilot.reference_frame = self.stars
        self.aim(0)

    def aim(self, degrees):
        """A turn of yaw alone."""
        angle = math.radians(degrees)
        self.pilot.target_direction = (math.sin(angle), math.cos(angle), 0)

    def spin(self):
        return math.hypot(*self.vessel.angular_velocity(self.stars))


@pytest.fixture
def rig(paused, tmp_path):
    return lambda agility: Rig(paused(probe(tmp_path, agility)))


def gains_for(overshoot, time_to_peak, agility):
    damping = math.sqrt(math.log(overshoot) ** 2 / (math.pi**2 + math.log(overshoot) ** 2))
    frequency = math.pi / (time_to_peak * math.sqrt(1 - damping**2))
    return 2 * damping * frequency / agility, frequency**2 / agility, 0


def test_each_axis_is_tuned_for_its_overshoot_and_time_to_peak(rig):
    it = rig(0.4)
    it.pilot.engage()
    assert it.pilot.time_to_peak == (3, 3, 3)
    it.pilot.overshoot, it.pilot.time_to_peak = (0.01, 0.1, 0.3), (3, 2, 5)
    it.step(0.2)
    assert it.pilot.pitch_pid_gains == pytest.approx(gains_for(0.01, 3, 0.4))
    assert it.pilot.roll_pid_gains == pytest.approx(gains_for(0.1, 2, 0.4))
    assert it.pilot.yaw_pid_gains == pytest.approx(gains_for(0.3, 5, 0.4))


def test_gains_that_are_set_by_hand_are_obeyed(rig):
    it = rig(0.4)
    it.pilot.auto_tune = False
    it.pilot.yaw_pid_gains = (0.5, 0, 0)
    it.aim(170)
    it.pilot.engage()
    it.step(5)
    # A first-order lag toward the top spin of 0.2 rad/s, with a time of 1 / (0.5 * 0.4) s.
    assert it.spin() == pytest.approx(0.2 * (1 - math.exp(-1)), rel=0.02)


@pytest.mark.parametrize("stopping_time", [0.5, 0.2])
def test_the_old_law_turns_no_faster_than_it_can_stop(rig, stopping_time):
    it = rig(0.4)
    it.pilot.stopping_time = (stopping_time,) * 3
    it.aim(170)
    it.pilot.engage()
    it.step(8)
    assert it.spin() == pytest.approx(0.4 * stopping_time, rel=0.01)


@pytest.mark.parametrize(("attenuation", "deceleration_time"), [(1, 5), (3, 5), (1, 20)])
def test_the_old_law_trails_a_moving_aim(rig, attenuation, deceleration_time):
    it, rate = rig(0.4), 1  # degrees a second
    it.pilot.attenuation_angle = (attenuation,) * 3
    it.pilot.deceleration_time = (deceleration_time,) * 3
    it.pilot.engage()
    for tenth in range(400):
        it.aim(rate * tenth / 10)
        it.step(0.1)

    def spin_at(lag):
        braking = 0.4 * 0.5 / deceleration_time
        fade = 1 + math.exp(-6 * (lag - attenuation) / attenuation)
        return math.degrees(math.sqrt(2 * braking * math.radians(lag))) / fade

    lag = next(i / 1000 for i in range(10_000) if spin_at(i / 1000) >= rate)
    it.aim(rate * 40)
    assert it.pilot.error == pytest.approx(lag, abs=0.02)


@pytest.mark.parametrize(("threshold", "rolls"), [(5, False), (90, True)])
def test_the_old_law_leaves_roll_until_the_nose_is_near(rig, threshold, rolls):
    it = rig(0.4)
    it.client.debug.set_pitch_heading_roll(0, 0, 0, it.stars)
    it.pilot.target_pitch, it.pilot.target_roll = 40, 60
    it.pilot.roll_threshold = threshold
    it.pilot.engage()
    it.step(1)
    spin = it.client.space_center.transform_direction(
        it.vessel.angular_velocity(it.stars), it.stars, it.vessel.reference_frame
    )
    assert (abs(spin[1]) > 0.05) == rolls


def test_sas_is_refused_while_it_is_engaged(rig):
    it = rig(1)
    it.pilot.engage()
    with pytest.raises(RuntimeError, match="SAS cannot be enabled"):
        it.pilot.sas = True
    it.vessel.control.sas = True  # which kRPC 0.5 undoes in silence
    assert not it.vessel.control.sas


def test_rails_warp_stops_a_turn_and_it_goes_on_afterwards(script, tmp_path):
    body = """
        pilot, stars = vessel.auto_pilot, vessel.orbit.body.non_rotating_reference_frame
        client.debug.set_direction((0, 1, 0), 0, stars)
        pilot.reference_frame, pilot.target_direction = stars, (0, -1, 1)
        pilot.engage()
        time.sleep(4)
        error = pilot.error
        center.warp_to(center.ut + 600)
        assert abs(pilot.error - error) < 1 and 60 < error < 120
        assert max(map(abs, vessel.angular_velocity(stars))) < 0.02
        pilot.wait()
    """
    script(probe(tmp_path, 0.4), body, "--limit", 650)


def test_a_snapshot_in_mid_turn_goes_on_to_the_same_bits(rig):
    it = rig(0.4)
    it.aim(100)
    it.pilot.engage()
    it.step(3.06)
    snapshot, ends = it.client.periapse.take_snapshot(), []
    for _ in range(2):
        it.step(6)
        ends.append(it.vessel.rotation(it.stars))
        it.pilot.stopping_time = (2, 2, 2)
        it.client.periapse.restore(snapshot)
    assert ends[0] == ends[1]


def test_a_save_in_mid_turn_does_not_keep_the_input(script, tmp_path):
    body = """
        stars = vessel.orbit.body.non_rotating_reference_frame
        vessel.auto_pilot.target_direction = [-part for part in vessel.flight().direction]
        vessel.auto_pilot.engage()
        time.sleep(0.3)
        center.save("turning")
        center.load("turning")
        spin = vessel.angular_velocity(stars)
        time.sleep(10)
        assert max(map(abs, spin)) > 0.02
        assert max(abs(a - b) for a, b in zip(spin, vessel.angular_velocity(stars))) < 1e-6
    """
    script(probe(tmp_path, 0.4), body)


@pytest.mark.parametrize("value", [0, -1, 1e99])
def test_absurd_tuning_does_no_harm_to_the_world(rig, value):
    it = rig(1)
    for name in ("overshoot", "time_to_peak", "stopping_time", "attenuation_angle"):
        setattr(it.pilot, name, (value,) * 3)
    it.aim(60)
    it.pilot.engage()
    it.step(2)
    if IS_NEW:
        it.pilot.max_angular_velocity = (value,) * 3
        it.pilot.soft_start_time = it.pilot.pitch_yaw_attenuation_angle = value
        it.pilot.engaged = True
    it.step(2)
    assert it.spin() <= 4 * math.sqrt(3)


@needs_new
def test_the_new_law_takes_the_great_circle_and_stops_in_its_dead_band(rig):
    it, chance = rig(1), random.Random(5)
    it.pilot.engaged = True
    for _ in range(6):
        start = it.vessel.direction(it.stars)
        it.pilot.target_direction = goal = tuple(chance.gauss(0, 1) for _ in range(3))
        whole = degrees_between(start, goal)
        for _ in range(20):
            it.step(0.5)
            nose = it.vessel.direction(it.stars)
            assert degrees_between(start, nose) + degrees_between(nose, goal) < whole + 1
        assert it.pilot.error < 1
        assert it.spin() < 0.002


@needs_new
def test_the_new_law_obeys_its_top_spin_and_dead_band(rig):
    it = rig(1)
    it.pilot.max_angular_velocity = (1, 1, 0.2)
    it.pilot.pitch_yaw_attenuation_angle = 10
    it.aim(120)
    it.pilot.engaged = True
    it.step(5)
    assert it.spin() == pytest.approx(0.2, rel=0.01)
    assert it.pilot.yaw_pid_gains == pytest.approx(gains_for(0.01, 1, 1))
    it.step(30)
    assert it.pilot.error == pytest.approx(5, abs=0.5)


@needs_new
@pytest.mark.parametrize(("fade", "spin"), [(0, 1), (1, 0.5)])
def test_the_soft_start_fades_the_input_in(rig, fade, spin):
    it = rig(0.1)
    it.pilot.soft_start_time = fade
    it.aim(120)
    it.pilot.engaged = True
    it.step(1)
    assert it.spin() == pytest.approx(0.1 * spin, rel=0.05)  # a smoothstep's mean is a half


@needs_new
def test_a_flip_keeps_the_plane_that_it_is_turning_in(rig):
    it = rig(0.5)
    it.client.debug.set_angular_velocity((0.03, 0, 0.03), it.stars)
    it.aim(180)
    it.pilot.engaged = True
    for _ in range(20):
        it.step(0.5)
        assert abs(dot(it.vessel.direction(it.stars), (1, 0, 1))) < 0.02
    assert it.pilot.error < 1


@needs_new
def test_smoothing_moves_the_aim_at_a_steady_rate(rig):
    it = rig(1)
    it.pilot.target_smoothing_time = 20
    it.pilot.engaged = True
    it.pilot.target_pitch = 40
    it.step(5)
    assert (it.pilot.target_pitch, it.pilot.current_target_pitch) == pytest.approx((40, 10))
    assert it.pilot.current_error < 1.5
    it.step(15.1)
    assert it.pilot.current_target_pitch == pytest.approx(40)


@needs_new
def test_the_up_reference_changes_how_roll_is_read_and_not_the_aim(rig):
    pilot = rig(1).pilot
    pilot.target_pitch_and_heading(0, 90)
    pilot.target_roll = 10
    before = pilot.target_rotation
    pilot.up_reference = (0, 1, 0)  # north, which is to the left
    assert abs(dot(pilot.target_rotation, before)) == pytest.approx(1)
    assert pilot.target_roll == pytest.approx(100)
    direction = (1 / 14**0.5, 2 / 14**0.5, 3 / 14**0.5)
    pilot.set_direction_and_up(direction, direction)
    assert rotated(pilot.target_rotation, NOSE) == pytest.approx(direction)


@needs_new
def test_the_error_of_roll_is_about_the_nose_even_near_the_vertical(rig):
    it = rig(1)
    it.client.debug.set_pitch_heading_roll(89.5, 0, 0, it.stars)
    it.pilot.target_pitch_and_heading(89.5, 30)
    it.pilot.target_roll = 0
    it.pilot.engaged = True
    assert it.pilot.roll_error == pytest.approx(30, abs=0.01)
    assert it.pilot.attitude_error[:2] == pytest.approx((0, 0), abs=0.3)


@needs_new
def test_a_rotation_is_held_exactly_after_engage(rig):
    it = rig(0.4)
    it.pilot.engage()
    it.pilot.target_rotation = (0.5, 0.5, -0.5, 0.5)
    it.step(20)
    assert it.pilot.error < 0.001
    it.pilot.target_pitch += 0.3
    it.step(2)
    assert it.pilot.error > 0.2, "the old law all but ignores so small an error"


@needs_new
def test_the_new_law_waits_on_the_pad(paused):
    client = paused("two-stage")
    pilot = client.space_center.active_vessel.auto_pilot
    pilot.target_pitch_and_heading(45, 90)
    pilot.engaged = pilot.diagnostic_logging = True
    client.periapse.step(1)
    rows = list(csv.DictReader(pilot.diagnostic_log.splitlines()))
    assert len(rows) == 50
    assert {float(row[f"ctrl.{axis}"]) for row in rows for axis in "pry"} == {0}
    assert float(rows[-1]["err"]) == pytest.approx(45, abs=0.1)


@needs_new
def test_a_manual_update_lasts_a_tenth_of_a_second(rig):
    it = rig(1)
    it.pilot.update_mode = it.client.space_center.AutoPilotUpdateMode.manual
    it.pilot.soft_start_time = 0
    it.aim(90)
    it.pilot.engaged = True
    it.step(1)
    assert it.spin() == 0
    it.pilot.update()
    it.step(1)
    assert it.spin() == pytest.approx(0.11, abs=0.011)


@needs_new
def test_reset_brings_back_every_default(paused):
    pilot = paused(FERRY).space_center.active_vessel.auto_pilot
    defaults = {
        "roll_start_angle": 20,
        "roll_engage_angle": 15,
        "soft_start_time": 0.5,
        "target_smoothing_time": 0,
        "stopping_angle_threshold": 1,
        "oscillation_notch_q": 2.5,
    }
    for name in defaults:
        setattr(pilot, name, 7)
    pilot.engaged = True
    pilot.reset()
    assert {name: getattr(pilot, name) for name in defaults} == defaults
    assert (pilot.engaged, pilot.time_to_peak) == (False, (1, 1, 1))


@pytest.mark.parametrize("is_old", [True, pytest.param(False, marks=needs_new)])
def test_only_the_old_law_forgets_its_aim_when_its_client_leaves(script, is_old):
    body = f"""
        other = krpc.connect()
        pilot = other.space_center.active_vessel.auto_pilot
        pilot.target_pitch = 10
        {"pilot.engage()" if is_old else "pilot.engaged = True"}
        other.close()
        print(vessel.auto_pilot.target_pitch)
    """
    assert float(script(FERRY, body).stdout) == (0 if is_old else 10)
