"""Interruptions and rival commands that could leave two owners, or lose a secret."""

import signal
from pathlib import Path

import pytest
from processes import finish, step_until, stepping, temporary_files
from support import strangers, write_ring


@pytest.mark.parametrize("is_taken", [False, True])
def test_of_two_pens_made_at_once_one_is_refused(alice, is_taken):
    write_ring("staff", [alice.public_key, *strangers(7)])
    if is_taken:
        Path("pen").write_text("no secret")
    words = ["pen", "new", "--ring", "staff", "-o", "pen", "--unencrypted", "--force"]
    with stepping(alice, *words) as (slow, steps):
        step_until(steps, temporary_files)
        name = alice.json(*words)["pen_name"]
        slow.send_signal(signal.SIGCONT)
        assert finish(slow, steps) == 4
    signed = alice.json("sign", "staff", "--ring", "staff", "--pen", "pen", "--suite", "vole")
    assert signed["pen_name"] == name


@pytest.mark.parametrize("ending", [signal.SIGINT, signal.SIGKILL])
def test_no_interruption_of_a_handover_leaves_two_managers(alice, ending):
    alice.run("group", "create", "board")
    before = alice.wallet.read_bytes()
    roles = set()
    for step in range(100):
        alice.wallet.write_bytes(before)
        with stepping(alice, "group", "handover", "board", "-o", "out", "--unencrypted") as run:
            process, steps = run
            if sum(1 for _ in zip(range(step + 1), steps, strict=False)) <= step:
                break
            process.send_signal(ending)
            finish(process, steps)
        files = [path for path in [Path("out"), *temporary_files()] if path.exists()]
        [group] = alice.json("group", "list")["groups"]
        roles.add(group["role"])
        assert group["role"] == "former_manager" or not files
        assert ending == signal.SIGKILL or group["role"] == "manager" or files == [Path("out")]
        for path in files:
            path.unlink()
    assert "former_manager" in roles
