"""A modded game folder, given as both the system and the game."""

import pytest

RESCALE = """\
Scale { factor = 2 }
@Kopernicus:FOR[Big]
{
  @Body[Kerbin]
  {
    cbNameLater = Terra
    @Properties
    {
      radius = 600000
      @radius *= #$@Scale/factor$
      rotationPeriod = 36000
    }
    SpaceCenter
    {
      latitude = 28.5
      longitude = -80.5
      repositionRadiusOffset = 1000
    }
  }
}
@PHYSICSGLOBALS { @dragMultiplier /= #$@Scale/factor$ }
"""


@pytest.fixture
def game(periapse):
    (periapse.folder / "game/GameData/Big").mkdir(parents=True)
    periapse.write("game/GameData/Big/rescale.cfg", RESCALE)
    return ("--system", "game", "--game", "game")


def test_a_rocket_reaches_orbit_from_the_pad_of_a_pack(periapse, game):
    (rocket,) = periapse.json("run", "two-stage", "--for", "0.1d", *game)["vessels"]
    assert (rocket["body"], rocket["situation"]) == ("Terra", "landed")
    assert (rocket["latitude"], rocket["longitude"]) == pytest.approx((28.5, -80.5), abs=1e-6)
    assert 1029 < rocket["altitude"] < 1040
    flight = periapse("fly", "two-stage", "--orbit", "80km", *game)
    assert "lifts off from Terra" in flight.stdout
    assert "warning" not in flight.stderr


def test_a_snapshot_keeps_the_names_and_the_calendar_of_a_pack(periapse, game):
    periapse("run", "two-stage", "--for", "1", "--save", "a.snap", *game)
    assert periapse.json("run", "a.snap", "--for", "1d")["time"] == 36001
    assert "Terra" in periapse("transfer", "Kerbin", "Duna", "--system", "game").stdout
