"""The viewer: pictures with no display, and real keys and clicks under Xvfb."""

import os
import re
import shutil
import socket
import struct
import subprocess
import time
from pathlib import Path

import pytest

NO_DISPLAY = {"DISPLAY": "", "WAYLAND_DISPLAY": ""}


def wait_for(condition, what):
    deadline = time.monotonic() + 120
    while not (result := condition()):
        assert time.monotonic() < deadline, f"gave up waiting for {what}"
        time.sleep(0.1)
    return result


@pytest.fixture(scope="module")
def display():
    """A private X server, on whichever display number is free."""
    # Without -noreset it restarts whenever its last client leaves, and turns away the next.
    command = ["Xvfb", "-displayfd", "1", "-screen", "0", "640x360x24", "-nolisten", "tcp"]
    command.append("-noreset")
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as server:
        try:
            yield ":" + server.stdout.readline().decode().strip()
        finally:
            server.terminate()


class Window:
    def __init__(self, periapse, display, *arguments):
        self.periapse = periapse
        self.environment = {**os.environ, "DISPLAY": display, "WAYLAND_DISPLAY": ""}
        self.process = subprocess.Popen(
            [periapse.program, "view", *arguments],
            cwd=periapse.folder,
            env=self.environment,
            stdout=subprocess.PIPE,
        )

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.terminate()
        self.process.communicate()

    def xdotool(self, *arguments):
        assert self.process.poll() is None, "the viewer has ended"
        command = ["xdotool", *map(str, arguments)]
        return subprocess.run(command, env=self.environment, capture_output=True, text=True).stdout

    def wait_for_title(self, words):
        return wait_for(lambda: self.xdotool("search", "--name", words).split(), words)[0]

    def focus(self):
        self.xdotool("windowfocus", "--sync", self.wait_for_title(" - Periapse"))

    def press(self, *keys):
        self.xdotool("key", *keys)

    def quicksave(self):
        """The state, as the command line reads it from the file that F5 writes."""
        file = self.periapse.folder / "quicksave.snap"
        file.unlink(missing_ok=True)
        self.press("F5")
        wait_for(file.exists, "a quicksave")
        return self.periapse.json("run", file, "--for", 0)

    def save_when(self, condition, what):
        return wait_for(lambda: state if condition(state := self.quicksave()) else None, what)


def test_keys_launch_stage_open_the_map_warp_quicksave_and_quickload(periapse, display):
    with Window(periapse, display, "mun-rocket", "--size", "320x180") as window:
        window.focus()
        assert window.quicksave()["vessels"][0]["situation"] == "landed"

        window.press("t", "z", "space")
        climb = window.save_when(lambda state: state["vessels"][0]["altitude"] > 100, "a climb")
        assert [vessel["situation"] for vessel in climb["vessels"]] == ["flying"]

        window.press("m", "period", "period", "period")
        window.wait_for_title("Kerbin - map - 10x")
        window.save_when(lambda state: state["time"] > climb["time"] + 25, "the boosters to burn")
        window.press("comma")
        window.wait_for_title("map - 4x")
        window.press("Escape")
        window.wait_for_title("map - paused")
        saved = window.quicksave()
        kept = (periapse.folder / "quicksave.snap").read_bytes()
        assert saved["vessels"][0]["altitude"] > 3000

        window.press("space")
        window.save_when(lambda state: len(state["vessels"]) == 3, "the boosters to come off")
        window.press("Escape")
        window.save_when(lambda state: state["time"] > saved["time"], "time to go on")

        (periapse.folder / "quicksave.snap").write_bytes(kept)
        window.press("Escape", "F9", "m")
        window.wait_for_title("Mun rocket - flight - paused")
        assert window.quicksave() == saved


def krpc_request(procedure, *objects):
    def field(tag, content):
        return bytes([tag, len(content)]) + content

    arguments = b"".join(field(0x1A, field(0x12, bytes([number]))) for number in objects)
    request = field(0x0A, field(0x0A, b"SpaceCenter") + field(0x12, procedure) + arguments)
    return bytes([len(request)]) + request


def test_a_krpc_client_stages_the_vessel_that_the_window_shows(periapse, display):
    with Window(
        periapse, display, "mun-rocket", "--size", "320x180", "--serve", "--port", "0"
    ) as window:
        port = int(re.search(rb"port (\d+)", window.process.stdout.readline())[1])
        with socket.create_connection(("127.0.0.1", port)) as client:
            # Objects are numbered as they are first asked for.
            calls = krpc_request(b"get_ActiveVessel") + krpc_request(b"Vessel_get_Control", 1)
            client.sendall(b"\0" + calls + krpc_request(b"Control_ActivateNextStage", 2) * 2)
            window.focus()
            window.save_when(lambda state: len(state["vessels"]) == 3, "the boosters to come off")


def test_a_krpc_client_sees_the_sas_that_the_player_switches_on(periapse, display):
    with Window(
        periapse, display, "ferry", "--size", "320x180", "--serve", "--port", "0"
    ) as window:
        port = int(re.search(rb"port (\d+)", window.process.stdout.readline())[1])
        with socket.create_connection(("127.0.0.1", port)) as client, client.makefile("rb") as file:

            def answer_to(request):
                client.sendall(request)
                return file.read(file.read(1)[0])

            for request in (b"\0", krpc_request(b"get_ActiveVessel")):
                answer_to(request)
            answer_to(krpc_request(b"Vessel_get_Control", 1))
            asking = krpc_request(b"Control_get_SAS", 2)
            assert answer_to(asking).endswith(b"\0")
            window.focus()
            window.xdotool("key", "t")
            wait_for(lambda: answer_to(asking).endswith(b"\1"), "SAS")


def test_a_click_on_the_orbit_adds_a_node_and_delete_removes_it(periapse, display):
    periapse.write("one.toml", "[[vessel]]\nname = 'Probe'\norbit.altitude = '1400km'")

    def burns():
        window.quicksave()
        patches = periapse.json("predict", "quicksave.snap", "--for", "1d")["vessels"][0]["patches"]
        return len(patches) - 1

    # From above, the orbit's radius is 2 Mm of 8, at a focal length of 434.6 px.
    arguments = ["one.toml", "--size", "640x360", "--camera", "0,89.5,8Mm", "--bare"]
    with Window(periapse, display, *arguments) as window:
        window.focus()
        assert burns() == 0
        window.xdotool("mousemove", "--window", window.wait_for_title("map"), 320 - 109, 180)
        window.xdotool("click", 1)
        wait_for(lambda: burns() == 1, "a node")
        window.press("Delete")
        wait_for(lambda: burns() == 0, "the node to go")


@pytest.mark.parametrize(
    "arguments",
    [
        ["mun-mission", "--time", "20", "--overlay", "drag,faces,shielded,regions,timing,keys"],
        ["traffic", "--focus", "Mun", "--overlay", "vertices", "--method", "area"],
        ["rendezvous", "--view", "map", "--target", "Station", "--camera", "10,-20,3Mm"],
    ],
)
def test_a_screenshot_needs_no_display(periapse, arguments):
    periapse("view", *arguments, "--size", "320x200", "--screenshot", "a.png", env=NO_DISPLAY)
    picture = (periapse.folder / "a.png").read_bytes()
    assert picture[:4] == b"\x89PNG"
    assert struct.unpack(">II", picture[16:24]) == (320, 200)
    assert len(picture) > 10_000, "a blank picture would pack smaller"
    assert periapse.files() == ["a.png"]


def test_names_are_only_text(periapse):
    periapse.write("odd.csv", "name,body,x,y,z,vx,vy,vz\n%s%n{}##月\x1b,Kerbin,9e5,0,0,0,2000,0\n")
    periapse("view", "odd.csv", "--size", "320x200", "--screenshot", "a.png")
    assert (periapse.folder / "a.png").exists()


def test_a_real_save_opens(periapse, corpus):
    save = corpus / "saves/1.7.0-vieri-stations.sfs"
    periapse("view", save, "--view", "map", "--size", "320x200", "--screenshot", "a.png")
    assert (periapse.folder / "a.png").stat().st_size > 10_000


def test_the_profile_lists_each_system(periapse):
    table = periapse("view", "two-stage", "--size", "64x64", "--profile", 2).stdout
    assert [line.split()[0] for line in table.splitlines()[2:5]] == [
        "Rails",
        "Flight",
        "Encounters",
    ]


def test_with_no_display_it_says_what_to_do(periapse):
    message = periapse("view", "two-stage", status=2, env=NO_DISPLAY).stderr
    assert "DISPLAY" in message
    assert "--screenshot" in message


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["--screenshot", "a.jpg"], "must end in .png"),
        (["--screenshot", "nowhere/a.png"], "cannot write"),
        (["--quicksave", "one.toml"], "a scenario, and an input"),
        (["--size", "9x9"], "--size"),
        (["--camera", "10"], "--camera"),
        (["--camera", "nan,0"], "--camera"),
        (["--time", "soon"], "--time"),
        (["--focus", "Munn"], "Mun"),
        (["--focus", "Mun", "--view", "flight"], "only at a vessel"),
        (["--overlay", "lift"], "--overlay"),
        (["--terrain", "nowhere"], "nowhere"),
    ],
)
def test_bad_flags_are_refused(periapse, arguments, cause):
    periapse.write("one.toml", "[[vessel]]\nname = 'Probe'\norbit.altitude = '1400km'")
    assert cause in periapse.refusal("view", "one.toml", *arguments)


def test_the_command_itself_links_no_graphics_library(periapse):
    linked = subprocess.check_output(["readelf", "-d", periapse.program], text=True)
    assert "NEEDED" in linked
    assert not any(name in linked for name in ["libGL", "libEGL", "glfw", "epoxy"])


def test_a_missing_viewer_is_named(periapse):
    periapse.program = shutil.copy(periapse.program, periapse.folder)
    assert "periapse-viewer: the viewer is not installed" in periapse.refusal("view", "two-stage")


def test_no_released_flag_has_left(periapse):
    lists = (Path(__file__).parents[1] / "released").glob("*/viewer-flags.txt")
    released = {flag for each in lists for flag in each.read_text().split()}
    assert released
    assert released <= set(re.findall(r"--[-\w]+", periapse("view", "--help").stdout))
