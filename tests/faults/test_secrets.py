"""Secrets stay out of files, output, core dumps and the screen; so does needless progress."""

import base64
import contextlib
import json
import os
import re
import resource
import shutil
import signal
import sqlite3
import stat
import subprocess
from pathlib import Path

import pytest
from processes import (
    finish,
    journal_of,
    preloading,
    running,
    step_until,
    stepping,
)
from support import BINARY, SANITIZED

PASSPHRASE = "correct horse battery staple"
KEY_OFFSET = 9 + 1 + 32  # In an unencrypted export: the header, a flag and a checksum come first.
BAR = b"Reading the message"


def shows(data, secret):
    """Whether the secret is there as bytes, in hexadecimal, or in Base64 at any alignment."""
    forms = [secret, secret.hex().encode(), secret.hex().upper().encode()]
    forms += [base64.b64encode(secret[skip:][:24]) for skip in range(3)]
    return any(form in data or form in data.replace(b"\n", b"") for form in forms)


def rows_of(wallet, statement, *values):
    with contextlib.closing(sqlite3.connect(wallet, isolation_level=None)) as database:
        return database.execute(statement, values).fetchall()


def all_secrets(user):
    """Exports tracing keys and the manager's key too, by naming them in a copy of the wallet."""
    secrets = []
    for (public_key,) in rows_of(user.wallet, "SELECT public_key FROM secrets"):
        shutil.copy(user.wallet, "copy.db")
        rows_of("copy.db", "REPLACE INTO keys VALUES ('wanted', ?)", public_key)
        user.run("key", "export", "wanted", "--wallet", "copy.db", "--unencrypted", "-o", "clear")
        exported = Path("clear").read_bytes()
        contents = base64.b64decode(b"".join(exported.splitlines()[1:-1]))[KEY_OFFSET:]
        assert contents[32:] == b"wanted" and shows(exported, contents[:32])
        secrets.append(contents[:32])
        os.remove("clear")
    os.remove("copy.db")
    return secrets


def test_no_secret_is_in_any_file_or_output(alice):
    seen = {}

    def run(command, **options):
        done = alice.run(*command.split(), **options)
        seen[command] = done.stdout + done.stderr
        return done.stdout

    def catch_journal(command):
        """Takes the journal when it is complete, as the first write to the wallet shows."""
        before = alice.wallet.read_bytes()
        with stepping(alice, *command.split()) as (process, steps):
            step_until(steps, lambda: alice.wallet.read_bytes() != before)
            journal = seen[f"journal of {command}"] = journal_of(alice).read_bytes()
            assert stat.S_IMODE(journal_of(alice).stat().st_mode) == 0o600
            assert finish(process, steps) == 0
        return journal

    Path("memo").write_text("memo")
    run("key new other")
    run("group create board")
    for name in ["me", "other"]:
        run(f"group request board --key {name} --as {name} -o {name}.request")
    admitted = json.loads(run("--json group admit board me.request other.request"))
    code = admitted["credentials"][0]["code"]
    run("group join me.request.credential --code-file -", stdin=code.encode())
    for command in [
        "ring create staff me other",
        "sign memo --group board --format binary",
        "sign memo --ring staff --key me --scope poll --format json -o scoped",
        "sign memo --plain --key me -o plain",
        "open memo --group board --proof opening",
        "group export board -o board.group",
        "export me.request.credential",
        "--json group show board",
        "--json key list",
    ]:
        run(command)
    secrets = all_secrets(alice)
    assert len(secrets) == 5  # Two keys, a tracing key, the tracing seed and the manager's key.
    old_lock = [
        value
        for (value,) in rows_of(
            alice.wallet, "SELECT sealed FROM secrets UNION SELECT bare_key FROM lock"
        )
    ]

    passphrase = Path("passphrase")
    passphrase.write_text(PASSPHRASE)
    journal = catch_journal("wallet passwd --new-passphrase-file passphrase")
    assert all(value in journal for value in old_lock)
    assert not any(value in alice.wallet.read_bytes() for value in old_lock)
    alice.env["ONEOF_PASSPHRASE_FILE"] = str(passphrase)
    run("key export me -o me.key")
    run("inspect me.key")
    run("wallet backup -o backup")
    run("key export me --unencrypted -o -", status=2)
    catch_journal("key remove other --yes")

    passphrase.unlink()
    seen |= {path: path.read_bytes() for path in Path().rglob("*") if path.is_file()}
    for place, data in seen.items():
        assert not any(shows(data, secret) for secret in [*secrets, PASSPHRASE.encode()]), place
    for path in [alice.wallet, "me.key", "backup", "me.request.credential"]:
        assert stat.S_IMODE(os.stat(path).st_mode) == 0o600, path


def test_removed_key_leaves_no_trace_in_the_wallet(alice):
    [(public_key, sealed)] = rows_of(alice.wallet, "SELECT public_key, sealed FROM secrets")
    assert sealed in alice.wallet.read_bytes()
    alice.run("key", "remove", "me", "--yes")
    assert sealed not in alice.wallet.read_bytes() and public_key not in alice.wallet.read_bytes()


@contextlib.contextmanager
def signing_from_slow_pipe(user, **options):
    """Gives a process that is reading its message, and goes on until its input is closed."""
    with running(user, "sign", "-", "--plain", stdin=subprocess.PIPE, **options) as process:
        process.stdin.write(bytes(2 << 20))  # More than a pipe holds, so this waits for the reader.
        process.stdin.flush()
        yield process


@pytest.mark.skipif(SANITIZED, reason="sanitizers make mlock do nothing")
def test_keys_are_locked_against_swap(alice):
    with signing_from_slow_pipe(alice) as process:
        status = Path(f"/proc/{process.pid}/status").read_text()
    assert 0 < int(status.partition("VmLck:")[2].split()[0]) < 256  # In KiB.


@pytest.mark.skipif(SANITIZED, reason="a sanitizer must be the first library loaded")
def test_memory_that_cannot_be_locked_does_no_harm(alice):
    # A limit would not bind root.
    refusing = preloading('#include <stdio.h>\nint mlock() { puts("refused"); return -1; }', ".")
    Path("memo").write_text("memo")
    assert b"refused" in alice.run("sign", "memo", "--plain", env=refusing).stdout
    alice.run("verify", "memo", "--signer", "me")


# Tells of a freed block that has the passphrase, in bytes or in code points.
WATCHING_FREE = r"""
#define _GNU_SOURCE
#include <malloc.h>
#include <string.h>
#include <unistd.h>
void __libc_free(void *block);
void free(void *block) {
  const size_t size = malloc_usable_size(block);
  if (memmem(block, size, "walrus", 6) || memmem(block, size, L"walrus", 24)) write(1, "left", 4);
  __libc_free(block);
}
"""


@pytest.mark.skipif(SANITIZED, reason="a sanitizer must be the first library loaded")
@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "cp1252"])
def test_a_passphrase_is_not_left_in_freed_memory(alice, encoding):
    Path("passphrase").write_text("un café for the tall walrus in a hat\r\n", encoding=encoding)
    watching = preloading(WATCHING_FREE, ".")
    done = alice.run("wallet", "passwd", "--new-passphrase-file", "passphrase", env=watching)
    assert b"left" not in done.stdout


def allow_core_dumps():
    _, most = resource.getrlimit(resource.RLIMIT_CORE)
    resource.setrlimit(resource.RLIMIT_CORE, (most, most))


def dumps_core(process, number):
    process.send_signal(number)
    return os.waitid(os.P_PID, process.pid, os.WEXITED | os.WNOWAIT).si_code == os.CLD_DUMPED


def test_core_limit_is_zero(alice):
    with signing_from_slow_pipe(alice, preexec_fn=allow_core_dumps) as process:
        assert resource.prlimit(process.pid, resource.RLIMIT_CORE) == (0, 0)


@pytest.mark.parametrize("number", [signal.SIGABRT, signal.SIGSEGV], ids=lambda each: each.name)
def test_crash_dumps_no_core(alice, number):
    with subprocess.Popen(["cat"], stdin=subprocess.PIPE, preexec_fn=allow_core_dumps) as control:
        if not dumps_core(control, number):
            pytest.skip("this system dumps no cores at all")
    with signing_from_slow_pipe(alice, preexec_fn=allow_core_dumps) as process:
        assert not dumps_core(process, number)


def test_typed_passphrase_is_not_echoed(outsider, terminal):
    with running(outsider, "init", preexec_fn=terminal.take_control) as process:
        for prompt in [b"a new passphrase: ", b"it again: "]:
            terminal.wait_for(prompt)
            terminal.type(PASSPHRASE + "\n")
        assert finish(process) == 0
    assert PASSPHRASE.encode() not in terminal.whole_screen()
    assert terminal.echoes()
    outsider.run("key", "new", "me", "--passphrase-file", "-", stdin=PASSPHRASE.encode())


def test_echo_returns_after_ctrl_c(outsider, terminal):
    with running(outsider, "init", preexec_fn=terminal.take_control) as process:
        terminal.wait_for(b"passphrase: ")
        assert not terminal.echoes()
        terminal.type("half typed\x03")
        assert finish(process) == -signal.SIGINT
    assert terminal.echoes()
    assert b"half typed" not in terminal.whole_screen()
    assert not outsider.wallet.exists()


def test_echo_is_off_again_after_ctrl_z_and_fg(outsider, terminal):
    # An interactive shell turns the echo on when its job stops, and `fg` leaves it on.
    script = '"$0" init; stty echo; echo resuming; fg'
    with subprocess.Popen(
        ["bash", "-mc", script, BINARY],
        env=outsider.env,
        start_new_session=True,
        preexec_fn=terminal.take_control,
        **dict.fromkeys(["stdin", "stdout", "stderr"], terminal.device),
    ) as shell:
        try:
            terminal.wait_for(b"passphrase: ")
            terminal.type("\x1a")
            terminal.wait_for(b"resuming")
            terminal.wait_for(b"a new passphrase: ", times=2)
            assert not terminal.echoes()
            terminal.type("one\r")
            terminal.wait_for(b"it again: ")
        finally:
            shell.kill()  # The end of the session hangs up on its job.


def test_progress_shows_only_on_a_terminal_with_no_prompt(alice, terminal, other_terminal):
    subprocess.run(["stty", "-echo"], stdin=other_terminal.device, check=True)
    with (
        signing_from_slow_pipe(alice, stderr=other_terminal.device),
        signing_from_slow_pipe(alice) as redirected,
        signing_from_slow_pipe(alice, stderr=terminal.device) as watched,
    ):
        # The others began first, so they have been at work for longer still.
        terminal.wait_for(BAR, times=5)
        signature, _ = watched.communicate()
        other_signature, log = redirected.communicate()
    assert watched.returncode == redirected.returncode == 0
    for output in [signature, other_signature, log, other_terminal.whole_screen()]:
        assert BAR not in output and b"\r" not in output and b"\x1b" not in output
    # The last bar is erased before the next line. On a slow machine it is that of a later step.
    after_last_bar = terminal.whole_screen().rpartition(b"] ")[2]
    assert re.match(rb"[\w ]+\x1b\[K\r\x1b\[KA plain signature", after_last_bar)
