import math
import xml.etree.ElementTree as ElementTree

import pytest

TYPES = """
name = "<Kite & co>\\u001b[2J"
part_type = [
  {name = "slab", mass = 100, shapes = [{slab.size = [1, 1, 1]}]},
  {name = "wide", mass = 100, shapes = [{cylinder = {radius = 1.25, height = 1}}]},
  {name = "<slim>", mass = 100, shapes = [{cylinder = {radius = 0.625, height = 1}}]},
  {name = "hoop", mass = 9, shapes = [{cylinder = {radius = 1.25, height = 1, inner_radius = 1}}]},
]
"""

STOWAWAY = """
[[part]]
id = "bay"
type = "ServiceBay_250_v2"
deployed = {open}
[[part]]
type = "probeCoreOcto_v2"
parent = "bay"
parent_node = "bottom2"
node = "bottom"
"""


def stack(periapse, *types):
    parts = ", ".join(f"{{type = '{name}'}}" for name in types)
    return periapse.write("stack.toml", f"{TYPES}part = [{parts}]")


def test_a_slab_has_its_closed_form(periapse):
    flow = ("drag", stack(periapse, "slab"), "--speed", 10, "--density", 1, "--mach", 0)
    # Tip and tail count 1 and each side 0.02; then the game's multipliers 0.5, 0.1 and 8.
    for place in (("--altitude", 0), ("--altitude", "200km"), ("--body", "Mun")):
        result = periapse.json(*flow, *place)
        assert result["drag"] == pytest.approx(50 * 2.08 * 0.4)
        assert result["lift"] == pytest.approx(0)
        assert result["parts"][0]["area"] == pytest.approx([1] * 6)
    assert (result["stability"]["pitch"], result["stability"]["yaw"]) == ("neutral", "neutral")
    assert "In pitch it is neutral" in periapse(*flow).stdout


def test_the_air_is_that_of_the_body_and_the_altitude(periapse):
    flow = ("drag", "two-stage", "--speed", 300)
    low, high = (periapse.json(*flow, "--altitude", height) for height in ("0", "10km"))
    # A gas's density and speed of sound give back its pressure.
    assert low["density"] * (300 / low["mach"]) ** 2 / 1.4 == pytest.approx(101325)
    assert high["drag"] < low["drag"] < periapse.json(*flow, "--body", "eve")["drag"]
    assert low["drag"] == pytest.approx(sum(part["drag"] for part in low["parts"]))
    assert periapse.json(*flow, "--altitude", "80km", "-o", "empty.png")["drag"] == 0
    assert "no air" in periapse(*flow, "--altitude", "80km").stdout
    assert 0.5 < periapse.json(*flow, "--altitude", "80km", "--density", 1)["mach"] < 1.5


def test_faces_are_in_the_axes_of_the_input(periapse):
    game = periapse.write(
        "pair.craft",
        "ship = Pair\nPART { part = miniFuselage_1\npos = 0,2,0\nrot = 0,0,0,1\n"
        "link = MK1Fuselage_2\nattN = bottom,MK1Fuselage_2 }\n"
        "PART { part = MK1Fuselage_2\npos = 0,0.5,0\nrot = 0,0,0,1\nattN = top,miniFuselage_1 }",
    )
    for craft, nose in ((game, 2), (stack(periapse, "miniFuselage", "MK1Fuselage"), 4)):
        result = periapse.json("drag", craft, "--speed", 100)
        small, large = result["parts"]
        assert (small["name"], small["area"][nose + 1]) == ("miniFuselage", 0)
        assert large["area"][nose] == pytest.approx(0.91, abs=0.005)  # as the game shows it
        assert result["open_joints"] == [{"part": 1, "neighbour": 0, "face": nose}]
        assert sum(cause["drag"] for cause in result["causes"]) == pytest.approx(result["drag"])


def test_the_causes_are_named(periapse):
    text = periapse("drag", stack(periapse, "<slim>", "wide", "hoop"), "--speed", 300).stdout
    step = math.pi * (1.25**2 - 0.625**2)
    assert f"wide (2.5 m) meets <slim> (1.25 m) and leaves {step:.1f} m² open at its front" in text
    assert "The front of <slim> is bare: 1.2 m²" in text
    assert "wide meets hoop, which is hollow" in text
    assert "\x1b" not in text


def test_a_symmetric_set_is_one_row_and_fins_steady_a_rocket(periapse):
    text = periapse("drag", "two-stage", "--speed", 300, "--aoa", 2).stdout
    parts = text.split("\n\n")[1].splitlines()[1:]
    assert sum("2  RT-10" in row for row in parts) == 1
    assert sum(float(row.split()[2][:-1]) for row in parts) == pytest.approx(100, abs=0.7)
    flow = ("drag", "two-stage", "--speed", 100, "--aoa")
    assert periapse.json(*flow, 0)["stability"]["yaw"] == "stable"
    assert periapse.json(*flow, 180)["stability"]["yaw"] == "unstable"


@pytest.mark.parametrize("is_open", [False, True])
def test_only_a_shut_bay_shields(periapse, is_open):
    craft = periapse.write("bay.toml", STOWAWAY.format(open=str(is_open).lower()))
    parts = periapse.json("drag", craft, "--speed", 300)["parts"]
    (vessel,) = periapse.json("inspect", craft)["vessels"]
    for listed in (parts, vessel["parts"]):
        assert [part["shielded"] for part in listed] == [False, not is_open]
    assert (parts[1]["drag"] > 0) == is_open
    text = periapse("drag", craft, "--speed", 300, "-o", "bay.svg").stdout
    assert ("no shield: 1 bay" if is_open else "1 of 2 parts") in text
    assert ("1 shielded" in (periapse.folder / "bay.svg").read_text(encoding="utf-8")) != is_open


@pytest.mark.parametrize("flags", [(), ("--mach", 0), ("--density", 0), ("--aoa", -180)])
def test_the_picture_keeps_names_as_text(periapse, flags):
    periapse("drag", stack(periapse, "<slim>"), "--speed", 300, *flags, "-o", "drag.svg")
    root = ElementTree.parse(periapse.folder / "drag.svg").getroot()
    words = list(root.itertext())
    assert {"Mach number", "Angle of attack, degrees", "Side"} <= set(words)
    assert any(word.startswith("<Kite & co>") for word in words)
    assert not any("nan" in word for word in words)


@pytest.mark.parametrize(
    "flags",
    [
        "--speed 0",
        "--speed -5",
        "--speed nan",
        "--speed inf",
        "--speed 9 --aoa 181",
        "--speed 9 --density -1",
        "--speed 9 --mach nan",
        "--speed 9 --altitude -1km",
        "--speed 9 --altitude high",
        "--speed 9 --body Krypton",
        "--speed 9 --vessel Nobody",
        "--speed 9 --body Mun --density 1",
    ],
)
def test_a_bad_value_is_refused_by_its_flag(periapse, flags):
    assert flags.split()[-2] in periapse.refusal("drag", "two-stage", *flags.split())


def test_a_bare_object_is_refused(periapse):
    table = periapse.write("rock.csv", "name,body,x,y,z,vx,vy,vz\nRock,Kerbin,7e5,0,0,0,2300,0\n")
    assert "Rock is a bare object" in periapse.refusal("drag", table, "--speed", 9)


def test_real_craft_drag_alike_with_the_games_own_files(periapse, corpus):
    for craft in (corpus / "game" / "Ships").glob("*/*.craft"):
        flow = ("drag", craft, "--speed", 300, "--aoa", 4)
        theirs = periapse.json(*flow, "--game", corpus / "game")
        assert periapse.json(*flow)["drag"] == pytest.approx(theirs["drag"], rel=1e-6)
