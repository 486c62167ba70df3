import csv
import math
import os
import subprocess
from pathlib import Path

import pytest

HEADER = "name,body,x,y,z,vx,vy,vz\n"
TRUTH = Path(__file__).parents[1] / "data" / "kepler-truth.csv"


def test_a_dropped_object_is_reported_in_full(periapse):
    table = periapse.write("drop.csv", HEADER + "stone,Kerbin,700000,0,0,0,0,0\n")
    report = periapse.json("run", table, "--for", "1d")
    assert report["time"] == 21600
    (stone,) = report["vessels"]
    air, impact = report["events"]
    assert (air["kind"], impact["kind"]) == ("atmosphere_entry", "impact")
    assert (impact["vessel"], impact["body"]) == (stone["id"], "Kerbin")
    assert impact["time"] == pytest.approx(162.526, abs=1e-3)
    assert stone["situation"] == "destroyed"
    assert stone["position"] == pytest.approx([600e3, 0, 0], abs=1e-6)
    assert stone["longitude"] == pytest.approx(-90 - 360 * 162.526 / 21549.425, abs=1e-4)


def test_neither_step_nor_threads_nor_the_processor_changes_a_byte(periapse):
    run = ("run", "traffic", "--for", "1y", "--json")
    expected = periapse(*run).stdout
    for flags in (("--step", "77.7"), ("--threads", 1), ("--threads", 8, "--step", "5d")):
        assert periapse(*run, *flags).stdout == expected
    plain_libm = {"GLIBC_TUNABLES": "glibc.cpu.hwcaps=-AVX2,-FMA,-FMA4"}
    assert periapse(*run, env=plain_libm).stdout == expected


def test_propagate_meets_the_truth_table(periapse):
    states = periapse.json("propagate", TRUTH)["states"]
    with TRUTH.open() as file:
        for row, state in zip(csv.DictReader(file), states, strict=True):
            position = [float(row[key]) for key in "XYZ"]
            velocity = [float(row["V" + key]) for key in "XYZ"]
            assert math.dist(state["position"], position) <= float(row["tol_pos"])
            assert math.dist(state["velocity"], velocity) <= float(row["tol_vel"])


def test_the_timeline_has_dates_and_plain_words(periapse):
    text = periapse("run", "traffic").stdout
    assert "7 vessels from Y1 D001 00:00:00 to Y1 D031 00:00:00" in text
    assert "enters Mun's sphere of influence" in text
    assert "leaves Kerbin for Sun" in text


def test_a_name_stays_text(periapse):
    name = '\x1b[2J\x9b\\"火星'
    quoted = name.replace('"', '""')
    table = periapse.write("names.csv", HEADER + f'"{quoted}",Mun,3e5,0,0,0,0,0\n')
    assert periapse.json("run", table, "--for", 1)["vessels"][0]["name"] == name
    for flags in ((), ("--json",)):
        text = periapse("run", table, "--for", "1d", *flags).stdout
        assert "火星" in text
        assert not {"\x1b", "\x9b"} & set(text)


def test_json_is_utf8_even_where_a_path_is_not(periapse):
    craft = os.fsdecode(b"caf\xe9.toml")
    periapse.write(craft, "part = [{ type = 'mk1pod_v2' }]")
    assert periapse.json("run", craft, "--for", 1)["vessels"][0]["name"] == r"caf\xe9"


def test_another_system_brings_its_calendar(periapse):
    table = periapse.write("leo.csv", HEADER + "iss,earth,6.8e6,0,0,0,7660,0\n")
    assert periapse.json("run", table, "--for", "1y", "--system", "sol")["time"] == 365 * 86400
    assert "Neptune" in periapse("bodies", "--system", "sol").stdout
    assert len(periapse.json("bodies")["bodies"]) == 17


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (("run", "missing.sfs", "--for", "1d"), "missing.sfs: there is no such file"),
        (("run", "trafic"), 'did you mean "traffic"'),
        (("run", ".", "--for", "1d"), "folder"),
        (("run", "traffic", "--for", "soon"), '--for: "soon" is not a duration'),
        (("run", "traffic", "--step", "0"), "--step"),
        (("run", "traffic", "--threads", "-1"), "--threads"),
        (("run", "traffic", "--system", "sol"), "traffic:"),
        (("run",), "INPUT is required"),
        (("launch",), "launch"),
        ((), "Usage"),
    ],
)
def test_bad_input_has_status_two_and_a_cause(periapse, arguments, message):
    assert message in periapse.refusal(*arguments)


def test_help_explains_the_calendar(periapse):
    assert "426 d" in periapse("run", "--help").stdout


def test_output_that_cannot_be_written_is_an_error(periapse):
    with Path("/dev/full").open("w") as full:
        result = subprocess.run([periapse.program, "run", "traffic"], stdout=full, check=False)
    assert result.returncode == 2
