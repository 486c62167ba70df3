"""--export writes the end of a run as a save, and refuses before the run what it cannot do."""

import pytest

SAVE = """GAME
{
\tFLIGHTSTATE
\t{
\t\tUT = 100.0
\t\tVESSEL
\t\t{
\t\t\tname = Rock
\t\t\tsit = ESCAPING
\t\t\tORBIT
\t\t\t{
\t\t\t\tSMA = -500000
\t\t\t\tECC = 2
\t\t\t\tINC = 10
\t\t\t\tLPE = 20
\t\t\t\tLAN = 30
\t\t\t\tMNA = 0
\t\t\t\tEPH = 100
\t\t\t\tREF = 2
\t\t\t}
\t\t}
\t}
}
"""


def test_an_export_reopens_where_the_run_ended(periapse):
    periapse.write("game.sfs", SAVE)
    end = periapse.json("run", "game.sfs", "--for", "1d", "--export", "later.sfs")
    again = periapse.json("run", "later.sfs", "--for", "0")
    assert again["time"] == 21700
    before, after = end["vessels"][0], again["vessels"][0]
    assert after["body"] == before["body"] == "Kerbin"
    assert after["position"] == pytest.approx(before["position"], abs=1e-3)
    assert after["velocity"] == pytest.approx(before["velocity"], abs=1e-6)


def test_only_force_replaces_a_save(periapse):
    periapse.write("game.sfs", SAVE)
    periapse("run", "game.sfs", "--for", "0", "--export", "copy.sfs")
    assert (periapse.folder / "copy.sfs").read_text() == SAVE
    for name in ("game.sfs", "copy.sfs"):
        flags = "--for", "1h", "--save", "end.snap", "--export", name
        assert "a KSP save" in periapse.refusal("run", "game.sfs", *flags)
        assert (periapse.folder / name).read_text() == SAVE
    assert periapse.files() == ["copy.sfs", "game.sfs"]
    periapse("run", "game.sfs", "--for", "1h", "--export", "game.sfs", "--force")
    assert "UT = 3700\n" in (periapse.folder / "game.sfs").read_text()


@pytest.mark.parametrize("command", [("run", "--for", "1d"), ("fly",), ("serve", "--port", "0")])
def test_an_input_that_is_no_save_is_refused_before_the_run(periapse, command):
    flags = "--save", "end.snap", "--export", "end.sfs"
    assert "must be a KSP save" in periapse.refusal(command[0], "mun-rocket", *command[1:], *flags)
    assert periapse.files() == []
