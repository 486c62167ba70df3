"""A script's run can be exported, whatever it has loaded and launched."""

SAVE = """GAME { FLIGHTSTATE { UT = 100
VESSEL { name = Probe
ORBIT { SMA = 700000\nECC = 0\nINC = 0\nLPE = 0\nLAN = 0\nMNA = 0\nEPH = 0\nREF = 1 }
PART { name = probeCoreOcto.v2\nuid = 1 } } } }
"""
CRAFT = "ship = Pod\nPART { part = mk1pod.v2_1\npos = 0,0,0\nrot = 0,0,0,1 }\n"


def test_a_launch_outlives_a_quickload(script):
    (script.folder / "game.sfs").write_text(SAVE)
    (script.folder / "pod.craft").write_text(CRAFT)
    body = """
        center.launch_vessel_from_vab("pod")
        center.quicksave()
        center.active_vessel.name = "Lost"
        center.quickload()
    """
    script("game.sfs", body, "--export", "later.sfs")
    check = """
        assert [vessel.name for vessel in center.vessels] == ["Probe", "Pod"]
        assert vessel.name == "Pod" and vessel.parts.root.name == "mk1pod.v2"
    """
    script("later.sfs", check)
