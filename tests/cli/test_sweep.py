import json
import os
import pty
import resource
import signal
import statistics
import subprocess
import time

import pytest

PROBE = 'duration = "10m"\n[[vessel]]\nname = "Probe"\norbit = { altitude = "100km" }\n'
HEIGHTS = ("--vary", "vessel.0.orbit.altitude=uniform:80km..900km")
HOPS = ("sweep", "ascent", "--vary", "duration=20s", "--samples", 16)  # 64 short flights
ENDLESS = ("sweep", "ascent", "--samples", 100_000)


def hear_interrupts():
    """A shell's background job, as these tests may be, passes on its deafness to them."""
    signal.signal(signal.SIGINT, signal.SIG_DFL)


def start(periapse, *arguments, stderr=subprocess.PIPE, prepare=hear_interrupts):
    return subprocess.Popen(
        [periapse.program, *map(str, arguments), "--threads", "1"],
        cwd=periapse.folder,
        stdout=subprocess.DEVNULL,
        stderr=stderr,
        preexec_fn=prepare,
    )


def wait_for_results(process, journal):
    """Until the journal holds more than its header."""
    while not (journal.exists() and journal.stat().st_size > 1000):
        assert process.poll() is None
        time.sleep(0.001)


def test_a_case_is_the_flight_that_run_makes_of_it(periapse):
    vary = ("--vary", "vessel.0.payload=200,4500", "--vary", "mission.steps.0.altitude=90km")
    light, heavy = periapse.json("sweep", "two-stage", *vary)["rows"]
    assert (light["outcome"], light["reason"]) == ("succeeded", None)
    assert light["periapsis"] == pytest.approx(90e3, abs=2e3)
    assert heavy["outcome"] == "failed"
    assert "out of fuel" in heavy["reason"]

    periapse("sweep", "two-stage", *vary, "--case", 0, "--save", "case.snap")
    periapse("run", "case.snap", "--telemetry", "flight.csv")
    samples = periapse.csv_rows("flight.csv")
    for name in ("time", "delta_v_spent", "mass", "latitude", "periapsis", "apoapsis"):
        assert light[name] == float(samples[-1][name])
    for name in ("dynamic_pressure", "heat"):
        assert light[f"peak_{name}"] == max(float(sample[name]) for sample in samples)


def test_a_craft_takes_a_trip_whose_steps_can_vary(periapse):
    trip = ("sweep", "mun-rocket", "--to", "Mun", "--vary", "mission.steps.1.altitude=90km")
    (row,) = periapse.json(*trip)["rows"]
    assert (row["outcome"], row["body"]) == ("succeeded", "Mun")
    assert row["periapsis"] == pytest.approx(90e3, abs=5e3)
    assert "did you mean" in periapse.refusal(*trip[:3], "Munn", *trip[4:])
    assert "its own mission" in periapse.refusal("sweep", "ascent", "--land")


def test_the_table_the_json_and_the_statistics_agree(periapse):
    sweep = ("sweep", periapse.write("probe.toml", PROBE), *HEIGHTS, "--samples", 41)
    report = periapse.json(*sweep, "-o", "table.csv")
    heights = [float(row["apoapsis"]) for row in periapse.csv_rows("table.csv")]
    assert heights == [row["apoapsis"] for row in report["rows"]]
    assert (report["cases"], report["succeeded"], report["failures"]) == (41, 41, [])
    (found,) = (entry for entry in report["statistics"] if entry["name"] == "apoapsis")
    twentieths = statistics.quantiles(heights, n=20, method="inclusive")
    assert found["mean"] == pytest.approx(statistics.mean(heights))
    assert found["deviation"] == pytest.approx(statistics.stdev(heights))
    assert [found["percentile_5"], found["median"], found["percentile_95"]] == pytest.approx(
        twentieths[::9]
    )
    assert periapse.json(*sweep, "--threads", 1) == report
    assert periapse.json(*sweep, "--seed", 1)["rows"] != report["rows"]
    assert "41 succeeded, 0 failed and 0 refused." in periapse(*sweep).stdout
    assert periapse.files() == ["probe.toml", "table.csv"]


def test_text_stays_text(periapse):
    sweep = r"""[[sweep.vary]]
path = "vessel.0.name"
values = ["=1+1", "a, \"b\"", "\u001b[2J<x>"]"""
    periapse.write("names.toml", PROBE + sweep)
    text = periapse("sweep", "names.toml", "-o", "names.csv", "-o", "names.svg").stdout
    names = [row["vessel.0.name"] for row in periapse.csv_rows("names.csv")]
    assert names == ["'=1+1", 'a, "b"', r"\x1b[2J<x>"]
    assert "\x1b" not in text
    assert r"\x1b[2J<x>" in periapse.svg_words("names.svg")


def test_the_picture_has_the_parameters_the_results_and_the_failures(periapse):
    vary = ("--vary", "vessel.0.orbit.altitude=-700km,100km,200km", "--plot", "longitude,time")
    periapse("sweep", periapse.write("probe.toml", PROBE), *vary, "-o", "a.svg", "-o", "a.png")
    words = periapse.svg_words("a.svg")
    assert {"Sweep of probe", "2 succeeded", "1 refused", "longitude, deg", "time, s"} < {*words}
    assert "vessel.0.orbit.altitude, km" in words
    assert any(word.startswith("in case 0: ") for word in words)
    assert "nan" not in (periapse.folder / "a.svg").read_text()
    assert (periapse.folder / "a.png").read_bytes().startswith(b"\x89PNG")


@pytest.mark.parametrize("how", [signal.SIGINT, signal.SIGKILL])
def test_an_interrupted_sweep_resumes_and_ends_with_the_same_bytes(periapse, how):
    expected = periapse(*HOPS, "-o", "whole.csv", "--json").stdout
    journal = periapse.folder / "cut.csv.journal"
    with start(periapse, *HOPS, "-o", "cut.csv") as process:
        wait_for_results(process, journal)
        process.send_signal(how)
        assert (b"The same command" in process.communicate()[1]) == (how == signal.SIGINT)
    assert process.returncode == -how
    assert periapse.files() == ["cut.csv.journal", "whole.csv"]

    refusal = periapse.refusal(*HOPS, "--seed", 2, "-o", "cut.csv")
    assert "cut.csv.journal: this is the journal of a sweep that differs in its seed" in refusal
    resumed = periapse(*HOPS, "-o", "cut.csv", "--json")
    assert 2 <= int(resumed.stderr.split(": ")[1].split()[0]) < json.loads(expected)["cases"]
    assert resumed.stdout == expected
    assert (periapse.folder / "cut.csv").read_bytes() == (
        periapse.folder / "whole.csv"
    ).read_bytes()
    assert periapse.files() == ["cut.csv", "whole.csv"]


def test_a_journal_that_cannot_grow_stops_the_sweep_and_loses_nothing(periapse):
    def fill_the_disk_soon():
        signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
        resource.setrlimit(resource.RLIMIT_FSIZE, (2000, 2000))

    sweep = ("sweep", periapse.write("probe.toml", PROBE), *HEIGHTS, "-o", "table.csv")
    with start(periapse, *sweep, prepare=fill_the_disk_soon) as process:
        assert b"table.csv.journal: cannot keep the journal" in process.communicate()[1]
    assert process.returncode == 2
    assert periapse.files() == ["probe.toml", "table.csv.journal"]
    resumed = periapse(*sweep, "--json")
    assert "Resuming from table.csv.journal" in resumed.stderr
    assert resumed.stdout == periapse(*sweep, "--json").stdout


def test_a_named_journal_is_kept_and_knows_its_scenario(periapse):
    sweep = ("sweep", periapse.write("probe.toml", PROBE), *HEIGHTS, "--journal", "kept")
    assert "Flew 100 cases" in periapse(*sweep).stdout
    assert "Flew 0 cases" in periapse(*sweep).stdout
    periapse.write("probe.toml", PROBE.replace("10m", "11m"))
    assert "differs in its scenario" in periapse.refusal(*sweep)


def test_a_terminal_gets_a_progress_bar(periapse):
    screen, terminal = pty.openpty()
    with start(periapse, *ENDLESS, stderr=terminal) as process:
        os.close(terminal)
        try:
            shown = b""
            while b"s left" not in shown:
                shown += os.read(screen, 100)
        finally:
            process.kill()
            os.close(screen)
    assert shown.startswith(b"\r[")


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (("-o", "table.txt"), "must end in .csv, .svg or .png"),
        (("-o", "nowhere/table.csv"), "cannot write it"),
        (("-o", "a.csv", "--journal", "./a.csv"), "two outputs have this name"),
        (("-o", "a.png", "--plot", "apoapse"), 'did you mean "apoapsis"?'),
        (("-o", "a.png", "--plot", "reason"), "only numbers"),
        (("--plot", "mass"), "name a picture"),
        (("--vary", "vessel.0.scale.thrst=1"), 'did you mean "thrust"?'),
        (("--vary", "start"), "is not a parameter"),
        (("--vary", "start=0..1:3"), "makes 1,200,000 cases"),
        (("--seed", "-1"), "--seed"),
        (("--case", 400_000, "--save", "case"), "they run from 0 to 399999"),
    ],
)
def test_bad_input_is_refused_before_anything_is_flown(periapse, arguments, cause):
    assert cause in periapse.refusal(*ENDLESS, *arguments)
    assert periapse.files() == []


def test_no_output_replaces_an_input(periapse):
    craft = 'part = [{ type = "mk1pod_v2" }]'
    periapse.write("pod.toml", craft)
    periapse.write("pad.toml", 'duration = 1\n[[vessel]]\ncraft = "pod.toml"')
    (periapse.folder / "link.csv").symlink_to("pod.toml")
    sweep = ("sweep", "pad.toml", "--vary", "vessel.0.payload=1,2")
    for output in (
        ("-o", "link.csv"),
        ("--journal", "pad.toml"),
        ("--case", 0, "--save", "pod.toml"),
    ):
        assert "--force" in periapse.refusal(*sweep, *output)
    assert (periapse.folder / "pod.toml").read_text() == craft
    assert "a TOML scenario or a craft" in periapse.refusal(
        "sweep", periapse.write("rocks.csv", "")
    )
