"""`fly`, `run` and `sweep` give one verdict on one flight."""

import pytest

GIMBALLED = """
part = [{ type = "nose" }, { type = "upper" }, { type = "vacuum", stage = 0 },
  { type = "Decoupler_2", stage = 0 }, { type = "lower" }, { type = "cluster", stage = 1 }]
[[part_type]]
name = "nose"
mass = 2000
command = {}
shapes = [{ cone = { bottom_radius = 1.8, top_radius = 0, height = 6 } }]
[[part_type]]
name = "upper"
mass = 3500
tanks = [{ resource = "LiquidFuel", amount = 18000 }]
shapes = [{ cylinder = { radius = 1.8, height = 12 } }]
[[part_type]]
name = "lower"
mass = 20000
tanks = [{ resource = "LiquidFuel", amount = 80000 }]
shapes = [{ cylinder = { radius = 1.8, height = 40 } }]
[[part_type]]
name = "vacuum"
mass = 500
gimbal.range = 5
engines = [{ thrust = 950e3, isp = 348, propellants = [{ resource = "LiquidFuel" }] }]
shapes = [{ cylinder = { radius = 1.8, height = 2 } }]
[[part_type]]
name = "cluster"
base = "vacuum"
mass = 4500
engines = [{ thrust = 8e6, isp = [[0,311], [1,282]], propellants = [{ resource = "LiquidFuel" }] }]
"""


@pytest.mark.parametrize("altitude", [160e3, 200e3, 300e3])
def test_a_rocket_with_no_wheels_is_judged_promptly_and_alike(periapse, altitude):
    craft = periapse.write("rocket.toml", GIMBALLED)
    swept = periapse.json(
        "sweep", craft, "--system", "sol", "--vary", f"mission.steps.0.altitude={altitude}"
    )["rows"][0]
    miss = max(abs(swept[apsis] - altitude) for apsis in ("periapsis", "apoapsis"))
    is_near = miss <= 2000 + altitude / 100
    assert swept["outcome"] == ("succeeded" if is_near else "failed")
    assert swept["time"] < 4 * 3600
    flown = periapse("fly", craft, "--system", "sol", "--orbit", altitude, status=int(not is_near))
    assert swept["reason"] is None or swept["reason"] in flown.stdout
    assert is_near or altitude < 300e3


def test_a_clipped_decoupler_does_not_tow_its_stage(periapse, corpus):
    flight = periapse.json("fly", corpus / "craft/lazarus/R-3 - X-1 Micro Shuttle.craft")
    assert [vessel["situation"] for vessel in flight["vessels"]].count("orbiting") == 1
