"""The wheel's `periapse` command. The program lies in the package, where it finds its libraries.

This module is outside the package, whose import would load NumPy and the engine for nothing.
"""

import os
import signal
import sys
from importlib.util import find_spec

FOLDER = os.path.join(os.path.dirname(__file__), "periapse", "bin")


def _call_library() -> int:
    """No process can become another on Windows, and a child would outlive this one if killed."""
    import ctypes

    signal.signal(signal.SIGINT, signal.SIG_DFL)  # Python's handler would wait for the return
    library = ctypes.CDLL(os.path.join(FOLDER, "periapse-command.dll"))
    words = (ctypes.c_char_p * (len(sys.argv) + 1))(*map(os.fsencode, sys.argv))
    return int(library.periapse_command_main(len(sys.argv), words))


def main() -> None:
    # With no environment active, scripts run in this one if it has the client.
    if "VIRTUAL_ENV" not in os.environ and find_spec("krpc"):
        os.environ["PATH"] = os.pathsep.join([os.path.dirname(sys.executable), *os.get_exec_path()])
    if os.name == "nt":
        sys.exit(_call_library())
    os.environ["LD_ORIGIN_PATH"] = FOLDER  # the loader's only clue in a chroot with no /proc
    signal.signal(signal.SIGPIPE, signal.SIG_DFL)  # which Python ignores, and a program inherits
    os.execv(os.path.join(FOLDER, "periapse"), sys.argv)
