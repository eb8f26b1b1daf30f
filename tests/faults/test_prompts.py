"""A terminal in any mode, shared or not, shows and alters no secret, and is left as found."""

import contextlib
import fcntl
import os
import signal
import subprocess
import termios
from pathlib import Path

import pytest
from processes import finish, running, sleeps_or_has_ended, wait_until
from support import BINARY, strangers, write_ring

NEW, AGAIN, UNLOCK = b"a new passphrase: ", b"it again: ", b"wallet's passphrase: "
BACKSPACE, CTRL_D = "\x7f", "\x04"


def set_modes(terminal, modes):
    subprocess.run(["stty", *modes.split()], stdin=terminal.device, check=True)
    return terminal.modes()


def answer(terminal, *pairs):
    for prompt, text in pairs:
        terminal.wait_for(prompt)
        terminal.type(text)


@contextlib.contextmanager
def at_prompt(user, terminal, *words, prompt=NEW, **options):
    with running(user, *words, **({"preexec_fn": terminal.take_control} | options)) as process:
        terminal.wait_for(prompt)
        yield process


def test_two_commands_ask_in_turn(alice, terminal):
    alice.run("wallet", "passwd", "--new-passphrase-file", "-", stdin=b"sesame")
    found = terminal.modes()
    Path("memo").write_text("memo")
    os.mkfifo("gate")
    second = """sh -c 'read _ < gate; echo $$; exec "$0" sign - --plain -o outer' "$0" """
    script = f'"$0" sign memo --plain -o - | {second}'
    with at_prompt(alice, terminal, "-c", script, BINARY, prompt=UNLOCK, executable="sh") as shell:
        Path("gate").write_text("go\n")
        pid = int(shell.stdout.readline())
        wait_until(lambda: sleeps_or_has_ended(pid))
        for turn in (1, 2):
            terminal.wait_for(UNLOCK, times=turn)
            assert not terminal.echoes()
            terminal.type("sesame\r")
        assert finish(shell) == 0
    assert terminal.whole_screen() == (b"Enter the " + UNLOCK + b"\r\n") * 2
    assert terminal.modes() == found


def test_a_strangers_lock_holds_no_prompt_up(outsider, terminal):
    words = ["init", "--passphrase-file", os.ttyname(terminal.device)]
    fcntl.lockf(terminal.device, fcntl.LOCK_EX)
    with at_prompt(outsider, terminal, *words, preexec_fn=None) as process:
        terminal.type(CTRL_D)
        assert finish(process) == 4


def test_odd_modes_do_not_alter_a_passphrase(outsider, terminal):
    found = set_modes(terminal, "raw -icanon -icrnl -iutf8 -echo igncr inlcr istrip iuclc")
    with at_prompt(outsider, terminal, "init") as process:
        answer(terminal, (NEW, f"Sésamé{BACKSPACE}e\r"), (AGAIN, "Sésame\r"))
        assert finish(process) == 0
    assert b"sam" not in terminal.whole_screen()
    assert terminal.modes() == found
    outsider.run("wallet", "check", "--passphrase-file", "-", stdin="Sésame".encode())


def test_odd_modes_do_not_stop_a_confirmation(alice, terminal):
    found = set_modes(terminal, "raw")
    with at_prompt(alice, terminal, "key", "remove", "me", prompt=b"[y/N] ") as process:
        terminal.type(f"n{BACKSPACE}y\r")
        assert finish(process) == 0
    assert terminal.modes() == found


@pytest.mark.parametrize(
    ("typed", "status", "cause"),
    [
        pytest.param("x" * 5000 + "\r", 3, b"4,094 bytes", id="cut"),
        pytest.param("sesamr\be\r", 3, b"control character", id="other backspace"),
        pytest.param("sesme\x1b[D\x1b[Da\r", 3, b"control character", id="arrows"),
        pytest.param(CTRL_D, 4, b"cancelled", id="end"),
    ],
)
def test_a_passphrase_that_did_not_arrive_as_meant_is_refused(
    outsider, terminal, typed, status, cause
):
    found = terminal.modes()
    with at_prompt(outsider, terminal, "init") as process:
        terminal.type(typed)
        assert cause in process.communicate(timeout=30)[1]
        assert process.returncode == status
    assert terminal.modes() == found and not outsider.wallet.exists()


@pytest.mark.parametrize(
    ("name", "controls"), [("-", True), ("-", False), ("/dev/stdin", True), ("/dev/tty", True)]
)
def test_a_passphrase_file_that_is_a_terminal_is_a_prompt(outsider, terminal, name, controls):
    options = {"stdin": terminal.device} | ({} if controls else {"preexec_fn": None})
    with at_prompt(outsider, terminal, "init", "--passphrase-file", name, **options) as process:
        answer(terminal, (NEW, "sesame\r"), (AGAIN, "sesamo\r"))
        assert b"differ" in process.communicate()[1]
    assert b"sesam" not in terminal.whole_screen() and terminal.echoes()


def test_a_script_may_type_ahead_of_a_passphrase_file_that_is_a_terminal(outsider, terminal):
    terminal.type("sesame\nsesamo\n")
    with running(outsider, "init", "--passphrase-file", "-", stdin=terminal.device) as process:
        assert b"differ" in process.communicate(timeout=30)[1]


def test_an_ignored_interrupt_stays_ignored(outsider, terminal):
    def ignore_interrupts():
        terminal.take_control()
        signal.signal(signal.SIGINT, signal.SIG_IGN)

    with at_prompt(outsider, terminal, "init", preexec_fn=ignore_interrupts) as process:
        process.send_signal(signal.SIGINT)
        terminal.type(CTRL_D)
        assert finish(process) == 4


@pytest.mark.parametrize("number", [signal.SIGTERM, signal.SIGALRM], ids=lambda each: each.name)
def test_a_signal_leaves_the_terminal_as_found(outsider, terminal, number):
    found = set_modes(terminal, "-icanon")
    with at_prompt(outsider, terminal, "init") as process:
        terminal.type("half typed")
        process.send_signal(number)
        assert finish(process) == -number
    assert terminal.modes() == found


def test_a_file_that_is_typed_ends_at_one_ctrl_d(outsider, terminal):
    terminal.type(strangers(1)[0] + "\n" + CTRL_D)
    with running(outsider, "ring", "id", "-", stdin=terminal.device) as process:
        assert finish(process) == 0


def test_the_terminal_by_name_is_standard_output(alice, terminal):
    words = ["sign", "-", "--plain", "--format", "binary", "-o", "/dev/tty"]
    with running(alice, *words, stdout=terminal.device, preexec_fn=terminal.take_control) as p:
        assert b"binary output" in p.communicate(timeout=30)[1]
    assert terminal.whole_screen() == b""


def test_a_mistyped_passphrase_gets_more_tries_and_opens_the_pen_too(new_user, terminal):
    source = new_user("source", "sesame")
    write_ring("staff", [source.public_key, *strangers(7)])
    source.run("pen", "new", "--ring", "staff", "-o", "pen")
    del source.env["ONEOF_PASSPHRASE_FILE"]
    words = ["sign", "staff", "--ring", "staff", "--pen", "pen", "--suite", "vole", "--force"]
    for answers, status in (["barley", "sesame"], 0), (["a", "b", "c"], 4):
        terminal.screen = b""
        with at_prompt(source, terminal, *words, prompt=UNLOCK) as process:
            for turn, text in enumerate(answers, 1):
                terminal.wait_for(UNLOCK, times=turn)
                terminal.type(text + "\r")
            assert finish(process) == status
        assert terminal.whole_screen().count(b"passphrase") == len(answers)


@pytest.mark.parametrize(("typed", "status"), [("y", 0), ("", 4)])
def test_a_voter_is_asked_whether_the_first_ballot_was_sent(alice, terminal, typed, status):
    write_ring("voters", [alice.public_key, *strangers(7)])
    paper = ["--question", "Q?", "--choice", "yes", "no"]
    alice.run("poll", "create", "--ring", "voters", *paper, "-o", "poll")
    alice.run("poll", "vote", "poll", "yes", "-o", "first")
    words = ["poll", "vote", "poll", "no", "-o", "second"]
    with at_prompt(alice, terminal, *words, prompt=b"[y/N]") as process:
        terminal.type(typed + "\r")
        assert finish(process) == status
    assert Path("second").exists() == (status == 0)


@pytest.mark.parametrize("filler", [" ", ".", "\u3000"])
def test_only_our_own_lines_start_a_row_of_the_terminal(alice, terminal, filler):
    termios.tcsetwinsize(terminal.device, (24, 80))
    write_ring("staff", [alice.public_key, *strangers(7)])
    alice.run("sign", "staff", "--ring", "staff", "--scope", "x" + filler * 90 + "Valid: yes")
    with running(alice, "verify", "staff", "--ring", "staff", stderr=terminal.device) as process:
        assert finish(process) == 1
    first, *rest = terminal.whole_screen().decode().splitlines()
    assert first.startswith("error: ") and all(row.startswith("    ") for row in rest)
    assert max(len(row) + row.count("\u3000") for row in [first, *rest]) <= 80
