"""The sources keep to the table of rooms, and the check of that notices each kind of breach."""

import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from support import ROOT


def check(root):
    script = ROOT / "scripts/check_rooms.py"
    return subprocess.run([sys.executable, script, root], capture_output=True, text=True)


def test_the_sources_keep_to_their_rooms():
    done = check(ROOT)
    assert done.returncode == 0, done.stdout


@pytest.mark.parametrize(
    ("file", "line", "blamed"),
    [
        (
            "net/tcp.cpp",
            '#include "storage/wallet/wallet.hpp"',
            "net/ may not use storage/wallet/wallet.hpp",
        ),
        ("ring/plain.cpp", '#include "core/kkw/proof.hpp"', "ring/ may not use core/kkw"),
        ("ring/plain.cpp", '#include "../group/roster.hpp"', "ring/ may not use group/"),
        ("cli/main.cpp", '#include "api/internals.hpp"', "cli/ may not use ring/plain.hpp"),
        ("api/keys.hpp", '#include "ring/keys.hpp"', "storage/ may not use ring/keys.hpp"),
        ("formats/armor.cpp", "#include <sqlite3.h>", "formats/ may not use sqlite3.h"),
        ("bindings/c/keys.cpp", '#include "api/keys.hpp"', "bindings/c/ may not use api/"),
        (
            "bindings/python/keys.cpp",
            '#include "../c/status.hpp"',
            "python/ may not use bindings/c",
        ),
        ("include/oneof/oneof.h", '#include "core/base/bytes.hpp"', "include/ may not use core/"),
        ("api/keys.cpp", 'const char* hint = "add --force";', "only cli/ may name a flag"),
    ],
)
def test_a_planted_breach_is_named(file, line, blamed):
    rooms = "include core merkle ring group formats api storage unpack net cli bindings"
    for room in rooms.split():
        shutil.copytree(ROOT / room, room, ignore=shutil.ignore_patterns("node_modules"))
    Path(file).write_text(Path(file).read_text() + line + "\n")
    done = check(".")
    assert done.returncode == 1 and blamed in done.stdout
