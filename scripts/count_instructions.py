#!/usr/bin/env python3
"""Counts the instructions of whole commands under qemu-user, whose times would mean nothing.
They are of suite 2, which uses every kernel, and is short enough to trace.

Usage: count_instructions.py QEMU [QEMU'S OPTION...] ONEOF
"""

import os
import subprocess
import sys
import tempfile
from collections import Counter
from collections.abc import Iterable
from pathlib import Path

VECTORS = Path(__file__).resolve().parent.parent / "tests" / "vectors"


def total_in(log: Iterable[bytes]) -> int:
    """qemu lists each block of code when it first meets it, and names it each time that it runs."""
    sizes: Counter[int] = Counter()
    runs: Counter[bytes] = Counter()
    start = None
    for line in log:
        if line.startswith(b"Trace"):
            runs[line.split(b"/", 2)[1]] += 1
        elif line.startswith(b"IN:"):
            start = None
        elif line.startswith(b"0x"):
            if start is None:
                start = int(line.partition(b":")[0], 16)
                sizes[start] = 0
            sizes[start] += 1
    return sum(count * sizes[int(address, 16)] for address, count in runs.items())


def instructions(emulated: list[str], words: list[str], disabled: str) -> int:
    command = [emulated[0], "-d", "in_asm,exec,nochain", *emulated[1:], *words, "--threads", "1"]
    environment = os.environ | {"ONEOF_CPU_DISABLE": disabled}
    with subprocess.Popen(
        command, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, env=environment
    ) as process:
        total = total_in(process.stderr or [])
    if process.returncode != 0 or total == 0:
        sys.exit(f"Cannot count: {' '.join(command)}")
    return total


def main() -> None:
    emulated = sys.argv[1:]
    if len(emulated) < 2:
        sys.exit(__doc__)
    with tempfile.TemporaryDirectory() as folder:
        os.environ["ONEOF_WALLET"] = f"{folder}/wallet"

        def output_of(*words: str) -> bytes:
            return subprocess.run([*emulated, *words], capture_output=True, check=True).stdout

        output_of("init", "--no-passphrase")
        ring = Path(folder) / "ring"
        others = output_of("ring", "export", str(VECTORS / "large-ring.json"))
        ring.write_bytes(others + output_of("key", "new", "me"))
        print("301 members, millions    ARMv8 portable")
        for job, flags in {"sign": ["--suite", "vole", "--force"], "verify": []}.items():
            words = [job, str(ring), "--ring", str(ring), *flags]
            tuned, portable = (instructions(emulated, words, off) / 1e6 for off in ("", "all"))
            print(f"{job:21} {tuned:8.1f} {portable:8.1f}", flush=True)


if __name__ == "__main__":
    main()
