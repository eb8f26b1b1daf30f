"""Runs the `sh` blocks of each page under docs/ that is marked as tested, exactly as written.

Also runs the README's example, and follows the links between the pages.
"""

import os
import re
import shutil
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


def publishing(reader, printed):
    verified = reader.json("--wallet", "members.db", "ring", "import", "staff.ring")
    assert (verified["roster"], verified["members"]) == (3, 2)


def joining(reader, printed):
    opened = reader.json("--wallet", "manager.db", "open", "budget.txt", "--group", "board")
    assert opened["member"] == "Ana"


def polls(reader, printed):
    _diagram, with_tellers, without_tellers = blocks(DOCS / "polls.md", "text")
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


PROMISES = {
    "leaking.md": leaking,
    "publishing.md": publishing,
    "polls.md": polls,
    "groups.md": groups,
    "joining.md": joining,
}
# A sequel is practised on the files that another page leaves behind.
SEQUELS = {"leaking.md": ["verifying.md"]}
MARKED = {page.name for page in DOCS.glob("*.md") if MARK in page.read_text().splitlines()}
FIRST_PAGES = (MARKED | PROMISES.keys()).difference(*SEQUELS.values())


def run_script(reader, script):
    done = subprocess.run(
        ["bash", "-euo", "pipefail", "-c", script],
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
    return done.stdout


@pytest.fixture
def reader(tmp_path, monkeypatch):
    """Someone who has no wallet yet, in an empty folder."""
    (tmp_path / "scratch").mkdir()
    monkeypatch.chdir(tmp_path / "scratch")
    return User(tmp_path / "home", "the reader's passphrase")


@pytest.mark.parametrize("name", sorted(FIRST_PAGES))
def test_page_runs_as_written(name, reader):
    script = ""
    for page in [name, *SEQUELS.get(name, [])]:
        commands = blocks(DOCS / page, "sh")
        assert page in MARKED and commands
        script += "".join(commands)
    if SANITIZED and "faketime " in script:
        pytest.skip("a sanitizer must be the first library loaded")
    printed = run_script(reader, script)
    if name in PROMISES:
        PROMISES[name](reader, printed)


def test_the_readme_shows_what_its_example_prints(reader):
    def without_ids(text):
        return re.sub(r"[0-9a-f]{64}", "ID", text)

    shown = "".join(blocks(ROOT / "README.md", "console"))
    prompt = re.compile(r"^\$ (.*\n)", re.M)
    shutil.copy(ROOT / "examples/staff.txt", ".")
    reader.run("init", "--no-passphrase")
    printed = run_script(reader, "".join(prompt.findall(shown)))
    assert "Valid: " in printed and without_ids(printed) == without_ids(prompt.sub("", shown))


def prose_of(page):
    return re.sub(r"^ *```.*?^ *```$", "", page.read_text(), flags=re.M | re.S)


def anchors_of(page):
    headings = re.findall(r"^#+ (.*)", prose_of(page), re.M)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def test_every_relative_link_leads_to_a_file_and_a_heading():
    broken = []
    for page in [*ROOT.glob("*.md"), *DOCS.glob("*.md")]:
        for path, anchor in re.findall(r"\]\(([\w./-]*)(?:#([\w-]+))?\)", prose_of(page)):
            target = page.parent / path if path else page
            if not target.exists() or (anchor and anchor not in anchors_of(target)):
                broken.append(f"{page.name}: {path}#{anchor}")
    assert broken == []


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
