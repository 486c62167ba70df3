import pytest

TYPE = """
[[part_type]]
name = "plank"
mass = 100
shapes = [{ slab.size = [4, 0.1, 1] }]
"""

FAULTS = [
    ('wing = { lift = 2, curves = "Defualt" }', 'did you mean "Default"'),
    ('wing = { lift = 2, covered_by_node = "botom" }', 'did you mean "bottom"'),
    ('decoupler.node = "surfce"', 'did you mean "surface"'),
    ('decoupler = {}\nnodes = [{ name = "upper" }]', 'the node "top" is not one of upper'),
    ('docking_port.node = "botom"', 'did you mean "bottom"'),
    ('bay.open_ends = ["top", "botom"]', 'did you mean "bottom"'),
    ('body_lift_yields_to = "botom"', 'did you mean "bottom"'),
    ("wing = { lift = 2, normal = [0, 0, 0] }", "a direction cannot be"),
    ("rcs = { thrust = 1000 }", "it needs an isp"),
    ("angular_drag = -1", "negative"),
    ("wheel.radius = -1", "negative"),
    ("parachute.opening_rate = -1", "negative"),
    ("centre_of_mass = [1e300, 0, 0]", "1,000 km"),
]


def craft(periapse, keys):
    return periapse.write("plank.toml", f'part = [{{ type = "plank" }}]{TYPE}{keys}')


def lift(periapse, keys):
    return periapse.json("drag", craft(periapse, keys), "--speed", 100, "--aoa", 10)["lift"]


@pytest.mark.parametrize(("keys", "message"), FAULTS)
def test_a_fault_refuses_a_craft_and_is_a_warning_in_a_catalogue(periapse, keys, message):
    refusal = periapse.refusal("inspect", craft(periapse, keys))
    assert 'plank.toml:6: part "plank"' in refusal
    assert message in refusal
    assert message in periapse("parts", "--game", periapse.write("mod.toml", TYPE + keys)).stderr


def test_the_stock_parts_have_no_faults(periapse):
    periapse("parts", "--export", "stock.toml")
    assert periapse("parts", "--game", "stock.toml").stderr == ""


def test_a_node_is_named_in_any_letter_case(periapse):
    parts = 'part = [{ type = "mk1pod_v2" }, { type = "plank", stage = 0 }]'
    name = periapse.write("pair.toml", f'{parts}{TYPE}decoupler.node = "TOP"')
    found = periapse.json("inspect", name)["vessels"][0]["parts"]
    assert [part["drop_stage"] for part in found] == [-1, 0]


def test_the_length_of_a_normal_is_no_part_of_the_lift(periapse):
    unit = lift(periapse, "wing = { lift = 2, normal = [0, 1, 0] }")
    assert lift(periapse, "wing = { lift = 2, normal = [0, 30, 0] }") == pytest.approx(unit)


def test_a_new_set_of_curves_leaves_the_others(periapse):
    wing = "wing = { lift = 2 }\n"
    usual = lift(periapse, wing)
    assert usual > 0
    assert lift(periapse, wing + '[[physics.lifting_surfaces]]\nname = "Kite"\nlift = 1') == usual


def test_a_negative_multiplier_is_refused(periapse):
    name = craft(periapse, "[physics]\ndrag_multiplier = -8")
    assert "drag_multiplier" in periapse.refusal("inspect", name)
