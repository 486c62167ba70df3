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
    simulated = periapse.json("run", save, "--for", "2y")["events"]
    # A vessel with parts leaves the rails where it meets the air.
    entry = [event["kind"] for event in simulated].index("atmosphere_entry")
    assert entry > 10
    assert predicted["events"][: entry + 1] == simulated[: entry + 1]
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
        (("transfer", "Kerbin", "Duna", "--via", "Laythe"), "Laythe is not on the way"),
        (("transfer", "Kerbin", "Dunna"), 'did you mean "Duna"'),
        (("transfer", "Kerbin", "Mun", "--aerobrake"), "Mun has no air"),
        (
            ("transfer", "Kerbin", "Duna", "--aerobrake", "--arrival-altitude", "9km"),
            "above the air",
        ),
        (("transfer", "Kerbin", "Duna", "--aerobrake", "--flyby"), "excludes"),
        (("predict", "traffic", "--vessel", "Station", "--to", "Mun", "--aerobrake"), "no air"),
        (("predict", "traffic", "--vessel", "nobody"), "--vessel: unknown vessel"),
        (("predict", "traffic", "--vessel", "Mun base", "--to", "Kerbin"), "on the ground"),
        (("predict", "traffic", "--node", "5m"), "--node"),
    ],
)
def test_an_impossible_request_says_why(periapse, arguments, message):
    assert message in periapse.refusal(*arguments)


def test_a_return_circularises_at_the_parent(periapse):
    table = periapse.write("low.csv", "name,body,x,y,z,vx,vy,vz\na,Minmus,70000,0,0,0,158.83,0\n")
    plan = ("--to", "Kerbin", "--periapsis", "100km", "--circularise", "periapsis")
    last = periapse.json("predict", table, *plan)["vessels"][0]["patches"][-1]
    assert (last["body"], last["apoapsis_altitude"]) == ("Kerbin", pytest.approx(100e3, abs=1))


def test_the_default_horizon_covers_the_plan(periapse):
    assert (
        "meets Eve" in periapse("predict", "traffic", "--vessel", "Station", "--to", "Eve").stdout
    )


def test_a_window_to_an_eccentric_moon_waits_for_its_best_place(periapse):
    def cost(*flags):
        window = periapse.json("transfer", "Eve", "Gilly", *flags)
        return window["delta_v_departure"] + window["delta_v_arrival"]

    assert cost("--after", "8d") == pytest.approx(cost(), abs=0.1)
    assert periapse.json("transfer", "Kerbin", "Mun")["delta_v_departure"] == pytest.approx(
        (3.5316e12 / 7e5) ** 0.5 * ((24 / 12.7) ** 0.5 - 1)
    )


def test_a_transfer_lists_its_assists(periapse):
    chain = ("--via", "Eve", "--via", "Kerbin", "--via", "Kerbin")
    route = periapse.json("transfer", "Kerbin", "Jool", *chain, "-o", "route.svg")
    assert [assist["body"] for assist in route["assists"]] == ["Eve", "Kerbin", "Kerbin"]
    before_capture = sum(node["delta_v"] for node in route["nodes"])
    assert before_capture == pytest.approx(route["delta_v_departure"] + route["delta_v_mid_course"])
    assert before_capture < 1400
    assert "Route to Jool" in (periapse.folder / "route.svg").read_text()


def test_a_flyby_has_no_burn_at_its_end(periapse):
    route = periapse.json("transfer", "Kerbin", "Duna", "--flyby", "--arrival-altitude", "200km")
    assert route["delta_v_arrival"] == 0
    assert route["periapsis_altitude"] == pytest.approx(200e3, abs=5)
    assert route["delta_v_departure"] == pytest.approx(1040, abs=30)


def test_aerobraking_leaves_only_the_periapsis_to_raise(periapse):
    plan = ("--vessel", "Station", "--to", "Duna", "--aerobrake")
    prediction = periapse.json("predict", "traffic", *plan)
    route = periapse.json("transfer", "Kerbin", "Duna", "--aerobrake")
    (patch,) = [patch for patch in prediction["vessels"][0]["patches"] if patch["body"] == "Duna"]
    assert 0 < patch["periapsis_altitude"] < 30e3
    mu, low, high = 3.0136321e11, 320e3 + patch["periapsis_altitude"], 400e3
    by_vis_viva = (mu / high) ** 0.5 - (mu * (2 / high - 2 / (low + high))) ** 0.5
    for arrival in (route, prediction["aerobrake"]):
        assert arrival["periapsis_altitude"] == pytest.approx(patch["periapsis_altitude"], abs=5)
        assert arrival["delta_v_arrival"] == pytest.approx(by_vis_viva, abs=0.1)


def test_a_transfer_reaches_another_planets_moon(periapse):
    text = periapse("transfer", "Mun", "Ike").stdout
    assert "above Mun" in text
    assert "above Ike" in text


def test_a_window_tells_of_a_change_of_plane_that_pays(periapse):
    window = periapse.json("transfer", "Kerbin", "Dres")
    parts = ("delta_v_departure", "delta_v_mid_course", "delta_v_arrival")
    assert sum(window["broken_plane"][key] for key in parts) < sum(window[key] for key in parts)
    assert "broken_plane" not in periapse.json("transfer", "Laythe", "Vall")


def test_a_prediction_follows_a_route_to_its_end(periapse):
    plan = ("--vessel", "Station", "--to", "Laythe", "--via", "Tylo", "--periapsis", "70km")
    patches = periapse.json("predict", "traffic", *plan)["vessels"][0]["patches"]
    assert "Tylo" in [patch["body"] for patch in patches]
    assert patches[-1]["body"] == "Laythe"
    assert patches[-1]["periapsis_altitude"] == pytest.approx(70e3, abs=5)
