"""The two promises of docs/compatibility.md. Expected values follow from the files' text."""

import array
import math
import pickle
import shutil
import subprocess
from pathlib import Path

import cbor2
import pytest
from interface import interface

import periapse

RELEASES = Path(__file__).parents[1] / "released"
FIRST = RELEASES / "1.0"

pytestmark = pytest.mark.filterwarnings("error")


@pytest.mark.parametrize("listed", sorted(RELEASES.glob("*/interface.txt")), ids=str)
def test_what_a_released_manual_shows_is_still_there(listed):
    assert set(listed.read_text().splitlines()) - set(interface()) == set()


def test_the_system_opens():
    system = periapse.load_system(FIRST / "system.toml")
    rock, pebble = system["Twins/Rock"], system["Pebble"]
    assert list(system) == ["Star", "Rock", "Pebble"]
    assert (rock.mu, rock.atmosphere_depth, rock.has_ocean) == (8 * 500e3**2, 40e3, True)
    assert (pebble.parent, pebble.soi_radius) == ("Rock", 1500e3)
    assert pebble.rotation_period == pytest.approx(120_000)
    position = system.relative_state("Pebble", "Rock", 30_000)[:2]
    assert position == pytest.approx([-9e6 * math.sin(1), 9e6 * math.cos(1)])


def test_the_craft_opens():
    craft = periapse.load(FIRST / "craft.toml").active
    assert [part.name for part in craft.parts] == [
        *("lid", "boiler", "ring", "boiler", "spout", "handle", "handle")
    ]
    assert (craft.name, craft.parts[0].tag, craft.parts[-1].deployment) == ("Kettle", "first", 1)
    first = craft.stages[0]
    assert first.thrust_vacuum == pytest.approx(0.75 * 20e3)
    assert first.delta_v_vacuum == pytest.approx(300 * 9.80665 * math.log(860 / 260))


def test_the_scenario_opens_and_flies():
    world = periapse.load(FIRST / "scenario.toml")
    assert (world.time, len(world.vessels), world.active.instruments.mass) == (36_000, 7, 900)
    assert world.vessel("Probe").nodes == (periapse.Node(36_000 + 1200, 3, 4),)
    assert world.vessel("Base").longitude == pytest.approx(81)
    assert world.fly().success
    assert world.active.orbit.apoapsis_altitude == pytest.approx(300e3, abs=1e3)


def test_the_journal_is_taken_up():
    shutil.copy(FIRST / "sweep.journal", "sweep.journal")
    table = periapse.Sweep(FIRST / "scenario.toml").run(journal="sweep.journal")
    assert table["apoapsis"] == pytest.approx([200e3, 300e3] * 2, abs=1e3)
    assert Path("sweep.journal").read_bytes() == (FIRST / "sweep.journal").read_bytes()


def test_the_journal_of_a_games_craft_is_taken_up():
    """The game saves a fixed solar panel as extended or not, and the journal's digest has which."""
    shutil.copy(FIRST / "hopper.journal", "hopper.journal")
    sweep = periapse.Sweep(FIRST / "hopper.craft", {"vessel.0.payload": [0, 100]})
    assert list(sweep.run(journal="hopper.journal")["outcome"]) == ["failed"] * 2
    assert Path("hopper.journal").read_bytes() == (FIRST / "hopper.journal").read_bytes()


@pytest.mark.parametrize("body", ["Mun", "Laythe"])
@pytest.mark.parametrize("terrain", [None, "smooth"])
def test_the_journal_of_a_round_trip_is_taken_up(body, terrain):
    """Its digest has the height of each orbit on the way, and for Laythe, those round Jool."""
    stored = FIRST / f"{body.lower()}-trip.journal"
    shutil.copy(stored, "trip.journal")
    trip = {"to": body, "land": True, "returns": True, "terrain": terrain}
    sweep = periapse.Sweep("two-stage", {"vessel.0.payload": [0, 100]}, **trip)
    assert list(sweep.run(journal="trip.journal")["outcome"]) == ["failed"] * 2
    assert Path("trip.journal").read_bytes() == stored.read_bytes()


def test_a_false_success_in_a_journal_is_flown_again_and_only_once():
    """Release 1.0 called these two circles inside Duna's air a success."""
    shutil.copy(FIRST / "duna.journal", "duna.journal")
    sweep = periapse.Sweep(FIRST / "duna.toml")
    assert list(sweep.run(journal="duna.journal")["outcome"]) == ["failed"] * 2
    kept = Path("duna.journal").read_bytes()
    assert kept.startswith((FIRST / "duna.journal").read_bytes())
    sweep.run(journal="duna.journal")
    assert Path("duna.journal").read_bytes() == kept


def test_the_snapshot_flies_on():
    """It is `mun-mission` after 30 s."""
    world = periapse.load(FIRST / "ascent.snap")
    assert (world.time, world.active.situation) == (30, "flying")
    world.advance(1000)
    assert world.active.situation == "orbiting"


def test_the_pickle_opens():
    world = pickle.loads((FIRST / "world.pickle").read_bytes())
    assert (world.time, world.active.name) == (36_000, "Kettle")


def test_the_recording_carries_out_every_kind_of_command():
    world = periapse.load(FIRST / "commands.record")
    kinds = [event.kind for event in world.run().events]
    assert kinds == ["docked", "decoupled", "removed", "staged"]
    kettle = world.vessel("Renamed")
    lid, upper, _, lower, spout, *handles = kettle.parts
    assert (spout.ignited, spout.thrust_limit, spout.tag) == (True, 0.5, "main")
    assert spout.steering == periapse.Authority(limit=0.25, rolls=False)
    assert (kettle.controlling_part, kettle.controls.hold) == (upper.id, "prograde")
    assert upper.resources["Steam"].amount + lower.resources["Steam"].amount == pytest.approx(270)
    assert upper.resources["Steam"].amount == pytest.approx(90 + 20)
    assert (upper.resources["Steam"].locked, lid.tag) == (True, "first")
    assert [handle.deployment for handle in handles] == [1, 0]
    assert kettle.nodes == (periapse.Node(40_000, 1, 2, 3),)
    assert (world.vessel("Twin").situation, world.vessel("Stone").body) == ("destroyed", "Pebble")


def document_of(path):
    frame = Path(path).read_bytes()[24:]
    return cbor2.loads(subprocess.check_output(["zstd", "-d"], input=frame))


def as_format_1(part):
    """A part had one of each of these, which its modules shared."""

    def state_of(*kinds):
        found = [part["modules"][f"{kind} 0"] for kind in kinds if f"{kind} 0" in part["modules"]]
        return found[0] if found else {}

    def authority_of(*kinds):
        state = state_of(*kinds)
        flags = {key: bool(state.get(key, 1)) for key in ("is_on", "pitches", "yaws", "rolls")}
        return {**flags, "limit": state.get("limit", 1.0)}

    engine, moving = state_of("engine"), state_of("mechanism", "parachute")
    flat = {
        "ignited": bool(engine.get("ignited")),
        "engine_mode": int(engine.get("is_standby", 0)),
        "thrust_limit": engine.get("thrust_limit", 1.0),
        "spool": engine.get("spool", 0.0),
        "steering": authority_of("gimbal", "wing", "reaction_wheel"),
        "thrusters": authority_of("rcs"),
        "deployment": moving.get("deployment", 0.0),
        "spent": bool(moving.get("is_spent")),
    }
    return {**part, **flat}


def losses(old, new, path=""):
    """The places of what is in `old` but not in `new`."""
    if path.endswith("/state") and isinstance(old, bytes):  # a pilot's own document
        return losses(cbor2.loads(old), cbor2.loads(new), path)
    if path.endswith("/memory"):  # each step keeps only what it has a use for
        old = {key: value for key, value in old.items() if key in new}
    if isinstance(old, dict) and isinstance(new, dict):
        new = as_format_1(new) if "modules" in new else new
        if "burned_by_module" in new:  # it has an entry for each engine that is not lit too
            old = {**old, "burned": sum(array.array("d", old["burned"]))}
            new = {**new, "burned": sum(array.array("d", new["burned_by_module"]))}
        return [lost for key in old for lost in losses(old[key], new.get(key), f"{path}/{key}")]
    if isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
        return [lost for i in range(len(old)) for lost in losses(old[i], new[i], f"{path}/{i}")]
    return [] if repr(old) == repr(new) else [path]


@pytest.mark.parametrize("name", ["ascent.snap", "commands.record"])
def test_saving_a_record_again_loses_nothing(name):
    """A reader passes over a key that it does not know, so only this sees one that was renamed."""
    periapse.load(FIRST / name).save_snapshot("again.snap")
    assert losses(document_of(FIRST / name), document_of("again.snap")) == []
