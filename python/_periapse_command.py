"""The wheel's `periapse` command. The program lies in the package, where it finds its libraries.

This module is outside the package, whose import would load NumPy and the engine for nothing.
"""

import os
import signal
import sys
from importlib.util import find_spec


def main() -> None:
    folder = os.path.join(os.path.dirname(__file__), "periapse", "bin")
    # With no environment active, scripts run in this one if it has the client.
    if "VIRTUAL_ENV" not in os.environ and find_spec("krpc"):
        os.environ["PATH"] = os.pathsep.join([os.path.dirname(sys.executable), *os.get_exec_path()])
    os.environ["LD_ORIGIN_PATH"] = folder  # the loader's only clue in a chroot with no /proc
    signal.signal(signal.SIGPIPE, signal.SIG_DFL)  # which Python ignores, and a program inherits
    os.execv(os.path.join(folder, "periapse"), sys.argv)
