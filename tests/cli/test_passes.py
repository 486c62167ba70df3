"""`periapse passes`."""

import math

import pytest

MU = 3.5316e12
INNER, OUTER = 1e6, 1e6 + 300
SPEEDS = math.sqrt(MU / INNER), math.sqrt(MU / OUTER)
RATE = SPEEDS[0] / INNER + SPEEDS[1] / OUTER  # of the angle between the two that meet
SEARCH = "passes", "rings.toml", "--within", "500", "--for", "1h"


@pytest.fixture(autouse=True)
def rings(periapse):
    """Two circles that run opposite ways from opposite sides, and one far above."""
    states = [("=East", INNER, SPEEDS[0]), ("West", -OUTER, SPEEDS[1]), ("High", 3e6, 1100)]
    periapse.write(
        "rings.toml",
        "".join(
            f"[[vessel]]\nname = '{name}'\nposition = [{x}, 0, 0]\nvelocity = [0, {speed}, 0]\n"
            for name, x, speed in states
        ),
    )


def test_each_pass_is_listed(periapse):
    passes = periapse.json(*SEARCH)["passes"]
    assert [it["time"] for it in passes] == pytest.approx([math.pi / RATE, 3 * math.pi / RATE])
    for it in passes:
        assert (it["vessel"], it["other"], it["other_name"]) == (1, 2, "West")
        assert (it["distance"], it["speed"]) == pytest.approx((300, sum(SPEEDS)))
        assert it["end"] - it["start"] == pytest.approx(800 / sum(SPEEDS), rel=1e-5)
    assert periapse(*SEARCH).stdout.startswith("2 passes within 500 m in 1h")
    assert periapse.json(*SEARCH, "--vessel", "west")["passes"] == passes
    assert periapse.json(*SEARCH, "--vessel", "High")["passes"] == []


def test_the_table_has_the_same_and_replaces_only_its_own_kind(periapse):
    periapse(*SEARCH, "-o", "out.csv")
    passes = periapse.json(*SEARCH, "-o", "out.csv")["passes"]
    rows = periapse.csv_rows("out.csv")
    assert [list(row) for row in rows] == [list(it) for it in passes]
    assert [float(row["start"]) for row in rows] == [it["start"] for it in passes]
    assert rows[0]["vessel_name"] == "'=East"
    periapse.write("mine.csv", "a,b\n1,2\n")
    assert "not a table of passes" in periapse.refusal(*SEARCH, "-o", "mine.csv")


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        ("--for 1h", "--within"),
        ("--within 1km", "for how long"),
        ("--within far --for 1h", "--within"),
        ("--within 0 --for 1h", "positive"),
        ("--within 1km --for 1000y", "at most"),
        ("--within 1km --for 1h --vessel Wets", "West"),
        ("--within 1km --for 1h -o out.png", ".csv"),
    ],
)
def test_bad_flags_are_refused(periapse, flags, cause):
    assert cause in periapse.refusal("passes", "rings.toml", *flags.split())
