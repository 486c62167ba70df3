"""A world that came from a save goes back to one."""

import numpy as np
import pytest

import periapse

SAVE = """GAME { FLIGHTSTATE { UT = 100
VESSEL { name = Probe
ORBIT { SMA = 700000\nECC = 0\nINC = 0\nLPE = 0\nLAN = 0\nMNA = 0\nEPH = 0\nREF = 1 }
PART { name = probeCoreOcto.v2\nuid = 1 } } } }
"""
CRAFT = "ship = Tank\nPART { part = fuelTank_1\npos = 0,0,0\nrot = 0,0,0,1 }\n"


@pytest.fixture
def world(tmp_path):
    (tmp_path / "game.sfs").write_text(SAVE)
    return periapse.load(tmp_path / "game.sfs")


def test_added_vessels_come_from_their_files(world, tmp_path):
    (tmp_path / "tank.craft").write_text(CRAFT)
    world.add_vessel("Tank", "Mun", [3e5, 0, 0, 0, 470, 0], craft=tmp_path / "tank.craft")
    world.add_vessel("Twin", "Mun", [4e5, 0, 0, 0, 400, 0], craft=world.active)
    world.add_vessel("Speck", "Mun", [5e5, 0, 0, 0, 350, 0])
    world.advance("1h")
    with pytest.warns(periapse.InputWarning, match='leaves out vessel "Speck"'):
        world.copy().export_save(tmp_path / "later.sfs")
    again = periapse.load(tmp_path / "later.sfs")
    assert [vessel.name for vessel in again.vessels] == ["Probe", "Tank", "Twin"]
    np.testing.assert_allclose(again.states(), world.states()[:3], atol=1e-4)


def test_refusals(world, tmp_path):
    with pytest.raises(periapse.Error, match="only force"):
        world.export_save(tmp_path / "game.sfs")
    world.export_save(tmp_path / "game.sfs", force=True)
    assert (tmp_path / "game.sfs").read_text() == SAVE
    with pytest.raises(periapse.Error, match="must be a KSP save"):
        periapse.load("mun-rocket").export_save(tmp_path / "rocket.sfs")
