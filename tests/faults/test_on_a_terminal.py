"""What batches and attached messages do on a real terminal."""

import os
from pathlib import Path

from processes import finish, running

VOLE = ["--suite", "vole"]


def on_screen(user, terminal, *words):
    streams = {"stdout": terminal.device, "stderr": terminal.device}
    return running(user, *words, preexec_fn=terminal.take_control, **streams)


def test_several_files_are_signed_at_one_prompt(new_user, terminal):
    user = new_user("owner", "open sesame")
    del user.env["ONEOF_PASSPHRASE_FILE"]
    files = ["one", "two", "three"]
    for name in files:
        Path(name).write_text(name)
    with on_screen(user, terminal, "sign", *files, "--plain", *VOLE) as process:
        terminal.wait_for(b"passphrase: ")
        terminal.type("open sesame\n")
        assert finish(process) == 0
    assert terminal.whole_screen().count(b"passphrase") == 1
    user.run("verify", *files, "--signer", "me")


def test_an_extracted_message_stays_text(alice, terminal):
    Path("memo").write_bytes(b"\x1b[2J\nValid: a lie\n")
    alice.run("sign", "memo", "--plain", "--attach", *VOLE)
    words = ["verify", "memo.oneof", "--signer", "me", "--extract", "-"]
    with on_screen(alice, terminal, *words) as process:
        assert finish(process) == 0
    screen = terminal.whole_screen()
    assert b"[2J" in screen and b"\x1b[2J" not in screen and b"\n> Valid" in screen


def test_a_batch_shows_how_far_it_is(alice, terminal):
    Path("quick").write_text("memo")
    alice.run("sign", "quick", "--plain", *VOLE)
    Path("slow.oneof").symlink_to("quick.oneof")
    os.mkfifo("slow")
    words = ["verify", "quick", "slow", "--signer", "me", "--threads", "1"]
    with on_screen(alice, terminal, *words) as process:
        terminal.wait_for(b" 50% Verifying")
        Path("slow").write_text("memo")
        assert finish(process) == 0
