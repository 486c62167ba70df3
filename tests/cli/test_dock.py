import pytest

DOCK = ("fly", "rendezvous", "--dock", "Station")


def head_on(periapse, speed, craft="ferry", height=30):
    """Bert comes at Anna from above."""
    return periapse.write(
        "pair.toml",
        "vessel = [\n"
        f'{{ name = "Anna", craft = "{craft}", position = [7e5, 0, 0], '
        "velocity = [0, 2246, 0] },\n"
        f'{{ name = "Bert", craft = "ferry", position = [{7e5 + height}, 0, 0], '
        f"velocity = [{-speed}, 2246, 0] }},\n"
        "]\n",
    )


def test_the_ferry_docks_and_the_station_goes_on(periapse):
    report = periapse.json(*DOCK, "--record", "log", "--telemetry", "ferry.csv")
    assert (report["success"], report["flown"]) == (True, 2)
    assert [vessel["situation"] for vessel in report["vessels"]] == ["docked", "orbiting"]
    docked = report["events"][-1]
    assert (docked["kind"], docked["vessel"], docked["other"]) == ("docked", 2, 1)
    station = periapse.json("inspect", "rendezvous")["vessels"][1]
    names = {part["id"]: part["name"] for part in station["parts"]}
    assert names[docked["part"]] == "dockingPort2"
    assert periapse.json("run", "log")["vessels"] == report["vessels"]

    last = periapse.csv_rows("ferry.csv")[-1]
    assert [float(last[axis]) for axis in "xyz"] == report["vessels"][1]["position"]
    # Hohmann's transfer takes 161 m/s, and the turn alone 220.
    assert 220 < float(last["delta_v_spent"]) < 161 + 220


def test_the_docking_is_told_and_drawn(periapse):
    text = periapse("fly", "rendezvous", "-o", "ferry.svg").stdout
    for phrase in ("is at rest", "docks with Ferry", "Mission accomplished"):
        assert phrase in text
    picture = (periapse.folder / "ferry.svg").read_text(encoding="utf-8")
    assert "Docked" in picture
    assert "Mission accomplished" in picture


def test_what_cannot_dock_is_refused(periapse):
    message = periapse.refusal("fly", "rendezvous", "--vessel", "Station", "--dock", "Ferry")
    assert "Station cannot dock: it has no RCS thrusters" in message


@pytest.mark.parametrize(("speed", "is_smashed"), [(1, False), (300, True)])
def test_a_collision_is_told_once(periapse, speed, is_smashed):
    run = ("run", head_on(periapse, speed), "--for", 30 / speed)
    hits = [event for event in periapse.json(*run)["events"] if event["kind"] == "collision"]
    assert [(hit["vessel"], hit["other"]) for hit in hits[:2]] == [(1, 2), (2, 1)]
    text = periapse(*run).stdout
    assert "collides with Bert" in text
    assert "collides with Anna" not in text
    assert ("is destroyed in a collision" in text) == is_smashed


def test_a_sensor_tells_what_comes_and_goes(periapse):
    periapse.write(
        "eye.toml",
        'part = [{ type = "eye" }]\n'
        'part_type = [{ name = "eye", base = "probeStackSmall", sensor.range = 20 }]\n',
    )
    text = periapse("run", head_on(periapse, -1, "eye.toml", 10), "--for", 20).stdout
    assert "  senses Bert" in text
    assert "no longer senses Bert" in text
