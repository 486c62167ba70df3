#!/usr/bin/env python3
"""Time a minute of powered ascent in Periapse and in other simulators, on one thread.

Needs `pip install . jsbsim mujoco rocketpy`; a peer that is missing is skipped. They do not model
the same things, and docs/performance.md says what each one does.
"""

import os
import statistics
import tempfile
import time
from collections.abc import Callable
from importlib import metadata, util
from pathlib import Path

SECONDS, STEP, STEPS = 60, 0.02, 3000
ROUNDS = 15

Climb = Callable[[], float]  # flies the minute, once, and returns the height gained in metres

# The craft of flight/parts50.
FIFTY_PARTS = """part = [{ type = "mk1pod_v2" }, { id = "hub", type = "fuelTank" },
{ id = "a", type = "fuelTank", on = "hub", symmetry = 4, offset = [0, 0, 0] },
{ type = "fuelTank" }, { type = "fuelTank" }, { id = "b", type = "fuelTankSmall" },
{ type = "liquidEngine2_v2", stage = 0 }, { type = "noseCone", above = "a" },
{ type = "batteryPack", on = "a", symmetry = 2 }, { type = "RCSBlock.v2", on = "a", angle = 90 },
{ type = "R8winglet", on = "b" }, { type = "basicFin", on = "b", angle = 90, symmetry = 2 }]"""
SEVEN_PARTS = """part = [{ type = "mk1pod_v2" }, { type = "fuelTank.long" },
{ id = "t", type = "fuelTank.long" }, { type = "liquidEngine2_v2", stage = 0 },
{ type = "basicFin", on = "t", symmetry = 3 }]"""

ORIGIN = "<x>0</x><y>0</y><z>0</z></location>"
TANK = f"<location>{ORIGIN}<capacity>1e5</capacity><contents>7e4</contents></tank>"
BARE_ROCKET = f"""<fdm_config name="bare" version="2.0" release="PRODUCTION">
<metrics><wingarea>100</wingarea><location name="AERORP">{ORIGIN}</metrics>
<mass_balance><ixx>1e6</ixx><iyy>1e6</iyy><izz>1e6</izz><emptywt>8e4</emptywt>
<location name="CG">{ORIGIN}</mass_balance><ground_reactions/>
<propulsion><tank type="OXIDIZER">{TANK}<tank type="FUEL">{TANK}
<engine file="SSME"><feed>0</feed><feed>1</feed>
<thruster file="SSME_nozzle"><location>{ORIGIN}</thruster></engine></propulsion>
<aerodynamics><axis name="DRAG"><function name="aero/drag"><product><value>40</value>
<property>aero/qbar-psf</property></product></function></axis></aerodynamics></fdm_config>"""


def in_periapse(folder: Path, craft: str, calls: int = 1) -> Climb:
    import numpy

    import periapse

    (folder / "craft.toml").write_text(craft)
    world = periapse.load(folder / "craft.toml", threads=1)
    vessel = world.active
    up = vessel.position / numpy.linalg.norm(vessel.position)
    vessel.set_controls(throttle=1, hold="direction", direction=up + numpy.cross([0, 0, 0.1], up))
    vessel.fire_stage()
    world.advance(5)

    def climb() -> float:
        start = vessel.altitude
        for _ in range(calls):
            world.advance(SECONDS / calls)
        return vessel.altitude - start

    return climb


def in_jsbsim(folder: Path, *, bare: bool) -> Climb:
    import jsbsim

    jsbsim.set_logger(jsbsim.FGLogger())  # the base class is silent
    model = jsbsim.FGFDMExec(None)
    if bare:
        (folder / "bare.xml").write_text(BARE_ROCKET)
        model.set_aircraft_path(str(folder))
        model.load_model("bare", add_model_to_path=False)
        model.set_dt(STEP)
        model["ic/h-agl-ft"], model["ic/theta-deg"], model["fcs/throttle-cmd-norm"] = 1000, 84, 1
    else:
        model.load_script("scripts/J2461.xml", STEP)
    model.run_ic()
    for _ in range(0 if bare else round(17 / STEP)):  # to 5 s after the launcher's lift-off
        model.run()

    def climb() -> float:
        start, step = model["position/h-sl-meters"], model.run
        for _ in range(STEPS):
            step()
        return float(model["position/h-sl-meters"] - start)

    return climb


def in_mujoco(geoms: int, *, air_on_each: bool) -> Climb:
    import mujoco

    spec = mujoco.MjSpec.from_string(f"""<mujoco><option timestep="{STEP}" density="0.5">
    <flag constraint="disable"/></option><worldbody><body name="rocket"><freejoint name="free"/>
    </body></worldbody><actuator><motor joint="free" gear="0 0 2e5 0 0 0"/></actuator></mujoco>""")
    for index in range(geoms):
        geom = spec.body("rocket").add_geom(size=[0.1, 0.1, 0.1], pos=[0, 0, 0.2 * index])
        geom.mass, geom.fluid_ellipsoid = 1e4 / geoms, air_on_each
    model = spec.compile()
    data = mujoco.MjData(model)
    data.ctrl = 1

    def climb() -> float:
        mujoco.mj_step(model, data, STEPS)
        return float(data.qpos[2])

    return climb


def in_rocketpy() -> Climb:
    import rocketpy

    environment = rocketpy.Environment()  # with the standard atmosphere
    rocket = rocketpy.Rocket(0.2, 250, (900, 900, 5), 0.4, 0.4, center_of_mass_without_motor=4)
    rocket.add_nose(length=1.2, kind="ogive", position=8)
    rocket.add_trapezoidal_fins(n=4, root_chord=0.9, tip_chord=0.4, span=0.5, position=0.9)
    size = {"chamber_radius": 0.18, "chamber_height": 3, "nozzle_radius": 0.1}
    motor = rocketpy.GenericMotor(9e3, 65, chamber_position=2, propellant_initial_mass=240, **size)
    rocket.add_motor(motor, position=0)
    # Making a Flight is what integrates it.
    return lambda: float(
        rocketpy.Flight(rocket, environment, 20, inclination=88, max_time=SECONDS).solution[-1][3]
    )


CASES: dict[tuple[str, str], Callable[[Path], Climb]] = {
    ("periapse", "50 parts"): lambda folder: in_periapse(folder, FIFTY_PARTS),
    ("periapse", "50 parts, a call a step"): lambda folder: in_periapse(folder, FIFTY_PARTS, STEPS),
    ("periapse", "7 parts"): lambda folder: in_periapse(folder, SEVEN_PARTS),
    ("jsbsim", "Jupiter-246"): lambda folder: in_jsbsim(folder, bare=False),
    ("jsbsim", "a bare rocket"): lambda folder: in_jsbsim(folder, bare=True),
    ("mujoco", "50 geoms"): lambda _: in_mujoco(50, air_on_each=True),
    ("mujoco", "a bare body"): lambda _: in_mujoco(1, air_on_each=False),
    ("rocketpy", "a sounding rocket"): lambda _: in_rocketpy(),
}


def main() -> None:
    os.environ["OPENBLAS_NUM_THREADS"] = "1"  # or its idle threads spin, and count as CPU time
    os.environ["JSBSIM_DEBUG"] = "0"  # its default level takes a sixth longer, even unprinted
    missing = {package for package, _ in CASES if not util.find_spec(package)}
    for package in sorted(missing):
        print(f"{package} is not installed, and is skipped")
    times: dict[tuple[str, str], list[float]] = {key: [] for key in CASES if key[0] not in missing}
    heights = {}
    with tempfile.TemporaryDirectory() as folder:
        for _ in range(1 + ROUNDS):
            for key, samples in times.items():
                climb = CASES[key](Path(folder))
                start = time.process_time()
                heights[key] = climb()
                samples.append(time.process_time() - start)
                if not 5e3 < heights[key] < 5e4:
                    raise SystemExit(f"{', '.join(key)}: the ascent gained {heights[key]:.0f} m")
    for (package, case), (_, *warm) in times.items():
        median = statistics.median(warm)
        print(
            f"{package} {metadata.version(package)}, {case}: {median * 1e3:.2f} ms"
            f" ({min(warm) * 1e3:.2f} to {max(warm) * 1e3:.2f}),"
            f" {SECONDS / median:,.0f} times real time, up {heights[package, case] / 1e3:.1f} km"
        )


if __name__ == "__main__":
    main()
