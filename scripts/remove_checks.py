#!/usr/bin/env python3
"""Removes each check of each verifier, and each field of each statement, one at a time, and
shows that some test then fails. Arguments such as `group/` limit it to paths that start so.

It builds one copy of the sources in which the variable REMOVED picks the line to leave out.
"""

import os
import re
import shutil
import subprocess
import sys
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
COPY = ROOT / "build-checks"

# Each file, with the groups of tests that are about it.
CHECKED_FILES = {
    "core/base/cursor.cpp": "core",
    "core/kkw/verifier.cpp": "core",
    "core/kkw/interactive.cpp": "live",
    "core/vole/verifier.cpp": "vole",
    "core/zkboo/zkboo.cpp": "systems",
    "core/garble/protocol.cpp": "live",
    "core/systems/circuit_proof.cpp": "systems",
    "core/systems/live.cpp": "live",
    "ring/pen.cpp": "ring",
    "ring/plain.cpp": "ring",
    "ring/poll.cpp": "ring",
    "ring/ring.cpp": "ring,vole",
    "ring/signature.cpp": "ring",
    "group/history.cpp": "group",
    "group/joining.cpp": "group",
    "group/opening.cpp": "group",
    "group/roster.cpp": "group",
    "group/seal.cpp": "group",
    "group/signature.cpp": "group",
}
STATEMENT_FILES = [
    "core/kkw/challenge.cpp",
    "core/vole/challenges.cpp",
    "core/garble/half_gates.cpp",
    "core/garble/protocol.cpp",
    "core/garble/transfer.cpp",
    "core/kkw/interactive.cpp",
    "core/systems/live.cpp",
    "core/systems/circuit_statement.cpp",
    "core/systems/statement.cpp",
    "core/zkboo/zkboo.cpp",
    "ring/member.cpp",
    "ring/pen.cpp",
    "ring/plain.cpp",
    "ring/poll.cpp",
    "ring/ring.cpp",
    "ring/signature.cpp",
    "group/manager.cpp",
    "group/opening.cpp",
    "group/roster.cpp",
    "group/signature.cpp",
]
REFUSAL = re.compile(r"\s*\{?\s*(throw|return (false|std::nullopt|Verdict::))")
SWITCH = """
#include <cstdlib>
inline bool removed(int number) {
  static const int chosen = std::atoi(std::getenv("REMOVED"));
  return number == chosen;
}
"""


@dataclass(frozen=True)
class Removal:
    file: str
    start: int  # The text from here to `end` is replaced.
    end: int
    replacement: str  # {on} is the switch, and {text} what stood there.
    tests: str


def closing_parenthesis(text: str, start: int) -> int:
    depth = 0
    for at in range(start, len(text)):
        depth += {"(": 1, ")": -1}.get(text[at], 0)
        if depth < 0:
            return at
    raise ValueError("unbalanced parentheses")


def removals() -> Iterator[Removal]:
    for file, tests in CHECKED_FILES.items():
        text = (ROOT / file).read_text()
        for match in re.finditer(r"\bif \(", text):
            end = closing_parenthesis(text, match.end())
            if REFUSAL.match(text, end + 1) and ";" not in text[match.end() : end]:
                yield Removal(file, match.end(), end, "!{on} && ({text})", tests)
        # The comparison that ends a verifier.
        for match in re.finditer(
            r"return ((?:proof\.challenge|digest_of|commit\()[^;]*|ct::equal[^;]*!= 0);", text
        ):
            yield Removal(file, match.start(1), match.end(1), "({text}) || {on}", tests)
    for file in STATEMENT_FILES:
        for match in re.finditer(r'\.add\(("[^"]+"),', (ROOT / file).read_text()):
            yield Removal(file, match.start(1), match.end(1), '{on} ? "" : {text}', "frozen")


def build_with_switches(found: list[Removal]) -> None:
    listed = subprocess.check_output(["git", "ls-files"], cwd=ROOT, text=True).splitlines()
    for file in listed:
        (COPY / file).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy2(ROOT / file, COPY / file)
    for number, removal in sorted(enumerate(found), key=lambda item: -item[1].start):
        text = (COPY / removal.file).read_text()
        old = text[removal.start : removal.end]
        new = removal.replacement.format(on=f"removed({number})", text=old)
        (COPY / removal.file).write_text(text[: removal.start] + new + text[removal.end :])
    with (COPY / "core/base/bytes.hpp").open("a") as header:
        header.write(SWITCH)
    transcript = COPY / "core/hash/transcript.hpp"
    add = "ByteView value) {"
    transcript.write_text(
        transcript.read_text().replace(add, add + "if (label.empty()) return *this;")
    )
    options = [
        "-GNinja",
        "-DONEOF_TESTS=ON",
        "-DCMAKE_UNITY_BUILD=ON",
        "-DCMAKE_UNITY_BUILD_BATCH_SIZE=0",
    ]
    subprocess.run(["cmake", "-S", COPY, "-B", COPY / "out", *options], check=True)
    subprocess.run(["cmake", "--build", COPY / "out", "--target", "oneof_tests"], check=True)


def failing_test(number: int, groups: set[str]) -> str | None:
    cases = ",".join(f"{group}:*" for listed in groups for group in listed.split(","))
    try:
        done = subprocess.run(
            [COPY / "out/oneof_tests", f"--test-case={cases}", "--abort-after=1"],
            env=os.environ | {"REMOVED": str(number)},
            capture_output=True,
            text=True,
            errors="replace",
            timeout=120 * len(groups),
            check=False,
        )
    except subprocess.TimeoutExpired:
        return "a hang"
    if done.returncode == 0:
        return None
    named = re.search(r"TEST CASE: +(.*)", done.stdout)
    return named.group(1) if named else "a crash"


def main() -> int:
    wanted = tuple(sys.argv[1:]) or ("",)
    found = [removal for removal in removals() if removal.file.startswith(wanted)]
    build_with_switches(found)
    if failure := failing_test(-1, {removal.tests for removal in found}):
        sys.exit(f"With nothing removed, this fails: {failure}")
    missed = 0
    for number, removal in enumerate(found):
        text = (ROOT / removal.file).read_text()
        line = text.count("\n", 0, removal.start) + 1
        what = " ".join(text[removal.start : removal.end].split())
        failure = failing_test(number, {removal.tests})
        missed += failure is None
        print(f"{removal.file}:{line}: {what}\n    {failure or 'NOT CAUGHT'}", flush=True)
    fields = sum(removal.tests == "frozen" for removal in found)
    print(f"{len(found) - fields} checks and {fields} fields removed; {missed} not caught")
    return 1 if missed else 0


if __name__ == "__main__":
    sys.exit(main())
