"""Runs the `sh` blocks of each page under docs/ that is marked as tested, exactly as written."""

import os
import re
import subprocess
import sys
import textwrap
from pathlib import Path

import pytest
from support import ROOT, SANITIZED, User

DOCS = ROOT / "docs"
MARK = "<!-- tested -->"


def blocks(page, language):
    fenced = re.findall(rf"^ *```{language}\n(.*?)^ *```$", page.read_text(), re.M | re.S)
    return [textwrap.dedent(block) for block in fenced]


def leaking(reader, printed):
    verified = reader.json("verify", "memo.txt", "--ring", "staff.txt")
    assert (verified["kind"], verified["members"]) == ("ring", 8)
    assert printed.count("Valid: memo.txt was signed") == 2
    assert Path("received.txt").read_bytes() == Path("memo.txt").read_bytes()
    assert "2 of 2 files valid, all by one signer among 8 members." in printed
    assert "Valid: statement.txt" in printed
    assert "Valid: memo.txt was co-signed by 2 members" in printed
    assert "Refused with status 1" in printed
    assert printed.count("Valid: report.txt was signed by one of 8 SSH keys") == 2
    assert "The list has changed." in printed and "'new@example.org'" in printed
    assert "1 known contact, 0 keys of your own, 7 unknown keys" in printed


def polls(reader, printed):
    with_tellers, without_tellers = blocks(DOCS / "polls.md", "text")
    assert "Yours is in this bundle." in printed and with_tellers in printed
    assert "The ballot with that receipt was counted for: yes; Dee, Eli\n" in printed
    assert printed.count(without_tellers) == 2
    assert "The box digest is the same." in printed
    assert "The ballot with that receipt was counted for: yes\n" in printed


def groups(reader, printed):
    signer = reader.json("--wallet", "ana.db", "key", "show", "me")["public_key"]
    assert f"{signer}: ana" in printed and f"proven to be {signer}" in printed
    assert "(budget dispute)" in printed and "ana (budget dispute)" not in printed
    assert f"Signed under roster 1 by {signer}\n" in printed  # By the restored backup.
    assert printed.count("Valid: budget.txt") == 4 and "Refused with status 1" in printed
    for wallet, roles in {"manager": [], "ben": ["manager"], "cy": ["member"]}.items():
        listed = reader.json("--wallet", f"{wallet}.db", "group", "list")["groups"]
        assert [group["role"] for group in listed] == roles


PROMISES = {"leaking.md": leaking, "polls.md": polls, "groups.md": groups}
MARKED = {page.name for page in DOCS.glob("*.md") if MARK in page.read_text().splitlines()}


@pytest.mark.parametrize("name", sorted(MARKED | PROMISES.keys()))
def test_page_runs_as_written(name, tmp_path, monkeypatch):
    commands = blocks(DOCS / name, "sh")
    assert name in MARKED and commands
    if SANITIZED and "faketime " in "".join(commands):
        pytest.skip("a sanitizer must be the first library loaded")
    script = tmp_path / "page.sh"
    script.write_text("".join(commands))
    reader = User(tmp_path / "home", "the reader's passphrase")
    (tmp_path / "scratch").mkdir()
    monkeypatch.chdir(tmp_path / "scratch")
    done = subprocess.run(
        ["bash", "-euo", "pipefail", script],
        env=reader.env
        | {
            "PATH": f"{Path(sys.executable).parent}{os.pathsep}{reader.env['PATH']}",
            "PYTHONPATH": str(ROOT / "verifier"),
        },
        stdin=subprocess.DEVNULL,
        capture_output=True,
        text=True,
        start_new_session=True,
        timeout=600,
        check=False,
    )
    assert done.returncode == 0, done.stdout + done.stderr
    if name in PROMISES:
        PROMISES[name](reader, done.stdout)


@pytest.mark.parametrize(
    ("language", "example"),
    [
        ("cpp", "sign_and_verify/main.cpp"),
        ("c", "c/main.c"),
        ("python", "python/sign_and_verify.py"),
        ("go", "go/main.go"),
    ],
)
def test_the_code_shown_is_part_of_an_example_that_is_run(language, example):
    def unindented(text):
        return "\n".join(line.strip() for line in text.splitlines())

    [shown] = blocks(DOCS / "interop.md", language)
    assert unindented(shown) in unindented((ROOT / "examples" / example).read_text())
