"""What the Python package adds to the library's time. The two take turns, on one thread.

Usage, with the package installed: python bench/python_overhead.py build/liboneof.so

Times are of the processor, so that other work matters less.
"""

import ctypes
import statistics
import tempfile
import time
from collections.abc import Callable
from typing import Literal

import oneof
from c_library import call, library, make, sized

Job = Callable[[], object]


def compare(title: str, native: Job, python: Job, rounds: int) -> None:
    times: dict[Job, list[float]] = {native: [], python: []}
    for turn in range(rounds):
        for job in (native, python) if turn % 2 else (python, native):
            start = time.process_time()
            job()
            times[job].append(1000 * (time.process_time() - start))
    ratio = statistics.median(p / n for p, n in zip(times[python], times[native], strict=True))
    medians = "".join(f"{statistics.median(each):12.3f}" for each in times.values())
    print(f"{title:28}{medians}{ratio - 1:+10.1%}")


def compare_signatures(suite: Literal["kkw", "vole"], members: int, rounds: int) -> None:
    keys = [oneof.SecretKey.generate() for _ in range(members)]
    key, ring = keys[0], oneof.Ring(key.public_key() for key in keys)
    signature = oneof.sign(key, ring, b"memo", suite=suite)

    c_key, c_ring = make("secret_key_from_bytes", *sized(bytes(key.to_bytes()))), ctypes.c_void_p()
    make("ring_decode", *sized(ring.encode()), None, ctypes.byref(c_ring))
    c_signature = make("signature_decode", *sized(signature.encode()))
    memo, options = make("message_new", *sized(b"memo")), make("options_new")
    call("options_set_threads", options, 1)
    call("options_set_suite", options, {"kkw": 1, "vole": 2}[suite])

    compare(
        f"sign, {suite}, ring of {members}",
        lambda: library.oneof_free(make("sign_for_ring", c_key, c_ring, memo, options)),
        lambda: oneof.sign(key, ring, b"memo", suite=suite, threads=1),
        rounds,
    )
    compare(
        f"verify, {suite}, ring of {members}",
        lambda: call("verify", c_signature, c_ring, memo, options),
        lambda: oneof.verify(signature, ring, b"memo", suite=suite, threads=1),
        rounds,
    )


def compare_messages(rounds: int) -> None:
    data = b"m" * (64 << 20)
    compare(
        "64 MiB of bytes",
        lambda: make("message_new", *sized(data)),
        lambda: oneof.Message.of(data),
        rounds,
    )
    with tempfile.TemporaryFile() as file:
        file.write(data)
        file.flush()
        # read(2) serves as a oneof_reader, with the descriptor as its context.
        read = ctypes.CDLL(None).read
        compare(
            "a file of 64 MiB",
            lambda: (file.raw.seek(0), make("message_read", read, file.fileno())),
            lambda: (file.raw.seek(0), oneof.Message.of(file)),
            rounds,
        )


print(f"{'Median':28}{'library, ms':>12}{'Python, ms':>12}{'added':>10}")
compare_signatures("vole", 2, 400)
compare_signatures("vole", 1024, 400)
compare_signatures("kkw", 1024, 30)
compare_messages(30)
