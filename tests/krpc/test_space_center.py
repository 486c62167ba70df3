"""Crew, launch sites, signals and alarms."""

import math

import pytest
from worlds import FERRY, IS_NEW, craft, in_orbit, needs_new


def launch(center, site, crew):
    if IS_NEW:
        center.launch_vessel("VAB", "lander", site, crew)
    else:
        center.launch_vessel("VAB", "lander", site, True, crew)
    return center.active_vessel


def test_a_named_kerbal_flies_from_a_named_site_and_comes_back(serve):
    center = serve(FERRY).connect().space_center
    center.create_kerbal("Test Kerman", "Engineer", True)
    kerbal = center.get_kerbal("Test Kerman")
    vessel = launch(center, "Island_Airfield", ["Test Kerman"])
    assert (vessel.crew, kerbal.trait) == ([kerbal], "Engineer")
    assert kerbal.roster_status == center.RosterStatus.assigned
    assert vessel.flight().longitude == pytest.approx(-71.9, abs=1e-3)
    assert vessel.flight().pitch == pytest.approx(90, abs=0.1)
    with pytest.raises(ValueError, match="free to fly"):
        launch(center, "LaunchPad", ["Test Kerman"])
    with pytest.raises(ValueError, match="no launch site"):
        launch(center, "Moon base", [])
    vessel.recover()
    assert kerbal.roster_status == center.RosterStatus.available


def test_a_kerbal_takes_their_mass_to_another_seat(serve, tmp_path):
    own = craft(tmp_path, "type = 'mk1pod_v2'", "type = 'MK1CrewCabin'")
    center = serve(in_orbit(craft=own)).connect().space_center
    pod, cabin = center.active_vessel.parts.all
    before = cabin.mass
    center.transfer_crew(center.active_vessel.crew[0], cabin)
    assert (pod.available_seats, cabin.mass) == (1, pytest.approx(before + 94))
    assert center.active_vessel.control.source == center.ControlSource.none


@pytest.mark.parametrize("share", [0.25, 0.75, 1.01])
def test_a_probes_signal_fades_by_the_games_rule(paused, tmp_path, share):
    reach = math.sqrt(5e3 * 250e9)  # of a core's own antenna, and the best station
    own = craft(tmp_path, "type = 'probeStackSmall'")
    orbit = f"altitude = {share * reach}, inclination = 90, mean_anomaly = 90"
    center = paused(in_orbit(orbit, own)).space_center
    vessel = center.active_vessel
    slack = max(0, 1 - share)
    assert vessel.comms.signal_strength == pytest.approx((3 - 2 * slack) * slack**2, abs=1e-6)
    assert vessel.control.state.name == ("full" if slack else "partial")


def test_a_relay_carries_a_signal_from_behind_the_mun(paused, tmp_path):
    (tmp_path / "relay.toml").write_text(
        "part = [{ id = 'hub', type = 'probeStackSmall' }, { type = 'RelayAntenna5', on = 'hub' }]"
    )
    probe = craft(tmp_path, "type = 'probeStackSmall'")
    far_side = "surface = { latitude = 0, longitude = -132 }"
    world = f"[[vessel]]\ncraft = '{probe}'\nbody = 'Mun'\n{far_side}\n"
    assert not paused(world).space_center.active_vessel.comms.can_communicate

    above = "surface = { latitude = 50, longitude = -132, height = 1e6 }"
    center = paused(
        f"{world}[[vessel]]\ncraft = 'relay.toml'\nbody = 'Mun'\n{above}\n"
    ).space_center
    first, second = center.vessels[0].comms.control_path
    assert (first.type.name, second.type.name) == ("relay", "home")
    assert first.end.vessel == center.vessels[1]
    assert second.end.is_home


@needs_new
def test_an_alarm_stops_a_warp_short_of_the_apoapsis(script):
    script(
        in_orbit("periapsis_altitude = '100km', apoapsis_altitude = '2400km'"),
        """
        center.alarm_manager.add_apoapsis_alarm(vessel, 90)
        center.rails_warp_factor = 6
        while center.rails_warp_factor:
            time.sleep(0.02)
        assert abs(vessel.orbit.time_to_apoapsis - 90) < 0.1
        """,
    )


@needs_new
def test_only_the_active_vessel_has_nodes_and_trim(paused):
    center = paused("rendezvous").space_center
    other = next(vessel for vessel in center.vessels if vessel != center.active_vessel)
    with pytest.raises(RuntimeError, match="not the active one"):
        other.control.add_node(center.ut + 100, 1)
    with pytest.raises(RuntimeError, match="not the active one"):
        other.control.pitch_trim = 0.1


def test_a_career_gives_its_saves_figures_across_a_quickload(script):
    (script.folder / "career.sfs").write_text(
        "GAME { Mode = CAREER\nSCENARIO { name = Funding\nfunds = 2500.5 }\n"
        "SCENARIO { name = ResearchAndDevelopment\nsci = 12 }\n"
        "FLIGHTSTATE { UT = 0\nVESSEL { name = Probe\nPART { name = probeCoreOcto.v2 }\n"
        "ORBIT { SMA = 7e5\nECC = 0\nINC = 0\nLPE = 0\nLAN = 0\nMNA = 0\nEPH = 0\nREF = 1 } } } }"
    )
    script(
        "career.sfs",
        """
        center.quicksave()
        center.quickload()
        assert center.game_mode == center.GameMode.career
        assert (center.funds, center.science, center.reputation) == (2500.5, 12, 0)
        """,
    )


def test_a_saved_vessel_is_controlled_from_its_port(script):
    (script.folder / "port.sfs").write_text(
        "GAME { FLIGHTSTATE { UT = 0\nVESSEL { name = Probe\nref = 2\n"
        "PART { name = probeCoreOcto.v2\nuid = 1 }\n"
        "PART { name = dockingPort2\nuid = 2\nparent = 0\nposition = 0,1,0 }\n"
        "ORBIT { SMA = 7e5\nECC = 0\nINC = 0\nLPE = 0\nLAN = 0\nMNA = 0\nEPH = 0\nREF = 1 } } } }"
    )
    script("port.sfs", "assert vessel.parts.controlling.name == 'dockingPort2'")
