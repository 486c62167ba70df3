"""Crew, stocks and life support."""

from pathlib import Path

import pytest

import periapse

HOUR = 3600
CABINS = """
[[part]]
type = "crewCabin"
crew = [{ role = "scientist", name = "Botanist", stars = 2, mass = 80 }]
[[part]]
type = "crewCabin"
[[part]]
type = "batteryBankMini"
"""


def cabins(**options):
    Path("cabins.toml").write_text(CABINS)
    return periapse.load("cabins.toml", **options)


def test_a_member_moves_to_a_free_seat():
    vessel = cabins().active
    assert vessel.crew == [periapse.CrewMember("Botanist", "scientist", 2, 80, True)]
    vessel.transfer_crew("botanist", vessel.parts[1])
    assert [(part.seats, len(part.crew)) for part in vessel.parts] == [(4, 0), (4, 1), (0, 0)]
    with pytest.raises(periapse.Error, match="Nobody"):
        vessel.transfer_crew("Nobody", vessel.parts[0])


def test_a_crew_dies_two_hours_after_its_charge_runs_out():
    world = cabins()
    events = [event for event in world.advance(30 * HOUR) if event.resource == "ElectricCharge"]
    assert [event.kind for event in events] == ["ran_out", "crew_died"]
    assert events[1].time - events[0].time == pytest.approx(2 * HOUR)
    assert not world.active.crew[0].is_alive


def test_without_life_support_nothing_is_needed():
    world = cabins(life_support=False)
    world.advance(300 * HOUR)
    oxygen = world.active.resources["Oxygen"]
    assert oxygen.amount == oxygen.capacity
    assert world.active.crew[0].is_alive
