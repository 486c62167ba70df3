"""An output is whole or absent, whatever stops the command."""

import resource
import signal
import subprocess

import pytest

SWARM = "[[swarm]]\ncount = 50_000\nlowest_altitude = 1e5\nhighest_altitude = 2e5\n"


def run_with_room(periapse, size, *arguments):
    return subprocess.run(
        [periapse.program, *arguments],
        cwd=periapse.folder,
        capture_output=True,
        text=True,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (size, size)),
        check=False,
    )


@pytest.mark.parametrize("interruption", [signal.SIGINT, signal.SIGTERM])
def test_the_first_that_is_seen_of_a_file_is_the_whole_of_it(periapse, interruption):
    folder = periapse.folder / "out"
    folder.mkdir()
    swarm = periapse.write("swarm.toml", SWARM)
    with subprocess.Popen(
        [periapse.program, "run", swarm, "--for", "1", "--save", "out/swarm.snap"],
        cwd=periapse.folder,
        stdout=subprocess.DEVNULL,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as command:
        while command.poll() is None and not any(folder.iterdir()):
            pass
        command.send_signal(interruption)
    assert [path.name for path in folder.iterdir()] == ["swarm.snap"]
    periapse("run", "out/swarm.snap", "--for", 1)


@pytest.mark.parametrize(
    "arguments",
    [
        ("run", "traffic", "--save", "old.snap"),
        ("map", "traffic", "-o", "old.svg"),
        ("parts", "--export", "old.toml"),
        ("sweep", "ascent", "--vary", "duration=1", "-o", "old.csv"),
    ],
)
def test_with_no_room_the_old_file_stays_alone(periapse, arguments):
    old = periapse.write(arguments[-1], "old")
    result = run_with_room(periapse, 20, *arguments, "--force")
    assert (result.returncode, "File too large" in result.stderr) == (2, True)
    assert periapse.files() == [old]
    assert (periapse.folder / old).read_text() == "old"


def test_a_sweep_that_ran_out_of_room_goes_on(periapse):
    sweep = ("sweep", "ascent", "--vary", "duration=1", "--samples", "5", "-o", "table.csv")
    assert run_with_room(periapse, 2000, *sweep).returncode == 2
    assert periapse.files() == ["table.csv.journal"]
    assert "Resuming" in periapse(*sweep).stderr
    assert periapse.files() == ["table.csv"]
