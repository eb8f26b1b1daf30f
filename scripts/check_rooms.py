#!/usr/bin/env python3
"""Fails on an include or a message that goes against the table in docs/architecture.md.

Usage: check_rooms.py [ROOT]
"""

import re
import sys
from collections.abc import Iterator
from functools import cache
from pathlib import Path

CIRCUITS = ("include/", "core/base/", "core/hash/", "core/kernels/", "core/circuit/", "core/lowmc/")
ONE_DOOR = ("core/systems/statement.hpp", "core/systems/suite.hpp")
LIBRARY = ("include/", "core/", "merkle/", "ring/", "group/", "poll/", "ssh/", "formats/")
CLIENT = ("include/", "core/base/", "api/")
BINDING = ("include/", "bindings/options.hpp", "bindings/wiped_text.hpp")

# What each room may include beside its own files. The first that fits a path applies.
ROOMS = {
    "include/": (),
    "core/base/": ("include/",),
    "core/": ("include/",),
    "merkle/": CIRCUITS,
    "ring/": (*CIRCUITS, *ONE_DOOR, "merkle/"),
    "group/": (*CIRCUITS, *ONE_DOOR, "merkle/", "ring/"),
    "poll/": (*CIRCUITS, *ONE_DOOR, "merkle/", "ring/"),
    "ssh/": ("include/", "core/base/", "core/hash/"),
    "formats/": LIBRARY,
    "api/": LIBRARY,
    "storage/": CLIENT,
    "unpack/": (*CLIENT, "storage/"),
    "net/": CLIENT,
    "cli/": (*CLIENT, "storage/", "unpack/", "net/"),
    "bindings/c/": BINDING,
    "bindings/python/": BINDING,
    "bindings/": ("include/",),
}
# These may not reach any further by way of a header of api.
CLIENTS = ("storage/", "unpack/", "net/", "cli/")

# The only rooms that may include each of these libraries.
LIBRARIES = {
    "sqlite3.h": ("storage/",),
    "gmime/": ("unpack/",),
    "archive": ("unpack/",),
    "CLI/": ("cli/",),
    "fmt/": ("cli/",),
    "nanobind/": ("bindings/python/",),
    "sodium": ("core/", "ssh/", "bindings/web/glue.cpp"),
    "libssh/": ("ssh/",),
    "openssl/": ("core/",),
    "filesystem": ("storage/", "cli/"),
}

INCLUDE = re.compile(r'^\s*#\s*include\s*[<"]([^>"]+)[>"]', re.MULTILINE)
FLAG_OR_COMMAND = re.compile(r'"[^"\n]*(?:(?<![\w-])--[a-z]|`oneof )[^"\n]*"')


@cache
def is_ours(root: Path, name: str) -> bool:
    return (root / name).is_file()


@cache
def includes_of(root: Path, file: str) -> list[str]:
    """Each as a path from the root if it is ours, and otherwise as it is written."""
    found = []
    for name in INCLUDE.findall((root / file).read_text()):
        places = (root / file).parent / name, root / name, root / "include" / name
        ours = [place.resolve().relative_to(root) for place in places if place.is_file()]
        found.append(str(ours[0]) if ours else name)
    return found


def reached_from(root: Path, file: str) -> set[str]:
    reached: set[str] = set()
    pending = [file]
    while pending:
        ours = {name for name in includes_of(root, pending.pop()) if is_ours(root, name)}
        pending += ours - reached
        reached |= ours
    return reached


def faults_of(root: Path, file: str) -> Iterator[str]:
    room = next(room for room in ROOMS if file.startswith(room))
    names = set(includes_of(root, file))
    if room in CLIENTS:
        names |= reached_from(root, file)
    for name in sorted(names):
        if is_ours(root, name):
            allowed = name.startswith((room, *ROOMS[room]))
        else:
            owners = [rooms for start, rooms in LIBRARIES.items() if name.startswith(start)]
            allowed = all(file.startswith(rooms) for rooms in owners)
        if not allowed:
            yield f"{file}: {room} may not use {name}"
    if room != "cli/":
        for text in FLAG_OR_COMMAND.findall((root / file).read_text()):
            yield f"{file}: only cli/ may name a flag or a command: {text}"


def main() -> int:
    root = Path(sys.argv[1] if len(sys.argv) > 1 else Path(__file__).parent.parent).resolve()
    paths = (path for room in ROOMS for path in (root / room).rglob("*"))
    files = {str(path.relative_to(root)) for path in paths if path.suffix in (".cpp", ".hpp", ".h")}
    faults = [fault for file in sorted(files) for fault in faults_of(root, file)]
    print("\n".join(faults) or f"All {len(files)} files keep to their rooms.")
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main())
