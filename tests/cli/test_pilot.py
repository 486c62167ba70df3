"""Places, profiles and losses from the command line, and players' own craft."""

import pytest

LAUNCH = '[[vessel]]\ncraft = "two-stage"\n[mission]\nsteps = [{{ do = "ascend", {} }}]\n'


def test_a_landing_is_aimed_by_coordinates(periapse):
    periapse.write("mun.toml", '[[vessel]]\ncraft = "lander"\nbody = "Mun"\norbit.altitude = 30e3')
    report = periapse.json("fly", "mun.toml", "--land", "--at=-2.5, 200")
    lander = report["vessels"][0]
    assert report["success"]
    # 20 m of the Mun are 0.0057 degrees.
    assert (lander["latitude"], lander["longitude"]) == pytest.approx((-2.5, -160), abs=0.0057)


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        (("--land", "--at=95,10"), "latitude"),
        (("--land", "--at=Nowhere"), "LAT,LON"),
        (("--at=pad",), "only a trip that lands"),
        (("--to", "Mun", "--land", "--at=pad"), "Mun has no pad"),
        (("--losses", "losses.txt"), "losses.txt"),
    ],
)
def test_a_bad_place_or_file_is_refused_before_the_flight(periapse, flags, cause):
    assert cause in periapse.refusal("fly", "mun-rocket", *flags)


def test_a_key_out_of_range_is_refused_with_its_line(periapse):
    periapse.write("launch.toml", LAUNCH.format("turn_shape = 9"))
    assert "launch.toml:4" in periapse.refusal("fly", "launch.toml")


def test_the_losses_are_plotted(periapse):
    periapse("fly", "two-stage", "--losses", "losses.svg")
    assert {"Gravity", "Air", "Steering"} <= set(periapse.svg_words("losses.svg"))


def test_a_sweep_varies_the_profile(periapse):
    vary = "mission.steps.0.max_pressure=10000,20000"
    periapse("sweep", "lifter", "--vary", vary, "-o", "table.csv")
    peaks = [float(row["peak_dynamic_pressure"]) for row in periapse.csv_rows("table.csv")]
    assert peaks == pytest.approx([10e3, 20e3], rel=0.25)


def test_a_launcher_that_tumbles_on_the_usual_ascent_finds_another(periapse, corpus):
    report = periapse.json("fly", corpus / "craft/lazarus/ML1+L1.craft")
    assert report["success"]
    assert "has rehearsed" in report["remarks"][0]["text"]


def test_a_players_craft_goes_to_dunas_surface_and_home(periapse, corpus):
    craft = corpus / "craft/career/Duna Explorar-1.craft"
    report = periapse.json("fly", craft, "--to", "Duna", "--land", "--return")
    landings = [
        event["body"]
        for event in report["events"]
        if event["vessel"] == report["flown"] and event["kind"] in {"landed", "splashed"}
    ]
    assert report["success"]
    assert (landings[0], landings[-1]) == ("Duna", "Kerbin")
