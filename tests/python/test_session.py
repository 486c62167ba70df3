"""The session's state, and modules by their fields."""

import pickle
from pathlib import Path

import pytest

import periapse


def test_a_pickle_keeps_the_target_and_sas():
    world = periapse.load("rendezvous")
    world.active = "Station"
    world.target = "Ferry"
    world.active.set_sas("anti_target")
    world.advance(200)
    twin = pickle.loads(pickle.dumps(world))
    assert (twin.active.name, twin.target.name) == ("Station", "Ferry")
    assert twin.active.sas == "anti_target"
    twin.target = "Mun"
    assert twin.target == "Mun"
    with pytest.raises(periapse.Error, match="there is no node"):
        twin.active.set_sas("node")


def test_a_light_is_read_and_switched_by_its_field():
    Path("lamp.toml").write_text(
        "part = [{ id = 'cell', type = 'batteryBank' },\n"
        "  { type = 'spotLight1.v2', on = 'cell', fields.light.is_on = true }]"
    )
    world = periapse.load("lamp.toml")
    vessel = world.active
    (light,) = vessel.parts[1].modules
    assert (light.kind, light.fields["is_on"]) == ("light", True)
    world.advance(100)
    assert vessel.parts[0].resources["ElectricCharge"].amount == pytest.approx(996, abs=0.01)
    vessel.set_field(vessel.parts[1], "light", "is_on", False)
    world.advance(100)
    assert vessel.instruments.charge == pytest.approx(1000 - 4, abs=0.01)
    vessel.perform(vessel.parts[1], "light", "toggle")
    assert vessel.parts[1].modules[0].fields["is_on"] is True
