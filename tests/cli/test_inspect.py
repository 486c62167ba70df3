import math
import xml.etree.ElementTree as ElementTree

import pytest

HOPPER = """
name = "<Hopper & co>"
part = [{type = "mk1pod_v2"}, {type = "fuelTank"}, {type = "liquidEngine2_v2", stage = 0}]
"""


def test_a_simple_rocket_obeys_the_rocket_equation(periapse):
    (vessel,) = periapse.json("inspect", periapse.write("hopper.toml", HOPPER))["vessels"]
    assert [part["dry_mass"] for part in vessel["parts"]] == [800, 250, 1500]
    assert vessel["mass"] == 4590
    (stage,) = vessel["stages"]
    assert stage["delta_v_vacuum"] == pytest.approx(320 * 9.80665 * math.log(4590 / 2590))
    assert stage["delta_v_sea_level"] == pytest.approx(250 * 9.80665 * math.log(4590 / 2590))
    assert stage["thrust_to_weight_vacuum"] == pytest.approx(215e3 / (4590 * 9.81))
    assert stage["burn_time_vacuum"] == pytest.approx(2000 * 320 * 9.80665 / 215e3)


def test_the_tree_and_the_picture(periapse):
    text = periapse("inspect", "two-stage").stdout
    assert "      RT-10" in text
    assert "Δv vacuum" in text
    periapse("inspect", periapse.write("hopper.toml", HOPPER), "-o", "hopper.svg")
    words = list(ElementTree.parse(periapse.folder / "hopper.svg").getroot().itertext())
    assert {"<Hopper & co>", "Side", "Top"} <= set(words)


def test_a_craft_runs_on_the_pad_or_where_a_scenario_puts_it(periapse):
    (standing,) = periapse.json("run", periapse.write("hopper.toml", HOPPER), "--for", "1d")[
        "vessels"
    ]
    assert (standing["situation"], standing["longitude"]) == ("landed", pytest.approx(-74.5577))
    scenario = periapse.write(
        "orbit.toml", "[[vessel]]\ncraft = 'hopper.toml'\norbit.altitude = '90km'"
    )
    assert periapse.json("run", scenario, "--for", "1d")["vessels"][0]["situation"] == "orbiting"
    assert periapse.json("inspect", scenario)["vessels"][0]["mass"] == 4590


def test_parts_are_searched_exported_and_read_back(periapse):
    names = [part["name"] for part in periapse.json("parts", "swivel", "engine")["parts"]]
    assert names == ["liquidEngine2", "liquidEngine2.v2"]
    assert periapse.json("parts", "fuelLine")["parts"][0]["modules"] == ["link"]
    assert "docking_port" in periapse.json("parts", "docking port", "Jr")["parts"][0]["modules"]
    periapse("parts", "swivel", "--export", "mine.toml")
    catalogue = periapse.folder / "mine.toml"
    catalogue.write_text(catalogue.read_text().replace("mass = 1500", "mass = 1000"))
    hopper = periapse.write("hopper.toml", HOPPER)
    assert periapse.json("inspect", hopper, "--game", "mine.toml")["vessels"][0]["mass"] == 4090
    assert "input" in periapse.refusal("parts", "--game", "mine.toml", "--export", "mine.toml")
    assert "no parts here" in periapse.refusal("parts", "--game", ".")


def test_an_unknown_part_is_named_once(periapse, corpus):
    result = periapse("inspect", corpus / "saves" / "1.5.1-chinese-duna.sfs")
    warnings = [line.split(": ", 2)[2] for line in result.stderr.splitlines()]
    assert warnings
    assert len(warnings) == len(set(warnings))


def test_the_game_translates_names(periapse, corpus):
    save = corpus / "saves" / "1.2.0-scenario-jool-mk2bay.sfs"
    vessels = periapse.json("inspect", save, "--game", corpus / "game")["vessels"]
    assert "Inspiration of the Windward Spirit" in [vessel["name"] for vessel in vessels]
