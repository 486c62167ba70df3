"""A file is replaced only by its own kind of output, and never if it was read or is read-only."""

import shutil
import struct
import zlib
from pathlib import Path

import pytest

RELEASED = Path(__file__).parents[1] / "released" / "1.0"
SAVE = """GAME
{
    FLIGHTSTATE
    {
        UT = 0
    }
}
"""
POD = 'part = [{ type = "mk1pod_v2" }]\n'
PART = "PART\n{\nname = a\n}\n"
WEDGE = "v 0 0 0\nv 1 0 0\nv 0 1 0\nv 0 0 1\nf 1 3 2\nf 1 2 4\nf 1 4 3\nf 2 3 4\n"
ROCK = """
home = "Rock"
[[body]]
name = "Rock"
mu = 3.5e12
radius = 600e3
terrain = { height_map = "rock.png", lowest = 0, highest = 100 }
"""
PROBE = 'system = "rock.toml"\nduration = 1\n[[vessel]]\nname = "Probe"\norbit.altitude = 1e5\n'

RUN = ("run", "ferry", "--for", 1)
SWEEP = ("sweep", "ascent", "--vary", "duration=1", "--samples", 1)
WRITERS = {
    "a snapshot": (*RUN, "--save", "out"),
    "a recording": (*RUN, "--record", "out"),
    "telemetry": (*RUN, "--telemetry", "out.csv"),
    "a picture": ("map", "ferry", "--size", "64x64", "-o", "out.svg"),
    "a sweep's table": (*SWEEP, "-o", "out.csv"),
    "a sweep's journal": (*SWEEP, "--journal", "out"),
    "an exported catalogue": ("parts", "swivel", "--export", "out.toml"),
    "exported drag cubes": ("bake", "wedge.obj", "--resolution", 8, "--export", "out.cfg"),
}
EVERY_WRITER = [
    *WRITERS.values(),
    (*SWEEP, "--case", 0, "--save", "out"),
    ("map", "ferry", "--size", "64x64", "-o", "out.png"),
]


@pytest.fixture(autouse=True)
def wedge(periapse):
    periapse.write("wedge.obj", WEDGE)


def refusal_of(periapse, *arguments):
    """The last argument is the output, which must stay whole."""
    file = periapse.folder / arguments[-1]
    before = file.read_bytes()
    message = periapse.refusal(*arguments)
    assert file.read_bytes() == before
    return message


def black_png(channels):
    def chunk(data):
        return struct.pack(">I", len(data) - 4) + data + struct.pack(">I", zlib.crc32(data))

    header = b"IHDR" + struct.pack(">IIBB3x", 1, 1, 8, {1: 0, 3: 2}[channels])
    pixels = b"IDAT" + zlib.compress(bytes(1 + channels))
    return b"\x89PNG\r\n\x1a\n" + chunk(header) + chunk(pixels) + chunk(b"IEND")


@pytest.mark.parametrize("command", EVERY_WRITER)
def test_a_players_save_is_replaced_only_by_force(periapse, command):
    file = periapse.folder / periapse.write(command[-1], SAVE)
    assert "this is a KSP save, not " in refusal_of(periapse, *command)
    periapse(*command, "--force")
    assert not file.read_bytes().startswith(b"GAME")


@pytest.mark.parametrize("command", EVERY_WRITER)
def test_an_empty_file_and_an_earlier_output_are_replaced_unless_read_only(periapse, command):
    file = periapse.folder / periapse.write(command[-1], "")
    periapse(*command)
    periapse(*command)
    file.chmod(0o444)
    assert "read-only" in refusal_of(periapse, *command)


@pytest.mark.parametrize("old", WRITERS)
def test_one_kind_of_output_does_not_replace_another(periapse, old):
    periapse(*WRITERS[old])
    content = (periapse.folder / WRITERS[old][-1]).read_bytes()
    for new in WRITERS.keys() - {old}:
        (periapse.folder / WRITERS[new][-1]).write_bytes(content)
        assert f"this is {old}, not {new};" in refusal_of(periapse, *WRITERS[new])


@pytest.mark.parametrize(
    ("command", "content", "kind"),
    [
        ((*RUN, "--save", "SHIP.CRAFT"), "ship = Gull\n" + PART, "a KSP craft"),
        (("parts", "--export", "pod.toml"), POD, "a craft"),
        (("parts", "--export", "mine.toml"), "[[part_type]]\nname = 'a'", "a hand-written"),
        (("bake", "wedge.obj", "--export", "a.cfg"), "DRAG_CUBE\n{\n}\n" + PART, "a KSP part"),
        ((*RUN, "--telemetry", "mine.csv"), "time,body,situation\n0,Mun,landed\n", "a table"),
        ((*SWEEP, "-o", "mine.csv"), "case,outcome\n1,good\n", "a table"),
        (("map", "ferry", "-o", "logo.svg"), '<svg width="9"></svg>\n', "a text file"),
    ],
)
def test_a_users_own_file_is_named_and_kept(periapse, command, content, kind):
    periapse.write(command[-1], content)
    assert f"this is {kind}" in refusal_of(periapse, *command)


@pytest.mark.parametrize("channels", [1, 3])
def test_a_height_map_is_kept_under_any_name(periapse, channels):
    (periapse.folder / "rock.png").write_bytes(black_png(channels))
    (periapse.folder / "soft.png").symlink_to("rock.png")
    (periapse.folder / "hard.png").hardlink_to(periapse.folder / "rock.png")
    system = periapse.write("rock.toml", ROCK)
    probe = periapse.write("probe.toml", PROBE)
    for command in (
        ("map", probe, "--system", system, "-o", "rock.png"),
        ("run", probe, "-o", "soft.png"),
        ("sweep", probe, "--vary", "duration=1,2", "-o", "hard.png"),
    ):
        assert "and an input" in refusal_of(periapse, *command)


@pytest.mark.parametrize("channels", [1, 3])
def test_a_users_image_is_no_picture_of_ours(periapse, channels):
    (periapse.folder / "rock.png").write_bytes(black_png(channels))
    assert "no mark" in refusal_of(periapse, "map", "ferry", "-o", "rock.png")


def test_the_mark_is_a_sound_chunk(periapse):
    periapse("map", "ferry", "--size", "64x64", "-o", "map.png")
    text = b"tEXtSoftware\0Periapse"
    chunk = struct.pack(">I", len(text) - 4) + text + struct.pack(">I", zlib.crc32(text))
    assert (periapse.folder / "map.png").read_bytes()[33:].startswith(chunk)


def test_of_inputs_only_a_snapshot_is_replaced(periapse):
    periapse("run", "ferry", "--for", 9, "--save", "end", "--record", "log")
    periapse("run", "end", "--for", 1, "--save", "end")
    assert periapse.json("run", "end", "--for", 0)["time"] == 10
    assert "a recording, and an input" in refusal_of(periapse, "run", "log", "--record", "log")
    for _ in range(2):
        periapse("run", "log", "--for", 1, "--save", "midway")


def test_the_refusal_comes_before_the_work(periapse):
    save = periapse.write("persistent.sfs", SAVE)
    refusal_of(periapse, "run", "busy", "--for", "1000y", "--save", "end", "--telemetry", save)
    assert "end" not in periapse.files()


@pytest.mark.parametrize(
    ("flag", "name"), [("--save", "ascent.snap"), ("--record", "commands.record")]
)
def test_a_record_of_the_first_release_is_replaced(periapse, flag, name):
    shutil.copyfile(RELEASED / name, periapse.folder / name)
    periapse(*RUN, flag, name)
