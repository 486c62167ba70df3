"""Dock with the other vessel by RCS: periapse script --world near_station.toml dock.py"""

import math
import time

import krpc

STANDOFF = 8  # m in front of the port, until it is lined up
TOP_SPEED = 1.5  # m/s
CONTACT_SPEED = 0.2

client = krpc.connect(name="Dock")
center = client.space_center
vessel = center.active_vessel
station = next(other for other in center.vessels if other != vessel)
ours = vessel.parts.docking_ports[0]
theirs = min(
    station.parts.docking_ports,
    key=lambda port: math.hypot(*port.position(ours.reference_frame)),
)
center.target_docking_port = theirs
vessel.parts.controlling = ours.part

berth = theirs.reference_frame
vessel.auto_pilot.reference_frame = berth
vessel.auto_pilot.target_direction = (0, -1, 0)
vessel.auto_pilot.engage()
vessel.auto_pilot.wait()
control = vessel.control
control.rcs = True

while ours.state != center.DockingPortState.docked:
    x, y, z = ours.position(berth)
    is_lined_up = math.hypot(x, z) < 0.05 + y / 30
    gap = (-x, -y - 5 * CONTACT_SPEED if is_lined_up else STANDOFF - y, -z)
    scale = min(0.15, TOP_SPEED / math.hypot(*gap))
    change = tuple(
        scale * far - moving for far, moving in zip(gap, vessel.velocity(berth), strict=True)
    )
    right, forward, down = center.transform_direction(change, berth, vessel.reference_frame)
    control.right, control.forward, control.up = 3 * right, 3 * forward, -3 * down
    time.sleep(0.2)

control.right = control.forward = control.up = 0
print(f"Docked after {vessel.met:.0f} s")
