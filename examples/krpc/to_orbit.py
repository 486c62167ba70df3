"""Launch to a circular orbit: periapse script --world mun-rocket to_orbit.py"""

import math
import time

import krpc
from krpc.client import Client
from krpc.services.spacecenter import Node, Vessel

LEAD = 10  # s before a burn at which warp ends


def stage_if_spent(vessel: Vessel) -> None:
    if vessel.available_thrust == 0 or any(
        engine.active and not engine.has_fuel for engine in vessel.parts.engines
    ):
        vessel.control.activate_next_stage()


def burn(client: Client, vessel: Vessel, node: Node) -> None:
    pilot = vessel.auto_pilot
    pilot.reference_frame = node.reference_frame
    pilot.target_direction = (0, 1, 0)
    pilot.wait()
    start = node.ut - node.delta_v * vessel.mass / vessel.available_thrust / 2
    client.space_center.warp_to(start - LEAD)
    time.sleep(max(0, start - client.space_center.ut))
    while (left := node.remaining_burn_vector(node.reference_frame)[1]) > 0.1:
        stage_if_spent(vessel)
        vessel.control.throttle = min(1, left * vessel.mass / vessel.available_thrust)
        time.sleep(0.2)
    vessel.control.throttle = 0
    node.remove()


def circularise(client: Client, vessel: Vessel, wait: float) -> None:
    """At the apsis that is so many seconds away."""
    orbit, when = vessel.orbit, client.space_center.ut + wait
    mu, radius = orbit.body.gravitational_parameter, orbit.radius_at(when)
    speed = math.sqrt(mu * (2 / radius - 1 / orbit.semi_major_axis))
    burn(client, vessel, vessel.control.add_node(when, math.sqrt(mu / radius) - speed))


def launch(client: Client, vessel: Vessel, height: float) -> None:
    altitude = client.add_stream(getattr, vessel.flight(), "mean_altitude")
    apoapsis = client.add_stream(getattr, vessel.orbit, "apoapsis_altitude")
    vessel.auto_pilot.target_pitch_and_heading(90, 90)
    vessel.auto_pilot.engage()
    vessel.control.throttle = 1
    while apoapsis() < height:
        stage_if_spent(vessel)
        vessel.auto_pilot.target_pitch = 90 - 85 * min(1, max(0, altitude() - 500) / 50_000) ** 0.6
        time.sleep(0.5)
    vessel.control.throttle = 0
    while altitude() < vessel.orbit.body.atmosphere_depth:
        time.sleep(1)
    circularise(client, vessel, vessel.orbit.time_to_apoapsis)


if __name__ == "__main__":
    client = krpc.connect(name="To orbit")
    vessel = client.space_center.active_vessel
    launch(client, vessel, 85_000)
    low, high = vessel.orbit.periapsis_altitude, vessel.orbit.apoapsis_altitude
    print(f"In orbit, {low / 1000:.1f} km by {high / 1000:.1f} km")
    assert low > 75_000
