"""Scripts, servers and sweeps, and what a console's events do to them."""

import ctypes
import json
import os
import re
import subprocess
import sys
import tempfile
from pathlib import Path

import krpc
import pytest
from commands import (
    PERIAPSE,
    WHEEL_COMMAND,
    console,
    files,
    open_from_desktop,
    refusal,
    report,
    run,
    start,
    wait_for,
    write,
)

SCRIPT = ("script", "--python", sys.executable, "--world", "ferry")
PRELUDE = "import krpc, os, sys, time\ncenter = krpc.connect().space_center\n"
ENDLESS = PRELUDE + "print(os.getpid(), flush=True)\nwhile True: time.sleep(0.02); center.ut\n"
HOPS = ("sweep", "ascent", "--vary", "duration=60s", "--samples", 32, "--threads", 1)
CONTROL_C_EXIT = 0xC000_013A


def test_a_script_gets_its_arguments_exactly():
    words = ["a b", "", 'say "hi"', "C:\\a b\\", '\\\\"', "火箭🚀", "%PATH%", "^&|"]
    script = write(
        "Скрипт 1.py", "import json, sys; print(json.dumps(sys.argv, ensure_ascii=False))"
    )
    assert json.loads(run(*SCRIPT, script, *words).stdout) == [script, *words]


def test_a_script_finds_python_on_the_path_and_leaves_no_temporary_files():
    temporary = Path("临时 é").absolute()
    temporary.mkdir()
    environment = os.environ | {"PATH": str(Path(sys.executable).parent), "TMP": str(temporary)}
    script = write("a.py", "import os, sys; print(len(os.listdir(os.environ['TMP'])))")
    assert run("script", "--world", "ferry", script, env=environment).stdout.strip() == "1"
    assert not any(temporary.iterdir())


def test_the_stores_stub_and_the_working_folder_are_passed_over_for_py():
    for name in ("WindowsApps/python.exe", "python.exe", "launcher/py.exe"):
        write(name, "")
    folders = [str(Path(name).absolute()) for name in ("WindowsApps", "launcher")]
    environment = os.environ | {"PATH": os.pathsep.join(folders)}
    message = refusal("script", "--world", "ferry", write("a.py", ""), env=environment)
    assert "cannot start py (--python names another)" in message


def test_asyncio_waits_on_the_virtual_clock():
    body = "import asyncio; t = center.ut; asyncio.run(asyncio.sleep(500)); print(center.ut - t)"
    waited = float(run(*SCRIPT, write("a.py", PRELUDE + body)).stdout)
    assert waited == pytest.approx(500, abs=0.05)


def test_a_script_talks_to_a_program_through_three_pipes():
    echo = "import sys; text = sys.stdin.read(); sys.stderr.write(text); print(len(text))"
    body = f"""import subprocess
done = subprocess.run([sys.executable, "-c", {echo!r}], input=b"x" * 10**5, capture_output=True)
print(int(done.stdout), len(done.stderr))"""
    assert run(*SCRIPT, write("a.py", PRELUDE + body)).stdout.split() == ["100000", "100000"]


def test_a_saves_name_cannot_leave_its_folder():
    body = """center.save("Сохранение")
for name in ("C:out", "a:b"):
    try: center.save(name)
    except ValueError: print("refused")"""
    Path("存档").mkdir()
    done = run(*SCRIPT, "--folder", "存档", write("a.py", PRELUDE + body))
    assert done.stdout.split() == ["refused"] * 2
    assert [file.name for file in Path("存档").iterdir()] == ["Сохранение.snap"]


@pytest.mark.parametrize("program", [PERIAPSE, WHEEL_COMMAND])
def test_an_interrupted_script_still_writes_its_files(program):
    line = (*SCRIPT, "--report", "report.json", "--save", "end.snap", write("a.py", ENDLESS))
    with start(*line, program=program) as process:
        assert process.stdout.readline()
        console(process, "ctrl-c")
        assert "it was interrupted" in process.communicate(timeout=60)[1]
    assert process.returncode == 1
    end = json.loads(Path("report.json").read_bytes())["time"]
    assert report("run", "end.snap", "--for", 0)["time"] == end


def test_a_script_does_not_outlive_a_killed_command(monkeypatch):
    monkeypatch.setenv("TMP", tempfile.mkdtemp(dir=Path.cwd()))
    body = "import subprocess\nsubprocess.run([sys.executable, '-c', 'print(flush=True); "
    with start(
        *SCRIPT, write("a.py", PRELUDE + body + "import time; time.sleep(999)'])")
    ) as process:
        assert process.stdout.readline()
        process.kill()
        # The pipe ends only when every process that inherited it has.
        assert process.communicate(timeout=60)[0] == ""


def test_a_server_keeps_its_port_to_itself_and_ends_at_ctrl_c():
    with start("serve", "ferry", "--port", 0, "--save", "end.snap") as process:
        ports = re.search(r"port (\d+) for calls and (\d+)", process.stdout.readline())
        port, stream_port = map(int, ports.groups())
        assert "cannot listen" in refusal("serve", "ferry", "--port", port)
        with krpc.connect(rpc_port=port, stream_port=stream_port) as client:
            clock = client.add_stream(getattr, client.space_center, "ut")
            wait_for(lambda: clock() > 0.2)
        console(process, "ctrl-c")
        assert process.wait(60) == 0
    assert report("run", "end.snap", "--for", 0)["time"] > 0.2


def test_an_interrupted_sweep_resumes_and_ends_with_the_same_bytes():
    run(*HOPS, "-o", "whole.csv")
    journal = Path("表.csv.journal")
    with start(*HOPS, "-o", "表.csv") as process:
        wait_for(lambda: journal.exists() and journal.stat().st_size > 1000)
        assert "in use by a sweep" in refusal(*HOPS, "-o", "表.csv")
        console(process, "ctrl-c")
        assert "The same command goes on" in process.communicate(timeout=60)[1]
    assert process.returncode == CONTROL_C_EXIT
    assert files() == ["whole.csv", journal.name]
    assert "Resuming from 表.csv.journal" in run(*HOPS, "-o", "表.csv").stderr
    assert files() == ["whole.csv", "表.csv"]
    assert Path("表.csv").read_bytes() == Path("whole.csv").read_bytes()


@pytest.mark.parametrize(
    ("program", "dropped", "words"),
    [
        ("periapse.exe", None, "open a terminal"),
        ("periapse.exe", 'name = "Ракета"\npart = [{ type = "mk1pod_v2" }]\n', "Ракета"),
        ("periapse-viewer.exe", "nonsense = 1\n", "Ёж.toml:1"),
    ],
)
def test_a_window_opened_from_the_desktop_stays_until_it_is_read(program, dropped, words):
    with open_from_desktop(program, dropped) as process:
        # Reading the console joins it, so the program must first have found itself alone there.
        with pytest.raises(subprocess.TimeoutExpired):
            process.wait(3)
        wait_for(lambda: "Press Enter" in console(process, "read"))
        assert words in console(process, "read")
        console(process, "enter")
        process.wait(60)


@pytest.mark.parametrize("dropped", [None, 'name = "Ракета"\npart = [{ type = "mk1pod_v2" }]\n'])
def test_the_viewer_opens_a_window_from_the_desktop(dropped):
    user32, close = ctypes.WinDLL("user32"), 0x10
    title = ctypes.create_unicode_buffer(200)
    with open_from_desktop("periapse-viewer.exe", dropped) as process:
        window = wait_for(lambda: user32.FindWindowW("GLFW30", None))
        # It names its subject once it has drawn a frame.
        wait_for(lambda: user32.GetWindowTextW(window, title, 200) and "flight" in title.value)
        assert title.value.startswith("Ракета" if dropped else "Mun")
        user32.PostMessageW(window, close, 0, 0)
        assert process.wait(60) == 0
