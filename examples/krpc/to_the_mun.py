"""Launch, transfer to the Mun and land: periapse script --world mun-rocket to_the_mun.py"""

import math
import time

import krpc
from krpc.client import Client
from krpc.services.spacecenter import CelestialBody, Vessel
from to_orbit import burn, circularise, launch, stage_if_spent

ARRIVAL = 30_000  # m of altitude at the Mun
TOUCHDOWN = 1.5  # m/s


def transfer(client: Client, vessel: Vessel, moon: CelestialBody) -> None:
    """Slide a Hohmann burn round the orbit, until it leads to the right periapsis."""
    orbit, now = vessel.orbit, client.space_center.ut
    here, there = orbit.semi_major_axis, moon.orbit.semi_major_axis
    node = vessel.control.add_node(now, orbit.speed * (math.sqrt(2 * there / (here + there)) - 1))

    def miss(when: float) -> float:
        node.ut = when
        arrival = node.orbit.next_orbit
        return math.inf if arrival is None else abs(float(arrival.periapsis_altitude) - ARRIVAL)

    best = min((now + 120 + wait for wait in range(0, int(orbit.period * 1.1), 10)), key=miss)
    node.ut = min((best + shift / 2 for shift in range(-20, 21)), key=miss)
    burn(client, vessel, node)
    client.space_center.warp_to(client.space_center.ut + orbit.time_to_soi_change + 10)
    circularise(client, vessel, orbit.time_to_periapsis)


def land(client: Client, vessel: Vessel) -> None:
    """Stop, and then fall no faster than half the engine's margin can undo."""
    center, body = client.space_center, vessel.orbit.body
    flight = vessel.flight(body.reference_frame)
    vessel.auto_pilot.disengage()
    vessel.control.sas = True
    vessel.control.speed_mode = center.SpeedMode.surface
    vessel.control.sas_mode = center.SASMode.retrograde
    vessel.auto_pilot.wait()
    vessel.control.throttle = 1
    while flight.horizontal_speed > 20:
        stage_if_spent(vessel)
        time.sleep(0.2)
    while vessel.control.current_stage > vessel.parts.legs[0].part.decouple_stage + 1:
        vessel.control.activate_next_stage()
    vessel.control.legs = True
    feet = -vessel.bounding_box(vessel.reference_frame)[0][1]
    most = vessel.available_thrust / vessel.mass
    while vessel.situation != center.VesselSituation.landed:
        height = max(0, flight.surface_altitude - feet - 5)
        allowed = TOUCHDOWN + min(height / 5, math.sqrt((most - body.surface_gravity) * height))
        vessel.control.throttle = (body.surface_gravity + flight.speed - allowed) / most
        time.sleep(0.2)
    vessel.control.throttle = 0
    vessel.control.sas = False
    time.sleep(10)


if __name__ == "__main__":
    client = krpc.connect(name="To the Mun")
    vessel = client.space_center.active_vessel
    launch(client, vessel, 85_000)
    transfer(client, vessel, client.space_center.bodies["Mun"])
    land(client, vessel)
    print(f"On the {vessel.orbit.body.name}, {90 - vessel.flight().pitch:.1f} degrees from upright")
    assert vessel.flight().pitch > 80
