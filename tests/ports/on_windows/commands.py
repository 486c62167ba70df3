"""Drives the zip's programs, in the working folder."""

import contextlib
import json
import os
import subprocess
import sys
import sysconfig
import time
from pathlib import Path

PERIAPSE = Path(os.environ["PERIAPSE_FOLDER"], "periapse.exe")
WHEEL_COMMAND = Path(sysconfig.get_path("scripts"), "periapse.exe")


def run(*arguments, status=0, program=PERIAPSE, **options):
    line = [program, *map(str, arguments)]
    done = subprocess.run(line, capture_output=True, timeout=300, check=False, **options)
    done.stdout, done.stderr = done.stdout.decode(), done.stderr.decode()
    assert done.returncode == status, done.stderr
    return done


def report(*arguments, **options):
    return json.loads(run(*arguments, "--json", **options).stdout)


def refusal(*arguments, **options):
    return run(*arguments, status=2, **options).stderr


@contextlib.contextmanager
def running(line, **options):
    with subprocess.Popen(line, **options) as process:
        try:
            yield process
        finally:
            process.kill()


def start(*arguments, program=PERIAPSE):
    """On a console of its own, so that its events reach nothing else."""
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "encoding": "utf-8"}
    line = [program, *map(str, arguments)]
    return running(line, creationflags=subprocess.CREATE_NO_WINDOW, **pipes)


def open_from_desktop(program, dropped):
    """As Explorer does: in a new console, and with the file that is dropped, if it has a text."""
    line = [PERIAPSE.with_name(program), *([write("Ёж.toml", dropped)] if dropped else [])]
    return running(line, creationflags=subprocess.CREATE_NEW_CONSOLE)


def console(process, action):
    line = [sys.executable, Path(__file__).with_name("console.py"), str(process.pid), action]
    # A console that is still opening has nothing to read.
    return subprocess.run(line, capture_output=True, check=action != "read").stdout.decode()


def wait_for(condition):
    deadline = time.monotonic() + 60
    while not (result := condition()):
        assert time.monotonic() < deadline
        time.sleep(0.01)
    return result


def write(name, text):
    Path(name).parent.mkdir(parents=True, exist_ok=True)
    Path(name).write_text(text, encoding="utf-8")  # with CRLF
    return name


def files():
    return sorted(path.name for path in Path().iterdir())
