#!/usr/bin/env python3
"""Removes each check of each verifier, and each field of each statement, one at a time, and
shows that some test then fails. Arguments such as `group/` limit it to paths that start so.

It builds one copy of the sources in which the variable REMOVED picks the line to leave out. A first
run removes nothing, and notes which test cases depend on each line. Only those are run without it.
"""

import os
import re
import resource
import signal
import subprocess
import sys
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
COPY = ROOT / "build-checks"
CPU_SECONDS = 120
# This only ends a test that sleeps for ever. A busy machine could cause it, so it is no catch.
PATIENCE_SECONDS = 1800
NOTHING = -1

# Each file, with the groups of tests that are about it.
CHECKED_FILES = {
    "core/base/binary_fields.cpp": "formats,systems",
    "core/base/cursor.cpp": "core",
    "core/base/header.cpp": "formats,vole,api",
    "core/kkw/verifier.cpp": "core",
    "core/kkw/interactive.cpp": "live",
    "core/vole/parameters.cpp": "vole",
    "core/vole/setting.hpp": "vole",
    "core/vole/verifier.cpp": "vole",
    "core/zkboo/zkboo.cpp": "systems",
    "core/garble/protocol.cpp": "live",
    "core/systems/circuit_proof.cpp": "systems",
    "core/systems/live.cpp": "live",
    "merkle/lookup.cpp": "merkle",
    "ring/chain.cpp": "ring",
    "ring/day.cpp": "ring",
    "ring/history.hpp": "ring,group",
    "ring/member.cpp": "ring",
    "ring/pen.cpp": "ring",
    "ring/plain.cpp": "ring",
    "ring/published.cpp": "ring",
    "ring/ring.cpp": "ring,vole",
    "ring/signature.cpp": "ring",
    "group/group_file.cpp": "group,api",
    "group/history.cpp": "group",
    "group/joining.cpp": "group",
    "group/manager.cpp": "group",
    "group/opening.cpp": "group",
    "group/roster.cpp": "group",
    "group/seal.cpp": "group,api",
    "group/signature.cpp": "group",
    "poll/ballot.cpp": "poll,api",
    "poll/bundle.cpp": "poll,api",
    "poll/envelope.cpp": "poll,api",
    "poll/paper.cpp": "poll,api",
    "poll/poll.cpp": "poll,api",
    "poll/teller.cpp": "poll,api",
    "poll/telling.cpp": "poll,api",
    "ssh/signature.cpp": "ssh",
    "api/batches.cpp": "api",
    "api/bundles.cpp": "api",
    "api/counting.cpp": "api,poll",
    "api/handover.cpp": "storage",
    "api/letters.cpp": "api",
    "api/opening.cpp": "api,storage",
    "api/polls.cpp": "api",
    "api/published.cpp": "api",
    "api/seals.cpp": "api",
    "api/signatures.cpp": "api",
    "api/verifying.cpp": "api,ring",
}
STATEMENT_FILES = [
    "core/builtin/builtin.cpp",
    "core/circuit/netlist.cpp",
    "core/hash/domain.cpp",
    "core/hash/hedged.hpp",
    "core/hash/sampler.hpp",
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
    "merkle/lookup.cpp",
    "ring/chain.cpp",
    "ring/member.cpp",
    "ring/pen.cpp",
    "ring/plain.cpp",
    "ring/published.cpp",
    "ring/ring.cpp",
    "ring/signature.cpp",
    "group/manager.cpp",
    "group/opening.cpp",
    "group/roster.cpp",
    "group/signature.cpp",
    "poll/ballot.cpp",
    "poll/bundle.cpp",
    "poll/poll.cpp",
    "poll/teller.cpp",
    "poll/telling.cpp",
    "ssh/keys.cpp",
    "ssh/signature.cpp",
]
REFUSAL = re.compile(r"\s*\{?\s*(throw|return (false|std::nullopt|\{?(Verdict::|verdict)))")
# Debian's libsodium makes this check itself. The page's vectors test it against one that does not.
PAGE_ONLY = "slips_past_sodium"
NEVER, ALWAYS = "({text}) && !{on}", "({text}) || {on}"
# The comparisons that end a verifier, and what each becomes.
LAST_WORDS = {
    r"return ((?:proof\.challenge|digest_of|commit\()[^;]*|ct::equal[^;]*!= 0);": ALWAYS,
    r"(?:return| =)\s+([^;?{}]+) \? Verdict::kValid :": ALWAYS,
    r"return ([^;?{}]+) \? Verdict::kSinceRevoked :": NEVER,
}
SWITCH = """
#include <atomic>
#include <cstdio>
#include <cstdlib>
inline bool removed(int number) {
  static const int chosen = std::getenv("REMOVED") ? std::atoi(std::getenv("REMOVED")) : -2;
  static std::atomic<bool> noted[1000];
  if (chosen == -1 && !noted[number].exchange(true)) std::fprintf(stderr, "<needs %d>", number);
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


@dataclass(frozen=True, order=True)
class Case:
    seconds: float
    group: str
    place: int  # In its group, from 1.
    needs: frozenset[int]  # The removals that would change its course.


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
            condition = text[match.end() : end]
            if REFUSAL.match(text, end + 1) and ";" not in condition and PAGE_ONLY not in condition:
                declared = re.match(r"const auto (\w+) =", condition)
                never = f"{{text}}; {declared[1]} && !{{on}}" if declared else NEVER
                yield Removal(file, match.end(), end, never, tests)
        for pattern, replacement in LAST_WORDS.items():
            for match in re.finditer(pattern, text):
                yield Removal(file, match.start(1), match.end(1), replacement, tests)
    for file in STATEMENT_FILES:
        for match in re.finditer(r'\.add\(("[^"]+"),', (ROOT / file).read_text()):
            yield Removal(file, match.start(1), match.end(1), '{on} ? "" : {text}', "frozen")


def with_switches(file: str, text: str, found: list[Removal]) -> str:
    for number, removal in sorted(enumerate(found), key=lambda item: -item[1].start):
        if removal.file == file:
            old = text[removal.start : removal.end]
            new = removal.replacement.format(on=f"removed({number})", text=old)
            text = text[: removal.start] + new + text[removal.end :]
    if file == "core/hash/transcript.hpp":
        add = "ByteView value) {"
        return text.replace(add, add + "if (label.empty()) return *this;")
    return text + SWITCH if file == "core/base/bytes.hpp" else text


def build_with_switches(found: list[Removal]) -> None:
    listed = subprocess.check_output(["git", "ls-files"], cwd=ROOT, text=True).splitlines()
    for file in listed:
        data = (ROOT / file).read_bytes()
        if file.endswith((".cpp", ".hpp")):
            data = with_switches(file, data.decode(), found).encode()
        copy = COPY / file
        if not copy.exists() or copy.read_bytes() != data:  # A second run builds what changed.
            copy.parent.mkdir(parents=True, exist_ok=True)
            copy.write_bytes(data)
    options = [
        "-GNinja",
        "-DONEOF_TESTS=ON",
        "-DCMAKE_UNITY_BUILD=ON",
        "-DCMAKE_UNITY_BUILD_BATCH_SIZE=0",
    ]
    subprocess.run(["cmake", "-S", COPY, "-B", COPY / "out", *options], check=True)
    cores = str(len(os.sched_getaffinity(0)))
    build = ["--parallel", cores, "--target", "oneof_tests", "oneof_api_tests"]
    subprocess.run(["cmake", "--build", COPY / "out", *build], check=True)


def run_tests(number: int, group: str, *options: str) -> subprocess.CompletedProcess[str]:
    program = "oneof_api_tests" if group == "api" else "oneof_tests"
    return subprocess.run(
        [COPY / "out" / program, f"--test-case={group}:*", "--abort-after=1", *options],
        env=os.environ | {"REMOVED": str(number)},
        capture_output=True,
        text=True,
        errors="replace",
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_CPU, (CPU_SECONDS, CPU_SECONDS + 5)),
        timeout=PATIENCE_SECONDS,
        check=False,
    )


def run_case(number: int, group: str, place: int) -> subprocess.CompletedProcess[str]:
    return run_tests(number, group, f"--first={place}", f"--last={place}")


def cpu_seconds_of_children() -> float:
    return resource.getrusage(resource.RUSAGE_CHILDREN).ru_utime


def cases_of(group: str) -> Iterator[Case]:
    counted = re.search(r"filters: (\d+)", run_tests(NOTHING, group, "--count").stdout)
    if not counted:
        sys.exit(f"Cannot count the test cases of {group}")
    for place in range(1, int(counted.group(1)) + 1):
        before = cpu_seconds_of_children()
        done = run_case(NOTHING, group, place)
        seconds = cpu_seconds_of_children() - before
        # A case that comes near the limit by itself would pass for a hang.
        if done.returncode != 0 or seconds > CPU_SECONDS / 2:
            sys.exit(
                f"With nothing removed, case {place} of {group} fails or is slow:\n{done.stdout}"
            )
        needs = frozenset(map(int, re.findall(r"<needs (\d+)>", done.stderr)))
        yield Case(seconds, group, place, needs)


def failing_test(number: int, cases: list[Case]) -> str | None:
    for case in cases:
        try:
            done = run_case(number, case.group, case.place)
        except subprocess.TimeoutExpired:
            continue
        if done.returncode == -signal.SIGXCPU:
            return "a hang"
        # SIGKILL comes from outside, as when the machine is short of memory.
        if done.returncode not in (0, -signal.SIGKILL):
            named = re.search(r"TEST CASE: +(.*)", done.stdout)
            return named.group(1) if named else "a crash"
    return None


def main() -> int:
    paths = tuple(sys.argv[1:]) or ("",)
    found = list(removals())
    build_with_switches(found)
    wanted = {number: each for number, each in enumerate(found) if each.file.startswith(paths)}
    groups = {group for removal in wanted.values() for group in removal.tests.split(",")}
    cases = sorted(case for group in groups for case in cases_of(group))
    missed = 0
    for number, removal in wanted.items():
        text = (ROOT / removal.file).read_text()
        line = text.count("\n", 0, removal.start) + 1
        what = " ".join(text[removal.start : removal.end].split())
        own = removal.tests.split(",")
        failure = failing_test(number, [c for c in cases if c.group in own and number in c.needs])
        missed += failure is None
        print(f"{removal.file}:{line}: {what}\n    {failure or 'NOT CAUGHT'}", flush=True)
    fields = sum(removal.tests == "frozen" for removal in wanted.values())
    print(f"{len(wanted) - fields} checks and {fields} fields removed; {missed} not caught")
    return 1 if missed else 0


if __name__ == "__main__":
    sys.exit(main())
