"""Pipes, devices and other names for standard output carry a file whole, and nothing else."""

import array
import fcntl
import os
import resource
import stat
import termios
from pathlib import Path

import pytest
from processes import finish, limited, running, sleeps_or_has_ended, wait_until
from support import SANITIZED, strangers, write_ring

EXPORT = ["ring", "export", "ring.txt"]


@pytest.fixture(autouse=True)
def files(in_scratch_folder):
    Path("memo").write_text("memo")
    write_ring("ring.txt", strangers(100))
    os.symlink("/dev/stdout", "link")


@pytest.mark.parametrize("name", ["/dev/stdout", "/dev/fd/1", "link"])
def test_another_name_for_standard_output_is_as_the_dash(outsider, name):
    ring = outsider.run(*EXPORT, "-o", "-").stdout
    assert outsider.run(*EXPORT, "-o", name).stdout == ring
    assert outsider.json(*EXPORT, "-o", name) == outsider.json(*EXPORT, "-o", "-")
    Path("log").write_bytes(b"earlier\n")
    with open("log", "ab") as log, running(outsider, *EXPORT, "-o", name, stdout=log) as process:
        assert finish(process) == 0
    assert Path("log").read_bytes() == b"earlier\n" + ring


def test_a_backup_and_a_signature_survive_a_pipe(alice, outsider):
    passphrase = ["--export-passphrase-file", "memo"]
    backup = alice.run("wallet", "backup", *passphrase, "-o", "/dev/stdout").stdout
    assert outsider.json("wallet", "restore", "-", *passphrase, stdin=backup)["keys"] == 1
    signed = alice.run("sign", "memo", "--plain", "--format", "binary", "-o", "/dev/stdout")
    alice.run("verify", "memo", "--signer", "me", "-s", "-", stdin=signed.stdout)


def test_an_input_is_protected_as_standard_output_too(alice):
    sign = ["sign", "memo", "--plain", "--force", "-o", "/dev/stdout"]
    with open("memo", "ab") as memo, running(alice, *sign, stdout=memo) as process:
        assert finish(process) == 4
    assert Path("memo").read_text() == "memo"


def test_a_script_may_discard_both_file_and_report(outsider):
    words = ["--json", *EXPORT, "--format", "binary", "-o", os.devnull]
    with open(os.devnull, "wb") as null, running(outsider, *words, stdout=null) as process:
        assert finish(process) == 0


def waiting_bytes(pipe):
    count = array.array("i", [0])
    fcntl.ioctl(pipe, termios.FIONREAD, count)
    return count[0]


@pytest.mark.parametrize("stream", ["stdout", "stderr"])
def test_a_pipe_that_does_not_block_gets_all(outsider, stream):
    words = EXPORT if stream == "stdout" else ["inspect", "x" * 5000]
    whole = getattr(outsider.run(*words, status=None), stream)
    reading, writing = os.pipe()
    os.set_blocking(writing, False)
    assert fcntl.fcntl(writing, fcntl.F_SETPIPE_SZ, 4096) < len(whole)
    with running(outsider, *words, **{stream: writing}) as process, open(reading, "rb") as pipe:
        os.close(writing)
        wait_until(lambda: waiting_bytes(pipe) and sleeps_or_has_ended(process.pid))
        assert pipe.read() == whole


def test_a_pipe_that_does_not_block_gives_all(alice):
    reading, writing = os.pipe()
    os.set_blocking(reading, False)
    with running(alice, "sign", "-", "--plain", "-o", "memo.oneof", stdin=reading) as process:
        with open(writing, "wb", buffering=0) as pipe:
            pipe.write(b"me")
            wait_until(lambda: not waiting_bytes(pipe) and sleeps_or_has_ended(process.pid))
            pipe.write(b"mo")
        assert finish(process) == 0
    os.close(reading)
    alice.run("verify", "memo", "--signer", "me")


@pytest.mark.parametrize(("old", "new"), [(0o600, 0o600), (0o640, 0o640), (0o777, 0o644)])
def test_a_replaced_file_gains_no_readers(outsider, old, new):
    Path("memo").chmod(old)
    outsider.run(*EXPORT, "-o", "memo", "--force", umask=0o022)
    assert stat.S_IMODE(os.stat("memo").st_mode) == new


@pytest.mark.skipif(SANITIZED, reason="sanitizers reserve terabytes of address space")
def test_an_endless_device_is_refused_by_its_first_bytes(alice):
    for command in [
        "wallet restore /dev/zero --force",
        "key import /dev/zero",
        "group import /dev/zero",
        "poll show /dev/zero",
        "inspect /dev/zero",
        "export /dev/zero",
        "ring id /dev/zero",
        "verify memo --signer me -s /dev/zero",
        "circuit verify md5 /dev/zero --output 00",
    ]:
        message = alice.fails(
            3, "malformed", *command.split(), **limited(resource.RLIMIT_AS, 128 << 20)
        )
        assert "/dev/zero: it is neither a oneof file nor" in message


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "utf-16-be"])
def test_armor_is_still_found_after_much_text(alice, encoding):
    armor = alice.run("sign", "memo", "--plain", "-o", "-").stdout.decode()
    Path("memo.oneof").write_text("a Ā line\n" * 150_000 + armor, encoding=encoding)
    alice.run("verify", "memo", "--signer", "me")
