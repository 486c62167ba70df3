"""Lists every public name of the C API, the Python package and the command.

To write the `interface.txt` of a release, run it and keep the lines that the manual shows.
"""

import dataclasses
import inspect
import re
import subprocess
import sysconfig
from pathlib import Path

import periapse
import periapse.learning

HEADER = Path(__file__).parents[2] / "include/periapse/periapse.h"


def c_declarations():
    """A function or a struct whole, and a constant with its value."""
    code = re.sub(r"//.*|^#.*", "", HEADER.read_text(), flags=re.MULTILINE)
    code = " ".join(code.split())
    yield from re.findall(r"PERIAPSE_API ([^;]*);", code)
    yield from re.findall(r"typedef (struct \w+ \{.*?\})", code)
    for names in re.findall(r"enum \{(.*?)\}", code):
        yield from (f"{name} = {value}" for value, name in enumerate(re.findall(r"\w+", names)))


def parameters_of(name, function):
    """One line each, so that a later release may add more."""
    yield name
    for place, each in enumerate(inspect.signature(function).parameters.values()):
        default = "" if each.default is each.empty else f"={each.default!r}"
        position = "*" if each.kind is each.KEYWORD_ONLY else place
        if each.name not in ("self", "cls"):
            yield f"{name}({position}: {each.name}{default})"


def members_of(name, kind):
    yield name
    if dataclasses.is_dataclass(kind):
        yield from (f"{name}.{field.name}" for field in dataclasses.fields(kind))
    for member, value in vars(kind).items():
        is_made_by_users = member == "__init__" and "_engine" not in str(inspect.signature(value))
        if member.startswith("_") and not (is_made_by_users and not is_result(kind)):
            continue
        if inspect.isfunction(value):
            yield from parameters_of(f"{name}.{member}", value)
        else:
            yield f"{name}.{member}"


def is_result(kind):
    """A record with no default is only ever made by the engine."""
    return dataclasses.is_dataclass(kind) and all(
        field.default is dataclasses.MISSING for field in dataclasses.fields(kind)
    )


def python_names():
    for module in (periapse, periapse.learning):
        for name in module.__all__:
            value = getattr(module, name)
            describe = members_of if inspect.isclass(value) else parameters_of
            yield from describe(f"{module.__name__}.{name}", value)


def help_of(*words):
    program = Path(sysconfig.get_path("scripts"), "periapse")
    return subprocess.run([program, *words, "--help"], capture_output=True, text=True).stdout


def flags():
    for command in re.findall(r"^  ([a-z]+)  ", help_of(), re.MULTILINE):
        yield command
        for spellings in re.findall(r"^  (-[-\w,]+)", help_of(command), re.MULTILINE):
            yield from (f"{command} {flag}" for flag in spellings.split(","))


def interface():
    parts = {"c": c_declarations(), "python": python_names(), "command": flags()}
    return list(dict.fromkeys(f"{part} {line}" for part, lines in parts.items() for line in lines))


if __name__ == "__main__":
    print("\n".join(interface()))
