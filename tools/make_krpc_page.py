#!/usr/bin/env python3
"""Print docs/krpc-members.md, as a running `periapse serve` describes itself. It needs `krpc`."""

import argparse
import re
import textwrap
from collections import defaultdict

import krpc
from krpc.utils import snake_case

HEAD = """\
# kRPC members

What [the server](krpc.md) serves, under Python's names. `=` marks a property that can be set.
Any other member fails with an error that names it. `tools/make_krpc_page.py` writes this page."""


def plain(help_text: str) -> str:
    return re.sub(r"<[^>]*>", "", help_text)


def paragraph(text: str, indent: str = "") -> str:
    return textwrap.fill(text, 120, subsequent_indent=indent, break_on_hyphens=False)


class Section:
    def __init__(self) -> None:
        self.help = ""
        self.marks: dict[str, str] = {}
        self.notes: dict[str, list[str]] = defaultdict(list)

    def add(self, words: list[str], note: str) -> None:
        name = snake_case(words[-1])
        mark = "" if "get" in words else "=" if "set" in words else "()"
        self.marks[name] = self.marks.get(name, "") + mark
        if note:
            self.notes[note].append(f"`{name}`")

    def text(self, title: str) -> str:
        members = ", ".join(f"`{name}{mark}`" for name, mark in sorted(self.marks.items()))
        # Where the whole class has no effect, its help says so once.
        notes = [
            paragraph(f"- {', '.join(sorted(names))}: {note}", "  ")
            for note, names in self.notes.items()
            if "remembers its properties" not in self.help
        ]
        blocks = [f"## {title}", paragraph(self.help), paragraph(members), "\n".join(notes)]
        return "\n\n".join(filter(None, blocks))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("port", type=int, nargs="?", default=50_000)
    sections: dict[str, Section] = defaultdict(Section)
    with krpc.connect(rpc_port=parser.parse_args().port, stream_port=None) as client:
        for service in client.krpc.get_services().services:
            for kind in service.classes:
                sections[f"{service.name}.{kind.name}"].help = plain(kind.documentation)
            sections[service.name].help = plain(service.documentation)
            for procedure in service.procedures:
                words = procedure.name.split("_")
                is_of_class = len(words) > 1 and words[0] not in ("get", "set")
                title = f"{service.name}.{words[0]}" if is_of_class else service.name
                sections[title].add(words, plain(procedure.documentation))
    texts = [section.text(title) for title, section in sorted(sections.items()) if section.marks]
    print(HEAD, *texts, sep="\n\n")


if __name__ == "__main__":
    main()
