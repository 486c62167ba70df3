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


def stop(client: Client, vessel: Vessel) -> None:
    """Burn off the orbit's speed, and drop all that is below the legs."""
    center = client.space_center
    flight = vessel.flight(vessel.orbit.body.reference_frame)
    vessel.auto_pilot.disengage()
    vessel.control.sas = True
    vessel.control.speed_mode = center.SpeedMode.surface
    vessel.control.sas_mode = center.SASMode.retrograde
    vessel.auto_pilot.wait()
    vessel.control.throttle = 1
    while flight.horizontal_speed > 20:
        stage_if_spent(vessel)
        time.sleep(0.2)
    vessel.control.sas = False
    while vessel.control.current_stage > vessel.parts.legs[0].part.decouple_stage + 1:
        vessel.control.activate_next_stage()
    vessel.control.legs = True


def level_site(body: CelestialBody, latitude: float, longitude: float) -> tuple[float, float]:
    """The least uneven place on a grid of 200 m around this one, which is near the equator."""
    metre = math.degrees(1 / body.equatorial_radius)

    def grid(centre: tuple[float, float], step: float, count: int) -> list[tuple[float, float]]:
        shifts = [index * step * metre for index in range(-count, count + 1)]
        return [(centre[0] + north, centre[1] + east) for north in shifts for east in shifts]

    def unevenness(site: tuple[float, float]) -> float:
        heights = [body.surface_height(*place) for place in grid(site, 3, 1)]
        return float(max(heights) - min(heights))

    return min(grid((latitude, longitude), 200, 10), key=unevenness)


def land(client: Client, vessel: Vessel) -> None:
    """Fall no faster than half the engine's margin can undo, and lean toward level ground."""
    center, body = client.space_center, vessel.orbit.body
    horizon = vessel.surface_reference_frame  # up, north and east
    flight = vessel.flight(center.ReferenceFrame.create_hybrid(body.reference_frame, horizon))
    feet = -vessel.bounding_box(vessel.reference_frame)[0][1]
    most, gravity = vessel.available_thrust / vessel.mass, body.surface_gravity
    vessel.auto_pilot.reference_frame = horizon
    vessel.auto_pilot.engage()
    site = level_site(body, flight.latitude, flight.longitude)
    while vessel.situation != center.VesselSituation.landed:
        height = max(0, flight.surface_altitude - feet - 5)
        _, *way = body.surface_position(*site, horizon)
        rise, *drift = flight.velocity
        allowed = TOUCHDOWN + min(height / 12, math.sqrt((most - gravity) * height))
        wanted = [far / (10 + height / 500) for far in way]
        push = [
            max(-1, min((goal - speed) / 3, 1)) for goal, speed in zip(wanted, drift, strict=True)
        ]
        # At least this much lift keeps the lean under 27 degrees.
        lift = max(gravity - rise - allowed, 2 * math.hypot(*push))
        vessel.auto_pilot.target_direction = (max(lift, gravity), *push)
        vessel.control.throttle = math.hypot(lift, *push) / most
        time.sleep(0.2)
    vessel.control.throttle = 0
    vessel.auto_pilot.disengage()
    time.sleep(10)


if __name__ == "__main__":
    client = krpc.connect(name="To the Mun")
    vessel = client.space_center.active_vessel
    launch(client, vessel, 85_000)
    transfer(client, vessel, client.space_center.bodies["Mun"])
    stop(client, vessel)
    land(client, vessel)
    print(f"On the {vessel.orbit.body.name}, {90 - vessel.flight().pitch:.1f} degrees from upright")
    assert vessel.flight().pitch > 80
