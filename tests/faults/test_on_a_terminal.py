"""What batches and attached messages do on a real terminal."""

import json
import os
from pathlib import Path

from processes import finish, running
from support import strangers, write_ring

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


def test_a_voter_is_asked_each_question_in_turn(alice, terminal):
    write_ring("voters", [alice.public_key, *strangers(7)])
    questions = [
        {"text": "Strike?", "choices": ["yes", "no"]},
        {"text": "Who?", "choices": ["2", "1", "3"], "choose": 2},
        {"text": "When?", "choices": ["now", "later"]},
    ]
    Path("paper").write_text(json.dumps({"questions": questions}))
    alice.run("poll", "create", "--ring", "voters", "--paper", "paper", "-o", "poll")
    with on_screen(alice, terminal, "poll", "vote", "poll", "-o", "ballot") as process:
        for times, typed in enumerate(["maybe", " Yes ", "1", "1", "3", ""], start=1):
            terminal.wait_for(b"press Enter", times)
            terminal.type(typed + "\n")
        terminal.wait_for(b"[y/N] ")
        terminal.type("y\n")
        assert finish(process) == 0
    assert b"marked twice" in terminal.whole_screen()
    counted = alice.json("poll", "count", "poll", "ballot")["questions"]
    marked = [[choice for choice, n in one["counts"].items() if n] for one in counted]
    assert marked == [["yes"], ["1", "3"], []]
