#!/usr/bin/env python3
"""Prints apps/krpc/wire/built_in_numbers.cpp, from a tree of kRPC's source.

    make_krpc_numbers.py TREE

kRPC numbers a service's procedures from 1, in the order in which reflection finds them: its
methods, its properties, and then the same for each of its classes. That is the order of the source.
"""

from __future__ import annotations

import re
import sys
import textwrap
from dataclasses import dataclass
from pathlib import Path

FOLDERS = {
    "KRPC": "core/src/Service/KRPC",
    "SpaceCenter": "service/SpaceCenter/src",
    "Drawing": "service/Drawing/src",
    "UI": "service/UI/src",
    "Debug": "service/Debug/src",
}
ATTRIBUTES = r"(?:\s*\[[^\]]*\])*"
TYPE = re.compile(rf"({ATTRIBUTES})\s*public [a-z ]*class (\w+)(?:<\w+>)?(?:\s*:\s*([\w.]+))?")
MEMBER = re.compile(
    rf"\[KRPC(?:Procedure|Method|(Property))\b[^\]]*\]{ATTRIBUTES}"
    r"\s*public [^={(]*?(\w+)\s*([{(=])"
)


@dataclass
class Class:
    name: str
    namespace: str
    attributes: str
    base: str
    methods: list[str]
    properties: list[str]  # one that can be set ends in "="


def block_at(text: str, start: int) -> str:
    """From the first brace after `start` to its match."""
    depth = 0
    for brace in re.finditer("[{}]", text[start:]):
        depth += 1 if brace[0] == "{" else -1
        if depth == 0:
            return text[start : start + brace.end()]
    raise ValueError("a brace is not closed")


def read_classes(file: Path) -> list[Class]:
    text = re.sub(r'//.*|"(?:\\.|[^"\\\n])*"', "", file.read_text(encoding="utf-8"))
    namespace = "".join(re.findall(r"namespace ([\w.]+)", text)[:1])
    classes = []
    for found in TYPE.finditer(text):
        body = block_at(text, found.end())
        own = Class(found[2], namespace, found[1], (found[3] or "").split(".")[-1], [], [])
        for member in MEMBER.finditer(body):
            if not member[1]:
                own.methods.append(member[2])
                continue
            accessors = block_at(body, member.start(3)) if member[3] == "{" else ""
            is_set = re.search(r"(?<!private )(?<!internal )\bset\s*[{;=]", accessors)
            if is_set and not re.search(r"\bget\s*[{;=]", accessors):
                own.properties.append(f"set_{member[2]}")
            else:
                own.properties.append(member[2] + ("=" if is_set else ""))
        classes.append(own)
    return classes


def members_of(own: Class, classes: dict[str, Class]) -> list[str]:
    line = [own]
    while line[-1].base in classes and classes[line[-1].base] not in line:
        line.append(classes[line[-1].base])
    methods = [name for ancestor in line for name in ancestor.methods]
    return list(dict.fromkeys(methods + [name for each in line for name in each.properties]))


def service_text(name: str, folder: Path) -> str:
    files = sorted(folder.rglob("*.cs"), key=str)
    classes = [own for file in files for own in read_classes(file)]
    namespaces = list(dict.fromkeys(own.namespace for own in classes))
    classes.sort(key=lambda own: (own.namespace.count("."), namespaces.index(own.namespace)))
    by_name = {own.name: own for own in classes}
    service = next(own for own in classes if "KRPCService" in own.attributes)
    number = re.findall(r"Id = (\d+)", service.attributes)[0]
    groups = [[f"#{number}", name, *members_of(service, by_name)]]
    for own in classes:
        if "KRPCClass" in own.attributes:
            groups.append([f"{own.name}:", *members_of(own, by_name)])
    return "\n".join(
        textwrap.fill(" ".join(words), 100, subsequent_indent="  ") for words in groups
    )


def main() -> None:
    tree = Path(sys.argv[1])
    present = {name: tree / folder for name, folder in FOLDERS.items() if (tree / folder).exists()}
    text = "\n".join(service_text(name, folder) for name, folder in present.items())
    print(
        "// Made by tools/make_krpc_numbers.py from kRPC at 9592a0e8.\n"
        '#include "wire/numbering.hpp"\n\n'
        "std::string_view periapse::krpc::built_in_numbers() {\n"
        f'  return R"(\n{text}\n)";\n'
        "}"
    )


if __name__ == "__main__":
    main()
