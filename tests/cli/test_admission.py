"""Admitting many: folders, slim credentials, files of codes, replays, and runs cut short."""

import json
import os
import shutil
import subprocess
from pathlib import Path

import pytest
from board import OPEN, SIGN, join, publish, request
from support import BINARY

ADMIT = ["group", "admit", "board"]


@pytest.fixture
def applicants(new_user, dee):
    """Dee and Eve, whose requests are in the folder `inbox`."""
    eve = new_user("Eve")
    eve.run("group", "import", "roster1")
    Path("inbox/more").mkdir(parents=True)
    shutil.move("Dee.request", "inbox")
    shutil.move(request(eve, "Eve"), "inbox/more")
    Path("inbox/.DS_Store").write_bytes(b"\0\0\0\1Bud1")
    return dee, eve


def test_a_folder_is_admitted_with_each_code_in_a_file(manager, applicants):
    done = manager.run(*ADMIT, "inbox", "--codes", "secret/codes", "--json")
    admitted = json.loads(done.stdout)
    assert (admitted["roster"], admitted["reissued"]) == (2, False)
    for user, credential in zip(applicants, admitted["credentials"], strict=True):
        code = Path(f"secret/codes/{credential['member']}.request.code")
        assert credential["code_path"] == str(code) and code.stat().st_mode & 0o777 == 0o600
        assert code.read_bytes().strip() not in done.stdout + done.stderr
        assert (
            user.json("group", "join", credential["path"], "--code-file", code)["role"] == "member"
        )


def admit(manager, *words):
    """The names of those who got a credential, and the files that were rejected."""
    result = manager.json(*ADMIT, *words)
    names = [credential["member"] for credential in result["credentials"]]
    return names, [entry["file"] for entry in result.get("rejected", [])]


def test_a_bad_file_is_rejected_alone_unless_the_manager_named_it(manager, applicants):
    Path("inbox/a.txt").write_text("hello")
    os.mkfifo("inbox/pipe")
    assert "a.txt" in manager.fails(3, "malformed", *ADMIT, "inbox/a.txt", "inbox/Dee.request")
    assert manager.json("group", "show", "board")["roster"] == 1
    assert admit(manager, "inbox") == (["Dee", "Eve"], ["inbox/a.txt", "inbox/pipe"])
    Path("inbox/A.txt").write_text("hello")
    assert "Dee.request" in manager.fails(4, "output_exists", *ADMIT, "inbox")
    Path("empty").mkdir()
    manager.fails(3, "missing_input", *ADMIT, "empty")


def test_a_request_in_the_bin_is_not_admitted(manager, applicants):
    Path("inbox/.Trash-1000").mkdir()
    Path("inbox/more").rename("inbox/.Trash-1000/files")
    assert admit(manager, "inbox") == (["Dee"], [])


@pytest.mark.parametrize("flags", [[], ["--force"]])
@pytest.mark.parametrize("target", ["precious", "absent"])
def test_no_link_steers_a_credential(manager, applicants, flags, target):
    Path("precious").write_text("mine")
    Path("inbox/Dee.request.credential").symlink_to(Path(target).absolute())
    result = manager.json(*ADMIT, "inbox", *flags)
    assert [credential["member"] for credential in result["credentials"]] == ["Eve"]
    assert "--force" not in result["rejected"][0]["error"]["message"]
    assert Path("precious").read_text() == "mine" and not Path("absent").exists()


def test_a_name_too_long_for_its_credential_is_rejected_before_admitting(manager, applicants):
    long = "inbox/" + "x" * 250
    Path("inbox/Dee.request").rename(long)
    assert admit(manager, "inbox") == (["Eve"], [long])
    assert manager.json("group", "show", "board")["members"] == 4


def test_much_junk_is_summed_up(manager, applicants):
    for number in range(1000):
        Path(f"inbox/{number}").write_text("junk")
    done = manager.run(*ADMIT, "inbox")
    assert b"1,000 files rejected" in done.stderr
    assert len((done.stdout + done.stderr).splitlines()) < 40


def test_two_codes_never_share_a_file(manager, applicants):
    shutil.move("inbox/more/Eve.request", "inbox/more/Dee.request")
    assert admit(manager, "inbox", "--codes", "codes") == (["Dee"], ["inbox/more/Dee.request"])


def test_a_slim_credential_needs_its_roster(manager, applicants):
    dee, eve = applicants
    for_dee, for_eve = manager.json(*ADMIT, "inbox", "--slim", "--format", "json")["credentials"]
    assert Path(for_dee["path"]).stat().st_size < 1000
    refusal = join(dee, for_dee, status=3)["error"]
    assert refusal["code"] == "missing_input" and "--group" in refusal["message"]
    assert join(dee, for_dee, "--group", publish(manager, "roster2"))["roster"] == 2
    dee.run(*SIGN, "--force", "--suite", "vole")
    assert manager.json(*OPEN)["member"] == "Dee"

    manager.run("group", "revoke", "board", "Ana")
    eve.run("group", "import", publish(manager, "roster3"))
    assert join(eve, for_eve | {"code": for_dee["code"]}, status=4)["error"]["code"] == "wrong_code"
    assert join(eve, for_eve, "--group", "roster1")["roster"] == 3
    eve.run("group", "forget", "board", "--yes")
    assert join(eve, for_eve, status=3)["error"]["code"] == "missing_input"


def test_a_slim_credential_fits_no_other_history_or_group(manager, dee):
    shutil.copy(manager.wallet, "fork.db")
    [credential] = manager.json(*ADMIT, "Dee.request", "--slim", "--format", "json")["credentials"]
    manager.run("group", "revoke", "board", "Ana", "--wallet", "fork.db")
    publish(manager, "fork", "--wallet", "fork.db")
    assert join(dee, credential, "--group", "fork", status=1)["error"]["code"] == "roster_conflict"
    manager.run("group", "create", "club")
    manager.run("group", "export", "club", "-o", "club")
    assert (
        join(dee, credential, "--group", "club", status=1)["error"]["code"] == "invalid_credential"
    )
    path = Path(credential["path"])
    path.write_text(json.dumps(json.loads(path.read_text()) | {"roster_number": 1}))
    assert join(dee, credential, status=4)["error"]["code"] == "wrong_code"


def test_a_replayed_request_is_reported(manager, dee):
    message = manager.fails(4, "output_exists", *ADMIT, "Ana.request", "Dee.request")
    assert "--force" in message and "another name" not in message
    admitted = manager.json(*ADMIT, "Ana.request", "Dee.request", "--force")
    assert [c["reissued"] for c in admitted["credentials"]] == [True, False]
    assert admitted["reissued"] and "already members" in admitted["warnings"][0]
    assert b"new codes: Dee" in manager.run(*ADMIT, "Dee.request", "--force").stderr


@pytest.mark.parametrize("redirection", ["> /dev/full", ">&-", "--json > /dev/full"])
@pytest.mark.parametrize("requests", ["inbox", "inbox/D* inbox/more/*"])
def test_lost_codes_are_made_good_by_the_same_command(manager, applicants, redirection, requests):
    def shell(tail):
        line = f"{BINARY} group admit board {requests} {tail}"
        return subprocess.run(["sh", "-c", line], env=manager.env, capture_output=True, check=False)

    failed = shell(redirection)
    [error] = [line for line in failed.stderr.splitlines() if line.startswith(b"error")]
    assert failed.returncode == 4 and b"admitted" in error and b"same command" in error
    again = json.loads(shell("--json").stdout)
    for user, credential in zip(applicants, again["credentials"], strict=True):
        assert join(user, credential)["roster"] == 2
    # These codes have arrived, so their credentials are no longer to be replaced.
    assert json.loads(shell("--json").stdout)["error"]["code"] == "output_exists"
