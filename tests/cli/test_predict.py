import pytest


def test_predicted_events_are_the_simulated_ones(periapse):
    predicted = periapse.json("predict", "traffic", "--for", "1y")
    assert predicted["events"] == periapse.json("run", "traffic", "--for", "1y")["events"]
    flyby = predicted["vessels"][0]["patches"]
    assert [patch["body"] for patch in flyby[:3]] == ["Kerbin", "Mun", "Kerbin"]
    assert flyby[0]["end"] == flyby[1]["start"] == predicted["events"][0]["time"]
    assert predicted["vessels"][-1]["patches"] == []


def test_that_holds_for_real_saves_with_nodes(periapse, corpus):
    save = corpus / "saves" / "1.5.1-chinese-duna.sfs"
    predicted = periapse.json("predict", save, "--for", "2y")
    assert predicted["events"] == periapse.json("run", save, "--for", "2y")["events"]
    assert sum(len(vessel["nodes"]) for vessel in predicted["vessels"]) == 6


def test_goals_chain_into_one_plan(periapse):
    plan = (
        "--vessel",
        "station",
        "--to",
        "Mun",
        "--periapsis",
        "25km",
        "--circularise",
        "periapsis",
    )
    (station,) = periapse.json("predict", "traffic", *plan, "--target", "Mun")["vessels"]
    last = station["patches"][-1]
    assert (last["body"], last["planned"]) == ("Mun", True)
    assert [last["periapsis_altitude"], last["apoapsis_altitude"]] == pytest.approx(
        [25e3] * 2, abs=1
    )
    assert station["closest_approach"]["distance"] == pytest.approx(225e3, abs=1)
    assert "meets Mun" in periapse("predict", "traffic", *plan).stdout


def test_a_node_can_be_typed_or_stored(periapse):
    vessel = "[[vessel]]\nname = 'a'\norbit.altitude = '100km'\n"
    plain = periapse.write("plain.toml", vessel)
    stored = periapse.write(
        "stored.toml", vessel + "node = [{after = '5m', prograde = 50, normal = -9}]"
    )
    assert periapse.json("predict", plain, "--node", "5m,50,-9") == periapse.json("predict", stored)
    assert periapse.json("predict", plain) == periapse.json("predict", stored, "--ignore-nodes")


def test_the_first_duna_window_is_the_one_that_players_know(periapse):
    window = periapse.json("transfer", "kerbin", "duna", "-o", "window.svg")
    assert window["departure"] / 21600 == pytest.approx(235, abs=10)
    assert window["delta_v_departure"] == pytest.approx(1040, abs=20)
    assert "Time of flight, days" in (periapse.folder / "window.svg").read_text()
    later = periapse.json("transfer", "Kerbin", "Duna", "--after", "1y")
    assert (later["departure"] - window["departure"]) / 21600 == pytest.approx(909.5, abs=40)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (("transfer", "Kerbin", "Kerbin"), "two different bodies"),
        (("transfer", "Mun", "Duna"), "each leg"),
        (("transfer", "Kerbin", "Dunna"), 'did you mean "Duna"'),
        (("predict", "traffic", "--vessel", "nobody"), "--vessel: unknown vessel"),
        (("predict", "traffic", "--vessel", "Mun base", "--to", "Kerbin"), "on the ground"),
        (("predict", "traffic", "--node", "5m"), "--node"),
    ],
)
def test_an_impossible_request_says_why(periapse, arguments, message):
    assert message in periapse.refusal(*arguments)
