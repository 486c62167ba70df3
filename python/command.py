#!/usr/bin/env python3
"""The wheel's `periapse` command. The program lies in the package, where it finds its libraries."""

import os
import signal
import sys
from importlib.util import find_spec


def main() -> None:
    package = find_spec("periapse")  # importing it would load NumPy and the engine for nothing
    if package is None or package.origin is None:
        sys.exit(f"error: the package periapse is not installed for {sys.executable}")
    # Scripts run in the Python that has the client, whether or not its environment is active.
    if find_spec("krpc"):
        folders = [os.path.dirname(sys.executable), *os.get_exec_path()]
        os.environ["PATH"] = os.pathsep.join(folders)
    signal.signal(signal.SIGPIPE, signal.SIG_DFL)  # which Python ignores, and a program inherits
    os.execv(os.path.join(os.path.dirname(package.origin), "bin", "periapse"), sys.argv)


if __name__ == "__main__":
    main()
