import math
import xml.etree.ElementTree as ElementTree

import pytest

# A right-angled wedge: 1 m along x, with a slope that rises 3 m in y over 4 m in z.
WEDGE = """
v 0 0 0\nv 0 3 0\nv 0 0 4\nv 1 0 0\nv 1 3 0\nv 1 0 4
f 1 3 2\nf 4 5 6\nf 1 2 5 4\nf 1 4 6 3\nf 2 3 6 5
"""

RING = """
[[part_type]]
name = "<ring & co>"
mass = 10
shapes = [{ cylinder = { radius = 1, inner_radius = 0.8, height = 0.5 } }]
"""


def test_a_mesh_is_baked_in_its_own_axes(periapse):
    (part,) = periapse.json("bake", periapse.write("wedge.obj", WEDGE), "--resolution", 600)[
        "parts"
    ]
    (cube,) = part["cubes"]
    assert (part["name"], cube["name"]) == ("wedge", "Default")
    assert cube["area"] == pytest.approx([6, 6, 4, 4, 3, 3], rel=0.005)
    assert cube["cd"] == pytest.approx([1, 1, 0.8, 1, 0.6, 1], rel=1e-6)
    assert cube["depth"] == pytest.approx([0.1, 0.1, 3.1, 0.1, 4.1, 0.1], abs=0.02)
    assert (cube["centre"], cube["size"]) == ([0.5, 1.5, 2], [1, 3, 4])


def test_a_ring_has_a_hole_in_its_table_and_its_picture(periapse):
    ring = periapse.write("ring.toml", RING)
    (cube,) = periapse.json("bake", ring)["parts"][0]["cubes"]
    assert cube["area"][4] == pytest.approx(0.36 * math.pi, rel=0.005)
    assert cube["outline"][4] == pytest.approx(math.pi, rel=0.005)
    assert (
        "0.500 m, centred at (0.000, 0.000, 0.000)"
        in periapse("bake", ring, "-o", "ring.svg").stdout
    )
    words = set(ElementTree.parse(periapse.folder / "ring.svg").getroot().itertext())
    assert {"<ring & co>", "Area", "Slope", "Depth", "+Z", "Cd 0.785"} <= words
    periapse("bake", ring, "-o", "ring.png", "--resolution", 3)
    assert (periapse.folder / "ring.png").read_bytes().startswith(b"\x89PNG")


def test_the_node_has_the_numbers_of_the_json(periapse):
    result = periapse.json("bake", periapse.write("wedge.obj", WEDGE), "--export", "cubes.cfg")
    (cube,) = result["parts"][0]["cubes"]
    _, node, _, line, _ = (periapse.folder / "cubes.cfg").read_text().splitlines()
    name, *numbers = line.split(",")
    assert (node, name) == ("DRAG_CUBE", "\tcube = Default")
    faces = [cube[key][face] for face in range(6) for key in ("area", "cd", "depth")]
    assert list(map(float, numbers)) == pytest.approx(faces + cube["centre"] + cube["size"])


def test_bad_input_is_refused(periapse):
    wedge = periapse.write("wedge.obj", WEDGE)
    config = periapse.write("part.cfg", "PART\n{\nname = a\n}\n")
    assert "a KSP part config, and an input" in periapse.refusal(
        "bake", config, "--export", "./part.cfg"
    )
    assert "part.cfg:1:" in periapse.refusal("bake", config)
    assert "no such folder" in periapse.refusal("bake", config, "--game", "nowhere")
    assert ".cfg or .txt" in periapse.refusal("bake", wedge, "--export", "model.mu")
    assert "from 1 to 4096" in periapse.refusal("bake", wedge, "--resolution", 0)
    assert "one of: Default" in periapse.refusal("bake", wedge, "--cube", "A")
    assert "one of: wedge" in periapse.refusal("bake", wedge, "--part", "ramp")
    assert "a.mu: at byte 0" in periapse.refusal("bake", periapse.write("a.mu", WEDGE))
    assert "cannot open" in periapse.refusal("bake", "missing.mu")
    assert "can be baked" in periapse.refusal("bake", periapse.write("a.txt", ""))
    assert "no PART" in periapse.refusal("bake", periapse.write("empty.cfg", ""))
    assert "no [[part_type]]" in periapse.refusal("bake", periapse.write("empty.toml", ""))


def test_a_real_bay_is_baked_in_the_games_axes(periapse, corpus):
    folder = corpus / "meshes/GameData/NearFutureSpacecraft/Parts/FuelTank/serviceTank"
    (part,) = periapse.json("bake", folder / "servicetank-25.cfg", "--cube", "B")["parts"]
    (cube,) = part["cubes"]
    assert cube["size"] == pytest.approx([2.565451, 1.900898, 2.562861], abs=1e-5)
    assert cube["area"][2] == pytest.approx(5.1075, rel=0.002)
    assert "1 trigger" in periapse("bake", folder / "servicetank-25.mu").stdout
