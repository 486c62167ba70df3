"""The engine's own tests as WebAssembly, which has 32-bit addresses and another C++ library."""

import subprocess

from runners import BUILD

# WebAssembly has no threads here, no fork and no locks on files.
LEFT_OUT = [
    "Threads.*",
    "SnapshotFile.ADeathInMidWriteLeavesTheOldOneWholeAndAlone",
    "SweepJournal.OneOfAnotherSweepIsRefusedAndLeftAlone",
]


def test_they_pass(tmp_path):
    words = [BUILD / "emscripten/bin/node", BUILD / "web/periapse-tests.js", "--gtest_brief=1"]
    words += ["--gtest_color=no", f"--gtest_filter=-{':'.join(LEFT_OUT)}"]
    done = subprocess.run(words, cwd=tmp_path, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    assert "[  PASSED  ]" in done.stdout
