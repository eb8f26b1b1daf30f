"""Polls, with the attempts that must fail, and the rings behind them."""

import json
from pathlib import Path

import pytest
from support import User, strangers, write_ring


@pytest.fixture
def club(tmp_path, monkeypatch):
    """One wallet with the keys of two voters."""
    monkeypatch.chdir(tmp_path)
    user = User(tmp_path / "club")
    user.run("init", "--no-passphrase")
    write_ring("voters", [user.json("key", "new", n)["public_key"] for n in "ab"] + strangers(6))
    Path("box").mkdir()
    return user


def create(club, path, *more, question="Friday?", choices=("yes", "no")):
    words = ["--ring", "voters", "--question", question, "--choice", *choices, "-o", path]
    return club.json("poll", "create", *words, *more)


def vote(club, key, choice, name, *more, poll="poll"):
    words = [poll, choice, "--key", key, "-o", f"box/{name}", *more]
    return club.json("poll", "vote", *words)["receipt"]


def count(club, poll="poll"):
    return club.json("poll", "count", poll, "box")


@pytest.mark.parametrize("suite", ["kkw", "vole"])
def test_one_voter_counts_once_and_two_choices_are_void(club, suite):
    create(club, "poll", "--suite", suite)
    receipt = vote(club, "a", "yes", "1")
    assert vote(club, "a", "YES", "2", "--format", "binary") == receipt
    vote(club, "b", "no", "3", "--format", "json")
    assert count(club)["counts"] == {"yes": 1, "no": 1}
    vote(club, "a", "no", "4", "--never-sent")
    result = count(club)
    assert (result["counts"], result["void"], result["rejected"]) == ({"yes": 0, "no": 1}, 1, [])
    club.fails(1, "ballot_void", "poll", "count", "poll", "box", "--receipt", receipt)


def test_a_removed_ballot_is_noticed(club):
    create(club, "poll")
    receipt = vote(club, "a", "yes", "1")
    vote(club, "b", "no", "2")
    words = ["poll", "count", "poll", "box"]
    box = club.json(*words, "--receipt", receipt)["box"]
    club.run(*words, "--box", box)
    Path("box/1").unlink()
    club.fails(1, "wrong_box", *words, "--box", box)
    club.fails(1, "ballot_absent", *words, "--receipt", receipt)


def test_a_ballot_counts_only_in_its_own_poll_and_for_its_own_choice(club):
    create(club, "poll", "--format", "binary")
    twin = create(club, "twin")["poll_id"]
    Path("changed").write_bytes(Path("poll").read_bytes().replace(b"Friday", b"Monday"))
    vote(club, "a", "yes", "1", "--format", "json")
    ballot = json.loads(Path("box/1").read_text())
    Path("box/2").write_text(json.dumps(ballot | {"poll_id": twin}))
    Path("box/3").write_text(json.dumps(ballot | {"choice": 1}))

    def rejections(poll):
        counted = club.json("poll", "count", poll, "box", status=0 if poll == "poll" else 1)
        return [entry["error"]["code"] for entry in counted["rejected"]]

    assert rejections("poll") == ["wrong_poll", "invalid_proof"]
    assert rejections("twin") == ["wrong_poll", "invalid_proof", "wrong_poll"]
    assert rejections("changed") == ["wrong_poll"] * 3


def test_a_scope_of_the_polls_id_gives_another_tag(club):
    poll_id = create(club, "poll")["poll_id"]
    vote(club, "a", "yes", "1")
    words = ["sign", "poll", "--ring", "voters", "--key", "a", "--suite", "vole"]
    assert club.json(*words, "--scope", poll_id)["tag"] != club.json("inspect", "box/1")["tag"]


def test_a_choice_that_would_not_count_is_refused(club):
    create(club, "poll")
    club.fails(2, "usage", "poll", "vote", "poll", "maybe", "--key", "a", "-o", "box/1")
    assert not Path("box/1").exists()


def test_a_poll_is_made_up_to_its_limits(club):
    choices = [f"{number:256}".replace(" ", "x") for number in range(1001)]
    create(club, "poll", question="?" * 1024, choices=choices[:1000])
    vote(club, "a", choices[999], "1")
    assert count(club)["counts"][choices[999]] == 1
    words = ["poll", "create", "--ring", "voters", "-o", "over", "--question"]
    club.fails(3, "over_limit", *words, "?" * 1025, "--choice", "yes", "no")
    club.fails(3, "over_limit", *words, "?", "--choice", *choices)
    club.fails(3, "over_limit", *words, "?", "--choice", "yes", "x" * 257)


def test_a_question_cannot_steer_the_terminal(club):
    create(club, "poll", "--format", "binary")
    Path("poll").write_bytes(Path("poll").read_bytes().replace(b"Frid", b"\x1b[2J"))
    shown = club.run("poll", "show", "poll", status=None)
    assert shown.stdout + shown.stderr and b"\x1b" not in shown.stdout + shown.stderr


def test_two_keys_with_one_name_get_a_warning(club):
    write_ring("voters", [f"{key} Voter {min(n, 7)}" for n, key in enumerate(strangers(9))])
    for result in (create(club, "poll"), club.json("ring", "id", "voters")):
        assert any("Voter 7" in warning for warning in result["warnings"])


def test_a_diff_lists_the_keys_that_came_and_went(club):
    gone, kept, new = strangers(3)
    write_ring("old", [f"{gone} Gone", kept])
    write_ring("new", [f"{new} New", kept])
    diff = club.json("ring", "diff", "old", "new")
    assert diff["removed"] == [{"public_key": gone, "name": "Gone"}]
    assert (diff["added"], diff["common"]) == ([{"public_key": new, "name": "New"}], 1)
