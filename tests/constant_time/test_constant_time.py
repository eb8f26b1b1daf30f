"""No branch or address depends on a secret, and both checks fire on a planted leak."""

import os
import subprocess
from pathlib import Path

import pytest
from support import BINARY, ROOT, SANITIZED

pytestmark = pytest.mark.skipif(SANITIZED, reason="valgrind cannot run a sanitized program")


def under_valgrind(*words, disabled=""):
    known = f"--suppressions={ROOT}/tests/constant_time/libsodium.supp"
    program = [
        "valgrind",
        "--error-exitcode=9",
        known,
        BINARY.parent / "oneof_constant_time",
        *words,
    ]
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


# MemorySanitizer takes these two instructions for uses of their operands. Each gives way to one
# that it follows. That changes the values, but no branch and no address.
STAND_INS = [
    "-D__builtin_ia32_vgf2p8affineqb_v64qi(a,b,constant)=((a)^(b))",
    "-D__builtin_ia32_pternlogq512_mask(a,b,c,table,mask)=((a)^(b)^(c))",
]


@pytest.fixture(scope="module")
def under_msan(tmp_path_factory):
    folder = tmp_path_factory.mktemp("msan")

    def clang(*words):
        subprocess.run(["clang++", *words], cwd=folder, check=True)

    def instrument(*words):
        clang("-std=c++20", "-O2", "-fsanitize=memory", f"-I{ROOT}", "-c", "-emit-llvm", *words)

    def kernels(*names):
        return [ROOT / f"core/kernels/{name}.cpp" for name in names]

    wide = ["-mavx512bw", "-mavx512vl", "-mavx512vbmi", "-mgfni", "-maes", "-mvaes", *STAND_INS]
    instrument(*wide, *kernels("aes_vaes512", "sha_avx512", "slices_gfni"))
    narrow = ["-mavx2", "-maes", "-mvaes", "-msha", "-mpclmul", "-mvpclmulqdq"]
    driver = ROOT / "tests/constant_time/under_msan.cpp"
    instrument(*narrow, driver, *kernels("aes_vaes", "field_vpclmul", "sha_ni"))
    # The bitcode is optimised and has all its checks. Making fast machine code of it would double
    # the time of this test, and check nothing more.
    clang("-O0", "-c", *folder.glob("*.bc"))
    clang("-fsanitize=memory", *folder.glob("*.o"), "-o", "check")
    return folder / "check"


def needing(kernels, *features):
    missing = set(features) - set(Path("/proc/cpuinfo").read_text().split())
    skip = pytest.mark.skipif(bool(missing), reason=f"this processor lacks {sorted(missing)}")
    return pytest.param(kernels, marks=skip)


@pytest.mark.parametrize(
    "kernels",
    [
        needing("avx2", "vaes", "vpclmulqdq", "sha_ni"),
        needing("avx512", "avx512bw", "avx512vl", "avx512vbmi", "gfni", "vaes", "sha_ni"),
    ],
)
def test_memory_sanitizer_sees_no_leak_in_the_hidden_kernels_and_a_planted_one(under_msan, kernels):
    clean = subprocess.run([under_msan, kernels], capture_output=True, text=True, check=False)
    assert clean.returncode == 0, clean.stderr
    planted = subprocess.run(
        [under_msan, kernels, "leak"], capture_output=True, text=True, check=False
    )
    assert "use-of-uninitialized-value" in planted.stderr
