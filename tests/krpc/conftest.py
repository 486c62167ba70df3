"""Fixtures for tests that drive the server with the real client, whichever version is installed."""

import json
import os
import re
import subprocess
import sys
import textwrap
from pathlib import Path

import krpc
import pytest

PERIAPSE = os.environ["PERIAPSE"]
PYTHON = os.environ.get("SCRIPT_PYTHON", sys.executable)  # for scripts


class Server:
    """`periapse serve`, on free ports."""

    def __init__(self, folder, world, *flags):
        self.log = folder / "server.log"
        with self.log.open("w") as log:
            self.process = subprocess.Popen(
                [PERIAPSE, "serve", world, "--port", "0", *map(str, flags)],
                cwd=folder,
                stdout=subprocess.PIPE,
                stderr=log,
                text=True,
            )
        line = self.process.stdout.readline()
        ports = re.search(r"port (\d+) for calls and (\d+)", line)
        assert ports, self.log.read_text()
        self.port, self.stream_port = map(int, ports.groups())
        self.clients = []

    def connect(self, **options):
        client = krpc.connect(rpc_port=self.port, stream_port=self.stream_port, **options)
        self.clients.append(client)
        return client

    def stop(self):
        for client in self.clients:
            client.close()
        self.process.terminate()
        self.process.communicate(timeout=60)
        assert self.process.returncode == 0, self.log.read_text()


def place(folder, world):
    """A world of several lines is a scenario's text."""
    if "\n" not in str(world):
        return str(world)
    (folder / "world.toml").write_text(textwrap.dedent(world))
    return "world.toml"


@pytest.fixture
def serve(tmp_path):
    servers = []

    def start(world, *flags):
        servers.append(Server(tmp_path, place(tmp_path, world), *flags))
        return servers[-1]

    yield start
    for server in servers:
        server.stop()


@pytest.fixture
def paused(serve):
    """A client of a world that moves only by `client.periapse.step`."""

    def start(world, *flags, **options):
        # At this speed the first tick comes with the client, and the second after 20 s.
        client = serve(world, "--speed", 0.001, *flags).connect(**options)
        client.krpc.paused = True
        return client

    return start


PRELUDE = """\
import krpc, threading, time
client = krpc.connect()
center = client.space_center
vessel = center.active_vessel
"""


class Scripts:
    """`periapse script`, in a folder of its own."""

    def __init__(self, folder):
        self.folder = folder

    def command(self, world, script, *flags):
        head = [PERIAPSE, "script", "--python", PYTHON, "--report", "report.json"]
        return [*head, "--world", place(self.folder, world), *map(str, flags), script]

    def write(self, body, prelude=PRELUDE):
        (self.folder / "script.py").write_text(prelude + textwrap.dedent(body))
        return "script.py"

    def run(self, command, status=0):
        result = subprocess.run(
            command, cwd=self.folder, capture_output=True, text=True, timeout=1500, check=False
        )
        assert result.returncode == status, result.stdout + result.stderr
        return result

    def __call__(self, world, body, *flags, status=0):
        return self.run(self.command(world, self.write(body), *flags), status)

    def report(self):
        return json.loads((self.folder / "report.json").read_text())

    def flown(self):
        report = self.report()
        return report["vessels"][report["flown"] - 1]


@pytest.fixture
def script(tmp_path):
    return Scripts(tmp_path)


@pytest.fixture
def corpus():
    if not os.environ.get("PERIAPSE_CORPUS"):
        pytest.skip("PERIAPSE_CORPUS is not set")
    return Path(os.environ["PERIAPSE_CORPUS"])
