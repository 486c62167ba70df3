"""Acts on the console of another process: python console.py PROCESS read|enter|ctrl-c.

It is a program because a process has one console, and so must give up its own.
"""

import ctypes
import sys
from ctypes import wintypes

kernel32 = ctypes.WinDLL("kernel32", use_last_error=True)
kernel32.CreateFileW.restype = wintypes.HANDLE
CTRL_C_EVENT = 0


class KeyEvent(ctypes.Structure):
    _fields_ = (
        ("kind", wintypes.WORD),
        ("is_down", wintypes.BOOL),
        ("repeats", wintypes.WORD),
        ("key", wintypes.WORD),
        ("scan_code", wintypes.WORD),
        ("character", wintypes.WCHAR),
        ("modifiers", wintypes.DWORD),
    )


def check(succeeded):
    if not succeeded:
        raise ctypes.WinError(ctypes.get_last_error())


def open_device(name):
    read_and_write, shared, existing = wintypes.DWORD(0xC000_0000), 3, 3
    return wintypes.HANDLE(kernel32.CreateFileW(name, read_and_write, shared, 0, existing, 0, 0))


def main(process, action):
    kernel32.FreeConsole()
    check(kernel32.AttachConsole(int(process)))
    count = ctypes.byref(wintypes.DWORD())
    if action == "read":
        text = ctypes.create_unicode_buffer(20_000)
        screen = open_device("CONOUT$")
        check(kernel32.ReadConsoleOutputCharacterW(screen, text, len(text) - 1, 0, count))
        sys.stdout.buffer.write(text.value.encode())
    elif action == "enter":
        key = KeyEvent(kind=1, is_down=True, repeats=1, key=13, character="\r")
        check(kernel32.WriteConsoleInputW(open_device("CONIN$"), ctypes.byref(key), 1, count))
    else:
        ignore = ctypes.WINFUNCTYPE(wintypes.BOOL, wintypes.DWORD)(lambda event: True)
        check(kernel32.SetConsoleCtrlHandler(ignore, True))
        check(kernel32.GenerateConsoleCtrlEvent(CTRL_C_EVENT, 0))
        kernel32.TerminateProcess(wintypes.HANDLE(-1), 0)  # before Python takes `ignore` away


if __name__ == "__main__":
    main(*sys.argv[1:])
