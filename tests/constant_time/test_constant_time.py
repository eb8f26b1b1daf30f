"""No branch or address depends on a secret, and both checks fire on a planted leak."""

import os
import subprocess
from pathlib import Path

import pytest
from support import BINARY, ROOT, SANITIZED

pytestmark = pytest.mark.skipif(SANITIZED, reason="valgrind cannot run a sanitized program")


def under_valgrind(*words, disabled=""):
    program = ["valgrind", "--error-exitcode=9", BINARY.parent / "oneof_constant_time", *words]
    environment = os.environ | {"ONEOF_CPU_DISABLE": disabled}
    return subprocess.run(program, capture_output=True, text=True, env=environment, check=False)


@pytest.mark.parametrize(("mode", "disabled"), [("whole", ""), ("kernels", "all")])
def test_valgrind_sees_no_leak(mode, disabled):
    done = under_valgrind(mode, disabled=disabled)
    assert done.returncode == 0, done.stderr
    assert "ERROR SUMMARY: 0 errors" in done.stderr


def test_valgrind_sees_a_planted_leak():
    done = under_valgrind("leak")
    assert done.returncode == 9 and "uninitialised value" in done.stderr


def test_memory_sanitizer_sees_no_leak_in_the_hidden_kernels_and_a_planted_one():
    if not {"vaes", "vpclmulqdq", "sha_ni"} <= set(Path("/proc/cpuinfo").read_text().split()):
        pytest.skip("this processor lacks VAES, VPCLMULQDQ or SHA-NI")
    sources = [
        "tests/constant_time/under_msan.cpp",
        "core/kernels/aes_vaes.cpp",
        "core/kernels/field_vpclmul.cpp",
        "core/kernels/sha_ni.cpp",
    ]
    flags = ["-std=c++20", "-O2", "-fsanitize=memory", "-mavx2", "-maes", "-mvaes", "-msha"]
    flags += ["-mpclmul", "-mvpclmulqdq"]
    subprocess.run(
        ["clang++", *flags, "-I.", *sources, "-o", Path.cwd() / "check"], cwd=ROOT, check=True
    )
    clean = subprocess.run(["./check"], capture_output=True, text=True, check=False)
    assert clean.returncode == 0, clean.stderr
    planted = subprocess.run(["./check", "leak"], capture_output=True, text=True, check=False)
    assert "use-of-uninitialized-value" in planted.stderr
