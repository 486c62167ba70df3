"""How the frames turn, for each release of kRPC."""

import math

import pytest
from worlds import FERRY, IS_NEW, MU


def spin_of(client, frame):
    """In the frame's own axes: against a vessel that does not turn."""
    vessel = client.space_center.active_vessel
    client.debug.set_pitch_heading_roll(0, 0, 0)
    return tuple(-part for part in vessel.angular_velocity(frame))


@pytest.mark.parametrize("anomaly", [0.3, 1.4, 4])
def test_the_surface_frame_turns_as_its_axes_do(paused, anomaly):
    client = paused(FERRY)
    client.periapse.act_as("0.6")
    center = client.space_center
    vessel, kerbin = center.active_vessel, center.bodies["Kerbin"]
    client.debug.set_orbit(kerbin, 9e5, 0.1, 1.2, 0, 0, anomaly, center.ut)
    surface, stars = vessel.surface_reference_frame, kerbin.non_rotating_reference_frame
    before = center.transform_rotation((0, 0, 0, 1), surface, stars)
    client.periapse.step(0.1)
    spin = spin_of(client, surface)
    client.periapse.step(0.1)
    *half_turn, scalar = center.transform_rotation(before, stars, surface)
    measured = [-math.copysign(2, scalar) * part / 0.2 for part in half_turn]
    assert spin == pytest.approx(measured, abs=1e-6)
    assert abs(spin[0]) > 1e-4


@pytest.mark.skipif(IS_NEW, reason="it says which release it is")
def test_frames_turn_for_0_6_and_not_for_0_5(paused):
    client = paused(FERRY)
    frame = client.space_center.active_vessel.orbital_reference_frame
    assert spin_of(client, frame) == (0, 0, 0)
    client.periapse.act_as("0.6.0")
    assert math.hypot(*spin_of(client, frame)) == pytest.approx(math.sqrt(MU / 700e3**3))
    assert client.krpc.get_status().version == "0.6.0"
    with pytest.raises(ValueError, match=r"0\.5 or 0\.6"):
        client.periapse.act_as("0.60")
