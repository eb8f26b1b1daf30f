"""Scoped signatures, and counting a poll by verifying many files at once."""

import shutil
from pathlib import Path

import pytest
from support import strangers, write_ring

POLL = ["--ring", "voters", "--scope", "budget 2031"]


@pytest.fixture
def bob(new_user):
    return new_user("bob")


@pytest.fixture(autouse=True)
def voters(in_scratch_folder, alice, bob):
    write_ring("voters", [alice.public_key, bob.public_key, *strangers(6)])


def vote(user, path, choice="yes", options=POLL):
    Path(path).write_text(choice)
    return user.json("sign", path, "--compact", *options).get("tag")


def codes(report):
    return [(row["file"], row.get("error", {}).get("code")) for row in report["results"]]


def test_a_tag_depends_on_the_key_and_the_scope_but_not_the_message(alice, bob):
    tag = vote(alice, "a")
    assert vote(alice, "b", "no") == tag
    assert len({tag, vote(bob, "c"), vote(alice, "d", "yes", [*POLL[:3], "budget 2032"])}) == 3


def test_a_scoped_signature_passes_only_in_its_scope(alice, outsider):
    tag = vote(alice, "a")
    checked = outsider.json("verify", "a", *POLL)
    assert (checked["scope"], checked["tag"]) == (POLL[3], tag)
    for scope in [[], ["--scope", "Budget 2031"], ["--scope", "budget 2031 "]]:
        assert POLL[3] in outsider.fails(1, "wrong_scope", "verify", "a", *POLL[:2], *scope)


def test_a_scope_means_the_same_however_a_keyboard_spells_its_accents(alice):
    composed = vote(alice, "a", options=[*POLL[:3], "caf\u00e9"])
    assert alice.json("verify", "a", *POLL[:3], "cafe\u0301")["tag"] == composed
    assert vote(alice, "b", options=[*POLL[:3], "cafe\u0301"]) == composed


def test_a_ring_id_cannot_check_a_scoped_signature(alice, outsider):
    Path("a").write_text("yes")
    signed = alice.json("sign", "a", *POLL)
    outsider.fails(3, "ring_needed", "verify", "a", "--ring", signed["ring_id"], *POLL[2:])


@pytest.mark.parametrize("field", ["tag", "scope"])
def test_an_edited_tag_or_scope_is_not_valid(alice, outsider, field):
    tag = vote(alice, "a", options=[*POLL, "--format", "json"])
    old, new = (tag, "0" * 64) if field == "tag" else (POLL[3], "budget 2032")
    Path("a.oneof").write_text(Path("a.oneof").read_text().replace(old, new))
    outsider.fails(1, "invalid_proof", "verify", "a", *POLL[:3], POLL[3].replace(old, new))


def test_a_scope_has_1_to_1024_bytes_and_goes_with_a_ring(alice):
    vote(alice, "a", options=[*POLL[:3], "x" * 1024])
    for command in ["sign", "verify"]:
        alice.fails(3, "over_limit", command, "a", *POLL[:3], "x" * 1025)
        alice.fails(3, "malformed", command, "a", *POLL[:3], "")
        alice.fails(2, "usage", command, "a", "--group", "board", *POLL[2:])
    alice.fails(2, "usage", "sign", "a", "--plain", *POLL[2:])


def test_an_empty_scope_does_not_swallow_the_next_word(alice):
    Path("note").write_text("Yes.\n")
    write_ring("pair", [alice.public_key, *strangers(1)])
    sign = ["sign", "note", "--ring", "pair"]
    assert "empty" in alice.fails(3, "malformed", *sign, "--scope=", "--compact")
    assert alice.json(*sign, "--scope", "--odd=")["scope"] == "--odd="


def test_a_clean_poll_passes_and_a_glob_may_name_the_signatures(alice, bob, outsider):
    tags = [vote(alice, "a"), vote(bob, "b", "no")]
    report = outsider.json("verify", "a", "a.oneof", "b", "b.oneof", *POLL)
    assert [row["tag"] for row in report["results"]] == tags
    assert report["shared_tags"] == []


def test_a_second_ballot_and_a_copied_one_are_listed(alice, bob, outsider):
    tag = vote(alice, "a")
    vote(bob, "b")
    vote(alice, "c", "no")
    for suffix in ["", ".oneof"]:
        shutil.copy("a" + suffix, "d" + suffix)
    report = outsider.json("verify", *"abcd", *POLL, status=1)
    assert report["error"]["code"] == "repeated_tag"
    assert report["shared_tags"] == [{"tag": tag, "files": ["a", "c", "d"]}]
    assert b"SAME SIGNER: a, c, d" in outsider.run("verify", *"abcd", *POLL, status=1).stdout


def test_a_file_named_twice_is_not_accused_of_voting_twice(alice, outsider):
    vote(alice, "a")
    assert outsider.json("verify", "a", "a", *POLL, status=None)["shared_tags"] == []


@pytest.mark.parametrize("threads", ["1", "3"])
def test_verifying_goes_on_past_junk_and_keeps_the_order(alice, bob, outsider, threads):
    vote(alice, "good")
    vote(bob, "unscoped", options=POLL[:2])
    # It carries a real tag, which must not disqualify the ballot that it was taken from.
    shutil.copy("good.oneof", "altered.oneof")
    for path in ["altered", "junk", "junk.oneof", "unsigned"]:
        Path(path).write_text("no")
    Path("folder").mkdir()
    expected = [
        ("junk", "malformed"),
        ("altered", "wrong_message"),
        ("unsigned", "missing_input"),
        ("folder", "missing_input"),
        ("unscoped", "wrong_scope"),
        ("good", None),
    ]
    words = ["verify", *dict(expected), *POLL, "--threads", threads]
    report = outsider.json(*words, status=1)
    assert codes(report) == expected
    assert (report["error"]["code"], report["shared_tags"]) == ("not_all_valid", [])
    lines = outsider.run(*words, status=1).stdout.decode().splitlines()
    assert [line.split(":")[0] for line in lines] == ["NOT VALID"] * 5 + ["Valid"]


def test_one_signature_option_cannot_serve_many_files(outsider):
    outsider.fails(2, "usage", "verify", "a", "b", "-s", "a.oneof", *POLL)


def test_a_ballot_named_like_an_option_cannot_skip_the_count(alice, outsider):
    vote(alice, "a")
    Path("-h").write_text("junk")
    assert "./" in outsider.fails(2, "usage", "verify", "-h", "a", *POLL)
    outsider.fails(1, "not_all_valid", "verify", *POLL, "--", "-h", "a")
